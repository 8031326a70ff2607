"""Put the answer to a question about devices into words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hestia.home.house import State
from hestia.reflex import readings
from hestia.reflex.meaning import Query, Value
from hestia.reflex.words import capitalised
from hestia.replies import state_words
from hestia.replies.phrases import Phrases
from hestia.replies.view import WordedView

MAX_LISTED = 12

Describe = Callable[[Query, State, WordedView], str]
"""Returns what completes "The X is …"."""


def statements(ids: Sequence[str], query: Query, view: WordedView, describe: Describe) -> str:
    """Return "The A and the B are on. The C is off."."""
    shown = ids[:MAX_LISTED]
    groups: dict[str, list[str]] = {}
    for key in shown:
        groups.setdefault(describe(query, view.state(key), view), []).append(key)
    # Where a person is needs no agreement in gender, so every language can use its verb.
    phrase = "whereabouts" if all(key.startswith("person.") for key in shown) else "state"
    sentences = [
        view.phrases.say(phrase, state=text, **view.subject(group, MAX_LISTED, among=shown))
        for text, group in groups.items()
    ]
    if len(ids) > MAX_LISTED:
        sentences.append(view.phrases.say("answers.more", count=len(ids) - MAX_LISTED))
    return " ".join(sentences)


def yes_or_no(truth: bool, fact: str, phrases: Phrases) -> str:
    """Return "Yes, the A is on."."""
    if fact.startswith(capitalised(f"{phrases.part('words.article')} ")):
        fact = fact[0].lower() + fact[1:]
    return phrases.say("answers.yes" if truth else "answers.no", fact=fact)


def asked_state(query: Query, phrases: Phrases) -> str:
    """Return what a question asks for, as it completes "It is …"."""
    if query.bound:
        sign, value = query.bound
        key = ("answers.at", "answers.above", "answers.below")[sign]
        return phrases.part(key, value=state_words.quantity(value.number, value.unit))
    return str(phrases.table["state_words"]["asked"][query.state][query.reverse])


def evidence(query: Query, state: State, view: WordedView) -> str:
    """Describe what bears on a yes or a no."""
    if query.bound or query.state == "low":
        return value(query, state, view)
    if query.state in ("heating", "cooling") and (doing := state.attributes.get("hvac_action")):
        return str(doing)
    # "On or off?" wants one of those words, though a valve is open or closed.
    chosen = query.either and query.state in ("on", "up") and state.domain in ("valve", "cover")
    if query.state and (chosen or query.state == "muted") and readings.is_known(state):
        reverse = not readings.holds(state, query.state)
        return asked_state(replace(query, reverse=reverse), view.phrases)
    return state_words.spoken(state, view.house, view.phrases)


def value(query: Query, state: State, view: WordedView) -> str:
    """Describe the reading or the setting that was asked for."""
    house, phrases = view.house, view.phrases
    if not readings.is_known(state) or not (query.aspect or query.setting or query.bound):
        return state_words.detailed(state, house, phrases)
    if query.aspect == "playing":
        return state_words.playing(state, phrases)
    attribute = readings.attribute_for(state, query.aspect, setting=query.setting)
    unit = readings.unit_of(state, attribute, house)
    if {query.unit, unit} == {"°C", "°F"} and (read := state.number(attribute)) is not None:
        converted = round(Value(read, unit).in_unit(query.unit) or 0, 1)
        return phrases.part("answers.at", value=state_words.quantity(converted, query.unit))
    now = state_words.reading(state, attribute, house, phrases) if attribute else None
    if now is None:
        return state_words.spoken(state, house, phrases)
    thermostat = attribute == "current_temperature" and not query.bound
    if thermostat and (target := state_words.reading(state, "temperature", house, phrases)):
        key = "answers.reading" if state.state == "off" else "answers.reading_and_set"
        return phrases.part(key, value=now, target=target)
    if query.setting or now[-1:] in "%CF":
        return phrases.part("answers.set_to" if query.setting else "answers.at", value=now)
    return now


def place(query: Query, state: State, view: WordedView) -> str:
    """Describe where something is."""
    if state.domain in ("person", "device_tracker", "vacuum", "lawn_mower"):
        return state_words.spoken(state, view.house, view.phrases)
    area = view.house.area_of(state.entity_id)
    return view.phrases.part(
        "answers.in_room" if area else "answers.no_room", room=area and area.name
    )
