from zoneinfo import ZoneInfo

import pytest

from hestia.reflex.english.later import cut_times
from hestia.reflex.english.reminder_changes import describe
from hestia.reflex.english.reminders import read_wish
from hestia.reflex.meaning import Manage, Remind, Respond, SetAlarm, SetTimer
from hestia.wake.wakes import Kind
from hestia.wake.when.moments import resolve
from tests.support.times import say_when

ZONE = ZoneInfo("UTC")
NOW = 1_805_898_000  # Wednesday 24 March 2027, 14:20.


def due(phrase, **options):
    schedule = resolve(phrase, NOW, ZONE, **options)
    return say_when(schedule.after(NOW, ZONE), schedule, NOW, ZONE).partition(", next")[0]


REMINDERS = {
    "Remind me at six to call the dentist.": "today at 18:00: call the dentist",
    "remind me to call Dr. Lee at 6 p.m.": "today at 18:00: call Dr. Lee",
    "Hey, could you please remind me in 10 minutes to stir?": "today at 14:30: stir",
    "in an hour, remind me about the laundry": "today at 15:20: the laundry",
    "tomorrow remind me to pay rent at 10": "tomorrow at 10:00: pay rent",
    "remind me tomorrow that the party is at 5": "tomorrow at 09:00: the party is at 5",
    "remind me at 5 to leave for the train at 6": "today at 17:00: leave for the train at 6",
    "remind me at 9pm to pack for tomorrow": "today at 21:00: pack for tomorrow",
    "remind me at six not to eat the cake": "today at 18:00: not to eat the cake",
    "remind me to turn off the oven in 20 minutes please": "today at 14:40: turn off the oven",
    "remind me to take 2 pills every day at 8": "every day at 08:00: take 2 pills",
    "remind me every Tuesday evening to put the bins out": (
        "every Tuesday at 18:00: put the bins out"
    ),
    "set a reminder for 5pm to water the plants": "today at 17:00: water the plants",
    "don't let me forget to lock up tonight": "today at 20:00: lock up",
    "remind me in an hour to buy milk, eggs and Müsli": "today at 15:20: buy milk, eggs and Müsli",
}


@pytest.mark.parametrize(("text", "meant"), REMINDERS.items())
def test_a_reminder_is_parted_from_its_time(text, meant):
    wish = read_wish(text)

    assert f"{due(wish.when)}: {wish.note}" == meant


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("remind Sam to feed the cat", Remind("feed the cat", None, "Sam")),
        ("set a pasta timer for nine minutes", SetTimer("pasta", 540)),
        ("start a 10-minute timer for the eggs", SetTimer("eggs", 600)),
        ("set a timer for 1 hour 15 minutes called roast", SetTimer("roast", 4500)),
        ("five minute timer", SetTimer("", 300)),
        ("timer 90 seconds", SetTimer("", 90)),
        ("set a timer", SetTimer("", None)),
        ("how long is left?", Manage("list", Kind.TIMER, sure=False)),
        ("how much time is left on the pasta timer", Manage("list", Kind.TIMER, describe("pasta"))),
        ("what reminders do I have?", Manage("list", Kind.REMINDER, every=True, mine=True)),
        ("what's scheduled?", Manage("list")),
        ("cancel all my timers", Manage("cancel", Kind.TIMER, every=True, mine=True)),
        ("delete the reminder to call mum", Manage("cancel", Kind.REMINDER, describe("call mum"))),
        ("turn off the alarm", Manage("stop", Kind.ALARM, sure=False)),
        ("add two minutes to the timer", Manage("extend", Kind.TIMER, seconds=120)),
        ("pause the egg timer", Manage("pause", Kind.TIMER, describe("egg"))),
        ("Done.", Respond()),
        ("okay, stop", Respond(stops=True)),
    ],
)
def test_a_sentence_is_understood(text, wish):
    assert read_wish(text) == wish


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("wake me up at seven", "tomorrow at 07:00"),
        ("set an alarm for 5", "today at 17:00"),
        ("set an alarm for 6:30 tomorrow", "tomorrow at 06:30"),
        ("wake me at 6 on weekdays", "every weekday at 06:00"),
    ],
)
def test_an_alarm_is_rather_in_the_morning(text, meant):
    wish = read_wish(text)

    assert isinstance(wish, SetAlarm)
    assert due(wish.when, waking=wish.waking) == meant


@pytest.mark.parametrize(
    ("hour", "text", "meant"),
    [
        (22, "wake me at 2", "tomorrow at 02:00"),
        (0.5, "wake me tomorrow at 7", "today at 07:00"),
        (0.5, "wake me tomorrow at 3pm", "tomorrow at 15:00"),
        (0.5, "wake me tonight at 4", "today at 04:00"),
        (4.5, "wake me tonight at 4", "tomorrow at 04:00"),
        (6, "wake me tomorrow at 7", "tomorrow at 07:00"),
    ],
)
def test_an_alarm_that_is_set_at_night_is_for_that_night(hour, text, meant):
    now = NOW - NOW % 86_400 + hour * 3600
    at = resolve(read_wish(text).when, now, ZONE, waking=True).start

    assert say_when(at, None, now, ZONE) == meant


@pytest.mark.parametrize(
    "form",
    [
        "don't {}",
        "please do not {}",
        "never {}",
        "I didn't say {}",
        "did you {}",
        "{}?",
        '"{}"',
        "'{}'",
        "she said {}",
        "what happens if I say {}",
        "how do I {}",
        "should I {}",
        "if it rains, {}",
        "maybe {}",
        "{}, no wait",
        "{}, actually never mind",
    ],
)
@pytest.mark.parametrize(
    "request_",
    [
        "remind me at six to call the dentist",
        "remind me to call the dentist at six",
        "set a pasta timer for nine minutes",
        "timer for nine minutes",
        "wake me at seven",
        "cancel the timer",
        "snooze",
    ],
)
def test_a_negated_quoted_or_questioned_sentence_is_no_wish(form, request_):
    assert read_wish(request_) is not None
    assert read_wish(form.format(request_)) is None


@pytest.mark.parametrize(
    "text",
    [
        "remind me to buy milk when I get home",
        "remind me to call mum when I get home tomorrow",
        "remind me to leave 10 minutes before the meeting at 5",
        "remind me to close the blinds at sunset",
        "remind me to take the pills at 8 and at 20:00",
        "remind me to call mum at 5 and turn off the lights",
        "remind me what the wifi password is",
        "remind me at six to call mum, no, at seven",
        "remind me at six to call mum, actually make it seven",
        "remind me every day at 8 to take my pills except on sundays",
        "no timer for five minutes",
        "set a timer for five minutes and turn on the fan",
    ],
)
def test_what_is_not_plain_is_left_to_others(text):
    assert read_wish(text) is None


@pytest.mark.parametrize(
    ("text", "command", "start", "length_s"),
    [
        ("Turn the heater off in an hour.", "Turn the heater off", "today at 15:20", None),
        ("at 7 am, bedroom light on", "bedroom light on", "tomorrow at 07:00", None),
        ("fan on for 20 minutes", "fan on", None, 1200),
        ("for ten minutes, open the valve", "open the valve", None, 600),
        ("fan on at 7 for an hour", "fan on", "today at 19:00", 3600),
        ("fan on for an hour at 7", "fan on", "today at 19:00", 3600),
        ("porch light on every day at 6pm", "porch light on", "every day at 18:00", None),
        ("set the lamp to 50% at 9", "set the lamp to 50%", "today at 21:00", None),
        ("porch light on friday at 5", "porch light on", "on Friday 26 March at 17:00", None),
    ],
)
def test_the_time_is_cut_out_of_a_command(text, command, start, length_s):
    later = cut_times(text)

    assert (later.command, later.start and due(later.start), later.length_s) == (
        command,
        start,
        length_s,
    )
