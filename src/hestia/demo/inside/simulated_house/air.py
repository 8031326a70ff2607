"""Fans, thermostats, humidifiers and water heaters."""

import math
from typing import Any

from homeassistant.components.climate import ClimateEntity
from homeassistant.components.climate.const import ClimateEntityFeature as Heats
from homeassistant.components.climate.const import HVACMode
from homeassistant.components.fan import FanEntity
from homeassistant.components.fan import FanEntityFeature as Blows
from homeassistant.components.humidifier import HumidifierEntity
from homeassistant.components.humidifier.const import HumidifierEntityFeature as Humidifies
from homeassistant.components.water_heater import WaterHeaterEntity
from homeassistant.components.water_heater import WaterHeaterEntityFeature as Boils

from .entity import Simulated, Switchable, Values

TARGETS = {
    "temperature": "target_temperature",
    "target_temp_low": "target_temperature_low",
    "target_temp_high": "target_temperature_high",
}


class Fan(Simulated, FanEntity):
    """A fan. It remembers its speed while it is off."""

    _enable_turn_on_off_backwards_compatibility = False

    DEFAULTS = {"state": "off"}
    PROPERTIES = {"state": None, "direction": "current_direction"}
    FEATURES = Blows.TURN_ON | Blows.TURN_OFF
    IMPLIED = {
        "percentage": Blows.SET_SPEED,
        "preset_modes": Blows.PRESET_MODE,
        "oscillating": Blows.OSCILLATE,
        "direction": Blows.DIRECTION,
    }

    @property
    def is_on(self) -> bool:
        return bool(self.values["state"] == "on")

    def complete(self, changes: Values) -> Values:
        if not changes.get("percentage"):
            return changes
        speeds = self.spec["attributes"].get("speed_count", 100)
        speed = math.ceil(changes["percentage"] * speeds / 100)
        return {**changes, "percentage": speed * 100 // speeds}

    def derive(self, values: Values) -> Values:
        return {**values, "percentage": (values.get("percentage") or 100) if self.is_on else 0}

    async def async_turn_on(
        self, percentage: int | None = None, preset_mode: str | None = None, **kwargs: Any
    ) -> None:
        given = {"percentage": percentage, "preset_mode": preset_mode}
        state = "off" if percentage == 0 else "on"
        self.command(state=state, **{key: value for key, value in given.items() if value})

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.command(state="off")

    async def async_set_percentage(self, percentage: int) -> None:
        await self.async_turn_on(percentage)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        await self.async_turn_on(preset_mode=preset_mode)

    async def async_oscillate(self, oscillating: bool) -> None:
        self.command(oscillating=oscillating)

    async def async_set_direction(self, direction: str) -> None:
        self.command(direction=direction)


class Heater(Simulated):
    """A device with a target temperature."""

    async def async_set_temperature(self, **kwargs: Any) -> None:
        changes = {key: kwargs[key] for key in TARGETS if key in kwargs}
        if mode := kwargs.get("hvac_mode") or kwargs.get("operation_mode"):
            changes["state"] = mode
        self.command(**changes)

    async def async_turn_on(self, **kwargs: Any) -> None:
        modes = self.values.get("hvac_modes") or self.values["operation_list"]
        self.command(state=next(m for m in (self.values["state"], *modes) if m != "off"))

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.command(state="off")


class Climate(Heater, ClimateEntity):
    """A thermostat."""

    _enable_turn_on_off_backwards_compatibility = False

    DEFAULTS = {
        "state": "heat",
        "hvac_modes": ["off", "heat", "cool"],
        "temperature": 20,
        "current_temperature": 19,
        "temperature_unit": "°C",
        "target_temp_low": None,
        "target_temp_high": None,
        "preset_mode": None,
        "fan_mode": None,
    }
    PROPERTIES = {**TARGETS, "state": "hvac_mode"}
    FEATURES = Heats.TURN_ON | Heats.TURN_OFF | Heats.TARGET_TEMPERATURE
    IMPLIED = {
        "target_temp_low": Heats.TARGET_TEMPERATURE_RANGE,
        "preset_modes": Heats.PRESET_MODE,
        "fan_modes": Heats.FAN_MODE,
    }

    async def async_set_hvac_mode(self, hvac_mode: HVACMode) -> None:
        self.command(state=hvac_mode)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.command(preset_mode=preset_mode)

    async def async_set_fan_mode(self, fan_mode: str) -> None:
        self.command(fan_mode=fan_mode)


class WaterHeater(Heater, WaterHeaterEntity):
    """A water heater."""

    DEFAULTS = {
        "state": "eco",
        "operation_list": ["off", "eco", "performance"],
        "temperature": 50,
        "current_temperature": 48,
        "temperature_unit": "°C",
    }
    PROPERTIES = {**TARGETS, "state": "current_operation"}
    FEATURES = Boils.ON_OFF | Boils.TARGET_TEMPERATURE | Boils.OPERATION_MODE

    async def async_set_operation_mode(self, operation_mode: str) -> None:
        self.command(state=operation_mode)


class Humidifier(Switchable, HumidifierEntity):
    """A humidifier or dehumidifier."""

    DEFAULTS = {"state": "off", "humidity": 50, "current_humidity": 42, "mode": None}
    PROPERTIES = {"humidity": "target_humidity"}
    FEATURES = Humidifies(0)
    IMPLIED = {"available_modes": Humidifies.MODES}

    async def async_set_humidity(self, humidity: int) -> None:
        self.command(humidity=humidity)

    async def async_set_mode(self, mode: str) -> None:
        self.command(mode=mode)
