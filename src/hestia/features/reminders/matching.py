"""Find the wakes that somebody describes: by name, by length, by time or by both."""

from collections.abc import Sequence
from datetime import UTC, datetime

from hestia.features.reminders.wording import title_of
from hestia.reflex.meaning import Description
from hestia.reflex.words import keys, name_terms
from hestia.replies.times import Times
from hestia.wake.errors import TimeError
from hestia.wake.occurrences import occurrences
from hestia.wake.wakes import Wake
from hestia.wake.when import When
from hestia.wake.when.moments import resolve
from hestia.wake.when.spans import parts_of

Found = dict[str, list[float]]
"""The ids of the wakes that fit, each with its times on any day that was named."""


def matching(wakes: Sequence[Wake], about: Description | None, times: Times) -> Found:
    """Return the wakes that fit. A time in the words may be part of a name, and that goes first."""
    if about is None:
        return {wake.id: [] for wake in wakes}
    if about.words is not None and (named := _named(wakes, about.words, times)):
        return {wake.id: [] for wake in named}
    wakes, whens = _named(wakes, about.rest, times), about.whens
    now, zone = times.now.timestamp(), times.now.tzinfo or UTC
    try:
        if len(whens) == 1 and whens[0].part and whens[0] == When(part=whens[0].part):
            return {wake.id: [] for wake in wakes if _is_in_part(wake, whens[0], times.now)}
        if len(whens) == 1 and not (whens[0].names_a_day or whens[0].stretch):
            return {wake.id: [] for wake in wakes if _fits(wake, whens[0], times.now)}
        due = {w.id: {at for e in whens for at in occurrences(w, e, now, zone)} for w in wakes}
    except TimeError:
        return {}
    return {key: sorted(each) for key, each in due.items() if each}


def _named(wakes: Sequence[Wake], words: frozenset[str], times: Times) -> list[Wake]:
    called = (f"{title_of(w, times)} {times.repeat(w.repeat) if w.repeat else ''}" for w in wakes)
    return [w for w, name in zip(wakes, called, strict=True) if words <= {*keys(name_terms(name))}]


def _is_in_part(wake: Wake, part: When, now: datetime) -> bool:
    """Return whether a wake is "the morning one"."""
    zone = now.tzinfo or UTC
    due = datetime.fromtimestamp(_next(wake, now), zone)
    return any(start <= due < end for start, end in parts_of(part, due.date(), zone))


def _next(wake: Wake, now: datetime) -> float:
    paused = wake.repeat and wake.paused and wake.repeat.after(now.timestamp(), now.tzinfo or UTC)
    return paused or wake.meant_for


def _fits(wake: Wake, when: When, now: datetime) -> bool:
    """Return whether a wake has a length, a time of day, or the days of a series."""
    if when.delay_s is not None:
        return wake.length_s == when.delay_s
    zone = now.tzinfo or UTC
    schedules = [resolve(when, now.timestamp(), zone, waking=each) for each in (True, False)]
    if when.every is not None:
        fields = slice(2 if when.vague else 0, None)
        wanted = [(each.every_s, each.cron.split()[fields]) for each in schedules]
        return wake.repeat is not None and (
            (wake.repeat.every_s, wake.repeat.cron.split()[fields]) in wanted
        )
    form = "%x" if when.vague else "%H:%M" if when.clock and when.clock.settled else "%I:%M"
    due = [
        datetime.fromtimestamp(at, zone) for at in (_next(wake, now), *(s.start for s in schedules))
    ]
    return due[0].strftime(form) in {each.strftime(form) for each in due[1:]}
