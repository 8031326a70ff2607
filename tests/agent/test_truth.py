"""What is said of the house is so: no more is done than was asked, and no old state is spoken."""

import asyncio

import pytest

from hestia.app import Role, open_app
from hestia.config import load_settings
from tests.support.hass import boot
from tests.support.hestia import Talk, running, until
from tests.support.relay import Relay

HOUSE = """
areas: [{name: Kitchen}, {name: Lounge}, {name: Study}, {name: Utility}]
entities:
  - {id: light.kitchen_spots, area: Kitchen, attributes: {brightness: 255}}
  - {id: light.pendant, area: Lounge, attributes: {brightness: 255}}
  - {id: climate.thermostat, area: Lounge, attributes: {temperature: 18}}
  - {id: fan.extractor, area: Kitchen}
  - {id: fan.tower, area: Lounge}
  - {id: cover.kitchen_blind, area: Kitchen, device_class: blind, attributes: {current_position: 0}}
  - {id: cover.lounge_blind, area: Lounge, device_class: blind, attributes: {current_position: 0}}
  - {id: cover.garage_door, area: Utility, device_class: garage}
  - {id: cover.garagentor}
  - {id: switch.kettle, area: Kitchen}
  - {id: switch.gate_opener}
  - {id: lock.front_door}
  - {id: valve.water, device_class: water, state: open}
  - {id: binary_sensor.sink, name: Sink Sensor, area: Kitchen, device_class: moisture}
  - {id: binary_sensor.back_door, device_class: door}
  - {id: binary_sensor.skylight, device_class: window}
  - {id: media_player.radio, area: Kitchen, state: playing, attributes: {group_members: []}}
  - {id: media_player.hifi, area: Lounge, state: paused, attributes: {group_members: []}}
  - {id: media_player.dock, area: Study, state: paused}
config:
  recorder: {commit_interval: 0}
  logbook:
"""


@pytest.fixture(scope="module")
def hass_server():
    with boot(HOUSE) as server:
        yield server


def commanded(hass):
    return sorted(each["entity_id"] for each in hass.commands())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kitchen lights to 50 and the lounge to 20", "light.kitchen_spots light.pendant"),
        ("turn on the kitchen fan and the lounge", "fan.extractor fan.tower"),
        ("kitchen blind to 40% and the lounge to 20%", "cover.kitchen_blind cover.lounge_blind"),
        (
            "kitchen lights on and the lounge to 20 degrees",
            "climate.thermostat light.kitchen_spots",
        ),
        ("kitchen fan on and the study on", ""),
    ],
)
async def test_a_bare_room_takes_the_kind_before_it(hass, reflex, text, expected):
    await reflex(text)

    assert commanded(hass) == expected.split()


async def test_every_device_that_was_commanded_is_in_the_reply(reflex):
    reply = await reflex("set the pendant to 50% and the thermostat to 18")

    assert reply.text == "Set the Pendant to 50%. The Thermostat is already at 18°."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("open all the covers", "cover.kitchen_blind cover.lounge_blind"),
        ("close all the covers", "cover.kitchen_blind cover.lounge_blind"),
        ("open every cover except the kitchen", "cover.lounge_blind"),
        ("open all the covers in the utility", ""),
        ("turn on all the switches", "switch.kettle"),
    ],
)
async def test_a_sweep_leaves_out_a_door_that_it_does_not_name(hass, reflex, text, expected):
    reply = await reflex(text)

    assert (commanded(hass), reply.needs_answer) == (expected.split(), False)


async def test_a_sweep_takes_the_doors_that_it_names(hass, reflex):
    hass.set("cover.garage_door", "open")
    house = await reflex.app.home.ready()
    await until(lambda: house.states["cover.garage_door"].state == "open")
    await reflex("close all the doors")

    assert commanded(hass) == ["cover.garage_door"]


@pytest.mark.parametrize("how", ["when the leak sensor goes off", "if the sink sensor is tripped"])
async def test_a_detector_that_goes_off_has_detected(hass, tmp_path, how):
    async with open_app(load_settings(tmp_path, environ=hass.env), Role.SERVE) as app:
        assert "is wet" in (await Talk(app)(f"turn off the water {how}")).text
        hass.set("binary_sensor.sink", "on")
        await asyncio.to_thread(hass.wait_for, "valve.water", "closed")

    assert commanded(hass) == ["valve.water"]


async def test_playing_this_elsewhere_too_joins_the_players_or_says_that_it_cannot(hass, reflex):
    refused = await reflex("play this in the study too")
    assert refused.text == "The Radio and the Dock can't play together, so I did nothing."
    assert commanded(hass) == []

    joined = await reflex("play this in the lounge too")
    assert joined.text == "The Radio and the Hifi are playing together."
    assert "media_player.hifi" in hass.attributes("media_player.radio")["group_members"]


async def test_a_question_over_a_stalled_link_is_not_answered_from_old_state(hass, tmp_path):
    config = {"home": {"wait_seconds": 0.5}}
    async with (
        Relay(hass.url) as relay,
        running(tmp_path, hass.env | {"HASS_URL": relay.url}, config) as talk,
    ):
        await talk.app.home.ready()
        relay.stall()
        hass.call("lock.unlock", "lock.front_door")
        assert (await talk("is the front door locked?")).missed_home
        assert (await talk("is everything locked?")).missed_home

        asyncio.get_running_loop().call_soon(relay.resume)
        assert (await talk("is the front door locked?")).text.startswith("No")


async def test_a_restart_is_no_change(hass, tmp_path):
    async def ask(text):
        async with running(tmp_path, hass.env) as talk:
            await talk.app.home.ready()
            return (await talk(text)).text

    await asyncio.to_thread(hass.set, "binary_sensor.back_door", "on")
    await asyncio.to_thread(hass.set, "binary_sensor.back_door", "off")
    await asyncio.to_thread(hass.restart)

    assert "is closed, and was last open at" in await ask("when was the back door last opened?")
    assert "has been since at least" in await ask("how long has the skylight been closed?")
