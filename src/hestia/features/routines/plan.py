"""Teach, run, describe, change and forget routines, with no model."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from hestia.errors import RefusedError
from hestia.features.acting import in_turn
from hestia.features.base import Feature, Planned, Result, Situation, Step, UnfitError, confirm
from hestia.features.routines.aliases import plan_alias
from hestia.features.routines.file import Routine
from hestia.features.routines.leaving import plan_leaving
from hestia.features.routines.running import plan_routine
from hestia.features.routines.scenes import describe_scene, plan_scene
from hestia.features.routines.service import ROUTINE, RoutineError, RoutineService
from hestia.features.routines.steps import as_stored, read_step
from hestia.home.actions import targets_of
from hestia.reflex.english.routines import OCCASIONS, occasion_of, routine_key
from hestia.reflex.meaning import Intent
from hestia.reflex.questions import Wants
from hestia.reflex.view import Thing
from hestia.reflex.words import keys, name_terms

MAX_NAMED = 12

_Plan = Callable[[dict[str, str], Situation], Awaitable[Planned]]


class RoutinePlans:
    """The plans for a person's own sentences. With no `name`, one is about the last routine."""

    def __init__(self, service: RoutineService) -> None:
        self._service = service
        plans: dict[str, _Plan] = {
            "run_routine": self.run,
            "teach_routine": self.teach,
            "describe_routine": self.describe,
            "list_routines": self.listing,
            "add_to_routine": self.add,
            "remove_from_routine": self.remove,
            "rename_routine": self.rename,
            "forget_routine": self.forget,
            "forget_routines": self.forget_all,
        }
        intents = {name: _on_slots(plan) for name, plan in plans.items()}
        intents |= dict.fromkeys(OCCASIONS, self.occasion)
        intents |= {
            "save_scene": plan_scene,
            "add_alias": plan_alias,
            "describe_scene": describe_scene,
        }
        self.feature = Feature(dict(intents.items()))

    async def run(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan to run a routine."""
        routine = self._service.find(slots["name"])
        if routine is None and routine_key(slots["name"]) in view.routines:
            return Result()  # It is being taught, and the service will refuse the circle.
        return await plan_routine(self._meant(slots, view), self._service, view)

    async def occasion(self, intent: Intent, view: Situation) -> Planned:
        """Plan "good night" or "I'm leaving", by whichever words the household has named it."""
        for key, routine in self._service.by_key().items():
            if key in view.routines and occasion_of(routine.name) == intent.name:
                return await plan_routine(routine, self._service, view)
        return await plan_leaving(intent.name, view)

    async def teach(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan a new routine, and ask for what was left out."""
        service, say = self._service, view.phrases.say
        name = slots.get("name") or view.ask(Wants.WORDS, say("routines.ask_name"))
        said = slots.get("steps") or view.ask(Wants.WORDS, say("routines.ask_steps", name=name))
        steps = await service.learn(name, said, view)
        return await (await service.change(view, name, steps, service.find(name))).plan()

    async def describe(self, slots: dict[str, str], view: Situation) -> Result:
        """Read a routine's steps out."""
        routine = self._meant(slots, view)
        steps = view.phrases.join([as_stored(step, view).told for step in routine.steps])
        text = view.phrases.say("routines.does", name=routine.name, steps=steps)
        return Result(text, things=(Thing(ROUTINE, routine.name),))

    async def listing(self, _: dict[str, str], view: Situation) -> Result:
        """Name the routines."""
        routines, phrases = self._service.all(), view.phrases
        quoted = [phrases.part("routines.quoted", text=each.name) for each in routines]
        names = phrases.some(quoted, MAX_NAMED, "routines.more")
        key = "routines.known" if routines else "routines.none"
        things = tuple(Thing(ROUTINE, each.name) for each in routines)
        return Result(phrases.say(key, count=len(routines), names=names), (), things)

    async def add(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan more steps. A device by itself is to be turned on, or off for the night."""
        service, routine, said = self._service, self._meant(slots, view), slots["steps"]
        try:
            more = await service.learn(routine.name, said, view)
        except UnfitError as err:
            ends = occasion_of(routine.name) in ("good_night", "leaving")
            for each in view.phrases.table["routines"]["closing" if ends else "starting"]:
                with suppress(UnfitError):
                    more = await service.learn(routine.name, each.format(thing=said), view)
                    break
            else:
                raise err from None
        if not (more := [each for each in more if each.text not in routine.steps]):
            return await self.describe(slots, view)
        steps = [*(as_stored(step, view) for step in routine.steps), *more]
        return await (await service.change(view, routine.name, steps, routine)).plan()

    async def remove(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan to drop the steps that have some words in them, or act on what those name."""
        service, routine = self._service, self._meant(slots, view)
        said, kept = set(keys(name_terms(slots["steps"]))), []
        for step in routine.steps:
            outcome = (await read_step(step, view, service.read)).outcome
            ids = targets_of(getattr(outcome, "actions", ()))
            names = [keys(name) for key in ids for name in view.index.names.get(key, ())]
            if not said <= {*keys(name_terms(step)), *(word for name in names for word in name)}:
                kept.append(as_stored(step, view))
        if len(kept) == len(routine.steps):
            text = view.phrases.say("routines.no_step", name=routine.name, step=slots["steps"])
            raise UnfitError("no step fits", text)
        return await (await service.change(view, routine.name, kept, routine)).plan()

    async def rename(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan another phrase for a routine."""
        routine = self._meant(slots, view)
        steps = [as_stored(step, view) for step in routine.steps]
        return await (await self._service.change(view, slots["new"], steps, routine)).plan()

    async def forget(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan to remove a routine."""
        name = slots.get("name") or self._meant(slots, view).name
        return await self._service.forget(view.origin, name).plan()

    async def forget_all(self, slots: dict[str, str], view: Situation) -> Planned:
        """Plan to remove every routine, after a yes."""
        if not (names := [each.name for each in self._service.all()]):
            return await self.listing(slots, view)
        plans = [await self.forget({"name": name}, view) for name in names]
        question = view.phrases.say("routines.ask_forget", name="”, “".join(names))
        whole = in_turn(*plans)
        return confirm(question, whole) if isinstance(whole, Step) else whole

    def _meant(self, slots: dict[str, str], view: Situation) -> Routine:
        last = [each.id for each in view.context.things if each.kind == ROUTINE]
        if (name := slots.get("name") or (last[0] if len(last) == 1 else None)) is None:
            raise UnfitError
        if routine := self._service.find(name):
            return routine
        raise UnfitError("no routine fits", view.phrases.say("routines.no_such", name=name))


def _on_slots(plan: _Plan) -> Callable[[Intent, Situation], Awaitable[Planned]]:
    async def planned(intent: Intent, view: Situation) -> Planned:
        try:
            return await plan(dict(intent.slots), view)
        except (RoutineError, RefusedError) as err:
            raise UnfitError(str(err), str(err), sure=True) from err

    return planned
