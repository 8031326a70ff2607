"""The words of a text, reduced so that a question finds the fact that answers it."""

import re
import unicodedata
from functools import lru_cache

_FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a about again all am an and any anything are as at be been but by can could did do
        does everything for from had has have he her hers him his how i if in into is it its just
        keep kept know me mine my of on or our ours please put remember said say she should so
        tell than that the their them then there these they this those to told us was we were what
        when where which who whom whose why will with would you your""",
    )
)
_ARTICLES = frozenset({"a", "an", "the", "that", "about", "of", "is", "are"})
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
"""Thai, Japanese and Chinese, which put no spaces between words."""
# Indic vowel signs are marks, which \w leaves out.
_WORD = re.compile(rf"([{_UNSPACED}]+)|(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])+")
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ing", ""), ("ed", ""), ("ss", "ss"), ("s", ""))
_SHORTEST_STEM = 3


@lru_cache(maxsize=256)
def terms(text: str) -> tuple[str, ...]:
    """Return each telling word once: without case, accents or an English ending."""
    found: list[str] = []
    for match in _WORD.finditer(_folded(text)):
        if run := match[1]:
            found += (run[start : start + 2] for start in range(max(len(run) - 1, 1)))
        elif match[0] not in _FILLERS:
            found.append(_stem(match[0]))
    return tuple(dict.fromkeys(found))


def names(words: str, text: str) -> bool:
    """Return whether a text has these very words, plurals aside.

    Terms are too loose to delete by: they take "care" for "car", and pass over "Will" and "my".
    """
    folded = _folded(text)
    held = {match[0] for match in _WORD.finditer(folded)}
    held |= {form for word in held for form in _plurals(word)}
    return all(
        match[0] in folded if match[1] else not held.isdisjoint((match[0], *_plurals(match[0])))
        for match in _WORD.finditer(_folded(words))
        if match[0] not in _ARTICLES
    )


def is_first_person(text: str) -> bool:
    """Return whether a text speaks of whoever said it."""
    return bool(re.search(r"\b(i|my|me|mine)\b", text, re.IGNORECASE))


def _plurals(word: str) -> tuple[str, ...]:
    if word.endswith(("s", "x", "ch", "sh")):
        return (f"{word}es",)
    return (f"{word}s", f"{word[:-1]}ies") if word.endswith("y") else (f"{word}s",)


def _folded(text: str) -> str:
    folded = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    folded = unicodedata.normalize("NFC", re.sub(r"['’](?:s|m|re|ve|ll|d)\b|['’]", "", folded))
    return re.sub(r"\bwi-fi\b", "wifi", folded)


def _stem(word: str) -> str:
    if not word.isalpha():
        return word
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending) + replacement
        if word.endswith(ending) and len(stem) >= _SHORTEST_STEM:
            word = stem
            break
    if len(word) > _SHORTEST_STEM and (word[-1] == "e" or word[-1] == word[-2]):
        return word[:-1]
    return word
