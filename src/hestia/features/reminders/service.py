"""All that can be asked of the queue, by whichever channel. It decides who may."""

import hashlib
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from hestia.features.reminders import edits
from hestia.features.reminders.edits import Edit
from hestia.features.reminders.wording import name_of, read_out, several
from hestia.features.routes import must_ask
from hestia.home.house import House
from hestia.logs import encodable
from hestia.origin import HTTP
from hestia.replies.phrases import phrases_for
from hestia.replies.times import Times
from hestia.wake.asker import Asker
from hestia.wake.errors import TimeError, WakeError
from hestia.wake.queue import Queue
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.wakes import MAX_TITLE_CHARS, Kind, Wake, new_id
from hestia.wake.when.moments import is_delay, read_schedule
from hestia.wake.zones import Zone

TOOLSET = "wake"
MAX_NOTE_CHARS = 6000
MAX_LISTED = 30
JUST_NOW_S = 900
"""For how long "stop" and "dismiss" refer to what has gone off."""


@dataclass(frozen=True, slots=True)
class Change:
    """What was done to the queue, in words and for an undo."""

    text: str = ""
    before: tuple[Wake, ...] = ()
    after: tuple[Wake, ...] = ()
    proceed: Callable[[], Awaitable["Change"]] | None = None
    """If it is set, nothing is done yet: the text is a question, and this is for a yes."""


class Reminders:
    """Each method that changes something returns once that is on the disk, or raises."""

    def __init__(
        self,
        queue: Queue,
        zone: Zone,
        obstacle: Callable[[], str | None] = lambda: None,
        house: Callable[[], House | None] = lambda: None,
    ) -> None:
        """Take from `obstacle` a sentence on why no wake can be delivered at present."""
        self.queue = queue
        self.zone = zone
        self.obstacle = obstacle
        self._house = house

    async def times(self, language: str | None = None) -> Times:
        """Return how times are said now."""
        now = datetime.fromtimestamp(self.queue.clock(), await self.zone())
        return Times.of(phrases_for(language), now, self._house())

    def with_obstacle(self, text: str) -> str:
        """Add to a sentence whatever stands in the way of delivery."""
        return " ".join(filter(None, (text, self.obstacle())))

    async def draft(self, schedule: Schedule, wake: Wake, asker: Asker) -> Wake:
        """Return a wake as `add` would queue it."""
        note, say = _checked(wake.note, wake.kind, asker), phrases_for(asker.language).say
        now = self.queue.clock()
        at = schedule.after(now, await self.zone()) if schedule.repeats else schedule.start
        if at is None:
            raise TimeError(say("wakes.never"))
        return replace(
            wake,
            at=at,
            note=note,
            title=wake.title[:MAX_TITLE_CHARS],
            repeat=schedule if schedule.repeats else None,
            origin=asker.origin,
            destination=wake.destination or asker.here or asker.elsewhere,
        )

    async def add(self, schedule: Schedule, wake: Wake, asker: Asker) -> Wake:
        """Queue a wake that returns to its maker. The first chat to make one is bound."""
        wake = await self.draft(schedule, wake, asker)
        # A speaker in a room is no place for every job's report.
        if asker.here and not (asker.origin and asker.origin.spoken):
            await self.queue.bind(asker.here, only_first=True)
        return await self.queue.add(wake)

    async def schedule(self, when: str, wake: Wake, asker: Asker) -> Wake:
        """Queue a wake at the time in `when`."""
        schedule = read_schedule(when, self.queue.clock(), await self.zone())
        return await self.add(schedule, replace(wake, relative=is_delay(when)), asker)

    async def test(self, asker: Asker) -> Wake:
        """Queue a test for the bound chat."""
        if asker.here:
            await self.queue.bind(asker.here, only_first=True)
        note = phrases_for(asker.language).say("wakes.test")
        return await self.queue.add(Wake(Kind.TEST, self.queue.clock(), note))

    async def bind(self, asker: Asker) -> str:
        """Bind the asker's chat."""
        _require_binder(asker)
        say = phrases_for(asker.language).say
        if asker.here is None:
            raise WakeError(say("wakes.cannot_bind"))
        await self.queue.bind(asker.here)
        return self.with_obstacle(say("wakes.bound"))

    async def unbind(self, asker: Asker) -> str:
        """Leave no chat bound."""
        _require_binder(asker)
        await self.queue.bind(None)
        return phrases_for(asker.language).say("wakes.unbound")

    async def waiting(self, asker: Asker, *kinds: Kind) -> list[Wake]:
        """Return the wakes that the asker may know of, the soonest first."""
        wakes = await self.queue.waiting(*kinds)
        return [
            _shown(wake, asker) for wake in wakes if asker.may_remove(wake) and not wake.is_dawn
        ]

    async def just_rang(self, asker: Asker, *kinds: Kind) -> list[Wake]:
        """Return what has just gone off, the latest first: here, or else anywhere for the asker."""
        logged = await self.queue.log(MAX_LISTED, asker.here)
        recent = (each.wake for each in logged if self.queue.clock() - each.at < JUST_NOW_S)
        return [
            w
            for w in recent
            if w.kind in kinds and not w.is_dawn and (asker.here or asker.may_read(w))
        ]

    async def find(self, key: str, asker: Asker) -> Wake:
        """Return the wake with an id, or with the start of one."""
        key = key.strip().lower()
        found = [w for w in await self.waiting(asker) if len(key) > 2 and w.id.startswith(key)]
        if len(found) != 1:
            problem = "wakes.several_ids" if found else "wakes.no_id"
            raise WakeError(phrases_for(asker.language).say(problem, id=repr(key[:40])))
        return found[0]

    async def cancel(
        self,
        wakes: Sequence[Wake],
        asker: Asker,
        only: Mapping[str, Sequence[float]] | None = None,
        *,
        ask: bool | None = None,
    ) -> Change:
        """Cancel wakes, or of a series `only` some times, by its id. `ask` overrules the owners."""
        times = await self.times(asker.language)
        say = times.phrases.say
        if any(wake.urgent for wake in wakes):
            if len(wakes) > 1 or ask:
                raise WakeError(say("wakes.urgent_alone"))
            ask = True
        asked = {w.id: some for w in wakes if w.repeat and (some := (only or {}).get(w.id))}
        due = {w.id: [at for at in asked.get(w.id, ()) if not w.leaves_out(at)] for w in wakes}
        skips = {key: some for key, some in due.items() if some}
        left = [wake for wake in wakes if wake.id in skips or wake.id not in asked]
        wakes = left or wakes
        names = [name_of(w, asker, times, skips.get(w.id) or asked.get(w.id, ())) for w in wakes]
        named = several(names, times.phrases)
        if not left:
            return Change(say("wake_names.skipped_already", names=named, count=len(wakes)))

        def cancel(db: sqlite3.Connection, before: Sequence[Wake]) -> list[Wake]:
            self.queue.remove(db, [wake.id for wake in wakes if wake.id not in skips])
            series = [wake for wake in before if wake.id in skips]
            return self.queue.update(db, series, lambda w: edits.skipping(w, skips[w.id], times))

        async def proceed() -> Change:
            before = await self._stored(wakes)
            kept = await self.queue.change(lambda db: cancel(db, before))
            if not skips:
                return Change(say("wake_names.cancelled", names=named), before)
            next_at = times.moment(kept[0].at) if kept else ""
            text = say("wake_names.skipped", names=named, next=next_at, count=len(kept))
            return Change(text, before, tuple(kept))

        question = say("wake_names.ask_skip" if skips else "wake_names.ask_cancel", names=named)
        return Change(question, proceed=proceed) if must_ask(asker, wakes, ask) else await proceed()

    async def skip(self, wake: Wake, asker: Asker) -> Change:
        """Leave out the next time of a series. What happens only once is cancelled."""
        if wake.paused:
            raise WakeError(phrases_for(asker.language).say("wakes.is_paused"))
        return await self.cancel([wake], asker, {wake.id: [wake.at]})

    async def edit(self, wake: Wake, asker: Asker, edit: Edit) -> Change:
        """Change when a wake is due, what it says, where it is heard or how it wakes."""
        times, only = await self.times(asker.language), edit.only
        reworded = edit.note is not None
        if (reworded or edit.destination) and not asker.may_read(wake):
            raise WakeError(times.phrases.say("wakes.not_yours"))
        if (reworded and wake.kind is Kind.ACTION) or (edit.calls and wake.kind is not Kind.ALARM):
            raise WakeError(times.phrases.say("wakes.fixed"))
        if edit.note is not None:
            edit = replace(edit, note=_checked(edit.note, wake.kind, asker))

        def anew(stored: Wake) -> list[Wake]:
            if only is None or not stored.repeat:
                return [edits.edited(stored, edit, times)]
            single = replace(stored, id=new_id(), at=only, repeat=None, skipped=())
            return [edits.skipping(stored, [only], times), edits.edited(single, edit, times)]

        return await self._alter([wake], asker, anew, "wake_names.ask_change", "wakes.changed")

    async def pause(
        self, wakes: Sequence[Wake], asker: Asker, until: float | None = None
    ) -> Change:
        """Stop timers, and silence the rest `until` a moment or until they are resumed."""
        times = await self.times(asker.language)
        if any(wake.ends for wake in wakes):  # Or the heater would stay on.
            raise WakeError(times.phrases.say("wakes.fixed"))
        return await self._alter(
            wakes,
            asker,
            lambda wake: [edits.paused(wake, until, times)],
            "timers.ask.pause",
            "wakes.held" if until else "wakes.listing",
        )

    async def resume(self, wakes: Sequence[Wake], asker: Asker) -> Change:
        """End a pause. A series that has none gets back the days that were skipped."""
        times = await self.times(asker.language)
        return await self._alter(
            wakes, asker, lambda wake: [edits.resumed(wake, times)], "timers.ask.resume"
        )

    async def extend(self, timers: Sequence[Wake], asker: Asker, seconds: float) -> Change:
        """Add time to timers, or with a negative number take it off."""
        times = await self.times(asker.language)
        if any(timer.kind is not Kind.TIMER for timer in timers):
            raise WakeError(times.phrases.say("wakes.fixed"))
        return await self._alter(
            timers,
            asker,
            lambda timer: [edits.extended(timer, seconds, times)],
            "timers.ask.shorten" if seconds < 0 else "timers.ask.extend",
            length=times.duration(abs(seconds)),
        )

    async def snooze(self, wake: Wake, asker: Asker, until: Schedule) -> Change:
        """Silence what has gone off, and have it come again. A second snooze moves the first."""
        times, queue = await self.times(asker.language), self.queue
        heard = await queue.log(1, asker.here) if asker.here else []
        if not (asker.may_read(wake) or any(each.wake.id == wake.id for each in heard)):
            raise WakeError(times.phrases.say("wakes.not_yours"))
        same = hashlib.sha256(f"{wake.id} {wake.at}".encode()).hexdigest()[: len(wake.id)]
        later = replace(wake.afresh(), id=same, follows=None, rung=0, urgent=False, skipped=())
        later = replace(later, calls=tuple(call for call in wake.calls if call.domain != "light"))
        before = await self._stored([later])
        after = await self.add(
            until, replace(later, destination=asker.here or wake.destination), asker
        )
        await self.dismiss([wake], asker)  # Last, so that a crash or a full disk loses no alarm.
        key = "reminders.snoozed" if after.at < queue.clock() + DAY_S else "reminders.snoozed_long"
        return Change(times.phrases.say(key, due=times.moment(after.at)), before, (after,))

    async def dismiss(self, wakes: Sequence[Wake], asker: Asker) -> Change:
        """Keep what has gone off from being said again. It deletes nothing."""
        for wake in wakes:
            await self.queue.acknowledge(wake.follows or wake.id)
        return Change(phrases_for(asker.language).say("never_mind"))

    async def _alter(
        self,
        wakes: Sequence[Wake],
        asker: Asker,
        anew: Callable[[Wake], list[Wake]],
        question: str,
        reply: str = "wakes.listing",
        **slots: str,
    ) -> Change:
        """Replace each wake with the first that `anew` gives, and add any more that it gives."""
        times = await self.times(asker.language)
        say = times.phrases.say
        # A yes to unlocking a door, and its PIN, were for one time.
        if any(wake.confirmed or wake.urgent for wake in wakes):
            raise WakeError(say("wakes.fixed"))

        def alter(db: sqlite3.Connection, before: Sequence[Wake]) -> tuple[Wake, ...]:
            added = [self.queue.insert(db, more) for wake in before for more in anew(wake)[1:]]
            return (*added, *self.queue.update(db, before, lambda wake: anew(wake)[0]))

        async def proceed() -> Change:
            before = await self._stored([wake for wake in wakes if not wake.rung])
            after = await self.queue.change(lambda db: alter(db, before))
            shown = [_shown(wake, asker) for wake in after]
            listing = read_out(shown, asker, await self.times(asker.language))
            return Change(
                say(reply, listing=listing) if after else say("timers.over"), before, after
            )

        names = several([name_of(wake, asker, times) for wake in wakes], times.phrases)
        if must_ask(asker, wakes, any(map(asker.whose, wakes))):
            return Change(say(question, names=names, **slots), proceed=proceed)
        return await proceed()

    async def revert(self, change: Change, asker: Asker) -> str:
        """Take back a change of the asker's, as far as its wakes are not over."""
        queue, times = self.queue, await self.times(asker.language)
        was, after = {w.id: w for w in change.before}, {w.id: w for w in change.after}

        def revert(db: sqlite3.Connection) -> tuple[int, list[Wake]]:
            gone = queue.remove(db, after.keys() - was.keys())
            back = queue.update(db, [w for w in change.after if w.id in was], lambda w: was[w.id])
            for wake in change.before:
                missed = wake.kind is Kind.ACTION and wake.at < queue.clock() and not wake.ends
                if wake.id not in after and not missed:
                    back.append(queue.insert(db, wake))
            return gone, back

        gone, back = await queue.change(revert)
        if not back:
            return times.phrases.say("wakes.taken_back" if gone else "wakes.over")
        shown = [_shown(wake, asker) for wake in back]
        return times.phrases.say("wakes.restored", listing=read_out(shown, asker, times))

    async def _stored(self, wakes: Sequence[Wake]) -> tuple[Wake, ...]:
        """Return wakes as they are now, with the text that an asker was not shown."""
        ids = {wake.id for wake in wakes}
        return tuple(wake for wake in await self.queue.waiting() if wake.id in ids)


def _require_binder(asker: Asker) -> None:
    """Refuse an ordinary user of HA. The bound chat gets the household's alerts."""
    origin = asker.origin
    if origin and origin.channel == HTTP and origin.user_id and not origin.admin:
        raise WakeError(phrases_for(asker.language).say("config_files.needs_admin"))


def _checked(note: str, kind: Kind, asker: Asker) -> str:
    note, say = encodable(note.strip()), phrases_for(asker.language).say
    if not note and not kind.rings:
        raise WakeError(say("wakes.needs_note"))
    if len(note) > MAX_NOTE_CHARS:
        raise WakeError(say("wakes.too_long", limit=MAX_NOTE_CHARS))
    return note


def _shown(wake: Wake, asker: Asker) -> Wake:
    """Return a wake without the text that the asker may not read."""
    if asker.may_read(wake):
        return wake
    note = "" if wake.kind.rings else phrases_for(asker.language).part("wakes.private")
    return replace(wake, note=note, title="", reply=None)
