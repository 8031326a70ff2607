"""Say a sentence, see what it would do, and answer a question."""

import asyncio

from hestia.agent.events import Request
from hestia.agent.turn import Turn
from hestia.channels.http.household.operation import Json, Operation, Text, Visit, gone, outcome
from hestia.channels.http.turns import reply_of
from hestia.features.base import Result, Step, UnfitError
from hestia.reflex.questions import Question
from hestia.replies import wording

_TECHNICAL = ("reading", "calls", "offers", "reads", "policy")
"""The lines of `hestia explain` that are not for a household."""


class Say(Operation):
    """Run a sentence as a turn."""

    text: Text

    async def run(self, visit: Visit) -> Json:
        """Return the reply. The turn goes on if the caller leaves."""
        session = f"{visit.origin.chat}-{visit.origin.owner}"
        turn = visit.turns.start(visit.host, Request(self.text, visit.origin, session))
        await asyncio.wait([turn])
        return outcome(reply_of(turn))


class Preview(Operation):
    """Plan a sentence, and do nothing."""

    text: Text

    async def run(self, visit: Visit) -> Json:
        """Return whether it `would` act, answer, ask, refuse or go to a model, and the details."""
        await visit.view.home.ready()
        view = visit.view
        _, choice = await visit.host.understanding.choose(self.text, view)
        match planned := choice.outcome:
            case Step():
                text = wording.confirm(planned.actions, view.house, view.phrases)
                plain = {k: v for k, v in planned.shows.items() if v and k not in _TECHNICAL}
                text = text or ("" if plain else str(planned.shows.get("reading", "")))
                return {"would": "act", "text": text, "details": plain}
            case Result(asks=asks) if asks:
                return {"would": "ask", "text": asks.question.text}
            case Result() | Question():
                would = "answer" if isinstance(planned, Result) else "ask"
                return {"would": would, "text": planned.text}
            case UnfitError() if visit.host.model and not planned.sure:
                return {"would": "use_model", "text": ""}
        return {"would": "refuse", "text": planned.reply or ""}


class Answer(Operation):
    """Say yes or no to the question with which a change ended, in no language."""

    edits = True

    yes: bool

    async def run(self, visit: Visit) -> Json:
        """Return what then happened."""
        asked = []

        async def work(turn: Turn) -> None:
            pending, turn.conversation.pending = turn.conversation.pending, None
            turn.kept = False
            if pending and pending.takes_yes:
                asked.append(pending)
                turn.kept = turn.response = self.yes
                await (
                    pending.proceed(turn) if self.yes else turn.say(turn.phrases.say("cancelled"))
                )

        reply = await visit.host.agent.run_work(visit.origin, work)
        return outcome(reply) if asked else gone()


OPERATIONS: dict[str, type[Operation]] = {"say": Say, "preview": Preview, "answer": Answer}
