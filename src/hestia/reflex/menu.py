"""The few things that a sentence might be asking for, for a small model to choose among."""

from collections.abc import Sequence

from hestia.home.actions import Action
from hestia.home.house import House, State
from hestia.reflex.devices import OutOfRangeError, action_for
from hestia.reflex.index import Index
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Order, Value
from hestia.reflex.words import Words, keys, read_quantity, read_sentence, terms

_LABELS = {
    "on": "turn on",
    "off": "turn off",
    "open": "open",
    "close": "close",
    "lock": "lock",
    "unlock": "unlock",
    "pause": "pause",
    "play": "resume",
    "next": "skip track",
    "mute": "mute",
    "start": "start",
    "stop": "stop",
    "dock": "send home",
    "up": "turn up",
    "down": "turn down",
}


def menu(text: str, shortlist: Sequence[State], index: Index) -> dict[str, dict[str, Action]]:
    """Return each device's name and its legal actions. Any number comes from the sentence."""
    words = read_sentence(text).words
    said = set(keys(terms(words)))
    if (said & table("words.rooms").words) - index.vocabulary - {"front", "back", "left", "right"}:
        return {}  # It names a room that the house lacks, and no other will do.
    orders = {label: Order(op) for op, label in _LABELS.items()}
    if amount := _amount(words):
        orders = {f"set to {amount.number:g}": Order("set", amount=amount), **orders}
    found: dict[str, dict[str, Action]] = {}
    for state in shortlist:
        area = index.house.area_of(state.entity_id)
        name = state.name if not area or area.name in state.name else f"{area.name} {state.name}"
        if actions := _legal(orders, state, index.house):
            found.setdefault(" ".join(name.split())[:80], actions)
    return found


def _legal(orders: dict[str, Order], state: State, house: House) -> dict[str, Action]:
    actions: dict[str, Action] = {}
    for label, order in orders.items():
        try:
            action = action_for(order, state, house, frozenset())
        except OutOfRangeError:
            continue
        if action and action not in actions.values():
            actions[label] = action
    return actions


def _amount(words: Words) -> Value | None:
    for start in range(1, len(words)):
        if found := read_quantity(words, start):
            _, number, unit = found
            if (unit and words[start - 1] != "by") or words[start - 1] == "to":
                return Value(number, unit, "to")
    return None
