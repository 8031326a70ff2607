"""What meanings are built from."""

from dataclasses import dataclass

from hestia.reflex.words import Term, Words

DEGREES = ("°", "°C", "°F")
# For each pair of units: what to multiply by, and what to add then.
_CONVERSIONS = {
    ("°C", "°F"): (9 / 5, 32.0),
    ("°F", "°C"): (5 / 9, -160 / 9),
    ("kW", "W"): (1000.0, 0.0),
    ("W", "kW"): (0.001, 0.0),
}


@dataclass(frozen=True, slots=True)
class Value:
    """A number with its unit, in a command, a condition or a question."""

    number: float
    unit: str | None = None
    """As Home Assistant writes it, or `°` for either scale, or `steps`."""
    lead: str | None = None
    """`to`, `at` or `by`."""
    level: str | None = None
    """The name that it was given by, such as `max`."""

    def in_unit(self, unit: str | None, *, difference: bool = False) -> float | None:
        """Return the number in a device's unit, or None if that measures something else."""
        if not self.unit or not unit or unit.startswith(self.unit):
            return self.number
        if (self.unit, unit) not in _CONVERSIONS:
            return None
        factor, offset = _CONVERSIONS[self.unit, unit]
        return round(self.number * factor + (0 if difference else offset), 3)


@dataclass(frozen=True, slots=True)
class Target:
    """One thing or set of things, as somebody described it."""

    words: Words = ()
    """As said, for a reply."""
    whole: tuple[Term, ...] = ()
    """Every term, prepositions too, to compare with whole names."""
    head: tuple[Term, ...] = ()
    """The terms before any preposition."""
    tails: tuple[tuple[Term, ...], ...] = ()
    """The terms after each preposition: a place, or more of the name."""
    every: bool = False
    everything: bool = False
    pronoun: bool = False
    here: bool = False
    there: bool = False
    state: str | None = None
    """As in "the lights that are on"."""
    guessed: bool = False
    grammatical: bool = True
    """If not, only a whole name can account for it."""
    mine: bool = False
    """As in "my lamp", which is the one in the speaker's room."""
    names: tuple[str, ...] = ()
    """A template knows the exact names or aliases, kinds and rooms, and gives no terms."""
    kinds: tuple[str, ...] = ()
    """As `domain` or `domain.device_class`."""
    rooms: tuple[str, ...] | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        """Return the terms that describe it, with the head last."""
        return tuple(term for part in (*self.tails, self.head) for term in part)

    @property
    def exact(self) -> bool:
        """Return whether it is given by its names or kinds."""
        return bool(self.names or self.kinds)


@dataclass(frozen=True, slots=True)
class Targets:
    """Things joined by "and", less those after "except"."""

    included: tuple[Target, ...] = (Target(),)
    excluded: tuple[Target, ...] = ()


@dataclass(frozen=True, slots=True)
class Order:
    """What is to be done to a device."""

    op: str
    attribute: str | None = None
    amount: Value | None = None
    size: str | None = None
    """`small`, `large` or `whole`."""
    colour: str | None = None
    kelvin: int | None = None
    option: Words = ()
    """The name of a mode, a source or the like."""
    kind: str | None = None
    """The kind of device that the verb implies."""
    verb: str = ""
    terse: bool = False
    """Whether it had no verb."""
    fade_s: float | None = None
    flash: bool = False

    @property
    def has_value(self) -> bool:
        """Return whether it gives something to set."""
        return bool(self.amount or self.colour or self.kelvin or self.option)

    @property
    def lacks_value(self) -> bool:
        """Return whether it says what to set, but not to what."""
        return self.op == "set" and not self.has_value
