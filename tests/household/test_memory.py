import pytest

TWINS = {
    "areas": [{"name": "Hall"}, {"name": "Den"}],
    "entities": [
        {"id": "light.one", "name": "Lamp", "area": "Hall"},
        {"id": "light.two", "name": "Lamp", "area": "Hall"},
        {"id": "light.three", "name": "Lamp", "area": "Den"},
        {"id": "fan.attic", "name": "Attic Fan"},
    ],
    "expose": {"fan.attic": False},
}


async def facts(user, **arguments):
    return (await user("memory", **arguments))["facts"]


async def test_a_fact_is_private_unless_it_is_shared(ada, sam):
    await sam("facts/add", text="My locker is 12")
    await sam("facts/add", text="Bins go out on Thursday", shared=True)

    assert [fact["text"] for fact in await facts(ada)] == ["Bins go out on Thursday"]
    assert [fact["text"] for fact in await facts(sam, search="LOCKER")] == ["My locker is 12"]


async def test_rewording_anothers_fact_asks_and_can_be_undone(ada, sam):
    await sam("facts/add", text="Bins go out on Thursday", shared=True)
    (fact,) = await facts(ada)

    assert "Sam" in (await ada("facts/change", id=fact["id"], text="Bins: Friday"))["text"]
    done = await ada("answer", yes=True)
    assert (await facts(sam))[0]["text"] == "Bins: Friday"
    with sam.refused("gone"):
        await sam("facts/change", id=fact["id"], text="Bins: Monday")
    await ada("activity/undo", entry=done["entry"])
    assert await facts(sam) == [fact]


async def test_teaching_clears_the_list_and_a_failed_edit_loses_nothing(talk, sam):
    await talk("fiat lux", sam.origin)
    assert [each["text"] for each in (await sam("guide"))["declined"]] == ["fiat lux"]

    await sam("phrases/change", said="fiat lux", meant="turn on the desk lamp")
    with sam.refused("422"):
        await sam("phrases/change", id="fiat lux", said="lux", meant="gibberish")

    assert (await sam("guide"))["declined"] == []
    assert (await talk("fiat lux")).text == "Turned on the Desk Lamp."
    forgotten = await sam("phrases/change", id="fiat lux")
    assert (await sam("memory"))["phrases"] == []
    await sam("activity/undo", entry=forgotten["entry"])
    assert len((await sam("memory"))["phrases"]) == 1


@pytest.mark.parametrize("setup", [{"house": TWINS}])
async def test_an_administrator_is_shown_the_devices_that_are_in_the_way(talk, ada, sam):
    await talk.app.home.ready()
    guide = await ada("guide")

    assert [sorted(d["entity_id"] for d in g) for g in guide["collisions"]] == [
        ["light.one", "light.two"]
    ]
    assert [device["name"] for device in guide["unexposed"]] == ["Attic Fan"]
    assert (await sam("guide"))["unexposed"] == []
