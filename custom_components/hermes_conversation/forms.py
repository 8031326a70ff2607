"""The fields of the forms."""

from collections.abc import Mapping
from typing import Any

from homeassistant.const import CONF_API_KEY, CONF_HOST, CONF_PORT, CONF_VERIFY_SSL, Platform
from homeassistant.helpers import selector

from .compat import vol
from .connection import Route
from .const import (
    CONF_ALWAYS_SPEAK_FALLBACK,
    CONF_CONTEXT_MAX_CHARS,
    CONF_CONTINUED_CONVERSATION_MODE,
    CONF_ENABLE_SESSION_REUSE,
    CONF_EXPOSE_DEVICE_CONTEXT,
    CONF_FALLBACK_MEDIA_PLAYER,
    CONF_FALLBACK_TO_ASSIST,
    CONF_FALLBACK_TTS_ENGINE,
    CONF_FINGERPRINT,
    CONF_INCLUDE_EXPOSED_ENTITIES,
    CONF_PROFILE,
    CONF_PROFILE_ROUTE,
    CONF_PROMPT,
    CONF_SESSION_TIMEOUT_SECONDS,
    CONF_USE_SSL,
)
from .options import RANGES, FollowUp


def _number(lowest: float, highest: float) -> Any:
    box = selector.NumberSelectorMode.BOX
    return vol.All(
        selector.NumberSelector({"min": lowest, "max": highest, "mode": box}), vol.Coerce(int)
    )


def _choice(key: str, choices: type[Route | FollowUp]) -> selector.SelectSelector:
    return selector.SelectSelector(
        {
            "options": [choice.value for choice in choices],
            "translation_key": key,
            "mode": selector.SelectSelectorMode.DROPDOWN,
        }
    )


_SWITCH = selector.BooleanSelector()

KEY_FIELD = {CONF_API_KEY: selector.TextSelector({"type": selector.TextSelectorType.PASSWORD})}
CONNECTION_FIELDS = {
    CONF_HOST: selector.TextSelector(),
    CONF_PORT: _number(1, 65535),
    **KEY_FIELD,
    CONF_USE_SSL: _SWITCH,
    CONF_VERIFY_SSL: _SWITCH,
    CONF_FINGERPRINT: selector.TextSelector(),
    CONF_PROFILE: selector.TextSelector(),
    CONF_PROFILE_ROUTE: _choice(CONF_PROFILE_ROUTE, Route),
}
OPTION_FIELDS = {
    CONF_PROMPT: selector.TemplateSelector(),
    CONF_INCLUDE_EXPOSED_ENTITIES: _SWITCH,
    CONF_CONTEXT_MAX_CHARS: _number(*RANGES[CONF_CONTEXT_MAX_CHARS]),
    CONF_CONTINUED_CONVERSATION_MODE: _choice(CONF_CONTINUED_CONVERSATION_MODE, FollowUp),
    CONF_ENABLE_SESSION_REUSE: _SWITCH,
    CONF_SESSION_TIMEOUT_SECONDS: _number(*RANGES[CONF_SESSION_TIMEOUT_SECONDS]),
    CONF_EXPOSE_DEVICE_CONTEXT: _SWITCH,
    CONF_ALWAYS_SPEAK_FALLBACK: _SWITCH,
    CONF_FALLBACK_MEDIA_PLAYER: selector.EntitySelector({"domain": Platform.MEDIA_PLAYER}),
    CONF_FALLBACK_TTS_ENGINE: selector.EntitySelector({"domain": Platform.TTS}),
    CONF_FALLBACK_TO_ASSIST: _SWITCH,
}
# The frontend leaves out a field that was emptied, so these can have no default.
BLANKS = dict.fromkeys(
    (
        CONF_API_KEY,
        CONF_FINGERPRINT,
        CONF_PROFILE,
        CONF_PROMPT,
        CONF_FALLBACK_MEDIA_PLAYER,
        CONF_FALLBACK_TTS_ENGINE,
    ),
    "",
)


def schema(fields: Mapping[str, Any], values: Mapping[str, Any]) -> vol.Schema:
    """Return a form that shows `values`."""
    return vol.Schema({_marker(key, values.get(key)): kind for key, kind in fields.items()})


def _marker(key: str, value: Any) -> vol.Marker:
    if key in BLANKS:
        return vol.Optional(key, description={"suggested_value": value} if value else None)
    return vol.Required(key, default=value)
