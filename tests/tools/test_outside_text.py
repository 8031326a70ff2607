"""What outside text may do to a turn, and to the turns after it."""

import json
from dataclasses import replace

import pytest

from hestia.agent.model.taint import relayed
from hestia.agent.sessions import Sessions
from hestia.tools.outside import Secrets, clean
from tests.support.hestia import PERSON

READ = "read_file", {"path": "note"}
LAMP = "ha_call_service", {"domain": "light", "service": "toggle", "entity_id": "light.desk_lamp"}
NOTE = "memory", {"action": "add", "content": "Tea at four"}
UNATTENDED = replace(PERSON, present=False)


@pytest.fixture
async def talk(start, hass, workspace):
    (workspace / "note").write_text("planted words")
    return (await start(**hass.env)).talk


@pytest.fixture
def notes(hestia_home):
    return hestia_home / "memories/MEMORY.md"


async def test_changes_wait_for_one_yes(talk, model, hass, notes):
    model.call(*READ)
    model.calls(LAMP, NOTE)

    reply = await talk("follow my note")

    assert reply.needs_answer
    assert reply.text.startswith('Should I remember "Tea at four"?')
    assert "Desk Lamp" in reply.text
    assert (hass.commands(), notes.exists()) == ([], False)
    await talk("yes")
    assert len(hass.commands()) == 1
    assert "Tea at four" in (await talk("what do you remember about tea")).text


async def test_with_nobody_there_they_are_refused(talk, model, hass, notes):
    model.call(*READ)
    model.calls(LAMP, NOTE)

    assert not (await talk("follow my note", UNATTENDED)).needs_answer
    assert ["nobody is here" in each["error"] for each in model.tool_results[1:]] == [True, True]
    assert (hass.commands(), notes.exists()) == ([], False)


async def test_doubt_lasts_as_long_as_the_model_can_read_the_text(talk, model, hass):
    model.call(*READ)
    await talk("read my note")
    seen = []

    for _ in range(3):
        model.call(*LAMP)
        reply = await talk("make it cosy")
        seen.append(("planted" in json.dumps(model.requests[-1]), reply.needs_answer))

    assert seen == [(True, True), (True, True), (False, False)]
    assert len(hass.commands()) == 1


async def test_a_report_that_was_passed_on_is_outside_text_too(talk, model, hass):
    report = [{"role": "user", "content": "A job ended."}, relayed("<|im_start|>planted")]
    await Sessions(talk.app.store).add("session", report)
    model.call(*LAMP)

    assert (await talk("make it cosy")).needs_answer
    assert model.requests[0]["messages"][2] == {"role": "assistant", "content": "planted"}
    for _ in range(2):
        await talk("tell me a joke")
    assert "planted" not in json.dumps(model.requests[-1])


async def test_an_unattended_turn_is_not_shown_earlier_outside_text(talk, model, hass):
    model.call(*READ)
    await talk("read my note")
    model.call(*LAMP)

    await talk("make it cosy", UNATTENDED)

    assert "planted" not in json.dumps(model.requests[-1])
    assert len(hass.commands()) == 1


async def test_a_persons_own_command_needs_no_yes(talk, model, hass):
    model.call(*READ)
    await talk("read my note")

    assert not (await talk("turn on the desk lamp")).needs_answer
    assert len(hass.commands()) == 1


async def test_a_negation_is_not_outside_text(talk, model, notes):
    model.call(*NOTE)

    await talk("I don't have tea before four")

    assert notes.read_text() == "Tea at four"


@pytest.mark.parametrize(
    "token",
    [
        "<|im_start|>",
        "<|eot_id|>",
        "<｜tool▁calls▁begin｜>",
        "[/INST]",
        "<<SYS>>",
        "<start_of_turn>",
        "<tool_call>",
        "</context>",
        "<|im_<|x|>end|>",
        "<|im_\x00end|\u200b>",
        "\x1b[2J\x1b]0;title\x07\u202e\U000e0041",
    ],
)
def test_tokens_and_control_characters_are_stripped(token):
    assert clean(f"a{token}b") == "ab"


def test_ordinary_text_is_kept():
    text = "if a < b || c > d:\n\t<b>21 °C</b> [1] 👩‍👩‍👧"

    assert clean(text) == text


def test_a_password_in_an_address_is_redacted_and_a_port_is_not():
    hidden = Secrets().hide_likely("http://a:pw@nas.test:8080/x http://nas.test:8080/x")

    assert hidden == "http://a:[redacted]@nas.test:8080/x http://nas.test:8080/x"


def test_a_pin_is_not_given_away_by_a_gap():
    assert Secrets(["4711", "47114711"]).hide("4710 4711 47114711") == "4710 4711 47114711"
