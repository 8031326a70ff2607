"""When something happens: once, at an interval, or by a cron expression."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo

from hestia.wake.errors import TimeError

DAY_S = 86_400
MIN_INTERVAL_S = 60

_CRON_EXAMPLE = 'Its five fields are minute, hour, day, month and weekday, as in "30 7 * * 1-5".'
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


@dataclass(frozen=True, slots=True)
class Schedule:
    """With neither `every_s` nor `cron`, it happens once, at `start`."""

    start: float = 0.0
    """The first time. For a cron expression, the earliest."""
    every_s: float = 0.0
    cron: str = ""

    @property
    def repeats(self) -> bool:
        """Return whether it happens more than once."""
        return bool(self.every_s or self.cron)

    @property
    def weekly(self) -> tuple[time, list[int]] | None:
        """Return its time of day and its weekdays, if that is all there is to it. Monday is 0."""
        if not (found := re.fullmatch(r"(\d+) (\d+) \* \* (\*|[\d,-]+)", self.cron)):
            return None
        spans = ([*map(int, part.split("-"))] for part in found[3].replace("*", "0-6").split(","))
        days = {(day - 1) % 7 for span in spans for day in range(span[0], span[-1] + 1)}
        return time(int(found[2]), int(found[1])), sorted(days)

    def after(self, moment: float, zone: tzinfo) -> float | None:
        """Return the first time that is later than `moment`, if there is one."""
        if self.cron:
            return _next_match(self.cron, max(moment, self.start - 1), zone)
        if self.start > moment:
            return self.start
        if not self.every_s:
            return None
        passed = math.floor((moment - self.start) / self.every_s)
        return next(at for n in range(passed, passed + 3) if (at := self._nth(n, zone)) > moment)

    def _nth(self, count: int, zone: tzinfo) -> float:
        if self.every_s % DAY_S:
            return self.start + count * self.every_s
        # Whole days keep their time on the wall clock when the clocks change.
        first = datetime.fromtimestamp(self.start, zone)
        return (first + timedelta(seconds=count * self.every_s)).timestamp()


def from_cron(expression: str, now: float, zone: tzinfo) -> Schedule:
    """Return the schedule of a cron expression, or raise `TimeError` with the field at fault."""
    from cronsim import CronSimError

    text = " ".join(expression.split())
    text = _NICKNAMES.get(text.lower(), text)
    if len(text.split()) != 5:
        raise TimeError(f"{expression[:80]!r} is not a cron expression. {_CRON_EXAMPLE}")
    try:
        first = _next_match(text, now, zone)
    except (CronSimError, ValueError) as err:
        field = str(err).removeprefix("Bad ") if isinstance(err, CronSimError) else "number"
        raise TimeError(f"The {field} in {text[:80]!r} is not valid. {_CRON_EXAMPLE}") from err
    if first is None:
        raise TimeError(f"The day-of-month in {text[:80]!r} never comes. {_CRON_EXAMPLE}")
    return Schedule(cron=text)


def _next_match(expression: str, moment: float, zone: tzinfo) -> float | None:
    from cronsim import CronSim

    times = (each.timestamp() for each in CronSim(expression, datetime.fromtimestamp(moment, zone)))
    return next((at for at in times if at > moment), None)
