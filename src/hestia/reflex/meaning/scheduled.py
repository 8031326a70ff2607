"""Meanings about timers, alarms, reminders and watches."""

from dataclasses import dataclass

from hestia.reflex.meaning.devices import Condition
from hestia.reflex.meaning.media import Play
from hestia.reflex.meaning.terms import Target
from hestia.reflex.words import Words
from hestia.wake.wakes import Kind
from hestia.wake.when import When


@dataclass(frozen=True, slots=True)
class Remind:
    """Set a reminder. A note or a time that it lacks is still to be asked."""

    note: str
    when: When | None
    whom: str = ""
    """The name of somebody other than the speaker."""
    for_all: bool = False
    on_phone: bool = False
    on: Condition | None = None
    """What it waits for in place of a time."""


@dataclass(frozen=True, slots=True)
class SetTimer:
    """Set a timer. With no length, that is still to be asked."""

    name: str
    length_s: float | None
    stops: Target | None = None
    """The player that a sleep timer is for. An empty target stands for whatever plays."""


@dataclass(frozen=True, slots=True)
class Waking:
    """Where a wake is heard, and what else an alarm wakes with."""

    place: Target | None = None
    on_phone: bool = False
    music: Play | None = None
    light: Target | None = None
    """An empty target stands for the lights of its room."""


@dataclass(frozen=True, slots=True)
class SetAlarm:
    """Set an alarm clock. With no time, that is still to be asked."""

    when: When | None
    waking: bool
    name: str = ""
    how: Waking = Waking()
    sure: bool = True
    """False if it may well be about the burglar alarm."""


@dataclass(frozen=True, slots=True)
class Description:
    """Which timer, alarm or reminder is meant: by name, by time, or by both."""

    said: str
    words: frozenset[str] | None
    """The keys of all its words, or None if it is nothing but a time."""
    whens: tuple[When, ...] = ()
    rest: frozenset[str] = frozenset()
    """The keys of the words beside those times."""
    soonest: bool = False


@dataclass(frozen=True, slots=True)
class Manage:
    """Do something with timers, alarms, reminders or delayed actions that exist."""

    verb: str
    """`list`, `cancel`, `skip`, `stop`, `dismiss`, `pause`, `resume`, `extend`, `restart` or
    `change`."""
    kind: Kind | None = None
    about: Description | None = None
    every: bool = False
    seconds: float = 0.0
    """By how much to put it off or to bring it forward, or for how long to pause it."""
    sure: bool = True
    """False if it may well be about something else, such as the burglar alarm or the washer."""
    mine: bool = False
    it: bool = False
    rooms: tuple[str, ...] | None = None
    """Where they were set, by the rooms' names."""
    when: When | None = None
    """Its new time, or the end of its pause."""
    note: str | None = None
    how: Waking = Waking()
    unnamed: bool = False
    """Whether it was called by a name that none has, so that it is only offered."""


@dataclass(frozen=True, slots=True)
class Respond:
    """Reply to what Hestia last said by itself: "done", or with a time "snooze"."""

    snooze: When | None = None
    stops: bool = False
    """Whether it was "stop", which only something that rings can be meant by."""


@dataclass(frozen=True, slots=True)
class ListWatches:
    """Ask what is being watched."""

    mine: bool = False
    rules: bool = False


@dataclass(frozen=True, slots=True)
class CancelWatches:
    """Cancel the one watch, or `every` watch, that some terms describe."""

    about: Words = ()
    every: bool = False
    mine: bool = False
    pronoun: bool = False
    sure: bool = False
    """Whether it can mean nothing else, even if no watch fits."""
    hushes: bool = False
    """Whether it may only ask for quiet, as "stop the smoke alert" does."""
