"""With no model to ask, guess at a sentence. Mostly that is a question, and a yes teaches it."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hestia.agent.turn import Pending, Turn
from hestia.agent.understanding import Understanding, take
from hestia.errors import HestiaError, HomeUnreachableError
from hestia.features.base import Step, UnfitError
from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.reflex import parse_loosely
from hestia.reflex.view import Hearing

_LOGGER = logging.getLogger(__name__)

_HARMLESS = ("light", "media_player")


class Guessing:
    """Only a question, or a guess for a lamp, a volume or a new alarm, goes ahead unasked."""

    def __init__(self, understanding: Understanding) -> None:
        self._understanding = understanding

    async def respond(self, turn: Turn) -> bool:
        """Take a sentence that has a guess which fits this house."""
        origin = turn.request.origin
        english = base_language(origin.language or turn.language) == ENGLISH
        doubtful = turn.tools.tainted or turn.heard != turn.request.text
        if turn.declined is None or doubtful or not (english and origin.present):
            return False
        from hestia.reflex.guess import guesses  # A house with a model never loads the weights.

        view, context = self._understanding.situation(origin), turn.conversation.context
        with suppress(UnfitError, HomeUnreachableError):
            asked = replace(view, context=context)
            facts = await asked.plan(parse_loosely(turn.heard, asked))
            turn.tools.reports += view.fetched
            await take(facts, None, turn)
            return True
        for guess in guesses(Hearing.of(turn.heard, replace(view, context=context))):
            try:
                outcome = (await self._understanding.plan_taught(guess.sentence, view)).outcome
            except HomeUnreachableError:
                return False
            if isinstance(outcome, UnfitError):
                continue
            calls = outcome.actions if isinstance(outcome, Step) else ()
            if guess.sure and all(c.domain in _HARMLESS and not context.asked for c in calls):
                return await self._understanding.follow(guess.sentence, turn)
            question = turn.phrases.say(
                "guess.you_mean" if guess.asks else "guess.shall", request=guess.sentence
            )
            said = turn.heard if guess.lasting else None
            await turn.ask(question, Pending(partial(self._agreed, said, guess.sentence)))
            return True
        return False

    async def _agreed(self, said: str | None, meant: str, turn: Turn) -> None:
        if said:
            try:
                await self._understanding.phrasebook.teach(turn.request.origin, said, meant)
            except HestiaError as err:
                _LOGGER.warning("A phrase was not kept. %s", err)
            else:
                await turn.say(f"{turn.phrases.say('guess.learnt')} ")
        if not await self._understanding.follow(meant, turn):
            await turn.say(turn.phrases.say("unchanged"))
