"""The two files and the archive, as one memory."""

import asyncio
import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from hestia.config.memory import MemorySettings
from hestia.logs import harmless
from hestia.memory.archive import Archive
from hestia.memory.facts import Fact, FactError, Target
from hestia.memory.files import PATHS, MemoryFile, as_entry, join, within
from hestia.memory.terms import terms
from hestia.store import Store

MAX_FACT_CHARS = 4000
MAX_CANDIDATES = 100
"""How many of the archive's best rows are compared with the files' entries."""


class Memory:
    """Each method that takes an `owner` sees the household's facts, and that person's."""

    def __init__(self, directory: Path, settings: MemorySettings, store: Store) -> None:
        budgets = {
            Target.MEMORY: settings.notes_enabled and settings.notes_chars,
            Target.USER: settings.user_enabled and settings.user_chars,
        }
        self._files = {
            target: MemoryFile(directory / PATHS[target], limit)
            for target, limit in budgets.items()
            if limit
        }
        self._personal_chars = settings.user_chars
        self._archive = Archive(store)

    @property
    def targets(self) -> list[Target]:
        """Return the kinds of memory that are switched on."""
        return list(self._files)

    def checked(self, fact: Fact) -> Fact:
        """Return a fact as it would be kept, or raise `FactError`."""
        text = as_entry(harmless(fact.text))
        if fact.target not in self._files:
            raise FactError(f"{PATHS[fact.target]} is switched off under `memory` in config.yaml.")
        if not text:
            raise FactError("There is nothing to remember in that. Give the fact in words.")
        if len(text) > MAX_FACT_CHARS:
            raise FactError(
                f"That is too long to remember. Keep a fact within {MAX_FACT_CHARS} characters."
            )
        return replace(fact, text=text)

    async def add(self, fact: Fact) -> bool:
        """Keep a fact, in its file if it is the household's and fits. Return whether it is new."""
        fact = self.checked(fact)
        twins = await self._archive.containing(fact.text, fact.owner)
        if any(twin.identity == fact.identity for twin in twins):
            return False
        if fact.owner is None and not fact.outside:
            added = await asyncio.to_thread(self._append, fact)
            if added is not None:
                return added
        return await self._archive.add([fact]) > 0

    async def replace(self, old: Fact, text: str) -> None:
        """Reword a fact. It keeps its owner, and its place if it still fits there."""
        new = self.checked(replace(old, text=text, at=None, id=None))
        if old.id is not None:
            await self._archive.remove([old], adding=[new])
        elif new.outside or not await asyncio.to_thread(self._swap, old, new):
            # The new wording is safe before the old one goes.
            await self._archive.add([new])
            await self.remove([old])

    async def remove(self, facts: Sequence[Fact]) -> None:
        """Forget facts that were read from here."""
        if archived := [fact for fact in facts if fact.id is not None]:
            await self._archive.remove(archived)
        for target in {fact.target for fact in facts if fact.id is None}:
            texts = {fact.text for fact in facts if fact.id is None and fact.target is target}
            await asyncio.to_thread(self._drop, target, texts)

    async def everything(self) -> list[Fact]:
        """Return the facts of every owner. This is for whoever has the files anyway."""
        return [*self._filed(), *self._used(await self._archive.everything())]

    async def listing(self, owner: str | None, limit: int) -> list[Fact]:
        """Return the person's own facts, then the files' entries, then the newest archived."""
        own = await self._archive.newest(owner, limit) if owner else []
        archived = await self._archive.newest(None, limit)
        return [*self._used(own), *self._filed(), *self._used(archived)][:limit]

    async def at_hand(self, owner: str | None) -> list[Fact]:
        """Return what every prompt holds: the files within their budgets, and the person's own."""
        facts = [
            Fact(text, target)
            for target, file in self._files.items()
            for text in within(file.read(), file.limit)
        ]
        if owner:
            own = self._used(await self._archive.newest(owner, MAX_CANDIDATES))
            fitting = within((fact.text for fact in own), self._personal_chars)
            facts += (fact for fact in reversed(own) if fact.text in fitting and not fact.outside)
        return facts

    async def search(self, query: str, owner: str | None) -> list[Fact]:
        """Return the facts that share a word with the query, the best first."""
        return ranked(query, await self._candidates(query, owner))

    async def matching(self, text: str, owner: str | None, *, in_part: bool = False) -> list[Fact]:
        """Return the facts that some words pick out. See `matches`."""
        literal = self._used(await self._archive.containing(harmless(text).strip(), owner))
        facts = dict.fromkeys([*await self._candidates(text, owner), *literal])
        return matches(text, list(facts), in_part=in_part)

    async def _candidates(self, query: str, owner: str | None) -> list[Fact]:
        archived = await self._archive.search(terms(query), owner, MAX_CANDIDATES)
        return [*self._used(archived), *self._filed()]

    def _filed(self) -> list[Fact]:
        return [Fact(text, target) for target, file in self._files.items() for text in file.read()]

    def _used(self, facts: Sequence[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.target in self._files]

    def _append(self, fact: Fact) -> bool | None:
        """Return whether the fact was new to its file, or None if there is no room."""
        file = self._files[fact.target]
        with file.editing() as entries:
            if fact.text in entries:
                return False
            if not file.holds([*entries, fact.text]):
                return None
            entries.append(fact.text)
        return True

    def _swap(self, old: Fact, new: Fact) -> bool:
        file = self._files[old.target]
        with file.editing() as entries:
            if old.text not in entries:
                raise FactError("That fact has just been changed elsewhere. Look at it again.")
            after = [new.text if entry == old.text else entry for entry in entries]
            fits = file.holds(after) or len(join(after)) <= len(join(entries))
            if fits:
                entries[:] = after
        return fits

    def _drop(self, target: Target, texts: Collection[str]) -> None:
        with self._files[target].editing() as entries:
            entries[:] = [entry for entry in entries if entry not in texts]


def ranked(query: str, facts: Sequence[Fact]) -> list[Fact]:
    """Return the facts that share a word with the query. Rare words count for more."""
    wanted = set(terms(query))
    shared = [(fact, wanted.intersection(terms(fact.text))) for fact in facts]
    counts = Counter(word for _, words in shared for word in words)

    def score(pair: tuple[Fact, set[str]]) -> float:
        return -math.fsum(math.log(1 + len(facts) / counts[word]) for word in pair[1])

    return [fact for fact, words in sorted(shared, key=score) if words]


def matches(text: str, facts: Sequence[Fact], *, in_part: bool = False) -> list[Fact]:
    """Return the facts that are this text, or else those that hold all of its telling words.

    With `in_part`, those that hold these very characters come between the two, as in Hermes.
    """
    plain, wanted = _plain(text), set(terms(text))
    return (
        [fact for fact in facts if fact.text == text]
        or [fact for fact in facts if _plain(fact.text) == plain]
        or [fact for fact in facts if in_part and plain and plain in _plain(fact.text)]
        or [fact for fact in facts if wanted and wanted.issubset(terms(fact.text))]
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".!")
