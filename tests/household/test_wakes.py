import pytest

from hestia.origin import HTTP, Origin
from hestia.wake.wakes import Destination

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


async def test_a_form_sets_edits_skips_and_pauses_an_alarm(talk, sam, nobody):
    bedroom, kitchen = (f"satellite:assist_satellite.{room}" for room in ("bedroom", "kitchen"))
    when = {"time": "06:45", "weekdays": [0, 1, 6]}
    await sam("wakes/add", kind="alarm", when=when, place=bedroom, shared=True)
    (alarm,) = await nobody.wakes()
    assert (alarm["when"], alarm["place"]["name"]) == (when, "Bedroom Satellite")

    await sam("wakes/edit", id=alarm["id"], text="Gym", place=kitchen)
    await sam("wakes/change", id=alarm["id"], verb="skip")
    (later,) = await nobody.wakes()
    assert (later["text"], later["place"]["key"], later["skips"]) == ("Gym", kitchen, True)
    assert later["at"] == alarm["at"] + 5 * 86_400

    await sam("wakes/change", id=alarm["id"], verb="pause")
    assert (await nobody.wakes())[0]["at"] is None


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"when": {"time": "09:00", "date": "2020-01-01"}}, "422 refused.*pas"),
        ({"when": {"time": "25:00"}}, "400 invalid"),
        ({"text": " "}, "422 refused"),
        ({"place": "telegram:123"}, "422 refused: There is no place"),
    ],
)
async def test_a_bad_form_sets_nothing(sam, fields, why):
    with sam.refused(why):
        await sam("wakes/add", **{"kind": "reminder", "text": "x", "when": {"seconds": 9}} | fields)
    assert await sam.wakes() == []


async def test_a_snoozed_timer_stays_the_households(talk, sam, nobody):
    await talk("set a timer for one minute", KITCHEN)
    await talk.clock.wait(70)
    (ringing,) = await sam.wakes()

    await sam("wakes/change", id=ringing["id"], verb="snooze", seconds=300)

    (again,) = await nobody.wakes()
    assert (ringing["ringing"], again["ringing"]) == (True, False)
    assert again["at"] == (await sam("wakes"))["now"] + 300


async def test_an_administrator_is_asked_before_anothers_is_cancelled(talk, ada, sam):
    await talk("remind me to buy a ring at 19:00", sam.origin)
    (wake,) = await ada.wakes()

    asked = await ada("wakes/change", id=wake["id"], verb="cancel")
    assert (asked["asks"], "ring" in asked["text"], len(await sam.wakes())) == (True, False, 1)
    await ada("answer", yes=True)
    assert await sam.wakes() == []


@pytest.mark.parametrize(
    ("setup", "shown"),
    [
        (
            {"house": {"config": {"person": [{"name": name, "user_id": f"id-{name}"}]}}},
            name == "Sam",
        )
        for name in ("Ada", "Sam")
    ],
    ids=["others log in", "nobody else does"],
)
async def test_a_private_reminder_is_not_posted_for_others_to_read(talk, sam, ada, shown):
    await talk("remind me in five minutes to buy the ring", sam.origin)
    await talk.clock.wait(300)

    ((_, posted),) = talk.home.calls
    assert ("ring" in str(posted), "for Sam is due" in posted["message"]) == (shown, not shown)
    assert ("buy the ring" in str(await sam("attention"))) != shown
    assert (await ada("attention"))["missed"] == []


async def test_only_an_administrator_unbinds_the_households_chat(talk, ada, sam):
    queue, chat = talk.app.scheduler.queue, Destination("telegram", "42")
    await queue.bind(chat)

    assert "takes an administrator" in (await sam("say", text="/wakes off"))["text"]
    assert await queue.bound() == chat

    await ada("say", text="/wakes off")
    assert await queue.bound() is None
