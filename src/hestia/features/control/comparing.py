"""Answer "which room is the warmest?" and "is the study colder than the hall?"."""

from dataclasses import replace
from statistics import fmean

from hestia.features.base import Result, Situation, UnfitError
from hestia.features.states import truth_of
from hestia.home.house import State
from hestia.reflex import readings
from hestia.reflex.meaning import Compare, Query, Target, Targets, Value
from hestia.reflex.resolve.subjects import find_subjects
from hestia.replies import answers, state_words

_OF_ROOMS = ("temperature", "humidity")


async def plan_comparison(compare: Compare, view: Situation) -> Result:
    """Answer with the readings that decide it."""
    query = Query("value", aspect=compare.aspect)
    await view.home.current()
    if compare.counted:
        return _by_count(compare, compare.counted, view)
    named = [_sources(query, each, view) for each in compare.targets.included if each.words]
    ids = [each[0] for each in named if each] if named[1:] else _candidates(query, named, view)
    if not ids or not all(named):
        raise UnfitError("something that it compares has no such reading")
    unit = _reading(query, view.state(ids[0]), view).unit
    found = {key: _reading(query, view.state(key), view).in_unit(unit) for key in ids}
    values = {key: value for key, value in found.items() if value is not None}
    if named[1:] and len(values) < len(named):
        raise UnfitError("it compares a reading with itself, or with one of another kind")
    say = view.phrases.say
    if not compare.sign:
        mean = state_words.quantity(round(fmean(values.values()), 1), unit)
        return Result(say("comparing.mean", value=mean, count=len(values)), tuple(values))
    ranked = sorted(values, key=lambda key: -compare.sign * values[key])
    best = [key for key in ranked if values[key] == values[ranked[0]]]
    shown = ranked if named[1:] else best
    facts = answers.statements(shown, query, view, answers.value)
    if compare.whether:
        return Result(answers.yes_or_no(best == ids[:1], facts, view.phrases), tuple(shown))
    room = view.house.area_of(best[0]) if len(best) == 1 and compare.aspect in _OF_ROOMS else None
    lead = say("comparing.room", room=room.name) if room else ""
    if len(best) == 1 and best[0].startswith("weather.") and named[1:]:
        lead = say("inquiry.outside")
    if compare.gap:
        gap = round(abs(values[ranked[0]] - values[ranked[-1]]), 1)
        lead = say("inquiry.gap", value=state_words.quantity(gap, unit))
    return Result(f"{lead} {facts}".strip(), tuple(shown))


def _by_count(compare: Compare, query: Query, view: Situation) -> Result:
    """Answer "are more lights on upstairs or downstairs?" with each count, the winner first."""
    counts = {}
    for noun in compare.targets.included:
        if not (found := find_subjects(replace(query, targets=Targets((noun,))), view)):
            raise UnfitError
        truths = (truth_of(query, view.house, view.state(key)) for key in found.ids)
        counts[" ".join(noun.words[noun.words.index("in") + 1 :])] = sum(map(bool, truths))
    ranked = sorted(counts.items(), key=lambda each: -compare.sign * each[1])
    return Result(" ".join(view.phrases.say("inquiry.tally", place=p, count=n) for p, n in ranked))


def _candidates(query: Query, named: list[list[str]], view: Situation) -> list[str]:
    """Return what one noun covers, or else each indoor room's own reading, or else every one."""
    if named:
        return named[0]
    if query.aspect not in _OF_ROOMS:
        return _known(query, sorted(view.index.names), view)
    outside = view.index.places.get(("outside",), ())
    rooms = (area.name for area in view.house.areas.values() if area.id not in outside)
    nouns = (Target((name,), rooms=(name,)) for name in rooms)
    return [key for noun in nouns for key in _sources(query, noun, view)]


def _sources(query: Query, noun: Target, view: Situation) -> list[str]:
    found = find_subjects(replace(query, targets=Targets((noun,)), any_of=True), view)
    return _known(query, list(found.ids), view) if found else []


def _known(query: Query, ids: list[str], view: Situation) -> list[str]:
    aspect, states = query.aspect or "", map(view.state, ids)
    return [
        state.entity_id
        for state in states
        if readings.gives(state, aspect)
        if readings.measure(state, readings.attribute_for(state, aspect, setting=False)) is not None
    ]


def _reading(query: Query, state: State, view: Situation) -> Value:
    attribute = readings.attribute_for(state, query.aspect, setting=False)
    unit = readings.unit_of(state, attribute, view.house)
    return Value(readings.measure(state, attribute) or 0, unit)
