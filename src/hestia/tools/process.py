"""Run a program within bounds of time and output, and leave none of its children behind."""

import asyncio
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hestia.background import wait_at_most

KEPT_BYTES = 4000
"""How much of each end of a stream is kept."""
MAX_OUTPUT_BYTES = 32_000_000
"""A program that prints more is stopped."""
DRAIN_S = 2.0


@dataclass(frozen=True, slots=True)
class Finished:
    """What became of a program."""

    exit_code: int | None
    stdout: str
    stderr: str
    stopped: str | None = None
    """Why it did not get to end by itself."""


class _Stream:
    """Keeps the two ends of what a program prints."""

    def __init__(self) -> None:
        self.size = 0
        self._kept = bytearray()

    def add(self, data: bytes) -> None:
        self.size += len(data)
        self._kept += data
        del self._kept[KEPT_BYTES:-KEPT_BYTES]

    def text(self) -> str:
        left_out = self.size - len(self._kept)
        gap = f"\n[{left_out} bytes left out]\n".encode() if left_out else b""
        return (self._kept[:KEPT_BYTES] + gap + self._kept[KEPT_BYTES:]).decode(errors="replace")


class _Watcher(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.streams = {1: _Stream(), 2: _Stream()}
        self.flooded = False
        self.over = asyncio.Event()
        self.closed = asyncio.Event()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.streams[fd].add(data)
        if self.streams[fd].size > MAX_OUTPUT_BYTES:
            self.flooded = True
            self.over.set()

    def process_exited(self) -> None:
        self.over.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


async def run(
    arguments: Sequence[str], folder: Path, environment: Mapping[str, str], timeout_s: float
) -> Finished:
    """Run a program to its end. Raises `OSError` if it cannot start."""
    transport, watcher = await asyncio.get_running_loop().subprocess_exec(
        _Watcher,
        *arguments,
        stdin=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
    )
    stopped = None
    try:
        await asyncio.wait_for(watcher.over.wait(), timeout_s)
    except TimeoutError:
        stopped = f"It was stopped after {timeout_s:g} s."
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(transport.get_pid(), signal.SIGKILL)
        try:
            # Outside a sandbox, a child that left the group can hold the pipes open for ever.
            await wait_at_most(watcher.closed.wait(), DRAIN_S)
        finally:
            transport.close()
    if watcher.flooded:
        stopped = "It was stopped for printing too much."
    code = None if stopped else transport.get_returncode()
    return Finished(code, watcher.streams[1].text(), watcher.streams[2].text(), stopped)
