"""Orders that set or nudge a value: brightness, position, temperature, volume, a mode."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from hestia.home.actions import Action
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import (
    Climate,
    Cover,
    Fan,
    Player,
)
from hestia.reflex.devices.scales import STEPS, Ask, OutOfRangeError, Scale, target, target_percent
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import DEGREES, Order, Value
from hestia.reflex.words import Words, keys, name_terms, terms

MAX_NUDGE = 6
"""The most steps by which one order moves a temperature."""

_COLOUR_MODES = frozenset({"hs", "xy", "rgb", "rgbw", "rgbww"})
_MODE_WORDS = {"heating": "heat", "cooling": "cool", "automatic": "auto", "fan": "fan_only"}

# For each domain: the attribute that lists options, the service, its field, and its everyday name.
_OPTIONS: dict[str, tuple[tuple[str, str, str, str | None], ...]] = {
    "climate": (
        ("hvac_modes", "set_hvac_mode", "hvac_mode", "mode"),
        ("preset_modes", "set_preset_mode", "preset_mode", "mode"),
        ("fan_modes", "set_fan_mode", "fan_mode", "speed"),
    ),
    "fan": (("preset_modes", "set_preset_mode", "preset_mode", "mode"),),
    "humidifier": (("available_modes", "set_mode", "mode", "mode"),),
    "light": (("effect_list", "turn_on", "effect", "mode"),),
    "media_player": (
        ("source_list", "select_source", "source", "source"),
        ("sound_mode_list", "select_sound_mode", "sound_mode", "mode"),
    ),
    "vacuum": (("fan_speed_list", "set_fan_speed", "fan_speed", "speed"),),
    "water_heater": (("operation_list", "set_operation_mode", "operation_mode", "mode"),),
    "select": (("options", "select_option", "option", "mode"),),
    "input_select": (("options", "select_option", "option", "mode"),),
}


def pick_option(said: Words, options: Iterable[Any]) -> str | None:
    """Return the one option that some words name."""
    names = {str(option): keys(name_terms(str(option))) for option in options}
    cut = table("commands.option_endings").ending(said)
    for wanted in (keys(terms(said)), keys(terms(said[:cut]))):
        alias = _MODE_WORDS.get(" ".join(wanted))
        same = [o for o, name in names.items() if "".join(name) == "".join(wanted) or o == alias]
        part = [o for o, name in names.items() if wanted and name[: len(wanted)] == wanted]
        if len(found := same or part) == 1:
            return found[0]
    return None


def _option(ask: Ask) -> Action | None:
    order, state = ask.order, ask.state
    level = order.amount.level if order.amount else None
    said = order.option or ((level,) if level else ())
    for listed, service, field, attribute in _OPTIONS.get(state.domain, ()) if said else ():
        if order.attribute in (None, attribute, "mode") and order.op in ("set", "on"):
            if not order.option and state.domain == "climate" and order.attribute != "speed":
                continue
            if option := pick_option(said, state.attributes.get(listed) or ()):
                return call(state, service, **{field: option})
    return None


def _light(ask: Ask) -> Action | None:
    order, state = ask.order, ask.state
    modes = set(state.attributes.get("supported_color_modes") or ())
    if order.option or order.op not in ("set", "on", "up", "down"):
        return _option(ask)
    amount = order.amount
    if (
        amount
        and not amount.unit
        and amount.number >= 1000
        and order.attribute in ("warmth", "temperature")
    ):
        order = Order("set", amount=Value(amount.number, "K", "to"))
        ask = replace(ask, order=order)
    data = _light_colour(ask, modes)
    if data is None:
        return None
    if (order.amount and order.amount.unit == "K") or (data and not order.amount):
        return call(state, "turn_on", **data) if data else None
    if not modes - {"onoff"} or not (data or ask.about("brightness")):
        return None
    now = (state.number("brightness") or 0) / 2.55 if state.state == "on" else 0
    plain = Order(order.op, attribute=order.attribute, amount=order.amount, size=order.size)
    if order.op == "down" and order.amount and order.amount.lead is None and order.verb == "dim":
        plain = Order("set", attribute="brightness", amount=order.amount)  # "Dim the lamp 30%"
    value = target_percent(Ask(plain, state, "", None), now, 20, low=1)
    if value is None:
        return None
    if state.state != "on" and order.op == "down" and not order.amount and not order.size:
        value = 30  # Dimming a light that is off asks for a dim light.
    return (
        call(state, "turn_on", brightness_pct=value, **data) if value else call(state, "turn_off")
    )


def _light_colour(ask: Ask, modes: set[str]) -> Mapping[str, Any] | None:
    """Return the colour that an order gives a light, if any. None if the light cannot show it."""
    order, state = ask.order, ask.state
    low = state.number("min_color_temp_kelvin") or 2000
    high = state.number("max_color_temp_kelvin") or 6500
    if order.colour == "white" and not modes & _COLOUR_MODES and "color_temp" in modes:
        return {"color_temp_kelvin": round(min(high, max(low, 4000)))}
    if order.colour:
        return {"color_name": order.colour} if modes & _COLOUR_MODES else None
    kelvin: float | None = order.kelvin
    amount = order.amount
    if amount and amount.unit == "K":
        kelvin = target(ask, Scale(None, 0, low, high, " K"))
    elif order.attribute in ("heat", "warmth") and not kelvin:
        now = state.number("color_temp_kelvin")
        if amount or not ask.sign or "color_temp" not in modes:
            return None
        # Warmer light has a lower colour temperature.
        kelvin = (now or 4000) - ask.sign * 700 * STEPS.get(order.size, 10)
    if kelvin is None:
        return {}
    able = "color_temp" in modes or modes & _COLOUR_MODES
    return {"color_temp_kelvin": round(min(high, max(low, kelvin)))} if able else None


def _position(ask: Ask) -> Action | None:
    order, state = ask.order, ask.state
    tilt = order.attribute == "tilt"
    if not (order.amount or order.size in ("small", "large") or tilt) or not ask.about(
        "position", "tilt"
    ):
        return None
    if order.op not in ("set", "open", "close", "up", "down") or not state.supports(
        Cover.SET_TILT_POSITION if tilt else Cover.SET_POSITION
    ):
        return None
    amount = order.amount
    nudged = order.op in ("up", "down") and amount is not None and not amount.level
    if amount and amount.lead is None and (amount.unit or order.attribute) and not nudged:
        # "Open it 30%" is a position, and "30% closed" is the rest of the way.
        closing = ask.sign < 0 and 0 <= amount.number <= 100
        given = Value(100 - amount.number if closing else amount.number, "%", "to")
        ask = Ask(Order("set", amount=given), state, "", None)
    value = target_percent(
        ask, state.number("current_tilt_position" if tilt else "current_position"), 30
    )
    if value is None:
        return None
    value = 0 if amount and amount.level == "min" else value
    if tilt:
        return call(state, "set_cover_tilt_position", tilt_position=value)
    return call(state, f"set_{state.domain}_position", position=value)


def _fan(ask: Ask) -> Action | None:
    order, state, amount = ask.order, ask.state, ask.order.amount
    if order.option or not state.supports(Fan.SET_SPEED) or not ask.about("speed"):
        return _option(ask)
    step = state.number("percentage_step") or 1
    speeds = round(100 / step)
    if amount and not amount.unit and not ask.relative and 0 < amount.number <= speeds <= 10:
        if amount.lead != "to" and not order.attribute:
            return None
        return call(state, "set_percentage", percentage=int(amount.number * 100 // speeds))
    if amount and amount.level in ("low", "medium", "min") and 1 < speeds <= 10:
        chosen = (speeds + 1) // 2 if amount.level == "medium" else 1
        return call(state, "set_percentage", percentage=chosen * 100 // speeds)
    if not amount and order.size != "whole" and ask.sign and 1 < speeds <= 10:
        return call(state, "increase_speed" if ask.sign > 0 else "decrease_speed")
    now = (state.number("percentage") or 0) if state.state == "on" else 0
    value = target_percent(ask, now, 20, low=min(now, step))
    return None if value is None else call(state, "set_percentage", percentage=value)


def _is_a_temperature(ask: Ask, step: float) -> bool:
    """Return whether an order is surely about degrees, now, and in a known direction."""
    order, amount = ask.order, ask.order.amount
    if order.op not in ("set", "on", "up", "down"):
        return False
    if amount is None:
        # "Turn up the AC" means colder to some, and warmer to others.
        return ask.purpose != "cool" or order.attribute is not None
    if ask.relative and amount.number > MAX_NUDGE * step:
        return False  # "Turn it up 23" has lost its "to".
    if amount.unit:
        return amount.unit in DEGREES
    # "Turn the heating on at 7" and "down at 22" are times.
    timed = amount.lead == "at" and amount.number <= (24 if ask.sign else 12)
    return not timed and (order.op != "on" or amount.lead == "to")


def _temperature(ask: Ask) -> Action | None:
    order, state, amount = ask.order, ask.state, ask.order.amount
    if order.option or not ask.about("temperature", "heat") or (amount and amount.level):
        return _option(ask)
    fahrenheit = "F" in ask.temperature_unit
    low, high = state.number("min_temp") or 0, state.number("max_temp") or 200
    scale = Scale(state.number("temperature"), 2 if fahrenheit else 1, low, high, "°")
    ranged = scale.now is None and state.number("target_temp_low") is not None
    if (
        ranged
        or not state.supports(Climate.TARGET_TEMPERATURE)
        or not _is_a_temperature(ask, scale.step)
    ):
        return None
    heats = not {"heat", "heat_cool", "auto"}.isdisjoint(
        state.attributes.get("hvac_modes") or ("heat",)
    )
    if order.attribute == "heat" and ask.sign > 0 and not heats:
        return None
    given = _converted(ask, fahrenheit)
    value = target(ask, scale, given)
    if value is None:
        return None
    if given is not None or not amount:
        step = state.number("target_temp_step") or (1 if fahrenheit else 0.5)
        nudge = ask.sign * 0.01 if ask.relative else 0
        value = round(value / step + nudge) * step
    data: dict[str, Any] = {"temperature": round(value, 1)}
    if order.op == "on" and state.state == "off" and state.domain == "climate":
        modes = [mode for mode in state.attributes.get("hvac_modes") or () if mode != "off"]
        if ask.purpose not in modes and len(modes) != 1:
            return None
        data["hvac_mode"] = ask.purpose if ask.purpose in modes else modes[0]
    return call(state, "set_temperature", **data)


def _converted(ask: Ask, fahrenheit: bool) -> float | None:
    """Return the order's number in the house's unit, if it was given in the other."""
    amount = ask.order.amount
    if amount is None or amount.unit != ("°C" if fahrenheit else "°F"):
        return None
    return amount.in_unit(ask.temperature_unit, difference=ask.relative)


def _humidity(ask: Ask) -> Action | None:
    state = ask.state
    if (
        ask.order.option
        or not ask.about("humidity")
        or not (ask.order.amount or ask.order.attribute)
    ):
        return _option(ask)
    value = target_percent(ask, state.number("humidity"), 5)
    if value is None or (ask.order.amount and ask.order.amount.level):
        return _option(ask)
    low, high = state.number("min_humidity") or 0, state.number("max_humidity") or 100
    if not low <= value <= high:
        raise OutOfRangeError(state, low, high, "%")
    return call(state, "set_humidity", humidity=value)


def _climate(ask: Ask) -> Action | None:
    if ask.order.attribute == "humidity":
        return _humidity(ask) if ask.state.supports(Climate.TARGET_HUMIDITY) else None
    return _temperature(ask)


def _volume(ask: Ask) -> Action | None:
    order, state, amount = ask.order, ask.state, ask.order.amount
    if order.option or not ask.about("volume"):
        return _option(ask)
    if order.op not in ("set", "up", "down"):
        return None
    if amount and not (amount.unit or order.attribute or ask.sign) and state.device_class == "tv":
        return None  # "Set the TV to 5" is a channel.
    now = state.number("volume_level")
    if state.supports(Player.VOLUME_SET) and (now is not None or not ask.relative):
        value = target_percent(ask, now and now * 100, 10)
        return None if value is None else call(state, "volume_set", volume_level=value / 100)
    steps = (
        not amount
        and ask.sign
        and (state.supports(Player.VOLUME_STEP) or state.supports(Player.VOLUME_SET))
    )
    return call(state, "volume_up" if ask.sign > 0 else "volume_down") if steps else None


def _number(ask: Ask) -> Action | None:
    order, state = ask.order, ask.state
    low, high = state.number("min"), state.number("max")
    if low is None or high is None or order.op not in ("set", "up", "down") or order.option:
        return None
    if order.amount and (order.amount.level or order.amount.lead == "at"):
        return None
    unit = str(state.attributes.get("unit_of_measurement") or "")
    value = target(ask, Scale(state.number(), state.number("step") or 1, low, high, unit))
    return None if value is None else call(state, "set_value", value=value)


ADJUSTERS: dict[str, Callable[[Ask], Action | None]] = {
    "climate": _climate,
    "cover": _position,
    "fan": _fan,
    "humidifier": _humidity,
    "input_number": _number,
    "input_select": _option,
    "light": _light,
    "media_player": _volume,
    "number": _number,
    "select": _option,
    "vacuum": _option,
    "valve": _position,
    "water_heater": _temperature,
}
