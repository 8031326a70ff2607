"""The agent. There is one kind of turn, whichever channel it came from."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import ref

from hestia.agent.choices import without_prefix
from hestia.agent.conversation import Conversations
from hestia.agent.events import MAX_TEXT_CHARS, Listener, OnReply, Outcome, Reply, Request
from hestia.agent.late_answers import LateAnswers
from hestia.agent.model.narrator import standing
from hestia.agent.model.taint import mark_for
from hestia.agent.model.toolbox import Toolbox
from hestia.agent.pin import Pin
from hestia.agent.sessions import Sessions
from hestia.agent.turn import CURRENT, Conversation, Responder, Turn
from hestia.config.agent import AgentSettings
from hestia.errors import HestiaError, StoreError
from hestia.features.acting import reversal, taking_back
from hestia.home.home import Home
from hestia.home.scrub import scrub
from hestia.models.types import Message, ToolCall
from hestia.origin import Origin
from hestia.replies import wording
from hestia.replies.phrases import phrases_for
from hestia.tools.base import Tool, ToolContext

_LOGGER = logging.getLogger(__name__)

UNATTENDED_PATIENCE_S = 120.0
UNATTENDED_TIMEOUT_S = 600.0
GRACE_S = 15.0
"""How long a tool may run past the turn's deadline. A lock takes up to 10 s to report."""
MAX_SPOKEN_CHARS = 8000

Observer = Callable[[Turn], Awaitable[None]]
"""Sees each turn once it is over, however it ended. It must not raise."""


class Agent:
    """Offers a request to each responder in order, and remembers what came of it."""

    def __init__(
        self,
        responders: Sequence[Responder],
        toolbox: Toolbox,
        sessions: Sessions,
        conversations: Conversations,
        pin: Pin,
        observers: Sequence[Observer],
        settings: AgentSettings,
        home: Home | None,
        late: LateAnswers | None,
    ) -> None:
        self._responders = responders
        self._toolbox = toolbox
        self._sessions = sessions
        self._conversations = conversations
        self._pin = pin
        self._observers = observers
        self._settings = settings
        self._home = home
        self._late = late

    async def run(
        self, request: Request, listener: Listener | None = None, on_reply: OnReply | None = None
    ) -> Reply:
        """Run one turn, streaming it to `listener`. A failure is in the reply, not raised.

        `on_reply` gets the reply sooner: the journal has it, but not yet its session.
        """
        if len(request.text) > MAX_TEXT_CHARS:
            # Cutting it short could drop the condition or the "don't" from a command.
            error = phrases_for(request.origin.language).say("turn.too_long", limit=MAX_TEXT_CHARS)
            return Reply("", Outcome.FAILED, error)
        return await self._turn(request, listener, self._respond, on_reply)

    async def run_tool(self, name: str, arguments: str, origin: Origin) -> Reply:
        """Run a tool as a person typed it, under the same rules as a model's call."""

        async def call(turn: Turn) -> None:
            turn.conversation.pending = None
            result = await self._toolbox.run(turn, ToolCall("typed", name, arguments))
            if waiting := [result] if result.needs else turn.team.waiting:
                await self._toolbox.ask(turn, waiting)
            elif error := json.loads(result.content).get("error"):
                turn.fail(error)
            else:
                await turn.say(json.dumps(json.loads(result.content), indent=2, ensure_ascii=False))

        return await self._turn(Request(f"!{name}", origin), None, call)

    async def run_work(self, origin: Origin, work: Callable[[Turn], Awaitable[None]]) -> Reply:
        """Run a turn that no sentence began, such as the press of a button."""
        return await self._turn(Request("", origin), None, work)

    def tools_for(self, origin: Origin) -> list[Tool[Any]]:
        """Return the tools that an origin may use."""
        return self._toolbox.offered(origin)

    async def history(self, session: str) -> list[Message]:
        """Return a session's stored messages."""
        return [message for turn in await self._sessions.turns(session) for message in turn]

    async def clear(self, session: str, origin: Origin) -> None:
        """Forget a session, and the short-term context that goes with it."""
        self._conversations.forget(origin)
        await self._sessions.clear(session)

    async def _turn(
        self,
        request: Request,
        listener: Listener | None,
        work: Callable[[Turn], Awaitable[None]],
        on_reply: OnReply | None = None,
    ) -> Reply:
        async with self._conversations.hold(request.origin) as conversation:
            turn = await self._begin(request, conversation, listener)
            finishing = self._finish(turn, work, on_reply)
            return await (self._late.run(turn, finishing) if self._late else finishing)

    async def _finish(
        self, turn: Turn, work: Callable[[Turn], Awaitable[None]], on_reply: OnReply | None
    ) -> Reply:
        current = CURRENT.set(ref(turn))
        try:
            await _within_deadline(turn, work)
        except HestiaError as err:
            turn.fail(str(err))
        except BaseException as err:
            cancelled = isinstance(err, asyncio.CancelledError)
            turn.outcome = Outcome.PARTIAL
            turn.error = turn.phrases.say("turn.cancelled" if cancelled else "turn.crashed")
            on_reply = None
            raise
        finally:
            CURRENT.reset(current)
            self._carry_over(turn)
            turn.conversation.last_reply = turn.text
            if on_reply:
                on_reply(turn.reply())
            await self._save(turn)
            for observe in self._observers:
                await observe(turn)
        return turn.reply()

    async def _begin(
        self, request: Request, conversation: Conversation, listener: Listener | None
    ) -> Turn:
        text = without_prefix(request.text)
        choice = await self._sessions.choices.read(request)
        route = choice.route()
        route.local |= text != request.text
        timeout_s = self._settings.timeout_s
        if not request.origin.present:
            route.patience_s, timeout_s = UNATTENDED_PATIENCE_S, UNATTENDED_TIMEOUT_S
        elif request.origin.spoken:
            route.room_chars, timeout_s = MAX_SPOKEN_CHARS, self._settings.voice_timeout_s
        route.deadline = time.monotonic() + timeout_s
        if request.origin.present and text != request.text:
            request = replace(request, text=text)
        heard = self._pin.hide(text, request.origin.language, conversation.last_reply)
        tools = ToolContext(request.origin)
        return Turn(request, conversation, listener, tools, heard, choice=choice, route=route)

    async def _respond(self, turn: Turn) -> None:
        for responder in self._responders:
            if await responder.respond(turn):
                return

    def _carry_over(self, turn: Turn) -> None:
        """Keep what "it" and "undo" stand for, whether a feature or a model made the change."""
        conversation, reports = turn.conversation, turn.tools.reports
        touched = (
            r.entity_id for each in reports for r in each.receipts if r.entity_id and r.before
        )
        subjects = turn.context.subjects or tuple(dict.fromkeys(touched))
        # After a turn about something else, "it" no longer stands for the last device.
        asked = conversation.pending is not None
        subjects = subjects or (conversation.context.subjects if asked else ())
        conversation.context = replace(turn.context, subjects=subjects, asked=asked)
        writes = [each for each in reports if each.wrote]
        undo = turn.undo or (reversal(writes) if writes else None)
        if undo := taking_back(turn.tools.reverts, undo) if turn.tools.reverts else undo:
            turn.undo = undo
            self._conversations.keep_change(turn.request.origin, undo, turn.reply().receipts)

    async def _save(self, turn: Turn) -> None:
        mark = mark_for(turn, self._home.last_house if self._home else None)
        self._sessions.keep_mark(turn.request.text, turn.request.origin, mark)
        if turn.request.session is None or not turn.kept or not (turn.text or turn.steps):
            return
        # History holds what the user heard, in one place, and not what a model tried to say.
        steps = [
            {
                "role": "assistant",
                "content": "",
                "tool_calls": list(map(_scrubbed, step["tool_calls"])),
            }
            if "tool_calls" in step
            else step
            for step in turn.steps
        ]
        answer = {"role": "assistant", "content": turn.text or "(interrupted)", **mark}
        try:
            messages = [{"role": "user", "content": turn.heard}, *steps, answer]
            await self._sessions.add(turn.request.session, messages, local=turn.route.local)
        except StoreError as err:
            _LOGGER.error("A turn is missing from its session. %s", err)


async def _within_deadline(turn: Turn, work: Callable[[Turn], Awaitable[None]]) -> None:
    """Stop a tool that hangs. The models keep to the deadline by themselves."""
    try:
        async with asyncio.timeout(turn.route.left_s + GRACE_S):
            await work(turn)
    except TimeoutError:
        turn.end_paragraph()
        await turn.say(wording.describe(standing(turn.tools.reports), turn.phrases))
        turn.fail(turn.phrases.say("turn.too_slow"))


def _scrubbed(call: Message) -> Message:
    """Return a tool call without the alarm code or the like in its arguments."""
    arguments = json.loads(call["function"]["arguments"])
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        arguments["data"] = json.dumps(scrub(json.loads(arguments["data"])))
    return {**call, "function": {**call["function"], "arguments": json.dumps(scrub(arguments))}}
