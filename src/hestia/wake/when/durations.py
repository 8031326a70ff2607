"""Lengths of time, as people say and type them in English."""

import re

from hestia.number_words import SPELT, number

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800, "f": 1_209_600}
_UNIT = r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|fortnights?)\b"
_FRACTIONS = {"half": 0.5, "quarters": 0.75, "quarter": 0.25, "couple": 2}
_MORE = r" and (?:a half|a quarter|(?:three|3)[ -]quarters)\b"
_PART = re.compile(
    r"(?:(?P<fraction>(?:an? |one )?(?:half|quarter)(?:(?: of)? an?)?"
    r"|(?:three|3)[ -]quarters(?: of)? an?|(?:a )?couple(?: of)?)[ -]"
    rf"|(?P<count>[0-9]{{1,7}}(?:\.[0-9]{{1,3}})?|{SPELT}|an?\b)(?P<half>{_MORE})?[ -]?)"
    rf"(?P<unit>{_UNIT}|(?<=[0-9])[smhdw](?![a-z]))(?P<more>{_MORE}(?! (?:(?:of )?an? )?{_UNIT}))?",
    re.IGNORECASE | re.ASCII,
)
_MINUTES = re.compile(rf" and ([0-9]{{1,2}}|{SPELT})(?=$| to (?![0-9]|{SPELT}))", re.IGNORECASE)
_JOINT = re.compile(r",? and |,? |", re.IGNORECASE)


def duration_at(text: str, start: int = 0) -> tuple[int, float] | None:
    """Return the end and the seconds of the length of time that begins at `start`."""
    found, total, larger = None, 0.0, float("inf")
    while match := _PART.match(text, start):
        unit = _UNITS[match["unit"][0].lower()]
        if unit >= larger:
            break
        count = number(match["count"]) if match["count"] else 0
        fraction = (match["fraction"] or match["half"] or match["more"] or "").lower()
        count += next((value for word, value in _FRACTIONS.items() if word in fraction), 0)
        total, larger = total + unit * count, unit
        found = match.end(), total
        if unit == _UNITS["h"] and not fraction and (minutes := _MINUTES.match(text, match.end())):
            return minutes.end(), total + 60 * number(minutes[1])
        joint = _JOINT.match(text, match.end())
        start = joint.end() if joint else match.end()
    return found


def read_duration(text: str) -> float | None:
    """Return the seconds in a text that is nothing but a length of time."""
    text = re.sub(r"(?i)^(?=hour and )", "an ", " ".join(text.split()))
    text = re.sub(rf"(?i)\bhours? (?:and )?(?:[0-9]{{1,2}}|{SPELT})$", r"\g<0> minutes", text)
    found = duration_at(text)
    return found[1] if found and found[0] == len(text) else None
