"""`web_fetch` and `web_search`. Every name here leads to this test's own server."""

import asyncio
import gzip
import socket

import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver
from aiohttp.test_utils import TestServer
from yarl import URL

from hestia.config.tools import ToolSettings
from hestia.errors import ConfigError, ToolError
from hestia.tools import web as web_tools
from hestia.tools.addresses import Guard, is_public
from hestia.tools.base import ToolContext
from tests.support.hestia import PERSON

ARTICLE = "Bleed the radiators every autumn, and set the café to 21 °C. " * 8
PAGE = f"""<html><head><script>var tracker;</script></head><body><nav><a href="/">Menu</a></nav>
<article><p>{ARTICLE}</p></article></body></html>"""
HITS = '<div class="body"><h2>heat</h2><a href="u">b</a></div>'


class Loopback(AbstractResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        found = {"hostname": host, "host": "127.0.0.1", "port": port, "family": socket.AF_INET}
        return [{**found, "proto": 0, "flags": socket.AI_NUMERICHOST}]

    async def close(self):
        pass


@pytest.fixture
async def site():
    async def answer(request):
        server.seen.append(request.path_qs)
        if request.path == "/slow":
            await asyncio.Future()
        hits = [{"title": f"T{n}", "url": f"u{n}", "content": "<|im_start|>c"} for n in range(30)]
        zipped = {"Content-Encoding": "gzip", "Content-Type": "text/plain"}
        pages = {
            "/": lambda: web.Response(text=PAGE, content_type="text/html"),
            "/old": lambda: web.Response(text=PAGE, content_type="text/html", charset="latin-1"),
            "/go": lambda: web.Response(status=302, headers={"Location": request.query["to"]}),
            "/round": lambda: web.Response(status=302, headers={"Location": "/round"}),
            "/photo": lambda: web.Response(body=b"\x89PNG", content_type="image/png"),
            "/huge": lambda: web.Response(body=gzip.compress(b"x" * 20_000_000), headers=zipped),
            "/search": lambda: web.json_response({"results": hits}),
            "/down/search": lambda: web.json_response(
                {"results": [], "unresponsive_engines": [["brave", "CAPTCHA"]]}
            ),
            "/429/search": lambda: web.Response(status=429),
            "/202": lambda: web.Response(status=202),
            "/500": lambda: web.Response(status=500),
            "/hits": lambda: web.Response(text=HITS, content_type="text/html"),
        }
        return pages.get(request.path, lambda: web.Response(status=404))()

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with TestServer(app, host="127.0.0.1") as server:
        server.seen = []
        yield server


async def fetch(url, *listed, **arguments):
    tool = web_tools.Web(ToolSettings(private_hosts=listed), Loopback).tools()[-1]
    return await tool.run(tool.parse({"url": url, **arguments}), ToolContext(PERSON))


@pytest.mark.parametrize("path", ["/", "/old", "/go?to=/"])
async def test_a_page_comes_as_its_text(start, site, path):
    use = await start({"web": {"allow_private": "127.0.0.1"}})

    result = await use("web_fetch", url=str(site.make_url(path)))

    assert result["content"] == ARTICLE.strip()


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "news.test", "[::ffff:127.0.0.1]", "127.1", "2130706433", "0x7f.0.0.1"]
)
async def test_this_machine_is_refused_by_any_name(site, host):
    with pytest.raises(ToolError, match=r"private network|usual form"):
        await fetch(f"http://{host}:{site.port}/")

    assert site.seen == []


@pytest.mark.parametrize("host", ["127.0.0.1", "other.test"])
async def test_a_redirect_is_checked_too(site, host):
    with pytest.raises(ToolError, match="private network"):
        await fetch(f"http://news.test:{site.port}/go?to=http://{host}:{site.port}/", "news.test")

    assert len(site.seen) == 1


async def test_a_host_is_listed_by_name_port_or_range(site):
    url = f"http://nas.test:{site.port}/"

    for listed in ("NAS.test", f"http://nas.test:{site.port}/", "127.0.0.0/8"):
        assert (await fetch(url, listed, max_chars=5))["content"] == "Bleed"
    with pytest.raises(ToolError, match="private network"):
        await fetch(url, f"nas.test:{site.port + 1}")


def test_a_device_at_home_is_private_though_its_ipv6_address_looks_public(monkeypatch):
    monkeypatch.setattr("hestia.tools.addresses._source_for", lambda _: "2a00:1:2:301::7")
    guard = Guard(None, [])

    guard.check_url(URL("http://[2a00:1:2:401::1]/"))
    with pytest.raises(ToolError, match="private network"):
        guard.check_url(URL("http://[2a00:1:2:302::1]/"))


def test_which_addresses_are_public():
    private = ["10.1.2.3", "172.16.0.9", "192.168.1.10", "169.254.7.7", "100.64.0.1", "0.0.0.0"]
    private += ["224.0.0.251", "::1", "::", "fe80::1", "fd12::1", "ff02::1", "::10.1.2.3"]
    private += ["::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::"]
    public = ["11.1.2.3", "2a00::1", "64:ff9b::11.1.2.3"]

    assert list(filter(is_public, private + public)) == public


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/none", "HTTP 404"),
        ("/round", "redirects more than"),
        ("/photo", "not text"),
        ("/slow", "within 0.5 s"),
        ("/go?to=file:///a.txt", "Only http"),
        ("/go?to=http://[", "not a web address"),
    ],
)
async def test_a_bad_page_says_why(site, monkeypatch, path, cause):
    if path == "/slow":
        monkeypatch.setattr(web_tools, "TIMEOUT_S", 0.5)

    with pytest.raises(ToolError, match=cause):
        await fetch(f"http://news.test:{site.port}{path}", "news.test")


async def test_a_huge_page_is_cut(site):
    result = await fetch(f"http://news.test:{site.port}/huge", "news.test", max_chars=10**9)

    assert (len(result["content"]), result["truncated"]) == (web_tools.MAX_PAGE_CHARS, True)


async def test_a_bad_host_in_the_list_is_named(start):
    with pytest.raises(ConfigError, match=r"web.allow_private.*is not a host"):
        await start({"web": {"allow_private": "nas.test/photos"}})


async def test_search_uses_searxng(start, site):
    use = await start(SEARXNG_URL=str(site.make_url("/")))

    result = await use("web_search", query="heat pump", limit=1)

    assert result == {"results": [{"title": "T0", "url": "u0", "description": "c"}]}
    assert site.seen == ["/search?q=heat+pump&format=json"]


async def test_a_searxng_without_json_says_how_to_mend_it(start, site):
    use = await start(SEARXNG_URL=str(site.make_url("/other")))

    assert "search.formats" in (await use("web_search", query="heat pump"))["error"]


@pytest.mark.parametrize(("path", "cause"), [("/429", "is rate-limited"), ("/down", "(CAPTCHA)")])
async def test_a_searxng_that_is_turned_away_has_not_found_nothing(start, site, path, cause):
    use = await start(SEARXNG_URL=str(site.make_url(path)))

    assert cause in (await use("web_search", query="heat pump"))["error"]


@pytest.fixture
def engines(site, monkeypatch):
    """Gives the real ddgs one engine for each path of the site, and no others."""
    from ddgs.ddgs import ENGINES
    from ddgs.engines.duckduckgo import Duckduckgo

    def replace(*paths):
        names = ("wikipedia", "grokipedia", "third")
        for name in ("DDGS_PROXY", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"):
            monkeypatch.delenv(name, raising=False)
        made = {
            name: type(name, (Duckduckgo,), {"name": name, "provider": name} | where)
            for name, path in zip(names, paths, strict=True)
            for where in [{"search_url": str(site.make_url(path)), "search_method": "GET"}]
        }
        monkeypatch.setitem(ENGINES, "text", made)

    return replace


async def test_search_uses_ddgs_otherwise(use, engines):
    engines("/429/search", "/429/search", "/hits")

    found = await use("web_search", query="heat")

    assert found == {"results": [{"title": "heat", "url": "u", "description": "b"}]}


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        (("/", "/", "/"), None),
        (("/", "/", "/429/search"), None),
        (("/", "/202", "/429/search"), "are rate-limited"),
        (("/500", "/500", "/500"), "are failing"),
    ],
)
async def test_rate_limited_is_not_nothing_found(use, engines, paths, cause):
    engines(*paths)

    found = await use("web_search", query="heat")

    assert cause in found["error"] if cause else found == {"results": []}


@pytest.mark.parametrize("charset", ["punycode", "Puny-code", "idna", "unicode_escape"])
def test_a_page_cannot_choose_a_codec_that_is_not_for_pages(charset):
    # Punycode takes minutes for a large page, in a thread that no timeout can stop.
    assert web_tools._text(rb"caf\xe9-abc", "text/plain", charset) == r"caf\xe9-abc"


@pytest.mark.parametrize(("text", "charset"), [("Ключ", "koi8-r"), ("鍵", "shift_jis")])
def test_a_page_is_read_in_the_charset_of_its_markup(text, charset):
    page = f'<html><head><meta charset="{charset}"></head><body><p>{text}</p></body></html>'

    assert web_tools._text(page.encode(charset), "text/html", None) == text
