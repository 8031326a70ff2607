"""The guesser, which has the last word when there is no model."""

import json
import tomllib
from hashlib import sha256
from importlib.resources import files

from evaluation.guesser.__main__ import SENTENCES
from hestia.origin import HTTP, Origin
from hestia.reflex.guess import requests

LOUNGE = Origin(HTTP, "chat", area_id="living_room")


def test_the_weights_are_those_of_the_recipe():
    saved = json.loads((files("hestia.reflex.guess") / "weights.json").read_text())

    assert saved["sentences"] == sha256(SENTENCES.read_bytes()).hexdigest()
    assert tomllib.loads(SENTENCES.read_text())["requests"].keys() == {*requests(), "other"}


async def test_a_yes_to_a_guess_teaches_the_phrase_and_a_no_does_not(household):
    talk = await household()

    assert (await talk("I'm dying for a coffee")).text == "Shall I turn on the coffee machine?"
    await talk("no")
    assert (await talk("I'm dying for a coffee")).needs_answer
    assert talk.home.calls == []
    await talk("yes")
    assert talk.home.state("switch.coffee_machine") == "on"

    talk.home.reset()
    await talk.start()
    assert (await talk("I'm dying for a coffee")).text == "Turned on the Coffee Machine."


async def test_a_sure_guess_at_a_lamp_goes_ahead_in_its_place_and_can_be_undone(household):
    talk = await household()

    assert (await talk("get rid of the lights in the hall", LOUNGE)).text.endswith("Hall Light.")
    await talk("undo", LOUNGE)
    assert talk.home.state("light.hall") == "on"

    await talk("lose all the lights in this room", LOUNGE)
    assert [talk.home.state(f"light.{n}") for n in ("living_room_ceiling", "hall")] == ["off", "on"]


async def test_a_name_that_is_only_near_is_offered(household):
    talk = await household()

    assert (await talk("turn on the porsh light")).text == "Shall I turn on the porch light?"
    assert talk.home.calls == []


async def test_no_guess_drops_a_name_a_time_or_a_negation_or_takes_a_remark(household):
    talk = await household()
    for text in (
        "lose the lights in the snug",
        "lose the fridge light",
        "lose light 4",
        "lose the lights except the lamp",
        "lose the lights when I leave",
        "don't lose the lights",
        "stop turning off the lights",
        "turned off the lights",
        "the lights are off",
        "he keeps dimming the lights",
        "turn left at the lights",
    ):
        assert not (await talk(text, LOUNGE)).needs_answer, text
        assert talk.home.calls == [], text

    assert (await talk("lose the lights in ten minutes", LOUNGE)).needs_answer
    assert talk.home.calls == []
