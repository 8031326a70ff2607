"""What each of Home Assistant's intents for timers means."""

from hestia.reflex.meaning import Description, Manage, SetTimer
from hestia.reflex.templates.hearing import Heard
from hestia.reflex.words import keys, name_terms
from hestia.wake.wakes import Kind
from hestia.wake.when import When

_VERBS = {
    "HassCancelAllTimers": "cancel",
    "HassCancelTimer": "cancel",
    "HassDecreaseTimer": "extend",
    "HassIncreaseTimer": "extend",
    "HassPauseTimer": "pause",
    "HassTimerStatus": "list",
    "HassUnpauseTimer": "resume",
}
_UNITS = {"hours": 3600, "minutes": 60, "seconds": 1}


def timer_meaning(heard: Heard, rooms: tuple[str, ...] | None) -> SetTimer | Manage | None:
    """Return the timer that a match sets, or what it asks of one."""
    name, seconds = heard.texts.get("name", ""), length_of(heard)
    if heard.intent == "HassStartTimer":
        return SetTimer(name, seconds)
    if heard.intent not in _VERBS:
        return None
    about = None
    if name:
        words = frozenset(keys(name_terms(name)))
        about = Description(name, words, rest=words)
    elif length_s := length_of(heard, "start_"):
        about = Description("", None, (When(delay_s=length_s),))
    every = heard.intent == "HassCancelAllTimers"
    seconds = -seconds if heard.intent == "HassDecreaseTimer" else seconds
    return Manage(_VERBS[heard.intent], Kind.TIMER, about, every, seconds, rooms=rooms)


def length_of(heard: Heard, prefix: str = "") -> float:
    """Return the seconds in a match's slots for hours, minutes and seconds."""
    return sum(float(heard.values.get(prefix + unit, 0)) * size for unit, size in _UNITS.items())
