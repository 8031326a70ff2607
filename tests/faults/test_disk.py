"""The disk takes no more writes, or gives back something else than was written."""

from functools import partial

from tests.support.hestia import until


async def test_the_disk_fills_and_is_cleared(serve, hass):
    hestia = await serve()
    assert "Turned on" in await hestia.say("turn on the coffee machine for ten minutes")
    for sentence in (
        "remind me in ten minutes to stretch",
        "remind me in ten minutes to drink",
        "turn on the garage light in ten minutes",
    ):
        assert "I'll" in await hestia.say(sentence)
    await hestia.rig(full=True)
    await hestia.rig(passed_s=600)

    assert await hestia.say("porch light on") == "Turned on the Porch Light."
    assert "can't" not in await hestia.say("is the porch light on?")
    for sentence in ("remind me in one second to sleep", "turn on the desk lamp for an hour"):
        assert "free space" in await hestia.say(sentence)
    assert "free space" in await hestia.becomes("storage", "degraded")
    await until(
        lambda: len(hestia.messages()) >= 2 and hass.state("switch.coffee_machine") == "off"
    )
    await until(lambda: any("full" in each for each in hestia.notifications()))
    assert hass.commands("light.garage") == []

    await hestia.rig(full=False)
    await hestia.becomes("storage", "ok")
    await hestia.settled()

    assert hestia.messages() == ["Reminder: stretch.", "Reminder: drink."]
    assert [each["state"] for each in hass.commands("switch.coffee_machine")] == ["on", "off"]
    assert len(hass.commands("light.garage")) == 1
    assert hass.commands("light.desk_lamp") == []
    assert "I'll remind you" in await hestia.say("remind me in an hour to sleep")
    assert "damaged" not in hestia.log


async def test_a_full_disk_keeps_routines_phrases_and_alarms_as_they_were(serve, hass, hestia_home):
    (hestia_home / "phrases.txt").write_text("# Ours\npizza's coming = turn on the porch light\n")
    hestia = await serve()
    say = partial(hestia.say, conversation_id="one")
    for text in ("wake me every day at 7am", "when I say movie time, turn on the desk lamp", "yes"):
        await say(text)
    (hestia_home / "routines.md").write_text("Ours\n" + (hestia_home / "routines.md").read_text())
    alarms = hestia.queued()
    await hestia.rig(full=True)

    await say("when I say tea time, turn on the coffee machine")
    for text in (
        "yes",
        "forget the phrase pizza's coming",
        "forget the routine movie time",
        "move my alarm to 8am",
    ):
        assert "free space" in await say(text), text
    assert "Desk Lamp" in await say("movie time")
    assert "Porch Light" in await say("pizza's coming")
    assert "Sent to Sam" in await say("tell Sam that dinner is ready")

    await hestia.rig(full=False)
    await say("movie time")
    assert hestia.queued() == alarms != []
    assert len(hass.commands("notify.sams_phone")) == 1
    assert hestia.rows("SELECT asked FROM activity ORDER BY id DESC LIMIT 1") == [("movie time",)]
    assert list(hestia_home.glob(".*")) == []


async def test_it_starts_on_a_full_disk(serve):
    hestia = await serve(full=True)
    assert await hestia.say("porch light on") == "Turned on the Porch Light."
    assert "free space" in await hestia.say("remind me in one second to sleep")

    await hestia.rig(full=False)
    assert "I'll remind you" in await hestia.say("remind me in one second to stretch")
    await hestia.settled()

    assert hestia.messages() == ["Reminder: stretch."]


async def test_a_database_that_is_damaged_in_a_crash(serve, hestia_home):
    hestia = await serve()
    assert "I'll remind you" in await hestia.say("remind me in one hour to stretch")
    await until((hestia_home / "hestia.db.backup").exists)
    await hestia.kill()
    with (hestia_home / "hestia.db").open("r+b") as file:
        file.write(bytes(100))

    hestia = await serve(ahead_s=3600)
    await until(lambda: hestia.notifications() and hestia.messages())
    await hestia.settled()

    [kept] = (hestia_home / "hestia.db.damaged").iterdir()
    [notification] = hestia.notifications()
    for told in (notification, hestia.log, await hestia.becomes("storage", "degraded")):
        assert "was damaged" in told
        assert kept.name in told
    assert len(hestia.messages()) == 1
