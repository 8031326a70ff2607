"""Write a rule, or a repeating action, as the configuration of an automation. No I/O."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from hestia.home.actions import LIT_ONLY
from hestia.home.house import House
from hestia.reflex.resolve.checks import SUN, options_of
from hestia.wake.rules import NO_READING, PERCENT_OF, Check, Rule
from hestia.wake.schedules import Schedule
from hestia.wake.wakes import Call

Config = dict[str, Any]

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_NUDGE = 0.001
"""Home Assistant's thresholds leave out the bound itself."""


class UnwritableError(Exception):
    """An automation would not do the same."""


def of_rule(rule: Rule, house: House) -> Config:
    """Return the triggers, conditions and actions. Raises `UnwritableError`."""
    moment = rule.hours and rule.hours.is_moment
    triggers = [] if moment else [_trigger(check, rule, house) for check in rule.checks]
    conditions = [_condition(check, house) for check in rule.given]
    gated = rule.lasting and (rule.hours or rule.given)
    if gated:  # A state that began earlier counts as soon as the rest holds.
        plain = Rule(checks=rule.checks)
        triggers += [] if moment else [_trigger(check, plain, house) for check in rule.given]
        triggers += [{"trigger": "time", "at": str(rule.hours.start)}] if rule.hours else []
    if gated or rule.every:
        tests = [_condition(check, house, rule.for_s * bool(gated)) for check in rule.checks]
        conditions += tests if rule.every else [{"condition": "or", "conditions": tests}]
    if rule.hours and not moment:
        start, end = str(rule.hours.start), str(rule.hours.end)
        conditions.append({"condition": "time", "after": start, "before": end})
    actions = _actions(rule.calls, rule.length_s)
    if release := rule.release:
        wait: Config = {
            "wait_for_trigger": [_trigger(check, release, house) for check in release.checks]
        }
        if release.every:
            clear = [_condition(check, house, release.for_s) for check in release.checks]
            wait = {"repeat": {"sequence": [wait], "until": clear}}
        actions += [wait, *_actions(release.calls)]
    return _whole(triggers, conditions, rule.days, actions)


def of_schedule(repeat: Schedule | None, calls: Sequence[Call], length_s: float) -> Config:
    """Do the same for calls at one time of day, on some days of the week."""
    if not (weekly := repeat and repeat.weekly):
        raise UnwritableError
    at, days = weekly
    trigger = {"trigger": "time", "at": str(at)}
    return _whole([trigger], [], days if len(days) < 7 else (), _actions(calls, length_s))


def _whole(
    triggers: list[Config], conditions: list[Config], days: Sequence[int], actions: list[Config]
) -> Config:
    conditions += [{"condition": "time", "weekday": [_DAYS[day] for day in days]}] * bool(days)
    return {"triggers": triggers, "conditions": conditions, "actions": actions, "mode": "restart"}


def _trigger(check: Check, rule: Rule, house: House) -> Config:
    if check.entity_id == SUN and check.states and not check.negated:
        event = "sunset" if check.states == ("below_horizon",) else "sunrise"
        return {"trigger": "sun", "event": event, "offset": _span(rule.for_s - rule.early_s)}
    found = _about(check) | ({"for": _span(rule.for_s)} if rule.for_s else {})
    if check.bounded:
        return {"trigger": "numeric_state", **found, **_bounds(check)}
    states = _states(check, house)
    # A device that comes back after an outage has not changed. A doorbell starts as unknown.
    found |= {"trigger": "state", "not_from": [*NO_READING[: 1 if check.on_change else 2]]}
    if check.negated or check.on_change:
        return found | {"not_to": [*states, *NO_READING]}
    return found | {"to": states}


def _condition(check: Check, house: House, for_s: float = 0) -> Config:
    if check.bounded and for_s:
        raise UnwritableError
    if check.bounded:
        return {"condition": "numeric_state", **_about(check), **_bounds(check)}
    states, negated = _states(check, house), check.negated
    if negated and states in (["on"], ["off"]) and check.entity_id.startswith("binary_sensor."):
        states, negated = ["off" if states == ["on"] else "on"], False
    test: Config = {"condition": "state", **_about(check), "state": states}
    if negated and not for_s:
        return {"condition": "not", "conditions": [test | {"state": [*states, *NO_READING]}]}
    if for_s and (negated or check.attribute or len(states) > 1):
        raise UnwritableError
    return test | ({"state": states[0], "for": _span(for_s)} if for_s else {})


def _about(check: Check) -> Config:
    attribute = {"attribute": check.attribute} if check.attribute else {}
    return {"entity_id": check.entity_id, **attribute}


def _states(check: Check, house: House) -> list[Any]:
    """Return the states as the entity writes them. A watch ignores their case."""
    if check.attribute == "is_volume_muted":
        return [True]
    state = house.states[check.entity_id]
    known = {each.casefold(): each for each in (state.state, *options_of(state))}
    return [known.get(each.casefold(), each) for each in check.states]


def _bounds(check: Check) -> Config:
    scale, nudge = PERCENT_OF.get(check.attribute or "", 100) / 100, _NUDGE * check.inclusive
    sides = (("above", check.above, -nudge), ("below", check.below, nudge))
    return {side: round(n * scale + by, 3) for side, n, by in sides if n is not None}


def _actions(calls: Sequence[Call], length_s: float = 0) -> list[Config]:
    if any(re.search(r"{[{%#]", text) for call in calls for text in _texts(call.data)):
        raise UnwritableError  # Home Assistant would run it as a template.
    actions: list[Config] = [
        {"action": f"{call.domain}.{call.service}"}
        | ({"target": {"entity_id": list(call.entity_ids)}} if call.entity_ids else {})
        | ({"data": {k: v for k, v in call.data.items() if k != LIT_ONLY}} if call.data else {})
        for call in calls
    ]
    if not length_s:
        return actions
    if any(call.service != "turn_on" or call.data for call in calls):
        raise UnwritableError
    off = [Call(call.domain, "turn_off", call.entity_ids) for call in calls]
    return [*actions, {"delay": _span(length_s)}, *_actions(off)]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _texts(each)
    elif isinstance(value, str):
        yield value


def _span(seconds: float) -> str:
    minutes, second = divmod(round(abs(seconds)), 60)
    return f"{'-' * (seconds < 0)}{minutes // 60:02}:{minutes % 60:02}:{second:02}"
