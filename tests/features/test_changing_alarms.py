"""Alarms and reminders are moved, skipped, paused and resumed."""

import pytest

from hestia.features.reminders.edits import Edit
from hestia.origin import HTTP, Origin
from hestia.wake.errors import WakeError
from hestia.wake.schedules import Schedule
from tests.features.test_reminders import ADA, ADMIN, HOUR, HOUSE, MONDAY, Kitchen

WEEKDAYS = "wake me at 7 on weekdays"


@pytest.fixture
async def say(household):
    return Kitchen(await household(HOUSE, at=MONDAY))


@pytest.mark.parametrize(
    ("at", "text"),
    [
        (MONDAY, "cancel tomorrow's alarm"),
        ("2030-03-05 01:00", "cancel tomorrow's alarm"),
        ("2030-03-05 06:00", "no alarm on Tuesday"),
    ],
)
async def test_a_day_is_skipped_only_once(household, at, text):
    say = Kitchen(await household(HOUSE, at=at))
    await say(WEEKDAYS, text)
    before = await say.wakes()

    assert (await say(text)).endswith("at 07:00 is skipped already, so I changed nothing.")
    assert await say.wakes() == before
    assert await say("do I have an alarm on Tuesday?") == "There are no alarms for Tuesday."


async def test_the_service_keeps_to_owners_and_takes_each_change_back(say):
    await say("remind me every day at 8pm to take the pills", origin=ADA)
    scheduler = say.talk.app.scheduler
    reminders, ada, admin = scheduler.reminders, *map(scheduler.routes.asker, (ADA, ADMIN))
    before, (wake,) = await say.wakes(), await reminders.waiting(ada)
    once = Edit(Schedule(wake.at + HOUR), only=wake.at)

    for change, text in (
        (lambda: reminders.skip(wake, ada), "The next is tomorrow at 20:00."),
        (lambda: reminders.pause([wake], ada), "Every day at 20:00, paused: take the pills."),
        (lambda: reminders.pause([wake], ada, wake.at + 50 * HOUR), "next on Thursday 7 March"),
        (lambda: reminders.edit(wake, ada, Edit(note="walk")), "today at 20:00: walk."),
        (lambda: reminders.edit(wake, ada, once), "Today at 21:00: take the pills."),
    ):
        made = await change()
        assert text in made.text
        await reminders.revert(made, ada)
        assert await say.wakes() == before

    with pytest.raises(WakeError, match="somebody else's"):
        await reminders.edit(wake, admin, Edit(note="mine now"))
    asked = await reminders.pause([wake], admin)
    assert "pills" not in asked.text + (await asked.proceed()).text
    await say.wait(48 * HOUR)
    resumed = await reminders.resume(await reminders.waiting(ada), ada)
    assert resumed.text == "Every day at 20:00, next today at 20:00: take the pills."


async def test_an_alarm_is_moved_in_many_words(say):
    await say(WEEKDAYS)
    before = await say.wakes()
    for texts, reply in {
        ("when is my alarm?", "make it 7:15"): "Every weekday at 07:15",
        ("move my alarm to 9",): "Every weekday at 09:00",
        ("change my alarm from 7 to half six",): "Every weekday at 06:30",
        ("wake me at 8 instead",): "Every weekday at 08:00",
        ("wake me an hour later on Friday",): "On Friday 8 March at 08:00",
        ("reset my alarm", "quarter to eight"): "Every weekday at 07:45",
        ("change my alarm to every day",): "Every day at 07:00",
        ("move tomorrow's alarm to 8",): "Tomorrow at 08:00: alarm.\nEvery weekday at 07:00",
        ("push my alarm back half an hour",): "Tomorrow at 07:30: alarm.\nEvery weekday at 07:00",
        ("what time am I getting up", "not tomorrow"): "The next is on Wednesday 6 March",
        ("pause my alarms until Monday",): "next on Monday 11 March",
        ("turn off my alarm for two weeks",): "next on Tuesday 19 March",
        ("no alarms next week",): "Skipped the alarm on Monday 11 March",
        ("put my alarm on hold",): "Every weekday at 07:00, paused",
    }.items():
        assert reply in await say(*texts), texts
        await say("undo")
        assert await say.wakes() == before, texts
    assert say.talk.home.calls == []


async def test_my_alarm_is_never_the_burglar_alarm(say):
    for text in (
        "move my alarm to 9",
        "change the alarm to 9",
        "push my alarm back",
        "pause my alarm",
        "turn my alarm off until Monday",
        "turn off my alarm for tomorrow",
        "put my alarm on for 9 am",
        "turn on my alarm at 6 am",
    ):
        assert "House Alarm" not in await say(text), text
    assert say.talk.home.calls == []
    assert {wake["kind"] for wake in await say.wakes()} == {"alarm"}


async def test_a_moved_series_keeps_its_day_off_and_a_pause_ends_by_itself(say):
    await say(WEEKDAYS, "not tomorrow", "move my alarm to 8", "don't wake me until Thursday")
    await say.wait(62 * HOUR)
    assert say.heard == []

    await say.wait(HOUR)
    assert say.heard[0] == "This is your alarm."


async def test_a_reminder_moves_to_the_nearer_half_of_the_day(say):
    await say("remind me tomorrow at 6pm to dial *1234#")

    assert await say("no, 7") == "Changed. Tomorrow at 19:00: dial *1234#."
    assert await say("move it to Friday") == "Changed. On Friday 8 March at 19:00: dial *1234#."
    await say("move the reminder to today at 6", "make it half an hour earlier")
    await say.wait(HOUR / 3)
    assert say.heard == ["Reminder: dial *1234#."]


async def test_what_needed_a_yes_cannot_be_moved(say):
    await say("disarm the house alarm at 8pm", "yes")
    before = await say.wakes()

    assert "can't change that one" in await say("make it 6pm")
    assert await say.wakes() == before != []


async def test_an_alarm_that_lacks_its_time_asks(say):
    assert "so I set nothing" in await say("set the alarm at ten")
    assert await say("set an alarm") == "For when?"
    assert await say("seven") == "Alarm set: tomorrow at 07:00."
    assert await say("make me an alarm for Friday") == "At what time?"
    assert await say("half six") == "Alarm set: on Friday 8 March at 06:30."


async def test_the_light_rises_before_an_alarm_and_follows_its_changes(household):
    say = Kitchen(await household(at=MONDAY))
    await say("wake me at 7 on weekdays in the bedroom with the light", "not tomorrow")
    await say.wait(37 * HOUR + 49 * 60)
    levels = [each["brightness_pct"] for each in say.calls("light.turn_on")]
    assert (len(levels), levels[0], levels == sorted(levels), say.heard) == (10, 1, True, [])

    await say.wait(60)
    assert say.calls("light.turn_on")[-1]["brightness_pct"] == 100
    assert say.calls("assist_satellite.announce")[0]["entity_id"] == "assist_satellite.bedroom"
    await say("stop the alarm")
    assert len(await say.wakes()) == 11
    await say("cancel all my alarms")
    assert await say.wakes() == []


@pytest.mark.parametrize("fault", [{"stuck": True}, {"attributes": {"is_volume_muted": True}}])
async def test_an_alarm_rings_if_its_music_cannot_be_heard(household, fault):
    say = Kitchen(await household(at=MONDAY))
    await say("wake me in an hour with Radio 4")
    say.talk.home.set("media_player.kitchen_speaker", **fault)
    await say.wait(HOUR + 15)

    assert say.heard == ["This is your alarm."]


async def test_stop_ends_a_timer_in_another_room_but_no_alarm(household):
    say = Kitchen(await household(at=MONDAY))
    await say("set a timer for a minute", "wake me in a minute")
    await say.wait(61)
    await say("shut up", origin=Origin(HTTP, "b", satellite_id="assist_satellite.bedroom"))

    assert [wake["kind"] for wake in await say.wakes()] == ["alarm"]
    await say("okay okay, I'm up")
    assert await say.wakes() == []


async def test_an_alarm_is_set_in_many_words(say):
    for text, reply in {
        "I need to be up by six tomorrow": "tomorrow at 06:00.",
        "set a 6:30 am alarm": "tomorrow at 06:30.",
        "I have a flight on Friday, so wake me at 5": "on Friday 8 March at 05:00.",
        "add an alarm for Friday's train at 10 am": "on Friday 8 March at 10:00, called train.",
        "set an alarm to remind me to stretch at 8pm": "today at 20:00, called stretch.",
        "get me up at 6.45 Monday to Friday": "every weekday at 06:45, next tomorrow at 06:45.",
    }.items():
        assert await say(text) == f"Alarm set: {reply}", text
    for text in ("my alarm is set for 7", "I usually wake up at six", "set the smoke alarm for 7"):
        await say(text)
    assert len(await say.wakes()) == 6
