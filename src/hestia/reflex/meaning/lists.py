"""Meanings about lists."""

from dataclasses import dataclass

from hestia.reflex.meaning.terms import Target


@dataclass(frozen=True, slots=True)
class ChangeList:
    """Add to a list, remove from it, or tick off."""

    op: str
    """`add`, `remove` or `complete`."""
    item: str
    list: Target
    parts: tuple[str, ...] = ()
    """The items, if "and" joins several."""


@dataclass(frozen=True, slots=True)
class ReadList:
    """Ask what is on a list, or whether an item is."""

    list: Target
    item: str = ""
