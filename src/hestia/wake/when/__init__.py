"""What was said about a time. `english` reads it; `moments` and `spans` put it on the calendar."""

from dataclasses import dataclass, fields

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
MONTHS = "january february march april may june july august september october november december"


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day, not yet checked."""

    hour: int
    minute: int = 0
    second: int = 0
    settled: bool = True
    """False for "at six", which may be either half of the day."""
    bare: bool = False
    """Whether it was a lone number such as 21 or 100, which after "at" is rather a level."""
    am: bool = False


@dataclass(frozen=True, slots=True)
class When:
    """What was said about a time. Each part may be said once."""

    delay_s: float | None = None
    months: int | None = None
    days: int | None = None
    """Counted from today."""
    date: tuple[int | None, int | None, int] | None = None
    """Year, month and day."""
    weekdays: tuple[int, ...] | None = None
    """Monday is 0."""
    part: str | None = None
    clock: Clock | None = None
    every: float | str | None = None
    """Seconds, or else `day`, `month` or `year`."""
    stretch: int | str | None = None
    """So many days to come, or else a name such as `this weekend`."""

    @property
    def vague(self) -> bool:
        """Return whether the time of day would be a guess."""
        counted = self.delay_s is not None or isinstance(self.every, float)
        return self.clock is None and not counted

    @property
    def names_a_day(self) -> bool:
        """Return whether it is about particular days, and not about a series."""
        return self.every is None and (self.days, self.date, self.weekdays) != (None, None, None)

    @property
    def only_clock(self) -> bool:
        """Return whether it is a time of day and no more."""
        return self == When(clock=self.clock)

    @property
    def only_delay(self) -> bool:
        """Return whether it is a length of time and no more."""
        return self.delay_s is not None and self == When(delay_s=self.delay_s)

    def __add__(self, other: "When") -> "When | None":
        merged = {}
        for name in (each.name for each in fields(self)):
            ours, theirs = getattr(self, name), getattr(other, name)
            if ours is not None and theirs is not None:
                return None
            merged[name] = theirs if ours is None else ours
        return When(**merged)
