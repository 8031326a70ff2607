"""What is said when the reflex has passed and there is no model."""

from hestia.agent.acting import say_away
from hestia.agent.turn import Turn
from hestia.home.home import Home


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
        else:
            await turn.say((turn.declined and turn.declined.reply) or turn.phrases.say("no_model"))
        return True
