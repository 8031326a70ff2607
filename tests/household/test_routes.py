import json

import pytest


async def test_the_key_is_needed(session):
    wrong = {"Authorization": "Bearer wrong"}
    async with session.post("/v1/household/wakes", headers=wrong, json={}) as response:
        assert response.status == 401
    async with session.get("/v1/household/events", headers=wrong) as response:
        assert response.status == 401


@pytest.mark.parametrize(
    ("operation", "arguments", "why"),
    [
        ("nonsense", {}, "404 not_found"),
        ("say", {}, "400 invalid: text"),
        ("say", {"text": "  "}, "400 invalid: text"),
        ("activity", {"before": 1 << 70}, "400 invalid: before"),
        ("wakes", {"colour": "red"}, "400 invalid: colour"),
        ("wakes/change", {"id": "abc", "verb": "cancel"}, "410 gone"),
        ("answer", {"yes": True}, "410 gone"),
    ],
)
async def test_bad_input_is_named(sam, operation, arguments, why):
    with sam.refused(why):
        await sam(operation, **arguments)


async def test_the_stream_names_what_changed_and_holds_no_content(talk, session, sam):
    async with session.get("/v1/household/events") as response:

        async def changed():
            return json.loads((await response.content.readuntil(b"\n\n")).removeprefix(b"data:"))

        assert await changed() == {"changed": ["wakes", "watches", "activity", "health"]}
        await talk("turn on the desk lamp")
        assert await changed() == {"changed": ["activity"]}
        await talk("set a timer for 5 minutes", sam.origin)
        assert "wakes" in (await changed())["changed"]


async def test_a_preview_changes_nothing(talk, sam):
    lamp = await sam("preview", text="turn on the desk lamp")
    note = await sam("preview", text="remind me to call Jo at 18:00")

    assert (lamp["would"], lamp["text"]) == ("act", "Turn on the Desk Lamp?")
    later = await sam("preview", text="turn on the desk lamp at 18:00")
    assert later["details"] == {"does": "turn on the Desk Lamp", "due": "today at 18:00"}
    assert note["details"] == {"note": "call Jo", "due": "today at 18:00"}
    assert (await sam("preview", text="write me a sonnet"))["would"] == "refuse"
    assert (await sam.wakes(), await sam.activity()) == ([], [])


async def test_a_preview_is_in_the_households_words(sam):
    night = await sam("preview", text="good night")
    event = await sam("preview", text="add dentist to the calendar tomorrow at 3 pm")

    assert night["text"] == ""
    assert "Hall Light" in night["details"]["reply"]
    assert event["text"].lower() == "add dentist to the family?"


async def test_a_question_is_answered_only_by_whoever_was_asked(talk, ada, sam):
    await sam("say", text="is the front door locked")
    assert (await sam("say", text="unlock it"))["asks"]
    with ada.refused("gone"):
        await ada("answer", yes=True)

    assert "nlocked" in (await sam("answer", yes=True))["text"]
