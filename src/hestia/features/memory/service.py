"""The two files and the archive, as one memory."""

import asyncio
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hestia.config.memory import MemorySettings
from hestia.features.base import Revert
from hestia.logs import harmless
from hestia.memory.archive import Archive
from hestia.memory.facts import Fact, FactError, Target, reader_of
from hestia.memory.files import PATHS, MemoryFile, as_entry, within
from hestia.memory.layout import appended, edited, read_facts
from hestia.memory.terms import names, terms
from hestia.origin import Origin
from hestia.replies.phrases import phrases_for
from hestia.store import Store

TOOLSET = "memory"
MAX_FACT_CHARS = 4000
MAX_CANDIDATES = 100
"""How many of the archive's best rows are compared with the files' entries."""


class Memory:
    """A caller sees the household's facts, and in a private chat their own."""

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
        text, say = as_entry(harmless(fact.text)), phrases_for(None).say
        if fact.target not in self._files:
            raise FactError(say("memory.file_off", file=PATHS[fact.target]))
        if not text:
            raise FactError(say("memory.empty"))
        if len(text) > MAX_FACT_CHARS:
            raise FactError(say("memory.too_long", count=MAX_FACT_CHARS))
        return replace(fact, text=text)

    async def add(self, fact: Fact, caller: Origin | None = None) -> bool:
        """Keep a fact, in its file if it is the household's and fits. Return whether it is new."""
        fact = self.checked(fact)
        file = self._files[fact.target]
        twins = await self._archive.containing(fact.text, fact.owner)
        if any(twin.identity == fact.identity for twin in twins):
            return False
        known = False

        def append(text: str) -> str:
            nonlocal known
            known = read_facts(fact.text).keys() <= read_facts(text).keys()
            return text if known else appended(text, fact.text)

        if fact.owner or fact.outside or not await asyncio.to_thread(file.edit, append):
            known = not await self._archive.add([fact])
        if caller and caller.owner and not (known or fact.owner):
            await self._archive.credit(fact.text, caller.owner, caller.user_name or "")
        return not known

    async def caution(self, facts: Sequence[Fact], caller: Origin) -> str | None:
        """Return None if a caller may change these facts unasked, or else whose they are."""
        makers = [await self._archive.maker(fact) for fact in facts]
        if not caller.must_confirm([owner for owner, _ in makers]):
            return None
        phrases = phrases_for(caller.language)
        unknown = phrases.part("memory.somebody")
        others = {name or unknown for who, name in makers if who not in (None, caller.owner)}
        who = phrases.join(sorted(others))
        return phrases.say("memory.told_by", names=who, count=len(facts)) if others else ""

    async def replace(
        self, old: Fact, text: str, caller: Origin, *, confirmed: bool = False
    ) -> None:
        """Reword a fact. It keeps its owner, and its place if it still fits there."""
        new = self.checked(replace(old, text=text, at=None, id=None))
        await self._permit([old], caller, confirmed)
        owner, name = await self._archive.maker(old)
        if old.id is not None:
            await self._archive.remove([old], adding=[new])
        elif new.outside or not await self._edit(old.target, {old.text: new.text}):
            # The new wording is safe before the old one goes.
            await self._archive.add([new])
            await self._edit(old.target, {old.text: ""})
        if owner and not old.owner:
            await self._archive.discredit([old])
            await self._archive.credit(new.text, owner, name)

    async def remove(
        self, facts: Sequence[Fact], caller: Origin, *, confirmed: bool = False
    ) -> Revert:
        """Forget facts, and return what restores them. `confirmed` is the yes to their caution."""
        await self._permit(facts, caller, confirmed)
        makers = {fact: await self._archive.maker(fact) for fact in facts}
        edits: dict[Target, tuple[str, str]] = {}
        for target in {fact.target for fact in facts if fact.id is None}:
            texts = (fact.text for fact in facts if fact.id is None and fact.target is target)
            before = self._files[target].text()
            await self._edit(target, dict.fromkeys(texts, ""))
            edits[target] = before, self._files[target].text()
        if archived := [fact for fact in facts if fact.id is not None]:
            await self._archive.remove(archived)
        await self._archive.discredit(facts)

        async def restore() -> str:
            back = [
                target
                for target, edit in edits.items()
                if await asyncio.to_thread(self._files[target].revert, *edit)
            ]
            for fact, (maker, name) in makers.items():
                in_place = fact.id is None and fact.target in back
                if (in_place or await self.add(fact)) and maker and not fact.owner:
                    await self._archive.credit(fact.text, maker, name)
            return phrases_for(caller.language).say("memory.restored")

        return restore

    async def take_back(self, fact: Fact, caller: Origin) -> str:
        """Forget a fact that the caller has just added, wherever it was put."""
        fact = self.checked(fact)
        kept = await self._archive.containing(fact.text, fact.owner)
        kept = [each for each in kept if each.identity == fact.identity]
        filed = [replace(fact, text=text) for text in read_facts(fact.text)]
        await self.remove(kept or ([] if fact.owner else filed), caller, confirmed=True)
        # Without its words: the caller may be in a group or a room by now.
        return phrases_for(caller.language).say("memory.taken_back")

    async def private_to(self, owners: Collection[str], caller: Origin) -> list[Fact]:
        """Return the private facts of some owners, for an administrator to remove unread."""
        if not caller.manages_all:
            raise FactError(phrases_for(caller.language).say("memory.only_admin"))
        facts = self._used(await self._archive.everything())
        return [fact for fact in facts if fact.owner and fact.owner.casefold() in owners]

    def narrowed(self, words: str, facts: Sequence[Fact]) -> list[Fact]:
        """Return the facts, but of a paragraph only the sentences that the words pick out."""
        files = {target: file.read() for target, file in self._files.items()}
        found: list[Fact] = []
        for fact in facts:
            sentences = files[fact.target].get(fact.text, []) if fact.id is None else []
            named = [s for s in sentences if names(words, s) or _plain(words) in _plain(s)]
            picked = named or [s for s in sentences if set(terms(words)) & set(terms(s))]
            some = 0 < len(picked) < len(sentences)
            found += [replace(fact, text=each) for each in picked] if some else [fact]
        return found

    async def everything(self) -> list[Fact]:
        """Return the facts of every owner. This is for whoever has the files anyway."""
        return [*self._filed(), *self._used(await self._archive.everything())]

    async def listing(self, caller: Origin, limit: int) -> list[Fact]:
        """Return the person's own facts, then the files' entries, then the newest archived."""
        owner = reader_of(caller)
        own = await self._archive.newest(owner, limit) if owner else []
        archived = await self._archive.newest(None, limit)
        return [*self._used(own), *self._filed(), *self._used(archived)][:limit]

    async def at_hand(self, caller: Origin) -> list[Fact]:
        """Return what every prompt holds: the files within their budgets, and the person's own."""
        facts = [
            Fact(text, target) for target, file in self._files.items() for text in file.shown()
        ]
        if owner := reader_of(caller):
            own = self._used(await self._archive.newest(owner, MAX_CANDIDATES))
            fitting = within((fact.text for fact in own), self._personal_chars)
            facts += (fact for fact in reversed(own) if fact.text in fitting and not fact.outside)
        return facts

    async def search(self, query: str, caller: Origin) -> list[Fact]:
        """Return the facts that share a word with the query, the best first."""
        return ranked(query, await self._candidates(query, reader_of(caller)))

    async def matching(self, text: str, caller: Origin, *, in_part: bool = False) -> list[Fact]:
        """Return the facts that some words pick out. See `matches`."""
        owner = reader_of(caller)
        literal = self._used(await self._archive.containing(harmless(text).strip(), owner))
        facts = dict.fromkeys([*await self._candidates(text, owner), *literal])
        return self.narrowed(text, matches(text, list(facts), in_part=in_part))

    async def _candidates(self, query: str, owner: str | None) -> list[Fact]:
        archived = await self._archive.search(terms(query), owner, MAX_CANDIDATES)
        return [*self._used(archived), *self._filed()]

    def _filed(self) -> list[Fact]:
        return [Fact(text, target) for target, file in self._files.items() for text in file.read()]

    def _used(self, facts: Sequence[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.target in self._files]

    async def _permit(self, facts: Sequence[Fact], caller: Origin, confirmed: bool) -> None:
        say = phrases_for(caller.language).say
        if not (caller.manages_all or {fact.owner for fact in facts} <= {None, caller.owner}):
            raise FactError(say("memory.only_admin"))
        if not confirmed and (caution := await self.caution(facts, caller)) is not None:
            raise FactError(f"{caution} {say('memory.needs_yes')}".strip())

    async def _edit(self, target: Target, changes: Mapping[str, str]) -> bool:
        def change(text: str) -> str:
            facts = read_facts(text)
            if changes.keys() - facts.keys() - {s for each in facts.values() for s in each}:
                raise FactError(phrases_for(None).say("memory.changed"))
            return edited(text, changes)

        return await asyncio.to_thread(self._files[target].edit, change)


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
    found = (
        [fact for fact in facts if fact.text == text]
        or [fact for fact in facts if _plain(fact.text) == plain]
        or [fact for fact in facts if in_part and plain and plain in _plain(fact.text)]
        or [fact for fact in facts if wanted and wanted.issubset(terms(fact.text))]
    )
    # What is indented under "Ben" comes with him. Left behind, it would be said of the one above.
    heads = tuple(f"{fact.text.rstrip('.')}: " for fact in found if fact.id is None)
    return [f for f in facts if f in found or (f.id is None and f.text.startswith(heads))]


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".!")
