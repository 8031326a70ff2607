"""The requests that different servers need."""

import json
import re

import pytest

from hestia.agent.events import Outcome
from hestia.app import open_app
from hestia.config import load_settings
from hestia.config.model import ModelSettings
from hestia.models.catalog import Catalog
from tests.support.hestia import Talk, running
from tests.support.model import DONE, event

STATE = "ha_get_state", {"entity_id": "light.porch"}
WRITTEN = f'<tool_call>{{"name": "{STATE[0]}", "arguments": {json.dumps(STATE[1])}}}</tool_call>'
# As llama-server 9222 words it.
OVERFLOW = (
    "request (6031 tokens) exceeds the available context size (1024 tokens), try increasing it"
)
NO_TOOLS = {"platform_toolsets": {"cli": []}}


@pytest.fixture
def at_home(hass, local, start):
    chain = {"HERMES_LITE_LOCAL_URL": local.url, "LITE_FALLBACK_CHAIN": "local:q"}
    return lambda **environ: start(**hass.env, **chain, **environ)


async def test_the_local_model_gets_its_tools_as_text(local, at_home):
    local.say("<think>Easy.</think>", *WRITTEN)
    local.say("It is dark.")
    async with at_home() as talk:
        assert (await talk("ponder the porch")).text == "It is dark."

    system, _, asked, answered = local.requests[1]["messages"]
    assert "tools" not in local.requests[0]
    assert '"name":"ha_get_state"' in system["content"]
    assert asked == {"role": "assistant", "content": WRITTEN}
    assert answered["role"] == "user"
    assert re.fullmatch('<tool_response>.*"off".*</tool_response>', answered["content"])


async def test_or_natively_if_the_variable_says_so(local, at_home):
    local.say("Hello.")
    async with at_home(HERMES_LITE_LOCAL_TOOLS="1") as talk:
        await talk("ponder")

    assert STATE[0] in [tool["function"]["name"] for tool in local.requests[0]["tools"]]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (WRITTEN[:-20], "not valid JSON"),
        ('<tool_call>{"name": "terminal", "arguments": {"cmd": "ls"}}</tool_call>', "no tool"),
    ],
)
async def test_a_wrong_written_call_goes_back_to_the_model(local, at_home, written, told):
    local.say(written)
    local.say("Sorry.")
    async with at_home() as talk:
        assert (await talk("ponder")).text == "Sorry."

    assert told in local.requests[1]["messages"][-1]["content"]
    assert len(talk.events) == 1


@pytest.mark.parametrize("arguments", ['{"entity_id": NaN}', '{"entity_id": "\\ud83d"', "[1]"])
async def test_broken_arguments_never_enter_the_history(hass, nim, start, arguments):
    nim.call(STATE[0], arguments)
    nim.always("Sorry.")
    async with start(**hass.env) as talk:
        await talk("ponder")
        await talk("ponder")

    for request in nim.requests[1:]:
        assert request["messages"][2]["tool_calls"][0]["function"]["arguments"] == "{}"


async def test_a_server_that_refuses_tools_gets_them_as_text_from_then_on(hass, nim, start):
    nim.fail(400, "registry.ollama.ai/library/gemma does not support tools")
    nim.always("Hello.")
    async with start(**hass.env) as talk:
        assert [(await talk("ponder")).text for _ in range(2)] == ["Hello."] * 2

    assert ["tools" in request for request in nim.requests] == [True, False, False]
    assert len(set(nim.asked)) == 1


async def test_deepseek_at_nim_gets_what_keeps_it_from_hanging(hass, nim, start):
    nim.call(*STATE)
    nim.raw(event({"content": "It is dark."}, "stop"), DONE)
    async with start(**hass.env, LITE_FALLBACK_CHAIN="deepseek-ai/deepseek-v4-flash") as talk:
        reply = await talk("ponder", instructions="Be kind.")

    request = nim.requests[1]
    assert request["chat_template_kwargs"]["thinking"] is True
    assert "stream_options" not in request
    assert [each["role"] for each in request["messages"]] == ["system", "user", "assistant", "tool"]
    assert request["messages"][2]["reasoning_content"] == " "
    assert reply.usage.completion_tokens == 5 + 3  # The second call's are estimated.


@pytest.mark.parametrize(
    ("reasoning", "refusal", "sent"),
    [
        (None, "reasoning_content is missing in assistant tool call message", [None, " "]),
        ("Hm.", "property 'reasoning_content' is unsupported", ["Hm.", None]),
    ],
)
async def test_reasoning_goes_back_as_the_server_wants(hass, nim, start, reasoning, refusal, sent):
    call = {"function": {"name": STATE[0], "arguments": STATE[1]}}
    nim.raw(event({"reasoning": reasoning, "tool_calls": [call]}, "stop"), DONE)
    nim.fail(400, refusal)
    nim.say("Dark.")
    async with start(**hass.env) as talk:
        assert (await talk("ponder")).text == "Dark."

    assert [each["messages"][2].get("reasoning_content") for each in nim.requests[1:]] == sent


async def test_stream_options_are_dropped_for_a_server_that_refuses_them(model, tmp_path):
    model.respond({"detail": [{"loc": ["body", "stream_options"]}]}, status=422)
    model.say("Hello.")
    async with running(tmp_path, model.environ) as talk:
        assert (await talk("hi")).text == "Hello."

    assert ["stream_options" in request for request in model.requests] == [True, False]


async def test_a_thought_with_no_opening_tag_is_hidden_once_the_model_is_known(nim, start):
    nim.always("Let me see.", "</think>", "Yes.")
    async with start() as talk:
        await talk("hi")

        assert (await talk("hi")).text == "Yes."


async def test_a_made_up_tool_name_is_sent_back_safely(model, tmp_path):
    model.call("my.tool/" + "x" * 80)
    model.say("Fine.")
    async with open_app(load_settings(tmp_path, environ=model.environ)) as app:
        await Talk(app)("hi")

    [call] = model.requests[1]["messages"][-2]["tool_calls"]
    assert re.fullmatch(r"[\w-]{1,64}", call["function"]["name"])


async def test_extra_body_keeps_its_types(nim, start):
    extra = {"temperature": 0.2, "chat_template_kwargs": {"thinking": False}, "user": "home"}
    nim.say("Hello.")
    async with start({"model": {"endpoints": {"nim": {"extra_body": extra}}}}) as talk:
        await talk("hi")

    assert nim.requests[0].items() >= extra.items()


async def test_a_long_conversation_is_trimmed_and_not_lost(model, tmp_path):
    model.always("Noted.")
    async with running(
        tmp_path, model.environ, {"model": {"context_length": 1024}} | NO_TOOLS
    ) as talk:
        for number in range(10):
            await talk(f"fact {number} " + "word " * 100)
        stored = await talk.app.agent.history("session")

    system, *rest = model.requests[-1]["messages"]
    numbers = [int(each["content"].split()[1]) for each in rest if each["role"] == "user"]
    assert (system["role"], rest[0]["role"], len(stored)) == ("system", "user", 20)
    assert numbers == list(range(numbers[0], 10))
    assert 3 < numbers[0] < 8


async def test_a_limit_is_learnt_from_the_servers_refusal(model, tmp_path):
    model.always("Noted.")
    async with running(tmp_path, model.environ, NO_TOOLS) as talk:
        for _ in range(10):
            await talk("word " * 100)
        model.fail(400, OVERFLOW)

        assert [(await talk("word " * 100)).text for _ in range(2)] == ["Noted."] * 2

    refused, *later = (len(json.dumps(each["messages"])) for each in model.requests[10:])
    assert refused > 4 * 1024 > max(later)


async def test_a_long_result_is_shortened_to_fit(hass, model, tmp_path):
    model.call("ha_list_entities")
    model.say("Many.")
    config = {"model": {"context_length": 1500}, "platform_toolsets": {"cli": ["homeassistant"]}}
    async with running(tmp_path, hass.env | model.environ, config) as talk:
        assert (await talk("ponder")).text == "Many."

    assert model.requests[1]["messages"][-1]["content"].endswith("[cut to fit]")


async def test_a_request_that_cannot_fit_is_never_cut(nim, local, start):
    nim.always("Read.")
    local.always("Small.")
    config = {"model": {"endpoints": {"local": {"context_length": 512}}, "max_light_complexity": 1}}
    chain = {"HERMES_LITE_LOCAL_URL": local.url, "LITE_FALLBACK_CHAIN": "local:q,a/b"}
    long = "word " * 500 + "but don't"
    async with start(config | NO_TOOLS, **chain) as talk:
        replies = [await talk(text) for text in (long, f"local: {long}", "hi")]

    assert [each.text for each in replies] == ["Read.", "", "Small."]
    assert long in nim.requests[0]["messages"][-1]["content"]
    assert replies[1].outcome is Outcome.FAILED
    assert "too small a context" in replies[1].error


def test_each_kind_of_server_has_its_own_limits():
    settings = ModelSettings(url="http://nas:11434/v1", nim_key="k")

    ollama, at_nim, *_ = (link.endpoint for link in Catalog(settings).chain)

    assert (ollama.context_tokens, ollama.first_token_timeout_s, ollama.rpm) == (4096, 120, 0)
    assert (at_nim.context_tokens, at_nim.first_token_timeout_s, at_nim.rpm) == (None, 30, 40)
    assert at_nim.url == "https://integrate.api.nvidia.com/v1"
    assert ollama.connect_timeout_s == at_nim.connect_timeout_s == 2
