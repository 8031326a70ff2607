"""Thermostats and water heaters."""

from dataclasses import replace

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.reflex.devices.air import humidity
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.kind import PRESETS, Does, Kind, Modes, offered, pick_option, services
from hestia.reflex.devices.scales import Ask, Scale, target
from hestia.reflex.meaning import DEGREES

TARGET_TEMPERATURE, TARGET_HUMIDITY, HEATER_ON_OFF, TURN_OFF, TURN_ON = 1, 4, 8, 128, 256
MAX_NUDGE = 6
"""The most steps by which one order moves a temperature."""
MIN_RANGE = 2
"""The steps that are kept between heating and cooling, when one end of a range is moved."""

_PURPOSES = {
    **dict.fromkeys(("heat", "heating", "heater", "radiator", "furnace"), "heat"),
    **dict.fromkeys(("ac", "cooling"), "cool"),
}


class WaterHeater(Kind):
    """A water heater."""

    OPS = services(on=Does("turn_on", HEATER_ON_OFF), off=Does("turn_off", HEATER_ON_OFF))
    MODES = (Modes("operation_list", "set_operation_mode", "operation_mode"),)
    BOOSTS = ("boost", "performance", "highdemand")

    def adjust(self, ask: Ask) -> Action | None:
        if ask.order.verb == "boost" and not ask.order.amount:
            return None  # It has no such mode, and one degree more fills no bath.
        return super().adjust(ask) if _names_a_mode(ask) else _temperature(ask)

    def undo(self, before: State, action: Action) -> Action | None:
        if "temperature" in action.data and (was := before.attributes.get("temperature")):
            return call(before, "set_temperature", temperature=was)
        return call(before, "set_operation_mode", operation_mode=before.state)


class Thermostat(Kind):
    """A thermostat, with one target or a range."""

    MODES = (
        Modes("hvac_modes", "set_hvac_mode", "hvac_mode"),
        PRESETS,
        Modes("fan_modes", "set_fan_mode", "fan_mode", "speed"),
    )

    def action(self, ask: Ask) -> Action | None:
        order, state, purpose, modes = ask.order, ask.state, _purpose(ask), _modes(ask.state)
        serves = not purpose or not modes or purpose in modes or "heat_cool" in modes
        if not serves and (purpose == "cool" or "cool" in modes):
            return None
        if order.has_value or order.attribute or order.op not in ("on", "start", "off", "stop"):
            return super().action(ask)
        if order.op in ("off", "stop"):
            # Whoever says "AC off" while it is heating does not want a cold house.
            if purpose and state.state in ("heat", "cool") and state.state != purpose:
                return None
            return offered(state, [Does("turn_off", TURN_OFF)]) or _to_mode(state, "off")
        if purpose in modes and state.state not in ("heat_cool", "auto"):
            return _to_mode(state, purpose)
        only = _to_mode(state, modes[0]) if len(modes) == 1 else None
        return offered(state, [Does("turn_on", TURN_ON)]) or only

    def adjust(self, ask: Ask) -> Action | None:
        if ask.order.attribute == "humidity":
            return humidity(ask) if ask.state.supports(TARGET_HUMIDITY) else None
        if not _names_a_mode(ask):
            return _temperature(ask)
        # "Heating on high" is not about its fan.
        return super().adjust(ask) if ask.order.option or ask.order.attribute == "speed" else None

    def undo(self, before: State, action: Action) -> Action | None:
        no_preset = pick_option(("none",), before.attributes.get("preset_modes") or ())
        known = {"hvac_mode": before.state, "preset_mode": no_preset}
        was = {key: before.attributes.get(key) or known.get(key) for key in action.data}
        if was and None not in was.values():
            return call(before, action.service, **was)
        return _to_mode(before, before.state) if not was or before.state == "off" else None


def _purpose(ask: Ask) -> str | None:
    return next((mode for word, mode in _PURPOSES.items() if word in ask.said), None)


def _modes(state: State) -> list[str]:
    return [mode for mode in state.attributes.get("hvac_modes") or () if mode != "off"]


def _to_mode(state: State, mode: str | None) -> Action:
    return call(state, "set_hvac_mode", hvac_mode=mode)


def _names_a_mode(ask: Ask) -> bool:
    level = ask.order.amount and ask.order.amount.level
    return bool(ask.order.option or level) or not ask.about("temperature", "heat")


def _is_a_temperature(ask: Ask, step: float) -> bool:
    """Return whether an order is surely about degrees, now, and in a known direction."""
    order, amount = ask.order, ask.order.amount
    if order.op not in ("set", "on", "up", "down"):
        return False
    if amount is None:
        # "Turn up the AC" means colder to some, and warmer to others.
        return _purpose(ask) != "cool" or order.attribute is not None
    if ask.relative and amount.number > MAX_NUDGE * step:
        return False  # "Turn it up 23" has lost its "to".
    if amount.unit:
        return amount.unit in DEGREES
    # "Turn the heating on at 7" and "down at 22" are times.
    timed = amount.lead == "at" and amount.number <= (24 if ask.sign else 12)
    low, high = ask.state.number("min_temp") or 0, ask.state.number("max_temp") or 0
    within = amount.lead == "at" and low <= amount.number <= high
    return not timed and (order.op != "on" or amount.lead == "to" or within)


def _temperature(ask: Ask) -> Action | None:
    order, state, purpose, modes = ask.order, ask.state, _purpose(ask), _modes(ask.state)
    step = 2 if "F" in ask.temperature_unit else 1
    scale = Scale(None, step, state.number("min_temp") or 0, state.number("max_temp") or 200, "°")
    cannot_heat = modes and {"heat", "heat_cool", "auto"}.isdisjoint(modes)
    warms = order.attribute == "heat" and ask.sign > 0
    if not _is_a_temperature(ask, step) or (warms and cannot_heat):
        return None
    data = {}
    if order.op == "on" and state.state == "off" and state.domain == "climate":
        if purpose not in modes and len(modes) != 1:
            return None
        data["hvac_mode"] = purpose if purpose in modes else modes[0]
    now, low, high = map(state.number, ("temperature", "target_temp_low", "target_temp_high"))
    mode = data.get("hvac_mode", state.state)
    if low is None or high is None or (mode != "heat_cool" and (data or now is not None)):
        value = _degrees(ask, scale, now) if state.supports(TARGET_TEMPERATURE) else None
        return None if value is None else call(state, "set_temperature", temperature=value, **data)
    # "The heating" is the bottom of a range and "the AC" its top. Otherwise both ends move.
    now = {"heat": low, "cool": high}.get(purpose or "", _on_a_step(ask, (low + high) / 2))
    if (value := _degrees(ask, scale, now)) is None:
        return None
    gap = min(high - low, MIN_RANGE * step)
    moved = {"heat": (value, max(high, value + gap)), "cool": (min(low, value - gap), value)}
    low, high = moved.get(purpose or "", (low + value - now, high + value - now))
    low, high = round(max(low, scale.low), 1), round(min(high, scale.high), 1)
    return call(state, "set_temperature", target_temp_low=low, target_temp_high=high, **data)


def _degrees(ask: Ask, scale: Scale, now: float | None) -> float | None:
    """Return the temperature that an order arrives at, in the house's unit."""
    amount, given = ask.order.amount, None
    if amount and amount.unit == ("°C" if "F" in ask.temperature_unit else "°F"):
        given = amount.in_unit(ask.temperature_unit, difference=ask.relative)
    value = target(ask, replace(scale, now=now), given)
    if value is None:
        return None
    return round(value if amount and given is None else _on_a_step(ask, value), 1)


def _on_a_step(ask: Ask, degrees: float) -> float:
    step = ask.state.number("target_temp_step") or (1 if "F" in ask.temperature_unit else 0.5)
    return round(degrees / step + (ask.sign * 0.01 if ask.relative else 0)) * step
