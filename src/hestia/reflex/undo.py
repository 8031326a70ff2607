"""Plan the reversal of the last change."""

from hestia.home.actions import Basis
from hestia.reflex.devices import undo
from hestia.reflex.reading import Declined, Plan
from hestia.reflex.view import View


def plan_undo(view: View) -> Plan | Declined:
    """Return the plan that reverses the last change."""
    actions = undo(view.context.receipts)
    if actions:
        return Plan(actions, Basis.INFERRED)
    key = "cannot_undo" if actions is None else "nothing_to_undo"
    return Declined("there is nothing that can be undone", view.phrases.say(key))
