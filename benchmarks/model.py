"""A model that answers at once, in a process of its own so that it slows no client.

It says `WORDS`, one to a chunk. Asked to `BRIGHTEN` or to `DARKEN`, it first calls the tool that
both agents have. The reflex takes none of these sentences, so each reaches the model.
"""

import json
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from tests.support.model import DONE, USAGE, event

CHAT = "What do you make of the kitchen lights?"
GERMAN = "Was hältst du von den zwei Lampen in der Küche?"
BRIGHTEN = "Do your trick for brightening the kitchen."
DARKEN = "Do your trick for darkening the kitchen."
LIGHT = "light.kitchen_ceiling"
WORDS = [f"word{number} " for number in range(19)] + ["end."]

_SERVICES = {BRIGHTEN: "turn_on", DARKEN: "turn_off"}
_SAID = [
    event({"role": "assistant"}),
    *(event({"content": word}) for word in WORDS),
    event(None, "stop", usage=USAGE),
    DONE,
]


@dataclass(frozen=True, slots=True)
class Model:
    """Where the model listens. `GET <url>/last` gives the body of its latest request."""

    url: str
    name: str = "scripted"
    key: str = "scripted-model-key-0123456789"

    @property
    def environ(self) -> dict[str, str]:
        """The variables that point Hestia at it."""
        return {
            "HESTIA_MODEL_URL": self.url,
            "HESTIA_MODEL": self.name,
            "HESTIA_MODEL_KEY": self.key,
        }


@contextmanager
def scripted_model() -> Iterator[Model]:
    """Run the model."""
    with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
        command = [sys.executable, "-m", __name__, str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                yield Model(f"http://127.0.0.1:{listener.getsockname()[1]}/v1")
            finally:
                process.terminate()


def _answer(last: dict[str, Any]) -> list[bytes]:
    asked = last["content"] if last["role"] == "user" else ""
    for sentence, service in _SERVICES.items():
        if sentence in asked:
            arguments = json.dumps({"domain": "light", "service": service, "entity_id": LIGHT})
            function = {"name": "ha_call_service", "arguments": arguments}
            call = {"index": 0, "id": "call_0", "type": "function", "function": function}
            return [event({"tool_calls": [call]}), event(None, "tool_calls", usage=USAGE), DONE]
    return _SAID


def _app() -> web.Application:
    body = b""

    async def chat(request: web.Request) -> web.StreamResponse:
        nonlocal body
        body = await request.read()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        chunks = _answer(json.loads(body)["messages"][-1])
        with suppress(ConnectionResetError):  # The agent hangs up when its client does.
            await response.prepare(request)
            for chunk in chunks:
                await response.write(chunk)
        return response

    async def last(_: web.Request) -> web.Response:
        return web.Response(body=body)

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", chat), web.get("/v1/last", last)])
    return app


if __name__ == "__main__":
    web.run_app(_app(), sock=socket.socket(fileno=int(sys.argv[1])), backlog=512, print=None)
