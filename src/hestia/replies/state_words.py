"""Put an entity's state and its readings into words."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from hestia.home import colours
from hestia.home.house import House, State, as_number
from hestia.home.scrub import scrub
from hestia.reflex.readings import SETTINGS, is_known, measure
from hestia.replies.phrases import Phrases
from hestia.replies.times import Times
from hestia.replies.wording import number


def spoken(state: State, house: House, phrases: Phrases) -> str:
    """Return the state as it completes "The X is …"."""
    if not is_known(state):
        return _word(state.state, phrases)
    if state.domain == "binary_sensor":
        pairs = phrases.table["state_words"]["binary"]
        return str(pairs.get(state.device_class, pairs["other"])[state.state != "on"])
    if state.domain in ("person", "device_tracker") and state.state not in ("home", "not_home"):
        return phrases.part("state_words.in_zone", zone=state.state)
    if state.device_class == "timestamp":
        with suppress(ValueError):
            times = Times.of(phrases, datetime.now(house.info.time_zone), house)
            at = datetime.fromisoformat(state.state)
            return phrases.part("state_words.timestamp", **times.slots(at))
    if state.number() is not None:
        return quantity(state.number(), state.attributes.get("unit_of_measurement"))
    if state.domain in ("climate", "water_heater") and state.state not in ("off", "on"):
        return phrases.part("state_words.in_mode", mode=_word(state.state, phrases))
    return _word(scrub(state.state), phrases)


def detailed(state: State, house: House, phrases: Phrases) -> str:
    """Return the state with the level that it is at, where it has one."""
    text, setting = spoken(state, house, phrases), SETTINGS.get(state.domain)
    if not setting or not is_known(state) or state.state in ("off", "closed", "standby"):
        return text
    if state.domain == "media_player":
        return playing(state, phrases)
    level = reading(state, setting, house, phrases)
    if state.domain in ("climate", "water_heater", "humidifier"):
        now = reading(state, f"current_{setting}", house, phrases)
        key = "set_and_reads" if level and now else "set" if level else now and "reads"
        return phrases.part(f"state_words.{key}", state=text, level=level, now=now) if key else text
    if level and (level != "100%" or state.domain == "light"):
        return phrases.part("state_words.at_level", state=text, level=level)
    return text


def playing(state: State, phrases: Phrases) -> str:
    """Return what a player is doing."""
    title, artist = (state.attributes.get(key) for key in ("media_title", "media_artist"))
    if not title or state.state not in ("playing", "paused"):
        return _word(state.state, phrases)
    track = phrases.part("state_words.track", title=title, artist=artist) if artist else title
    return phrases.part(f"state_words.player.{state.state}", track=track)


def reading(state: State, attribute: str, house: House, phrases: Phrases) -> str | None:
    """Return an attribute with its unit."""
    value = state.attributes.get(attribute)
    degrees = state.attributes.get("temperature_unit") or house.info.units.get("temperature")
    if value is None and attribute == "temperature" and state.number("target_temp_low") is not None:
        low, high = (state.number(f"target_temp_{end}") for end in ("low", "high"))
        return phrases.part("words.range", low=number(low), high=quantity(high, degrees))
    if value is None:
        return None
    if isinstance(value, list) and attribute == "source_list":
        return phrases.part("inquiry.sources", names=phrases.join(value, "or"))
    if attribute == "hs_color":
        return _colour(state, phrases)
    if as_number(value) is None:
        return _word(str(value), phrases)
    unit = degrees if "temperature" in attribute else state.attributes.get(f"{attribute}_unit", "%")
    return quantity(measure(state, attribute), unit)


def quantity(value: Any, unit: Any) -> str:
    """Return a number with its unit."""
    return f"{number(value)}{'' if unit in (None, '', '%') else ' '}{unit or ''}"


def _word(state: str, phrases: Phrases) -> str:
    words = phrases.table["states"] | phrases.table["state_words"]["raw"]
    return str(words.get(state, state.replace("_", " ")))


def _colour(state: State, phrases: Phrases) -> str:
    if state.attributes.get("color_mode") == "color_temp":
        return phrases.part("state_words.white", kelvin=number(state.number("color_temp_kelvin")))
    hue, saturation = colours.hue_and_saturation("hs_color", state.attributes["hs_color"]) or (0, 0)

    def distance(name: str) -> float:
        other = colours.hue_and_saturation("color_name", name) or (0, 0)
        turn = abs((other[0] - hue + 180) % 360 - 180) if name != "white" else 0
        return turn + abs(other[1] - saturation)

    names = phrases.table["state_words"]["colours"]
    return str(names[min(names, key=distance)])
