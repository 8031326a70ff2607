"""The default NVIDIA models, as NVIDIA retires them."""

import pytest

from hestia.agent.events import Outcome
from hestia.config.model import NIM_PREFERRED
from hestia.store.restored import UNTOLD
from tests.models.providers import ANSWER, Nvidia
from tests.support.model import Pause

FIRST, SECOND, *_ = NIM_PREFERRED
UNSERVED = [f"vendor/unserved-{n}" for n in range(60)]


@pytest.fixture
def nim():
    with Nvidia() as server:
        yield server


def serve(nim, *names):
    nim.listed += names
    nim.served |= {*names}


async def told(talk):
    rows = await talk.app.store.read("SELECT value FROM wake_state WHERE name = ?", [UNTOLD])
    return "".join(row[0] for row in rows)


async def test_with_all_our_models_retired_a_first_request_is_answered(nim, household):
    nim.retired = {*NIM_PREFERRED}
    nim.listed = [FIRST, *UNSERVED, "nvidia/embed-9"]
    serve(nim, "acme/unheard-of", "z-ai/glm-9")
    nim.of("z-ai/glm-9").always("I would rather chat.")
    talk = await household(env={"NVIDIA_API_KEY": "nvapi-k", "HERMES_LITE_CLOUD_URL": nim.url})

    reply = await talk("ponder the porch")

    assert (reply.text, reply.outcome) == (ANSWER, Outcome.COMPLETED)
    assert [each["role"] for each in nim.requests[-1]["messages"]].count("tool") == 2
    assert nim.asked[-1] == "acme/unheard-of"
    assert not {SECOND, "nvidia/embed-9"} & {*nim.asked}


async def test_a_model_is_probed_once_and_the_preferred_one_answers(nim, start, clock):
    serve(nim, "a/talker", "z-ai/glm-9", SECOND)
    nim.of("a/talker").always("No tools for me.")
    for _ in range(2):
        async with start() as talk:
            await talk("hi")
            assert nim.asked[-1] == SECOND
            shown = (await talk("/model")).text
        clock.seconds += 2 * 86400

    assert sorted(nim.probed) == sorted(nim.listed)
    assert shown == f"1. {SECOND}: no known problem\n2. z-ai/glm-9: no known problem"


async def test_a_candidate_that_hangs_does_not_hold_up_the_answer(nim, start, monkeypatch):
    monkeypatch.setattr("hestia.models.roster.GATHER_S", 0.05)
    serve(nim, FIRST, SECOND)
    nim.of(FIRST).say(Pause())
    async with start() as talk:
        assert (await talk("hi")).text == ANSWER

    assert nim.asked[-1] == SECOND


@pytest.mark.parametrize("spare", [True, False])
async def test_a_model_retired_later_is_replaced_and_the_owner_is_told_once(nim, start, spare):
    serve(nim, FIRST, *["a/next"] * spare)
    async with start() as talk:
        await talk("hi")
        nim.retired.add(FIRST)
        serve(nim, "a/next")
        replies = [await talk("hi"), await talk("hi")]
    async with start() as talk:
        replies.append(await talk("hi"))
        report = await told(talk)

    assert {each.text for each in replies} == {ANSWER}
    assert [each.notes for each in replies] == [(report,), (), ()]
    assert report.count(f"retired {FIRST}") == 1


@pytest.mark.parametrize("variable", ["HERMES_LITE_CLOUD_MODEL", "HESTIA_MODEL"])
async def test_a_named_model_is_never_swapped_in_silence(nim, start, variable):
    serve(nim, FIRST)
    nim.retired.add("a/mine")
    async with start(**{variable: "a/mine"}) as talk:
        replies = [await talk("hi"), await talk("hi")]
        report = await told(talk)

    assert [each.notes for each in replies] == [(report,)] * 2
    assert "a/mine answered 410" in report
    assert f"so {FIRST} answered" in report


async def test_a_chain_that_the_owner_wrote_gets_no_stand_in(nim, start):
    serve(nim, SECOND)
    nim.retired.add(FIRST)
    async with start(LITE_FALLBACK_CHAIN=FIRST) as talk:
        assert "end of life" in (await talk("hi")).error

    assert nim.asked == [FIRST]


async def test_nvidia_hears_nothing_until_it_is_needed(nim, local, start):
    serve(nim, FIRST)
    local.always("Here.")
    async with start(**local.environ, HERMES_LITE_LOCAL_URL=local.url) as talk:
        assert [(await talk(text)).text for text in ("hi", "local: hi")] == ["Here."] * 2

    assert nim.requests == []


async def test_a_preset_is_made_of_what_is_served(nim, start):
    serve(nim, "b/one", "a/two")
    async with start(HERMES_LITE_MOA_PRESET="council") as talk:
        reply = await talk("hi")
        assert "council: b/one, a/two → a/two" in (await talk("/moa")).text

    assert (reply.text, reply.notes) == (ANSWER, ())
    assert nim.requests[-1]["messages"][-1]["content"].count("<draft>") == 2
