"""Compare a sentence with a taught phrase, and weigh what the phrase stands for."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from hestia.home.actions import Basis
from hestia.reflex.english.courtesy import without_edges, without_fillers
from hestia.reflex.meaning import Control
from hestia.reflex.words import bare_words, read_sentence


def phrase_key(text: str) -> str:
    """Return a phrase without its case, accents, punctuation, "please" and "um"."""
    words = without_edges(without_fillers(read_sentence(text).words, frozenset()))
    return " ".join(bare_words(" ".join(words).replace("'", "")))


def at_most(basis: Basis, meaning: Any) -> Any:
    """Return a meaning in which no command is surer than `basis`, however deep it lies."""
    if isinstance(meaning, Control):
        return meaning if meaning.basis is Basis.DOUBTED else replace(meaning, basis=basis)
    if type(meaning) is tuple:
        return tuple(at_most(basis, each) for each in meaning)
    if is_dataclass(meaning) and not isinstance(meaning, type):
        parts = {each.name: getattr(meaning, each.name) for each in fields(meaning) if each.init}
        return replace(meaning, **{name: at_most(basis, part) for name, part in parts.items()})
    return meaning
