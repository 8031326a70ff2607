"""What is said when the reflex has passed and there is no model."""

import re

from hestia.agent.acting import say_away
from hestia.agent.turn import Turn
from hestia.home.home import Home

_OPENING = re.compile(
    r"(hello|hi|hey|help|who are you|what can (you do|i (say|ask)))(,? hestia)?[.!?]*",
    re.IGNORECASE,
)
_INTRODUCTION = (
    "I'm Hestia. I can control your home, say how things are, and set reminders and timers. "
    'Try "which lights are on?" or "set a timer for ten minutes".'
)


class NoModel:
    """Admits, in one sentence, that nothing was done."""

    def __init__(self, home: Home | None) -> None:
        self._home = home

    async def respond(self, turn: Turn) -> bool:
        """Take any sentence."""
        turn.understood = False
        if self._home is None:
            await turn.say(turn.phrases.say("not_set_up"))
        elif problem := self._home.problem:
            await say_away(turn, problem)
        elif _OPENING.fullmatch(turn.request.text.strip()):
            turn.understood = True
            await turn.say(_INTRODUCTION)
        else:
            await turn.say((turn.declined and turn.declined.reply) or turn.phrases.say("no_model"))
        return True
