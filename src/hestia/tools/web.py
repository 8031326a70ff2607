"""Search the web, and read a page of it."""

import asyncio
import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from hestia import __version__
from hestia.config.tools import ToolSettings
from hestia.errors import ToolError
from hestia.files import decode
from hestia.tools.addresses import Guard
from hestia.tools.base import Arguments, Tool, ToolContext

TOOLSET = "web"
TIMEOUT_S = 20.0
MAX_REDIRECTS = 5
MAX_BODY_BYTES = 2_000_000
MAX_PAGE_CHARS = 20_000
MAX_RESULTS = 10
MAX_FIELD_CHARS = 500

_REDIRECTS = (301, 302, 303, 307, 308)
_THROTTLED = (202, 403, 429)
"""DuckDuckGo answers 202 when it has had enough."""
_UNANSWERED = "{}, so this does not show that there is nothing to find. Try again later."
_TEXT = re.compile(r"text/.*|application/(.*\+)?(json|xml|yaml|javascript)")
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; Hestia/{__version__})"}


class Search(Arguments):
    """The arguments of `web_search`."""

    query: str
    limit: int = 5


class Fetch(Arguments):
    """The arguments of `web_fetch`."""

    url: str
    max_chars: int = 5000


class Web:
    """The two tools. Each call has a client of its own, which holds no key and no cookie."""

    def __init__(
        self,
        settings: ToolSettings,
        resolver: Callable[[], AbstractResolver] = aiohttp.ThreadedResolver,
    ) -> None:
        self._settings = settings
        self._resolver = resolver

    def tools(self) -> list[Tool[Any]]:
        """Return them."""
        fetch = Tool(
            "web_fetch",
            TOOLSET,
            "Read the text of a web page.",
            Fetch,
            self._fetch,
            "📄",
            lambda args: args.url,
            outside=True,
            read_only=True,
            sends_out=_is_made_up,
        )
        search = Tool(
            "web_search",
            TOOLSET,
            "Search the web.",
            Search,
            self._search,
            "🔍",
            lambda args: args.query,
            outside=True,
            read_only=True,
        )
        return [search, fetch]

    async def _search(self, args: Search, context: ToolContext) -> dict[str, Any]:
        query, limit = args.query.strip()[:MAX_FIELD_CHARS], min(max(args.limit, 1), MAX_RESULTS)
        if not query:
            raise ToolError("Give some words to search for.")
        try:
            async with asyncio.timeout(TIMEOUT_S):
                if server := self._settings.searxng_url:
                    found, keys = await _searxng(server, query), ("title", "url", "content")
                else:
                    found = await asyncio.to_thread(_ddgs, query, limit)
                    keys = ("title", "href", "body")
        except TimeoutError as err:
            raise ToolError(f"The search gave no answer within {TIMEOUT_S:g} s.") from err
        results = [
            {
                name: str(each.get(key) or "")[:MAX_FIELD_CHARS]
                for name, key in zip(("title", "url", "description"), keys, strict=True)
            }
            for each in found[:limit]
        ]
        context.given += "".join(f" {each['url']}" for each in results)
        return {"results": results}

    async def _fetch(self, args: Fetch, _: ToolContext) -> dict[str, Any]:
        given = args.url.strip()
        try:
            url = URL(given if re.match(r"[\w+.-]+:(?!\d)", given) else f"https://{given}")
            async with asyncio.timeout(TIMEOUT_S):
                response, body = await self._download(url)
        except TimeoutError as err:
            raise ToolError(f"The page did not load within {TIMEOUT_S:g} s.") from err
        except ValueError as err:
            raise ToolError("That is not a web address, or it leads to something else.") from err
        except aiohttp.ClientError as err:
            raise ToolError(f"The page did not load: {err}") from err
        text = await asyncio.to_thread(_text, body, response.content_type, response.charset)
        limit = min(max(args.max_chars, 1), MAX_PAGE_CHARS)
        cut = {"truncated": True} if len(text) > limit or len(body) >= MAX_BODY_BYTES else {}
        return {"url": str(response.url)[:MAX_FIELD_CHARS], "content": text[:limit], **cut}

    async def _download(self, url: URL) -> tuple[aiohttp.ClientResponse, bytes]:
        guard = Guard(self._resolver(), self._settings.private_hosts)
        connector = aiohttp.TCPConnector(resolver=guard, use_dns_cache=False)
        async with aiohttp.ClientSession(connector=connector, headers=_HEADERS) as session:
            for _ in range(MAX_REDIRECTS + 1):
                guard.check_url(url)
                async with session.get(url, allow_redirects=False) as response:
                    if response.status in _REDIRECTS and "Location" in response.headers:
                        url = url.join(URL(response.headers["Location"]))
                        continue
                    if response.status >= 300:
                        raise ToolError(f"The page answered with HTTP {response.status}.")
                    kind = response.content_type
                    if "Content-Type" in response.headers and not _TEXT.fullmatch(kind):
                        raise ToolError(f"That is not text, but {kind[:80]}.")
                    return response, await _body(response)
        raise ToolError(f"The page redirects more than {MAX_REDIRECTS} times.")


async def _body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    while len(body) < MAX_BODY_BYTES:
        if not (piece := await response.content.read(MAX_BODY_BYTES - len(body))):
            break
        body += piece
    return bytes(body)


def _text(body: bytes, kind: str, charset: str | None) -> str:
    """Return a page's text, without the menus and scripts round it."""
    text = decode(body, page=True, charset=charset).text
    if "html" not in kind and not re.match(r"\s*<(!doctype )?html", text, re.IGNORECASE):
        return text
    import trafilatura

    main = trafilatura.extract(text, include_comments=False, favor_recall=True)
    return main or trafilatura.html2txt(text) or re.sub(r"<[^<>]*>", " ", text).strip()


async def _searxng(server: str, query: str) -> list[dict[str, Any]]:
    address = f"{server.removesuffix('/search')}/search"
    try:
        async with aiohttp.request("GET", address, params={"q": query, "format": "json"}) as answer:
            if answer.status == 429:
                raise ToolError(_UNANSWERED.format(f"SearXNG at {server} is rate-limited"))
            answer.raise_for_status()
            found = json.loads(await _body(answer))
            if not found["results"] and (down := found.get("unresponsive_engines")):
                causes = ", ".join(f"{name} ({cause})" for name, cause, *_ in down)
                raise ToolError(_UNANSWERED.format(f"SearXNG got no answer from {causes}"))
            return [dict(each) for each in found["results"]]
    except aiohttp.ClientConnectionError as err:
        raise ToolError(f"No answer from SearXNG at {server}. Is it running?") from err
    except (aiohttp.ClientError, ValueError, KeyError, TypeError, RecursionError) as err:
        raise ToolError(
            f"SearXNG at {server} gave no results as JSON. "
            "Add json to search.formats in its settings.yml."
        ) from err


def _ddgs(query: str, limit: int) -> list[dict[str, Any]]:
    from ddgs.ddgs import DDGS
    from ddgs.exceptions import DDGSException

    statuses: dict[str, int] = {}

    def noted(name: str, request: Callable[..., Any], *args: Any, **options: Any) -> Any:
        response = request(*args, **options)
        statuses[name] = response.status_code
        return response

    class Noting(DDGS):
        """Keeps each engine's status, because ddgs takes a refusal for a page with no hits."""

        def _get_engines(self, *args: Any, **options: Any) -> Any:
            engines: Any = super()._get_engines(*args, **options)
            for each in engines:
                each.http_client.request = partial(noted, each.name, each.http_client.request)
            return engines

    try:
        return Noting().text(query, max_results=limit)
    except DDGSException as err:
        refusals = [status for status in statuses.values() if status != 200]
        # Some engine or other always refuses, and two of those that seldom do are encyclopedias.
        if refusals and 2 * len(refusals) >= len(statuses):
            state = "failing" if set(_THROTTLED).isdisjoint(refusals) else "rate-limited"
            raise ToolError(_UNANSWERED.format(f"The search engines are {state}")) from err
        if str(err).startswith("No results"):
            return []
        raise ToolError(f"The search failed: {err}") from err


def _is_made_up(args: Fetch, context: ToolContext) -> bool:
    return re.sub(r"^https?://|/$", "", args.url.strip()) not in context.given
