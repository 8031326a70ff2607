"""`/v1/household/…`: the features' services as JSON, for the page in Home Assistant."""

import asyncio
from contextlib import nullcontext, suppress
from typing import TypeVar

from aiohttp import web
from pydantic import ValidationError

from hestia.channels.host import Host
from hestia.channels.http.connections import Connections
from hestia.channels.http.errors import ApiError
from hestia.channels.http.household import (
    activity,
    brain,
    guide,
    memory,
    routines,
    settings,
    talk,
    today,
    wakes,
    watches,
)
from hestia.channels.http.household.changes import Changes
from hestia.channels.http.household.operation import Envelope, Operation, Visit
from hestia.channels.http.profiles import Profiles
from hestia.channels.http.turns import Turns
from hestia.errors import HestiaError, reworded

E = TypeVar("E", bound=Envelope)

OPERATIONS: dict[str, type[Operation]] = {
    name: operation
    for module in (talk, today, wakes, watches, routines, activity, memory, guide, settings, brain)
    for name, operation in module.OPERATIONS.items()
}


class Household:
    """Runs operations for whichever person the holder of the API key names."""

    def __init__(self, profiles: Profiles, turns: Turns, connections: Connections) -> None:
        self._profiles = profiles
        self._turns = turns
        self._connections = connections
        self._changes = Changes()
        self._editing = asyncio.Lock()

    async def operate(self, request: web.Request, host: Host) -> web.Response:
        """Answer `POST /v1/household/<operation>`."""
        kind = OPERATIONS.get(request.match_info["operation"])
        if kind is None:
            raise ApiError(404, "There is no such operation", "not_found")
        body = await request.read() or b"{}"
        envelope = _parsed(Envelope, body)
        origin = envelope.caller.origin(envelope.chat)
        if kind.for_admin and not origin.manages_all:
            raise ApiError(403, "Only an administrator may do that", "forbidden")
        operation = _parsed(kind, body)
        self._connections.forget(request.protocol)
        try:
            # One edit at a time, so that an item cannot change after its version was checked.
            async with self._editing if kind.edits else nullcontext():
                host = await self._profiles.get(host.settings.profile)
                visit = Visit(host, origin, self._turns, self._profiles)
                # Half of a change to the settings would be worse than one that nobody waits for.
                work = operation.run(visit)
                return web.json_response(await (asyncio.shield(work) if kind.edits else work))
        except HestiaError as err:
            raise ApiError(422, str(err), "refused") from err
        finally:
            self._connections.renew(request.protocol)
            if kind.edits:
                self._changes.announce()

    async def events(self, request: web.Request, host: Host) -> web.StreamResponse:
        """Answer `GET /v1/household/events`, until the client goes or the server stops."""
        headers = {"Content-Type": "text/event-stream", "Cache-Control": "no-cache"}
        response = web.StreamResponse(headers=headers | {"X-Accel-Buffering": "no"})
        await response.prepare(request)

        async def send(event: str) -> None:
            self._connections.renew(request.protocol)
            await response.write(event.encode())

        def is_over(followed: Host) -> bool:
            return self._turns.draining or not self._profiles.serves(followed)

        with suppress(ApiError, ConnectionError):
            while not self._turns.draining:
                host = await self._profiles.get(host.settings.profile)
                await self._changes.report(host, send, is_over)
        return response


def _parsed(kind: type[E], body: bytes) -> E:
    try:
        return kind.model_validate_json(body)
    except ValidationError as err:
        problem = err.errors()[0]
        param = ".".join(map(str, problem["loc"])) or None
        message = f"{param or 'The body'}: {reworded(problem['msg'])}"
        raise ApiError(400, message, "invalid", param=param) from None  # It may quote a key.
