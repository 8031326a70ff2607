"""What each kind of device can do, and how that is undone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hestia.home.actions import Action
from hestia.home.house import House, State
from hestia.home.receipts import Receipt, Status
from hestia.reflex.devices import air, climate, cover, helpers, light, player, robots, security
from hestia.reflex.devices.kind import Kind, pick_option
from hestia.reflex.devices.scales import Ask, OutOfRangeError
from hestia.reflex.meaning import Order

__all__ = ["OutOfRangeError", "action_for", "pick_option", "undo"]

_RUN = dict.fromkeys(("on", "start", "recall"), "turn_on")
KINDS: dict[str, Kind] = {
    "alarm_control_panel": security.Alarm(),
    "automation": helpers.Routine(on="turn_on", off="turn_off", toggle="toggle", start="trigger"),
    **dict.fromkeys(("button", "input_button"), Kind(press="press", on="press", start="press")),
    "climate": climate.Thermostat(),
    "counter": Kind(up="increment", down="decrement"),
    "cover": cover.Cover(),
    "fan": air.Fan(),
    "group": helpers.Group(),
    "humidifier": air.Humidifier(),
    **dict.fromkeys(("input_boolean", "siren", "switch"), helpers.Switch()),
    "lawn_mower": robots.Mower(),
    "light": light.Light(),
    "lock": security.Lock(),
    "media_player": player.MediaPlayer(),
    **dict.fromkeys(("number", "input_number"), helpers.Number()),
    "remote": Kind(on="turn_on", off="turn_off", toggle="toggle"),
    "scene": helpers.Routine(**_RUN),
    "script": helpers.Routine(**_RUN, off="turn_off", stop="turn_off"),
    **dict.fromkeys(("select", "input_select"), helpers.Select()),
    "timer": Kind(start="start", play="start", pause="pause", stop="cancel"),
    "todo": helpers.Todo(),
    "vacuum": robots.Cleaner(),
    "valve": cover.Valve(),
    "water_heater": climate.WaterHeater(),
}
_CAN_BE_LIT = ("light", "switch", "input_boolean", "group", "climate", "scene")


def action_for(order: Order, state: State, house: House, said: frozenset[str]) -> Action | None:
    """Return the call that carries out an order on an entity, or None if it cannot.

    The ops `activate` and `deactivate` mean what Assist's "turn on" and "turn off" do.
    Raises `OutOfRangeError`.
    """
    if (order.colour or order.kelvin or order.fade_s or order.flash) and state.domain != "light":
        return None
    if order.kind == "light" and state.domain not in _CAN_BE_LIT:
        return None
    kind = KINDS.get(state.domain, Kind())
    if order.op in ("activate", "deactivate"):
        order = replace(order, op=kind.SWITCHING[order.op == "deactivate"])
    return kind.action(Ask(order, state, house.info.units.get("temperature", "°C"), said))


def undo(receipts: Sequence[Receipt]) -> tuple[Action, ...] | None:
    """Return the calls that reverse a turn: none if it changed nothing, None if it cannot be."""
    actions = []
    for receipt in reversed(list(_changes(receipts))):
        before = receipt.before
        restored = KINDS.get(before.domain, Kind()).undo(before, receipt.action) if before else None
        if restored is None:
            return None
        actions.append(restored)
    return tuple(actions)


def _changes(receipts: Sequence[Receipt]) -> Iterator[Receipt]:
    for receipt in receipts:
        # A group's members may be hidden, so they are addressed singly only if they differed.
        if len({member.before and member.before.state for member in receipt.members}) > 1:
            yield from _changes(receipt.members)
        elif receipt.status in (Status.CHANGED, Status.UNDER_WAY, Status.SENT):
            yield receipt
