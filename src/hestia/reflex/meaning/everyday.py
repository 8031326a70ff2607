"""Meanings about the clock, the date, the sun and numbers."""

from dataclasses import dataclass

from hestia.wake.when import When


@dataclass(frozen=True, slots=True)
class Place:
    """Somewhere with a time of its own."""

    name: str
    zones: tuple[str, ...]
    """As the time zone database names them."""


@dataclass(frozen=True, slots=True)
class TimeIn:
    """Ask for the time somewhere, now or `at` a time of the `source`. None is the house."""

    place: Place | None
    source: Place | None = None
    at: When | None = None
    difference: bool = False


@dataclass(frozen=True, slots=True)
class DateOf:
    """Ask which day something is, or how far off."""

    when: When | None = None
    holiday: str = ""
    """Its name in the lexicon, in place of `when`."""
    year: int | None = None
    unit: str | None = None
    """`days` or `weeks`, if it asks how far off. `time` asks what the clock will say."""
    weekday: int | None = None
    """What the speaker takes it to be. Monday is 0."""


@dataclass(frozen=True, slots=True)
class Sun:
    """Ask when the sun rises or sets."""

    events: tuple[str, ...]
    """`rising`, `setting`, `dawn` or `dusk`."""
    when: When | None = None
    left: bool = False
    """Whether it asks how long that is from now."""
    now: bool = False
    """Whether it asks if the sun is up."""


@dataclass(frozen=True, slots=True)
class Sum:
    """Work out a number, and with units convert it."""

    formula: str
    unit: str | None = None
    to: str | None = None
    food: str | None = None
    """What is measured, which links a volume to a weight."""
    percent: bool = False


Everyday = TimeIn | DateOf | Sun | Sum
