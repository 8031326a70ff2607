"""Hand each wake to a handler when it is due, for as long as this process holds the lease."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Self

from hestia.background import keep_doing, wait_at_most
from hestia.errors import HestiaError, StoreError
from hestia.wake.jumps import Jumps
from hestia.wake.lease import Lease
from hestia.wake.queue import BACKOFF_STEP_S, Done, Queue
from hestia.wake.wakes import Wake
from hestia.wake.zones import Zone

_LOGGER = logging.getLogger(__name__)

POLL_S = 0.5
"""How soon another process's write, or a jump of the clock, is noticed."""
GRACE_S = 3
"""How long a delivery may go on after the order to stop."""
STORE_RETRY_S = 2
"""How soon a database that could not be written is tried again."""

Handler = Callable[[Wake], Awaitable[Done]]
"""Does what a wake is for. A `HestiaError` keeps it queued, with the message as the reason."""
Duty = Callable[[], Coroutine[Any, Any, None]]
"""Work for the holder of the lease. It runs until cancelled, and is started again if it fails."""


class Runner:
    """Each lane has a task of its own, so a slow or dead chat holds up no other."""

    def __init__(
        self,
        queue: Queue,
        lease: Lease,
        handle: Handler,
        zone: Zone,
        serves: Callable[[str], bool] = lambda _: True,
        *,
        in_turn: bool = False,
    ) -> None:
        """Run the lanes that `serves` picks. That of a chat begins with its destination's key.

        `in_turn` runs one wake at a time, the oldest first, for lanes that all end in one chat.
        """
        self.duties: list[Duty] = []
        self.running = False
        """Whether this process holds the lease."""
        self._queue = queue
        self._lease = lease
        self._handle = handle
        self._zone = zone
        self._serves = serves
        self._in_turn = in_turn
        self._lanes: dict[str, asyncio.Task[None]] = {}
        self._in_hand: set[str] = set()
        self._unrecorded: dict[str, tuple[Wake, Done]] = {}
        """Wakes that are over, though the disk has not yet taken note."""
        self._trouble = ""
        self._checked_at = 0.0
        """The last reading of the clock in which any jump has been allowed for."""
        self._eager = False
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None]

    async def __aenter__(self) -> Self:
        self._queue.listeners.append(self._changed.set)
        # At once, so that the first turn already finds that somebody runs its wakes.
        self.running = self._lease.take()
        self._task = asyncio.create_task(keep_doing(self._run))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._queue.listeners.remove(self._changed.set)
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)
        self._lease.release()

    def hurry(self) -> None:
        """Try what has been put off, now that it may get through."""
        self._eager = True
        self._changed.set()

    async def _run(self) -> None:
        while True:
            if self._lease.take():
                await self._hold()
                self._lease.release()
            await asyncio.sleep(POLL_S)

    async def _hold(self) -> None:
        self.running = True
        duties = [asyncio.create_task(keep_doing(duty)) for duty in self.duties]
        try:
            await self._watch()
        finally:
            self.running = False
            await self._wind_down(duties)

    async def _watch(self) -> None:
        seen, scanned_at, look_at = None, 0.0, 0.0
        jumps = Jumps(self._queue, self._may_move)
        await jumps.begin()
        while not self._lease.wanted_elsewhere():
            await self._record()
            version = await self._queue.store.version()
            with suppress(StoreError):
                if await jumps.follow() or seen is None:
                    self._changed.set()
                    await jumps.recall(self._zone)
            now = self._checked_at = self._queue.clock()
            if self._changed.is_set() or version != seen or not scanned_at <= now < look_at:
                self._changed.clear()
                busy = set(self._lanes)
                # A new holder may reach what the last could not, such as a terminal.
                eager, self._eager = self._eager or seen is None, False
                lanes, look_at = await self._queue.lanes(now, eager=eager)
                seen, scanned_at = version, now
                for lane in lanes[: 0 if busy else 1] if self._in_turn else lanes:
                    # A lane that ended during the scan may have been postponed since.
                    if lane not in busy and self._serves(lane):
                        self._lanes[lane] = asyncio.create_task(self._drain(lane))
            await wait_at_most(self._changed.wait(), min(POLL_S, look_at - self._queue.clock()))

    def _may_move(self, lane: str, wake_id: str) -> bool:
        return self._serves(lane) and wake_id not in {*self._in_hand, *self._unrecorded}

    async def _wind_down(self, duties: list[asyncio.Task[None]]) -> None:
        lanes = list(self._lanes.values())
        for duty in duties:
            duty.cancel()
        try:
            if lanes:
                await asyncio.wait(lanes, timeout=GRACE_S)
        finally:
            for lane in lanes:
                lane.cancel()
            await asyncio.gather(*lanes, *duties, return_exceptions=True)
            self._lanes.clear()
            await self._record()

    async def _drain(self, lane: str) -> None:
        try:
            while self.running and (wake := await self._next(lane)):
                self._in_hand.add(wake.id)
                try:
                    if not await self._attempt(wake) or self._in_turn:
                        break
                finally:
                    self._in_hand.remove(wake.id)
            if self._unrecorded:  # The lane still looks due, and would start again at once.
                await asyncio.sleep(POLL_S)
        except StoreError as err:
            self._complain(err)
            await asyncio.sleep(STORE_RETRY_S)
        except Exception:
            _LOGGER.exception("The wakes for %s are held up", lane)
            await asyncio.sleep(BACKOFF_STEP_S)
        finally:
            self._lanes.pop(lane, None)
            self._changed.set()

    async def _next(self, lane: str) -> Wake | None:
        now = min(self._checked_at, self._queue.clock())
        return await self._queue.head(lane, now, set(self._unrecorded))

    async def _attempt(self, wake: Wake) -> bool:
        try:
            done = await self._handle(wake)
        except StoreError:
            raise
        except HestiaError as err:
            if str(err) != wake.error:
                _LOGGER.warning("Wake %s has to wait. %s", wake.id, err)
            reason = str(err)
        except Exception:
            _LOGGER.exception("Wake %s failed", wake.id)
            reason = "Something went wrong inside Hestia. See its log."
        else:
            # With a full disk, starting over would send the same message again and again.
            self._unrecorded[wake.id] = wake, done
            await self._finish(wake, done)
            return True
        try:
            await self._queue.postpone(wake, reason)
        except StoreError as err:
            self._complain(err)
            await asyncio.sleep(BACKOFF_STEP_S)
        return False

    async def _record(self) -> None:
        """Try again to put on record what is over."""
        for wake, done in list(self._unrecorded.values()):
            if wake.id not in self._in_hand and not await self._finish(wake, done):
                return

    async def _finish(self, wake: Wake, done: Done) -> bool:
        # However many times were missed, one delivery stands for them all.
        now = max(wake.at, self._queue.clock())
        try:
            again_at = wake.after(now, await self._zone()) if wake.repeat else None
            await self._queue.finish(wake, done, again_at)
        except Exception as err:  # noqa: BLE001 (it is logged)
            self._complain(err)
            return False
        del self._unrecorded[wake.id]
        self._trouble = ""
        return True

    def _complain(self, err: Exception) -> None:
        if str(err) != self._trouble:
            unforeseen = None if isinstance(err, StoreError) else err
            _LOGGER.error("Wakes cannot be put on record. %s", err, exc_info=unforeseen)
        self._trouble = str(err)
