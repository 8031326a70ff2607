"""Turn what was said about a time into a stretch of the calendar."""

import calendar
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of time."""

    start: datetime
    end: datetime


def span_of(when: When, now: datetime) -> Span:
    """Return "tomorrow afternoon" or "this weekend". "At three" is an hour. Raises `TimeError`."""
    today, zone = now.date(), now.tzinfo
    assert zone is not None
    if when.stretch is not None or when == When(days=7):
        first, count = _days(when, today)
        start = datetime.combine(today + timedelta(first), time(), zone)
        return Span(start, start + timedelta(count))
    if when.only_delay and (length := timedelta(seconds=when.delay_s or 0)).days:
        when = When(days=length.days)
    if when.clock or when.delay_s is not None:
        hours = times_of_day(when, waking=False) if when.clock and when.days == 0 else []
        starts = [datetime.combine(today, time(), zone) + each for each in hours]
        # A question may be about an hour of today that has gone.
        if starts and max(starts) <= now:
            return Span(starts[0], starts[0] + timedelta(hours=1))
        start = datetime.fromtimestamp(resolve(when, now.timestamp(), zone).start, zone)
        return Span(start, start + timedelta(hours=1))
    days = days_of(when, today)
    if when.part == "night" and when.days == 0 and now.hour < NIGHT_ENDS:
        return Span(now, datetime.combine(today, time(NIGHT_ENDS), zone))
    spans = [Span(*parts_of(when, day, zone)[0]) for day in days]
    return next((each for each in spans if each.end > now), spans[-1])


def parts_of(when: When, day: date, zone: tzinfo) -> list[tuple[datetime, datetime]]:
    """Return the stretches of one day that are meant, in order. "At six" is two minutes of it."""
    midnight = datetime.combine(day, time(), zone)
    if when.clock is None:
        first, last = (timedelta(hours=hour) for hour in _HOURS[when.part])
        return [(midnight + first, midnight + last)]
    starts = sorted(midnight + each for each in times_of_day(when, waking=True))
    return [(start, start + timedelta(minutes=1)) for start in starts]


def _days(when: When, today: date) -> tuple[int, int]:
    """Return the first day counted from today, and the number of days."""
    if isinstance(when.stretch, int):
        return 0, min(when.stretch, 366) + 1
    to_monday = 7 - today.weekday()
    to_first = calendar.monthrange(today.year, today.month)[1] - today.day + 1
    following = today + timedelta(to_first)
    return {
        "this week": (0, to_monday),
        "next week": (to_monday, 7),
        "this weekend": (max(to_monday - 2, 0), min(to_monday, 2)),
        "next weekend": (to_monday + 5, 2),
        "this month": (0, to_first),
        "next month": (to_first, calendar.monthrange(following.year, following.month)[1]),
    }[when.stretch or "next week"]


def end_of(until: When, start: datetime, today: date) -> datetime:
    """Return the first moment after a start that "until 5" or "until Friday" can mean."""
    assert start.tzinfo is not None
    days = days_of(until, start.date() if until.days is None else today)
    if until.clock is None:
        return parts_of(until, days[0], start.tzinfo)[0][1]
    ends = (each for day in days for each, _ in parts_of(until, day, start.tzinfo))
    return next((each for each in ends if each > start), start + timedelta(hours=1))
