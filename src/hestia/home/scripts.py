"""Read what a script, an automation or a scene would do, through all that it starts in turn."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hestia.errors import RefusedError
from hestia.home.actions import Action
from hestia.home.house import House, Service, domain_of
from hestia.home.targets import TARGET_KEY, Targets, find_targets, fits

Config = Mapping[str, Any]
Fetch = Callable[[str], Awaitable[Config | None]]
"""Returns the configuration of a script, an automation or a scene, if it can be had."""

_TEMPLATE = re.compile(r"{[{%]")
_BRANCHES = ("sequence", "parallel", "repeat", "choose", "default", "then", "else")
_SERVICE_KEYS = ("action", "service", "service_template")
_UNKNOWN = Action("", "")


@dataclass(frozen=True, slots=True)
class Call:
    """A service call with its targets spelt out."""

    action: Action
    targets: Targets
    affected: tuple[str, ...]
    """The entities to give receipts for."""

    @property
    def touched(self) -> list[str]:
        """Return the entities that it acts on, or hands to something that may."""
        handed = (*self.targets.mentioned, *self.targets.implied)
        return list(dict.fromkeys((*self.affected, *self.action.entity_ids, *handed)))


@dataclass(frozen=True, slots=True)
class Step(Call):
    """A call that a script or an automation makes."""

    within: str
    whole: bool
    """Whether its service and all its targets are known."""


@dataclass(slots=True)
class Contents:
    """All that one call sets going."""

    programs: list[str] = field(default_factory=list)
    """The scripts, automations and scenes that it starts."""
    calls: list[Step] = field(default_factory=list)
    """What they call, in any branch."""
    scenes: dict[str, Config] = field(default_factory=dict)
    """For each scene that could be read, the state that it gives each entity."""
    unread: set[str] = field(default_factory=set)
    """The programs that may do more than `calls` shows."""


async def read_contents(house: House, call: Call, fetch: Fetch) -> Contents:
    """Follow a call into everything that it starts."""
    contents = Contents(list(_started(house, call, enabling=True)))
    for program in contents.programs:  # The list grows, by each program once.
        config = await fetch(program)
        if domain_of(program) == "scene":
            contents.scenes[program] = (config or {}).get("entities") or {}
            continue
        # An automation calls its steps `actions`, or `action` in the older form.
        steps = config and (config.get("sequence") or config.get("actions") or config.get("action"))
        calls = [_spelt_out(house, action, program) for action in _actions(house, steps)]
        if config is None or not all(each.whole for each in calls):
            contents.unread.add(program)
        contents.calls += calls
        for inner in calls:
            contents.programs += [k for k in _started(house, inner) if k not in contents.programs]
    return contents


def _started(house: House, call: Call, *, enabling: bool = False) -> Iterator[str]:
    """With `enabling`, to switch an automation on counts as running it."""
    service = call.action.service
    for entity_id in house.reach(call.touched):
        if entity_id not in house.states:
            continue
        match domain_of(entity_id):
            case "script" | "scene" if service != "turn_off":
                yield entity_id
            case "automation" if service == "trigger" or (enabling and service != "turn_off"):
                yield entity_id


def _actions(house: House, step: Any) -> Iterator[Action]:
    """Yield the calls in a step or a list of steps. Conditions and waits change nothing."""
    if isinstance(step, list):
        for each in step:
            yield from _actions(house, each)
    elif not isinstance(step, dict) or step.get("enabled") is False or "condition" in step:
        return
    elif name := next((step[key] for key in _SERVICE_KEYS if key in step), None):
        yield _service_call(str(name), step)
    elif "device_id" in step:
        yield _device_call(house, step)
    elif "scene" in step:
        yield Action("scene", "turn_on", data={"entity_id": step["scene"]})
    elif "event" in step:
        yield _UNKNOWN  # Anything may be listening.
    else:
        yield from _actions(house, [step.get(key) for key in _BRANCHES])


def _service_call(name: str, step: Config) -> Action:
    if _TEMPLATE.search(name):
        name = "."
    data = {"entity_id": step["entity_id"]} if "entity_id" in step else {}
    for part in filter(None, map(step.get, ("data", "data_template", "target"))):
        data |= part if isinstance(part, dict) else {"target": part}
    domain, _, service = name.strip().lower().partition(".")
    return Action(domain, service, data=data)


def _device_call(house: House, step: Config) -> Action:
    """Return the service call behind what the editor calls a device action."""
    domain, kind = str(step.get("domain")), str(step.get("type"))
    names = (kind, f"{kind}_{domain}", f"alarm_{kind}", kind.replace("_", f"_{domain}_", 1))
    service = next((name for name in names if house.service(domain, name)), kind)
    data = {key: step[key] for key in ("entity_id", "position") if key in step}
    return Action(domain, service, data=data)


def _spelt_out(house: House, action: Action, within: str) -> Step:
    """Resolve a step's targets as Home Assistant would."""
    data = _without_templates(action.data)
    templated = (key for key, value in action.data.items() if data.get(key) != value)
    whole = bool(action.domain) and not any(map(TARGET_KEY.fullmatch, templated))
    service = house.service(action.domain, action.service) or Service()
    if given := data.get("entity_id"):
        ids = {entry.registry_id: key for key, entry in house.entries.items()}
        data["entity_id"] = [ids.get(k, k) for k in (given if isinstance(given, list) else [given])]
    try:
        targets = find_targets(replace(action, data=data), service, house)
    except RefusedError:
        targets, whole = Targets({}), False
    # Unlike an area, `all` reaches hidden entities too.
    pool = house.entries if targets.everything else targets.selected or ()
    chosen = (key for key in pool if fits(house, action, service, house.states[key], features=True))
    entity_ids = tuple(dict.fromkeys((*targets.named, *chosen)))
    script = house.script_behind(action.domain, action.service)
    resolved = replace(action, entity_ids=entity_ids, data=targets.data)
    return Step(resolved, targets, (script,) if script else entity_ids, within, whole)


def _without_templates(value: Any) -> Any:
    if isinstance(value, dict):
        return {_without_templates(key): _without_templates(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_without_templates, value))
    return "" if isinstance(value, str) and _TEMPLATE.search(value) else value
