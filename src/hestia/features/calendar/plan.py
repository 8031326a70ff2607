"""Answer from the calendars."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from hestia.features.acting import look_up
from hestia.features.base import Feature, Result, Situation, UnfitError
from hestia.features.timing import span_for
from hestia.home.actions import Action
from hestia.reflex.meaning import Agenda
from hestia.reflex.words import capitalised, keys, name_terms
from hestia.replies.answers import yes_or_no
from hestia.wake.when.spans import Span

SEARCH_DAYS = 180
MAX_EVENTS_READ = 8
_LEADS = {"count": "answers.count", "free": "answers.bare_no", "whether": "answers.bare_yes"}


@dataclass(frozen=True, slots=True)
class _Event:
    start: datetime
    end: datetime
    all_day: bool
    summary: str
    location: str
    words: frozenset[str]


async def plan_agenda(agenda: Agenda, view: Situation) -> Result:
    """Say what is on. A question that no event fits was not for the calendar after all."""
    with_word, span = view.index.with_word, span_for(agenda.when, view) if agenda.when else None
    if not (ids := set(view.index.selected("calendar"))):
        raise UnfitError
    if agenda.named and (own := ids & set().union(*map(with_word, agenda.keywords))):
        others = frozenset(word for word in agenda.keywords if with_word(word).isdisjoint(own))
        ids, agenda = own, replace(agenda, keywords=others)
    start, end = (span.start, span.end) if span else (view.now, view.now + timedelta(SEARCH_DAYS))
    if agenda.when and agenda.when.part == "night" and end.date() > start.date():
        end = end.replace(hour=0)  # Or tonight would hold all of tomorrow's birthdays.
    times = {"start_date_time": start.isoformat(), "end_date_time": end.isoformat()}
    response = await look_up(view, Action("calendar", "get_events", tuple(sorted(ids)), times))
    events = (_event(raw, view) for each in response.values() for raw in each.get("events", ()))
    found = sorted((e for e in events if agenda.keywords <= e.words), key=lambda e: e.start)
    text = _told(agenda, found, view) if found else _nothing(agenda, span, view)
    return Result(text, tuple(sorted(ids)))


def _nothing(agenda: Agenda, span: Span | None, view: Situation) -> str:
    when = view.phrases.part("calendar.coming_up")
    if agenda.when and span:
        when = view.times.span(agenda.when, span)
    whether = agenda.form in ("whether", "free")
    if agenda.keywords and not (agenda.certain and whether):
        meant = agenda.certain or agenda.form == "when"
        reply = view.phrases.say("calendar.not_found", when=when) if meant else None
        raise UnfitError("no event in the calendar fits", reply)
    key = "calendar.nothing_like" if agenda.keywords else "calendar.nothing"
    text = view.phrases.part(key, when=when)
    return yes_or_no(agenda.form == "free", text, view.phrases) if whether else capitalised(text)


def _told(agenda: Agenda, found: list[_Event], view: Situation) -> str:
    open_ended = not agenda.when and agenda.form != "count"
    if agenda.pick == "last":
        found = found[-1:]
    elif agenda.pick or open_ended:
        found = found[: 1 if agenda.pick or agenda.keywords else 3]
    told = [_described(event, view, ends=agenda.ends) for event in found[:MAX_EVENTS_READ]]
    if len(found) > MAX_EVENTS_READ:
        told.append(view.phrases.say("answers.more", count=len(found) - MAX_EVENTS_READ))
    if lead := _LEADS.get(agenda.form):
        told.insert(0, view.phrases.say(lead, count=len(found)))
    return " ".join(told)


def _event(raw: Mapping[str, Any], view: Situation) -> _Event:
    zone = view.house.info.time_zone
    start, end = (datetime.fromisoformat(raw[key]) for key in ("start", "end"))
    start, end = (
        each.astimezone(zone) if each.tzinfo else each.replace(tzinfo=zone) for each in (start, end)
    )
    texts = [str(raw.get(key) or "") for key in ("summary", "location", "description")]
    words = frozenset(key for text in texts for key in keys(name_terms(text)))
    return _Event(start, end, "T" not in raw["start"], texts[0], texts[1], words)


def _described(event: _Event, view: Situation, *, ends: bool) -> str:
    times, kind = view.times, "all_day" if event.all_day else "until" if ends else "timed"
    slots = {"event": event.summary, "place": event.location, "end": times.clock(event.end)}
    if event.end - event.start > timedelta(1) and (ends or event.start < view.now):
        # An event that ends at midnight ends the day before.
        day = times.day(event.end - timedelta(seconds=1))
        key = "calendar.ends_on" if event.all_day else "calendar.ends_at"
        return view.phrases.part(key, day=day, **slots)
    key = f"calendar.placed.{kind}" if event.location else f"calendar.event.{kind}"
    return view.phrases.part(key, **slots, **times.slots(event.start))


FEATURE = Feature({Agenda: plan_agenda})
