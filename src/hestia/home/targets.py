"""Find every entity that a service call names, wherever in the call it is written."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hestia.errors import RefusedError
from hestia.home.actions import Action
from hestia.home.house import House, Service, State

ALL = "all"
ENTITY_ID = re.compile(r"(?<![a-z_])[a-z_][a-z0-9_]{0,63}\.[a-z0-9_]+")
SELECTORS = ("area_id", "floor_id", "device_id", "label_id")
MAX_DEPTH = 16
MESSAGE_DOMAINS = ("notify", "persistent_notification")

_ENTITY_KEY = re.compile(r"(.*_)?(entity_ids?|entities)")
TARGET_KEY = re.compile("|".join((_ENTITY_KEY.pattern, "target", *SELECTORS)))
_SWITCHING = ("turn_on", "turn_off", "toggle")
_REGISTRY_ID = re.compile(r"[0-9a-f]{32}")
_PROSE = ("message", "title", "item", "rename", "description", "summary", "repeat", "option")
"""Keys whose text is no target, unless it is handed to a script."""
_DEFINES = {"group": "object_id", "scene": "scene_id"}


@dataclass(slots=True)
class Targets:
    """A call's entities, by how it points at them."""

    data: dict[str, Any]
    """The call's data, without its targets."""
    named: list[str] = field(default_factory=list)
    """Targets given by id."""
    selected: list[str] | None = None
    """What its areas, floors, devices, labels or `all` hold. None if it uses none."""
    everything: bool = False
    """Whether its target is `all`."""
    sweeps: bool = False
    """Whether its target is `all`, an area, a floor or a label, and so names nothing."""
    hands_all: bool = False
    """Whether `all` stays in the data, where a script may use it as a target."""
    rewritten: list[str] = field(default_factory=list)
    """The group or scene that it defines anew."""
    mentioned: list[str] = field(default_factory=list)
    """Entities elsewhere in the data: a scene's keys, a group's members, a script's variables."""
    implied: list[str] = field(default_factory=list)
    """What an area or the like holds, where it stays in the data for the service to interpret."""


def find_targets(action: Action, service: Service, house: House) -> Targets:
    """Take a call apart. Raises `RefusedError` for a target that cannot be resolved."""
    data = dict(action.data)
    if isinstance(data.get("target"), dict) and not _is_variable("target", action, service):
        data = _lift_target(data)
    targets = Targets(data)
    _search(data.pop("entity_id", None) if action.entity_ids else None, "entity_id", house, targets)
    given = list(action.entity_ids) or data.pop("entity_id", None)
    for entity_id in _ids(given, "entity_id"):
        if entity_id == ALL:
            targets.everything = targets.sweeps = True
            targets.selected = [key for key, entry in house.entries.items() if not entry.secondary]
        else:
            targets.named.append(_well_formed(entity_id))
    for key in SELECTORS:
        if key in data and not _is_variable(key, action, service):
            targets.selected = (targets.selected or []) + _select(key, data.pop(key), house)
            targets.sweeps |= key != "device_id"
    _search(
        _renamed(data) if action.domain in ("script", "automation") else data, "", house, targets
    )
    if defined := data.get(_DEFINES.get(action.domain, "")):
        targets.rewritten.append(f"{action.domain}.{str(defined).strip().lower()}")
    return targets


def fits(house: House, action: Action, service: Service, state: State, *, features: bool) -> bool:
    """Return whether a service can act on an entity. `features` is for one in an area."""
    if action.domain == "homeassistant" and action.service in _SWITCHING:
        return state.domain == "group" or house.service(state.domain, action.service) is not None
    if service.accepts is None:
        return not features or state.domain == action.domain
    if state.domain == "group" and not features:
        return True
    platform = house.entries[state.entity_id].platform
    return any(
        (not kind.domains or state.domain in kind.domains)
        and kind.integration in (None, platform)
        and (not features or not kind.features or any(map(state.supports, kind.features)))
        for kind in service.accepts
    )


def _renamed(value: Any, depth: int = 0) -> Any:
    """Return a script's variables under names that are not taken for prose."""
    if not isinstance(value, Mapping) or depth > MAX_DEPTH:
        return value
    return {
        f"{k}_" if str(k).lower() in _PROSE else k: _renamed(v, depth + 1) for k, v in value.items()
    }


def _is_variable(key: str, action: Action, service: Service) -> bool:
    """Return whether a key is the service's own, and so not a target."""
    return service.accepts is None and (action.domain == "script" or key in service.fields)


def _lift_target(data: dict[str, Any]) -> dict[str, Any]:
    """Accept `target: {...}` inside the data, as automations write it."""
    for key, value in data.pop("target").items():
        if key != "entity_id" and key not in SELECTORS:
            raise RefusedError("targets", f"Hestia cannot check target.{key}. Name the entities.")
        data[key] = [*_ids(data.get(key), key), *_ids(value, key)]
    return data


def _ids(value: Any, key: str) -> list[str]:
    """Read ids as loosely as Home Assistant does: any case, padded, or joined by commas."""
    items = value if isinstance(value, list) else [] if value is None else [value]
    if not all(isinstance(item, str) for item in items):
        raise RefusedError("names", f"{key} must be a string or a list of strings.")
    parts = (part.strip().lower() for item in items for part in item.split(","))
    return list(dict.fromkeys(part for part in parts if part))


def _well_formed(entity_id: str) -> str:
    if not ENTITY_ID.fullmatch(entity_id):
        raise RefusedError(
            "names", f"Invalid entity_id {entity_id[:80]!r}. An id looks like light.kitchen."
        )
    return entity_id


def _select(key: str, value: Any, house: House) -> list[str]:
    """Return the entities that Home Assistant would take an area, floor, device or label for."""
    wanted = {_selector_id(key, each, house) for each in _ids(value, key)}
    return [entity_id for entity_id in house.entries if wanted & _holders(key, entity_id, house)]


def _selector_id(key: str, given: str, house: House) -> str:
    names = {
        "area_id": {each.id: each.name for each in house.areas.values()},
        "floor_id": {each.id: each.name for each in house.floors.values()},
        "device_id": {each.id: each.name for each in house.devices.values()},
        "label_id": house.labels,
    }[key]
    if given in names:
        return given
    by_name = [each for each, name in names.items() if name.lower() == given]
    if len(by_name) == 1:
        return by_name[0]
    choices = "" if key == "device_id" else f" Choose from: {', '.join(sorted(names)[:40])}."
    raise RefusedError("targets", f"There is no {key} {given[:80]!r}.{choices}")


def _holders(key: str, entity_id: str, house: House) -> set[str | None]:
    entry = house.entries[entity_id]
    if entry.secondary:
        return set(entry.labels) if key == "label_id" else set()
    area, device = house.area_of(entity_id), house.device_of(entity_id)
    if key == "device_id":
        return {device.id, device.parent_id} if device else set()
    if key == "label_id":
        return {*entry.labels, *(device.labels if device else ()), *(area.labels if area else ())}
    return {area.id if key == "area_id" else area.floor_id} if area else set()


def _search(value: Any, key: str, house: House, targets: Targets, depth: int = 0) -> None:
    """Note every entity that a value could hand to a script, a scene or a group."""
    if depth > MAX_DEPTH:
        raise RefusedError("targets", "The data is nested too deeply to check.")
    if isinstance(value, Mapping):
        for inner_key, inner in value.items():
            _search(inner_key, key if _ENTITY_KEY.fullmatch(key) else "", house, targets, depth + 1)
            _search(inner, str(inner_key).lower(), house, targets, depth + 1)
    elif isinstance(value, list | tuple):
        for inner in value:
            _search(inner, key, house, targets, depth + 1)
    elif isinstance(value, str):
        if key in SELECTORS:
            targets.implied += _select(key, value, house)
        else:
            targets.hands_all |= (
                ALL in re.findall(r"^\W*(\w+)\W*$", value.lower()) and key not in _PROSE
            )
            targets.mentioned += _mentions(value, key, house)


def _mentions(text: str, key: str, house: House) -> Iterator[str]:
    """Yield the ids in a text, however it is punctuated: a template can parse "['a.b']"."""
    for word in ENTITY_ID.findall(text.lower()) if key not in _PROSE else ():
        if word in house.states or _ENTITY_KEY.fullmatch(key):
            yield word
    for word in _REGISTRY_ID.findall(text.lower()):
        yield from (key for key, entry in house.entries.items() if entry.registry_id == word)
