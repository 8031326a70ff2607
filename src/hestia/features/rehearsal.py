"""A request that is more than calls is kept in its words, and understood again at its time."""

from dataclasses import replace

from hestia.errors import RefusedError
from hestia.features.base import AskError, Planned, Result, Situation, Step, UnfitError
from hestia.reflex.meaning import Meaning
from hestia.reflex.reflex import parse
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.view import Context
from hestia.replies.wording import reason_for


async def rehearse_question(meaning: Meaning, view: Situation) -> None:
    """Return if a question can be answered later. Raises `UnfitError`."""
    planned = await _plan(meaning, _alone(view))
    if isinstance(planned, Step) and not planned.reads:
        raise UnfitError


async def rehearse_order(meaning: Meaning, words: str, view: Situation) -> None:
    """Return if some words will make a change later, with no yes. Raises `UnfitError`."""
    view = replace(_alone(view), origin=replace(view.origin, present=False))
    if not any(type(each.meaning) is type(meaning) for each in parse(words, view)):
        raise UnfitError
    planned = await _plan(meaning, view)
    if isinstance(planned, Result) and planned.asks:
        raise UnfitError(
            "it needs a yes at the time", view.phrases.say("later.needs_yes"), sure=True
        )
    if not isinstance(planned, Step) or planned.reads:
        raise UnfitError
    try:
        if planned.actions:
            await view.home.review(planned.actions, view.origin, planned.basis)
    except RefusedError as err:
        reason = reason_for(err.rule, str(err), view.phrases)
        reply = view.phrases.say("refused_because", reason=reason)
        raise UnfitError(str(err), reply, sure=True) from err


def _alone(view: Situation) -> Situation:
    """By then "it" stands for nothing, and nobody is there to say which one."""
    return replace(view, context=Context(), answers={}, fetched=[])


async def _plan(meaning: Meaning, view: Situation) -> Planned:
    try:
        return await view.plan(meaning)
    except (AskError, UnclearError) as err:
        reply = view.phrases.say("later.unclear")
        raise UnfitError("nobody could be asked at the time", reply, sure=True) from err
