"""The least that an agent outside Home Assistant can cost: two hops and the service call.

`floor_agent` posts a sentence here. This process understands nothing, checks nothing and stores
nothing: it switches the kitchen's lights over a WebSocket, and answers when the call has returned.
"""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import aiohttp
from aiohttp import web

from benchmarks.stage import KITCHEN_LIGHTS, Socket, socket_to

AGENT = "conversation.floor"
COMPONENT = Path(__file__).with_name("floor_agent")


def config_for(listener: socket.socket) -> dict:
    """Return the part of Home Assistant's configuration that sets up the agent."""
    return {COMPONENT.name: {"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}}


@contextmanager
def running(listener: socket.socket, hass: Mapping[str, str]) -> Iterator[None]:
    """Answer on `listener`, from a process of its own as Hestia does."""
    command = [sys.executable, "-m", __name__, str(listener.fileno())]
    with subprocess.Popen(command, pass_fds=[listener.fileno()], env=hass) as process:
        try:
            yield
        finally:
            process.terminate()


class _Switch:
    """Logs in at the first sentence: Home Assistant drops a socket that nobody reads."""

    def __init__(self) -> None:
        self._held = AsyncExitStack()
        self._hass: Socket | None = None

    async def answer(self, request: web.Request) -> web.Response:
        if self._hass is None:
            session = await self._held.enter_async_context(aiohttp.ClientSession())
            link = socket_to(session, os.environ["HASS_URL"], os.environ["HASS_TOKEN"])
            self._hass = await self._held.enter_async_context(link)
        service = "turn_on" if " on " in await request.text() else "turn_off"
        data = {"entity_id": KITCHEN_LIGHTS}
        await self._hass.send("call_service", domain="light", service=service, service_data=data)
        return web.Response(text="Done.")

    async def close(self, _: web.Application) -> None:
        await self._held.aclose()


if __name__ == "__main__":
    server, switch = web.Application(), _Switch()
    server.on_cleanup.append(switch.close)
    server.router.add_post("/", switch.answer)
    web.run_app(server, sock=socket.socket(fileno=int(sys.argv[1])), print=None)
