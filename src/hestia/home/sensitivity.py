"""Find what makes an action sensitive. Where the effect is unknown, it counts."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from hestia.home.actions import Action
from hestia.home.entrances import RELAYS, is_entrance, named_as_entrance
from hestia.home.house import House, State, as_number, domain_of
from hestia.home.patterns import EntityPatterns
from hestia.home.scripts import Call, Config, Contents, Step
from hestia.home.targets import MESSAGE_DOMAINS

_GUARDS = ("lock", "alarm_control_panel")
_SECURING = re.compile(r"lock|close_cover.*|stop_cover_tilt|update_entity")


def guards_the_house(house: House, entity_id: str) -> bool:
    """Return whether an entity is a lock, an alarm, or a garage, gate or door."""
    return domain_of(entity_id) in _GUARDS or is_entrance(house, entity_id)


def find_sensitive(
    house: House, call: Call, contents: Contents, listed: Sequence[str]
) -> list[str]:
    """Return the entities that a call may open up, or that `home.sensitive` lists."""
    found = [
        entity_id
        for each in (call, *contents.calls)
        for entity_id in _opened(house, each, contents.scenes, listed)
    ]
    # Whichever lock a template picks, the step unlocks it.
    found += [
        step.within
        for step in contents.calls
        if not step.whole
        and step.action.domain in _GUARDS
        and step.action.service not in ("lock", "alarm_arm_away")
    ]
    if not found and _may_work_a_relay(house, call, contents):
        return [key for key in contents.programs if named_as_entrance(house, key)][:1]
    return found


def may_pick_a_door(house: House, step: Step) -> bool:
    """Return whether a template picks a step's target, and could pick a garage, gate or door."""
    domain = step.action.domain
    if step.whole or _SECURING.fullmatch(step.action.service):
        return False
    reachable = (key for key in house.states if domain in (domain_of(key), "homeassistant"))
    return any(is_entrance(house, key) for key in reachable)


def _may_work_a_relay(house: House, call: Call, contents: Contents) -> bool:
    """Return whether a script or a scene does what only its name can explain."""
    touched = house.reach(key for each in (call, *contents.calls) for key in each.touched)
    aimless = (each.action.domain for each in contents.calls if not each.touched)
    return (
        bool(contents.unread)
        or any(domain_of(key) in RELAYS for key in touched)
        or any(domain not in (*MESSAGE_DOMAINS, "mobile_app") for domain in aimless)
    )


def _opened(
    house: House, call: Call, scenes: Mapping[str, Config], listed: Sequence[str]
) -> list[str]:
    action, affected, patterns = call.action, call.affected, EntityPatterns(listed)
    # What a script is handed, it may do anything with.
    handed = [key for key in action.entity_ids if key not in affected]
    if action.domain not in MESSAGE_DOMAINS:
        handed += call.targets.mentioned + call.targets.implied
    found = []
    for target in dict.fromkeys((*affected, *handed)):
        wanted = _scene_states(action, target, scenes)
        direct = wanted is None and target not in handed
        reached = house.reach([target])
        # A "switch as" helper says what its switch is.
        wrapped = {house.entries[key].wraps for key in reached if key in house.entries}
        for state in filter(None, map(house.states.get, reached)):
            services = [action.service] if direct else house.services.get(state.domain, ())
            names = [f"{state.domain}.{service}" for service in services] if listed else []
            if patterns.match(state.entity_id) or _any_listed(names, listed):
                found.append(state.entity_id)
            elif state.entity_id not in wrapped and guards_the_house(house, state.entity_id):
                safe = (
                    _secures(action, state) if direct else _left_secure(house, wanted or {}, state)
                )
                found += [] if safe else [state.entity_id]
    if not found and _any_listed([action.name], listed):
        return list(affected) or [action.name]
    return found


def _any_listed(services: Sequence[str], listed: Sequence[str]) -> bool:
    return any(fnmatchcase(service, pattern) for service in services for pattern in listed)


def _scene_states(
    action: Action, target: str, scenes: Mapping[str, Config]
) -> Mapping[str, Any] | None:
    """Return the states that a scene sets, as far as they are known. None if it is no scene."""
    if action.name == "scene.apply":
        given = action.data.get("entities")
        return given if isinstance(given, dict) else {}
    return scenes.get(target, {}) if domain_of(target) == "scene" else None


def _secures(action: Action, state: State) -> bool:
    """Return whether a service is known to leave an entity no less secure."""
    if action.service == "set_cover_position":
        return as_number(action.data.get("position")) == 0
    if action.service == "stop_cover":
        return state.state != "closed"  # An opener with one button would start.
    if action.service.startswith("alarm_arm_"):
        return _is_secure(action.service.replace("alarm_arm", "armed"), state)
    return _SECURING.fullmatch(action.service) is not None


def _left_secure(house: House, wanted: Mapping[str, Any], state: State) -> bool:
    """Return whether every part of a scene that reaches an entity leaves it secure."""
    parts = [
        value
        for key, value in wanted.items()
        if state.entity_id in house.reach([str(key).strip().lower()])
    ]
    return bool(parts) and all(_is_secure(part, state) for part in parts)


def _is_secure(wanted: Any, state: State) -> bool:
    if isinstance(wanted, dict):
        # Home Assistant moves a cover to the stored position, whatever the stored state says.
        opened = any(wanted.get(key) for key in ("current_position", "current_tilt_position"))
        return not opened and _is_secure(wanted.get("state"), state)
    if isinstance(wanted, str) and wanted.startswith("armed_"):
        # Going from away to home switches off the sensors indoors.
        return wanted == "armed_away" or state.state in ("disarmed", wanted)
    return wanted in ("locked", "closed")
