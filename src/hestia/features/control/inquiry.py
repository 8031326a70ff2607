"""Answer several questions in one reply, each by the first of its readings that fits."""

from dataclasses import replace

from hestia.features.base import AskError, Result, Situation, Step, UnfitError
from hestia.reflex.meaning import Inquiry, Meaning, Unread
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.view import Context


async def plan_inquiry(inquiry: Inquiry, view: Situation) -> Result:
    """Answer all of them. With no model to do better, answer some and admit to the rest."""
    results: list[Result] = []
    for readings in inquiry.parts:
        if result := await _first_answer(readings, view):
            results.append(result)
            view = replace(view, context=Context(result.subjects, result.things))
    missed = len(results) < len(inquiry.parts)
    if not results or (missed and not inquiry.loose):
        raise UnfitError
    texts = [each.text for each in results]
    told = [text for n, text in enumerate(texts) if text not in " ".join(texts[:n])]
    return Result(
        " ".join([*told, *[view.phrases.say("inquiry.rest")] * missed]),
        tuple(dict.fromkeys(key for each in results for key in each.subjects)),
        results[-1].things,
        tuple(report for each in results for report in each.reports),
        outside=any(each.outside for each in results),
    )


async def _first_answer(readings: tuple[Meaning, ...], view: Situation) -> Result | None:
    for meaning in readings:
        try:
            planned = await view.plan(meaning)
        except (UnfitError, AskError, UnclearError) as err:
            if isinstance(meaning, Unread) and isinstance(err, UnfitError) and err.reply:
                return Result(err.reply)
            continue
        if isinstance(planned, Result) and not planned.asks:
            return planned
        if isinstance(planned, Step) and planned.reads:
            return await planned.run()
    return None
