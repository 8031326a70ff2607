"""Cut all that says when an event is out of an English text: "on Friday from 3 to 5"."""

import re
from dataclasses import replace
from typing import NamedTuple

from hestia.number_words import SPELT
from hestia.wake.when import WEEKDAYS, Clock, When
from hestia.wake.when.durations import duration_at
from hestia.wake.when.english import read_when, stretch_in, whens_in

_DAYS = "|".join(WEEKDAYS.split())
_NTH = r"(?:\d\d?(?:st|nd|rd|th)|(?:twenty |thirty )?(?:first|second|third|\w+(?<!mon)(?<!you)th))"
_HOUR = rf"(?:half (?:past )?)?(?:\d\d?(?::\d\d)?|{SPELT})(?: thirty)?\b"
_TIDY = (
    (rf"\b(today|tomorrow|tonight)['’]?s\b|\b({_DAYS})['’]s\b", r"\1\2"),
    (
        r"\b(?:from )?(?<![\d-])(\d\d?(?::\d\d)?(?: ?[ap]m)?) ?[-–] ?(\d\d?\b|\d\d?[ap]m)(?!-)",
        r"from \1 to \2",
    ),
    # "Saturday ten till twelve". With "to", that may be a time of day.
    (
        rf"\b({_DAYS}|tomorrow|block off|block out) (?!(?:five|ten|twenty|5|10|20) to )"
        rf"({_HOUR} (?:till|until|to) {_HOUR})",
        r"\1 from \2",
    ),
    (rf"\b(for|to|from|until|till) the ({_NTH})\b", r"\1 on the \2"),
    (rf"\bfor (?=(?:half|quarter (?:past|to)) (?:past )?(?:\d|{SPELT})\b)", "at "),
    (r"\b(?:the )?(?:rest|remainder) of (?:the day|today)\b", "today"),
    (r"\b(?:the )?remainder of the\b|\b(?:the |this )?coming(?= week\b)", "this"),
    (r"\bovernight\b", "tonight"),
    (r"\b(?:for )?(?:all|the whole) day\b(?! after)", ""),
)
_RANGE = re.compile(r"\b(?:from|between) (.{1,30}?) (?:to|until|till|and|through) ", re.IGNORECASE)
_UNTIL = re.compile(r"\b(?:until|till) ", re.IGNORECASE)
_LEAD = re.compile(r"(?:\b(?:for|starting|from|of|by) |, ?)*$", re.IGNORECASE)


class Timed(NamedTuple):
    """A text without its times, and those."""

    rest: str
    when: When | None = None
    until: When | None = None
    length_s: float | None = None


def cut_event_times(text: str) -> Timed:
    """Return what is left of a text, and when it starts and ends. Of two days, the last counts."""
    text = " ".join(text.split())
    for pattern, tidy in _TIDY:
        text = re.sub(pattern, tidy, text, flags=re.IGNORECASE)
    text, when, until = _cut_range(" ".join(text.split()))
    length_s = None
    for lead in re.finditer(r"(?i)\b(?:for|lasting) ", text):
        if length_s is None and (lasts := duration_at(text, lead.end())):
            text, length_s = _without(text, lead.start(), lasts[0]), lasts[1]
    if (week := stretch_in(text)) and (week[2].stretch or week[2] == When(days=7)):
        text, when = _without(text, *week[:2]), _both(when, week[2]) or when
    for start, end, part in reversed(list(whens_in(text))):
        if (whole := _both(when, part)) and not (part.clock and part.clock.bare):
            text, when = _without(text, start, end), whole
    return Timed(text, when, until, length_s)


def _both(known: When | None, part: When) -> When | None:
    return known + part if known else part


def _without(text: str, start: int, end: int) -> str:
    return f"{_LEAD.sub('', text[:start]).rstrip()} {text[end:].lstrip()}".strip()


def _cut_range(text: str) -> tuple[str, When | None, When | None]:
    match = _RANGE.search(text)
    first = read_when(match[1]) if match else None
    if not (match := match if first else _UNTIL.search(text)):
        return text, None, None
    ends = [
        each.end() for each in re.finditer(r"[^ ,?!]+(?<!\.)", text) if each.end() > match.end()
    ]
    for end in reversed(ends[:6]):
        if (last := read_when(text[match.end() : end])) and last.delay_s is None:
            break
    else:
        return text, None, None
    # In "from 3 to 5 on Friday", the day is that of both.
    if last.clock and not (first and first.names_a_day) and (first or not last.names_a_day):
        first, last = replace(last, clock=first.clock if first else None), When(clock=last.clock)
    if first and first.clock and last.clock and last.clock.settled and not first.clock.settled:
        hour = last.clock.hour - (last.clock.hour - first.clock.hour) % 12
        first = replace(first, clock=Clock(hour % 24, first.clock.minute))
    return _without(text, match.start(), end), first if first != When() else None, last
