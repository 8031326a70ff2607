"""Work that goes on for as long as Hestia runs, and must not end unnoticed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from hestia.errors import HestiaError

_LOGGER = logging.getLogger(__name__)

RESTART_S = (1, 2, 5, 15)
"""The waits between failures in a row."""
STEADY_S = 60


async def keep_doing(work: Callable[[], Awaitable[None]]) -> None:
    """Run `work` until it returns or this is cancelled. If it fails, say so and start it again."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    failures, last = 0, ""
    while True:
        began = loop.time()
        try:
            await work()
        except (Exception, asyncio.CancelledError) as err:
            # Awaiting something that somebody else cancelled is a failure like any other.
            if task is None or task.cancelling():
                raise
            failures = 1 if loop.time() - began > STEADY_S else failures + 1
            if failures == 1 or repr(err) != last:
                trace = None if isinstance(err, HestiaError) else err
                _LOGGER.error("Background work failed, and starts again. %s", err, exc_info=trace)
            last = repr(err)
        else:
            return
        await asyncio.sleep(RESTART_S[min(failures, len(RESTART_S)) - 1])


async def wait_at_most(waiting: Awaitable[object], limit_s: float | None) -> None:
    """Return when something is over, or else when the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(limit_s):
            await waiting


@asynccontextmanager
async def in_background(work: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Keep doing `work` while the block runs."""
    task = asyncio.create_task(keep_doing(work))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
