"""Find the house's names in a sentence, so that hassil is handed a few and not all."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from hassil.util import normalize_for_matching

from hestia.reflex.index import Index

SLOTS = ("name", "area", "floor")
MAX_NAME_CHARS = 100


@dataclass(frozen=True, slots=True)
class Mention:
    """Some text of a sentence, and the entities, areas or floors that are called so."""

    text: str
    ids: tuple[str, ...]
    exact: bool
    """False if the accents differ."""
    names: tuple[str, ...] = ()
    """The names or aliases, as they are written in the house."""


Mentions = Mapping[str, Mapping[str, Mention]]
"""For each of `SLOTS`, the mentions by their text."""


class _Names:
    """Every name and alias. Hidden entities count, so that none is taken for something else."""

    def __init__(self, index: Index) -> None:
        house = index.house
        self.table: dict[str, list[tuple[str, str, str]]] = {}
        for entity_id, entry in house.entries.items():
            if entity_id in index.names or not entry.secondary:
                self._add("name", entity_id, (house.states[entity_id].name, *entry.aliases))
        for area in house.areas.values():
            self._add("area", area.id, (area.name, *area.aliases))
        for floor in house.floors.values():
            self._add("floor", floor.id, (floor.name, *floor.aliases))
        self.lengths = sorted(set(map(len, self.table)))

    def _add(self, slot: str, key: str, names: tuple[str, ...]) -> None:
        for name in names:
            if 0 < len(tidy(name)) <= MAX_NAME_CHARS:
                self.table.setdefault(plain(tidy(name)), []).append((slot, key, name))

    def within(self, text: str) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
        # Names need not stand between spaces: languages compound them, inflect them or have none.
        folded = plain(text)
        for start in range(len(text)):
            for length in self.lengths:
                if start + length > len(text):
                    break
                if owners := self.table.get(folded[start : start + length]):
                    yield text[start : start + length], owners


_by_index: WeakKeyDictionary[Index, _Names] = WeakKeyDictionary()


def mentions(sentence: str, index: Index) -> Mentions:
    """Return each stretch of a sentence that is a name in the house."""
    if index not in _by_index:
        _by_index[index] = _Names(index)
    found: dict[str, dict[str, Mention]] = {slot: {} for slot in SLOTS}
    for text, owners in _by_index[index].within(tidy(sentence)):
        for slot in {owner[0] for owner in owners}:
            near = [(key, name) for kind, key, name in owners if kind == slot]
            same = [(key, name) for key, name in near if _spelling(tidy(name)) == _spelling(text)]
            best = dict(same or near)
            found[slot][text] = Mention(text, tuple(best), bool(same), tuple(best.values()))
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
