"""The format of the database, and the numbered migrations that lead to it."""

import sqlite3
from contextlib import closing
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from hestia.errors import StoreError
from hestia.store.errors import DamageError

BUSY_TIMEOUT_S = 10

_NO_SUCH_FORMAT = 10_000


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Return a connection that changes nothing, not even when it is closed."""
    uri = f"{path.absolute().as_uri()}?mode=ro"
    return closing(sqlite3.connect(uri, timeout=BUSY_TIMEOUT_S, uri=True))


@cache
def migrations() -> dict[int, Traversable]:
    """Return the scripts by their numbers. A database's format is the last one that it has had."""
    scripts = (files(__package__) / "migrations").iterdir()
    return {int(each.name.split("_")[0]): each for each in scripts if each.name.endswith(".sql")}


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """Return a database's format, or raise `StoreError` if it is a later one than is known here."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version >= _NO_SUCH_FORMAT or (
        version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()
    ):
        raise DamageError("its header is garbled")
    if version > max(migrations()):
        raise StoreError(f"{path} was written by a newer Hestia. Upgrade Hestia to open it.")
    return version


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Bring a database to the current format, in one transaction."""
    version = format_of(db, path)
    if pending := sorted(number for number in migrations() if number > version):
        steps = "\n".join(migrations()[number].read_text("utf-8") for number in pending)
        db.executescript(f"BEGIN IMMEDIATE; {steps}\nPRAGMA user_version = {pending[-1]}; COMMIT;")
