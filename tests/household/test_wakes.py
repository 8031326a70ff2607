from hestia.origin import HTTP, Origin

KITCHEN = Origin(HTTP, chat="k", satellite_id="assist_satellite.kitchen")


async def test_each_sees_their_own_and_the_households(talk, ada, sam, nobody):
    await talk("remind me to call the bank at 18:00", ada.origin)
    await talk("remind me to buy a ring at 19:00", sam.origin)
    await talk("set a pasta timer for 9 minutes", KITCHEN)

    assert [w["text"] for w in await nobody.wakes()] == ["pasta"]
    assert [w["text"] for w in await sam.wakes()] == ["pasta", "buy a ring"]
    *_, ring = await ada.wakes()
    assert (ring["owner"], ring["private"], "ring" in ring["text"] + ring["title"]) == (
        "Sam",
        True,
        False,
    )


async def test_an_ordinary_user_cannot_touch_anothers(talk, ada, sam):
    await talk("remind me to call the bank at 18:00", ada.origin)
    (wake,) = await ada.wakes()

    with sam.refused("gone"):
        await sam("wakes/change", id=wake["id"], verb="cancel")
    assert await ada.wakes() == [wake]


async def test_a_series_is_spelt_out_for_a_calendar(talk, nobody):
    await talk("wake me at 7 every weekday", KITCHEN)
    now = (await nobody("wakes"))["now"]

    (alarm,) = (await nobody("wakes", start=now, end=now + 7 * 86_400))["wakes"]

    assert [(at - alarm["at"]) / 86_400 for at in alarm["times"]] == [0, 1, 2, 3, 6]


async def test_a_stale_edit_is_refused_and_a_cancel_can_be_undone(talk, ada, sam):
    await talk("set a timer for 9 minutes", KITCHEN)
    (seen,) = await sam.wakes()
    await ada("wakes/change", id=seen["id"], version=seen["version"], verb="pause")

    with sam.refused("409 conflict"):
        await sam("wakes/change", id=seen["id"], version=seen["version"], verb="cancel")
    done = await sam("wakes/change", id=seen["id"], verb="cancel")
    assert await sam.wakes() == []
    await sam("activity/undo", entry=done["entry"])
    assert (await sam.wakes())[0]["paused_s"] == 540
