"""Call an entity that is named after its radio address by its room and its kind."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count

from hestia.home.house import House, State

_ADDRESS = re.compile(r"(?i)[\s_-]*(0x[\da-f]{8,}|[\da-f]{12,}|([\da-f]{2}:){5,}[\da-f]{2})[\s_-]*")
_KINDS = {"climate": "thermostat", "alarm_control_panel": "alarm"}


def name_the_nameless(house: House) -> None:
    """Give each such entity its alias, or else a name such as "Hall light" or "Hall light 2"."""
    states = {key: house.states[key] for key in house.entries}
    nameless = sorted(key for key, state in states.items() if _ADDRESS.search(state.own_name))
    # Among other lights, "the hall light" must not come to mean only this one.
    alike = Counter(_placed(house, state) for state in states.values() if nameless)
    taken = {state.own_name.lower() for state in states.values() if nameless}
    names = {}
    for key in nameless:
        rest = _ADDRESS.sub(" ", states[key].own_name).strip(" ()")
        name = _placed(house, states[key], rest)
        if alike[name] > 1 or name.lower() in taken:
            name = next(f"{name} {n}" for n in count(1) if f"{name} {n}".lower() not in taken)
        taken.add(name.lower())
        names[key] = name if rest else min(house.entries[key].aliases, default=name)
    for key, state in states.items():
        if state.called != names.get(key):
            house.states[key] = replace(state, called=names.get(key))
            house.layout += 1


def _placed(house: House, state: State, rest: str = "") -> str:
    """Return the room, and what is left of the entity's name or else its kind."""
    area = house.area_of(state.entity_id)
    kind = state.device_class or _KINDS.get(state.domain, state.domain)
    name = rest or kind.replace("_", " ")
    return f"{area.name} {name}" if area and area.name.lower() not in rest.lower() else name
