"""The Python API, and the examples in its manual."""

import asyncio
import os
import re
import subprocess
import sys
import threading
import tomllib
from contextlib import aclosing
from datetime import date

import pytest

import hestia
from tests.support.hestia import until
from tests.support.manual import DOCS
from tests.support.model import Pause

MANUAL = (DOCS / "reference/python.md").read_text()
EMBED, TOOL, PROJECT = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(autouse=True)
def with_the_model(model, monkeypatch):
    model.always("Hm.")
    for name, value in model.environ.items():
        monkeypatch.setenv(name, value)


def python(code):
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_the_example_that_embeds_the_agent(model):
    model.call("tariff", {"hour": 5})
    model.say("At ", "five.")

    assert python(EMBED) == "I'll remember that.\n[tariff]\nAt five."
    assert model.tool_results == [{"result": 0.12}]


async def test_the_example_that_adds_a_tool(start, model, tmp_path, monkeypatch, caplog):
    project = tomllib.loads(PROJECT)["project"]
    ((group, points),) = project["entry-points"].items()
    points |= {"broken": "no_such_module:tool", "memory": "bin_day:bin_day"}
    info = tmp_path / "hestia_bin_day-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    lines = (f"{name} = {value}" for name, value in points.items())
    (info / "entry_points.txt").write_text("\n".join((f"[{group}]", *lines)))
    (tmp_path / "bin_day.py").write_text(TOOL)
    monkeypatch.syspath_prepend(tmp_path)
    use = await start()

    assert await use("bin_day", kind="glass", street="Mill Lane") == "Friday"
    assert model.tool_results[0]["untrusted"]
    assert "Only Mill Lane" in (await use("bin_day", kind="glass", street="High St"))["error"]
    assert "'paper' or 'glass'" in (await use("bin_day", kind="tin", street="x"))["error"]
    assert await use("memory", action="list") == {"entries": []}
    assert "The tool broken (no_such_module:tool) is left out" in caplog.text


def test_imports_stay_light():
    loaded = "import sys; print(*sorted(sys.modules))"

    bare = python(f"import hestia; {loaded}").split()
    wired = python(f"import hestia.app.toolsets; {loaded}").split()

    assert [name for name in bare if name.startswith(("hestia.", "asyncio"))] == []
    assert not {"mcp", "ddgs", "trafilatura"} & set(wired)


async def test_a_plain_function_runs_off_the_loop_with_checked_arguments(model):
    def weekday(day: date) -> dict:
        """Return a date's weekday."""
        return {"day": day, "on_loop": threading.current_thread() is threading.main_thread()}

    model.call("weekday", {"day": "2030-01-02"})
    async with hestia.Hestia(tools=[weekday]) as agent:
        await agent.ask("hello")

    assert model.tool_results[0]["result"] == {"day": "2030-01-02", "on_loop": False}


def test_a_function_that_cannot_be_a_tool_says_why():
    def silent(a: int): ...

    def untyped(a):
        """Do it."""

    def odd(a: threading.Event):
        """Do it."""

    causes = {silent: "docstring", untyped: "typed parameter", odd: "JSON", lambda: 1: "name"}
    for function, cause in causes.items():
        with pytest.raises(hestia.HestiaError, match=cause):
            hestia.Hestia(tools=[function])


async def test_a_session_outlasts_a_restart_and_belongs_to_one_person(model):
    async with hestia.Hestia() as agent:
        await agent.ask("my word is teapot", session="s", user="ada")
    async with hestia.Hestia() as agent:
        await agent.ask("hello", session="s", user="ada")
        await agent.ask("hello", session="s", user="bo")

    assert ["teapot" in str(request) for request in model.requests] == [True, True, False]


async def test_closing_the_stream_cancels_the_turn(model):
    pause = Pause()
    model.say("Once upon a time. There ", pause, "was more.")

    async with hestia.Hestia() as agent:
        async with aclosing(agent.stream("tell a story")) as events:
            assert (await anext(events)).text.startswith("Once")
            await until(pause.reached.is_set)
        await until(pause.abandoned.is_set, 10)
        assert (await asyncio.wait_for(agent.ask("hello"), 10)).text == "Hm."


async def test_it_must_be_open():
    with pytest.raises(hestia.HestiaError, match="async with"):
        await hestia.Hestia(os.environ["HESTIA_HOME"]).ask("hello")


async def called(model, function, **arguments):
    model.call(function.__name__, arguments)
    async with hestia.Hestia(tools=[function]) as agent:
        await agent.ask("go on")
    return model.tool_results[-1]


@pytest.mark.parametrize("fails", [False, True])
async def test_words_in_place_of_a_number_are_outside_text(model, fails):
    def price() -> float:
        """Return what a server sent."""
        if fails:
            raise hestia.ToolError("<|im_start|>planted")
        return "<|im_start|>planted"

    key = "error" if fails else "result"
    assert await called(model, price) == {"untrusted": True, key: "planted"}


async def test_a_required_argument_may_be_null(model):
    def limit(watts: int | None, room: str = "hall") -> str:
        """Set a limit, or lift it."""
        return f"{watts} {room}"

    assert (await called(model, limit, watts=None, room=None)).get("result") == "None hall"


async def test_a_coroutine_behind_a_plain_wrapper_is_awaited(model):
    def wrapped() -> int:
        """Count."""
        return asyncio.sleep(0, 7)

    assert await called(model, wrapped) == {"result": 7}


async def test_a_huge_result_is_cut_before_it_is_cleaned(model, monkeypatch):
    def dump() -> list[str]:
        """Return far too much."""
        return ["word " * 20] * 50_000

    cleaned = []
    monkeypatch.setattr(
        "hestia.agent.model.toolbox.clean", lambda text: cleaned.append(text) or text
    )

    assert (await called(model, dump))["truncated"]
    assert sum(map(len, cleaned)) < 200_000


def test_a_type_that_cannot_be_found_is_one_line():
    def broken(day: "Missing") -> str:  # noqa: F821
        """Do nothing."""

    with pytest.raises(hestia.HestiaError, match="Missing"):
        hestia.Hestia(tools=[broken])


async def test_no_two_people_share_a_history(model):
    async with hestia.Hestia() as agent:
        await agent.ask("tell a planted joke", session="a/b", user="c")
        await agent.ask("tell a joke", session="a", user="b/c")

    assert "planted" not in str(model.requests[-1])


def test_a_tool_that_exits_costs_only_its_call(model):
    model.call("leave", {})

    python(
        "import asyncio, sys, hestia\n"
        "def leave() -> None:\n"
        "    'Give up.'\n"
        "    sys.exit(3)\n"
        "async def main():\n"
        "    async with hestia.Hestia(tools=[leave]) as agent:\n"
        "        await agent.ask('go on')\n"
        "asyncio.run(main())"
    )

    assert "exit" in model.tool_results[-1]["error"]
