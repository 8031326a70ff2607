"""Keep the home in memory honest: play the same cases there and in a real Home Assistant."""

import json
import re
from collections.abc import Iterable
from typing import Any
from unittest.mock import patch

from evaluation import players
from evaluation.cases import Suite, Turn
from evaluation.run import Result, play
from evaluation.stage import Stage, open_memory_stage, open_stage
from hestia.home.connection import Connection
from hestia.origin import Origin

# The clock goes on between the two runs.
_TIME = re.compile(r"\d{1,2}:\d\d(:[\d.]+)?( [AP]M)?")

_Played = tuple[Result, list[str]]


async def compare(suites: Iterable[Suite]) -> tuple[list[Result], list[str]]:
    """Return the real results, and each case whose replies, calls or verdict differ in memory."""
    results, differences = [], []
    for suite in suites:
        async with open_stage(suite) as stage:
            real = await _transcripts(stage)
        async with open_memory_stage(suite) as stage:
            in_memory = await _transcripts(stage)
        for (result, there), (_, here) in zip(real, in_memory, strict=True):
            results.append(result)
            if there != here:
                differences.append(f"{suite.name}: {result.said}\n  real {there}\n  here {here}")
    return results, differences


async def _transcripts(stage: Stage) -> list[_Played]:
    played, calls, lines = [], [], []
    request = Connection.request

    async def note_call(self: Connection, command: str, **fields: Any) -> Any:
        if command == "call_service":
            calls.append(json.dumps(fields, sort_keys=True))
        return await request(self, command, **fields)

    async with players.hestia(stage) as answer:

        async def note_turn(turn: Turn, origin: Origin) -> str:
            with patch.object(Connection, "request", note_call):
                reply = await answer(turn, origin)
            tells_time = any(_TIME.search(group) for group in turn.reply)
            lines.extend([*([] if tells_time else [reply]), *calls])
            calls.clear()
            return reply

        for category, cases in stage.suite.cases.items():
            for case in cases:
                result = await play(stage, note_turn, category, case)
                played.append((result, [result.verdict, *(_TIME.sub("", x) for x in lines)]))
                lines.clear()
    return played
