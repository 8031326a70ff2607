"""The lasting record of what Hestia did, who asked, and from where."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any

from hestia.home.actions import Basis
from hestia.home.house import State
from hestia.home.receipts import Receipt, Status
from hestia.home.scrub import scrub
from hestia.logs import encodable
from hestia.origin import Origin
from hestia.store import Store

MAX_DATA_CHARS = 2000

# The attributes that an action sets, so that "on" can be told from "on, but dimmer".
_LEVELS = (
    "brightness",
    "color_temp_kelvin",
    "current_position",
    "humidity",
    "percentage",
    "temperature",
    "volume_level",
)


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """One receipt, as recorded."""

    at: float
    entity_id: str | None
    name: str
    service: str
    data: Mapping[str, Any]
    status: Status
    detail: str | None
    before: str | None
    after: str | None
    context_id: str | None
    basis: str
    channel: str
    who: str | None
    place: str | None


_COLUMNS = [each.name for each in fields(JournalEntry)]


class Journal:
    """Writes and reads the journal. Reading needs no link to Home Assistant."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.listeners: list[Callable[[Sequence[Receipt], Origin], Awaitable[None]]] = []
        """Told of each change that somebody asked for, once it is on record."""

    async def record(
        self, receipts: Sequence[Receipt], origin: Origin, basis: Basis, place: str | None
    ) -> None:
        """Add receipts, those of a group's members too."""
        now = time.time()
        rows = [
            _row(
                JournalEntry(
                    now,
                    each.entity_id,
                    each.name,
                    each.action.name,
                    each.action.data,
                    each.status,
                    each.detail,
                    _summary(each.before),
                    _summary(each.after),
                    each.context_id,
                    basis,
                    origin.channel,
                    origin.user_name or origin.user_id,
                    place,
                )
            )
            for receipt in receipts
            for each in (*receipt.members, receipt)
        ]
        sql = f"INSERT INTO journal ({', '.join(_COLUMNS)}) VALUES (?{', ?' * (len(_COLUMNS) - 1)})"
        await self._store.write(lambda db: db.executemany(sql, rows).close())
        for listener in () if basis is Basis.DELIVERY else self.listeners:
            await listener(receipts, origin)

    async def recent(self, limit: int, entity_id: str | None = None) -> list[JournalEntry]:
        """Return the newest entries, the oldest of them first."""
        where, values = ("WHERE entity_id = ?", (entity_id, limit)) if entity_id else ("", (limit,))
        return await self._newest(where, values)

    async def between(self, start: float, end: float, limit: int = 2000) -> list[JournalEntry]:
        """Return the newest entries of a period, the oldest of them first."""
        return await self._newest("WHERE at BETWEEN ? AND ?", (start, end, limit))

    async def _newest(self, where: str, values: tuple[Any, ...]) -> list[JournalEntry]:
        rows = await self._store.read(
            f"SELECT {', '.join(_COLUMNS)} FROM journal {where} ORDER BY id DESC LIMIT ?", values
        )
        entries = []
        for row in reversed(rows):
            with suppress(ValueError):  # One row that the disk has garbled must not hide the rest.
                parsed = {"data": json.loads(row["data"]), "status": Status(row["status"])}
                entries.append(JournalEntry(**{**row, **parsed}))
        return entries


def _row(entry: JournalEntry) -> list[object]:
    try:
        data = json.dumps(scrub(entry.data), default=str)
    except RecursionError:
        data = ""
    if not 0 < len(data) <= MAX_DATA_CHARS:
        data = json.dumps({"omitted": "too large"})
    values = [data if name == "data" else getattr(entry, name) for name in _COLUMNS]
    # A model can send half of a surrogate pair, which SQLite cannot store.
    return [encodable(v[:MAX_DATA_CHARS]) if isinstance(v, str) else v for v in values]


def _summary(state: State | None) -> str | None:
    if state is None:
        return None
    levels = [f"{key} {value:g}" for key in _LEVELS if (value := state.number(key)) is not None]
    return f"{state.state} ({', '.join(levels)})" if levels else state.state
