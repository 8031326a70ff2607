"""The route `/mcp`, and the two keys that open nothing else."""

import asyncio
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hmac import compare_digest

from aiohttp import web

from hestia.agent.events import Reply
from hestia.channels.host import Host
from hestia.channels.http.connections import Connections
from hestia.channels.http.errors import ApiError
from hestia.channels.http.turns import Turns, reply_of
from hestia.channels.mcp.tools import ServedTools
from hestia.errors import ConfigError, ToolError
from hestia.tools.mcp.sdk import load_with_sdk


def sent_key(request: web.Request) -> str:
    """Return a request's key. Home Assistant can send one only as the password in an address."""
    scheme, _, sent = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return b64decode(sent).decode().partition(":")[2]
    return sent.strip() if scheme.lower() == "bearer" else ""


def sends(request: web.Request, key: str | None) -> bool:
    """Return whether a request holds a key."""
    sent = sent_key(request)
    return key is not None and sent.isascii() and compare_digest(sent, key)


async def handle(
    request: web.Request, host: Host, turns: Turns, connections: Connections
) -> web.Response:
    """Answer a client that has been let in."""

    async def run_turn(work: Callable[[], Awaitable[Reply]]) -> Reply:
        try:
            turn = turns.run(work)
        except ApiError as err:
            raise ToolError(f"{err}. Nothing was done.") from err
        connections.hold(request, turn)
        await asyncio.wait([turn])
        return reply_of(turn)

    try:
        server = await load_with_sdk("hestia.channels.mcp.server")
    except ConfigError as err:
        raise ApiError(501, str(err)) from err
    tools = ServedTools(host, run_turn, read_only=sends(request, host.settings.api.read_key))
    response: web.Response = await server.answer(request, tools)
    return response
