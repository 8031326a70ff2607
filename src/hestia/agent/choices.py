"""What a chat has chosen with `/local`, `/cloud`, `/model` and `/moa`."""

import logging
import re
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from hestia.agent.events import Request
from hestia.errors import StoreError
from hestia.models.types import Message, Route
from hestia.store import Store
from hestia.store.local_chats import copy_local_chats

_LOGGER = logging.getLogger(__name__)

_PREFIX = re.compile(r"\s*local\s?:\s*(?=\S)", re.IGNORECASE)
_COMMAND = re.compile(r"\s*/local(?:[:,;]|[.!]*(?!\S))\s*", re.IGNORECASE)


class Place(StrEnum):
    """Where a chat's models run."""

    ANYWHERE = "anywhere"
    CLOUD = "cloud"
    LOCAL = "local"


@dataclass(frozen=True, slots=True)
class Choice:
    """One chat's choices. None leaves it to the settings."""

    place: Place = Place.ANYWHERE
    model: str | None = None
    mixture: str | None = None

    def route(self) -> Route:
        """Return a new route that follows these choices."""
        return Route(self.place is Place.LOCAL, self.place is Place.CLOUD, prefer=self.model)


class Choices:
    """Stores them, so that a restart cannot send a local chat to the cloud."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def read(self, request: Request) -> Choice:
        """Return the choice in force. If that cannot be known, nothing leaves the machine."""
        try:
            rows = await self._store.read(
                "SELECT place, model, mixture FROM chat_choices WHERE chat IN (?, ?)"
                " ORDER BY rowid DESC LIMIT 1",
                _keys(request),
            )
        except StoreError as err:
            _LOGGER.error("This turn stays local, as its chat may have asked. %s", err)
            return Choice(Place.LOCAL)
        choice = Choice(Place(rows[0][0]), *rows[0][1:]) if rows else Choice()
        # A client that keeps its own history may send nothing else that names the chat.
        switches = [said for each in request.history or () if (said := _switch(each))]
        return replace(choice, place=Place.LOCAL) if switches[-1:] == ["/local"] else choice

    async def save(self, request: Request, choice: Choice) -> None:
        """Keep a choice for the request's chat and session."""
        keys = filter(None, _keys(request))
        rows = [(key, time.time(), choice.place, choice.model, choice.mixture) for key in keys]

        def save(db: sqlite3.Connection) -> None:
            db.executemany("REPLACE INTO chat_choices VALUES (?, ?, ?, ?, ?)", rows)
            copy_local_chats(db, self._store.path)

        await self._store.write(save, durable=True)


def without_prefix(text: str) -> str:
    """Return a message without the `local:` that keeps it on the machine.

    A `/local` with a colon or a line break after it is put right, or a remote model would get it.
    """
    if command := _COMMAND.match(text):
        return f"/local {text[command.end() :]}".rstrip()
    prefix = _PREFIX.match(text)
    return text[prefix.end() :] if prefix else text


def shareable(history: Sequence[Message]) -> list[Message]:
    """Return a client's history without what was, or may have been, said to a local model."""
    kept: list[Message] = []
    private = False
    for message in history:
        if message["role"] == "user":
            private = bool(_switch(message) or any(map(_PREFIX.match, _texts(message))))
            if _switch(message) == "/cloud":
                kept.clear()  # The client may have trimmed away the `/local` that this ended.
        if not private:
            kept.append(message)
    return kept


def _switch(message: Message) -> str | None:
    texts = _texts(message) if message["role"] == "user" else []
    if any(map(_COMMAND.match, texts)):
        return "/local"
    return "/cloud" if [text.strip().lower() for text in texts] == ["/cloud"] else None


def _texts(message: Message) -> list[str]:
    """Return the words of a message, which come as parts if it has a picture."""
    content = message["content"] or ""
    if isinstance(content, str):
        return [content]
    return [part["text"] for part in content if part.get("type") == "text"]


def _keys(request: Request) -> tuple[str | None, str | None]:
    """Return both names of a chat: over HTTP, the first turn may lack the one that follows."""
    origin = request.origin
    return (
        f"{origin.channel}:{origin.chat}" if origin.chat else None,
        f"session:{request.session}" if request.session else None,
    )
