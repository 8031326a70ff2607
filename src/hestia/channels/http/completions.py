"""`POST /v1/chat/completions`."""

import asyncio
import hashlib
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from hestia.agent.events import Event, Reply
from hestia.channels.host import Host
from hestia.channels.http.connections import Connections
from hestia.channels.http.discovery import model_id
from hestia.channels.http.errors import ApiError
from hestia.channels.http.idempotency import Attempts
from hestia.channels.http.parse import (
    MAX_BODY_BYTES,
    SESSION_ID_HEADER,
    SESSION_KEY_HEADER,
    ChatRequest,
    parse_chat,
)
from hestia.channels.http.turns import Turns, reply_of
from hestia.channels.http.wire import KEEPALIVE, CompletionWriter

IDEMPOTENCY_HEADER = "Idempotency-Key"
KEEPALIVE_S = 10.0
BODY_TIMEOUT_S = 60.0

_STREAM_HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-cache",
    "X-Accel-Buffering": "no",  # Otherwise nginx holds the stream back until it ends.
}


class Completions:
    """Answers chat requests, for every profile."""

    def __init__(self, turns: Turns, connections: Connections) -> None:
        self._turns = turns
        self._connections = connections
        self._attempts = Attempts()

    async def handle(self, request: web.Request, host: Host) -> web.StreamResponse:
        """Run one turn."""
        raw = await _read(request)
        chat = parse_chat(raw, request.headers)
        writer = CompletionWriter(chat.model or model_id(host.settings))
        if chat.stream:
            return await self._stream(request, host, chat, writer)
        fingerprint = _fingerprint(request, host, raw)
        if fingerprint and (attempt := self._attempts.find(fingerprint)):
            turn, headers = attempt.turn, attempt.headers
        else:
            turn, headers = self._turns.start(host, chat.request), chat.headers
            if fingerprint:
                self._attempts.add(fingerprint, turn, headers)
        self._connections.hold(request, turn)
        # If the client leaves, only this wait is cancelled. A retry can still collect the reply.
        await asyncio.wait([turn])
        return writer.response(reply_of(turn), headers)

    async def _stream(
        self, request: web.Request, host: Host, chat: ChatRequest, writer: CompletionWriter
    ) -> web.StreamResponse:
        events: asyncio.Queue[Event | None] = asyncio.Queue()
        early: list[Reply] = []

        def end_early(reply: Reply) -> None:
            early.append(reply)
            events.put_nowait(None)

        # A satellite speaks once the stream has ended, and need not wait for the records.
        on_reply = end_early if chat.request.origin.spoken else None
        turn = self._turns.start(host, chat.request, events.put, on_reply)
        turn.add_done_callback(lambda _: events.put_nowait(None))
        self._connections.hold(request, turn)
        response = web.StreamResponse(headers=_STREAM_HEADERS | chat.headers)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await response.write(writer.opening())
                last = await _relay(events, writer, response)
                reply = reply_of(turn) if turn.done() else early[0]
                await response.write_eof(last + writer.closing(reply))
                await asyncio.wait([turn])
        finally:
            if not early:
                turn.cancel()
        return response


async def _relay(
    events: asyncio.Queue[Event | None], writer: CompletionWriter, response: web.StreamResponse
) -> bytes:
    """Send events until the turn ends, and return the frames that are still to be sent."""
    while True:
        try:
            async with asyncio.timeout(KEEPALIVE_S if events.empty() else None):
                waiting = [await events.get()]
        except TimeoutError:
            await response.write(KEEPALIVE)
            continue
        waiting += (events.get_nowait() for _ in range(events.qsize()))
        frames = b"".join(writer.event(each) for each in waiting if each is not None)
        if any(each is None for each in waiting):
            return frames
        await response.write(frames)


async def _read(request: web.Request) -> bytes:
    try:
        if (request.content_length or 0) <= MAX_BODY_BYTES:
            # Most bodies come with their headers, and need no timer.
            async with asyncio.timeout(None if request.content.is_eof() else BODY_TIMEOUT_S):
                return await request.read()
    except TimeoutError as err:
        message = f"The request body took more than {BODY_TIMEOUT_S:g} s to arrive"
        raise ApiError(408, message, "body_timeout") from err
    except web.HTTPRequestEntityTooLarge:
        pass  # A chunked or compressed body shows its size only as it is read.
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError) as err:
        raise ApiError(400, "The request body cannot be read. Check its encoding") from err
    raise ApiError(413, f"Request body too large (max {MAX_BODY_BYTES} bytes)", "body_too_large")


def _fingerprint(request: web.Request, host: Host, raw: bytes) -> bytes | None:
    """Return what two requests share if one repeats the other. Without a key, none does."""
    if not request.headers.get(IDEMPOTENCY_HEADER):
        return None
    names = (IDEMPOTENCY_HEADER, SESSION_ID_HEADER, SESSION_KEY_HEADER)
    scope = [host.settings.profile, *(request.headers.get(name) for name in names)]
    return hashlib.sha256(ascii(scope).encode() + raw).digest()
