"""Events: finding those that are meant, and putting them into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from hestia.features.base import Situation, UnfitError
from hestia.features.timing import declining_bad_times, span_for
from hestia.reflex.meaning import Agenda
from hestia.reflex.meaning.outlook import EVENT
from hestia.reflex.view import Thing
from hestia.reflex.words import keys, name_terms
from hestia.wake.when import When
from hestia.wake.when.spans import Span, end_of

SEARCH_DAYS = 366
_SHORTEST_STEM = 4


@dataclass(frozen=True, slots=True)
class Event:
    """One entry of a calendar, or one occurrence of a series."""

    calendar: str
    title: str
    start: datetime
    end: datetime
    all_day: bool = False
    location: str = field(default="", compare=False)
    description: str = field(default="", compare=False)
    uid: str | None = field(default=None, compare=False)
    recurrence_id: str | None = field(default=None, compare=False)
    rrule: str | None = field(default=None, compare=False)
    """Set only where the whole series is meant."""

    @property
    def thing(self) -> Thing:
        """Return what "it" stands for after a turn about this event."""
        return Thing(EVENT, f"{self.calendar} {self.start.isoformat()} {self.title}")


def event_from(calendar: str, raw: Mapping[str, Any], view: Situation) -> Event:
    """Read an event as `calendar.get_events` gives it, or as the calendar's own route does."""
    start, end = (
        each if isinstance(each, str) else each.get("dateTime") or each["date"]
        for each in (raw["start"], raw["end"])
    )
    title, location, description = (
        str(raw.get(key) or "") for key in ("summary", "location", "description")
    )
    event = Event(calendar, title, view.moment(start), view.moment(end), "T" not in start)
    event = replace(event, uid=raw.get("uid"), recurrence_id=raw.get("recurrence_id"))
    return replace(event, location=location, description=description)


def calendars_for(
    keywords: frozenset[str], view: Situation, *, certain: bool
) -> tuple[tuple[str, ...], frozenset[str]]:
    """Return the calendars that some words name, or else all, and the other words."""
    with_word, ids = view.index.with_word, set(view.index.selected("calendar"))
    if not ids:
        reply = view.phrases.say("calendar.none") if certain else None
        raise UnfitError("no calendar is exposed", reply)
    own = ids & set().union(*map(with_word, keywords))
    return tuple(sorted(own or ids)), frozenset(w for w in keywords if with_word(w).isdisjoint(own))


def scope_of(agenda: Agenda, view: Situation) -> tuple[Agenda, tuple[str, ...], Span]:
    """Return a question without its calendar's name, and where and when to look for it."""
    # A translation gives a title whole.
    said = frozenset(key for words in agenda.keywords for key in keys(name_terms(words)))
    ids, others = calendars_for(said if agenda.named else frozenset(), view, certain=agenda.certain)
    agenda = replace(agenda, keywords=others if agenda.named else said)
    if agenda.it:
        last = next(each.id for each in view.context.things if each.kind == EVENT)
        start = view.moment(last.split()[1])
        return agenda, ids, Span(start, start + timedelta(minutes=1))
    if agenda.when is None:
        return agenda, ids, Span(view.now, view.now + timedelta(SEARCH_DAYS))
    span = span_for(agenda.when, view)
    if agenda.until:
        span = replace(span, end=ending(agenda.until, span.start, view))
    elif agenda.when.part == "night" and span.end.date() > span.start.date():
        # Or tonight would hold all of tomorrow's birthdays.
        span = replace(span, end=span.end.replace(hour=0))
    return agenda, ids, span


def ending(until: When, start: datetime, view: Situation) -> datetime:
    """Return when something ends."""
    with declining_bad_times(view, sure=True):
        return end_of(until, start, view.now.date())


def shared_words(wanted: frozenset[str], *texts: str) -> int:
    """Return how many of some words the texts have. "Swim" is in "Swimming"."""
    held = {key for text in texts for key in keys(name_terms(text))}
    long = [word for word in held if len(word) >= _SHORTEST_STEM]
    return sum(
        word in held
        or (
            len(word) >= _SHORTEST_STEM
            and any(w.startswith(word) or word.startswith(w) for w in long)
        )
        for word in wanted
    )


def fitting(agenda: Agenda, events: Sequence[Event], view: Situation) -> list[Event]:
    """Return the events that a question is about, in order."""
    if agenda.it:
        return [each for each in events if each.thing in view.context.things]
    if agenda.loose:  # The next of each title.
        latest_first = sorted(events, key=lambda each: each.start, reverse=True)
        titled = {
            e.title: e for e in latest_first if agenda.keywords & {*keys(name_terms(e.title))}
        }
        return sorted(titled.values(), key=lambda each: each.start)
    found = [
        each
        for each in sorted(events, key=lambda each: each.start)
        if shared_words(agenda.keywords, each.title, each.location, each.description)
        == len(agenda.keywords)
    ]
    if agenda.kinds:  # A birthday is no meeting.
        named = [each for each in found if shared_words(agenda.kinds, each.title)]
        found = named or [each for each in found if agenda.keywords or not each.all_day]
    if agenda.pick == "first" and not agenda.when:
        found = [each for each in found if each.start >= view.now] or found
    return found[-1:] if agenda.pick == "last" else found[:1] if agenda.pick else found


def when_in_words(event: Event, view: Situation, *, ends: bool = False) -> str:
    """Return "tomorrow at 09:30", "on Friday 8 March, all day" and the like."""
    times, last = view.times, event.end - timedelta(seconds=1)
    key = "calendar.when.until" if ends else "times.moment"
    if event.all_day:
        key = "calendar.when.days" if last.date() > event.start.date() else "calendar.when.all_day"
    slots = {"end": times.clock(event.end), "last": times.day(last), **times.slots(event.start)}
    return view.phrases.part(key, **slots)


def named(ids: Sequence[str], view: Situation) -> str:
    """Return "the Family calendar", whether or not that is its whole name."""
    part, noun = view.phrases.part, view.phrases.part("calendar.noun")
    names = (
        each if noun in each.lower() else part("calendar.named", name=each)
        for each in view.named(ids)
    )
    return view.phrases.join(list(names))
