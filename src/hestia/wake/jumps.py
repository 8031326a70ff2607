"""Keep the queue right when the clock is set, as it is after each boot of a Raspberry Pi."""

import logging
import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace

from hestia.wake.queue import KEPT_LOG_ROWS, Queue, rewrite
from hestia.wake.schedules import DAY_S
from hestia.wake.wakes import STALE_S, Wake
from hestia.wake.zones import Zone

_LOGGER = logging.getLogger(__name__)

MIN_JUMP_S = 5
# Unlike `time.monotonic`, these go on while a laptop sleeps.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


class Jumps:
    """Through a jump, "in ten minutes" keeps its length, and "at six" keeps its time."""

    def __init__(self, queue: Queue, may_move: Callable[[str, str], bool]) -> None:
        """`may_move` is given a wake's lane and its id."""
        self._queue = queue
        self._may_move = may_move
        self._at, self._offset = read_clocks()
        self._inherited: set[str] = set()

    async def begin(self) -> None:
        """Note the wakes that are there already. The clock may be on its way back to theirs."""
        self._inherited = {row[0] for row in await self._queue.store.read("SELECT id FROM wakes")}

    async def follow(self) -> bool:
        """Return whether the clock has jumped since the last call, and if so move what has to."""
        now, offset = read_clocks()
        jump_s = offset - self._offset
        if jumped := abs(jump_s) >= MIN_JUMP_S:
            await self._queue.store.write(lambda db: self._shift(db, jump_s, now), durable=True)
            _LOGGER.warning("The clock has jumped by %+.0f s.", jump_s)
        self._at, self._offset = now, offset
        return jumped

    def _shift(self, db: sqlite3.Connection, jump_s: float, now: float) -> None:
        for lane, data in db.execute("SELECT lane, data FROM wakes").fetchall():
            wake = Wake.from_json(data)
            set_since = self._at + jump_s <= wake.created <= now + 1
            movable = wake.id not in self._inherited and self._may_move(lane, wake.id)
            if wake.counts_down and movable and not set_since:
                moved = replace(wake, at=wake.at + jump_s, created=wake.created + jump_s)
                # A virtual machine that was paused sees a jump too, though the hours did go by.
                stale = wake.confirmed and jump_s > STALE_S
                rewrite(db, replace(moved, doubted=True) if stale else moved)

    async def recall(self, zone: Zone) -> None:
        """Bring back the repeating wakes that a clock which ran far ahead has left out there."""
        queue, now = self._queue, self._queue.clock()
        sql = "SELECT 1 FROM wake_log WHERE at > ? LIMIT 1"
        if not await queue.store.read(sql, (now + DAY_S,)):
            return
        # The first time of each that was run on such a clock. It does not come a second time.
        early: dict[str, float] = {}
        back_on_time: set[str] = set()
        for each in await queue.log(KEPT_LOG_ROWS):
            wake = each.wake
            if each.at <= now + DAY_S:
                back_on_time.add(wake.id)
            elif wake.id not in back_on_time and each.at > wake.at + DAY_S and wake.created <= now:
                early[wake.id] = wake.at
        local = await zone()

        def recall(db: sqlite3.Connection) -> None:
            for lane, data in db.execute("SELECT lane, data FROM wakes").fetchall():
                wake = Wake.from_json(data)
                if wake.repeat and wake.id in early and self._may_move(lane, wake.id):
                    at = wake.after(max(now, early[wake.id]), local)
                    if at and at < wake.at:
                        rewrite(db, replace(wake, at=at))

        await queue.store.write(recall, durable=True)


def read_clocks() -> tuple[float, float]:
    """Return the time, and how far it is ahead of a clock that nobody can set."""
    while True:
        before, now, after = time.clock_gettime(_STEADY), time.time(), time.clock_gettime(_STEADY)
        if after - before < 1:  # Or else this process was held up in between.
            return now, now - after
