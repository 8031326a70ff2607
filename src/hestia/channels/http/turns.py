"""The turns that are running: how many may, and how they end at shutdown."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from hestia.agent.events import Listener, OnReply, Outcome, Reply, Request
from hestia.channels.host import Host
from hestia.channels.http.errors import ApiError

_LOGGER = logging.getLogger(__name__)
_RETRY_SOON = {"Retry-After": "1"}

Turn = asyncio.Task[Reply]


class Turns:
    """Runs each turn as a task of its own, so that it can outlive its connection."""

    def __init__(self, limit: int) -> None:
        self.draining = False
        self._limit = limit
        self._running: set[Turn] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(
        self,
        host: Host,
        request: Request,
        listener: Listener | None = None,
        on_reply: OnReply | None = None,
    ) -> Turn:
        """Begin a turn, or raise the `ApiError` that says why not now."""
        return self.run(partial(host.agent.run, request, listener, on_reply))

    def run(self, work: Callable[[], Awaitable[Reply]]) -> Turn:
        """Do the same for a turn of any kind."""
        if self.draining:
            raise ApiError(503, "Hestia is shutting down", "gateway_draining", headers=_RETRY_SOON)
        if 0 < self._limit <= len(self._running):
            message = f"Too many concurrent runs (max {self._limit})"
            raise ApiError(429, message, "rate_limit_exceeded", headers=_RETRY_SOON)
        turn = asyncio.ensure_future(work())
        self._running.add(turn)
        turn.add_done_callback(self._finished)
        return turn

    async def lull(self, grace_s: float) -> None:
        """Wait for the turns that are running now, but not for long."""
        if self._running:
            await asyncio.wait(self._running, timeout=grace_s)

    async def drain(self, grace_s: float) -> None:
        """Refuse new turns, let the running ones finish for a while, and cancel the rest."""
        self.draining = True
        if not self._running:
            return
        _LOGGER.info("Waiting up to %g s for %d running turns", grace_s, len(self._running))
        _, late = await asyncio.wait(self._running, timeout=grace_s)
        for turn in late:
            turn.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    def _finished(self, turn: Turn) -> None:
        self._running.discard(turn)
        if not turn.cancelled() and (err := turn.exception()):
            _LOGGER.error("A turn failed unexpectedly", exc_info=err)


def reply_of(turn: Turn) -> Reply:
    """Return how a finished turn ended. One that was cut off may have acted, so it is partial."""
    if turn.cancelled():
        return Reply("", Outcome.PARTIAL, "Hestia was stopped before it had finished.")
    if turn.exception():
        return Reply("", Outcome.PARTIAL, "Something went wrong inside Hestia. See its log.")
    return turn.result()
