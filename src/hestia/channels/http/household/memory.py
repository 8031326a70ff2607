"""Read, edit and forget facts and taught phrases."""

from dataclasses import replace
from functools import partial

from pydantic import Field

from hestia.agent.declined import DeclinedLog
from hestia.channels.http.household.operation import (
    Edit,
    Json,
    Label,
    Operation,
    Text,
    Visit,
    done,
    gone,
    version_of,
)
from hestia.features.base import Planned, Result, Step, confirm
from hestia.features.phrases.service import Phrase
from hestia.memory.facts import Fact, FactError, owner_of

MAX_FACTS = 20_000


class ListMemory(Operation):
    """The caller's facts and the household's, and the taught phrases."""

    search: Label = ""
    limit: int = Field(50, ge=1, le=MAX_FACTS)

    async def run(self, visit: Visit) -> Json:
        """Return the `facts` that hold every word of `search`, their `count`, and the `phrases`."""
        words = self.search.casefold().split()
        facts = [f for f in await _facts(visit) if all(w in f.text.casefold() for w in words)]
        return {
            "facts": [
                {"id": _id(f), "text": f.text, "shared": not f.owner, "outside": f.outside}
                for f in facts[: self.limit]
            ],
            "count": len(facts),
            "phrases": [
                {"said": each.said, "meant": each.meant, "version": version_of(each)}
                for each in visit.host.understanding.phrasebook.all()
                if all(word in f"{each.said} {each.meant}".casefold() for word in words)
            ],
        }


class AddFact(Operation):
    """Keep a fact, for the caller or `shared` with the household."""

    edits = True

    text: Text
    shared: bool = False

    async def run(self, visit: Visit) -> Json:
        """Return what happened."""
        memory, origin, say = visit.host.memory, visit.origin, visit.view.phrases.say
        if not memory.targets:
            raise FactError(say("memory.off"))
        fact = Fact(self.text, memory.targets[0], None if self.shared else owner_of(origin))

        async def add() -> Result:
            if not await memory.add(fact, origin):
                return Result(say("memory.known"))
            return done(
                say("memory.recalled", facts=f"“{fact.text}”"),
                partial(memory.take_back, fact, origin),
            )

        return await visit.take(add)


class ChangeFact(Operation):
    """Reword a fact, or with no `text` forget it. Its id changes with its words."""

    edits = True

    id: Label
    text: Text | None = None

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        memory, origin, say = visit.host.memory, visit.origin, visit.view.phrases.say
        fact = await _find(self.id, visit)

        async def change() -> Result:
            if self.text is None:
                restore = await memory.remove([fact], origin, confirmed=True)
                return done(say("memory.taken_back"), restore)
            await memory.replace(fact, self.text, origin, confirmed=True)

            async def revert() -> str:
                new = await _find(_id(memory.checked(replace(fact, text=self.text or ""))), visit)
                await memory.replace(new, fact.text, origin, confirmed=True)
                return say("memory.restored")

            return done(say("memory.recalled", facts=f"“{self.text}”"), revert)

        async def plan() -> Planned:
            if caution := await memory.caution([fact], origin):
                key = "memory.ask_replace" if self.text else "memory.ask_forget"
                question = say(key, fact=f"“{self.text}”", old=f"“{fact.text}”")
                return confirm(f"{caution} {question}", Step(change))
            return Step(change)

        return await visit.take(plan)


class ChangePhrase(Edit):
    """Teach that `said` means `meant`, in place of the phrase `id`. With `id` alone, forget it."""

    id: Text | None = None
    said: Text | None = None
    meant: Text | None = None

    async def run(self, visit: Visit) -> Json:
        """Return what happened."""
        book, origin, say = (
            visit.host.understanding.phrasebook,
            visit.origin,
            visit.view.phrases.say,
        )
        before = book.all()
        old = next((each for each in before if each.said == self.id), None) if self.id else None
        if self.id or not self.said:
            self.check(version_of(old or gone()))

        async def change() -> Result:
            new: Phrase | None = None
            if self.said:
                new = await book.teach(origin, self.said, self.meant or "")
                await DeclinedLog(visit.host.store).dismiss(origin, self.said)
            if old and old != new and old in book.all():
                await book.remove(origin, old.said)
            lost = [each for each in before if each not in book.all()]

            async def revert() -> str:
                if new and new not in before:
                    await book.remove(origin, new.said)
                for each in lost:
                    await book.teach(origin, each.said, each.meant)
                return say("memory.restored" if lost else "memory.taken_back")

            if new:
                return done(say("phrases.means", said=new.said, meant=new.meant), revert)
            return done(say("phrases.forgotten", said=self.id), revert)

        return await visit.take(change)


async def _facts(visit: Visit) -> list[Fact]:
    return await visit.host.memory.listing(visit.origin, MAX_FACTS)


async def _find(key: str, visit: Visit) -> Fact:
    return next((fact for fact in await _facts(visit) if _id(fact) == key), None) or gone()


def _id(fact: Fact) -> str:
    return version_of(fact.identity)


OPERATIONS: dict[str, type[Operation]] = {
    "memory": ListMemory,
    "facts/add": AddFact,
    "facts/change": ChangeFact,
    "phrases/change": ChangePhrase,
}
