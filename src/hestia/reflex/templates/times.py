"""Notice a time in a language in which Hestia cannot read one, so that it is never dropped."""

import re
from functools import lru_cache

from hestia.reflex.language import base_language, has_listed, listed
from hestia.reflex.templates import grammar
from hestia.reflex.templates.glossary import spelt_numbers
from hestia.reflex.words import bare_words, fold


def is_for_later(text: str, tag: str | None) -> bool:
    """Return whether a sentence has a word for a later time or a condition."""
    worded = has_listed(" ".join(bare_words(text)), tag, "later")
    return worded or any(names_a_time(text, each) for each in grammar.variants(tag))


def names_a_time(text: str, language: str, *, message: bool = False) -> bool:
    """Return whether a text names a day, an hour or a delay. `language` is one of the package's."""
    text = " ".join(fold(text).split())
    time, that = _patterns(language)
    if message and that:
        # In "announce that we leave at eight", the time is passed on with the rest.
        text = re.sub(rf"{that}[^,]*", "", text, count=1)
    return time.search(text) is not None


def opens_with_a_proviso(text: str, language: str) -> bool:
    """Return whether a text begins with a time, a condition or a negation."""
    text = " ".join(bare_words(text))
    words = "|".join((*listed(language, "later"), *listed(language, "negations")))
    return bool(re.match(rf"({words})\b", text) or _patterns(language)[0].match(text))


@lru_cache(maxsize=grammar.MAX_LOADED)
def _patterns(language: str) -> tuple[re.Pattern[str], str]:
    base = base_language(language)
    table = grammar.data("times.toml").get(base, {})
    number = "|".join((r"\d+", *map(re.escape, spelt_numbers(language))))
    forms = [table.get("day"), table.get("clock"), table.get("delay"), r"\d:\d\d"]
    whole = r"(?<![^\W\d])({})(?!\w)" if table.get("spaced", True) else "({})"
    pattern = fold("|".join(filter(None, forms)).replace("#", f"({number})"))
    that = whole.format(fold(table["that"])) if "that" in table else ""
    return re.compile(whole.format(pattern)), that
