"""Take "done", "stop" and "snooze" for what has just gone off."""

from dataclasses import replace
from functools import partial

from hestia.features.acting import act, joined
from hestia.features.base import Planned, Result, Step, UnfitError
from hestia.features.reminders.steps import Plans
from hestia.features.timing import schedule_for
from hestia.home.actions import Action, Basis
from hestia.reflex.devices.player import silencing
from hestia.reflex.meaning import Respond
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import When

RECENT_S = 3600
"""For how long "snooze" and "done" refer to what was last delivered."""


async def plan_response(wish: Respond, plans: Plans) -> Planned:
    """Plan the response to what was last delivered here, or to what is still ringing."""
    queue, asker = plans.reminders.queue, plans.asker
    if wish.stops and (ringing := await _within_earshot(plans)):
        return hushing(ringing, plans)
    logged = await queue.log(1, asker.here) if asker.here else []
    if not logged or queue.clock() - logged[0].at > RECENT_S:
        reply = plans.say("reminders.no_snooze") if wish.snooze else None
        raise UnfitError("nothing has just gone off here", reply, sure=bool(reply))
    wake = logged[0].wake
    if wish.snooze:
        return _snoozing(wake, wish.snooze, plans)
    if wish.stops and not wake.kind.rings:
        raise UnfitError
    first = wake.follows or wake.id
    repeats = any(each.follows == first and not each.is_dawn for each in await queue.waiting())
    if repeats or (wish.stops and _music_of([wake], plans)):
        return hushing([wake], plans)
    # An "okay" to something that the agent wrote is for the agent.
    if plans.view.responds and not wake.kind.for_agent:
        return Result(plans.say("never_mind"))
    raise UnfitError


async def _within_earshot(plans: Plans) -> list[Wake]:
    """Return what rings here, or else a timer in any room. Another room's alarm has a sleeper."""
    asker = plans.asker
    ringing = [w for w in await plans.reminders.waiting(asker, Kind.TIMER, Kind.ALARM) if w.rung]
    here = [wake for wake in ringing if wake.destination == asker.here]
    return here or [wake for wake in ringing if wake.kind is Kind.TIMER]


def hushing(wakes: list[Wake], plans: Plans) -> Step:
    """Return the step that keeps some wakes from being said again. It deletes none."""
    work = partial(plans.reminders.dismiss, wakes, plans.asker)
    step = plans.step(work, {"reading": "a request to stop what has just gone off"})
    return _with_silence(step, wakes, plans)


def _snoozing(wake: Wake, until: When, plans: Plans) -> Step:
    schedule = schedule_for(until, plans.view, wake.kind)
    later = replace(wake, relative=until.only_delay)
    work = partial(plans.reminders.snooze, later, plans.asker, schedule)
    step = plans.step(work, {"reading": "a snooze", "due": plans.view.times.moment(schedule.start)})
    return _with_silence(step, [wake], plans)


def _music_of(wakes: list[Wake], plans: Plans) -> list[Action]:
    """Return the calls that end the music with which some alarms have woken."""
    ids = (key for w in wakes if w.kind is Kind.ALARM for c in w.calls for key in c.entity_ids)
    states = filter(None, map(plans.view.house.states.get, ids))
    return [stop for each in states if each.state == "playing" and (stop := silencing(each))]


def _with_silence(step: Step, wakes: list[Wake], plans: Plans) -> Step:
    if not (actions := _music_of(wakes, plans)):
        return step

    async def run() -> Result:
        done = await step.run()
        silenced = await act(plans.view, actions, Basis.INFERRED).run()
        return joined(silenced, done) if done.undo else silenced

    return replace(step, run=run)
