"""The step that makes calls on the home: it asks where the policy wants a yes, and tells all."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hestia.features.base import (
    Planned,
    Result,
    Revert,
    Shown,
    Situation,
    Step,
    Undoing,
    UnfitError,
    carry_out,
    confirm,
)
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.house import domain_of
from hestia.home.policy import ConfirmationNeededError
from hestia.home.receipts import Report
from hestia.reflex.devices import undo
from hestia.reflex.language import ENGLISH
from hestia.reflex.questions import Response
from hestia.replies import wording
from hestia.replies.native import native_success
from hestia.replies.phrases import Phrases

NO_REPLY = "NO_REPLY"
"""The reply that Home Assistant's integration turns into silence."""
_CONTAINERS = ("script", "scene", "automation")

Tell = Callable[[Sequence[Report]], str | None]
"""Words a success otherwise than the receipts would."""


def act(
    view: Situation,
    actions: Sequence[Action],
    basis: Basis,
    *,
    tell: Tell | None = None,
    finish: Callable[[Result], Awaitable[Result]] | None = None,
) -> Step:
    """Return the step that makes some calls together. `finish` checks what no state shows."""
    if view.proposed and basis in (Basis.STATED, Basis.INFERRED):
        basis = Basis.PROPOSED

    async def run() -> Result:
        try:
            reports = await view.home.act(actions, view.origin, basis)
        except ConfirmationNeededError as needed:
            # Hestia's own words name the device again, where the language has them.
            own = replace(view, native=None) if view.phrases.language != ENGLISH else view
            agreed = act(own, needed.actions, Basis.CONFIRMED, tell=tell, finish=finish)
            question = consent_question([needed], view.home, view.phrases)
            return confirm(question, agreed, needs_pin=needed.needs_pin)
        short = None if basis is Basis.CONFIRMED or view.partial else short_reply(view, reports)
        result = Result(short or _told(view, reports, tell), reports=tuple(reports))
        return await finish(result) if finish and all(each.ok for each in reports) else result

    shows: Shown = {"reading": f"a request ({basis})", "calls": show_calls(actions)}
    return Step(run, shows, tuple(actions), basis)


def in_turn(first: Planned, *rest: Planned) -> Planned:
    """Return several plans as one. If one of them asks, the others wait for the response."""
    if not rest:
        return first

    async def run() -> Result:
        result = await carry_out(first)
        if (asks := result.asks) is None:
            return joined(result, await carry_out(in_turn(*rest)))

        def then(response: Response) -> Step:
            return Step(partial(carry_out, in_turn(asks.then(response), *rest)))

        return replace(result, asks=replace(asks, then=then))

    steps = [each for each in (first, *rest) if isinstance(each, Step)]
    # What needs a yes after the rest is only an offer.
    sure = steps[:1] + [each for each in steps[1:] if each.basis is not Basis.DOUBTED]
    calls = tuple(action for step in sure for action in step.actions)
    offers = [action for step in steps if step not in sure for action in step.actions]
    shows: Shown = {**(steps[0].shows if steps else {}), "calls": show_calls(calls)}
    shows = {**shows, "offers": show_calls(offers)} if offers else shows
    return Step(run, shows, calls, steps[0].basis if steps else Basis.STATED)


def joined(first: Result, second: Result) -> Result:
    """Return two results as one reply."""
    text = f"{first.text} {second.text}".strip()
    undos = [r.undo or reversal(r.reports) for r in (second, first) if r.undo or r.reports]
    both = partial(_undo_each, undos) if first.undo or second.undo else None
    return replace(second, text=text, reports=(*first.reports, *second.reports), undo=both)


async def _undo_each(undos: Sequence[Undoing], view: Situation) -> Planned:
    plans: list[Planned] = []
    for each in undos:
        try:
            plans.append(await each(replace(view, partial=True)))
        except UnfitError as err:
            plans.append(Result(err.reply or ""))
    return in_turn(*plans)


async def look_up(view: Situation, action: Action) -> Any:
    """Return the data of a service that only fetches it."""
    (report,) = await view.home.act([action], view.origin, Basis.STATED)
    if not report.ok:
        raise UnfitError("a look-up failed", wording.describe([report], view.phrases), sure=True)
    view.fetched.append(report)
    return report.response or {}


def reversal(reports: Sequence[Report]) -> Undoing:
    """Return what puts entities back as some reports say they were."""
    return partial(_reverse, tuple(reports))


async def _reverse(reports: Sequence[Report], view: Situation) -> Step:
    actions = undo([receipt for report in reports for receipt in report.receipts])
    if not actions:
        key = "cannot_undo" if actions is None else "nothing_to_undo"
        raise UnfitError("there is nothing that can be undone", view.phrases.say(key))
    return act(view, actions, Basis.INFERRED)


def taking_back(reverts: Sequence[Revert], then: Undoing | None = None) -> Undoing:
    """Return the undo for changes to what a feature stores, and `then` for those to the home."""

    async def undo(view: Situation) -> Step:
        async def run() -> Result:
            told = Result(" ".join([await revert() for revert in reversed(reverts)]))
            try:
                rest = await then(view) if then else Result()
            except UnfitError as err:
                rest = Result(err.reply or "")
            return joined(told, await carry_out(rest))

        return Step(run)

    return undo


async def irreversible(view: Situation) -> Step:
    """Stand for a change that has no undo, so that "undo" does not reach past it."""
    raise UnfitError("the last change cannot be undone", view.phrases.say("cannot_undo"))


def show_calls(actions: Sequence[Action]) -> list[str]:
    """Return calls as `hestia explain` shows them."""
    return [
        " ".join((action.name, *action.entity_ids, *[json.dumps(action.data)] * bool(action.data)))
        for action in actions
    ]


def consent_question(needs: Sequence[ConfirmationNeededError], home: Home, phrases: Phrases) -> str:
    """Ask about actions in Hestia's own words, so that a model cannot misdescribe them."""
    actions, house = [action for needed in needs for action in needed.actions], home.last_house
    named = {key for a in actions if a.domain not in _CONTAINERS for key in a.entity_ids}
    # What lies inside a scene, a group or a script.
    inside = [
        key
        for needed in needs
        for key in needed.sensitive
        if house and key in house.states and key not in named and domain_of(key) not in _CONTAINERS
    ]
    parts = [wording.confirm(actions, house, phrases)]
    if house and inside and all(home.policy.sees(house, key) for key in inside):
        who = wording.subject([house.states[key].name for key in inside], phrases, ids=inside)
        parts.insert(0, phrases.say("exposes", **who))
    elif inside:
        parts.insert(0, phrases.say("exposes_hidden"))
    elif any(needed.unread for needed in needs):
        parts.insert(0, phrases.say("unread_script"))
    return " ".join(parts)


def _told(view: Situation, reports: Sequence[Report], tell: Tell | None) -> str:
    ok = all(report.ok for report in reports)
    told = ok and (native_success(reports, view) or (tell and tell(reports)))
    return told or wording.describe(reports, view.phrases)


def short_reply(view: Situation, reports: Sequence[Report]) -> str | None:
    """Return the brief or silent reply, if that is wanted and everything is really done."""
    style = view.settings.reflex.replies
    done = all(receipt.status.done for report in reports for receipt in report.receipts)
    if style == "full" or not done or not reports:
        return None
    return NO_REPLY if style == "silent" and view.origin.spoken else view.phrases.say("brief")
