"""Put a watch into English. Every word comes from its rule, and none from what was said."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, tzinfo

from hestia.home.actions import Action
from hestia.home.house import House, State
from hestia.logs import one_line
from hestia.reflex import readings
from hestia.reflex.language import ENGLISH
from hestia.reflex.lexicon import data
from hestia.reflex.resolve.checks import IDLE_S, SUN
from hestia.reflex.words import capitalised
from hestia.replies import state_words, wording
from hestia.replies.phrases import phrases_for
from hestia.wake.rules import Check, Rule
from hestia.wake.wakes import Call
from hestia.wake.wording import listed, say_duration

MAX_NAMED = 4
MAX_NAME_CHARS = 80

# How a state reads as something that happens: to one thing, and to several.
_VERBS = {
    "open": ("opens", "open"),
    "closed": ("closes", "close"),
    "on": ("turns on", "turn on"),
    "off": ("turns off", "turn off"),
    "home": ("gets home", "get home"),
    "away": ("leaves", "leave"),
    "finished": ("has finished", "have finished"),
    "running": ("starts", "start"),
    "down": ("sets", "set"),
    "up": ("rises", "rise"),
}
_OPPOSITES = {"off": "on", "on": "off", "closed": "open", "locked": "unlocked", "home": "away"}
_OPPOSITES |= {"disarmed": "armed", "unavailable": "available"}
_SUN = {"below_horizon": "down", "above_horizon": "up"}


def name(entity_id: str, house: House) -> str:
    """Return what to call an entity within a sentence."""
    if entity_id == SUN:
        return "the sun"
    if (state := house.states.get(entity_id)) is None:
        return entity_id
    text = one_line(state.name)[:MAX_NAME_CHARS]
    return text if state.domain == "person" else wording.name_of(text, phrases_for(ENGLISH))


def summary(rule: Rule, house: House, zone: tzinfo) -> str:
    """Return "tell you whenever the Garage Door has been open for 10 minutes"."""
    deeds = [deed(rule.calls, house)] if rule.calls else []
    deeds += ["remind you"] * bool(rule.note)
    end = rule.ends_at and datetime.fromtimestamp(rule.ends_at, zone)
    parts = (
        " and ".join(deeds) or "tell you",
        "whenever" if rule.standing else "when",
        _clause(rule.checks, house, every=rule.every, for_s=rule.for_s, moment=not rule.lasting),
        rule.hours,
        rule.given and f"while {_clause(rule.given, house, every=True)}",
    )
    text = " ".join(map(str, filter(None, parts))) + (f", until {end:%A %H:%M}" if end else "")
    return f"{text}: “{rule.note}”" if rule.note else text


def deed(calls: Sequence[Call], house: House) -> str:
    """Return "turn on the Porch Light"."""
    actions = (Action(c.domain, c.service, c.entity_ids, c.data) for c in calls)
    questions = (wording.confirm([action], house, phrases_for(ENGLISH)) for action in actions)
    return ", and ".join(text[0].lower() + text[1:].removesuffix("?") for text in questions)


def fact(rule: Rule, checks: Sequence[Check], house: House, then: str | None = None) -> str:
    """Return what has come about, as a sentence. `then` is a state that is over by now."""
    check, state = checks[0], house.states.get(checks[0].entity_id)
    if len(checks) > 1 or state is None:
        return _sentence(_clause(checks, house, every=True, for_s=rule.for_s))
    who = _subject(check, house)
    be = "are" if not check.attribute and _is_plural(state) else "is"
    if then is not None and not check.on_change:
        was = f"{'were' if be == 'are' else 'was'} {_state(check, house)}"
        return _sentence(f"{who} {was} for a while, and {be} {present(check, house)} now")
    if check.on_change and state.domain in ("event", "button", "input_button"):
        return _sentence(f"{who} {'rang' if _rings(check) else 'was triggered'}")
    if check.on_change:
        return _sentence(f"{who} {be} now {present(check, house)}")
    if _state(check, house) == "finished":
        return _sentence(f"{who} has finished")
    if check.bounded:
        since = f", and has been {_state(check, house)} for {say_duration(rule.for_s)}"
        text = _sentence(f"{who} {be} at {present(check, house)}{since if rule.for_s else ''}")
        idle = readings.gives(state, "power") and check.below and rule.for_s == IDLE_S
        return (
            f"{_sentence(f'{_thing(who)} has finished')} {text}"
            if idle and not rule.lasting
            else text
        )
    if rule.for_s:
        return _sentence(_clause(checks, house, every=True, for_s=rule.for_s))
    # A door that is "opening" will be open by the time this is heard.
    return _sentence(f"{who} {be} {_state(check, house)}")


def present(check: Check, house: House) -> str:
    """Return what a check reads now."""
    state = house.states[check.entity_id]
    reading = check.attribute and state_words.reading(state, check.attribute, house)
    text = reading or _SUN.get(state.state) or state_words.spoken(state, house)
    return one_line(text)


def _sentence(text: str) -> str:
    return f"{capitalised(text)}."


def _thing(sensor: str) -> str:
    """Return "the Washer" for "the Washer Status"."""
    return re.sub(r"(?i)(?<!^the)( job| operation)? (status|state|running|power)$", "", sensor)


def _rings(check: Check) -> bool:
    return check.entity_id.startswith("event.") and "bell" in check.entity_id


def _is_plural(state: State) -> bool:
    return state.domain != "person" and wording.is_plural(state.name)


def _clause(
    checks: Sequence[Check], house: House, *, every: bool, for_s: float = 0, moment: bool = False
) -> str:
    groups: dict[str, list[Check]] = {}
    for check in checks:
        groups.setdefault(_state(check, house), []).append(check)
    joiner, clauses = "and" if every else "or", []
    for state, group in groups.items():
        names = [_subject(check, house) for check in group]
        if len(names) > MAX_NAMED:
            names[MAX_NAMED - 1 :] = [
                f"{'' if every else 'any of '}{len(names) - MAX_NAMED + 1} more"
            ]
        last = house.states.get(group[-1].entity_id)
        plural = (every and len(names) > 1) or bool(last and _is_plural(last))
        if group[0].on_change:
            verb = "rings" if _rings(group[0]) else "change" if plural else "changes"
        elif for_s:
            verb = f"{'have' if plural else 'has'} been {state} for {say_duration(for_s)}"
        elif moment and group[0].bounded:
            verb = f"{'go' if plural else 'goes'} {state}"
            verb = verb.replace("goes at or above", "reaches").replace(
                "goes at or below", "drops to"
            )
        elif moment and state in _VERBS and not (every and len(names) > 1):
            verb = _VERBS[state][plural]
        else:
            verb = f"{'are' if plural else 'is'} {state}"
        clauses.append(f"{listed(names, joiner)} {verb}")
    return f" {joiner} ".join(clauses)


def _subject(check: Check, house: House) -> str:
    who = name(check.entity_id, house)
    if check.attribute in (None, "is_volume_muted"):
        return _thing(who) if _state(check, house) in ("running", "finished") else who
    aspect = (check.attribute or "").removeprefix("current_").replace("_", " ")
    setting = check.entity_id.startswith("climate.") and check.attribute == "temperature"
    return f"the {'target ' * setting}{aspect} of {who}"


def _state(check: Check, house: House) -> str:
    """Return what passes a check, as it completes "The X is …"."""
    state = house.states.get(check.entity_id) or State(check.entity_id, "")
    if not check.states:
        unit = readings.unit_of(state, check.attribute, house)
        return check.test(unit if unit in ("", "%") else f" {unit}")
    first = check.states[0]
    if check.attribute == "is_volume_muted":
        return f"{'not ' * check.negated}muted"
    if len(check.states) > 2 and first in data("watches.appliances.finished"):
        return "running" if check.negated else "finished"
    if check.negated and check.states[-2:] == ("paused", "error"):
        return "finished"
    if state.domain == "binary_sensor" and first in ("on", "off"):
        said = state_words.spoken(
            replace(state, state=_OPPOSITES[first] if check.negated else first), house
        )
        return "finished" if said == "not running" else said
    if check.negated and first in _OPPOSITES:
        return _OPPOSITES[first]
    words = (
        _SUN.get(each) or state_words.spoken(replace(state, state=each), house)
        for each in check.states
    )
    return f"{'not ' * check.negated}{' or '.join(words)}"
