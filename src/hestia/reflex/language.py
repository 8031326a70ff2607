"""Language tags, and the few words that are listened for in every language."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

ENGLISH = "en"


def base_language(language: str | None) -> str:
    """Return `de` for `de-CH`. No language, or `*`, is English."""
    match = re.match(r"[a-z]{2,3}\b", (language or "").lower().replace("_", "-"))
    return match[0] if match else ENGLISH


def listed(language: str | None, name: str) -> Sequence[str]:
    """Return a list such as `ordinals`, or an empty one. English stands in for a missing file."""
    found: Sequence[str] = lexicon_of(base_language(language)).get(name, ())
    return found


def has_listed(words: str, language: str | None, *names: str) -> bool:
    """Return whether some words, in lower case and without accents, hold one of those listed."""
    return _any_of(base_language(language), names).search(words) is not None


@cache
def _any_of(language: str, names: tuple[str, ...]) -> re.Pattern[str]:
    patterns = "|".join(each for name in names for each in listed(language, name))
    return re.compile(rf"\b({patterns or '(?!)'})\b")


def yes_or_no(text: str, language: str | None) -> bool | None:
    """Return what a reply says, if it is nothing but a yes or a no."""
    folded = unicodedata.normalize("NFKD", text[:200].casefold())
    words = " ".join(re.findall(r"\w+", re.sub(r"['’\u0300-\u036f]", "", folded)))
    for each in (language, ENGLISH):
        yes, no, polite = ("|".join(listed(each, name)) for name in ("yes", "no", "polite"))
        if re.fullmatch(rf"(({polite}) )*({no})( ({no}|{polite}))*", words):
            return False
        # "Yes?" is somebody wondering whether they were spoken to.
        if re.fullmatch(rf"(({polite}) )*({yes})( ({yes}|{polite}))*", words):
            return None if "?" in text else True
    return None


@cache
def lexicon_of(language: str) -> Mapping[str, Any]:
    """Return the file of a language such as `de`."""
    file = files("hestia.reflex.lexicon") / "languages" / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else lexicon_of(ENGLISH)
