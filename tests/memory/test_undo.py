"""Memory shares "it" and "undo" with everything else."""

from dataclasses import replace

import pytest

from hestia.origin import HTTP, Origin

ADA = Origin(HTTP, chat="1", user_id="ada-id", user_name="Ada")
BO = Origin(HTTP, chat="2", user_id="bo-id", user_name="Bo")
NOTHING = "I remember nothing yet."


async def test_undo_forgets_the_fact_and_leaves_the_lamp(household):
    talk = await household()
    await talk("floor lamp on")
    await talk("remember that the bins go out on Tuesday")

    assert (await talk("undo")).text == "I've forgotten that."
    assert talk.home.state("light.floor_lamp") == "on"
    assert (await talk("/memory")).text == NOTHING


@pytest.mark.parametrize("said", ["forget that", "no", "scratch that"])
@pytest.mark.parametrize("origin", [ADA, Origin(HTTP, "hall")])
async def test_a_new_fact_is_taken_back_and_its_like_stays(household, said, origin):
    talk = await household()
    await talk("remember that the key is blue and round", origin)
    await talk("remember that the key is blue. It is in the shed", origin)
    await talk(said, origin)

    told = await talk("what do you remember?", origin)
    assert told.text == 'I remember "the key is blue and round".'


async def test_undo_brings_a_fact_back_with_whoever_told_it(household):
    talk = await household()
    await talk("remember for everyone that the bins go out on Tuesday", ADA)
    await talk("forget the bins", ADA)
    await talk("forget that", ADA)
    assert (await talk("/memory", BO)).text == NOTHING

    await talk("undo", ADA)

    assert "Ada told me that" in (await talk("forget the bins", BO)).text


async def test_forget_that_asks_about_the_fact_just_read_out(household):
    talk = await household()
    await talk("remember that the bins go out on Tuesday")
    await talk("what do you remember about the bins?")

    assert (await talk("forget that")).needs_answer
    await talk("yes")
    assert (await talk("/memory")).text == NOTHING


async def test_a_long_fact_is_kept_with_the_reflex_off(household):
    talk = await household(config={"reflex": {"enabled": False}})
    fact = "the way to the cabin is " + "left and then right and " * 20 + "up"
    await talk(f"remember that {fact}")
    await talk("floor lamp on")

    assert (await talk("/memory")).text == f"- {fact}"
    assert talk.home.commands() == []


async def test_an_administrator_removes_private_facts_unread(household):
    talk = await household(config={"people": [{"name": "Ada", "user": "ada-id"}]})
    await talk("remember that the gift is a telescope", ADA)
    await talk("remember that the cake is lemon", BO)
    admin = replace(BO, admin=True)

    assert "administrator" in (await talk("forget Ada's private facts", BO)).error
    said = ("forget the gift", "forget Ada's private facts", "yes")
    replies = [(await talk(text, admin)).text for text in said]

    assert "nothing like that" in replies[0]
    assert "telescope" not in "".join(replies)
    assert (await talk("/memory", ADA)).text == NOTHING
    assert "lemon" in (await talk("/memory", BO)).text
