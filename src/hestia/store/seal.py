"""Tell a database that was put back from a copy, however the copy was made.

The database records the status-change time of an empty file beside it, the seal. No tool can copy
that time. The seal is touched whenever something that has a person's yes is added or removed, so
an older database does not match it either.
"""

import os
import sqlite3
from pathlib import Path

SUFFIX = ".seal"

_SEALED = "SELECT name, value FROM wake_state WHERE name IN ('seal', 'restored')"
_RESEAL = "REPLACE INTO wake_state VALUES ('seal', touch_seal())"


def maintain(db: sqlite3.Connection, path: Path) -> None:
    """Have a connection keep the seal up to date."""

    def touch() -> str:
        _file(path).touch(0o600)
        with _file(path).open("rb") as file:
            os.fsync(file.fileno())
            return str(os.fstat(file.fileno()).st_ctime_ns)

    db.create_function("touch_seal", 0, touch)
    for table in ("wakes", "watches"):
        for event, row in (("INSERT", "new"), ("DELETE", "old")):
            db.execute(
                f"CREATE TEMP TRIGGER seal_{table}_{row} AFTER {event} ON {table}"
                f" WHEN instr(replace({row}.data, ' ', ''), '\"confirmed\":true')"
                f" BEGIN {_RESEAL}; END"
            )


def is_intact(db: sqlite3.Connection, path: Path) -> bool:
    """Return whether a database is the one that was last written here, or from before seals."""
    seal = {"seal": str(_file(path).stat().st_ctime_ns)} if exists(path) else {}
    return dict(db.execute(_SEALED).fetchall()) == seal


def renew(db: sqlite3.Connection) -> None:
    """Seal a database as it is, within a transaction."""
    db.execute("DELETE FROM wake_state WHERE name = 'restored'")
    db.execute(_RESEAL)


def mark_as_copy(db: sqlite3.Connection) -> None:
    """Make a copy match no seal."""
    with db:
        db.execute("REPLACE INTO wake_state VALUES ('restored', '')")


def exists(path: Path) -> bool:
    """Return whether the database at `path` has been sealed."""
    return _file(path).exists()


def _file(path: Path) -> Path:
    return Path(f"{path}{SUFFIX}")
