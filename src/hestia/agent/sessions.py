"""Stored conversations."""

import json
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress

from hestia.agent.choices import Choices, without_prefix
from hestia.models.types import Message
from hestia.origin import Origin
from hestia.store import Store

KEPT_TURNS = 200
"""How many of a session's newest turns stay in the database."""
MAX_MARKS = 1000

_ROLES = ("user", "assistant", "tool")


class Sessions:
    """Keeps whole turns, so that trimming never parts a tool call from its result."""

    def __init__(self, store: Store) -> None:
        self.choices = Choices(store)
        self._store = store
        self._marks: dict[int, Message] = {}

    def keep_mark(self, said: str, origin: Origin, mark: Message) -> None:
        """Note that a reply held outside text. A client that keeps its own history will not."""
        key = hash((origin.chat, said.strip()))
        if mark and not any(self._marks.get(key, {}).values()):
            self._marks[key] = mark
        if len(self._marks) > MAX_MARKS:
            del self._marks[next(iter(self._marks))]

    def marked(self, history: Sequence[Message], origin: Origin) -> list[Message]:
        """Return a client's history with those marks put back."""
        found: list[Message] = []
        mark: Message = {}
        for message in history:
            if message["role"] == "user":
                said = without_prefix(str(message["content"])).strip()
                mark = self._marks.get(hash((origin.chat, said)), {})
            answers = message["role"] == "assistant" and "tool_calls" not in message
            found.append({**mark, **message} if answers else message)
        return found

    async def turns(
        self, session: str, limit: int = KEPT_TURNS, *, local: bool = True
    ) -> list[list[Message]]:
        """Return the newest turns, the oldest of them first. `local` includes the local ones."""
        rows = await self._store.read(
            "SELECT messages FROM turns WHERE session = ? AND local <= ? ORDER BY id DESC LIMIT ?",
            (session, local, limit),
        )
        return [turn for row in reversed(rows) if (turn := _readable(row["messages"]))]

    async def add(self, session: str, messages: Sequence[Message], *, local: bool = False) -> None:
        """Append one turn."""
        row = (time.time(), session, json.dumps(messages, separators=(",", ":")), local)

        def add(db: sqlite3.Connection) -> None:
            db.execute("INSERT INTO turns (at, session, messages, local) VALUES (?, ?, ?, ?)", row)
            db.execute(
                "DELETE FROM turns WHERE session = :session AND id <= (SELECT id FROM turns"
                " WHERE session = :session ORDER BY id DESC LIMIT 1 OFFSET :kept)",
                {"session": session, "kept": KEPT_TURNS},
            )

        await self._store.write(add)

    async def clear(self, session: str) -> None:
        """Delete a session."""
        await self._store.write(
            lambda db: db.execute("DELETE FROM turns WHERE session = ?", (session,)).close()
        )


def _readable(stored: str) -> list[Message] | None:
    """Return a turn, or None if the disk has garbled it. SQLite has no checksum that would tell."""
    with suppress(ValueError, TypeError, KeyError):
        turn: list[Message] = json.loads(stored)
        if all(each["role"] in _ROLES and "content" in each for each in turn):
            return turn
    return None
