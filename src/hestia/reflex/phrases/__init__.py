"""Hestia's own sentences, one TOML file for each language."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

ENGLISH = "en"


@dataclass(frozen=True, slots=True)
class Phrases:
    """One language's sentences. English stands in for a language that has none."""

    language: str
    table: Mapping[str, Any]

    def say(self, key: str, **values: object) -> str:
        """Return a sentence. A key with no section, unlike `lists.missing`, is in `say`."""
        section, _, name = key.rpartition(".")
        return self.fill(self.table[section or "say"][name], **values)

    def deed(self, deed: str, form: str) -> str:
        """Return the template for one form of an action, such as its question or its success."""
        deeds = self.table["deeds"]
        return str(deeds.get(deed, {}).get(form) or deeds["other"][form])

    @staticmethod
    def fill(template: str, **values: object) -> str:
        """Return a template as a sentence."""
        return capitalised(template.format(**values))

    def join(self, items: Sequence[str], word: str = "and") -> str:
        """Return "a, b and c"."""
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.table['words'][word]} {items[-1]}"

    def listed(self, name: str) -> Sequence[str]:
        """Return one of the lists under `replies`, which is empty if there is none."""
        words: Sequence[str] = self.table["replies"].get(name, ())
        return words

    def yes_or_no(self, text: str) -> bool | None:
        """Return what a reply says, if it is nothing but a yes or a no."""
        folded = unicodedata.normalize("NFKD", text[:200].casefold())
        words = " ".join(re.findall(r"\w+", re.sub(r"['’\u0300-\u036f]", "", folded)))
        for table in (self.table, phrases_for(ENGLISH).table):
            yes, no, polite = ("|".join(table["replies"][key]) for key in ("yes", "no", "polite"))
            if re.fullmatch(rf"(({polite}) )*({no})( ({no}|{polite}))*", words):
                return False
            # "Yes?" is somebody wondering whether they were spoken to.
            if re.fullmatch(rf"(({polite}) )*({yes})( ({yes}|{polite}))*", words):
                return None if "?" in text else True
        return None


def capitalised(text: str) -> str:
    """Return a text with a capital first, and the capitals of its names intact."""
    return text[:1].upper() + text[1:]


def base_language(language: str | None) -> str:
    """Return `de` for `de-CH`. No language, or `*`, is English."""
    match = re.match(r"[a-z]{2,3}\b", (language or "").lower().replace("_", "-"))
    return match[0] if match else ENGLISH


def phrases_for(language: str | None) -> Phrases:
    """Return the sentences for a language tag."""
    base = base_language(language)
    return _load(base if base in _languages() else ENGLISH)


@cache
def _languages() -> frozenset[str]:
    names = (entry.name for entry in files(__name__).iterdir())
    return frozenset(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def _load(language: str) -> Phrases:
    table = tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))
    if language != ENGLISH:
        # A sentence that is not translated is said in English. A deed has its general form.
        for name, english in _load(ENGLISH).table.items():
            if name not in ("replies", "deeds"):
                table[name] = {**english, **table.get(name, {})}
    return Phrases(language, table)
