"""A restored database is behind: what it holds may have run, or been cancelled."""

import json
import sqlite3
import time
from pathlib import Path

from hestia.store import seal

UNTOLD = "damage_untold"
"""The row of `wake_state` that holds a report until it has been passed on."""

_RESTORED = (
    "Hestia was restored from a backup, or its files were copied. I cannot tell what was cancelled "
    "meanwhile, so delayed actions that needed a yes will not run, and such watches are paused. "
    "Set them again. One for smoke, gas or a leak still alerts."
)


def settle(db: sqlite3.Connection, path: Path) -> None:
    """Make a database safe to run, if this is its first use since it was restored."""
    if seal.exists(path) and seal.is_intact(db, path):
        return
    # Another process may have been in the middle of changing the seal.
    db.execute("BEGIN IMMEDIATE")
    with db:
        if not seal.is_intact(db, path) and _withdraw(db):
            tell(db, _RESTORED)
        seal.renew(db)


def tell(db: sqlite3.Connection, report: str) -> None:
    """Leave a report for whichever process can reach the household."""
    db.execute(
        "INSERT INTO wake_state VALUES (?1, ?2) ON CONFLICT (name)"
        " DO UPDATE SET value = value || ' ' || ?2",
        (UNTOLD, report),
    )


def _withdraw(db: sqlite3.Connection) -> bool:
    """Keep anything from running twice, or on an old yes. Returns whether there was such a yes."""
    now, withdrawn = time.time(), False
    for wake_id, at, data in db.execute("SELECT id, at, data FROM wakes").fetchall():
        wake = json.loads(data)
        if at <= now:
            wake["started"] = True
        if wake.get("confirmed") and not wake.get("doubted"):
            wake["doubted"] = withdrawn = True
        db.execute("UPDATE wakes SET data = ? WHERE id = ?", (json.dumps(wake), wake_id))
    for watch_id, data, marks in db.execute("SELECT id, data, marks FROM watches").fetchall():
        watch = json.loads(data)
        if watch.get("confirmed") and not watch.get("paused"):
            watch["paused"] = watch["held"] = withdrawn = True
            # As a new row, which a process that runs the watch takes for an edit.
            sql = "REPLACE INTO watches (id, data, marks) VALUES (?, ?, ?)"
            db.execute(sql, (watch_id, json.dumps(watch), marks))
    return withdrawn
