"""What a turn and its sub-agents share: their changes, and the calls that wait for a yes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from hestia.home.policy import ConfirmationNeededError
from hestia.models.types import ToolCall
from hestia.tools.base import Tool


@dataclass(frozen=True, slots=True)
class Approval:
    """A call that is not about the home, and waits for a yes."""

    tool: Tool[Any]
    call: ToolCall
    question: str
    proceed: Callable[[], Awaitable[str]] | None = None
    """Does the work, and returns what to tell the person. Without it, the call is run as it is."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    """What goes back to the model."""

    content: str
    ok: bool
    needs: ConfirmationNeededError | Approval | None = None


@dataclass(slots=True)
class Team:
    """What a turn and all its sub-agents share."""

    subagents: int = 0
    changes: dict[tuple[str, str], object] = field(default_factory=dict)
    """Each call that changed something, and the agent and model that made it."""
    changed_elsewhere: bool = False
    """Whether one of them worked that has no receipt, because it is not about the home."""
    changing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held for each change, so that one agent's receipt is in before another acts."""
    waiting: list[ToolResult] = field(default_factory=list)
    """The calls that need a yes. Only the turn itself asks for it."""
