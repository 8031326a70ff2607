"""Run an action whose time has come: through the policy, and never twice."""

from collections.abc import Sequence
from dataclasses import replace

from hestia.agent.endings import ending, in_words, shuts
from hestia.agent.scheduler import Scheduler
from hestia.errors import HomeUnreachableError, StoreError
from hestia.features.routes import to_actions, to_calls
from hestia.home.actions import Action, Basis
from hestia.home.house import House
from hestia.home.receipts import Report, Status
from hestia.origin import Origin
from hestia.reflex.language import ENGLISH
from hestia.replies import wording
from hestia.replies.phrases import phrases_for
from hestia.wake.errors import DeliveryError
from hestia.wake.queue import Done
from hestia.wake.schedules import DAY_S
from hestia.wake.wakes import STALE_S, Kind, Wake, new_id
from hestia.wake.wording import say_time


async def run_action(scheduler: Scheduler, wake: Wake, *, queued: bool = True) -> Done:
    """Make a wake's calls. Only what goes wrong is told."""
    queue, home = scheduler.queue, scheduler.routes.home
    what = f"{wake.heading} {say_time(wake.at, queue.clock(), await scheduler.zone())}"
    if wake.started:
        doubt = f"I was stopped just as I went to {what}. I have not tried again, so please check."
        return _told(scheduler, wake, "interrupted", doubt)
    if home is None or (queue.clock() - wake.at > STALE_S and not wake.ends):
        return _told(
            scheduler, wake, "missed", f"I was to {what}, but missed it, and did not do it."
        )
    house = await home.ready()
    if wake.ends:
        await _await_devices(scheduler, wake, house, what)
    actions = to_actions(wake.calls)
    try:
        if queued and not await queue.mark(wake, started=True):
            return Done("cancelled")
    except StoreError:
        # Neither a heater that Hestia turned on nor a leak waits for room on the disk.
        if not (wake.urgent or (wake.ends and all(map(shuts, actions)))):
            raise
    end = await queue_end(scheduler, wake, actions, house) if wake.length_s else None
    origin = replace(wake.origin or Origin("wake"), present=False)
    # The yes was for a time. Hours later it still ends what it began, but unlocks no door.
    timely = queue.clock() - wake.at <= STALE_S and not wake.doubted
    agreed = wake.confirmed and (timely or (wake.ends and all(map(shuts, actions))))
    try:
        reports = await home.act(actions, origin, Basis.CONFIRMED if agreed else Basis.PROPOSED)
    except HomeUnreachableError:
        await queue.cancel([end.id] if end else [])
        await queue.mark(wake, started=False)
        raise
    if end:
        await keep_end(scheduler, end, reports)
    if all(report.ok for report in reports):
        return Done("done")
    outcome = wording.describe(reports, phrases_for(ENGLISH))
    return _told(scheduler, wake, "failed", f"I was to {what}. {outcome}")


async def end_of(
    scheduler: Scheduler, actions: Sequence[Action], house: House
) -> tuple[Action, ...] | None:
    """Return what is to end some actions. "Off for an hour" takes over from "off for a minute"."""
    if (back := ending(actions, house)) != ():
        return back
    targets = {key for action in actions for key in action.entity_ids}
    for wake in await scheduler.queue.waiting(Kind.ACTION):
        if wake.ends and {key for _, key in _deeds(wake)} == targets:
            undone = to_actions(wake.calls)
            if {each.service for each in undone}.isdisjoint(each.service for each in actions):
                return undone
    return ()


async def queue_end(
    scheduler: Scheduler, wake: Wake, actions: Sequence[Action], house: House
) -> Wake | None:
    """Queue what ends some actions. Do this before them, so that a crash leaves nothing on."""
    if not (back := await end_of(scheduler, actions, house)):
        return None
    end = replace(
        wake.afresh(),
        at=scheduler.queue.clock() + wake.length_s,
        note=in_words(back, house),
        calls=to_calls(back),
        ends=True,
        length_s=0,
        repeat=None,
        id=new_id(),
    )
    for earlier in await _rivals(scheduler, end):
        end = replace(end, calls=earlier.calls, note=earlier.note)
    return await scheduler.queue.add(end)


async def keep_end(scheduler: Scheduler, end: Wake, reports: Sequence[Report]) -> bool:
    """Drop an ending if it is certain that no device moved, and else the one that it replaces."""
    never = (Status.REFUSED, Status.UNAVAILABLE)
    moved = any(r.status not in never or r.members for each in reports for r in each.receipts)
    if dropped := await _rivals(scheduler, end) if moved else [end]:
        await scheduler.queue.cancel([wake.id for wake in dropped])
    return moved


async def _rivals(scheduler: Scheduler, end: Wake) -> list[Wake]:
    """Return the end of "for 20 minutes", once "for an hour" has been said of the same thing."""
    endings = (wake for wake in await scheduler.queue.waiting(Kind.ACTION) if wake.ends)
    return [wake for wake in endings if wake.id != end.id and _deeds(wake) == _deeds(end)]


async def _await_devices(scheduler: Scheduler, wake: Wake, house: House, what: str) -> None:
    """Hold back an ending until its devices are there. After a power cut they take a while."""
    states = [house.states.get(key) for call in wake.calls for key in call.entity_ids]
    away = [state.name for state in states if state and not state.available]
    if not away or len(away) < len(states) or scheduler.queue.clock() - wake.at > DAY_S:
        return
    reason = f"{away[0]} is unavailable."
    if wake.reply is None:
        await scheduler.queue.add(
            _message(scheduler, wake, f"I was to {what}. {reason} I'll keep trying.")
        )
        await scheduler.queue.mark(wake, started=False, reply=reason)
    raise DeliveryError(reason)


def _deeds(wake: Wake) -> set[tuple[str, str]]:
    return {(call.service, key) for call in wake.calls for key in call.entity_ids}


def _told(scheduler: Scheduler, wake: Wake, outcome: str, text: str) -> Done:
    return Done(outcome, then=[_message(scheduler, wake, text)])


def _message(scheduler: Scheduler, wake: Wake, text: str) -> Wake:
    return Wake(Kind.MESSAGE, scheduler.queue.clock(), text, wake.destination, origin=wake.origin)
