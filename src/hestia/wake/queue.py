"""The wakes that wait, the chat that is bound, and a log of what became of each."""

import json
import sqlite3
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TypeVar

from hestia.errors import StoreError
from hestia.origin import HTTP, MCP, TERMINAL, Origin
from hestia.store import Store
from hestia.wake.wakes import Destination, Kind, Wake

MAX_BACKOFF_S = 300
BACKOFF_STEP_S = 15
KEPT_LOG_ROWS = 1000

_BOUND = "SELECT value FROM wake_state WHERE name = 'bound'"

Clock = Callable[[], float]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Done:
    """What became of a wake."""

    outcome: str = "delivered"
    place: Destination | None = None
    """Where it arrived."""
    then: Sequence[Wake] = ()
    """Wakes to queue in the same step."""


@dataclass(frozen=True, slots=True)
class Logged:
    """A wake that is over."""

    wake: Wake
    at: float
    outcome: str
    place: str | None


class Queue:
    """Every change is on the disk before it returns. Any process may make one."""

    def __init__(self, store: Store, clock: Clock = time.time, *, has_home: bool = False) -> None:
        """With `has_home`, what was asked through Assist can go back to Home Assistant."""
        self._has_home = has_home
        self.store = store
        self.clock = clock
        self.listeners: list[Callable[[], None]] = []
        """Called when this process has changed what is due."""

    async def change(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` as one durable transaction, in which it may call `insert`."""
        refused = False
        try:
            return await self.store.write(work, durable=True)
        except StoreError:
            refused = True  # Rousing the runner now would have it try again without a pause.
            raise
        finally:
            for listener in () if refused else self.listeners:
                listener()

    def insert(self, db: sqlite3.Connection, wake: Wake) -> Wake:
        """Queue a wake within a transaction. It replaces any other with its id."""
        unaddressed = wake.destination is None
        wake = replace(
            wake,
            destination=wake.destination or self._place_for(db, wake),
            created=wake.created or self.clock(),
        )
        db.execute(
            "INSERT OR REPLACE INTO wakes (id, kind, at, retry_at, lane, to_bound, follows, data)"
            " VALUES (?, ?, ?, 0, ?, ?, ?, ?)",
            (wake.id, wake.kind, wake.at, _lane(wake), unaddressed, wake.follows, wake.to_json()),
        )
        self._plan_dawn(db, wake)
        return wake

    def _plan_dawn(self, db: sqlite3.Connection, wake: Wake) -> None:
        """Keep an alarm's rising light before its next time, whatever has changed that."""
        if wake.kind is Kind.ALARM:
            db.execute("DELETE FROM wakes WHERE follows = ? AND kind = 'action'", (wake.id,))
            for step in wake.dawn():
                if step.at >= self.clock():
                    self.insert(db, step)

    async def add(self, wake: Wake) -> Wake:
        """Queue a wake, and return it as it was stored."""
        return await self.change(lambda db: self.insert(db, wake))

    async def cancel(self, ids: Collection[str]) -> int:
        """Remove wakes and whatever would say them again. Returns how many there were."""
        return await self.change(lambda db: self.remove(db, ids))

    def remove(self, db: sqlite3.Connection, ids: Collection[str]) -> int:
        """Do as `cancel` does, within a transaction."""
        rows = [(each, each) for each in ids]
        return db.executemany("DELETE FROM wakes WHERE id = ? OR follows = ?", rows).rowcount

    def update(
        self, db: sqlite3.Connection, wakes: Sequence[Wake], edit: Callable[[Wake], Wake]
    ) -> list[Wake]:
        """Edit wakes as they are stored, and return those that were still queued for their time."""
        pairs = [(stored, edit(stored)) for wake in wakes if (stored := _stored(db, wake))]
        for stored, wake in pairs:
            rewrite(db, wake)
            self._plan_dawn(db, wake)
            if wake.destination != stored.destination:
                db.execute("UPDATE wakes SET to_bound = 0 WHERE id = ?", (wake.id,))
        return [wake for _, wake in pairs]

    async def acknowledge(self, wake_id: str) -> bool:
        """Remove only what would say a wake again. Returns whether there was any."""
        sql = "DELETE FROM wakes WHERE follows = ? AND kind != 'action'"
        return await self.change(lambda db: db.execute(sql, (wake_id,)).rowcount > 0)

    async def holds(self, wake: Wake) -> bool:
        """Return whether a wake is still queued for its time."""
        sql = "SELECT 1 FROM wakes WHERE id = ? AND at = ?"
        return bool(await self.store.read(sql, (wake.id, wake.at)))

    async def waiting(self, *kinds: Kind) -> list[Wake]:
        """Return the wakes of some kinds, the soonest first. By default, all but jobs."""
        chosen = kinds or [kind for kind in Kind if kind is not Kind.JOB]
        rows = await self.store.read(
            f"SELECT data FROM wakes WHERE kind IN ({','.join('?' * len(chosen))})"
            " ORDER BY at, seq",
            chosen,
        )
        return [Wake.from_json(row["data"]) for row in rows]

    async def bound(self, origin: Origin | None = None) -> Destination | None:
        """Return the chat that was bound last, if it takes what `origin` asks for."""
        return self._bound(await self.store.read(_BOUND), origin)

    def _bound(self, rows: Sequence[sqlite3.Row], origin: Origin | None) -> Destination | None:
        chat = Destination.from_data(json.loads(rows[0]["value"])) if rows else None
        return None if chat and chat.channel == TERMINAL and self._via_assist(origin) else chat

    def _place_for(self, db: sqlite3.Connection, wake: Wake) -> Destination | None:
        """Return the bound chat, unless that would show a person's own words to another."""
        chat, maker = self._bound(db.execute(_BOUND).fetchall(), wake.origin), wake.origin
        if chat and maker and wake.personal:
            return chat if chat.origin and chat.origin.may_read(maker.owner) else None
        return chat

    def _via_assist(self, origin: Origin | None) -> bool:
        return self._has_home and origin is not None and origin.channel in (HTTP, MCP)

    async def bind(self, chat: Destination | None, *, only_first: bool = False) -> bool:
        """Send the wakes that have no chat of their own to this one, or with None to none."""

        def bind(db: sqlite3.Connection) -> bool:
            ever = db.execute("INSERT OR IGNORE INTO wake_state VALUES ('was_bound', '')")
            if only_first and not ever.rowcount:
                return False
            db.execute("DELETE FROM wake_state WHERE name = 'bound'")
            if chat:
                db.execute(
                    "INSERT INTO wake_state VALUES ('bound', ?)", (json.dumps(asdict(chat)),)
                )
            for row in db.execute("SELECT data FROM wakes WHERE to_bound").fetchall():
                wake = Wake.from_json(row["data"])
                # Its maker was told where it would go. Only an order to bind a chat changes that.
                if not (only_first and self._via_assist(wake.origin)):
                    place = self._place_for(db, wake)
                    rewrite(
                        db, replace(wake, destination=place, attempts=0, retry_at=0, error=None)
                    )
            return True

        return await self.change(bind)

    async def lanes(self, now: float, *, eager: bool = False) -> tuple[list[str], float]:
        """Return the lanes that have work, and when to look again. `eager` ignores backoff."""
        due = await self.store.read(
            "SELECT lane, max(retry_at) FROM wakes INDEXED BY wakes_by_time WHERE at <= ?"
            " GROUP BY lane ORDER BY min(at)",
            (now,),
        )
        soonest = await self.store.read("SELECT min(at) FROM wakes WHERE at > ?", (now,))
        # A retry that lies further off than any backoff was set by a clock that has gone back.
        held = {lane: at for lane, at in due if not eager and now < at <= now + MAX_BACKOFF_S}
        later = min([soonest[0][0] or float("inf"), *held.values()])
        return [lane for lane, _ in due if lane not in held], later

    async def head(self, lane: str, now: float, past: Collection[str]) -> Wake | None:
        """Return the first wake of a lane whose id is not in `past`, if it is due."""
        rows = await self.store.read(
            "SELECT id, data FROM wakes WHERE lane = ? AND at <= ? ORDER BY at, seq LIMIT ?",
            (lane, now, len(past) + 1),
        )
        rows = [row for row in rows if row["id"] not in past]
        return Wake.from_json(rows[0]["data"]) if rows else None

    async def mark(
        self, wake: Wake, *, started: bool, reply: str | None = None, then: Sequence[Wake] = ()
    ) -> bool:
        """Record how far the work on a wake has come. Returns False if it was cancelled."""

        def mark(db: sqlite3.Connection) -> bool:
            if stored := _stored(db, wake):
                _restate(db, replace(stored, started=started, reply=reply))
                for each in then:
                    self.insert(db, each)
            return stored is not None

        return await (self.change(mark) if then else self.store.write(mark, durable=True))

    async def mark_sent(self, wake: Wake, *, sent: bool) -> None:
        """Record that a message is about to go, or did not go after all.

        It is not flushed: what a power cut interrupts had better come again.
        """

        def mark(db: sqlite3.Connection) -> None:
            if stored := _stored(db, wake):
                _restate(db, replace(stored, sent_for=wake.at if sent else None))

        await self.store.write(mark)

    async def postpone(self, wake: Wake, reason: str) -> None:
        """Try a wake again after a while. The rest of its lane waits behind it."""

        def postpone(db: sqlite3.Connection) -> None:
            if stored := _stored(db, wake):
                attempts = stored.attempts + 1
                retry_at = self.clock() + min(MAX_BACKOFF_S, BACKOFF_STEP_S * attempts)
                rewrite(db, replace(stored, attempts=attempts, retry_at=retry_at, error=reason))

        await self.store.write(postpone)

    async def finish(self, wake: Wake, done: Done, again_at: float | None = None) -> None:
        """Log a wake and take it out of the queue, or with `again_at` move it there."""

        def finish(db: sqlite3.Connection) -> None:
            row = (self.clock(), done.outcome, done.place and done.place.key, wake.to_json())
            last = db.execute("INSERT INTO wake_log VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            db.execute("DELETE FROM wake_log WHERE seq <= ? - ?", (last, KEPT_LOG_ROWS))
            if (stored := _stored(db, wake)) is None:
                return
            if again_at is None:
                db.execute("DELETE FROM wakes WHERE id = ?", (wake.id,))
            else:
                rewrite(db, again := replace(stored.afresh(), at=again_at))
                self._plan_dawn(db, again)
            for each in done.then:
                self.insert(db, each)

        if done.then or again_at is not None:
            await self.change(finish)
        else:
            await self.store.write(finish, durable=True)

    async def log(self, limit: int, place: Destination | None = None) -> list[Logged]:
        """Return the newest wakes that are over, or those that arrived at one place."""
        rows = await self.store.read(
            "SELECT * FROM wake_log WHERE ?1 IS NULL OR place = ?1 ORDER BY seq DESC LIMIT ?2",
            (place and place.key, limit),
        )
        return [
            Logged(Wake.from_json(row["data"]), row["at"], row["outcome"], row["place"])
            for row in rows
        ]


def _lane(wake: Wake) -> str:
    """Return the line in which a wake waits. Order holds within a lane, and none holds another."""
    if wake.kind is Kind.JOB:
        return f"job/{wake.id}"
    if wake.kind is Kind.ACTION:
        targets = (key for call in wake.calls for key in call.entity_ids)
        return f"action/{min(targets, default='')}"
    place = wake.destination.key if wake.destination else ":"
    if wake.urgent:
        return f"{place}/urgent"
    if wake.kind.rings:
        return f"{place}/rings"
    return f"{place}/turns" if wake.kind.for_agent else place


def _stored(db: sqlite3.Connection, wake: Wake) -> Wake | None:
    """Return a wake as it is now, unless it was cancelled or moved to another time."""
    row = db.execute(
        "SELECT data FROM wakes WHERE id = ? AND at = ?", (wake.id, wake.at)
    ).fetchone()
    return Wake.from_json(row["data"]) if row else None


def _restate(db: sqlite3.Connection, wake: Wake) -> None:
    """Store a change that moves a wake in no index, and so takes one page."""
    db.execute("UPDATE wakes SET data = ? WHERE id = ?", (wake.to_json(), wake.id))


def rewrite(db: sqlite3.Connection, wake: Wake) -> None:
    """Store a queued wake's new form, within a transaction."""
    db.execute(
        "UPDATE wakes SET at = ?, retry_at = ?, lane = ?, data = ? WHERE id = ?",
        (wake.at, wake.retry_at, _lane(wake), wake.to_json(), wake.id),
    )
