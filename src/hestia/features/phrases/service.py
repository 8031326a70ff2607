"""The household's own ways to say things, one `phrase = request` to a line of a plain file."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from hestia.errors import HestiaError, RefusedError
from hestia.files import LiveFile, locked, read_text, write_private
from hestia.origin import Origin
from hestia.reflex.language import yes_or_no
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.taught import phrase_key
from hestia.replies.phrases import phrases_for

_LOGGER = logging.getLogger(__name__)


class PhraseError(HestiaError):
    """A phrase cannot be taught. The message is in the caller's language."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """Something that people say, and a request that Hestia understands in its place."""

    said: str
    meant: str

    def __str__(self) -> str:
        """Return its line of the file."""
        return f"{self.said} = {self.meant}"


class Phrasebook:
    """Phrases belong to the whole household. Any person may read, teach and remove them."""

    def __init__(self, path: Path, understands: Callable[[str, Origin], Awaitable[bool]]) -> None:
        self._path = path
        self._understands = understands
        self._file = LiveFile(path, self._parsed, "No taught phrase works.")

    def all(self) -> list[Phrase]:
        """Return every phrase, the oldest first."""
        return list(self._file.read().values())

    def meant(self, text: str) -> str | None:
        """Return the request that a sentence stands for, if it was taught."""
        phrases = self._file.read()
        found = phrases.get(phrase_key(text)) if phrases and len(text) <= MAX_CHARS else None
        return found.meant if found else None

    async def teach(self, caller: Origin, said: str, meant: str) -> Phrase:
        """Keep a phrase, in place of any earlier meaning of it. Raises `PhraseError`."""
        _require_person(caller)
        phrase = Phrase(
            " ".join(said.replace("=", " ").split()).lstrip("# "), " ".join(meant.split())
        )
        key, words = phrase_key(phrase.said[:MAX_CHARS]), phrases_for(caller.language)
        if not key or not phrase.meant or not f"{phrase.said}{phrase.meant}".isprintable():
            raise PhraseError(words.say("phrases.incomplete"))
        if max(len(phrase.said), len(phrase.meant)) > MAX_CHARS:
            raise PhraseError(words.say("phrases.too_long", count=MAX_CHARS))
        if yes_or_no(phrase.said, caller.language) is not None:
            raise PhraseError(words.say("phrases.reserved", said=phrase.said))
        if not await self._understands(phrase.meant, caller):
            raise PhraseError(words.say("phrases.not_understood", meant=phrase.meant))
        await asyncio.to_thread(self._replace, key, phrase)
        return phrase

    async def remove(self, caller: Origin, said: str) -> Phrase | None:
        """Forget a phrase, and return it if there was one."""
        _require_person(caller)
        key = phrase_key(said[:MAX_CHARS])
        if found := self._file.read().get(key):
            await asyncio.to_thread(self._replace, key, None)
        return found

    def _parsed(self, text: str) -> dict[str, Phrase]:
        for number, line in enumerate(text.split("\n"), 1):
            if not _read(line) and line.strip()[:1] not in ("", "#"):
                _LOGGER.warning("%s, line %d: write `phrase = request`.", self._path, number)
        return read_phrases(text)

    def _replace(self, key: str, phrase: Phrase | None) -> None:
        with locked(self._path):
            lines = read_text(self._path).splitlines()
            lines = [n for n in lines if not (old := _read(n)) or phrase_key(old.said) != key]
            lines += [str(phrase)] if phrase else []
            write_private(self._path, "".join(f"{line}\n" for line in lines))


def read_phrases(text: str) -> dict[str, Phrase]:
    """Return a file's phrases by their keys."""
    return {phrase_key(each.said): each for each in map(_read, text.split("\n")) if each}


def _read(line: str) -> Phrase | None:
    said, _, meant = (" ".join(part.split()) for part in line.partition("="))
    whole = meant and phrase_key(said) and not said.startswith("#")
    return Phrase(said, meant) if whole else None


def _require_person(caller: Origin) -> None:
    if not caller.present:
        raise RefusedError("present", phrases_for(caller.language).say("phrases.only_a_person"))
