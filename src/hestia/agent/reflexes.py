"""Answer with the reflex, which needs no model."""

import re
from dataclasses import replace
from functools import partial

from hestia.agent.acting import act, say_away
from hestia.agent.causes import explain_since, explain_state
from hestia.agent.languages import is_held_back, languages_in, read_in
from hestia.agent.turn import Turn
from hestia.config import Settings
from hestia.errors import HomeUnreachableError
from hestia.home.actions import Basis
from hestia.home.home import Home, room_of
from hestia.home.house import House
from hestia.home.receipts import Report
from hestia.origin import HTTP
from hestia.reflex import wording
from hestia.reflex.reading import Answer, Declined, Plan, Question, Reading, Since, Why
from hestia.reflex.reflex import Reflex
from hestia.tools.home import TOOLSET

NO_REPLY = "NO_REPLY"
"""The reply that Home Assistant's integration turns into silence."""
ECHO_S = 30
MIN_ECHO_WORDS = 3


class HomeReflex:
    """Gives the reflex the live house, and carries out what it understood."""

    def __init__(self, home: Home, reflex: Reflex, settings: Settings) -> None:
        self._home = home
        self._reflex = reflex
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Handle a sentence that the reflex can account for in full."""
        request, origin = turn.request, turn.request.origin
        if not self._settings.agent.offers(origin.channel, TOOLSET):
            return False
        problem = None
        try:
            await self._home.ready()
        except HomeUnreachableError as err:
            problem = err
        # Old names still show whether a sentence is about the house. Old states are never spoken.
        house = self._home.last_house
        languages = languages_in(turn, house, self._reflex)
        turn.language = languages[0]
        if house and self._settings.reflex.enabled and not request.images:
            context, room = turn.conversation.context, room_of(origin, house)
            read = partial(self._reflex.read, request.text, house, room, context)
            turn.language, reading = read_in(languages, read, origin)
            if not problem and isinstance(reading, Answer | Since | Why) and _reads_state(reading):
                try:
                    await self._home.current()
                except HomeUnreachableError as err:
                    problem = err
                turn.language, reading = read_in(languages, read, origin)
            turn.conversation.context = context.without_question()
            if problem and not isinstance(reading, Declined):
                await say_away(turn, problem)
                return True
            if await self._follow(turn, reading, house):
                return True
        # A wake or an event is worded by Hestia, so its "tomorrow" or "was" holds nothing back.
        if (origin.present or origin.channel == HTTP) and is_held_back(request.text, languages):
            turn.tools.basis = Basis.DOUBTED
        return False

    async def _follow(self, turn: Turn, reading: Reading, house: House) -> bool:
        match reading:
            case Declined():
                turn.declined = reading
                return False
            case Question():
                await turn.ask(reading.text)
                turn.conversation.context = replace(turn.conversation.context, question=reading)
            case Answer():
                await turn.say(reading.text)
                turn.subjects, turn.gist = reading.subjects, reading.gist
            case Why():
                cause = await explain_state(self._home, house, house.states[reading.entity_id])
                await turn.say(f"{reading.fact} {cause}")
                turn.subjects = (reading.entity_id,)
            case Since():
                await turn.say(await explain_since(self._home, house, reading))
                turn.subjects = reading.subjects
            case Plan():
                return await self._carry_out(turn, reading, house)
        return True

    async def _carry_out(self, turn: Turn, plan: Plan, house: House) -> bool:
        turn.gist = plan.gist
        reports = await act(turn, self._home, plan.actions, plan.basis)
        if reports is None:
            return True
        told = plan.tell(reports) if plan.tell and all(each.ok for each in reports) else None
        if isinstance(told, Plan | Declined):
            del turn.tools.reports[-len(reports) :]  # They only looked something up.
            return await self._follow(turn, told, house)
        await turn.say(
            self._short(turn, plan, reports) or told or wording.describe(reports, turn.phrases)
        )
        if plan.offer and turn.request.origin.present:
            await act(turn, self._home, plan.offer, Basis.DOUBTED)
        return True

    def _short(self, turn: Turn, plan: Plan, reports: list[Report]) -> str | None:
        """Return the brief or silent reply, if that is wanted and everything is really done."""
        style = self._settings.reflex.replies
        done = all(each.wrote and all(r.status.done for r in each.receipts) for each in reports)
        if style == "full" or not done or plan.offer:
            return None
        return (
            NO_REPLY
            if style == "silent" and turn.request.origin.spoken
            else turn.phrases.say("brief")
        )


def _reads_state(reading: Answer | Since | Why) -> bool:
    return not isinstance(reading, Answer) or bool(reading.subjects)


class Echoes:
    """Ignores a satellite that has heard Hestia's own reply. That is no request, and no consent."""

    async def respond(self, turn: Turn) -> bool:
        """Answer an echo with silence, and leave the conversation as it was."""
        conversation = turn.conversation
        if not turn.request.origin.spoken or conversation.idle_s > ECHO_S:
            return False
        heard, said = _plain(turn.request.text), _plain(conversation.last_reply)
        question = conversation.context.question or conversation.pending
        # "Which one: the lamp or the ceiling light?" may rightly be answered with its last words.
        whole = heard == said or (
            not question and said.endswith(f" {heard}") and len(heard) > len(said) / 2
        )
        if not whole or len(heard.split()) < MIN_ECHO_WORDS:
            return False
        conversation.pending = None
        await turn.say(NO_REPLY)
        turn.subjects, turn.gist = conversation.context.subjects, conversation.context.gist
        return True


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text[-2000:].lower()))
