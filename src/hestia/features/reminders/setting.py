"""Set reminders, timers and alarms."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hestia.features.acting import show_calls
from hestia.features.base import Asking, Planned, Result, Step, UnfitError
from hestia.features.reminders.ringing import plan_response
from hestia.features.reminders.service import Change
from hestia.features.reminders.steps import Plans
from hestia.features.reminders.waking import calls_for, destination_for
from hestia.features.reminders.wording import sentence
from hestia.features.routes import to_calls
from hestia.features.timing import schedule_for
from hestia.reflex.meaning import Playback, Remind, Respond, SetAlarm, SetTimer, Target, Watch
from hestia.reflex.questions import Option, Picked, Question, Response, Wants
from hestia.replies.wording import in_words
from hestia.wake.errors import WakeError
from hestia.wake.people import reach
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import SATELLITE, Kind, Wake
from hestia.wake.when import When


async def plan_reminder(wish: Remind, plans: Plans) -> Planned:
    """Plan a reminder, asking for what it lacks."""
    view, people, origin = plans.view, plans.routes.people, plans.view.origin
    if wish.when and not wish.note and view.responds:
        return await plan_response(Respond(wish.when), plans)
    speaker, other = people.who(origin), people.named(wish.whom) if wish.whom else None
    if wish.whom and other is None:
        unknown = plans.say("reminders.stranger", name=wish.whom)
        raise UnfitError(f"{wish.whom} is not among the people", unknown)
    only = people.everyone[0] if len(people.everyone) == 1 and not origin.shared else None
    person = other or only or speaker
    note = wish.note or view.ask(Wants.NOTE, plans.say("reminders.ask_note"))
    if wish.on:
        return await view.plan(Watch(wish.on, note=note))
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


async def plan_timer(wish: SetTimer, plans: Plans) -> Planned:
    """Plan a timer."""
    length_s = wish.length_s
    if length_s is None:
        length_s = plans.view.ask(Wants.LENGTH, plans.say("timers.ask_length")).delay_s
    if not length_s:
        raise WakeError(plans.say("timers.needs_length"))
    length = plans.view.times.duration(length_s)
    if wish.stops is not None:
        return await _sleep_timer(wish.stops, length_s, plans)
    key = "timers.set_named" if wish.name else "timers.set"
    told = partial(plans.say, key, name=wish.name, length=length)
    wake = Wake(Kind.TIMER, 0, wish.name, length_s=length_s)
    shows = {"reading": "a timer", "name": wish.name, "lasts": length}
    return await _adding(wake, When(delay_s=length_s), plans, told, shows)


async def _sleep_timer(player: Target, length_s: float, plans: Plans) -> Planned:
    """Plan to stop the music later. It takes the place of an earlier one for the same player."""
    view, reminders = plans.view, plans.reminders
    stop = await replace(view, deferred=True).plan(Playback("stop", player))
    if not isinstance(stop, Step):
        return stop
    what, title = (
        in_words(stop.actions, view.house, view.phrases),
        view.phrases.part("timers.sleep"),
    )
    wake = Wake(Kind.ACTION, 0, what, title=title, calls=to_calls(stop.actions), relative=True)
    schedule = schedule_for(When(delay_s=length_s), view, Kind.ACTION)
    text = plans.say("timers.sleep_set", what=what, length=view.times.duration(length_s))

    async def start() -> Change:
        waiting = await reminders.waiting(plans.asker, Kind.ACTION)
        old = tuple(each for each in waiting if (each.title, each.calls) == (title, wake.calls))[:1]
        new = await reminders.add(schedule, replace(wake, id=(*old, wake)[0].id), plans.asker)
        return Change(reminders.with_obstacle(text), old, (new,))

    return plans.step(start, {"reading": "a sleep timer", "calls": show_calls(stop.actions)})


async def plan_alarm(wish: SetAlarm, plans: Plans) -> Step:
    """Plan an alarm. If its music or its light cannot be had, it is set all the same."""
    when = wish.when or plans.view.ask(Wants.WHEN, plans.say("alarms.ask_when"))
    if when.vague:
        clock = plans.view.ask(Wants.WHEN, plans.say("later.ask_when"))
        when = (when + clock) or clock
    place = destination_for(wish.how, plans)
    calls, remarks = await calls_for(wish.how, place, plans)

    def told(due: str) -> str:
        key = "alarms.set_named" if wish.name else "alarms.set"
        return " ".join((plans.say(key, due=due, name=wish.name), *remarks))

    wake = Wake(Kind.ALARM, 0, wish.name, place, calls=calls)
    return await _adding(wake, when, plans, told, {"reading": "an alarm"}, waking=wish.waking)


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
