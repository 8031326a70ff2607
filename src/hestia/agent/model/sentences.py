"""The tool by which a model uses every feature that works by voice."""

from dataclasses import replace
from typing import Any

from hestia.agent.turn import Turn, current_turn
from hestia.agent.understanding import Understanding, take
from hestia.errors import ToolError
from hestia.features.acting import irreversible
from hestia.features.base import Result, Step, UnfitError
from hestia.home.actions import Basis
from hestia.home.outside_text import fetched_text
from hestia.reflex.language import ENGLISH
from hestia.reflex.meaning import (
    Control,
    Forget,
    If,
    Later,
    Recall,
    Remember,
    Respond,
    Several,
    Undo,
    Watch,
)
from hestia.reflex.questions import Question, Wants
from hestia.reflex.reflex import parse
from hestia.tools.base import ApprovalNeededError, Arguments, Tool, ToolContext

_OTHER_TOOLS = (Control, Several, If, Later, Watch, Remember, Forget, Recall, Undo, Respond)
"""These have tools with guards of their own, or are the person's alone to say."""


class Said(Arguments):
    """A request."""

    sentence: str


def sentence_tool(understanding: Understanding) -> Tool[Said]:
    """Return the tool that plans a sentence as a person's would be, but as a model's proposal."""

    async def run(args: Said, context: ToolContext) -> dict[str, Any]:
        turn = current_turn()
        view = replace(
            understanding.situation(replace(context.origin, language=ENGLISH)),
            unprompted=understanding.unprompted(turn),
            tainted=context.tainted,
            local=turn.route.local,
            proposed=True,
        )
        await view.home.ready()
        candidates = (
            each
            for each in parse(args.sentence, view)
            if not each.guessed and not isinstance(each.meaning, _OTHER_TOOLS)
        )
        outcome = (await understanding.planner.choose(candidates, view)).outcome
        if isinstance(outcome, UnfitError):
            raise ToolError(outcome.reply or "Not understood. Use simpler words, or another tool.")
        if isinstance(outcome, Question):
            if outcome.outside or view.fetched:
                context.admit_outside_text()
            raise ToolError(f"Nothing was done. Send it again, saying also: {outcome.text}")
        if isinstance(outcome, Step):
            if _is_doubtful(outcome, context):
                question = turn.phrases.say("proposals.ask", sentence=args.sentence)
                raise _approval(question, outcome)
            result = await outcome.run()
            turn.undo = (
                result.undo
                or (None if result.reports or result.asks else irreversible)
                or turn.undo
            )
        else:
            result = outcome
        return _reported(
            result, turn, read=isinstance(outcome, Result) and any(map(fetched_text, view.fetched))
        )

    return Tool(
        "say_to_hestia",
        "homeassistant",
        "Do or ask one thing in a short, complete English sentence: lists, calendar, forecast, "
        "device history, energy, sums, units, dates, alarms, music, messages to people, routines, "
        "scenes, automations.",
        Said,
        run,
        emoji="💬",
        label=lambda args: args.sentence,
    )


def _is_doubtful(step: Step, context: ToolContext) -> bool:
    """Return whether a stranger's text, or nothing that the person said, may lie behind a step."""
    if context.has_outside_text or context.basis is Basis.DOUBTED:
        return True
    changed = [key for action in step.actions for key in action.entity_ids or [action.name]]
    return bool(context.covers and not context.covers(changed or ["say_to_hestia"]))


def _approval(question: str, step: Step) -> ApprovalNeededError:
    async def proceed() -> str:
        await take(step, None, current_turn())
        return ""

    return ApprovalNeededError(question, proceed)


def _reported(result: Result, turn: Turn, *, read: bool) -> dict[str, Any]:
    turn.tools.reports += result.reports
    if read or result.outside:
        turn.tools.admit_outside_text()
    if (asks := result.asks) is None:
        return {"success": all(each.ok for each in result.reports), "reply": result.text}
    if asks.needs_pin or asks.question.wants is not Wants.YES:
        raise ToolError(f"{result.text} For the rest, the user has to ask in their own words.")
    raise _approval(f"{result.text} {asks.question.text}".strip(), asks.then(True))
