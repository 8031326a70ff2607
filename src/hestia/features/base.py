"""What every feature is made of: a plan gives a step, and the step gives a result."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hestia.config import Settings
from hestia.errors import HomeUnreachableError
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.receipts import Report
from hestia.reflex.meaning import Meaning
from hestia.reflex.questions import MAX_CHOICES, Option, Question, Response, Wants
from hestia.reflex.view import Thing
from hestia.replies.view import WordedView

Shown = Mapping[str, str | list[str]]
"""Labelled lines for `hestia explain`."""


@dataclass(frozen=True, slots=True)
class Result:
    """What to say, and what the next turn may refer to."""

    text: str = ""
    subjects: tuple[str, ...] = ()
    """The entities that it is about. With none, those in the reports."""
    things: tuple[Thing, ...] = ()
    reports: tuple[Report, ...] = ()
    undo: "Undoing | None" = None
    """With none, a step is undone by reversing its reports, or else cannot be."""
    asks: "Asking | None" = None
    outside: bool = False
    """Whether its text may hold a stranger's words."""


@dataclass(frozen=True, slots=True)
class Step:
    """A change that is worked out, and not yet made."""

    run: Callable[[], Awaitable[Result]]
    shows: Shown = field(default_factory=dict)
    actions: tuple[Action, ...] = ()
    """Its calls on the home, if it is nothing but those. Another feature may store them."""
    basis: Basis = Basis.STATED
    reads: bool = False
    """Whether it only answers a question, but one that costs too much for a plan."""


Planned = Step | Result
"""What a plan gives. A result means that there is nothing to do but say it."""
Undoing = Callable[["Situation"], Awaitable[Planned]]

Revert = Callable[[], Awaitable[str]]
"""Takes back a change to something stored, and returns what to say."""


async def carry_out(planned: Planned) -> Result:
    """Take a plan's step, if it has one."""
    return await planned.run() if isinstance(planned, Step) else planned


@dataclass(frozen=True, slots=True)
class Asking:
    """A question that ends a reply, and the step that its response leads to."""

    question: Question
    then: Callable[[Response], Step]
    needs_pin: bool = False


def confirm(text: str, step: Step, *, needs_pin: bool = False) -> Result:
    """Return the result that asks, and takes a step only on a yes."""
    return Result(asks=Asking(Question(text), lambda _: step, needs_pin))


class UnfitError(Exception):
    """A meaning does not fit this house, or what is stored. Another candidate may."""

    def __init__(self, reason: str = "", reply: str | None = None, *, sure: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        """For `hestia explain` and the log."""
        self.reply = reply
        """What to say if nothing else fits, and there is no model."""
        self.sure = sure
        """Whether to say it even if there is a model."""


class AskError(Exception):
    """A plan needs a response first. It is then made again, with that in `answers`."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation(WordedView):
    """All that a plan is made against."""

    settings: Settings
    planner: Callable[[Meaning, "Situation"], Awaitable[Planned]]
    link: Home | None = None
    undo: Undoing | None = None
    """Takes back the speaker's last change."""
    deferred: bool = False
    """Whether the step is for later, so that how things are now says nothing about it."""
    partial: bool = False
    """Whether more is said in the same reply, so that a bare "Done." will not do."""
    unprompted: bool = False
    """Whether Hestia itself started the turn."""
    responds: bool = False
    """Whether Hestia has just spoken first here."""
    speaking: bool = False
    """Whether a voice device may still be reading out the last answer."""
    tainted: bool = False
    """Whether a stranger may have written the words."""
    local: bool = False
    """Whether they are to be kept from remote models."""
    proposed: bool = False
    """Whether a model wrote the sentence, so that nothing in it counts as stated."""
    said: str = ""
    """What Hestia last said here."""
    fetched: list[Report] = field(default_factory=list)
    """What plans have looked up. A reply that reads it out may hold a stranger's words."""

    @property
    def home(self) -> Home:
        """Return the home."""
        if self.link is None:
            raise HomeUnreachableError("No Home Assistant is set up.")
        return self.link

    async def plan(self, meaning: Meaning) -> Planned:
        """Return the plan for a meaning inside another, whichever feature it belongs to."""
        return await self.planner(meaning, self)

    def ask(self, wants: Wants, text: str, options: Sequence[Option] = ()) -> Any:
        """Return the speaker's response to a question, or have it asked."""
        if text not in self.answers:
            raise AskError(Question(text, wants, text, tuple(options)))
        return self.answers[text]

    def choose(self, options: Sequence[Option]) -> tuple[str, ...]:
        """Return the ids that the speaker has picked among some options, or have them asked."""
        if picked := self.picked(tuple(each.id for each in options)):
            return picked
        raise AskError(self.which(options))

    def pick(self, options: Sequence[Option]) -> str:
        """Return the id of the only option, or else of the one that the speaker chooses."""
        return options[0].id if len(options) == 1 else self.choose(options)[0]

    def which(self, options: Sequence[Option], *, several: bool = False) -> Question:
        """Return "Which one?"."""
        ids, labels = tuple(each.id for each in options), [each.label for each in options]
        named = labels if all(labels) else self.named(ids[: 3 * MAX_CHOICES])
        if len(ids) <= MAX_CHOICES:
            key = "which" if len(ids) > 1 else "you_mean"
            text = self.phrases.say(key, choices=self.phrases.join(named, "or"))
        else:
            examples = ", ".join(named[: MAX_CHOICES - 1])
            text = self.phrases.say("which_of_many", count=len(ids), choices=examples)
        return Question(text, Wants.CHOICE, ids, tuple(options), several)


@dataclass(frozen=True, slots=True)
class Feature:
    """The meanings that a feature takes, each with its plan. A plan reads, and changes nothing."""

    plans: Mapping[type | str, Callable[[Any, Situation], Awaitable[Planned]]]
    """By the meaning's class, or by the name of an `Intent`."""
    toolset: str = "homeassistant"
    """A channel that lacks this toolset lacks the feature."""
