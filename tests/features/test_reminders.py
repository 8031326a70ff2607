"""Reminders, timers and alarms with "it" and "undo", and any request for later."""

import pytest

from hestia.origin import HTTP, Origin
from tests.wake.conftest import Chats

HOUSE = """
areas: [{name: Kitchen}]
entities:
  - {id: assist_satellite.kitchen, area: Kitchen}
  - {id: alarm_control_panel.house, name: House Alarm}
  - {id: light.porch, name: Porch Light}
  - {id: media_player.speaker, area: Kitchen, state: paused, attributes: {library: [Radio]}}
  - {id: sensor.hall, name: Hall Temperature, device_class: temperature, state: 19}
  - {id: sensor.loft, name: Loft Temperature, device_class: temperature, state: 12}
  - id: sensor.dishwasher_time_left
    device_class: duration
    state: 42
    attributes: {unit_of_measurement: min}
  - {id: todo.shopping_list}
  - {id: weather.home, state: sunny}
  - id: calendar.family
    attributes:
      events: [{summary: Choir, start: "2030-03-04T19:30:00", end: "2030-03-04T21:00:00"}]
config:
  script:
    water:
      alias: Watering
      fields: {minutes: {name: Minutes, required: true, selector: {number: {min: 1, max: 60}}}}
      sequence: [{delay: 0}]
expose: {alarm_control_panel.house: true, sensor.dishwasher_time_left: true, script.water: true,
  calendar.family: true, weather.home: true}
"""
KITCHEN = Origin(HTTP, "s", satellite_id="assist_satellite.kitchen")
ADA = Origin(HTTP, "a", "ada", "Ada")
ADMIN = Origin(HTTP, "m", "max", "Max", admin=True)
MONDAY = "2030-03-04 17:10"
HOUR = 3600


class Kitchen:
    def __init__(self, talk):
        self.talk, self.wait = talk, talk.clock.wait

    async def __call__(self, *texts, origin=KITCHEN):
        return [(await self.talk(text, origin)).text for text in texts][-1]

    async def wakes(self):
        return await self.talk.stored("wakes")

    def calls(self, service):
        return [data for name, data in self.talk.home.calls if name == service]

    @property
    def heard(self):
        return [each["message"] for each in self.calls("assist_satellite.announce")]


@pytest.fixture
async def say(household):
    return Kitchen(await household(HOUSE, at=MONDAY))


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("cancel it", "Cancelled the pasta timer."),
        ("stop it", "Cancelled the pasta timer."),
        ("cancel that", "Cancelled the pasta timer."),
        ("pause it", "The pasta timer is paused with 9 minutes left."),
        ("add five minutes to it", "The pasta timer has 14 minutes left."),
    ],
)
async def test_it_is_the_timer_that_was_asked_about(say, text, reply):
    await say("set a pasta timer for nine minutes", "set a roast timer for an hour")

    assert await say("how long is left on the pasta timer?", text) == reply


async def test_it_is_no_timer_after_a_turn_about_something_else(say):
    await say("set a timer for nine minutes", "is the porch light on?", "cancel it")

    assert len(await say.wakes()) == 1


async def test_time_left_is_the_timers_while_one_runs(say):
    assert "42" in await say("how much time is left?")
    await say("a timer for three quarters of an hour")

    assert await say("how much time is left?") == "The 45 minute timer has 45 minutes left."
    assert "42" in await say("how much time is left on the dishwasher?")


async def test_a_days_reminders_are_told_alone_and_with_its_calendar(say):
    assert await say("any reminders today?") == "There are no reminders for today."
    await say("remind me at 6pm to ring Sam", "remind me on Friday at 9am to pay the rent")

    for text in ("any reminders today?", "what reminders do I have today?"):
        assert await say(text) == "Today at 18:00: ring Sam."
    today = await say("what's on today?")
    assert [word in today for word in ("Choir", "ring Sam", "rent")] == [True, True, False]
    assert "rent" in await say("what's on on Friday?")
    assert "Sam" not in await say("what's on the calendar today?")


@pytest.mark.parametrize(
    "text",
    [
        "remind me at 8pm to stretch",
        "cancel the pasta timer",
        "cancel my alarm",
        "skip tomorrow's alarm",
        "pause the timer",
        "add two minutes to the timer",
        "/wakes add 20:00 check the oven",
    ],
)
async def test_undo_leaves_the_queue_as_it_was(say, text):
    await say("set a pasta timer for nine minutes", "wake me at 7 on weekdays", "porch light on")
    before = await say.wakes()

    await say(text)
    assert await say.wakes() != before
    await say("undo")
    assert sorted(await say.wakes(), key=str) == sorted(before, key=str)
    assert say.talk.home.state("light.porch") == "on"


async def test_undo_takes_back_a_snooze(say):
    await say("remind me in a minute to stir")
    await say.wait(61)

    assert await say("snooze", "undo") == "Cancelled."
    assert await say.wakes() == []


async def test_undo_does_not_claim_to_cancel_what_is_over(say):
    await say("porch light on in a minute")
    await say.wait(61)

    assert await say("undo") == "That is over already, so I can't undo it."


async def test_undo_restores_the_text_that_an_administrator_could_not_read(say):
    await say("remind me tomorrow to buy the present", origin=ADA)

    assert "present" not in await say("cancel the reminder", "yes", "undo", origin=ADMIN)
    assert "present" in await say("list my reminders", origin=ADA)


async def test_undo_takes_back_what_a_model_set_or_cancelled(household, model):
    say = Kitchen(await household(HOUSE, env=model.environ, at=MONDAY))
    await say("set a pasta timer for nine minutes", origin=ADA)
    [timer] = await say.wakes()

    model.call("wake", {"action": "remind", "when": "20:00", "note": "stretch"})
    model.say("Done.")
    await say("see to it that I limber up", origin=ADA)
    assert len(await say.wakes()) == 2
    await say("undo", origin=ADA)
    assert await say.wakes() == [timer]

    model.call("wake", {"action": "cancel", "id": timer["id"]})
    await say("tidy up for me", "yes", origin=ADMIN)
    assert await say.wakes() == []
    await say("undo", origin=ADMIN)
    assert await say.wakes() == [timer]


@pytest.mark.parametrize("text", ["stop the alarm", "silence the alarm", "stop my alarm"])
async def test_stopping_no_alarm_says_nothing_of_the_panel(say, text):
    assert await say(text) == "No alarm clock is set or ringing."


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("pause the timer", "Pause Ada's 9 minute timer?"),
        ("add five minutes to the timer", "Add 5 minutes to Ada's 9 minute timer?"),
    ],
)
async def test_changing_somebody_elses_timer_asks(say, text, question):
    await say("set a timer for nine minutes", origin=ADA)
    before = await say.wakes()

    assert await say(text, origin=ADMIN) == question
    assert await say.wakes() == before
    await say("yes", origin=ADMIN)
    assert await say.wakes() != before


async def test_a_private_reminder_does_not_go_to_somebody_elses_chat(say):
    chats = say.talk.app.scheduler.routes.couriers["telegram"] = Chats()
    await say("remind me in a minute to hide the present", origin=ADA)
    await say("/wakes here", origin=Origin("telegram", "1", "1"))
    await say("remind me in a minute to wrap the present", origin=ADA)
    await say("remind me in a minute to feed the cat", origin=Origin(HTTP, "anybody"))
    await say.wait(61)

    assert chats.said == [("1", "Reminder: feed the cat.")]
    assert len(say.calls("persistent_notification.create")) == 2


async def test_no_to_who_is_it_for_does_not_leave_a_reminder_that_it_denies(household):
    people = {"Ada": {"phone": "ada"}, "Sam": {"phone": "sam"}}
    say = Kitchen(await household(HOUSE, config={"people": people}, at=MONDAY))

    assert await say("remind me at 6pm to stir", "never mind") == "Cancelled."
    assert await say("remind me at 6pm to stir", "it's Sam") == "Thanks, Sam."
    assert [each["person"] for each in await say.wakes()] == ["Sam"]


@pytest.mark.parametrize(
    ("text", "hours", "service", "part"),
    [
        ("add milk to the list on Friday", 88, "todo.add_item", {"item": "milk"}),
        ("every Friday add eggs to the shopping list", 88, "todo.add_item", {"item": "eggs"}),
        ("play the radio at 7", 2, "media_player.media_play", {}),
        *(
            (text, 3, "assist_satellite.announce", {"message": "dinner is ready"})
            for text in (
                "announce at eight that dinner is ready",
                "at 8pm announce that dinner is ready",
                "tell everyone at 8 pm that dinner is ready",
            )
        ),
    ],
)
async def test_any_command_can_wait(say, text, hours, service, part):
    assert (await say(text)).startswith("I'll ")
    await say.talk.start()
    await say.talk.clock.leap((hours - 1) * HOUR)
    assert say.calls(service) == []

    await say.wait(HOUR)
    [call] = say.calls(service)
    assert call.items() >= part.items()


async def test_a_time_at_the_end_of_a_message_is_not_cut_out_of_it(say):
    await say("announce that dinner is at eight")

    assert await say.wakes() == []


async def test_a_question_is_answered_when_it_is_due(say):
    assert (await say("tell me the weather every morning at 7")).startswith("I'll tell you every")
    await say("tell me the hall temperature in an hour")
    say.talk.home.set("sensor.hall", "23")
    await say.wait(HOUR)
    assert "23" in say.heard[-1]

    await say.wait(13 * HOUR)
    assert "sunny" in say.heard[-1]
    assert (await say("cancel the weather reminder")).startswith("Cancelled")


@pytest.mark.parametrize(
    "text",
    [
        "tell me the weather tomorrow",
        "what's the hall temperature in an hour?",
        "tell me the temperature of the zeppelin at 8pm",
    ],
)
async def test_other_questions_with_a_time_are_not_put_off(say, text):
    await say(text)

    assert await say.wakes() == []


async def test_a_delayed_script_asks_for_its_field_now(say):
    assert await say("run watering at 8pm") == "What should I use for Minutes?"
    await say("ten")

    assert [wake["calls"][0]["data"] for wake in await say.wakes()] == [
        {"variables": {"minutes": 10}}
    ]
