"""Answer with no model: find what a sentence means, plan it, and take the step."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from hestia.agent.acting import say_away
from hestia.agent.languages import Languages, is_held_back, languages_of
from hestia.agent.turn import Pending, Turn
from hestia.config import Settings
from hestia.config.profiles import PHRASES_FILE
from hestia.errors import HomeUnreachableError
from hestia.features.acting import irreversible
from hestia.features.base import Asking, Planned, Situation, Step, UnfitError, carry_out
from hestia.features.phrases.service import Phrasebook
from hestia.features.planner import Choice, Planner
from hestia.home.actions import Basis
from hestia.home.home import Home, room_of
from hestia.home.house import House
from hestia.home.persons import Persons
from hestia.origin import HTTP, MCP, Origin
from hestia.reflex.english.memory import read_memory
from hestia.reflex.index import Index
from hestia.reflex.language import base_language
from hestia.reflex.meaning import Candidate, Intent, Meaning
from hestia.reflex.questions import Question, Response
from hestia.reflex.reflex import Reflex, parse
from hestia.reflex.taught import at_most
from hestia.reflex.view import Context
from hestia.wake.people import People

SPOKEN_CHARS_PER_S = 14
_NO_HOUSE = House()


class Understanding:
    """Takes every sentence that a parser can account for in full, and a feature can plan."""

    def __init__(
        self, planner: Planner, reflex: Reflex, home: Home | None, settings: Settings
    ) -> None:
        self.unprompted: Callable[[Turn], bool] = lambda _: False
        """Says whether Hestia itself started a turn."""
        self.routines: Callable[[], Collection[str]] = tuple
        """Returns the keys of the household's routines."""
        self.phrasebook = Phrasebook(settings.directory / PHRASES_FILE, self._understands)
        self.planner = planner
        self._reflex = reflex
        self._home = home
        self._settings = settings
        self._people = People(settings.wake.people, Persons(home))

    def situation(self, origin: Origin) -> Situation:
        """Return how things are for a speaker. While the link is down, the names are the last."""
        index = self._index()
        house = index.house
        return Situation(
            index=index,
            policy=self._reflex.policy,
            origin=origin,
            now=datetime.now(house.info.time_zone),
            room=room_of(origin, house),
            me=self._people.entity_of(origin),
            people=self._people.entities,
            routines=self.routines(),
            settings=self._settings,
            planner=self.planner,
            link=self._home,
        )

    def _index(self) -> Index:
        return self._reflex.index((self._home and self._home.last_house) or _NO_HOUSE)

    def languages(self, text: str, view: Situation) -> Languages:
        """Return the languages in which to read a text."""
        return languages_of(text, view.origin, view.index)

    async def choose(self, text: str, view: Situation) -> tuple[str | None, Choice]:
        """Return the first language in which a text is understood, or else the likeliest."""
        found = []
        for language in self.languages(text, view):
            origin = replace(view.origin, language=language)
            heard = replace(view, origin=origin)
            # Memory is no part of what `reflex.enabled` switches off.
            enabled = self._settings.reflex.enabled
            meanings = self._candidates(text, heard) if enabled else read_memory(text)
            found.append((language, await self.planner.choose(meanings, heard)))
            if not isinstance(found[-1][1].outcome, UnfitError):
                return found[-1]
        return found[0]

    def _candidates(self, text: str, view: Situation) -> Iterator[Candidate]:
        """Yield what a text may mean. What the household has taught comes first."""
        if view.origin.present and (meant := self.phrasebook.meant(text)):
            yield from self._taught(meant, view)
        yield from parse(text, view)

    async def plan_taught(self, text: str, view: Situation) -> Choice:
        """Plan a sentence that was stored, and that nobody has just said."""
        return await self.planner.choose(self._taught(text, view), view)

    def _taught(self, text: str, view: Situation) -> Iterator[Candidate]:
        # Whoever says a phrase may not know all that it does, so a door still needs a yes.
        for each in self._in_any_language(text, view):
            yield replace(each, meaning=at_most(Basis.INFERRED, each.meaning))

    def _in_any_language(self, text: str, view: Situation) -> Iterator[Candidate]:
        """Read a text in the speaker's language, then in the house's, then in English."""
        languages = (view.origin.language, view.house.info.language, None)
        for language in dict.fromkeys(map(base_language, languages)):
            own = language == base_language(view.origin.language)
            for each in parse(text, replace(view, origin=replace(view.origin, language=language))):
                yield each if own else replace(each, native=None)

    async def _understands(self, text: str, caller: Origin) -> bool:
        if self._home:
            await self._home.ready()
        view = self.situation(caller)
        choice = await self.planner.choose(self._in_any_language(text, view), view)
        return not isinstance(choice.outcome, UnfitError)

    async def respond(self, turn: Turn) -> bool:
        """Handle a sentence, or leave it to a model."""
        request, origin = turn.request, turn.request.origin
        if self._home:
            with suppress(HomeUnreachableError):
                await self._home.ready()
        languages = languages_of(request.text, origin, self._index())
        turn.language = languages[0]
        context = turn.conversation.context
        if not request.images and await self._understand(turn.heard, context, {}, turn):
            return True
        # A wake or an event is worded by Hestia, so its "tomorrow" or "was" holds nothing back.
        if (origin.present or origin.channel in (HTTP, MCP)) and is_held_back(
            request.text, languages
        ):
            turn.tools.basis = Basis.DOUBTED
        return False

    async def follow(self, meant: str, turn: Turn) -> bool:
        """Handle a sentence that stands for what was said, with the care due to a taught one."""
        return await self._understand(meant, Context(), {}, turn, said=False)

    async def _understand(
        self,
        text: str,
        context: Context,
        answers: Mapping[Hashable, Response],
        turn: Turn,
        *,
        said: bool = True,
    ) -> bool:
        change, opening = turn.conversation.change, turn.conversation.opening
        view = replace(
            self.situation(turn.request.origin),
            context=context,
            answers=answers,
            undo=change.undo if change else None,
            unprompted=self.unprompted(turn),
            responds=turn.conversation.opening is not None,
            speaking=_is_speaking(turn),
            tainted=turn.tools.tainted,
            local=turn.route.local,
            said=opening.text if opening else turn.conversation.last_reply,
        )
        try:
            if said:
                turn.language, choice = await self.choose(text, view)
            else:
                choice = await self.plan_taught(text, view)
        except HomeUnreachableError as err:
            await say_away(turn, err)
            return True
        outcome = choice.outcome
        turn.tools.reports += () if isinstance(outcome, UnfitError) else view.fetched
        match outcome:
            case Question():
                if outcome.outside:
                    turn.tools.admit_outside_text()

                async def answered(reply: Turn) -> None:
                    assert reply.response is not None
                    more = {**answers, outcome.key: reply.response}
                    if not await self._understand(text, context, more, reply, said=said):
                        reason = reply.declined and reply.declined.reply
                        await reply.say(reason or reply.phrases.say("unchanged"))

                await turn.ask(outcome.text, Pending(answered, question=outcome))
            case UnfitError() if turn.nearly:
                await turn.ask(turn.nearly.question.text, replace(turn.nearly, repeated=True))
            case UnfitError(sure=True, reply=str(reply)):
                turn.declined = outcome
                await turn.say(reply)
            case UnfitError():
                turn.declined = outcome if self._settings.reflex.enabled else None
                return False
            case _:
                courtesy = isinstance(choice.meaning, Intent)
                await take(outcome, context.gist if courtesy else choice.meaning, turn)
        return True


def _is_speaking(turn: Turn) -> bool:
    """Return whether an answer may still be heard. After a command, "stop" is for the device."""
    conversation = turn.conversation
    lasts_s = len(conversation.last_reply) / SPOKEN_CHARS_PER_S
    acted = conversation.change and conversation.change.at >= conversation.used_at - 1
    return turn.request.origin.spoken and not acted and conversation.idle_s < lasts_s + 2


async def take(planned: Planned, gist: Meaning | None, turn: Turn) -> None:
    """Take a step if there is one, say its result, and keep what the next turn may refer to."""
    try:
        result = await carry_out(planned)
    except HomeUnreachableError as err:
        await say_away(turn, err)
        return
    turn.tools.reports += result.reports
    if result.outside:
        turn.tools.admit_outside_text()
    turn.context = Context(
        result.subjects, result.things, gist, made=bool(result.undo and result.things)
    )
    turn.undo = result.undo
    changes = isinstance(planned, Step) and not planned.reads
    if changes and not (result.undo or result.reports or result.asks):
        turn.undo = irreversible
    await turn.say(result.text)
    if asks := result.asks:
        pending = Pending(partial(_go_on, asks, gist), asks.needs_pin, asks.question)
        pin = f" {turn.phrases.say('ask_pin')}" * asks.needs_pin
        await turn.ask(asks.question.text + pin, pending)


async def _go_on(asks: Asking, gist: Meaning | None, turn: Turn) -> None:
    assert turn.response is not None
    await take(asks.then(turn.response), gist, turn)
