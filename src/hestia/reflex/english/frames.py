"""Match sentences that hold free text, such as "add {item} to {list}"."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from hestia.reflex.lexicon import Table, data, expand
from hestia.reflex.words import Sentence, Words

Slots = Mapping[str, Words]
_Choice = tuple[Table[bool], bool]
"""Fixed words, and whether they may all be left out."""
_Part = str | tuple[_Choice, ...]
"""A slot's name, or choices in a row. Multiplied out, some would be a million phrases."""


def frames(path: str, words: Words) -> Iterator[Slots]:
    """Yield each way in which the words fit a frame from the lexicon."""
    said = frozenset(words)
    for needed, parts in _compiled(path):
        if not any(map(said.isdisjoint, needed)):
            yield from _fill(parts, words, 0, {})


def verbatim(words: Words, sentence: Sentence) -> str:
    """Return some of a sentence's words as they were written, with any fillers between them."""
    best = (0, len(sentence.words))
    for start in (n for n, word in enumerate(sentence.words) if word == words[0]):
        rest = iter(enumerate(sentence.words[start:], start + 1))
        ends = [next((n for n, word in rest if word == wanted), 0) for wanted in words]
        if all(ends) and ends[-1] - start <= best[1] - best[0]:
            best = (start, ends[-1])
    return sentence.verbatim(*best)


def _fill(parts: tuple[_Part, ...], words: Words, position: int, slots: Slots) -> Iterator[Slots]:
    if not parts:
        if position == len(words):
            yield slots
    elif isinstance(parts[0], str):
        for end in range(position + 1, len(words) + 1):
            yield from _fill(parts[1:], words, end, {**slots, parts[0]: words[position:end]})
    else:
        ends = {position}
        for phrases, optional in parts[0]:
            further = {end for start in ends for end, _ in phrases.at(words, start)}
            if not (ends := further | ends if optional else further):
                return
        for end in sorted(ends, reverse=True):
            yield from _fill(parts[1:], words, end, slots)


@cache
def _compiled(path: str) -> list[tuple[list[frozenset[str]], tuple[_Part, ...]]]:
    rules = f"{path.partition('.')[0]}.rules"
    pieces = (re.split(r"(\{\w+\}|<\w+>)", pattern) for pattern in data(path))
    found = (tuple(_part(each, rules) for each in some if each.strip()) for some in pieces)
    return [(_needed(parts), parts) for parts in found]


def _needed(parts: tuple[_Part, ...]) -> list[frozenset[str]]:
    """Return sets of words. A sentence that fits has a word from each, and most do not."""
    choices = (choice for part in parts if not isinstance(part, str) for choice in part)
    return sorted((phrases.words for phrases, optional in choices if not optional), key=len)


@cache
def _part(piece: str, rules: str) -> _Part:
    """Return a `{slot}`, a `<rule>` from the same file's `rules`, or fixed words."""
    if piece.startswith("{"):
        return piece[1:-1]
    if any(piece.count(opens) != piece.count(closes) for opens, closes in ("[]", "()")):
        raise ValueError(f"A slot stands inside brackets, next to {piece!r}. Write two patterns.")
    if piece.startswith("<"):
        return (_choice(*data(f"{rules}.{piece[1:-1]}")),)
    choices, start, depth = [], 0, 0
    for end, letter in enumerate(piece, 1):
        depth += (letter in "([") - (letter in ")]")
        if end == len(piece) or (letter in ")]" and not depth):
            choices.append(piece[start:end].strip())
            start = end
    return tuple(map(_choice, filter(None, choices)))


@cache
def _choice(*patterns: str) -> _Choice:
    return Table((each, True) for each in patterns), any(() in expand(each) for each in patterns)
