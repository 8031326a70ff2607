"""The tools of each channel, and running one call."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from hestia.agent.acting import ask_first
from hestia.agent.events import ToolFinished, ToolStarted
from hestia.agent.model.taint import UNTRUSTED
from hestia.agent.team import Approval, ToolResult
from hestia.agent.turn import Pending, Turn
from hestia.config.agent import AgentSettings
from hestia.errors import HestiaError, ToolError
from hestia.home.home import Home
from hestia.home.policy import ConfirmationNeededError
from hestia.models.answer import new_call_id
from hestia.models.types import Completion, ToolCall
from hestia.origin import Origin
from hestia.tools.base import NOBODY_TO_ASK, ApprovalNeededError, Tool, ToolSource
from hestia.tools.outside import Secrets, clean, each_text

_LOGGER = logging.getLogger(__name__)

MAX_RESULT_CHARS = 24_000
MAX_VETTED_CHARS = 4 * MAX_RESULT_CHARS
"""Cleaning is slow, so what could never be shown is dropped first."""
MAX_ERROR_CHARS = 2000
MAX_LABEL_CHARS = 80
MAX_ASKED_CHARS = 500

_ASKING = '{"error":"Not done yet: the user is being asked."}'


class Toolbox:
    """Offers and runs tools."""

    def __init__(
        self, tools: Sequence[Tool[Any]], settings: AgentSettings, home: Home | None
    ) -> None:
        self._tools = list(tools)
        self._sources: list[ToolSource] = []
        self._settings = settings
        self._home = home
        self._secrets = Secrets()

    def add(self, *tools: Tool[Any]) -> None:
        """Offer more tools."""
        self._tools += tools

    def add_sources(self, *sources: ToolSource) -> None:
        """Offer tools that are looked for when a model first needs them."""
        self._sources += sources

    def hide(self, hidden: Secrets) -> None:
        """Keep these out of outside text."""
        self._secrets = hidden

    async def for_turn(self, turn: Turn) -> list[Tool[Any]]:
        """Return the tools to show a model."""
        origin = turn.request.origin
        if due := [source for source in self._sources_for(origin) if source.due]:
            await asyncio.gather(*(source.prepare() for source in due))
        return self.offered(origin)

    def offered(self, origin: Origin) -> list[Tool[Any]]:
        """Return the tools that an origin may use. Of two with one name, the first counts."""
        tools = {tool.name: tool for tool in self._tools}
        for source in self._sources_for(origin):
            for tool in source.tools():
                tools.setdefault(tool.name, tool)
        return [
            tool for tool in tools.values() if self._settings.offers(origin.channel, tool.toolset)
        ]

    async def run(self, turn: Turn, call: ToolCall, *, steered: bool = False) -> ToolResult:
        """Run a call. Whatever is wrong with it becomes a result that the model can learn from.

        A `steered` call was written with outside text in view.
        """
        tools = {tool.name: tool for tool in self.offered(turn.request.origin)}
        if call.name not in tools:
            tools = {tool.name: tool for tool in await self.for_turn(turn)}
        if (tool := tools.get(call.name)) is None:
            choices = ", ".join(tools) or "none"
            return _failure(f"There is no tool {call.name[:80]!r}. Available: {choices}.")
        try:
            arguments = tool.parse(call.arguments)
        except ToolError as err:
            if tool.on_mistake:
                tool.on_mistake(turn.tools)
            return _failure(str(err))
        label = self._secrets.hide_likely((tool.label(arguments) if tool.label else "")[:1000])
        label = " ".join(clean(label).split())[:MAX_LABEL_CHARS] or tool.name
        if steered and tool.sends_out and tool.sends_out(arguments, turn.tools):
            shown = _shortened(
                self._vet(_encode(json.loads(call.arguments or "{}"))), MAX_ASKED_CHARS
            )
            question = turn.phrases.say("turn.after_outside_text", tool=tool.name, arguments=shown)
            return _waiting(turn, Approval(tool, call, question))
        await turn.emit(ToolStarted(call.id, tool.name, tool.emoji, label))
        result = await self._execute(tool, call, arguments, turn)
        await turn.emit(ToolFinished(call.id, tool.name, result.ok))
        return result

    async def ask(
        self,
        turn: Turn,
        results: Sequence[ToolResult],
        resume: Callable[[Turn], Awaitable[None]] | None = None,
    ) -> None:
        """Put one question for all the calls that are waiting for a yes.

        `resume` has the model go on, if a result is for it to read.
        """
        needs = [result.needs for result in results]
        changes = [each for each in needs if isinstance(each, ConfirmationNeededError)]
        approvals = [each for each in needs if isinstance(each, Approval)]
        question = "\n".join(each.question for each in approvals)
        home: Pending | None = None

        async def proceed(answer: Turn) -> None:
            answer.tools.inherited += [*turn.tools.sources, *turn.tools.inherited]
            if home:
                await home.proceed(answer)
            made = len(turn.tools.reverts)  # An approved call still has this turn's context.
            for approval in approvals:
                await self._carry_out(approval, answer, tell=resume is None)
            answer.tools.reverts += turn.tools.reverts[made:]
            if resume and not all(each.proceed for each in approvals):
                await resume(answer)

        if not changes or self._home is None:
            await turn.ask(question, Pending(proceed))
            return
        turn.end_paragraph()
        await turn.say(question)
        await ask_first(turn, self._home, changes)
        if approvals and (home := turn.conversation.pending):
            turn.conversation.pending = replace(home, proceed=proceed)

    def _sources_for(self, origin: Origin) -> list[ToolSource]:
        return [
            source
            for source in self._sources
            if self._settings.offers(origin.channel, source.toolset)
        ]

    async def _execute(
        self, tool: Tool[Any], call: ToolCall, arguments: Any, turn: Turn
    ) -> ToolResult:
        before = len(turn.tools.sources)
        try:
            value = await tool.run(arguments, turn.tools)
        except ConfirmationNeededError as needed:
            return ToolResult(_ASKING, False, needed)
        except ApprovalNeededError as needed:
            return _waiting(turn, Approval(tool, call, needed.question, needed.proceed))
        except HestiaError as err:
            body, ok = (
                {"error": _shortened(self._vet(_shortened(str(err), MAX_VETTED_CHARS)))},
                False,
            )
        except Exception:
            _LOGGER.exception("The tool %s failed", tool.name)
            return _failure(f"{tool.name} failed unexpectedly. Hestia's log has the cause.")
        else:
            outside = tool.outside or len(turn.tools.sources) > before
            body = self._vetted(value) if outside else {"result": value}
            ok = not (isinstance(value, dict) and value.get("success") is False)
        # An error may quote what it was given, and a sub-agent may have read the web.
        if tool.outside:
            turn.tools.admit_outside_text()
        if len(turn.tools.sources) > before:
            return ToolResult(_bounded({UNTRUSTED: True}, body), ok)
        return ToolResult(_bounded({}, body), ok)

    async def _carry_out(self, approval: Approval, turn: Turn, *, tell: bool) -> None:
        """Do what was agreed, tell the person, and leave a step that a model can follow up."""
        tool, call = approval.tool, replace(approval.call, id=new_call_id())
        if approval.proceed is None:
            outcome = content = (await self.run(turn, call)).content
        else:
            await turn.emit(ToolStarted(call.id, tool.name, tool.emoji, tool.name))
            try:
                outcome, ok = self._vet(await approval.proceed()), True
            except HestiaError as err:
                outcome, ok = self._vet(str(err)), False
            if tool.outside:
                turn.tools.admit_outside_text()
            mark = {UNTRUSTED: True} if tool.outside else {}
            content = _bounded(mark, {"result" if ok else "error": outcome})
            await turn.emit(ToolFinished(call.id, tool.name, ok))
        made = replace(call, arguments=call.arguments or "{}")
        turn.steps += Completion("", (made,)).with_results([content])
        if approval.proceed or tell:
            turn.end_paragraph()
            await turn.say(outcome)

    def _vetted(self, value: Any) -> dict[str, Any]:
        text = value if isinstance(value, str) else _encode(value)
        if len(text) <= MAX_VETTED_CHARS:
            return {"result": each_text(value, self._vet)}
        return {"result": self._vet(text[:MAX_VETTED_CHARS]), "truncated": True}

    def _vet(self, text: str) -> str:
        return self._secrets.hide(clean(text))


def _waiting(turn: Turn, approval: Approval) -> ToolResult:
    present = turn.request.origin.present
    return ToolResult(_ASKING, False, approval) if present else _failure(NOBODY_TO_ASK)


def _bounded(mark: dict[str, Any], body: dict[str, Any]) -> str:
    content = _encode(body)
    if len(content) > MAX_RESULT_CHARS:
        note = "The result was cut short. Ask for less."
        body = {"result": content[:MAX_RESULT_CHARS], "truncated": True, "note": note}
    return _encode(mark | body) if mark or "truncated" in body else content


def _shortened(error: str, limit: int = MAX_ERROR_CHARS) -> str:
    """Keep both ends, because the cause often comes after a quotation."""
    half = limit // 2
    return error if len(error) <= limit else f"{error[:half]} … {error[-half:]}"


def _failure(message: str) -> ToolResult:
    return ToolResult(_encode({"error": message}), ok=False)


def _encode(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
