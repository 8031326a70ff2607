"""Whole turns on the demo house, with only the reflex."""

import pytest

from tests.support.hestia import running, until
from tests.support.relay import Relay


@pytest.mark.parametrize(
    ("sentence", "reply", "commands"),
    [
        (
            "turn on the kitchen lights",
            "Turned on the Kitchen Ceiling and the Kitchen Counter.",
            {"light.kitchen_ceiling", "light.kitchen_counter"},
        ),
        ("turn on the hall light", "The Hall Light is already on.", {"light.hall"}),
        ("reading lamp to 50%", "Set the Floor Lamp to 50%.", {"light.floor_lamp"}),
        ("open the garage door", "The Garage Door is opening.", {"cover.garage_door"}),
        (
            "set the lounge blinds to 30%",
            "Set the Living Room Blinds to 30%.",
            {"cover.living_room_blinds"},
        ),
        ("set the heating to 21.5", "Set the Thermostat to 21.5°.", {"climate.thermostat"}),
        ("unlock the front door", "Unlocked the Front Door.", {"lock.front_door"}),
        (
            "turn on the shed light",
            "The Shed Light did not respond, and is still off.",
            {"light.shed"},
        ),
        ("don't open the garage door", "Okay, I did nothing.", set()),
        ("is the porch light on?", "No, the Porch Light is off.", set()),
        (
            "attic lights on",
            "I didn't understand that, and I have no model to ask, so I did nothing.",
            set(),
        ),
        (
            "turn on the attic lights",
            "I can't find the attic lights, so I did nothing. I know the Bathroom Light, "
            "the Bedroom Ceiling, the Bedside Lamp and the Desk Lamp.",
            set(),
        ),
    ],
)
async def test_what_is_said_is_what_happened(hass, reflex, sentence, reply, commands):
    assert (await reflex(sentence)).text == reply
    assert {command["entity_id"] for command in hass.commands()} == commands


@pytest.mark.parametrize("opening", ["Hello!", "who are you"])
async def test_a_newcomers_first_words_get_examples_that_work(reflex, opening):
    lights, timer = (await reflex(opening)).text.split('"')[1::2]

    assert "Hall Light" in (await reflex(lights)).text
    assert "10 minutes" in (await reflex(timer)).text


async def test_a_room_names_the_light_that_is_offline(hass, reflex):
    hass.set("light.kitchen_counter", unavailable=True)
    house = await reflex.app.home.ready()
    await until(lambda: not house.states["light.kitchen_counter"].available)

    reply = await reflex("kitchen lights on")

    assert reply.text == "Turned on the Kitchen Ceiling. The Kitchen Counter is unavailable."


async def test_old_state_is_never_spoken_while_home_assistant_is_away(hass, tmp_path):
    async with (
        Relay(hass.url) as relay,
        running(tmp_path, hass.env | {"HASS_URL": relay.url}) as talk,
    ):
        assert (await talk("is the front door locked?")).text.startswith("Yes")
        relay.cut()
        await until(lambda: not talk.app.home.connected)

        for sentence in ("is the front door locked?", "lock the front door", "hello"):
            assert (await talk(sentence)).text.startswith("I can't reach Home Assistant")


async def test_with_nothing_set_up_it_says_what_to_do(tmp_path):
    async with running(tmp_path, {}) as talk:
        assert "hestia setup" in (await talk("lights on")).text
