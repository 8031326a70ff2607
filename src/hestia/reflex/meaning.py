"""What a sentence means, whatever its language."""

from dataclasses import dataclass

from hestia.reflex.words import Words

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
class Order:
    """What is to be done, before it is known to what."""

    op: str
    noun: Words = ()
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
    straddles: bool = False
    """Whether modifiers stand on both sides of an "and", which makes it two commands."""

    @property
    def has_value(self) -> bool:
        """Return whether it gives something to set."""
        return bool(self.amount or self.colour or self.kelvin or self.option)
