"""What an entity's state shows, as a truth or a number."""

from hestia.home.house import NO_READING, House, State
from hestia.reflex.lexicon import data
from hestia.reflex.words import keys, name_terms

LOW_BATTERY_PERCENT = 20

_PERCENT_OF = {"brightness": 255, "volume_level": 1, "current_position": 100, "percentage": 100}
# What a device is set to, when the question does not say which setting.
SETTINGS = {
    "climate": "temperature",
    "water_heater": "temperature",
    "humidifier": "humidity",
    "light": "brightness",
    "fan": "percentage",
    "cover": "current_position",
    "valve": "current_position",
    "media_player": "volume_level",
}


def is_known(state: State) -> bool:
    """Return whether an entity reports anything."""
    return state.state not in NO_READING


def is_detector(state: State) -> bool:
    """Return whether an entity that "goes off" raises an alarm, where a lamp would go dark."""
    if state.domain == "binary_sensor" and state.device_class:
        return state.device_class not in data("questions.supplies")
    named = not set(keys(name_terms(state.name))).isdisjoint(data("questions.detectors"))
    return state.domain in ("alarm_control_panel", "siren") or (
        named and state.domain in ("binary_sensor", "input_boolean")
    )


def gone_off(state: State) -> tuple[str, bool]:
    """Return the state that "gone off" means for an entity, and whether it is its opposite."""
    if not is_detector(state):
        return "on", True
    return ("triggered" if state.domain == "alarm_control_panel" else "on"), False


def holds(state: State, name: str) -> bool | None:
    """Return whether an entity is in a state from the lexicon. None if it never can be."""
    if name == "gone off":
        name, reverse = gone_off(state)
        return None if (found := holds(state, name)) is None else found != reverse
    if name == "unavailable":
        return not state.available
    if name == "muted":
        return (
            bool(state.attributes.get("is_volume_muted"))
            if state.domain == "media_player"
            else None
        )
    if name in ("heating", "cooling"):
        doing = state.attributes.get("hvac_action") or f"{state.state}ing"
        return doing == name if state.domain == "climate" else None
    if name == "low":
        if state.device_class != "battery":
            return None
        level = state.number()
        return state.state == "on" if level is None else level <= LOW_BATTERY_PERCENT
    raw = data("questions.states")[name]
    if state.domain == "sensor" and (
        state.number() is not None or "unit_of_measurement" in state.attributes
    ):
        return None
    for selector in (f"{state.domain}.{state.device_class or 'none'}", state.domain):
        if selector in raw.get("yes", ()):
            return state.state.lower() in raw["yes"][selector]
        if selector in raw.get("no", ()):
            return state.state not in raw["no"][selector]
    return None


def gives(state: State, aspect: str) -> bool:
    """Return whether an entity has a reading from the lexicon."""
    raw = data("questions.aspects")[aspect]
    if state.domain == "binary_sensor":
        return aspect == "battery" and state.device_class == "battery"
    if state.domain == "sensor":
        if state.device_class:
            return state.device_class in raw.get("classes", ())
        unit = state.attributes.get("unit_of_measurement")
        return unit in raw.get("units", ()) or aspect.lower() in state.name.lower().split()
    attribute = raw.get("attributes", {}).get(state.domain)
    always = state.domain in ("light", "media_player") or attribute == ""
    return attribute is not None and (always or state.attributes.get(attribute) is not None)


def attribute_for(state: State, aspect: str | None, *, setting: bool) -> str | None:
    """Return the attribute that a question is about. None means the state itself."""
    if setting and aspect in (None, "temperature", "humidity"):
        return aspect if aspect and state.domain != "sensor" else SETTINGS.get(state.domain)
    if aspect is None:
        return "current_temperature" if state.domain == "climate" else SETTINGS.get(state.domain)
    return data("questions.aspects")[aspect].get("attributes", {}).get(state.domain) or None


def measure(state: State, attribute: str | None) -> float | None:
    """Return a reading in the unit that people use for it."""
    value = state.number(attribute)
    if value is None or attribute not in _PERCENT_OF:
        return value
    return round(value * 100 / _PERCENT_OF[attribute])


def unit_of(state: State, attribute: str | None, house: House) -> str:
    """Return the unit of a reading, or nothing if it is not known."""
    if attribute is None:
        return str(state.attributes.get("unit_of_measurement") or "")
    if "temperature" in attribute:
        own = state.attributes.get("temperature_unit")
        return str(own or house.info.units.get("temperature", ""))
    in_percent = ("humidity", "brightness", "level", "position", "percentage")
    usual = "%" if attribute.endswith(in_percent) else ""
    return str(state.attributes.get(f"{attribute}_unit", usual))
