"""Bring the keys that earlier releases stored into today's form."""

from collections.abc import Mapping
from typing import Any

from homeassistant.const import CONF_HOST, CONF_PORT
from yarl import URL

from .connection import CONNECTION_KEYS, Connection
from .const import CONF_CONTINUED_CONVERSATION_MODE, CONF_PROMPT, CONF_USE_SSL
from .options import FollowUp

_BASE_URL = "api_base_url"
_INSTRUCTIONS = "instructions"
_CONTINUE = "enable_continued_conversation"


def migrate(
    data: Mapping[str, Any], options: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return an entry's new data and options. Earlier releases kept any key in either."""
    data, options = _present(data), _present(options)
    data_first, options_first = options | data, data | options

    connection = {key: data_first[key] for key in CONNECTION_KEYS if key in data_first}
    base_url = str(data_first.get(_BASE_URL, "")).strip()
    if base_url and not (connection.get(CONF_HOST) and connection.get(CONF_PORT)):
        stated = {key: value for key, value in connection.items() if value != ""}
        connection = _from_url(base_url) | stated

    moved = (*CONNECTION_KEYS, _BASE_URL, _INSTRUCTIONS, _CONTINUE)
    behaviour = {key: value for key, value in options_first.items() if key not in moved}
    if _INSTRUCTIONS in options_first:
        behaviour.setdefault(CONF_PROMPT, options_first[_INSTRUCTIONS])
    has_mode = behaviour.get(CONF_CONTINUED_CONVERSATION_MODE) in tuple(FollowUp)
    if options_first.get(_CONTINUE) and not has_mode:
        behaviour[CONF_CONTINUED_CONVERSATION_MODE] = FollowUp.ALWAYS.value
    # Earlier releases checked no certificate unless they were told to. A repair offers to.
    return Connection(verify_ssl=False).as_data() | connection, behaviour


def _present(stored: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in stored.items() if value is not None}


def _from_url(text: str) -> dict[str, Any]:
    try:
        url = URL(text if "://" in text else f"https://{text}")
        if url.host:
            return {CONF_HOST: url.host, CONF_PORT: url.port, CONF_USE_SSL: url.scheme != "http"}
    except ValueError:
        pass
    # Set-up refuses this and asks for a new address. The default host must not get the key.
    return {CONF_HOST: ""}
