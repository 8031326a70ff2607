"""Put a `When` on the calendar for a plan, asking where it could mean two things."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from hestia.features.base import Situation, UnfitError
from hestia.reflex.language import ENGLISH
from hestia.reflex.questions import Wants
from hestia.wake.errors import TimeError
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Kind
from hestia.wake.when import When
from hestia.wake.when.moments import either_half, resolve
from hestia.wake.when.spans import Span, span_of


def schedule_for(when: When, view: Situation, kind: Kind, waking: bool = False) -> Schedule:
    """Return when a wake is due. `waking` is for "wake me". Raises `TimeError`."""
    now, alarm = view.now, kind is Kind.ALARM
    waking = waking or (alarm and not when.only_clock)
    if view.origin.present and not waking and either_half(when, now, alarm=alarm):
        said: When = view.ask(Wants.WHEN, view.phrases.say("time.which_half"))
        # The response may be "evening", "tomorrow morning", "6:30 pm" or quite another time.
        rest = when if said.vague else replace(when, clock=None)
        when = (rest + said) or (replace(said, clock=when.clock) if said.vague else said)
    nearest = kind is not Kind.REMINDER
    try:
        return resolve(when, now.timestamp(), now.tzinfo or UTC, waking=waking, nearest=nearest)
    except TimeError as err:
        raise TimeError(in_words(err, view)) from err


def span_for(when: When, view: Situation) -> Span:
    """Return the stretch of time that a question is about."""
    with declining_bad_times(view):
        return span_of(when, view.now)


def moment_for(when: When, view: Situation) -> datetime:
    """Return the minute to come that something is put down for."""
    with declining_bad_times(view, sure=True):
        start = schedule_for(when, view, Kind.REMINDER).start
    return datetime.fromtimestamp(start // 60 * 60, view.now.tzinfo)


@contextmanager
def declining_bad_times(view: Situation, *, sure: bool = False) -> Iterator[None]:
    """Decline a time that cannot be, with the reason in the speaker's language."""
    try:
        yield
    except TimeError as err:
        raise UnfitError(str(err), in_words(err, view), sure=sure) from err


def in_words(error: TimeError, view: Situation) -> str:
    """Return what is wrong with a time. The error's own words give examples, and are English."""
    if error.kind is None or view.phrases.language == ENGLISH:
        return str(error)
    return view.phrases.say(f"time.errors.{error.kind}")
