"""Delete old history, a little at a time, so that no turn waits long for the database."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable
from functools import partial

from hestia.config.retention import RetentionSettings
from hestia.store import Store

DAY_S = 86_400
FIRST_S = 3
"""How long after start-up the first pass begins."""
EVERY_S = 3600
BATCH = 200
DOUBT_S = 7 * DAY_S
"""A clock that has moved further than this between two passes has to keep going for as long."""
KEPT_MARKS = 10_000

# Tables that time does not make stale: which rows may go, and their order.
_MARKS = {
    "chat_choices": ("rowid", "place != 'local'", "rowid"),
    "chat_seen": ("key", "true", "at"),
    "model_troubles": ("rowid", "true", "rowid"),
}


async def keep_pruned(store: Store, limits: RetentionSettings) -> None:
    """Prune until cancelled."""
    wait_s = FIRST_S
    while True:
        await asyncio.sleep(wait_s)
        await prune(store, limits, time.time(), wait_s)
        wait_s = EVERY_S


async def prune(store: Store, limits: RetentionSettings, now: float, ran_s: float) -> None:
    """Make one pass. `ran_s` is how long this process has run since its last."""
    believed = await store.write(partial(_believe, now=now, ran_s=ran_s))
    # The two small logs trim themselves to a count as they are written.
    for table, days, rows in (
        ("turns", limits.session_days, limits.session_turns),
        ("journal", limits.journal_days, limits.journal_entries),
        ("activity", limits.session_days, limits.journal_entries),
        ("declined", limits.session_days, None),
        ("wake_log", limits.session_days, None),
    ):
        # By whole days: a few rows each hour would rewrite the same pages 24 times.
        span = ((now // DAY_S - days) * DAY_S, now + DOUBT_S) if believed else None
        if last := await _last_to_go(store, table, span, rows):
            await _in_batches(store, partial(_drop_oldest, table=table, last=last))
    for table in _MARKS:
        await _in_batches(store, partial(_drop_surplus, table=table))


async def _in_batches(store: Store, drop: Callable[[sqlite3.Connection], int]) -> None:
    """Whatever else wants the store gets its turn after each batch."""
    while await store.write(drop) == BATCH:
        pass


def _believe(db: sqlite3.Connection, now: float, ran_s: float) -> bool:
    """Return whether ages can be told. A clock that jumps years ahead would make everything old."""
    row = db.execute("SELECT value FROM wake_state WHERE name = 'pruned'").fetchone()
    last, doubted_s = json.loads(row[0]) if row else (now, 0)
    believed: bool = abs(now - last) <= DOUBT_S or doubted_s + ran_s >= DOUBT_S
    state = (now, 0) if believed else (last, doubted_s + ran_s)
    if row is None or doubted_s or abs(now - last) >= DAY_S:
        db.execute("REPLACE INTO wake_state VALUES ('pruned', ?)", (json.dumps(state),))
    return believed


async def _last_to_go(
    store: Store, table: str, span: tuple[float, float] | None, rows: int | None
) -> tuple[int, float] | None:
    """Return the id and the time of the newest row that is too old, or one too many.

    Rows go in the order of writing, so one with a wrong date lasts as its neighbours do. One from
    the future is not old: it may be the clock that is wrong.
    """
    select, found = f"SELECT rowid, at FROM {table}", []
    if rows:
        found += await store.read(f"{select} ORDER BY rowid DESC LIMIT 1 OFFSET ?", (rows,))
    if span:
        first_kept = f"SELECT rowid FROM {table} WHERE at BETWEEN ?1 AND ?2 ORDER BY rowid LIMIT 1"
        found += await store.read(
            f"{select} WHERE at < ?1 AND rowid < coalesce(({first_kept}), 1 << 62)"
            " ORDER BY rowid DESC LIMIT 1",
            span,
        )
    return max(((rowid, at) for rowid, at in found), default=None)


def _drop_oldest(db: sqlite3.Connection, table: str, last: tuple[int, float]) -> int:
    # Once that row has gone, its id may be given to a new one.
    if not db.execute(f"SELECT 1 FROM {table} WHERE rowid = ? AND at = ?", last).fetchone():
        return 0
    going = f"SELECT rowid FROM {table} WHERE rowid <= ? ORDER BY rowid LIMIT ?"
    return db.execute(f"DELETE FROM {table} WHERE rowid IN ({going})", (last[0], BATCH)).rowcount


def _drop_surplus(db: sqlite3.Connection, table: str) -> int:
    key, may_go, order = _MARKS[table]
    return db.execute(
        f"DELETE FROM {table} WHERE {key} IN"
        f" (SELECT {key} FROM {table} WHERE {may_go} ORDER BY {order} DESC LIMIT ? OFFSET ?)",
        (BATCH, KEPT_MARKS),
    ).rowcount
