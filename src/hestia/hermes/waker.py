"""Make a turn of Hermes's agent out of a wake that is due."""

import asyncio
import time
from typing import Any

from hestia.features.reminders import prompts
from hestia.features.reminders.service import Reminders
from hestia.hermes import host
from hestia.hermes.injection import Injector, shows_notices
from hestia.hermes.turns import Turns
from hestia.hermes.wake_service import NOT_ALLOWED, may_inject
from hestia.wake.errors import DeliveryError
from hestia.wake.queue import Done
from hestia.wake.wakes import Destination, Wake

CHECK_S = 0.25
TURN_STARTS_S = 90

_VERDICT = {
    "type": "object",
    "properties": {"answer": {"type": "string", "enum": ["YES", "NO"]}},
    "required": ["answer"],
    "additionalProperties": False,
}


class Waker:
    """The runner's handler. A wake stays queued until its turn has really begun."""

    def __init__(self, ctx: Any, reminders: Reminders, turns: Turns, injector: Injector) -> None:
        self._ctx = ctx
        self._reminders = reminders
        self._turns = turns
        self._injector = injector

    async def __call__(self, wake: Wake) -> Done:
        """Deliver a wake, or raise a `HestiaError` with the reason that `list` is to show."""
        chat = wake.destination
        if wake.started and not await self._turns.is_offered(wake.id):
            # Its turn began late, or just before the gateway stopped.
            return Done(place=chat)
        if chat is None:
            raise DeliveryError("No chat is bound. Type /wakes here in one.")
        await self._wait_for(chat)
        settings, times = host.wake_settings(), await self._reminders.times()
        if prompts.wants_precheck(wake, settings, shows_turns=shows_notices(chat.channel)):
            if not await prompts.worth_a_turn(wake, settings, self._judge, times):
                return Done("skipped")
            await self._wait_for(chat)
        notice, queue = host.as_written(prompts.notice_for(wake)), self._reminders.queue
        instructions = prompts.prompt_for(wake, settings, await self._reminders.times())
        await self._turns.offer(wake.id, chat.chat, notice, instructions)
        if not await queue.mark(wake, started=True):
            await self._turns.withdraw(wake.id)
            return Done("cancelled")
        await self._injector.inject(chat.chat, notice)
        deadline = time.monotonic() + TURN_STARTS_S
        while await self._turns.is_offered(wake.id):
            # A message of the user's may have got in first, and the notice waits behind it.
            if time.monotonic() > deadline and await self._injector.is_idle(chat.chat):
                raise DeliveryError("Hermes took the wake but started no turn. See its log.")
            await asyncio.sleep(CHECK_S)
        return Done(place=chat)

    async def _wait_for(self, chat: Destination) -> None:
        while True:
            if not may_inject():
                raise DeliveryError(NOT_ALLOWED)
            if await self._reminders.queue.bound() != chat:
                raise DeliveryError("Another chat was bound while it waited.")
            if await self._injector.is_idle(chat.chat):
                return
            await asyncio.sleep(CHECK_S)

    async def _judge(self, instructions: str, item: str) -> str:
        result = await asyncio.to_thread(
            self._ctx.llm.complete_structured,
            instructions=instructions,
            input=[{"type": "text", "text": item}],
            json_schema=_VERDICT,
        )
        return str(result.parsed["answer"])
