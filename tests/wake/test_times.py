from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from hestia.store import Store
from hestia.wake.errors import TimeError
from hestia.wake.when.moments import read_schedule
from hestia.wake.zones import Zones
from tests.support.times import say_when

LONDON = ZoneInfo("Europe/London")


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON).timestamp()


NOW = moment("2027-03-24 14:20")  # A Wednesday. The clocks go forward on Sunday at 01:00.


def read(text, now=NOW):
    schedule = read_schedule(text, now, LONDON)
    return say_when(schedule.after(now - 0.5, LONDON), schedule, now, LONDON)


TIMES = {
    "today at 14:20": ["now"],
    "today at 14:50": ["+30m", "30m", "in half an hour", "30 minutes from now", "at ten to three"],
    "today at 15:50": ["+1h30m", "in an hour and a half", "in 1.5 hours", "in ninety minutes"],
    "today at 15:05": ["in three quarters of an hour", "in forty-five minutes", "at three oh five"],
    "today at 16:20": ["+2h", "in a couple of hours", "IN TWO HOURS", "in 2 hours' time"],
    "today at 18:00": [
        "18:00",
        "at six",
        "6pm",
        "6 p.m.",
        "at 6 o'clock",
        "this evening",
        "at 1800",
    ],
    "today at 18:30": ["at 6:30", "at half past six", "at six thirty", "6.30pm", "at half six"],
    "today at 21:00": ["at nine", "tonight at 9", "at 9 in the evening", "at twenty one"],
    "today at 17:30": ["tonight at 5:30", "tonight 5:30"],
    "tomorrow at 00:00": ["midnight", "tonight at 12", "12am", "24:00", "12 in the evening"],
    "tomorrow at 01:00": ["tonight at 1"],
    "tomorrow at 06:00": ["tonight at 6am"],
    "tomorrow at 06:30": ["6:30", "at 06:30", "tomorrow morning at 6:30", "tomorrow 6:30"],
    "tomorrow at 09:00": ["tomorrow", "tomorrow at 9", "9am", "in the morning", "thursday"],
    "tomorrow at 12:00": ["noon", "12pm", "tomorrow at 12"],
    "tomorrow at 14:00": ["at two", "at 2 tomorrow"],
    "tomorrow at 14:20": ["+1d"],
    "on Friday 26 March at 17:00": ["friday at 5", "in two days at 5pm", "on the 26th at 17:00"],
    "on Monday 29 March at 07:00": ["monday at 7", "2027-03-29 07:00", "2027-03-29T06:00:00Z"],
    "on Wednesday 31 March at 15:00": ["next wednesday at 3", "next week on wednesday at 3pm"],
    "on Saturday 24 April at 09:00": ["in a month", "april twenty-fourth", "24 Apr"],
    "on Wednesday 1 December at 08:15": ["2027-12-01 08:15", "the first of December at 8:15"],
    "on Tuesday 29 February 2028 at 09:00": ["29 February"],
    "every 2 hours, next today at 16:20": ["every 2h", "every two hours", "every other hour"],
    "every day at 07:00, next tomorrow at 07:00": ["daily 7:00", "every morning at 7", "0 7 * * *"],
    "every weekday at 07:30, next tomorrow at 07:30": ["weekdays at 7:30", "30 7 * * 1-5"],
    "every Monday and Friday at 20:00, next on Friday 26 March at 20:00": [
        "every monday and friday at 8pm",
        "on mondays and fridays at 20:00",
    ],
    "every 14 days, next on Tuesday 30 March at 19:00": ["every other tuesday at 7pm"],
    "every month on day 1 at 09:00, next on Thursday 1 April at 09:00": [
        "every month on the 1st",
        "on the first of every month",
    ],
    "every year on 3 May at 09:00, next on Monday 3 May at 09:00": ["every year on May 3rd"],
}


@pytest.mark.parametrize(("text", "meant"), [(t, m) for m, texts in TIMES.items() for t in texts])
def test_a_time_is_read_and_read_back(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("yesterday at 5", "has passed. Try 18:00"),
        ("today at 8am", "has passed. Try 18:00"),
        ("2020-01-01 10:00", "has passed"),
        ("25:00", "no such time"),
        ("18:75", "no such time"),
        ("19am", "no such time"),
        ("30 February", "no such date"),
        ("2027-13-01 08:00", "no such date"),
        ("2027-03-28 01:30", "clocks skip 01:30"),
        ("friday 1 December", "is a Wednesday"),
        ("+9999999w", "twenty years"),
        ("9999-12-31 at midnight", "twenty years"),
        ("this evening at 7am", "two different times"),
        ("in 2 months on friday", "two different days"),
        ("every year on 30 February", "no such date"),
        ("every 5 seconds", "every 5 minutes"),
        ("in an hour at 6", "two different times"),
        ("soonish", "can't read 'soonish' as a time. Try 18:00"),
        ("", "can't read"),
        ("-5m", "can't read"),
        ("61 * * * *", "The minute in"),
        ("0 25 * * *", "The hour in"),
        ("0 0 30 2 *", "The day-of-month in"),
        ("0 0 * 13 *", "The month in"),
        ("0 0 * * funday", "The day-of-week in"),
        ("* * *", "five fields"),
    ],
)
def test_a_bad_time_is_refused_with_the_cause(text, complaint):
    with pytest.raises(TimeError) as refusal:
        read(text)

    assert complaint in str(refusal.value)


def runs(text, start, count):
    schedule, at, found = read_schedule(text, moment(start), LONDON), moment(start), []
    for _ in range(count):
        at = schedule.after(at, LONDON)
        found.append(f"{datetime.fromtimestamp(at, LONDON):%d %H:%M %Z}")
    return ", ".join(found)


@pytest.mark.parametrize(
    ("text", "start", "expected"),
    [
        ("every day at 7am", "2027-03-27 00:00", "27 07:00 GMT, 28 07:00 BST, 29 07:00 BST"),
        ("30 1 * * *", "2027-03-27 00:00", "27 01:30 GMT, 28 02:00 BST, 29 01:30 BST"),
        ("30 1 * * *", "2027-10-30 00:00", "30 01:30 BST, 31 01:30 BST, 01 01:30 GMT"),
        ("every 1d", "2027-10-29 08:00", "30 08:00 BST, 31 08:00 GMT, 01 08:00 GMT"),
        ("every 1h", "2027-10-31 00:15", "31 01:15 BST, 31 01:15 GMT, 31 02:15 GMT"),
        ("15 * * * *", "2027-10-31 00:20", "31 01:15 BST, 31 01:15 GMT, 31 02:15 GMT"),
    ],
)
def test_schedules_hold_across_clock_changes(text, start, expected):
    assert runs(text, start, 3) == expected


async def test_the_homes_zone_is_remembered_for_when_it_is_away(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")

    async def of_home(_):
        return LONDON

    async with Store(tmp_path / "hestia.db") as store:
        zones = [
            Zones(store),
            Zones(store, None, of_home),
            Zones(store),
            Zones(store, "UTC", of_home),
        ]
        names = [str(await zone()) for zone in zones]

    assert names == ["Asia/Tokyo", "Europe/London", "Europe/London", "UTC"]
