"""Schedule a command for later, or for a while, with no model."""

from dataclasses import replace
from functools import partial

from hestia.agent.endings import in_words
from hestia.agent.scheduled import end_of, keep_end, queue_end
from hestia.agent.scheduler import Scheduler
from hestia.errors import RefusedError
from hestia.features.acting import act, joined, reversal, show_calls
from hestia.features.base import (
    Feature,
    Planned,
    Result,
    Situation,
    Step,
    Undoing,
    UnfitError,
    confirm,
)
from hestia.features.routes import to_calls
from hestia.home.actions import Basis
from hestia.home.policy import ConfirmationNeededError
from hestia.reflex.meaning import Later
from hestia.reflex.questions import Wants
from hestia.reflex.view import Thing
from hestia.replies.phrases import Phrases
from hestia.wake.errors import WakeError
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import When
from hestia.wake.when.moments import resolve
from hestia.wake.wording import say_duration, say_time, say_when

_NOT_DEVICES = ("todo", "calendar", "weather", "assist_satellite")
_ENDLESS = (
    "What repeats goes on until you cancel it, so I set nothing. "
    'Try "every day at 6pm for an hour".'
)


class Delaying:
    """Plans the meaning inside a `Later`, and queues its calls."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self.feature = Feature({Later: self.plan})

    async def plan(self, later: Later, view: Situation) -> Planned:
        """Plan something for another time, or for a while."""
        step = await replace(view, deferred=later.start is not None).plan(later.meaning)
        if view.unprompted or not isinstance(step, Step) or not step.actions:
            raise UnfitError
        if any(action.domain in _NOT_DEVICES for action in step.actions):
            raise UnfitError
        if later.start and later.start.vague:
            when = view.ask(Wants.WHEN, "At what time?")
            later = replace(later, start=(later.start + when) or when)
        try:
            return await self._review(later, step, view)
        except WakeError as err:
            raise UnfitError(str(err), str(err), sure=True) from err
        except RefusedError as err:
            reply = view.phrases.say("refused_because", reason=str(err))
            raise UnfitError(str(err), reply, sure=True) from err

    async def _review(self, later: Later, plan: Step, view: Situation) -> Planned:
        scheduler, house = self._scheduler, view.house
        now, zone = scheduler.queue.clock(), await scheduler.zone()
        schedule = resolve(later.start, now, zone, nearest=True) if later.start else None
        at = (schedule and schedule.after(now, zone)) or now
        until, length_s = later.until, later.length_s
        if until:
            length_s = resolve(until, at, zone, nearest=True).start - at
        if length_s:
            resolve(When(delay_s=length_s), now, zone)
        # "Every day at six for a week" does not mean on for a week.
        if length_s and schedule and (again := schedule.after(at, zone)):
            dated = until and replace(until, clock=None, part=None) != When()
            if dated or at + length_s >= again:
                raise WakeError(_ENDLESS)
        back = await end_of(scheduler, plan.actions, house) if length_s else ()
        if back is None:
            raise WakeError("I could not undo that afterwards, so I did nothing.")
        note = in_words(plan.actions, house)
        wake = Wake(Kind.ACTION, at, note, calls=to_calls(plan.actions), length_s=length_s or 0)
        wake = replace(wake, relative=bool(later.start and later.start.only_delay))
        when = f" for {say_duration(length_s, 2)}" if length_s else ""
        when += f" {say_when(at, schedule, now, zone)}" if schedule else ""
        shows = {"reading": f"a request for {'later' if schedule else 'a while'}"}
        shows |= {"due": say_when(at, schedule, now, zone)} if schedule else {}
        shows |= {"lasts": say_duration(length_s)} if length_s else {}

        def step(wake: Wake) -> Step:
            run = partial(self._proceed, plan, schedule, note + when, wake, view)
            return Step(run, {**shows, "calls": show_calls(plan.actions), "policy": "would be set"})

        # Nobody will be there when it runs, so anything sensitive needs its yes now.
        basis = Basis.DOUBTED if plan.basis is Basis.DOUBTED else Basis.PROPOSED
        try:
            await view.home.review([*plan.actions, *back], view.origin, basis)
        except ConfirmationNeededError as needed:
            what = in_words(plan.actions, house, in_full=True) + when
            then = f", and then {in_words(back, house, in_full=True)}" if back else ""
            question = _question(what + then, needed, view.phrases)
            return confirm(
                question, step(replace(wake, confirmed=True)), needs_pin=needed.needs_pin
            )
        return step(wake)

    async def _proceed(
        self, plan: Step, schedule: Schedule | None, what: str, wake: Wake, view: Situation
    ) -> Result:
        scheduler = self._scheduler
        asker = scheduler.routes.asker(view.origin)
        if schedule is None:
            place = asker.here or asker.elsewhere
            return await self._begin(
                plan, replace(wake, origin=asker.origin, destination=place), view
            )
        wake = await scheduler.reminders.add(schedule, wake, asker)
        subjects = tuple(key for action in plan.actions for key in action.entity_ids)
        text = scheduler.reminders.with_obstacle(f"I'll {what}.")
        return Result(text, subjects, (Thing("wake", wake.id),), undo=self._undoing(wake, None))

    async def _begin(self, plan: Step, wake: Wake, view: Situation) -> Result:
        scheduler = self._scheduler
        end = await queue_end(scheduler, wake, plan.actions, await view.home.ready())
        done = await act(
            view, plan.actions, Basis.CONFIRMED if wake.confirmed else plan.basis
        ).run()
        if end is None or not await keep_end(scheduler, end, done.reports):
            return done
        due = say_time(end.at, scheduler.queue.clock(), await scheduler.zone())
        text = scheduler.reminders.with_obstacle(f"I'll {end.note} {due}.")
        return joined(done, Result(text, undo=self._undoing(end, reversal(done.reports))))

    def _undoing(self, wake: Wake, also: Undoing | None) -> Undoing:
        async def undo(view: Situation) -> Step:
            async def run() -> Result:
                await self._scheduler.queue.cancel([wake.id])
                back = await also(view) if also else Result("Cancelled.")
                return await back.run() if isinstance(back, Step) else back

            return Step(run)

        return undo


def _question(what: str, needed: ConfirmationNeededError, phrases: Phrases) -> str:
    named = {key for action in needed.actions for key in action.entity_ids}
    inside = any(
        key not in named or key.startswith(("scene.", "script.")) for key in needed.sensitive
    )
    parts = (
        phrases.say("exposes_hidden") if inside else "",
        f"{what[0].upper()}{what[1:]}?",
    )
    return " ".join(filter(None, parts))
