"""Read the memory of Hermes-Lite. This call blocks."""

import sqlite3
from pathlib import Path

from hestia.memory.facts import Fact, FactError, Target
from hestia.store.schema import read_only


def read_lite(path: Path) -> list[Fact]:
    """Return the entries of a `memory.db`, the oldest first. The file is left as it is."""
    if not path.is_file():
        raise FactError(f"There is no file {path}. Give the path of Hermes-Lite's memory.db.")
    try:
        with read_only(path) as db:
            db.text_factory = lambda raw: raw.decode(errors="replace")
            rows = db.execute(
                "SELECT target, CAST(content AS TEXT) FROM memory_entries ORDER BY rowid"
            ).fetchall()
    except sqlite3.Error as err:
        raise FactError(f"Cannot read {path}: {err}. Is it Hermes-Lite's memory.db?") from err
    return [
        Fact(text, Target.USER if target == "user" else Target.MEMORY)
        for target, text in rows
        if text and text.strip()
    ]
