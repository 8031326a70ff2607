"""Switches, scenes, scripts and Home Assistant's helpers."""

from dataclasses import replace

from hestia.home.actions import Action
from hestia.home.house import State
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.kind import APPLIANCE, ON_OFF, SWITCH, Kind, Modes, offered
from hestia.reflex.devices.scales import Ask, Scale, target


class Switch(Kind):
    """A switch, a toggle helper or a siren."""

    OPS = APPLIANCE

    def action(self, ask: Ask) -> Action | None:
        order, said = ask.order, ask.said
        warms = (order.op, order.attribute, ask.state.domain) == ("up", "heat", "switch")
        heater = said and not said & {"fridge", "freezer", "ac", "fan"}
        if warms and heater and not (order.has_value or order.size):
            return call(ask.state, "turn_on")
        return super().action(ask)


class Group(Kind):
    """A group of any kinds, which has no services of its own."""

    def action(self, ask: Ask) -> Action | None:
        if ask.order.has_value or ask.state.state not in ON_OFF:
            return None
        action = offered(ask.state, SWITCH.get(ask.order.op, ()))
        return action and replace(action, domain="homeassistant")

    def undo(self, before: State, action: Action) -> Action | None:
        back = super().undo(before, action)
        return back and replace(back, domain="homeassistant")


class Routine(Kind):
    """A scene, a script or an automation. What one has set off cannot be taken back."""

    def undo(self, before: State, action: Action) -> Action | None:
        switched = before.domain == "automation" and action.service != "trigger"
        return super().undo(before, action) if switched else None


class Number(Kind):
    """A number between two limits."""

    def adjust(self, ask: Ask) -> Action | None:
        order, state = ask.order, ask.state
        low, high = state.number("min"), state.number("max")
        if low is None or high is None or order.op not in ("set", "up", "down") or order.option:
            return None
        if order.amount and (order.amount.level or order.amount.lead == "at"):
            return None
        unit = str(state.attributes.get("unit_of_measurement") or "")
        value = target(ask, Scale(state.number(), state.number("step") or 1, low, high, unit))
        return None if value is None else call(state, "set_value", value=value)


class Select(Kind):
    """A choice among options."""

    MODES = (Modes("options", "select_option", "option"),)

    def undo(self, before: State, action: Action) -> Action | None:
        return call(before, "select_option", option=before.state)


class Todo(Kind):
    """A to-do list."""

    def undo(self, before: State, action: Action) -> Action | None:
        added = action.service == "add_item"
        return call(before, "remove_item", item=action.data["item"]) if added else None
