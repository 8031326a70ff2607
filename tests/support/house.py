"""A house as plain data, for testing the reflex, which does no I/O."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from hestia.agent.understanding import Understanding
from hestia.app import HOME_FEATURES
from hestia.config import load_settings
from hestia.config.home import HomeSettings
from hestia.errors import CommandError
from hestia.features.base import Step
from hestia.features.planner import Planner
from hestia.home.house import Area, Device, Entry, Floor, House, Info, State
from hestia.home.policy import Policy
from hestia.home.receipts import Receipt, Report, Status
from hestia.home.scripts import Call, Contents
from hestia.home.sensitivity import find_sensitive
from hestia.home.targets import Targets
from hestia.origin import TERMINAL, Origin
from hestia.reflex.questions import Narrowed
from hestia.reflex.reflex import Reflex
from hestia.reflex.responses import read_response
from hestia.reflex.view import Context, Hearing

SETTINGS = load_settings(Path(__file__).with_name("no-home"), environ={})
# What a device of each domain can do unless its description says otherwise.
USUAL = {
    "light": ("off", {"supported_color_modes": ["brightness"]}),
    "cover": ("closed", {"supported_features": 15, "current_position": 0}),
    "valve": ("closed", {"supported_features": 3}),
    "lock": ("locked", {}),
    "fan": ("off", {"supported_features": 49, "percentage_step": 1}),
    "climate": (
        "heat",
        {
            "supported_features": 385,
            "hvac_modes": ["off", "heat"],
            "temperature": 20,
            "current_temperature": 19,
            "min_temp": 7,
            "max_temp": 35,
        },
    ),
    "media_player": ("idle", {"supported_features": 23997, "volume_level": 0.3}),
    "vacuum": ("docked", {"supported_features": 8220}),
    "lawn_mower": ("docked", {"supported_features": 7}),
    "alarm_control_panel": ("disarmed", {"supported_features": 7}),
}


def build_house(floors, entities):
    """`floors` maps names to rooms. An entity is (id, name, room, {state, attributes...})."""
    house = House(info=Info(units={"temperature": "°C"}))
    for level, (floor, rooms) in enumerate(floors.items()):
        house.floors[floor] = Floor(floor, floor, level=level if floor else None)
        house.areas |= {room: Area(room, room, floor_id=floor) for room in rooms}
    for entity_id, name, room, *more in entities:
        state, attributes = USUAL.get(entity_id.split(".")[0], ("off", {}))
        attributes = {"friendly_name": name, **attributes, **(more[0] if more else {})}
        if device := attributes.pop("device", None):
            house.devices[device] = Device(device, device)
        house.entries[entity_id] = Entry(
            exposed=attributes.pop("exposed", True),
            aliases=tuple(attributes.pop("aliases", ())),
            area_id=room,
            device_id=device,
            secondary=attributes.pop("secondary", False),
        )
        house.states[entity_id] = State(entity_id, attributes.pop("state", state), attributes)
    return house


def is_sensitive(house, action):
    call = Call(action, Targets({}), action.entity_ids)
    return bool(find_sensitive(house, call, Contents(), ()))


def at_once(coroutine):
    """Return the result of a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("It waited for something.")


class Reader:
    """Plans sentences against one house, for which it stands in as the home."""

    def __init__(self, house, **settings):
        self.house = self.last_house = house
        self.policy = Policy(HomeSettings(**settings))
        self.reflex = Reflex(self.policy)
        self.found = {}
        """What a look-up finds, by its service."""
        self.status = Status.CHANGED
        self.journal = SimpleNamespace(recent=self.logbook, between=self.logbook)
        planner = Planner()
        planner.add(*HOME_FEATURES)
        self._understanding = Understanding(planner, self.reflex, self, SETTINGS)

    async def current(self):
        return self.house

    async def query(self, command, **_):
        raise CommandError("unknown_command", command)

    async def logbook(self, *_):
        return []

    async def act(self, actions, origin, basis):
        def receipts(action):
            states = map(self.house.states.get, action.entity_ids)
            return tuple(Receipt(action, s.entity_id, self.status, s, s) for s in states)

        return [
            Report(receipts(a), {key: self.found.get(a.service, {}) for key in a.entity_ids})
            for a in actions
        ]

    def view(self, room=None, context=None, language=None, **more):
        view = self._understanding.situation(Origin(TERMINAL, area_id=room, language=language))
        return replace(view, context=context or Context(), **more)

    def choose(self, text, *where, **more):
        return at_once(self._understanding.choose(text, self.view(*where, **more)))[1]

    def __call__(self, text, room=None, context=None, language=None, **more):
        """Return a step, a result, a question or an `UnfitError`."""
        return self.choose(text, room, context, language, **more).outcome

    def answered(self, first, second, room=None, language=None):
        """Return what comes of a sentence that follows the question about another."""
        question = self(first, room, None, language)
        response = read_response(question, Hearing.of(second, self.view(room, None, language)))
        if response is None or response is False or isinstance(response, Narrowed):
            return self(second, room, None, language)
        return self(first, room, None, language, answers={question.key: response})

    def calls(self, text, room=None, context=None, language=None):
        return shown(self(text, room, context, language))


def shown(reading):
    """Return a step as "service id,id key=value; ...", and anything else as it is."""
    if not isinstance(reading, Step):
        return reading
    return "; ".join(
        " ".join(
            [
                action.service,
                ",".join(sorted(key.split(".")[1] for key in action.entity_ids)),
                *(f"{key}={value}" for key, value in action.data.items()),
            ]
        )
        for action in reading.actions
    )
