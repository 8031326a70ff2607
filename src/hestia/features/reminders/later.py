"""Put off any request, repeat it, or have it last a while."""

from dataclasses import replace
from functools import partial

from hestia.errors import RefusedError
from hestia.features.acting import act, joined, reversal, show_calls, taking_back
from hestia.features.base import Planned, Result, Step, UnfitError, confirm
from hestia.features.rehearsal import rehearse_order, rehearse_question
from hestia.features.reminders.actions import basis_of, end_of, keep_end, queue_end
from hestia.features.reminders.service import TOOLSET, Change
from hestia.features.reminders.setting import add_wake
from hestia.features.reminders.steps import Plans
from hestia.features.routes import to_calls
from hestia.features.timing import schedule_for
from hestia.home.actions import Basis
from hestia.home.policy import ConfirmationNeededError
from hestia.reflex.meaning import Later
from hestia.reflex.questions import Wants
from hestia.replies.wording import in_words, reason_for
from hestia.wake.errors import WakeError
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import When
from hestia.wake.when.moments import resolve


async def plan_later(later: Later, plans: Plans) -> Planned:
    """Plan the meaning inside. It is stored as its calls, or if it is more, as its words."""
    view = plans.view
    if later.words and not later.obeys:
        return await _in_words(later, plans)
    step = await replace(view, deferred=later.start is not None).plan(later.meaning)
    if not isinstance(step, Step) or not step.actions:
        if later.obeys and not (later.length_s or later.until):
            return await _in_words(later, plans)
        raise UnfitError
    try:
        return await _reviewed(later, step, plans)
    except RefusedError as err:
        reply = plans.say("refused_because", reason=reason_for(err.rule, str(err), view.phrases))
        raise UnfitError(str(err), reply, sure=True) from err


def _schedule(start: When, kind: Kind, plans: Plans, *, any_time: bool = False) -> Schedule:
    if start.vague and not any_time:
        when = plans.view.ask(Wants.WHEN, plans.say("later.ask_when"))
        start = (start + when) or when
    return schedule_for(start, plans.view, kind)


async def _in_words(later: Later, plans: Plans) -> Step:
    view = plans.view
    if later.start is None or not view.settings.agent.offers(view.origin.channel, TOOLSET):
        raise UnfitError
    words, obeys = later.words, later.obeys
    if obeys:
        await rehearse_order(later.meaning, words, view)
    else:
        await rehearse_question(later.meaning, view)
    schedule = _schedule(later.start, Kind.ACTION if obeys else Kind.REMINDER, plans)
    wake = Wake(Kind.REQUEST, 0, words, obeys=obeys, relative=later.start.only_delay)
    due = view.times.when((await plans.reminders.draft(schedule, wake, plans.asker)).at, schedule)
    text = plans.say("later.will_tell", due=due)
    shows = {"reading": "a question for later", "due": due, "asks": words}
    if obeys:
        deed = view.phrases.part("watches.summaries.obey", note=words, when=due)
        text = plans.say("watches.will", summary=deed)
        shows = {"reading": "a request for later", "due": due, "does": words}
    return plans.step(partial(add_wake, schedule, wake, text, plans), shows)


async def _reviewed(later: Later, inner: Step, plans: Plans) -> Planned:
    view, reminders, actions = plans.view, plans.reminders, inner.actions
    now, zone, times = view.now.timestamp(), await reminders.zone(), view.times
    # For a list, "on Friday" is exact enough.
    listed = all(action.domain == "todo" for action in actions)
    schedule = _schedule(later.start, Kind.ACTION, plans, any_time=listed) if later.start else None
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
            raise WakeError(plans.say("later.endless"))
    back = await end_of(reminders.queue, actions, view.house) if length_s else ()
    if back is None:
        raise WakeError(plans.say("later.no_end"))
    words = partial(in_words, house=view.house, phrases=view.phrases)
    wake = Wake(Kind.ACTION, at, words(actions), calls=to_calls(actions), length_s=length_s or 0)
    wake = replace(wake, relative=bool(later.start and later.start.only_delay))
    form = "at_for" if schedule and length_s else "at" if schedule else "for"
    slots = {"due": times.when(at, schedule), "length": times.duration(length_s or 0, 2)}
    shows = {"reading": f"a request for {'later' if schedule else 'a while'}"}
    shows["does"] = wake.note
    shows |= {"due": slots["due"]} if schedule else {}
    shows |= {"lasts": times.duration(length_s)} if length_s else {}

    def step(wake: Wake) -> Step:
        run = partial(_begin, inner, wake, plans)
        if schedule:
            text = plans.say(f"later.will.{form}", what=wake.note, **slots)
            run = partial(_queue, schedule, wake, text, plans)
        return Step(run, {**shows, "calls": show_calls(actions), "policy": "would be set"})

    # Nobody will be there when it runs, so anything sensitive needs its yes now.
    basis = Basis.DOUBTED if inner.basis is Basis.DOUBTED else basis_of(actions)
    try:
        await view.home.review([*actions, *back], view.origin, basis)
    except ConfirmationNeededError as needed:
        key = f"later.ask_with_end.{form}" if back else f"later.ask.{form}"
        what, end = words(actions, in_full=True), words(back, in_full=True)
        warning = plans.say("exposes_hidden") if needed.hides_more else ""
        question = f"{warning} {plans.say(key, what=what, end=end, **slots)}".strip()
        return confirm(question, step(replace(wake, confirmed=True)), needs_pin=needed.needs_pin)
    return step(wake)


async def _queue(schedule: Schedule, wake: Wake, text: str, plans: Plans) -> Result:
    wake = await plans.reminders.add(schedule, wake, plans.asker)
    result = plans.result(Change(plans.reminders.with_obstacle(text), after=(wake,)))
    return replace(result, subjects=tuple(key for call in wake.calls for key in call.entity_ids))


async def _begin(inner: Step, wake: Wake, plans: Plans) -> Result:
    """Do it now, and queue its end."""
    view, reminders, asker = plans.view, plans.reminders, plans.asker
    wake = replace(wake, origin=asker.origin, destination=asker.here or asker.elsewhere)
    end = await queue_end(reminders.queue, wake, inner.actions, await view.home.ready())
    done = await act(view, inner.actions, Basis.CONFIRMED if wake.confirmed else inner.basis).run()
    if end is None or not await keep_end(reminders.queue, end, done.reports):
        return done
    text = plans.say("later.will.at", what=end.note, due=view.times.moment(end.at))

    async def drop_end() -> str:
        await reminders.queue.cancel([end.id])
        return ""

    undo = taking_back([drop_end], reversal(done.reports))
    return replace(joined(done, Result(reminders.with_obstacle(text))), undo=undo)
