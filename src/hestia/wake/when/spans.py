"""Turn what was said about a time into a stretch of the calendar."""

import calendar
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo

from hestia.wake.when import When
from hestia.wake.when.moments import NIGHT_ENDS, days_of, resolve, times_of_day

_HOURS = {
    None: (0, 24),
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (17, 24 + NIGHT_ENDS),
}
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow", 2: "the day after tomorrow"}


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of time, and what to call it."""

    start: datetime
    end: datetime
    label: str


def span_of(when: When, now: datetime) -> Span:
    """Return "tomorrow afternoon" or "this weekend". "At three" is an hour. Raises `TimeError`."""
    today, zone = now.date(), now.tzinfo
    assert zone is not None
    if when.stretch is not None or when == When(days=7):
        first, count, label = _days(when, today)
        start = datetime.combine(today + timedelta(first), time(), zone)
        return Span(start, start + timedelta(count), label)
    if when.only_delay and (length := timedelta(seconds=when.delay_s or 0)).days:
        when = When(days=length.days)
    if when.clock or when.delay_s is not None:
        start = datetime.fromtimestamp(resolve(when, now.timestamp(), zone).start, zone)
        label = f"{_label(replace(when, part=None), start.date(), today)} at {start:%H:%M}"
        return Span(start, start + timedelta(hours=1), label)
    days = days_of(when, today)
    if when.part == "night" and when.days == 0 and now.hour < NIGHT_ENDS:
        return Span(now, datetime.combine(today, time(NIGHT_ENDS), zone), "tonight")
    spans = [Span(*parts_of(when, day, zone)[0], _label(when, day, today)) for day in days]
    return next((each for each in spans if each.end > now), spans[-1])


def parts_of(when: When, day: date, zone: tzinfo) -> list[tuple[datetime, datetime]]:
    """Return the stretches of one day that are meant, in order. "At six" is two minutes of it."""
    midnight = datetime.combine(day, time(), zone)
    if when.clock is None:
        first, last = (timedelta(hours=hour) for hour in _HOURS[when.part])
        return [(midnight + first, midnight + last)]
    starts = sorted(midnight + each for each in times_of_day(when, waking=True))
    return [(start, start + timedelta(minutes=1)) for start in starts]


def _days(when: When, today: date) -> tuple[int, int, str]:
    """Return the first day counted from today, the number of days, and their name."""
    if isinstance(when.stretch, int):
        return 0, min(when.stretch, 366) + 1, "in those days"
    to_monday = 7 - today.weekday()
    to_first = calendar.monthrange(today.year, today.month)[1] - today.day + 1
    following = today + timedelta(to_first)
    name = when.stretch or "next week"
    first, count = {
        "this week": (0, to_monday),
        "next week": (to_monday, 7),
        "this weekend": (max(to_monday - 2, 0), min(to_monday, 2)),
        "next weekend": (to_monday + 5, 2),
        "this month": (0, to_first),
        "next month": (to_first, calendar.monthrange(following.year, following.month)[1]),
    }[name]
    return first, count, name


def _label(when: When, day: date, today: date) -> str:
    name = f"on {day:%A}" if when.weekdays else f"on {day.day} {day:%B}"
    if not (when.weekdays or when.date):
        name = _NEAR_DAYS.get((day - today).days, name)
    label = f"{name} {when.part}" if when.part else name
    return label.replace("today night", "tonight").replace("today ", "this ")
