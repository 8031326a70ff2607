"""Find the digits in a text, however they are said: "twelve thirty-four", "douze cent deux"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from hestia.reflex.language import base_language

_ALWAYS = ("en", "de", "fr", "es", "it", "nl")
# What the spelling rules do not give by themselves.
_MORE = {
    "oh": 0, "o": 0, "nought": 0, "zwo": 2, "één": 1,
    "hundred": 100, "hundert": 100, "cents": 100, "ciento": 100,
    "thousand": 1000, "tausend": 1000, "mila": 1000,
}  # fmt: skip
_REPEATS = {"double": 2, "triple": 3, "treble": 3, "doppel": 2, "doble": 2, "dubbel": 2}
_GAP = r"[\s,.:/-]{0,3}"
_AND = r"\s?(?:and|und|en|et|e|y)\s?"


@dataclass(frozen=True, slots=True)
class Run:
    """Numbers that follow each other, each in digits."""

    start: int
    end: int
    numbers: tuple[str, ...]

    @property
    def digits(self) -> str:
        """Return them as one."""
        return "".join(self.numbers)


def runs(text: str, language: str | None) -> Iterator[Run]:
    """Yield each run of numbers in a text, read in its language and in those of the phrases."""
    values, word, run = _words(base_language(language))
    for found in run.finditer(text):
        said = [_bare(each) for each in word.findall(found[0])]
        yield Run(*found.span(), _numbers(said, values))


def _numbers(said: list[str], values: dict[str, int]) -> tuple[str, ...]:
    numbers: list[str] = []
    room = 0  # After "hundred", what is less belongs to the same number.
    for before, word in zip(["", *said], said, strict=False):
        value, last = values.get(word), int(numbers[-1][-9:]) if numbers else 0
        if word in _REPEATS:
            continue
        if value is None or before in _REPEATS:
            numbers.append((word if value is None else str(value)) * _REPEATS.get(before, 1))
        elif value in (100, 1000) and 0 < last % 1000 < value:
            numbers[-1] = str(last + last % 1000 * (value - 1))
        elif 0 < value < room:
            numbers[-1] = str(last + value)
        else:
            numbers.append(str(value))
        room = 0 if value is None or value < 100 else 100 if value < 1000 else 1000
    return tuple(numbers)


def _bare(word: str) -> str:
    return re.sub(r"[\s-]", "", word.lower())


def _either(words: list[str]) -> str:
    """Return a pattern that tries the words in order, but only those with the right initial."""
    rests = defaultdict(list)
    for word in words:
        rests[word[0].lower()].append(re.sub(r"[\s-]", r"[\\s-]?", word[1:]))
    return "|".join(f"{initial}(?:{'|'.join(each)})" for initial, each in rests.items())


@cache
def _words(language: str) -> tuple[dict[str, int], re.Pattern[str], re.Pattern[str]]:
    from unicode_rbnf import RbnfEngine

    spelt: dict[str, int] = {}
    for each in dict.fromkeys((*_ALWAYS, language)):
        with suppress(ValueError):  # It has no rules for that language.
            engine = RbnfEngine.for_language(each)
            for value in (*range(100), *range(100, 1001, 100)):
                spelt |= dict.fromkeys(engine.format_number(value).text_by_ruleset.values(), value)
    # "One hundred" is left to its two words, as "twelve hundred" is.
    spelt = {k: v for k, v in spelt.items() if v < 100 or " " not in k} | _MORE
    longest = sorted((*spelt, *_REPEATS), key=len, reverse=True)
    word = f"{_either(longest)}|[0-9]+"
    run = rf"(?:(?<![^\W\d])|(?=[0-9]))(?>{word})(?:(?:{_GAP}|{_AND})(?>{word})){{0,40}}"
    return (
        {_bare(text): value for text, value in spelt.items()},
        re.compile(word, re.IGNORECASE),
        re.compile(rf"{run}(?:(?<=[0-9])|\b)", re.IGNORECASE),
    )
