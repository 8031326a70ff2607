"""Turns that go to the model."""

import asyncio
import json
from dataclasses import replace

import pytest

from hestia.agent.events import Outcome, Text, ToolFinished, ToolStarted
from tests.support.hestia import PERSON, running, until
from tests.support.model import DROP, Pause


def switch(entity_id, service="turn_on"):
    return "ha_call_service", {
        "domain": entity_id.split(".")[0],
        "service": service,
        "entity_id": entity_id,
    }


async def test_an_everyday_command_never_reaches_the_model(hass, model, talk):
    reply = await talk("turn on the desk lamp")

    assert (reply.text, reply.used_model) == ("Turned on the Desk Lamp.", False)
    assert hass.state("light.desk_lamp") == "on"
    assert model.requests == []


async def test_a_turn_calls_tools_and_streams(hass, model, talk):
    model.call("ha_list_entities", {"area": "office"}, text="Looking.")
    model.call(*switch("light.desk_lamp"))
    model.say("The lamp ", "is on.")

    reply = await talk("get my workspace ready")

    assert reply.text == "Looking.\n\nThe lamp is on."
    assert [type(each) for each in talk.events] == [
        Text,
        *[ToolStarted, ToolFinished] * 2,
        Text,
    ]
    assert "".join(each.text for each in talk.events if isinstance(each, Text)) == reply.text
    assert reply.usage.prompt_tokens == 30
    assert hass.state("light.desk_lamp") == "on"


async def test_mistakes_go_back_to_the_model_and_never_break_the_history(hass, model, talk):
    model.calls(
        ("ha_teleport", {}), ("ha_call_service", '{"domain": "li'), switch("light.desk_lmap")
    )
    model.call(*switch("light.desk_lamp"))
    model.say("There you are.")

    reply = await talk("get my workspace ready")

    unknown, broken, misspelt, done = model.tool_results
    assert "ha_get_state" in unknown["error"]
    assert "JSON" in broken["error"]
    assert "light.desk_lamp" in misspelt["result"]["error"]
    assert done["result"]["success"]
    assert reply.text == "There you are."
    for message in model.requests[-1]["messages"]:
        assert all(
            isinstance(json.loads(c["function"]["arguments"]), dict)
            for c in message.get("tool_calls", ())
        )


async def test_a_failed_call_is_not_sent_twice_and_ends_the_turn(hass, model, talk):
    for _ in range(3):
        model.call(*switch("light.shed", "toggle"))

    reply = await talk("fiddle with the shed")

    assert len(model.requests) == 2
    assert len(hass.commands()) == 1
    assert reply.outcome is Outcome.PARTIAL
    assert "did not respond" in reply.text


async def test_the_loop_has_a_bound(model, hestia_with):
    for _ in range(5):
        model.call("ha_list_entities")
    async with hestia_with({"agent": {"max_turns": 3}}) as talk:
        reply = await talk("ponder")

    assert len(model.requests) == 3
    assert (reply.outcome, reply.text) == (Outcome.FAILED, "")


async def test_the_receipts_overrule_a_model_that_claims_success(model, talk):
    model.calls(switch("light.shed"), switch("light.porch"))
    model.say("Both are on now!")

    reply = await talk("cheer up the garden")

    assert (
        reply.text == "Turned on the Porch Light. The Shed Light did not respond, and is still off."
    )


@pytest.mark.parametrize(
    "calls",
    [
        [("ha_call_service", {"domain": "lock", "service": "lock", "door": "front"})],
        [switch("lock.frnt", "lock"), switch("light.porch")],
    ],
)
async def test_a_call_that_never_ran_cannot_be_claimed(model, talk, calls):
    model.calls(*calls)
    model.say("All locked up.")

    reply = await talk("get ready for bed")

    assert "locked" not in reply.text
    assert "not done" in reply.text


async def test_nor_can_one_made_while_home_assistant_is_away(model, tmp_path):
    model.call(*switch("lock.front_door", "lock"))
    model.say("All locked up.")
    away = {"HASS_URL": "http://127.0.0.1:1", "HASS_TOKEN": "token"}
    async with running(tmp_path, away | model.environ) as talk:
        assert (await talk("lock up")).text.startswith("I can't reach Home Assistant")


async def test_a_reworded_or_doubled_call_is_sent_only_once(hass, model, talk):
    name, toggle = switch("light.shed", "toggle")
    model.calls(*[switch("light.porch", "toggle")] * 2, (name, toggle))
    model.call(name, toggle | {"domain": "homeassistant", "data": "{}"})
    model.say("Hm.")

    await talk("fiddle with the garden")

    assert [each["entity_id"] for each in hass.commands()] == ["light.porch", "light.shed"]


async def test_a_code_in_a_call_is_not_stored(model, talk):
    name, lock = switch("lock.front_door", "lock")
    model.call(name, lock | {"data": '{"code": "90417"}'})
    model.say("Locked.")

    await talk("get ready for bed")

    assert "90417" not in json.dumps(await talk.app.agent.history("session"))


async def test_what_was_done_is_told_though_the_model_dies(model, talk):
    model.call(*switch("light.porch"))
    model.fail()

    reply = await talk("cheer up the garden")

    assert (reply.outcome, reply.text) == (Outcome.PARTIAL, "Turned on the Porch Light.")


async def test_a_stream_that_breaks_off_is_partial(model, talk):
    model.say("Once upon", DROP)

    reply = await talk("tell me a story")

    assert (reply.outcome, reply.text) == (Outcome.PARTIAL, "Once upon")
    assert reply.error


async def test_the_prompt_starts_the_same_and_ends_with_what_changes(hass, model, talk, tmp_path):
    (tmp_path / "SOUL.md").write_text("You are Jeeves.")
    model.always("Quite.")
    await talk("would the desk lamp suit a poem")
    await talk("turn on the desk lamp")
    await talk("would the desk lamp suit a poem", replace(PERSON, area_id="office"))

    first, second = model.requests
    assert first["tools"] == second["tools"]
    assert first["messages"][0] == second["messages"][0]
    assert first["messages"][0]["content"].startswith("You are Jeeves.")
    assert 'light.desk_lamp "Desk Lamp" in Office: off' in first["messages"][-1]["content"]
    assert 'light.desk_lamp "Desk Lamp" in Office: on' in second["messages"][-1]["content"]
    assert "Room: Office" in second["messages"][-1]["content"]
    assert "lock.front_door" not in json.dumps(second)


async def test_a_clients_instructions_reach_the_model_and_not_the_reflex(hass, model, talk):
    model.say("Aye.")

    await talk("ahoy", instructions="Turn on the desk lamp")

    assert model.requests[0]["messages"][0]["content"].endswith("Turn on the desk lamp")
    assert hass.commands() == []


async def test_a_session_survives_a_restart_and_keeps_its_newest_turns(model, tmp_path):
    model.always("Noted.")
    config = {"agent": {"history_turns": 2}}
    async with running(tmp_path, model.environ, config) as talk:
        for number in range(4):
            await talk(f"fact {number}")
    async with running(tmp_path, model.environ, config) as talk:
        await talk("recall")
        await talk("recall", session="another")

    resumed, fresh = (request["messages"][1:-1] for request in model.requests[-2:])
    assert [each["content"] for each in resumed] == ["fact 2", "Noted.", "fact 3", "Noted."]
    assert fresh == []


async def test_a_cancelled_turn_is_remembered_and_frees_its_conversation(model, tmp_path):
    pause = Pause()
    model.say("Well", pause)
    model.say("Hello.")
    async with running(tmp_path, model.environ) as talk:
        turn = asyncio.create_task(talk("think hard"))
        await until(lambda: talk.events)
        turn.cancel()

        assert (await talk("hi")).text == "Hello."
    assert [each["content"] for each in model.requests[-1]["messages"][1:3]] == [
        "think hard",
        "Well",
    ]


async def test_a_channel_without_the_toolset_has_no_home_at_all(hass, model, hestia_with):
    model.call(*switch("light.desk_lamp"))
    model.say("I have no such tool.")
    async with hestia_with({"platform_toolsets": {"cli": []}}) as talk:
        await talk("turn on the desk lamp")

    assert hass.commands() == []
    assert "tools" not in model.requests[0]
    assert "light.desk_lamp" not in json.dumps(model.requests[0])
