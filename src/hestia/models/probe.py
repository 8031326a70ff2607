"""Find out what a model can do, by asking it."""

import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from hestia.models.caller import Ask
from hestia.models.catalog import Link
from hestia.models.faults import CallError, Fault
from hestia.models.types import Completion, unheard

Asker = Callable[[Link, Ask], Awaitable[Completion]]
"""Calls one model, with no stand-in."""

_TOOL = {
    "type": "function",
    "function": {
        "name": "get_temperature",
        "description": "Read the temperature of a room.",
        "parameters": {
            "type": "object",
            "properties": {"room": {"type": "string"}},
            "required": ["room"],
        },
    },
}
_QUESTION = {"role": "user", "content": "How warm is the attic? Use the tool."}
_READING = "17"


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether one ability works, and what was seen."""

    ok: bool
    text: str
    fault: Fault | None = None
    """Set if a request failed."""


async def answers(ask: Asker, link: Link) -> None:
    """Send one short message. Raises `CallError`."""
    await ask(link, Ask([{"role": "user", "content": "Reply with OK."}], (), unheard))


async def streams(ask: Asker, link: Link) -> Verdict:
    """Return whether text arrives in pieces. Raises `CallError` if none arrives."""
    started = time.monotonic()
    arrivals: list[float] = []

    async def hear(_: str) -> None:
        arrivals.append(time.monotonic() - started)

    request = {"role": "user", "content": "Count from one to ten, in words."}
    await ask(link, Ask([request], (), hear))
    if len(arrivals) < 2:
        return Verdict(False, "sent its answer in one piece, so speech will start late")
    return Verdict(True, f"streams, with the first words after {arrivals[0]:.1f} s")


async def calls_tools(ask: Asker, link: Link) -> Verdict:
    """Return whether the model makes a call, and then uses its result."""
    try:
        asked = await ask(link, Ask([_QUESTION], [_TOOL], unheard))
        if not asked.tool_calls:
            other = "false" if link.endpoint.native_tools else "true"
            return Verdict(
                False,
                "made no tool call, so it cannot act. Choose another model, "
                f"or try `tools: {other}` for its endpoint",
            )
        if not _is_right(asked):
            return Verdict(False, "made a wrong tool call. Choose a larger model")
        step = asked.with_results([f'{{"celsius": {_READING}}}'] * len(asked.tool_calls))
        told = await ask(link, Ask([_QUESTION, *step], [_TOOL], unheard))
    except CallError as err:
        return Verdict(False, f"{err.explained} when it was given a tool", err.fault)
    if _READING not in told.text:
        return Verdict(False, "called the tool and ignored its result. Choose a larger model")
    return Verdict(True, "calls tools, and reads their results")


def _is_right(asked: Completion) -> bool:
    call = asked.tool_calls[0]
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        room = json.loads(call.arguments)["room"]
        return call.name == "get_temperature" and "attic" in room.lower()
    return False
