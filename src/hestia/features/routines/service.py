"""List, teach, change and forget routines, for voice, the page and the command line alike."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from hestia.errors import HestiaError, RefusedError
from hestia.features.base import AskError, Revert, Situation, UnfitError
from hestia.features.proposals import Proposal
from hestia.features.routines.file import (
    MAX_NAME_CHARS,
    MAX_STEPS,
    Routine,
    read_routines,
    rewritten,
)
from hestia.features.routines.steps import Learnt, Reader, as_stored, learn, placed, read_step
from hestia.files import LiveFile, locked, read_text, write_private
from hestia.home.actions import Basis, targets_of
from hestia.home.policy import ConfirmationNeededError
from hestia.home.sensitivity import guards_the_house
from hestia.origin import Origin
from hestia.reflex.english.routines import is_reserved, routine_in, routine_key
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.view import Thing
from hestia.replies.phrases import phrases_for
from hestia.wake.people import People

ROUTINE = "routine"
"""The kind of `Thing` that a routine is."""


class RoutineError(HestiaError):
    """A routine cannot be as it was asked for. The message is in the caller's language."""


class RoutineService:
    """The whole household may read and run a routine. To change another's, one is asked first."""

    def __init__(
        self, path: Path, read: Reader, situation: Callable[[Origin], Situation], people: People
    ) -> None:
        self.read = read
        self._path = path
        self._situation = situation
        self._people = people
        self._file = LiveFile(path, read_routines, "No routine works.")

    def all(self) -> list[Routine]:
        """Return the routines, the oldest first."""
        return list(self.by_key().values())

    def find(self, name: str) -> Routine | None:
        """Return the routine with a name, however that is spaced or punctuated."""
        return self.by_key().get(routine_key(name))

    def by_key(self) -> Mapping[str, Routine]:
        """Return the routines by their keys."""
        return self._file.read()

    async def draft(
        self, caller: Origin, name: str, steps: Sequence[str], *, replaces: str | None = None
    ) -> Proposal:
        """Return how to store a routine, or with `replaces` to edit one. Raises `HestiaError`."""
        if home := self._situation(caller).link:
            await home.ready()
        view, old = self._situation(caller), self.find(replaces or name)
        learnt: list[Learnt] = []
        for step in filter(None, (" ".join(each.split()) for each in steps[: MAX_STEPS + 1])):
            try:
                kept = old and step in old.steps  # Its device may be away for now.
                learnt += [as_stored(step, view)] if kept else await self.learn(name, step, view)
            except AskError as err:
                text = view.phrases.say("routines.write_again", step=step, question=str(err))
                raise RoutineError(text) from err
            except UnfitError as err:
                raise RoutineError(err.reply) from err
        return await self.change(view, name, learnt, old)

    async def learn(self, name: str, said: str, view: Situation) -> list[Learnt]:
        """Return the steps in a sentence for a routine. Raises `AskError` or `UnfitError`."""
        if len(said) > 3 * MAX_CHARS:
            raise RoutineError(view.phrases.say("routines.too_long"))
        # Its own name counts as known, so that a step that calls it is seen as one.
        known = {*view.routines, routine_key(name)}
        return await learn(said, replace(view, routines=known), self.read)

    async def change(
        self, view: Situation, name: str, steps: Sequence[Learnt], old: Routine | None
    ) -> Proposal:
        """Return how to store steps that have been learnt, in place of an `old` routine."""
        caller, phrases = view.origin, view.phrases
        name = " ".join(name.split()).strip("#\"“”'‘’,.! ")
        whose = self._whose(old, caller)
        texts = tuple(each.text for each in steps)
        if problem := self._problem(name, texts, old, caller):
            raise RoutineError(phrases.say(problem, name=name[:MAX_NAME_CHARS], count=MAX_STEPS))
        if self.find(name) is None and await self._is_vital(name, view):
            raise RoutineError(phrases.say("routines.reserved", name=name))
        remarks = [whose]
        try:
            if actions := [a for each in steps if not each.delivers for a in each.actions]:
                await view.home.review(actions, caller, Basis.INFERRED)
        except ConfirmationNeededError:
            remarks.append(phrases.say("routines.will_ask"))
        person = self._people.who(caller)
        maker = caller.owner, (person and person.name) or caller.user_name or ""
        new = replace(old, name=name, steps=texts) if old else Routine(name, texts, *maker)
        told = phrases.join([each.told for each in steps])
        key = "routines.ask_change" if old else "routines.ask_keep"
        question = phrases.say(
            key, name=name, steps=told, remarks=" ".join([*remarks, ""]).lstrip()
        )
        return _proposal(partial(self._swap, old, new, caller), question, name)

    def forget(self, caller: Origin, name: str) -> Proposal:
        """Return how to remove a routine. Raises `HestiaError`."""
        say = phrases_for(caller.language).say
        if (old := self.find(name)) is None:
            raise RoutineError(say("routines.no_such", name=name[:MAX_NAME_CHARS]))
        whose = self._whose(old, caller)
        question = f"{whose} {say('routines.ask_forget', name=old.name)}" if whose else ""
        return _proposal(partial(self._swap, old, None, caller), question, name)

    async def _is_vital(self, name: str, view: Situation) -> bool:
        """Return whether a phrase works a lock, an alarm or a door, which nothing may displace."""
        choice = await read_step(name, replace(view, deferred=True), self.read)
        ids = targets_of(getattr(choice.outcome, "actions", ()))
        return any(guards_the_house(view.house, key) for key in ids)

    def _whose(self, old: Routine | None, caller: Origin) -> str:
        """Return a remark if the routine is somebody else's. Raises if it may not be changed."""
        say, person = phrases_for(caller.language).say, self._people.who(caller)
        if not caller.present:
            raise RefusedError("unattended", say("routines.only_a_person"))
        if old is None or (old.owner and old.owner == caller.owner):
            return ""
        if old.owner and person and person.name == old.owner_name:
            return ""
        if self._people.barred(caller):  # Or they could drop the locking of a door.
            raise RefusedError("barred", say("routines.not_yours"))
        owner = old.owner_name.strip("?") or phrases_for(caller.language).part("routines.somebody")
        return say("routines.theirs", name=old.name, owner=owner) if old.owner else ""

    def _problem(
        self, name: str, steps: Sequence[str], old: Routine | None, caller: Origin
    ) -> str | None:
        if not routine_key(name) or len(name) > MAX_NAME_CHARS or not name.isprintable():
            return "routines.bad_name"
        if is_reserved(name, caller.language):
            return "routines.reserved"
        if self.find(name) not in (None, old):
            return "routines.taken"
        if not 0 < len(steps) <= MAX_STEPS:
            return "routines.bad_count"
        known, own, seen = self.by_key(), routine_key(name), set()
        waiting = list(steps)
        for step in waiting:  # The list grows, by the steps of each routine once.
            if (key := routine_in(placed(step)[0], {*known, own})) == own:
                return "routines.calls_itself"
            waiting += known[key].steps if key and key not in seen else ()
            seen.add(key)
        return None

    async def _swap(
        self, old: Routine | None, new: Routine | None, caller: Origin
    ) -> tuple[str, Revert]:
        say, either = phrases_for(caller.language).say, old or new
        assert either is not None

        def write() -> None:
            with locked(self._path):
                text = read_text(self._path)
                now = read_routines(text)
                steps = [each and each.steps for each in (now.get(routine_key(either.name)), old)]
                if steps[0] != steps[1]:
                    raise RoutineError(say("routines.changed_meanwhile", name=either.name))
                write_private(self._path, rewritten(text, either.name, new))

        async def revert() -> str:
            return (await self._swap(new, old, caller))[0]

        await asyncio.to_thread(write)
        key = (
            "routines.changed" if old and new else "routines.kept" if new else "routines.forgotten"
        )
        return say(key, name=(new or either).name), revert


def _proposal(
    run: Callable[[], Awaitable[tuple[str, Revert]]], question: str, name: str
) -> Proposal:
    shows = {"reading": f"a change to the routine {name!r}"}
    return Proposal(run, question, shows=shows, things=(Thing(ROUTINE, name),))
