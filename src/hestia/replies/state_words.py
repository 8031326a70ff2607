"""Put an entity's state and its readings into words."""

from datetime import datetime
from typing import Any

from hestia.home import colours
from hestia.home.house import House, State, as_number
from hestia.home.scrub import scrub
from hestia.reflex.lexicon import data
from hestia.reflex.readings import SETTINGS, is_known, measure
from hestia.replies.wording import number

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
_COMMON_COLOURS = ("white", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink")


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
            ("set to", SETTINGS[state.domain]),
            ("reads", f"current_{SETTINGS[state.domain]}"),
        ):
            if value := reading(state, aspect, house):
                parts.append(f"{verb} {value}")
        return ", ".join(parts[:2]) + "".join(f", and {part}" for part in parts[2:])
    level = reading(state, SETTINGS[state.domain], house) if state.domain in SETTINGS else None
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
