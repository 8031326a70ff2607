"""Reduce a sentence to tokens that are the same in every house."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hestia.home.colours import COLOURS
from hestia.reflex.index import Index
from hestia.reflex.words import Words, as_text, terms
from hestia.wake.when.english import whens_in

PLACE, NAME, WHEN, NUMBER, COLOUR = "@place", "@name", "@when", "@number", "@colour"


class Token(NamedTuple):
    """A word or a fixed phrase."""

    at: int
    key: str
    """What the classifier sees: the term, or a mark such as `@place`."""
    term: str
    said: str


def tokens_of(words: Words, index: Index, learnt: Container[str]) -> list[Token]:
    """Return a sentence's tokens. A word of the house that was never `learnt` is only a name."""
    text, found, done = as_text(words), [], 0
    for start, end, _ in sorted(whens_in(text), key=lambda each: (each[0], -each[1])):
        if start >= done and text[start:end] not in ("today", "now"):
            found += [*_marked(text[done:start], index, learnt), (WHEN, WHEN, text[start:end])]
            done = end
    found += _marked(text[done:], index, learnt)
    return [Token(at, *each) for at, each in enumerate(found)]


def _marked(text: str, index: Index, learnt: Container[str]) -> Iterator[tuple[str, str, str]]:
    words, placed = text.split(), False
    while words:
        size = next(n for n in (3, 2, 1) if len(terms(words[:n])) == 1)
        said, words = words[:size], words[size:]
        key = term = terms(said)[0].key
        part = index.areas_with_word(term) and term not in learnt
        placed = bool((term,) in index.places or part or (placed and term == "room"))
        if placed:
            key = PLACE
        elif term[0].isdigit():
            key = NUMBER
        elif term in COLOURS and term not in index.vocabulary:
            key = COLOUR
        elif term not in learnt and index.with_word(term):
            key = NAME
        yield key, term, " ".join(said)
