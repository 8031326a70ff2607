"""Locks and alarms."""

from hestia.home.actions import Action
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.kind import Kind, pick_option, services
from hestia.reflex.devices.scales import Ask

_ARM_FEATURES = {"away": 2, "home": 1, "night": 4, "vacation": 32}
_ARM_WORDS = {"stay": "home", "holiday": "vacation"}


class Lock(Kind):
    """A lock."""

    OPS = services(lock="lock", unlock="unlock")
    SWITCHING = ("lock", "unlock")
    BACK_TO = services(locked="lock", unlocked="unlock")

    def action(self, ask: Ask) -> Action | None:
        # "Close the lock" is locking. A lock cannot close the door.
        plain = ask.order.op in ("on", "close") and not ask.order.has_value and not ask.order.size
        if plain and ask.said & {"lock", "deadbolt"}:
            return call(ask.state, "lock")
        return super().action(ask)


class Alarm(Kind):
    """An alarm control panel."""

    OPS = services(disarm="alarm_disarm", off="alarm_disarm")
    BACK_TO = services(
        disarmed="alarm_disarm", **{f"armed_{mode}": f"alarm_arm_{mode}" for mode in _ARM_FEATURES}
    )

    def action(self, ask: Ask) -> Action | None:
        order, state = ask.order, ask.state
        if order.amount or not (order.op in ("arm", "on") or (order.op == "set" and order.option)):
            return super().action(ask)
        modes = [mode for mode, feature in _ARM_FEATURES.items() if state.supports(feature)]
        wanted = tuple(_ARM_WORDS.get(word, word) for word in order.option if word != "armed")
        mode = pick_option(wanted, modes) if wanted else next(iter(modes), None)
        return call(state, f"alarm_arm_{mode}") if mode else None
