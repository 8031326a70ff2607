"""Read what narrows a watch: its hours and days, a further condition, and what ends its deed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from itertools import pairwise

from hestia.reflex.english.frames import frames
from hestia.reflex.english.watch_conditions import Conditions, sun_is
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Condition
from hestia.reflex.words import COMMA, Words, as_text
from hestia.wake.errors import TimeError
from hestia.wake.rules import MOMENT_S, Hours
from hestia.wake.when import When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import when_at
from hestia.wake.when.hours import read_hours
from hestia.wake.when.moments import times_of_day

_MAX_WORDS = 9


@dataclass(frozen=True, slots=True)
class Limits:
    """What narrows a condition. Each may be said once."""

    for_s: float | None = None
    hours: Hours | None = None
    days: tuple[int, ...] = ()
    ends: time | None = None
    given: Condition | None = None
    always: bool = False
    daily: str | None = None
    """The part of the day in "every night", or `any`."""
    length_s: float = 0.0
    release_s: float | None = None


def limit(words: Words, limits: Limits, conditions: Conditions) -> Limits | None:
    """Return the limits with one more, if the words are one."""
    for start, _ in table("watches.durations").at(words) if limits.for_s is None else ():
        if for_s := read_duration(" ".join(words[start:])):
            return replace(limits, for_s=for_s)
    for start, sense in table("watches.givens").at(words) if limits.given is None else ():
        given = conditions.read(words[start:])
        if given and sense == "unless":
            given = conditions.opposite(given)
        if given and given.lasts and (given.found.every or len(given.found.checks) <= 1):
            return replace(limits, given=given.condition)
    return time_limit(words, limits)


def time_limit(words: Words, limits: Limits) -> Limits | None:
    """Do the same for a limit that is about the time."""
    if not limits.daily and (daily := table("watches.daily").whole(words)):
        return replace(limits, always=True, daily=daily)
    if limits.given is None and (sun := table("watches.sun.spans").whole(words)):
        return replace(limits, given=sun_is(sun))
    if limits.ends is None and (ends := table("watches.ends").whole(words)):
        return replace(limits, ends=time.fromisoformat(ends))
    hours = read_hours(as_text(words)) if limits.hours is None else None
    return replace(limits, hours=hours) if hours else _series(words, limits)


def without_series(words: Words, limits: Limits) -> tuple[Words, Limits]:
    """Take "on weekdays" or "at ten every night" from the end of some words."""
    for start in range(max(1, len(words) - _MAX_WORDS), len(words)):
        if words[start] in ("at", "on", "every", "each") and (
            found := _series(words[start:], limits)
        ):
            return words[: start - (words[start - 1] == COMMA)], found
    return words, limits


def _series(words: Words, limits: Limits) -> Limits | None:
    """Read days that come round again, and a time on them."""
    text = re.sub(r"^(at|on) (the )?weekends\b", "on weekends", as_text(words))
    end, when = when_at(text) or (0, When())
    series = when.every == "day" or (limits.always and when.only_clock)
    plain = replace(when, every=None, weekdays=None, clock=None, part=None) == When()
    if end < len(text) or not (series and plain) or (when.weekdays and limits.days):
        return None
    limits = replace(limits, always=True, days=when.weekdays or limits.days)
    if when.clock is None:
        return None if when.part or not when.weekdays else limits
    part = (
        when.part or (limits.daily not in (None, "any") and str(limits.daily).split()[-1]) or None
    )
    try:
        times = times_of_day(replace(when, part=part), waking=False)
    except TimeError:
        return None
    if len(times) > 1 or limits.hours or when.clock.bare:
        return None
    start = datetime.min + times[0]  # noqa: DTZ901 (only its time of day is used)
    end_at = start + timedelta(seconds=MOMENT_S)
    return replace(limits, hours=Hours(start=start.time(), end=end_at.time()))


def without_release(words: Words) -> tuple[Words, Limits]:
    """Take "and off after five minutes without" from the end of a sentence."""
    for slots in frames("watches.release.clause", words) if "off" in words else ():
        for limits in _releases(slots["when"], slots["rule"]):
            return slots["rule"][: len(slots["rule"]) - (slots["rule"][-1] == COMMA)], limits
    return words, Limits()


def _releases(words: Words, rule: Words) -> Iterator[Limits]:
    words = words[: table("watches.daily").ending(words)]
    at_dusk = any(
        table("watches.sun.times").whole(pair) == "below_horizon" for pair in pairwise(rule)
    )
    if table(f"watches.release.{'at_sunrise' if at_dusk else 'at_once'}").whole(words):
        yield Limits(always=True, release_s=0)
    for kind in ("quiet", "timed"):
        for slots in frames(f"watches.release.{kind}", words):
            if seconds := read_duration(" ".join(slots["length"])):
                quiet = kind == "quiet"
                yield Limits(always=True, release_s=seconds) if quiet else Limits(length_s=seconds)
