"""The step that changes events, reads the calendar again, and can put them back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from hestia.errors import CommandError
from hestia.features.acting import act
from hestia.features.base import Result, Situation, Step, UnfitError
from hestia.features.calendar.events import Event, event_from, named, when_in_words
from hestia.home.actions import Action, Basis
from hestia.home.receipts import Receipt, Report, Status
from hestia.reflex.devices.features import Calendar
from hestia.wake.when.spans import Span


class Edit(NamedTuple):
    """An event as it is, and as it is to be. None stands for not being in the calendar."""

    old: Event | None
    new: Event | None

    @property
    def event(self) -> Event:
        """Return the event that it is about."""
        event = self.new or self.old
        assert event is not None
        return event


async def read_events(ids: Sequence[str], span: Span, view: Situation) -> list[Event]:
    """Return some calendars' events, with the ids by which to change them."""
    found = []
    for key in ids:
        try:
            raw = await view.home.events(key, span.start, span.end)
        except CommandError as err:
            reply = view.phrases.say("unavailable", **view.subject([key]))
            raise UnfitError(str(err), reply) from err
        fetched = Receipt(Action("calendar", "get_events", (key,)), key, Status.SENT)
        view.fetched.append(Report((fetched,), raw, wrote=False))
        found += [event_from(key, each, view) for each in raw]
    return found


def edit(edits: Sequence[Edit], view: Situation, repeat: str = "") -> Step:
    """Return the step that makes some edits. `repeat` says in words how a new event repeats."""
    ids = tuple(dict.fromkeys(each.event.calendar for each in edits))

    async def finish(result: Result) -> Result:
        try:
            now = await _around(edits, view)
        except UnfitError:
            now = None
        if now is None or not all(e.new in now if e.new else e.old not in now for e in edits):
            return replace(result, text=view.phrases.say("not_confirmed", names=named(ids, view)))
        text = " ".join(_told(each, repeat, view) for each in edits)
        things = tuple(each.new.thing for each in edits if each.new and not each.new.rrule)
        # A title that was not just spoken may be a stranger's.
        outside = any(each.old for each in edits)
        return Result(text, ids, things, result.reports, partial(_undo, edits), outside=outside)

    step = act(view, [_call(each, view) for each in edits], Basis.STATED, finish=finish)
    # Stored calls would not be read back, and the event may have changed by then.
    return replace(step, actions=()) if view.deferred else step


async def _around(edits: Sequence[Edit], view: Situation) -> list[Event]:
    events = [each.event for each in edits]
    margin = timedelta(minutes=1)  # An event may have no length.
    span = Span(min(e.start for e in events) - margin, max(e.end for e in events) + margin)
    return await read_events(tuple({each.calendar for each in events}), span, view)


async def _undo(edits: Sequence[Edit], view: Situation) -> Step:
    now = {each: each for each in await _around(edits, view)}
    back = []
    for old, new in edits:
        if new and new.rrule and new in now:  # The whole series goes.
            back.append(Edit(replace(now[new], recurrence_id=None, rrule=new.rrule), old))
        elif new is None or new in now:
            back.append(Edit(new and now[new], old))
    if not back:
        raise UnfitError("the calendar has changed since", view.phrases.say("nothing_to_undo"))
    return edit(back, view)


def _call(change: Edit, view: Situation) -> Action:
    (old, new), target = change, (change.event.calendar,)
    needs = Calendar.UPDATE_EVENT if new else Calendar.DELETE_EVENT
    needs = needs if old else Calendar.CREATE_EVENT
    if not view.state(target[0]).supports(needs) or (old and not old.uid):
        reply = view.phrases.say(f"calendar.cannot.{needs.name.lower()}", names=named(target, view))
        raise UnfitError("the calendar cannot do that", reply, sure=True)
    data: dict[str, Any] = {"uid": old.uid, "recurrence_id": old.recurrence_id} if old else {}
    data = {key: value for key, value in data.items() if value}
    if new is None:
        return Action("calendar", "delete_entry", target, data)
    start, end = ((at.date() if new.all_day else at).isoformat() for at in (new.start, new.end))
    texts = {"location": new.location, "description": new.description, "rrule": new.rrule}
    fields = {"summary": new.title, **{key: text for key, text in texts.items() if text}}
    if old or new.rrule:  # The service takes no rule.
        data["event"] = {**fields, "dtstart": start, "dtend": end}
        return Action("calendar", "update_entry" if old else "create_entry", target, data)
    kind = "date" if new.all_day else "date_time"
    return Action(
        "calendar", "create_event", target, {**fields, f"start_{kind}": start, f"end_{kind}": end}
    )


def _told(change: Edit, repeat: str, view: Situation) -> str:
    (old, new), event = change, change.event
    key = "calendar.added" if not old else "calendar.moved" if new else "calendar.cancelled"
    if old and new and old.title != new.title:
        key = "calendar.renamed"
    usual = (event.end - event.start).total_seconds() == 3600
    when = when_in_words(event, view, ends=not (usual or old))
    if repeat:
        when = view.phrases.part("calendar.when.series", repeat=repeat, first=when)
    slots = {"event": event.title, "old": old and old.title, "when": when}
    text = view.phrases.say(key, **slots, names=named([event.calendar], view))
    return f"{text} {view.phrases.say('calendar.only_this')}" if old and old.recurrence_id else text
