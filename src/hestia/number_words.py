"""Numbers, in digits or in English words."""

import re
from collections.abc import Sequence

_SMALL_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_SMALL_WORDS.split())}
_TENS = {word: 10 * tens for tens, word in enumerate(_TENS_WORDS.split(), 2)}
_DIGITS = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?")

NUMBER_WORDS = frozenset({*_SMALL, *_TENS, "hundred", "thousand"})
ONE_TO_NINE = f"(?:{'|'.join(list(_SMALL)[1:10])})"
SPELT = rf"(?:(?:{'|'.join(_TENS)})(?:[ -]{ONE_TO_NINE})?|{'|'.join(list(_SMALL)[1:])})\b"
"""A pattern for one to ninety-nine, in words."""


def number(text: str) -> float:
    """Return the value of the number that a text begins with. Anything else, such as "a", is 1."""
    found = read_number(re.split("[ -]", text.lower()), 0)
    return found[1] if found else 1


def read_number(words: Sequence[str], start: int) -> tuple[int, float] | None:
    """Return the end and the value of the number that begins at `start`."""
    if _word(words, start) in ("minus", "negative"):
        found = _unsigned(words, start + 1)
        return found and (found[0], -found[1])
    return _unsigned(words, start)


def _word(words: Sequence[str], position: int) -> str:
    return words[position] if position < len(words) else ""


def _unsigned(words: Sequence[str], start: int) -> tuple[int, float] | None:
    if tuple(words[start : start + 3]) in (("half", "a", "degree"), ("half", "a", "degrees")):
        return start + 2, 0.5
    if _DIGITS.fullmatch(_word(words, start)):
        end, value = start + 1, float(words[start])
    elif found := _whole(words, start, (("thousand", 1000), ("hundred", 100))):
        end, value = found
    else:
        return None
    if tuple(words[end : end + 3]) == ("and", "a", "half"):
        return end + 3, value + 0.5
    tenths = _word(words, end + 1)
    digit = str(_SMALL.get(tenths, tenths))
    if _word(words, end) == "point" and re.fullmatch("[0-9]", digit):
        return end + 2, value + int(digit) / 10
    return end, value


def _whole(
    words: Sequence[str], start: int, scales: tuple[tuple[str, int], ...]
) -> tuple[int, int] | None:
    if not scales:
        return _below_hundred(words, start)
    (name, size), smaller = scales[0], scales[1:]
    found = _whole(words, start, smaller)
    end, count = found or (start + (_word(words, start) == "a"), 1)
    if _word(words, end) != name:
        return found
    rest = _whole(words, end + 1 + (_word(words, end + 1) == "and"), smaller)
    return (rest[0], count * size + rest[1]) if rest else (end + 1, count * size)


def _below_hundred(words: Sequence[str], start: int) -> tuple[int, int] | None:
    word = _word(words, start)
    if word in _TENS:
        unit = _SMALL.get(_word(words, start + 1), 0)
        return (start + 2, _TENS[word] + unit) if 0 < unit < 10 else (start + 1, _TENS[word])
    return (start + 1, _SMALL[word]) if word in _SMALL else None
