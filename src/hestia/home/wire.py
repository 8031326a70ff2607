"""Turn Home Assistant's WebSocket payloads into the types of `house`."""

from collections.abc import Iterator, Mapping
from datetime import UTC, tzinfo
from sys import intern
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from hestia.home.house import Accepts, Area, Device, Entry, Field, Floor, Info, Service, State

Json = Mapping[str, Any]

_MAX_OPTIONS = 12


def new_state(entity_id: str, packed: Json) -> State:
    """Read an entity that `subscribe_entities` added."""
    changed = packed["lc"]
    return State(
        entity_id,
        intern(packed["s"]),
        packed.get("a", {}),
        changed,
        packed.get("lu", changed),
        _context_id(packed.get("c"), None),
    )


def changed_state(old: State, diff: Json) -> State:
    """Apply a change from `subscribe_entities`."""
    added, removed = diff.get("+", {}), diff.get("-", {}).get("a", ())
    attributes = old.attributes
    if removed or "a" in added:
        attributes = {key: value for key, value in attributes.items() if key not in removed}
        attributes |= added.get("a", {})
    return State(
        old.entity_id,
        added.get("s", old.state),
        attributes,
        added.get("lc", old.last_changed),
        added.get("lu", added.get("lc", old.last_updated)),
        _context_id(added.get("c"), old.context_id),
        old.called,
    )


def _context_id(context: str | Json | None, otherwise: str | None) -> str | None:
    return context if isinstance(context, str) else (context or {}).get("id", otherwise)


def entry(raw: Json) -> Entry:
    """Read an entity registry entry."""
    options = raw.get("options") or {}
    return Entry(
        platform=intern(raw["platform"]),
        exposed=bool(options.get("conversation", {}).get("should_expose")),
        registry_id=raw["id"],
        device_id=raw.get("device_id"),
        area_id=raw.get("area_id"),
        labels=_words(raw, "labels"),
        aliases=_words(raw, "aliases"),
        secondary=bool(raw.get("entity_category") or raw.get("hidden_by")),
        wraps=options.get("switch_as_x", {}).get("entity_id"),
        script_key=raw.get("unique_id") if raw["platform"] == "script" else None,
    )


def area(raw: Json) -> Area:
    """Read an area."""
    return Area(
        raw["area_id"],
        raw["name"],
        _words(raw, "aliases"),
        raw.get("floor_id"),
        _words(raw, "labels"),
        raw.get("temperature_entity_id"),
        raw.get("humidity_entity_id"),
    )


def floor(raw: Json) -> Floor:
    """Read a floor."""
    return Floor(raw["floor_id"], raw["name"], _words(raw, "aliases"), raw.get("level"))


def device(raw: Json) -> Device:
    """Read a device."""
    return Device(
        raw["id"],
        raw.get("name_by_user") or raw.get("name") or "",
        raw.get("area_id"),
        _words(raw, "labels"),
        raw.get("parent_device_id"),
    )


def _words(raw: Json, key: str) -> tuple[str, ...]:
    # A null alias stands for the entity's own name.
    return tuple(word for word in raw.get(key) or () if word)


def info(config: Json, user: Json) -> Info:
    """Read the configuration and the token's user."""
    zone: tzinfo
    try:
        zone = ZoneInfo(config["time_zone"])
    except (ZoneInfoNotFoundError, ValueError):
        zone = UTC
    return Info(
        name=config.get("location_name", ""),
        version=config.get("version", ""),
        time_zone=zone,
        language=config.get("language", "en"),
        units=config.get("unit_system", {}),
        components=frozenset(config.get("components", ())),
        admin=bool(user.get("is_admin")),
        starting=config.get("state") in ("NOT_RUNNING", "STARTING"),
    )


def service(raw: Json) -> Service:
    """Read a service's description."""
    target = raw.get("target")
    return Service(
        description=raw.get("description") or "",
        fields=dict(_fields(raw.get("fields") or {})),
        accepts=None
        if target is None
        else tuple(map(_accepts, _list(target.get("entity")) or [{}])),
        responds="response" in raw,
        only_responds=not raw.get("response", {}).get("optional", True),
        required=tuple(
            Field(key, each.get("name") or key, each.get("selector") or {}, each.get("default"))
            for key, each in (raw.get("fields") or {}).items()
            if isinstance(each, dict) and each.get("required")
        ),
    )


def _accepts(raw: Json) -> Accepts:
    return Accepts(
        tuple(_list(raw.get("domain"))),
        raw.get("integration"),
        tuple(mask for mask in _list(raw.get("supported_features")) if isinstance(mask, int)),
    )


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _fields(fields: Json) -> Iterator[tuple[str, str]]:
    for name, raw in fields.items():
        if not isinstance(raw, dict):
            yield name, ""
        elif isinstance(raw.get("fields"), dict):
            yield from _fields(raw["fields"])
        else:
            # Newer Home Assistant sends no descriptions, so the selector has to speak for itself.
            required = "required" if raw.get("required") else ""
            parts = (raw.get("description"), _selector(raw.get("selector")), required)
            yield name, "; ".join(str(part).rstrip(".") for part in parts if part)


def _selector(selector: Json | None) -> str:
    if not isinstance(selector, dict) or not selector:
        return ""
    kind, options = next(iter(selector.items()))
    if not isinstance(options, dict):
        return str(kind)
    if "min" in options and "max" in options:
        unit = options.get("unit_of_measurement") or options.get("unit") or ""
        return f"{options['min']} to {options['max']} {unit}".strip()
    if choices := _list(options.get("options")):
        values = [str(each.get("value") if isinstance(each, dict) else each) for each in choices]
        return "|".join(values[:_MAX_OPTIONS]) + ("|…" if len(values) > _MAX_OPTIONS else "")
    return str(kind)
