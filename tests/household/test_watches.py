import pytest

from hestia.origin import HTTP, Origin
from hestia.wake.queue import Done

KITCHEN = Origin(HTTP, chat="k", satellite_id="assist_satellite.kitchen")
SMOKY = {"entities": [{"id": "binary_sensor.smoke_detector", "device_class": "smoke"}]}


async def watches(user):
    return (await user("watches"))["watches"]


async def test_a_watch_is_set_edited_paused_and_put_back(sam):
    await sam("watches/add", text="tell me when the bathroom humidity goes above 80")
    (watch,) = await watches(sam)

    edited = await sam("watches/edit", id=watch["id"], above=70, minutes=5, note="Open up")
    (now,) = await watches(sam)
    assert now["fields"] == {"standing": False, "note": "Open up", "minutes": 5, "above": 70}
    assert "70" in now["summary"]
    with sam.refused("409 conflict"):
        await sam("watches/change", id=watch["id"], version=watch["version"], verb="pause")

    await sam("activity/undo", entry=edited["entry"])
    assert await watches(sam) == [watch]
    for verb, paused in (("pause", True), ("resume", False)):
        await sam("watches/change", id=watch["id"], verb=verb)
        assert (await watches(sam))[0]["paused"] is paused


async def test_a_command_in_the_form_for_a_watch_moves_nothing(sam):
    with sam.refused("422"):
        await sam("watches/add", text="turn on the porch light")

    assert [entry["receipts"] for entry in await sam.activity()] == [[]]


async def test_anothers_watch_is_not_read_even_through_an_edit(talk, ada, sam):
    await talk("tell me when the office window closes", sam.origin)
    await talk("tell me when the kitchen window opens", ada.origin)
    hidden, own = await watches(ada)

    assert ("ffice" in str(hidden), len(await watches(sam))) == (False, 1)
    with ada.refused("422"):
        await ada("watches/edit", id=hidden["id"], standing=True)
    with ada.refused("422"):
        await ada("watches/change", id=hidden["id"], verb="resume")
    with sam.refused("gone"):
        await sam("watches/change", id=own["id"], verb="cancel")


@pytest.mark.parametrize("setup", [{"house": SMOKY}])
async def test_a_smoke_watch_is_neither_paused_nor_delayed_nor_lightly_removed(sam):
    await sam("watches/add", text="tell me if the smoke detector goes off")
    (watch,) = await watches(sam)

    with sam.refused("422"):
        await sam("watches/change", id=watch["id"], verb="pause")
    with sam.refused("422"):
        await sam("watches/edit", id=watch["id"], minutes=60)
    assert (await sam("watches/change", id=watch["id"], verb="cancel"))["asks"]


async def test_a_watch_whose_device_has_gone_says_so(talk, sam):
    await talk("tell me when the kitchen window opens", KITCHEN)
    talk.home.set("binary_sensor.kitchen_window", unavailable=True)
    await talk.clock.wait(20)

    assert (await watches(sam))[0]["lost"] == ["Kitchen Window"]


async def test_a_reminder_that_came_late_needs_attention(talk, sam, ada):
    await talk("remind me to call Jo in 5 minutes", sam.origin)
    talk.clock.set(talk.app.understanding.situation(sam.origin).now.replace(hour=20))
    await talk.app.scheduler.queue.finish((await talk.app.scheduler.queue.waiting())[0], Done())

    assert (await sam("attention"))["missed"][0]["title"] == "reminder: call Jo"
    assert (await ada("attention"))["missed"] == []


async def test_a_routine_is_read_back_stored_and_not_overwritten(ada, sam):
    asked = await sam("routines/save", name="work", steps=["turn on the desk lamp", ""])
    assert (asked["yes_no"], (await sam("routines"))["routines"]) == (True, [])
    await sam("answer", yes=True)
    (routine,) = (await ada("routines"))["routines"]
    assert (routine["steps"], routine["owner"]) == (["turn on the desk lamp"], "Sam")

    with ada.refused("422"):
        await ada("routines/save", name="Work", steps=["turn on the porch light"])
    with ada.refused("409"):
        await ada("routines/forget", id="work", version="older")
    await sam("routines/forget", id="work", version=routine["version"])
    assert (await sam("routines"))["routines"] == []
