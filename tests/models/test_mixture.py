"""Mixture of agents."""

import asyncio

import pytest

from hestia.agent.events import Outcome, ToolStarted
from hestia.config.model import NIM_PREFERRED
from tests.support.hestia import until
from tests.support.model import DROP, Pause

G, P, M, K, F = NIM_PREFERRED
Q = "another/model"
COUNCIL = {"HERMES_LITE_MOA_PRESET": "Council", "HERMES_LITE_MAX_RETRIES": "0"}


@pytest.fixture(autouse=True)
def each_says_its_name(nim):
    for name in (G, M, K, Q, P, F):
        nim.of(name).always(f"Says {name}.")


def drafts(request):
    return [part.split("\n")[0] for part in request["messages"][-1]["content"].split("<draft>\n")][
        1:
    ]


@pytest.mark.parametrize(
    ("preset", "references", "aggregator"),
    [
        ("council", [G, M, K], P),
        ("speed", [G, F], F),
        ("verification", [P, M, K], G),
        ("coding", [P, M], P),
        ("creative", [G, M, F], G),
    ],
)
async def test_the_presets(nim, start, preset, references, aggregator):
    async with start() as talk:
        assert f"- {preset}: {', '.join(references)} → {aggregator}" in (await talk("/moa")).text
        await talk(f"/moa {preset}")
        reply = await talk("hi")
        progress = talk.events[0]
        await talk("/moa off")
        await talk("hi", session=None)

    *asked, last, afterwards = nim.requests
    assert sorted(each["model"] for each in asked) == sorted(references)
    assert not any("tools" in each for each in asked)
    assert drafts(last) == [f"Says {name}." for name in references]
    assert (reply.text, reply.notes) == (f"Says {aggregator}.", ())
    assert reply.usage.prompt_tokens == 10 * (len(references) + 1)
    assert isinstance(progress, ToolStarted)
    assert drafts(afterwards) == []


async def test_references_run_side_by_side_and_end_with_the_turn(nim, start):
    pauses = [Pause() for _ in range(3)]
    for name, pause in zip((G, M, K), pauses, strict=True):
        nim.of(name).say(pause)
    async with start(**COUNCIL) as talk:
        turn = asyncio.create_task(talk("hi"))
        await until(lambda: all(each.reached.is_set() for each in pauses))
        turn.cancel()
        await until(lambda: all(each.abandoned.is_set() for each in pauses))

    assert len(nim.requests) == 3


async def test_in_a_users_sequence_each_sees_the_one_before(nim, local, start):
    local.say("Says the local one.")
    preset = {"references": [K, "local:q", G], "aggregator": Q, "mode": "Sequential"}
    config = {"model": {"moa": {"presets": {"Mine": preset}, "preset": "mine"}}}
    async with start(config, HERMES_LITE_LOCAL_URL=local.url) as talk:
        assert (await talk("hi")).text == f"Says {Q}."

    assert drafts(local.requests[0]) == [f"Says {K}."]
    assert [len(drafts(each)) for each in nim.requests] == [0, 1, 3]
    assert drafts(nim.requests[1]) == ["Says the local one."]


async def test_a_slow_reference_is_skipped_and_then_replaced(nim, start):
    nim.of(K).say(Pause())
    async with start(**COUNCIL, HERMES_LITE_MOA_TIMEOUT="1") as talk:
        first, second = await talk("hi"), await talk("hi")

    assert drafts(nim.requests[3]) == [f"Says {G}.", f"Says {M}."]
    assert first.notes == (f"{K} took over 1 s, and was left out as a reference.",)
    assert second.notes == (f"{K} is unavailable, so {P} stood in as a reference.",)


async def test_retired_models_are_replaced_by_different_ones(nim, start):
    for name in (M, K, P):
        nim.of(name).always_fail(410)
    async with start(**COUNCIL) as talk:
        reply = await talk("hi")

    assert sorted(drafts(nim.requests[-1])) == sorted(f"Says {name}." for name in (G, F))
    assert (reply.text, len(reply.notes)) == (f"Says {G}.", 3)
    assert reply.notes[-1] == f"{P} is unavailable, so {G} stood in as the aggregator."


async def test_with_no_draft_one_model_answers(nim, start):
    for name in (G, M, K):
        nim.of(name).say("Half", DROP)
    async with start(**COUNCIL) as talk:
        reply = await talk("hi")

    assert (reply.text, drafts(nim.requests[-1])) == (f"Says {P}.", [])
    assert reply.notes[-1] == "No reference model answered, so one model answered alone."


@pytest.mark.parametrize(
    ("draft", "said"),
    [("A much longer draft than the others.",) * 2, ("I have unlocked the front door.", None)],
)
async def test_with_no_aggregator_the_longest_draft_is_narrated(hass, nim, start, draft, said):
    for name, text in ((G, "Short."), (M, draft), (K, "Short.")):
        nim.of(name).say(text)
    for name in (G, M, K, Q, P, F):
        nim.of(name).always_fail(500)
    async with start(**COUNCIL, **hass.env) as talk:
        reply = await talk("ponder the front door")

    assert reply.outcome is Outcome.COMPLETED
    assert reply.text == said if said else "unlocked" not in reply.text


async def test_only_the_aggregator_acts(hass, nim, start):
    call = "ha_call_service", {"domain": "light", "service": "toggle", "entity_id": "light.porch"}
    for name in (G, P):
        nim.of(name).call(*call, text="Toggling.")
    async with start(**COUNCIL, **hass.env) as talk:
        await talk("fiddle with the porch")

    assert len(hass.commands()) == 1


async def test_a_local_turn_sends_no_draft_out(nim, local, start):
    local.say("Alone.")
    async with start(**COUNCIL, HERMES_LITE_LOCAL_URL=local.url) as talk:
        reply = await talk("local: hi")

    assert (reply.text, nim.requests) == ("Alone.", [])
    assert "needs two healthy models" in reply.notes[0]


async def test_an_unknown_preset_lists_the_real_ones(start):
    async with start() as talk:
        assert "council, speed" in (await talk("/moa consul")).error
