"""Alarms, music and messages in the demo house, in a real Home Assistant."""

import asyncio
from pathlib import Path

import pytest

from hestia.app import Role, open_app
from hestia.config import load_settings
from hestia.origin import HTTP, Origin
from tests.support.hass import boot
from tests.support.hestia import Talk, until

BEDROOM = Origin(HTTP, "b", satellite_id="assist_satellite.bedroom")
ADA = Origin(HTTP, "a", "ada", "Ada")
HERE, KITCHEN = "media_player.bedroom_speaker", "media_player.kitchen_speaker"
DEN, LOFT = "media_player.den_speaker", "media_player.loft_speaker"


@pytest.fixture(scope="module")
def hass_server():
    config = {"media_player": [{"platform": "music_assistant"}]}
    with boot(config=config, components=[Path(__file__).parent / "music_assistant"]) as server:
        yield server


@pytest.fixture
async def reflex(hass, tmp_path):
    async with open_app(load_settings(tmp_path, environ=hass.env), Role.SERVE) as app:
        yield Talk(app)


@pytest.fixture
def say(reflex):
    async def say(*texts, origin=BEDROOM):
        return [(await reflex(text, origin)).text for text in texts][-1]

    return say


def seen(reflex, entity_id):
    return reflex.app.home.last_house.states[entity_id]


async def test_music_is_found_shared_and_moved(hass, say):
    assert await say("play the album Abbey Road") == "The Bedroom Speaker is playing Abbey Road."
    assert await say("shuffle") == "Shuffle is on for the Bedroom Speaker."
    assert await say("repeat this song") == "The Bedroom Speaker will repeat this track."
    assert "playing together" in await say("in the kitchen too")
    assert hass.attributes(KITCHEN)["media_title"] == "Abbey Road"
    assert await say("undo") == "Took the Kitchen Speaker out of the group."

    assert await say("move the music to the kitchen") == "Moved it to the Kitchen Speaker."
    assert (hass.state(HERE), hass.state(KITCHEN)) == ("idle", "playing")
    assert await say("what's playing?") == "The Kitchen Speaker is playing Abbey Road."
    assert "can't join in" in await say("play it everywhere")
    assert hass.state(HERE) == "playing"
    assert await say("turn on the TV", "put Films on the TV") == "Set the TV to Films."
    assert "can't play things by name" in await say("play Abbey Road on the TV")


async def test_music_assistant_is_used_on_its_own_players(hass, say):
    played = await say("play the album Blue by Joni Mitchell on the den speaker")
    assert played == "The Den Speaker is playing Blue."
    assert await say("move it to the loft speaker") == "Moved it to the Loft Speaker."
    assert hass.attributes(LOFT)["media_title"] == "Blue album Joni Mitchell"
    assert await say("undo") == "Moved it to the Den Speaker."
    assert "playing" not in await say("play Nothing Known on the loft speaker")
    hass.call("media_player.media_stop", DEN)


async def test_an_alarm_wakes_with_music_and_light(hass, reflex, say):
    await say("wake me at 7 with Radio 4", "make it 7:15", "change my alarm to use the light")
    assert "Changed" in await say("move my alarm to in one second")
    async with asyncio.timeout(60):
        while not await reflex.app.scheduler.queue.log(1):
            await asyncio.sleep(0.02)

    assert hass.attributes("light.bedside_lamp")["brightness"] == 255
    assert await say("stop") == "Paused the Bedroom Speaker."
    assert "message" not in hass.attributes("assist_satellite.bedroom")


async def test_a_sleep_timer_stops_the_music_and_does_not_ring(hass, reflex, say):
    await say("play Dinner Jazz", "set a sleep timer for one second")
    await until(lambda: seen(reflex, HERE).state == "paused")

    assert hass.commands("assist_satellite.bedroom") == []


async def test_sam_is_found_among_the_persons(hass, reflex, say):
    sent = await say("Tell Sam that dinner is ready", origin=ADA)
    assert sent == "Sent to Sam's phone, from Ada: “dinner is ready”."
    assert hass.attributes("notify.sams_phone")["message"] == "From Ada: dinner is ready"
    assert await say("where is Sam?") == "Sam is away."
    assert "Sam's phone" in await say("tell everyone that we leave at six")
    assert hass.attributes("assist_satellite.kitchen")["message"] == "we leave at six"
    assert await say("announce upstairs", "bath time") == "Announced it on the Bedroom Satellite."

    await say("tell Sam when she gets home to dial *1234#", origin=ADA)
    hass.set("device_tracker.sams_phone", "home")
    await until(lambda: "*1234#" in seen(reflex, "notify.sams_phone").attributes["message"])
