"""A house as plain data, and the watches running on it by a clock that the test moves."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from hestia.config.home import HomeSettings
from hestia.features.base import UnfitError
from hestia.features.planner import question_for
from hestia.features.watches.plan import rule_of
from hestia.features.watches.watched_home import WatchedHome
from hestia.features.watches.watcher import Watcher
from hestia.features.watches.wording import Wording
from hestia.home.house import Entry, State
from hestia.home.policy import Policy
from hestia.reflex import meaning
from hestia.reflex.english.grammar import watches
from hestia.reflex.questions import Question
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.view import Hearing
from hestia.store import Store
from hestia.wake.queue import Queue
from hestia.wake.wakes import Destination, Kind
from hestia.wake.watches import Watch, Watches
from tests.support.house import Reader, at_once, build_house

NOON = datetime(2030, 3, 4, 12, tzinfo=UTC)


def sensor(state, device_class, unit, **more):
    return {"state": state, "device_class": device_class, "unit_of_measurement": unit, **more}


def furnished():
    washer = {"device_class": "enum", "options": ["idle", "wash", "spin", "paused", "finished"]}
    house = build_house(
        {"Ground": ["Kitchen", "Hall", "Garage", "Utility", "Garden"], "First": ["Bedroom"]},
        [
            ("light.porch", "Porch Light", "Garden"),
            ("light.hall", "Hall Light", "Hall"),
            ("light.left", "Left Lamp", "Bedroom"),
            ("light.right", "Right Lamp", "Bedroom"),
            ("fan.bedroom", "Bedroom Fan", "Bedroom"),
            ("climate.thermostat", "Thermostat", "Hall", {"aliases": ["Heating"]}),
            ("cover.garage", "Garage Door", "Garage", {"device_class": "garage"}),
            ("cover.blinds", "Bedroom Blinds", "Bedroom", {"device_class": "blind"}),
            ("lock.front", "Front Door", "Hall", {"device": "Front Door"}),
            ("switch.freezer", "Freezer", "Garage", {"state": "on"}),
            ("switch.washer", "Washer", "Utility", {"state": "on"}),
            ("switch.dryer", "Dryer", "Utility", {"state": "on"}),
            ("sensor.washer", "Washer Status", "Utility", {"state": "wash", **washer}),
            ("sensor.dryer_power", "Dryer Power", "Utility", sensor("900", "power", "W")),
            ("sensor.freezer", "Freezer Temperature", "Garage", sensor("-18", "temperature", "°C")),
            ("sensor.freezer_power", "Freezer Power", "Garage", sensor("80", "power", "W")),
            ("sensor.bedroom", "Bedroom Temperature", "Bedroom", sensor("19", "temperature", "°C")),
            ("sensor.humidity", "Bedroom Humidity", "Bedroom", sensor("50", "humidity", "%")),
            ("sensor.car", "Car Battery", "Garage", sensor("60", "battery", "%")),
            ("binary_sensor.front", "Front Door Contact", "Hall", {"device_class": "door"}),
            ("binary_sensor.kitchen", "Kitchen Window", "Kitchen", {"device_class": "window"}),
            ("binary_sensor.bedroom", "Bedroom Window", "Bedroom", {"device_class": "window"}),
            ("binary_sensor.motion", "Hall Motion", "Hall", {"device_class": "motion"}),
            ("binary_sensor.leak", "Sink Leak", "Kitchen", {"device_class": "moisture"}),
            ("binary_sensor.smoke", "Hall Smoke", "Hall", {"device_class": "smoke"}),
            ("event.doorbell", "Doorbell", "Hall", {"state": "unknown"}),
            ("vacuum.robot", "Robot Vacuum", "Hall"),
            ("input_select.mode", "House Mode", None, {"state": "Day", "options": ["Day", "Away"]}),
            ("person.ada", "Ada", None, {"state": "not_home"}),
            ("person.sam", "Sam", None, {"state": "home"}),
            ("zone.work", "Work", None, {"state": "0", "exposed": False}),
            ("sun.sun", "Sun", None, {"state": "above_horizon", "exposed": False}),
        ],
    )
    house.info = replace(house.info, components=frozenset({"logbook"}))
    return house


def read(text, house, me="person.ada", now=NOON, **settings):
    """Return the rule that a sentence asks for, with its calls, or the question about it."""
    view = Reader(house, **settings).view(me=me, now=now, people={"mum": "person.sam"})
    try:
        watch = next(watches(Hearing.of(text, view)), None)
        return at_once(rule_of(watch, view))[0] if isinstance(watch, meaning.Watch) else None
    except UnclearError as unclear:
        return question_for(unclear, view)
    except UnfitError:
        return None


@pytest.fixture
def house():
    return furnished()


@pytest.fixture
def reads(house):
    """`reads(text)` gives the read-back, the question, or None."""

    def reads(text, **options):
        found = read(text, house, **options)
        if isinstance(found, Question):
            return found.text
        return found and Wording(house).summary(found)

    return reads


class Simulation:
    """Stands in for `Home`. The watcher, its store and its wording are the real ones."""

    def __init__(self, store):
        self.now = NOON.timestamp()
        self.policy = Policy(HomeSettings())
        self.last_house = furnished()
        self.connected = True
        self.queue = Queue(store, lambda: self.now)
        self.watches = Watches(self.queue)
        self._record = []
        self._listeners = []
        self.restart()

    def restart(self):
        """Begin again from what is on the disk."""

        async def zone():
            return UTC

        sight = WatchedHome(self)
        self._listeners.clear()
        self.watcher = Watcher(self.watches, sight, zone, unqueued=None)
        self.queue.listeners[:] = [self.watcher.note_edit]
        sight.listen(self.watcher.changed)

    def stop(self):
        self._listeners.clear()

    def reconnect(self):
        self.last_house, self.connected = replace(self.last_house), True

    def listen(self, listener):
        self._listeners.append(listener)

    async def logbook(self, entity_id, since):
        return [e for e in self._record if e["entity_id"] == entity_id and e["when"] > since]

    async def watch(self, text, **fields):
        rule = read(text, self.last_house, now=datetime.fromtimestamp(self.now, UTC))
        summary = Wording(self.last_house).summary(rule)
        self.now += 0.001
        fields.setdefault("destination", Destination("telegram", "1"))
        watch = await self.watches.save(Watch(rule, summary=summary, **fields))
        await self.watcher.step()
        return watch

    def set(self, entity_id, state, **attributes):
        """Change an entity a second from now. A state of None removes it."""
        self.now += 1
        house = self.last_house
        old, new = house.states.pop(entity_id, None), None
        if state is None:
            del house.entries[entity_id]
        else:
            changed = old.last_changed if old and old.state == str(state) else self.now
            attributes = {**(old.attributes if old else {}), **attributes}
            new = house.states[entity_id] = State(entity_id, str(state), attributes, changed)
            house.entries.setdefault(entity_id, Entry(exposed=True))
            self._record.append({"entity_id": entity_id, "state": str(state), "when": self.now})
        for listener in self._listeners if self.connected else ():
            listener(old, new)

    async def wait(self, seconds):
        """Let time pass, stopping whenever the watcher asks to."""
        end = self.now + seconds
        while (due := await self.watcher.step()) <= end:
            assert due > self.now, "The watcher would spin."
            self.now = due
        self.now = end
        await self.watcher.step()

    async def wakes(self):
        """Take what has been queued."""
        await self.watcher.step()
        wakes = await self.queue.waiting(Kind.MESSAGE, Kind.ACTION)
        await self.queue.cancel([each.id for each in wakes])
        return wakes

    async def said(self):
        return [each.note for each in await self.wakes()]


@pytest.fixture
async def home(tmp_path):
    async with Store(tmp_path / "hestia.db") as store:
        yield Simulation(store)
