"""Devices that are not a plain lamp or switch, in a real Home Assistant."""

import pytest

from hestia.origin import TERMINAL, Origin
from tests.support.hass import boot
from tests.support.hestia import running, until

HOUSE = """
areas: [{name: Study}, {name: Lounge}, {name: Hall}, {name: Pantry}, {name: Conservatory}]
devices: [{name: "0x00158d0001a2b3c4", area: Pantry}]
entities:
  - id: cover.venetian
    name: Study Blind
    area: Study
    device_class: blind
    features: [open_tilt, close_tilt, set_tilt_position]
    attributes: {current_tilt_position: 20}
  - id: cover.shutter
    area: Lounge
    device_class: shutter
    attributes: {current_position: 60, current_tilt_position: 70}
  - id: climate.nest
    area: Hall
    state: heat_cool
    attributes:
      hvac_modes: ["off", heat, cool, heat_cool]
      temperature: null
      target_temp_low: 19
      target_temp_high: 24
      preset_modes: [none, boost]
  - {id: water_heater.tank}
  - {id: water_heater.urn, attributes: {operation_list: ["off", eco]}}
  - {id: fan.tower, area: Study, state: "on", attributes: {percentage: 33, speed_count: 3}}
  - {id: light.left, state: "on", exposed: false, attributes: {brightness: 204}}
  - {id: light.right, state: "off", exposed: false, attributes: {brightness: 204}}
  - id: media_player.cast
    name: Telly
    area: Lounge
    state: playing
    features: [pause, play, turn_off]
  - id: media_player.panel
    name: Telly
    area: Lounge
    state: "on"
    features: [volume_set, select_source, turn_off]
    attributes: {source_list: [HDMI 1, Netflix]}
  - {id: light.pantry, name: "0x00158d0001a2b3c4", device: "0x00158d0001a2b3c4"}
  - {id: light.hall_a, name: "0x00158d0001a2b3d1", area: Hall, attributes: {brightness: 99}}
  - {id: light.hall_b, name: "0x00158d0001a2b3d2", area: Hall}
  - {id: light.lantern, area: Hall, attributes: {brightness: 99}}
  - {id: switch.plug, name: "0xa4c1380000000001", area: Study, aliases: [Printer]}
  - id: sensor.pantry
    name: "0x00158d0001a2b3ff Temperature"
    area: Pantry
    device_class: temperature
    state: 14
    attributes: {unit_of_measurement: °C}
  - {id: vacuum.rosie, area: Hall}
  - {id: valve.hose}
config:
  light: [{platform: group, name: Sconces, entities: [light.left, light.right]}]
expose: {light.sconces: true}
"""
GERMAN = Origin(TERMINAL, chat="chat", language="de")


@pytest.fixture(scope="module")
def hass_server():
    with boot(HOUSE) as server:
        yield server


@pytest.fixture
async def say(hass, hestia_home):
    async with running(hestia_home, hass.env) as talk:

        async def say(text, *origin):
            return (await talk(text, *origin)).text

        await until(lambda: talk.app.home.connected)
        say.house = talk.app.home.last_house
        yield say


async def test_a_blind_that_only_tilts_opens_and_closes_by_its_slats(hass, say):
    def tilt():
        return hass.attributes("cover.venetian")["current_tilt_position"]

    assert (await say("open the study blind"), tilt()) == ("Opened the Study Blind.", 100)
    assert await say("open the study blind") == "The Study Blind is already open."
    assert (await say("close the blinds in the study"), tilt()) == ("Closed the Study Blind.", 0)
    assert (await say("open the study blind halfway"), tilt()) == (
        "Set the Study Blind to 50%.",
        50,
    )
    await say("close the study blind")
    await say("undo")
    assert tilt() == 50
    await say("öffne Study Blind", GERMAN)
    assert tilt() == 100


async def test_slats_close_without_lowering_the_shutter(hass, say):
    await say("close the slats in the lounge")
    await say("undo")

    assert [each["current_tilt_position"] for each in hass.commands()] == [0, 70]


async def test_a_thermostat_with_a_range_is_set_nudged_and_put_back(hass, say):
    for sentence, low, high in [
        ("set the heating to 21", 21, 24),
        ("set the heating to 23", 23, 25),
        ("set the ac to 26", 19, 26),
        ("set the cooling to 20", 18, 20),
        ("set the thermostat to 23", 20.5, 25.5),
        ("set the thermostat to 34", 31.5, 35),
        ("turn the heating up two degrees", 21, 24),
        ("make it warmer in the hall", 20, 25),
        ("turn the thermostat down", 18, 23),
    ]:
        assert await say(sentence) == f"Set the Nest to between {low}° and {high}°.", sentence
        now = hass.attributes("climate.nest")
        assert (now["target_temp_low"], now["target_temp_high"]) == (low, high)
        assert await say("undo") == "Set the Nest to between 19° and 24°."
    assert "only goes from 7° to 35°" in await say("set the heating to 70")


async def test_dimming_a_group_leaves_off_what_was_off(hass, say):
    assert await say("dim the sconces") == "Set the Sconces to 60%."
    await say("undo")
    await say("dim the sconces to 20%")
    await say("set the sconces to 40%")
    await say("stelle die Helligkeit von Sconces auf 100 Prozent", GERMAN)

    assert hass.commands("light.right") == []
    assert [each["brightness"] for each in hass.commands()] == [153, 204, 51, 102, 255]


async def test_dimming_a_room_to_a_level_leaves_off_what_was_off(hass, say):
    hass.set("light.hall_a", "on")

    await say("dim the hall lights to 20%")

    assert [each["entity_id"] for each in hass.commands()] == ["light.hall_a"]


async def test_a_whole_group_is_lit_when_that_is_asked_for(hass, say):
    await say("turn on the sconces at 40%")
    assert hass.state("light.right") == "on"

    await say("sconces off")
    await say("set the sconces to 40%")
    assert (hass.state("light.left"), hass.state("light.right")) == ("on", "on")


async def test_a_fan_with_three_speeds_names_the_one_that_it_took(hass, say):
    for sentence, speed, percentage in [
        ("set the fan to 50%", "medium", 66),
        ("turn the fan up", "high", 100),
        ("set the fan to 67%", "medium", 66),
        ("turn the fan down by 10%", "low", 33),
    ]:
        assert await say(sentence) == f"Set the Tower to {speed} ({percentage}%)."
        assert hass.attributes("fan.tower")["percentage"] == percentage
    reply = await say("stelle die Geschwindigkeit von Tower auf 50 Prozent", GERMAN)
    assert reply == "Tower auf mittel (66%) gestellt."


async def test_boost_is_a_mode(hass, say):
    assert await say("boost the hot water") == "Set the Tank to performance."
    await say("undo")
    assert await say("boost the heating") == "Set the Nest to boost."
    await say("undo")
    assert await say("boost the urn") == "The Urn can't do that."
    await say("boost the tank by 2 degrees")

    assert hass.commands() == [
        {"entity_id": "water_heater.tank", "state": "performance"},
        {"entity_id": "water_heater.tank", "state": "eco"},
        {"entity_id": "climate.nest", "preset_mode": "boost"},
        {"entity_id": "climate.nest", "preset_mode": "none"},
        {"entity_id": "water_heater.tank", "temperature": 52},
    ]


async def test_of_two_players_with_one_name_the_able_one_does_the_job(hass, say):
    assert await say("pause the telly") == "Paused the Telly."
    await say("set the telly volume to 20")
    await say("put netflix on the telly")
    await say("Telly fortsetzen", GERMAN)

    assert hass.commands() == [
        {"entity_id": "media_player.cast", "state": "paused"},
        {"entity_id": "media_player.panel", "volume_level": 0.2},
        {"entity_id": "media_player.panel", "source": "Netflix"},
        {"entity_id": "media_player.cast", "state": "playing"},
    ]


async def test_two_players_with_one_name_in_one_room_go_off_together(hass, say):
    assert await say("turn off the telly") == "Turned off the Telly."
    assert (hass.state("media_player.cast"), hass.state("media_player.panel")) == ("off", "off")


async def test_an_entity_named_by_its_address_is_called_by_its_room_and_kind(hass, say):
    assert await say("turn on the pantry light") == "Turned on the Pantry light."
    assert "Pantry light" in await say("which lights are on?")
    assert await say("turn on hall light 2") == "Turned on the Hall light 2."
    assert hass.state("light.hall_b") == "on"
    assert await say("printer on") == "Turned on the Printer."
    assert "0x" not in (reply := await say("what is the pantry temperature?"))
    assert "14" in reply
    assert await say("turn off 0x00158d0001a2b3c4") == "Turned off the Pantry light."

    await say("turn on the hall light")
    assert (hass.state("light.hall_a"), hass.state("light.lantern")) == ("on", "on")


async def test_such_a_name_follows_a_move_and_gives_way_to_a_real_one(hass, say):
    def change(**fields):
        hass.ws("config/entity_registry/update", entity_id="light.hall_a", **fields)

    change(area_id="conservatory")
    await until(lambda: say.house.states["light.hall_a"].name == "Conservatory light", 10)
    change(area_id="hall", name="Bulb")
    await until(lambda: say.house.states["light.hall_a"].name == "Bulb", 10)
    change(name=None)


async def test_assists_on_and_off_mean_what_they_do_for_each_kind(hass, say):
    await say("öffne Hose", GERMAN)
    await say("schließe Shutter", GERMAN)
    await say("schalte Lantern ein", GERMAN)

    assert [each["state"] for each in hass.commands()] == ["open", "closed", "on"]


async def test_a_vacuum_that_knows_no_rooms_says_so(hass, say):
    for sentence in ("vacuum the conservatory", "clean the hall"):
        assert await say(sentence) == "The Rosie can't clean just one room, so I did nothing."
    assert hass.commands() == []

    assert await say("vacuum the house") == "Started the Rosie."
