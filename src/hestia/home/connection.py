"""One authenticated WebSocket to Home Assistant."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import aiohttp

from hestia.advice import Advice
from hestia.config.home import HomeSettings
from hestia.errors import CommandError, HomeAuthError, HomeUnreachableError
from hestia.logs import REDACTED

_LOGGER = logging.getLogger(__name__)

HANDSHAKE_TIMEOUT_S = 10
REQUEST_TIMEOUT_S = 30
# Home Assistant hangs up on a message of 4 MiB, which would cost every other turn its link.
MAX_COMMAND_BYTES = 1_000_000
_PROXY_HAS_NO_ANSWER = (502, 503, 504)

EventHandler = Callable[[Any], None]


class Connection:
    """Sends commands, and hands each subscription its events."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, token: str | None) -> None:
        self._socket = socket
        self._token = token
        self._ids = count(1)
        self._sending = asyncio.Lock()
        self._replies: dict[int, asyncio.Future[Any]] = {}
        self._handlers: dict[int, EventHandler] = {}
        self.reader = asyncio.create_task(self._read())
        """Ends when the link does."""

    async def request(self, command: str, /, **fields: Any) -> Any:
        """Send a command and return its result."""
        return await self._exchange({"type": command, **fields}, None)

    async def subscribe(self, command: str, handler: EventHandler, **fields: Any) -> None:
        """Send a command whose events go to `handler` for as long as the link lasts."""
        await self._exchange({"type": command, **fields}, handler)

    async def _exchange(self, message: Mapping[str, Any], handler: EventHandler | None) -> Any:
        reply = asyncio.get_running_loop().create_future()
        number = 0
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT_S):
                # Ids must reach Home Assistant in rising order.
                async with self._sending:
                    number = next(self._ids)
                    text = _encode({**message, "id": number})
                    if self.reader.done():
                        raise dropped()
                    self._replies[number] = reply
                    if handler:
                        self._handlers[number] = handler
                    await self._socket.send_str(text)
                return await reply
        except TimeoutError as err:
            raise HomeUnreachableError("Home Assistant did not answer. Is it overloaded?") from err
        except (aiohttp.ClientError, OSError) as err:
            raise dropped() from err
        finally:
            self._replies.pop(number, None)

    async def _read(self) -> None:
        try:
            async for frame in self._socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    break
                payload = json.loads(frame.data)
                for message in payload if isinstance(payload, list) else (payload,):
                    self._dispatch(message)
        except Exception:
            # A mirror that missed a message is wrong. Ending the link makes it start afresh.
            _LOGGER.exception("Could not follow a message from Home Assistant")
        finally:
            self._handlers.clear()  # Or a circle keeps the old mirror until a full collection.
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_exception(dropped())

    def _dispatch(self, message: Mapping[str, Any]) -> None:
        if message["type"] == "event":
            if handler := self._handlers.get(message["id"]):
                handler(message["event"])
            return
        reply = self._replies.get(message["id"])
        if reply is None or reply.done():
            return
        if message.get("success", True):
            reply.set_result(message.get("result"))
        else:
            text = message["error"]["message"]
            text = text.replace(self._token, REDACTED) if self._token else text
            reply.set_exception(CommandError(message["error"]["code"], text))


def _encode(message: Mapping[str, Any]) -> str:
    """Return JSON that Home Assistant can parse. It hangs up on any other."""
    try:
        text = json.dumps(message, allow_nan=False, ensure_ascii=False)
        size = len(text.encode())
        json.loads(text, parse_int=_within_64_bits)
    except (TypeError, ValueError) as err:
        raise CommandError("invalid_format", "The data is not plain JSON.") from err
    if size > MAX_COMMAND_BYTES:
        raise CommandError("invalid_format", "The data is too large.")
    return text


def _within_64_bits(digits: str) -> None:
    if not -(2**63) <= int(digits) < 2**63:
        raise ValueError("too large a number")


def dropped() -> HomeUnreachableError:
    """Return the error for a link that has ended."""
    return HomeUnreachableError("The link to Home Assistant dropped. Is it restarting?")


@asynccontextmanager
async def connect(
    session: aiohttp.ClientSession, settings: HomeSettings, heartbeat_s: float
) -> AsyncIterator[Connection]:
    """Open and authenticate a link. It ends if a ping goes unanswered."""
    socket = await _open(session, settings, heartbeat_s)
    connection = Connection(socket, settings.token)
    try:
        await connection.request("supported_features", features={"coalesce_messages": 1})
        yield connection
    finally:
        connection.reader.cancel()
        await _close(socket)


async def _close(socket: aiohttp.ClientWebSocketResponse) -> None:
    try:
        async with asyncio.timeout(1):
            await socket.close()
    except TimeoutError:
        _LOGGER.debug("Home Assistant did not acknowledge the end of the link")


async def _open(
    session: aiohttp.ClientSession, settings: HomeSettings, heartbeat_s: float
) -> aiohttp.ClientWebSocketResponse:
    url = settings.url
    try:
        async with asyncio.timeout(HANDSHAKE_TIMEOUT_S):
            socket = await session.ws_connect(
                f"{url}/api/websocket",
                heartbeat=heartbeat_s,
                max_msg_size=0,  # The states of a large house exceed aiohttp's default.
                ssl=settings.verify_ssl,
            )
            try:
                await _authenticate(socket, settings)
            except BaseException:
                await _close(socket)
                raise
    except aiohttp.ClientSSLError as err:
        raise HomeUnreachableError(
            f"No secure link to {url}. Check http or https in HASS_URL, "
            "or set HASS_VERIFY_SSL=false for a self-signed certificate."
        ) from err
    except (aiohttp.ClientResponseError, TypeError, ValueError, KeyError) as err:
        if getattr(err, "status", None) in _PROXY_HAS_NO_ANSWER:
            raise _no_answer(url) from err
        raise HomeUnreachableError(
            f"{url} does not answer as Home Assistant. {Advice.CHECK_PROXY}"
        ) from err
    except (aiohttp.ClientError, OSError) as err:
        raise _no_answer(url) from err
    return socket


def _no_answer(url: str) -> HomeUnreachableError:
    return HomeUnreachableError(f"No answer from Home Assistant at {url}. {Advice.CHECK_HOME}")


async def _authenticate(socket: aiohttp.ClientWebSocketResponse, settings: HomeSettings) -> None:
    if (await socket.receive_json())["type"] != "auth_required":
        raise ValueError("unexpected greeting")
    await socket.send_json({"type": "auth", "access_token": settings.token})
    if (await socket.receive_json())["type"] != "auth_ok":
        raise HomeAuthError(f"Home Assistant refuses the token. {Advice.RENEW_TOKEN}")
