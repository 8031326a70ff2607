"""Sensitive actions, the yes that they wait for, and the PIN."""

import asyncio
import json
from dataclasses import replace

import pytest

from hestia.agent.conversation import QUESTION_S, Conversations
from hestia.agent.pin import LOCKOUT_S, MAX_WRONG_GUESSES, Guess, Pin
from hestia.agent.turn import Pending
from hestia.store import Store
from tests.support.hestia import PERSON

UNLOCK = "ha_call_service", {"domain": "lock", "service": "unlock", "entity_id": "lock.front_door"}
SATELLITE = replace(PERSON, device_id="satellite")


@pytest.fixture
async def asked(hass, model, talk):
    """A conversation in which the model has just proposed to unlock the door."""
    model.call(*UNLOCK)
    model.always("Hm.")
    reply = await talk("let the plumber in")
    assert (reply.text, reply.needs_answer) == ("Unlock the Front Door?", True)
    assert hass.commands() == []
    return talk


@pytest.mark.parametrize("answer", ["yes", "Yes, please.", "ok go ahead"])
async def test_a_yes_carries_it_out_once(hass, asked, answer):
    assert (await asked(answer)).text == "Unlocked the Front Door."
    await asked("yes")

    assert len(hass.commands()) == 1


@pytest.mark.parametrize(
    "answer", ["no", "yes, no", "yes?", "yes but later", "she said yes", "Unlock the Front Door?"]
)
async def test_anything_else_does_not(hass, asked, answer):
    await asked(answer)

    assert hass.commands() == []


async def test_only_the_very_next_reply_counts(hass, asked):
    await asked("is the desk lamp on?")
    await asked("yes")

    assert hass.commands() == []


@pytest.mark.parametrize(
    "other",
    [
        {"chat": "other"},
        {"user_name": "Eve"},
        {"device_id": "porch"},
        {"channel": "api_server"},
        {"present": False},
    ],
)
async def test_nobody_else_can_say_yes(hass, asked, other):
    await asked("yes", replace(PERSON, **other))

    assert hass.commands() == []


async def test_an_ok_said_before_the_question_is_no_answer(hass, model, talk):
    model.call(*UNLOCK)
    model.always("Hm.")

    await asyncio.gather(talk("let the plumber in"), talk("ok"))

    assert hass.commands() == []


async def test_the_question_names_a_lock_inside_a_scene(model, talk):
    data = {"entities": {"lock.front_door": "unlocked"}}
    model.call("ha_call_service", {"domain": "scene", "service": "apply", "data": data})

    assert (await talk("set the mood")).text.startswith("That may unlock or change the Front Door.")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("unlock the front door for me 4711", "unlock the front door for me [PIN]"),
        ("4711 is the pin you need", "[PIN] is the pin you need"),
        ("uh 47 11 thanks", "uh [PIN] thanks"),
        ("who won the cup in 1966", "who won the cup in 1966"),
    ],
)
def test_what_looks_like_a_pin_is_hidden_though_it_is_wrong(text, kept):
    assert Pin("0472", store=None).hide(text) == kept


async def test_a_question_lapses():
    now = [1000.0]
    conversations = Conversations(lambda: now[0])
    async with conversations.hold(PERSON) as conversation:
        conversation.pending = Pending(proceed=None)
    now[0] += QUESTION_S + 1

    async with conversations.hold(PERSON) as conversation:
        assert conversation.pending is None


async def test_with_nobody_present_it_is_refused(hass, model, talk):
    model.call(*UNLOCK)
    model.say("Unlocked!")

    reply = await talk("let the plumber in", replace(PERSON, present=False))

    assert reply.text.startswith("I can't do that")
    assert not reply.needs_answer
    assert hass.commands() == []


async def test_a_typed_tool_call_passes_the_same_gate(hass, talk):
    reply = await talk.app.agent.run_tool(UNLOCK[0], json.dumps(UNLOCK[1]), PERSON)
    assert reply.needs_answer
    assert hass.commands() == []

    assert (await talk("y")).text == "Unlocked the Front Door."


@pytest.mark.parametrize(
    "spoken",
    ["0472", "zero four seven two", "0 4 7 2.", "null vier sieben zwei", "the PIN is 04-72"],
)
async def test_a_satellite_must_give_the_pin_which_is_kept_nowhere(
    hass, model, hestia_with, tmp_path, spoken
):
    model.always("Hm.")
    async with hestia_with({"home": {"pin": "0472"}}) as talk:
        assert (await talk("unlock the front door", SATELLITE)).needs_secret
        assert (await talk("yes", SATELLITE)).needs_secret
        assert hass.commands() == []
        assert (await talk(spoken, SATELLITE)).text == "Unlocked the Front Door."
        await talk(spoken, SATELLITE)
        await talk("and?", SATELLITE, history=({"role": "user", "content": spoken},))
        stored = await talk.app.agent.history("session")

    said = [each["content"] for request in model.requests for each in request["messages"]]
    assert spoken not in json.dumps([said, stored])


async def test_the_terminal_needs_no_pin(hass, hestia_with):
    async with hestia_with({"home": {"pin": "0472"}}) as talk:
        assert (await talk("unlock the front door")).text == "Unlocked the Front Door."


async def test_wrong_guesses_lock_the_right_pin_out_across_a_restart(hass, hestia_with):
    for guess in ("1111", "2222", "3333", "0472"):
        async with hestia_with({"home": {"pin": "0472"}}) as talk:
            await talk("unlock the front door", SATELLITE)
            reply = await talk(guess, SATELLITE)

    assert "too many" in reply.text
    assert hass.commands() == []


async def test_a_lockout_ends(tmp_path):
    now = [0.0]
    async with Store(tmp_path / "hestia.db") as store:
        pin = Pin("0472", store, lambda: now[0])
        for _ in range(MAX_WRONG_GUESSES):
            assert await pin.check("1111") is Guess.WRONG
        assert await pin.check("0472") is Guess.LOCKED_OUT
        now[0] += LOCKOUT_S + 1
        assert await pin.check("0472") is Guess.RIGHT
