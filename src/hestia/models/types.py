"""What the agent and a model say to each other."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

MAX_REPLY_CHARS = 65_536

Message = Mapping[str, Any]
"""A chat message in OpenAI's format."""


@dataclass(frozen=True, slots=True)
class ToolCall:
    """A model's request to run a tool. `arguments` is its own text, which may not be JSON."""

    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens spent."""

    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.prompt_tokens + other.prompt_tokens,
            self.completion_tokens + other.completion_tokens,
        )


@dataclass(frozen=True, slots=True)
class Completion:
    """One whole answer from a model."""

    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    usage: Usage = Usage()
    truncated: bool = False
    """Whether the model ran into its limit on output."""
    reasoning: str = ""
    """Never shown. Some models need it back beside their tool calls."""
    signature: Mapping[str, Any] | None = None
    """The `extra_content` of its calls, which Gemini needs back."""
    model: str = ""
    """The entry of the chain that gave it."""

    def with_results(self, results: Sequence[str]) -> list[Message]:
        """Return it as a message of a conversation, followed by the result of each call."""
        calls = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in self.tool_calls
        ]
        asked: dict[str, Any] = {"role": "assistant", "content": self.text, "tool_calls": calls}
        # For `Dialect`, which shows what a model thought to that model alone.
        asked |= {"model": self.model, "signature": self.signature}
        if self.reasoning:
            asked["reasoning_content"] = self.reasoning
        answers = (
            {"role": "tool", "tool_call_id": call.id, "content": result}
            for call, result in zip(self.tool_calls, results, strict=True)
        )
        return [asked, *answers]


@dataclass(frozen=True, slots=True)
class Attempt:
    """One request to one model."""

    model: str
    elapsed_s: float
    usage: Usage = Usage()
    fault: str | None = None


@dataclass(slots=True)
class Route:
    """Which models a turn may use, and what became of its calls.

    A copy made with `dataclasses.replace` shares the lists, so a whole turn has one record.
    """

    local: bool = False
    """Whether nothing may leave the machine. This beats all else."""
    cloud: bool = False
    """Whether remote models come before local ones."""
    no_small: bool = False
    """Whether small models are left out."""
    prefer: str | None = None
    """The model to try first, which need not be in the chain."""
    role: str | None = None
    """What `prefer` was chosen as. If given, a stand-in earns a note."""
    avoid: frozenset[str] = frozenset()
    """Models to try last."""
    taken: set[str] | None = None
    """Models that may not stand in, because a call beside this one has them."""
    patience_s: float = 30.0
    """How long a call may sleep in all."""
    deadline: float = math.inf
    """When every call must be over, by `time.monotonic`."""
    share_s: float = math.inf
    """How long a model with others behind it may take to begin, at most."""
    room_chars: int = MAX_REPLY_CHARS
    """How much more text the models may write."""
    calling: str | None = None
    """The model that was asked last, which is the one to blame for a wait."""
    attempts: list[Attempt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def left_s(self) -> float:
        """Return the time until the deadline."""
        return self.deadline - time.monotonic()

    @property
    def answered_by(self) -> str | None:
        """Return the model that gave the latest answer."""
        return next((each.model for each in reversed(self.attempts) if not each.fault), None)

    def note(self, text: str) -> None:
        """Tell the user something beside the reply, once."""
        if text not in self.notes:
            self.notes.append(text)


async def unheard(_: str) -> None:
    """Stand for `on_text` where nobody is to hear the text."""
