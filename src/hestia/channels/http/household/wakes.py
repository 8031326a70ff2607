"""List and change the reminders, alarms, timers and delayed actions."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import UTC
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from hestia.channels.http.household.operation import (
    Edit,
    Json,
    Label,
    Operation,
    Visit,
    gone,
    version_of,
)
from hestia.channels.http.household.timing import (
    Delay,
    Moment,
    as_form,
    last_resort,
    place_as_json,
    place_at,
    places,
)
from hestia.features.base import Planned
from hestia.features.reminders import edits
from hestia.features.reminders.service import MAX_NOTE_CHARS, Change
from hestia.features.reminders.steps import Plans
from hestia.features.reminders.wording import read_out, title_of
from hestia.replies.times import Times
from hestia.wake.asker import Asker
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.wakes import NEVER, Kind, Wake

MAX_TIMES = 500
_KINDS = (Kind.REMINDER, Kind.ALARM, Kind.TIMER, Kind.ACTION, Kind.NOTE, Kind.REQUEST)

Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_CHARS)]
Instant = Annotated[float, Field(ge=0, lt=NEVER)]


class ListWakes(Operation):
    """What waits for its time, the soonest first, and what has just gone off."""

    start: Instant | None = None
    end: Instant | None = None

    async def run(self, visit: Visit) -> Json:
        """Return the `wakes`, each with any `times` between `start` and `end`."""
        times, asker = await _times(visit), visit.asker
        # What only says another wake again is no wake of its own, unless it is ringing.
        wakes = [w for w in await _waiting(visit) if w.rung or not w.follows]
        rang = await visit.host.scheduler.reminders.just_rang(asker, Kind.REMINDER)
        return {
            "now": times.now.timestamp(),
            "wakes": [_shown(w, visit, times) | self._occurrences(w, times) for w in wakes],
            "rang": [_shown(w, visit, times) for w in rang if not w.follows],
            "places": [*map(place_as_json, places(visit))],
        }

    def _occurrences(self, wake: Wake, times: Times) -> Json:
        if self.start is None or self.end is None or times.now.tzinfo is None:
            return {}
        found: list[float] = []
        at = wake.at if wake.at >= self.start else wake.after(self.start - 1e-3, times.now.tzinfo)
        while at and at < self.end and len(found) < MAX_TIMES:
            found.append(at)
            at = wake.after(at, times.now.tzinfo)
        return {"times": found}


class AddWake(Operation):
    """Set a reminder, an alarm or a timer, for the caller or `shared` with the household."""

    edits = True

    kind: Literal["reminder", "alarm", "timer"]
    text: Note = ""
    when: Moment | Delay
    place: Label | None = None
    shared: bool = False

    async def run(self, visit: Visit) -> Json:
        """Return what was set."""
        times = await _times(visit)
        asker = _household(visit) if self.shared else visit.asker
        place = place_at(self.place, visit) if self.place else None
        schedule, delay = self.when.schedule(times), isinstance(self.when, Delay)
        wake = Wake(Kind(self.kind), 0, self.text, place, relative=delay)
        if wake.kind is Kind.TIMER:
            schedule = Schedule(schedule.after(times.now.timestamp(), times.now.tzinfo or UTC) or 0)
            wake = replace(wake, length_s=round(schedule.start - times.now.timestamp()))

        async def add() -> Change:
            added = await visit.host.scheduler.reminders.add(schedule, wake, asker)
            return Change(read_out([added], visit.asker, times), after=(added,))

        return await _change(visit, add)


class EditWake(Edit):
    """Change what a wake says, when it is due or where it is heard."""

    id: Label
    text: Note | None = None
    when: Moment | Delay | None = None
    place: Label | None = None

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        wake, times = _find(self, await _waiting(visit)), await _times(visit)
        schedule = self.when.schedule(times) if self.when else None
        edit = edits.Edit(schedule, self.text, place_at(self.place, visit) if self.place else None)
        work = partial(visit.host.scheduler.reminders.edit, wake, visit.asker, edit)
        return await _change(visit, work)


class ChangeWake(Edit):
    """Cancel, skip, pause or resume a wake, extend a timer, or snooze or dismiss what went off."""

    id: Label
    verb: Literal["cancel", "skip", "pause", "resume", "extend", "snooze", "dismiss"]
    seconds: float = Field(600, ge=-DAY_S, le=DAY_S)

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        service, asker = visit.host.scheduler.reminders, visit.asker
        wakes = await _waiting(visit)
        if self.verb in ("snooze", "dismiss"):
            wakes = [*(w for w in wakes if w.rung), *await service.just_rang(asker, *_KINDS[:3])]
        elif self.verb == "extend":
            wakes = [wake for wake in wakes if wake.kind is Kind.TIMER]
        wake, later = _find(self, wakes), Schedule(service.queue.clock() + abs(self.seconds))
        works = {
            "cancel": partial(service.cancel, [wake], asker),
            "skip": partial(service.skip, wake, asker),
            "pause": partial(service.pause, [wake], asker),
            "resume": partial(service.resume, [wake], asker),
            "extend": partial(service.extend, [wake], asker, self.seconds),
            # What is the household's stays so, whoever snoozes it.
            "snooze": partial(
                service.snooze, wake, _household(visit) if _is_shared(wake) else asker, later
            ),
            "dismiss": partial(service.dismiss, [wake], asker),
        }
        return await _change(visit, works[self.verb])


async def _waiting(visit: Visit) -> list[Wake]:
    return await visit.host.scheduler.reminders.waiting(visit.asker, *_KINDS)


async def _times(visit: Visit) -> Times:
    return await visit.host.scheduler.reminders.times(visit.origin.language)


def _household(visit: Visit) -> Asker:
    nameless = replace(visit.origin, user_id=None, user_name=None, admin=False)
    return visit.host.scheduler.routes.asker(nameless)


def _find(edit: EditWake | ChangeWake, wakes: list[Wake]) -> Wake:
    wake = next((each for each in wakes if each.id == edit.id), None) or gone()
    edit.check(_version(wake))
    return wake


async def _change(visit: Visit, work: Callable[[], Awaitable[Change]]) -> Json:
    scheduler = visit.host.scheduler

    async def plan() -> Planned:
        plans = Plans(scheduler.reminders, scheduler.routes, visit.asker, visit.view)
        return plans.result(await work())

    return await visit.take(plan)


def _shown(wake: Wake, visit: Visit, times: Times) -> Json:
    asker, now = visit.asker, times.now.timestamp()
    return {
        "id": wake.id,
        "version": _version(wake),
        "kind": wake.kind,
        "title": title_of(wake, times),
        "text": wake.heading if wake.kind is Kind.ACTION else wake.note,
        "at": None if wake.paused else wake.at,
        "created": wake.created,
        "when": as_form(wake, times.now.tzinfo),
        "repeat": wake.repeat and times.repeat(wake.repeat),
        "skips": bool(wake.repeat) and max([wake.paused_until, *wake.skipped]) > now,
        "length_s": wake.length_s,
        "paused_s": wake.paused_s,
        "ringing": bool(wake.rung),
        "fixed": wake.confirmed or wake.urgent or wake.ends,
        "place": place_as_json(wake.destination or last_resort(visit)),
        "owner": asker.whose(wake),
        "shared": _is_shared(wake),
        "private": not asker.may_read(wake),
        "error": wake.error,
    }


def _is_shared(wake: Wake) -> bool:
    return not (wake.origin and wake.origin.owner)


def _version(wake: Wake) -> str:
    """Leave out when a series is next due, which moves with nobody's doing."""
    return version_of(replace(wake.afresh(), at=0 if wake.repeat else wake.at))


OPERATIONS: dict[str, type[Operation]] = {
    "wakes": ListWakes,
    "wakes/add": AddWake,
    "wakes/edit": EditWake,
    "wakes/change": ChangeWake,
}
