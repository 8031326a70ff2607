"""What holds for every feature alike: one question, one "it", one undo and one resolver."""

from dataclasses import replace

import pytest

from hestia.origin import HTTP, Origin

HOUSE = """
floors: [{name: Ground Floor, level: 0}, {name: First Floor, level: 1}]
areas:
  - {name: Lounge, floor: Ground Floor}
  - {name: Bedroom, floor: First Floor}
  - {name: Study, floor: First Floor}
  - {name: Nursery, floor: First Floor}
entities:
  - {id: light.floor_lamp, area: Lounge}
  - {id: light.bedside_lamp, area: Bedroom}
  - {id: light.reading_lamp, area: Study}
  - {id: light.mushroom, area: Nursery}
  - {id: light.porch, name: Porch Light}
  - {id: switch.desk, name: Desk Light, area: Study, state: "on"}
  - {id: switch.grow_light, area: Study, state: "on"}
  - {id: fan.fan, area: Bedroom, state: "on"}
  - {id: climate.thermostat, area: Lounge, aliases: [Heating], attributes: {temperature: 18}}
  - {id: climate.radiator_valve, area: Study, attributes: {temperature: 18}}
config:
  scene: [{id: night, name: Goodnight, entities: {fan.fan: "off"}}]
expose: {scene.goodnight: true}
"""
ADA = Origin(HTTP, "first", user_id="ada")


@pytest.fixture
async def talk(household):
    return await household(HOUSE)


def commanded(talk):
    return sorted(each["entity_id"] for each in talk.home.commands())


async def test_undo_takes_back_the_last_change_whichever_feature_made_it(talk):
    await talk("porch light on")
    await talk("fan off in an hour")
    await talk("please undo that")

    assert (talk.home.state("light.porch"), await talk.stored("wakes")) == ("on", [])


async def test_undo_follows_the_person_for_five_minutes(talk):
    await talk("porch light on", ADA)
    await talk("undo", replace(ADA, user_id="sam"))
    assert talk.home.state("light.porch") == "on"

    await talk("undo", replace(ADA, chat="second"))
    assert talk.home.state("light.porch") == "off"

    await talk.clock.wait(301)
    assert (await talk("undo", ADA)).text == "There is nothing for me to undo."


async def test_an_answer_that_leaves_two_is_asked_between_those(talk):
    await talk("turn on the lamp")
    again = await talk("the one upstairs")
    assert (again.text, commanded(talk)) == ("Which one: the Bedside Lamp or the Reading Lamp?", [])

    await talk("the second one")
    assert commanded(talk) == ["light.reading_lamp"]


async def test_an_answer_that_is_nearly_right_is_asked_once_more(talk):
    question = await talk("turn on the lamp")
    assert (await talk("the tall lamp")).text == question.text
    await talk("the floor one")
    assert commanded(talk) == ["light.floor_lamp"]

    await talk("set the lamp to 30%")
    await talk("the tall lamp")
    assert not (await talk("the tall lamp")).needs_answer


async def test_a_new_request_drops_the_question(talk):
    await talk("turn on the lamp")
    await talk("turn off the fan")
    await talk("the floor one")

    assert commanded(talk) == ["fan.fan"]


@pytest.mark.parametrize(
    ("text", "room", "expected"),
    [
        ("turn on my lamp", "bedroom", "light.bedside_lamp"),
        ("turn on my lamp", "nursery", "light.mushroom"),
        ("set the heating to 21", None, "climate.thermostat"),
        ("set the heating to 21", "study", "climate.thermostat"),
        ("good night", None, "fan.fan"),
        ("turn off the lights in the study", None, "light.reading_lamp switch.desk"),
    ],
)
async def test_what_is_meant(talk, text, room, expected):
    await talk(text, replace(ADA, area_id=room))

    assert commanded(talk) == expected.split()


async def test_all_the_lights_are_also_the_lamps_on_plugs(talk):
    await talk("turn off all the lights")

    assert (talk.home.state("switch.desk"), talk.home.state("switch.grow_light")) == ("off", "on")


NAMESAKES = """
areas: [{name: Kitchen}, {name: Lounge}]
entities:
  - {id: light.spots, area: Kitchen, state: "on", attributes: {brightness: 255}}
  - {id: light.lounge, area: Lounge, state: "on", attributes: {brightness: 255}}
  - {id: climate.lounge, area: Lounge, attributes: {temperature: 18}}
  - {id: button.side_gate}
  - {id: todo.shopping_list}
"""


@pytest.mark.parametrize(
    "text",
    ["turn off the kitchen lights and the lounge", "kitchen lights to 50 and the lounge to 20"],
)
async def test_a_room_takes_the_kind_before_it_though_devices_have_its_name(household, text):
    talk = await household(NAMESAKES)
    await talk(text)

    assert commanded(talk) == ["light.lounge", "light.spots"]


async def test_namesakes_in_one_room_are_told_apart_by_kind(household):
    talk = await household(NAMESAKES)
    question = await talk("turn off the lounge")
    assert question.text == "Which one: the Lounge thermostats or the Lounge lights?"

    await talk("the lights")
    assert commanded(talk) == ["light.lounge"]


async def test_the_rest_of_a_request_waits_for_the_yes_that_its_first_part_needs(household):
    talk = await household(NAMESAKES)
    question = await talk("open the side gate and add oil to the shopping list")
    assert (question.text, commanded(talk)) == ("Press the Side Gate?", [])

    done = await talk("yes")
    assert done.text == "Pressed the Side Gate. Added oil to the Shopping List."


async def test_a_false_alarm_does_not_use_up_a_watch_for_a_leak(household):
    talk = await household("""
entities:
  - {id: binary_sensor.leak, name: Leak Sensor, device_class: moisture}
  - {id: valve.water, device_class: water, state: open}
""")
    assert "whenever" in (await talk("turn off the water when the leak sensor goes off")).text

    for _ in range(2):
        talk.home.set("valve.water", "open")
        for state in ("on", "off"):
            talk.home.set("binary_sensor.leak", state)
            await talk.clock.wait(60)
        assert talk.home.state("valve.water") == "closed"


async def test_everything_off_does_not_ask_about_a_lamp_that_it_has_switched_off(household):
    talk = await household("""
entities: [{id: switch.lava_lamp, state: "on"}, {id: switch.freezer, state: "on"}]
""")

    assert (await talk("turn off everything")).text.endswith("Turn off the Freezer?")
    assert talk.home.state("switch.lava_lamp") == "off"


async def test_anything_on_today_is_about_the_calendar(household):
    talk = await household("""
entities:
  - {id: light.porch, state: "on"}
  - {id: calendar.us, attributes: {events: [{summary: Choir, in_days: 0, at: "19:00", hours: 1}]}}
""")

    assert "Choir" in (await talk("is there anything on today?")).text
    assert "Porch" in (await talk("is there anything on?")).text


async def test_a_question_before_acting_tells_namesakes_apart(household):
    talk = await household("""
areas: [{name: Hall}, {name: Shed}]
entities: [{id: lock.a, name: Door, area: Hall}, {id: lock.b, name: Door, area: Shed}]
""")

    reply = await talk("unlock all the doors")

    assert reply.text == "Unlock the Door in the Hall and the Door in the Shed?"
