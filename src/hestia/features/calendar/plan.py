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
from hestia.reflex.view import View
from hestia.reflex.words import capitalised, keys, name_terms
from hestia.replies import state_words
from hestia.wake.when.spans import Span

SEARCH_DAYS = 180
MAX_EVENTS_READ = 8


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
    text = _told(agenda, found, view) if found else _nothing(agenda, span)
    return Result(text, tuple(sorted(ids)))


def _nothing(agenda: Agenda, span: Span | None) -> str:
    when = span.label if span else "coming up"
    whether = agenda.form in ("whether", "free")
    if agenda.keywords and not (agenda.certain and whether):
        meant = agenda.certain or agenda.form == "when"
        reply = f"I can't find that on the calendar {when}." if meant else None
        raise UnfitError("no event in the calendar fits", reply)
    text = f"there is nothing{' like that' * bool(agenda.keywords)} on the calendar {when}."
    return f"{'Yes' if agenda.form == 'free' else 'No'}, {text}" if whether else capitalised(text)


def _told(agenda: Agenda, found: list[_Event], view: View) -> str:
    open_ended = not agenda.when and agenda.form != "count"
    if agenda.pick == "last":
        found = found[-1:]
    elif agenda.pick or open_ended:
        found = found[: 1 if agenda.pick or agenda.keywords else 3]
    told = " ".join(_described(event, view, ends=agenda.ends) for event in found[:MAX_EVENTS_READ])
    if len(found) > MAX_EVENTS_READ:
        told += f" There are {len(found) - MAX_EVENTS_READ} more."
    lead = {"count": f"{len(found)}. ", "free": "No. ", "whether": "Yes. "}
    return lead.get(agenda.form, "") + told


def _event(raw: Mapping[str, Any], view: View) -> _Event:
    zone = view.house.info.time_zone
    start, end = (datetime.fromisoformat(raw[key]) for key in ("start", "end"))
    start, end = (
        each.astimezone(zone) if each.tzinfo else each.replace(tzinfo=zone) for each in (start, end)
    )
    texts = [str(raw.get(key) or "") for key in ("summary", "location", "description")]
    words = frozenset(key for text in texts for key in keys(name_terms(text)))
    return _Event(start, end, "T" not in raw["start"], texts[0], texts[1], words)


def _described(event: _Event, view: View, *, ends: bool) -> str:
    day = state_words.day(event.start, view.house)
    last = event.end - timedelta(seconds=1)  # An event that ends at midnight ends the day before.
    if event.end - event.start > timedelta(1) and (ends or event.start < view.now):
        time = "" if event.all_day else f" at {state_words.clock(event.end, view.house)}"
        return f"{event.summary} ends {state_words.day(last, view.house)}{time}."
    time = "" if event.all_day else f" at {state_words.clock(event.start, view.house)}"
    until = (
        f", until {state_words.clock(event.end, view.house)}" if ends and not event.all_day else ""
    )
    place = f", at {event.location}" if event.location else ""
    return f"{event.summary} is {day}{time}{until}{place}."


FEATURE = Feature({Agenda: plan_agenda})
