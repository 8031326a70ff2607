"""Find what makes an action sensitive. Where the effect is unknown, it counts."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from hestia.home.actions import Action
from hestia.home.entrances import is_entrance
from hestia.home.house import House, State, as_number, domain_of
from hestia.home.patterns import EntityPatterns
from hestia.home.targets import MESSAGE_DOMAINS, Targets

Scenes = Mapping[str, Mapping[str, Any]]
"""For each scene whose contents are known, the state that it gives each entity."""

_SECURING = re.compile(r"lock|close_cover.*|stop_cover.*|update_entity")


def guards_the_house(house: House, entity_id: str) -> bool:
    """Return whether an entity is a lock, an alarm, or a garage, gate or door."""
    return domain_of(entity_id) in ("lock", "alarm_control_panel") or is_entrance(house, entity_id)


def find_sensitive(
    house: House,
    action: Action,
    affected: Sequence[str],
    targets: Targets,
    scenes: Scenes,
    listed: Sequence[str],
) -> tuple[str, ...]:
    """Return the entities that an action may open up, or that `home.sensitive` lists."""
    patterns = EntityPatterns(listed)
    # What a script is handed, it may do anything with.
    handed = [key for key in action.entity_ids if key not in affected]
    if action.domain not in MESSAGE_DOMAINS:
        handed += targets.mentioned + targets.implied
    found = []
    for target in dict.fromkeys((*affected, *handed)):
        wanted = _scene_states(action, target, scenes)
        direct = wanted is None and target not in handed
        for state in filter(None, map(house.states.get, house.reach([target]))):
            services = [action.service] if direct else house.services.get(state.domain, ())
            names = [f"{state.domain}.{service}" for service in services] if listed else []
            if patterns.match(state.entity_id) or _any_listed(names, listed):
                found.append(state.entity_id)
            elif guards_the_house(house, state.entity_id):
                safe = (
                    _secures(action, state) if direct else _left_secure(house, wanted or {}, state)
                )
                found += [] if safe else [state.entity_id]
    if not found and _any_listed([action.name], listed):
        return tuple(affected) or (action.name,)
    return tuple(dict.fromkeys(found))


def _any_listed(services: Sequence[str], listed: Sequence[str]) -> bool:
    return any(fnmatchcase(service, pattern) for service in services for pattern in listed)


def _scene_states(action: Action, target: str, scenes: Scenes) -> Mapping[str, Any] | None:
    """Return the states that a scene sets, as far as they are known. None if it is no scene."""
    if action.name == "scene.apply":
        given = action.data.get("entities")
        return given if isinstance(given, dict) else {}
    return scenes.get(target, {}) if domain_of(target) == "scene" else None


def _secures(action: Action, state: State) -> bool:
    """Return whether a service is known to leave an entity no less secure."""
    if action.service == "set_cover_position":
        return as_number(action.data.get("position")) == 0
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
