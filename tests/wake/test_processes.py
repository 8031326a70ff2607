"""Several processes on one queue."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.origin import TERMINAL, Origin
from hestia.store import DATABASE_FILE, Store
from hestia.wake.lease import Lease
from hestia.wake.queue import Done, Queue
from hestia.wake.runner import Runner
from hestia.wake.wakes import Destination, Kind, Wake
from hestia.wake.zones import Zones
from tests.support.hestia import Talk, until

KEY = "a-key-for-this-test-0123456789"


async def test_the_chat_runs_the_duties_only_while_no_server_does(tmp_path):
    holders = []

    @asynccontextmanager
    async def process(name, preferred):
        async def duty():
            holders.append(name)
            assert holders == [name]
            try:
                await asyncio.Event().wait()
            finally:
                holders.remove(name)

        async def handle(_):
            return Done()

        async with Store(tmp_path / DATABASE_FILE) as store:
            lease = Lease(tmp_path / "wakes.lock", preferred=preferred)
            runner = Runner(Queue(store), lease, handle, Zones(store))
            runner.duties.append(duty)
            async with runner:
                yield

    async with process("chat", preferred=False):
        await until(lambda: holders == ["chat"])
        async with process("serve", preferred=True):
            await until(lambda: holders == ["serve"])
        await until(lambda: holders == ["chat"])


async def test_lanes_that_end_in_one_chat_take_turns_by_age(tmp_path):
    steps = []

    async def handle(wake):
        steps.append(wake.note)
        await asyncio.sleep(0.01)
        steps.append(wake.note)
        return Done()

    async with Store(tmp_path / DATABASE_FILE) as store:
        queue = Queue(store)
        for age, kind in enumerate((Kind.NOTE, Kind.REMINDER, Kind.NOTE)):
            await queue.add(Wake(kind, queue.clock() - 9 + age, str(age), Destination("chat", "a")))
        async with Runner(queue, Lease(tmp_path / "lock"), handle, Zones(store), in_turn=True):
            await until(lambda: len(steps) == 6)

    assert "".join(steps) == "001122"


async def test_a_terminal_shows_its_own_reminders_while_a_server_runs(start, hestia_home, capsys):
    await start()
    async with open_app(load_settings(hestia_home, environ={}), Role.CHAT) as app:
        talk, origin, shown = Talk(app), Origin(TERMINAL, chat="c"), []
        await talk("remind me in two seconds to stretch", origin)
        await until(lambda: shown.append(capsys.readouterr().out) or any(shown))

    assert "".join(shown) == "⏰ Reminder: stretch.\n"


async def test_serve_announces_what_a_satellite_and_another_process_asked_for(hass):
    environ = os.environ | hass.env | {"HASS_HOME_CHANNEL": "phone", "API_SERVER_KEY": KEY}
    hestia = [sys.executable, "-m", "hestia"]
    early = subprocess.check_output([*hestia, "wake", "now", "while down"], env=environ, text=True)
    body = {
        "messages": [{"role": "user", "content": "Remind me in one second to call the dentist"}],
        "metadata": {"satellite_id": "assist_satellite.kitchen"},
    }
    with subprocess.Popen(
        [*hestia, "serve"],
        env=environ | {"API_SERVER_PORT": "0"},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = f"{server.stdout.readline().split()[-1]}/v1/chat/completions"
            async with aiohttp.request(
                "POST", url, data=json.dumps(body), headers={"Authorization": f"Bearer {KEY}"}
            ) as response:
                assert "I'll remind you" in await response.text()
            late = subprocess.check_output([*hestia, "wake", "now", "up"], env=environ, text=True)
            await until(lambda: len(hass.commands()) == 3)
        finally:
            server.terminate()

    assert ("hestia serve" in early, "hestia serve" in late) == (True, False)
    assert [each["message"] for each in hass.commands("notify.phone")] == ["while down", "up"]
    assert hass.commands("assist_satellite.kitchen")[0]["message"] == "Reminder: call the dentist."


def test_the_engine_and_its_tool_need_neither_the_agent_nor_a_parser():
    code = "import sys, hestia.wake.legacy, hestia.features.reminders.tool;print(*sys.modules)"
    names = ("wake", "agent", "reflex.english", "cli")
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)

    assert [name for name in names if f"hestia.{name}" in loaded] == ["wake"]
