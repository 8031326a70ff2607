"""One house, in a running Home Assistant or in memory: arrange it, and look at it."""

import asyncio
import tempfile
import uuid
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import aiohttp

from evaluation.cases import Suite
from evaluation.facets import Snapshot, call_for, domain_of, read, read_list
from evaluation.memory.api import answer, reachable
from evaluation.memory.clock import settle
from evaluation.memory.home import MemoryHome
from hestia.demo.install import NEWEST, install
from hestia.demo.server import SIMULATOR, Server
from hestia.home.home import Home

SETTLE_TIMEOUT_S = 10
_MARKER = "evaluation.marker"
_BUSY = {("script", "on"), ("assist_satellite", "responding")}
_HELPERS = ("input_boolean", "input_number", "input_select", "counter")
_SENSORS = ("sensor", "binary_sensor")


class Stage:
    """The house of one suite."""

    def __init__(self, server: Any, suite: Suite) -> None:
        self.server = server
        self.suite = suite
        self.area_ids: dict[str, str] = {}
        self.entity_ids: set[str] = set()
        self._zone = ZoneInfo("UTC")
        self._start: Snapshot = {}

    async def prepare(self) -> None:
        """Send the people where they are, and note how the house starts."""
        send = self.send
        areas = await send("config/area_registry/list")
        self.area_ids = {area["name"]: area["area_id"] for area in areas}
        self._zone = ZoneInfo((await send("get_config"))["time_zone"])
        states = {state["entity_id"]: state for state in await send("get_states")}
        self.entity_ids = set(states)
        for person, place in self.suite.people.items():
            await self.post_state(person, place, states[person]["attributes"])
        self._start = await self.snapshot()

    async def send(self, command: str, **fields: Any) -> Any:
        """Return the result of a WebSocket command."""
        return await self.server.admin.send(command, **fields)

    def now(self) -> datetime:
        """Return the time in the house."""
        return datetime.now(self._zone)

    async def reset(self, given: Snapshot) -> Snapshot:
        """Put the house back as described, apply a case's starting states, and return it."""
        await self._call(SIMULATOR, "reset")
        current = await self.snapshot()
        for entity_id, facets in self._start.items():
            if domain_of(entity_id) in _HELPERS and current[entity_id] != facets:
                await self.change(entity_id, "state", facets["state"])
        for entity_id, facets in given.items():
            for name, value in facets.items():
                await self.change(entity_id, name, value, current.get(entity_id, {}).get(name))
        return await self.snapshot()

    async def change(self, entity_id: str, name: str, value: Any, current: Any = None) -> None:
        """Give one facet a value, through the service that a person would use."""
        domain = domain_of(entity_id)
        if domain in _SENSORS:
            await self._call(SIMULATOR, "set", entity_id=entity_id, state=value)
            return
        if domain == "todo":  # Labels are in lower case, and Home Assistant wants the exact text.
            items = (await self._lists([entity_id]))[entity_id]["items"]
            name = next((i["summary"] for i in items if i["summary"].casefold() == name), name)
        service, data = call_for(entity_id, name, value, current)
        await self._call(domain, service, entity_id=entity_id, **data)

    async def snapshot(self) -> Snapshot:
        """Return everything that can change, once scripts and announcements have ended."""
        async with asyncio.timeout(SETTLE_TIMEOUT_S):
            while True:
                states = await self.send("get_states")
                if not any((domain_of(s["entity_id"]), s["state"]) in _BUSY for s in states):
                    break
        snapshot = {s["entity_id"]: facets for s in states if (facets := read(s)) is not None}
        if lists := [s["entity_id"] for s in states if domain_of(s["entity_id"]) == "todo"]:
            for entity_id, found in (await self._lists(lists)).items():
                snapshot[entity_id] = read_list(found["items"])
        return snapshot

    async def catch_up(self, home: Home) -> None:
        """Return once Hestia has seen all that has happened here."""
        seen = asyncio.Event()
        # Changes arrive in order, so once Hestia has this one it has the rest too.
        stop = home.listen(lambda _, new: seen.set() if new and new.entity_id == _MARKER else None)
        await self.post_state(_MARKER, uuid.uuid4().hex, {})
        await asyncio.wait_for(seen.wait(), SETTLE_TIMEOUT_S)
        stop()

    async def post_state(self, entity_id: str, state: str, attributes: Mapping[str, Any]) -> None:
        """Write the state of an entity that has no device behind it."""
        async with aiohttp.request(
            "POST",
            f"{self.server.url}/api/states/{entity_id}",
            json={"state": state, "attributes": attributes},
            headers={"Authorization": f"Bearer {self.server.token}"},
            raise_for_status=True,
        ):
            pass

    async def _lists(self, entity_ids: list[str]) -> Any:
        data = {"entity_id": entity_ids, "status": ["needs_action", "completed"]}
        result = await self.send(
            "call_service",
            domain="todo",
            service="get_items",
            service_data=data,
            return_response=True,
        )
        return result["response"]

    async def _call(self, domain: str, service: str, **data: Any) -> None:
        await self.send("call_service", domain=domain, service=service, service_data=data)


class MemoryStage(Stage):
    """The same, with a `MemoryHome` for its server."""

    async def send(self, command: str, **fields: Any) -> Any:
        """Return the result of a WebSocket command."""
        return answer(self.server, command, fields)

    async def reset(self, given: Snapshot) -> Snapshot:
        """Put the house back. Here that undoes where the people are, too."""
        self.server.reset()
        for person, place in self.suite.people.items():
            self.server.set(person, place)
        for entity_id, facets in given.items():
            for name, value in facets.items():
                await self.change(entity_id, name, value, self._start.get(entity_id, {}).get(name))
        return await self.snapshot()

    async def catch_up(self, home: Home) -> None:
        """Return once Hestia has seen all that has happened here."""
        await settle()

    async def post_state(self, entity_id: str, state: str, attributes: Mapping[str, Any]) -> None:
        """Write the state of an entity."""
        self.server.set(entity_id, state)


@asynccontextmanager
async def open_memory_stage(suite: Suite) -> AsyncIterator[Stage]:
    """Build the house of a suite in memory."""
    stage = MemoryStage(MemoryHome(suite.house), suite)
    await stage.prepare()
    with reachable(stage.server):
        yield stage


@asynccontextmanager
async def open_stage(suite: Suite) -> AsyncIterator[Stage]:
    """Run Home Assistant with the house of a suite, installing it first if need be."""
    installation = await asyncio.to_thread(install, NEWEST, suite.house.config)
    with tempfile.TemporaryDirectory(prefix="hestia-evaluation-") as folder:
        server = Server(installation, Path(folder), suite.house)
        try:
            await server.start()
            if "person" in suite.house.config:  # Onboarding adds one who is not of the house.
                for owner in (await server.admin.send("person/list"))["storage"]:
                    await server.admin.send("person/delete", person_id=owner["id"])
            stage = Stage(server, suite)
            await stage.prepare()
            yield stage
        finally:
            server.kill()
