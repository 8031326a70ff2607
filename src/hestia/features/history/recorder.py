"""Answer from Home Assistant's recorder: for how long, how often, and how cold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from hestia.errors import CommandError
from hestia.features.base import Result, Situation, UnfitError
from hestia.features.history.scope import period_for, subjects_for
from hestia.features.states import truth_of
from hestia.home.house import State
from hestia.reflex import readings
from hestia.reflex.meaning import Query
from hestia.reflex.meaning.history import Happenings, Past
from hestia.reflex.words import capitalised
from hestia.replies.answers import MAX_LISTED, asked_state, evidence, statements, yes_or_no
from hestia.replies.state_words import quantity
from hestia.wake.when import When
from hestia.wake.when.spans import Span

MAX_TIMES_READ = 4
MAX_GAP_S = 600
"""A record that begins later than this into the period is said to be partial."""
_NOTABLE = (
    (("alarm_control_panel",), Query("whether", state="triggered")),
    (
        tuple(f"binary_sensor.{each}" for each in ("smoke", "carbon_monoxide", "gas", "moisture")),
        Query("whether", state="on"),
    ),
    (("lock",), Query("whether", state="locked", reverse=True)),
    (
        (
            *(f"binary_sensor.{each}" for each in ("door", "garage_door", "window")),
            *(f"cover.{each}" for each in ("door", "garage", "gate")),
        ),
        Query("whether", state="open"),
    ),
)


async def plan_recorded(past: Past, view: Situation) -> Result:
    """Say how each entity was. A restart or an outage is no event."""
    query, ids = subjects_for(past.query, view)
    past, say = replace(past, query=query), view.phrases.say
    span, period = period_for(past.period or When(days=0), view)
    told = []
    for key in ids:
        slots = {**view.subject([key], among=ids), "period": period}
        rows = await _history(view.state(key), span, view)
        text = (_of_state if query.state else _of_reading)(past, rows, span, slots, view)
        if not (text or query.state) and any(map(readings.is_known, rows)):
            raise UnfitError  # It has no reading.
        told.append(text or say("past.no_record", **slots))
        if text and rows[0].last_updated > span.start.timestamp() + MAX_GAP_S:
            told.append(say("past.partial", moment=view.times.moment(rows[0].last_updated)))
        if past.measure == "whether" and query.state == "locked":
            # "Was the door locked tonight?" is asked by someone on their way to bed.
            told.append(statements([key], query, view, evidence))
    return Result(" ".join(dict.fromkeys(told)), ids)


async def plan_happenings(asked: Happenings, view: Situation) -> Result:
    """Say which alarms went off, and what was unlocked or opened."""
    span, period = period_for(asked.period, view)
    told = []
    for selectors, query in _NOTABLE:
        for key in sorted(view.index.selected(*selectors)):
            rows = await _history(view.state(key), span, view)
            if _began(rows, [truth_of(query, view.house, row) for row in rows]):
                slots = {**view.subject([key]), "period": period}
                told.append(_of_state(Past(query, "when"), rows, span, slots, view))
    if len(told) > MAX_LISTED:
        told[MAX_LISTED:] = [view.phrases.say("answers.more", count=len(told) - MAX_LISTED)]
    return Result(" ".join(told) or view.phrases.say("past.quiet", period=period))


def _began(rows: Sequence[State], truths: Sequence[bool | None]) -> list[float]:
    known = [(row, truth) for row, truth in zip(rows, truths, strict=True) if truth is not None]
    return [row.last_updated for (_, was), (row, now) in pairwise(known) if now and not was]


async def _history(state: State, span: Span, view: Situation) -> list[State]:
    """Return an entity's states in order. The first may have begun before the span."""
    plain = state.domain in ("sensor", "binary_sensor", "switch", "lock")
    await view.home.current()
    try:
        found = await view.home.query(
            "history/history_during_period",
            start_time=span.start.isoformat(),
            end_time=span.end.isoformat(),
            entity_ids=[state.entity_id],
            significant_changes_only=False,
            no_attributes=plain,
        )
    except CommandError as err:
        raise UnfitError(str(err), view.phrases.say("past.no_recorder"), sure=True) from err
    rows = [
        replace(
            state,
            state=row["s"],
            attributes=row.get("a") or state.attributes,
            last_updated=row["lu"],
        )
        for row in found.get(state.entity_id, ())
    ]
    # The recorder writes only every few seconds.
    now = view.state(state.entity_id)
    running = span.end >= view.now
    unwritten = now.last_updated > (rows[-1].last_updated if rows else 0)
    return rows + [now] * (unwritten and (running or now.last_updated < span.end.timestamp()))


def _lengths(rows: Sequence[State], span: Span) -> list[float]:
    start, end = span.start.timestamp(), span.end.timestamp()
    marks = [min(max(row.last_updated, start), end) for row in rows]
    return [later - earlier for earlier, later in pairwise([*marks, end])]


def _of_state(
    past: Past, rows: Sequence[State], span: Span, slots: dict[str, object], view: Situation
) -> str:
    query, phrases = _as_worked(past.query, rows), view.phrases
    truths = [truth_of(query, view.house, row) for row in rows]
    if query is not past.query:
        truths = [
            t if "hvac_action" in r.attributes else None for r, t in zip(rows, truths, strict=True)
        ]
    if all(truth is None for truth in truths):
        return ""
    began = _began(rows, truths)
    total_s = sum(s for s, truth in zip(_lengths(rows, span), truths, strict=True) if truth)
    slots = {**slots, "asked": asked_state(query, phrases), "count": len(began)}
    ever = any(truths)
    if not ever:
        text = phrases.part("past.never", **slots)
    elif past.measure == "duration" or not began:
        text = phrases.part("past.duration", duration=view.times.duration(total_s, 2), **slots)
    else:
        one_day = span.end.timestamp() - span.start.timestamp() <= 25 * 3600
        at = [
            phrases.part("past.at", time=view.times.clock(each))
            if one_day
            else view.times.moment(each)
            for each in began[-MAX_TIMES_READ:]
        ]
        key = (
            "past.once"
            if len(began) == 1
            else "past.often"
            if began[MAX_TIMES_READ:]
            else "past.times"
        )
        text = phrases.part(key, times=phrases.join(at), last=at[-1], **slots)
    return yes_or_no(ever, text, phrases) if past.measure == "whether" else capitalised(text)


def _as_worked(query: Query, rows: Sequence[State]) -> Query:
    """Take the heating to be "on" while it heats. Its thermostat is on all winter."""
    actions = {row.attributes.get("hvac_action") for row in rows if row.domain == "climate"} - {
        None
    }
    if query.state not in ("on", "running") or query.reverse or not actions:
        return query
    cools = "cooling" in actions or any(row.state == "cool" for row in rows)
    return replace(query, state="cooling" if cools and "heating" not in actions else "heating")


def _of_reading(
    past: Past, rows: Sequence[State], span: Span, slots: dict[str, object], view: Situation
) -> str:
    if not rows:
        return ""
    attribute = readings.attribute_for(rows[-1], past.query.aspect, setting=past.query.setting)
    values = [
        (value, length_s, max(row.last_updated, span.start.timestamp()))
        for row, length_s in zip(rows, _lengths(rows, span), strict=True)
        if readings.is_known(row) and (value := readings.measure(row, attribute)) is not None
    ]
    if not values:
        return ""
    unit = readings.unit_of(view.state(rows[0].entity_id), attribute, view.house)
    low, high = (pick(values, key=lambda each: each[0]) for pick in (min, max))
    weight_s = sum(each[1] for each in values)
    mean = sum(value * length_s for value, length_s, _ in values) / weight_s if weight_s else low[0]
    shown = {"low": low[0], "high": high[0], "mean": round(mean, 1)}
    slots = slots | {name: quantity(value, unit) for name, value in shown.items()}
    slots["moment"] = view.times.moment((high if past.measure == "highest" else low)[2])
    return view.phrases.say(
        f"past.reading.{'steady' if low[0] == high[0] else past.measure}", **slots
    )
