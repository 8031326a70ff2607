"""`/v1/household/…`: the features' services as JSON, for the page in Home Assistant."""

import asyncio

from aiohttp import web
from pydantic import ValidationError

from hestia.channels.host import Host
from hestia.channels.http.connections import Connections
from hestia.channels.http.errors import ApiError
from hestia.channels.http.household import activity, talk, wakes
from hestia.channels.http.household.changes import Changes
from hestia.channels.http.household.operation import Operation, Visit
from hestia.channels.http.turns import Turns
from hestia.errors import HestiaError, reworded

OPERATIONS: dict[str, type[Operation]] = {
    **talk.OPERATIONS,
    **wakes.OPERATIONS,
    **activity.OPERATIONS,
}


class Household:
    """Runs operations for whichever person the holder of the API key names."""

    def __init__(self, turns: Turns, connections: Connections) -> None:
        self._turns = turns
        self._connections = connections
        self._changes = Changes()
        self._editing = asyncio.Lock()

    async def operate(self, request: web.Request, host: Host) -> web.Response:
        """Answer `POST /v1/household/<operation>`."""
        kind = OPERATIONS.get(request.match_info["operation"])
        if kind is None:
            raise ApiError(404, "There is no such operation", "not_found")
        try:
            operation = kind.model_validate_json(await request.read() or "{}")
        except ValidationError as err:
            problem = err.errors()[0]
            param = ".".join(map(str, problem["loc"])) or None
            message = f"{param or 'The body'}: {reworded(problem['msg'])}"
            raise ApiError(400, message, "invalid", param=param) from err
        visit = Visit(host, operation.caller.origin(operation.chat), self._turns)
        if kind.for_admin and not visit.origin.manages_all:
            raise ApiError(403, "Only an administrator may do that", "forbidden")
        self._connections.forget(request.protocol)
        try:
            # One edit at a time, so that an item cannot change after its version was checked.
            async with self._editing if kind.edits else asyncio.Lock():
                return web.json_response(await operation.run(visit))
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

        await self._changes.report(host, send, lambda: self._turns.draining)
        return response
