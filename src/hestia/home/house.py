"""What Hestia knows about a house. Plain data, with no I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import Any

UNAVAILABLE = "unavailable"
NO_READING = (UNAVAILABLE, "unknown")
OPENINGS = ("door", "garage_door", "opening", "window")
"""The device classes of sensors that tell open from closed."""


def domain_of(entity_id: str) -> str:
    """Return the part of an id before its dot."""
    return entity_id.partition(".")[0]


@dataclass(frozen=True, slots=True)
class State:
    """An entity as Home Assistant last reported it. Times are seconds since the epoch."""

    entity_id: str
    state: str
    attributes: Mapping[str, Any] = field(default_factory=dict)
    last_changed: float = 0.0
    last_updated: float = 0.0
    context_id: str | None = None
    called: str | None = None
    """What stands in for a name that nobody can say."""

    @property
    def domain(self) -> str:
        """Return the entity's domain."""
        return domain_of(self.entity_id)

    @property
    def name(self) -> str:
        """Return the name that people know it by."""
        return self.called or self.own_name

    @property
    def own_name(self) -> str:
        """Return the name that Home Assistant shows."""
        name = self.attributes.get("friendly_name")
        return str(name) if name else self.entity_id.partition(".")[2].replace("_", " ")

    @property
    def device_class(self) -> str | None:
        """Return what kind of cover, sensor or switch it is."""
        value = self.attributes.get("device_class")
        return value if isinstance(value, str) else None

    @property
    def available(self) -> bool:
        """Return whether Home Assistant can reach the device."""
        return self.state != UNAVAILABLE

    @property
    def members(self) -> tuple[str, ...]:
        """Return the entities that a group or a scene acts on."""
        found: list[str] = []
        for key in ("entity_id", "group_entities"):
            value = self.attributes.get(key)
            items = value if isinstance(value, list) else [value]
            found += (item.lower() for item in items if isinstance(item, str))
        return tuple(dict.fromkeys(found))

    def supports(self, features: int) -> bool:
        """Return whether it has every feature in a bit mask."""
        mask = self.attributes.get("supported_features")
        return (mask if isinstance(mask, int) else 0) & features == features

    def number(self, attribute: str | None = None) -> float | None:
        """Return an attribute, or else the state, as a number."""
        return as_number(self.attributes.get(attribute) if attribute else self.state)


def as_number(value: Any) -> float | None:
    """Return a value as a finite number, if it is one."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if number - number == 0 else None


@dataclass(frozen=True, slots=True)
class Entry:
    """What Home Assistant has on record about an entity, apart from its state."""

    platform: str | None = None
    exposed: bool = False
    registry_id: str | None = None
    device_id: str | None = None
    area_id: str | None = None
    labels: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    secondary: bool = False
    """Hidden, or for configuration or diagnosis. An area or a device does not stand for it."""
    wraps: str | None = None
    """The switch behind a "switch as" helper."""
    script_key: str | None = None
    """The name of a script's own service, which a new entity id leaves as it was."""

    @property
    def registered(self) -> bool:
        """Return whether it is in the entity registry, which takes a unique id."""
        return self.registry_id is not None


@dataclass(frozen=True, slots=True)
class Area:
    """A room, or another part of the property."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    floor_id: str | None = None
    labels: tuple[str, ...] = ()
    temperature_entity_id: str | None = None
    humidity_entity_id: str | None = None


@dataclass(frozen=True, slots=True)
class Floor:
    """A set of areas."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    level: int | None = None


@dataclass(frozen=True, slots=True)
class Device:
    """A piece of hardware that has entities."""

    id: str
    name: str
    area_id: str | None = None
    labels: tuple[str, ...] = ()
    parent_id: str | None = None


@dataclass(frozen=True, slots=True)
class Accepts:
    """One kind of entity that a service can target."""

    domains: tuple[str, ...] = ()
    integration: str | None = None
    features: tuple[int, ...] = ()
    """Bit masks, of which the entity needs one."""


@dataclass(frozen=True, slots=True)
class Field:
    """A value that a service takes."""

    key: str
    name: str
    selector: Mapping[str, Any]
    default: Any = None


@dataclass(frozen=True, slots=True)
class Service:
    """An action that Home Assistant offers."""

    description: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    accepts: tuple[Accepts, ...] | None = None
    """None if it takes no target."""
    responds: bool = False
    only_responds: bool = False
    """Whether it cannot be called without asking for its data. No script is like that."""
    required: tuple[Field, ...] = ()


COMMANDS = {f"calendar.{op}_entry": f"calendar/event/{op}" for op in ("create", "update", "delete")}
"""Changes that have no service, only a WebSocket command. They pass the policy as services do."""
_ON_CALENDARS = Service(accepts=(Accepts(("calendar",)),))


@dataclass(frozen=True, slots=True)
class Info:
    """Facts about the installation."""

    name: str = ""
    version: str = ""
    time_zone: tzinfo = UTC
    language: str = "en"
    units: Mapping[str, str] = field(default_factory=dict)
    components: frozenset[str] = frozenset()
    admin: bool = False
    """Whether the token is an administrator's."""
    starting: bool = False
    """Whether it is still loading integrations, so that devices and services may be missing."""


@dataclass(slots=True, eq=False)
class House:
    """The mirror. An entity is usable once it is in both `states` and `entries`."""

    states: dict[str, State] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    areas: dict[str, Area] = field(default_factory=dict)
    floors: dict[str, Floor] = field(default_factory=dict)
    devices: dict[str, Device] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    services: dict[str, dict[str, Service]] = field(default_factory=dict)
    info: Info = field(default_factory=Info)
    layout: int = 0
    """Grows when a name, a place or exposure changes, and not when a state does."""
    _by_domain: tuple[int, dict[str, list[str]]] | None = field(default=None, repr=False)

    def of_domain(self, *domains: str) -> list[State]:
        """Return the usable entities of some domains, exposed or not, without a walk over all."""
        if self._by_domain is None or self._by_domain[0] != self.layout:
            self._by_domain = self.layout, {}
            for key in self.entries:
                self._by_domain[1].setdefault(domain_of(key), []).append(key)
        return [self.states[key] for each in domains for key in self._by_domain[1].get(each, ())]

    def service(self, domain: str, name: str) -> Service | None:
        """Return a service, if there is one."""
        if f"{domain}.{name}" in COMMANDS:
            return _ON_CALENDARS
        return self.services.get(domain, {}).get(name)

    def script_behind(self, domain: str, name: str) -> str | None:
        """Return the script that a service runs, if it is one's own."""
        if domain != "script" or name in ("turn_on", "turn_off", "toggle", "reload"):
            return None
        own = (key for key, entry in self.entries.items() if entry.script_key == name)
        return next(own, f"script.{name}")

    def device_of(self, entity_id: str) -> Device | None:
        """Return the device that an entity belongs to."""
        entry = self.entries.get(entity_id)
        return self.devices.get(entry.device_id) if entry and entry.device_id else None

    def area_of(self, entity_id: str) -> Area | None:
        """Return an entity's own area, or else its device's."""
        entry = self.entries.get(entity_id)
        if entry is None:
            return None
        return self.areas.get(entry.area_id) if entry.area_id else self.area_at(entry.device_id)

    def area_at(self, device_id: str | None) -> Area | None:
        """Return a device's own area, or else its parent's."""
        device = self.devices.get(device_id or "")
        if device and not device.area_id:
            device = self.devices.get(device.parent_id or "")
        return self.areas.get(device.area_id or "") if device else None

    def reach(self, entity_ids: Iterable[str]) -> list[str]:
        """Return the entities, and all that they act on through groups, scenes and wrappers."""
        found = list(dict.fromkeys(entity_ids))
        seen = set(found)
        for entity_id in found:
            state, entry = self.states.get(entity_id), self.entries.get(entity_id)
            for inner in (*(state.members if state else ()), entry and entry.wraps):
                if inner and inner not in seen:
                    seen.add(inner)
                    found.append(inner)
        return found
