"""Run a routine. Each step is understood and passes the policy anew, and none stops the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from hestia.errors import RefusedError
from hestia.features.acting import act, in_turn, reversal, short_reply, show_calls
from hestia.features.base import (
    Planned,
    Result,
    Shown,
    Situation,
    Step,
    Undoing,
    UnfitError,
    carry_out,
)
from hestia.features.routines.file import MAX_STEPS, Routine
from hestia.features.routines.service import RoutineService
from hestia.features.routines.steps import placed, read_step
from hestia.home.actions import Basis
from hestia.home.policy import ConfirmationNeededError
from hestia.reflex.english.routines import routine_in, routine_key
from hestia.reflex.questions import Question


async def plan_routine(routine: Routine, service: RoutineService, view: Situation) -> Step:
    """Plan every step. Those that need a yes come last, under one question."""
    plans: list[Planned] = []
    failures = []
    called: set[str] = set()
    texts = _unfolded(routine, service, called)
    inner = replace(view, routines=set(view.routines) - called)  # A file may hold a circle.
    for text in texts[: 3 * MAX_STEPS]:
        outcome = (await read_step(text, inner, service.read)).outcome
        if isinstance(outcome, Question | UnfitError):
            unclear = view.phrases.say("routines.fits_several")
            reason = outcome.reply or "" if isinstance(outcome, UnfitError) else unclear
            failure = view.phrases.say("routines.failed", step=placed(text)[0], reason=reason)
            failures.append(Result(failure.strip()))
        else:
            plans.append(outcome)
    steps = [each for each in plans if isinstance(each, Step) and each.actions]
    only_calls = len(steps) == len(plans) and not failures

    async def run() -> Result:
        held = [each for each in steps if await _needs_a_yes(each, view)]
        results = [
            await carry_out(each) for each in plans if not any(each is other for other in held)
        ]
        results += failures
        if calls := [action for each in held for action in each.actions]:
            results.append(await act(replace(view, partial=True), calls, Basis.DOUBTED).run())
        questions = [Result(asks=each.asks) for each in results if each.asks]
        told = _together(results)
        if only_calls and not (questions or view.partial):
            told = replace(told, text=short_reply(view, told.reports) or told.text)
        return await carry_out(in_turn(told, *questions))

    actions = tuple(action for step in steps for action in step.actions)
    shows: Shown = {"reading": f"the routine {routine.name!r}", "calls": show_calls(actions)}
    spoken = all(step.basis is Basis.DELIVERY for step in steps)
    return Step(run, shows, actions * only_calls, Basis.DELIVERY if spoken else Basis.INFERRED)


def _unfolded(routine: Routine, service: RoutineService, seen: set[str]) -> list[str]:
    """Return the steps, with those of each routine that they call. None is called twice."""
    seen.add(routine_key(routine.name))
    known, steps = service.by_key(), []
    for step in routine.steps:
        key = routine_in(placed(step)[0], known)
        steps += _unfolded(known[key], service, seen) if key and key not in seen else [step]
    return steps


async def _needs_a_yes(step: Step, view: Situation) -> bool:
    try:
        with suppress(RefusedError):  # The step's own receipt will say why.
            await view.home.review(step.actions, view.origin, step.basis)
    except ConfirmationNeededError:
        return True
    return False


def _together(results: Sequence[Result]) -> Result:
    undoings = [r.undo or reversal(r.reports) for r in results if r.undo or r.reports]
    return Result(
        " ".join(dict.fromkeys(each.text for each in results if each.text)),
        reports=tuple(report for each in results for report in each.reports),
        undo=_undoing(undoings) if undoings else None,
        outside=any(each.outside for each in results),
    )


def _undoing(undoings: Sequence[Undoing]) -> Undoing:
    async def undo(view: Situation) -> Planned:
        plans = []
        for each in reversed(undoings):
            with suppress(UnfitError):  # An announcement cannot be unsaid, but the rest goes back.
                plans.append(await each(replace(view, partial=True)))
        return in_turn(*plans) if plans else await undoings[0](view)

    return undo
