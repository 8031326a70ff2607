"""One streamed request to one OpenAI-compatible endpoint."""

import asyncio
import json
import math
import re
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import aiohttp

from hestia.models import responses
from hestia.models.answer import Answer
from hestia.models.catalog import Endpoint
from hestia.models.clock import Clock
from hestia.models.faults import CallError, Fault
from hestia.models.sse import EventParser

MAX_ANSWER_BYTES = 32_000_000
MAX_ANSWER_CHARS = 500_000
"""Of text, reasoning and arguments together."""
MAX_ERROR_BYTES = 16_384
MAX_DETAIL_CHARS = 200
MAX_RETRY_AFTER_S = 6 * 3600
MAX_STALE_CONNECTIONS = 2
POLL_S = 0.5
# Once the answer is whole, only its token counts and the end of the body are still to come.
TRAILER_S = 0.5

MORE_TIME = "Try again, or raise agent.turn_timeout (agent.voice_timeout for voice)."

_DONE = "[DONE]"
_EVENT_STREAM = re.compile(rb"(\xef\xbb\xbf)?\s*(data|event|id|retry|):")
_TOO_LONG = re.compile(
    r"(?i)context.{0,30}(length|size|window)|(prompt|input).{0,20}too long|maximum.{0,30}length"
)
_ENDLESS = "gave an answer with no end"
_AGAIN = "Try again."
_ANOTHER = "Choose another model."
_CHECK_URL = "Check its base_url, which usually ends in /v1."
_SEE_LOG = "See the model server's log."
_STATUSES = {
    401: (Fault.KEY, "Check the model's key."),
    402: (Fault.FORBIDDEN, "Check the credit of the model's key."),
    403: (Fault.FORBIDDEN, "Check the model's key."),
    404: (Fault.RETIRED, "Check the model's name, and that its base_url ends in /v1."),
    405: (Fault.REJECTED, _CHECK_URL),
    408: (Fault.SERVER, _AGAIN),
    410: (Fault.RETIRED, _ANOTHER),
    413: (Fault.TOO_LONG, "Say it in fewer words."),
    429: (Fault.THROTTLED, "Try again in a while."),
}


class Call:
    """One request. Whether to try again after a failure is the caller's decision."""

    def __init__(
        self, session: aiohttp.ClientSession, endpoint: Endpoint, key: str | None, clock: Clock
    ) -> None:
        self.answer = Answer()
        self._session = session
        self._endpoint = endpoint
        self._clock = clock
        self._options: dict[str, Any] = {
            "headers": {"Authorization": f"Bearer {key}"} if key else {},
            # `connect` covers the look-up of the name too, which is what hangs when offline.
            "timeout": aiohttp.ClientTimeout(total=None, connect=endpoint.connect_timeout_s),
            "allow_redirects": False,  # The key is for this endpoint alone.
        }

    async def stream(
        self, body: Mapping[str, Any], begin_s: float = math.inf, within_s: float = math.inf
    ) -> AsyncGenerator[str, None]:
        """Yield text as it arrives, and fill `answer`. Raises `CallError`.

        The answer must begin and end within the times given, whatever the endpoint's own limits.
        """
        answer, clock = self.answer, asyncio.get_running_loop().time
        end = clock() + within_s
        deadline = clock() + min(self._endpoint.first_token_timeout_s, begin_s)
        finished = False
        try:
            async with (
                self._post(body, deadline) as response,
                aclosing(_events(response, self._endpoint.url)) as events,
            ):
                waiting: deque[str] = deque()
                while waiting or (waiting := await _before(deadline, events)):
                    data, pieces = waiting.popleft(), answer.pieces
                    if data != _DONE and (text := answer.add(self._parse(data, body))):
                        yield text
                    if answer.chars > MAX_ANSWER_CHARS:
                        raise self._error(Fault.USELESS, _ENDLESS, _ANOTHER)
                    if not finished and (data == _DONE or answer.finish_reason):
                        finished, deadline = True, clock() + TRAILER_S
                    elif answer.pieces > pieces:
                        deadline = min(clock() + self._endpoint.idle_timeout_s, end)
        except (aiohttp.ClientError, TimeoutError) as err:
            if not finished and answer.pieces and clock() >= end:
                raise self._error(Fault.TIMEOUT, "did not finish in time", MORE_TIME) from err
            if not finished:
                raise self._broken(err, begin_s) from err
        if not finished:
            raise self._error(Fault.BROKEN, "broke off before it had finished", _AGAIN)
        if answer.finish_reason == "error":
            raise self._error(Fault.SERVER, "failed while it was answering", _AGAIN)
        if not (answer.pieces or answer.finish_reason):
            raise self._foreign()

    @asynccontextmanager
    async def _post(
        self, body: Mapping[str, Any], deadline: float
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        async with asyncio.timeout_at(deadline):
            response = await self._open(body)
            if response.status == 202:
                response = await self._poll(response)
        async with response:
            if response.status != 200:
                raise await self._refusal(response)
            yield response

    async def _open(self, body: Mapping[str, Any]) -> aiohttp.ClientResponse:
        """Send the request. llama-server closes connections that it has offered to keep."""
        url = f"{self._endpoint.url}/{'chat/completions' if 'messages' in body else 'responses'}"
        stale = 0
        while True:
            try:
                return await self._session.post(url, json=body, **self._options)
            except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError) as err:
                stale += 1
                if isinstance(err, aiohttp.ClientConnectorError) or stale > MAX_STALE_CONNECTIONS:
                    raise

    async def _poll(self, response: aiohttp.ClientResponse) -> aiohttp.ClientResponse:
        """Wait for a request that NIM has queued."""
        async with response:
            body = await _error_body(response)
        named = body.get("requestId") if isinstance(body, dict) else None
        request_id = response.headers.get("NVCF-REQID") or named
        if not isinstance(request_id, str) or not request_id.isascii():
            raise self._error(Fault.SERVER, "queued the request without an id", _AGAIN)
        url = f"{self._endpoint.url}/status/{quote(request_id, safe='')}"
        give_up = self._clock.now() + self._endpoint.first_token_timeout_s
        while self._clock.now() < give_up:
            await self._clock.sleep(POLL_S)
            response = await self._session.get(url, **self._options)
            if response.status not in (202, 404, 410):
                return response
            response.release()
            if response.status != 202:  # It is the request that is gone, and not the model.
                raise self._error(Fault.SERVER, "lost the request that it had queued", _AGAIN)
        raise TimeoutError

    def _parse(self, data: str, body: Mapping[str, Any]) -> dict[str, Any]:
        chunk = _json(data)
        if not isinstance(chunk, dict):
            raise self._foreign()
        if "messages" not in body:
            chunk = responses.chunk(chunk)
        if chunk.get("error") or chunk.get("object") == "error":
            detail = self._detail(chunk)
            fault = Fault.TOO_LONG if _TOO_LONG.search(detail) else Fault.SERVER
            raise self._error(fault, "reported an error", _AGAIN, detail=detail)
        return chunk

    async def _refusal(self, response: aiohttp.ClientResponse) -> CallError:
        status = response.status
        if 300 <= status < 400:
            problem = f"answered with a redirect ({status})"
            return self._error(Fault.REJECTED, problem, "Set its base_url to the final address.")
        detail = self._detail(await _error_body(response))
        otherwise = (Fault.SERVER if status >= 500 else Fault.REJECTED, _SEE_LOG)
        too_long = status in (400, 422, 500) and _TOO_LONG.search(detail)
        fault, advice = _STATUSES.get(413 if too_long else status, otherwise)
        wait_s = self._retry_after_s(response.headers.get("Retry-After", ""))
        return self._error(
            fault, f"answered {status}", advice, status=status, detail=detail, retry_after_s=wait_s
        )

    def _retry_after_s(self, header: str) -> float | None:
        try:
            if re.fullmatch(r"\d+(\.\d+)?", header):
                seconds = float(header)
            else:
                seconds = parsedate_to_datetime(header).timestamp() - self._clock.wall()
        except (ValueError, OverflowError):
            return None
        return min(seconds, MAX_RETRY_AFTER_S) if seconds > 0 else None

    def _detail(self, body: object) -> str:
        """Return a server's own words for an error, as one short line without a key."""
        if isinstance(body, list) and body:
            body = body[0]
        while isinstance(body, dict):
            body = next(filter(None, map(body.get, ("error", "message", "detail", "title"))), None)
        if isinstance(body, list):
            body = json.dumps(body)  # A validation error, which names the field at fault.
        if not isinstance(body, str):
            return ""
        for key in self._endpoint.keys:
            body = body.replace(key, "[key]")
        words = "".join(char if char.isprintable() else " " for char in body).split()
        return " ".join(words)[:MAX_DETAIL_CHARS].rstrip(".")

    def _broken(self, err: Exception, share_s: float) -> CallError:
        if isinstance(err, aiohttp.ClientSSLError):
            return self._error(
                Fault.UNREACHABLE,
                "has no secure connection that can be trusted",
                "Check its certificate, and whether it speaks http or https.",
            )
        if isinstance(err, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
            advice = "Check that its server is running."
            return self._error(Fault.UNREACHABLE, "cannot be reached", advice)
        if not isinstance(err, TimeoutError):
            return self._error(Fault.BROKEN, "broke off before it had finished", _AGAIN)
        if self.answer.pieces:
            problem = f"went silent for {self._endpoint.idle_timeout_s:g} s"
            return self._error(Fault.TIMEOUT, problem, _AGAIN)
        limit_s = self._endpoint.first_token_timeout_s
        problem = f"did not begin to answer within {round(min(limit_s, share_s), 2):g} s"
        advice = MORE_TIME if share_s < limit_s else "Try again, or raise its first_token_timeout."
        return self._error(Fault.TIMEOUT, problem, advice)

    def _foreign(self) -> CallError:
        return self._error(Fault.REJECTED, "sent what is not a chat completion", _CHECK_URL)

    def _error(self, fault: Fault, problem: str, advice: str, **facts: Any) -> CallError:
        return CallError(self._endpoint.url, fault, problem, advice, **facts)


async def _error_body(response: aiohttp.ClientResponse) -> object:
    raw = b""
    with suppress(aiohttp.ClientError, TimeoutError):
        async with asyncio.timeout(TRAILER_S):
            while more := await response.content.read(MAX_ERROR_BYTES - len(raw)):
                raw += more
    return _json(raw)


async def _events(response: aiohttp.ClientResponse, url: str) -> AsyncGenerator[list[str], None]:
    """Yield the data of the events that came together. A whole completion counts as one."""
    parser = EventParser()
    start = bytearray()
    streaming = False
    async for chunk in response.content.iter_any():
        if response.content.total_bytes > MAX_ANSWER_BYTES:
            raise CallError(url, Fault.USELESS, _ENDLESS, _ANOTHER)
        if not streaming:
            # The bytes decide, because servers and proxies mislabel both kinds of body.
            start += chunk
            if not _EVENT_STREAM.match(start):
                continue
            streaming, chunk = True, bytes(start)
        if events := parser.feed(chunk):
            yield events
    if streaming:
        # An event that was cut short is a broken stream, and not a foreign one.
        yield [data for data in parser.close() if data == _DONE or _json(data) is not None]
    elif whole := start.decode("utf-8-sig", "replace").strip():
        yield [whole, _DONE]


async def _before(deadline: float, events: AsyncIterator[list[str]]) -> deque[str]:
    async with asyncio.timeout_at(deadline):
        return deque(await anext(events, None) or ())


def _json(data: str | bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None
