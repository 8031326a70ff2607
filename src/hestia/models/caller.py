"""Get one completion from one model, in its dialect and with its text filtered."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import Any

import aiohttp

from hestia.models import trim
from hestia.models.catalog import Link
from hestia.models.client import Call
from hestia.models.clock import Clock
from hestia.models.dialect import Dialect, Tools, refuses_picture, too_long
from hestia.models.faults import CallError, Fault
from hestia.models.reasoning_filter import ReasoningFilter
from hestia.models.types import Completion, Message, Route, Usage

MAX_REWORDINGS = 4


@dataclass(slots=True)
class Ask:
    """What is wanted of a model, whichever one gives it."""

    messages: Sequence[Message]
    tools: Tools
    on_text: Callable[[str], Awaitable[None]]
    schema: Mapping[str, Any] | None = None
    route: Route = field(default_factory=Route)
    share: float = 1.0
    """How much of the time that is left a model may take to begin."""
    shown: list[str] = field(default_factory=list)
    """The text that has gone out. After any, no other model may answer."""

    async def show(self, text: str) -> None:
        """Pass text on, as far as there is room for it."""
        if text := text[: self.route.room_chars]:
            self.route.room_chars -= len(text)
            self.shown.append(text)
            await self.on_text(text)


class Caller:
    """Rewords a request that a model has refused for its form, and remembers what worked."""

    def __init__(self, session: aiohttp.ClientSession, clock: Clock) -> None:
        self._session = session
        self._clock = clock
        self._dialects: dict[Link, Dialect] = {}

    async def complete(self, link: Link, key: str | None, ask: Ask) -> Completion:
        """Return a model's answer, or raise `CallError`."""
        # A copy, so that one request that can never fit does not teach the wrong limit.
        dialect = replace(self._dialects.get(link) or Dialect.of(link))
        body, size = dialect.body(ask.messages, ask.tools, ask.schema)
        rewordings = 0
        while True:
            try:
                completion = await self._send(dialect, key, body, ask)
            except CallError as err:
                refused, rewordings = body, rewordings + 1
                if (
                    not ask.shown
                    and rewordings <= MAX_REWORDINGS
                    and dialect.learn(err, body, size)
                ):
                    body, size = dialect.body(ask.messages, ask.tools, ask.schema)
                if body != refused:
                    continue
                if err.fault is Fault.TOO_LONG:
                    raise too_long(link.endpoint.url) from err
                if refuses_picture(err, ask.messages):
                    err.fault, err.advice = Fault.BLIND, "Choose a model that can see."
                raise
            self._dialects[link] = dialect
            return completion if completion.usage != Usage() else _estimated(completion, size)

    async def _send(
        self, dialect: Dialect, key: str | None, body: Mapping[str, Any], ask: Ask
    ) -> Completion:
        offered = {t["function"]["name"]: t["function"].get("parameters", {}) for t in ask.tools}
        text_filter = ReasoningFilter(offered, thinking=dialect.opens_thinking)
        call = Call(self._session, dialect.link.endpoint, key, self._clock)
        # A generator keeps `on_text` outside the timeouts, and its errors out of the translation.
        left_s = max(ask.route.left_s, 0)
        async with aclosing(call.stream(body, left_s * ask.share, left_s)) as texts:
            async for text in texts:
                if call.answer.has_reasoning:
                    text_filter.expect_no_thought()
                await ask.show(text_filter.feed(text))
                if not ask.route.room_chars:
                    return Completion("".join(ask.shown), truncated=True, model=dialect.link.label)
        whole = call.answer.completion()
        await ask.show(text_filter.close(cut_off=whole.truncated))
        dialect.opens_thinking |= text_filter.unopened_thought
        # A server that has parsed the calls may leave their markup in the text as well.
        calls = whole.tool_calls or (text_filter.calls if offered else ())
        return replace(
            whole,
            text="".join(ask.shown),
            tool_calls=tuple(calls),
            reasoning=whole.reasoning or text_filter.reasoning.strip(),
            model=dialect.link.label,
        )


def _estimated(completion: Completion, prompt_bytes: int) -> Completion:
    """Return a completion with a guess at the tokens that its server did not count."""
    calls = "".join(call.name + call.arguments for call in completion.tool_calls)
    written = len(f"{completion.reasoning}{completion.text}{calls}".encode(errors="replace"))
    tokens = (-(-size // trim.BYTES_PER_TOKEN) for size in (prompt_bytes, written))
    return replace(completion, usage=Usage(*tokens))
