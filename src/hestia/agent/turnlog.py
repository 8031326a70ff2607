"""One line of JSON for each turn: how it went, and never what was said."""

import asyncio
import json
import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hestia.agent.stats import Stats, summarise, summarise_days
from hestia.errors import HestiaError
from hestia.files import append_line
from hestia.logs import RedactingFormatter

if TYPE_CHECKING:
    from hestia.agent.turn import Turn

_LOGGER = logging.getLogger(__name__)

LOG_FILE = "logs/turns.jsonl"
MAX_BYTES = 10_000_000

_OPENING = b'{"ts":"'


class TurnLog:
    """Writes on a thread of its own, so that no reply waits for the disk."""

    def __init__(self, directory: Path, secrets: Iterable[str]) -> None:
        self._directory = directory
        self._redactor = RedactingFormatter()
        self._redactor.hide(secrets)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="hestia-turns")
        self._warned = False
        self._past: dict[datetime, dict[str, Any]] = {}
        """The figures of days that are over, by their first moment."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown()

    async def observe(self, turn: "Turn") -> None:
        """Log a turn that has ended."""
        route, usage = turn.route, turn.usage
        entry = {
            "ts": _stamp(datetime.now(UTC)),
            "channel": turn.request.origin.channel,
            "used_model": turn.used_model,
            "understood": turn.understood,
            "local": route.local,
            "model": route.answered_by,
            "outcome": turn.outcome,
            "elapsed_ms": _ms(time.monotonic() - turn.started),
            "first_text_ms": None if turn.first_text_s is None else _ms(turn.first_text_s),
            "prompt_tokens": usage.prompt_tokens,
            "completion_tokens": usage.completion_tokens,
            "tools_called": turn.tools_called,
            "calls": [
                {
                    "model": each.model,
                    "elapsed_ms": _ms(each.elapsed_s),
                    "prompt_tokens": each.usage.prompt_tokens,
                    "completion_tokens": each.usage.completion_tokens,
                    "error": each.fault,
                }
                for each in route.attempts
            ],
        }
        with suppress(RuntimeError):  # The profile has closed under a turn that was cancelled.
            self._thread.submit(self._write, entry)

    async def stats(self) -> Stats:
        """Sum up what has been logged, this process's last turn included."""
        return await asyncio.wrap_future(self._thread.submit(summarise, read_log(self._directory)))

    async def days(self, now: datetime, count: int) -> list[dict[str, Any]]:
        """Sum up each of the last days, today last. One that is over is summed up only once."""
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
        starts = [midnight - timedelta(back) for back in reversed(range(count))]
        past = self._past
        lines = read_log(self._directory, next((s for s in starts if s not in past), midnight))
        found = await asyncio.wrap_future(self._thread.submit(summarise_days, lines, now.tzinfo))
        days = [
            past.get(start) or {"day": f"{start:%Y-%m-%d}", **found[start.date()].data()}
            for start in starts
        ]
        self._past = dict(zip(starts[:-1], days, strict=False))
        return days

    def _write(self, entry: dict[str, Any]) -> None:
        path = self._directory / LOG_FILE
        try:
            append_line(path, json.dumps(self._redacted(entry), separators=(",", ":")), MAX_BYTES)
        except HestiaError as err:
            if not self._warned:
                _LOGGER.error("Turns are not being logged to %s: %s", path, err)
            self._warned = True

    def _redacted(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v if k == "ts" else self._redacted(v) for k, v in value.items()}
        if isinstance(value, list):
            return [self._redacted(each) for each in value]
        return self._redactor.redact(value) if isinstance(value, str) else value


def read_log(directory: Path, since: datetime | None = None) -> Iterator[bytes]:
    """Yield the lines, the oldest first."""
    path = directory / LOG_FILE
    # A line opens with its time, so an earlier one is passed over without being parsed.
    first = _OPENING + (_stamp(since).encode() if since else b"")
    for each in (Path(f"{path}.1"), path):
        try:
            with each.open("rb") as file:
                yield from (line for line in file if not _OPENING <= line < first)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as err:
            raise HestiaError(
                f"Cannot read {each}: {err.strerror}. Check its permissions."
            ) from err


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 1)
