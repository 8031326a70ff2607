"""Turn what was said about a time into a moment, or a schedule."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from hestia.wake.errors import TimeError
from hestia.wake.schedules import DAY_S, MIN_INTERVAL_S, Schedule, from_cron
from hestia.wake.when import Clock, When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import when_at

MAX_CHARS = 200
MAX_AHEAD_S = 20 * 366 * DAY_S
SOON_S = 3 * 3600
"""How near an unlikely reading of "at six" must be to win, such as 2 at night for a reminder."""
NAPS_START_BY, NAPS_END = 17, 18
"""The hours from which "wake me" is not about the same day, however near that would be."""
NIGHT_ENDS = 5
"""The hour until which "tonight" goes on, and a sleeper's "tomorrow" has not begun."""

EXAMPLES = 'Try 18:00, +30m, "in two hours" or "tomorrow at 9".'
_TOO_FAR = f"That is more than twenty years away. {EXAMPLES}"
_USUAL_HOUR = {None: 9, "morning": 9, "afternoon": 15, "evening": 18, "night": 20}
_ISO = r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)?"
_CRON = r"@\w+|[\d*][\w*,/#-]*(?: [\d*]\S*)(?: [\w*,/#?-]+)*"


def read_schedule(text: str, now: float, zone: tzinfo) -> Schedule:
    """Return what a text that is nothing but a time means, or raise `TimeError`."""
    text = _bare(text)
    if len(text) > MAX_CHARS:
        raise TimeError(f"That is too long to be a time. {EXAMPLES}")
    if text.lower() == "now":
        return Schedule(now)
    if when := _whole_when(text):
        return resolve(when, now, zone)
    if re.fullmatch(_ISO, text, re.ASCII):
        return Schedule(_ahead(_iso(text, zone), now))
    if re.fullmatch(_CRON, text, re.ASCII) or "*" in text:
        return from_cron(text, now, zone)
    raise TimeError(f"I can't read {text[:80]!r} as a time. {EXAMPLES}")


def is_time(text: str) -> bool:
    """Return whether a text has the form of a time, even if of one that cannot be."""
    return text.lower() == "now" or bool(_whole_when(text) or re.fullmatch(_ISO, text, re.ASCII))


def is_delay(text: str) -> bool:
    """Return whether a text is a length of time and no more."""
    when = _whole_when(_bare(text))
    return when is not None and when.only_delay


def _bare(text: str) -> str:
    return " ".join(text.split()).strip("\"'")


def _whole_when(text: str) -> When | None:
    if (seconds := read_duration(text)) is not None:
        return When(delay_s=seconds)
    # A lone number could be an hour of the day, or a count of minutes.
    for said in () if text.isdigit() else (text, f"at {text}"):
        if (found := when_at(said)) and found[0] == len(said):
            return found[1]
    return None


def resolve(
    when: When, now: float, zone: tzinfo, *, waking: bool = False, nearest: bool = False
) -> Schedule:
    """Return the schedule of a phrase.

    With `waking`, "at six" is rather in the morning. With `nearest`, "at two" may be at night.
    """
    if when.every is not None:
        return _repeating(when, now, zone, waking)
    if when.delay_s is not None:
        if when.only_delay:
            return Schedule(_ahead(now + when.delay_s, now - 1e-3))
        if when.delay_s % DAY_S or when.days is not None:
            raise TimeError(f"That names two different times. {EXAMPLES}", "twofold")
        _ahead(now + when.delay_s, now - 1)
        when = replace(when, delay_s=None, days=int(when.delay_s // DAY_S))
    return Schedule(_ahead(_once(when, now, zone, waking, nearest), now))


def either_half(when: When, now: datetime, *, alarm: bool) -> bool:
    """Return whether the morning and the evening are about as likely, so that it is best to ask."""
    if when.clock is None or when.clock.settled or when.part:
        return False
    hour = when.clock.hour
    morning, evening = (time(hour % 12 + half, when.clock.minute % 60) for half in (0, 12))
    if when.only_clock:
        # The next one is meant, except that an alarm is as likely to be for getting up.
        return alarm and NIGHT_ENDS <= hour < 12 and morning <= now.time() < evening
    # Up to five is in the afternoon, and from seven in the morning.
    return hour == 6 and not (when.days == 0 and morning <= now.time())


def _iso(text: str, zone: tzinfo) -> float:
    try:
        moment = datetime.fromisoformat(text)
        return moment.timestamp() if moment.tzinfo else _shown_at(moment.replace(tzinfo=zone))
    except (ValueError, OverflowError) as err:
        raise TimeError(
            'There is no such date or time. Write it like "2030-12-01 08:15".', "no_such"
        ) from err


def _shown_at(moment: datetime) -> float:
    """Return when the clocks show a local time, or raise `TimeError` if they never do."""
    if moment.astimezone(UTC).astimezone(moment.tzinfo).time() != moment.time():
        raise TimeError(
            f"The clocks skip {moment:%H:%M} on that day. Try an hour later.", "skipped"
        )
    return moment.timestamp()


def _ahead(at: float, now: float) -> float:
    if at <= now:
        raise TimeError(f"That time has passed. {EXAMPLES}", "passed")
    if at > now + MAX_AHEAD_S:
        raise TimeError(_TOO_FAR, "too_far")
    return at


def _once(when: When, now: float, zone: tzinfo, waking: bool, nearest: bool) -> float:
    local = datetime.fromtimestamp(now, zone)
    today = local.date()
    likely, *unlikely = times_of_day(when, waking)
    days = days_of(when, today)
    # Whoever is up after midnight still speaks from the day before.
    same_night = when.part == "night" and likely > timedelta(1) and when.days == 0
    coming_morning = waking and when.days == 1 and likely < timedelta(hours=12)
    if local.hour < NIGHT_ENDS and not when.weekdays and (same_night or coming_morning):
        days.insert(0, days[0] - timedelta(1))
    any_hour = (waking or nearest) and when.only_clock
    moments = []
    for day in days:
        midnight = datetime.combine(day, time(), zone)
        moments.append(midnight + likely)
        for moment in (midnight + each for each in unlikely):
            # "At six" is the next six, unless that is at an odd hour and still far off.
            odd = not any_hour if moment.hour < 6 else waking
            odd = odd or (day > today and not when.only_clock)
            too_late_to_nap = waking and (moment.hour >= NAPS_END or local.hour >= NAPS_START_BY)
            if not odd or (moment.timestamp() - now <= SOON_S and not too_late_to_nap):
                moments.append(moment)
    # When the clocks go back, a time that has passed may come a second time.
    moments += [each.replace(fold=1) for each in moments if each.timestamp() <= now]
    ahead = [each for each in moments if each.timestamp() > now]
    return _shown_at(min(ahead, key=datetime.timestamp)) if ahead else now


def times_of_day(when: When, waking: bool) -> list[timedelta]:
    """Return the distances from midnight that a phrase may mean, the likeliest first."""
    clock, part = when.clock or Clock(_USUAL_HOUR[when.part]), when.part
    if clock.minute > 59 or clock.second > 59 or clock.hour + bool(clock.minute) > 24:
        raise TimeError(f"There is no such time of day. {EXAMPLES}", "no_such")
    hour = clock.hour % 12
    if clock.am and part in ("afternoon", "evening"):
        raise TimeError(f"That names two different times. {EXAMPLES}", "twofold")
    late = (part == "night" and (hour < NIGHT_ENDS or clock.am)) or (part, hour) == ("evening", 0)
    if late and (clock.hour < 12 or not clock.settled):
        hours = [hour + 24 * (when.days is not None or when.weekdays is not None)]
    elif part in ("afternoon", "evening", "night") and clock.hour < 12:
        hours = [hour + 12]
    elif clock.settled:
        hours = [clock.hour]
    elif part:
        hours = [hour if part == "morning" else hour + 12]
    else:
        hours = [hour, hour + 12] if hour > (2 if waking else 6) else [hour + 12, hour]
    return [timedelta(hours=each, minutes=clock.minute, seconds=clock.second) for each in hours]


def days_of(when: When, today: date) -> list[date]:
    """Return the days that a phrase may mean, in order."""
    counted = when.days is not None
    if (when.date and counted) or (when.months and (when.date or when.weekdays or counted)):
        raise TimeError(f"That names two different days. {EXAMPLES}", "twofold")
    if when.date:
        days = [day for day in _dates(*when.date, today) if day >= today or when.date[0]]
        if not days:
            raise TimeError('There is no such date. Write it like "1 December at 8:15".', "no_such")
        if (days[0] - today).days * DAY_S > MAX_AHEAD_S:
            raise TimeError(_TOO_FAR, "too_far")
        if when.weekdays and days[0].weekday() not in when.weekdays:
            raise TimeError(
                f"{days[0].day} {days[0]:%B} is a {days[0]:%A}. Name just one of them.", "twofold"
            )
        return days
    if when.months is not None:
        year, month = divmod(today.year * 12 + today.month - 1 + when.months, 12)
        return [date(year, month + 1, min(today.day, calendar.monthrange(year, month + 1)[1]))]
    if when.weekdays:
        start = today + timedelta(when.days or 0)
        start -= timedelta(start.weekday() if when.days == 7 else 0)
        week = (start + timedelta(n) for n in range(8))
        return [day for day in week if day.weekday() in when.weekdays]
    if when.days is not None:
        return [today + timedelta(when.days)]
    return [today, today + timedelta(1)]


def _dates(year: int | None, month: int | None, day: int, today: date) -> Iterator[date]:
    for each_year in [year] if year is not None else range(today.year, today.year + 9):
        for each_month in [month] if month is not None else range(1, 13):
            try:
                yield date(each_year, each_month, day)
            except ValueError:
                continue


def _repeating(when: When, now: float, zone: tzinfo, waking: bool) -> Schedule:
    every, rest = when.every, replace(when, every=None)
    if isinstance(every, float):
        if not MIN_INTERVAL_S <= every <= MAX_AHEAD_S:
            raise TimeError('Nothing can repeat at that pace. Try "every 5 minutes".', "repeat")
        if rest == When():
            return Schedule(now + every, every)
        if every % DAY_S and (rest.weekdays or rest.part):
            raise TimeError('For that, use a cron expression such as "0 9-17 * * 1-5".', "repeat")
        return Schedule(resolve(rest, now, zone, waking=waking).start, every)
    return from_cron(_cron(when, now, zone, waking), now, zone)


def _cron(when: When, now: float, zone: tzinfo, waking: bool) -> str:
    today = datetime.fromtimestamp(now, zone).date()
    _, month, day = when.date or (None, None, today.day)
    mixed = when.date if when.every == "day" else when.weekdays
    if mixed or (when.delay_s, when.days, when.months) != (None, None, None):
        raise TimeError('I can\'t repeat something that way. Try "every Monday at 9".', "repeat")
    if when.date:
        days_of(When(date=(None, month, day)), today)
    offset = times_of_day(when, waking)[0]
    weekdays = sorted((each + 1 + offset.days) % 7 for each in when.weekdays or ())
    dates = {
        "day": f"* * {','.join(map(str, weekdays)) or '*'}",
        # The 31st of every month is its last day.
        "month": f"{'L' if day == 31 else day} * *",
        "year": f"{day} {month or today.month} *",
    }
    return f"{offset.seconds // 60 % 60} {offset.seconds // 3600} {dates[str(when.every)]}"
