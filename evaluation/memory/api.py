"""Home Assistant's API in front of a home in memory, in place of the network."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import Any
from unittest.mock import patch

import aiohttp
from yarl import URL

from evaluation.memory import past
from evaluation.memory.devices import Device, slug, unit_of, zone_of
from evaluation.memory.home import MemoryHome, described_services
from evaluation.memory.kinds import Values
from hestia.demo.install import NEWEST
from hestia.errors import CommandError

_ACKNOWLEDGED = ("ping", "supported_features", "subscribe_events", "subscribe_entities")


@contextmanager
def reachable(home: MemoryHome) -> Iterator[None]:
    """Answer what any aiohttp client sends to `home.url`. Other addresses work as ever."""
    session = aiohttp.ClientSession
    dial, request = session.ws_connect, session._request

    async def accept() -> _Socket:
        if not home.running:
            raise ConnectionRefusedError
        return _Socket(home)

    async def _request(self: Any, method: str, url: Any, **options: Any) -> Any:
        if camera := str(url).partition(f"{home.url}/api/camera_proxy/")[2].partition("?")[0]:
            return _Snapshot({"id": camera})
        if str(url).startswith(home.url):
            return _Response(_rest(home, str(url).removeprefix(home.url), options.get("json")))
        return await request(self, method, url, **options)

    def connect(self: Any, url: Any, **options: Any) -> Any:
        return accept() if str(url).startswith(home.url) else dial(self, url, **options)

    with patch.multiple(session, ws_connect=connect, _request=_request):
        yield


def answer(home: MemoryHome, command: str, fields: Values) -> Any:
    """Return the result of a WebSocket command. Raises `CommandError`."""
    if command in _ACKNOWLEDGED:
        return None
    if command == "call_service":
        response = home.call(f"{fields['domain']}.{fields['service']}", **fields["service_data"])
        asked = {"response": response} if fields.get("return_response") else {}
        return {"context": {"id": home.context}, **asked}
    if command.startswith("calendar/event/"):
        data = {key: fields[key] for key in ("uid", "event") if key in fields}
        home.calls.append((command, data))
        home.call("calendar.create_event", fields["entity_id"], **data)
        return None
    if command == "get_states":
        return list(home.states().values())
    if command == "config/entity_registry/get_entries":
        return {key: _entry(home.devices[key]) for key in fields["entity_ids"]}
    if command == "script/config":
        return {"config": home.devices[fields["entity_id"]].source}
    if command == "logbook/get_events" and "logbook" in home.house.config:
        since = datetime.fromisoformat(fields["start_time"]).timestamp()
        wanted = fields["entity_ids"]
        return [e for e in home.logbook if e["entity_id"] in wanted and e["when"] > since]
    if command in past.COMMANDS and past.COMMANDS[command][0] in home.house.config:
        return past.COMMANDS[command][1](home, fields)
    if command in _LISTS:
        return _LISTS[command](home)
    raise CommandError("unknown_command", "Unknown command.")


def _rest(home: MemoryHome, path: str, body: Any) -> Any:
    if path.startswith("/api/calendars/"):
        url = URL(path)
        span = {f"{end}_date_time": url.query[end] for end in ("start", "end")}
        found = home.call("calendar.get_events", url.name, with_ids=True, **span)
        return found[url.name]["events"] if found else None
    if path == "/api/intent/handle":
        home.calls.append((f"intent.{body['name']}", body["data"] | {"device": body["device_id"]}))
        names = [each.name for each in home.house.devices if slug(each.name) == body["device_id"]]
        rang = home.ring(names[0], body["data"].get("name", "timer"))
        return {"response_type": "action_done" if rang else "error"}
    for device in home.devices.values():
        key = device.values.get("id", device.id.partition(".")[2])
        if path == f"/api/config/{device.domain}/config/{key}":
            return dict(device.source)
    return None


def _place(part: Any) -> Values:
    return {"area_id": part.area and slug(part.area), "labels": list(map(slug, part.labels))}


def _entry(device: Device) -> Values | None:
    if device.domain in ("group", "sun", "zone"):
        return None
    spec = device.spec
    return _place(spec) | {
        "id": f"entry-{device.id}",
        "platform": device.platform,
        "unique_id": device.id.partition(".")[2],
        "options": {"conversation": {"should_expose": device.exposed}},
        "device_id": spec.device and slug(spec.device),
        "aliases": spec.aliases,
        "entity_category": spec.category,
        "hidden_by": "user" if spec.hidden else None,
    }


def _config(home: MemoryHome) -> Values:
    domains = {name.partition(".")[0] for name in described_services()}
    return {
        "location_name": "Home",
        "version": NEWEST,
        "state": "RUNNING",
        "time_zone": zone_of(home.house).key,
        "language": home.house.config.get("homeassistant", {}).get("language", "en"),
        "unit_system": {"temperature": unit_of(home.house)},
        "components": sorted(domains | home.house.config.keys()),
    }


def _services(home: MemoryHome) -> Values:
    scripts = {
        key: {"fields": (device.source or {}).get("fields", {}), "response": {"optional": True}}
        for key, device in home.devices.items()
        if key.startswith("script.")
    }
    services: Values = {}
    for name, description in (described_services() | scripts).items():
        domain, _, service = name.partition(".")
        services.setdefault(domain, {})[service] = description
    return services


def _named(key: str, part: Any) -> Values:
    return {key: slug(part.name), "name": part.name, "aliases": getattr(part, "aliases", [])}


_LISTS: dict[str, Any] = {
    "get_config": _config,
    "get_services": _services,
    "auth/current_user": lambda _: {"is_admin": True},
    "entity/source": lambda home: {k: {"domain": d.platform} for k, d in home.devices.items()},
    "homeassistant/expose_entity/list": lambda home: {
        "exposed_entities": {k: {"conversation": d.exposed} for k, d in home.devices.items()}
    },
    "config/label_registry/list": lambda home: [
        {"label_id": slug(name), "name": name} for name in home.house.labels
    ],
    "config/floor_registry/list": lambda home: [
        _named("floor_id", each) | {"level": each.level} for each in home.house.floors
    ],
    "config/area_registry/list": lambda home: [
        _named("area_id", each)
        | {"floor_id": each.floor and slug(each.floor), "labels": list(map(slug, each.labels))}
        for each in home.house.areas
    ],
    "config/device_registry/list": lambda home: [
        _named("id", each) | _place(each) for each in home.house.devices
    ],
}


class _Socket:
    """As much of aiohttp's WebSocket as Hestia uses."""

    def __init__(self, home: MemoryHome) -> None:
        self._home = home
        self._greetings = ["auth_ok", "auth_required"]
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._subscription = 0

    async def receive_json(self) -> Values:
        return {"type": self._greetings.pop()}

    async def send_json(self, _: Values) -> None:
        """Accept any token."""

    async def send_str(self, text: str) -> None:
        if not self._home.running:
            raise ConnectionResetError
        fields = json.loads(text)
        command, reply = fields["type"], {"id": fields["id"], "type": "result"}
        if command == "call_service":
            name = f"{fields['domain']}.{fields['service']}"
            self._home.calls.append((name, fields["service_data"]))
        try:
            self._send(reply | {"result": answer(self._home, command, fields)})
        except CommandError as err:
            self._send(reply | {"success": False, "error": {"code": err.code, "message": str(err)}})
        if command == "subscribe_entities":
            self._subscription = fields["id"]
            self._home.listeners.append(self._tell)
            self._tell({"a": self._home.packed})

    async def close(self) -> None:
        if self._subscription:
            self._home.listeners.remove(self._tell)

    async def __aiter__(self) -> AsyncIterator[aiohttp.WSMessage]:
        while text := await self._outbox.get():
            yield aiohttp.WSMessage(aiohttp.WSMsgType.TEXT, text, None)

    def _tell(self, event: Values | None) -> None:
        if event is None:
            self._outbox.put_nowait(None)
        else:
            self._send({"id": self._subscription, "type": "event", "event": event})

    def _send(self, message: Values) -> None:
        self._outbox.put_nowait(json.dumps(message))


class _Response(nullcontext[None]):
    """As much of aiohttp's response as Hestia uses."""

    def __init__(self, body: Values | None) -> None:
        super().__init__()
        self.status = 404 if body is None else 200
        self._body = {"message": "Resource not found"} if body is None else body

    async def __aenter__(self) -> Any:
        return self

    async def json(self) -> Values:
        return self._body


class _Snapshot(_Response):
    """A camera's picture, whose bytes are the camera's id."""

    content_type = "image/jpeg"

    async def read(self) -> bytes:
        return str(self._body["id"]).encode()
