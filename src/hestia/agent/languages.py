"""A request that names no language is in English, or else in Home Assistant's."""

from hestia.origin import Origin
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.index import Index
from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.lexicon import known_words
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.words import read_sentence, stem

Languages = tuple[str | None, ...]
"""The languages that a sentence may be in, the likeliest first. None is English."""


def languages_of(text: str, origin: Origin, index: Index) -> Languages:
    """Return the languages in which to read a sentence."""
    if origin.language or not origin.present:
        return (origin.language,)
    own = index.house.info.language
    if base_language(own) == ENGLISH:
        return (None,)
    return (None, own) if _looks_english(text, index) else (own, None)


def is_held_back(text: str, languages: Languages) -> bool:
    """Return whether a sentence shows that nothing should change now."""
    likeliest, *others = (restraint_in(text, language) for language in languages)
    # A polite request, read in the wrong language, is only a sentence with a question mark.
    return bool(likeliest) or any(each not in (None, "a question") for each in others)


def _looks_english(text: str, index: Index) -> bool:
    """Return whether the lexicon has at least half of the words that are no names."""
    words = [word for word in read_sentence(text[:MAX_CHARS]).words if word.isalpha()]
    words = [word for word in words if stem(word) not in index.vocabulary]
    return 2 * sum(word in known_words() for word in words) >= len(words)
