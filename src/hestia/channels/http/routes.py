"""Which path leads where, and who may take it."""

import logging
from collections.abc import Collection

from aiohttp import web
from aiohttp.typedefs import Handler

from hestia.channels.host import Host
from hestia.channels.http import discovery, mcp
from hestia.channels.http.completions import Completions
from hestia.channels.http.connections import Connections
from hestia.channels.http.errors import ApiError
from hestia.channels.http.household import Household
from hestia.channels.http.logins import Logins
from hestia.channels.http.parse import MAX_BODY_BYTES
from hestia.channels.http.profiles import Profiles
from hestia.channels.http.turns import Turns

_LOGGER = logging.getLogger(__name__)
_PREFIXES = ("", "/p/{native}", "/profile/{addon}")
_EXPOSED_HEADERS = (
    "X-Hermes-Session-Id, X-Hermes-Session-Key, X-Hermes-Completed, X-Hermes-Partial, "
    "X-Hermes-Error, X-Should-Retry, Retry-After"
)


def build_application(
    profiles: Profiles, turns: Turns, connections: Connections, origins: Collection[str]
) -> web.Application:
    """Return the API, with every route at the root and under each profile's prefixes."""
    routes = _Routes(profiles, turns, connections)
    cors = _Cors(origins)
    app = web.Application(middlewares=[cors.admit, _json_errors], client_max_size=MAX_BODY_BYTES)
    app.on_response_prepare.append(cors.add_headers)
    for prefix in _PREFIXES:
        app.router.add_get(f"{prefix}/v1/health", routes.health)
        app.router.add_post(f"{prefix}/mcp", routes.mcp)
        app.add_routes(
            web.route(method, prefix + path, getattr(routes, name))
            for name, (method, path) in discovery.ENDPOINTS.items()
        )
        app.router.add_get(f"{prefix}/v1/household/events", routes.household_events)
        app.router.add_post(f"{prefix}/v1/household/{{operation:.+}}", routes.household)
    return app


class _Routes:
    def __init__(self, profiles: Profiles, turns: Turns, connections: Connections) -> None:
        self._profiles = profiles
        self._turns = turns
        self._connections = connections
        self._completions = Completions(turns, connections)
        self._household = Household(profiles, turns, connections)
        self._logins = Logins()

    async def health(self, request: web.Request) -> web.Response:
        self._profile(request)
        return web.json_response(discovery.HEALTH)

    async def health_detailed(self, request: web.Request) -> web.Response:
        host = await self._authorise(request)
        return web.json_response(await discovery.detailed_health(host, self._turns))

    async def models(self, request: web.Request) -> web.Response:
        host = await self._authorise(request)
        return web.json_response(discovery.models(host.settings))

    async def capabilities(self, request: web.Request) -> web.Response:
        host = await self._authorise(request)
        return web.json_response(discovery.capabilities(host.settings))

    async def chat_completions(self, request: web.Request) -> web.StreamResponse:
        return await self._completions.handle(request, await self._authorise(request))

    async def household(self, request: web.Request) -> web.Response:
        return await self._household.operate(request, await self._authorise(request))

    async def household_events(self, request: web.Request) -> web.StreamResponse:
        return await self._household.events(request, await self._authorise(request))

    async def mcp(self, request: web.Request) -> web.Response:
        host = await self._profiles.get(self._profile(request))
        api = host.settings.api
        if not (mcp.sends(request, api.mcp_key) or mcp.sends(request, api.read_key)):
            await self._authorise(request, f"Bearer {mcp.sent_key(request)}")
        return await mcp.handle(request, host, self._turns, self._connections)

    def _profile(self, request: web.Request) -> str:
        if "addon" in request.match_info:
            return self._profiles.addon(request.match_info["addon"])
        return self._profiles.native(request.match_info.get("native", self._profiles.main))

    async def _authorise(self, request: web.Request, header: str = "") -> Host:
        """Return the path's profile. `/p/` takes that profile's key, and the rest the root's."""
        name = self._profile(request)
        owner = name if "native" in request.match_info else self._profiles.main
        host = await self._profiles.get(owner)
        header = header or request.headers.get("Authorization", "")
        self._logins.check(request.remote, header, host.settings.api.key)
        return host if owner == name else await self._profiles.get(name)


class _Cors:
    """Lets browsers in from the listed origins, and from no others."""

    def __init__(self, origins: Collection[str]) -> None:
        self._origins = {origin.rstrip("/").lower() for origin in origins}

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        if origin is not None and not self._allows(origin):
            return web.Response(status=403)
        if origin is None or request.method != "OPTIONS":
            return await handler(request)
        asked = request.headers.get("Access-Control-Request-Headers", "")
        return web.Response(
            headers={
                "Access-Control-Allow-Methods": "GET, POST, OPTIONS",
                "Access-Control-Allow-Headers": asked if _plain(asked) else "",
                "Access-Control-Max-Age": "600",
            }
        )

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        origin = request.headers.get("Origin")
        if origin is not None and self._allows(origin):
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = _EXPOSED_HEADERS
            response.headers["Vary"] = "Origin"

    def _allows(self, origin: str) -> bool:
        return _plain(origin) and not self._origins.isdisjoint(("*", origin.lower()))


def _plain(header: str) -> bool:
    return header.isascii() and header.isprintable()


@web.middleware
async def _json_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ApiError as err:
        return err.response()
    except web.HTTPError as err:
        allow = {"Allow": err.headers["Allow"]} if "Allow" in err.headers else None
        code = err.reason.lower().replace(" ", "_")
        return ApiError(err.status, err.reason, code, headers=allow).response()
    except Exception:
        _LOGGER.exception("%s %s failed unexpectedly", request.method, request.path)
        message = "Something went wrong inside Hestia. See its log"
        return ApiError(500, message, headers={"X-Should-Retry": "false"}).response()
