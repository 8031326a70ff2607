"""Fans and humidifiers."""

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.kind import APPLIANCE, PRESETS, Does, Kind, Modes, services
from hestia.reflex.devices.scales import Ask, OutOfRangeError, target_percent

SET_SPEED, OSCILLATE = 1, 2
MAX_SPEEDS = 10
"""A fan with more speeds than this is set in percent."""


class Fan(Kind):
    """A fan."""

    OPS = APPLIANCE | services(
        swing=Does("oscillate", OSCILLATE, {"oscillating": True}),
        steady=Does("oscillate", OSCILLATE, {"oscillating": False}),
    )
    MODES = (PRESETS,)
    SETTERS = ("oscillate", "set_direction")

    def adjust(self, ask: Ask) -> Action | None:
        order, state, amount = ask.order, ask.state, ask.order.amount
        if order.option or not state.supports(SET_SPEED) or not ask.about("speed"):
            return super().adjust(ask)
        step = state.number("percentage_step") or 1
        speeds = round(100 / step)
        stepped = 1 < speeds <= MAX_SPEEDS
        if stepped and not amount and order.size != "whole" and ask.sign:
            return call(state, "increase_speed" if ask.sign > 0 else "decrease_speed")
        counted = amount and not amount.unit and not ask.relative
        if amount and counted and 0 < amount.number <= speeds <= MAX_SPEEDS:
            meant = amount.lead == "to" or order.attribute
            return _at_speed(state, amount.number, speeds) if meant else None
        if stepped and amount and amount.level == "low":
            return _at_speed(state, 1, speeds)
        now = (state.number("percentage") or 0) if state.state == "on" else 0
        value = target_percent(ask, now, 20, low=min(now, step))
        if stepped and value:
            # Home Assistant would round up, which makes 67% the top one of three speeds.
            lean = 0.4 * ask.sign if ask.relative else 0
            return _at_speed(state, max(1, int(value * speeds / 100 + 0.5 + lean)), speeds)
        return None if value is None else call(state, "set_percentage", percentage=value)

    def undo(self, before: State, action: Action) -> Action | None:
        back, speed = super().undo(before, action), before.attributes.get("percentage")
        resumes = back and back.service == "turn_on" and speed
        return call(before, "turn_on", percentage=speed) if resumes else back


class Humidifier(Kind):
    """A humidifier or a dehumidifier."""

    OPS = APPLIANCE
    MODES = (Modes("available_modes", "set_mode", "mode"),)
    SETTERS = ("set_humidity",)

    def adjust(self, ask: Ask) -> Action | None:
        return humidity(ask) or super().adjust(ask)


def humidity(ask: Ask) -> Action | None:
    """Return the call that sets or nudges a target humidity."""
    state, amount = ask.state, ask.order.amount
    if not ask.about("humidity") or not (amount or ask.order.attribute):
        return None
    value = target_percent(ask, state.number("humidity"), 5)
    if value is None or (amount and amount.level):
        return None
    low, high = state.number("min_humidity") or 0, state.number("max_humidity") or 100
    if not low <= value <= high:
        raise OutOfRangeError(state, low, high, "%")
    return call(state, "set_humidity", humidity=value)


def _at_speed(state: State, speed: float, speeds: int) -> Action:
    return call(state, "set_percentage", percentage=int(speed * 100 // speeds))
