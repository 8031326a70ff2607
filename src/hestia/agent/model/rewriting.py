"""A small model's one job: put a loose sentence into words that the reflex reads."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hestia.agent.turn import Pending, Turn
from hestia.agent.understanding import Understanding, take
from hestia.errors import HestiaError
from hestia.features.base import Situation, Step
from hestia.home.actions import Basis
from hestia.models.chain import Chain
from hestia.models.types import Message, unheard
from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.resolve.relevance import rank

SHORTLIST = 4

_RULES = (
    "Rewrite what a person says to their smart home as one plain command or question. "
    "If they want nothing from the home, write none."
)
_EXAMPLES = (
    ("Attic Light, Attic Heater", "it is pitch black in the attic", "turn on the Attic Light"),
    ("Shed Door, Shed Fan", "the shed is my favourite place", "none"),
    ("Radio", "I have had enough of that radio", "turn off the Radio"),
    ("Side Gate", "might the dog get out by the side gate", "is the Side Gate open"),
    ("", "there is no butter left", "add butter to the shopping list"),
    ("Den Lamp, Den Curtains", "the sun is in my eyes in the den", "close the Den Curtains"),
    ("", "what is the capital of Peru", "none"),
    ("", "buzz me when five minutes are up", "set a timer for 5 minutes"),
    ("Cellar Temperature", "how are things in the cellar", "what is the Cellar Temperature"),
)
_OPENINGS = "turn on|turn off|open|close|lock|start|stop|resume|set|add|is|are|what"
_COMMAND = f"({_OPENINGS}) [A-Za-z0-9 ]{{3,50}}"
_SCHEMA = {
    "type": "object",
    "properties": {"say": {"type": "string", "pattern": f"^(none|{_COMMAND})$"}},
    "required": ["say"],
    "additionalProperties": False,
}


class Rewriting:
    """One short call, with an opening that never changes. Its guess is only ever offered."""

    def __init__(self, chain: Chain, understanding: Understanding) -> None:
        self._chain = chain
        self._understanding = understanding

    async def respond(self, turn: Turn) -> bool:
        """Offer the command that a sentence seems to be, if a small model is next in line."""
        origin, chain = turn.request.origin, self._chain
        first = next((link for link in chain.order(turn.route) if not chain.problem(link)), None)
        english = base_language(origin.language or turn.language) == ENGLISH
        fits = turn.declined and origin.present and english and len(turn.heard) <= MAX_CHARS
        if not (fits and first and first.small) or turn.tools.basis is Basis.DOUBTED:
            return False
        view = replace(self._understanding.situation(origin), local=turn.route.local)
        with suppress(HestiaError):
            if not (plain := await self._rewrite(turn, view)):
                return False
            _, choice = await self._understanding.choose(plain, view)
            # It swaps one question for another, whose true answer would mislead.
            if isinstance(step := choice.outcome, Step) and not step.reads:
                await view.home.review(step.actions, origin, Basis.PROPOSED)  # Nothing sensitive.
                question = turn.phrases.say("small_model.offer", command=plain)
                await turn.ask(question, Pending(partial(take, step, choice.meaning)))
                return True
        return False

    async def _rewrite(self, turn: Turn, view: Situation) -> str | None:
        likely = rank(
            turn.heard, view.index, view.room, turn.conversation.context.subjects, SHORTLIST
        )
        messages: list[Message] = [{"role": "system", "content": _RULES}]
        for devices, said, plain in _EXAMPLES:
            answer = json.dumps({"say": plain})
            messages += [_request(devices, said), {"role": "assistant", "content": answer}]
        messages.append(_request(", ".join(view.state(key).name for key in likely), turn.heard))
        turn.used_model = True
        completion = await self._chain.complete(
            messages, (), unheard, schema=_SCHEMA, route=turn.route
        )
        with suppress(ValueError, KeyError, TypeError):
            plain = str(json.loads(completion.text)["say"])
            return plain if re.fullmatch(_COMMAND, plain) else None  # Not every server holds to it.
        return None


def _request(devices: str, said: str) -> Message:
    return {"role": "user", "content": f"Devices: {devices}\nSaid: {said}"}
