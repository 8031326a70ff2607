"""The response to the one question that is open."""

from dataclasses import replace

from hestia.agent.pin import HIDDEN, Guess, Pin, digits_in
from hestia.agent.turn import Pending, Turn
from hestia.agent.understanding import Understanding
from hestia.reflex.questions import Narrowed, Wants
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.responses import read_response
from hestia.reflex.view import Hearing


class Responses:
    """Only the asker's very next sentence can respond, and no model has a part in reading it."""

    def __init__(self, pin: Pin, understanding: Understanding) -> None:
        self._pin = pin
        self._understanding = understanding

    async def respond(self, turn: Turn) -> bool:
        """Settle an open question. Any other sentence drops it, and is a new request."""
        pending, turn.conversation.pending = turn.conversation.pending, None
        origin, text = turn.request.origin, turn.request.text
        if pending is None or not origin.present or text.startswith("/") or len(text) > MAX_CHARS:
            return False
        turn.language = turn.conversation.asked_in
        question, language = pending.question, origin.language or turn.language
        view = self._understanding.situation(replace(origin, language=language))
        response = turn.response = read_response(question, Hearing.of(turn.heard, view))
        digits = digits_in(text, origin.language) if pending.needs_pin else ""
        if response is False and question.wants is Wants.CHOICE and turn.conversation.context.made:
            return False  # The question came after the deed, which "no" may take back.
        if response is False and question.wants is not Wants.EITHER:
            await turn.say(turn.phrases.say("cancelled"))
        elif len(digits) >= 3:
            await self._check(digits, pending, turn)
        elif isinstance(response, Narrowed) and response.ids:
            options = [each for each in question.options if each.id in response.ids]
            again = replace(view.which(options), key=question.key)
            await turn.ask(again.text, replace(pending, question=again))
        elif response is None or isinstance(response, Narrowed):
            turn.language, turn.nearly = (
                None,
                pending if response and not pending.repeated else None,
            )
            return False
        elif pending.needs_pin:
            await turn.ask(turn.phrases.say("ask_pin"), pending)
        else:
            await pending.proceed(turn)
        return True

    async def _check(self, digits: str, pending: Pending, turn: Turn) -> None:
        turn.heard, turn.response = HIDDEN, True
        guess = await self._pin.check(digits)
        if guess is Guess.RIGHT:
            await pending.proceed(turn)
        else:
            await turn.say(turn.phrases.say("wrong_pin" if guess is Guess.WRONG else "pin_locked"))
