"""Periods that look back: "last night", "on Monday", "in the past two hours"."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from hestia.wake.errors import TimeError
from hestia.wake.when import When
from hestia.wake.when.durations import duration_at
from hestia.wake.when.english import whens_in
from hestia.wake.when.moments import days_of
from hestia.wake.when.spans import Span, parts_of

_NIGHT = (timedelta(hours=18), timedelta(hours=32))
"""From the midnight before. The coldest hour is often after sunrise in winter."""
_STRETCH = re.compile(r"\b(?:(?:in|for|during|over) )?(this|last) (week|month|year)\b")
_LAST = re.compile(r"\b(?:(?:in|for|during|over|within) )?the (?:last|past) ")
_LAST_NIGHT = r"\b(?:last night|overnight|(?:in|during|through) the night|while (?:i|we) slept)\b"


def cut_period(text: str) -> tuple[str, When | None]:
    """Return an English text in lower case without its period, and that period."""
    text = re.sub(r"\b(today|yesterday|night|week|month|year)'s\b", r"\1", text)
    text = re.sub(r"\b(?:so far|earlier) (?=today|this)|\blast (?=\w+day\b)| so far$", "", text)
    text = re.sub(_LAST_NIGHT, "yesterday night", re.sub(r"\ball day\b|\bearlier$", "today", text))
    if match := _STRETCH.search(text):
        return text[: match.start()] + text[match.end() :], When(stretch=f"{match[1]} {match[2]}")
    if match := _LAST.search(text):
        rest = text[match.end() :]
        for said in (rest, f"1 {rest}"):
            if found := duration_at(said):
                return text[: match.start()] + said[found[0] :], When(delay_s=-found[1])
    for start, end, when in reversed(list(whens_in(text))):
        if not (when.every or when.delay_s or when.months or (when.days or 0) > 0):
            start += 3 * (text.startswith("on ", start) and not (when.weekdays or when.date))
            return text[:start] + text[end:], when
    return text, None


def past_span(when: When, now: datetime) -> Span:
    """Return a period, as far as it has gone. Raises `TimeError`."""
    today, zone = now.date(), now.tzinfo
    assert zone is not None
    if when.delay_s:
        return Span(datetime.fromtimestamp(now.timestamp() + max(when.delay_s, -4e8), zone), now)
    if isinstance(when.stretch, str):
        which, unit = when.stretch.split()
        first = _first_of(unit, today)
        days = (_first_of(unit, first - timedelta(1)), first)
        before, start = (datetime.combine(day, time(), zone) for day in days)
        return Span(start, now) if which == "this" else Span(before, start)
    day = _day(when, today)
    spans = [
        Span(*each) for n in (0, 1) for each in reversed(parts_of(when, day - timedelta(n), zone))
    ]
    if when.part == "night" and not when.clock:
        midnight = datetime.combine(day, time(), zone)
        spans.insert(0, Span(midnight + _NIGHT[0], midnight + _NIGHT[1]))
    begun = [
        each
        for each in spans
        if each.start <= now and (each.start.date() >= day or not when.names_a_day)
    ]
    if not begun:
        raise TimeError("That time has not come yet.")
    return replace(begun[0], end=min(begun[0].end, now))


def _first_of(unit: str, day: date) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    return day.replace(day=1, month=1 if unit == "year" else day.month)


def _day(when: When, today: date) -> date:
    if when.weekdays:
        return today - timedelta((today.weekday() - when.weekdays[0] - 1) % 7 + 1)
    if when.date:
        since = today - timedelta(365 if when.date[1] else 62)
        days = days_of(When(date=when.date), since)
        return max((day for day in days if day <= today), default=days[0])
    return today + timedelta(when.days or 0)
