"""Real MCP clients, the SDK's and Home Assistant's, on a real Home Assistant."""

import asyncio
import json
from contextlib import nullcontext
from pathlib import Path

import pytest

from hestia.app import Role, open_app
from hestia.channels.http.server import serving
from hestia.config import load_settings
from hestia.demo.install import NEWEST, install
from tests.channels.mcp_client import KEYS, MCP_KEY, connected, done, refused
from tests.support.hass import boot

HOUSE = """
entities:
  - {id: light.porch, name: Porch light}
  - {id: lock.front_door, name: Front door}
  - {id: sensor.power, state: 40, attributes: {unit_of_measurement: W}}
  - {id: sensor.last_email, state: Two tickets for Friday}
expose: {lock.front_door: true, sensor.power: true, sensor.last_email: true}
config: {llm_caller: {}, history: {}, recorder: {commit_interval: 0}}
"""
UNLOCK = {"domain": "lock", "service": "unlock", "entity_id": "lock.front_door"}


@pytest.fixture(scope="module")
def hass_server():
    install(NEWEST, ["mcp"])
    with boot(HOUSE, components=[Path(__file__).with_name("llm_caller")]) as server:
        yield server


@pytest.fixture
async def url(hass, hestia_home):
    settings = load_settings(hestia_home, environ=hass.env | KEYS)
    async with (
        open_app(settings, Role.SERVE) as app,
        serving(settings, lambda _: nullcontext(app)) as url,
    ):
        yield url


async def history_until(client, entity_id, state):
    while True:  # The recorder writes in its own time.
        history = json.loads(await done(client, "history", entity_id=entity_id))
        if [each["state"] for each in history["result"]["states"][-1:]] == [state]:
            return history


async def test_history_has_measurements_and_marks_a_strangers_words(hass, url):
    hass.set("sensor.power", 75)
    hass.set("sensor.last_email", "none")
    async with connected(url) as client, asyncio.timeout(30):
        power = await history_until(client, "sensor.power", "75")
        email = await history_until(client, "sensor.last_email", "none")

    assert [each["state"] for each in power["result"]["states"][-2:]] == ["40", "75"]
    assert ("untrusted" in power, "untrusted" in email) == (False, True)


async def test_a_light_is_switched_the_lock_is_refused_and_a_reminder_arrives(hass, url):
    async with connected(url) as client, asyncio.timeout(30):
        await done(client, "remind", when="+2s", note="The parcel is in the porch")
        await done(client, "ask", text="turn on the porch light")
        assert "confirmation" in await refused(client, "ha_call_service", **UNLOCK)

        while "parcel" not in str(await hass.admin.send("persistent_notification/get")):
            await asyncio.sleep(0.1)
        history = (await history_until(client, "light.porch", "on"))["result"]

    assert (hass.state("light.porch"), hass.commands("lock.front_door")) == ("on", [])
    assert [(call["status"], call["channel"]) for call in history["calls"]] == [("changed", "mcp")]


async def test_home_assistants_client_gets_in_with_the_key_in_the_address(hass, url):
    address = url.replace("//", f"//hestia:{MCP_KEY}@") + "/mcp"

    entry = await hass.admin.add_integration("mcp", {"url": address})

    async def call(**arguments):
        data = {"tool": "ha_call_service", "arguments": arguments}
        return await asyncio.to_thread(hass.call, "llm_caller.call", response=True, **data)

    assert (entry["title"], entry["result"]["state"]) == ("Hestia", "loaded")
    assert not (await call(domain="light", service="turn_on", entity_id="light.porch"))["isError"]
    assert (await call(**UNLOCK))["isError"]
    assert hass.commands() == [{"entity_id": "light.porch", "state": "on"}]
