"""List, set, edit, pause and cancel watches."""

from dataclasses import replace
from functools import partial
from typing import Literal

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
from hestia.channels.http.household.timing import last_resort, place_as_json, place_at
from hestia.errors import HomeUnreachableError
from hestia.features.base import Planned, Result, Revert, Step, UnfitError, confirm
from hestia.features.watches.service import WatchService
from hestia.reflex import meaning
from hestia.reflex.questions import Question
from hestia.wake.errors import WakeError
from hestia.wake.rules import Rule
from hestia.wake.watches import Marks, Watch


class ListWatches(Operation):
    """The watches that the caller may know of."""

    async def run(self, visit: Visit) -> Json:
        """Return the `watches`."""
        if (service := visit.host.watches) is None:
            return {"watches": []}
        marks = {row.watch.id: row.marks for row in await service.store.rows()}
        shown, watches = [], await service.all(visit.origin)
        bound = {
            maker: await service.store.queue.bound(maker) for maker in {w.origin for w in watches}
        }
        for watch in watches:
            place = watch.destination or bound[watch.origin]
            row = _shown(watch, marks.get(watch.id, Marks()), visit)
            shown.append(row | {"place": place_as_json(place or last_resort(visit))})
        return {"watches": shown}


class AddWatch(Operation):
    """Set a watch from a sentence. Unlike `say`, it does nothing now."""

    edits = True

    text: Text

    async def run(self, visit: Visit) -> Json:
        """Return what was set, or the question that comes first."""
        await visit.view.home.ready()
        say = visit.view.phrases.say

        async def plan() -> Planned:
            _, choice = await visit.host.understanding.choose(self.text, visit.view)
            match choice.outcome, choice.meaning:
                case (Step() | Result()) as planned, meaning.Watch():
                    return planned
                case Question(text=question), _:
                    raise WakeError(say("watches.write_again", question=question))
                case UnfitError(reply=str(reply)), _:
                    raise WakeError(reply)
            raise WakeError(say("watches.unread"))

        return await visit.take(plan)


class EditWatch(Edit):
    """Change a watch's words, threshold, patience or place, or whether it fires only once."""

    id: Label
    note: Text | Literal[""] | None = None
    above: float | None = None
    below: float | None = None
    minutes: float | None = None
    standing: bool | None = None
    place: Label | None = None

    async def run(self, visit: Visit) -> Json:
        """Return the read-back, or the question that comes first."""
        old = await _find(self, visit)
        if not visit.asker.may_read(old) or _is_vital(old, visit):
            raise WakeError(visit.view.phrases.say("wakes.fixed"))
        given = self.model_dump(exclude_none=True, include=set(_fields(old)))
        bounds = {key: given.pop(key) for key in ("above", "below") if key in given}
        if "minutes" in given:
            given["for_s"] = given.pop("minutes") * 60
        rule = old.rule.to_data() | given
        rule["checks"] = [check | bounds for check in rule["checks"]]
        place = place_at(self.place, visit) if self.place else old.destination
        new = replace(old, rule=Rule.from_data(rule), destination=place)
        return await visit.take(partial(_keeping, new, old, visit))


class ChangeWatch(Edit):
    """Cancel, pause or resume a watch."""

    id: Label
    verb: Literal["cancel", "pause", "resume"]

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        service, watch = _service(visit), await _find(self, visit)

        async def plan() -> Planned:
            if self.verb == "cancel":
                return await (await service.cancel([watch], visit.origin, bulk=False)).plan()
            if not visit.asker.may_read(watch) or (
                self.verb == "pause" and _is_vital(watch, visit)
            ):
                raise WakeError(visit.view.phrases.say("wakes.fixed"))
            if self.verb == "resume":
                return await _keeping(watch, watch, visit)
            return done(await service.pause(watch, visit.origin), _restoring(watch, service))

        return await visit.take(plan)


def _service(visit: Visit) -> WatchService:
    if visit.host.watches is None:
        raise HomeUnreachableError("No Home Assistant is set up.")
    return visit.host.watches


async def _find(edit: EditWatch | ChangeWatch, visit: Visit) -> Watch:
    known = await _service(visit).all(visit.origin)
    watch = next((each for each in known if each.id == edit.id), None) or gone()
    edit.check(version_of(watch))
    return watch


async def _keeping(new: Watch, old: Watch, visit: Visit) -> Planned:
    """Plan to start a watch afresh, as the policy allows it now."""
    service = _service(visit)
    draft = await service.resume(new, visit.origin)

    async def keep() -> Result:
        kept, said, changed = await service.keep(draft)
        if changed and old.paused and new is not old:
            said = await service.pause(kept, visit.origin)
        return done(said, _restoring(old, service) if changed else None)

    step = Step(keep)
    return confirm(draft.question, step, needs_pin=draft.needs_pin) if draft.asks else step


def _restoring(watch: Watch, service: WatchService) -> Revert | None:
    # A sensitive one would need its yes again.
    return None if watch.confirmed else partial(service.restore, [watch])


def _is_vital(watch: Watch, visit: Visit) -> bool:
    return _service(visit).guards_lives(watch)


def _fields(watch: Watch) -> Json:
    """Return the parts of a watch that a form can change."""
    rule, fields = watch.rule, dict[str, object](standing=watch.rule.standing)
    if not (rule.calls or watch.answers or watch.obeys):
        fields["note"] = rule.note
    if not any(check.on_change for check in rule.checks):
        fields["minutes"] = rule.for_s / 60
    for key in ("above", "below"):
        if (
            len(bounds := {getattr(check, key) for check in rule.checks}) == 1
            and None not in bounds
        ):
            fields[key] = bounds.pop()
    return fields


def _shown(watch: Watch, marks: Marks, visit: Visit) -> Json:
    readable, states = visit.asker.may_read(watch), visit.house.states
    lost = (key for key, each in marks.lost.items() if readable and not (each.back or watch.paused))
    return {
        "id": watch.id,
        "version": version_of(watch) if readable else None,
        "summary": str(watch),
        "paused": watch.paused or watch.held,
        "private": not readable,
        "vital": _is_vital(watch, visit),
        "alerts": not (watch.rule.calls or watch.obeys),
        "owner": visit.asker.whose(watch),
        "shared": not (watch.origin and watch.origin.owner),
        "lost": [states[key].name if key in states else key for key in lost],
        "fields": _fields(watch) if readable else {},
    }


OPERATIONS: dict[str, type[Operation]] = {
    "watches": ListWatches,
    "watches/add": AddWatch,
    "watches/edit": EditWatch,
    "watches/change": ChangeWatch,
}
