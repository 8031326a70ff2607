"""Add, move and cancel events."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from hestia.features.base import Feature, Planned, Situation, UnfitError, confirm
from hestia.features.calendar.answers import plan_agenda
from hestia.features.calendar.edits import Edit, edit, read_events
from hestia.features.calendar.events import (
    Event,
    calendars_for,
    ending,
    fitting,
    named,
    scope_of,
    shared_words,
    when_in_words,
)
from hestia.features.timing import declining_bad_times, moment_for, span_for
from hestia.reflex.devices.features import Calendar
from hestia.reflex.meaning import AddEvent, Agenda, ChangeEvent
from hestia.reflex.questions import MAX_CHOICES, Option, Wants
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.words import capitalised
from hestia.wake.schedules import DAY_S
from hestia.wake.when import When
from hestia.wake.when.moments import times_of_day

MAX_CANCELLED = 20
_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_RULES: dict[float | str, tuple[str, str]] = {
    "day": ("FREQ=DAILY", "daily"),
    7.0 * DAY_S: ("FREQ=WEEKLY", "weekly"),
    14.0 * DAY_S: ("FREQ=WEEKLY;INTERVAL=2", "fortnightly"),
    "month": ("FREQ=MONTHLY", "monthly"),
    "year": ("FREQ=YEARLY", "yearly"),
}


async def plan_add(asked: AddEvent, view: Situation) -> Planned:
    """Plan a new event, and ask for its title or its day if it lacks one."""
    say = view.phrases.say
    ids, unknown = calendars_for(asked.calendar, view, certain=not asked.offer)
    if unknown:
        names = named(sorted(view.index.selected("calendar")), view)
        raise UnfitError("there is no such calendar", say("calendar.unknown", calendars=names))
    writable = tuple(key for key in ids if view.state(key).supports(Calendar.CREATE_EVENT))
    if not writable:
        reply = None if asked.offer else say("calendar.cannot.create_event", names=named(ids, view))
        raise UnfitError("no calendar takes events", reply, sure=True)
    title = capitalised(asked.title or view.ask(Wants.NOTE, say("calendar.ask_title")))
    when = asked.when
    if when and str(when.stretch).endswith("weekend") and when == When(stretch=when.stretch):
        saturday = span_for(when, view).start.date()
        when = When(date=(saturday.year, saturday.month, saturday.day))
        asked = replace(asked, until=When(weekdays=(6,)))
    undated = when and when.every not in (None, "day") and not (when.date or when.weekdays)
    if when is None or when.stretch or when == When(days=7) or (undated and when.days is None):
        when = _with_answer(when, view.ask(Wants.WHEN, say("calendar.ask_day")))
    if when.part and not when.clock:
        when = _with_answer(when, view.ask(Wants.WHEN, say("calendar.ask_time")))
    rrule, repeat = _series(when, view)
    once = replace(when, every=None)
    all_day = once.vague and not once.part
    start = span_for(once, view).start if all_day else moment_for(once, view)
    end = start + timedelta(seconds=asked.length_s or (DAY_S if all_day else 3600))
    end = ending(asked.until, start, view) if asked.until else end
    end = max(end, start + timedelta(all_day))
    event = Event(one_of(writable, view), title, start, end, all_day, rrule=rrule)
    step = edit([Edit(None, event)], view, repeat)
    if not asked.offer:
        return step
    return confirm(say("calendar.ask_add", event=_label(event, view)), step)


def _with_answer(when: When | None, answer: When) -> When:
    known = replace(when or When(), stretch=None)
    return (known + answer) or answer


def _series(when: When, view: Situation) -> tuple[str | None, str]:
    """Return how an event repeats: as iCalendar has it, and in words."""
    if when.every is None:
        return None, ""
    if when.every == "day" and when.weekdays:
        days = view.phrases.join(
            [view.phrases.table["times"]["weekdays"][n] for n in when.weekdays]
        )
        rule = f"FREQ=WEEKLY;BYDAY={','.join(_DAYS[n] for n in when.weekdays)}"
        return rule, view.phrases.part("calendar.repeat.on_days", days=days)
    if when.every not in _RULES:
        raise UnfitError("no event repeats so", view.phrases.say("calendar.cannot.repeat"))
    rule, name = _RULES[when.every]
    return rule, view.phrases.part(f"calendar.repeat.{name}")


async def plan_change(asked: ChangeEvent, view: Situation) -> Planned:
    """Plan to change the event that is meant. Unless its title was said, that takes a yes."""
    say = view.phrases.say
    which, ids, span = scope_of(asked.which, view)
    if asked.every and not (which.when or which.keywords):
        when = view.ask(Wants.WHEN, say("calendar.ask_clear"))
        which, ids, span = scope_of(replace(asked.which, when=when), view)
    found = fitting(which, await read_events(ids, span, view), view)
    found = [each for each in found if each.end > view.now] or found
    if not found:
        when = (
            view.times.span(which.when, span)
            if which.when
            else view.phrases.part("calendar.coming_up")
        )
        reply = say("calendar.not_found", when=when) if which.certain else None
        raise UnfitError("no event in the calendar fits", reply)
    if asked.every:
        return _cancel_all(found, view)
    old, chosen = _one(found, view)
    new = _changed(old, asked, view)
    step = edit([Edit(old, new)], view)
    if (chosen or which.it or _names(which, old, removes=new is None)) and not asked.offer:
        return step
    slots = {
        "event": _label(old, view),
        "when": new and when_in_words(new, view),
        "title": asked.title,
    }
    key = (
        "calendar.ask_cancel"
        if new is None
        else "calendar.ask_move"
        if asked.op == "move"
        else "calendar.ask_rename"
    )
    return replace(confirm(say(key, **slots), step), outside=True)


def _cancel_all(events: list[Event], view: Situation) -> Planned:
    if len(events) > MAX_CANCELLED:
        reply = view.phrases.say("calendar.too_many", count=len(events))
        raise UnfitError("they are too many", reply, sure=True)
    step = edit([Edit(each, None) for each in events], view)
    labels = view.phrases.join([_label(each, view) for each in events])
    return replace(
        confirm(view.phrases.say("calendar.ask_cancel", event=labels), step), outside=True
    )


def _one(events: list[Event], view: Situation) -> tuple[Event, bool]:
    """Return the one event, and whether the speaker picked it. Of a series it is the next."""
    rivals: dict[object, Event] = {}
    for each in events:
        rivals.setdefault((each.calendar, each.uid or each.start), each)
    options = {_label(each, view): each for each in list(rivals.values())[:MAX_CHOICES]}
    if len(options) == 1:
        return events[0], False
    return options[view.choose([Option(label, label) for label in options])[0]], True


def _names(which: Agenda, event: Event, *, removes: bool) -> bool:
    """Return whether some words are enough of a title. "Cancel the pizza" may be about an order."""
    said = which.keywords or which.kinds
    if not said or shared_words(said, event.title) < len(said):
        return False
    most = 2 * len(said) >= len(event.title.split())
    return most or which.certain or which.when is not None or not removes


def _changed(event: Event, asked: ChangeEvent, view: Situation) -> Event | None:
    if asked.op != "move":
        return (
            replace(event, title=capitalised(asked.title or event.title))
            if asked.op == "rename"
            else None
        )
    if asked.by_s:
        start, all_day = event.start + timedelta(seconds=asked.by_s), event.all_day
        if all_day and asked.by_s % DAY_S:
            raise UnfitError(
                "it has no hour", view.phrases.say("calendar.no_hour", event=event.title)
            )
    else:
        to = asked.to or view.ask(Wants.WHEN, view.phrases.say("calendar.ask_day"))
        start, all_day = _new_start(event, to, view), event.all_day and to.vague and not to.part
    length = event.end - event.start if all_day == event.all_day else timedelta(hours=1)
    if start + length <= view.now:
        raise UnfitError("that time has passed", view.phrases.say("calendar.passed"), sure=True)
    return replace(event, start=start, end=start + length, all_day=all_day)


def _new_start(event: Event, to: When, view: Situation) -> datetime:
    """Keep what was not said. "To eight" is the eight nearer to the old time."""
    day, zone = event.start.date(), event.start.tzinfo
    if to == When(days=7):
        return event.start + timedelta(7)
    if to.delay_s is not None:
        return moment_for(to, view)
    if to.names_a_day:
        day = span_for(replace(to, clock=None, part=None), view).start.date()
    midnight, was = datetime.combine(day, time(), zone), event.start.time()
    if to.part and not to.clock:
        to = _with_answer(to, view.ask(Wants.WHEN, view.phrases.say("calendar.ask_time")))
    if to.clock is None and not to.part:
        return datetime.combine(day, was, zone)
    with declining_bad_times(view, sure=True):
        starts = [midnight + each for each in times_of_day(to, waking=False)]
    # Nobody moves a morning's appointment to the small hours, or to the evening without saying so.
    awake = [each for each in starts if 7 <= each.hour < 23] or starts
    old = datetime.combine(day, was, zone)
    return starts[0] if event.all_day else min(awake, key=lambda each: abs(each - old))


def _label(event: Event, view: Situation) -> str:
    return view.phrases.part("calendar.label", event=event.title, when=when_in_words(event, view))


FEATURE = Feature({Agenda: plan_agenda, AddEvent: plan_add, ChangeEvent: plan_change})
