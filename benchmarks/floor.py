"""The least that an agent outside Home Assistant can cost: two hops and the service call.

`floor_agent` posts a sentence here. This process understands nothing, checks nothing and stores
nothing: it switches the kitchen's lights over a WebSocket, and answers when the call has returned.
"""

import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import aiohttp
from aiohttp import web

from benchmarks.stage import KITCHEN_LIGHTS, Socket, socket_to

AGENT = "conversation.floor"
COMPONENT = Path(__file__).with_name("floor_agent")

_HASS = web.AppKey("hass", Socket)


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


async def _link(app: web.Application) -> AsyncIterator[None]:
    url, token = os.environ["HASS_URL"], os.environ["HASS_TOKEN"]
    async with aiohttp.ClientSession() as session, socket_to(session, url, token) as app[_HASS]:
        yield


async def _switch(request: web.Request) -> web.Response:
    service = "turn_on" if " on " in await request.text() else "turn_off"
    data = {"entity_id": KITCHEN_LIGHTS}
    await request.app[_HASS].send(
        "call_service", domain="light", service=service, service_data=data
    )
    return web.Response(text="Done.")


if __name__ == "__main__":
    server = web.Application()
    server.cleanup_ctx.append(_link)
    server.router.add_post("/", _switch)
    web.run_app(server, sock=socket.socket(fileno=int(sys.argv[1])), print=None)
