import shutil

from hestia.app import open_app
from hestia.config import load_settings
from hestia.origin import HTTP, Origin
from tests.store.record import FORMATS

KITCHEN = Origin(HTTP, chat="k", satellite_id="assist_satellite.kitchen")


async def test_an_entry_says_who_asked_what_and_what_the_home_reported(talk, sam):
    await talk("turn on the porch light", KITCHEN)
    await talk("turn on the shed light", sam.origin)

    shed, porch = await sam.activity()

    assert (porch["asked"], porch["place"], porch["model"]) == (
        "turn on the porch light",
        "Kitchen",
        None,
    )
    assert [(r["name"], r["before"], r["after"]) for r in porch["receipts"]] == [
        ("Porch Light", "off", "on")
    ]
    assert (shed["who"], shed["receipts"][0]["status"]) == ("Sam", "not_confirmed")
    assert await sam.activity(only="problems") == await sam.activity(only="mine") == [shed]
    assert await sam.activity(search="KITCHEN porch") == [porch]
    assert await sam.activity(before=shed["id"]) == [porch]


async def test_a_change_of_level_shows_the_levels_alone(talk, sam):
    await talk("set the heating to 23", KITCHEN)

    (receipt,) = (await sam.activity())[0]["receipts"]

    assert (receipt["before"], receipt["after"]) == ("20 °C", "23 °C")


async def test_others_see_what_moved_and_none_of_the_words(talk, ada, sam):
    await talk("remind me to buy a ring at 18:00", sam.origin)
    await talk("kindly turn on the porch light", sam.origin)

    (entry,) = await ada.activity()

    assert (entry["who"], entry["asked"], entry["reply"]) == ("Sam", "", "")
    assert await ada.activity(search="kindly") == await ada.activity(search="ring") == []
    for operation, number in (("undo", entry["id"] - 1), ("erase", entry["id"])):
        with ada.refused("gone"):
            await ada(f"activity/{operation}", entry=number)


async def test_a_nameless_client_is_read_by_administrators_alone(talk, ada, sam):
    await talk("what time is it")

    assert (len(await ada.activity()), await sam.activity()) == (1, [])


async def test_what_was_not_understood_has_the_same_readers(talk, ada, sam):
    await talk("fiat lux")
    await talk("carpe diem", KITCHEN)
    await sam("guide/dismiss", text="fiat lux")

    heard = [{each["text"] for each in (await user("guide"))["declined"]} for user in (ada, sam)]

    assert heard == [{"fiat lux", "carpe diem"}, {"carpe diem"}]


async def test_a_pasted_key_is_not_kept(ada):
    await ada("say", text="use sk-proj-Ab3dEf6hIj9lMn2pQr5tUv8x for sensor.living_room_probe_2")

    kept = (await ada.activity())[0]["asked"], (await ada("guide"))["declined"][0]["text"]

    assert kept == ("use [redacted] for sensor.living_room_probe_2",) * 2


async def test_a_code_spoken_in_a_room_is_not_kept(talk, sam):
    await talk("disarm the alarm with code 4821", KITCHEN)

    assert (await sam.activity())[0]["asked"] == "disarm the alarm with code [PIN]"


async def test_a_delayed_action_is_listed_when_it_runs(talk, sam):
    await talk("turn on the porch light in one minute", sam.origin)
    await talk.clock.wait(70)

    entry, _ = await sam.activity()

    assert (entry["channel"], entry["receipts"][0]["after"]) == ("unattended", "on")


async def test_undo_lasts_until_the_device_is_used_again(talk, ada, sam):
    await talk("turn on the porch light", sam.origin)
    await talk("turn on the desk lamp", sam.origin)
    await talk("dim the desk lamp to 10%", sam.origin)
    await talk.clock.wait(3700)
    dimmed, lit, porch = await ada.activity()

    assert [each["undo"] for each in (dimmed, lit, porch)] == [True, False, True]
    assert (await ada("activity/undo", entry=porch["id"]))["text"] == "Turned off the Porch Light."
    with ada.refused("gone"):
        await ada("activity/undo", entry=porch["id"])


async def test_an_undo_that_opens_a_door_asks_first(talk, sam):
    await talk("unlock the front door", sam.origin)
    locked = await sam("say", text="lock the front door")

    assert (await sam("activity/undo", entry=locked["entry"]))["asks"]


async def test_erasing_takes_the_words_and_leaves_the_deed(talk, sam):
    await talk("what time is it", sam.origin)
    await talk("turn on the porch light", sam.origin)
    for entry in await sam.activity():
        await sam("activity/erase", entry=entry["id"])

    assert [(e["asked"], len(e["receipts"])) for e in await sam.activity()] == [("", 1)]


async def test_the_journal_of_the_last_release_becomes_the_first_entries(hestia_home):
    shutil.copy(FORMATS / "7.db", hestia_home / "hestia.db")

    async with open_app(load_settings(hestia_home, environ={})) as app:
        journal = [each for each in await app.journal.recent(100) if each.basis != "delivery"]
        entries = await app.activity.entries(KITCHEN, 100, None)

    listed = [receipt["name"] for entry in entries for receipt in entry.receipts]
    assert sorted(listed) == sorted(each.name for each in journal) != []
