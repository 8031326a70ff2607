"""Put a sentence into plain English by a glossary. A translation accounts for every word."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from hestia.reflex.index import kinds
from hestia.reflex.language import has_listed, listed
from hestia.reflex.templates.glossary import (
    GAP,
    SLOT,
    Choice,
    Entry,
    Glossary,
    Pattern,
    Slot,
    spelt_numbers,
)
from hestia.reflex.templates.names import Owners, names_of
from hestia.reflex.view import View
from hestia.reflex.words import fold, stem

Found = dict[tuple[int, str], int]
"""The cost of each phrase that begins at some place, by its end and its English."""
_Key = TypeVar("_Key")
_Filled = tuple[tuple[str, str], ...]
_States = dict[tuple[int, _Filled], int]

MAX_READINGS = 8
"""How many translations of one stretch are kept."""
MAX_TITLE_WORDS = 8
PLACEHOLDER = re.compile(
    r"(?:\bmy )?\bzq([b-m]+)x(?:[b-m]+q and zq[b-m]+x)*([b-m]+)q\b", re.IGNORECASE
)
"""Stands for free text, so that no word of it is taken for English. It spells where that is."""

_TELLING = ("time", "room", "name", "kind", "colour", "word", "length")
_CLAUSES = ("commands", "command", "question", "request")
_MAIN_CLAUSE = ("subject", "verb", "middle", "last")
_TOKEN = re.compile(r"(?:(?<!\S)-(?=\d))?(?:[^\W_]|(?<=\d)[:.,](?=\d))+|[%°&+*/=]")
_DIGITS = re.compile(r"-?\d{1,6}(?!\d)")
_SPELL = str.maketrans("0123456789", "bcdfghjklm")
_UNSPELL = {letter: digit for digit, letter in _SPELL.items()}
# The cheapest translation is tried first. Free text costs by the letter, and a name earns by it.
_FREE, _PARTICLE, _WORD, _NEAR = 10, 1, 2, 4


class Translation:
    """The ways to translate one sentence. Each table is tried once at each place."""

    def __init__(self, source: str, glossary: Glossary, view: View) -> None:
        self._source = source = unicodedata.normalize("NFC", source)
        self._glossary = glossary
        self._language = glossary.language
        self._view = view
        tokens = list(_TOKEN.finditer(source))
        self._text = "".join(f"{fold(token[0])} " for token in tokens)
        self._places = [
            min(token.start() + n, token.end())
            for token in tokens
            for n in (*range(len(fold(token[0]))), len(token[0]))
        ]
        """Where each letter of the text stands in the source."""
        self._found: dict[tuple[str, int], Found] = {}
        self._tables: dict[str, list[Entry]] = {}
        self._gaps: dict[int, dict[int, int]] = {}

    def whole(self, table: str) -> dict[str, int]:
        """Return the cost of each way to read all of it as a table's phrase, the least first."""
        states = self._match((GAP, Slot(table), GAP), {(0, ()): 0}, ())
        done = [(filled[0][1], n) for (end, filled), n in states.items() if end == len(self._text)]
        return dict(sorted(done, key=lambda each: each[1]))

    def free_text(self, placeholder: re.Match[str]) -> str:
        """Return the words that a placeholder stands for, as they were written."""
        start, end = (int(each.lower().translate(_UNSPELL)) for each in placeholder.groups())
        for pattern in listed(self._language, "verb_last"):
            # "…dass das Essen fertig ist" is passed on as "das Essen ist fertig".
            if clause := re.compile(pattern, re.VERBOSE).fullmatch(self._text, start, end):
                return " ".join(self._written(*clause.span(n)) for n in _MAIN_CLAUSE if clause[n])
        return self._written(start, end)

    def source_of(self, english: str, tables: tuple[str, ...] = _CLAUSES) -> str | None:
        """Return the words of the clause, or other phrase, that was translated so, if one was."""
        spans = [
            (start, end)
            for (table, start), found in self._found.items()
            if table in tables
            for end, phrase in found
            if phrase.casefold() == english.casefold()
        ]
        return self._written(*min(spans, key=lambda each: each[1] - each[0])) if spans else None

    def _written(self, start: int, end: int) -> str:
        end -= self._text[end - 1] == GAP
        first, last = self._places[start], self._places[end]
        if self._text[end] == GAP:
            # A code such as *1234# keeps its signs.
            last += len(re.split(r"[.,;:!?\"“”»]*(?:\s|$)", self._source[last:])[0])
        return self._source[first - (self._source[first - 1 : first] in ("#", "@")) : last]

    def _entries(self, table: str) -> list[Entry]:
        """Return the few entries of a table that may match somewhere in the text."""
        if table not in self._tables:
            entries, has = self._glossary.tables.get(table, ()), self._text.__contains__
            self._tables[table] = [each for each in entries if any(map(has, each.clues))]
        return self._tables[table]

    def _phrases(self, table: str, start: int) -> Found:
        if (table, start) not in self._found:
            self._found[table, start] = {}
            found: Found = {}
            for entry in self._entries(table):
                states = self._match(entry.pattern, {(start, ()): 0}, entry.floating)
                for (end, filled), cost in states.items():
                    _keep(found, (end, _english(entry, filled)), cost)
            if reader := _READERS.get(table):
                for end, english, cost in list(reader(self, start, found)):
                    _keep(found, (end, english), cost)
            barred = self._hidden(start) if table == "noun" else ()
            self._found[table, start] = _cheapest(
                {k: found[k] for k in found if k[0] not in barred}
            )
        return self._found[table, start]

    def _match(self, pattern: Pattern, states: _States, floating: tuple[Slot, ...]) -> _States:
        text = self._text
        for part in pattern:
            after: _States = {}
            if isinstance(part, Choice):
                after = self._choose(part, states, floating)
            elif isinstance(part, Slot):
                after = self._fill(part, states)
            elif part == GAP:
                after = self._cross(states, floating)
            else:
                for (at, filled), cost in states.items():
                    if text.startswith(part, at):
                        after[at + len(part), filled] = cost
            if not (states := after):
                break
        return states

    def _choose(self, part: Choice, states: _States, floating: tuple[Slot, ...]) -> _States:
        text = self._text
        after: _States = {}
        for (at, filled), cost in states.items():
            for each in part.texts if text.startswith(part.texts, at) else ():
                if text.startswith(each, at):
                    _keep(after, (at + len(each), filled), cost)
        for other in part.others:
            for state, cost in self._match(other, states, floating).items():
                _keep(after, state, cost)
        return after

    def _fill(self, slot: Slot, states: _States, *, floats: bool = False) -> _States:
        after: _States = {}
        for (at, filled), cost in states.items():
            for (end, english), more in self._phrases(slot.table, at).items():
                if end > at or not floats:  # A `{comma}` takes no room, and would float for ever.
                    _keep(after, (end, _with(filled, slot.name, english)), cost + more)
        return after

    def _cross(self, states: _States, floating: tuple[Slot, ...]) -> _States:
        """Go on to the next word, past any particles and floating phrases."""
        after: _States = {}
        while states:
            new: _States = {}
            for (at, filled), cost in states.items():
                for end, more in self._gap(at).items():
                    if after.get((end, filled), cost + more + 1) > cost + more:
                        after[end, filled] = new[end, filled] = cost + more
            states = {}
            for slot in floating:
                states |= self._fill(slot, new, floats=True)
        return after

    def _gap(self, at: int) -> dict[int, int]:
        text = self._text
        if at not in self._gaps:
            start = at + text.startswith(GAP, at)
            ends = self._gaps[at] = {start: 0} if not start or text[start - 1] == GAP else {}
            states = self._match(self._glossary.particles, {(start, ()): 0}, ()) if ends else {}
            for end, _ in states:
                # The last word of a note is a part of it, unless that is "please".
                kept = end + 1 >= len(text) and not self._has(start, end, "polite")
                cost = (_FREE + 1) * (end + 1 - start) if kept else _PARTICLE
                for further, more in self._gap(end).items() if end > start else ():
                    _keep(ends, further, cost + more)
        return self._gaps[at]

    def _has(self, start: int, end: int, *lists: str) -> bool:
        return has_listed(self._text[start:end], self._language, *lists)

    def _word_ends(self, start: int) -> list[int]:
        return [at for at in range(start + 1, len(self._text)) if self._text[at] == GAP]

    def _counts(
        self, start: int, _: Found, ordinal: bool = False
    ) -> Iterator[tuple[int, str, int]]:
        if match := _DIGITS.match(self._text, start):
            yield match.end(), match[0], 0
            return
        spelt = spelt_numbers(self._language, ordinal=ordinal)
        for end in range(start + 2, min(start + 30, len(self._text))):
            if (number := spelt.get(self._text[start:end])) is not None:
                yield end, str(number), _PARTICLE

    def _ordinals(self, start: int, found: Found) -> Iterator[tuple[int, str, int]]:
        return self._counts(start, found, ordinal=True)

    def _texts(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        for end in self._word_ends(start):
            # A reason may be dropped after a command. After a message it is a part of that.
            if any(len(self._text) in self._gap(at) for at, _ in self._phrases("reason", end + 1)):
                continue
            mine = "my " * self._has(start, end, "mine")
            yield end, mine + _placeholder(start, end), _FREE * (end - start)

    def _titles(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        """Yield free text that cannot have swallowed a negation, a time, a place or a condition."""
        word = start
        for end in self._word_ends(start)[:MAX_TITLE_WORDS]:
            timed = any(self._gap(at) for at, _ in self._phrases("time", word))
            placed = word > start and any(self._gap(at) for at, _ in self._phrases("room", word))
            parted = word > start and self._phrases("comma", word)
            if timed or placed or parted or self._has(start, end, "negations", "later"):
                return
            idle = len(self._gap(word)) > 1
            if idle and word == start:
                return
            if not (idle or (word == start and self._has(start, end, "pronouns"))):
                # It may be the first part of a compound, as in "Nudeltimer".
                for cut in range(end, word + 2 if word == start else end - 1, -1) or (end,):
                    yield cut, _placeholder(start, cut), _FREE * (cut - start)
            word = end + 1

    def _goods(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        """Yield a title that is no part of a sentence, as "did I put butter" is."""
        for (end, english), cost in self._phrases("title", start).items():
            if not self._has(start, end, "clauses"):
                yield end, english, cost

    def _staples(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        for end in self._word_ends(start)[:1]:
            if self._text[start:end] in listed(self._language, "groceries"):
                yield end, _placeholder(start, end), 0

    def _works(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        """Yield a title of several words, none of which the glossary or the house has a use for."""
        known = self._glossary.words, self._view.index.vocabulary
        for (end, english), cost in self._phrases("title", start).items():
            words = self._text[start:end].split()
            telling = words[:1] + [word for word in words if len(word) > 3]
            if words[1:] and all(each.isdisjoint(telling) for each in known):
                yield end, english, cost

    @cached_property
    def _mentions(self) -> Mapping[int, list[tuple[int, Owners, bool]]]:
        found: dict[int, list[tuple[int, Owners, bool]]] = {}
        names = names_of(self._view.index)
        for start, end, owners, exact in names.spoken(self._text, self._language):
            found.setdefault(start, []).append((end, owners, exact))
        return found

    def _hidden(self, start: int) -> set[int]:
        """Return where a name ends that may not be used, and so stands for nothing else."""
        seen, common = self._view.index.names, {end for end, _ in self._phrases("kind", start)}
        return {
            end
            for end, owners, _ in self._mentions.get(start, ())
            if all(slot == "name" and key not in seen for slot, key, _ in owners)
        } - common

    def _names(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        # A lamp elsewhere may be named "Licht", and that word still means this room's lights.
        local = {end for end, word in self._phrases("kind", start) if self._is_local(stem(word))}
        # Dutch "weer" is "again" sooner than it is the weather.
        local |= {end - 1 for end in self._gap(start)}
        for end, owners, exact in self._mentions.get(start, ()):
            for name in (name for slot, _, name in owners if slot == "name"):
                yield end, name, _WORD if end in local else start - end + _NEAR * (not exact)

    def _is_local(self, word: str) -> bool:
        kind, view = kinds().get(word), self._view
        if kind and kind.stands_in:
            return kind.local and bool(view.in_room(tuple(view.index.of_kind(word, 0))))
        return kind is not None and kind.local

    def _rooms(self, start: int, found: Found) -> Iterator[tuple[int, str, int]]:
        for end, owners, exact in self._mentions.get(start, ()):
            for name in (name for slot, _, name in owners if slot != "name"):
                yield end, name, -1 if exact else 0
        yield from self._synonyms("room", found)

    def _kinds(self, _: int, found: Found) -> Iterator[tuple[int, str, int]]:
        return self._synonyms("kind", found)

    def _synonyms(self, table: str, found: Found) -> Iterator[tuple[int, str, int]]:
        """Yield the house's own word for what was said: its "Badezimmer" for "Bad"."""
        names = names_of(self._view.index)
        if found and (table, self._language) not in names.synonyms:
            known = names.synonyms[table, self._language] = {}
            for name in sorted(names.called[table]):
                for english in Translation(name, self._glossary, self._view).plain(table):
                    known.setdefault(stem(english), []).append(name)
        for end, english in found:
            kind = kinds().get(stem(english)) if table == "kind" else None
            for name in names.synonyms[table, self._language].get(stem(english), ()):
                yield end, name, _WORD if kind and kind.selectors else -1

    def plain(self, table: str) -> Iterator[str]:
        """Yield the English for all of the text by one table, with no look at the house."""
        for entry in self._entries(table):
            if (len(self._text) - 1, ()) in self._match(entry.pattern, {(0, ()): 0}, ()):
                yield entry.english.strip()

    def _words(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        """Yield a word that is a part of some name."""
        for end in self._word_ends(start)[:1]:
            said = self._text[start:end]
            small = said in listed(self._language, "fillers") or (
                len(said) < 4 and said in self._glossary.words
            )
            if not (small or self._has(start, end, "negations", "later")):
                names = names_of(self._view.index)
                for word in names.forms(said, self._language) & names.words:
                    yield end, word, _WORD + _NEAR * (word != said)

    def _commas(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        """Yield the mere fact that a comma, or the end of a sentence, comes before a word."""
        if 0 < start < len(self._text) and self._text[start - 1] == GAP:
            between = self._source[self._places[start - 1] : self._places[start]]
            yield from [(start, "", 0)] * bool(re.search("[,.;!]", between))

    def _remarks(self, start: int, _: Found) -> Iterator[tuple[int, str, int]]:
        """Yield a reason, such as "we are eating", that names no thing, place or time."""
        ends = self._word_ends(start)[:MAX_TITLE_WORDS]
        if not any(
            re.match(rf"({e})\b", self._text[start:]) for e in listed(self._language, "remarks")
        ):
            return
        for word, end in zip((start, *(each + 1 for each in ends)), ends, strict=False):
            named = (at for table in _TELLING for at, _ in self._phrases(table, word))
            if any(map(self._gap, named)) or self._has(start, end, "negations", "later"):
                return
            yield end, "", _FREE * (end - start)

    def _verbatim(self, start: int, found: Found) -> Iterator[tuple[int, str, int]]:
        for end, _, cost in self._titles(start, found):
            if self._text[end] == GAP and not self._has(start, end, "mine"):
                yield end, self._text[start:end], cost


_READERS: Mapping[str, Callable[[Translation, int, Found], Iterator[tuple[int, str, int]]]] = {
    "count": Translation._counts,
    "ordinal": Translation._ordinals,
    "text": Translation._texts,
    "title": Translation._titles,
    "goods": Translation._goods,
    "staple": Translation._staples,
    "work": Translation._works,
    "verbatim": Translation._verbatim,
    "comma": Translation._commas,
    "remark": Translation._remarks,
    "name": Translation._names,
    "room": Translation._rooms,
    "kind": Translation._kinds,
    "word": Translation._words,
}
BUILT_IN = frozenset(_READERS)
"""The tables whose phrases come from the house, from CLDR or from the sentence itself."""


def _keep(costs: dict[_Key, int], key: _Key, cost: int) -> None:
    if cost < costs.get(key, cost + 1):
        costs[key] = cost


def _with(filled: _Filled, name: str, english: str) -> _Filled:
    """Fill a slot. One that floats may be filled again: "morgen … um acht"."""
    slots = dict(filled)
    slots[name] = f"{slots[name]} {english}" if name in slots else english
    return tuple(slots.items())


def _english(entry: Entry, filled: _Filled) -> str:
    slots = dict(filled)
    text = " ".join(SLOT.sub(lambda slot: slots.get(slot[1], ""), entry.english).split())
    return re.sub(r"(?<=\d:)(\d)\b", r"0\1", text) if ":" in text else text


def _cheapest(found: Found) -> Found:
    kept: Found = {}
    counts: dict[int, int] = {}
    for (end, english), cost in sorted(found.items(), key=lambda each: each[1]):
        counts[end] = counts.get(end, 0) + 1
        if counts[end] <= MAX_READINGS:
            kept[end, english] = cost
    return kept


def _placeholder(start: int, end: int) -> str:
    return f"zq{start}x{end}q".translate(_SPELL)
