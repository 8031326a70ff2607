"""A model uses a feature by handing over a sentence."""

import pytest

TOOL = "say_to_hestia"
LIST = "todo.shopping_list"


@pytest.fixture
async def talk(household, model):
    model.always("Very well.")
    return await household(env=model.environ)


def result(model):
    return [each for each in model.requests[-1]["messages"] if each["role"] == "tool"][-1][
        "content"
    ]


async def test_a_change_has_a_receipt_and_an_undo(talk, model):
    model.call(TOOL, {"sentence": "add flour and eggs to the shopping list"})

    reply = await talk("get what I need for pancakes onto the shopping list")

    assert [each.entity_id for each in reply.receipts] == [LIST, LIST]
    assert "Added flour and eggs" in result(model)
    assert (await talk("undo")).text == "Removed flour and eggs from the Shopping List."


async def test_after_a_calendar_is_read_a_change_takes_a_yes(talk, model):
    model.call(TOOL, {"sentence": "when is the dentist"})
    model.call(TOOL, {"sentence": "cancel the dentist"})

    reply = await talk("sort out my calendar as you see fit")

    assert reply.text.endswith("Shall I do this: “cancel the dentist”?")
    assert len(talk.home.devices["calendar.family"].values["events"]) == 2
    assert (await talk("yes")).text.startswith("Removed Dentist")
    assert len(talk.home.devices["calendar.family"].values["events"]) == 1


async def test_a_feature_asks_the_person_and_not_the_model(talk, model):
    model.call(TOOL, {"sentence": "empty the shopping list"})

    assert (await talk("the shopping list is stale, deal with it")).needs_answer
    assert talk.home.state(LIST) == "2"
    await talk("yes")
    assert talk.home.state(LIST) == "0"


@pytest.mark.parametrize(
    "sentence",
    ["unlock the front door", "unlock the front door in an hour", "remember that the code is 1"],
)
async def test_it_is_no_way_around_the_other_tools(talk, model, sentence):
    model.call(TOOL, {"sentence": sentence})

    await talk("do something about the front door")

    assert "error" in result(model)
    assert (talk.home.calls, await talk.stored("wakes")) == ([], [])
