"""Answer with a model, which may call tools."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from hestia.agent.choices import shareable
from hestia.agent.events import Outcome
from hestia.agent.model.grounds import Grounds
from hestia.agent.model.mixture import Mixture, with_drafts
from hestia.agent.model.narrator import Narrator
from hestia.agent.model.prompt import Prompt
from hestia.agent.model.routing import Router
from hestia.agent.model.steps import Steps, StuckError
from hestia.agent.model.toolbox import Toolbox
from hestia.agent.pin import Pin
from hestia.agent.sessions import Sessions
from hestia.agent.turn import Turn
from hestia.config.agent import AgentSettings
from hestia.errors import ModelError
from hestia.models.chain import Chain
from hestia.models.faults import CallError
from hestia.models.types import Completion, Message
from hestia.reflex.index import Index
from hestia.tools.base import Tool

# Any other tool may send words out, or keep them for a later turn that a remote model reads.
LOCAL_TOOLSETS = frozenset({"homeassistant", "file", "terminal", "skills", "delegation"})


class ModelLoop:
    """The responder of last resort: a model, with the tools of the request's channel."""

    def __init__(
        self,
        chain: Chain,
        toolbox: Toolbox,
        prompt: Prompt,
        sessions: Sessions,
        pin: Pin,
        settings: AgentSettings,
        index: Callable[[], Index | None],
    ) -> None:
        self._mixture = Mixture(chain)
        self._chain = chain
        self._router = Router(chain)
        self._toolbox = toolbox
        self._prompt = prompt
        self._sessions = sessions
        self._pin = pin
        self._index = index
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Take any sentence."""
        turn.used_model = True
        if not turn.tools.has_outside_text:
            turn.tools.given = turn.heard
        history = await self._history(turn)
        if self._router.only_small(turn):
            return await self._chat(turn, history)
        offered = await self._toolbox.for_turn(turn)
        opening = await self._prompt.messages(turn, history, {tool.toolset for tool in offered})
        self._router.choose(turn, history)
        await self._answer(turn, opening, await self._mixture.drafts(turn, opening))
        return True

    async def _chat(self, turn: Turn, history: list[Message]) -> bool:
        """Let a small model talk, with a short prompt. With tools it takes minutes, and fails."""
        if not turn.request.origin.present:
            turn.fail(turn.phrases.say("small_model.no_tools"))
        elif Grounds(turn, (), self._index()).about_home:
            turn.understood = False
            reason = turn.declined and turn.declined.reply
            await turn.say(reason or turn.phrases.say("small_model.not_understood"))
        else:
            turn.allowed = frozenset()
            await self._answer(turn, await self._prompt.messages(turn, history, ()))
        return True

    async def _answer(self, turn: Turn, opening: list[Message], drafts: Sequence[str] = ()) -> None:
        """Run the tool loop: for a request, or again after the yes that it had stopped for."""
        turn.used_model = True
        index, history = self._index(), opening[1:-1]
        grounds = Grounds(turn, history, index)
        # The words of an unattended turn are no person's, and nobody could say yes.
        turn.tools.covers = grounds.cover if turn.request.origin.present else None
        narrator = Narrator(turn, history, grounds, index)
        stuck = False
        try:
            await self._converse(turn, narrator, opening, drafts)
        except ModelError as err:
            stuck = isinstance(err, StuckError)
            await narrator.finish(cut_short=True)
            turn.fail(str(err))
        await self._router.judge(turn, stuck=stuck)

    async def _converse(
        self, turn: Turn, narrator: Narrator, opening: list[Message], drafts: Sequence[str]
    ) -> None:
        offered = self._toolbox.offered(turn.request.origin)
        steps = Steps(self._chain, self._toolbox, turn, usable(turn, offered))
        try:
            ending = await steps.run(
                with_drafts(opening, drafts), narrator, self._settings.max_steps
            )
        except ModelError as err:
            # A `CallError` gets past the chain only once text has gone out.
            if not drafts or turn.steps or isinstance(err, CallError):
                raise
            turn.route.note("No aggregator answered, so this is the longest draft.")
            ending = Completion(max(drafts, key=len))
            await narrator.hear(ending.text)
        if ending:
            await _conclude(turn, narrator, ending)
        else:
            await narrator.finish(cut_short=True)
            resume = partial(self._answer, opening=[*opening, *turn.steps])
            await self._toolbox.ask(turn, turn.team.waiting, resume)

    async def _history(self, turn: Turn) -> list[Message]:
        request, limit, local = turn.request, self._settings.history_turns, turn.route.local
        if request.history is None:
            session = request.session
            turns = await self._sessions.turns(session, limit, local=local) if session else []
            return [message for messages in turns for message in messages]
        history = self._sessions.marked(
            request.history if local else shareable(request.history), request.origin
        )
        starts = [n for n, message in enumerate(history) if message["role"] == "user"]
        first = 0 if len(starts) <= limit else starts[-limit] if limit else len(history)
        return [
            {**message, "content": self._pin.hide(message["content"], request.origin.language)}
            if isinstance(message["content"], str)
            else message
            for message in history[first:]
        ]


def usable(turn: Turn, offered: list[Tool[Any]]) -> list[Tool[Any]]:
    """Return those of a channel's tools that a turn's model is given."""
    return [
        tool
        for tool in offered
        if (turn.allowed is None or tool.name in turn.allowed)
        and (not turn.route.local or tool.toolset in LOCAL_TOOLSETS)
    ]


async def _conclude(turn: Turn, narrator: Narrator, completion: Completion) -> None:
    silent = not completion.text.strip()
    await narrator.finish(cut_short=silent or completion.truncated)
    if not turn.text:
        turn.fail(turn.phrases.say("turn.empty"))
    elif completion.truncated:
        turn.outcome, turn.error = Outcome.TRUNCATED, turn.phrases.say("turn.truncated")
