"""A house of simulated devices, built from the description in `house.json`."""

import logging
from collections import defaultdict
from datetime import timedelta
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.util.json import load_json_object

from . import air, appliances, camera, information, openings, voice
from .const import DOMAIN, HOUSE_FILE
from .entity import Command, Simulated
from .meters import install_meters
from .registries import furnish
from .services import register_services

KINDS: dict[str, type[Simulated]] = {
    "alarm_control_panel": openings.Alarm,
    "assist_satellite": voice.Satellite,
    "binary_sensor": information.BinarySensor,
    "button": appliances.Button,
    "calendar": information.Calendar,
    "camera": camera.Camera,
    "climate": air.Climate,
    "cover": openings.Cover,
    "device_tracker": voice.Tracker,
    "fan": air.Fan,
    "humidifier": air.Humidifier,
    "lawn_mower": appliances.Mower,
    "light": appliances.Light,
    "lock": openings.Lock,
    "media_player": appliances.MediaPlayer,
    "notify": voice.Notifier,
    "sensor": information.Sensor,
    "switch": appliances.Switch,
    "todo": information.TodoList,
    "vacuum": appliances.Vacuum,
    "valve": openings.Valve,
    "water_heater": air.WaterHeater,
    "weather": information.Weather,
}

_LOGGER = logging.getLogger(__name__)


async def async_setup_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Build the house."""
    house: dict[str, Any] = await hass.async_add_executor_job(
        load_json_object, hass.config.path(HOUSE_FILE)
    )
    # Only once, so that renames, moves and exposure survive a restart as in a real home.
    if not entry.data:
        furnish(hass, entry, house)
        if house["energy"]:
            await install_meters(hass, house["energy"])
        hass.config_entries.async_update_entry(entry, data={"furnished": True})

    commands: list[Command] = []
    by_domain: defaultdict[str, list[Simulated]] = defaultdict(list)
    simulated = []
    for spec in house["entities"]:
        domain = spec["id"].partition(".")[0]
        if domain not in KINDS:
            raise ValueError(f"{spec['id']} cannot be simulated; create it under `config`")
        simulated.append(entity := KINDS[domain](spec, commands))
        by_domain[domain].append(entity)

    for domain, entities in by_domain.items():
        await _platform(hass, entry, domain).async_add_entities(entities)
    if "assist_satellite" in by_domain:
        # With no entry: past 10,000 entities, one only takes those that are already registered.
        await _platform(hass, None, "tts").async_add_entities([engine := voice.SilentVoice()])
        await voice.speak_with(hass, engine.entity_id)
    register_services(hass, simulated, commands)
    return True


def _platform(hass: HomeAssistant, entry: ConfigEntry | None, domain: str) -> EntityPlatform:
    """Return an entity platform. Forwarding the entry would take an identical module for each."""
    platform = EntityPlatform(
        hass=hass,
        logger=_LOGGER,
        domain=domain,
        platform_name=DOMAIN,
        platform=None,
        scan_interval=timedelta(days=1),
        entity_namespace=None,
    )
    platform.config_entry = entry
    platform.async_prepare()
    return platform
