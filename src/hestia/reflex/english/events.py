"""Requests to add, move and cancel events. A title is kept as it was said."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta

from hestia.reflex.english.courtesy import cores, without_fillers
from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.english.outlook import described_event
from hestia.reflex.index import kinds
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import AddEvent, Agenda, ChangeEvent, Meaning, Overview, Remind
from hestia.reflex.meaning.outlook import EVENT
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, guards_in, name_keys
from hestia.wake.schedules import DAY_S
from hestia.wake.when import Clock, When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import read_when
from hestia.wake.when.ranges import Timed, cut_event_times

_NEVER = {"negation", "condition"}
_NO_STARTS = ("to", "no", "is", "was", "looks")


def read_events(view: Hearing) -> Iterator[AddEvent | ChangeEvent]:
    """Yield each way to read a sentence as a change to a calendar."""
    timed, said = cut_event_times(view.sentence.text), view.sentence.words
    if timed.when and timed.until:
        said = tuple(word for word in said if word not in ("till", "until"))
    if _NEVER & guards_in(said) or "wait" in said:
        return
    for words in _requests(view):
        yield from _moves(words, view)
    rest = Hearing.of(timed.rest, view)
    for words in _requests(rest):
        yield from _cancellations(words, timed, rest)
        yield from _additions(words, timed, rest)


def read_about_event(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read "remind me an hour before" and "what else is on that day", after a turn about one."""
    for thing in (each for each in view.context.things if each.kind == EVENT):
        _, begins, title = thing.id.split(" ", 2)
        start = datetime.fromisoformat(begins)
        for slots in frames("calendar.reminders", words):
            length = " ".join(slots.get("length", ()))
            if (ahead_s := read_duration(length)) or not length:
                due = start - timedelta(seconds=ahead_s or DAY_S * ("before" in words))
                timed = ahead_s and start.time() != time()
                part = next((w for w in words if w in ("night", "evening")), None) and "evening"
                clock = Clock(due.hour, due.minute) if timed else None
                yield Remind(
                    title, When(date=(due.year, due.month, due.day), clock=clock, part=part)
                )
        if table("calendar.same_day").whole(words):
            yield Agenda(When(date=(start.year, start.month, start.day)), certain=True)


def _requests(view: Hearing) -> list[Words]:
    words = without_fillers(view.sentence.words, frozenset())
    found = cores(words) if words else []
    return [core.words for core in found if core.requested or not view.sentence.asks]


def _calendar(slots: Slots) -> frozenset[str] | None:
    """Return the words that say which calendar, or None if no calendar was named after all."""
    said = slots.get("calendar", ())
    if said and (said[-1] not in table("calendar.names").words or len(said) > 4):
        return None
    return frozenset(name_keys(said[:-1]))


def _additions(words: Words, timed: Timed, view: Hearing) -> Iterator[AddEvent]:
    for form in ("add", "timed", "loose", "kinds", "news"):
        for slots in frames(f"calendar.changes.{form}", words):
            title, calendar = slots.get("title", ()), _calendar(slots)
            if {*title[-2:-1]} & {"add", "put", "stick", "pop"}:
                continue  # "Book club on Friday, add it to the calendar"
            if calendar is None or (form != "add" and not _is_an_event(form, title, timed, view)):
                continue
            when = _on_the_day_asked_about(timed.when, view)
            late = not table("calendar.evening").words.isdisjoint(title)
            if when and when.clock and not when.clock.settled and not when.part and late:
                when = replace(when, part="evening" if when.clock.hour != 12 else None)
            text = _title(title, view)
            offer = form == "news" or (form == "loose" and not _shows_an_event(title, view))
            yield AddEvent(text, when, timed.until, timed.length_s, calendar, offer=offer)


def _shows_an_event(title: Words, view: Hearing) -> bool:
    signs = (table(f"calendar.{name}") for name in ("kinds", "occasions", "evening", "company"))
    on_topic = isinstance(view.context.gist, Agenda | Overview | AddEvent)
    return on_topic or any(not each.words.isdisjoint(title) for each in signs)


def _on_the_day_asked_about(when: When | None, view: Hearing) -> When | None:
    """After "am I free on Friday?", "put lunch in at one" is for Friday."""
    gist = view.context.gist
    gist = gist.agenda if isinstance(gist, Overview) else gist
    day = gist.when if isinstance(gist, Agenda) else None
    if when and when.only_clock and day and day.names_a_day:
        return replace(day, clock=when.clock, part=None if day.clock else day.part)
    return when


def _is_an_event(form: str, title: Words, timed: Timed, view: Hearing) -> bool:
    """Tell "schedule lunch for noon" from "schedule the vacuum", and "book a taxi"."""
    kind = not table("calendar.kinds").words.isdisjoint(title)
    if not table("calendar.no_events").words.isdisjoint(title) or title[0] in _NO_STARTS:
        return False
    if not table("calendar.names").words.isdisjoint(title):
        return False
    if form == "news":
        return bool(timed.when and timed.when.names_a_day and (kind or timed.when.clock))
    named = name_keys(title[: title.index("for", 1)] if "for" in title[1:] else title)
    device = named in view.index.by_name or any(key in kinds() for key in named[-1:])
    device = device or (title[0] == "the" and view.index.vocabulary.issuperset(named))
    device = device or not {"on", "off"}.isdisjoint(title[-1:]) or "turn" in title
    # "Add milk tomorrow" is for a list.
    occasion = not table("calendar.occasions").words.isdisjoint(title)
    plain = occasion or "add" not in view.sentence.words
    exact = timed.when and (timed.when.clock or timed.until or plain)
    return kind or (form in ("timed", "loose") and bool(exact) and not device)


def _title(words: Words, view: Hearing) -> str:
    if not words or table("calendar.untitled").whole(words):
        return ""
    start = len(words) > 1 and words[0] in ("a", "an", "the", "my", "our", "that", COMMA)
    end = len(words) - (len(words) > 1 + start and words[-1] in (COMMA, "on", "for", "at", "is"))
    return verbatim(words[start:end], view.sentence).strip('"“”')


def _which(what: Words, view: Hearing, calendar: frozenset[str] | None = None) -> Agenda | None:
    """Return the question that finds the event which some words mean."""
    if table("calendar.it").whole(what):
        return Agenda(it=True) if any(each.kind == EVENT for each in view.context.things) else None
    agenda, rest = described_event(verbatim(what, view.sentence) if what else "")
    named = agenda.named or calendar is not None
    if not named and not table("calendar.others").words.isdisjoint(rest):
        return None
    certain = named or bool(agenda.kinds) or not {"event", "events", "plans"}.isdisjoint(rest)
    keywords = agenda.keywords - {"everything", "data"} | (calendar or set())
    return (
        replace(agenda, keywords=keywords, named=named, certain=certain)
        if keywords or certain
        else None
    )


def _cancellations(words: Words, timed: Timed, view: Hearing) -> Iterator[ChangeEvent]:
    for op in ("clear", "cancel", "cancelled", "rename"):
        for slots in frames(f"calendar.changes.{op}", words):
            if (calendar := _calendar(slots)) is None:
                continue
            what = slots.get("what", ())
            every = not what or bool(table("calendar.everything").whole(what))
            every = every or what[-1] in ("events", "appointments", "meetings", "plans")
            which = _which(what, view, calendar if "calendar" in slots else None)
            # "Delete my calendar" names no event.
            if not which or (not every and what[-1] in table("calendar.names").words):
                continue
            which = replace(which, when=timed.when or which.when, until=timed.until)
            if op == "rename":
                yield ChangeEvent("rename", which, title=_title(slots["title"], view))
            else:
                # "Clear the bins" and "get rid of the bins" are chores too.
                chore = words[0] in ("clear", "get") and not (which.certain or which.it)
                yield ChangeEvent("cancel", which, every=every, offer=op == "cancelled" or chore)


def _moves(words: Words, view: Hearing) -> Iterator[ChangeEvent]:
    for form in ("move", "moved", "later", "earlier", "unsaid"):
        for slots in frames(f"calendar.changes.{form}", words):
            said = {
                name: verbatim(slots[name], view.sentence) for name in ("to", "by") if name in slots
            }
            to = _new_time(said["to"]) if "to" in said else None
            by_s = read_duration(said.get("by", ""))
            if said and not (to or by_s):
                continue
            # "Move the lamp to the hall" lacks no time.
            if not said and ("to" in slots["what"] or words[0] == "make"):
                continue
            if which := _which(slots["what"], view):
                by_s = -by_s if by_s and form == "earlier" else by_s
                yield ChangeEvent("move", which, to, by_s, offer=form == "moved")


def _new_time(text: str) -> When | None:
    text = re.sub(r"(?i),? (?:at the )?same time$| instead$", "", text)
    when = read_when(text) or read_when(f"on {text}") or read_when(f"in {text}")
    usable = when and not (when.every or when.delay_s or (when.clock and when.clock.bare))
    return when if usable else None
