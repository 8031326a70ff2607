"""What goes into a turn, and what comes out."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import StrEnum

from hestia.home.receipts import Receipt
from hestia.models.types import Message, Usage
from hestia.origin import Origin

MAX_TEXT_CHARS = 65_536


@dataclass(frozen=True, slots=True)
class Request:
    """Something said to Hestia."""

    text: str
    origin: Origin
    session: str | None = None
    """The stored session that this turn continues and joins."""
    history: tuple[Message, ...] | None = None
    """Earlier user and assistant messages, from a client that keeps its own.

    When given, they are used in place of the session's.
    """
    instructions: str = ""
    """A client's system messages. They reach the model, and never the reflex."""
    images: tuple[str, ...] = ()
    """URLs of images for the model to look at."""


class Outcome(StrEnum):
    """How a turn ended."""

    COMPLETED = "completed"
    TRUNCATED = "truncated"
    """The model ran out of room."""
    PARTIAL = "partial"
    """It broke off after saying or doing something."""
    FAILED = "failed"
    """It broke off with nothing said or done. No `Text` was sent."""


@dataclass(frozen=True, slots=True)
class Text:
    """The next piece of the reply."""

    text: str


@dataclass(frozen=True, slots=True)
class ToolStarted:
    """A tool began to run."""

    call_id: str
    tool: str
    emoji: str
    label: str


@dataclass(frozen=True, slots=True)
class ToolFinished:
    """A tool's result is in."""

    call_id: str
    tool: str
    ok: bool


@dataclass(frozen=True, slots=True)
class Reply:
    """A whole turn. `text` is every `Text` joined."""

    text: str
    outcome: Outcome = Outcome.COMPLETED
    error: str | None = None
    """One sentence for the user, when the turn did not complete."""
    needs_answer: bool = False
    """Whether the text ends in a question that Hestia is waiting on."""
    needs_secret: bool = False
    """Whether that answer is a PIN, which a channel must neither show nor keep."""
    needs_yes: bool = False
    """Whether that answer is a plain yes or no."""
    used_model: bool = False
    receipts: tuple[Receipt, ...] = ()
    usage: Usage = field(default_factory=Usage)
    notes: tuple[str, ...] = ()
    """Asides on how the reply came about, such as a model that stood in. Not to be spoken."""
    missed_home: bool = False
    """Whether the text says that Home Assistant was needed, and could not be used."""
    tainted: bool = False
    """Whether a model wrote it with outside text in view."""
    entry: int | None = None
    """Its id in the activity."""
    undoable: bool = False
    refused: bool = False
    """Whether the request was not understood or turned down, or the last call did not work."""


Event = Text | ToolStarted | ToolFinished
Listener = Callable[[Event], Awaitable[None]]
OnReply = Callable[[Reply], None]
