"""A scripted OpenAI-compatible model on loopback."""

import asyncio
import json
import threading
from collections import deque
from dataclasses import dataclass, field
from functools import partial

import pytest
from aiohttp import web

USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
DONE = b"data: [DONE]\n\n"
DROP = object()
"""As a piece of an answer, cuts the connection."""


@dataclass
class Pause:
    """As a piece of an answer, holds back the rest until `resume` is set."""

    reached: threading.Event = field(default_factory=threading.Event)
    resume: threading.Event = field(default_factory=threading.Event)
    abandoned: threading.Event = field(default_factory=threading.Event)
    """Set if the client hangs up during the pause."""


def event(delta=None, finish_reason=None, **extra):
    """Return one chunk of a stream, as it goes over the wire."""
    choice = {"index": 0, "delta": delta or {}, "finish_reason": finish_reason}
    chunk = {"object": "chat.completion.chunk", "choices": [choice], **extra}
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n".encode()


class Script:
    """Answers that wait for their requests."""

    def __init__(self):
        self._script = deque()
        self._otherwise = None

    def say(self, *pieces, finish_reason="stop", bytes_per_chunk=None):
        """Queue an answer in words. Each piece is text, a `Pause` or `DROP`."""
        self.raw(*_words(pieces, finish_reason), bytes_per_chunk=bytes_per_chunk)

    def always(self, *pieces):
        """Say this whenever nothing is queued."""
        self._otherwise = partial(_stream, _words(pieces, "stop"), None)

    def call(self, name, arguments=None, *, text=""):
        """Queue a tool call. Arguments given as a string are sent as they are."""
        self.calls((name, arguments or {}), text=text)

    def calls(self, *calls, text=""):
        """Queue several tool calls in one answer, each a name and its arguments."""
        pieces = [event({"role": "assistant", "content": text or None})]
        for index, (name, arguments) in enumerate(calls):
            sent = arguments if isinstance(arguments, str) else json.dumps(arguments)
            first = {"id": f"call_{index}", "function": {"name": name, "arguments": sent[:1]}}
            for fragment in (first, {"function": {"arguments": sent[1:]}}):
                pieces.append(event({"tool_calls": [{"index": index, **fragment}]}))
        self.raw(*pieces, event(finish_reason="tool_calls", usage=USAGE), DONE)

    def fail(self, status=500, message="The model is out of order."):
        """Queue an HTTP error."""
        self.respond({"error": {"message": message}}, status=status)

    def respond(self, body, *, status=200, headers=None):
        """Queue an answer that is not streamed: JSON, or a string as a web page."""
        self._script.append(_canned(status, body, headers))

    def raw(self, *pieces, bytes_per_chunk=None):
        """Queue a stream. Each piece is bytes, a `Pause` or `DROP`."""
        self._script.append(partial(_stream, pieces, bytes_per_chunk))

    def hang_up(self):
        """Queue a connection that closes before any response."""

        async def close(request):
            request.transport.close()
            return web.Response()

        self._script.append(close)

    def always_fail(self, status, body=None, headers=None):
        """Give this error whenever nothing is queued."""
        self._otherwise = _canned(status, body or {}, headers)

    def clear(self):
        """Drop what is still queued."""
        self._script.clear()

    def next_answer(self):
        return self._script.popleft() if self._script else self._otherwise


class ScriptedModel(Script):
    """Gives the queued answers in order, one to a request, and records the requests.

    It runs on its own thread, so it serves async tests, plain tests and subprocesses alike.

        async def test_lists_the_lights(model):
            model.call("ha_list_entities", {"domain": "light"})
            model.say("You have ", "three lights.")
            settings = load_settings(tmp_path, environ=model.environ)
            ...
            assert model.tool_results[0]["result"]["count"] == 3
            assert model.requests[0]["messages"][-1]["role"] == "user"

    A request with no answer queued gets what `always` set, or else a 500.
    """

    name = "scripted"
    key = "scripted-model-key-0123456789"

    def __init__(self):
        super().__init__()
        self.requests = []
        """The body of each chat request."""
        self.headers = []
        self.polls = []
        """The id and the key of each request for a status. These take queued answers too."""
        self._scripts = {}
        self._otherwise = _canned(500, {"error": {"message": "The script has run out."}})
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def environ(self):
        """The variables that point Hestia at this model."""
        return {
            "HESTIA_MODEL_URL": self.url,
            "HESTIA_MODEL": self.name,
            "HESTIA_MODEL_KEY": self.key,
            "HERMES_LITE_MAX_RETRIES": "0",
        }

    @property
    def tool_results(self):
        """The tool results in the latest request, parsed."""
        messages = self.requests[-1]["messages"]
        return [json.loads(each["content"]) for each in messages if each["role"] == "tool"]

    @property
    def asked(self):
        """The model that each request named."""
        return [request.get("model") for request in self.requests]

    @property
    def keys(self):
        """The key that each request carried."""
        return [each.get("Authorization", "").removeprefix("Bearer ") for each in self.headers]

    def of(self, name):
        """Return the script of one of the server's models, or of one key. It goes first."""
        return self._scripts.setdefault(name, Script())

    def routes(self):
        """Return more routes, in a subclass."""
        return []

    async def _start(self):
        app = web.Application(client_max_size=50_000_000)
        app.router.add_post("/v1/chat/completions", self._chat)
        app.router.add_get("/v1/status/{id}", self._status)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=512).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _chat(self, request):
        self.requests.append(body := await request.json())
        self.headers.append(request.headers)
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        scripts = [self._scripts.get(key), self._scripts.get(body.get("model")), self]
        answers = (script.next_answer() for script in scripts if script)
        return await next(filter(None, answers))(request)

    async def _status(self, request):
        self.polls.append((request.match_info["id"], request.headers.get("Authorization")))
        return await self.next_answer()(request)


def _words(pieces, finish_reason):
    body = [event({"content": each}) if isinstance(each, str) else each for each in pieces]
    return [event({"role": "assistant"}), *body, event(None, finish_reason, usage=USAGE), DONE]


def _canned(status, body, headers=None):
    async def respond(_request):
        if isinstance(body, str):
            return web.Response(text=body, status=status, headers=headers, content_type="text/html")
        return web.json_response(body, status=status, headers=headers)

    return respond


async def _stream(pieces, bytes_per_chunk, request):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for piece in pieces:
        if piece is DROP:
            # A client that has not yet read what came before would lose it with the connection.
            await asyncio.sleep(0.05)
            request.transport.close()
            break
        if isinstance(piece, Pause):
            await _hold(piece)
            continue
        size = bytes_per_chunk or len(piece)
        for start in range(0, len(piece), size):
            await response.write(piece[start : start + size])
            if bytes_per_chunk:
                await asyncio.sleep(0.001)
    return response


async def _hold(pause):
    pause.reached.set()
    try:
        while not pause.resume.is_set():
            await asyncio.sleep(0.005)
    except asyncio.CancelledError:
        pause.abandoned.set()
        raise


@pytest.fixture
def model():
    """A scripted model, for one test."""
    with ScriptedModel() as scripted:
        yield scripted
