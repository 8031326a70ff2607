"""`/mcp`, with the SDK's own client, on the home in memory."""

import json
import subprocess
import sys
from contextlib import AsyncExitStack, nullcontext

import aiohttp
import pytest

from hestia.channels.http.server import serving
from hestia.config import load_settings
from hestia.errors import ConfigError
from tests.channels.mcp_client import API_KEY, KEYS, MCP_KEY, READ_KEY, connected, done, refused

HOUSE = """
entities:
  - {id: light.porch, name: Porch light}
  - {id: light.stuck, name: Cellar light, fails: true}
  - {id: light.nursery, name: Nursery light}
  - {id: lock.front_door, name: Front door}
  - {id: switch.garage_door, name: Garage door}
  - {id: binary_sensor.letterbox, name: Letterbox}
  - {id: sensor.last_email, name: Last email, state: "Two tickets for Friday"}
expose:
  {lock.front_door: true, light.nursery: false,
   binary_sensor.letterbox: true, sensor.last_email: true}
"""
READING = {"ha_list_entities", "ha_get_state", "ha_list_services", "history"}
LIGHT_ON = {"domain": "light", "service": "turn_on", "entity_id": "light.porch"}
NEW = "2026-07-28"


@pytest.fixture
async def start(household):
    async def start(config=None, env=()):
        talk = await household(HOUSE, config=config, env=KEYS | dict(env))
        server = serving(talk.app.settings, lambda _: nullcontext(talk.app))
        talk.url = await stack.enter_async_context(server)
        return talk

    async with AsyncExitStack() as stack:
        yield start


async def names(client):
    return {tool.name for tool in (await client.list_tools()).tools}


async def post(url, body, key=MCP_KEY, method="POST", **headers):
    headers = {"Authorization": f"Bearer {key}", "Accept": "*/*", **headers}
    async with aiohttp.request(method, url, json=body, headers=headers) as response:
        return response.status, await response.text()


@pytest.mark.parametrize(("mode", "key"), [("auto", MCP_KEY), ("legacy", API_KEY)])
async def test_a_call_gives_a_receipt_and_is_in_the_journal(start, mode, key):
    talk = await start()
    async with connected(talk.url, key, mode=mode) as client:
        assert (client.protocol_version == NEW) is (mode == "auto")
        assert await names(client) == READING | {"ask", "ha_call_service", "remind", "watch"}
        result = json.loads(await done(client, "ha_call_service", **LIGHT_ON))["result"]

    assert [(each["status"], each["after"]) for each in result["receipts"]] == [("changed", "on")]
    (entry,) = await talk.app.journal.recent(10)
    assert (entry.entity_id, entry.channel) == ("light.porch", "mcp")


async def test_nothing_sensitive_runs_now_later_on_a_watch_or_after_a_yes(start):
    talk = await start()
    watch = {"action": "add", "entity_id": "binary_sensor.letterbox", "state": "on"}
    async with connected(talk.url, API_KEY) as client:
        for text in ("unlock the front door", "yes", "unlock the front door in 5 minutes"):
            await refused(client, "ask", text=text)
        for domain, service, target in (
            ("lock", "unlock", "lock.front_door"),
            ("switch", "turn_on", "switch.garage_door"),
        ):
            call = {"domain": domain, "service": service, "entity_id": target}
            assert "confirmation" in await refused(client, "ha_call_service", **call)
            later = {"service": f"{domain}.{service}", "target": target}
            assert "confirmation" in await refused(client, "watch", **watch, **later)

    assert talk.home.calls == await talk.stored("wakes") == await talk.stored("watches") == []


async def test_a_watch_runs_and_belongs_to_the_household(start):
    talk = await start()
    watch = {"action": "add", "entity_id": "binary_sensor.letterbox", "state": "on", "repeat": True}
    async with connected(talk.url) as client:
        await done(client, "watch", **watch, service="light.turn_on", target="light.porch")
        await done(client, "remind", when="+2h", note="Fetch the post")

    assert "etterbox" in (await talk("what are you watching?")).text
    assert "Fetch the post" in (await talk("what reminders are there?")).text
    talk.home.set("binary_sensor.letterbox", "on")
    await talk.clock.wait(5)
    assert talk.home.state("light.porch") == "on"


async def test_the_read_key_changes_nothing(start):
    talk = await start()
    async with connected(talk.url, READ_KEY) as client:
        assert await names(client) == READING
        assert '"off"' in await done(client, "ha_get_state", entity_id="light.porch")
        await refused(client, "ha_call_service", **LIGHT_ON)
        await refused(client, "ask", text="turn on the porch light")
        await refused(client, "remind", when="+2h", note="Tea")

    assert talk.home.calls == await talk.stored("wakes") == []


async def test_each_key_opens_only_its_own_routes(start):
    talk = await start()
    chat = {"messages": [{"role": "user", "content": "unlock the front door"}]}

    for key in (MCP_KEY, READ_KEY):
        assert (await post(f"{talk.url}/v1/chat/completions", chat, key))[0] == 401
    for header in ("", "Bearer wrong", "Basic aGVzdGlhOndyb25n", "Basic é", "Basic /w=="):
        assert (await post(f"{talk.url}/mcp", {}, Authorization=header))[0] == 401


async def test_what_is_not_exposed_stays_hidden_and_outside_text_is_marked(start):
    talk = await start()
    async with connected(talk.url, READ_KEY) as client:
        for tool in ("ha_get_state", "history"):
            assert "not exposed" in await refused(client, tool, entity_id="light.nursery")
        email = await done(client, "ha_get_state", entity_id="sensor.last_email")

    assert json.loads(email)["untrusted"]


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("ask", {"text": "turn on the cellar light"}, "ellar light"),
        ("ask", {"text": "write me a poem"}, "model"),
        ("ask", {"sentence": "hello"}, "ask takes: text, language"),
        ("ha_call_service", LIGHT_ON | {"entity_id": "light.stuck"}, "not_confirmed"),
        ("remind", {"when": "whenever", "note": "Tea"}, "whenever"),
        ("history", {"entity_id": "light.porch"}, "keeps no history"),
        ("terminal", {"command": "true"}, "no tool 'terminal'"),
    ],
)
async def test_what_did_not_happen_is_an_error(start, tool, arguments, words):
    async with connected((await start()).url) as client:
        assert words in await refused(client, tool, **arguments)


async def test_a_sentence_is_read_in_its_language(start):
    talk = await start()
    async with connected(talk.url) as client:
        await done(client, "ask", text="schalte Porch light ein", language="de")

    assert talk.home.state("light.porch") == "on"


async def test_a_model_gets_only_the_home_and_a_question_moves_nothing(start, model):
    talk = await start(env=model.environ)
    model.call("ha_call_service", LIGHT_ON)
    model.say("Perhaps.")
    async with connected(talk.url) as client:
        await client.call_tool("ask", {"text": "would the porch light scare off a fox?"})

    shown = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert "wake" in shown
    assert not shown & {"memory", "web_search", "web_fetch", "terminal"}
    assert talk.home.calls == []


async def test_what_is_taken_from_the_api_is_taken_here(start):
    talk = await start({"platform_toolsets": {"api_server": ["wake"]}})
    async with connected(talk.url) as client:
        assert await names(client) == {"remind"}


async def test_a_request_for_a_stream_ends_and_a_bad_one_is_told(start):
    url = f"{(await start()).url}/mcp"
    meta = {"protocolVersion": NEW, "clientCapabilities": {}}
    params = {
        "notifications": {"toolsListChanged": True},
        "_meta": {f"io.modelcontextprotocol/{k}": v for k, v in meta.items()},
    }
    listen = {"jsonrpc": "2.0", "id": 1, "method": "subscriptions/listen", "params": params}
    headers = {"MCP-Protocol-Version": NEW, "Mcp-Method": listen["method"]}

    assert (await post(url, listen, **headers))[0] == 404
    assert (await post(url, None, method="GET"))[0] == 405
    assert "-32020" in (await post(url, listen, **headers | {"Mcp-Method": "tools/list"}))[1]
    assert (await post(url, ["nonsense"]))[0] == 400


@pytest.mark.parametrize(("key", "words"), [("short", "too short"), (API_KEY, "the same as")])
@pytest.mark.parametrize("name", ["API_SERVER_MCP_KEY", "API_SERVER_READ_KEY"])
def test_a_weak_or_shared_key_is_refused(hestia_home, name, key, words):
    with pytest.raises(ConfigError, match=f"{name}.*{words}"):
        load_settings(hestia_home, environ=KEYS | {name: key})


def test_the_sdk_waits_for_the_first_client():
    code = "import sys, hestia.channels.http.server, hestia.app; print('mcp' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
