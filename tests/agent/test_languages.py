"""Other languages through the whole app, with no model."""

from dataclasses import replace

import pytest

from tests.support.hass import in_memory
from tests.support.hestia import PERSON, running


def speaking(language, **fields):
    return replace(PERSON, language=language, **fields)


@pytest.fixture
def hass():
    with in_memory() as home:
        yield home


@pytest.fixture
async def say(hass, tmp_path):
    async with running(tmp_path, hass.env, {"home": {"wait_seconds": 0.5}}) as talk:

        async def say(language, text, **fields):
            return (await talk(text, speaking(language, **fields))).text

        yield say


async def test_a_success_is_told_in_the_languages_own_words_and_can_be_undone(hass, say):
    assert await say("de", "Schalte Coffee Machine ein") == "Coffee Machine eingeschaltet"
    assert hass.state("switch.coffee_machine") == "on"

    assert await say("de", "Mach das rückgängig") == "Coffee Machine ausgeschaltet."
    assert hass.state("switch.coffee_machine") == "off"


@pytest.mark.parametrize(
    ("language", "text", "reply"),
    [
        ("fr", "Allume Shed Light", "Le changement n'a pas été confirmé par Shed Light."),
        ("pl", "Włącz Shed Light", "Shed Light: brak potwierdzenia zmiany."),
    ],
)
async def test_a_failure_never_sounds_like_a_success(say, language, text, reply):
    assert await say(language, text) == reply


@pytest.mark.parametrize(("answer", "state"), [("Ja, bitte", "unlocked"), ("Nein", "locked")])
async def test_unlocking_goes_through_the_policy(hass, tmp_path, answer, state):
    async with running(tmp_path, hass.env, {"home": {"confirm": "always"}}) as talk:
        question = await talk("Entsperre Front Door", speaking("de"))
        assert (question.text, hass.commands()) == ("Front Door aufschließen?", [])

        await talk(answer, speaking("de"))

    assert hass.state("lock.front_door") == state


async def test_nothing_is_unlocked_with_nobody_present(hass, say):
    assert await say("de", "Entsperre Front Door", present=False) == (
        "Das darf ich nicht: Das muss jemand bestätigen, und es ist niemand da."
    )
    assert hass.commands() == []


async def test_a_door_on_its_way_is_not_called_open(say):
    assert await say("it", "Apri Garage Door") == "Sto aprendo Garage Door."


async def test_a_value_out_of_range_is_asked_for_again(hass, say):
    assert "¿Qué valor pongo?" in await say("es", "pon la temperatura a 80 grados")
    assert hass.commands() == []

    await say("es", "a 23 grados")
    assert [each["temperature"] for each in hass.commands()] == [23]


async def test_lists(hass, say):
    assert (
        await say("de", "Setze Eier auf die Einkaufsliste") == "Eier zu Shopping List hinzugefügt."
    )
    assert hass.state("todo.shopping_list") == "3"

    await say("de", "Hake milk auf der Einkaufsliste ab")
    assert hass.state("todo.shopping_list") == "2"
    assert "nicht finden" in await say("de", "Hake Tee auf der Einkaufsliste ab")


async def test_an_announcement_reaches_the_other_satellite(hass, say):
    await say("de", "Sag allen das Essen ist fertig", satellite_id="assist_satellite.kitchen")

    assert [each["entity_id"] for each in hass.commands()] == ["assist_satellite.bedroom"]


@pytest.mark.parametrize(("language", "verb"), [("en", "announce"), ("de", "Sag allen")])
async def test_an_announcement_is_no_markup_and_no_template(hass, say, language, verb):
    await say(language, verb + " Essen {{ pi }} <b>fertig", satellite_id="assist_satellite.kitchen")

    [sent] = hass.commands()
    assert "<" not in sent["message"]
    assert " pi " in sent["message"]


async def test_what_is_not_understood_gets_the_languages_own_error(hass, say):
    assert "nie" in (await say("pl", "Nie włączaj Coffee Machine")).lower()
    assert hass.commands() == []
