"""Alarms and reminders are moved, skipped, paused and resumed."""

import pytest

from hestia.features.reminders.edits import Edit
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
