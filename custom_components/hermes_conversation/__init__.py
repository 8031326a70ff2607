"""Make Hestia or Hermes Agent a conversation agent of Home Assistant."""

import asyncio
from functools import partial

from homeassistant.components import websocket_api
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.typing import ConfigType

from . import issues, panel, relay
from .activity import Activity
from .agenda import Agenda
from .api import Client
from .compat import HAS_TIMER_LIST
from .config_files import websocket_config_file
from .connection import Connection, default_title
from .const import DOMAIN
from .coordinator import HermesConfigEntry, HermesCoordinator, Runtime
from .errors import InvalidSettingError
from .household import Household
from .migration import migrate
from .services import async_setup_services

PLATFORMS = [Platform.BINARY_SENSOR, Platform.CALENDAR, Platform.CONVERSATION, Platform.SENSOR]
if HAS_TIMER_LIST:
    PLATFORMS.append(Platform.TIMER_LIST)
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
FIRST_POLL_WAIT_S = 1.0


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register what all entries share."""
    async_setup_services(hass)
    websocket_api.async_register_command(hass, relay.call_service)
    await panel.async_setup(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: HermesConfigEntry) -> bool:
    """Set up an entry, whether or not its server answers."""
    try:
        connection = Connection.parse(entry.data)
    except InvalidSettingError as err:
        raise ConfigEntryError(
            translation_domain=DOMAIN,
            translation_key="invalid_setting",
            translation_placeholders={"setting": err.field},
        ) from err
    websocket_api.async_register_command(hass, websocket_config_file)
    client = Client(hass, connection)
    coordinator = HermesCoordinator(hass, entry, client)
    activity, household = Activity(hass, entry.entry_id), Household(hass, entry, client)
    agenda = Agenda(hass, entry, household)
    entry.runtime_data = Runtime(connection, client, coordinator, activity, household, agenda)

    # A healthy server gives the entities their first state. A silent one holds nothing up.
    first_poll = entry.async_create_background_task(hass, coordinator.async_refresh(), "first poll")
    await asyncio.wait([first_poll], timeout=FIRST_POLL_WAIT_S)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)

    entry.async_on_unload(coordinator.async_add_listener(partial(_async_polled, hass, entry)))
    _async_polled(hass, entry)
    issues.async_check_prompt(hass, entry)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: HermesConfigEntry) -> bool:
    """Unload an entry. Home Assistant then cancels the requests that are still running."""
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Withdraw the repair issues of an entry that is gone, and its page."""
    panel.async_exclude(hass, entry)
    issues.async_clear(hass, entry)


async def async_migrate_entry(hass: HomeAssistant, entry: HermesConfigEntry) -> bool:
    """Rewrite the keys of earlier releases. The major version stays, so they can still read it."""
    if entry.version > 1:
        return False
    if entry.minor_version < 2:
        data, options = migrate(entry.data, entry.options)
        hass.config_entries.async_update_entry(entry, data=data, options=options, minor_version=2)
    return True


@callback
def _async_polled(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Keep up with what depends on which server this is."""
    issues.async_check_certificate(hass, entry)
    server, devices = entry.runtime_data.coordinator.data.server, dr.async_get(hass)
    own = dr.async_entries_for_config_entry(devices, entry.entry_id)
    # The device remembers a Hestia that is down at start-up, whose page then says so.
    is_hestia = server.is_hestia if server else any(device.model == "Hestia" for device in own)
    entry.runtime_data.household.async_follow(is_hestia)
    (panel.async_include if is_hestia else panel.async_exclude)(hass, entry)
    if server is None:
        return
    profile = entry.runtime_data.connection.profile
    if server.is_hestia and entry.title == default_title(profile):
        # Only now that the first entities have their ids, which are the same for either server.
        hass.config_entries.async_update_entry(entry, title=default_title(profile, "Hestia"))
    for device in own:
        model = "Hestia" if server.is_hestia else "Hermes Agent"
        devices.async_update_device(
            device.id, name=entry.title, model=model, sw_version=server.version
        )
    issues.async_check_pipelines(hass, entry)
