"""Set reminders, timers and alarms, and take "done" and "snooze"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hestia.features.base import Asking, Planned, Result, Step, UnfitError
from hestia.features.reminders.service import Change
from hestia.features.reminders.steps import Plans
from hestia.features.reminders.wording import sentence
from hestia.features.timing import schedule_for
from hestia.reflex.meaning import Remind, Respond, SetAlarm, SetTimer
from hestia.reflex.questions import Option, Picked, Question, Response, Wants
from hestia.wake.errors import WakeError
from hestia.wake.people import reach
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import SATELLITE, Kind, Wake
from hestia.wake.when import When

RECENT_S = 3600
"""For how long "snooze" and "done" refer to what was last delivered."""


async def plan_reminder(wish: Remind, plans: Plans) -> Planned:
    """Plan a reminder, asking for what it lacks."""
    view, people, origin = plans.view, plans.routes.people, plans.view.origin
    if not wish.note and view.responds:
        return await plan_response(Respond(wish.when), plans)
    speaker, other = people.who(origin), people.named(wish.whom) if wish.whom else None
    if wish.whom and other is None:
        unknown = plans.say("reminders.stranger", name=wish.whom)
        raise UnfitError(f"{wish.whom} is not among the people", unknown)
    only = people.everyone[0] if len(people.everyone) == 1 and not origin.shared else None
    person = other or only or speaker
    note = wish.note or view.ask(Wants.NOTE, plans.say("reminders.ask_note"))
    when = wish.when or view.ask(Wants.WHEN, plans.say("reminders.ask_when"))
    ways = reach(person) if wish.on_phone or (other and not origin.spoken) else []
    named = person.name if person and (other or person is not speaker) else None
    wake = Wake(Kind.REMINDER, 0, note, next(iter(ways), None), person=named)
    key = "reminders.set_for" if other else "reminders.set"
    told = partial(plans.say, key, name=named, note=sentence(note))
    step = await _adding(wake, when, plans, told, {"reading": "a reminder", "note": note})
    matters = origin.spoken or wish.on_phone or not (plans.asker.here or plans.asker.elsewhere)
    anonymous = person is None and not wish.for_all and origin.present
    if anonymous and matters and any(map(reach, people.everyone)):
        return replace(step, run=partial(_ask_whose, step, wish, plans))
    return step


async def _ask_whose(step: Step, wish: Remind, plans: Plans) -> Result:
    """Set a reminder, and ask whom it is for. It stands without an answer."""
    result, people, queue = await step.run(), plans.routes.people, plans.reminders.queue

    async def address(response: Response) -> Result:
        names = response.ids if isinstance(response, Picked) else ()
        wake = next((w for w in await queue.waiting() if w.id == result.things[0].id), None)
        if wake is None or len(names) != 1:
            return replace(result, text=plans.say("never_mind"))
        if wish.on_phone or not plans.view.origin.spoken:
            ways = reach(people.named(names[0]))
            wake = replace(wake, destination=next(iter(ways), wake.destination))
        await queue.add(replace(wake, person=names[0]))
        return replace(result, text=plans.say("reminders.thanks", name=names[0]))

    options = tuple(Option(each.name, each.name, tuple(each.aliases)) for each in people.everyone)
    question = Question(plans.say("reminders.ask_whose"), Wants.CHOICE, options=options)
    asks = Asking(question, lambda response: Step(partial(address, response)))
    return replace(result, asks=asks if result.things else None)


async def plan_timer(wish: SetTimer, plans: Plans) -> Step:
    """Plan a timer."""
    length_s = wish.length_s
    if length_s is None:
        length_s = plans.view.ask(Wants.WHEN, plans.say("timers.ask_length")).delay_s
    if not length_s:
        raise WakeError(plans.say("timers.needs_length"))
    length = plans.view.times.duration(length_s)
    key = "timers.set_named" if wish.name else "timers.set"
    told = partial(plans.say, key, name=wish.name, length=length)
    wake = Wake(Kind.TIMER, 0, wish.name, length_s=length_s)
    shows = {"reading": "a timer", "name": wish.name, "lasts": length}
    return await _adding(wake, When(delay_s=length_s), plans, told, shows)


async def plan_alarm(wish: SetAlarm, plans: Plans) -> Step:
    """Plan an alarm."""
    when = wish.when or plans.view.ask(Wants.WHEN, plans.say("alarms.ask_when"))
    told, shows = partial(plans.say, "alarms.set"), {"reading": "an alarm"}
    return await _adding(Wake(Kind.ALARM, 0), when, plans, told, shows, waking=wish.waking)


async def _adding(
    wake: Wake,
    when: When,
    plans: Plans,
    told: Callable[..., str],
    shows: dict[str, str],
    *,
    waking: bool = False,
) -> Step:
    """Return the step that queues a wake. `told` words that, given when it is `due`."""
    schedule = schedule_for(when, plans.view, wake.kind, waking)
    wake = replace(wake, relative=when.only_delay)
    drafted = await plans.reminders.draft(schedule, wake, plans.asker)
    due = plans.view.times.when(drafted.at, drafted.repeat)
    work = partial(add_wake, schedule, wake, told(due=due), plans)
    return plans.step(work, {label: each for label, each in {**shows, "due": due}.items() if each})


async def add_wake(schedule: Schedule, wake: Wake, text: str, plans: Plans) -> Change:
    """Queue a wake, and say where it will arrive if that is not here."""
    reminders, routes = plans.reminders, plans.routes
    wake = await reminders.add(schedule, wake, plans.asker)
    place, where = wake.destination, ""
    spoken = place is not None and place.channel == SATELLITE
    if spoken and not wake.kind.rings and await routes.is_quiet(wake.at):
        where = plans.say("reminders.quiet")
    elif place is None and routes.home:
        where = plans.say("reminders.goes_to", place=routes.last_resort(plans.view.phrases))
    elif place is None:
        others = await reminders.queue.bound()
        where = plans.say("reminders.no_own_chat" if others else "reminders.no_chat")
    elif place != plans.asker.here:
        where = plans.say("reminders.goes_to", place=place)
    return Change(reminders.with_obstacle(f"{text} {where}".strip()), after=(wake,))


async def plan_response(wish: Respond, plans: Plans) -> Planned:
    """Take "done", "stop" or "snooze" for what was last delivered here."""
    queue, here = plans.reminders.queue, plans.asker.here
    logged = await queue.log(1, here) if here else []
    if not logged or queue.clock() - logged[0].at > RECENT_S:
        reply = plans.say("reminders.no_snooze") if wish.snooze else None
        raise UnfitError("nothing has just gone off here", reply, sure=bool(reply))
    wake = logged[0].wake
    if wish.snooze:
        return await _snoozing(wake, wish.snooze, plans)
    if wish.stops and not wake.kind.rings:
        raise UnfitError
    first = wake.follows or wake.id
    if any(each.follows == first for each in await queue.waiting()):
        return hushing([wake], plans)
    # An "okay" to something that the agent wrote is for the agent.
    if plans.view.responds and not wake.kind.for_agent:
        return Result(plans.say("never_mind"))
    raise UnfitError


def hushing(wakes: list[Wake], plans: Plans) -> Step:
    """Return the step that keeps some wakes from being said again. It deletes none."""
    work = partial(plans.reminders.dismiss, wakes, plans.asker)
    return plans.step(work, {"reading": "a request to stop what has just gone off"})


async def _snoozing(wake: Wake, until: When, plans: Plans) -> Step:
    schedule = schedule_for(until, plans.view, wake.kind)
    later = replace(wake, relative=until.only_delay)
    work = partial(plans.reminders.snooze, later, plans.asker, schedule)
    return plans.step(work, {"reading": "a snooze", "due": plans.view.times.moment(schedule.start)})
