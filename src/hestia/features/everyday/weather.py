"""Questions about the weather."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from hestia.features.acting import look_up
from hestia.features.base import Result, Situation, UnfitError
from hestia.features.timing import span_for
from hestia.home.actions import Action
from hestia.home.house import State, as_number
from hestia.reflex import readings
from hestia.reflex.devices.features import Weather as Gives
from hestia.reflex.meaning import Query, Weather
from hestia.reflex.resolve.matching import Match, match
from hestia.reflex.words import capitalised
from hestia.replies.answers import yes_or_no
from hestia.replies.native import native_answer
from hestia.replies.state_words import quantity, reading, spoken
from hestia.replies.view import WordedView
from hestia.wake.when import When
from hestia.wake.when.moments import NIGHT_ENDS
from hestia.wake.when.spans import Span

_FORECASTS = {
    "daily": Gives.FORECAST_DAILY,
    "twice_daily": Gives.FORECAST_TWICE_DAILY,
    "hourly": Gives.FORECAST_HOURLY,
}
_LENGTHS = {
    "daily": timedelta(hours=24 - NIGHT_ENDS),
    "twice_daily": timedelta(hours=6),
    "hourly": timedelta(hours=1),
}
"""For how long an entry of each forecast speaks, at the least."""
_CONDITIONS = {
    "rain": ("rainy", "pouring", "lightning-rainy", "snowy-rainy"),
    "snow": ("snowy", "snowy-rainy"),
    "storm": ("lightning", "lightning-rainy", "hail"),
    "fog": ("fog",),
    "sun": ("sunny",),
    "cloud": ("cloudy", "partlycloudy"),
}
_LIKELY_PERCENT = 50
_PICKS = {
    "warmest": ("temperature", 1),
    "coldest": ("temperature", -1),
    "wettest": ("precipitation_probability", 1),
    "driest": ("precipitation_probability", -1),
}


async def plan_weather(asked: Weather, view: Situation) -> Result:
    """Say how the weather is, or will be."""
    if not isinstance(found := match(asked.source, view.index, lambda _: True), Match):
        raise UnfitError
    await view.home.current()
    if asked.that_day:
        if not view.context.things:
            raise UnfitError
        day = view.moment(view.context.things[0].id.split()[1])
        asked = replace(asked, when=When(date=(day.year, day.month, day.day)))
    key = min(found.ids, key=lambda key: (not view.state(key).available, "home" not in key))
    state, span = view.state(key), span_for(asked.when, view) if asked.when else None
    if view.native:
        if text := native_answer(Query("value"), {key: True}, view):
            return Result(text, (key,))
        raise UnfitError("the language has no reply for it")
    kinds = [name for name, flag in _FORECASTS.items() if state.supports(flag)]
    label = view.times.span(asked.when, span) if asked.when and span else ""
    if not state.available or span is None or (not kinds and label == view.times.day(view.now)):
        return Result(_now(state, asked.topic, asked.whether, view), (key,))
    if not kinds:
        return Result(view.phrases.say("weather.no_forecasts", name=state.name), (key,))
    # Part of a day takes the finest forecast that reaches so far.
    entries: list[Mapping[str, Any]] = []
    if asked.when and asked.when.part == "morning" and not asked.when.clock:
        span = replace(span, start=span.start.replace(hour=NIGHT_ENDS))
    spans = [span, *(span_for(each, view) for each in asked.also)]
    span = Span(min(each.start for each in spans), max(each.end for each in spans))
    for kind in reversed(kinds) if span.end - span.start < _LENGTHS["daily"] else kinds:
        response = await look_up(view, Action("weather", "get_forecasts", (key,), {"type": kind}))
        listed = response.get(key, {}).get("forecast") or ()
        if entries := [each for each in listed if any(_covers(each, kind, s) for s in spans)]:
            break
    lead = f"{_now(state, asked.topic, False, view)} " if asked.with_now else ""
    if not entries:
        label = label.removeprefix(view.phrases.part("weather.day_prefix"))
        return Result(lead.strip() or view.phrases.say("weather.no_forecast", when=label))
    return Result(lead + _forecast(state, asked, span, label, entries, view), (key,))


def _start(entry: Mapping[str, Any], span: Span) -> datetime:
    return datetime.fromisoformat(entry["datetime"]).astimezone(span.start.tzinfo)


def _covers(entry: Mapping[str, Any], kind: str, span: Span) -> bool:
    start = _start(entry, span)
    if kind == "daily":
        # The small hours are the end of the night before.
        start = start.replace(hour=NIGHT_ENDS, minute=0, second=0, microsecond=0)
    return start < span.end and (start + _LENGTHS[kind] > span.start)


def _now(state: State, topic: str, whether: bool, view: WordedView) -> str:
    house, phrases = view.house, view.phrases
    sky = spoken(state, house, phrases)
    if not readings.is_known(state):
        return phrases.say("weather.unknown", sky=sky)
    attribute = {"wind": "wind_speed", "humidity": "humidity"}.get(topic)
    if attribute and (value := reading(state, attribute, house, phrases)):
        return phrases.say(f"weather.reading.{attribute}", value=value)
    degrees = reading(state, "temperature", house, phrases)
    text = phrases.part("weather.now" if degrees else "weather.sky", sky=sky, degrees=degrees)
    if whether and topic in _CONDITIONS:
        return yes_or_no(state.state in _CONDITIONS[topic], text, phrases)
    return capitalised(text)


def _forecast(
    state: State,
    asked: Weather,
    span: Span,
    label: str,
    entries: Sequence[Mapping[str, Any]],
    view: WordedView,
) -> str:
    topic = asked.topic
    days: dict[str, list[Mapping[str, Any]]] = {}
    for entry in entries:
        days.setdefault(view.times.day(_start(entry, span)), []).append(entry)
    if len(entries) > 1 and (len(days) == 1 or span.end - span.start < _LENGTHS["daily"]):
        days = {label: list(entries)}
    fitting = {day: each for day, each in days.items() if _likely(topic, each)}
    lead = ""
    if (
        asked.bound
        and (limit := asked.bound[1].in_unit(state.attributes.get("temperature_unit"))) is not None
    ):
        sign = asked.bound[0]
        degrees = {day: _numbers(each, "temperature", "templow") for day, each in days.items()}
        fitting = {
            day: days[day] for day in days if any(sign * (n - limit) > 0 for n in degrees[day])
        }
        # With only its high, a day's night is not known.
        if fitting or all(len(each) > (sign < 0) for each in degrees.values()):
            lead = view.phrases.say("answers.bare_yes" if fitting else "answers.bare_no")
        days = fitting or days
    elif asked.pick == "count" and topic in _CONDITIONS:
        lead, days = view.phrases.say("answers.count", count=len(fitting)), fitting or days
    elif asked.pick == "dry" and (dry := [day for day in days if not _likely("rain", days[day])]):
        lead = view.phrases.say("inquiry.days.dry", day=view.phrases.join(dry))
        days = {dry[0]: days[dry[0]]}
    elif asked.pick in _PICKS and len(days) > 1:
        field, sign = _PICKS[asked.pick]
        scores = {day: [sign * n for n in _numbers(each, field)] for day, each in days.items()}
        best = [
            day
            for day in days
            if max(scores[day], default=0) == max(max(s, default=0) for s in scores.values())
        ]
        if all(scores.values()) and len(best) < len(days):
            lead = view.phrases.say(f"inquiry.days.{asked.pick}", day=view.phrases.join(best))
            days = days if asked.also else {day: days[day] for day in best}
    if lead:
        return " ".join([lead, *(_day(d, each, state, topic, view) for d, each in days.items())])
    if asked.soonest and topic in _CONDITIONS and not fitting:
        return view.phrases.say("weather.none_forecast")
    shown = (fitting if asked.soonest or asked.whether else {}) or days
    text = " ".join(_day(day, each, state, topic, view) for day, each in shown.items())
    if not asked.whether or topic not in _CONDITIONS:
        return text
    return f"{view.phrases.say('answers.bare_yes' if fitting else 'answers.bare_no')} {text}"


def _likely(topic: str, entries: Sequence[Mapping[str, Any]]) -> bool:
    likely = (
        topic == "rain"
        and max(_numbers(entries, "precipitation_probability"), default=0) >= _LIKELY_PERCENT
    )
    return likely or any(entry.get("condition") in _CONDITIONS.get(topic, ()) for entry in entries)


def _numbers(entries: Sequence[Mapping[str, Any]], *fields: str) -> list[float]:
    values = (as_number(entry.get(field)) for entry in entries for field in fields)
    return [value for value in values if value is not None]


def _day(
    day: str, entries: Sequence[Mapping[str, Any]], state: State, topic: str, view: WordedView
) -> str:
    unit = state.attributes.get("temperature_unit") or view.house.info.units.get("temperature")
    conditions = [str(entry.get("condition")) for entry in entries]
    usual = State(state.entity_id, max(conditions, key=conditions.count))
    values = {}
    if degrees := _numbers(entries, "temperature", "templow"):
        values["weather.high"] = quantity(max(degrees), unit)
    if len(degrees) > 1:
        values["weather.low"] = quantity(min(degrees), unit)
    if chance := max(_numbers(entries, "precipitation_probability"), default=0):
        values["weather.chance"] = quantity(chance, "%")
    if topic == "wind" and (speeds := _numbers(entries, "wind_speed")):
        values["weather.wind"] = quantity(max(speeds), state.attributes.get("wind_speed_unit"))
    details = view.phrases.join([view.phrases.part(key, value=v) for key, v in values.items()])
    key = "weather.forecast_with" if details else "weather.forecast"
    sky = spoken(usual, view.house, view.phrases)
    return view.phrases.say(key, day=day, sky=sky, details=details)
