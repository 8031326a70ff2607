"""What an entity's state shows, as a truth, a number or English words."""

from datetime import datetime
from typing import Any

from hestia.home import colours
from hestia.home.house import House, State, as_number
from hestia.home.scrub import scrub
from hestia.reflex.lexicon import data
from hestia.reflex.wording import number
from hestia.reflex.words import keys, name_terms

LOW_BATTERY_PERCENT = 20

_SPOKEN = {
    "not_home": "away",
    "heat_cool": "heating and cooling",
    "partlycloudy": "partly cloudy",
    "clear-night": "clear",
    "fog": "foggy",
    "hail": "hailing",
    "lightning": "stormy",
    "lightning-rainy": "stormy and rainy",
    "snowy-rainy": "sleeting",
    "windy-variant": "windy and cloudy",
}
_PERCENT_OF = {"brightness": 255, "volume_level": 1, "current_position": 100, "percentage": 100}
# What a device is set to, when the question does not say which setting.
_SETTINGS = {
    "climate": "temperature",
    "water_heater": "temperature",
    "humidifier": "humidity",
    "light": "brightness",
    "fan": "percentage",
    "cover": "current_position",
    "valve": "current_position",
    "media_player": "volume_level",
}
_COMMON_COLOURS = ("white", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink")


def is_known(state: State) -> bool:
    """Return whether an entity reports anything."""
    return state.state not in ("unavailable", "unknown")


def is_detector(state: State) -> bool:
    """Return whether an entity that "goes off" raises an alarm, where a lamp would go dark."""
    if state.domain == "binary_sensor" and state.device_class:
        return state.device_class not in data("questions.supplies")
    named = not set(keys(name_terms(state.name))).isdisjoint(data("questions.detectors"))
    return state.domain in ("alarm_control_panel", "siren") or (
        named and state.domain in ("binary_sensor", "input_boolean")
    )


def gone_off(state: State) -> tuple[str, bool]:
    """Return the state that "gone off" means for an entity, and whether it is its opposite."""
    if not is_detector(state):
        return "on", True
    return ("triggered" if state.domain == "alarm_control_panel" else "on"), False


def holds(state: State, name: str) -> bool | None:
    """Return whether an entity is in a state from the lexicon. None if it never can be."""
    if name == "gone off":
        name, reverse = gone_off(state)
        return None if (found := holds(state, name)) is None else found != reverse
    if name == "unavailable":
        return not state.available
    if name == "muted":
        return (
            bool(state.attributes.get("is_volume_muted"))
            if state.domain == "media_player"
            else None
        )
    if name in ("heating", "cooling"):
        doing = state.attributes.get("hvac_action") or f"{state.state}ing"
        return doing == name if state.domain == "climate" else None
    if name == "low":
        if state.device_class != "battery":
            return None
        level = state.number()
        return state.state == "on" if level is None else level <= LOW_BATTERY_PERCENT
    raw = data("questions.states")[name]
    if state.domain == "sensor" and (
        state.number() is not None or "unit_of_measurement" in state.attributes
    ):
        return None
    for selector in (f"{state.domain}.{state.device_class or 'none'}", state.domain):
        if selector in raw.get("yes", ()):
            return state.state.lower() in raw["yes"][selector]
        if selector in raw.get("no", ()):
            return state.state not in raw["no"][selector]
    return None


def gives(state: State, aspect: str) -> bool:
    """Return whether an entity has a reading from the lexicon."""
    raw = data("questions.aspects")[aspect]
    if state.domain == "binary_sensor":
        return aspect == "battery" and state.device_class == "battery"
    if state.domain == "sensor":
        if state.device_class:
            return state.device_class in raw.get("classes", ())
        unit = state.attributes.get("unit_of_measurement")
        return unit in raw.get("units", ()) or aspect.lower() in state.name.lower().split()
    attribute = raw.get("attributes", {}).get(state.domain)
    always = state.domain in ("light", "media_player") or attribute == ""
    return attribute is not None and (always or state.attributes.get(attribute) is not None)


def attribute_for(state: State, aspect: str | None, *, setting: bool) -> str | None:
    """Return the attribute that a question is about. None means the state itself."""
    if setting and aspect in (None, "temperature", "humidity"):
        return aspect if aspect and state.domain != "sensor" else _SETTINGS.get(state.domain)
    if aspect is None:
        return "current_temperature" if state.domain == "climate" else _SETTINGS.get(state.domain)
    return data("questions.aspects")[aspect].get("attributes", {}).get(state.domain) or None


def measure(state: State, attribute: str | None) -> float | None:
    """Return a reading in the unit that people use for it."""
    value = state.number(attribute)
    if value is None or attribute not in _PERCENT_OF:
        return value
    return round(value * 100 / _PERCENT_OF[attribute])


def unit_of(state: State, attribute: str | None, house: House) -> str:
    """Return the unit of a reading, or nothing if it is not known."""
    if attribute is None:
        return str(state.attributes.get("unit_of_measurement") or "")
    if "temperature" in attribute:
        own = state.attributes.get("temperature_unit")
        return str(own or house.info.units.get("temperature", ""))
    in_percent = ("humidity", "brightness", "level", "position", "percentage")
    usual = "%" if attribute.endswith(in_percent) else ""
    return str(state.attributes.get(f"{attribute}_unit", usual))


def spoken(state: State, house: House) -> str:
    """Return the state as it completes "The X is …"."""
    if not is_known(state):
        return state.state
    if state.domain == "binary_sensor":
        on, off = data("questions.binary").get(state.device_class, ("on", "off"))
        return str(on if state.state == "on" else off)
    if state.domain in ("person", "device_tracker") and state.state not in ("home", "not_home"):
        return f"at {state.state}"
    if state.device_class == "timestamp" and (moment := _moment(state.state)):
        return when(moment.timestamp(), house)
    if state.number() is not None:
        return quantity(state.number(), state.attributes.get("unit_of_measurement"))
    if state.domain in ("climate", "water_heater") and state.state not in ("off", "on"):
        return f"on, in {_words(state.state)} mode"
    return _words(scrub(state.state))


def detailed(state: State, house: House) -> str:
    """Return the state with the level that it is at, where it has one."""
    text = spoken(state, house)
    if not is_known(state) or state.state in ("off", "closed", "standby"):
        return text
    if state.domain == "media_player":
        return playing(state)
    if state.domain in ("climate", "water_heater", "humidifier"):
        parts = [text]
        for verb, aspect in (
            ("set to", _SETTINGS[state.domain]),
            ("reads", f"current_{_SETTINGS[state.domain]}"),
        ):
            if value := reading(state, aspect, house):
                parts.append(f"{verb} {value}")
        return ", ".join(parts[:2]) + "".join(f", and {part}" for part in parts[2:])
    level = reading(state, _SETTINGS[state.domain], house) if state.domain in _SETTINGS else None
    return f"{text} at {level}" if level and (level != "100%" or state.domain == "light") else text


def playing(state: State) -> str:
    """Return what a player is doing."""
    title, artist = (state.attributes.get(key) for key in ("media_title", "media_artist"))
    if not title or state.state not in ("playing", "paused"):
        return _words(state.state)
    verb = "playing" if state.state == "playing" else "paused on"
    return f"{verb} {title}" + (f" by {artist}" if artist else "")


def reading(state: State, attribute: str, house: House) -> str | None:
    """Return an attribute with its unit."""
    value = state.attributes.get(attribute)
    degrees = state.attributes.get("temperature_unit") or house.info.units.get("temperature")
    if value is None and attribute == "temperature" and state.number("target_temp_low") is not None:
        low, high = (state.number(f"target_temp_{end}") for end in ("low", "high"))
        return f"between {number(low)} and {quantity(high, degrees)}"
    if value is None:
        return None
    if attribute == "hs_color":
        return _colour(state)
    if as_number(value) is None:
        return _words(str(value))
    unit = degrees if "temperature" in attribute else state.attributes.get(f"{attribute}_unit", "%")
    return quantity(measure(state, attribute), unit)


def quantity(value: Any, unit: Any) -> str:
    """Return a number with its unit."""
    return f"{number(value)}{'' if unit in (None, '', '%') else ' '}{unit or ''}"


def when(timestamp: float, house: House) -> str:
    """Return a moment as "14:05 today", in the house's time zone."""
    moment = datetime.fromtimestamp(timestamp, house.info.time_zone)
    return f"{clock(moment, house)} {day(moment, house)}"


def clock(moment: datetime, house: House) -> str:
    """Return a time of day. A house that uses Fahrenheit gets AM and PM."""
    if "F" not in house.info.units.get("temperature", ""):
        return f"{moment:%H:%M}"
    return f"{moment.hour % 12 or 12}:{moment:%M} {'AM' if moment.hour < 12 else 'PM'}"


def day(moment: datetime, house: House) -> str:
    """Return "today", "tomorrow" or "on Monday 3 March"."""
    days = (moment.date() - datetime.now(house.info.time_zone).date()).days
    near = {0: "today", -1: "yesterday", 1: "tomorrow"}
    return near.get(days, f"on {moment:%A} {moment.day} {moment:%B}")


def _moment(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _words(state: str) -> str:
    return _SPOKEN.get(state, state.replace("_", " "))


def _colour(state: State) -> str:
    if state.attributes.get("color_mode") == "color_temp":
        return f"white, at {quantity(state.number('color_temp_kelvin'), 'K')}"
    hue, saturation = colours.hue_and_saturation("hs_color", state.attributes["hs_color"]) or (0, 0)

    def distance(name: str) -> float:
        other = colours.hue_and_saturation("color_name", name) or (0, 0)
        turn = abs((other[0] - hue + 180) % 360 - 180) if name != "white" else 0
        return turn + abs(other[1] - saturation)

    return min(_COMMON_COLOURS, key=distance)
