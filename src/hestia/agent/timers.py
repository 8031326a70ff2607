"""List, stop, cancel and change the timers, alarms, reminders and actions that wait."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import partial

from hestia.agent.scheduler import Scheduler
from hestia.agent.turn import Pending, Turn
from hestia.features.reminders.service import shown
from hestia.home.house import State
from hestia.reflex.reminders import MAX_CHARS, Manage, plain, read_when
from hestia.reflex.words import ARTICLES, name_terms
from hestia.wake.asker import MAX_NAMED, Asker
from hestia.wake.errors import AskFirstError, TimeError
from hestia.wake.occurrences import occurrences
from hestia.wake.wakes import NEVER, Kind, Wake
from hestia.wake.when import When
from hestia.wake.when.english import whens_in
from hestia.wake.when.moments import resolve
from hestia.wake.wording import listed, name_of, say_duration, say_repeat, say_when

_NOUNS = {Kind.TIMER: "timer", Kind.ALARM: "alarm", Kind.REMINDER: "reminder"}
_KINDS = {
    Kind.REMINDER: (Kind.REMINDER, Kind.NOTE),
    None: (Kind.REMINDER, Kind.NOTE, Kind.TIMER, Kind.ALARM, Kind.ACTION),
}
_NO_MEANING = {*ARTICLES, "next", "running", "active", "current", "1", "about", "for", "to"}
_NO_MEANING |= {"wake", "up", "wakeup", "and", "only"}
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}
_STOPS = ("stop", "dismiss")
_REMOVES = ("cancel", "skip", "stop")
_SOUNDING = ("triggered", "pending", "on")

Found = dict[str, list[float]]
"""The ids of the wakes that some words describe, each with its times on any day that they name."""


async def say_or_ask(turn: Turn, removal: Awaitable[str]) -> None:
    """Say what was removed, or ask the question that has to come first."""

    async def agreed(proceed: Callable[[], Awaitable[str]], answer: Turn) -> None:
        await answer.say(await proceed())

    try:
        await turn.say(await removal)
    except AskFirstError as needed:
        await turn.ask(str(needed), Pending(partial(agreed, needed.proceed)))


class Timers:
    """Carries out a `Manage` on the wakes that the speaker may know of."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._desk = scheduler.reminders

    async def manage(self, turn: Turn, wish: Manage, *, again: bool) -> bool:
        """Do it. What may be about a device waits until the reflex for the home has passed."""
        asker = self._scheduler.routes.asker(turn.request.origin)
        kinds = _KINDS.get(wish.kind) or (wish.kind or Kind.TIMER,)
        # People call "fan on for an hour" the fan timer.
        kinds += (Kind.ACTION,) if wish.kind is Kind.TIMER and wish.about else ()
        everything = await self._desk.waiting(asker, *kinds)
        times = await self._matching(everything, wish.about)
        matching = [wake for wake in everything if wake.id in times]
        bare = wish.kind is Kind.ALARM and not (wish.about or wish.every)
        panels = self._burglar_alarms() if bare else []
        sounding = next((each for each in panels if each.state in _SOUNDING), None)
        if await self._hush(turn, wish, matching, kinds, only_ringing=sounding is not None):
            return True
        if sounding and wish.verb in (*_STOPS, "cancel"):
            if again:
                verb = "turn off" if sounding.domain == "siren" else "disarm"
                await turn.say(f"{sounding.name} is going off. Say “{verb} {sounding.name}”.")
            return again
        found = [wake for wake in matching if not wake.follows or (wake.rung and wish.every)]
        if wish.verb == "list":
            found = [wake for wake in found if not (wish.mine and asker.whose(wake))]
        else:
            found = asker.meant(found, mine=wish.mine, every=wish.every)
        sure = wish.sure or (bare and (not panels or (again and wish.verb != "list")))
        if found and (sure or (again and wish.verb == "list")):
            return await self._apply(turn, wish, found, times)
        may_be_a_device = not wish.sure or (wish.about and self._scheduler.think.has_model)
        if found or not again or (may_be_a_device and wish.verb != "skip"):
            return False
        noun = _NOUNS.get(wish.kind or Kind.ACTION, "scheduled action")
        if wish.about:
            await turn.say(f"I can't find that {noun}.")
        elif wish.mine and matching:
            await turn.say(f"You have no {noun}s.")
        else:
            await turn.say(f"There are no {noun}s." if wish.kind else "Nothing is scheduled.")
        return True

    async def _hush(
        self,
        turn: Turn,
        wish: Manage,
        matching: list[Wake],
        kinds: tuple[Kind, ...],
        *,
        only_ringing: bool,
    ) -> bool:
        """Take "stop the alarm" for the one that has just gone off, and not for the next."""
        if wish.verb not in (*_STOPS, "cancel"):
            return False
        if wish.every and (wish.verb == "cancel" or (wish.verb, wish.kind) == ("stop", Kind.TIMER)):
            return False
        meant = [wake for wake in matching if wake.rung]
        if not (meant or only_ringing or wish.every or wish.verb == "cancel"):
            asker = self._scheduler.routes.asker(turn.request.origin)
            # As they went off: tomorrow's is not among them.
            rang = [replace(w, repeat=None) for w in await self._desk.just_rang(asker, *kinds)]
            fits = await self._matching(rang, wish.about)
            meant = [wake for wake in rang if wake.id in fits][:1]
        for wake in meant:
            await self._scheduler.queue.acknowledge(wake.follows or wake.id)
        if meant:
            await turn.say("Okay.")
        return bool(meant)

    def _burglar_alarms(self) -> list[State]:
        home = self._scheduler.routes.home
        states = home.last_house.states.values() if home and home.last_house else ()
        return [each for each in states if each.domain in ("alarm_control_panel", "siren")]

    async def _apply(
        self, turn: Turn, wish: Manage, found: list[Wake], times: Found, *, picked: bool = False
    ) -> bool:
        scheduler, asker = self._scheduler, self._scheduler.routes.asker(turn.request.origin)
        now, zone = scheduler.queue.clock(), await scheduler.zone()
        if any(wake.outside for wake in found):
            turn.tools.admit_outside_text()
        if wish.verb == "list":
            then = [replace(w, at=times[w.id][0]) if times[w.id] else w for w in found]
            await turn.say(_listing(then, asker, now, zone))
            return True
        if wish.verb == "dismiss":
            await turn.say("Nothing has just gone off here.")
            return True
        if wish.verb not in _REMOVES and any(wake.kind is not Kind.TIMER for wake in found):
            return False
        nearby = [wake for wake in found if wake.destination == asker.here]
        if not wish.every and wish.kind is Kind.TIMER and len(nearby) == 1:
            found = nearby
        if not wish.every and _only_the_next(wish):
            found = found[:1]
        if len(found) > 1 and not wish.every:
            names = [await self._desk.name(w, asker, times[w.id]) for w in found[:MAX_NAMED]]
            await turn.ask(f"Which one: {listed(names, 'or')}?")
            turn.conversation.next_up = partial(self._pick, wish, found, times)
        elif wish.verb in _REMOVES:
            await self._remove(turn, wish, found, times, picked=picked)
        else:
            running = [wake for wake in found if not wake.rung]
            changed = await scheduler.queue.update(running, partial(_changed, wish, now))
            said = _listing([shown(wake, asker) for wake in changed], asker, now, zone)
            await turn.say(said or "That timer is up already.")
        return True

    async def _remove(
        self, turn: Turn, wish: Manage, found: list[Wake], times: Found, *, picked: bool
    ) -> None:
        asker, first = self._scheduler.routes.asker(turn.request.origin), found[0]
        # A timer is stopped by cancelling it. For the rest, "stop" may only ask for quiet.
        stops = wish.verb == "stop" and wish.kind is not Kind.TIMER and not times[first.id]
        if wish.verb == "skip" or _only_the_next(wish) or (stops and first.kind is Kind.ALARM):
            times = {wake.id: times[wake.id] or [wake.at] for wake in found}
        rang = {wake.id for wake in await self._desk.just_rang(asker, Kind.ALARM)}
        sleepy = first.id in rang and not (times[first.id] or wish.about)
        armed = any(each.state.startswith("arm") for each in self._burglar_alarms())
        either = armed and wish.kind is Kind.ALARM and not (wish.about or wish.mine or wish.every)
        unsure = stops or sleepy or either or (wish.mine and not picked and not asker.owns(first))
        # "Which one?" has named them, and their owners.
        ask = True if unsure else False if picked and len(found) <= MAX_NAMED else None
        await say_or_ask(turn, self._desk.cancel(found, asker, times, ask=ask))

    async def _pick(self, wish: Manage, found: list[Wake], times: Found, turn: Turn) -> bool:
        text = (plain(turn.heard[:MAX_CHARS]) or "").lower()
        place = _PLACES.get(text.removeprefix("the ").removesuffix(" one"))
        if text in ("all", "both", "all of them", "both of them"):
            picked = found
        elif place is not None:
            picked = found[place:][:1]
        else:
            fits = await self._matching(found, text) if text else {}
            picked = [wake for wake in found if wake.id in fits] if len(fits) == 1 else []
        picked = [wake for wake in picked if await self._scheduler.queue.holds(wake)]
        wish = replace(wish, every=True)
        return bool(picked) and await self._apply(turn, wish, picked, times, picked=True)

    async def _matching(self, wakes: list[Wake], about: str) -> Found:
        """Return the wakes that some words describe: by name, by length, by time or by both."""
        if not wakes or not about:
            return {wake.id: [] for wake in wakes}
        now, zone = self._scheduler.queue.clock(), await self._scheduler.zone()
        said = re.sub(r"^the |'s\b| one$", "", about.lower())
        said = re.sub(r"^(this |the )?weekend$", "saturday and sunday", said)
        whens = list(filter(None, [read_when(said)]))
        if not whens:
            if named := _named(wakes, about):
                return {wake.id: [] for wake in named}
            for start, end, when in reversed(list(whens_in(said))):
                said, whens = f"{said[:start]} {said[end:]}", [when, *whens]
            wakes = _named(wakes, said)
        try:
            if len(whens) == 1 and not whens[0].names_a_day:
                return {w.id: [] for w in wakes if _fits(w, whens[0], now, zone)}
            due = {w.id: {at for e in whens for at in occurrences(w, e, now, zone)} for w in wakes}
            return {key: sorted(times) for key, times in due.items() if times}
        except TimeError:
            return {}


def _only_the_next(wish: Manage) -> bool:
    return wish.about.lower().split()[:1] == ["next"] and read_when(wish.about) is None


def _named(wakes: list[Wake], about: str) -> list[Wake]:
    words = _words(about) - _NO_MEANING
    called = (f"{name_of(w)} {say_repeat(w.repeat) if w.repeat else ''}" for w in wakes)
    return [wake for wake, name in zip(wakes, called, strict=True) if words <= _words(name)]


def _fits(wake: Wake, when: When, now: float, zone: tzinfo) -> bool:
    """Return whether a wake has a length, a time of day, or the days of a series."""
    if when.delay_s is not None:
        return wake.length_s == when.delay_s
    schedules = [resolve(when, now, zone, waking=each) for each in (True, False)]
    if when.every is not None:
        fields = slice(2 if when.vague else 0, None)
        wanted = [(each.every_s, each.cron.split()[fields]) for each in schedules]
        return wake.repeat is not None and (
            (wake.repeat.every_s, wake.repeat.cron.split()[fields]) in wanted
        )
    form = "%x" if when.vague else "%H:%M"
    due = [datetime.fromtimestamp(at, zone) for at in (wake.at, *(s.start for s in schedules))]
    return due[0].strftime(form) in {each.strftime(form) for each in due[1:]}


def _words(text: str) -> set[str]:
    return {term.key for term in name_terms(text)}


def _changed(wish: Manage, now: float, wake: Wake) -> Wake:
    left_s = (wake.paused_s or wake.at - now) + wish.seconds
    if left_s <= 0:
        raise TimeError("There is not that much time left on it.")
    if wish.verb == "pause" or (wake.paused_s and wish.verb == "extend"):
        return replace(wake, at=NEVER, paused_s=left_s)
    return replace(wake, at=now + left_s, paused_s=None)


def _listing(wakes: list[Wake], asker: Asker, now: float, zone: tzinfo) -> str:
    lines = []
    for wake in wakes[:MAX_NAMED]:
        owner = asker.whose(wake)
        if wake.kind is Kind.TIMER:
            left = say_duration(wake.paused_s or wake.at - now, 2)
            state = "is paused with" if wake.paused_s else "has"
            name = f"{owner[0].upper()}{owner[1:]}'s" if owner else "The"
            lines.append(
                f"{name} {name_of(wake)} {'is up' if wake.rung else f'{state} {left} left'}."
            )
        else:
            due = say_when(wake.at, wake.repeat, now, zone) + (f", for {owner}" if owner else "")
            lines.append(f"{due[0].upper()}{due[1:]}: {wake.heading or name_of(wake)}.")
    if len(wakes) > MAX_NAMED:
        lines.append(f"And {len(wakes) - MAX_NAMED} more.")
    return "\n".join(lines)
