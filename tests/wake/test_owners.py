"""Whose reminders and watches are, what stopping and skipping do, and which alarm is meant."""

import shutil
import time
from dataclasses import replace

import pytest

from hestia.origin import HTTP, Origin
from hestia.wake.watches import Watches
from tests.store.record import ADA as ADA_OF_FORMAT_7
from tests.store.record import FORMATS
from tests.support.hass import in_memory
from tests.support.hestia import PERSON, running, until

HOUSE = """
areas: [{name: Kitchen}, {name: Bedroom}]
entities:
  - {id: assist_satellite.kitchen, area: Kitchen, attributes: {timers: true}}
  - {id: assist_satellite.bedroom, area: Bedroom}
  - {id: alarm_control_panel.house, name: House Alarm}
  - {id: binary_sensor.smoke, name: Smoke Detector, device_class: smoke}
  - {id: light.porch, name: Porch Light}
expose: {alarm_control_panel.house: true, binary_sensor.smoke: true}
"""
PANEL = "alarm_control_panel.house"
ADA = Origin(HTTP, "a", "ada", "Ada")
ADAS_PHONE = Origin(HTTP, "p", "ada", "Ada", device_id="phone")
KIT = Origin(HTTP, "k", "kit", "Kit")
ADMIN = Origin(HTTP, "m", "max", "Max", admin=True)
KITCHEN = Origin(HTTP, "s", satellite_id="assist_satellite.kitchen")
BEDROOM = Origin(HTTP, "t", satellite_id="assist_satellite.bedroom")
CHAT = Origin("telegram", "1", "1")
HOUR, DAY = 3600, 86_400
CONFIG = {"wake": {"timezone": "UTC"}}


@pytest.fixture
def hass():
    with in_memory(HOUSE) as home:
        yield home


def on_monday_evening(home):
    home.skip((4 * DAY + 20 * HOUR - home.queue.clock()) % (7 * DAY))
    return home


@pytest.fixture
async def home(start, hass):
    return on_monday_evening(await start(hass.env, CONFIG))


async def notes(home):
    return sorted(wake.note or wake.kind for wake in await home.queue.waiting())


async def watches(home):
    return [str(watch) for watch in await Watches(home.queue).all()]


async def panel_is(home, hass, state):
    hass.set(PANEL, state)
    await until(lambda: home.app.home.last_house.states[PANEL].state == state)


async def days_that_ring(home):
    """Let the rest of the week pass, and return the days on which something went off."""
    for _ in range(6):
        await home.after(DAY)
    return [time.strftime("%a", time.gmtime(e.wake.at)) for e in await home.queue.log(99)][::-1]


@pytest.mark.parametrize("maker", [ADA, ADAS_PHONE])
async def test_another_user_can_neither_read_nor_cancel(home, maker):
    await home.say("remind me tomorrow to buy the present", maker)
    await home.say("remind me to hide the present when the porch light turns on", maker)
    [wake] = await home.queue.waiting()

    for origin in (KIT, KITCHEN):
        for text in (
            *("what's scheduled?", "/wakes list", "what are you watching?"),
            *("cancel all reminders", f"/wakes cancel {wake.id}", "cancel all watches"),
        ):
            assert "present" not in await home.say(text, origin)
            await home.say("yes", origin)
    for origin in (ADA, ADAS_PHONE):
        assert "present" in await home.say("what are my reminders?", origin)
        assert "present" in await home.say("list my watches", origin)


@pytest.mark.parametrize("manager", [ADMIN, PERSON])
async def test_an_administrator_cancels_after_a_question_and_reads_nothing(home, manager):
    await home.say("remind me tomorrow to buy the present", ADA)
    await home.say("remind me to hide the present when the porch light turns on", ADA)
    [wake] = await home.queue.waiting()

    for text in ("what's scheduled?", "/wakes list", "what are you watching?"):
        said = await home.say(text, manager)
        assert "Ada" in said
        assert "present" not in said
    assert await home.say("cancel the present reminder", manager) == "I can't find that reminder."
    assert await home.say("cancel my reminder", manager) == "You have no reminders."
    assert await home.say("cancel all my watches", manager) == "I have no such watch."
    for text in ("cancel the reminder", f"/wakes cancel {wake.id}"):
        assert await home.say(text, manager) == "Cancel Ada's private reminder tomorrow at 09:00?"
    assert await notes(home) == ["buy the present"]
    assert "present" not in await home.say("yes", manager)
    assert "Ada's private watch" in await home.say("cancel all watches", manager)
    assert "present" not in await home.say("yes", manager)
    assert (await notes(home), await watches(home)) == ([], [])


async def test_one_persons_accounts_are_one_owner(start, hass):
    people = {"Ada": {"chats": "telegram:1"}, "Kit": {}}
    home = await start(hass.env, {"people": people})
    await home.say("remind me tomorrow to buy the present", ADA)
    await home.say("remind Kit tomorrow to feed the cat", ADA)

    assert "present" in await home.say("list my reminders", Origin("telegram", "1", "1"))
    assert (await home.say("list my reminders", KIT)).endswith("at 09:00: feed the cat.")


async def test_my_alarm_is_mine_or_the_one_in_this_room(home):
    await home.say("wake me at 6", BEDROOM)
    await home.say("wake me at 7", KITCHEN)
    await home.say("wake me at 8", KIT)

    assert await home.say("cancel my alarm", KIT) == "Cancelled the alarm tomorrow at 08:00."
    assert await home.say("cancel my alarm", KITCHEN) == "Cancelled the alarm tomorrow at 07:00."
    for origin in (KIT, KITCHEN):
        assert await home.say("cancel my alarm", origin) == "Cancel the alarm tomorrow at 06:00?"
    assert await notes(home) == ["alarm"]


@pytest.mark.parametrize("text", ["turn off reminders", "cancel all my reminders"])
async def test_removing_several_names_them_first(home, text):
    for note in ("stretch", "take the pills"):
        await home.say(f"remind me tomorrow to {note}", KITCHEN)

    await home.say(text, replace(KITCHEN, present=False))
    assert await home.say(text, KITCHEN) == (
        "Cancel “stretch” tomorrow at 09:00 and “take the pills” tomorrow at 09:00?"
    )
    await home.say("no", KITCHEN)
    assert len(await notes(home)) == 2
    await home.say(text, KITCHEN)
    await home.say("yes", KITCHEN)
    assert await notes(home) == []


async def test_a_delayed_action_is_known_to_all_and_still_its_makers(home):
    await home.say("turn on the porch light in an hour", ADA)

    assert await home.say("cancel the scheduled action", KIT) == (
        "Cancel Ada's “turn on the Porch Light” today at 21:00?"
    )
    assert (await home.say("cancel the scheduled action", ADA)).startswith("Cancelled")


async def test_the_smoke_alert_goes_only_by_name_and_after_a_yes(home):
    await home.say("tell me whenever smoke is detected", KITCHEN)
    [smoke] = await watches(home)
    for state in ("on", "off"):
        await home.say(f"tell me whenever the porch light turns {state}", KITCHEN)

    question = await home.say("cancel all my watches", KITCHEN)
    assert (question.count("Porch Light"), "Smoke" in question) == (2, False)
    assert smoke in await home.say("yes", KITCHEN)
    for text in ("cancel all my watches", "yes", "cancel the smoke watch"):
        await home.say(text, KITCHEN)
        assert await watches(home) == [smoke]
    await home.say("yes", KITCHEN)
    assert await watches(home) == []


async def test_two_people_can_watch_the_same_thing(home):
    for origin in (ADA, KIT):
        await home.say("tell me when the porch light turns on", origin)
    await home.say("cancel that", KIT)

    assert (await home.say("list my watches", ADA)).startswith("I have 1 watch.")


async def test_a_model_is_held_to_the_same_rules(start, hass, model):
    home = on_monday_evening(await start(hass.env | model.environ, CONFIG))
    await home.say("remind me tomorrow to buy the present", ADA)
    await home.say("remind me every day at 8am to practise", KIT)
    await home.say("remind me tomorrow at 11 to pack", KIT)
    await home.say("tell me whenever smoke is detected", KIT)
    practise, present, pack = await home.queue.waiting()
    [smoke] = await Watches(home.queue).all()

    model.call("wake", {"action": "list"})
    model.call("wake", {"action": "cancel", "id": present.id})
    model.call("wake", {"action": "cancel", "id": practise.id, "when": "tomorrow"})
    model.call("watch", {"action": "cancel", "id": smoke.id})
    model.call("wake", {"action": "cancel", "id": pack.id})

    assert (await home.say("tidy up for me", KIT)).endswith("Cancel “pack” tomorrow at 11:00?")
    assert "present" not in str(
        [each["content"] for each in await home.app.agent.history("chat-k")]
    )
    assert await notes(home) == ["buy the present", "pack", "practise"]
    assert (await home.queue.waiting())[-1].at == practise.at + DAY
    assert await watches(home) == [str(smoke)]


async def test_whoever_is_there_stops_somebodys_alarm(home, hass):
    await home.say("wake me at 7 every day", ADA)
    [alarm] = await home.queue.waiting()
    await home.queue.add(replace(alarm, destination=home.scheduler.routes.here(BEDROOM)))
    await home.after(11 * HOUR + 1)

    assert await notes(home) == ["alarm", "alarm"]
    assert await home.say("stop the alarm", BEDROOM) == "Okay."
    assert [wake.id for wake in await home.queue.waiting()] == [alarm.id]
    assert (await home.say("cancel the alarm", BEDROOM)).startswith("Cancel Ada's alarm")


async def test_what_the_release_stored_keeps_its_owner(hass, hestia_home):
    shutil.copy(FORMATS / "7.db", hestia_home / "hestia.db")
    async with running(hestia_home, hass.env) as talk:
        for text, word in (("list my reminders", "pills"), ("list my watches", "Window")):
            assert word in (await talk(text, ADA_OF_FORMAT_7)).text
            assert word not in (await talk(text, KIT)).text
        for text, reply in (
            ("skip the next pills reminder", "Skipped “take the pills”"),
            ("cancel my pasta timer", "Cancelled the pasta timer."),
            ("cancel my window watch", "I will no longer"),
        ):
            assert (await talk(text, ADA_OF_FORMAT_7)).text.startswith(reply)


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["cancel tomorrow's alarm"], "Wed Thu Fri"),
        (["turn off my alarm tomorrow"], "Wed Thu Fri"),
        (["don't wake me up tomorrow"], "Wed Thu Fri"),
        (["delete the alarm for tomorrow at 7"], "Wed Thu Fri"),
        (["cancel the next alarm", "skip the alarm"], "Thu Fri"),
        (["turn off my alarm", "yes"], "Wed Thu Fri"),
        (["no alarm on Friday"], "Tue Wed Thu"),
        (["skip Thursday morning's alarm", "I don't need an alarm on Wednesday"], "Tue Fri"),
        (["cancel my alarms on Wednesday and Thursday"], "Tue Fri"),
        (["cancel the alarm for tomorrow only", "cancel my alarm this weekend"], "Wed Thu Fri"),
        (["cancel Saturday's alarm", "no alarm next week"], "Tue Wed Thu Fri"),
        (["cancel my alarm on Fridays"], "Tue Wed Thu Fri"),
        (["cancel my weekday alarm"], ""),
    ],
)
async def test_a_day_is_skipped_and_the_series_stays(start, texts, days):
    home = on_monday_evening(await start(config=CONFIG))
    await home.say("wake me at 7 on weekdays", CHAT)
    for text in texts:
        await home.say(text, CHAT)
    home = await start()

    assert await days_that_ring(home) == days.split()
    assert len(await notes(home)) == bool(days)


async def test_a_reminder_is_skipped_by_name_and_day(start):
    home = on_monday_evening(await start(config=CONFIG))
    await home.say("remind me every day at 8am to take the pills", CHAT)
    await home.say("remind me on Friday to pay the rent", CHAT)

    assert (await home.say("skip tomorrow's reminder", CHAT)).startswith(
        "Skipped “take the pills” tomorrow at 08:00. The next is on Wednesday"
    )
    assert (await home.say("cancel Friday's pills reminder", CHAT)).startswith("Skipped")
    assert (await home.say("cancel Friday's reminder", CHAT)).startswith("Cancelled “pay the rent”")
    assert await days_that_ring(home) == ["Wed", "Thu", "Sat", "Sun"]


async def test_after_midnight_tomorrows_alarm_is_the_coming_one(start):
    home = on_monday_evening(await start(config=CONFIG))
    await home.say("wake me at 7 on weekdays", CHAT)
    await home.after(5 * HOUR)

    assert (await home.say("cancel tomorrow's alarm", CHAT)).startswith("Skipped the alarm today")


@pytest.mark.parametrize("origin", [ADA, KITCHEN])
async def test_stopping_deletes_nothing(home, origin):
    texts = ("stop the alarm", "turn my alarm off", "silence the alarm", "stop the alarm clock")
    texts += ("dismiss the reminder", "stop the reminder", "dismiss the timer")
    await home.say("wake me at 7 every day", origin)
    await home.say("remind me every day at 7am to stretch", origin)
    await home.say("set a pasta timer for 11 hours", origin)
    await home.say("set a roast timer for 20 hours", origin)
    await home.after(11 * HOUR + 1)

    for text in (*texts, "stop the timer", "alarm off", "turn off the alarm"):
        assert await home.say(text, origin) == "Okay.", text
    assert (await home.say("cancel the alarm", origin)).endswith("?")
    await home.after(HOUR)
    for text in texts:
        await home.say(text, origin)
    assert await notes(home) == ["alarm", "roast", "stretch"]


@pytest.mark.parametrize("state", ["triggered", "pending", "armed_night"])
async def test_the_panel_does_not_cost_the_alarm_clock(home, hass, state):
    await home.say("wake me at 7 on weekdays", KITCHEN)
    [alarm] = await home.queue.waiting()
    await panel_is(home, hass, state)

    for text in ("cancel the alarm", "stop the alarm", "turn off my alarm", "silence the alarm"):
        assert ("House Alarm" in await home.say(text, KITCHEN)) == (state != "armed_night")
    assert await home.queue.waiting() == [alarm]
    assert hass.commands(PANEL) == []


async def test_the_alarm_clock_does_not_reach_the_panel(home, hass):
    await panel_is(home, hass, "armed_night")

    assert await home.say("set my alarm", KITCHEN) == "For when?"
    assert await home.say("seven", KITCHEN) == "Alarm set: tomorrow at 07:00."
    assert await home.say("is my alarm on?", KITCHEN) == "Tomorrow at 07:00: alarm."
    assert await home.say("set the alarm to 9:30 am", KITCHEN) == "Alarm set: tomorrow at 09:30."
    await home.after(11 * HOUR)
    assert await home.say("turn off the alarm", KITCHEN) == "Okay."
    await panel_is(home, hass, "triggered")
    assert await home.say("turn off the alarm", KITCHEN) == "Disarm the House Alarm?"
    assert hass.commands(PANEL) == []
    assert await home.say("turn off the house alarm", KITCHEN) == "Disarmed the House Alarm."
