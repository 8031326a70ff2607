"""The English that the reflex knows, kept as data in the TOML files beside this one."""

import re
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_NOTHING: Iterator[Any] = iter(())

_TOKEN = re.compile(r"[()\[\]|]|[^()\[\]|\s]+")


def expand(pattern: str) -> list[tuple[str, ...]]:
    """Return every phrase that a pattern such as `(can|could) you [please]` stands for."""
    return _choices(map(sys.intern, _TOKEN.findall(pattern)))


def _choices(tokens: Iterator[str]) -> list[tuple[str, ...]]:
    """Read up to the end, or to the bracket that closes a choice."""
    done: list[tuple[str, ...]] = []
    phrases: list[tuple[str, ...]] = [()]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            done, phrases = done + phrases, [()]
        else:
            more = _choices(tokens) + [()] * (token == "[") if token in "([" else [(token,)]
            phrases = [phrase + each for phrase in phrases for each in more]
    return list(dict.fromkeys(done + phrases))


class Table(Generic[T]):
    """Phrases and what they mean."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[tuple[str, ...], tuple[T, ...]] = {}
        lengths: dict[str, set[int]] = {}
        for pattern, meaning in entries:
            alone = (meaning,)  # A pattern's phrases share it, and there can be thousands.
            for phrase in filter(None, expand(pattern)):
                earlier = self._meanings.get(phrase)
                self._meanings[phrase] = earlier + alone if earlier else alone
                lengths.setdefault(phrase[0], set()).add(len(phrase))
        self._lengths = {word: sorted(each, reverse=True) for word, each in lengths.items()}
        self.words = frozenset(word for phrase in self._meanings for word in phrase)

    def at(self, words: Sequence[str], start: int = 0) -> Iterator[tuple[int, T]]:
        """Return the end and the meaning of each phrase at `start`, the longest first."""
        # A sentence comes here hundreds of times, mostly for nothing.
        if start >= len(words) or words[start] not in self._lengths:
            return _NOTHING
        return (
            (end, meaning)
            for length in self._lengths[words[start]]
            if (end := start + length) <= len(words)
            for meaning in self._meanings.get(tuple(words[start:end]), ())
        )

    def skip(self, words: Sequence[str], start: int = 0) -> int:
        """Return the position after the longest phrase at `start`, or `start` if there is none."""
        for length in self._lengths.get(words[start], ()) if start < len(words) else ():
            if (end := start + length) <= len(words) and tuple(words[start:end]) in self._meanings:
                return end
        return start

    def occurs_in(self, words: Sequence[str]) -> bool:
        """Return whether some words hold any of the phrases."""
        return any(self.skip(words, n) > n for n in range(len(words)))

    def ending(self, words: Sequence[str]) -> int:
        """Return where the longest phrase that ends the words begins, or else their length."""
        if not words or words[-1] not in self.words:
            return len(words)
        starts = range(max(0, len(words) - 10), len(words))
        return next((n for n in starts if tuple(words[n:]) in self._meanings), len(words))

    def whole(self, words: Sequence[str]) -> T | None:
        """Return the meaning of the words, if they are one phrase."""
        return next(iter(self._meanings.get(tuple(words), ())), None)


@cache
def data(path: str) -> Any:
    """Return part of the lexicon, such as `words.guards`."""
    name, *keys = path.split(".")
    found: Any = _load(name)
    for key in keys:
        found = found[key]
    return found


@cache
def table(path: str) -> Table[str]:
    """Return a list of phrases, or a table of such lists, whose keys are then the meanings."""
    found = data(path)
    groups: Mapping[str, list[str]] = found if isinstance(found, dict) else {path: found}
    return Table((pattern, key) for key, patterns in groups.items() for pattern in patterns)


@cache
def known_words() -> frozenset[str]:
    """Return the words of commands and questions, which are no names and no slips."""
    return frozenset(
        re.findall(
            r"[a-z]+",
            str([_load(name) for name in ("words", "commands", "questions", "errands", "intents")]),
        )
    )


@cache
def all_words() -> frozenset[str]:
    """Return `known_words`, and those of every other feature."""
    names = (each.name for each in files(__name__).iterdir() if each.name.endswith(".toml"))
    return frozenset(re.findall(r"[a-z]+", str([_load(n.removesuffix(".toml")) for n in names])))


@cache
def _load(name: str) -> Mapping[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))
