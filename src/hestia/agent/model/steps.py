"""The tool loop, which the agent and its sub-agents share."""

import asyncio
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from hestia.agent.model.toolbox import Toolbox
from hestia.agent.team import ToolResult
from hestia.agent.turn import Turn
from hestia.errors import ModelError, ToolError
from hestia.models.chain import Chain
from hestia.models.types import Completion, Message, ToolCall
from hestia.tools.base import Tool
from hestia.tools.home import TOOLSET as HOME_TOOLSET

SUBAGENT = "subagent"
MAX_CALLS_PER_STEP = 32
ESCALATE_AFTER_STEPS = 2
MAX_FAILED_STEPS = 4
"""How many steps in a row may consist of nothing but errors."""

_NOT_REPEATED = ToolResult(
    '{"error":"This exact call has already failed. It was not repeated."}', False
)
_DUPLICATE = ToolResult('{"result":"The same as an earlier call. It was run only once."}', True)
_TOO_MANY = ToolResult('{"error":"Too many calls at once. This one was not run."}', False)

_Key = tuple[str, str]


class StuckError(ModelError):
    """A model answered every call, and still got nowhere."""


class Voice(Protocol):
    """Where a model's words go."""

    async def hear(self, text: str) -> None:
        """Take the next piece."""

    async def end_step(self) -> None:
        """Take note that tools are about to run."""


class Steps:
    """Calls the model, runs the tools that it asks for, and goes round until it has answered."""

    def __init__(
        self,
        model: Chain,
        toolbox: Toolbox,
        turn: Turn,
        tools: Sequence[Tool[Any]],
    ) -> None:
        self._model = model
        self._toolbox = toolbox
        self._turn = turn
        self._tools = {tool.name: tool for tool in tools}
        self._failed: set[_Key] = set()
        self._identity = object()  # The turn keeps it. Keeping `self` would close a circle.
        self._steered = False

    async def run(self, opening: Sequence[Message], voice: Voice, limit: int) -> Completion | None:
        """Return the answer, or None as soon as any of the team's calls waits for a yes."""
        turn, route = self._turn, self._turn.route
        schemas = [{"type": "function", "function": tool.schema} for tool in self._tools.values()]
        failed_steps = 0
        for _ in range(limit):
            completion = await self._model.complete(
                [*opening, *turn.steps], schemas, voice.hear, route=route
            )
            if not completion.tool_calls:
                return completion
            await voice.end_step()
            self._steered = turn.tools.has_outside_text
            results = await self._run_calls(completion)
            turn.steps += _step(completion, results)
            if turn.team.waiting:
                return None
            failed_steps = 0 if any(result.ok for result in results) else failed_steps + 1
            if failed_steps >= MAX_FAILED_STEPS or all(each is _NOT_REPEATED for each in results):
                raise StuckError(turn.phrases.say("turn.stuck"))
            if failed_steps >= ESCALATE_AFTER_STEPS:
                route.avoid |= {completion.model}
        raise StuckError(turn.phrases.say("turn.unfinished", count=limit))

    async def _run_calls(self, completion: Completion) -> list[ToolResult]:
        """Run one step's calls in order. Sub-agents that follow each other run side by side."""
        results: list[ToolResult] = []
        made: set[_Key] = set()
        for batch in _batches(completion.tool_calls[:MAX_CALLS_PER_STEP]):
            if len(batch) == 1:
                results.append(await self._run(batch[0], completion.model, made))
                continue
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(self._run(c, completion.model, made)) for c in batch]
            results += (task.result() for task in tasks)
        return results + [_TOO_MANY] * (len(completion.tool_calls) - len(results))

    async def _run(self, call: ToolCall, model: str, made: set[_Key]) -> ToolResult:
        tool = self._tools.get(call.name)
        key = (call.name, _meaning(call, tool))
        if key in self._failed:
            return _NOT_REPEATED
        if key in made:
            return _DUPLICATE
        made.add(key)
        if tool is None:
            result = _unknown(call.name, self._tools)
        elif tool.read_only or tool.name == SUBAGENT:
            result = await self._toolbox.run(self._turn, call, steered=self._steered)
        else:
            result = await self._change(call, key, model)
        if not result.ok:
            self._failed.add(key)
        elif tool and not tool.read_only:
            self._failed = {each for each in self._failed if not self._only_reads(each[0])}
        if result.needs:
            self._turn.team.waiting.append(result)
        return result

    def _only_reads(self, name: str) -> bool:
        return name in self._tools and self._tools[name].read_only

    async def _change(self, call: ToolCall, key: _Key, model: str) -> ToolResult:
        """Make a change, unless another has: a model that takes over tends to begin again."""
        team, actor = self._turn.team, (self._identity, model)
        async with team.changing:
            if (earlier := team.changes.get(key, actor)) != actor:
                return _NOT_REPEATED if earlier is _NOT_REPEATED else _DUPLICATE
            result = await self._toolbox.run(self._turn, call, steered=self._steered)
            # A change that reported an error, such as a timeout, may have been made all the same.
            team.changes[key] = actor if result.ok or result.needs else _NOT_REPEATED
            team.changed_elsewhere |= result.ok and self._tools[call.name].toolset != HOME_TOOLSET
            return result


def _unknown(name: str, offered: Collection[str]) -> ToolResult:
    error = f"There is no tool {name[:80]!r}. Available: {', '.join(offered) or 'none'}."
    return ToolResult(json.dumps({"error": error}), False)


def _batches(calls: Sequence[ToolCall]) -> list[list[ToolCall]]:
    batches: list[list[ToolCall]] = []
    for call in calls:
        if batches and call.name == batches[-1][-1].name == SUBAGENT:
            batches[-1].append(call)
        else:
            batches.append([call])
    return batches


def _meaning(call: ToolCall, tool: Tool[Any] | None) -> str:
    """Return the arguments as the tool takes them: no two models spell a call alike."""
    if tool:
        with suppress(ToolError, TypeError, ValueError, RecursionError):
            taken = tool.parse(call.arguments).model_dump(warnings=False)
            return json.dumps(taken, sort_keys=True, default=repr)
    return _canonical(call.arguments) or call.arguments


def _canonical(arguments: str) -> str | None:
    try:
        value = json.loads(arguments or "{}")
        text = json.dumps(value, sort_keys=True, allow_nan=False, ensure_ascii=False)
        text.encode()
    except (ValueError, RecursionError):
        return None
    return text if isinstance(value, dict) else None


def _step(completion: Completion, results: Sequence[ToolResult]) -> list[Message]:
    # Some servers refuse every later request once broken arguments are in the history.
    calls = tuple(
        call if call.arguments and _canonical(call.arguments) else replace(call, arguments="{}")
        for call in completion.tool_calls
    )
    return replace(completion, tool_calls=calls).with_results([each.content for each in results])
