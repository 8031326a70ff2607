"""Hestia's page in the sidebar, and the two WebSocket commands behind it.

Every user may send them. Hestia is told who that is, and decides what they may see and do.
"""

import hashlib
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from homeassistant.components import frontend, panel_custom, websocket_api
from homeassistant.components.http import StaticPathConfig
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.util.hass_dict import HassKey

from .compat import vol
from .const import DOMAIN
from .coordinator import HermesConfigEntry
from .errors import ApiError, Category, RefusedError
from .household import Household, Link

URL_PATH = "hestia"
BUNDLE = Path(__file__).parent / "page/hestia.js"

_COMMAND = f"{DOMAIN}/household"
_NEWS = f"{DOMAIN}_household_news"
_MODULE_URL: HassKey[str] = HassKey(f"{DOMAIN}_page")
_SERVERS: HassKey[dict[str, Household | None]] = HassKey(f"{DOMAIN}_servers")
"""The entries whose server is Hestia. One that is being reloaded has no household."""


async def async_setup(hass: HomeAssistant) -> None:
    """Serve the bundle, which holds no data and needs no login, and take the commands."""
    digest = hashlib.sha256(await hass.async_add_executor_job(BUNDLE.read_bytes)).hexdigest()
    # Browsers keep it for a month, so a new one needs a new address.
    url = hass.data[_MODULE_URL] = f"/{DOMAIN}/hestia-{digest[:12]}.js"
    hass.data[_SERVERS] = {}
    await hass.http.async_register_static_paths([StaticPathConfig(url, str(BUNDLE))])
    websocket_api.async_register_command(hass, _operate)
    websocket_api.async_register_command(hass, _subscribe)


@callback
def async_include(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Show an entry on the page, and the page in the sidebar."""
    servers, household = hass.data[_SERVERS], entry.runtime_data.household
    if servers.get(entry.entry_id) is household:
        return
    if not servers:
        registering = panel_custom.async_register_panel(
            hass,
            URL_PATH,
            "hestia-panel",
            sidebar_title="Hestia",
            sidebar_icon="mdi:fireplace",
            module_url=hass.data[_MODULE_URL],
        )
        hass.async_create_task(registering, eager_start=True)
    servers[entry.entry_id] = household
    entry.async_on_unload(household.async_listen(partial(_tell, hass, entry.entry_id)))
    entry.async_on_unload(partial(_unloaded, hass, entry))
    _tell(hass, entry.entry_id)


@callback
def async_exclude(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Take an entry off the page. The page goes with the last."""
    if entry.entry_id in (servers := hass.data.get(_SERVERS, {})):
        del servers[entry.entry_id]
        _tell(hass, entry.entry_id)
        if not servers:
            frontend.async_remove_panel(hass, URL_PATH)


@callback
def _unloaded(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Leave the page where it is through a reload, which must not throw its readers out."""
    if entry.disabled_by:
        async_exclude(hass, entry)
    elif entry.entry_id in hass.data[_SERVERS]:
        hass.data[_SERVERS][entry.entry_id] = None
        _tell(hass, entry.entry_id)


@callback
def _tell(hass: HomeAssistant, entry_id: str, topics: Collection[str] = ()) -> None:
    async_dispatcher_send(hass, _NEWS, {entry_id: list(topics)})


@websocket_api.websocket_command({vol.Required("type"): f"{_COMMAND}/subscribe"})
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Report each server's link, and which topics have changed. That is nobody's secret."""

    @callback
    def report(changed: dict[str, list[str]]) -> None:
        servers = [
            {"id": key, "title": entry.title, "link": household.link if household else Link.DOWN}
            for key, household in hass.data[_SERVERS].items()
            if (entry := hass.config_entries.async_get_entry(key))
        ]
        news = {"servers": servers, "changed": changed}
        connection.send_message(websocket_api.event_message(message["id"], news))

    connection.subscriptions[message["id"]] = async_dispatcher_connect(hass, _NEWS, report)
    connection.send_result(message["id"])
    report({key: ["wakes", "watches", "activity", "health"] for key in hass.data[_SERVERS]})


@websocket_api.websocket_command(
    {
        vol.Required("type"): _COMMAND,
        vol.Required("entry_id"): str,
        # It becomes part of a path that is sent with the API key.
        vol.Required("operation"): vol.Match(r"[a-z]+(/[a-z]+)?\Z"),
        vol.Optional("arguments", default={}): dict,
        vol.Optional("language"): str,
    }
)
@websocket_api.async_response
async def _operate(
    hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]
) -> None:
    """Run an operation as the user who is signed in."""
    try:
        if (household := hass.data[_SERVERS].get(message["entry_id"])) is None:
            raise ApiError(Category.UNREACHABLE)
        result = await household.async_call(
            message["operation"], message["arguments"], connection.user, message.get("language")
        )
    except RefusedError as err:
        connection.send_error(message["id"], err.code, str(err))
    except ApiError as err:
        connection.send_error(message["id"], err.category, err.reason)
    else:
        connection.send_result(message["id"], result)
