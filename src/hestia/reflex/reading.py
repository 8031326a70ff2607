"""What the reflex makes of a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hestia.home.actions import Action, Basis
from hestia.home.house import State
from hestia.home.receipts import Receipt, Report
from hestia.reflex.meaning import Order
from hestia.reflex.queries import Query

Settled = tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]
"""The choices that a person has made about one sentence: the candidates, and those picked."""


@dataclass(frozen=True, slots=True)
class Plan:
    """Actions to put to the policy."""

    actions: tuple[Action, ...]
    basis: Basis = Basis.STATED
    tell: Callable[[Sequence[Report]], "str | Plan | Declined | None"] | None = None
    """Gives the reply, or the next step, if nothing went wrong. Otherwise the receipts speak."""
    offer: tuple[Action, ...] = ()
    """More actions, to ask about once these are done."""
    gist: Order | Query | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply that needs no action."""

    text: str
    subjects: tuple[str, ...] = ()
    """The entities that it is about, for a later "it"."""
    gist: Order | Query | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """What an answer to "Which one?" settles."""

    sentence: str
    """The request that was unclear. It is read again, on the house as it is by then."""
    candidates: tuple[str, ...]
    settled: Settled = ()


@dataclass(frozen=True, slots=True)
class Question:
    """Something that has to be asked before anything is done."""

    text: str
    choice: Choice | None = None
    lacking: Order | None = None
    """The order, when the answer is to give its value."""


@dataclass(frozen=True, slots=True)
class Declined:
    """A sentence that is not the reflex's to handle."""

    reason: str
    """For `hestia explain` and the log."""
    reply: str | None = None
    """What to say if there is no model, where the reflex knows better than a shrug."""


@dataclass(frozen=True, slots=True)
class Why:
    """A question about what put an entity into its state. The records have the answer."""

    entity_id: str
    fact: str
    """The state, in a sentence."""


@dataclass(frozen=True, slots=True)
class Since:
    """A question about how long entities have been in a state, or when they last were."""

    subjects: tuple[str, ...]
    labels: tuple[str, ...]
    holds: Callable[[State], bool | None]
    """Says whether a state is the one that was asked about."""
    name: str


Reading = Plan | Answer | Question | Why | Since | Declined


@dataclass(frozen=True, slots=True)
class Context:
    """What the last turns left behind."""

    subjects: tuple[str, ...] = ()
    """What "it" and "them" stand for."""
    receipts: tuple[Receipt, ...] = ()
    """The last change, for "undo" and "again"."""
    gist: Order | Query | None = None
    """The last thing asked, for "and the hall too"."""
    question: Question | None = None

    def without_question(self) -> "Context":
        """Return the context with its question closed."""
        return replace(self, question=None) if self.question else self

    def after(
        self, reports: Sequence[Report], subjects: tuple[str, ...], gist: Order | Query | None
    ) -> "Context":
        """Return the context that follows a turn."""
        receipts = [receipt for report in reports for receipt in report.receipts]
        touched = tuple(dict.fromkeys(r.entity_id for r in receipts if r.entity_id and r.before))
        writes = tuple(receipt for report in reports if report.wrote for receipt in report.receipts)
        # After a turn about something else, "it" no longer stands for the last device.
        subjects = subjects or touched or (self.subjects if self.question else ())
        return Context(subjects, writes or self.receipts, gist, self.question)
