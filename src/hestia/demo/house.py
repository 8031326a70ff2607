"""The description of a simulated house, as docs/reference/demo.md explains it."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictFloat,
    StrictInt,
    StrictStr,
    ValidationError,
    model_validator,
)
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from hestia.demo import DemoError

DEMO_HOUSE = Path(__file__).parent / "house.yaml"

# One filler room, in roughly the proportions of a real installation.
_FILLER: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("light", "ceiling", {"attributes": {"brightness": 255}}),
    ("light", "spot", {}),
    ("switch", "socket", {}),
    ("switch", "relay", {}),
    ("cover", "shutter", {"device_class": "shutter", "attributes": {"current_position": 0}}),
    ("binary_sensor", "motion", {"device_class": "motion"}),
    ("binary_sensor", "contact", {"device_class": "opening"}),
    *(
        ("sensor", f"meter {number}", {"state": number, "attributes": {"unit_of_measurement": "W"}})
        for number in range(1, 14)
    ),
)


class _Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Floor(_Spec):
    """A floor."""

    name: str
    level: int | None = None
    aliases: list[str] = []


class Area(_Spec):
    """A room."""

    name: str
    floor: str | None = None
    icon: str | None = None
    aliases: list[str] = []
    labels: list[str] = []


class Device(_Spec):
    """A device. Its entities are in its area unless they name their own."""

    name: str
    area: str | None = None
    labels: list[str] = []
    manufacturer: str | None = None
    model: str | None = None


class Entity(_Spec):
    """A simulated entity."""

    id: str = Field(pattern=r"^[a-z_]+\.[a-z0-9]+(_[a-z0-9]+)*$")
    name: str = ""
    state: StrictStr | StrictInt | StrictFloat | None = None
    attributes: dict[str, Any] = {}
    device_class: str | None = None
    features: list[str] | None = None
    area: str | None = None
    device: str | None = None
    aliases: list[str] = []
    labels: list[str] = []
    category: Literal["config", "diagnostic"] | None = None
    hidden: bool = False
    exposed: bool | None = True
    assumed_state: bool = False
    unavailable: bool = False
    stuck: bool = False
    fails: bool = False
    delay: float = Field(default=0, ge=0)
    travel: float = Field(default=0, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _name_after_id(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {"name": str(data.get("id")).partition(".")[2].replace("_", " ").title(), **data}


class House(_Spec):
    """A whole house. Its parts refer to each other by name."""

    floors: list[Floor] = []
    areas: list[Area] = []
    labels: list[str] = []
    devices: list[Device] = []
    entities: list[Entity] = []
    config: dict[str, Any] = {}
    """More of `configuration.yaml`: groups, scenes, scripts, helpers, the recorder."""
    energy: dict[str, float] = {}
    """What each meter counts in a day: `grid`, `solar` and `cost`, and any other name a device."""
    expose: dict[str, bool] = {}
    """Exposure of the entities that `config` creates."""

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        names = {
            "floor": [floor.name for floor in self.floors],
            "area": [area.name for area in self.areas],
            "device": [device.name for device in self.devices],
            "label": self.labels,
            "entity": [entity.id for entity in self.entities],
        }
        for kind, listed in names.items():
            if twice := [name for name, count in Counter(listed).items() if count > 1]:
                raise ValueError(f"the {kind} {twice[0]!r} is described twice")
        known = {(kind, name) for kind, listed in names.items() for name in listed}
        parts: list[Area | Device | Entity] = [*self.areas, *self.devices, *self.entities]
        for part in parts:
            used = [(kind, getattr(part, kind, None)) for kind in ("floor", "area", "device")]
            for kind, name in (*used, *(("label", label) for label in part.labels)):
                if name is not None and (kind, name) not in known:
                    raise ValueError(f"{part.name!r} refers to the unknown {kind} {name!r}")
        return self

    def with_config(self, more: Mapping[str, Any]) -> "House":
        """Return this house with more configuration."""
        return self.model_copy(update={"config": merge_config(self.config, more)})

    def with_filler(self, count: int) -> "House":
        """Return this house with `count` more entities, twenty to a room, for benchmarks."""
        areas, entities = [], []
        for index in range(count):
            number, place = divmod(index, len(_FILLER))
            room = f"Unit {number + 1}"
            if place == 0:
                areas.append(Area(name=room))
            domain, thing, fields = _FILLER[place]
            name = f"{room} {thing}"
            entity_id = f"{domain}.{name.lower().replace(' ', '_')}"
            entities.append(Entity(id=entity_id, name=name, area=room, **fields))
        return self.model_copy(
            update={"areas": self.areas + areas, "entities": self.entities + entities}
        )


def merge_config(base: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    """Merge two configurations: within one integration, keys are combined and lists joined."""
    merged = dict(base)
    for key, value in more.items():
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[key] = old | value
        elif isinstance(old, list) and isinstance(value, list):
            merged[key] = old + value
        else:
            merged[key] = old if value is None else value
    return merged


def parse_yaml(source: Path | str) -> Any:
    """Parse a YAML or JSON file, or text. This is YAML 1.2, so `on` and `off` are strings."""
    try:
        return YAML(typ="safe").load(source) or {}
    except (OSError, YAMLError) as err:
        raise DemoError(f"Cannot read the house: {' '.join(str(err).split())}") from err


def load_house(source: Path | str | Mapping[str, Any] = DEMO_HOUSE) -> House:
    """Return the house that a file, a text or plain data describes."""
    try:
        return House.model_validate(source if isinstance(source, Mapping) else parse_yaml(source))
    except ValidationError as err:
        first = err.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its names"
        reason = first["msg"].removeprefix("Value error, ")
        raise DemoError(f"The house is wrong in {where}: {reason}.") from err
