"""Work out what "make it 7:15", "half an hour later" or "until Monday" does to a wake."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import partial

from hestia.features.reminders.edits import Edit
from hestia.features.reminders.matching import Found
from hestia.features.reminders.service import Change
from hestia.features.reminders.steps import Plans
from hestia.features.reminders.waking import calls_for, destination_for
from hestia.reflex.meaning import Manage, Waking
from hestia.reflex.questions import Wants
from hestia.wake.errors import WakeError
from hestia.wake.occurrences import occurrences
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import Clock, When
from hestia.wake.when.moments import NIGHT_ENDS, resolve, times_of_day
from hestia.wake.when.spans import span_of

Work = Callable[[], Awaitable[Change]]


async def work_for(wish: Manage, found: list[Wake], times: Found, plans: Plans) -> Work:
    """Return the call on the service that pauses, resumes, extends or changes some wakes."""
    reminders, asker, wake = plans.reminders, plans.asker, found[0]
    if wish.verb == "pause":
        return partial(reminders.pause, found, asker, _end_of_pause(wish, plans.view.now))
    if wish.verb == "resume":
        return partial(reminders.resume, found, asker)
    if wish.verb == "extend" and all(each.kind is Kind.TIMER for each in found):
        return partial(reminders.extend, found, asker, wish.seconds)
    if len(found) > 1:
        raise WakeError(plans.say("wakes.one_at_a_time"))
    if wish.verb == "restart":
        wish = replace(wish, when=When(delay_s=wake.length_s) if wake.kind is Kind.TIMER else None)
    place = destination_for(wish.how, plans)
    calls, remarks = await calls_for(wish.how, place or wake.destination, plans)
    kept = (
        old
        for old in wake.calls
        if all((old.domain == "light") != (new.domain == "light") for new in calls)
    )
    edit = Edit(None, wish.note, place, (*kept, *calls) if calls else None)
    edit = replace(edit, only=next(iter(times[wake.id]), None))
    if wish.when or (wish.note is None and wish.how == Waking()):
        edit = _moved(wake, wish, edit, plans)
    remarks += [plans.say("reminders.goes_to", place=place)] if place else []

    async def work() -> Change:
        change = await reminders.edit(wake, asker, edit)
        return change if change.proceed else replace(change, text=" ".join((change.text, *remarks)))

    return work


def _end_of_pause(wish: Manage, now: datetime) -> float | None:
    """Return the start of the day on which they are to ring again, unless an hour is named."""
    if wish.seconds:
        return now.timestamp() + wish.seconds
    if wish.when is None:
        return None
    later = replace(wish.when, days=1) if wish.when.weekdays and not wish.when.days else wish.when
    return span_of(later, now).start.timestamp()


def _moved(wake: Wake, wish: Manage, edit: Edit, plans: Plans) -> Edit:
    """Add the new time. A clock time moves a series. A day or a delay moves one of its times."""
    view, series, only = plans.view, wake.repeat, edit.only
    now, zone = view.now.timestamp(), view.now.tzinfo or UTC
    coming = (series and wake.paused and series.after(now, zone)) or wake.meant_for
    if wish.seconds:
        at = datetime.fromtimestamp((only or coming) + wish.seconds, zone)
        if not (series and wish.it and view.context.made):
            return replace(edit, schedule=Schedule(at.timestamp()), only=only or coming)
        when = When(clock=Clock(at.hour, at.minute))
    else:
        when = wish.when or view.ask(Wants.WHEN, plans.say("alarms.ask_new_time"))
    if wake.kind is Kind.TIMER and not when.only_delay:
        raise WakeError(plans.say("timers.needs_length"))
    if when.stretch or (when.delay_s is not None and when.clock is None):
        return replace(edit, schedule=resolve(when, now, zone), only=only or coming)
    if series and when.names_a_day and not only:
        day = replace(when, clock=None, part=None)
        only = next(iter(occurrences(wake, day, now, zone)), coming)
    old = datetime.fromtimestamp(only or coming, zone)
    when = replace(when, clock=_clock(when, old, wake), part=None)
    if not when.only_clock:
        schedule = resolve(when, now, zone, waking=wake.kind is Kind.ALARM)
        return replace(edit, schedule=schedule, only=None if schedule.repeats else only)
    return replace(
        edit, schedule=_at_clock(when, old, None if only else series, view.now), only=only
    )


def _clock(when: When, old: datetime, wake: Wake) -> Clock:
    """Return the time of day that is meant: with none the old one, and of two the nearer to it."""
    if when.clock is None and (when.part is None or (when.part == "morning") == (old.hour < 12)):
        return Clock(old.hour, old.minute)
    was, alarm = timedelta(hours=old.hour, minutes=old.minute), wake.kind is Kind.ALARM
    night = timedelta(hours=0 if alarm or old.hour <= NIGHT_ENDS else NIGHT_ENDS + 1)
    best = min(times_of_day(when, alarm), key=lambda each: (each < night, abs(each - was)))
    return Clock(*divmod(best.seconds // 60, 60))


def _at_clock(when: When, old: datetime, series: Schedule | None, now: datetime) -> Schedule:
    """Return a series, or one time, on the same days as before."""
    assert when.clock is not None
    hour, minute = when.clock.hour, when.clock.minute
    if series and series.cron:
        return Schedule(cron=" ".join((str(minute), str(hour), *series.cron.split()[2:])))
    at = datetime.combine(old.date(), time(hour, minute), old.tzinfo)
    # "No, 7 pm" after "wake me at 7" is the next 7 pm, as is a time that has passed today.
    other_half = abs(at - old) >= timedelta(hours=12) and (old - now).total_seconds() < DAY_S
    start = resolve(when, now.timestamp(), now.tzinfo or UTC).start
    return Schedule(
        start if at <= now or other_half else at.timestamp(), series.every_s if series else 0
    )
