"""List and change the reminders, alarms, timers and delayed actions."""

from collections.abc import Awaitable, Callable
from datetime import tzinfo
from functools import partial
from typing import Literal

from pydantic import Field

from hestia.channels.http.household.operation import (
    Edit,
    Json,
    Operation,
    Visit,
    gone,
    version_of,
)
from hestia.features.base import Planned
from hestia.features.reminders.service import Change
from hestia.features.reminders.steps import Plans
from hestia.features.reminders.wording import title_of
from hestia.replies.times import Times
from hestia.wake.wakes import NEVER, Kind, Wake

MAX_TIMES = 500
_KINDS = (Kind.REMINDER, Kind.ALARM, Kind.TIMER, Kind.ACTION, Kind.NOTE, Kind.REQUEST)


class ListWakes(Operation):
    """What waits for its time, the soonest first."""

    start: float | None = Field(None, ge=0, lt=NEVER)
    end: float | None = Field(None, ge=0, lt=NEVER)

    async def run(self, visit: Visit) -> Json:
        """Return the `wakes`, each with any `times` between `start` and `end`."""
        scheduler = visit.host.scheduler
        times, zone = await scheduler.reminders.times(visit.origin.language), await scheduler.zone()
        # What only says another wake again is no wake of its own, unless it is ringing.
        wakes = [w for w in await waiting(visit) if w.rung or not w.follows]
        listed = [shown(wake, visit, times) | self._times(wake, zone) for wake in wakes]
        return {"now": scheduler.queue.clock(), "wakes": listed}

    def _times(self, wake: Wake, zone: tzinfo) -> Json:
        if self.start is None or self.end is None:
            return {}
        found: list[float] = []
        at = wake.at if wake.at >= self.start else wake.after(self.start - 1e-3, zone)
        while at and at < self.end and len(found) < MAX_TIMES:
            found.append(at)
            at = wake.after(at, zone)
        return {"times": found}


class ChangeWake(Edit):
    """Cancel a wake, or pause, resume or extend a timer."""

    verb: Literal["cancel", "pause", "resume", "extend"]
    seconds: float = Field(0, ge=-86_400, le=86_400)

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        wake = next((w for w in await waiting(visit) if w.id == self.id), None) or gone()
        self.check(_version(wake))
        reminders, asker = visit.host.scheduler.reminders, visit.asker
        if self.verb == "cancel":
            return await change(visit, partial(reminders.cancel, [wake], asker))
        timers = [wake] if wake.kind is Kind.TIMER else gone()
        return await change(
            visit, partial(reminders.adjust, timers, asker, self.verb, self.seconds)
        )


async def waiting(visit: Visit) -> list[Wake]:
    """Return the wakes that people have set, and that the caller may know of."""
    return await visit.host.scheduler.reminders.waiting(visit.asker, *_KINDS)


async def change(visit: Visit, work: Callable[[], Awaitable[Change]]) -> Json:
    """Make a change to the queue."""
    scheduler = visit.host.scheduler

    async def plan() -> Planned:
        plans = Plans(scheduler.reminders, scheduler.routes, visit.asker, visit.view)
        return plans.result(await work())

    return await visit.take(plan)


def shown(wake: Wake, visit: Visit, times: Times) -> Json:
    """Return a wake as JSON."""
    asker, place = visit.asker, wake.destination
    return {
        "id": wake.id,
        "version": _version(wake),
        "kind": wake.kind,
        "title": title_of(wake, times),
        "text": wake.heading if wake.kind is Kind.ACTION else wake.note,
        "at": None if wake.at >= NEVER else wake.at,
        "created": wake.created,
        "repeat": wake.repeat and times.repeat(wake.repeat),
        "length_s": wake.length_s,
        "paused_s": wake.paused_s,
        "ringing": bool(wake.rung),
        "place": place and {"key": place.key, "name": str(place)},
        "owner": asker.whose(wake),
        "shared": not (wake.origin and wake.origin.owner),
        "private": not asker.may_read(wake),
        "error": wake.error,
    }


def _version(wake: Wake) -> str:
    return version_of(wake.afresh().to_json())


OPERATIONS: dict[str, type[Operation]] = {"wakes": ListWakes, "wakes/change": ChangeWake}
