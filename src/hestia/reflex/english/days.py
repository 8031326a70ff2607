"""The stretch of time that a question about the calendar or the weather is about."""

import calendar
from datetime import datetime, timedelta
from functools import cache

from hestia.reflex.lexicon import Table
from hestia.reflex.meaning import Span
from hestia.reflex.numbers import read_number
from hestia.reflex.words import Words

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip

_HOURS = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (17, 24)}


def take_span(words: Words, now: datetime) -> tuple[Words, Span | None]:
    """Return the words without their first mention of a day, and the time that it stands for."""
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    for start in range(len(words)):
        if found := _date(words, start, today) or _named(words, start, today):
            end, span = found
            if hours := _HOURS.get(words[end] if end < len(words) else ""):
                label = f"{span.label} {words[end]}".replace("today ", "this ")
                span, end = _part(span.start, hours, label), end + 1
            return words[:start] + words[end:], span
    return words, None


def _part(day: datetime, hours: tuple[int, int], label: str) -> Span:
    return Span(day + timedelta(hours=hours[0]), day + timedelta(hours=hours[1]), label)


def _days(today: datetime, first: int, count: int, label: str) -> Span:
    return Span(today + timedelta(first), today + timedelta(first + count), label)


def _named(words: Words, start: int, today: datetime) -> tuple[int, Span] | None:
    if words[start] == "this" and words[start + 1 : start + 2] and words[start + 1] in _HOURS:
        return start + 1, _days(today, 0, 1, "today")
    if (
        words[start] == "next"
        and (number := read_number(words, start + 1))
        and words[number[0] : number[0] + 1] == ("days",)
    ):
        return number[0] + 1, _days(today, 0, min(int(number[1]), 366) + 1, "in those days")
    end, name = next(_names().at(words, start), (start, ""))
    to_monday = 7 - today.weekday()
    if name in WEEKDAYS:
        ahead = (WEEKDAYS.index(name) - today.weekday()) % 7 or 7 * (words[start] == "next")
        return end, _days(today, ahead, 1, f"on {name.title()}")
    if name == "tonight":
        return end, _part(today, _HOURS["evening"], name)
    spans = {
        "today": (0, 1),
        "tomorrow": (1, 1),
        "the day after tomorrow": (2, 1),
        "this week": (0, to_monday),
        "next week": (to_monday, 7),
        "this weekend": (max(to_monday - 2, 0), min(to_monday, 2)),
        "this month": (0, calendar.monthrange(today.year, today.month)[1] - today.day + 1),
    }
    return (end, _days(today, *spans[name], name)) if name else None


def _date(words: Words, start: int, today: datetime) -> tuple[int, Span] | None:
    """Read "March 3rd" or "the 3rd of March" as the next such day."""
    rest = [
        (n, w)
        for n, w in enumerate(words[start : start + 4], start)
        if w not in ("of", "st", "nd", "rd", "th", "the")
    ]
    pair = dict(rest[:2])
    month = next((MONTHS.index(word) + 1 for word in pair.values() if word in MONTHS), None)
    day = next((int(word) for word in pair.values() if word.isascii() and word.isdigit()), None)
    if not month or not day or start not in pair:
        return None
    year = today.year + ((month, day) < (today.month, today.day))
    if day > calendar.monthrange(year, month)[1]:
        return None
    end = max(pair) + 1
    end += words[end : end + 1] in (("st",), ("nd",), ("rd",), ("th",))
    return end, _days(
        today.replace(year=year, month=month, day=day),
        0,
        1,
        f"on {day} {MONTHS[month - 1].title()}",
    )


@cache
def _names() -> Table[str]:
    return Table(
        [
            ("(today|today's|todays)", "today"),
            ("(tomorrow|tomorrow's|tomorrows)", "tomorrow"),
            ("tonight", "tonight"),
            ("[the] day after tomorrow", "the day after tomorrow"),
            ("(this|the|the rest of the) week", "this week"),
            ("next week", "next week"),
            ("(this|the|over the) weekend", "this weekend"),
            ("this month", "this month"),
            *((f"[this|next|this coming] {day}", day) for day in WEEKDAYS),
        ]
    )
