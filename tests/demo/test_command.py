"""`hestia demo`, run as a newcomer runs it."""

import asyncio
import os
import pty
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing, suppress
from datetime import datetime

import aiohttp
import psutil
import pytest

from hestia.demo.admin import Admin, log_in
from hestia.demo.house import load_house
from hestia.demo.install import cache_dir, install
from hestia.demo.session import TOUR
from tests.support.assist import say
from tests.support.processes import PATIENCE_S, is_alive, wait_until

COMMAND = (sys.executable, "-m", "hestia", "demo")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A user whose own settings would break the demo if it read them. Gives their folder."""
    monkeypatch.setenv("HESTIA_DEMO_CACHE", str(cache_dir()))
    (tmp_path / "tmp").mkdir()
    (tmp_path / ".hestia").mkdir()
    (tmp_path / ".hestia/config.yaml").write_text("broken: [")
    monkeypatch.delenv("HESTIA_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setenv("HASS_URL", "no address")
    monkeypatch.setenv("HASS_ENTITY_DENYLIST", "light.*")
    return tmp_path


@pytest.fixture(scope="module")
def installed():
    install(domains=load_house().config)


def demo(*arguments):
    return subprocess.run(
        [*COMMAND, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE_S * 3,
    )


def processes_in(folder):
    """Return the processes whose command line names a path under `folder`."""
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if any(word.startswith(str(folder)) for word in process.info["cmdline"] or ())
    ]


class Terminal:
    """The demo on a pseudo-terminal."""

    def __init__(self):
        self._keyboard, device = pty.openpty()
        self._output = b""
        self.process = subprocess.Popen(
            COMMAND,
            stdin=device,
            stdout=device,
            stderr=device,
            env={**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
            start_new_session=True,
        )
        os.close(device)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*\w", "", self._output.decode(errors="replace"))

    def expect(self, pattern):
        wait_until(lambda: re.search(pattern, self.text) or self.process.poll() is not None)
        match = re.search(pattern, self.text)
        assert match, self.text
        return match

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE_S)
        os.close(self._keyboard)

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._keyboard, 4096):
                self._output += data


@pytest.fixture
def terminal(installed, machine):
    with closing(Terminal()) as terminal:
        yield terminal


@pytest.mark.real_ha
def test_without_a_terminal_it_plays_the_tour_and_leaves_nothing_behind(installed, machine):
    done = demo()

    assert done.returncode == 0, done.stderr
    assert re.findall(r"^> (.+)\n.+", done.stdout, re.M) == list(TOUR)
    changed = set(re.findall(r"Home Assistant: (\S+) went", done.stderr))
    assert {
        "light.floor_lamp",
        "cover.living_room_blinds",
        "climate.thermostat",
        "light.hall",
    } <= changed
    assert not changed & {"cover.garage_door", "lock.front_door", "light.shed"}
    assert processes_in(machine) == []
    assert sorted(map(str, (path.relative_to(machine) for path in machine.rglob("*")))) == [
        ".hestia",
        ".hestia/config.yaml",
        "tmp",
    ]
    assert (machine / ".hestia/config.yaml").read_text() == "broken: ["


@pytest.fixture
def named_model(model, monkeypatch):
    for name, value in model.environ.items():
        monkeypatch.setenv(name, value)
    return model


@pytest.mark.real_ha
async def test_the_printed_address_leads_to_the_house_and_to_hestia(named_model, terminal, machine):
    url = terminal.expect(r"is at (\S+)")[1]
    login = terminal.expect(r"Log in as (\w+) with the password (\w+)\s").groups()
    terminal.expect("Ctrl.D leaves")
    browser = Admin(url, await log_in(url, *login))

    terminal.type("turn on the desk lamp\r")

    def lamp_is_on():
        states = asyncio.run(browser.send("get_states"))
        return any((s["entity_id"], s["state"]) == ("light.desk_lamp", "on") for s in states)

    assert await asyncio.to_thread(wait_until, lamp_is_on)
    async with aiohttp.request("GET", url) as page:
        assert (page.url.path, "<home-assistant>" in await page.text()) == ("/", True)
    states = {each["entity_id"]: each["state"] for each in await browser.send("get_states")}
    assert datetime.fromisoformat(states["sensor.hestia_next_alarm"]).second == 0
    assert (states["timer_list.hestia_timers"], named_model.requests) == ("1", [])
    named_model.say("Because of the refraction.")
    assert (await say(browser, "why is the sky blue"))["speech"] == "Because of the refraction."
    terminal.type("/exit\r")
    assert terminal.process.wait(PATIENCE_S) == 0
    assert processes_in(machine) == []


@pytest.mark.real_ha
@pytest.mark.parametrize(
    ("stop", "moment"),
    [
        (signal.SIGINT, "Starting Home Assistant"),
        (signal.SIGTERM, "Ctrl.D leaves"),
    ],
)
def test_nothing_is_left_when_it_is_stopped(terminal, machine, stop, moment):
    terminal.expect(moment)
    started = wait_until(lambda: processes_in(machine))

    os.killpg(terminal.process.pid, stop)  # As a terminal does with Ctrl+C.

    assert terminal.process.wait(PATIENCE_S) != 0
    assert not any(map(is_alive, started))
    assert list((machine / "tmp").iterdir()) == []
    assert "Traceback" not in terminal.text


@pytest.mark.parametrize(
    ("variables", "arguments", "message"),
    [
        ({"PATH": ""}, ["hello"], "need a C++ compiler"),
        ({"CXX": "no-such-compiler"}, ["hello"], "CXX names no-such-compiler"),
        ({"HESTIA_MODEL_URL": "ftp://127.0.0.1"}, ["hello"], "HESTIA_MODEL_URL"),
        ({}, [" "], "nothing to say"),
    ],
)
def test_a_problem_is_one_line_before_anything_is_installed(
    machine, monkeypatch, variables, arguments, message
):
    monkeypatch.delenv("CXX", raising=False)
    for name, value in {"HESTIA_DEMO_CACHE": str(machine / "cache"), **variables}.items():
        monkeypatch.setenv(name, value)

    done = demo(*arguments)

    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert message in line
    assert not (machine / "cache").exists()
