"""The states of a house, and what calls do to them."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from evaluation.memory.devices import QUIRKS, Device, build
from evaluation.memory.kinds import POSITION, Values, complete
from evaluation.memory.services import ANSWERS, changes_for, invalid, listed
from hestia.demo.house import House
from hestia.demo.server import SIMULATOR
from hestia.errors import CommandError

SERVICES_FILE = Path(__file__).parent / "services.json"

_ACTIVE = ("on", "open", "unlocked", "home")
_ON_THE_WAY = {"locked": "locking", "unlocked": "unlocking", "open": "opening", "closed": "closing"}


@cache
def described_services() -> dict[str, Values]:
    """Return Home Assistant's own description of each service, by `domain.service`."""
    return dict(json.loads(SERVICES_FILE.read_text("utf-8")))


class MemoryHome:
    """A house in the demo's format. Its methods are those of the tests' real Home Assistant."""

    url = "http://127.0.0.1:9/memory"
    token = "token-of-the-home-in-memory"

    def __init__(self, house: House) -> None:
        self.house = house
        self.devices = build(house)
        self.calls: list[tuple[str, Values]] = []
        """What Hestia has called since the last reset: `domain.service`, and its data."""
        self.logbook: list[Values] = []
        self.recorded: dict[str, list[Values]] = {}
        """Each entity's states since the last reset, the first from long before."""
        self.packed: dict[str, Values] = {}
        """Each state as `subscribe_entities` sends it."""
        self.listeners: list[Callable[[Values | None], None]] = []
        """Each link is told of each event, and with None that it has ended."""
        self.running = True
        self.context = ""
        self._contexts = count()
        self._commands: list[Values] = []
        self._touched: set[str] = set()
        self._moving: dict[str, asyncio.TimerHandle] = {}
        for device in self.devices.values():
            self._publish(device)

    @property
    def env(self) -> dict[str, str]:
        """Return the variables that point Hestia at this home."""
        return {"HASS_URL": self.url, "HASS_TOKEN": self.token}

    def states(self) -> dict[str, Values]:
        """Return every state object by its entity id."""
        return {
            key: {"entity_id": key, "state": packed["s"], "attributes": packed["a"]}
            for key, packed in self.packed.items()
        }

    def state(self, entity_id: str) -> str:
        """Return an entity's state."""
        return str(self.packed[entity_id]["s"])

    def attributes(self, entity_id: str) -> Values:
        """Return an entity's attributes."""
        return dict(self.packed[entity_id]["a"])

    def commands(self, entity_id: str | None = None) -> list[Values]:
        """Return what reached the devices, or one device, since the last reset, obeyed or not."""
        return [each for each in self._commands if entity_id in (None, each["entity_id"])]

    def set(self, entity_id: str, state: Any = ..., **fields: Any) -> None:
        """Change an entity from outside: `attributes`, `unavailable`, `stuck`, `fails`, `delay`."""
        device, self.context = self.devices[entity_id], f"context-{next(self._contexts)}"
        device.quirks |= {key: fields[key] for key in QUIRKS if key in fields}
        given = {} if state is ... else {"state": state}
        self._report(device, fields.get("attributes", {}) | given)

    def reset(self) -> None:
        """Put the house back as described, and forget what was called."""
        while self._moving:
            self._moving.popitem()[1].cancel()
        for entity_id in sorted(self._touched):
            self.devices[entity_id].restore()
            self._report(self.devices[entity_id], {})
        for kept in (self._touched, self._commands, self.calls, self.logbook):
            kept.clear()
        self.recorded = {key: [each | {"lu": 0}] for key, each in self.packed.items()}

    def stop(self) -> None:
        """End every link, and take no new one until `running` is set again."""
        self.running = False
        for listener in self.listeners:
            listener(None)

    def call(self, name: str, entity_id: Any = None, /, **data: Any) -> Any:
        """Call `domain.service`, and return its response. Raises `CommandError`."""
        entity_ids = listed(entity_id or data.pop("entity_id", []))
        if name == f"{SIMULATOR}.set":
            return self.set(entity_ids[0], **data)
        if name == f"{SIMULATOR}.reset":
            return self.reset()
        self.context = f"context-{next(self._contexts)}"
        return self._call(name, entity_ids, data)

    def ring(self, device_name: str, title: str) -> bool:
        """Ring the satellite of a device, if it has timers of its own."""
        able = [d for d in self.devices.values() if d.values.get("timers")]
        for device in (found := [each for each in able if each.spec.device == device_name]):
            self._command(device, {"ringing": title})
        return bool(found)

    def _call(self, name: str, entity_ids: list[str], data: Values) -> Values:
        domain, _, service = name.partition(".")
        if domain == "script" and name in self.devices:
            return self._call("script.turn_on", [name], {})
        if name not in described_services():
            raise CommandError("not_found", f"Service {name} not found.")
        if name == "scene.apply":
            self._apply(data["entities"])
        response = {}
        for device in self._targets(domain, entity_ids):
            own = f"{device.domain}.{service}"
            if own not in described_services():
                continue
            if not _supports(device, own):
                raise invalid(f"Entity {device.id} does not support action {own}")
            if service in ANSWERS:
                response[device.id] = ANSWERS[service](device, data)
            else:
                self._serve(device, service, data)
        return response

    def _targets(self, domain: str, entity_ids: list[str]) -> Iterator[Device]:
        for device in (self.devices[key] for key in entity_ids if key in self.devices):
            if device.domain == "group":
                yield from self._targets(domain, device.members)
            elif domain in (device.domain, "homeassistant") and not device.quirks["unavailable"]:
                yield device

    def _serve(self, device: Device, service: str, data: Values) -> None:
        if device.domain == "scene":
            self._report(device, {"state": device.stamp()})
            self._apply(device.source["entities"])
        elif device.domain == "script":
            if service != "turn_off":
                self._run(device)
        elif device.members:
            if service == "toggle" and device.domain != "cover":
                service = "turn_off" if self.state(device.id) == "on" else "turn_on"
            if any(key.startswith("brightness_step") for key in data):
                data = {"brightness": changes_for(device, service, data).get("brightness", 0)}
            self._call(f"{device.domain}.{service}", device.members, data)
        else:
            was = device.values.get("group_members") or ()
            self._command(device, changes_for(device, service, data))
            if service in ("join", "unjoin"):
                self._regroup(device, [key for key in was if key != device.id])

    def _regroup(self, player: Device, others: list[str]) -> None:
        """Have a group's other players follow one that has joined them, or has left."""
        heard = {key: player.values.get(key) for key in ("state", "media_title", "group_members")}
        left = {"group_members": others * (len(others) > 1)}
        for key in player.values["group_members"][1:] or others:
            self._report(self.devices[key], heard if player.values["group_members"] else left)

    def _run(self, script: Device) -> None:
        """Make a script's calls. Its delays and conditions are passed over."""
        self._report(script, {"state": "on", "last_triggered": script.stamp()})
        for step in script.source["sequence"]:
            if name := step.get("action") or step.get("service"):
                data = step.get("data", {}) | step.get("target", {})
                self._call(name, listed(data.pop("entity_id", step.get("entity_id", []))), data)
        self._report(script, {"state": "off"})

    def _apply(self, entities: Values) -> None:
        for entity_id, wanted in entities.items():
            changes = dict(wanted) if isinstance(wanted, dict) else {"state": wanted}
            if isinstance(changes.get("state"), bool):
                changes["state"] = "on" if changes["state"] else "off"
            for device in self._targets("homeassistant", [entity_id]):
                if device.members:
                    self._apply(dict.fromkeys(device.members, changes))
                elif any(device.values.get(key) != value for key, value in changes.items()):
                    self._command(device, changes)

    def _command(self, device: Device, changes: Values) -> None:
        """Obey as well as this device does."""
        self._commands.append({"entity_id": device.id, **changes})
        if device.quirks["fails"]:
            raise CommandError("home_assistant_error", f"{device.spec.name} did not respond")
        if device.quirks["stuck"]:
            return
        if moving := self._moving.pop(device.id, None):
            moving.cancel()
        after = complete(device.domain, changes)
        travel_s = device.spec.travel if after.get("state") != device.values["state"] else 0
        if travel_s:
            self._report(device, {"state": _ON_THE_WAY.get(after["state"], "arming")})
        if wait_s := travel_s + device.quirks["delay"]:
            later = asyncio.get_running_loop().call_later
            self._moving[device.id] = later(wait_s, self._report, device, changes)
        else:
            self._report(device, changes)

    def _report(self, device: Device, changes: Values) -> None:
        self._touched.add(device.id)
        title = changes.get("media_content_id")
        device.values |= ({"media_title": title} if title else {}) | complete(
            device.domain, changes
        )
        self._publish(device)
        for group in self.devices.values():
            followed = (*group.members, *group.values.get("device_trackers", ()))
            if device.id in followed and group.domain != "scene":
                self._report(group, {})

    def _publish(self, device: Device) -> None:
        if device.members and device.domain != "scene":
            device.values |= _together([self.packed[k] for k in device.members if k in self.packed])
        for key in device.values.get("device_trackers", ())[:1]:
            device.values["state"] = self.state(key)
        attributes, old, now = device.shown(), self.packed.get(device.id), time.time()
        state = attributes.pop("state")
        if old and (old["s"], old["a"]) == (state, attributes):
            return
        changed = old["lc"] if old and old["s"] == state else now
        new = {"s": state, "a": attributes, "lc": changed, "lu": now, "c": self.context}
        self.packed[device.id] = new
        self.recorded.setdefault(device.id, []).append(new if old else new | {"lu": 0})
        if old and old["s"] != state:
            self.logbook.append({"entity_id": device.id, "state": state, "when": now})
        gone = [key for key in old["a"] if key not in attributes] if old else []
        for listener in self.listeners:
            listener({"c": {device.id: {"+": new, "-": {"a": gone}}}})


def _supports(device: Device, name: str) -> bool:
    filters = described_services()[name].get("target", {}).get("entity") or [{}]
    masks = filters[0].get("supported_features")
    return not masks or any((device.features or 0) & mask == mask for mask in masks)


def _together(members: list[Values]) -> Values:
    """Return the values of a group: active if any member is, with the mean of those that are."""
    active = [each for each in members if each["s"] in _ACTIVE]
    known = active or [each for each in members if each["s"] != "unavailable"] or members
    values = {"state": known[0]["s"] if known else None}
    for key in ("brightness", "color_temp_kelvin", "percentage", POSITION):
        among = members if key == POSITION else active
        if numbers := [each["a"][key] for each in among if each["a"].get(key) is not None]:
            values[key] = int(sum(numbers) / len(numbers))
    for key in ("color_mode", "hs_color"):
        values[key] = next((each["a"][key] for each in active if each["a"].get(key)), None)
    return values
