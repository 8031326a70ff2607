"""Put times and wakes into English."""

import re
from datetime import datetime, tzinfo

from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.wakes import Kind, Wake
from hestia.wake.when import MONTHS, WEEKDAYS

LATE_S = 120
"""How late a wake must be for that to be mentioned."""

_UNITS = (("day", DAY_S), ("hour", 3600), ("minute", 60), ("second", 1))
_DAY_SETS = {"*": "day", "1,2,3,4,5": "weekday", "1-5": "weekday"}
_LABELS = {Kind.REPORT: "report of ", Kind.FAILURE: "failure of ", Kind.REMINDER: "reminder: "}


def say_duration(seconds: float, parts: int = 4) -> str:
    """Return "1 hour and 5 minutes", in no more than `parts` neighbouring units."""
    left = max(1, round(seconds))
    units = [unit for unit in _UNITS if unit[1] <= left][:parts]
    said = []
    for name, size in units:
        count, left = divmod(left, size)
        if count:
            said.append(f"{count} {name}{'s' * (count > 1)}")
    return listed(said)


def listed(items: list[str], word: str = "and") -> str:
    """Return "a, b and c"."""
    return f" {word} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def say_time(at: float, now: float, zone: tzinfo) -> str:
    """Return "today at 18:00", or "on Monday 3 May at 09:00"."""
    moment, today = datetime.fromtimestamp(at, zone), datetime.fromtimestamp(now, zone).date()
    days = (moment.date() - today).days
    year = f" {moment.year}" if abs(days) > 300 else ""
    day = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days)
    return f"{day or f'on {moment:%A} {moment.day} {moment:%B}{year}'} at {moment:%H:%M}"


def say_repeat(schedule: Schedule) -> str:
    """Return "every weekday at 07:30", or the cron expression if it has no simple reading."""
    if schedule.every_s:
        return f"every {re.sub(r'^1 (?=[a-z]+$)', '', say_duration(schedule.every_s))}"
    minute, hour, day, month, weekday = schedule.cron.split()
    days = None
    if (day, month) == ("*", "*") and (weekday in _DAY_SETS or re.fullmatch(r"[0-7,]+", weekday)):
        names = WEEKDAYS.title().split()
        days = _DAY_SETS.get(weekday) or listed([names[int(n) - 1] for n in weekday.split(",")])
    elif weekday == month == "*" and (day.isdigit() or day == "L"):
        days = "month on the last day" if day == "L" else f"month on day {day}"
    elif weekday == "*" and day.isdigit() and month.isdigit():
        days = f"year on {day} {MONTHS.title().split()[int(month) - 1]}"
    if days and minute.isdigit() and hour.isdigit():
        return f"every {days} at {int(hour):02}:{int(minute):02}"
    return f'on the schedule "{schedule.cron}"'


def say_when(at: float, repeat: Schedule | None, now: float, zone: tzinfo) -> str:
    """Return when something is next due, and how it repeats."""
    first = say_time(at, now, zone)
    return f"{say_repeat(repeat)}, next {first}" if repeat and repeat.repeats else first


def lateness(wake: Wake, now: float, zone: tzinfo) -> str:
    """Return a sentence on how late a wake is, or nothing if it is about on time."""
    if now - wake.at < LATE_S:
        return ""
    return f"This was due {say_time(wake.at, now, zone)}, {say_duration(now - wake.at, 1)} ago."


def name_of(wake: Wake) -> str:
    """Return what to call a wake in a list."""
    if wake.kind is Kind.TIMER:
        length = re.sub(r"s\b", "", say_duration(wake.length_s))
        return f"{wake.heading or length} timer"
    if wake.kind is Kind.ALARM:
        return f"alarm: {wake.heading}" if wake.heading else "alarm"
    return _LABELS.get(wake.kind, "") + wake.heading


def as_written(wake: Wake) -> str:
    """Return what is said for a wake when no model has a part in it."""
    language = (wake.origin and wake.origin.language) or "en"
    if wake.kind is Kind.TIMER:
        return f"Your {name_of(wake)} is up."
    if wake.kind is Kind.ALARM:
        return f"This is your {name_of(wake)}."
    if wake.kind is Kind.FAILURE:
        return f"The job “{wake.title}” failed. {wake.note}"
    if wake.kind is Kind.REPORT:
        return f"{wake.title}: {wake.note}"
    if wake.kind is Kind.REMINDER and language.startswith(("en", "*")):
        whose = f" for {wake.person}" if wake.person else ""
        return f"Reminder{whose}: {sentence(wake.note)}"
    return wake.note


def sentence(text: str) -> str:
    """Return a text with a full stop, unless it has an ending."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
