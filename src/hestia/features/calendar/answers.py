"""Answer from the calendars."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from hestia.features.acting import look_up
from hestia.features.base import Result, Situation, UnfitError
from hestia.features.calendar.events import Event, event_from, fitting, scope_of, when_in_words
from hestia.home.actions import Action
from hestia.reflex.meaning import Agenda
from hestia.reflex.words import capitalised
from hestia.replies.answers import yes_or_no
from hestia.wake.when.spans import Span

MAX_EVENTS_READ = 8
MAX_DETAIL_CHARS = 200
_LEADS = {"count": "answers.count", "free": "answers.bare_no", "whether": "answers.bare_yes"}


async def plan_agenda(asked: Agenda, view: Situation) -> Result:
    """Say what is on. A question that no event fits was not for the calendar after all."""
    agenda, ids, span = scope_of(asked, view)
    times = {"start_date_time": span.start.isoformat(), "end_date_time": span.end.isoformat()}
    response = await look_up(view, Action("calendar", "get_events", ids, times))
    events = [
        event_from(key, raw, view)
        for key, each in response.items()
        for raw in each.get("events", ())
    ]
    if not (found := fitting(agenda, events, view)):
        if agenda.form == "whether" and agenda.keywords and agenda.when:
            # "Is the dentist tomorrow?" "No, on Friday."
            with suppress(UnfitError):
                other = await plan_agenda(replace(asked, when=None, until=None, form="when"), view)
                return replace(other, text=f"{view.phrases.say('answers.bare_no')} {other.text}")
        agenda = agenda if events else replace(agenda, kinds=frozenset())
        return Result(_nothing(agenda, span, view), ids)
    count = len(found)
    if not (agenda.when or agenda.loose) and agenda.form != "count":
        found = found[: 1 if agenda.keywords or agenda.kinds else 3]
    told = [_described(event, agenda, view) for event in found[:MAX_EVENTS_READ]]
    if len(found) > MAX_EVENTS_READ:
        told.append(view.phrases.say("answers.more", count=len(found) - MAX_EVENTS_READ))
    lead = _LEADS.get(agenda.form)
    # The bins and a birthday keep nobody from a meeting at three, but a holiday may.
    if agenda.form == "free" and all(each.all_day for each in found):
        lead = "calendar.free" if agenda.when and agenda.when.clock else "calendar.only_all_day"
    if lead:
        told.insert(0, view.phrases.say(lead, count=count))
    if agenda.form in ("until", "hours"):
        left_s = found[0].start.timestamp() - view.now.timestamp()
        hours = view.phrases.say("answers.count", count=view.times.duration(left_s, 2))
        days = view.times.days_until(found[0].start.date()) * (agenda.form == "until")
        told.insert(0, days or hours * (left_s > 0))
    return Result(" ".join(told).strip(), ids, (found[0].thing,) * (len(found) == 1))


def _nothing(agenda: Agenda, span: Span, view: Situation) -> str:
    when = view.phrases.part("calendar.coming_up")
    if agenda.when:
        when = view.times.span(agenda.when, span)
    if agenda.until:
        event = Event("", "", span.start, span.end, agenda.until.vague)
        when = when_in_words(event, view, ends=True)
    whether = agenda.form in ("whether", "free")
    if agenda.it or (agenda.keywords and not (agenda.certain and agenda.form == "whether")):
        meant = agenda.certain or agenda.form in ("when", "until")
        reply = view.phrases.say("calendar.not_found", when=when) if meant else None
        raise UnfitError("no event in the calendar fits", reply)
    key = "calendar.nothing_like" if agenda.keywords or agenda.kinds else "calendar.nothing"
    text = view.phrases.part(key, when=when)
    return yes_or_no(agenda.form == "free", text, view.phrases) if whether else capitalised(text)


def _described(event: Event, agenda: Agenda, view: Situation) -> str:
    times, ends = view.times, agenda.ends or (agenda.form == "free")
    kind = "all_day" if event.all_day else "until" if ends else "timed"
    slots = {"event": event.title, "place": event.location, "end": times.clock(event.end)}
    if event.end - event.start > timedelta(1) and (ends or event.start < view.now):
        # An event that ends at midnight ends the day before.
        day = times.day(event.end - timedelta(seconds=1))
        key = "calendar.ends_on" if event.all_day else "calendar.ends_at"
        return view.phrases.part(key, day=day, **slots)
    key = f"calendar.placed.{kind}" if event.location else f"calendar.event.{kind}"
    text = view.phrases.part(key, **slots, **times.slots(event.start))
    if agenda.form != "details" or not event.description:
        return text
    note = " ".join(event.description.split())[:MAX_DETAIL_CHARS]
    return f"{text} {view.phrases.say('calendar.note', note=note.rstrip('.'))}"
