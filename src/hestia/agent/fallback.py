"""What is said when the reflex has passed and there is no model."""

from dataclasses import replace

from hestia.agent.acting import say_away
from hestia.agent.turn import Turn
from hestia.agent.understanding import Understanding
from hestia.features.phrases.examples import examples
from hestia.home.home import Home
from hestia.reflex.english.asides import names_nothing
from hestia.reflex.english.grammar import unknown_words
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.resolve.relevance import rank
from hestia.reflex.words import read_sentence


class NoModel:
    """Admits, in a sentence or two, that nothing was done."""

    def __init__(self, home: Home | None, understanding: Understanding) -> None:
        self._home = home
        self._understanding = understanding

    async def respond(self, turn: Turn) -> bool:
        """Take any sentence."""
        turn.understood = False
        if self._home is None:
            await turn.say(turn.phrases.say("not_set_up"))
        elif problem := self._home.problem:
            await say_away(turn, problem)
        else:
            reason = turn.declined and (turn.declined.reply or self._lesson(turn))
            await turn.say(reason or turn.phrases.say("no_model"))
            # A word to somebody else in the room does not end the subject.
            if base_language(turn.language) == ENGLISH and names_nothing(turn.heard[:MAX_CHARS]):
                turn.context = replace(turn.conversation.context, made=False)
        return True

    def _lesson(self, turn: Turn) -> str | None:
        """Name the one word that stood in the way of a device, and something that would work."""
        text, view = turn.heard[:MAX_CHARS], self._understanding.situation(turn.request.origin)
        if base_language(turn.language) != ENGLISH or restraint_in(text, None):
            return None
        strange = unknown_words(words := read_sentence(text).words, view.index)
        remark = not {"we", "she", "he", "they"}.isdisjoint(words)
        if len(strange) != 1 or remark or text != turn.request.text:
            return None
        for example in examples(view, about=rank(text, view.index, view.room, (), 1)):
            return turn.phrases.say("instead.word", word=strange[0], example=example.text)
        return None
