"""Tool conversations with each provider, under its own rules."""

import json
from contextlib import ExitStack

import pytest

from hestia.agent.events import Outcome
from tests.models.providers import ANSWER, DeepSeek, Gemini, Ollama, OpenAI, Provider, typed
from tests.support.hass import in_memory


@pytest.fixture
def hass():
    with in_memory() as home:
        yield home


@pytest.fixture
def serving():
    with ExitStack() as stack:
        yield lambda kind: stack.enter_context(kind())


@pytest.fixture
def using(hass, start):
    """Starts Hestia with a chain of (endpoint's name, server, model)."""

    def using(*links, **more):
        endpoints = {name: {"base_url": server.url, **more} for name, server, _ in links}
        chain = [f"{name}:{model}" for name, _, model in links]
        return start({"model": {"endpoints": endpoints, "chain": chain}}, **hass.env)

    return using


@pytest.mark.parametrize("known", [True, False], ids=["known", "behind a proxy"])
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (Gemini, "gemini-3-flash-preview"),
        (OpenAI, "gpt-4.1"),
        (OpenAI, "gpt-5.6"),
        (OpenAI, "gpt-6-astra"),
        (DeepSeek, "deepseek-v4-pro"),
        (Ollama, "qwen3:4b"),
    ],
)
async def test_two_turns_of_two_steps(serving, using, kind, name, known):
    server = serving(kind)
    async with using((kind.__name__.lower() if known else "proxy", server, name)) as talk:
        replies = [await talk("ponder the porch"), await talk("ponder it again")]

    assert [(each.text, each.outcome) for each in replies] == [(ANSWER, Outcome.COMPLETED)] * 2
    last = json.dumps(server.requests[-1])
    assert last.count('"role": "tool"') + last.count("function_call_output") == 4
    assert len(server.requests) == 6 + len(server.refused)
    assert len(server.refused) <= (0 if known else 3)


@pytest.mark.parametrize("apart", [False, True])
async def test_gemini_gets_its_own_signatures_back(serving, using, apart):
    gemini = serving(Gemini)
    gemini.apart = apart
    async with using(("gemini", gemini, "gemini-3-pro")) as talk:
        await talk("ponder the porch")

    calls = [c for each in gemini.requests[-1]["messages"] for c in each.get("tool_calls", ())]
    signatures = [call["extra_content"]["google"]["thought_signature"] for call in calls]
    assert signatures == ["signed-0", "signed-1"]


@pytest.mark.parametrize(
    ("first", "second"), [(Gemini, Provider), (DeepSeek, Gemini), (Ollama, DeepSeek)]
)
async def test_one_providers_fields_do_not_reach_the_next(serving, using, first, second):
    failing, spare = serving(first), serving(second)
    asked = failing.ask

    def ask_and_fail(*step):
        failing.of("m").always_fail(503)
        return asked(*step)

    failing.ask = ask_and_fail
    async with using(("one", failing, "m"), (second.__name__.lower(), spare, "gemini-3")) as talk:
        assert (await talk("ponder the porch")).text == ANSWER

    assert (len(spare.requests), spare.refused) == (2, [])
    assert "Let me see" not in json.dumps(spare.requests[0])


@pytest.mark.parametrize(
    ("old", "extra", "effort"),
    [(False, {}, "none"), (False, {"reasoning_effort": "low"}, "low"), (True, {}, None)],
)
async def test_ollama_thinks_only_if_it_must(serving, using, old, extra, effort):
    ollama = serving(Ollama)
    ollama.old = old
    async with using(("ollama", ollama, "qwen3:4b"), extra_body=extra) as talk:
        assert (await talk("ponder the porch")).text == ANSWER

    last = ollama.requests[-1]
    assert last.get("reasoning_effort") == effort
    assert last["messages"][2].get("reasoning") == (None if effort == "none" else "Let me see.")


async def test_the_owners_effort_is_kept_by_moving_to_responses(serving, using):
    openai = serving(OpenAI)
    async with using(("openai", openai, "gpt-5.6"), extra_body={"reasoning_effort": "low"}) as talk:
        reply = await talk("ponder the porch", images=("data:image/png;base64,AAAA",))

    last = openai.requests[-1]
    assert (reply.text, reply.usage.prompt_tokens) == (ANSWER, 21)
    assert (last["reasoning"], last["store"]) == ({"effort": "low"}, False)
    assert [part["type"] for part in last["input"][1]["content"]] == ["input_image", "input_text"]


@pytest.mark.parametrize(
    "event",
    [
        {"type": "error", "message": "Out of order"},
        {"type": "response.failed", "response": {"error": {"message": "Out of order"}}},
    ],
)
async def test_a_failed_response_says_why(serving, using, event):
    openai = serving(OpenAI)
    for _ in range(5):
        openai.of("gpt-6").raw(*typed(event))
    async with using(("openai", openai, "gpt-6")) as talk:
        assert "Out of order" in (await talk("ponder the porch")).error
