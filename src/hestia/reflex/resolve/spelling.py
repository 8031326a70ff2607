"""Mend the words of a noun phrase that the house does not know, where a slip is evident."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from hestia.reflex.index import Index
from hestia.reflex.lexicon import data, known_words, table
from hestia.reflex.words import Term, stem, terms

_ORDINALS = {"first": "1", "second": "2", "2nd": "2", "third": "3", "fourth": "4"}


def respell(found: Sequence[Term], index: Index) -> tuple[tuple[Term, ...], bool]:
    """Return the terms as the house spells them, and whether that took a guess."""
    known = index.vocabulary
    mended: list[Term] = []
    guessed = False
    pending = list(found)
    while pending:
        term = pending.pop(0)
        if pending and (room := _other_room(term.key, pending[0].key, index)):
            mended += map(Term, room)
            del pending[0]
        elif pending and _is_one_word(term.key, pending[0].key, index):
            mended.append(Term(term.key + pending[0].key, pending.pop(0).plural))
        elif pending and (whole := _misheard_as_two(term.key, pending[0].key, index)):
            mended.append(Term(whole, pending.pop(0).plural))
            guessed = True
        elif term.key in known or term.key in _real_words():
            mended.append(term)
        elif halves := _halves(term, index):
            mended += halves
        elif near := _nearest(term.key, index):
            mended.append(Term(near, term.plural))
            guessed = True
        else:
            mended.append(term)
    return tuple(mended), guessed


def _other_room(first: str, second: str, index: Index) -> tuple[str, ...] | None:
    """Return the house's name for "the second bedroom" or "the kids' bedroom"."""
    if (first, second) in index.places:
        return None
    other = (
        (second, _ORDINALS[first]) if first in _ORDINALS and second != "floor" else (first, "room")
    )
    return other if other in index.places and (first in _ORDINALS or second == "bedroom") else None


def _is_one_word(first: str, second: str, index: Index) -> bool:
    """Return whether the house writes as one word what the sentence has as two."""
    joined = first + second in index.vocabulary and not first.isdigit()
    return joined and index.with_word(first).isdisjoint(index.with_word(second))


def _misheard_as_two(first: str, second: str, index: Index) -> str | None:
    """Return the house's word for "bed rum" or "room bah"."""
    odd = [word for word in (first, second) if word not in index.vocabulary]
    if known_words().issuperset(odd) or min(len(first), len(second)) < 2:
        return None
    alike = [word for word in index.spellable if _sound(word) == _sound(first + second)]
    return alike[0] if len(alike) == 1 else None


def _halves(term: Term, index: Index) -> tuple[Term, ...]:
    for cut in range(2, min(len(term.key) - 1, 20)):
        first = _term(term.key[:cut])
        if first.key in index.vocabulary and (key := _term(term.key[cut:]).key) in index.vocabulary:
            return first, Term(key, term.plural)
    return ()


@lru_cache(maxsize=1024)
def _term(word: str) -> Term:
    return terms((word,))[0]


def _nearest(word: str, index: Index) -> str | None:
    """Return the one word of the house that is a slip away, or that sounds the same."""
    if len(word) < 3 or not word.isalpha() or word in known_words():
        return None
    phrases = {form: key for form, key in _long_forms().items() if key in index.vocabulary}
    others = [*index.spellable, *phrases]
    alike = {phrases.get(other, other) for other in others if _sound(other) == _sound(word)}
    near = alike.pop() if len(alike) == 1 else slip_for(word, others)
    return near and phrases.get(near, near)


def slip_for(word: str, others: Sequence[str]) -> str | None:
    """Return the one word that is a slip away. "Deck" and "desk" are not: both are words."""
    if len(word) < 4 or not word.isalpha():
        return None
    from rapidfuzz import process  # Only a sentence with an unknown word pays for this import.
    from rapidfuzz.distance import OSA

    found = process.extract(word, others, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
    near = {
        other
        for other, distance, _ in found
        if other[0] == word[0] and distance == found[0][1] and _is_slip(word, other)
    }
    return near.pop() if len(near) == 1 else None


@lru_cache(maxsize=8192)
def _sound(word: str) -> str:
    """Return one spelling for words that sound alike, such as "sealing" and "ceiling"."""
    for pattern, sound in data("words.sounds"):
        word = re.sub(pattern, sound, word)
    return word


def _is_slip(word: str, other: str) -> bool:
    """In a short word, another letter makes another word. A letter lost or swapped does not."""
    if len(word) != len(other):
        return max(len(word), len(other)) > 4 and word not in (f"{other}d", f"{other}ed")
    return len(word) > 5 or sorted(word) == sorted(other)


@cache
def _long_forms() -> dict[str, str]:
    """Return one-word synonyms and their terms, so that "televison" finds the TV."""
    same = data("words.same")
    return {form: key for key, forms in same.items() for form in forms if form.isalpha()}


@cache
def _real_words() -> frozenset[str]:
    lists = ("guards", "rooms", "outdoors", "appliances", "prepositions")
    words = {word for name in lists for word in table(f"words.{name}").words}
    return frozenset(map(stem, {*words, *data("commands.reasons.words")}))
