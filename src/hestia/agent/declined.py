"""The sentences that the reflex did not take, for `hestia log --declined`."""

import sqlite3
import time
from dataclasses import dataclass

from hestia.agent.pin import hide_keys
from hestia.agent.turn import Turn
from hestia.logs import encodable
from hestia.origin import Origin
from hestia.store import Store

KEPT = 1000
MAX_CHARS = 300

_ADMINISTRATORS = "admin"
"""The owner of what was typed with no name. As in the activity, it is not the household's."""
_READABLE = "(owner IS NULL OR owner IN (?, ?))"


@dataclass(frozen=True, slots=True)
class DeclinedEntry:
    """One sentence, and why it was not understood."""

    at: float
    text: str
    reason: str
    channel: str


class DeclinedLog:
    """Keeps the newest such sentences."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def respond(self, turn: Turn) -> bool:
        """Note a sentence that has got this far, and leave the answer to a model."""
        origin = turn.request.origin
        if turn.declined is None or not origin.present:
            return False
        reason = turn.declined.reason if turn.heard == turn.request.text else "it may hold a PIN"
        texts = (encodable(hide_keys(each)[:MAX_CHARS]) for each in (turn.heard, reason))
        reader = origin.owner or (None if origin.spoken else _ADMINISTRATORS)
        row = (time.time(), *texts, origin.channel, reader)

        def add(db: sqlite3.Connection) -> None:
            newest = db.execute("INSERT INTO declined VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            db.execute("DELETE FROM declined WHERE id <= ? - ?", (newest, KEPT))

        self._store.write_behind(add)
        return False

    async def recent(self, limit: int) -> list[DeclinedEntry]:
        """Return the newest entries, the oldest of them first."""
        rows = await self._store.read(
            "SELECT at, text, reason, channel FROM declined ORDER BY id DESC LIMIT ?", (limit,)
        )
        return [DeclinedEntry(*row) for row in reversed(rows)]

    async def heard_from(self, caller: Origin, limit: int) -> list[DeclinedEntry]:
        """Return the caller's own sentences and the household's, each once, the newest first."""
        rows = await self._store.read(
            f"SELECT max(at), text, reason, channel FROM declined WHERE {_READABLE} "
            "GROUP BY lower(text) ORDER BY 1 DESC LIMIT ?",
            (*_readers(caller), limit),
        )
        return [DeclinedEntry(*row) for row in rows]

    async def dismiss(self, caller: Origin, text: str) -> None:
        """Remove a sentence that the caller can see, as when it has been taught."""
        sql = f"DELETE FROM declined WHERE lower(text) = lower(?) AND {_READABLE}"
        values = (encodable(text), *_readers(caller))
        await self._store.write(lambda db: db.execute(sql, values).close())


def _readers(caller: Origin) -> tuple[str | None, str | None]:
    own = caller.owner if caller.may_read(caller.owner) else None
    return own, _ADMINISTRATORS if caller.manages_all else None
