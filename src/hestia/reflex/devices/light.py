"""Lights: brightness, colour and effects."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hestia.home.actions import LIT_ONLY, Action
from hestia.home.house import State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.kind import SWITCH, Kind, Modes
from hestia.reflex.devices.scales import STEPS, Ask, Scale, target, target_percent
from hestia.reflex.meaning import Order, Value

_FLASH, _TRANSITION = 8, 32
_COLOUR_MODES = frozenset({"hs", "xy", "rgb", "rgbw", "rgbww"})
_COLOUR_OF_MODE = {"color_temp": "color_temp_kelvin", "rgb": "rgb_color"}


class Light(Kind):
    """A light, or a group of them."""

    OPS = SWITCH
    MODES = (Modes("effect_list", "turn_on", "effect"),)

    def action(self, ask: Ask) -> Action | None:
        order = ask.order
        if order.flash:
            return call(ask.state, "turn_on", flash="short") if ask.state.supports(_FLASH) else None
        if order.fade_s:
            sudden = self.action(replace(ask, order=replace(order, fade_s=None)))
            if sudden is None or not ask.state.supports(_TRANSITION):
                return None
            return replace(sudden, data={**sudden.data, "transition": order.fade_s})
        # "Close the light", as many languages mean it.
        service = {"open": "turn_on", "close": "turn_off"}.get(order.op)
        plain = order.verb in ("open", "close", "shut") and not (order.has_value or order.size)
        if service and plain and ask.said & {"light", "lamp"}:
            return call(ask.state, service)
        return super().action(ask)

    def adjust(self, ask: Ask) -> Action | None:
        if ask.order.option or ask.order.op not in ("set", "on", "up", "down"):
            return super().adjust(ask)
        return _shine(ask)

    def undo(self, before: State, action: Action) -> Action | None:
        if before.state != "on":
            return call(before, "turn_off") if before.state == "off" else None
        was, wanted = before.attributes, ["brightness", *({"effect"} & action.data.keys())]
        if any("color" in key for key in action.data):
            wanted.append(_COLOUR_OF_MODE.get(was.get("color_mode", ""), "hs_color"))
        lit_only = {LIT_ONLY: True} if LIT_ONLY in action.data else {}
        return call(before, "turn_on", **{k: was[k] for k in wanted if was.get(k)}, **lit_only)


def _shine(ask: Ask) -> Action | None:
    order, state = ask.order, ask.state
    modes = set(state.attributes.get("supported_color_modes") or ())
    warmth = order.attribute in ("warmth", "temperature")
    if warmth and (amount := order.amount) and not amount.unit and amount.number >= 1000:
        order = Order("set", amount=Value(amount.number, "K", "to"))
        ask = replace(ask, order=order)
    data = _colour(ask, modes)
    if data is None:
        return None
    lit_only = {LIT_ONLY: True} if state.members and order.op != "on" else {}
    if (order.amount and order.amount.unit == "K") or (data and not order.amount):
        return call(state, "turn_on", **data, **lit_only) if data else None
    if not modes - {"onoff"} or not (data or ask.about("brightness")):
        return None
    now = (state.number("brightness") or 0) / 2.55 if state.state == "on" else 0
    plain = Order(order.op, attribute=order.attribute, amount=order.amount, size=order.size)
    if order.op == "down" and order.amount and order.amount.lead is None and order.verb == "dim":
        plain = Order("set", attribute="brightness", amount=order.amount)  # "Dim the lamp 30%"
    value = target_percent(replace(ask, order=plain), now, 20, low=1)
    if value is None:
        return None
    if state.state != "on" and order.op == "down" and not order.amount and not order.size:
        value = 30  # Dimming a light that is off asks for a dim light.
    data = {"brightness_pct": value, **data, **lit_only}
    return call(state, "turn_on", **data) if value else call(state, "turn_off")


def _colour(ask: Ask, modes: set[str]) -> Mapping[str, Any] | None:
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
