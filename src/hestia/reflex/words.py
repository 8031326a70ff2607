"""Cut a sentence or a name into words, and reduce words to the terms by which names match."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from hestia.number_words import NUMBER_WORDS, read_number
from hestia.reflex.lexicon import Table, data, expand, table

Words = tuple[str, ...]

COMMA = ","
QUERY = "?"
ARTICLES = ("the", "my", "our")

_TOKEN = re.compile(
    r"(?:(?<![\w-])-(?=[0-9]))?[0-9]+(?:\.[0-9]+)?"
    r"|[^\W\d_]+(?:'[^\W\d_]+)*"
    r"|\.\.\.|\s-+\s|[^\s'\"_/#()-]"
)
_QUOTED = re.compile(r"\"[^\"]*\"?|(?<!\w)'(?=\w).*?(?<=\S)'(?!\w)")
_PAUSES = frozenset({",", ".", "!", ";", ":", "...", "…", "—", "–", "-", "--"})
_MARKS = str.maketrans("‘’`´“”„«»−º", '\'\'\'\'"""""-°')
_LETTERS = str.maketrans({"ß": "ss", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d"})


@dataclass(frozen=True, slots=True)
class Sentence:
    """A text, and its words in lower case with contractions spelt out."""

    text: str
    words: Words
    spans: tuple[tuple[int, int], ...]
    """Where each word stands in the text."""
    quoted: frozenset[str]
    """The words that stand inside quotation marks."""
    asks: bool
    """Whether it has a question mark."""

    def verbatim(self, start: int, end: int) -> str:
        """Return the text of some words, as it was written."""
        first, last = self.spans[start][0], self.spans[end - 1][1]
        # A hash is no word, but it is part of a code such as *1234#.
        first = len(self.text[:first].rstrip("#"))
        return self.text[first : len(self.text) - len(self.text[last:].lstrip("#"))]


class Term(NamedTuple):
    """A word or fixed phrase of a name, in the one form that all its variants share."""

    key: str
    plural: bool = False


def fold(word: str) -> str:
    """Return a word in lower case, without accents."""
    if word.isascii():
        return word.lower()
    parts = unicodedata.normalize("NFKD", word.lower().translate(_LETTERS))
    return "".join(char for char in parts if not unicodedata.combining(char))


def capitalised(text: str) -> str:
    """Return a text with a capital first, and the capitals of its names intact."""
    return text[:1].upper() + text[1:]


def bare_words(text: str) -> list[str]:
    """Return the words of a text in any language: in lower case, without accents or marks."""
    return re.findall(r"\w+", fold(text))


@lru_cache(maxsize=128)  # One turn reads its sentence several times.
def read_sentence(text: str) -> Sentence:
    """Split a text. Every pause becomes one comma; a symbol with no meaning stays as a word."""
    text = unicodedata.normalize("NFC", text)
    plain = text.translate(_MARKS)
    spellings = data("words.spellings")
    quotes = [match.span() for match in _QUOTED.finditer(plain)]
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    quoted: set[str] = set()
    for match in _TOKEN.finditer(plain):
        token = match[0].strip()
        if token in _PAUSES or token == QUERY:
            found = [COMMA] if words and words[-1] != COMMA else []
        else:
            word = fold(token)
            found = spellings.get(word, word).split()
        words += found
        spans += [match.span()] * len(found)
        if any(start <= match.start() < end for start, end in quotes):
            quoted.update(found)
    if words and words[-1] == COMMA:
        del words[-1], spans[-1]
    return Sentence(text, tuple(words), tuple(spans), frozenset(quoted), QUERY in plain)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return a word without its possessive or plural ending."""
    word = word.removesuffix("'s").replace("'", "")
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 6:
        return f"{word[:-3]}y"
    if word.endswith("lves") and not word.endswith("valves"):
        return f"{word[:-3]}f"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]


def terms(words: Sequence[str]) -> tuple[Term, ...]:
    """Return the terms of some words."""
    return _terms(tuple(words))


@lru_cache(maxsize=256)  # The readers of one sentence ask for the same few phrases.
def _terms(words: Words) -> tuple[Term, ...]:
    alone = tuple(map(_term_alone, words))
    stems = tuple(map(stem, words))
    same = _same()
    found = []
    position = 0
    while position < len(words):
        if term := alone[position]:
            found.append(term)
            position += 1
            continue
        end, key = next(same.at(stems, position), (position + 1, stems[position]))
        if words[position] in NUMBER_WORDS and (number := read_number(words, position)):
            end, key = number[0], f"{number[1]:g}"
        found.append(Term(key, _is_plural(words[end - 1])))
        position = end
    return tuple(found)


@lru_cache(maxsize=4096)
def _term_alone(word: str) -> Term | None:
    """Return the term of a word that begins no phrase and no number, as most do not."""
    if word in NUMBER_WORDS or stem(word) in _same().words:
        return None
    return Term(stem(word), _is_plural(word))


def _is_plural(word: str) -> bool:
    return word in ("lighting", "tvs") or (stem(word) != word and "'" not in word)


def name_keys(words: Sequence[str]) -> Words:
    """Return the keys by which some words of a sentence compare with a name."""
    return keys(terms([word for word in words if word not in ARTICLES]))


def name_terms(name: str) -> tuple[Term, ...]:
    """Return the terms of a name, without its punctuation and articles."""
    spellings = data("words.spellings")
    tokens = _TOKEN.findall(unicodedata.normalize("NFC", name[:200]).translate(_MARKS))
    words = [word for token in map(fold, tokens) for word in spellings.get(token, token).split()]
    words = [word for word in words if word[0].isalnum() or word[-1].isalnum()]
    return terms([word for word in words if word not in ARTICLES] or words)


def keys(found: Sequence[Term]) -> Words:
    """Return only the keys of terms."""
    return tuple([term.key for term in found])


def read_quantity(words: Sequence[str], start: int) -> tuple[int, float, str | None] | None:
    """Return the end, the number and the unit of the quantity that begins at `start`."""
    if (found := read_number(words, start)) is None:
        return None
    end, unit = next(table("words.units").at(words, found[0]), (found[0], None))
    return end, found[1], unit


def as_text(words: Sequence[str]) -> str:
    """Return words as the grammar of time reads them, with "3rd" and "6:30" whole again."""
    text = re.sub(r"(?<=[0-9]) (?=(st|nd|rd|th)\b)", "", " ".join(words))
    return re.sub(r"(?<=[0-9]) , (?=[0-9]{2}\b)", ":", text)


def guards_in(words: Sequence[str]) -> set[str]:
    """Return the kinds of restraint that some words show, such as `negation` or `time`."""
    guards = table("words.guards")
    return {kind for word in words if (kind := guards.whole((stem(word),)))}


@cache
def _same() -> Table[str]:
    return Table(
        (" ".join(map(stem, phrase)), key)
        for key, patterns in data("words.same").items()
        for pattern in patterns
        for phrase in expand(pattern)
    )
