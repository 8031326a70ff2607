"""The terminal and the chat apps name no language, so Home Assistant's counts beside English."""

import pytest

from tests.support.hestia import PERSON, running

COFFEE = "switch.coffee_machine"
COFFEE_ON = {"domain": "switch", "service": "turn_on", "entity_id": COFFEE}


@pytest.fixture(scope="module", autouse=True)
def _german(hass_server):
    hass_server.start()
    hass_server.ws("config/core/update", language="de")
    yield
    hass_server.ws("config/core/update", language="en")


async def test_each_sentence_is_answered_in_its_own_language(reflex, hass):
    assert PERSON.language is None
    assert (await reflex("Schalte Coffee Machine ein")).text == "Coffee Machine eingeschaltet"
    assert hass.state(COFFEE) == "on"

    assert "the Coffee Machine" in (await reflex("turn off the coffee machine")).text
    assert hass.state(COFFEE) == "off"
    assert (await reflex("turn on the coffee machine in an hour")).text.startswith("I'll turn on")
    assert (await reflex("tell me when the garage door opens")).text.startswith("I'll tell you")


async def test_a_question_takes_its_answer_in_the_same_language(hass, tmp_path):
    async with running(tmp_path, hass.env, {"home": {"confirm": "always"}}) as talk:
        assert (await talk("Entsperre Front Door")).text == "Front Door aufschließen?"
        assert "aufgeschlossen" in (await talk("Ja")).text

        assert (await talk("Stelle die Temperatur auf 80 Grad")).needs_answer
        assert "23°" in (await talk("23")).text

    assert hass.state("lock.front_door") == "unlocked"
    assert hass.attributes("climate.thermostat")["temperature"] == 23


async def test_a_negation_in_that_language_holds_a_model_back(talk, model, hass):
    model.call("ha_call_service", COFFEE_ON)

    assert (await talk("Schalte Coffee Machine nicht ein")).text == "Coffee Machine einschalten?"
    assert hass.commands() == []


@pytest.mark.parametrize("text", ["Could you perk me up?", "Kannst du mich munter machen?"])
async def test_a_polite_request_in_either_language_does_not(talk, model, hass, text):
    model.call("ha_call_service", COFFEE_ON)
    model.say("OK.")

    assert (await talk(text)).used_model
    assert hass.state(COFFEE) == "on"
