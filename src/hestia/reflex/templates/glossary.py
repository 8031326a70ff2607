"""A language's glossary: English phrases, each with the patterns that say it in that language."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from unicode_rbnf import RbnfEngine

from hestia.reflex.language import base_language, lexicon_of
from hestia.reflex.templates.grammar import data
from hestia.reflex.words import bare_words, fold

SLOT = re.compile(r"\{(\w+)\}")
GAP = " "
_MAX_SPELT = 100
_TOKEN = re.compile(r"[()\[\]|]|\{\w+\}|<\w+>|[^()\[\]|{<]+|.")
_CLOSERS = {"(": ")", "[": "]"}

Clues = tuple[str, ...]
"""Texts, the shortest first. A sentence that has none of them cannot match."""


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a pattern for any phrase of a table. `{count2}` is a second `{count}`."""

    name: str

    @property
    def table(self) -> str:
        """Return the name of its table."""
        return self.name.rstrip("23")


@dataclass(frozen=True, slots=True)
class Choice:
    """Alternatives. Those that are plain text are kept apart, to be tried together."""

    texts: tuple[str, ...]
    others: tuple["Pattern", ...]
    clues: Clues


Pattern = tuple[str | Slot | Choice, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """One way to say an English phrase."""

    english: str
    pattern: Pattern
    floating: tuple[Slot, ...]
    """The slots that only the English has. Each may stand between any two words, or nowhere."""
    clues: Clues


class Glossary:
    """The tables of `lexicon/languages/LANGUAGE.toml`, with those that all languages share."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.words: set[str] = set()
        """Every word, or part of one, that a pattern has."""
        own, shared = lexicon_of(language), data("glossary.toml")
        self._sources: Mapping[str, str] = own["rules"]
        self._rules: dict[str, Pattern] = {}
        tails = shared.pop("tails")
        self.tables: dict[str, list[Entry]] = {}
        for name, table in (*own.items(), *shared.items()):
            if isinstance(table, dict) and name != "rules":
                self.tables.setdefault(name, []).extend(self._entries(table, tails.get(name, "")))
        self.particles = self._compiled("<particle>")

    def _entries(self, table: Mapping[str, Any], tail: str) -> Iterator[Entry]:
        for key, sources in table.items():
            english = " ".join([key, *(slot for slot in tail.split() if slot not in key)])
            for source in [sources] if isinstance(sources, str) else sources:
                pattern = self._compiled(source)
                placed = set(slots_in(pattern))
                floating = tuple(Slot(n) for n in SLOT.findall(english) if n not in placed)
                spaced = (GAP, *pattern, GAP) if floating else pattern
                yield Entry(english, spaced, floating, _clues([pattern]))

    def _compiled(self, source: str) -> Pattern:
        tokens = iter([*_TOKEN.findall(source), ")"])
        pattern = self._group(tokens, ")")
        if pattern is None or next(tokens, None):
            raise ValueError(f"The brackets of {source!r} do not match.")
        return pattern

    def _group(self, tokens: Iterator[str], closer: str) -> Pattern | None:
        """Read up to a closing bracket. Returns None if it is missing."""
        items: list[Pattern] = [()]
        for token in tokens:
            if token in ")]":
                return _either(items + [()] * (token == "]")) if token == closer else None
            if token == "|":
                items.append(())
            elif token not in _CLOSERS:
                items[-1] += self._part(token)
            elif (inner := self._group(tokens, _CLOSERS[token])) is None:
                break
            else:
                items[-1] += inner
        return None

    def _part(self, token: str) -> Pattern:
        name = token[1:-1]
        if token[0] == "{":
            return (Slot(name),)
        if token[0] == "<":
            if name not in self._rules:
                self._rules[name] = self._compiled(self._sources[name])
            return self._rules[name]
        pieces = re.findall(r" |[^ ]+", re.sub(r"[\s'’-]+", GAP, fold(token)))
        self.words.update(pieces)
        return tuple(map(sys.intern, pieces))


def _either(items: list[Pattern]) -> Pattern:
    if len(items) == 1:
        return items[0]
    plain = [e for e in items if len(e) < 2 and all(isinstance(p, str) and p != GAP for p in e)]
    texts = tuple(str(each[0]) if each else "" for each in plain)
    return (Choice(texts, tuple(each for each in items if each not in plain), _clues(items)),)


def _clues(alternatives: Iterable[Pattern]) -> Clues:
    """Return texts of which any match has one. Those of a pattern's most telling part serve."""
    found: list[str] = []
    for pattern in alternatives:
        parts = (
            (part,) if isinstance(part, str) else part.clues
            for part in pattern
            if not isinstance(part, Slot) and part != GAP
        )
        found += max(parts, key=lambda each: len(each[0]), default=("",))
    return tuple(sorted(set(found), key=len)) if all(found) else ("",)


def slots_in(pattern: Pattern) -> Iterator[str]:
    """Yield the names of a pattern's slots."""
    for part in pattern:
        if isinstance(part, Slot):
            yield part.name
        elif isinstance(part, Choice):
            for other in part.others:
                yield from slots_in(other)


@cache
def glossary_of(language: str) -> Glossary | None:
    """Return the glossary of a language such as `de`, if it has one."""
    return Glossary(language) if "rules" in lexicon_of(language) else None


@cache
def spelt_numbers(language: str, *, ordinal: bool = False) -> Mapping[str, int]:
    """Return the words for 0 to 100 in every gender and case that CLDR has, without accents."""
    for tag in (language.replace("-", "_"), base_language(language)):
        with suppress(ValueError):  # It has no rules for that language.
            engine = RbnfEngine.for_language(tag)
            wanted = "spellout-ordinal" if ordinal else ("spellout-cardinal", "spellout-numbering")
            # Polish has rules for the tens alone, which spell 100 as 90.
            names = [e for e in engine.rulesets if e.startswith(wanted) and "-tens" not in e]
            return {
                " ".join(bare_words(text.replace("\xad", ""))): number
                for number in range(_MAX_SPELT + 1 if names else 0)
                for text in engine.format_number(
                    number, ruleset_names=names
                ).text_by_ruleset.values()
            }
    return {}
