"""One connection to a database that other processes use, and may replace. These calls block."""

import logging
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from hestia.errors import StoreError
from hestia.files import locked
from hestia.store import damage, seal
from hestia.store.errors import SUSPECT, DamageError, is_damage, is_lack_of_space
from hestia.store.restored import settle
from hestia.store.schema import BUSY_TIMEOUT_S, format_of, migrate, migrations

_LOGGER = logging.getLogger(__name__)

MAX_IDLE_LOG_BYTES = 8_000_000

T = TypeVar("T")


class Database:
    """Opens the file when it is first needed, and again whenever another has taken its name."""

    def __init__(self, path: Path) -> None:
        self.openings = 0
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        self._held = ExitStack()

    def connection(self) -> sqlite3.Connection:
        """Return the connection to the file that is now under the path."""
        if self._db is None or self._moved():
            with locked(self._path):
                try:
                    self._db = self._open()
                except BaseException:
                    self.close()
                    raise
            self.openings += 1
        return self._db

    def close(self) -> None:
        """Close it. SQLite leaves a file that has been moved as it is."""
        self._db = None
        self._held.close()

    def read(self, sql: str, values: Sequence[object]) -> list[sqlite3.Row]:
        """Return the rows of a query, from a new database if this one proves damaged."""
        try:
            return self.connection().execute(sql, values).fetchall()
        except SUSPECT as err:
            unopened = self._db is None and is_lack_of_space(err)
            if unopened and (rows := self._read_closed(sql, values)) is not None:
                return rows
            if not is_damage(err):
                raise
            self.replace(self.openings, err)
        return self.connection().execute(sql, values).fetchall()

    def write(self, work: Callable[[sqlite3.Connection], T], durable: bool) -> T:
        """Run `work` as one transaction, and never a second time."""
        db = self.connection()
        try:
            db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            db.execute("BEGIN IMMEDIATE")
            with db:
                format_of(db, self._path)
                result = work(db)
        except sqlite3.DatabaseError as err:
            if is_lack_of_space(err):
                # Once its pages are in the database, the log's own space serves the next write.
                with suppress(sqlite3.Error):
                    db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            if not is_damage(err):
                raise
            self.replace(self.openings, err)
        else:
            # Whoever moved the file meanwhile may have read it before this was in it.
            if not self._moved():
                return result
        raise StoreError(f"{self._path} was damaged, and has just been replaced. Try again.")

    def replace(self, opening: int, cause: BaseException) -> None:
        """Set aside the file in which damage was found, unless somebody has already."""
        with locked(self._path):
            if opening == self.openings and not self._moved():
                self._set_aside(cause)
        self.connection()

    def _moved(self) -> bool:
        try:
            return self._file is None or not os.path.samestat(self._file, self._path.stat())
        except FileNotFoundError:
            return True

    def _set_aside(self, cause: BaseException) -> None:
        _LOGGER.error("%s is damaged: %s.", self._path, cause)
        damage.set_aside(self._path.resolve())
        self.close()

    def _open(self) -> sqlite3.Connection:
        self.close()
        try:
            return self._connect()
        except SUSPECT as err:
            if not is_damage(err):
                raise
            self._set_aside(err)
        return self._connect()

    def _connect(self) -> sqlite3.Connection:
        path = self._path.resolve()
        damage.provide(path)
        # Only its status: closing a descriptor for a database in use would drop SQLite's locks.
        self._file = path.stat()
        if not self._file.st_size:
            raise DamageError("it is empty")
        db = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None)
        self._held.callback(db.close)
        db.row_factory = sqlite3.Row
        migrate(db, self._path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA journal_size_limit = {MAX_IDLE_LOG_BYTES}")
        db.execute("PRAGMA foreign_keys = ON")
        seal.maintain(db, path)
        # This read also has SQLite find the log by its name, while nobody can move it.
        settle(db, path)
        return db

    def _read_closed(self, sql: str, values: Sequence[object]) -> list[sqlite3.Row] | None:
        """Read a database that a full disk keeps from being opened, if all of it is in its file."""
        path = self._path.resolve()
        log = Path(f"{path}-wal")
        if not path.exists() or (log.exists() and log.stat().st_size):
            return None
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            db.row_factory = sqlite3.Row
            current = format_of(db, path) == max(migrations()) and seal.is_intact(db, path)
            return db.execute(sql, values).fetchall() if current else None
