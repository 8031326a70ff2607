"""What another agent may do. Nobody is taken to be present, so nothing sensitive runs."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import Field

from hestia.agent.events import Outcome, Reply, Request
from hestia.agent.model.taint import UNTRUSTED
from hestia.channels.host import Host
from hestia.errors import HestiaError, ToolError
from hestia.features.reminders.tool import WakeArguments
from hestia.home.outside_text import has_text_state
from hestia.home.scrub import scrub
from hestia.origin import MCP, Origin
from hestia.tools.base import Arguments, Tool, ToolContext
from hestia.tools.outside import clean

CALLER = Origin(MCP, present=False)
MAX_EVENTS = 200

RunTurn = Callable[[Callable[[], Awaitable[Reply]]], Awaitable[Reply]]
"""Runs a turn to its end, even if the client hangs up."""

_AS_THEY_ARE = ("ha_list_entities", "ha_get_state", "ha_list_services", "ha_call_service", "watch")


@dataclass(frozen=True, slots=True)
class Answer:
    """What a call came to."""

    text: str
    failed: bool = False


class Ask(Arguments):
    """A sentence."""

    text: str = Field(min_length=1)
    language: str | None = Field(None, description="e.g. de. English if left out")


class Remind(Arguments):
    """A reminder."""

    when: str = Field(description=WakeArguments.model_fields["when"].description)
    note: str = Field(description="Delivered word for word")


class History(Arguments):
    """An entity, and how far back to look."""

    entity_id: str
    hours: float = Field(24, gt=0, le=240)


class ServedTools:
    """The tools of one profile, for one key."""

    def __init__(self, host: Host, run_turn: RunTurn, *, read_only: bool) -> None:
        self._host = host
        self._run_turn = run_turn
        own = {tool.name: tool for tool in host.agent.tools_for(CALLER)}
        tools: list[Tool[Any]] = [
            replace(own[name], run=partial(self._pass_on, name))
            for name in _AS_THEY_ARE
            if name in own
        ]
        if "ha_get_state" in own:
            asking = (
                'Give Hestia one whole command or question, such as "dim the kitchen lights to '
                '30%". It keeps no context: if it asks back, send the sentence again, completed.'
            )
            looking = "List an entity's recent states, and the calls that Hestia made on it."
            tools.append(Tool("ask", MCP, asking, Ask, self._ask))
            tools.append(Tool("history", MCP, looking, History, self._history, read_only=True))
        if "wake" in own:
            reminding = "Remind the household of something, once or repeatedly."
            tools.append(Tool("remind", MCP, reminding, Remind, self._remind))
        self.offered = {tool.name: tool for tool in tools if tool.read_only or not read_only}

    async def call(self, name: str, arguments: Mapping[str, Any]) -> Answer:
        """Run a tool. Whatever is wrong becomes an answer that a model can learn from."""
        try:
            if (tool := self.offered.get(name)) is None:
                choices = ", ".join(self.offered) or "none"
                raise ToolError(f"This key has no tool {name[:80]!r}. It has: {choices}.")
            answer: Answer = await tool.run(tool.parse(arguments), ToolContext(CALLER))
        except HestiaError as err:
            return Answer(str(err), failed=True)
        return answer

    async def _ask(self, args: Ask, _: ToolContext) -> Answer:
        request = Request(args.text, replace(CALLER, language=args.language))
        return _answer(await self._run_turn(partial(self._host.agent.run, request)))

    async def _remind(self, args: Remind, context: ToolContext) -> Answer:
        wake = WakeArguments(action="remind", when=args.when, note=args.note)
        return await self._pass_on("wake", wake, context)

    async def _pass_on(self, name: str, args: Arguments, _: ToolContext) -> Answer:
        given = json.dumps(args.model_dump(exclude_unset=True))
        return _answer(
            await self._run_turn(partial(self._host.agent.run_tool, name, given, CALLER))
        )

    async def _history(self, args: History, _: ToolContext) -> Answer:
        home = self._host.home
        assert home is not None
        house, since = await home.current(), time.time() - args.hours * 3600
        state = home.policy.read(house, args.entity_id.strip().lower())

        def local(at: float) -> str:
            return datetime.fromtimestamp(at, house.info.time_zone).isoformat(timespec="seconds")

        if "history" not in house.info.components:
            raise ToolError("This Home Assistant keeps no history.")
        states = await home.recorded(state.entity_id, since)
        changes = [{"at": local(at), "state": clean(scrub(value))} for at, value in states]
        calls = [
            {"at": local(e.at), "service": e.service, "status": e.status, "channel": e.channel}
            for e in await home.journal.recent(MAX_EVENTS, state.entity_id)
            if e.at >= since
        ]
        result = {"states": changes[-MAX_EVENTS:], "calls": calls}
        marks = {
            UNTRUSTED: any(has_text_state(replace(state, state=value)) for _, value in states),
            "truncated": len(changes) > MAX_EVENTS,
        }
        return Answer(json.dumps({key: True for key in marks if marks[key]} | {"result": result}))


def _answer(reply: Reply) -> Answer:
    failed = reply.outcome is not Outcome.COMPLETED or reply.missed_home or reply.refused
    text = " ".join(filter(None, (reply.text, reply.error)))
    return Answer(
        text,
        failed or reply.needs_answer or not all(receipt.status.ok for receipt in reply.receipts),
    )
