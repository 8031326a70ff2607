"""The client of the server's HTTP API. It keeps nothing between requests."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import aiohttp
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from yarl import URL

from .connection import Connection
from .errors import ApiError, Category, NotSentError, RefusedError, UntrustedError
from .wire import MAX_BODY_BYTES, Receipt, events, parse_object, streamed_text, whole_text

HEALTH_STATES = ("ok", "degraded")
PROBE_TIMEOUT_S = 10.0
CONNECT_TIMEOUT_S = 5.0
MIN_STREAM_TIMEOUT_S = 300.0
SILENCE_S = 50.0
"""Hestia's stream of changes says something every 20 s."""
MAX_HOUSEHOLD_BYTES = 12_000_000

_SESSION_HEADER = "X-Hermes-Session-Id"
_SESSION_ID = re.compile(r"[\w.:@-]{1,256}", re.ASCII)
_VERSION = re.compile(r"\d[\w.+-]{0,31}", re.ASCII)
_NO_CONTACT = (Category.UNREACHABLE, Category.TIMEOUT)
_STATUS_CATEGORIES: dict[int, Category] = {
    HTTPStatus.UNAUTHORIZED: Category.AUTH,
    HTTPStatus.FORBIDDEN: Category.AUTH,
    HTTPStatus.NOT_FOUND: Category.UNSUPPORTED,
    HTTPStatus.METHOD_NOT_ALLOWED: Category.UNSUPPORTED,
    HTTPStatus.NOT_IMPLEMENTED: Category.UNSUPPORTED,
}
_HOUSEHOLD_LIMITS = aiohttp.ClientTimeout(total=MIN_STREAM_TIMEOUT_S, connect=CONNECT_TIMEOUT_S)
_REFUSALS = (400, 403, 409, 410, 413, 422, 429)
# Old releases have no /v1/health, and a proxy may want the key for everything under /v1.
_NO_PUBLIC_HEALTH = (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


@dataclass(frozen=True, slots=True)
class Server:
    """Which program answers."""

    is_hestia: bool = False
    version: str | None = None


@dataclass(frozen=True, slots=True)
class ChatRequest:
    """One turn, as it is sent."""

    model: str
    messages: Sequence[Mapping[str, str]]
    metadata: Mapping[str, str]
    session_id: str | None
    silence_timeout_s: float


class Client:
    """Talks to one profile of one server, and follows no redirect."""

    def __init__(self, hass: HomeAssistant, connection: Connection) -> None:
        """Use Home Assistant's shared session."""
        self._session = async_get_clientsession(hass, connection.verify_ssl)
        self._connection = connection
        self._url = connection.url
        key = connection.api_key
        self._credentials = {"Authorization": f"Bearer {key}"} if key else {}
        pin = bytes.fromhex(connection.fingerprint.replace(":", ""))
        self._ssl = aiohttp.Fingerprint(pin) if pin else True

    async def fingerprint(self) -> str:
        """Return that of the certificate which the server shows, or "". No request is sent."""
        nobodys = aiohttp.Fingerprint(bytes(32))
        with suppress(aiohttp.ClientError, OSError):
            try:
                async with asyncio.timeout(PROBE_TIMEOUT_S):
                    await self._session.head(self._url, ssl=nobodys)
            except aiohttp.ServerFingerprintMismatch as err:
                return err.got.hex(":").upper()
        return ""

    async def probe(self) -> Server:
        """Check that the server is a Hermes Agent or a Hestia, and that it takes the key."""
        server = await self._verify_route() or await self._identify()
        match await self._get_privately("v1/models"):
            case {"data": list() as models} if server or any(map(_is_hermes_model, models)):
                return server or Server()
        raise ApiError(Category.MALFORMED)

    async def health(self) -> str:
        """Return `ok` or `degraded`. Not every server can tell."""
        await self._verify_route()
        status = (await self._get_privately("health/detailed")).get("status")
        if status not in HEALTH_STATES:
            raise ApiError(Category.MALFORMED)
        return str(status)

    async def chat(self, request: ChatRequest, receipt: Receipt) -> AsyncGenerator[str]:
        """Yield the reply, and fill in `receipt`.

        There is one POST, whatever happens: a tool may have run before the first byte came back.
        """
        try:
            await self._verify_route()
        except ApiError as err:
            raise NotSentError(err.category, err.reason) from None
        body = {
            "model": request.model,
            "messages": request.messages,
            "metadata": request.metadata,
            "stream": True,
        }
        session = {_SESSION_HEADER: request.session_id} if request.session_id else {}
        timeout = aiohttp.ClientTimeout(
            total=max(MIN_STREAM_TIMEOUT_S, request.silence_timeout_s),
            connect=CONNECT_TIMEOUT_S,
            sock_read=request.silence_timeout_s,
        )
        url = self._url / "v1/chat/completions"
        async with self._request(url, self._credentials | session, timeout, body) as response:
            self._require_success(response)
            if _SESSION_ID.fullmatch(returned := response.headers.get(_SESSION_HEADER, "")):
                receipt.session_id = returned
            if response.headers.get("X-Hermes-Completed", "").lower() == "false":
                raise ApiError(Category.SERVER)
            if response.content_type == "text/event-stream":
                chunks = _chunks(response, request.silence_timeout_s)
                async for text in streamed_text(chunks, receipt):
                    yield text
            else:
                yield whole_text(await _read_object(response, request.silence_timeout_s), receipt)

    async def household(self, operation: str, body: Mapping[str, Any]) -> dict[str, Any]:
        """Run one of Hestia's household operations. Raises `RefusedError` with Hestia's reason."""
        await self._verify_route()
        url, limits = self._url / "v1/household" / operation, _HOUSEHOLD_LIMITS
        async with self._request(url, self._credentials, limits, body) as response:
            if response.status not in _REFUSALS:
                self._require_success(response)
            answer = await _read_object(response, limit=MAX_HOUSEHOLD_BYTES)
        match answer:
            case _ if response.status == HTTPStatus.OK:
                return answer
            case {"error": {"code": str(code), "message": str(message)}}:
                raise RefusedError(code, message)
        raise ApiError(Category.MALFORMED)

    async def household_changes(self) -> AsyncGenerator[list[str]]:
        """Yield the topics that have changed, and all of them at first, while Hestia runs."""
        await self._verify_route()
        url, limits = self._url / "v1/household/events", aiohttp.ClientTimeout(sock_read=SILENCE_S)
        async with self._request(url, self._credentials, limits) as response:
            self._require_success(response)
            async for _, data in events(_chunks(response, SILENCE_S)):
                if topics := parse_object(data).get("changed"):
                    yield topics

    async def _identify(self) -> Server | None:
        """Return what the server says it is, or None if only its list of models can tell."""
        async with self._request(self._url / "v1/health") as response:
            if response.status in _NO_PUBLIC_HEALTH:
                return None
            self._require_success(response)
            return _identity(await _read_object(response))

    async def _verify_route(self) -> Server | None:
        """Make sure, without the key, that a native profile's route leads to that profile.

        A server that ignores the prefix would hand the key and the request to its root profile.
        """
        if not self._connection.is_native_profile:
            return None
        async with self._request(self._connection.root_url / "p/_/v1/health") as response:
            if response.status != HTTPStatus.NOT_FOUND:
                self._require_success(response, refusal=Category.UNSUPPORTED)
                raise ApiError(Category.UNSUPPORTED, "profiles_ignored")
        async with self._request(self._url / "v1/health") as response:
            self._require_success(response, refusal=Category.UNSUPPORTED)
            return _identity(await _read_object(response))

    async def _get_privately(self, path: str) -> dict[str, Any]:
        async with self._request(self._url / path, self._credentials) as response:
            self._require_success(response)
            return await _read_object(response)

    def _require_success(
        self, response: aiohttp.ClientResponse, refusal: Category = Category.AUTH
    ) -> None:
        """Raise for any status but 200. `refusal` is what a 401 or a 403 means."""
        status = response.status
        if status == HTTPStatus.OK:
            return
        if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
            raise ApiError(Category.REDIRECT)
        if status == HTTPStatus.BAD_REQUEST and response.method == "GET":
            # This is how nginx answers plain HTTP on a TLS port.
            raise ApiError(Category.SERVER, self._tls_hint)
        if status == HTTPStatus.NOT_FOUND and self._connection.profile:
            raise ApiError(Category.UNSUPPORTED, "unknown_profile")
        category = _STATUS_CATEGORIES.get(status, Category.SERVER)
        raise ApiError(refusal if category is Category.AUTH else category)

    @property
    def _tls_hint(self) -> str | None:
        return None if self._connection.use_ssl else "expects_https"

    @asynccontextmanager
    async def _request(
        self,
        url: URL,
        headers: Mapping[str, str] | None = None,
        limits: aiohttp.ClientTimeout | None = None,
        body: Mapping[str, Any] | None = None,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        # aiohttp's errors can quote the server's bytes and our headers, so none is kept as a cause.
        try:
            async with self._session.request(
                "GET" if body is None else "POST",
                url,
                headers=headers,
                json=body,
                timeout=limits or aiohttp.ClientTimeout(total=PROBE_TIMEOUT_S),
                allow_redirects=False,
                ssl=self._ssl,
            ) as response:
                yield response
        except (aiohttp.ClientConnectorCertificateError, aiohttp.ServerFingerprintMismatch):
            raise UntrustedError from None
        except aiohttp.ClientSSLError:
            raise NotSentError(Category.UNREACHABLE, "expects_http") from None
        except aiohttp.ClientConnectorError:
            raise NotSentError(Category.UNREACHABLE) from None
        except aiohttp.ConnectionTimeoutError:
            raise NotSentError(Category.TIMEOUT) from None
        except TimeoutError:
            raise ApiError(Category.TIMEOUT) from None
        except aiohttp.ClientResponseError:
            raise ApiError(Category.MALFORMED) from None
        except (aiohttp.ClientError, OSError):
            # A TLS port hangs up on plain HTTP.
            raise ApiError(Category.UNREACHABLE, None if body else self._tls_hint) from None


def is_out_of_reach(err: ApiError) -> bool:
    """Return whether a turn failed because no server was there to receive it."""
    return isinstance(err, NotSentError) and err.category in _NO_CONTACT


async def _chunks(response: aiohttp.ClientResponse, timeout_s: float) -> AsyncIterator[bytes]:
    """Yield a body. After a broken HTTP chunk, aiohttp drops its timeout and keeps waiting."""
    while True:
        async with asyncio.timeout(timeout_s):
            chunk = await response.content.readany()
        if not chunk:
            return
        yield chunk


async def _read_object(
    response: aiohttp.ClientResponse,
    timeout_s: float = PROBE_TIMEOUT_S,
    limit: int = MAX_BODY_BYTES,
) -> dict[str, Any]:
    raw = b""
    async for chunk in _chunks(response, timeout_s):
        if len(raw := raw + chunk) > limit:
            raise ApiError(Category.MALFORMED)
    return parse_object(raw)


def _identity(health: dict[str, Any]) -> Server:
    if (health.get("status"), health.get("platform")) != ("ok", "hermes-agent"):
        raise ApiError(Category.MALFORMED)
    version = _VERSION.fullmatch(str(health.get("version")))
    return Server(health.get("server") == "hestia", version[0] if version else None)


def _is_hermes_model(model: object) -> bool:
    return isinstance(model, dict) and model.get("owned_by") == "hermes"
