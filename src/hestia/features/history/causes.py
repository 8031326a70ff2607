"""Answer "why is the light on?" and "since when?" from the journal and Home Assistant's logbook."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hestia.errors import CommandError
from hestia.features.base import Result, Situation, UnfitError
from hestia.features.history.scope import period_for, subjects_for
from hestia.features.states import find_out, truth_of
from hestia.home.home import Home
from hestia.home.house import NO_READING, House, State
from hestia.home.journal import JournalEntry
from hestia.home.receipts import Status
from hestia.reflex.meaning import Since, Why
from hestia.reflex.meaning.history import Past
from hestia.replies import state_words
from hestia.replies.answers import asked_state, evidence, statements

MAX_LAG_S = 15
"""How far from a change Hestia's own record of causing it may lie."""
MAX_AGE_S = 10 * 86_400
"""How far back to look. Home Assistant keeps as much by default."""

_ON_THE_WAY = ("opening", "closing", "locking", "unlocking", "arming")

Event = Mapping[str, Any]
Holds = Callable[[State], bool | None]


async def plan_why(why: Why, view: Situation) -> Result:
    """Say what brought a state about, or else that it is not so."""
    finding = await find_out(why.query, view)
    if finding.truth is False:
        return Result(finding.fact, finding.subjects)
    if not finding.truth or len(finding.subjects) != 1:
        raise UnfitError
    cause = await _explain(view.state(finding.subjects[0]), view)
    return Result(f"{finding.fact} {cause}", finding.subjects)


async def plan_cause(past: Past, view: Situation) -> Result:
    """Say who last brought a state about, even if it has passed since."""
    (query, ids), house, say = (
        subjects_for(past.query, view),
        await view.home.current(),
        view.phrases.say,
    )
    holds, start, end = partial(truth_of, query, house), 0.0, float("inf")
    period = view.phrases.part("past.lately")
    if past.period:
        span, period = period_for(past.period, view)
        start, end = span.start.timestamp(), span.end.timestamp()
    found = [
        (at, state, event)
        for state in map(view.state, ids)
        for at, event in (await _occasions(state, holds, view.home)).items()
        if start <= at <= end
    ]
    slots = {"asked": asked_state(query, view.phrases), "period": period}
    if not found:
        unknown = say("past.no_cause", **view.subject(ids), **slots)
        return _answered(
            past, False, f"{statements(ids, query, view, evidence)} {unknown}", ids, view
        )
    at, state, event = max(found, key=lambda each: each[0])
    ids, now = (state.entity_id,), state_words.spoken(state, house, view.phrases)
    lead = say("past.was", **view.subject(ids), **slots, state=now)
    lead = statements(ids, query, view, evidence) if holds(state) else lead
    own, cause = await _origin(state, at, event, view)
    return _answered(past, own, f"{lead} {cause}", ids, view)


def _answered(past: Past, own: bool, text: str, ids: tuple[str, ...], view: Situation) -> Result:
    lead = view.phrases.say("answers.bare_yes" if own else "answers.bare_no")
    return Result(f"{lead} {text}" if past.measure == "own" else text, ids)


async def _occasions(state: State, holds: Holds, home: Home) -> dict[float, Event | None]:
    """Return when a state began. The journal makes up for a logbook that lags or is missing."""
    began = _beginnings(await _changes(home, state) or [], state, holds)
    found: dict[float, Event | None] = {each["when"]: each for each in began}
    journal = await home.journal.recent(20, state.entity_id)
    more: dict[float, Event | None] = {
        each.at: {"state": (each.after or "").partition(" (")[0]}
        for each in journal
        if _led_to(each, state, holds)
    }
    if holds(state) and not began:
        more.setdefault(state.last_changed, None)
    for at, event in more.items():
        if all(abs(at - known) > MAX_LAG_S for known in found):
            found[at] = event
    return found


async def _explain(state: State, view: Situation) -> str:
    """Return what brought an entity into its state, as far as anything has recorded it."""
    changes = await _changes(view.home, state) or []
    if not changes or changes[-1]["state"] != state.state:
        return (await _origin(state, state.last_changed, None, view))[1]
    # A door that is open was told to when it began opening.
    moved = changes[-2:-1] and changes[-2]["state"] in _ON_THE_WAY
    event = changes[-2 if moved else -1]
    return (await _origin(state, event["when"], event, view))[1]


async def _origin(
    state: State, at: float, event: Event | None, view: Situation
) -> tuple[bool, str]:
    """Return whether Hestia made an entity change at a time, and who did."""
    say = partial(view.phrases.say, **view.times.slots(at))
    entries = await view.home.journal.between(at - MAX_LAG_S, at + MAX_LAG_S)
    entries += await view.home.journal.recent(1, state.entity_id)
    if entry := next(
        (each for each in reversed(entries) if _caused(each, state, at, event or {})), None
    ):
        who = entry.who or view.phrases.part("history.someone")
        key = "history.asked_in" if entry.place else "history.asked"
        return True, say(key, who=who, room=entry.place)
    key, name = _cause(event, view.home, view.house) if event else ("history.no_record", None)
    return False, say(key, name=name or view.phrases.part("history.someone"))


def _beginnings(changes: list[Event], state: State, holds: Holds) -> list[Event]:
    """Return the changes with which a state began. Opening and then open is one."""
    truths = [holds(replace(state, state=each["state"])) for each in changes]
    return [each for n, each in enumerate(changes) if truths[n] and not (n and truths[n - 1])]


def _led_to(entry: JournalEntry, state: State, holds: Holds) -> bool:
    before, after = (
        replace(state, state=(each or "").partition(" (")[0])
        for each in (entry.before, entry.after)
    )
    return (
        entry.status in (Status.CHANGED, Status.UNDER_WAY)
        and bool(holds(after))
        and not holds(before)
    )


async def plan_since(since: Since, view: Situation) -> Result:
    """Say how long each entity has been in a state, or else when it last was."""
    if since.query.people or not since.query.state:
        raise UnfitError
    query, ids = subjects_for(since.query, view)
    home, house = view.home, await view.home.current()
    holds, sentences = partial(truth_of, query, house), []
    phrases, asked = view.phrases, asked_state(query, view.phrases)
    for entity_id in ids:
        state = house.states[entity_id]
        changes = await _changes(home, state)
        began = [each["when"] for each in _beginnings(changes or [], state, holds)]
        recorded = changes and holds(replace(state, state=changes[-1]["state"]))
        if began and (recorded or not holds(state)):
            key, at = "history.since" if holds(state) else "history.last", began[-1]
        else:
            key, at = "history.at_least", state.last_changed
        slots = view.subject([entity_id], among=ids) | view.times.slots(at)
        slots["duration"] = view.times.duration(time.time() - at, 1)
        now = state_words.spoken(state, house, phrases)
        sentences.append(phrases.say(key, state=now, asked=asked, **slots))
    if changes is None and not holds(state):
        sentences.append(phrases.say("past.no_logbook"))
    return Result(" ".join(sentences), ids)


async def _changes(home: Home, state: State) -> list[Event] | None:
    """Return an entity's real changes. A restart or an outage renews `last_changed` with none."""
    try:
        events = await home.logbook(state.entity_id, time.time() - MAX_AGE_S)
    except CommandError:
        return None  # Home Assistant keeps no logbook.
    changes: list[Event] = []
    last, away = None, False
    for event in (each for each in events if "state" in each):
        if event["state"] in NO_READING:
            away = True
            continue
        # With nothing known from before an outage, its end is no sign of a change.
        if event["state"] != last and not (away and last is None):
            changes.append(event)
        last, away = event["state"], False
    return changes


def _caused(entry: JournalEntry, state: State, at: float, event: Event) -> bool:
    """Return whether Hestia's call made a change: itself, or through a scene or a script."""
    if entry.status in (Status.ALREADY, Status.REFUSED, Status.UNAVAILABLE):
        return False
    latest = abs(state.last_changed - at) < 1
    if entry.entity_id == state.entity_id and (entry.before or "").partition(" (")[0] == event.get(
        "state", state.state if latest else None
    ):
        return False  # It only dimmed what was on.
    if entry.context_id and latest and entry.context_id == state.context_id:
        return True
    if entry.entity_id == state.entity_id:
        return entry.status is not Status.NOT_CONFIRMED and -1 < entry.at - at < MAX_LAG_S
    service = f"{event.get('context_domain')}.{event.get('context_service')}"
    through = entry.entity_id == event.get("context_entity_id") or entry.service == service
    return through and entry.service.startswith(("scene.", "script."))


def _cause(event: Event, home: Home, house: House) -> tuple[str, str | None]:
    """Return the sentence for what the logbook gives as the cause, and the name in it."""
    source = str(event.get("context_entity_id") or "")
    kind = source.partition(".")[0]
    if kind in ("automation", "script", "scene"):
        if home.policy.excludes(source) or source not in house.states:
            return f"history.by_unnamed.{kind}", None
        return f"history.by.{kind}", house.states[source].name
    if user_id := event.get("context_user_id"):
        people = (each for each in home.policy.visible(house) if each.domain == "person")
        names = (each.name for each in people if each.attributes.get("user_id") == user_id)
        return "history.by.user", next(names, None)
    if home.policy.sees(house, source):
        return "history.by.device", house.states[source].name
    return "history.no_cause", None
