"""Answer "is everything okay?", the most urgent first."""

from collections.abc import Callable
from dataclasses import replace

from hestia.features.base import Result, Situation, UnfitError
from hestia.home.entrances import is_entrance
from hestia.home.house import OPENINGS, House, State
from hestia.reflex import readings
from hestia.reflex.meaning import Intent, Query
from hestia.reflex.resolve.detectors import DANGERS
from hestia.replies import answers

MAX_NAMED = 3

_FAULTS = {"lock": "jammed", "vacuum": "error", "lawn_mower": "error"}


def _is_on(state: State, *classes: str) -> bool:
    return state.domain == "binary_sensor" and state.device_class in classes and state.state == "on"


def _alarms(_: House, state: State) -> bool:
    sounding = (("alarm_control_panel", "triggered"), ("siren", "on"))
    return _is_on(state, *DANGERS) or (state.domain, state.state) in sounding


def _is_open(house: House, state: State) -> bool:
    if state.domain != "cover":
        return _is_on(state, *OPENINGS)
    guards = state.device_class == "window" or is_entrance(house, state.entity_id)
    return guards and state.state in ("open", "opening")


_CONCERNS: dict[str, Callable[[House, State], bool]] = {
    "alarming": _alarms,
    "faulty": lambda _, s: _is_on(s, "problem", "tamper") or _FAULTS.get(s.domain) == s.state,
    "unlocked": lambda _, s: s.domain == "lock" and s.state in ("unlocked", "open"),
    "open": _is_open,
    "offline": lambda _, s: not s.available and s.domain not in ("scene", "script", "button"),
    "low": lambda _, s: readings.is_known(s) and bool(readings.holds(s, "low")),
}


async def plan_checkup(_: Intent, view: Situation) -> Result:
    """Say what is alarming, faulty, unlocked, open, offline or low on battery."""
    house, say = await view.home.current(), view.phrases.say
    states = [each for each in view.policy.visible(house) if view.stands_for_itself(each.entity_id)]
    told, subjects = [], []
    # Home Assistant does not expose a smoke alarm by itself, and "all is well" would be a lie.
    hidden = house.states.keys() - {each.entity_id for each in view.policy.visible(house)}
    if any(_alarms(house, house.states[key]) and not view.policy.denies(key) for key in hidden):
        told.append(say("checkup.hidden_alarm"))
    for name, applies in _CONCERNS.items():
        if ids := [each.entity_id for each in states if applies(house, each)]:
            told.append(say(f"checkup.concerns.{name}", **view.subject(ids, MAX_NAMED)))
            subjects += ids if name in ("unlocked", "open") else []
    return Result(" ".join(told) or say("checkup.fine"), tuple(subjects))


async def plan_security(_: Intent, view: Situation) -> Result:
    """Say whether every lock, door and window is shut, and how the locks and alarms stand."""
    house = await view.home.current()
    states = [each for each in view.policy.visible(house) if view.stands_for_itself(each.entity_id)]
    ways = [
        each
        for each in states
        if (each.domain == "lock" and each.entity_id in view.index.of_kind("door", 0))
        or _is_open(house, replace(each, state="open" if each.domain == "cover" else "on"))
    ]
    if not ways:
        raise UnfitError("the house has no lock, door or window")
    known = [each for each in ways if readings.is_known(each)]
    gaps = [each for each in known if each.state not in ("locked", "closed", "off")]
    gaps += [each for each in states if _alarms(house, each)]
    shown = [each for each in ways if each not in known or each.domain != "binary_sensor"]
    panels = [each for each in states if each.domain == "alarm_control_panel"]
    ids = [*dict.fromkeys(each.entity_id for each in (*gaps, *(shown or ways), *panels))]
    facts = answers.statements(ids, Query("whether"), view, answers.evidence)
    told = answers.yes_or_no(not gaps, facts, view.phrases) if gaps or known == ways else facts
    return Result(told, tuple(each.entity_id for each in gaps))
