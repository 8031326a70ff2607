"""What has happened, on the home in memory."""

import pytest

from evaluation.memory.household import SOMEONE
from hestia.origin import HTTP, Origin

BARE = {"entities": [{"id": "light.porch", "name": "Porch Light"}]}
ANN = Origin(HTTP, chat="ann", user_name="Ann")


async def said(talk, text, origin=SOMEONE):
    return (await talk(text, origin)).text


async def test_the_checkup_puts_the_most_urgent_first(household):
    talk = await household(
        """
        entities:
          - {id: sensor.remote_battery, device_class: battery, state: 9}
          - {id: light.attic, unavailable: true}
          - {id: binary_sensor.skylight, device_class: window, state: "on"}
          - {id: cover.blinds, device_class: blind, state: open}
          - {id: lock.back_door, state: unlocked}
          - {id: binary_sensor.cellar_leak, device_class: moisture, state: "on"}
          - {id: lock.safe, state: unlocked, exposed: false}
        """
    )

    assert await said(talk, "Is everything okay?") == (
        "The Cellar Leak is going off. The Back Door is unlocked. The Skylight is open. "
        "The Attic is offline. The Remote Battery is low."
    )


async def test_all_is_not_well_while_an_unexposed_alarm_sounds(household):
    smoke = {"id": "binary_sensor.loft", "device_class": "smoke", "exposed": False}
    talk = await household({"entities": [smoke]})
    assert "Nothing that I can see" in await said(talk, "is everything alright")

    talk.home.set("binary_sensor.loft", "on")

    assert await said(talk, "is everything alright") == (
        "An alarm that is not exposed to me is going off. Look in Home Assistant now."
    )


async def test_an_outage_is_no_event_and_its_time_is_not_counted(household):
    talk = await household()
    for changes in ({"state": "on"}, {"unavailable": True}, {"unavailable": False}):
        await talk.clock.wait(600)
        talk.home.set("light.porch", **changes)
    await talk.clock.wait(300)

    assert await said(talk, "how many times did the porch light come on today") == (
        "The Porch Light was on once today, at 17:20."
    )
    assert await said(talk, "how long was the porch light on today") == (
        "The Porch Light was on for 15 minutes today."
    )
    assert await said(talk, "and yesterday?") == "The Porch Light was not on yesterday."


async def test_the_heating_is_on_while_it_heats(household):
    talk = await household()
    for action in ("heating", "idle"):
        talk.home.set("climate.thermostat", attributes={"hvac_action": action})
        await talk.clock.wait(1200)

    assert "for 20 minutes today" in await said(talk, "how long was the heating on today?")


async def test_last_night_runs_into_the_morning(household):
    talk = await household(at="2030-03-05 04:00")
    for degrees in (-2.5, 3):
        await talk.clock.wait(3600)
        talk.home.set("sensor.outside_temperature", degrees)

    assert await said(talk, "How cold did it get last night?") == (
        "The lowest reading of the Outside Temperature last night was -2.5 °C, today at 05:00."
    )


async def test_who_opened_what_is_shut_again(household):
    talk = await household()
    await talk("open the garage", ANN)
    await talk.clock.wait(600)
    talk.home.set("cover.garage_door", "closed")

    assert await said(talk, "who opened the garage?") == (
        "The Garage Door is closed now, but was open before. "
        "I did that at 17:10 today, because Ann asked."
    )


async def test_a_door_that_was_locked_is_not_said_to_be_locked_now(household):
    talk = await household()
    for state in ("unlocked", "locked", "unlocked"):
        await talk.clock.wait(60)
        talk.home.set("lock.front_door", state)

    for question in ("did you lock the front door", "was the front door locked today"):
        assert "is unlocked" in await said(talk, question)
    assert "17:13" in await said(talk, "when did the front door last open?")


async def test_what_a_scene_did_is_not_denied(household):
    talk = await household()
    await talk("activate movie night", ANN)

    assert "because Ann asked" in await said(talk, "why is the floor lamp on?")


async def test_deeds_are_told_without_the_words_of_a_message(household):
    talk = await household()
    assert await said(talk, "what did you do today?") == "I changed nothing in the house today."
    for text in ("porch light on", "announce that the cake is in the shed", "shed light on"):
        await talk(text)
        await talk.clock.wait(60)

    assert await said(talk, "what have you done today?") == (
        "Today at 17:10: Turned on the Porch Light. Today at 17:11: Passed on a message. "
        "Today at 17:12: Tried to turn on the Shed Light, with no confirmation."
    )


async def test_a_denied_meter_is_in_no_total(household):
    talk = await household(env={"HASS_ENTITY_DENYLIST": "*solar*,*freezer*"})

    assert "none that I may read" in await said(talk, "how much electricity did we use today")
    assert "Coffee Machine" in await said(talk, "what uses the most electricity")


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("how long was the porch light on today", "History integration"),
        ("when was the porch light last on", "Logbook integration"),
        ("how much energy did we use this week", "energy dashboard"),
        ("when is sunset", "Sun integration"),
        ("what's on my calendar tomorrow", "can't see any calendar"),
        ("add lunch to the calendar tomorrow at 1", "can't see any calendar"),
        ("add milk to the shopping list", "can't see any list"),
    ],
)
async def test_what_is_missing_is_named(household, question, missing):
    assert missing in await said(await household(BARE), question)


async def test_what_happened_is_what_opened(household):
    talk = await household()
    assert "Nothing that I can see was opened" in await said(talk, "what happened today?")
    talk.home.set("binary_sensor.kitchen_window", "on")
    await talk.clock.wait(60)

    assert await said(talk, "did anything happen while we were out?") == (
        "The Kitchen Window was open once today, at 17:10."
    )


async def test_a_deed_is_owned_with_no_logbook_even_if_it_was_reversed_at_once(household):
    talk = await household(BARE)
    await talk("porch light on", ANN)
    talk.home.set("light.porch", "off")

    assert await said(talk, "did you turn on the porch light?") == (
        "Yes. The Porch Light is off now, but was on before. "
        "I did that at 17:10 today, because Ann asked."
    )
