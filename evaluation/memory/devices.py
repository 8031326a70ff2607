"""The entities of a house: its simulated devices, and what its `config` creates."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from evaluation.memory.kinds import KINDS, Kind, Setting, Values, complete, show
from hestia.demo.house import Entity, House
from hestia.demo.server import SIMULATOR

QUIRKS = ("delay", "fails", "stuck", "unavailable")

HELPERS: dict[str, Values] = {
    "counter": {"initial": 0, "step": 1},
    "input_boolean": {},
    "input_button": {},
    "input_number": {"step": 1.0},
    "input_select": {},
    "input_text": {},
    "timer": {"initial": "idle"},
}
# What Home Assistant exposes to Assist unless it is told otherwise.
_EXPOSED = {
    **dict.fromkeys(("climate", "cover", "fan", "humidifier", "light", "media_player")),
    **dict.fromkeys(("scene", "switch", "todo", "vacuum", "water_heater")),
    "binary_sensor": ("door", "garage_door", "lock", "motion", "opening", "presence", "window"),
    "sensor": ("aqi", "carbon_monoxide", "carbon_dioxide", "humidity", "pm25", "temperature"),
}


class Device:
    """One entity. Its `values` are named as Home Assistant shows them."""

    def __init__(self, spec: Entity, house: House, platform: str = SIMULATOR) -> None:
        self.spec = spec
        self.id = spec.id
        self.domain = spec.id.partition(".")[0]
        self.platform = platform
        self.members: list[str] = spec.attributes.get("entity_id", [])
        self.source: Any = None
        """The configuration of a scene or a script."""
        self.values: Values = {}
        self.quirks: Values = {}
        kind = KINDS.get(self.domain, Kind())
        self.features = kind.features(spec.features, spec.attributes) if kind.flags else None
        self.exposed = house.expose.get(spec.id, spec.exposed)
        if self.exposed is None:
            classes = _EXPOSED.get(self.domain, ())
            usual = classes is None or spec.device_class in classes
            self.exposed = usual and not spec.hidden and not spec.category
        self._defaults = kind.defaults
        self._zone, self._unit = zone_of(house), unit_of(house)
        self.restore()

    def restore(self) -> None:
        """Go back to the description."""
        spec = self.spec
        given = spec.attributes | ({} if spec.state is None else {"state": spec.state})
        self.quirks = {quirk: getattr(spec, quirk) for quirk in QUIRKS}
        self.values = {"state": None, **self._defaults, **complete(self.domain, given)}

    def setting(self) -> Setting:
        """Return what its look depends on besides its values."""
        return Setting(self.spec.attributes, self._unit, datetime.now(self._zone))

    def stamp(self) -> str:
        """Return the state of something that has just been used, new even if the clock stands."""
        now = datetime.now(UTC)
        last = str(self.values.get("last_triggered") or self.values["state"])
        if last.startswith(f"{now:%FT%T}"):
            now = now.replace(microsecond=datetime.fromisoformat(last).microsecond + 1)
        return now.isoformat()

    def shown(self) -> Values:
        """Return its attributes, and its state under `state`."""
        fixed = {
            "device_class": self.spec.device_class,
            "assumed_state": self.spec.assumed_state or None,
            "friendly_name": _full_name(self.spec) or None,
            "supported_features": self.features,
        }
        fixed = {key: value for key, value in fixed.items() if value is not None}
        shown = show(self.domain, fixed | self.values, self.setting())
        if self.quirks["unavailable"]:
            kept = (*fixed, "supported_color_modes", "hvac_modes", "unit_of_measurement")
            return {key: shown[key] for key in kept if key in shown} | {"state": "unavailable"}
        return shown | {"state": "unknown" if shown["state"] is None else str(shown["state"])}


def _full_name(spec: Entity) -> str:
    """Return the name with that of its device before it, once."""
    if spec.device is None:
        return spec.name
    own = re.sub(rf"(?i)^{re.escape(spec.device)}([ :-]+|$)", "", spec.name)
    if own != spec.name and own.partition(" ")[0].islower():
        own = own[0].upper() + own[1:]
    return f"{spec.device} {own}".strip()


def zone_of(house: House) -> ZoneInfo:
    """Return the time zone of a house."""
    return ZoneInfo(house.config.get("homeassistant", {}).get("time_zone", "UTC"))


def unit_of(house: House) -> str:
    """Return its unit of temperature."""
    system = house.config.get("homeassistant", {}).get("unit_system")
    return "°F" if system == "us_customary" else "°C"


def slug(name: str) -> str:
    """Return the id that Home Assistant makes of a name."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ø", "o").replace("ł", "l"))
    return "_".join(re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode()))


def build(house: House) -> dict[str, Device]:
    """Return every entity of a house by its id."""
    devices = {spec.id: Device(spec, house) for spec in house.entities}
    for domain, key, name, values, source in _configured(house):
        entity_id = f"{domain}.{key}"
        members = values.get("entity_id", ()) if domain != "scene" else ()
        # A group can do whatever one of its members can.
        for member in (devices[key] for key in members if key in devices and domain != "group"):
            values = member.spec.attributes | values
        spec = Entity(id=entity_id, name=name, attributes=values, exposed=None)
        platform = "group" if members else "homeassistant" if domain == "scene" else domain
        devices[entity_id] = Device(spec, house, platform)
        devices[entity_id].source = source
    return devices


def _configured(house: House) -> Iterator[tuple[str, str, str, Values, Any]]:
    config = house.config
    yield "zone", "home", "Home", {"state": 0}, None
    if "sun" in config:
        yield "sun", "sun", "Sun", {"state": "above_horizon"}, None
    for domain, usual in HELPERS.items():
        for key, given in (config.get(domain) or {}).items():
            values = usual | (given or {})
            yield domain, key, values.pop("name", ""), values | _start(domain, values), None
    for each in config.get("person") or ():
        known = {key: each[key] for key in ("id", "user_id", "device_trackers") if key in each}
        yield "person", slug(each["name"]), each["name"], known, None
    for each in config.get("scene") or ():
        values = {"entity_id": list(each["entities"])} | (
            {"id": each["id"]} if "id" in each else {}
        )
        yield "scene", slug(each["name"]), each["name"], values, each
    for key, each in (config.get("script") or {}).items():
        yield "script", key, each.get("alias", key), {"state": "off", "last_triggered": None}, each
    for domain in ("light", "switch", "cover", "fan", "lock"):
        for each in config.get(domain) or ():
            yield domain, slug(each["name"]), each["name"], {"entity_id": each["entities"]}, None
    for key, each in (config.get("group") or {}).items():
        yield "group", key, each.get("name", key), {"entity_id": each["entities"]}, None


def _start(domain: str, values: Values) -> Values:
    initial = values.get("initial")
    match domain:
        case "input_boolean":
            return {"state": "on" if initial else "off"}
        case "input_number":
            limits = {key: float(values[key]) for key in ("min", "max", "step")}
            return limits | {"state": float(values["min"] if initial is None else initial)}
        case "input_select":
            return {"state": initial or values["options"][0]}
    return {"state": initial}
