"""Speech as people produce it: fillers, repairs, slips, gaps, and words to end a reply."""

from dataclasses import replace

import pytest

from hestia.origin import HTTP, Origin

LOUNGE = Origin(HTTP, "chat", device_id="satellite", area_id="living_room")


def changes(talk):
    return [call for call in talk.home.calls if ".get_" not in call[0]]


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("um can you like turn off the, no, dim the lamp", "dim the lamp"),
        ("um can you like turn off the no dim the lamp", "dim the lamp"),
        ("turn on the turn on the porch light", "turn on the porch light"),
        ("turn the desk lamp on, I mean the bedside lamp", "turn the bedside lamp on"),
        ("turn on the bathroom light, sorry, garage", "turn on the garage light"),
        ("turn the hall light on, no, turn it off", "turn the hall light off"),
        ("set the floor lamp to 50 actually make it 70", "set the floor lamp to 70"),
        ("set a timer for 5 minutes no 10 minutes", "set a timer for 10 minutes"),
        ("remind me to call Sam at 5:30 pm, sorry, 6:30 pm", "remind me to call Sam at 6:30 pm"),
        ("lights of please", "lights off"),
        ("set the brigthness of the floor lamp too fifty percent", "floor lamp to 50%"),
        ("turn on the kitchen sealing", "turn on the kitchen ceiling"),
        ("turn on the bed rum fan", "turn on the bedroom fan"),
        ("I'd like a coffee", "turn on the coffee machine"),
        ("make me a cup of coffee at 7 am", "turn on the coffee machine at 7 am"),
        ("can the floor lamp be changed to green", "floor lamp green"),
        ("let me have the date", "what is the date"),
        ("Is the front door locked? Please answer 'Yes' or 'No'.", "is the front door locked"),
        ("The garage door is closed, isn't it?", "is the garage door closed"),
        ("Did I forget to lock the front door?", "is the front door locked or unlocked"),
    ],
)
async def test_a_loose_sentence_does_what_its_plain_one_does(household, loose, plain):
    talk = await household()
    wanted = (await talk(plain, LOUNGE)).text, changes(talk)
    await talk("undo", LOUNGE)
    talk.home.reset()

    said = await talk(loose, replace(LOUNGE, chat="another"))

    assert (said.text, changes(talk)) == wanted
    assert "did nothing" not in said.text


async def test_what_is_taken_back_or_only_asked_moves_nothing(household):
    talk = await household()
    await talk("is the desk lamp on", LOUNGE)
    for text in (
        "turn on the porch light, no, never mind",
        "turn on the porch light, no fan",
        "turn on the porch light in ten minutes, no, turn on the fan",
        "can you turn on the porch light, yes or no",
        "porch light on? answer yes or no",
        "um don't like turn on the porch light",
        "turn on the porch light because I get home in an hour",
    ):
        await talk(text, LOUNGE)
        assert talk.home.calls == [], text


async def test_a_mended_sentence_opens_no_door_without_a_yes(household):
    talk = await household()

    assert (await talk("lock the, no, unlock the front door")).text == "Unlock the Front Door?"
    assert (await talk("shut up")).text == "Okay, I did nothing."
    assert talk.home.calls == []


async def test_a_missing_value_is_asked_for(household):
    talk = await household()

    assert (await talk("change the colour of the floor lamp")).text == "Which colour?"
    assert (await talk("blue")).text == "Set the Floor Lamp to blue."
    assert (await talk("change the temperature")).text == "What should I set it to?"
    assert (await talk("twenty two")).text == "Set the Thermostat to 22°."


async def test_too_dark_brightens_lights_that_are_on(household):
    talk = await household()
    talk.home.set("light.floor_lamp", "on")

    await talk("it's too dark in here", LOUNGE)
    assert talk.home.attributes("light.living_room_ceiling")["brightness"] == 255


async def test_stop_is_for_the_answer_first_and_never_for_another_room(household):
    talk, kitchen = await household(), replace(LOUNGE, area_id="kitchen")
    talk.home.set("media_player.kitchen_speaker", "playing")
    for text in ("stop", "shut up", "never mind"):
        await talk("what can I say", kitchen)
        assert (await talk(text, kitchen)).text == "NO_REPLY"
        await talk.clock.wait(60)
        await talk(text, LOUNGE)
    assert talk.home.calls == []

    await talk("shut up", kitchen)
    assert talk.home.state("media_player.kitchen_speaker") == "paused"


async def test_shut_it_is_for_what_was_just_spoken_of(household):
    talk = await household()
    await talk("open the living room blinds")

    assert (await talk("well shut it then")).text == "Closed the Living Room Blinds."


async def test_an_echo_a_few_words_off_gets_no_answer_but_a_second_request_does(household):
    talk = await household()
    await talk("which lights are on", LOUNGE)
    assert (await talk("the whole light and living room sealing our on", LOUNGE)).text == "NO_REPLY"

    await talk("set the floor lamp to 50%", LOUNGE)
    assert (await talk("set the floor lamp to 60%", LOUNGE)).text == "Set the Floor Lamp to 60%."

    await talk("lock the, no, unlock the front door", LOUNGE)
    assert "locked" in (await talk("lock the front door", LOUNGE)).text


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("turn on the snug lamp in the lounge", "I know the Living Room Ceiling and the Floor"),
        ("turn on the kitchen fan", "I did nothing. In the Bedroom I know the Bedroom Fan."),
        ("frobnicate the coffee machine", "“frobnicate”, so I did nothing. You could say “Turn on"),
        ("have all the lights been switched off", "the Hall Light"),
        ("what's the reading on the thermostat", "reads 19.5 °C"),
        ("which room is the coldest", "The Bedroom. "),
        ("is the bedroom warmer than the living room", "No, the "),
        ("is the hall light on and is the garage door open", "is on. No, the Garage Door"),
        ("what's the bedroom temperature in Fahrenheit", "65.3 °F"),
        ("is the garage door open or is it closed", "The Garage Door is closed."),
    ],
)
async def test_answers_and_declines_name_what_the_house_has(household, text, reply):
    assert reply in (await (await household())(text)).text
