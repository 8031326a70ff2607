"""Covers and valves: how far open they are, and the tilt of slats."""

from dataclasses import replace

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.kind import Does, Kind, services
from hestia.reflex.devices.scales import Ask, target_percent
from hestia.reflex.meaning import Order, Value

OPEN, CLOSE, SET_POSITION, STOP = 1, 2, 4, 8
OPEN_TILT, CLOSE_TILT, STOP_TILT, SET_TILT = 16, 32, 64, 128

_OPEN = [Does("open_cover", OPEN), Does("open_cover_tilt", OPEN_TILT)]
_CLOSE = [Does("close_cover", CLOSE), Does("close_cover_tilt", CLOSE_TILT)]


class Valve(Kind):
    """A valve."""

    OPS = services(
        **dict.fromkeys(("open", "on", "start"), Does("open_valve", OPEN)),
        **dict.fromkeys(("close", "off", "stop"), Does("close_valve", CLOSE)),
        toggle="toggle",
    )
    BACK_TO = services(open="open_valve", closed="close_valve")

    def action(self, ask: Ask) -> Action | None:
        moving = ask.state.state in ("opening", "closing") and ask.state.supports(STOP)
        if ask.order.op == "stop" and moving:
            return call(ask.state, "stop_valve")
        return super().action(ask)

    def adjust(self, ask: Ask) -> Action | None:
        return _move(ask, tilt=False) if ask.about("position") else None

    def undo(self, before: State, action: Action) -> Action | None:
        back = _move_to(before, before.attributes.get("current_position"), tilt=False)
        return back or super().undo(before, action)


class Cover(Kind):
    """A cover. One that can only tilt opens and closes by its slats."""

    OPS = services(
        **dict.fromkeys(("open", "up"), _OPEN),
        **dict.fromkeys(("close", "down"), _CLOSE),
        stop=[Does("stop_cover", STOP), Does("stop_cover_tilt", STOP_TILT)],
        toggle=[Does("toggle", OPEN | CLOSE), Does("toggle_cover_tilt", OPEN_TILT | CLOSE_TILT)],
    )
    SWITCHING = ("open", "close")
    BACK_TO = services(open=_OPEN, closed=_CLOSE)

    def action(self, ask: Ask) -> Action | None:
        order, state = ask.order, ask.state
        if state.device_class == "awning" and order.op in ("up", "down"):
            order = replace(order, op="close" if ask.sign > 0 else "open")  # Open is rolled out.
        plain = not (order.has_value or ask.nudged)
        slats = plain and order.attribute == "tilt" and order.op in ("open", "close")
        if (plain and order.attribute == "position") or (slats and _only_tilts(state)):
            order = replace(order, attribute=None)
        elif slats:
            return self.adjust(replace(ask, order=replace(order, size="whole")))
        return super().action(replace(ask, order=order))

    def adjust(self, ask: Ask) -> Action | None:
        tilt = ask.order.attribute == "tilt" or _only_tilts(ask.state)
        return _move(ask, tilt=tilt) if ask.about("position", "tilt") else None

    def undo(self, before: State, action: Action) -> Action | None:
        tilt = "tilt" in action.service
        was = before.attributes.get("current_tilt_position" if tilt else "current_position")
        back = _move_to(before, was, tilt=tilt)
        return back if back or (tilt and not _only_tilts(before)) else super().undo(before, action)


def _only_tilts(state: State) -> bool:
    return not any(map(state.supports, (OPEN, CLOSE, SET_POSITION)))


def _move(ask: Ask, *, tilt: bool) -> Action | None:
    order, state, amount = ask.order, ask.state, ask.order.amount
    partly = amount or ask.nudged or order.attribute == "tilt"
    able = state.supports(SET_TILT if tilt else SET_POSITION)
    if not (partly and able and (ask.sign or order.op == "set")):
        return None
    by = order.op in ("up", "down") and amount is not None and not amount.level
    if amount and amount.lead is None and (amount.unit or order.attribute) and not by:
        # "Open it 30%" is a position, and "30% closed" is the rest of the way.
        closing = ask.sign < 0 and 0 <= amount.number <= 100
        given = Value(100 - amount.number if closing else amount.number, "%", "to")
        ask = replace(ask, order=Order("set", amount=given))
    now = state.number("current_tilt_position" if tilt else "current_position")
    value = target_percent(ask, now, 30)
    return _move_to(state, 0 if value and amount and amount.level == "min" else value, tilt=tilt)


def _move_to(state: State, value: float | None, *, tilt: bool) -> Action | None:
    if value is None or not state.supports(SET_TILT if tilt else SET_POSITION):
        return None
    if tilt:
        return call(state, "set_cover_tilt_position", tilt_position=value)
    return call(state, f"set_{state.domain}_position", position=value)
