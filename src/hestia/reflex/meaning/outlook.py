"""Meanings about the days ahead."""

from dataclasses import dataclass

from hestia.reflex.meaning.terms import Target, Value
from hestia.wake.when import When

EVENT = "event"
"""The kind of thing that "it" is, after a turn about one."""


@dataclass(frozen=True, slots=True)
class Weather:
    """Ask about the weather. With no time, about that of the moment."""

    topic: str = "general"
    when: When | None = None
    whether: bool = False
    with_now: bool = False
    soonest: bool = False
    """Whether it asks only for the days with that weather."""
    source: Target = Target(kinds=("weather",))
    also: tuple[When, ...] = ()
    pick: str | None = None
    """`warmest`, `coldest`, `wettest` or `driest` of the days, the `dry` ones, or their `count`."""
    bound: tuple[int, Value] | None = None
    """1 for "above" or -1 for "below", and the temperature."""
    that_day: bool = False
    """Whether it is about the day of the event last spoken of."""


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
    """`what`, `when`, `whether`, `free`, `count`, `details`; `until` or `hours` for the wait."""
    pick: str | None = None
    """`first` or `last`."""
    ends: bool = False
    until: When | None = None
    kinds: frozenset[str] = frozenset()
    """Words such as "meeting", which an event's title may or may not have."""
    it: bool = False
    """Whether it is about the event last spoken of."""
    loose: bool = False
    """Whether any one of the keywords in a title will do."""


@dataclass(frozen=True, slots=True)
class AddEvent:
    """Put an event in a calendar. With no time of day, it takes the whole day."""

    title: str
    when: When | None = None
    until: When | None = None
    length_s: float | None = None
    calendar: frozenset[str] = frozenset()
    """The words that say which."""
    offer: bool = False
    """Whether it was only news, so that it takes a yes."""


@dataclass(frozen=True, slots=True)
class ChangeEvent:
    """Cancel, move or rename the event, or `every` event, that a question would find."""

    op: str
    """`cancel`, `move` or `rename`."""
    which: Agenda
    to: When | None = None
    by_s: float | None = None
    title: str = ""
    every: bool = False
    offer: bool = False


@dataclass(frozen=True, slots=True)
class Overview:
    """Ask what a day holds: its calendar, and its reminders."""

    agenda: Agenda
