"""What each kind of device shows, as Home Assistant shows the demo's simulated ones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import Any

Values = dict[str, Any]

POSITION = "current_position"
COLOR_MODES = {"color_temp_kelvin": "color_temp", "hs_color": "hs"}
_PRIVATE = (
    "parcel",
    "library",
    "code",
    "events",
    "forecast",
    "items",
    "completed",
    "transition",
    "flash",
)
_WHILE_OFF = (
    "state",
    "source_list",
    "group_members",
    "friendly_name",
    "device_class",
    "supported_features",
)


@dataclass(frozen=True, slots=True)
class Kind:
    """What a description may leave out, and what the device can then do."""

    defaults: Mapping[str, Any] = field(default_factory=dict)
    flags: str = ""
    """The names of its features from the lowest bit up. `*` marks those that all have, and
    `name:attribute` those that come with an attribute."""

    def features(self, named: list[str] | None, attributes: Values) -> int:
        """Return `supported_features`."""
        total = 0
        for bit, flag in enumerate(self.flags.split()):
            name, _, attribute = flag.strip("*").partition(":")
            usual = flag.endswith("*") or attribute in attributes
            total |= (usual if named is None else name in named) << bit
        return total


_OFF = {"state": "off"}
_SHUT = {"state": "closed", POSITION: 0}
_SLIDES = f"open* close* set_position:{POSITION} stop*"
KINDS = {
    "alarm_control_panel": Kind(
        {"state": "disarmed", "code_arm_required": False},
        "arm_home* arm_away* arm_night* trigger* arm_custom_bypass arm_vacation",
    ),
    "assist_satellite": Kind({"state": "idle"}, "announce* start_conversation*"),
    "binary_sensor": Kind(_OFF),
    "calendar": Kind({"events": []}, "create_event* delete_event* update_event*"),
    "camera": Kind({"state": "idle"}),
    "climate": Kind(
        {
            "state": "heat",
            "hvac_modes": ["off", "heat", "cool"],
            "temperature": 20,
            "current_temperature": 19,
        },
        "target_temperature* target_temperature_range:target_temp_low target_humidity "
        "fan_mode:fan_modes preset_mode:preset_modes swing_mode - turn_off* turn_on*",
    ),
    "cover": Kind(_SHUT, f"{_SLIDES} open_tilt close_tilt stop_tilt set_tilt_position"),
    "fan": Kind(
        _OFF,
        "set_speed:percentage oscillate:oscillating direction:direction "
        "preset_mode:preset_modes turn_off* turn_on*",
    ),
    "humidifier": Kind(
        _OFF | {"humidity": 50, "current_humidity": 42, "min_humidity": 0, "max_humidity": 100},
        "modes:available_modes",
    ),
    "lawn_mower": Kind({"state": "docked"}, "start_mowing* pause* dock*"),
    "light": Kind(_OFF, "- - effect:effect_list flash* - transition*"),
    "lock": Kind({"state": "locked"}, "open"),
    "media_player": Kind(
        _OFF | {"volume_level": 0.3, "is_volume_muted": False, "media_track": 1},
        "pause* seek volume_set* volume_mute* previous_track* next_track* - turn_on* turn_off* "
        "play_media* volume_step* select_source:source_list stop* clear_playlist play* "
        "shuffle_set:shuffle select_sound_mode browse_media repeat_set:repeat "
        "grouping:group_members media_announce media_enqueue search_media:library",
    ),
    "device_tracker": Kind({"state": "home"}),
    "notify": Kind({}, "title*"),
    "switch": Kind(_OFF),
    "todo": Kind(
        {"items": [], "completed": [], "due": {}},
        "create_todo_item* delete_todo_item* update_todo_item* - set_due_date_on_item*",
    ),
    "vacuum": Kind(
        {"state": "docked"},
        "turn_on turn_off pause* stop* return_home* fan_speed:fan_speed_list battery status "
        "send_command locate clean_spot map state* start* clean_area:rooms",
    ),
    "valve": Kind(_SHUT, _SLIDES),
    "water_heater": Kind(
        {
            "state": "eco",
            "operation_list": ["off", "eco", "performance"],
            "temperature": 50,
            "current_temperature": 48,
        },
        "target_temperature* operation_mode* away_mode on_off*",
    ),
    "weather": Kind({"state": "sunny", "temperature": 18, "forecast": []}, "forecast_daily*"),
}


@dataclass(frozen=True, slots=True)
class Setting:
    """What a device's look depends on besides its values."""

    described: Values
    """The attributes of its description."""
    unit: str
    now: datetime


def complete(domain: str, changes: Values) -> Values:
    """Return `changes` together with what they bring about, as "open" does a position."""
    if domain == "light":
        modes = [mode for key, mode in COLOR_MODES.items() if key in changes]
        return {"color_mode": modes[0], **changes} if modes else changes
    if domain in ("cover", "valve") and POSITION in changes:
        return {"state": "open" if changes[POSITION] else "closed", **changes}
    if domain in ("cover", "valve") and changes.get("state") in ("open", "closed"):
        return {POSITION: 100 * (changes["state"] == "open"), **changes}
    return changes


def show(domain: str, values: Values, setting: Setting) -> Values:
    """Return the attributes of a device, and its state under `state`."""
    shown = _SHOW[domain](dict(values), setting) if domain in _SHOW else values
    return {key: value for key, value in shown.items() if key not in _PRIVATE}


def convert(degrees: float, source: str, target: str) -> float:
    """Return a temperature in another unit."""
    if source == target:
        return degrees
    return degrees * 1.8 + 32 if target == "°F" else (degrees - 32) / 1.8


def color_modes(described: Values) -> list[str]:
    """Return the modes of a light."""
    modes = [mode for key, mode in COLOR_MODES.items() if key in described]
    return modes or ["brightness" if "brightness" in described else "onoff"]


def events(values: Values, now: datetime) -> list[tuple[datetime, datetime, Values]]:
    """Return a calendar's events in order, each with its start and its end."""
    found = []
    for spec in values["events"]:
        day = now.date() + timedelta(days=spec.get("in_days", 0))
        start = datetime.combine(day, time.fromisoformat(spec.get("at", "00:00")), now.tzinfo)
        length = timedelta(hours=spec.get("hours", 1) if "at" in spec else 24 * spec.get("days", 1))
        found.append((start, start + length, spec))
    return sorted(found, key=lambda each: each[0])


def _light(values: Values, setting: Setting) -> Values:
    modes, on = color_modes(setting.described), values["state"] == "on"
    mode = values.get("color_mode") if values.get("color_mode") in modes else modes[0]
    lit = {"color_mode": mode}
    if modes != ["onoff"]:
        lit["brightness"] = values.get("brightness") or 255
    if "color_temp" in modes:
        values |= {"min_color_temp_kelvin": 2000, "max_color_temp_kelvin": 6500}
    for key, name in COLOR_MODES.items():
        if name in modes:
            lit[key] = values.get(key) if name == mode else None
    if "effect_list" in values:
        lit["effect"] = values.get("effect")
    return values | {"supported_color_modes": modes} | (lit if on else dict.fromkeys(lit))


def _fan(values: Values, setting: Setting) -> Values:
    if "percentage" not in setting.described:
        return {key: value for key, value in values.items() if key != "percentage"}
    speed = (values.get("percentage") or 100) if values["state"] == "on" else 0
    step = 100 / values.pop("speed_count", 100)
    return values | {"percentage": speed, "percentage_step": step}


def _heater(low: float, high: float) -> Callable[[Values, Setting], Values]:
    def heater(values: Values, setting: Setting) -> Values:
        own = values.get("temperature_unit", "°C")
        limits = {"min_temp": convert(low, "°C", own), "max_temp": convert(high, "°C", own)}
        values = limits | values | {"temperature_unit": setting.unit}
        if "operation_list" in values:
            values["operation_mode"] = values["state"]
        for key, value in values.items():
            if "temp" in key and isinstance(value, int | float):
                digits = 1 if setting.unit == "°C" else None
                values[key] = round(convert(value, own, setting.unit), digits)
        return values

    return heater


def _sliding(values: Values, setting: Setting) -> Values:
    if POSITION not in setting.described:
        del values[POSITION]
    return values | {"is_closed": values["state"] == "closed"}


def _player(values: Values, _: Setting) -> Values:
    off = values["state"] == "off"
    return {k: v for k, v in values.items() if not off or k in _WHILE_OFF}


def _alarm(values: Values, _: Setting) -> Values:
    return values | {"code_format": "number" if values.get("code") else None}


def _sensor(values: Values, setting: Setting) -> Values:
    own = values.get("unit_of_measurement")
    if values.get("device_class") == "temperature" and own not in (None, setting.unit):
        degrees = convert(float(values["state"]), own, setting.unit)
        values |= {"state": round(degrees, 10), "unit_of_measurement": setting.unit}
    return values


def _sun(values: Values, setting: Setting) -> Values:
    """Rise at 06:30 and set at 18:00, all year."""
    hours = {"dawn": time(6), "rising": time(6, 30), "setting": time(18), "dusk": time(18, 30)}
    today = {k: datetime.combine(setting.now, at, setting.now.tzinfo) for k, at in hours.items()}
    ahead = {k: at + timedelta(at <= setting.now) for k, at in today.items()}
    return {f"next_{key}": at.isoformat() for key, at in ahead.items()} | values


def _calendar(values: Values, setting: Setting) -> Values:
    for start, end, spec in events(values, setting.now):
        if end > setting.now:
            return values | {
                "state": "on" if start <= setting.now else "off",
                "message": spec["summary"],
                "all_day": "at" not in spec,
                "start_time": f"{start:%F %T}",
                "end_time": f"{end:%F %T}",
                "location": spec.get("location", ""),
                "description": spec.get("description", ""),
            }
    return values | _OFF


def outdoors(degrees: float, values: Values, unit: str) -> float:
    """Return a temperature of the weather as it is shown."""
    shown = convert(float(degrees), values.get("temperature_unit", "°C"), unit)
    return round(shown, 1 if unit == "°C" else None)


def _weather(values: Values, setting: Setting) -> Values:
    degrees = outdoors(values["temperature"], values, setting.unit)
    return values | {"temperature": degrees, "temperature_unit": setting.unit}


_SHOW: dict[str, Callable[[Values, Setting], Values]] = {
    "alarm_control_panel": _alarm,
    "calendar": _calendar,
    "climate": _heater(7, 35),
    "cover": _sliding,
    "fan": _fan,
    "light": _light,
    "media_player": _player,
    "sensor": _sensor,
    "sun": _sun,
    "todo": lambda values, _: values | {"state": len(values["items"])},
    "valve": _sliding,
    "water_heater": _heater((110 - 32) / 1.8, 60),
    "weather": _weather,
}
