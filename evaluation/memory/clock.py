"""A clock that stands still until it is moved."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar
from unittest.mock import patch

import time_machine

from hestia.agent.conversation import Conversations

T = TypeVar("T")

_FINE_WAIT_S = 300
_FINE_STEP_S, _COARSE_STEP_S = 10, 60


class Clock:
    """The time of day is frozen. Timeouts still run, and moving the clock brings them nearer."""

    def __init__(self, traveller: Any) -> None:
        self._traveller = traveller
        self._skipped_s = 0.0
        self._monotonic = time.monotonic

    def monotonic(self) -> float:
        """Stand in for `time.monotonic`."""
        return self._monotonic() + self._skipped_s

    def set(self, at: datetime) -> None:
        """Make it this time, with no time passing."""
        self._traveller.move_to(at.timestamp())

    async def expire(self, seconds: float) -> None:
        """Let timeouts run down, and leave the time of day."""
        self._skipped_s += seconds
        await settle()

    async def leap(self, seconds: float) -> None:
        """Let time pass at one stroke. What fell due on the way is late."""
        self._traveller.shift(seconds)
        await self.expire(max(1, seconds))  # The queue is polled.

    async def wait(self, seconds: float) -> None:
        """Let time pass, and whatever falls due happen. A long wait passes a minute at a time."""
        await settle()
        step_s = _FINE_STEP_S if seconds <= _FINE_WAIT_S else _COARSE_STEP_S
        while seconds > 0:
            await self.leap(min(step_s, seconds))
            seconds -= step_s

    async def hurry(self, work: Awaitable[T]) -> T:
        """Finish work without waiting out its timeouts. It must not need a real socket."""
        task = asyncio.ensure_future(work)
        await settle()
        while not task.done():
            await self.expire(1)
        return task.result()


async def settle() -> None:
    """Return once every other task waits for something."""
    ready = asyncio.get_running_loop()._ready  # type: ignore[attr-defined]
    await asyncio.sleep(0)
    await asyncio.sleep(0)  # Timers that were due have only now been run.
    while ready:  # noqa: ASYNC110 (the loop has no event for being idle)
        await asyncio.sleep(0)


@contextmanager
def frozen(at: datetime) -> Iterator[Clock]:
    """Freeze the time. Work for threads is done in the loop, so that its order is fixed too."""
    loop = asyncio.get_running_loop()

    def in_the_loop(_: object, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        future = loop.create_future()
        try:
            future.set_result(function(*arguments))
        except Exception as err:  # noqa: BLE001 (it is passed on)
            future.set_exception(err)
        return future

    with time_machine.travel(at.timestamp(), tick=False) as traveller:
        clock = Clock(traveller)
        with (
            # The queue tells that the clock was set by comparing it with `clock_gettime`.
            patch.multiple(time, monotonic=clock.monotonic, clock_gettime=lambda _: time.time()),
            patch.object(Conversations.__init__, "__defaults__", (clock.monotonic,)),
            patch.object(loop, "run_in_executor", in_the_loop),
        ):
            yield clock
