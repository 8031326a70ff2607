'''A real Home Assistant for tests.

The `hass` fixture is the demo house, shared by the whole run and reset before each test:

    async def test_the_light_follows(hass):
        hass.call("light.turn_on", "light.kitchen_ceiling", brightness=128)

        assert hass.state("light.kitchen_ceiling") == "on"
        assert hass.commands() == [
            {"entity_id": "light.kitchen_ceiling", "state": "on", "brightness": 128}
        ]

A module with a house of its own (see docs/reference/demo.md) overrides `hass_server`. Do that
too when tests edit the registries or stop the server, which a reset does not undo:

    HOUSE = """
    areas: [{name: Kitchen}]
    entities:
      - {id: light.kitchen, area: Kitchen, attributes: {brightness: 255}}
      - {id: light.slow, delay: 0.8}
      - {id: lock.back_door, stuck: true}
    config:
      group: {all: {entities: [light.kitchen, light.slow]}}
    expose: {group.all: true}
    """

    @pytest.fixture(scope="module", params=[NEWEST, OLDEST])
    def hass_server(request):
        with boot(HOUSE, version=request.param) as server:
            yield server

A test of understanding needs no boot: see `in_memory` below, and the `household` fixture.

Tests that use `hass_server` get the `real_ha` marker by themselves. Mark any other test that
boots Home Assistant with `@pytest.mark.real_ha`.

Every method blocks, and works with or without a running event loop. When the test's own loop has
to run meanwhile, use `await hass.admin.send(...)` or `await asyncio.to_thread(hass.restart)`.
'''

import asyncio
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from evaluation.memory.api import reachable
from evaluation.memory.home import MemoryHome
from hestia.demo.house import DEMO_HOUSE, House, load_house, parse_yaml
from hestia.demo.install import NEWEST, OLDEST, install
from hestia.demo.server import SIMULATOR, Server

__all__ = ["DEMO_HOUSE", "NEWEST", "OLDEST", "Hass", "boot", "in_memory"]


@contextmanager
def boot(house=DEMO_HOUSE, *, version=NEWEST, config="", filler=0, components=()):
    """Run Home Assistant, installing it first if need be.

    `house` is a path, YAML text, plain data or a `House`. `config` is more `configuration.yaml`,
    as text or data. `filler` adds that many entities. `components` are custom integrations.
    """
    house = house if isinstance(house, House) else load_house(house)
    house = house.with_config(parse_yaml(config) if isinstance(config, str) else config)
    installation = install(version, house.config, lambda step: sys.stderr.write(f"{step}\n"))
    with tempfile.TemporaryDirectory(prefix="hestia-hass-") as folder:
        hass = Hass(Server(installation, Path(folder), house.with_filler(filler), components))
        try:
            hass.start()
            yield hass
        finally:
            hass.kill()


@contextmanager
def in_memory(house=DEMO_HOUSE):
    """Stand in for `hass`, with no boot, where a test is about understanding and not about HA."""
    with reachable(home := MemoryHome(load_house(house))):
        yield home


def _wait(coroutine):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Hass:
    """A running Home Assistant. `url`, `token`, `folder`, `stop`, `kill`... are its server's."""

    def __init__(self, server):
        self._server = server
        self.version = server.installation.version

    def __getattr__(self, name):
        return getattr(self._server, name)

    @property
    def env(self):
        """The variables that point Hestia at this server."""
        return {"HASS_URL": self.url, "HASS_TOKEN": self.token}

    def start(self):
        """Start again on the same port, with the same tokens and the devices as described."""
        _wait(self._server.start())

    def restart(self):
        self.stop()
        self.start()

    def user_token(self, name="Guest", *, admin=False):
        """Create a user, by default no administrator, and return their token."""
        return _wait(self.admin.add_user(name, admin=admin))

    def ws(self, command, /, **fields):
        """Return the result of a WebSocket command, or raise `CommandError`."""
        return _wait(self.admin.send(command, **fields))

    def call(self, service, entity_id=None, /, *, response=False, **data):
        """Call `domain.service`. With `response=True`, return what the service returns."""
        domain, name = service.split(".")
        if entity_id:
            data["entity_id"] = entity_id
        return self.ws(
            "call_service", domain=domain, service=name, service_data=data, return_response=response
        ).get("response")

    def states(self):
        """Return every state object by its entity id."""
        return {state["entity_id"]: state for state in self.ws("get_states")}

    def state(self, entity_id):
        return self.states()[entity_id]["state"]

    def attributes(self, entity_id):
        return self.states()[entity_id]["attributes"]

    def wait_for(self, entity_id, state, timeout_s=30):
        """Block until an entity has this state."""
        deadline = time.monotonic() + timeout_s
        while (current := self.state(entity_id)) != state:
            assert time.monotonic() < deadline, f"{entity_id} is {current}, not {state}"
            time.sleep(0.05)

    def expose(self, entity_id, exposed=True):
        _wait(self.admin.expose({entity_id: exposed}))

    def set(self, entity_id, state=..., **fields):
        """Change a device from outside: `attributes`, `unavailable`, `stuck`, `fails`, `delay`."""
        self.call(
            f"{SIMULATOR}.set", entity_id, **fields, **({} if state is ... else {"state": state})
        )

    def commands(self, entity_id=None):
        """Return what reached the devices, or one device, since the last reset, obeyed or not."""
        commands = self.call(f"{SIMULATOR}.commands", response=True)["commands"]
        return [command for command in commands if entity_id in (None, command["entity_id"])]

    def reset(self):
        """Put the simulated devices back as described, and forget the commands."""
        self.call(f"{SIMULATOR}.reset")
