"""The reply to a question that guards an action."""

from hestia.agent.pin import HIDDEN, Guess, Pin, digits_in
from hestia.agent.turn import Turn


class Confirmations:
    """Only the asker's very next reply can say yes, and no model has a part in reading it."""

    def __init__(self, pin: Pin) -> None:
        self._pin = pin

    async def respond(self, turn: Turn) -> bool:
        """Settle an open question. Any other sentence drops it, and is a new request."""
        pending, turn.conversation.pending = turn.conversation.pending, None
        if pending is None or not turn.request.origin.present:
            return False
        turn.language = turn.conversation.asked_in
        text, phrases = turn.request.text, turn.phrases
        agreed = phrases.yes_or_no(text)
        digits = digits_in(text, turn.request.origin.language) if pending.needs_pin else ""
        if agreed is False:
            await turn.say(phrases.say("cancelled"))
        elif len(digits) >= 3:
            turn.heard = HIDDEN
            guess = await self._pin.check(digits)
            if guess is Guess.RIGHT:
                await pending.proceed(turn)
            else:
                await turn.say(phrases.say("wrong_pin" if guess is Guess.WRONG else "pin_locked"))
        elif agreed and pending.needs_pin:
            await turn.ask(phrases.say("ask_pin"), pending)
        elif agreed:
            await pending.proceed(turn)
        else:
            turn.language = None
            return False
        return True
