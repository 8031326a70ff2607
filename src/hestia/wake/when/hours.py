"""Hours of each day: "after 10 pm", "between 22:00 and 06:00", "at night"."""

import re
from datetime import time

from hestia.wake.errors import TimeError
from hestia.wake.rules import Hours
from hestia.wake.when import When
from hestia.wake.when.english import when_at
from hestia.wake.when.moments import times_of_day

_NAMED_HOURS = {
    "at night|(?:during|in) the night|overnight": (22, 6),
    "in the morning": (6, 12),
    "in the afternoon": (12, 18),
    "in the evening": (18, 0),
    "during the day|in the daytime": (7, 19),
}


def read_hours(text: str) -> Hours | None:
    """Return the hours in a lower-case text that is nothing else and leaves no doubt."""
    for pattern, (first, last) in _NAMED_HOURS.items():
        if re.fullmatch(pattern, text):
            return Hours(start=time(first), end=time(last))
    start = end = None
    if match := re.fullmatch(r"(?:after|past) (.+)", text):
        # "After ten" runs through the night.
        start = _hour(f"at {match[1]}", later_than=time(12))
        end = start and time(0 if 6 <= start.hour < 17 else 6)
    elif match := re.fullmatch(r"before (.+)", text):
        start, end = time(0), _hour(f"at {match[1]}", later_than=time(0))
    elif match := re.fullmatch(r"(?:between|from) (.+?) (?:and|to|until|till) (.+)", text):
        # "Between 9:00 and 5:00" may end in the afternoon. With "22:00", the clock has 24 hours.
        whole_day = re.search(r" (0[0-9]|1[3-9]|2[0-4]):", text) and _hour(match[1])
        start = whole_day or _hour(f"at {match[1]}")
        end = (whole_day and _hour(match[2])) or _hour(f"at {match[2]}", later_than=start)
    return Hours(start=start, end=end) if start and end and start != end else None


def _hour(text: str, later_than: time | None = None) -> time | None:
    """Return a time of day. One that may be in either half is the first after `later_than`."""
    end, when = when_at(text) or (0, When())
    if end < len(text) or not (clock := when.clock) or when != When(clock=clock, part=when.part):
        return None
    try:
        times = [divmod(each.seconds // 60, 60) for each in times_of_day(when, waking=False)]
    except TimeError:
        return None
    if len(times) > 1:
        if later_than is None or clock.hour == 12:
            return None
        times.sort(key=lambda each: (each <= (later_than.hour, later_than.minute), each))
    return time(*times[0])
