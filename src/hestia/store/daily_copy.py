"""Bring the copy of a database up to date, and write only what has changed."""

import sqlite3
from contextlib import closing
from pathlib import Path

from hestia.store.schema import BUSY_TIMEOUT_S

# The copy's own triggers keep its search index. SQLite's counters come last, as inserts move them.
_TABLES = """SELECT name, instr(sql, 'WITHOUT ROWID') FROM sqlite_master
WHERE type = 'table' AND name NOT LIKE 'archive_index%' ORDER BY name = 'sqlite_sequence'"""


def open_copy(path: Path) -> closing[sqlite3.Connection]:
    """Open a copy that exists, for writing: SQLite may have to undo half of an update."""
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=BUSY_TIMEOUT_S, uri=True))


def catch_up(copy: sqlite3.Connection, source: Path) -> bool:
    """Give a copy the rows of its source, all or none. Returns False if their forms differ."""
    copy.execute("ATTACH ? AS source", (f"{source.as_uri()}?mode=ro",))
    copy.execute("BEGIN")
    with copy:
        if _form(copy, "main") != _form(copy, "source"):
            return False
        for table, keyed in copy.execute(_TABLES).fetchall():
            names = [f'"{row[1]}"' for row in copy.execute(f"PRAGMA table_info({table})")]
            key, *rest = names if keyed else ["rowid", *names]
            same = " AND ".join(f"new.{name} IS old.{name}" for name in (key, *rest))
            columns = ", ".join((key, *rest))
            copy.execute(
                f"DELETE FROM main.{table} AS old"
                f" WHERE NOT EXISTS (SELECT 1 FROM source.{table} AS new WHERE {same})"
            )
            copy.execute(
                f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM source.{table}"
                f" WHERE {key} NOT IN (SELECT {key} FROM main.{table})"
            )
    return True


def _form(db: sqlite3.Connection, name: str) -> list[tuple[object, ...]]:
    schema = db.execute(f"SELECT name, sql FROM {name}.sqlite_master ORDER BY name").fetchall()
    return [*schema, db.execute(f"PRAGMA {name}.user_version").fetchone()]
