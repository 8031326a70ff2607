"""Meanings about the house's devices."""

from dataclasses import dataclass

from hestia.home.actions import Basis
from hestia.reflex.meaning.terms import Order, Target, Targets, Value
from hestia.reflex.words import Words


@dataclass(frozen=True, slots=True)
class Control:
    """Change some devices."""

    order: Order
    targets: Targets
    basis: Basis = Basis.STATED
    """How plainly it was said. Resolving the targets may lower it."""


@dataclass(frozen=True, slots=True)
class Query:
    """Ask about some devices or people."""

    form: str
    """`whether`, `which`, `who`, `count`, `where`, `value`, or `all` for the value of each."""
    targets: Targets = Targets()
    state: str | None = None
    """A state from the lexicon, such as `open`."""
    reverse: bool = False
    """Whether the question names its opposite, such as "closed"."""
    either: bool = False
    """As in "open or closed"."""
    aspect: str | None = None
    """A reading from the lexicon, such as `temperature`."""
    setting: bool = False
    """Whether it asks what a device is set to."""
    bound: tuple[int, Value] | None = None
    """1 for "above", -1 for "below" or 0 for "at", and the value."""
    people: str | None = None
    """`anyone` or `everyone`, or in a condition `me`."""
    any_of: bool = False
    at: Words = ()
    """The keys of a state that the lexicon lacks, such as a zone or a mode."""
    unit: str | None = None
    """The unit that the answer is wanted in."""

    @property
    def target(self) -> Target:
        """Return the first thing that it is about."""
        return self.targets.included[0]

    @property
    def is_about_it(self) -> bool:
        """Return whether it names nothing but "it", if even that."""
        return not self.people and (self.target.pronoun or self.target == Target())


@dataclass(frozen=True, slots=True)
class Compare:
    """Ask which of some things or rooms has the highest or the lowest reading, or for the mean."""

    aspect: str
    sign: int
    """1 for the highest, -1 for the lowest, and 0 for the mean."""
    targets: Targets = Targets()
    """With none, all that give the reading."""
    whether: bool = False
    """Whether it asks if that is the first of them."""
    gap: bool = False
    """Whether it asks by how much."""
    counted: Query | None = None
    """What to count of each, in place of a reading."""


@dataclass(frozen=True, slots=True)
class Why:
    """Ask what brought a state about."""

    query: Query


@dataclass(frozen=True, slots=True)
class Since:
    """Ask how long a state has held, or when it last did."""

    query: Query


@dataclass(frozen=True, slots=True)
class Condition:
    """Something that may come about in the house."""

    kind: str
    """`state`, `option`, `change`, `ring`, `presence` or `sun`; `passes` or `reaches` for a bound;
    or `all` of its parts."""
    query: Query = Query("whether")
    parts: tuple["Condition", ...] = ()
