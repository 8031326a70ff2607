"""MCP servers, against a real one that is built with the SDK."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from hestia.errors import ConfigError
from hestia.origin import HTTP, Origin
from hestia.tools.mcp import sdk
from hestia.tools.mcp import server as mcp
from hestia.tools.mcp.entry import Entry
from hestia.tools.outside import Secrets
from tests.support.hestia import running, until

SERVER = str(Path(__file__).with_name("mcp_server.py"))
STDIO = {"command": sys.executable, "args": [SERVER, "stdio"]}
JARS = "mcp__pantry__count_jars"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(mcp, "FIRST_WAIT_S", 60)


@pytest.fixture(scope="module")
def address():
    with subprocess.Popen([sys.executable, SERVER, "http"], stdout=subprocess.PIPE) as process:
        yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        process.kill()


@pytest.fixture
def remote(address):
    return {"url": f"{address}/mcp", "headers": {"X-Api-Key": "pantry-key-123"}}


def programs():
    children = psutil.Process().children()
    return [each for each in children if each.status() != "zombie" and "stdio" in each.cmdline()]


def theirs(names):
    return [name for name in names if name.startswith("mcp__")]


async def test_a_program_starts_on_first_use_and_ends_with_hestia(hestia_home, model, monkeypatch):
    monkeypatch.setenv("OTHER", "planted")
    (hestia_home / ".env").write_text("ROOM=cellar\nPANTRY_TOKEN=pantry-token-123")
    env = {"A": "${ROOM}", "B": "${env:PANTRY_TOKEN}"}
    config = {"mcp_servers": {"pantry": STDIO | {"env": env}}}
    model.calls(*(("mcp__pantry__variable", {"name": name}) for name in ("A", "B", "OTHER")))
    model.say("Done.")

    async with running(hestia_home, model.environ, config) as talk:
        await talk("remember that jars are glass")
        assert programs() == []
        await talk("look in the pantry")
        assert len(programs()) == 1

    assert [each["result"] for each in model.tool_results] == ["cellar", "[redacted]", "unset"]
    assert programs() == []


@pytest.mark.parametrize(
    "way", [{"url": "/mcp?only=new"}, {"url": "/mcp?only=old"}, {"url": "/sse", "transport": "sse"}]
)
async def test_a_remote_server(start, model, address, way):
    entry = way | {"url": address + way["url"], "headers": {"X-Api-Key": "${PANTRY_KEY}"}}
    use = await start({"mcp_servers": {"pantry": entry}}, PANTRY_KEY="pantry-key-123")

    assert await use(JARS, shelf="low", extra=2) == "5 jars on low"
    assert model.tool_results[0]["untrusted"]
    shown = {tool["function"]["name"]: tool["function"] for tool in model.requests[0]["tools"]}
    assert shown[JARS]["parameters"]["required"] == ["shelf"]
    assert "too high" in (await use(JARS, shelf="top"))["error"]


async def test_the_sdk_that_hermes_pins_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(sdk, "version", lambda _: "1.26.0")

    with pytest.raises(ConfigError, match=r"version 2 .* this is 1\.26\.0"):
        await sdk.load_with_sdk("mcp")


async def test_filters_and_toolsets(start, remote):
    servers = {
        "a": remote | {"tools": {"include": ["count_jars", "hang"], "exclude": "hang"}},
        "b.c": remote | {"tools": {"exclude": ["c*", "hang"]}},
        "empty": remote | {"tools": {"include": []}},
        "off": remote | {"enabled": False},
    }
    toolsets = {HTTP: ["a"], "slack": ["hermes-slack", "no_mcp"]}
    use = await start({"mcp_servers": servers, "platform_toolsets": toolsets})

    assert theirs(await use.offered()) == ["mcp__a__count_jars", "mcp__b_c__variable"]
    assert await use.offered(Origin(HTTP)) == ["mcp__a__count_jars"]
    assert theirs(await use.offered(Origin("slack"))) == []
    assert "no tool" in (await use("mcp__a__variable", name="pid"))["error"]


async def test_a_long_name_is_shortened_and_still_works(start, remote):
    use = await start({"mcp_servers": {"p" * 70: remote}})

    names = theirs(await use.offered())

    assert (len(set(names)), max(map(len, names))) == (4, 64)
    assert await use(names[0], shelf="low") == "3 jars on low"


@pytest.mark.parametrize("limit_s", [0.0002, 0.0005, 0.001, 0.002, 0.004])
async def test_time_that_runs_out_while_a_program_starts_is_reported(limit_s):
    entry = Entry(command="sh", args=("-c", "cat >&2; :"), connect_timeout=limit_s)
    server = mcp.McpServer("silent", lambda: entry, Secrets())

    await server.prepare()
    await server.close()

    assert "in time" in server.problem


async def test_a_dead_server_costs_only_its_own_tools(start, remote, caplog):
    dead = {
        "missing": ({"command": "no-such-program"}, "Cannot run no-such-program"),
        "dies": ({"command": "sh", "args": ["-c", "echo no disk >&2"]}, "It said: no disk"),
        "silent": ({"command": "sh", "args": ["-c", "cat >&2"], "connect_timeout": 0.3}, "in time"),
        "locked": (remote | {"headers": {"X-Api-Key": "wrong-key-123"}}, "401"),
        "unset": (remote | {"headers": {"X-Api-Key": "${NONE}"}}, "NONE, which is not set"),
        "oauth": (remote | {"auth": "oauth"}, "OAuth is not supported"),
        "typo": (remote | {"tools": {"exlude": ["crash"]}}, "tools.exlude: there is no such"),
        "blank": (None, "line 1: it should hold indented settings"),
    }
    servers = {name: entry for name, (entry, _) in dead.items()}
    use = await start({"mcp_servers": servers | {"pantry": remote}})

    assert await use(JARS, shelf="low") == "3 jars on low"
    assert len(theirs(await use.offered())) == 4
    health = use.talk.app.checks["mcp"]()
    assert health["status"] == "degraded"
    for name, (_, cause) in dead.items():
        assert cause in health["down"][name]
    assert "key-123" not in json.dumps(health) + caplog.text


async def test_a_server_that_dies_is_restarted_and_no_call_is_repeated(start, tmp_path):
    use = await start({"mcp_servers": {"pantry": STDIO}})

    crashed = await use("mcp__pantry__crash", log=str(tmp_path / "log"))

    assert "may have taken effect" in crashed["error"]
    assert await use(JARS, shelf="low") == "3 jars on low"
    assert (tmp_path / "log").read_text() == "called\n"


async def test_a_call_that_hangs_is_given_up(start, remote):
    use = await start({"mcp_servers": {"pantry": remote | {"timeout": 1.5}}})

    assert "did not answer in time" in (await use("mcp__pantry__hang"))["error"]
    assert await use(JARS, shelf="low") == "3 jars on low"


async def test_a_slow_start_does_not_hold_up_the_turn(start, monkeypatch):
    monkeypatch.setattr(mcp, "FIRST_WAIT_S", 0.1)
    use = await start({"mcp_servers": {"slow": {"command": "sh", "args": ["-c", "cat >&2"]}}})

    assert (await use.talk("hello")).text == "Hm."
    assert use.talk.app.checks["mcp"]()["down"] == {}


async def test_a_server_that_was_down_is_tried_again_later(remote):
    now, entries = [0.0], [Entry(command="no-such-program"), Entry(**remote)]
    server = mcp.McpServer("pantry", lambda: entries.pop(0), Secrets(), lambda: now[0])

    await server.prepare()
    await server.prepare()
    assert (len(entries), server.tools()) == (1, [])
    now[0] += mcp.RETRY_S
    await server.prepare()
    await until(server.tools)
    await server.close()

    assert server.problem is None


@pytest.mark.parametrize(("present", "trusted"), [(True, False), (False, False), (False, True)])
async def test_a_call_after_outside_text_needs_a_yes(start, model, remote, present, trusted):
    use = await start({"mcp_servers": {"pantry": remote | {"trusted": trusted}}})
    origin = Origin(HTTP, chat="chat", present=present)
    for shelf in ("low", "middle"):
        model.call(JARS, {"shelf": shelf})

    reply = await use.talk("how full is the pantry?", origin)

    assert ("jars on middle" in json.dumps(model.requests[-1])) is trusted
    assert reply.needs_answer is present
    if present:
        assert '{"shelf":"middle"}' in reply.text
        assert (await use.talk("yes", origin)).text == "Hm."
        assert model.tool_results[-1]["result"] == "3 jars on middle"
