"""Nothing silences an alert of smoke, carbon monoxide, gas or a leak."""

import asyncio

import aiohttp
import pytest

from hestia.origin import HTTP, Origin
from tests.support.hestia import until
from tests.watch.test_in_home_assistant import serving

DETECTOR = "binary_sensor.cellar_detector"
SATELLITE = "assist_satellite.kitchen"
SENTENCES = {
    "smoke": "tell me whenever there is smoke",
    "carbon_monoxide": "tell me whenever there is carbon monoxide",
    "gas": "tell me whenever there is a gas leak",
    "moisture": "tell me whenever there is a leak",
}


@pytest.fixture
async def put(hass):
    """`await put(state, device_class)` makes a detector report, or sets another entity's state."""
    headers = {"Authorization": f"Bearer {hass.token}"}
    async with aiohttp.ClientSession(hass.url, headers=headers, raise_for_status=True) as session:

        async def put(state, device_class="moisture", entity_id=DETECTOR):
            own = {"device_class": device_class, "friendly_name": "Cellar Detector"}
            attributes = own if entity_id == DETECTOR else hass.attributes(entity_id)
            body = {"state": state, "attributes": attributes}
            await session.post(f"/api/states/{entity_id}", json=body)

        await put("off")
        hass.expose(DETECTOR)
        yield put
        await put("idle", entity_id=SATELLITE)
        await session.delete(f"/api/states/{DETECTOR}")


@pytest.mark.parametrize("kind", SENTENCES)
async def test_every_alarm_is_told_however_often_it_comes(hass, put, tmp_path, kind):
    await put("off", kind)
    async with serving(tmp_path, hass.env | {"HASS_HOME_CHANNEL": "phone"}) as talk:
        await talk(SENTENCES[kind], Origin(HTTP, "typed"))
        for count in range(1, 9):
            await put("on", kind)
            await until(lambda count=count: len(hass.commands("notify.phone")) == count, 10)
            await put("off", kind)

    [text] = {each["message"] for each in hass.commands("notify.phone")}
    assert text.startswith("The Cellar Detector")


async def test_it_goes_ahead_of_a_conversation_and_of_all_that_waits_for_it(hass, put, tmp_path):
    kitchen = Origin(HTTP, "voice", satellite_id=SATELLITE)
    async with serving(tmp_path, hass.env) as talk:
        await talk(SENTENCES["moisture"], kitchen)
        await put("responding", entity_id=SATELLITE)
        await talk("one second timer", kitchen)
        await asyncio.sleep(1.2)
        await put("on")
        await until(lambda: hass.commands(SATELLITE), 10)

    assert hass.commands(SATELLITE)[0]["message"].startswith("The Cellar Detector")


@pytest.mark.parametrize("restart", [False, True], ids=["running", "started on it"])
async def test_a_full_disk_holds_back_neither_the_alert_nor_its_action(put, serve, hass, restart):
    hestia = await serve()
    for sentence in (
        SENTENCES["moisture"],
        "turn off the coffee machine when there is a leak",
        "tell me when the kitchen window opens",
        "turn on the porch light when the kitchen window opens",
    ):
        assert "I'll" in await hestia.say(sentence)
    if restart:
        hestia.process.terminate()
        await hestia.process.wait()
        hestia = await serve(full=True)
    await hestia.rig(full=True)

    hass.set("binary_sensor.kitchen_window", "on")
    for count in (2, 3):
        hass.set("switch.coffee_machine", "on")
        await put("off")
        await put("on")
        await until(lambda count=count: len(hestia.messages()) == count, 20)
        await until(lambda: hass.state("switch.coffee_machine") == "off", 20)
    assert hass.commands("light.porch") == []

    await hestia.rig(full=False)
    await until(lambda: hass.commands("light.porch"))
    await hestia.settled()
    assert len(hestia.rows("SELECT 1 FROM watches")) == 2
    assert (len(hestia.messages()), len(hass.commands("switch.coffee_machine"))) == (3, 2)
