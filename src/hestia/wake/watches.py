"""The stored watches, and what each has seen so far."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache

from pydantic import TypeAdapter

from hestia.origin import Origin
from hestia.wake.errors import WakeError
from hestia.wake.queue import Queue
from hestia.wake.rules import Rule
from hestia.wake.wakes import Destination, new_id

MAX_WATCHES = 500


@dataclass(frozen=True, slots=True)
class Watch:
    """A rule, and whose it is."""

    rule: Rule
    paused: bool = False
    summary: str = ""
    """The rule as it was read back."""
    destination: Destination | None = None
    """None stands for the bound chat."""
    origin: Origin | None = None
    confirmed: bool = False
    """Whether a person agreed to its calls, which may then be sensitive."""
    answers: bool = False
    """Whether its note is a question, to be answered at the time."""
    obeys: bool = False
    """Whether that note is a request, which is then carried out."""
    held: bool = False
    """Whether a restored backup has put its yes in doubt."""
    id: str = field(default_factory=new_id)
    created: float = 0.0

    def __str__(self) -> str:
        return self.summary or str(self.rule)


@dataclass(frozen=True, slots=True)
class Mark:
    """How far one check has come, or all of them if they count together."""

    at: float = 0.0
    """The newest change that it has taken in, by the home's clock."""
    since: float | None = None
    """When the condition began to hold, if it does."""
    spent: bool = False
    """Whether the condition has to clear before it can fire."""
    cleared: float | None = None
    """When the condition stopped holding, while that is too recent or too narrow to count."""
    value: str | None = None
    """The last reading, for a check that any change passes."""
    fired: tuple[float, ...] = ()
    resting: bool = False
    """Whether it flaps, and is ignored until it settles."""
    chain: tuple[str, ...] = ()
    """The watches whose actions led to the condition."""


@dataclass(frozen=True, slots=True)
class Lost:
    """An entity that gives no reading, or gave none a short while ago."""

    since: float
    told: bool = False
    back: bool = False


@dataclass(frozen=True, slots=True)
class Marks:
    """All that a watch has to remember through a restart."""

    checks: tuple[Mark, ...] = ()
    """Empty until it has had its first look at the house."""
    lost: Mapping[str, Lost] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Stored:
    """A watch and its marks, as one row holds them."""

    seq: int
    watch: Watch
    marks: Marks


class Watches:
    """Every change is on the disk before it returns. Any process may make one."""

    def __init__(self, queue: Queue) -> None:
        self.queue = queue

    async def all(self) -> list[Watch]:
        """Return the watches, the oldest first."""
        return sorted((each.watch for each in await self.rows()), key=lambda each: each.created)

    async def rows(self) -> list[Stored]:
        """Return the watches with their marks."""
        rows = await self.queue.store.read("SELECT seq, data, marks FROM watches ORDER BY seq")
        if not rows:
            return []
        watch, marks = _readers()
        return [Stored(n, watch.validate_json(w), marks.validate_json(m)) for n, w, m in rows]

    async def find(self, prefix: str) -> Watch:
        """Return the one watch whose id begins so, or raise `WakeError`."""
        wanted = prefix.strip().lower()
        found = [each for each in await self.all() if wanted and each.id.startswith(wanted)]
        if len(found) != 1:
            problem = "More than one watch has" if found else "No watch has"
            raise WakeError(f"{problem} the id {prefix[:40]!r}. List the watches to see their ids.")
        return found[0]

    async def save(self, watch: Watch, marks: Marks | None = None) -> Watch:
        """Store a watch in place of any with its id. Without marks, it starts afresh."""
        return await self.queue.change(lambda db: self.insert(db, watch, marks))

    def insert(self, db: sqlite3.Connection, watch: Watch, marks: Marks | None = None) -> Watch:
        """Do as `save` does, within a transaction. Raises `WakeError` if there are too many."""
        others = db.execute("SELECT count(*) FROM watches WHERE id != ?", (watch.id,)).fetchone()
        if others[0] >= MAX_WATCHES:
            raise WakeError(f"There are {MAX_WATCHES} watches already. Cancel some first.")
        watch = replace(watch, created=watch.created or self.queue.clock())
        data = json.dumps({**asdict(watch), "rule": watch.rule.to_data()})
        db.execute(
            "INSERT OR REPLACE INTO watches (id, data, marks) VALUES (?, ?, ?)",
            (watch.id, data, json.dumps(asdict(marks or Marks()))),
        )
        return watch

    async def remove(self, ids: Collection[str]) -> int:
        """Remove watches. Returns how many there were."""
        rows = [(each,) for each in ids]
        sql = "DELETE FROM watches WHERE id = ?"
        return await self.queue.change(lambda db: db.executemany(sql, rows).rowcount)

    async def versions(self) -> Sequence[int]:
        """Return numbers that change whenever a watch is added, edited or removed."""
        rows = await self.queue.store.read("SELECT seq FROM watches ORDER BY seq")
        return [row["seq"] for row in rows]


@cache
def _readers() -> tuple[TypeAdapter[Watch], TypeAdapter[Marks]]:
    return TypeAdapter(Watch), TypeAdapter(Marks)


def save_marks(db: sqlite3.Connection, row: Stored) -> bool:
    """Record a watch's marks. Returns False if it has been edited or removed meanwhile."""
    values = (json.dumps(asdict(row.marks)), row.seq)
    return bool(db.execute("UPDATE watches SET marks = ? WHERE seq = ?", values).rowcount)
