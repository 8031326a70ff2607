"""Sub-agents: a part of a task, done by another model with a context of its own."""

from dataclasses import replace
from typing import Any, Literal
from weakref import ref

from pydantic import Field

from hestia.agent.events import Event, Request, Text
from hestia.agent.model.loop import usable
from hestia.agent.model.prompt import Prompt
from hestia.agent.model.steps import SUBAGENT, Steps
from hestia.agent.model.toolbox import Toolbox
from hestia.agent.turn import CURRENT, Conversation, Turn, current_turn
from hestia.errors import ModelError, ToolError
from hestia.models.chain import Chain
from hestia.tools.base import Arguments, Tool, ToolContext
from hestia.tools.outside import clean

TOOLSET = "delegation"
MAX_DEPTH = 2
MAX_STEPS = 6
MAX_PER_TURN = 8
MAX_ANSWER_CHARS = 8000

_BRIEF = (
    "You are a sub-agent. Do this one task, then report the result briefly to the agent that "
    "sent you. No person can hear you or answer a question."
)


class Delegate(Arguments):
    """The arguments of `subagent`."""

    goal: str = Field(min_length=1)
    scope: Literal["read", "write"] = "read"
    max_turns: int = 4


class _Unheard:
    """A sub-agent's words go to its parent as a whole, and never to a person."""

    async def hear(self, text: str) -> None:
        """Drop a piece."""

    async def end_step(self) -> None:
        """Do nothing."""


class Delegation:
    """Runs a sub-agent inside its parent's task, so that cancelling the turn cancels it."""

    def __init__(self, chain: Chain, toolbox: Toolbox, prompt: Prompt) -> None:
        self._chain = chain
        self._toolbox = toolbox
        self._prompt = prompt

    def tool(self) -> Tool[Delegate]:
        """Return the tool."""
        return Tool(
            SUBAGENT,
            TOOLSET,
            "Give a long, self-contained task to a helper that cannot see this chat. "
            "Several calls run in parallel.",
            Delegate,
            self._run,
            "🧵",
            lambda args: args.goal,
        )

    async def _run(self, args: Delegate, _: ToolContext) -> dict[str, Any]:
        parent = current_turn()
        if parent.team.subagents >= MAX_PER_TURN:
            raise ToolError(f"One turn may use {MAX_PER_TURN} sub-agents. Do the rest yourself.")
        parent.team.subagents += 1
        parent.used_model = True
        tools = [
            tool
            for tool in usable(parent, await self._toolbox.for_turn(parent))
            if _may_pass_on(tool, args, parent.depth + 1)
        ]
        child = self._child(parent, args.goal, frozenset(tool.name for tool in tools))
        opening = await self._prompt.messages(child, (), {tool.toolset for tool in tools})
        steps = Steps(self._chain, self._toolbox, child, tools)
        current = CURRENT.set(ref(child))
        try:
            ending = await steps.run(opening, _Unheard(), max(1, min(args.max_turns, MAX_STEPS)))
        except ModelError as err:
            ran = ", ".join(dict.fromkeys(child.tools_called)) or "no tool"
            raise ToolError(f"The sub-agent stopped, having run {ran}. {err}") from err
        finally:
            CURRENT.reset(current)
        if ending is None:
            raise ToolError("The sub-agent stopped at a call that needs the user's yes.")
        return {"answer": clean(ending.text), "tools_used": child.tools_called}

    def _child(self, parent: Turn, goal: str, allowed: frozenset[str]) -> Turn:
        async def relay(event: Event) -> None:
            if not isinstance(event, Text):
                await parent.emit(event)

        route = replace(
            parent.route,
            prefer=self._chain.catalog.subagent,
            role="a sub-agent",
            avoid=frozenset(),
            room_chars=MAX_ANSWER_CHARS,
        )
        request = Request(goal, parent.request.origin, instructions=_BRIEF)
        # The parent's own context: its receipts and its doubts are the whole turn's.
        return Turn(
            request,
            Conversation(),
            relay,
            parent.tools,
            goal,
            route=route,
            team=parent.team,
            depth=parent.depth + 1,
            allowed=allowed,
        )


def _may_pass_on(tool: Tool[Any], args: Delegate, depth: int) -> bool:
    if tool.name == SUBAGENT:
        return depth < MAX_DEPTH
    return tool.read_only or args.scope == "write"
