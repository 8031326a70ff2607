"""What Hestia asks, and the responses that it can get."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

from hestia.reflex.meaning import Value
from hestia.wake.when import When

MAX_CHOICES = 4
"""How many choices a question names."""


class Wants(Enum):
    """The kind of response that a question is open to."""

    YES = auto()
    EITHER = auto()
    """A yes or a no, of which neither calls the request off."""
    CHOICE = auto()
    VALUE = auto()
    WHEN = auto()
    LENGTH = auto()
    WORDS = auto()
    NOTE = auto()
    """Words to be reminded of, which are no question and no other such request."""


@dataclass(frozen=True, slots=True)
class Option:
    """One of the things that "Which one?" is about."""

    id: str
    label: str = ""
    """What the question calls it. An entity needs none: it is known by its id."""
    names: tuple[str, ...] = ()
    """What else it may be called."""


@dataclass(frozen=True, slots=True)
class Question:
    """Something that Hestia has to know. A no, or "never mind", answers any question."""

    text: str
    wants: Wants = Wants.YES
    key: Hashable = None
    """Under which `View.answers` will have the response."""
    options: tuple[Option, ...] = ()
    several: bool = False
    """Whether the request was in the plural, so that a room may stand for all that is in it."""
    outside: bool = False
    """Whether its text may hold a stranger's words."""


@dataclass(frozen=True, slots=True)
class Picked:
    """The options that a response means."""

    ids: tuple[str, ...]
    plain: bool = True
    """False if it may not have been a response at all, or took a guess."""


@dataclass(frozen=True, slots=True)
class Narrowed:
    """A response that leaves several options. With none, it only came near to one."""

    ids: tuple[str, ...] = ()


Response = bool | Picked | Narrowed | Value | When | str
