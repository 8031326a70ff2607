"""Hestia's own state: one SQLite database for each profile."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self, TypeVar

from hestia.errors import StoreError
from hestia.store import damage
from hestia.store.database import Database
from hestia.store.errors import SUSPECT, is_damage, is_lack_of_space
from hestia.store.schema import read_only

_LOGGER = logging.getLogger(__name__)

DATABASE_FILE = "hestia.db"

T = TypeVar("T")


class Store:
    """A database that several processes may share. All of its work runs on one thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.full: str | None = None
        """Why writing fails, from when the disk has refused until somebody finds room again."""
        self.listeners: list[Callable[[], None]] = []
        """Called after each write of this process."""
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="hestia-store")
        self._database = Database(path)

    async def __aenter__(self) -> Self:
        try:
            await self._run(self._database.connection)
        except BaseException as err:
            if self.full is None:
                self._thread.shutdown(wait=False)
                raise
            # The lights need no database. Each later use tries again to open it.
            _LOGGER.error("%s", err)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._run(self._database.close)
        self._thread.shutdown()

    async def read(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        """Return the rows of a query."""
        return await self._run(self._database.read, sql, values)

    async def write(self, work: Callable[[sqlite3.Connection], T], *, durable: bool = False) -> T:
        """Run `work` as one transaction.

        Any write survives the end of this process. A durable one is flushed to the disk before
        this returns, so it survives a power cut too.
        """
        result: T = await self._run(self._database.write, work, durable)
        for listener in self.listeners:
            listener()
        return result

    def write_behind(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Begin to write a note that may be lost, without waiting. Every later read sees it."""

        def attempt() -> None:
            try:
                self._database.write(work, durable=False)
            except (sqlite3.Error, OSError, StoreError) as err:
                _LOGGER.debug("A note was not stored. %s", self._explained(err))

        asyncio.get_running_loop().run_in_executor(self._thread, attempt)

    async def version(self) -> tuple[int, int]:
        """Return something that changes when another process writes, or the file is replaced."""
        rows = await self.read("PRAGMA data_version")
        return self._database.openings, rows[0][0]

    async def examine(self) -> None:
        """Read every page, beside other work, and back the database up or else replace it."""

        def find_damage() -> Exception | None:
            try:
                with read_only(self.path) as db:
                    damage.examine(db)
                    damage.back_up(db, self.path.resolve())
            except (*SUSPECT, OSError) as err:
                if is_damage(err):
                    return err
                if is_lack_of_space(err):
                    _LOGGER.warning("There is no room to back up %s.", self.path)
                    return None
                raise self._explained(err) from err
            return None

        opening, _ = await self.version()
        if cause := await asyncio.to_thread(find_damage):
            await self._run(self._database.replace, opening, cause)

    async def _run(self, function: Callable[..., T], *arguments: Any) -> T:
        job = asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)
        job.add_done_callback(lambda _: job.cancelled() or job.exception())  # If nobody waits.
        try:
            # A write that was asked for goes ahead, even if the turn that asked is cancelled.
            return await asyncio.shield(job)
        except (sqlite3.Error, OSError) as err:
            raise self._explained(err) from err

    def _explained(self, err: Exception) -> StoreError:
        problem = f"Cannot use {self.path}: {err}. Check its permissions and the free space."
        if is_lack_of_space(err):
            self.full = problem
        return StoreError(problem)
