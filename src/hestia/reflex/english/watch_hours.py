"""Read the hours of a watch: "after 10 pm", "between 22:00 and 06:00", "at night"."""

from datetime import time

from hestia.reflex.lexicon import table
from hestia.reflex.numbers import read_number
from hestia.reflex.words import COMMA, Words
from hestia.wake.rules import Hours

MORNING = time(6)
_EVENING = time(17)
_NAMED = {"midnight": time(0), "noon": time(12), "midday": time(12)}
_HALVES = {"am": 0, "a m": 0, "in the morning": 0, "pm": 12, "p m": 12, "at night": 12}


def read_hours(words: Words) -> Hours | None:
    """Return the hours, if that is all that the words say."""
    start = end = None
    if named := table("watches.hours").whole(words):
        start, end = map(time.fromisoformat, named.split("-"))
    elif words[0] in ("after", "past") and (start := _clock(words[1:], usually=12)):
        # "After ten" runs through the night.
        end = time(0) if MORNING <= start < _EVENING else MORNING
    elif words[0] == "before":
        start, end = time(0), _clock(words[1:], usually=0)
    elif words[0] in ("between", "from"):
        cut = next((n for n, w in enumerate(words) if w in ("and", "to", "until", "till")), 0)
        sides = words[1:cut], words[cut + 1 :]
        # "Between 9:00 and 5:00" may end in the afternoon. With "22:00", the clock has 24 hours.
        whole_day = any(map(_has_24_hours, sides))
        start, end = (_clock(side, whole_day=whole_day) for side in sides)
    return Hours(start=start, end=end) if start and end and start != end else None


def _has_24_hours(words: Words) -> bool:
    number = read_number(words, 0) if words else None
    return number is not None and (words[0][0] == "0" or number[1] > 12)


def _clock(words: Words, usually: int | None = None, *, whole_day: bool = False) -> time | None:
    """Read a time of day. `usually` is added to an hour that may be in either half of the day."""
    words = tuple(word for word in words if word not in (COMMA, "oclock"))
    if len(words) == 1 and words[0] in _NAMED:
        return _NAMED[words[0]]
    if (first := read_number(words, 0)) is None:
        return None
    end, minute = (second := read_number(words, first[0])) or (first[0], 0)
    hour, rest = first[1], " ".join(words[end:])
    if hour % 1 or minute % 1 or not (0 <= hour <= 24 and 0 <= minute < 60):
        return None
    if rest or not (_has_24_hours(words) or (second and whole_day)):
        half = _HALVES.get(rest) if rest else None if hour == 12 else usually
        if rest == "at night" and hour % 12 < MORNING.hour:
            half = 0
        if half is None or not 1 <= hour <= 12:
            return None
        hour = hour % 12 + half
    return time(int(hour) % 24, int(minute))
