"""Answer "why is the light on?" and "since when?" from the journal and Home Assistant's logbook."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hestia.errors import CommandError
from hestia.features.base import Feature, Result, Situation, UnfitError
from hestia.features.states import find_out, subjects_of, truth_of
from hestia.home.home import Home
from hestia.home.house import House, State
from hestia.home.journal import JournalEntry
from hestia.home.receipts import Status
from hestia.reflex.meaning import Since, Why
from hestia.replies import state_words
from hestia.replies.answers import MAX_LISTED, asked_state

MAX_LAG_S = 15
"""How far from a change Hestia's own record of causing it may lie."""
MAX_AGE_S = 10 * 86_400
"""How far back to look. Home Assistant keeps as much by default."""

Event = Mapping[str, Any]


async def plan_why(why: Why, view: Situation) -> Result:
    """Say what brought a state about, or else that it is not so."""
    finding = await find_out(why.query, view)
    if finding.truth is False:
        return Result(finding.fact, finding.subjects)
    if not finding.truth or len(finding.subjects) != 1:
        raise UnfitError
    cause = await _explain(view.state(finding.subjects[0]), view)
    return Result(f"{finding.fact} {cause}", finding.subjects)


async def _explain(state: State, view: Situation) -> str:
    """Return what brought an entity into its state, as far as anything has recorded it."""
    changes = await _changes(view.home, state)
    event = changes[-1] if changes and changes[-1]["state"] == state.state else None
    if event and event["when"] < state.last_changed - 1:
        state = replace(state, last_changed=event["when"], context_id=None)
    say = partial(view.phrases.say, **view.times.slots(state.last_changed))
    entries = await view.home.journal.recent(20, state.entity_id)
    if entry := next((each for each in reversed(entries) if _caused(each, state)), None):
        who = entry.who or view.phrases.part("history.someone")
        return say(
            "history.asked_in" if entry.place else "history.asked", who=who, room=entry.place
        )
    key, name = _cause(event, view.home, view.house) if event else ("history.no_record", None)
    return say(key, name=name or view.phrases.part("history.someone"))


async def plan_since(since: Since, view: Situation) -> Result:
    """Say how long each entity has been in a state, or else when it last was."""
    query = since.query
    if query.people or not query.state or (subjects := subjects_of(query, view)) is None:
        raise UnfitError
    home, house, ids = view.home, await view.home.current(), subjects.ids[:MAX_LISTED]
    holds, sentences = partial(truth_of, query, house), []
    phrases, asked = view.phrases, asked_state(query, view.phrases)
    for entity_id in ids:
        state = house.states[entity_id]
        changes = await _changes(home, state)
        truths = [holds(replace(state, state=each["state"])) for each in changes]
        # Opening and then open is one change.
        began = [
            each["when"]
            for n, each in enumerate(changes)
            if truths[n] and not (n and truths[n - 1])
        ]
        if began and (truths[-1] or not holds(state)):
            key, at = "history.since" if holds(state) else "history.last", began[-1]
        else:
            key, at = "history.at_least", state.last_changed
        slots = view.subject([entity_id], among=ids) | view.times.slots(at)
        slots["duration"] = view.times.duration(time.time() - at, 1)
        now = state_words.spoken(state, house, phrases)
        sentences.append(phrases.say(key, state=now, asked=asked, **slots))
    return Result(" ".join(sentences), ids)


async def _changes(home: Home, state: State) -> list[Event]:
    """Return an entity's real changes. A restart or an outage renews `last_changed` with none."""
    try:
        events = await home.logbook(state.entity_id, time.time() - MAX_AGE_S)
    except CommandError:
        return []  # Home Assistant keeps no logbook.
    changes: list[Event] = []
    last, away = None, False
    for event in (each for each in events if "state" in each):
        if event["state"] in ("unavailable", "unknown"):
            away = True
            continue
        # With nothing known from before an outage, its end is no sign of a change.
        if event["state"] != last and not (away and last is None):
            changes.append(event)
        last, away = event["state"], False
    return changes


def _caused(entry: JournalEntry, state: State) -> bool:
    if entry.status not in (Status.CHANGED, Status.UNDER_WAY, Status.NOT_CONFIRMED):
        return False
    was = (entry.before or "").partition(" (")[0]
    same_call = entry.context_id is not None and entry.context_id == state.context_id
    close = (
        entry.status is not Status.NOT_CONFIRMED and -1 < entry.at - state.last_changed < MAX_LAG_S
    )
    return was != state.state and (same_call or close)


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


FEATURE = Feature({Why: plan_why, Since: plan_since})
