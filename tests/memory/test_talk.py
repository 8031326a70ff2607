"""Remembering in a conversation, with a model and without."""

import json
from dataclasses import replace

import pytest

from hestia.origin import HTTP, Origin
from tests.support.hestia import running

ADA = Origin("telegram", chat="1", user_id="1", user_name="Ada")
BO = Origin("telegram", chat="2", user_id="2", user_name="Bo")
GIFT = "the gift for Bo is a telescope"


@pytest.fixture
async def plain(tmp_path):
    async with running(tmp_path, {}) as talk:
        yield talk


@pytest.fixture
async def talk(tmp_path, model):
    model.always("Hm.")
    async with running(tmp_path, model.environ) as started:
        yield started


def notes(folder):
    path = folder / "memories/MEMORY.md"
    return path.read_text() if path.exists() else ""


async def test_the_three_phrases_need_no_model(talk, model, tmp_path):
    assert (await talk("Remember that the bins go out on Tuesday.")).text == "I'll remember that."
    assert notes(tmp_path) == "the bins go out on Tuesday"
    told = await talk("What do you remember about the bin?")
    assert told.text == 'I remember "the bins go out on Tuesday".'
    assert (await talk("Forget about the bins")).text.startswith("I've forgotten")
    assert (await talk("what do you remember about bins")).text == "I remember nothing about that."
    assert (notes(tmp_path), model.requests) == ("", [])


@pytest.mark.parametrize(
    "sentence",
    [
        "remember: the key is blue",
        "Please remember that the key is blue, thanks.",
        "Could you remember that the key is blue?",
        "Hestia, don’t forget that the key is blue!",
        "REMEMBER  THAT the key is blue",
        "remember the key is blue",
    ],
)
async def test_ways_of_asking_to_remember(plain, tmp_path, sentence):
    await plain(sentence)

    assert notes(tmp_path) == "the key is blue"


@pytest.mark.parametrize(
    "sentence",
    [
        "remember that we went to Rome?",
        "remember the milk",
        "remember that",
        "I can't remember that song",
        "don't remember that the door is red",
        "don't forget the key",
        "did you forget the key?",
        "forget the key?",
        "I always forget the key",
        "forget the key, what time is it in Rome",
        "what do you know about Rome?",
        "do you remember what I asked?",
    ],
)
async def test_other_sentences_go_to_the_model(talk, tmp_path, sentence):
    await talk("remember that the key is blue")

    assert (await talk(sentence)).used_model
    assert notes(tmp_path) == "the key is blue"


async def test_forgetting_takes_a_unique_match_or_a_yes(plain, tmp_path):
    for fact in ("the shed key is blue", "the car key is red", "the bike key is green"):
        await plain(f"remember that {fact}")

    assert "so I forgot nothing" in (await plain("forget the key")).text
    assert "Tell me what" in (await plain("forget everything")).text
    await plain("forget the car key")
    assert (await plain("forget everything about keys")).needs_answer
    assert notes(tmp_path) == "the shed key is blue\n§\nthe bike key is green"
    await plain("yes")
    assert notes(tmp_path) == ""


async def test_the_first_and_last_of_200_facts_outlast_a_restart(tmp_path, model):
    async with running(tmp_path, {}) as talk:
        for n in range(200):
            await talk(f"remember that crate {n} holds the parts for project p{n}x")
    model.always("Hm.")

    async with running(tmp_path, model.environ) as talk:
        for n in (0, 199):
            told = await talk(f"what do you remember about crate {n}?", session=None)
            assert told.text == f'I remember "crate {n} holds the parts for project p{n}x".'
        await talk("I am looking for the parts for p199x", session=None)

    system, user = (message["content"] for message in model.requests[0]["messages"])
    assert len(notes(tmp_path)) <= 2200
    assert "p0x" in system
    assert "p199x" not in system
    assert "Recalled:\n- crate 199 holds" in user


@pytest.mark.parametrize(
    "other",
    [
        BO,
        replace(BO, user_name="Ada"),
        replace(ADA, shared=True),
        replace(ADA, satellite_id="assist_satellite.kitchen"),
        replace(ADA, channel="discord"),
        replace(ADA, present=False),
        Origin(HTTP),
    ],
)
async def test_a_private_fact_reaches_nobody_else(talk, model, tmp_path, other):
    assert "just for you" in (await talk(f"remember that {GIFT}", ADA, None)).text
    model.calls(
        ("memory", {"action": "list"}),
        ("memory", {"action": "list", "content": "gift"}),
        ("memory", {"action": "remove", "old_text": "gift"}),
    )

    asked = ("any gift ideas?", "what do you remember about the gift", "/memory", "forget the gift")
    replies = [(await talk(text, other, None)).text for text in asked]

    assert "telescope" not in json.dumps([replies, model.requests, notes(tmp_path)])
    assert GIFT in (await talk("/memory gift", ADA, None)).text
    await talk("hello", ADA, None)
    assert GIFT in model.requests[-1]["messages"][0]["content"]


async def test_a_local_turn_asks_before_it_keeps_anything(plain, tmp_path):
    assert "remote model" in (await plain("local: remember that the safe is upstairs")).text
    assert notes(tmp_path) == ""
    await plain("yes")
    assert notes(tmp_path) == "the safe is upstairs"


async def test_a_person_can_tell_the_household(plain):
    await plain("remember for everyone that my shift ends at six", ADA)

    told = await plain("what do you remember about Ada", BO)

    assert told.text == 'I remember "my shift ends at six (said by Ada)".'


async def test_a_model_shares_a_private_word_only_with_a_yes(talk, model, tmp_path):
    model.call("memory", {"action": "add", "content": "Bins on Friday", "shared": True})

    assert "Everyone in the household" in (await talk("the bins moved", ADA)).text
    assert notes(tmp_path) == ""
    await talk("yes", ADA)
    assert notes(tmp_path) == "Bins on Friday"


async def test_a_model_adds_replaces_removes_and_lists(talk, model, tmp_path):
    model.calls(
        ("memory", {"action": "add", "content": "Tea at four"}),
        ("memory", {"action": "add", "content": "Tea is green"}),
        ("memory", {"action": "add", "target": "user", "content": "Likes jazz"}),
        ("memory", {"action": "remove", "old_text": "Tea"}),
        ("memory", {"action": "remove", "old_text": "coffee"}),
        ("memory", {"action": "replace", "old_text": "at fo", "content": "Tea at five"}),
        ("memory", {"action": "remove", "old_text": "green"}),
        ("memory", {"action": "list"}),
    )

    await talk("tidy your notes")

    assert "Several entries match" in model.tool_results[3]["error"]
    assert "No entry matches" in model.tool_results[4]["error"]
    assert model.tool_results[-1]["result"] == {"entries": ["Tea at five", "Likes jazz"]}
    assert (tmp_path / "memories/USER.md").read_text() == "Likes jazz"


async def test_write_approval_asks_every_time(tmp_path, model):
    model.call("memory", {"action": "add", "content": "Tea at four"})
    async with running(tmp_path, model.environ, {"memory": {"write_approval": True}}) as talk:
        assert (await talk("tea is at four")).text == 'Should I remember "Tea at four"?'
        await talk("no")

    assert notes(tmp_path) == ""


@pytest.mark.parametrize(
    "config",
    [
        {"platform_toolsets": {"cli": ["web"]}},
        {"memory": {"memory_enabled": False, "user_profile_enabled": False}},
    ],
)
async def test_memory_can_be_switched_off(tmp_path, model, config):
    (tmp_path / "memories").mkdir()
    (tmp_path / "memories/MEMORY.md").write_text("The cat is Miso")
    model.always("Hm.")

    async with running(tmp_path, model.environ, config) as talk:
        await talk("remember that the cat is black")

    assert "Miso" not in json.dumps(model.requests)
    assert "memory" not in [tool["function"]["name"] for tool in model.requests[0]["tools"]]
    assert notes(tmp_path) == "The cat is Miso"


async def test_a_file_that_cannot_be_read_is_named(talk, tmp_path):
    (tmp_path / "memories/MEMORY.md").mkdir(parents=True)

    assert "MEMORY.md: Is a directory" in (await talk("remember that tea is green")).error
    assert (await talk("hello")).text == "Hm."


@pytest.mark.parametrize(
    "fact",
    ["the wifi password is hunter2!", "the password is sesame!", "Bo is hard to please"],
)
async def test_the_end_of_a_fact_is_not_taken_for_manners(plain, tmp_path, fact):
    await plain(f"Remember that {fact}")

    assert notes(tmp_path) == fact


@pytest.mark.parametrize(
    ("fact", "words"),
    [
        ("Bo's birthday is in June", "Will's birthday"),
        ("Bo's birthday is in June", "my birthday"),
        ("take care on the stairs", "the car"),
    ],
)
async def test_a_fact_that_only_resembles_the_words_needs_a_yes(talk, model, tmp_path, fact, words):
    await talk(f"remember that {fact}")

    assert (await talk(f"forget about {words}")).needs_answer
    model.call("memory", {"action": "replace", "old_text": words, "content": "other"})
    assert (await talk("correct your notes")).needs_answer
    assert notes(tmp_path) == fact
    await talk(f"forget about {words}")
    await talk("yes")
    assert notes(tmp_path) == ""


async def test_half_a_character_does_no_harm(talk, model):
    for start in ("forget ", "what do you remember about ", "/memory "):
        assert (await talk(f"{start}tea \ud83d")).error is None
    model.call("memory", {"action": "remove", "old_text": "tea \ud83d"})
    await talk("go on")

    assert "unexpectedly" not in model.tool_results[-1]["error"]


async def test_the_list_of_long_facts_is_bounded(plain):
    for number in range(10):
        await plain(f"remember that crate {number} holds {'parts ' * 600}")

    listed = (await plain("/memory")).text

    assert len(listed) < 13_000
    assert "There is more" in listed


async def test_a_fact_with_the_pin_is_refused_and_not_garbled(tmp_path):
    async with running(tmp_path, {"HESTIA_PIN": "4711"}) as talk:
        reply = await talk("remember that the bike lock is set to 4711")

    assert "remembered nothing" in reply.text
    assert notes(tmp_path) == ""
