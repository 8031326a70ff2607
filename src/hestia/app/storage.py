"""Look after the database: prune it, check it, and tell the household when it is in trouble."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from hestia.app.wiring import Role, Wiring
from hestia.background import in_background
from hestia.errors import HestiaError, StoreError
from hestia.replies.phrases import phrases_for
from hestia.store import damage
from hestia.store.restored import UNTOLD
from hestia.store.retention import DAY_S, FIRST_S, keep_pruned
from hestia.wake.delivery import Message
from hestia.wake.wakes import NOTIFICATION, Destination, Kind, Wake

_LOGGER = logging.getLogger(__name__)

TICK_S = 2
ROOM_BYTES = 200_000
"""What must fit for a disk to count as usable again."""


async def add(wiring: Wiring) -> None:
    """Start the work. A one-off is gone before it would begin, unless it is embedded."""
    monitor = _Monitor(wiring)
    work: list[Callable[[], Awaitable[None]]] = [
        partial(keep_pruned, wiring.store, wiring.settings.retention)
    ]
    if wiring.role is not Role.ONE_OFF:
        wiring.checks["storage"] = monitor.check
        work += [monitor.report, monitor.examine]
    for each in work:
        await wiring.stack.enter_async_context(in_background(each))


class _Monitor:
    def __init__(self, wiring: Wiring) -> None:
        self._store = wiring.store
        self._scheduler = wiring.scheduler
        self._told_full = False

    def check(self) -> dict[str, str]:
        """Return the part of `/health/detailed`. Damage shows there for a day."""
        problem = self._store.full
        with suppress(OSError):
            for report in damage.reports(self._store.path)[-1:]:
                if abs(time.time() - report.stat().st_mtime) < DAY_S:
                    problem = problem or report.read_text("utf-8", "replace").strip()
        return {"status": "degraded", "detail": problem} if problem else {"status": "ok"}

    async def examine(self) -> None:
        """Find damage before the day on which the damaged row is needed."""
        await asyncio.sleep(FIRST_S)
        while True:
            await self._store.examine()
            await asyncio.sleep(DAY_S)

    async def report(self) -> None:
        """Pass on what any process has found."""
        while True:
            if self._store.full:
                await self._look_for_room()
            elif await self._store.read("SELECT 1 FROM wake_state WHERE name = ?", [UNTOLD]):
                await self._scheduler.queue.change(partial(self._tell, await self._places()))
            await asyncio.sleep(TICK_S)

    async def _places(self) -> list[Destination | None]:
        bound = await self._scheduler.queue.bound()
        if self._scheduler.routes.home is None:
            return [bound]
        return list({Destination(NOTIFICATION), bound or Destination(NOTIFICATION)})

    def _tell(self, places: list[Destination | None], db: sqlite3.Connection) -> None:
        queue, name = self._scheduler.queue, (UNTOLD,)
        if row := db.execute("SELECT value FROM wake_state WHERE name = ?", name).fetchone():
            db.execute("DELETE FROM wake_state WHERE name = ?", name)
            for place in places:
                queue.insert(db, Wake(Kind.MESSAGE, queue.clock(), row[0], place))

    async def _look_for_room(self) -> None:
        fill = "REPLACE INTO wake_state VALUES ('room', zeroblob(?))"
        free = "DELETE FROM wake_state WHERE name = 'room'"
        try:
            await self._store.write(lambda db: db.execute(fill, (ROOM_BYTES,)).close())
            await self._store.write(lambda db: db.execute(free).close())
        except StoreError:
            # Not through the queue, which is on that disk.
            if not self._told_full and (
                courier := self._scheduler.routes.couriers.get(NOTIFICATION)
            ):
                with suppress(HestiaError):
                    text = phrases_for(None).say("disk.full")
                    await courier.send("", Message(text, id="disk"))
                    self._told_full = True
        else:
            _LOGGER.info("The disk takes writes again.")
            self._store.full, self._told_full = None, False
