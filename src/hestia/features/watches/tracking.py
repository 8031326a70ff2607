"""When a watch fires: a rule, a mark and a look at the house give the next mark. No I/O."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from enum import Enum, auto
from typing import Any

from hestia.reflex.resolve.detectors import detects_danger
from hestia.wake.rules import UNKNOWN, Check, Observed, Rule
from hestia.wake.watches import Mark, Marks

ALERT_GAP_S = 60
THRESHOLD_GAP_S = 900
ACTION_GAP_S = 2
ALERT_SETTLE_S = 3600
"""How long a reading must stay just inside its threshold before it can alert again."""
ACTION_SETTLE_S = 300
REST_S = 900
"""How long something that flaps must keep still."""
ALERT_LIMITS = ((5, REST_S),)
ACTION_LIMITS = ((20, 120), (120, 3600))
"""So many firings within so many seconds are too many."""

_MARGINS = {"°C": 0.5, "°F": 1.0, "%": 1.0}
_MARGIN_SHARE = 0.02
_NEVER = float("inf")


@dataclass(frozen=True, slots=True)
class Past:
    """A state that an entity had."""

    state: str
    last_changed: float
    attributes: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Look:
    """The house at one moment."""

    now: float
    zone: tzinfo
    state: Callable[[str], Observed | None]
    late: bool = False
    """Whether changes may have gone unseen since the last look."""
    chain: tuple[str, ...] = ()
    """The watches whose actions caused the change that is being looked at."""


class Outcome(Enum):
    """What a look calls for."""

    NOTHING = auto()
    FIRES = auto()
    TOO_OFTEN = auto()


@dataclass(frozen=True, slots=True)
class Step:
    """The result of a look."""

    mark: Mark
    outcome: Outcome = Outcome.NOTHING
    at: float = _NEVER
    """When it fired, or else when to look again though nothing changes."""


def first_marks(whole: Rule, look: Look) -> Marks:
    """Return the marks of a new watch. What is so already must not set it off at once."""
    marks, look = [], foreseeing(whole, look)[0]
    for rule, checks in whole.tracks:
        mark = Mark(at=_changed(checks, look))
        if checks[0].on_change:
            mark = replace(mark, value=checks[0].value(look.state(checks[0].entity_id)))
        elif (truth := holds(checks, look)) is None:
            # Its first reading may show a state that is hours old. Better told than acted on.
            mark = replace(mark, spent=bool(rule.calls) and not rule.lasting)
        elif truth and (not rule.lasting or _applies(rule, look, look.now)):
            mark = replace(mark, since=look.now, spent=not (rule.lasting and rule.for_s))
        marks.append(mark)
    return Marks(tuple(marks))


def foreseeing(rule: Rule, look: Look) -> tuple[Look, float]:
    """Return the look in which the sun is as early as a rule wants it, and when that begins."""
    check = rule.checks[0]
    if not rule.early_s or (sun := look.state(check.entity_id)) is None:
        return look, _NEVER
    sets = check.states == ("below_horizon",)
    coming = sun.attributes.get("next_setting" if sets else "next_rising")
    at = datetime.fromisoformat(coming).timestamp() - rule.early_s if coming else _NEVER
    # Not by its state, which changes a little before or after that time.
    seen = Past(check.states[0], at) if at <= look.now else Past("waiting", 0.0)

    def state(entity_id: str) -> Observed | None:
        return seen if entity_id == check.entity_id else look.state(entity_id)

    return replace(look, state=state), at if at > look.now else _NEVER


def holds(checks: Sequence[Check], look: Look) -> bool | None:
    """Return whether all the checks pass, or None if that cannot be told."""
    truths = {check.passes(look.state(check.entity_id)) for check in checks}
    return False if False in truths else None if None in truths else True


def is_vital(checks: Sequence[Check], look: Look) -> bool:
    """Return whether a track looks for smoke, gas or a leak, and so fires however often."""
    return any(detects_danger(check, look.state) for check in checks)


def has_turned_on(rule: Rule, marks: Marks) -> bool:
    """Return whether a rule has fired since its release last did. A person's light stays on."""
    last = {True: 0.0, False: 0.0}
    for (half, _), mark in zip(rule.tracks, marks.checks, strict=True):
        last[half is rule] = max([last[half is rule], *mark.fired])
    return last[True] > last[False]


def advance(rule: Rule, checks: Sequence[Check], mark: Mark, look: Look) -> Step:
    """Take in the present state of one of a rule's tracks."""
    if mark.resting and is_vital(checks, look):
        mark = replace(mark, resting=False)
    if checks[0].on_change:
        step = _on_change(rule, checks, mark, look)
    elif (truth := holds(checks, look)) is None:
        return Step(mark)
    elif truth and (not rule.lasting or _applies(rule, look, look.now)):
        step = _holding(rule, checks, mark, look)
    else:
        step = _clear(rule, checks, mark, look)
    if step.mark == mark:
        return step
    return replace(step, mark=replace(step.mark, at=_changed(checks, look)))


def replay(
    rule: Rule, check: Check, mark: Mark, history: Sequence[Past], look: Look
) -> tuple[Mark, tuple[float, Past] | None]:
    """Go through what an outage hid. Of several firings, return the time and state of one."""
    fired, earlier = None, None
    present = look.state(check.entity_id)
    for past in (
        replace(each, attributes=present.attributes if present else {}) for each in history
    ):
        for seen in filter(None, (earlier, past)):
            then = Look(min(past.last_changed, look.now), look.zone, {check.entity_id: seen}.get)
            step = advance(rule, (check,), replace(mark, fired=mark.fired[-1:]), then)
            mark = step.mark
            if step.outcome is Outcome.FIRES and (fired is None or rule.standing):
                fired = step.at, seen
        earlier = past
    return mark, fired


def shifted(marks: Marks, jump_s: float, kept: Container[float]) -> Marks:
    """Return marks as they read once the clock has jumped. The times in `kept` stay."""

    def shift(at: float) -> float:
        return at if at in kept else at + jump_s

    checks = (
        replace(
            mark,
            since=mark.since and shift(mark.since),
            cleared=mark.cleared and shift(mark.cleared),
            fired=tuple(map(shift, mark.fired)),
        )
        for mark in marks.checks
    )
    lost = {key: replace(each, since=shift(each.since)) for key, each in marks.lost.items()}
    return Marks(tuple(checks), lost)


def _on_change(rule: Rule, checks: Sequence[Check], mark: Mark, look: Look) -> Step:
    value = checks[0].value(look.state(checks[0].entity_id))
    if value is None or (value == UNKNOWN and mark.value is not None):
        return Step(mark)
    if mark.value is None or (value == mark.value and mark.since is None):
        return _clear(rule, checks, replace(mark, value=value), look)
    if value != mark.value and mark.resting:
        mark = replace(mark, since=None)
    step = _holding(rule, checks, replace(mark, value=value), look)
    # A change is over as soon as it has counted.
    over = replace(step.mark, since=None, spent=False)
    return replace(step, mark=over) if step.mark.spent else step


def _holding(rule: Rule, checks: Sequence[Check], mark: Mark, look: Look) -> Step:
    since = mark.since
    if since is None:
        since = _began(rule, checks, look)
        missed = not rule.lasting and not _applies(rule, look, since)
        mark = replace(mark, since=since, spent=mark.spent or missed, chain=look.chain)
    mark = replace(mark, cleared=None)
    if mark.spent:
        return Step(mark)
    gap_s = ACTION_GAP_S if rule.calls else THRESHOLD_GAP_S if checks[0].bounded else ALERT_GAP_S
    vital = is_vital(checks, look)
    if vital and not rule.calls:
        gap_s = 0
    # A firing that lies ahead was recorded by a clock that has since gone back.
    fired = () if mark.resting else tuple(at for at in mark.fired if at <= look.now)
    due = max([since + max(rule.for_s, REST_S * mark.resting), *(at + gap_s for at in fired[-1:])])
    if look.now < due:
        return Step(mark, at=due)
    limits = ACTION_LIMITS if rule.calls else ALERT_LIMITS
    too_often = any(sum(at > look.now - span_s for at in fired) >= most for most, span_s in limits)
    if too_often and not vital:
        return Step(replace(mark, resting=True), Outcome.TOO_OFTEN, look.now)
    recent = (*(at for at in fired if at > look.now - limits[-1][1]), look.now)
    return Step(replace(mark, spent=True, resting=False, fired=recent), Outcome.FIRES, due)


def _clear(rule: Rule, checks: Sequence[Check], mark: Mark, look: Look) -> Step:
    wait_s = REST_S * mark.resting
    if mark.spent and mark.fired and _is_near(rule, checks, look):
        wait_s = ACTION_SETTLE_S if rule.calls else ALERT_SETTLE_S
    cleared = look.now if mark.cleared is None else mark.cleared
    if wait_s and look.now < cleared + wait_s:
        return Step(replace(mark, since=None, cleared=cleared), at=cleared + wait_s)
    return Step(Mark(mark.at, value=mark.value, fired=() if mark.resting else mark.fired))


def _is_near(rule: Rule, checks: Sequence[Check], look: Look) -> bool:
    """Return whether a reading has come back by too little to call the matter over."""
    if rule.lasting and not _applies(rule, look, look.now):
        return False
    for check in checks:
        seen = look.state(check.entity_id)
        unit = str(seen.attributes.get("unit_of_measurement")) if seen else ""
        share = _MARGIN_SHARE * abs(check.above or check.below or 0)
        if not check.passes(seen, _MARGINS.get(unit, share)):
            return False
    return True


def _applies(rule: Rule, look: Look, at: float) -> bool:
    """Return whether its hours and its `given` hold. In doubt it alerts, but does not act."""
    if rule.hours and not rule.hours.hold(at, look.zone):
        return False
    if rule.days and datetime.fromtimestamp(at, look.zone).weekday() not in rule.days:
        return False
    given = holds(rule.given, look)
    return not rule.calls if given is None else given


def _began(rule: Rule, checks: Sequence[Check], look: Look) -> float:
    # The time of a state says nothing about when an attribute changed, or when hours began.
    gated = rule.lasting and (rule.hours or rule.days or rule.given)
    if not look.late or gated or any(check.attribute for check in checks):
        return look.now
    return min(_changed(checks, look), look.now)


def _changed(checks: Sequence[Check], look: Look) -> float:
    states = (look.state(check.entity_id) for check in checks)
    return max((each.last_changed for each in states if each), default=0.0)
