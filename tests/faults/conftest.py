"""A real `hestia serve`, linked to a real Home Assistant, for things to go wrong with."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE

import aiohttp
import pytest

from hestia.store.schema import read_only
from hestia.wake.wakes import Wake
from tests.support.hestia import until

KEY = "a-key-for-this-test-0123456789"
HEADERS = {"Authorization": f"Bearer {KEY}"}


class Served:
    """One process. `log` is what it has written to standard error."""

    def __init__(self, process, hass, home):
        self.process = process
        self.log = ""
        self.url = None
        self._hass = hass
        self._home = home
        self._reading = asyncio.create_task(self._read_log())

    async def _read_log(self):
        while chunk := await self.process.stderr.read(65536):
            self.log += chunk.decode()

    async def rig(self, **changes):
        """See rigged.py. Returns the line with which the process answers."""
        self.process.stdin.write(json.dumps(changes).encode())
        line = await asyncio.wait_for(self.process.stdout.readline(), 120)
        assert line, self.log
        return line.decode()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        await self._reading

    def post(self, text, metadata=None, **body):
        body |= {"messages": [{"role": "user", "content": text}], "metadata": metadata or {}}
        url = f"{self.url}/v1/chat/completions"
        return aiohttp.request("POST", url, json=body, headers=HEADERS)

    async def say(self, text, **metadata):
        """Return the reply, or else the error."""
        async with self.post(text, metadata) as response:
            body = await response.json()
        return body["choices"][0]["message"]["content"] if response.ok else body["error"]["message"]

    async def checks(self):
        url = f"{self.url}/health/detailed"
        async with aiohttp.request("GET", url, headers=HEADERS) as response:
            return (await response.json())["readiness"]["checks"]

    async def becomes(self, check, status):
        """Wait for a check of its health to say `ok` or `degraded`, and return the detail."""
        async with asyncio.timeout(60):
            while (found := (await self.checks())[check])["status"] != status:
                await asyncio.sleep(0.05)
        return found.get("detail")

    def rows(self, sql):
        with read_only(self._home / "hestia.db") as db:
            return db.execute(sql).fetchall()

    def queued(self):
        return [Wake.from_json(data) for (data,) in self.rows("SELECT data FROM wakes ORDER BY at")]

    async def settled(self):
        await until(lambda: not self.queued())

    def messages(self):
        """Return what has reached the phone."""
        return [each["message"] for each in self._hass.commands("notify.phone")]

    def notifications(self):
        return [each["message"] for each in self._hass.ws("persistent_notification/get")]


@pytest.fixture
async def serve(hass, hestia_home):
    """`await serve(environ, **rig)` starts a process, and returns once it is linked."""
    started = []
    hass.call("persistent_notification.dismiss_all")
    own = {"API_SERVER_PORT": "0", "API_SERVER_KEY": KEY, "HASS_HOME_CHANNEL": "phone"}

    async def serve(environ=None, **rig):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-B", "-m", "tests.faults.rigged", "serve"),
            env=os.environ | hass.env | own | (environ or {}),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )
        started.append(served := Served(process, hass, hestia_home))
        served.url = (await served.rig(**rig)).split()[-1]
        await served.becomes("homeassistant", "ok")
        return served

    yield serve
    for served in started:
        await served.kill()
        print(served.log)  # noqa: T201 (shown if the test fails)
    assert not any("Traceback" in served.log for served in started)
