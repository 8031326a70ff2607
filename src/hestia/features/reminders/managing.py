"""List, stop, cancel and change the timers, alarms, reminders and actions that wait."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from hestia.features.base import AskError, Planned, Result, UnfitError
from hestia.features.reminders.changing import work_for
from hestia.features.reminders.matching import Found, matching
from hestia.features.reminders.ringing import hushing
from hestia.features.reminders.steps import SERIES, WAKE, Plans
from hestia.features.reminders.wording import name_of, read_out
from hestia.home.home import room_of
from hestia.home.house import State
from hestia.reflex.meaning import Description, Manage, Overview
from hestia.reflex.questions import MAX_CHOICES, Option
from hestia.reflex.view import Thing
from hestia.wake.errors import WakeError
from hestia.wake.wakes import Kind, Wake

_REMINDERS = (Kind.REMINDER, Kind.NOTE, Kind.REQUEST)
_KINDS = {
    Kind.REMINDER: _REMINDERS,
    Kind.ACTION: (Kind.ACTION, Kind.REQUEST),
    None: (*_REMINDERS, Kind.TIMER, Kind.ALARM, Kind.ACTION),
}
_SILENCES = ("stop", "dismiss", "cancel")
_REMOVES = ("cancel", "skip", "stop")
_SOUNDING = ("triggered", "pending", "on")


async def plan_manage(wish: Manage, plans: Plans) -> Planned:
    """Plan something for wakes that the speaker may know of."""
    asker, view = plans.asker, plans.view
    kinds = _KINDS.get(wish.kind) or (wish.kind or Kind.TIMER,)
    # People call "fan on for an hour" the fan timer.
    kinds += (Kind.ACTION,) if wish.kind is Kind.TIMER and wish.about else ()
    wakes = await plans.reminders.waiting(asker, *kinds)
    if wish.it:
        sorts = (WAKE, SERIES) if wish.verb in ("skip", "resume", "list") else (WAKE,)
        ids = {thing.id for thing in view.context.things if thing.kind in sorts}
        wakes = [wake for wake in wakes if (wake.follows or wake.id) in ids]
        if not wakes:
            raise UnfitError
        wish = replace(wish, kind=wakes[0].kind)
    wakes = [wake for wake in wakes if wish.rooms is None or _room(wake, plans) in wish.rooms]
    wakes, times = described(wakes, wish, plans)
    panels = _burglar_alarms(wish, plans)
    sounding = next((each for each in panels if each.state in _SOUNDING), None)
    if ringing := await _ringing(wish, wakes, kinds, plans, at_present=sounding is not None):
        return hushing(ringing, plans)
    if sounding and wish.verb in _SILENCES:
        reply = plans.say(f"alarms.sounding.{sounding.domain}", name=sounding.name)
        raise UnfitError("the burglar alarm is going off", reply, sure=True)
    found = [wake for wake in wakes if not wake.follows or (wake.rung and wish.every)]
    if wish.verb == "list":
        found = [w for w in found if not (w.started or (wish.mine and asker.whose(w)))]
    else:
        found = asker.meant(found, mine=wish.mine, every=wish.every)
    if not found and wish.verb == "list" and (not wish.sure or (panels and not wish.mine)):
        raise UnfitError  # It may be about the washer, or the burglar alarm.
    if not found:
        miss = _nothing(wish, plans, others=bool(wakes))
        # "Move my alarm" is not tried on the burglar alarm next, nor left to a model.
        clock = wish.kind is Kind.ALARM and wish.verb in ("change", "extend", "pause", "skip")
        dated = wish.kind is Kind.ALARM and wish.mine and wish.about and not wish.about.rest
        if (wish.verb == "list" and miss.sure) or (clock and wish.sure) or dated:
            return Result(miss.reply or "")
        raise miss
    if panels and not wish.sure:
        raise UnfitError("it may be about the burglar alarm")
    if wish.verb == "list":
        return _listing(found[:1] if wish.about and wish.about.soonest else found, times, plans)
    if wish.verb == "dismiss":
        return Result(plans.say("alarms.not_ringing"))
    return await _changing(wish, found, times, plans)


def _room(wake: Wake, plans: Plans) -> str | None:
    room = room_of(wake.origin, plans.view.house) if wake.origin else None
    return room.name if room else None


async def plan_overview(overview: Overview, plans: Plans) -> Result:
    """Tell a day's calendar, and the speaker's reminders for it."""
    asker, view, when = plans.asker, plans.view, overview.agenda.when
    wakes = [w for w in await plans.reminders.waiting(asker, *_REMINDERS) if not w.follows]
    times = matching(wakes, Description("", None, (when,) if when else ()), view.times)
    due = [w for w in wakes if w.id in times and not asker.whose(w)]
    found = [w for w in due if not (times[w.id] and all(map(w.leaves_out, times[w.id])))]
    if not found:
        raise UnfitError("no reminder is due then")
    listing = _listing(found, times, plans)
    try:
        calendar = await view.plan(overview.agenda)
    except UnfitError as err:
        calendar = Result(err.reply or "")
    assert isinstance(calendar, Result)
    text = plans.say("reminders.overview", listing=listing.text, count=len(found))
    return replace(listing, text=f"{calendar.text}\n{text}".strip())


def described(wakes: list[Wake], wish: Manage, plans: Plans) -> tuple[list[Wake], Found]:
    """Return the wakes that fit, and their times. A skipped day counts only if no other does."""
    times = matching(wakes, wish.about, plans.view.times)
    wakes = [wake for wake in wakes if wake.id in times]
    due = {w.id: [at for at in times[w.id] if not w.leaves_out(at)] for w in wakes}
    left = [wake for wake in wakes if due[wake.id] or not times[wake.id]]
    return (
        (left, due) if (left or wish.verb == "list") and wish.verb != "resume" else (wakes, times)
    )


def _burglar_alarms(wish: Manage, plans: Plans) -> list[State]:
    """Return what else a bare "the alarm" may be."""
    bare = wish.kind is Kind.ALARM and not (wish.about or wish.every or wish.it)
    return plans.view.house.of_domain("alarm_control_panel", "siren") if bare else []


async def _ringing(
    wish: Manage, wakes: list[Wake], kinds: tuple[Kind, ...], plans: Plans, *, at_present: bool
) -> list[Wake]:
    """Return what has just gone off, if "stop the alarm" is for that and not for the next."""
    all_timers = wish.every and (wish.verb, wish.kind) == ("stop", Kind.TIMER)
    if wish.verb not in _SILENCES or all_timers or (wish.every and wish.verb == "cancel"):
        return []
    ringing = [wake for wake in wakes if wake.rung]
    if ringing or at_present or wish.every or wish.it or wish.verb == "cancel":
        return ringing
    # As they went off: tomorrow's is not among them.
    rang = [replace(w, repeat=None) for w in await plans.reminders.just_rang(plans.asker, *kinds)]
    fits = matching(rang, wish.about, plans.view.times)
    return [wake for wake in rang if wake.id in fits][:1]


def _nothing(wish: Manage, plans: Plans, *, others: bool) -> UnfitError:
    """Return why no wake fits. With a name in it, a model may yet find a device."""
    about, form = wish.about, "none_of_yours" if wish.mine and others else "none"
    if about:
        form = (
            "none_then"
            if about.words is None and (wish.verb == "list" or wish.mine)
            else "not_found"
        )
    things = plans.view.phrases.part(f"wakes.kinds.{wish.kind or 'any'}", count=2)
    thing = plans.view.phrases.part(f"wakes.kinds.{wish.kind or 'any'}", count=1)
    key = "wakes.nothing" if wish.kind is None and not about else f"wakes.missing.{form}"
    if wish.kind is Kind.ALARM and form == "none" and wish.verb in ("stop", "dismiss"):
        key = "alarms.none"
    reply = plans.say(key, thing=thing, things=things, when=about and about.said)
    sure = form != "not_found" or wish.verb == "skip"
    return UnfitError(f"no such {thing} is set", reply, sure=sure)


def _listing(found: list[Wake], times: Found, plans: Plans) -> Result:
    then = [replace(w, at=times[w.id][0], repeat=None) if times[w.id] else w for w in found]
    text = read_out(sorted(then, key=lambda wake: wake.at), plans.asker, plans.view.times)
    things = tuple(Thing(WAKE, wake.id) for wake in found)
    return Result(text, things=things, outside=any(wake.outside for wake in found))


async def _changing(wish: Manage, found: list[Wake], times: Found, plans: Plans) -> Planned:
    asker, reminders, view = plans.asker, plans.reminders, plans.view
    # "Pause my alarm tomorrow" and "…next week" leave out those days.
    if wish.verb == "pause" and all(times[wake.id] for wake in found):
        wish = replace(wish, verb="skip")
    offered = _likeliest(wish, found, plans)
    every = wish.every and wish.verb not in ("change", "restart")
    found = offered if every or len(offered) == 1 else _pick(offered, times, plans)
    if wish.verb not in _REMOVES:
        work = await work_for(wish, found, times, plans)
    else:
        first, picked = found[0], found is not offered
        # A timer is stopped by cancelling it. For the rest, "stop" may only ask for quiet.
        stops = wish.verb == "stop" and wish.kind is not Kind.TIMER and not times[first.id]
        soonest = wish.about is not None and wish.about.soonest
        if wish.verb == "skip" or soonest or (stops and first.kind is Kind.ALARM):
            if any(wake.paused and not times[wake.id] for wake in found):
                raise WakeError(plans.say("wakes.is_paused"))
            times = {wake.id: times[wake.id] or [wake.at] for wake in found}
        rang = {wake.id for wake in await reminders.just_rang(asker, Kind.ALARM)}
        # Somebody who has just been woken, or was told of today's, may not mean the series.
        told = wish.it and first.repeat and not view.context.made
        whole = (first.id in rang or told) and not (times[first.id] or wish.about)
        armed = any(each.state.startswith("arm") for each in _burglar_alarms(wish, plans))
        others = wish.mine and not picked and not asker.owns(first)
        unsure = wish.unnamed or stops or whole or others or (armed and not wish.mine)
        # "Which one?" has named them, and their owners.
        ask = True if unsure else False if picked and len(offered) <= MAX_CHOICES else None
        work = partial(reminders.cancel, found, asker, times, ask=ask)
        if all(w.repeat and times[w.id] and all(map(w.leaves_out, times[w.id])) for w in found):
            return Result((await work()).text)  # It changes nothing, so "undo" reaches past it.
    fits = [name_of(wake, asker, view.times, times[wake.id]) for wake in found]
    shows: dict[str, str | list[str]] = {"reading": f"a request to {wish.verb}", "fits": fits}
    return plans.step(work, shows, outside=any(wake.outside for wake in found))


def _likeliest(wish: Manage, found: list[Wake], plans: Plans) -> list[Wake]:
    if wish.verb == "resume":
        found = [w for w in found if w.paused or w.paused_until or w.skipped] or found
    if wish.every:
        return found
    if wish.about and wish.about.soonest:
        return found[:1]
    nearby = [wake for wake in found if wake.destination == plans.asker.here]
    return nearby if wish.kind is Kind.TIMER and len(nearby) == 1 else found


def _pick(found: list[Wake], times: Found, plans: Plans) -> list[Wake]:
    view, options = plans.view, []
    for wake in found:
        at = datetime.fromtimestamp((times[wake.id] or [wake.meant_for])[0], view.now.tzinfo)
        if wake.kind is Kind.TIMER:
            also = view.times.duration(wake.length_s)
        else:
            slots = view.times.date_slots(at.date()) | {"hour": at.hour % 12 or 12}
            also = plans.say("wakes.called.am" if at.hour < 12 else "wakes.called.pm", **slots)
        label = name_of(wake, plans.asker, view.times, times[wake.id])
        options.append(Option(wake.id, label, (also,)))
    if ids := view.picked(tuple(each.id for each in options)):
        return [wake for wake in found if wake.id in ids]
    raise AskError(replace(view.which(options), outside=any(wake.outside for wake in found)))
