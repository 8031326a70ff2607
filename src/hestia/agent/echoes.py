"""A satellite can hear Hestia's own reply."""

import re

from hestia.agent.turn import Turn
from hestia.features.acting import NO_REPLY
from hestia.reflex.questions import Wants

ECHO_S = 30
MIN_ECHO_WORDS = 3


class Echoes:
    """Ignores a satellite that has heard Hestia's own reply. That is no request, and no consent."""

    async def respond(self, turn: Turn) -> bool:
        """Answer an echo with silence, and leave the conversation as it was."""
        conversation = turn.conversation
        if not turn.request.origin.spoken or conversation.idle_s > ECHO_S:
            return False
        heard, said = _plain(turn.request.text), _plain(conversation.last_reply)
        question = conversation.pending
        # "Which one: the lamp or the ceiling light?" may rightly be answered with its last words.
        whole = heard == said or (
            not question and said.endswith(f" {heard}") and len(heard) > len(said) / 2
        )
        if not whole or len(heard.split()) < MIN_ECHO_WORDS:
            return False
        if question and question.question.wants is Wants.YES:
            conversation.pending = None
        await turn.say(NO_REPLY)
        turn.context = conversation.context
        return True


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text[-2000:].lower()))
