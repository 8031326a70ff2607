"""Put times, durations and schedules into words."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Self

from hestia.home.house import House
from hestia.replies.phrases import Phrases
from hestia.wake.schedules import DAY_S, Schedule
from hestia.wake.when import When
from hestia.wake.when.spans import Span

_UNITS = {"days": DAY_S, "hours": 3600, "minutes": 60, "seconds": 1}
_NEAR: dict[int | None, str] = {-1: "times.yesterday", 0: "times.today", 1: "times.tomorrow"}
_NEAR_SPANS = _NEAR | {2: "times.after_tomorrow"}
_DAY_SETS = {"*": "times.daily", "1,2,3,4,5": "times.on_weekdays", "1-5": "times.on_weekdays"}
_FAR_DAYS = 300


@dataclass(frozen=True, slots=True)
class Times:
    """How times are said, in one language and from one moment."""

    phrases: Phrases
    now: datetime
    """In the zone in which to say them."""
    twelve_hour: bool = False

    @classmethod
    def of(cls, phrases: Phrases, now: datetime, house: House | None) -> Self:
        """Return a house's way. One that uses Fahrenheit gets AM and PM."""
        return cls(phrases, now, bool(house and "F" in house.info.units.get("temperature", "")))

    def clock(self, at: datetime | time | float) -> str:
        """Return "18:00"."""
        at = at if isinstance(at, time) else self._local(at).time()
        if not self.twelve_hour:
            return self.phrases.part("times.clock", hour=at.hour, minute=at.minute)
        key = "times.am" if at.hour < 12 else "times.pm"
        return self.phrases.part(key, hour=at.hour % 12 or 12, minute=at.minute)

    def day(self, at: datetime | float) -> str:
        """Return "today", "tomorrow" or "on Monday 3 March"."""
        day = self._local(at).date()
        days = (day - self.now.date()).days
        key = _NEAR.get(days, "times.far_date" if abs(days) > _FAR_DAYS else "times.date")
        return self.phrases.part(key, **self.date_slots(day))

    def date_slots(self, day: date) -> dict[str, Any]:
        """Return the `weekday`, `day`, `month` and `year` of a sentence."""
        names = self.phrases.table["times"]
        weekday, month = names["weekdays"][day.weekday()], names["months"][day.month - 1]
        return {"weekday": weekday, "day": day.day, "month": month, "year": day.year}

    def slots(self, at: datetime | float) -> dict[str, str]:
        """Return the `day` and `time` of a sentence."""
        return {"day": self.day(at), "time": self.clock(at)}

    def moment(self, at: datetime | float) -> str:
        """Return "today at 18:00"."""
        return self.phrases.part("times.moment", **self.slots(at))

    def span(self, when: When, span: Span) -> str:
        """Return "tomorrow afternoon" or "this weekend", as close to what was said as can be."""
        part, day = self.phrases.part, span.start.date()
        if isinstance(when.stretch, int):
            return part("times.some_days")
        if when.stretch or when == When(days=7):
            return part(f"times.stretch.{when.stretch or 'next week'}")
        ahead = None if when.weekdays or when.date else (day - self.now.date()).days
        key = _NEAR_SPANS.get(ahead, "times.weekday" if when.weekdays else "times.day_of_month")
        name = part(key, **self.date_slots(day))
        if span.end - span.start == timedelta(hours=1):
            return part("times.moment", day=name, time=self.clock(span.start))
        if not when.part:
            return name
        return part(f"times.this.{when.part}" if ahead == 0 else f"times.of.{when.part}", day=name)

    def duration(self, seconds: float, parts: int = 4, units: str = "times") -> str:
        """Return "1 hour and 5 minutes", in no more than `parts` neighbouring units."""
        left = max(1, round(seconds))
        said = []
        for unit in [unit for unit, size in _UNITS.items() if size <= left][:parts]:
            count, left = divmod(left, _UNITS[unit])
            if count:
                said.append(self.phrases.part(f"{units}.{unit}", count=count))
        return self.phrases.join(said)

    def days_until(self, day: date, *, weeks: bool = False) -> str:
        """Return "12 days." as a sentence, or nothing for a day that has come."""
        days = (day - self.now.date()).days
        counts = dict(zip(("weeks", "days"), divmod(days, 7) if weeks else (0, days), strict=True))
        said = [self.phrases.part(f"almanac.{unit}", count=n) for unit, n in counts.items() if n]
        return self.phrases.say("answers.count", count=self.phrases.join(said)) if days > 0 else ""

    def repeat(self, schedule: Schedule) -> str:
        """Return "every weekday at 07:30", or the cron expression if it has no simple reading."""
        part, names = self.phrases.part, self.phrases.table["times"]
        if schedule.every_s:
            unit = next((unit for unit, size in _UNITS.items() if size == schedule.every_s), None)
            key = f"times.every_one.{unit}" if unit else "times.every"
            return part(key, duration=self.duration(schedule.every_s))
        minute, hour, day, month, weekday = schedule.cron.split()
        if minute.isdigit() and hour.isdigit():
            at = self.clock(time(int(hour), int(minute)))
            if day == month == "*" and weekday in _DAY_SETS:
                return part(_DAY_SETS[weekday], time=at)
            if day == month == "*" and re.fullmatch(r"[0-7,]+", weekday):
                days = [names["weekdays"][int(each) - 1] for each in weekday.split(",")]
                return part("times.weekly", days=self.phrases.join(days), time=at)
            if weekday == month == "*" and (day.isdigit() or day == "L"):
                return part("times.month_end" if day == "L" else "times.monthly", day=day, time=at)
            if weekday == "*" and day.isdigit() and month.isdigit():
                return part("times.yearly", day=day, month=names["months"][int(month) - 1], time=at)
        return part("times.cron", cron=schedule.cron)

    def when(self, at: float, repeat: Schedule | None) -> str:
        """Return when something is next due, and how it repeats."""
        first = self.moment(at)
        if not (repeat and repeat.repeats):
            return first
        return self.phrases.part("times.repeating", repeat=self.repeat(repeat), moment=first)

    def _local(self, at: datetime | float) -> datetime:
        timestamp = at.timestamp() if isinstance(at, datetime) else at
        return datetime.fromtimestamp(timestamp, self.now.tzinfo)
