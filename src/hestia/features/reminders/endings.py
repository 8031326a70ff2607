"""What ends an action that is to last a while, and how a delayed action is worded."""

from collections.abc import Sequence

from hestia.home.actions import Action
from hestia.home.house import House
from hestia.home.receipts import Receipt, Status
from hestia.reflex.devices import undo
from hestia.reflex.devices.player import silencing

_OPPOSITES = {
    "turn_on": "turn_off",
    "open_cover": "close_cover",
    "open_cover_tilt": "close_cover_tilt",
    "open_valve": "close_valve",
    "unlock": "lock",
    "media_play": "media_pause",
}


def ending(actions: Sequence[Action], house: House) -> tuple[Action, ...] | None:
    """Return the calls that will end some actions, or None if nothing can.

    What was off already gets none: it may have been turned on by then, and is to stay on.
    """
    back: list[Action] = []
    for action in actions:
        states = [house.states[key] for key in action.entity_ids if key in house.states]
        # What is on already is still to go off: "leave the fan on for 20 minutes".
        if (
            action.service in _OPPOSITES
            and not action.data
            and action.domain not in ("scene", "script")
        ):
            back.append(Action(action.domain, _OPPOSITES[action.service], action.entity_ids))
            continue
        if action.service == "play_media":
            back += (each for state in states if (each := silencing(state)))
            continue
        restored = undo([Receipt(action, s.entity_id, Status.CHANGED, s) for s in states])
        if not restored:
            return None
        back += (each for each in restored if each.data or each.service != action.service)
    return tuple(back)


def shuts(action: Action) -> bool:
    """Return whether an action turns off, closes or locks."""
    return action.service in _OPPOSITES.values()
