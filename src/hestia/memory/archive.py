"""The searchable archive: what does not fit the files, and all that is private."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Sequence

from hestia.memory.facts import Fact, Target
from hestia.memory.layout import read_facts
from hestia.memory.terms import terms
from hestia.store import Store

MAX_QUERY_TERMS = 32


class Archive:
    """Facts in the profile's database. An owner of None is the household."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, facts: Iterable[Fact]) -> int:
        """Keep facts, all or none, and return how many were new."""
        return await self._store.write(lambda db: len(insert(db, facts)), durable=True)

    async def remove(self, facts: Iterable[Fact], *, adding: Iterable[Fact] = ()) -> None:
        """Delete facts that were read from here, and add others in the same step."""

        def change(db: sqlite3.Connection) -> None:
            db.executemany("DELETE FROM archive WHERE id = ?", [(fact.id,) for fact in facts])
            insert(db, adding)

        await self._store.write(change, durable=True)

    async def everything(self) -> list[Fact]:
        """Return every owner's facts, the oldest first."""
        return await self._select("ORDER BY id")

    async def newest(self, owner: str | None, limit: int) -> list[Fact]:
        """Return one owner's facts, the newest first."""
        return await self._select("WHERE owner = ? ORDER BY id DESC LIMIT ?", (owner or "", limit))

    async def containing(self, text: str, owner: str | None) -> list[Fact]:
        """Return the household's and the owner's facts that hold these very characters."""
        return await self._select("WHERE owner IN ('', ?) AND instr(text, ?)", (owner or "", text))

    async def search(self, words: Sequence[str], owner: str | None, limit: int) -> list[Fact]:
        """Return the household's and the owner's facts with any of the terms, the best first."""
        if not words:
            return []
        return await self._select(
            "JOIN archive_index ON archive_index.rowid = id"
            " WHERE archive_index MATCH ? AND owner IN ('', ?) ORDER BY rank, id DESC LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words[:MAX_QUERY_TERMS]), owner or "", limit),
        )

    async def credit(self, text: str, owner: str, name: str) -> None:
        """Note who told the household a fact. The files have no place for that."""
        rows = [(digest, owner, name) for digest in _digests(text)]
        query = "INSERT OR REPLACE INTO fact_makers VALUES (?, ?, ?)"
        await self._store.write(lambda db: db.executemany(query, rows), durable=True)

    async def discredit(self, facts: Iterable[Fact]) -> None:
        """Forget who told these facts."""
        rows = [(digest,) for fact in facts if not fact.owner for digest in _digests(fact.text)]
        query = "DELETE FROM fact_makers WHERE digest = ?"
        await self._store.write(lambda db: db.executemany(query, rows))

    async def maker(self, fact: Fact) -> tuple[str | None, str]:
        """Return whose a fact is, and their name if it is known."""
        query = "SELECT owner, name FROM fact_makers WHERE digest = ?"
        for digest in () if fact.owner else _digests(fact.text):
            for owner, name in await self._store.read(query, (digest,)):
                return owner, name
        return fact.owner, ""

    async def _select(self, clause: str, values: Sequence[object] = ()) -> list[Fact]:
        rows = await self._store.read(
            f"SELECT text, target, owner, kind, at, id FROM archive {clause}", values
        )
        return [
            Fact(text, Target(target), owner or None, kind, at, number)
            for text, target, owner, kind, at, number in rows
        ]


def _digests(text: str) -> list[bytes]:
    """Return a key for each sentence. It gives no words away once they are deleted by hand."""
    sentences = (each for fact in read_facts(text).values() for each in fact)
    return [hashlib.sha256(each.encode()).digest() for each in sentences]


def insert(db: sqlite3.Connection, facts: Iterable[Fact]) -> list[int]:
    """Add facts within the caller's transaction, and return the ids of those that were new."""
    added = []
    for fact in facts:
        at = time.time() if fact.at is None else fact.at
        words = " ".join(terms(fact.text))
        cursor = db.execute(
            "INSERT OR IGNORE INTO archive (at, owner, target, kind, text, terms)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (at, fact.owner or "", fact.target.value, fact.kind, fact.text, words),
        )
        if cursor.rowcount and cursor.lastrowid:
            added.append(cursor.lastrowid)
    return added
