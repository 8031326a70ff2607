"""Questions about the weather."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from hestia.home.actions import Action
from hestia.home.house import State, as_number
from hestia.home.receipts import Report
from hestia.reflex import facts
from hestia.reflex.days import Span, take_span
from hestia.reflex.devices.features import (
    Weather,
)
from hestia.reflex.lexicon import table
from hestia.reflex.phrases import capitalised
from hestia.reflex.reading import Answer, Plan
from hestia.reflex.view import View
from hestia.reflex.words import Words, keys, terms

_FORECASTS = {
    "daily": Weather.FORECAST_DAILY,
    "twice_daily": Weather.FORECAST_TWICE_DAILY,
    "hourly": Weather.FORECAST_HOURLY,
}
_CONDITIONS = {
    "rain": ("rainy", "pouring", "lightning-rainy", "snowy-rainy"),
    "snow": ("snowy", "snowy-rainy"),
    "sun": ("sunny",),
    "cloud": ("cloudy", "partlycloudy"),
}
_LIKELY_PERCENT = 50


def ask_weather(words: Words, view: View) -> Answer | Plan | None:
    """Answer for the house's own weather entities. Any other place is not the reflex's."""
    index = view.index
    ids = sorted(index.selected("weather"))
    if not ids:
        return None
    now = datetime.now(view.house.info.time_zone)
    rest, span = take_span(words, now)
    topics = table("errands.weather.topics")
    found = {topic for start in range(len(rest)) for _, topic in topics.at(rest, start)}
    known = topics.words | table("errands.plain.words").words | table("errands.weather.words").words
    for word in keys(terms([word for word in rest if word not in known])):
        ids = [key for key in ids if key in index.with_word(word)]
    ahead = span is not None or not table("errands.weather.ahead").words.isdisjoint(rest)
    outdoors = (
        ahead
        or not {"outside", "outdoors", "out"}.isdisjoint(rest)
        or found - {"temperature", "humidity"}
    )
    statement = (
        words[0] in ("it", "i", "we")
        or ("here" in rest and "general" not in found)
        or ("a" in words[2:3] and words[0] == "what")
    )
    if not found or not ids or not outdoors or statement:
        return None
    state = view.state(min(ids, key=lambda key: (not view.state(key).available, "home" not in key)))
    topic = min(found, key=lambda each: (each == "general", each))
    whether = words[0] in ("is", "will", "do", "should", "are")
    kind = next((name for name, flag in _FORECASTS.items() if state.supports(flag)), None)
    only_now = (
        span is not None and span.label == "today" and topic == "general" and "forecast" not in rest
    )
    if (
        not state.available
        or not ahead
        or (kind is None and (span is None or span.label == "today"))
    ):
        return Answer(_now(state, topic, whether, view))
    if kind is None:
        return Answer(f"{state.name} gives no forecast.")
    today = take_span(("today",), now)[1]
    assert today is not None
    lead = f"{_now(state, topic, False, view)} " if only_now else ""
    action = Action("weather", "get_forecasts", (state.entity_id,), {"type": kind})
    return Plan(
        (action,), tell=partial(_forecast, state, topic, whether, span or today, lead, view)
    )


def _now(state: State, topic: str, whether: bool, view: View) -> str:
    if not facts.is_known(state):
        return f"The weather is {state.state}."
    attribute = {"wind": "wind_speed", "humidity": "humidity"}.get(topic)
    if attribute and (value := facts.reading(state, attribute, view.house)):
        return f"The {attribute.replace('_', ' ')} is {value}."
    degrees = facts.reading(state, "temperature", view.house)
    text = f"it is {facts.spoken(state, view.house)}{f' and {degrees}' if degrees else ''}."
    if whether and topic in _CONDITIONS:
        return f"{'Yes' if state.state in _CONDITIONS[topic] else 'No'}, {text}"
    return capitalised(text)


def _forecast(
    state: State,
    topic: str,
    whether: bool,
    span: Span,
    lead: str,
    view: View,
    reports: Sequence[Report],
) -> str:
    house = view.house
    days: dict[str, list[Mapping[str, Any]]] = {}
    for entry in (reports[0].response or {}).get(state.entity_id, {}).get("forecast") or ():
        moment = datetime.fromisoformat(entry["datetime"]).astimezone(house.info.time_zone)
        if (
            span.start.date() <= moment.date()
            and moment.replace(hour=0, minute=0, second=0, microsecond=0) < span.end
        ):
            days.setdefault(facts.day(moment, house), []).append(entry)
    if not days:
        return lead.strip() or f"There is no forecast for {span.label.removeprefix('on ')}."
    text = " ".join(_day(day, entries, state, topic, view) for day, entries in days.items())
    if not whether or topic not in _CONDITIONS:
        return lead + text
    entries = [entry for each in days.values() for entry in each]
    likely = (
        topic == "rain"
        and max(_numbers(entries, "precipitation_probability"), default=0) >= _LIKELY_PERCENT
    )
    likely |= any(entry.get("condition") in _CONDITIONS[topic] for entry in entries)
    return f"{'Yes' if likely else 'No'}. {text}"


def _numbers(entries: Sequence[Mapping[str, Any]], *fields: str) -> list[float]:
    values = (as_number(entry.get(field)) for entry in entries for field in fields)
    return [value for value in values if value is not None]


def _day(
    day: str, entries: Sequence[Mapping[str, Any]], state: State, topic: str, view: View
) -> str:
    unit = state.attributes.get("temperature_unit") or view.house.info.units.get("temperature")
    conditions = [str(entry.get("condition")) for entry in entries]
    usual = State(state.entity_id, max(conditions, key=conditions.count))
    details = []
    if degrees := _numbers(entries, "temperature", "templow"):
        details.append(f"a high of {facts.quantity(max(degrees), unit)}")
        details += [f"a low of {facts.quantity(min(degrees), unit)}"] * (len(degrees) > 1)
    if chance := max(_numbers(entries, "precipitation_probability"), default=0):
        details.append(f"a {facts.quantity(chance, '%')} chance of precipitation")
    if topic == "wind" and (speeds := _numbers(entries, "wind_speed")):
        details.append(
            f"wind up to {facts.quantity(max(speeds), state.attributes.get('wind_speed_unit'))}"
        )
    tail = f", with {view.phrases.join(details)}" if details else ""
    return f"{capitalised(day)} it will be {facts.spoken(usual, view.house)}{tail}."
