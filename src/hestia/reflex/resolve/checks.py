"""Turn a state or a threshold, as people say it, into a check of one entity."""

from hestia.home.house import State
from hestia.reflex import readings
from hestia.reflex.lexicon import data
from hestia.reflex.meaning import Value
from hestia.wake.rules import Check

SUN = "sun.sun"
"""It tells only whether it is day, so a watch may read it though it is not exposed."""
IDLE_W = 5.0
"""An appliance that draws less is not running."""
IDLE_S = 180
"""Washing machines rest for a while in the middle of a cycle."""


def state_check(state: State, name: str, *, reverse: bool) -> Check | None:
    """Return the check for a state from the lexicon, or None if the entity is never in it."""
    key = state.entity_id
    if name == "gone off":
        name, opposite = readings.gone_off(state)
        reverse = reverse != opposite
    if name == "running" and state.domain == "sensor":
        return _running(state, reverse)
    if readings.holds(state, name) is None:
        return None
    if name == "unavailable":
        return Check(entity_id=key, states=(name,), negated=reverse)
    if name == "muted":
        return Check(entity_id=key, attribute="is_volume_muted", states=("true",), negated=reverse)
    if name == "low" and state.domain == "sensor":
        low = readings.LOW_BATTERY_PERCENT
        return None if reverse else Check(entity_id=key, below=low, inclusive=True)
    if name == "low":
        return Check(entity_id=key, states=("on",), negated=reverse)
    raw = data("questions.states")[name]
    for selector in (f"{state.domain}.{state.device_class or 'none'}", state.domain):
        if states := raw.get("yes", {}).get(selector):
            pauses = name == "running" and reverse and state.domain != "binary_sensor"
            states = [*states, "paused", "error"] if pauses else states
            return Check(entity_id=key, states=tuple(states), negated=reverse)
        if states := raw.get("no", {}).get(selector):
            return Check(entity_id=key, states=tuple(states), negated=not reverse)
    return None


def word_check(state: State, word: str, *, negated: bool) -> Check | None:
    """Return the check for an everyday word, such as "open" for a contact that says "on"."""
    for name, raw in data("questions.states").items():
        for opposite, side in ((False, raw), (True, raw.get("opposite", {}))):
            found = word.lower() in side.get("words", ())
            if found and (check := state_check(state, name, reverse=opposite != negated)):
                return check
    return None


def _running(state: State, finished: bool) -> Check | None:
    key = state.entity_id
    if readings.gives(state, "power"):
        idle = Value(IDLE_W, "W").in_unit(state.attributes.get("unit_of_measurement"))
        if idle is None:
            return None
        return Check(entity_id=key, below=idle) if finished else Check(entity_id=key, above=idle)
    over, waiting = data("watches.appliances.finished"), data("watches.appliances.waiting")
    options = [each.lower() for each in options_of(state)]
    if readings.holds(state, "running") is None or (options and set(over).isdisjoint(options)):
        return None
    if finished:
        return Check(entity_id=key, states=tuple(over))
    return Check(entity_id=key, states=(*over, *waiting), negated=True)


def options_of(state: State) -> list[str]:
    """Return the states that an entity says it can have."""
    listed = state.attributes.get("options") or state.attributes.get("hvac_modes")
    return [str(each) for each in listed] if isinstance(listed, list) else []
