"""Run the watches on the home's changes, and queue what they call for. No model is involved."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from functools import partial

from hestia.background import keep_doing, wait_at_most
from hestia.errors import StoreError
from hestia.features.watches.outages import LOST_S, Outage, take_stock
from hestia.features.watches.tracking import (
    REST_S,
    Look,
    Outcome,
    Past,
    advance,
    first_marks,
    foreseeing,
    has_turned_on,
    is_vital,
    replay,
    shifted,
)
from hestia.features.watches.watched_home import WatchedHome
from hestia.features.watches.wording import phrases_of
from hestia.origin import Origin
from hestia.reflex.resolve.detectors import is_life_safety
from hestia.wake.jumps import MIN_JUMP_S, read_clocks
from hestia.wake.rules import Check, Rule
from hestia.wake.runner import Handler
from hestia.wake.wakes import NOTIFICATION, NOTIFY, STALE_S, Destination, Kind, Wake
from hestia.wake.watches import Mark, Marks, Stored, Watches, save_marks
from hestia.wake.zones import Zone

_LOGGER = logging.getLogger(__name__)

POLL_S = 1.0
"""How soon another process's watch is noticed."""
REVIEW_S = 60
"""How soon a watch notices what brings no change of state, such as being hidden."""
CAUSE_S = 120
"""How long after an action the next change of its target is put down to it."""
MAX_ROUNDS = 2
"""How often a watch may fire in one chain of cause and effect."""

_MOVING = ("opening", "closing", "locking", "unlocking", "arming", "disarming")
_HISTORY_LAG_S = 0.001


@dataclass(slots=True, eq=False)
class _Running:
    """A watch in memory, and what is yet to be written about it."""

    row: Stored
    due: float = 0.0
    fresh: bool = True
    """Whether it has yet to catch up."""
    over: bool = False
    wakes: list[Wake] = field(default_factory=list)


class Watcher:
    """A watch's marks and the wakes that it causes are written in one transaction."""

    def __init__(self, watches: Watches, home: WatchedHome, zone: Zone, unqueued: Handler) -> None:
        """`unqueued` is given the wakes that cannot wait for a disk that takes no write."""
        self._unqueued = unqueued
        self._from_memory: set[asyncio.Task[None]] = set()
        self._clock_offset = read_clocks()[1]
        self._inherited: set[float] | None = None
        """Starts of durations from before this process. The clock may be going back to theirs."""
        self._watches = watches
        self._queue = watches.queue
        self._home = home
        self._find_zone = zone
        self._zone: tzinfo = UTC
        self._outage = Outage(watches.queue)
        self._link: object | None = None
        self._running: dict[int, _Running] = {}
        self._by_entity: dict[str, list[_Running]] = {}
        self._unsaved: dict[_Running, None] = {}
        self._causes: dict[str, tuple[float, tuple[str, ...]]] = {}
        self._reported: dict[tuple[object, str], float] = {}
        self._version: object = None
        self._edited = True
        self._work = asyncio.Event()

    async def run(self) -> None:
        """Watch until cancelled. Only one process may do so at a time."""
        stop = self._home.listen(self.changed)
        self._queue.listeners.append(self.note_edit)
        try:
            while True:
                self._work.clear()
                wait_s = await self.step() - self._queue.clock()
                await wait_at_most(self._work.wait(), min(POLL_S, wait_s))
        finally:
            stop()
            self._queue.listeners.remove(self.note_edit)
            for task in self._from_memory:
                task.cancel()

    async def step(self) -> float:
        """Do what is due, and return when more will be."""
        self._follow_clock()
        await self._load()
        if (link := self._home.link) is None:
            await self._save()
            with suppress(StoreError):
                await self._outage.goes_on({each.row.watch.destination for each in self._active()})
            return float("inf")
        with suppress(StoreError):
            await self._outage.is_over()
        await self._keep_guarding()
        if link is not self._link:
            self._link = link
            for each in self._active():
                each.fresh = True
        now = self._queue.clock()
        # A time further off than any review was set by a clock that has gone back.
        due = [e for e in self._active() if e.fresh or not now < e.due <= now + REVIEW_S]
        if due:
            self._zone = await self._find_zone()
        for each in due:
            if each.fresh:
                await self._catch_up(each)
            elif self._home.link is link:
                self._look_at(each, self._look())
        await self._save()
        return min((each.due for each in self._active()), default=float("inf"))

    def changed(self, entity_id: str, moved: bool) -> None:
        """Take in a change at once, so that even a brief state counts."""
        if entity_id not in self._by_entity:
            return
        look = replace(self._look(), chain=self._cause(entity_id, moved))
        for each in self._by_entity[entity_id]:
            if self._home.link is self._link and not each.fresh:
                self._look_at(each, look)
        if self._unsaved or self._home.link is not self._link:
            self._work.set()

    def note_edit(self) -> None:
        """Take note that this process may have changed a watch."""
        self._edited = True
        self._work.set()

    async def _keep_guarding(self) -> None:
        """Take up each watch that guards lives and that a restore has paused, without its yes."""
        for row in [each.row for each in self._running.values() if each.row.watch.held]:
            if row.watch.paused and is_life_safety(row.watch.rule, self._home.state):
                with suppress(StoreError):
                    await self._watches.save(
                        replace(row.watch, paused=False, confirmed=False), row.marks
                    )
                await self._load()

    def _active(self) -> list[_Running]:
        return [e for e in self._running.values() if not (e.over or e.row.watch.paused)]

    def _look(self) -> Look:
        self._follow_clock()
        return Look(self._queue.clock(), self._zone, self._home.state)

    def _follow_clock(self) -> None:
        """Keep the length of every duration, if the clock has been set."""
        last, (_, self._clock_offset) = self._clock_offset, read_clocks()
        if abs(jump_s := self._clock_offset - last) >= MIN_JUMP_S:
            for each in self._running.values():
                self._set(each, shifted(each.row.marks, jump_s, self._inherited or ()))
                each.due = 0.0
            self._outage.shift(jump_s)

    async def _load(self) -> None:
        version = await self._queue.store.version()
        if not self._edited and version == self._version:
            return
        self._edited, self._version = False, version
        if self._inherited is not None and await self._watches.versions() == list(self._running):
            return
        rows = await self._watches.rows()
        if self._inherited is None:
            self._inherited = {
                mark.since for row in rows for mark in row.marks.checks if mark.since
            }
        self._running = {row.seq: self._running.get(row.seq) or _Running(row) for row in rows}
        by_entity = defaultdict(list)
        for each in self._active():
            for entity_id in each.row.watch.rule.watched:
                by_entity[entity_id].append(each)
        self._by_entity = dict(by_entity)

    async def _catch_up(self, each: _Running) -> None:
        """Take in what happened unseen, from the home's record if it keeps one."""
        rule, marks = each.row.watch.rule, each.row.marks
        tracks = list(zip(rule.tracks, marks.checks, strict=False))
        records = [await self._record(*track, mark) for track, mark in tracks]
        if self._home.link is not self._link:
            return
        # No waiting from here on: what fires without its marks being kept would fire again.
        caught = [
            mark if history is None else self._replayed(each, *track, mark, history)
            for (track, mark), history in zip(tracks, records, strict=True)
        ]
        look = self._look()
        self._set(each, replace(marks, checks=tuple(caught) or first_marks(rule, look).checks))
        each.fresh = False
        self._look_at(each, replace(look, late=True))

    async def _record(
        self, rule: Rule, checks: Sequence[Check], mark: Mark
    ) -> Sequence[Past] | None:
        """Return the states that went unseen, or None if the present one is all that counts."""
        check = checks[0]
        seen = self._home.state(check.entity_id)
        if seen is None or seen.last_changed <= mark.at or check.bounded or check.attribute:
            return None
        if len(checks) > 1 or rule.given or rule.early_s:
            return ()
        return await self._home.history(check.entity_id, mark.at + _HISTORY_LAG_S)

    def _replayed(
        self,
        each: _Running,
        rule: Rule,
        checks: Sequence[Check],
        mark: Mark,
        history: Sequence[Past],
    ) -> Mark:
        check = checks[0]
        if not history:
            # It may have cleared and come back, so its time counts from the last change.
            return mark if mark.spent or check.on_change else replace(mark, since=None)
        if mark.since is not None and check.states and not mark.spent:
            held = "" if check.negated else check.states[0]
            history = [Past(held, mark.at), *history]
        mark, fired = replay(rule, check, mark, history, self._look())
        if fired:
            self._fire(each, rule, checks, replace(mark, chain=()), *fired)
        return mark

    def _look_at(self, each: _Running, look: Look) -> None:
        rule, marks = each.row.watch.rule, each.row.marks
        early, sun_due = foreseeing(rule, look)
        due = [look.now + REVIEW_S, rule.ends_at or float("inf"), sun_due]
        if rule.hours:
            due.append(rule.hours.next_edge(look.now, look.zone))
        steps = []
        for (half, checks), mark in zip(rule.tracks, marks.checks, strict=True):
            steps.append(step := advance(half, checks, mark, early))
            if step.outcome is Outcome.FIRES:
                self._fire(each, half, checks, step.mark, step.at)
            elif step.outcome is Outcome.TOO_OFTEN:
                self._too_often(each, checks)
            else:
                due.append(step.at)
        lost, news = take_stock(rule, marks.lost, look)
        self._set(each, Marks(tuple(step.mark for step in steps), lost))
        self._report_lost(each, news)
        each.due = min(due)
        if rule.ends_at and look.now >= rule.ends_at:
            self._end(each)

    def _fire(
        self,
        each: _Running,
        rule: Rule,
        checks: Sequence[Check],
        mark: Mark,
        at: float,
        then: Past | None = None,
    ) -> None:
        watch, now = each.row.watch, self._queue.clock()
        if each.over or watch.paused or at >= (rule.ends_at or float("inf")):
            return
        releases = rule is not watch.rule
        if releases and not has_turned_on(watch.rule, each.row.marks):
            return
        if mark.chain.count(watch.id) >= MAX_ROUNDS:
            self._pause(each, "watches.loops")
            return
        if rule.calls:
            # Late is still right for a state that goes on. For a mere moment it is not.
            timely = (rule.lasting or releases) and then is None and not watch.confirmed
            urgent = is_vital(checks, Look(now, self._zone, self._home.state))
            # With its yes in doubt, the policy refuses a sensitive call, and must refuse no other.
            for calls in [(call,) for call in rule.calls] if watch.held else [rule.calls]:
                deed = self._home.wording(watch).deed(calls)
                action = Wake(Kind.ACTION, now if timely else at, deed, calls=calls, urgent=urgent)
                self._send(each, replace(action, confirmed=watch.confirmed, length_s=rule.length_s))
            for entity_id in self._home.reach(rule.calls):
                self._causes[entity_id] = now + CAUSE_S, (*mark.chain, watch.id)
        if watch.answers and not (watch.obeys and now - at > STALE_S):
            self._send(each, Wake(Kind.REQUEST, at, rule.note, obeys=watch.obeys))
        elif rule.note or not rule.calls or watch.held:
            alert = self._home.alert(watch, checks, then)
            wake = Wake(Kind.MESSAGE, at, alert.text, calls=alert.calls, urgent=alert.urgent)
            self._send(each, replace(wake, camera=rule.camera))
        if not rule.standing:
            self._end(each)

    def _cause(self, entity_id: str, moved: bool) -> tuple[str, ...]:
        """Return the watches behind a change. An action accounts for one change, and no more."""
        now, seen = self._queue.clock(), self._home.state(entity_id)
        until, chain = self._causes.pop(entity_id, (0.0, ()))
        if now >= until:
            return ()
        if seen and seen.state in _MOVING:
            self._causes[entity_id] = until, chain
        elif not moved:
            self._causes[entity_id] = min(until, now + POLL_S), chain
        return chain

    def _too_often(self, each: _Running, checks: Sequence[Check]) -> None:
        if each.row.watch.rule.calls:
            self._pause(each, "watches.too_often")
            return
        wording = self._home.wording(each.row.watch)
        names = wording.phrases.join([wording.name(check.entity_id) for check in checks], "or")
        self._tell(
            each,
            wording.phrases.say(
                "watches.flaps", names=names, duration=wording.times.duration(REST_S)
            ),
        )

    def _pause(self, each: _Running, phrase: str) -> None:
        watch = each.row.watch
        if not watch.paused:
            each.row = replace(each.row, watch=replace(watch, paused=True, held=False))
            self._tell(each, phrases_of(watch.origin).say(phrase, summary=watch))

    def _report_lost(self, each: _Running, entity_ids: Sequence[str]) -> None:
        """Say it once to each place, however many of its watches read the entity."""
        now, place = self._queue.clock(), each.row.watch.destination
        news = [key for key in entity_ids if self._reported.get((place, key), 0) < now - LOST_S]
        self._reported |= {(place, key): now for key in news}
        gone = [key for key in news if self._home.state(key) is None]
        silent = [key for key in news if key not in gone]
        for keys, phrase in ((gone, "watches.gone"), (silent, "watches.silent")):
            if keys and not each.over:
                wording = self._home.wording(each.row.watch)
                names = wording.phrases.join([*map(wording.name, keys)])
                self._tell(
                    each,
                    wording.phrases.say(
                        phrase, names=names, duration=wording.times.duration(LOST_S)
                    ),
                )

    def _tell(self, each: _Running, text: str) -> None:
        self._send(each, Wake(Kind.MESSAGE, self._queue.clock(), text))

    def _send(self, each: _Running, wake: Wake) -> None:
        watch = each.row.watch
        _LOGGER.debug("Watch %s: %s", watch.id, wake.note)
        each.wakes.append(replace(wake, destination=watch.destination, origin=watch.origin))
        self._unsaved[each] = None

    def _set(self, each: _Running, marks: Marks) -> None:
        if marks != each.row.marks:
            each.row = replace(each.row, marks=marks)
            self._unsaved[each] = None

    def _end(self, each: _Running) -> None:
        if not each.over:
            each.over = True
            self._unsaved[each] = None

    async def _save(self) -> None:
        batch = {each: (each.row, each.over, each.wakes) for each in self._unsaved}
        for each in self._unsaved:
            each.wakes = []
        self._unsaved = {}
        bound = {
            wake.origin: await self._queue.bound(wake.origin)
            for _, _, wakes in batch.values()
            for wake in wakes
        }

        def save(db: sqlite3.Connection) -> None:
            for row, over, wakes in batch.values():
                if not save_marks(db, row):
                    continue
                for wake in wakes:
                    place = wake.destination or bound[wake.origin]
                    answers = place is not None and place.channel not in (NOTIFY, NOTIFICATION)
                    self._queue.insert(db, wake if answers else wake.without_question())
                if over:
                    db.execute("DELETE FROM watches WHERE seq = ?", (row.seq,))
                elif row.watch.paused:
                    self._watches.insert(db, row.watch)

        try:
            if any(over or wakes for _, over, wakes in batch.values()):
                await self._queue.change(save)
            elif batch:
                await self._queue.store.write(save)
        except StoreError:
            for each, (_, _, wakes) in batch.items():
                self._do_without_disk(each, wakes, bound)

    def _do_without_disk(
        self, each: _Running, wakes: list[Wake], bound: Mapping[Origin | None, Destination | None]
    ) -> None:
        """Deliver from memory. Of the actions that can wait for room, keep the last."""

        async def deliver(wake: Wake) -> None:
            await self._unqueued(replace(wake, destination=wake.destination or bound[wake.origin]))

        waiting = [wake for wake in wakes if wake.kind is Kind.ACTION and not wake.urgent]
        each.wakes[:0], self._unsaved[each] = waiting[-1:], None
        for wake in (wake for wake in wakes if wake not in waiting):
            _LOGGER.warning("Wake %s cannot be stored, and goes ahead from memory.", wake.id)
            task = asyncio.create_task(keep_doing(partial(deliver, wake)))
            self._from_memory.add(task)
            task.add_done_callback(self._from_memory.discard)
