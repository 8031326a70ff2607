"""Which model a turn goes to, and what stays on the machine."""

import json
from dataclasses import replace

import pytest

from hestia.agent.events import Outcome
from hestia.config.model import ModelSettings
from hestia.models.catalog import Catalog
from hestia.models.complexity import complexity
from tests.support.hestia import PERSON

FIRST, SECOND = "nvidia/nemotron-3.5-super-vl-120b-a12b", "nvidia/nemotron-3-ultra-550b-a55b"


@pytest.fixture
def both(nim, local, start):
    """Starts Hestia with NIM first and a local model last."""
    nim.always("From afar.")
    local.always("From here.")
    return lambda config=None, **more: start(config, HERMES_LITE_LOCAL_URL=local.url, **more)


@pytest.mark.parametrize(
    ("text", "history", "score"),
    [
        ("x" * 1000, [], 0.1),
        ("debug and optimize" + " " * 1982, [], 0.3),
        ("", [{"role": "user", "content": "x" * 3984}] * 2, 0.3),
        ("x" * 9000, [{"role": "user", "content": "x" * 9000}] * 9, 0.8),
        ("Please, rewrite my essay", [], 1),
        ("portions for six?   ", [], 0.002),
    ],
)
def test_the_score(text, history, score):
    assert complexity(text, history) == pytest.approx(score)


@pytest.mark.parametrize(("limit", "text"), [("", "From afar."), ("0.7", "From here.")])
async def test_a_local_first_chain_escalates_above_the_limit(both, limit, text):
    hard = "help me debug, optimize and redesign this multi-step thing " + "x" * 1200
    chain = {"LITE_FALLBACK_CHAIN": f"local:q,{FIRST}", "LITE_LOCAL_MAX_COMPLEXITY": limit}
    async with both(**chain) as talk:
        assert [(await talk(each, session=None)).text for each in ("hi", hard)] == [
            "From here.",
            text,
        ]


@pytest.mark.parametrize(
    ("settings", "heavy"), [({}, SECOND), ({"heavy": "a/b"}, "a/b"), ({"chain": "c/d,e/f"}, "c/d")]
)
async def test_the_heavy_model_of_a_cloud_first_chain(nim, both, settings, heavy):
    async with both({"model": settings}) as talk:
        await talk("design a garden")

    assert nim.asked == [heavy]


async def test_two_failed_steps_hand_the_turn_to_the_next_model(nim, both):
    nim.of(FIRST).call("teleport")
    nim.of(FIRST).call("levitate")
    async with both() as talk:
        assert (await talk("hi")).text == "From afar."
        await talk("hi", session=None)

    assert nim.asked == [FIRST, FIRST, SECOND, FIRST]


async def test_two_failed_turns_move_the_next_ones_along(nim, both):
    for _ in range(4):
        nim.of(FIRST).call("teleport")
    async with both() as talk:
        replies = [await talk("hi", session=None) for _ in range(3)]

    assert [each.outcome for each in replies] == [Outcome.FAILED] * 2 + [Outcome.COMPLETED]
    assert nim.asked == [FIRST] * 4 + [SECOND]


async def test_the_prefix_keeps_one_message_here_for_good(nim, local, both):
    async with both() as talk:
        await talk("an open matter")
        assert (await talk("Local: my diagnosis")).text == "From here."
        await talk("and the weather?")

    assert local.requests[0]["messages"][-1]["content"].startswith("my diagnosis")
    assert "an open matter" in json.dumps(nim.requests[1])
    assert "diagnosis" not in json.dumps(nim.requests)
    assert "From here" not in json.dumps(nim.requests)


async def test_the_prefix_still_reaches_the_reflex(hass, both):
    async with both(**hass.env) as talk:
        assert (await talk("local: turn on the desk lamp")).text == "Turned on the Desk Lamp."


async def test_local_outlasts_a_restart_a_clear_and_a_dead_server(nim, local, both):
    async with both() as talk:
        assert local.url in (await talk("/local")).text
    async with both(HERMES_LITE_MOA_PRESET="council") as talk:
        await talk.app.agent.clear("session", PERSON)
        await talk("/model auto")
        assert (await talk("design a secret")).text == "From here."
        local.always_fail(500)
        assert (await talk("a secret")).error.startswith("No local model can answer")
        assert nim.requests == []

        assert (await talk("hi", replace(PERSON, chat="other"), "other")).text == "From afar."


async def test_cloud_ends_it_and_reveals_nothing(nim, local, both):
    async with both(LITE_FALLBACK_CHAIN=f"local:q,{FIRST}") as talk:
        for text in ("/local", "a secret", "more", "/cloud"):
            await talk(text)
        assert (await talk("hi")).text == "From afar."
        await talk("/model auto")
        assert (await talk("hi", session=None)).text == "From here."

    assert "a secret" in json.dumps(local.requests[1])
    assert "secret" not in json.dumps(nim.requests)


async def test_a_client_that_keeps_the_history_is_kept_local_too(nim, both):
    def history(*said):
        roles = ("user", "assistant")
        return tuple({"role": r, "content": text} for text in said for r in roles)

    anonymous = {"origin": replace(PERSON, chat=None), "session": None}
    async with both() as talk:
        assert (await talk("hi", history=history("/local"), **anonymous)).text == "From here."
        said = history("secret", "/cloud", "open", "local: secret")
        assert (await talk("hi", history=said, **anonymous)).text == "From afar."

    assert [each["content"] for each in nim.requests[0]["messages"][1:-1]] == ["open"] * 2


async def test_a_local_turn_has_no_tool_that_reaches_out(local, both):
    local.call("web_fetch", {"url": local.url})
    config = {"platform_toolsets": {"cli": ["web", "memory", "delegation"]}}
    async with both(config, HERMES_LITE_LOCAL_TOOLS="1") as talk:
        await talk("local: look it up")

    assert [tool["function"]["name"] for tool in local.requests[0]["tools"]] == ["subagent"]
    assert "There is no tool" in local.tool_results[0]["error"]


@pytest.mark.parametrize(
    ("settings", "at_home"),
    [
        ({"url": "http://localhost:11434/v1", "name": "qwen"}, "main:qwen"),
        ({"url": "http://localhost:11434/v1", "name": "big:cloud"}, "local"),
        ({"url": "http://localhost:4000/v1", "key": "for-a-proxy"}, "local"),
        ({"url": "http://nas:11434/v1"}, "local"),
        ({"url": "http://nas:11434/v1", "endpoints": {"main": {"local": True}}}, "main"),
        ({"nim_key": "k", "nim_url": "http://127.0.0.1:9/v1"}, "local"),
        ({"local_url": "http://192.168.1.9:8080/v1", "local_model": "q"}, "local:q"),
        ({"local_url": "https://example.com/v1"}, ""),
    ],
)
def test_what_counts_as_local(settings, at_home):
    assert ",".join(link.label for link in Catalog(ModelSettings(**settings)).at_home) == at_home


async def test_model_picks_from_the_chain_and_from_nowhere_else(nim, local, both):
    async with both() as talk:
        assert (await talk("/model kimi")).text.startswith("1. moonshotai/kimi-k3.1-pro: no known")
        assert (await talk(f"/model {local.url}#x")).error.startswith("Name one of these")
        await talk("design a garden")

    assert nim.asked == ["moonshotai/kimi-k3.1-pro"]
    assert len(nim.requests[0]["messages"]) == 2


@pytest.mark.parametrize(
    "text", ["/local\nsecret", "/local\tsecret", "/local: secret", "/Local, a secret"]
)
async def test_local_is_understood_whatever_follows_it(nim, both, text):
    async with both() as talk:
        await talk(text)
        assert (await talk("more")).text == "From here."

    assert nim.requests == []


async def test_a_local_message_with_a_picture_stays_out_of_later_turns(nim, both):
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    history = (
        {"role": "user", "content": [picture, {"type": "text", "text": "local: a secret rash"}]},
        {"role": "assistant", "content": "A secret answer."},
    )
    async with both() as talk:
        assert (await talk("hi", session=None, history=history)).text == "From afar."

    assert "secret" not in json.dumps(nim.requests)


async def test_a_chain_without_nim_does_not_gain_the_cloud_model(nim, both):
    async with both(LITE_FALLBACK_CHAIN="local:q", HERMES_LITE_CLOUD_MODEL=FIRST) as talk:
        assert (await talk("design a garden")).text == "From here."

    assert nim.requests == []
