"""The number that an order arrives at, on whatever scale a device has."""

from dataclasses import dataclass

from hestia.home.house import State
from hestia.reflex.meaning import Order

STEPS = {"small": 0.5, None: 1, "large": 2}
"""How many of a scale's steps a nudge of each size takes."""


class OutOfRangeError(Exception):
    """A device cannot take the value that was asked for."""

    def __init__(self, state: State, low: float, high: float, unit: str) -> None:
        super().__init__(state.entity_id)
        self.state = state
        self.low = low
        self.high = high
        self.unit = unit


@dataclass(frozen=True, slots=True)
class Ask:
    """An order, and one entity that it may be for."""

    order: Order
    state: State
    temperature_unit: str
    said: frozenset[str]
    """The terms that named it: "the AC" and "the heating" may be one thermostat."""

    @property
    def sign(self) -> int:
        """Return 1 for up, -1 for down, and 0 for neither."""
        return {"up": 1, "open": 1, "down": -1, "close": -1}.get(self.order.op, 0)

    @property
    def relative(self) -> bool:
        """Return whether the order moves a value from where it is."""
        amount = self.order.amount
        if amount is None:
            return True
        return amount.lead == "by" or (amount.lead is None and not amount.level and self.sign != 0)

    @property
    def nudged(self) -> bool:
        """Return whether the order says "a bit" or "a lot"."""
        return self.order.size in ("small", "large")

    def about(self, *attributes: str) -> bool:
        """Return whether the order names one of these attributes, or none."""
        return self.order.attribute in (None, "level", *attributes)


@dataclass(frozen=True, slots=True)
class Scale:
    """A value that can be set."""

    now: float | None
    step: float
    low: float = 0
    high: float = 100
    unit: str = "%"


def target(ask: Ask, scale: Scale, given: float | None = None) -> float | None:
    """Return the value that an order arrives at. A nudge stops at the limit; a number does not."""
    order, amount = ask.order, ask.order.amount
    given = amount.number if given is None and amount else given
    if order.size == "whole" and given is None:
        return (scale.high if ask.sign > 0 else scale.low) if ask.sign else None
    if not ask.relative and given is not None:
        if not scale.low <= given <= scale.high:
            raise OutOfRangeError(ask.state, scale.low, scale.high, scale.unit)
        return given
    if scale.now is None or not ask.sign or (given is not None and given <= 0):
        return None
    if amount and amount.level and given is not None:
        given = scale.now * given / 100  # "By half"
    elif given is None:
        given = scale.step * STEPS[order.size]
    elif amount and amount.unit == "steps":
        given *= scale.step
    if given > scale.high - scale.low:
        raise OutOfRangeError(ask.state, scale.low, scale.high, scale.unit)
    return min(scale.high, max(scale.low, scale.now + ask.sign * given))


def target_percent(ask: Ask, now: float | None, step: float, low: float = 0) -> int | None:
    """Return the percentage that an order arrives at, unless its number may be something else."""
    order, amount = ask.order, ask.order.amount
    if order.colour or order.kelvin or order.option:
        return None
    if amount and amount.unit not in ("%", "steps"):
        # "Lamp 2" may be a name that the house lacks, and "at 7" is a time.
        named = (
            amount.lead is None
            and not order.attribute
            and (amount.number < 10 or order.op != "set")
        )
        if amount.unit or named or (amount.lead == "at" and amount.number <= 24):
            return None
        if amount.lead == "at" and amount.number > 100:
            return None
        if amount.lead == "by" and order.op in ("open", "close") and amount.number <= 12:
            return None  # "Close the blinds by nine"
    low = low if ask.relative else 0
    value = target(ask, Scale(now, step, low))
    return None if value is None else round(value)
