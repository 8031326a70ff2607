"""A small model rewrites a sentence, or talks. It is never given tools."""

import json

import pytest

from hestia.models.catalog import Endpoint, Link
from hestia.origin import HTTP, Origin

LOOSE = "get some air moving in the bedroom"


@pytest.fixture
def small(local):
    return {"HERMES_LITE_LOCAL_URL": local.url, "HERMES_LITE_LOCAL_MODEL": "qwen3:1.7b"}


def rewrites(server, *sentences):
    for each in sentences:
        server.say(json.dumps({"say": each}))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("qwen3:1.7b gemma3:270m SmolLM2-135M-Instruct-Q8_0.gguf llama3.2:1b Qwen3.5-2B", True),
        ("qwen3:4b qwen3-30b-a2b gemma-4-12b gpt-oss-120b minimax-m2 Qwen2.5-7B-1M x-11.2b", False),
    ],
)
def test_its_name_gives_its_size(names, expected):
    assert {Link(Endpoint("x", "http://x"), name).small for name in names.split()} == {expected}


async def test_its_guess_is_offered_and_its_prompt_can_be_cached(household, local, small):
    rewrites(local, "turn on the Bedroom Fan", "turn on the TV")
    talk = await household(env=small)

    assert (await talk(LOOSE)).text == "Do you mean: turn on the Bedroom Fan?"
    assert talk.home.calls == []
    assert (await talk("yes")).text == "Turned on the Bedroom Fan."
    await talk("brighten up my evening somehow")

    first, second = local.requests
    assert first["messages"][:-1] == second["messages"][:-1]
    assert ("tools" in first, "response_format" in first) == (False, True)


@pytest.mark.parametrize(
    "guess",
    [
        "open the Garage Door",
        "is the Kitchen Window open",
        "open the Moon",
        "forget it all",
        "none",
    ],
)
async def test_a_door_another_question_or_nonsense_comes_to_nothing(household, local, small, guess):
    rewrites(local, guess)
    talk = await household(env=small)

    reply = await talk(LOOSE)

    assert ("did nothing" in reply.text, reply.needs_answer) == (True, False)
    assert (talk.home.calls, len(local.requests)) == ([], 1)


async def test_it_may_talk_but_runs_no_job(household, local, small):
    local.always("Jane Austen.")
    talk = await household(env=small)

    assert (await talk("who wrote Emma")).text == "Jane Austen."
    job = await talk("ponder the house", Origin(HTTP, present=False))

    assert "too small" in job.error
    assert "ha_call_service" not in json.dumps(local.requests)


async def test_a_larger_model_takes_what_it_cannot_rewrite(household, local, model, small):
    rewrites(local, "none")
    model.say("Which fan?")
    talk = await household(config={"model": {"chain": ["local", f"{model.url}#big"]}}, env=small)

    assert (await talk(LOOSE)).text == "Which fan?"
    assert (len(local.requests), "tools" in model.requests[0]) == (1, True)


async def test_the_owner_can_give_it_tools(household, local, small):
    local.say("Which fan?")
    talk = await household(config={"model": {"endpoints": {"local": {"small": False}}}}, env=small)

    assert (await talk(LOOSE)).text == "Which fan?"
    assert "ha_call_service" in json.dumps(local.requests)
