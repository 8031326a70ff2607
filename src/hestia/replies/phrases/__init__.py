"""Hestia's own sentences, one TOML file for each language."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.words import capitalised


@dataclass(frozen=True, slots=True)
class Phrases:
    """One language's sentences. English stands in for a language that has none."""

    language: str
    table: Mapping[str, Any]

    def say(self, key: str, /, **values: object) -> str:
        """Return a sentence. A key with no section, unlike `lists.missing`, is in `say`."""
        return capitalised(self.part(key, **values))

    def part(self, key: str, /, **values: object) -> str:
        """Return words that fill a slot of a sentence, such as a time.

        The form `other` is taken for a `count` that is not 1, or as `plural` says.
        """
        found: Any = self.table if "." in key else self.table["say"]
        for name in key.split("."):
            found = found[name]
        if not isinstance(found, str):
            form = "other" if values.get("plural", values.get("count") != 1) else "one"
            few = "few" in found and re.fullmatch(self.part("words.few"), str(values.get("count")))
            found = found["few" if few else form]
        return str(found.format(**values))

    def deed(self, deed: str, form: str) -> str:
        """Return the key for one form of an action, such as its question or its success."""
        return f"deeds.{deed if form in self.table['deeds'].get(deed, ()) else 'other'}.{form}"

    def join(self, items: Sequence[str], word: str = "and") -> str:
        """Return "a, b and c"."""
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.table['words'][word]} {items[-1]}"

    def some(self, items: Sequence[str], limit: int, more: str) -> str:
        """Return "a, b and 3 more". `more` is the key of those last words."""
        rest = [self.part(more, count=len(items) - limit)] if len(items) > limit else []
        return self.join([*items[:limit], *rest])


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
            if name != "deeds":
                table[name] = _completed(table.get(name, {}), english)
    return Phrases(language, table)


def _completed(own: Any, english: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(english, dict)):
        return own
    return english | {key: _completed(each, english.get(key)) for key, each in own.items()}
