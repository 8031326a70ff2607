"""Run an action whose time has come: through the policy, and never twice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from hestia.errors import HestiaError, HomeUnreachableError, StoreError
from hestia.features.reminders.endings import ending, shuts
from hestia.features.reminders.service import Reminders
from hestia.features.routes import to_actions, to_calls
from hestia.home import satellites
from hestia.home.actions import Action, Basis, targets_of
from hestia.home.home import Home
from hestia.home.house import House
from hestia.home.receipts import Receipt, Report, Status
from hestia.origin import Origin
from hestia.replies import wording
from hestia.replies.phrases import phrases_for
from hestia.wake.errors import DeliveryError
from hestia.wake.queue import Done, Queue
from hestia.wake.schedules import DAY_S
from hestia.wake.wakes import STALE_S, Kind, Wake, new_id

MUSIC_WAIT_S = 10

_ANNOUNCE = "assist_satellite.announce"


async def run_action(
    reminders: Reminders, home: Home | None, wake: Wake, *, queued: bool = True
) -> Done:
    """Make a wake's calls. Only what goes wrong is told."""
    queue, times = reminders.queue, await reminders.times(wake.language)

    def told(key: str, **more: str) -> Wake:
        what = wake.note if wake.title else wake.heading
        text = times.phrases.say(key, what=what, due=times.moment(wake.at), **more)
        return Wake(Kind.MESSAGE, queue.clock(), text, wake.destination, origin=wake.origin)

    if wake.started:
        return Done("interrupted", then=[told("later.interrupted")])
    if home is None or (queue.clock() - wake.at > STALE_S and not wake.ends):
        return Done("missed", then=[told("later.missed")])
    house = await home.ready()
    if name := _awaited(wake, house, queue.clock()):
        reason = times.phrases.say("later.unavailable", name=name)
        if wake.reply is None:
            waiting = told("later.waiting", name=name)
            await queue.mark(wake, started=False, reply=reason, then=[waiting])
        raise DeliveryError(reason)
    actions = to_actions(wake.calls)
    speakers = [key for each in actions if each.name == _ANNOUNCE for key in each.entity_ids]
    await satellites.until_free(
        lambda: home.last_house, () if wake.urgent else speakers, satellites.WAIT_S
    )
    try:
        if queued and not await queue.mark(wake, started=True):
            return Done("cancelled")
    except StoreError:
        # Neither a heater that Hestia turned on nor a leak waits for room on the disk.
        if not (wake.urgent or (wake.ends and all(map(shuts, actions)))):
            raise
    end = await queue_end(queue, wake, actions, house) if wake.length_s else None
    origin = replace(wake.origin or Origin("wake"), present=False)
    # The yes was for a time. Hours later it still ends what it began, but unlocks no door.
    timely = queue.clock() - wake.at <= STALE_S and not wake.doubted
    agreed = wake.confirmed and (timely or (wake.ends and all(map(shuts, actions))))
    try:
        reports = await home.act(actions, origin, Basis.CONFIRMED if agreed else basis_of(actions))
    except HomeUnreachableError:
        await queue.cancel([end.id] if end else [])
        await queue.mark(wake, started=False)
        raise
    if end:
        await keep_end(queue, end, reports)
    if all(report.ok for report in reports):
        return Done("done")
    outcome = wording.describe(reports, times.phrases)
    return Done("failed", then=[told("later.failed", outcome=outcome)])


async def wake_with(home: Home, alarm: Wake) -> bool:
    """Start an alarm's light and music. Returns whether it can be heard, and so need not ring."""
    origin, heard = replace(alarm.origin or Origin("wake"), present=False), False
    for action in to_actions(alarm.calls):
        with suppress(HestiaError):
            (report,) = await home.act([action], origin, Basis.PROPOSED, wait_s=MUSIC_WAIT_S)
            heard |= any(map(_is_audible, report.receipts))
    return heard


def _is_audible(receipt: Receipt) -> bool:
    player = receipt.after
    if player is None or receipt.status is not Status.CHANGED or player.state != "playing":
        return False
    return not player.attributes.get("is_volume_muted") and player.number("volume_level") != 0


def basis_of(actions: Sequence[Action]) -> Basis:
    """Return the grounds for calls with nobody there. A message needs no exposure."""
    speaks = all(action.name == _ANNOUNCE or action.domain == "notify" for action in actions)
    return Basis.DELIVERY if speaks else Basis.PROPOSED


async def end_of(
    queue: Queue, actions: Sequence[Action], house: House
) -> tuple[Action, ...] | None:
    """Return what is to end some actions. "Off for an hour" takes over from "off for a minute"."""
    if (back := ending(actions, house)) != ():
        return back
    targets = set(targets_of(actions))
    for wake in await queue.waiting(Kind.ACTION):
        if wake.ends and {key for _, key in _deeds(wake)} == targets:
            undone = to_actions(wake.calls)
            if {each.service for each in undone}.isdisjoint(each.service for each in actions):
                return undone
    return ()


async def queue_end(
    queue: Queue, wake: Wake, actions: Sequence[Action], house: House
) -> Wake | None:
    """Queue what ends some actions. Do this before them, so that a crash leaves nothing on."""
    if not (back := await end_of(queue, actions, house)):
        return None
    end = replace(
        wake.afresh(),
        at=queue.clock() + wake.length_s,
        note=wording.in_words(back, house, phrases_for(wake.language)),
        calls=to_calls(back),
        ends=True,
        length_s=0,
        repeat=None,
        id=new_id(),
    )
    for earlier in await _rivals(queue, end):
        end = replace(end, calls=earlier.calls, note=earlier.note)
    return await queue.add(end)


async def keep_end(queue: Queue, end: Wake, reports: Sequence[Report]) -> bool:
    """Drop an ending if it is certain that no device moved, and else the one that it replaces."""
    never = (Status.REFUSED, Status.UNAVAILABLE)
    moved = any(r.status not in never or r.members for each in reports for r in each.receipts)
    if dropped := await _rivals(queue, end) if moved else [end]:
        await queue.cancel([wake.id for wake in dropped])
    return moved


async def _rivals(queue: Queue, end: Wake) -> list[Wake]:
    """Return the end of "for 20 minutes", once "for an hour" has been said of the same thing."""
    endings = (wake for wake in await queue.waiting(Kind.ACTION) if wake.ends)
    return [wake for wake in endings if wake.id != end.id and _deeds(wake) == _deeds(end)]


def _awaited(wake: Wake, house: House, now: float) -> str | None:
    """Return a device that an ending waits for. After a power cut they take a while."""
    states = [house.states.get(key) for call in wake.calls for key in call.entity_ids]
    away = [state.name for state in states if state and not state.available]
    waits = wake.ends and len(away) == len(states) and now - wake.at <= DAY_S
    return away[0] if away and waits else None


def _deeds(wake: Wake) -> set[tuple[str, str]]:
    return {(call.service, key) for call in wake.calls for key in call.entity_ids}
