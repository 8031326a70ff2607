"""Every turn has a deadline, and every reply a size."""

import asyncio
import json
from dataclasses import replace

import pytest

from hestia.agent import agent
from hestia.agent.events import Outcome
from hestia.models import chain
from hestia.tools.base import Arguments, Tool
from tests.support.hestia import PERSON, running
from tests.support.model import Pause, event

SPEAKER = replace(PERSON, device_id="satellite")
PORCH = "ha_call_service", {"domain": "light", "service": "turn_on", "entity_id": "light.porch"}


@pytest.fixture(autouse=True)
def _short_times(monkeypatch):
    monkeypatch.setattr(chain, "MIN_SHARE_S", 0.1, raising=False)
    monkeypatch.setattr(agent, "GRACE_S", 0.1, raising=False)


async def soon(turn):
    return await asyncio.wait_for(turn, 10)


@pytest.mark.parametrize(("origin", "most"), [(PERSON, 65_536), (SPEAKER, 8000)])
async def test_a_huge_reply_is_cut_short(model, tmp_path, origin, most):
    model.say(*["la " * 5000] * 100)
    async with running(tmp_path, model.environ) as talk:
        reply = await talk("sing", origin)
        stored = json.dumps(await talk.app.agent.history("session"))

    assert (reply.outcome, len(reply.text)) == (Outcome.TRUNCATED, most)
    assert len(stored) < most + 200


async def test_the_size_is_that_of_the_whole_turn(model, tmp_path):
    for number in range(5):
        model.call("memory", {"action": "list", "content": f"n{number}"}, text="la " * 1000)
    async with running(tmp_path, model.environ) as talk:
        reply = await talk("sing", SPEAKER)

    assert (reply.outcome, len(model.requests)) == (Outcome.TRUNCATED, 3)


async def test_huge_arguments_are_not_stored(model, tmp_path):
    model.call("memory", {"action": "list", "content": "la " * 300_000})
    async with running(tmp_path, model.environ) as talk:
        assert "no end" in (await talk("sing")).error
        assert await talk.app.agent.history("session") == []


@pytest.mark.parametrize("delta", ["content", "reasoning_content"])
async def test_a_stream_that_drips_for_ever_frees_its_conversation(model, tmp_path, delta):
    model.raw(*[event({delta: "la "})] * 20_000, bytes_per_chunk=60)
    async with running(tmp_path, model.environ, {"agent": {"turn_timeout": 0.5}}) as talk:
        reply = await soon(talk("sing"))
        model.say("Hello.")

        assert "did not finish in time" in reply.error
        assert (await talk("hi")).text == "Hello."


def five_models(seconds):
    entries = [f"main:m{number}" for number in range(4)]
    return {"agent": {"voice_timeout": seconds}, "model": {"chain": entries}}


async def test_five_hanging_models_share_one_deadline(model, tmp_path):
    model.always(Pause())
    async with running(tmp_path, model.environ, five_models(0.8)) as talk:
        reply = await soon(talk("sing", SPEAKER))

    assert reply.outcome is Outcome.FAILED
    assert "did not begin to answer" in reply.error


async def test_a_hanging_model_leaves_time_for_the_next_and_is_then_skipped(model, tmp_path):
    model.of(model.name).always(Pause())
    model.always("Hello.")
    async with running(tmp_path, model.environ, five_models(2)) as talk:
        assert [(await soon(talk("hi", SPEAKER))).text for _ in range(2)] == ["Hello."] * 2

    assert model.asked == [model.name, "m0", "m0"]


async def test_a_tool_that_hangs_is_stopped_and_what_was_done_is_told(model, hestia_with):
    model.calls(PORCH, ("hang", {}))
    async with hestia_with({"agent": {"voice_timeout": 1.5}}) as talk:
        await talk.app.home.ready()
        hang = Tool("hang", "plugins", "Hangs.", Arguments, lambda *_: asyncio.Future())
        talk.app.agent._toolbox.add(hang)
        reply = await soon(talk("cheer up the garden", SPEAKER))

    assert (reply.outcome, reply.text) == (Outcome.PARTIAL, "Turned on the Porch Light.")
