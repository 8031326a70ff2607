"""Find the times at which a wake is due on a day that somebody names."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo

from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import When
from hestia.wake.when.moments import NIGHT_ENDS, days_of, times_of_day

_HOURS = {
    None: (0, 24),
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (17, 24 + NIGHT_ENDS),
}


def occurrences(wake: Wake, when: When, now: float, zone: tzinfo) -> list[float]:
    """Return when it is due "tomorrow", "on Friday at seven" or "next week". Raises `TimeError`."""
    local, waking = datetime.fromtimestamp(now, zone), wake.kind is Kind.ALARM
    if when == When(days=7):
        when = replace(when, weekdays=tuple(range(7)))
    days = days_of(when, local.date())
    if when.days == 1 and not when.weekdays and waking and local.hour < NIGHT_ENDS:
        days.insert(0, local.date())  # A sleeper's "tomorrow" is the morning that is coming.
    found = [list(_due(wake, when, day, zone)) for day in days]
    if when.date or not when.weekdays:
        return next(filter(None, found[: 1 if when.date else None]), [])
    # On a Friday, "Friday" is today while that still has one to come, and else next week's.
    week = found[:-1] if days[-1] - days[0] == timedelta(7) and (found[0] or when.days) else found
    return [at for day in week for at in day]


def _due(wake: Wake, when: When, day: date, zone: tzinfo) -> Iterator[float]:
    midnight = datetime.combine(day, time(), zone)
    spans = [[timedelta(hours=hour) for hour in _HOURS[when.part]]]
    if when.clock:
        spans = [[each, each + timedelta(minutes=1)] for each in times_of_day(when, waking=True)]
    for span in sorted(spans):
        start, end = ((midnight + each).timestamp() for each in span)
        at = wake.at if wake.at >= start else wake.after(start - 1e-3, zone)
        while at and at < end:
            yield at
            at = wake.after(at, zone)
