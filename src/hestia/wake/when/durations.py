"""Numbers and lengths of time, as people say and type them in English."""

import re

ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(f"{ONES} {_TEENS}".split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}


def any_of(words: str) -> str:
    """Return a pattern for any one of some words."""
    return f"(?:{'|'.join(words.split())})"


SPELT = rf"(?:{any_of(_TENS)}(?:[ -]{any_of(ONES)})?|{any_of(_TEENS)}|{any_of(ONES)})\b"
"""A pattern for one to ninety-nine, in words."""

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800, "f": 1_209_600}
_UNIT = r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|fortnights?)\b"
_FRACTIONS = {"half": 0.5, "quarters": 0.75, "quarter": 0.25, "couple": 2}
_PART = re.compile(
    rf"(?:(?P<fraction>(?:a )?half(?: an?)?|(?:three|3) quarters of an|(?:a )?quarter(?: of an)?"
    rf"|(?:a )?couple(?: of)?)[ -]"
    rf"|(?P<count>[0-9]{{1,7}}(?:\.[0-9]{{1,3}})?|{SPELT}|an?\b)(?P<half> and a half)?[ -]?)"
    rf"(?P<unit>{_UNIT}|(?<=[0-9])[smhdw](?![a-z]))(?P<more> and a half\b)?",
    re.IGNORECASE | re.ASCII,
)
_JOINT = re.compile(r",? and |,? |", re.IGNORECASE)


def number(text: str) -> float:
    """Return the value of digits, of "a", or of what `SPELT` matches."""
    if text[0].isdigit():
        return float(text)
    return sum(_VALUES.get(word, 1) for word in re.split("[ -]", text.lower()))


def duration_at(text: str, start: int = 0) -> tuple[int, float] | None:
    """Return the end and the seconds of the length of time that begins at `start`."""
    found, total, larger = None, 0.0, float("inf")
    while match := _PART.match(text, start):
        unit = _UNITS[match["unit"][0].lower()]
        if unit >= larger:
            break
        if fraction := match["fraction"]:
            count = next(value for word, value in _FRACTIONS.items() if word in fraction.lower())
        else:
            count = number(match["count"])
        total, larger = total + unit * (count + 0.5 * bool(match["half"] or match["more"])), unit
        found = match.end(), total
        joint = _JOINT.match(text, match.end())
        start = joint.end() if joint else match.end()
    return found


def read_duration(text: str) -> float | None:
    """Return the seconds in a text that is nothing but a length of time."""
    text = " ".join(text.split())
    found = duration_at(text)
    return found[1] if found and found[0] == len(text) else None
