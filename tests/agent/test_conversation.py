"""What one turn leaves for the next, on the demo house with no model."""

import asyncio
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.hestia import PERSON, running, until

SATELLITE = replace(PERSON, device_id="satellite")


async def said(talk, *sentences, origin=PERSON):
    return [(await talk(sentence, origin)).text for sentence in sentences][-1]


@pytest.mark.parametrize(
    ("sentences", "last"),
    [
        (["desk lamp on", "turn it off"], "Turned off the Desk Lamp."),
        (["is the porch light on?", "turn it on"], "Turned on the Porch Light."),
        (["desk lamp 40%", "brighter", "again"], "Set the Desk Lamp to 80%."),
        (["turn on the lamp", "the one in the office"], "Turned on the Desk Lamp."),
        (["turn on the lamp", "the second one"], "Turned on the Desk Lamp."),
        (["turn on the lamp", "never mind"], "Okay, I did nothing."),
        (["set the heating to 210", "21"], "Set the Thermostat to 21°."),
        (["turn on the bathroom light", "and the office"], "Turned on the Desk Lamp."),
        (["make the floor lamp blue", "no, green"], "Set the Floor Lamp to green."),
        (["lock the front door", "unlock it"], "Unlock the Front Door?"),
        (["turn everything off", "yes"], "Turned off the Freezer."),
        (["movie night", "undo"], "I can't undo that."),
        (["desk lamp on", "what about the freezer?"], "Turn on the Freezer?"),
        (
            ["porch light off and desk lamp on", "again"],
            "I didn't understand that, and I have no model to ask, so I did nothing.",
        ),
        (["add eggs to the list", "also add jam"], "Added jam to the Shopping List."),
        (["add eggs to the list", "and butter"], "Added butter to the Shopping List."),
        (["undo"], "There is nothing for me to undo."),
        (
            ["add eggs and oat milk to the shopping list", "what's on the shopping list?"],
            "The Shopping List has 4 items: Milk, Bread, eggs and oat milk.",
        ),
        (
            ["cross milk off the list", "is milk on the shopping list"],
            "No, that is not on the Shopping List.",
        ),
        (
            ["add eggs to the list", "undo", "how many things are on the list"],
            "The Shopping List has 2 items: Milk and Bread.",
        ),
        (
            ["remove caviar from the shopping list"],
            "I can't find caviar on the list, so I did nothing.",
        ),
        (["what's on the calendar tomorrow?"], "Bin collection is tomorrow."),
        (["do I have any appointments today"], "No, there is nothing on the calendar today."),
        (["is it raining?"], "No, it is partly cloudy and 12 °C."),
        (
            ["announce that dinner is ready"],
            "Announced it on the Bedroom Satellite and the Kitchen Satellite.",
        ),
    ],
)
async def test_a_conversation(reflex, sentences, last):
    assert await said(reflex, *sentences) == last


async def test_the_calendar_and_the_forecast_are_looked_up(reflex):
    assert "09:30" in await said(reflex, "when is the dentist?")
    assert (await said(reflex, "will it rain tomorrow")).startswith(
        "Yes. Tomorrow it will be rainy"
    )


@pytest.mark.parametrize(
    ("sentences", "entity_id", "attribute"),
    [
        (["dim the living room ceiling to 20%"], "light.living_room_ceiling", "brightness"),
        (["living room ceiling off"], "light.living_room_ceiling", "brightness"),
        (["set the heating to 25"], "climate.thermostat", "temperature"),
        (["set the living room blinds to 10%"], "cover.living_room_blinds", "current_position"),
        (["kitchen speaker volume 90"], "media_player.kitchen_speaker", "volume_level"),
    ],
)
async def test_undo_restores_the_earlier_value(hass, reflex, sentences, entity_id, attribute):
    before = hass.attributes(entity_id)[attribute]
    await said(reflex, *sentences)
    assert hass.attributes(entity_id)[attribute] != before

    await reflex("undo that")
    assert hass.attributes(entity_id)[attribute] == before


async def test_undo_passes_the_policy(hass, reflex):
    assert (
        await said(reflex, "unlock the front door", "lock it", "undo") == "Unlock the Front Door?"
    )
    assert hass.state("lock.front_door") == "locked"


async def test_it_belongs_to_one_conversation(hass, reflex):
    await reflex("desk lamp on")
    await reflex("turn it off", replace(PERSON, chat="another"))
    await reflex("undo", replace(PERSON, user_name="Eve"))

    assert hass.state("light.desk_lamp") == "on"


async def test_why_comes_from_the_journal_or_the_logbook(hass, reflex):
    office = replace(PERSON, area_id="office")
    mine = await said(reflex, "porch light on", "why is the porch light on?", origin=office)
    assert mine.endswith("because Ada asked in the Office.")

    hass.call("light.turn_on", "light.garage")
    house = await reflex.app.home.ready()
    await until(lambda: house.states["light.garage"].state == "on")
    async with asyncio.timeout(60):
        while "no record" in (theirs := await said(reflex, "who turned on the garage light")):
            await asyncio.sleep(0.2)  # The recorder commits every few seconds.
    assert "Someone, through Home Assistant, did that" in theirs
    assert await said(reflex, "why is the desk lamp on") == "The Desk Lamp is off."


async def test_a_satellite_that_hears_itself_is_ignored(hass, reflex):
    question = await said(reflex, "open the front door", origin=SATELLITE)
    assert question == "Unlock the Front Door?"

    assert await said(reflex, "unlock the front door", origin=SATELLITE) == "NO_REPLY"
    assert hass.commands() == []


@pytest.mark.parametrize(
    ("style", "origin", "reply"),
    [("brief", SATELLITE, "Done."), ("silent", SATELLITE, "NO_REPLY"), ("silent", PERSON, "Done.")],
)
async def test_only_a_success_is_brief_or_silent(hass, tmp_path, style, origin, reply):
    config = {"reflex": {"replies": style}, "home": {"wait_seconds": 0.3}}
    async with running(tmp_path, hass.env, config) as talk:
        assert await said(talk, "desk lamp on", origin=origin) == reply
        assert "did not respond" in await said(talk, "shed light on", origin=origin)
        assert "is on" in await said(talk, "is the desk lamp on", origin=origin)


async def test_the_reflex_can_be_switched_off(hass, model, hestia_with):
    model.say("Hm.")
    async with hestia_with({"reflex": {"enabled": False}}) as talk:
        assert (await talk("desk lamp on")).used_model


def test_explain_acts_on_nothing_and_the_log_says_what_was_declined(hass, monkeypatch):
    for name, value in hass.env.items():
        monkeypatch.setenv(name, value)

    def hestia(*arguments):
        command = [sys.executable, "-m", "hestia", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    explained = json.loads(hestia("explain", "--json", "--room", "study", "lights to 30%"))
    hass.expose("switch.freezer", False)
    try:
        hestia("ask", "turn off the freezer")
    finally:
        hass.expose("switch.freezer")

    assert explained["calls"] == ['light.turn_on light.desk_lamp {"brightness_pct": 30}']
    assert explained["policy"] == "would run at once"
    assert hass.commands() == []
    assert "not exposed" in hestia("log", "--declined")
