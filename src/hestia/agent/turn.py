"""One turn in progress, and what it takes over from the turn before."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Protocol
from weakref import ref

from hestia.agent.choices import Choice
from hestia.agent.events import Event, Listener, Outcome, Reply, Request, Text, ToolStarted
from hestia.agent.team import Team
from hestia.features.acting import irreversible
from hestia.features.base import Undoing, UnfitError
from hestia.home.receipts import Receipt
from hestia.models.types import Message, Route, Usage
from hestia.origin import Origin
from hestia.reflex.questions import Question, Response, Wants
from hestia.reflex.view import Context
from hestia.replies.phrases import Phrases, phrases_for
from hestia.tools.base import ToolContext

CURRENT: ContextVar["ref[Turn]"] = ContextVar("turn")
"""Weak, because each socket and timer keeps the context that it was made in for as long as it
lasts, and a turn holds the index of the house's names as it was then."""


def current_turn() -> "Turn":
    """Return the turn, or the sub-agent's turn, that a tool is running in."""
    turn = CURRENT.get()()
    assert turn is not None
    return turn


Place = Callable[[Origin], bool]
"""Tells whether a request comes from one chat, or from one speaker."""


@dataclass(frozen=True, slots=True)
class Pending:
    """The open question, and what happens once `Turn.response` answers it. By default, a yes."""

    proceed: Callable[["Turn"], Awaitable[None]]
    needs_pin: bool = False
    question: Question = field(default_factory=lambda: Question(""))
    repeated: bool = False
    """Whether it has been asked once more already."""

    @property
    def takes_yes(self) -> bool:
        """Return whether a yes is all that it needs."""
        return self.question.wants is Wants.YES and not self.needs_pin


@dataclass(frozen=True, slots=True)
class Change:
    """A person's last change."""

    undo: Undoing
    receipts: tuple[Receipt, ...]
    at: float


@dataclass(frozen=True, slots=True)
class Opening:
    """What Hestia said unprompted. It belongs to the next turn in its place, whoever takes it."""

    place: Place
    text: str
    open_s: float
    pending: Pending | None = None
    outside: bool = False
    """Whether the text may be anybody's, as a job's report is."""


@dataclass(slots=True)
class Conversation:
    """One person's short-term context in one place."""

    origin: Origin | None = None
    context: Context = field(default_factory=Context)
    pending: Pending | None = None
    change: Change | None = None
    """This person's last change, in whichever conversation they made it."""
    asked_in: str | None = None
    """The language of the last question."""
    opening: Opening | None = None
    """What Hestia said unprompted just before the current turn."""
    last_reply: str = ""
    idle_s: float = 0.0
    """How long it had been quiet when the current turn began."""
    used_at: float = 0.0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(slots=True, weakref_slot=True)
class Turn:
    """Collects what is said and done, and passes it on as it happens."""

    request: Request
    conversation: Conversation
    listener: Listener | None
    tools: ToolContext
    heard: str
    """The request's text as it may be stored and shown to a model: without a PIN."""
    steps: list[Message] = field(default_factory=list)
    """The model's tool calls and their results."""
    choice: Choice = field(default_factory=Choice)
    route: Route = field(default_factory=Route)
    """To be passed with every call to a model."""
    team: Team = field(default_factory=Team)
    depth: int = 0
    """How many agents stand between this one and the person."""
    allowed: frozenset[str] | None = None
    """The only tools that a sub-agent may use."""
    started: float = field(default_factory=time.monotonic)
    first_text_s: float | None = None
    tools_called: list[str] = field(default_factory=list)
    language: str | None = None
    """The language that the request was taken to be in."""
    used_model: bool = False
    understood: bool = True
    """False if it needed a model, and there was none."""
    declined: UnfitError | None = None
    """Why the reflex passed."""
    response: Response | None = None
    """What it says to the question that was open."""
    nearly: Pending | None = None
    """The question that it nearly answers, to be asked once more if it means nothing else."""
    context: Context = field(default_factory=Context)
    """What it leaves for the next turn."""
    undo: Undoing | None = None
    outcome: Outcome = Outcome.COMPLETED
    error: str | None = None
    needs_answer: bool = False
    missed_home: bool = False
    kept: bool = True
    """Whether it joins its session."""
    entry: int | None = None
    """Its id in the activity, once it is over."""
    _said: list[str] = field(default_factory=list)
    _new_paragraph: bool = False

    @property
    def phrases(self) -> Phrases:
        """Return Hestia's own sentences in the request's language."""
        return phrases_for(self.request.origin.language or self.language)

    @property
    def usage(self) -> Usage:
        """Return the tokens of every call, those of sub-agents and mixtures too."""
        return sum((attempt.usage for attempt in self.route.attempts), Usage())

    @property
    def text(self) -> str:
        """Return all that has been said."""
        return "".join(self._said)

    async def emit(self, event: Event) -> None:
        """Tell the channel."""
        if isinstance(event, ToolStarted):
            self.tools_called.append(event.tool)
        if self.listener:
            await self.listener(event)

    async def say(self, text: str) -> None:
        """Add to the reply."""
        if self._new_paragraph or not self._said:
            text = text.lstrip()
            text = f"\n\n{text}" if text and self._said else text
        if text:
            if not self._said:
                self.first_text_s = time.monotonic() - self.started
            self._new_paragraph = False
            self._said.append(text)
            await self.emit(Text(text))

    def end_paragraph(self) -> None:
        """Set whatever is said next apart from what came before."""
        self._new_paragraph = True

    async def ask(self, question: str, pending: Pending | None = None) -> None:
        """End the reply with a question. A yes in the next turn sets `pending` going."""
        self.end_paragraph()
        await self.say(question)
        # Only now: a question that never went out must not be open to a yes.
        self.needs_answer = True
        self.conversation.asked_in = self.language
        self.conversation.pending = (
            _kept_local(pending) if pending and self.route.local else pending
        )

    def fail(self, error: str) -> None:
        """Mark the turn as broken off."""
        self.outcome = Outcome.PARTIAL if self._said else Outcome.FAILED
        self.error = error

    def reply(self) -> Reply:
        """Return the turn as a whole."""
        pending = self.conversation.pending
        return Reply(
            self.text,
            self.outcome,
            self.error,
            needs_answer=self.needs_answer,
            needs_secret=bool(pending and pending.needs_pin),
            needs_yes=bool(pending and pending.takes_yes),
            used_model=self.used_model,
            receipts=tuple(
                receipt
                for report in self.tools.reports
                if report.wrote
                for receipt in report.receipts
            ),
            usage=self.usage,
            notes=tuple(self.route.notes),
            missed_home=self.missed_home,
            tainted=self.tools.has_outside_text,
            entry=self.entry,
            undoable=self.undo not in (None, irreversible),
            refused=not self.understood
            or bool(self.declined and not self.used_model)
            or not all(report.ok for report in self.tools.reports[-1:]),
        )


def _kept_local(pending: Pending) -> Pending:
    async def proceed(answer: Turn) -> None:
        answer.route.local = True
        await pending.proceed(answer)

    return replace(pending, proceed=proceed)


class Responder(Protocol):
    """One way of answering. The agent tries each in order."""

    async def respond(self, turn: Turn) -> bool:
        """Answer and return True, or return False having said and done nothing."""
