"""Fill a `House` from one connection, and keep it current."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from hestia.background import wait_at_most
from hestia.home import wire
from hestia.home.connection import Connection
from hestia.home.house import Entry, House, State
from hestia.home.names import name_the_nameless

StateListener = Callable[[State | None, State | None], None]
"""Called with an entity's old and new state. One is None if it was added or removed."""

ENTRIES_PER_REQUEST = 1000
REFRESH_PAUSE_S = 0.1
EXPOSURE_POLL_S = 5

# What each event makes stale. Any user may subscribe to these.
_STALE_AFTER = {
    "area_registry_updated": "areas",
    "floor_registry_updated": "floors",
    "device_registry_updated": "devices",
    "label_registry_updated": "labels",
    "service_registered": "services",
    "service_removed": "services",
    "core_config_updated": "info",
    "component_loaded": "info",
}
_REGISTRIES: dict[str, tuple[str, Callable[[wire.Json], Any]]] = {
    "areas": ("config/area_registry/list", wire.area),
    "floors": ("config/floor_registry/list", wire.floor),
    "devices": ("config/device_registry/list", wire.device),
}
_LAYOUT_ATTRIBUTES = ("friendly_name", "device_class")


class Mirror:
    """Follows Home Assistant for the life of a connection."""

    def __init__(
        self, connection: Connection, on_change: StateListener, on_refresh: Callable[[], None]
    ) -> None:
        self.house = House()
        self._connection = connection
        self._on_change = on_change
        self._on_refresh = on_refresh
        self._stale = set(_STALE_AFTER.values())
        self._stale_entities: set[str] = set()
        self._work = asyncio.Event()
        self._synchronised = False

    async def synchronise(self) -> None:
        """Load everything. Subscribing comes first, so that no change falls in a gap."""
        subscribe = self._connection.subscribe
        for event, part in _STALE_AFTER.items():
            await subscribe("subscribe_events", partial(self._on_event, part), event_type=event)
        await subscribe("subscribe_events", self._on_entry, event_type="entity_registry_updated")
        await subscribe("subscribe_entities", self._on_states)
        await self._connection.request("ping")  # The first states arrive before this reply.
        await self._refresh()
        self._synchronised = True

    async def follow(self) -> NoReturn:
        """Reload whatever goes stale."""
        while True:
            # Exposing an entity that has no unique id fires no event, so that is polled.
            poll_s = max(EXPOSURE_POLL_S, len(self.house.states) / 400)
            await wait_at_most(self._work.wait(), poll_s)
            if self._work.is_set():
                await self._refresh()
                self._on_refresh()
                await asyncio.sleep(REFRESH_PAUSE_S)
            else:
                await self._load_exposure()

    def _on_event(self, part: str, _: wire.Json) -> None:
        self._stale.add(part)
        self._work.set()

    def _on_entry(self, event: wire.Json) -> None:
        self._stale_entities.add(event["data"]["entity_id"])
        self._work.set()

    def _on_states(self, event: wire.Json) -> None:
        states = self.house.states
        for entity_id, packed in event.get("a", {}).items():
            self._stale_entities.add(entity_id)
            self._work.set()
            self._store(states.get(entity_id), wire.new_state(entity_id, packed))
        for entity_id, diff in event.get("c", {}).items():
            if old := states.get(entity_id):
                self._store(old, wire.changed_state(old, diff))
        for entity_id in event.get("r", ()):
            if old := states.pop(entity_id, None):
                self.house.entries.pop(entity_id, None)
                self.house.layout += 1
                self._announce(old, None)

    def _store(self, old: State | None, new: State) -> None:
        self.house.states[new.entity_id] = new
        if old and any(old.attributes.get(k) != new.attributes.get(k) for k in _LAYOUT_ATTRIBUTES):
            self.house.layout += 1
            self._work.set()
        self._announce(old, new)

    def _announce(self, old: State | None, new: State | None) -> None:
        if self._synchronised:
            self._on_change(old, new)

    async def _refresh(self) -> None:
        starting = self.house.info.starting or not self._synchronised
        if await self._reload(starting=starting) and starting:
            # What came just before the end of the start has to be usable when that is known.
            await self._reload(starting=True)
            self.house.info = replace(self.house.info, starting=False)

    async def _reload(self, *, starting: bool) -> bool:
        """Return whether Home Assistant said that it has started. `starting` holds that back."""
        started = False
        self._work.clear()
        parts, self._stale = self._stale, set()
        entity_ids, self._stale_entities = self._stale_entities, set()
        for part in parts:
            value = await self._load(part)
            if part == "info":
                started = not value.starting
                value = replace(value, starting=value.starting or starting)
            if value != getattr(self.house, part):
                setattr(self.house, part, value)
                self.house.layout += part in _REGISTRIES
        await self._load_entries([each for each in entity_ids if each in self.house.states])
        name_the_nameless(self.house)
        return started

    async def _load(self, part: str) -> Any:
        request = self._connection.request
        if part == "info":
            return wire.info(await request("get_config"), await request("auth/current_user"))
        if part == "labels":
            labels = await request("config/label_registry/list")
            return {raw["label_id"]: raw["name"] for raw in labels}
        if part == "services":
            return {
                domain: {name: wire.service(raw) for name, raw in services.items()}
                for domain, services in (await request("get_services")).items()
            }
        command, read = _REGISTRIES[part]
        return {item.id: item for item in map(read, await request(command))}

    async def _load_entries(self, entity_ids: list[str]) -> None:
        unregistered = []
        for start in range(0, len(entity_ids), ENTRIES_PER_REQUEST):
            batch = entity_ids[start : start + ENTRIES_PER_REQUEST]
            found = await self._connection.request(
                "config/entity_registry/get_entries", entity_ids=batch
            )
            for entity_id in batch:
                if raw := found.get(entity_id):
                    self._record(entity_id, wire.entry(raw))
                else:
                    unregistered.append(entity_id)
        if unregistered:
            sources = await self._connection.request("entity/source")
            exposed = await self._exposed()
            for entity_id in unregistered:
                platform = sources.get(entity_id, {}).get("domain")
                self._record(entity_id, Entry(platform, entity_id in exposed))

    async def _load_exposure(self) -> None:
        exposed = await self._exposed()
        for entity_id, entry in list(self.house.entries.items()):
            if not entry.registered:
                self._record(entity_id, Entry(entry.platform, entity_id in exposed))

    async def _exposed(self) -> Collection[str]:
        """Return what is exposed. Only an administrator may ask; for others it is nothing."""
        if not self.house.info.admin:
            return ()
        found = await self._connection.request("homeassistant/expose_entity/list")
        return {key for key, to in found["exposed_entities"].items() if to.get("conversation")}

    def _record(self, entity_id: str, entry: Entry) -> None:
        if entity_id in self.house.states and self.house.entries.get(entity_id) != entry:
            self.house.entries[entity_id] = entry
            self.house.layout += 1
