"""Find the house's names in a sentence, so that hassil is handed a few and not all."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from hassil.util import normalize_for_matching
from rapidfuzz import process
from rapidfuzz.distance import OSA

from hestia.reflex.index import Index
from hestia.reflex.language import base_language, listed
from hestia.reflex.templates.glossary import glossary_of, spelt_numbers
from hestia.reflex.words import bare_words, fold

SLOTS = ("name", "area", "floor")
MAX_NAME_CHARS = 100


@dataclass(frozen=True, slots=True)
class Mention:
    """Some text of a sentence, and the entities, areas or floors that are called so."""

    text: str
    ids: tuple[str, ...]
    exact: bool
    """False if it is spelt otherwise."""
    names: tuple[str, ...] = ()
    """The names or aliases, as they are written in the house."""


Mentions = Mapping[str, Mapping[str, Mention]]
"""For each of `SLOTS`, the mentions by their text."""


Owners = list[tuple[str, str, str]]
"""For each that has a name: which of `SLOTS` it is, its id, and the name as the house writes it."""


class Names:
    """Every name and alias. Hidden entities count, so that none is taken for something else."""

    def __init__(self, index: Index) -> None:
        house = index.house
        self._table: dict[str, Owners] = {}
        self._by_words: dict[str, Owners] = {}
        """By a name's words with nothing between them, as "Steh Lampe" may be heard."""
        self._vocabulary: set[str] = set()
        self.words: set[str] = set()
        """The words in the names of entities."""
        self.called: dict[str, set[str]] = {"room": set(), "kind": set()}
        """What rooms and things are called, by the table that may have a word for them."""
        self.synonyms: dict[tuple[str, str], dict[str, list[str]]] = {}
        """For a glossary's table and language, the house's words for each English one."""
        self._people = {fold(each.name) for each in house.of_domain("person")}
        for entity_id, entry in house.entries.items():
            if entity_id in index.names or not entry.secondary:
                self._add("name", entity_id, (house.states[entity_id].name, *entry.aliases))
        for area in house.areas.values():
            self._add("area", area.id, (area.name, *area.aliases))
        for floor in house.floors.values():
            self._add("floor", floor.id, (floor.name, *floor.aliases))
        self._lengths = sorted(set(map(len, self._table)))
        self._starts = {name[:n] for name in self._by_words for n in range(len(name) + 1)}

    def _add(self, slot: str, key: str, names: tuple[str, ...]) -> None:
        for name in names:
            if 0 < len(tidy(name)) <= MAX_NAME_CHARS:
                words = bare_words(name)
                self._table.setdefault(plain(tidy(name)), []).append((slot, key, name))
                self._by_words.setdefault("".join(words), []).append((slot, key, name))
                self._vocabulary.update(words)
                self.words.update(words if slot == "name" else ())
                own = {name, *words} if slot == "name" else {name}
                self.called["kind" if slot == "name" else "room"] |= own

    def within(self, text: str) -> Iterator[tuple[int, int, Owners]]:
        """Yield the start, the end and the owners of each name that is spelt out in a text."""
        # Names need not stand between spaces: languages compound them, inflect them or have none.
        folded = plain(text)
        for start in range(len(text)):
            for length in self._lengths:
                if start + length > len(text):
                    break
                if owners := self._table.get(folded[start : start + length]):
                    yield start, start + length, owners

    def spoken(self, text: str, language: str) -> Iterator[tuple[int, int, Owners, bool]]:
        """Yield those, and then each name that is inflected, misspelt or misheard, as inexact."""
        yield from ((*each, True) for each in self.within(text))
        words = [(each.span(), fold(each[0])) for each in re.finditer(r"\w+", text)]
        forms = [self.forms(word, language) for _, word in words]
        for first, ((start, _), _) in enumerate(words):
            names = {""}
            for last in range(first, len(words)):
                names = {name + form for name in names for form in forms[last]} & self._starts
                for name in sorted(names & self._by_words.keys()):
                    yield start, words[last][0][1], self._by_words[name], False

    def forms(self, word: str, language: str) -> set[str]:
        """Return a word, and those of the house's names that it may be."""
        if (number := spelt_numbers(language).get(word)) is not None:
            return {word, str(number)}
        if not word.isalpha():
            return {word}
        endings = ("", *listed(language, "endings"))
        stems = {word.removesuffix(ending) for ending in endings}
        inflected = {each + end for each in stems if len(each) > 2 for end in endings}
        # A name may be as short as "Ada", whose stem is two letters.
        inflected |= {
            e + end for e in stems - {word} if len(e) == 2 for end in endings
        } & self._people
        if known := inflected & self._vocabulary:
            return {word, *known}
        glossary = glossary_of(base_language(language))
        if len(word) < 5 or (glossary and word in glossary.words):
            return {word}
        near = process.extract(
            word, self._vocabulary, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8)
        )
        best = [other for other, distance, _ in near if distance == near[0][1]]
        return {word, *best} if len(best) == 1 and _is_slip(word, best[0]) else {word}


def _is_slip(word: str, other: str) -> bool:
    """In a short word, another letter makes another word. A letter lost or swapped does not."""
    changed = len(word) == len(other) < 6 and sorted(word) != sorted(other)
    return other.isalpha() and not changed and (word[0] == other[0] or len(word) > 7)


_by_index: WeakKeyDictionary[Index, Names] = WeakKeyDictionary()


def names_of(index: Index) -> Names:
    """Return the names in a house."""
    if index not in _by_index:
        _by_index[index] = Names(index)
    return _by_index[index]


def mentions(sentence: str, index: Index, language: str) -> Mentions:
    """Return each stretch of a sentence that is a name in the house, or nearly one."""
    found: dict[str, dict[str, Mention]] = {slot: {} for slot in SLOTS}
    sentence = tidy(sentence)
    for start, end, owners, _ in names_of(index).spoken(sentence, language):
        text = sentence[start:end]
        for slot in {owner[0] for owner in owners}:
            near = [(key, name) for kind, key, name in owners if kind == slot]
            same = [(key, name) for key, name in near if _spelling(tidy(name)) == _spelling(text)]
            best = dict(same or near)
            mention = Mention(text, tuple(best), bool(same), tuple(best.values()))
            found[slot].setdefault(text, mention)
    return found


def tidy(text: str) -> str:
    """Return a text as hassil matches it, without punctuation."""
    if text.replace(" ", "").isalnum() and text.isascii():
        return " ".join(text.split())
    return " ".join(normalize_for_matching(text).text.split())


def plain(text: str) -> str:
    """Return a text of the same length in lower case, without hyphens or Latin accents."""
    return "".join(map(_plain_letter, text))


def _spelling(text: str) -> str:
    return text.casefold().replace("-", " ").replace("_", " ")


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter.replace("ı", "i"))[0]
    return " " if letter in "-_" else (base if base.isascii() else letter).casefold()[0]
