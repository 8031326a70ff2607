"""Meanings about what has happened. A period is a `When` that looks back."""

from dataclasses import dataclass

from hestia.reflex.meaning.devices import Query
from hestia.wake.when import When


@dataclass(frozen=True, slots=True)
class Past:
    """Ask how some devices were."""

    query: Query
    measure: str
    """Of a state: `duration`, `count`, `whether`, `when`, the `cause` of its last beginning, or
    whether that was Hestia's `own`. Of a reading: `lowest`, `highest`, `average`, `range`."""
    period: When | None = None


@dataclass(frozen=True, slots=True)
class Energy:
    """Ask what the meters have counted."""

    topic: str
    """`use`, `cost`, `solar`, `export`, `import` or `largest`."""
    period: When | None = None
    supply: str = "electricity"
    """Or `gas`, or `water`."""
    device: frozenset[str] = frozenset()
    """The words that name one consumer."""


@dataclass(frozen=True, slots=True)
class Deeds:
    """Ask what Hestia has done. With no period, what it did last."""

    period: When | None = None


@dataclass(frozen=True, slots=True)
class Happenings:
    """Ask which doors and windows opened, and which alarms went off."""

    period: When


History = Past | Energy | Deeds | Happenings
