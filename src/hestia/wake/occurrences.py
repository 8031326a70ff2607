"""Find the times at which a wake is due on a day that somebody names."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo

from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import When
from hestia.wake.when.moments import NIGHT_ENDS, days_of
from hestia.wake.when.spans import parts_of, span_of


def occurrences(wake: Wake, when: When, now: float, zone: tzinfo) -> list[float]:
    """Return its times "tomorrow", "on Friday at seven" or "next week". Raises `TimeError`.

    Those that it leaves out count too, or a second "skip Friday" would take the Friday after.
    """
    first = wake.repeat.after(now, zone) if wake.repeat else wake.meant_for
    wake = replace(wake, at=min(wake.at, first or wake.at), skipped=(), paused_until=0.0)
    local, waking = datetime.fromtimestamp(now, zone), wake.kind is Kind.ALARM
    if when.stretch is not None or when == When(days=7):
        span = span_of(when, local)
        week = (span.start.date() + timedelta(n) for n in range((span.end - span.start).days))
        return [at for day in week for at in _due(wake, When(), day, zone)]
    days = days_of(when, local.date())
    if when.days == 1 and not when.weekdays and waking and local.hour < NIGHT_ENDS:
        days.insert(0, local.date())  # A sleeper's "tomorrow" is the morning that is coming.
    found = [list(_due(wake, when, day, zone)) for day in days]
    if when.date or not when.weekdays:
        return next(filter(None, found[: 1 if when.date else None]), [])
    # On a Friday, "Friday" is today while that still has one to come, and else next week's.
    left = found[:-1] if days[-1] - days[0] == timedelta(7) and (found[0] or when.days) else found
    return [at for day in left for at in day]


def _due(wake: Wake, when: When, day: date, zone: tzinfo) -> Iterator[float]:
    for span in parts_of(when, day, zone):
        start, end = (each.timestamp() for each in span)
        at = wake.at if wake.at >= start else wake.after(start - 1e-3, zone)
        while at and at < end:
            yield at
            at = wake.after(at, zone)
