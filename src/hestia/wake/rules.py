"""What a watch looks for, and what it then does. A rule names no chat and no person."""

import json
import re
from calendar import day_abbr
from collections.abc import Mapping
from datetime import datetime, time, timedelta, tzinfo
from typing import Annotated, Any, Protocol, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from hestia.logs import one_line
from hestia.wake.errors import WakeError
from hestia.wake.wakes import Call

MAX_CHECKS = 100
MAX_CALLS = 20
MAX_NOTE_CHARS = 500
MAX_DURATION_DAYS = 31
MAX_EARLY_S = 6 * 3600
MAX_DATA_CHARS = 4000
MOMENT_S = 60
"""Hours that last just so long stand for a time of day."""
UNAVAILABLE = "unavailable"
UNKNOWN = "unknown"
NO_READING = (UNAVAILABLE, UNKNOWN)

_ENTITY_ID = re.compile(r"[a-z_][a-z0-9_]{0,63}\.[a-z0-9_]{1,255}")
_NAME = re.compile(r"[a-z][a-z0-9_]{0,99}")
PERCENT_OF = {"brightness": 255, "volume_level": 1}


class Observed(Protocol):
    """An entity as the home last reported it."""

    @property
    def state(self) -> str:
        """Return its state."""

    @property
    def attributes(self) -> Mapping[str, Any]:
        """Return its attributes."""

    @property
    def last_changed(self) -> float:
        """Return when it took that state."""


def _entity_id(text: str) -> str:
    if not _ENTITY_ID.fullmatch(text):
        raise ValueError("that is not an entity id such as light.hall")
    return text


def _duration(seconds: float) -> float:
    if not 0 <= seconds <= MAX_DURATION_DAYS * 86_400:
        raise ValueError(f"a state can be timed for up to {MAX_DURATION_DAYS} days")
    return seconds


def _call(call: Call) -> Call:
    if not (_NAME.fullmatch(call.domain) and _NAME.fullmatch(call.service)):
        raise ValueError("that is not a service such as light.turn_on")
    if len(json.dumps([call.data, *map(_entity_id, call.entity_ids)])) > MAX_DATA_CHARS:
        raise ValueError(f"a call takes at most {MAX_DATA_CHARS:,} characters")
    return call


_Text = Annotated[str, StringConstraints(max_length=255), AfterValidator(one_line)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Check(_Part):
    """A test of one entity. With no states and no bound, any change passes it."""

    entity_id: Annotated[str, AfterValidator(_entity_id)]
    attribute: _Text | None = None
    """What to read in place of the state. Brightness and volume are in percent."""
    states: Annotated[tuple[_Text, ...], Field(max_length=50)] = ()
    negated: bool = False
    """Whether it passes outside `states`."""
    above: float | None = None
    below: float | None = None
    inclusive: bool = False
    """Whether a value that equals a bound passes."""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.states and self.bounded:
            raise ValueError("give a state or a threshold, not both")
        if self.negated and not self.states:
            raise ValueError("only a state can be negated")
        if self.above is not None and self.below is not None and self.above >= self.below:
            raise ValueError("nothing is both above and below those. Make a watch for each")
        return self

    @property
    def bounded(self) -> bool:
        """Return whether it compares a number."""
        return self.above is not None or self.below is not None

    @property
    def on_change(self) -> bool:
        """Return whether any change passes it."""
        return not self.states and not self.bounded

    @property
    def opposite(self) -> Self:
        """Return the check that passes when its state has cleared."""
        if self.states == ("below_horizon",):
            return self.model_copy(update={"states": ("above_horizon",)})
        return self.model_copy(update={"negated": not self.negated})

    def value(self, seen: Observed | None) -> str | None:
        """Return what it reads, or None if the entity gives no reading."""
        if seen is None:
            return None
        if seen.state in NO_READING:
            asked = seen.state in self.states and not self.negated
            # A doorbell is `unknown` until it first rings.
            return seen.state if asked or (self.on_change and seen.state == UNKNOWN) else None
        value = seen.attributes.get(self.attribute) if self.attribute else seen.state
        if self.attribute in PERCENT_OF and isinstance(value, int | float):
            value = round(value * 100 / PERCENT_OF[self.attribute])
        return None if value is None else str(value)

    def passes(self, seen: Observed | None, slack: float = 0.0) -> bool | None:
        """Return whether it holds, or None if that cannot be told. `slack` widens the bounds."""
        value = self.value(seen)
        if value is None:
            # A light that is off has no brightness, and that is no fault.
            return False if seen and seen.state not in NO_READING else None
        if not self.bounded:
            return (value.casefold() in map(str.casefold, self.states)) != self.negated
        try:
            number = float(value)
        except ValueError:
            return None
        low = -float("inf") if self.above is None else self.above - slack
        high = float("inf") if self.below is None else self.below + slack
        return low <= number <= high if self.inclusive else low < number < high

    def __str__(self) -> str:
        what = f"{self.entity_id}'s {self.attribute}" if self.attribute else self.entity_id
        return f"{what} changes" if self.on_change else f"{what} is {self.test()}"

    def test(self, unit: str = "") -> str:
        """Return what passes, as it completes "The X is …"."""
        if self.states:
            return f"{'not ' * self.negated}{' or '.join(self.states)}"
        bounds = (("above", self.above), ("below", self.below))
        return " and ".join(
            f"{'at or ' * self.inclusive}{side} {bound:.12g}{unit}"
            for side, bound in bounds
            if bound is not None
        )


class Hours(_Part):
    """A part of each day, which may span midnight."""

    start: time
    end: time

    @model_validator(mode="after")
    def _is_a_span(self) -> Self:
        if self.start.tzinfo or self.end.tzinfo or self.start == self.end:
            raise ValueError("give two different local times, like 22:00 and 06:00")
        return self

    @property
    def is_moment(self) -> bool:
        """Return whether they stand for their start, as in "at ten, if the gate is open"."""
        start, end = (each.hour * 3600 + each.minute * 60 for each in (self.start, self.end))
        return (end - start) % 86_400 == MOMENT_S

    def hold(self, at: float, zone: tzinfo) -> bool:
        """Return whether a moment lies within them."""
        now = datetime.fromtimestamp(at, zone).time()
        if self.start < self.end:
            return self.start <= now < self.end
        return now >= self.start or now < self.end

    def next_edge(self, at: float, zone: tzinfo) -> float:
        """Return when they next begin or end."""
        today = datetime.fromtimestamp(at, zone).date()
        edges = (
            datetime.combine(today + timedelta(days), edge, zone).timestamp()
            for days in (0, 1)
            for edge in (self.start, self.end)
        )
        return min(edge for edge in edges if edge > at)

    def __str__(self) -> str:
        return f"between {self.start:%H:%M} and {self.end:%H:%M}"


class Rule(_Part):
    """A condition, and an alert or an action."""

    checks: Annotated[tuple[Check, ...], Field(min_length=1, max_length=MAX_CHECKS)]
    every: bool = False
    """Whether all the checks must pass together. Otherwise each counts by itself."""
    for_s: Annotated[float, AfterValidator(_duration)] = 0.0
    early_s: Annotated[float, Field(ge=0, le=MAX_EARLY_S)] = 0.0
    """How long before the sun's rising or setting it fires."""
    hours: Hours | None = None
    days: Annotated[tuple[Annotated[int, Field(ge=0, le=6)], ...], Field(max_length=7)] = ()
    """The days on which it may fire, if not all. Monday is 0."""
    given: Annotated[tuple[Check, ...], Field(max_length=MAX_CHECKS)] = ()
    """What must also hold, as in "while I am away". These never set it off."""
    lasting: bool = False
    """Whether a state that began before the watch, its hours or its `given` counts."""
    standing: bool = False
    """Whether it stays after it has fired."""
    ends_at: Annotated[float, Field(gt=0, le=2**35)] | None = None
    note: Annotated[str, StringConstraints(max_length=MAX_NOTE_CHARS), AfterValidator(one_line)] = (
        ""
    )
    """What to say besides the state."""
    calls: Annotated[
        tuple[Annotated[Call, AfterValidator(_call)], ...], Field(max_length=MAX_CALLS)
    ] = ()
    """What to do. With none, it alerts."""
    camera: Annotated[str, StringConstraints(pattern=r"^(camera\.\w+)?$")] = ""
    """The camera whose picture goes with its alert."""
    length_s: Annotated[float, AfterValidator(_duration)] = 0.0
    """How long what it does is to last."""
    release_s: Annotated[float, AfterValidator(_duration)] | None = None
    """How long after the condition has cleared it turns off what it turned on."""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        changes = any(check.on_change for check in self.checks)
        if changes and (self.every or self.for_s or self.lasting):
            raise ValueError("a change cannot last. Give a state or a threshold")
        if any(check.on_change for check in self.given):
            raise ValueError("each of `given` needs a state or a threshold")
        sun = [check.entity_id for check in self.checks] == ["sun.sun"] and self.checks[0].states
        if self.early_s and (not sun or self.release_s is not None):
            raise ValueError("only the sun can be foreseen")
        turns_on = {call.service for call in self.calls} == {"turn_on"}
        turns_on &= {"scene", "script"}.isdisjoint(call.domain for call in self.calls)
        if self.release_s is not None and not (turns_on and all(c.states for c in self.checks)):
            raise ValueError("only what a state has turned on can be turned off when it clears")
        return self

    @property
    def tracks(self) -> "list[tuple[Rule, tuple[Check, ...]]]":
        """Return each set of checks that can set it off, with the rule that holds for those."""
        sets = [self.checks] if self.every else [(check,) for check in self.checks]
        tracks: list[tuple[Rule, tuple[Check, ...]]] = [(self, checks) for checks in sets]
        return tracks + (release.tracks if (release := self.release) else [])

    @property
    def release(self) -> "Rule | None":
        """Return its second half, which turns off again."""
        if self.release_s is None:
            return None
        return Rule(
            checks=tuple(check.opposite for check in self.checks),
            every=len(self.checks) > 1 and not self.every,
            for_s=self.release_s,
            standing=True,
            calls=tuple(Call(call.domain, "turn_off", call.entity_ids) for call in self.calls),
        )

    @property
    def watched(self) -> tuple[str, ...]:
        """Return the entities that it reads."""
        return tuple(dict.fromkeys(check.entity_id for check in (*self.checks, *self.given)))

    @property
    def entity_ids(self) -> tuple[str, ...]:
        """Return the entities that it reads or acts on."""
        targets = (key for call in self.calls for key in call.entity_ids)
        return tuple(dict.fromkeys((*self.watched, *targets)))

    def to_data(self) -> dict[str, Any]:
        """Return it as plain JSON data."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Return the rule in data from anywhere, or raise `WakeError` with what is wrong."""
        try:
            return cls.model_validate(data)
        except ValidationError as err:
            error = err.errors()[0]
            where = one_line(".".join(map(str, error["loc"])))[:80]
            problem = error["msg"].removeprefix("Value error, ")
            raise WakeError(f"Not a valid watch: {where}{': ' * bool(where)}{problem}.") from err
        except RecursionError as err:
            raise WakeError("Not a valid watch: its data is nested too deeply.") from err

    def __str__(self) -> str:
        """Spell out all that it does, by ids. Nothing in this comes from a label."""
        parts = [
            "whenever" if self.standing else "when",
            (" and " if self.every else " or ").join(map(str, self.checks)),
            f"for {self.for_s:g} s" if self.for_s else "",
            f"{self.early_s:g} s early" if self.early_s else "",
            str(self.hours or ""),
            f"on {', '.join(day_abbr[day] for day in self.days)}" if self.days else "",
            f"while {' and '.join(map(str, self.given))}" if self.given else "",
        ]
        deeds = [
            f"{call.domain}.{call.service} {', '.join(call.entity_ids)}".strip()
            + (f" {json.dumps(call.data)}" if call.data else "")
            for call in self.calls
        ]
        if self.note or not deeds:
            deeds.append(f"say “{self.note}”" if self.note else "alert")
        deeds += [f"for {self.length_s:g} s"] * bool(self.length_s)
        deeds += [str(self.release)] if self.release else []
        return f"{' '.join(filter(None, parts))}: {'; '.join(deeds)}"
