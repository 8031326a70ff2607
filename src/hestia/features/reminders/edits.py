"""What a wake becomes when it is moved, skipped, paused or resumed. Nothing is stored here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time

from hestia.replies.times import Times
from hestia.wake.errors import TimeError
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import NEVER, Call, Destination, Kind, Wake


@dataclass(frozen=True, slots=True)
class Edit:
    """What to change about a wake. None leaves a part as it is."""

    schedule: Schedule | None = None
    note: str | None = None
    destination: Destination | None = None
    calls: tuple[Call, ...] | None = None
    """The music or the light with which an alarm wakes."""
    only: float | None = None
    """The one time of a series that is to change. The rest stay."""


def edited(wake: Wake, edit: Edit, times: Times) -> Wake:
    """Return a wake with other parts. A day that was skipped stays skipped at its new time."""
    wake = replace(
        wake.afresh(),
        note=wake.note if edit.note is None else edit.note,
        title=wake.title if edit.note is None else "",
        destination=edit.destination or wake.destination,
        calls=wake.calls if edit.calls is None else edit.calls,
    )
    if (schedule := edit.schedule) is None:
        return wake
    if not schedule.repeats:
        fresh = replace(wake, repeat=None, skipped=(), paused_until=0.0, paused_s=None)
        if wake.kind is Kind.TIMER:
            fresh = replace(fresh, length_s=round(schedule.start - times.now.timestamp()))
        return _due(replace(fresh, relative=wake.kind is Kind.TIMER), schedule.start, times)
    zone, skipped = times.now.tzinfo or UTC, []
    for day in (datetime.fromtimestamp(at, zone).date() for at in wake.skipped if wake.repeat):
        at = schedule.after(datetime.combine(day, time(), zone).timestamp() - 1, zone)
        skipped += [at] if at and datetime.fromtimestamp(at, zone).date() == day else []
    return _next(replace(wake, repeat=schedule, skipped=tuple(skipped)), times)


def skipping(wake: Wake, left_out: Sequence[float], times: Times) -> Wake:
    """Return a series without some of its times."""
    earlier = (at for at in wake.skipped if at > times.now.timestamp())
    wake = replace(wake, skipped=(*earlier, *left_out))
    at = wake.after(wake.at, times.now.tzinfo or UTC) if wake.at in wake.skipped else None
    return replace(wake.afresh(), at=at) if at else wake


def paused(wake: Wake, until: float | None, times: Times) -> Wake:
    """Return a wake that is silent until a moment, or until it is resumed."""
    if wake.repeat:
        return _next(replace(wake.afresh(), paused_until=until or NEVER), times)
    if wake.paused or (until and wake.at >= until and wake.kind is not Kind.TIMER):
        return wake
    if wake.kind is Kind.TIMER:
        return replace(wake, at=NEVER, paused_s=max(1, wake.at - times.now.timestamp()))
    return replace(wake.afresh(), at=NEVER, skipped=(wake.at,))


def resumed(wake: Wake, times: Times) -> Wake:
    """Return a wake after its pause. With no pause, it gets back the days that were skipped."""
    now = times.now.timestamp()
    if wake.repeat:
        skipped = wake.skipped if wake.paused_until > now else ()
        return _next(replace(wake, paused_until=0.0, skipped=skipped), times)
    if wake.paused_s:
        return replace(wake, at=now + wake.paused_s, paused_s=None)
    return replace(wake, at=wake.meant_for, skipped=()) if wake.meant_for > now else wake


def extended(timer: Wake, seconds: float, times: Times) -> Wake:
    """Return a timer with more time on it, or less."""
    if (left_s := (timer.paused_s or timer.at - times.now.timestamp()) + seconds) <= 0:
        raise TimeError(times.phrases.say("timers.too_little"))
    if timer.paused_s:
        return replace(timer, paused_s=left_s)
    return replace(timer, at=timer.at + seconds)


def _next(series: Wake, times: Times) -> Wake:
    if series.paused_until >= NEVER:
        return replace(series, at=NEVER)
    return _due(series, series.after(times.now.timestamp(), times.now.tzinfo or UTC), times)


def _due(wake: Wake, at: float | None, times: Times) -> Wake:
    if at is None or at <= times.now.timestamp():
        raise TimeError(times.phrases.say("wakes.never" if at is None else "wakes.passed"))
    return replace(wake, at=at)
