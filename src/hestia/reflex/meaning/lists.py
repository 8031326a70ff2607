"""Meanings about lists."""

from dataclasses import dataclass

from hestia.reflex.meaning.terms import Target
from hestia.wake.when import When

ITEM = "item"
"""The kind of thing that "it" is, after a turn about one."""


@dataclass(frozen=True, slots=True)
class ChangeList:
    """Change a list's items. With no item and no position, the one last spoken of is meant."""

    op: str
    """`add`, `remove`, `complete`, `reopen`, `rename` or `due`; or for the whole list `tidy`, which
    removes what is done, `empty`, `delete` or `create`."""
    item: str
    list: Target
    parts: tuple[str, ...] = ()
    """The items, if "and" joins several."""
    position: int | None = None
    """Counted from 0, or from the end if it is negative."""
    every: bool = False
    new: str = ""
    due: When | None = None
    loose: bool = False
    """Whether it is about a list only if an item has just that text."""
    offer: bool = False
    """Whether it was only news, such as "we are out of milk", so that it takes a yes."""


@dataclass(frozen=True, slots=True)
class ReadList:
    """Ask what is on a list, or whether an item is."""

    list: Target
    item: str = ""
    form: str = "items"
    """`items`, `whether`, `done`, `due` for an item's date, or `names` for the lists themselves."""
    due: When | None = None
