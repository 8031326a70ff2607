"""What can be said in this house, what was not understood, and which devices are in the way."""

from collections import defaultdict

from hestia.agent.declined import DeclinedLog
from hestia.agent.pin import HIDDEN, MIN_DIGITS, hide_codes
from hestia.channels.http.household.operation import Json, Operation, Text, Visit
from hestia.features.base import Situation
from hestia.features.phrases.examples import examples

MAX_DECLINED = 20
_OWN_INTEGRATION = "hermes_conversation"
_WORTH_EXPOSING = frozenset(
    {"climate", "cover", "fan", "humidifier", "light", "lock", "media_player", "scene"}
    | {"switch", "todo", "vacuum", "valve", "water_heater", "weather", "calendar"}
)


class Guide(Operation):
    """Examples and declined sentences. An administrator, who can mend them, gets the devices."""

    async def run(self, visit: Visit) -> Json:
        """Return the `examples`, the `declined`, the `unexposed` and the `collisions`."""
        view, origin = visit.view, visit.origin
        declined = await DeclinedLog(visit.host.store).heard_from(origin, MAX_DECLINED)
        return {
            "examples": [{"topic": each.topic, "text": each.text} for each in examples(view)],
            "declined": [
                {"at": each.at, "text": each.text}
                for each in declined
                if HIDDEN not in hide_codes(each.text, MIN_DIGITS, origin.language)
            ],
            "unexposed": _unexposed(view) if origin.manages_all else [],
            "collisions": _collisions(view) if origin.manages_all else [],
        }


class Dismiss(Operation):
    """Take a sentence off the list of those that were not understood."""

    edits = True

    text: Text

    async def run(self, visit: Visit) -> Json:
        """Return nothing."""
        await DeclinedLog(visit.host.store).dismiss(visit.origin, self.text)
        return {}


def _unexposed(view: Situation) -> list[Json]:
    hidden = dict.fromkeys(key for keys in view.index.hidden.values() for key in keys)
    return [
        _device(key, view)
        for key in hidden
        if view.house.states[key].domain in _WORTH_EXPOSING and not view.policy.excludes(key)
        if view.house.entries[key].platform != _OWN_INTEGRATION
    ]


def _collisions(view: Situation) -> list[list[Json]]:
    """Return the devices that neither a name, nor a room, nor their kind can tell apart."""
    alike: defaultdict[object, dict[str, None]] = defaultdict(dict)
    for name, keys in view.index.by_name.items():
        for key in keys:
            alike[name, view.index.area.get(key), view.house.states[key].domain][key] = None
    groups = dict.fromkeys(tuple(keys) for keys in alike.values() if len(keys) > 1)
    return [[_device(key, view) for key in keys] for keys in groups]


def _device(entity_id: str, view: Situation) -> Json:
    area = view.house.area_of(entity_id)
    name = view.house.states[entity_id].name
    return {"entity_id": entity_id, "name": name, "area": area and area.name}


OPERATIONS: dict[str, type[Operation]] = {"guide": Guide, "guide/dismiss": Dismiss}
