"""Meanings about the days ahead."""

from dataclasses import dataclass

from hestia.reflex.meaning.terms import Target
from hestia.wake.when import When


@dataclass(frozen=True, slots=True)
class Weather:
    """Ask about the weather. With no time, about that of the moment."""

    topic: str = "general"
    when: When | None = None
    whether: bool = False
    with_now: bool = False
    source: Target = Target(kinds=("weather",))


@dataclass(frozen=True, slots=True)
class Agenda:
    """Ask about the calendar."""

    when: When | None = None
    keywords: frozenset[str] = frozenset()
    named: bool = False
    """Whether the calendar itself was named, in which case a keyword may say which."""
    certain: bool = False
    """Whether the words themselves show that the calendar is meant."""
    form: str = "what"
    """`what`, `when`, `whether`, `free` or `count`."""
    pick: str | None = None
    """`first` or `last`."""
    ends: bool = False


@dataclass(frozen=True, slots=True)
class Overview:
    """Ask what a day holds: its calendar, and its reminders."""

    agenda: Agenda
