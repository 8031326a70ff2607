"""What a question about the past covers: its period, and its devices."""

from dataclasses import replace

from hestia.features.base import Situation, UnfitError
from hestia.features.states import subjects_of
from hestia.reflex.meaning import Query
from hestia.reflex.readings import gone_off
from hestia.replies.answers import MAX_LISTED
from hestia.wake.errors import TimeError
from hestia.wake.when import When
from hestia.wake.when.past import past_span
from hestia.wake.when.spans import Span


def period_for(when: When, view: Situation) -> tuple[Span, str]:
    """Return the span, and "last night" or the like."""
    part = view.phrases.part
    try:
        span = past_span(when, view.now)
    except TimeError as err:
        raise UnfitError(str(err)) from err
    if when.delay_s == -3600:
        return span, part("past.last_hour")
    if when.delay_s:
        return span, part("past.in_the_last", duration=view.times.duration(-when.delay_s))
    if when.stretch:
        return span, part(f"past.stretch.{when.stretch}")
    if when.clock:
        return span, view.times.moment(span.start)
    last_night = (when.days, when.part) == (-1, "night")
    return span, part("past.last_night") if last_night else view.times.span(when, span)


def subjects_for(query: Query, view: Situation) -> tuple[Query, tuple[str, ...]]:
    """Return a question as its devices can answer it, and those."""
    subjects = subjects_of(query, view)
    if subjects is None and query.state == "open":  # A door may have nothing but its lock.
        query = replace(query, state="locked", reverse=not query.reverse)
        subjects = subjects_of(query, view)
    if subjects is None:
        raise UnfitError
    if query.state == "gone off":
        state, reverse = gone_off(view.state(subjects.ids[0]))
        query = replace(query, state=state, reverse=reverse != query.reverse)
    return query, subjects.ids[:MAX_LISTED]
