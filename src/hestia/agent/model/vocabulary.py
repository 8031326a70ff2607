"""Read a text just far enough to tell its language, and which devices it speaks of."""

import re
import tomllib
from collections.abc import Mapping, Set
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from hestia.reflex.index import NOBODY, Index, kinds
from hestia.reflex.language import base_language
from hestia.reflex.lexicon import data
from hestia.reflex.words import fold, keys, read_sentence, terms

MAX_NAME_WORDS = 6

SENTENCE_END = re.compile(r"[.!?…]+[\"')*]*\s+|[。！？\n]\s*")

_START = "(?<![a-zа-я])"  # Not `\b`: some scripts have no spaces.
_PAUSE = re.compile(r"[.,:](?!\d)|[!?;…—–\n，。！？、]")
# Kinds that ordinary talk is full of, or that other tools deal with.
_NOT_THE_HOME = frozenset(
    {"timer", "mode", "system", "show", "track", "song", "movie", "film", "video", "media", "sound",
     "script", "scene", "button", "cover", "player", "calendar", "security", "routine", "water"}
)  # fmt: skip
_INTENT_LISTS = {
    "kinds": ("cover_classes", "on_off_domains"),
    "states": ("lock_states", "cover_states", "on_off_states"),
}


class Vocabulary:
    """One language's entry of vocabulary.toml, which explains its keys."""

    def __init__(self, entry: Mapping[str, Any]) -> None:
        self.thin = "hedges" not in entry
        """Whether it has words for devices, their states and some orders, and no more."""
        self._lists = {key: each for key, each in entry.items() if isinstance(each, str)}
        self._tables = {key: each for key, each in entry.items() if isinstance(each, dict)}
        rows = (row for key in ("kinds", "states") for row in self._tables.get(key, {}).values())
        known = " ".join(dict.fromkeys(" ".join((*self._lists.values(), *rows)).split()))
        self._known = re.compile(f"{_START}(?={_either(known)})")

    def __getitem__(self, key: str) -> re.Pattern[str]:
        return _pattern(self._lists.get(key, ""))

    def __contains__(self, key: str) -> bool:
        return key in self._lists

    def found(self, table: str, clause: str) -> dict[str, re.Match[str]]:
        """Return the rows of a table that a clause matches."""
        rows = self._tables.get(table, {}).items()
        return {name: match for name, row in rows if (match := _pattern(row).search(clause))}

    def clauses(self, text: str) -> list[str]:
        """Return a text's clauses, each in plain words."""
        parts = (part for each in _PAUSE.split(text) for part in self["joins"].split(plain(each)))
        return [part.strip() for part in parts if part.strip()]

    def score(self, words: str) -> int:
        """Return how many different words of a text it knows."""
        return len(self._known.findall(words))


def plain(text: str) -> str:
    """Return a text's words, as the vocabulary spells them."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


@lru_cache(maxsize=4)  # Several checks ask about one text.
def vocabulary_of(text: str, language: str | None, *, request: bool = False) -> Vocabulary:
    """Return the vocabulary that knows most of a text. A model may answer in any language."""
    own, words = base_language(language), plain(text)
    if request and _vocabulary(own).thin:  # It would lose to any neighbour that shares a word.
        return _vocabulary(own)
    full = (key for key, entry in _entries().items() if "hedges" in entry)
    scores = {key: _vocabulary(key).score(words) for key in dict.fromkeys((own, *full))}
    scores[own] += words.count(" ") > 1  # One word, such as "state" or "come", may be chance.
    return _vocabulary(max(scores, key=scores.__getitem__))


def devices_in(clause: str, vocabulary: Vocabulary, index: Index | None) -> list[Set[str]]:
    """Return, for each name or kind in a clause, the entities that it may stand for."""
    words = keys(terms(read_sentence(clause).words))
    found: list[Set[str]] = []
    rest = list(words)
    for length in range(MAX_NAME_WORDS, 0, -1) if index else ():
        for start in range(len(words) - length + 1):
            if index and (named := index.by_name.get(tuple(rest[start : start + length]))):
                found.append(set(named))
                rest[start : start + length] = [""] * length
    home = _home_words()
    # In "door lock" and "garage light", the last word is the thing.
    nouns = {word for word, after in zip(rest, [*rest[1:], ""], strict=False) if after not in home}
    nouns = (nouns & home).union(vocabulary.found("kinds", " ".join(rest) if found else clause))
    for noun in nouns:
        if index is None:
            found.append(NOBODY)
            continue
        ids = index.of_kind(noun, 2) if noun in kinds() else index.with_word(noun)
        found.append(ids & placed(clause, index) or ids)
    return found


def placed(clause: str, index: Index) -> Set[str]:
    """Return the entities of the rooms and floors that a clause names."""
    words = keys(terms(read_sentence(clause).words))
    areas = (index.places[words[start:end]] for start, end in index.find_places(words))
    return index.inside(NOBODY.union(*areas))


@cache
def _home_words() -> frozenset[str]:
    return frozenset({*kinds(), *data("words.appliances")} - _NOT_THE_HOME)


@cache
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(_START + _either(words))


def _either(words: str) -> str:
    either = re.sub(r"\((?!\?)", "(?:", "|".join(words.split())).replace("_", " ")
    return f"(?:{either or '(?!)'})(?![a-z])"


@cache
def _entries() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))


@cache
def _vocabulary(language: str) -> Vocabulary:
    entry = _entries().get(language, {})
    return Vocabulary(entry if "hedges" in entry else _from_intents(language) | entry)


def _from_intents(language: str) -> dict[str, dict[str, str]]:
    """Return the words for devices and states that Home Assistant's own sentences have."""
    from hassil import parse_sentence
    from hassil.sample import sample_expression
    from home_assistant_intents import get_intents, get_languages

    tag = next((each for each in get_languages() if base_language(each) == language), None)
    intents = (get_intents(tag) if tag else None) or {}
    entry: dict[str, dict[str, str]] = {"kinds": {}, "states": {}}
    for table, names in _INTENT_LISTS.items():
        for name in names:
            for value in intents.get("lists", {}).get(name, {}).get("values", ()):
                if isinstance(value, dict) and not re.search("[<{]", value["in"]):
                    said = sample_expression(parse_sentence(value["in"]).expression)
                    words = " ".join(plain(each).replace(" ", "_") for each in said)
                    key = str(value["out"])
                    entry[table][key] = f"{entry[table].get(key, '')} {words}"
    return entry
