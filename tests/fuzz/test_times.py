"""Times, lengths of time and schedules, in many zones and around changes of the clocks."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hestia.wake.errors import TimeError
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import whens_in
from hestia.wake.when.moments import MAX_AHEAD_S, is_time, read_schedule, resolve
from tests.fuzz.inputs import garbled, jumbles, words_of
from tests.support.times import say_duration, say_repeat, say_time
from tests.wake.test_times import TIMES

# Clocks that change at midnight, by half an hour, by two hours, for Ramadan, or never.
ZONES = [
    *("Europe/London", "America/New_York", "America/Santiago", "America/Havana", "America/Nuuk"),
    *("Australia/Lord_Howe", "Antarctica/Troll", "Africa/Casablanca", "Asia/Kathmandu"),
    *("Pacific/Chatham", "Pacific/Kiritimati", "UTC"),
]
NEW_YEAR = int(datetime(2027, 1, 1, tzinfo=UTC).timestamp())
SAID = [text for texts in TIMES.values() for text in texts]
WORDS = words_of(
    *SAID, "0 00 99 0th 31st 29 february every of 0000-00-00 9999-12-31 */0 L 9999999w"
)
CRON_FIELDS = words_of("* * * * 0 1 2 7 30 31 60 */5 */0 1-5 5-1 1,2 L LW 5L 1#5 MON feb ? ² 00 ,")
TEXTS = (
    garbled(SAID, WORDS)
    | jumbles(WORDS, " ", 4)
    | st.lists(st.sampled_from(CRON_FIELDS), min_size=5, max_size=5).map(" ".join)
    | st.datetimes().map(datetime.isoformat)
)


@cache
def changes(zone):
    """Return the hours in two years at which a zone's clocks have changed, and a leap day."""
    hours = range(NEW_YEAR, NEW_YEAR + 730 * DAY_S, 3600)
    offsets = [datetime.fromtimestamp(hour, zone).utcoffset() for hour in hours]
    found = [hours[n] for n in range(1, len(hours)) if offsets[n] != offsets[n - 1]]
    return [*found, NEW_YEAR, NEW_YEAR + 424 * DAY_S]


@st.composite
def moments(draw):
    """Return a time and a zone, mostly within hours of a change of its clocks."""
    zone = ZoneInfo(draw(st.sampled_from(ZONES)))
    reach = draw(st.sampled_from([3 * 3600, 2 * DAY_S, 200 * DAY_S]))
    return draw(st.sampled_from(changes(zone))) + draw(st.integers(-reach, reach)), zone


def moment(text, zone):
    return datetime.fromisoformat(text).timestamp(), ZoneInfo(zone)


def wall(at, zone):
    return datetime.fromtimestamp(at, zone).replace(tzinfo=None, second=0, microsecond=0, fold=0)


@given(TEXTS, moments())
def test_any_text_is_refused_or_lies_ahead_and_reads_back(text, when):
    now, zone = when
    try:
        schedule = read_schedule(text, now, zone)
    except TimeError:
        return
    at = schedule.after(now - 0.5, zone)

    assert at >= now
    if schedule.repeats:
        assert schedule.after(at, zone) > at
    else:
        assert at <= now + MAX_AHEAD_S
        # Without "at", 10:30 is on the 24-hour clock.
        again = say_time(at, now, zone).replace(" at ", " ")
        assert at < now + 60 or wall(read_schedule(again, now, zone).start, zone) == wall(at, zone)
    if schedule.repeats and "schedule" not in (repeat := say_repeat(schedule)):
        again = (
            read_schedule(repeat.replace(" at ", " "), now, zone) if "month" not in repeat else 0
        )
        assert not again or say_repeat(again) == repeat


@given(TEXTS, moments(), st.booleans(), st.booleans())
def test_each_phrase_in_a_text_is_refused_or_lies_ahead(text, when, waking, nearest):
    now, zone = when
    is_time(text)
    for start, end, phrase in whens_in(text):
        assert 0 <= start < end <= len(text)
        try:
            schedule = resolve(phrase, now, zone, waking=waking, nearest=nearest)
        except TimeError:
            continue
        assert schedule.after(now - 0.5, zone) >= now


@given(moments(), st.integers(1, 23 * 60 - 61))
@example(moment("2027-10-31T01:30+00:00", "Europe/London"), 15)
def test_a_time_of_day_is_the_next_time_that_the_clock_shows_it(when, minutes):
    now, zone = when
    later = [now // 60 * 60 + 60 * n for n in range(1, minutes + 1)]
    shown = wall(later[-1], zone)
    first = next(at for at in later if wall(at, zone).time() == shown.time())

    assert read_schedule(f"{shown:%H:%M}", now, zone) == Schedule(first)


@given(moments(), st.integers(-180, 180), st.sampled_from([" ", "T"]))
@example(moment("2027-10-03T01:59+10:30", "Australia/Lord_Howe"), 10, " ")
@example(moment("2027-03-28T00:59+00:00", "Europe/London"), 10, "T")
def test_a_date_and_time_is_kept_exactly_or_the_clocks_skip_it(when, minutes, joint):
    near, zone = when
    wanted = wall(near, zone) + timedelta(minutes=minutes)
    text, now = wanted.isoformat(joint, "minutes"), near - 3 * DAY_S

    if wall(wanted.replace(tzinfo=zone).timestamp(), zone) == wanted:
        assert wall(read_schedule(text, now, zone).start, zone) == wanted
    else:
        with pytest.raises(TimeError, match="clocks skip"):
            read_schedule(text, now, zone)


@given(st.integers(1, 400 * DAY_S), moments())
def test_a_length_of_time_reads_back_whatever_the_clocks_do(seconds, when):
    now, zone = when
    said = say_duration(seconds)

    assert read_duration(said) == read_duration(f" {said.upper()} ") == seconds
    assert read_schedule(f"in {said}", now, zone) == Schedule(now + seconds)


@given(moments(), st.integers(0, 23), st.integers(0, 59), st.sampled_from(["day", "1 day"]))
def test_a_daily_schedule_runs_once_a_day_at_its_time(when, hour, minute, every):
    now, zone = when
    try:
        schedule = read_schedule(f"every {every} {hour:02}:{minute:02}", now - 2 * DAY_S, zone)
    except TimeError as err:
        assert "clocks skip" in str(err)  # noqa: PT017 (most examples raise nothing)
        return
    at = schedule.after(now - 2 * DAY_S, zone)
    wanted = wall(at, zone).replace(hour=hour, minute=minute)
    wanted -= timedelta(wanted > wall(at, zone))

    for _ in range(5):
        exists = wall(wanted.replace(tzinfo=zone).timestamp(), zone) == wanted
        assert timedelta(0) <= wall(at, zone) - wanted <= timedelta(hours=0 if exists else 2)
        # Asking again at any time before the next run gives that same run.
        following = schedule.after(at, zone)
        assert {schedule.after(at + 1800 * n, zone) for n in range(6)} == {following}
        at, wanted = following, wanted + timedelta(1)


@given(moments(), st.integers(1, 600), st.integers(0, 10 * DAY_S))
def test_an_interval_never_drifts(when, minutes, elapsed_s):
    now, zone = when
    every_s = 60 * minutes

    at = read_schedule(f"every {minutes} minutes", now, zone).after(now + elapsed_s, zone)

    assert at == now + (elapsed_s // every_s + 1) * every_s
