"""The part of a brain that Hestia keeps in its database: the archive, jobs and watches."""

import asyncio
import sqlite3
import tempfile
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from hestia.brain.homes import Folder
from hestia.errors import StoreError
from hestia.memory import archive
from hestia.memory.facts import Fact
from hestia.store import DATABASE_FILE, Store
from hestia.store.schema import BUSY_TIMEOUT_S
from hestia.wake.jobs import Job, Jobs
from hestia.wake.queue import Queue
from hestia.wake.watches import Watch, Watches
from hestia.wake.zones import Zones

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Marks:
    """What finds the rows of an install again. It is known before they are written."""

    facts: list[tuple[str, str, str]] = field(default_factory=list)
    jobs: list[str] = field(default_factory=list)
    watches: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Records:
    """Rows that a database holds, or is to gain."""

    facts: list[Fact] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    watches: list[Watch] = field(default_factory=list)
    reminders: int = 0

    def __bool__(self) -> bool:
        return bool(self.facts or self.jobs or self.watches)

    @property
    def marks(self) -> Marks:
        """Return what finds these rows."""
        return Marks(
            [fact.identity for fact in self.facts],
            [job.id for job in self.jobs],
            [watch.id for watch in self.watches],
        )


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine to its end, whether or not the caller has an event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def read_records(folder: Folder) -> Records:
    """Return a home's rows. They come from a copy, because opening a database may migrate it."""
    path = _database(folder)
    if not path.exists():
        return Records()

    async def read(store: Store) -> Records:
        queue = Queue(store)
        return Records(
            await archive.Archive(store).everything(),
            await Jobs(queue, Zones(store)).all(),
            await Watches(queue).all(),
            len(await queue.waiting()),
        )

    # Even a reader leaves a log behind, unless it promises that nobody is writing.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with tempfile.TemporaryDirectory(prefix="hestia-brain-") as scratch:
        copy = Path(scratch, DATABASE_FILE)
        try:
            source = sqlite3.connect(f"{path.as_uri()}?{mode}", timeout=BUSY_TIMEOUT_S, uri=True)
            with closing(source), closing(sqlite3.connect(copy)) as destination:
                source.backup(destination)
        except sqlite3.Error as err:
            raise StoreError(f"Cannot read {path}: {err}. Check it, and the free space.") from err
        return _using(copy, read)


def add_records(folder: Folder, records: Records) -> None:
    """Add rows, all or none."""

    async def add(store: Store) -> None:
        queue = Queue(store)
        jobs = Jobs(queue, Zones(store))
        checked = [await jobs.checked(job) for job in records.jobs]

        def insert(db: sqlite3.Connection) -> None:
            archive.insert(db, records.facts)
            jobs.insert(db, checked)
            for watch in records.watches:
                Watches(queue).insert(db, watch)

        await queue.change(insert)

    if records:
        _using(_database(folder), add)


def remove_records(folder: Folder, marks: Marks) -> None:
    """Remove whichever of an install's rows are there."""

    async def remove(store: Store) -> None:
        facts, wanted = archive.Archive(store), set(marks.facts)
        await facts.remove([fact for fact in await facts.everything() if fact.identity in wanted])
        for job_id in marks.jobs:
            await Jobs(Queue(store), Zones(store)).remove(job_id)
        await Watches(Queue(store)).remove(marks.watches)

    if marks != Marks() and _database(folder).exists():
        _using(_database(folder), remove)


def _database(folder: Folder) -> Path:
    folder.locate(f"{DATABASE_FILE}.lock")
    return folder.locate(DATABASE_FILE)


def _using(path: Path, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        async with Store(path) as store:
            return await work(store)

    return wait_for(run())
