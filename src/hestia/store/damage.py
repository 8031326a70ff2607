"""Examine a database, set a damaged one aside, and go back to its last backup.

Whatever changes files here needs the database's lock, and a path with its links resolved.
"""

import logging
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from hestia.files import locked, sync_folder
from hestia.store import seal
from hestia.store.daily_copy import catch_up, open_copy
from hestia.store.errors import SUSPECT, DamageError, is_json
from hestia.store.local_chats import restore_local_chats
from hestia.store.restored import tell
from hestia.store.schema import migrate, read_only

_LOGGER = logging.getLogger(__name__)

FOLDER_SUFFIX = ".damaged"
BACKUP_SUFFIX = ".backup"
REPORT_FILE = "report.txt"

_SCHEDULE = ("wakes", "wake_state", "jobs", "watches")
_PENDING = "pending"
_JOURNALS = ("-wal", "-shm", "-journal")


def examine(db: sqlite3.Connection) -> None:
    """Read a whole database, and raise if it is damaged."""
    # SQLite 3.44 to 3.45.0 is "unable to validate" a search index over a read-only connection.
    verdicts = [row[0] for row in db.execute("PRAGMA integrity_check(5)")]
    if not all(each == "ok" or each.startswith("unable to validate") for each in verdicts):
        raise DamageError("some of its pages are malformed")
    texts = db.execute(
        "SELECT data FROM wakes UNION ALL SELECT data FROM wake_log UNION ALL SELECT data FROM jobs"
        " UNION ALL SELECT data FROM watches UNION ALL SELECT marks FROM watches"
    )
    if not all(is_json(row[0]) for row in texts):
        raise DamageError("some of its rows are garbled")


def back_up(db: sqlite3.Connection, path: Path) -> None:
    """Update the copy of a database that has been found sound, or else make a new one."""
    backup = Path(f"{path}{BACKUP_SUFFIX}")
    with locked(backup):
        with suppress(*SUSPECT), open_copy(backup) as copy:
            examine(copy)
            if catch_up(copy, path):
                return
        with _building(backup) as copy:
            db.backup(copy)
            Path(f"{backup}-journal").unlink(missing_ok=True)  # It would be played into the new.


def reports(path: Path) -> list[Path]:
    """Return the report on each database that has been set aside, the oldest first."""
    return sorted(_folder(path.resolve()).glob(f"*/{REPORT_FILE}"))


def set_aside(path: Path) -> None:
    """Move a database away. Do so before closing it, which would write its log into it."""
    pending = _folder(path) / _PENDING
    _folder(path).mkdir(mode=0o700, exist_ok=True)
    pending.mkdir(mode=0o700, exist_ok=True)
    with suppress(FileNotFoundError):
        path.rename(pending / path.name)


def provide(path: Path) -> None:
    """Make a database if there is none, from what was set aside. It carries on after a crash."""
    pending = _folder(path) / _PENDING
    if not path.exists() and any(Path(f"{path}{ending}").exists() for ending in _JOURNALS):
        set_aside(path)  # SQLite would play the old log into the new database.
    if not pending.exists():
        if not path.exists():
            with _building(path):
                pass
        return
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    names = (pending.with_name(f"{stamp}-{n}" if n else stamp) for n in count())
    kept = next(name for name in names if not name.exists())
    if not path.exists():
        _replace(path, pending, kept)
    pending.rename(kept)


def _replace(path: Path, pending: Path, kept: Path) -> None:
    for ending in _JOURNALS:
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(pending / f"{path.name}{ending}")
    with _building(path) as db:
        outcome = _restore(db, path)
        if _rescue_schedule(db, pending / path.name):
            outcome += " Reminders, jobs and watches could still be read, and are kept."
        else:
            outcome += " Please check the reminders, jobs and watches."
        report = f"Hestia's database was damaged, and has been set aside in {kept}. {outcome}"
        with db:
            restore_local_chats(db, path)
            tell(db, report)
        seal.mark_as_copy(db)
        (pending / REPORT_FILE).write_text(f"{report}\n", "utf-8")
    _LOGGER.error("%s", report)


def _restore(db: sqlite3.Connection, path: Path) -> str:
    """Fill a new database from the backup, and return how that went, in words."""
    backup = Path(f"{path}{BACKUP_SUFFIX}")
    try:
        with open_copy(backup) as source:
            examine(source)
    except SUSPECT:
        return "It had no backup, so I have begun a new one."
    with open_copy(backup) as source:
        source.backup(db)
    migrate(db, path)
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))
    return f"I have gone back to its backup of {made}."


def _rescue_schedule(db: sqlite3.Connection, damaged: Path) -> bool:
    """Take what is scheduled from the damaged file, all or none. A backup lacks today's alarms."""
    with suppress(*SUSPECT), read_only(damaged) as old, db:
        for table in _SCHEDULE:
            db.execute(f"DELETE FROM {table}")
            for row in old.execute(f"SELECT * FROM {table}"):
                db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
        examine(db)
        return True
    return False


@contextmanager
def _building(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a new database. It takes its name only once it is complete."""
    scratch = Path(f"{path}.new")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700)
    try:
        new = scratch / "new"
        new.touch(0o600)
        with closing(sqlite3.connect(new)) as db:
            db.execute("PRAGMA journal_mode = MEMORY")
            migrate(db, path)
            yield db
            db.execute("PRAGMA journal_mode = DELETE")  # A copy has the mode of its source.
        new.rename(path)
        with suppress(OSError):  # The database is in place, and can be used.
            sync_folder(path.parent)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _folder(path: Path) -> Path:
    return Path(f"{path}{FOLDER_SUFFIX}")
