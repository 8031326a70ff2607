"""A satellite can hear Hestia's own reply."""

from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches

from hestia.agent.turn import Turn
from hestia.agent.understanding import Understanding
from hestia.errors import HomeUnreachableError
from hestia.features.acting import NO_REPLY
from hestia.features.base import UnfitError
from hestia.reflex.language import yes_or_no
from hestia.reflex.questions import Wants
from hestia.reflex.words import Words, keys, read_sentence, terms

ECHO_S = 30
MIN_ECHO_WORDS = 3
MAX_WORDS = 400
LONG_STRETCH = 8
"""So many words in order come from the reply, however small a part of it they are."""
ALIKE = 0.7
"""The share of its words that a misheard echo has from the reply."""


class Echoes:
    """Ignores a satellite that has heard Hestia's own reply. That is no request, and no consent."""

    def __init__(self, understanding: Understanding) -> None:
        self._understanding = understanding

    async def respond(self, turn: Turn) -> bool:
        """Answer an echo with silence, and leave the conversation as it was."""
        conversation = turn.conversation
        if not turn.request.origin.spoken or conversation.idle_s > ECHO_S:
            return False
        if not await self._is_echo(turn):
            return False
        if conversation.pending and conversation.pending.question.wants is Wants.YES:
            conversation.pending = None
        await turn.say(NO_REPLY)
        turn.context = conversation.context
        return True

    async def _is_echo(self, turn: Turn) -> bool:
        heard, said = _plain(turn.request.text), _plain(turn.conversation.last_reply)
        if len(turn.request.text.split()) < MIN_ECHO_WORDS or not 0 < len(heard) <= MAX_WORDS:
            return False
        pending = turn.conversation.pending
        known = set(said)
        near = [w if w in known else (*get_close_matches(w, known, 1, ALIKE), w)[0] for w in heard]
        blocks = SequenceMatcher(None, near, said, autojunk=False).get_matching_blocks()
        shared = sum(block.size for block in blocks)
        # "Which one: the lamp or the ceiling light?" may rightly be answered with its last words.
        enough = ALIKE * len(said) if pending else min(len(said) / 2, LONG_STRETCH)
        if shared < enough or shared < ALIKE * len(heard) - 0.5:
            return False
        if heard == said or (not pending and heard == said[-len(heard) :] and shared > enough):
            return True
        if pending and pending.question.wants not in (Wants.YES, Wants.EITHER):
            return heard[0] in said[:2]  # An answer does not begin as its question did.
        # "Turn up the lamp" is one word off "Turned up the lamp", and people do say it again.
        agrees = pending and yes_or_no(heard[0], turn.request.origin.language) is not None
        return not agrees and not await self._means_something(turn)

    async def _means_something(self, turn: Turn) -> bool:
        view = self._understanding.situation(turn.request.origin)
        try:
            _, choice = await self._understanding.choose(
                turn.heard, replace(view, context=turn.conversation.context)
            )
        except HomeUnreachableError:
            return True
        return not isinstance(choice.outcome, UnfitError)


def _plain(text: str) -> Words:
    """Return words as a recogniser might agree on them: "ten" is 10, and articles come and go."""
    words = read_sentence(text[-2000:]).words
    return keys(terms([word for word in words if word[0].isalnum() and word not in ("the", "a")]))
