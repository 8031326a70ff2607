"""Set, list and cancel watches in plain sentences, with no model."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

from hestia.advice import Advice
from hestia.agent.acting import say_away
from hestia.agent.timers import say_or_ask
from hestia.agent.turn import Pending, Turn
from hestia.config import Settings
from hestia.errors import HestiaError, HomeUnreachableError, StoreError
from hestia.home.home import room_of
from hestia.home.house import House
from hestia.origin import TERMINAL, Origin
from hestia.reflex import followups
from hestia.reflex.courtesy import cores, without_fillers
from hestia.reflex.frames import frames
from hestia.reflex.index import Index
from hestia.reflex.lexicon import table
from hestia.reflex.orders import starts_a_command
from hestia.reflex.phrases import ENGLISH, base_language, phrases_for
from hestia.reflex.reading import Choice, Context, Declined, Question
from hestia.reflex.reflex import MAX_CHARS, Reflex
from hestia.reflex.view import View
from hestia.reflex.watches import Wanted, asks_to_be_told, may_be_a_watch, read_watch
from hestia.reflex.words import Sentence, Words, keys, read_sentence, terms
from hestia.tools.home import TOOLSET
from hestia.tools.watching import Draft, WatchDesk, counted
from hestia.wake.errors import WakeError
from hestia.wake.watches import Watch

MAX_SPOKEN = 8

_MINE = frozenset({"my", "i"})
_NOT_READ = (
    "I can't make a watch of that. It has to name something that is exposed to Assist, "
    'as in "tell me if the garage door stays open for ten minutes".'
)


class Cancel(NamedTuple):
    """A sentence that cancels watches, and the words that say which."""

    words: Words
    what: Words
    sure: bool
    """Whether it can mean nothing else, even if no watch fits."""


def asks_for_list(sentence: Sentence) -> bool:
    """Return whether a sentence asks what is being watched."""
    words = without_fillers(sentence.words, frozenset())
    if not words or sentence.quoted or not cores(words):
        return False
    return any(map(table("watches.talk.list").whole, (cores(words)[0].words, words)))


def read_cancel(sentence: Sentence) -> Cancel | None:
    """Return which watches a sentence would have cancelled."""
    words = without_fillers(sentence.words, frozenset())
    core = next(iter(cores(words)), None) if words and not sentence.quoted else None
    if core is None or (sentence.asks and not core.requested):
        return None
    sure = next(frames("watches.talk.cancel", core.words), None)
    if (slots := sure or next(frames("watches.talk.maybe_cancel", core.words), None)) is None:
        return None
    named = not table("watches.talk.names").words.isdisjoint(core.words)
    return Cancel(core.words, slots["what"], bool(sure) and named)


class WatchTalk:
    """Stands after the reflex for the home, which answers "tell me if the garage is open"."""

    def __init__(self, desk: WatchDesk, reflex: Reflex, settings: Settings) -> None:
        self._desk = desk
        self._reflex = reflex
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Handle a sentence that asks for a watch, or about those that are set."""
        sentence, house = self._sentence(turn), self._desk.home.last_house
        if sentence is None:
            return False
        if await self._manage(turn, sentence):
            return True
        if house is None or not may_be_a_watch(sentence.words):
            return False
        return await self._set(turn, self._view(turn, sentence, house))

    async def cancel_by_name(self, turn: Turn) -> bool:
        """Take "forget the garage watch", but only if there is such a watch."""
        sentence = self._sentence(turn)
        if sentence is None or table("watches.talk.names").words.isdisjoint(sentence.words):
            return False
        return await self._manage(turn, sentence, early=True)

    async def _manage(self, turn: Turn, sentence: Sentence, *, early: bool = False) -> bool:
        if not early and asks_for_list(sentence):
            asker = self._desk.asker(turn.request.origin)
            watches = await self._desk.shown_to(turn.request.origin)
            mine = not _MINE.isdisjoint(sentence.words)
            await turn.say(_listing([each for each in watches if not (mine and asker.whose(each))]))
            return True
        cancel = read_cancel(sentence)
        return cancel is not None and await self._cancel(turn, cancel, early=early)

    def _sentence(self, turn: Turn) -> Sentence | None:
        request, origin = turn.request, turn.request.origin
        on = self._settings.reflex.enabled and self._settings.agent.offers(origin.channel, TOOLSET)
        short = len(request.text) <= MAX_CHARS and not request.images
        english = base_language(origin.language) == ENGLISH
        return read_sentence(turn.heard) if on and short and english and origin.present else None

    def _view(self, turn: Turn, sentence: Sentence, house: House) -> View:
        origin = turn.request.origin
        return View(
            sentence,
            self._reflex.index(house),
            self._desk.home.policy,
            room_of(origin, house),
            turn.conversation.context,
            origin,
            turn.phrases,
            me=self._reflex.me(origin),
        )

    async def _settle(self, choice: Choice, turn: Turn) -> bool:
        """Read the earlier sentence again, if these words say which one it meant."""
        answer, house = self._sentence(turn), self._desk.home.last_house
        if answer is None or house is None or not answer.words:
            return False
        view = self._view(turn, answer, house)
        words = without_fillers(answer.words, view.index.vocabulary)
        words = words[table("watches.talk.introductions").skip(words) :] or words
        if not words or not (picked := followups.pick(words, choice, view)):
            return False
        settled = (*choice.settled, (choice.candidates, picked))
        return await self._set(
            turn, replace(view, sentence=read_sentence(choice.sentence), settled=settled)
        )

    async def _set(self, turn: Turn, view: View) -> bool:
        try:
            found = await wanted_in(self._desk, view)
            if found is None:
                if asks_to_be_told(view.sentence.words):
                    turn.declined = Declined("it does not read as a watch", _NOT_READ)
                return False
            if isinstance(found, Question):
                await turn.ask(found.text)
                if found.choice:
                    turn.conversation.next_up = partial(self._settle, found.choice)
                return True
            draft = await self._desk.draft(found.rule, turn.request.origin, found.basis)
            await (self._ask(turn, draft) if draft.asks else self._keep(turn, draft))
        except HomeUnreachableError as err:
            await say_away(turn, err)
        except StoreError:
            raise
        except HestiaError as err:
            await turn.say(f"I did not set that watch. {err}")
        return True

    async def _ask(self, turn: Turn, draft: Draft) -> None:
        pin = f" {turn.phrases.say('ask_pin')}" if draft.needs_pin else ""
        pending = Pending(lambda answer: self._keep(answer, draft), draft.needs_pin)
        await turn.ask(draft.question + pin, pending)

    async def _keep(self, turn: Turn, draft: Draft) -> None:
        watch, said = await self._desk.keep(draft)
        await turn.say(said)
        turn.subjects = tuple(check.entity_id for check in watch.rule.checks)
        turn.conversation.next_up = partial(self._take_back, watch)

    async def _take_back(self, watch: Watch, turn: Turn) -> bool:
        """Let "cancel that" or "undo" mean the watch, and not the last device that moved."""
        sentence = self._sentence(turn)
        words = without_fillers(sentence.words, frozenset()) if sentence else ()
        phrases = table("watches.talk.take_back")
        if not words or not any(phrases.whole(core.words) for core in cores(words)):
            return False
        await self._remove(turn, [watch], ask=False)
        return True

    async def _cancel(self, turn: Turn, cancel: Cancel, *, early: bool) -> bool:
        words, origin = cancel.words, turn.request.origin
        every = _says_all(cancel.what) or words[-1] in ("watches", "alerts")
        mine, asker = not {"my", "me"}.isdisjoint(words), self._desk.asker(origin)
        found = described(cancel.what, await self._desk.shown_to(origin))
        found = asker.meant(found, mine=mine, every=every)
        alert = not {"alert", "alerts"}.isdisjoint(words)
        hushes = alert and words[0] in table("watches.talk.hushes").words
        if len(found) == 1 or (found and every):
            unsure = hushes or (mine and not asker.owns(found[0]))
            await self._remove(turn, found, bulk=every, ask=unsure or None)
        elif found:
            choices = (f"{n}: {each}." for n, each in enumerate(found[:MAX_SPOKEN], 1))
            await turn.ask(f"I have {len(found)} like that. {' '.join(choices)} Which one, or all?")
            turn.conversation.next_up = partial(self._pick, found)
        elif cancel.sure and not early:
            await turn.say("I have no such watch.")
        else:
            return False
        return True

    async def _pick(self, watches: Sequence[Watch], turn: Turn) -> bool:
        """Take the answer to "Which one, or all?": a number, "all", or words that fit only one."""
        sentence = self._sentence(turn)
        if sentence is None or sentence.asks or not sentence.words:
            return False
        said = without_fillers(sentence.words, frozenset())
        said = said[table("watches.talk.picks").skip(said) :]
        said = said[: -1 if said[-1:] == ("one",) and len(said) > 1 else None]
        position = table("watches.talk.positions").whole(said)
        if table("commands.talk.pick_all").whole(said):
            picked = watches
        elif position:
            picked = watches[:MAX_SPOKEN][int(position) - 1 : int(position)]
        else:
            # A command such as "close the garage" may well use only words of one watch.
            fits = described(said, watches) if said and not starts_a_command(said) else []
            picked = fits if len(fits) == 1 else []
        if picked:
            await self._remove(turn, picked)
        return bool(picked)

    async def _remove(
        self, turn: Turn, watches: Sequence[Watch], *, bulk: bool = False, ask: bool | None = None
    ) -> None:
        await say_or_ask(turn, self._desk.cancel(watches, turn.request.origin, bulk=bulk, ask=ask))


class WatchNames:
    """Stands before memory, to which "forget" otherwise belongs."""

    def __init__(self, talk: WatchTalk) -> None:
        self._talk = talk

    async def respond(self, turn: Turn) -> bool:
        """Handle a sentence that cancels a watch which exists."""
        return await self._talk.cancel_by_name(turn)


async def draft_typed(desk: WatchDesk, text: str) -> Draft:
    """Return the watch in a sentence from the command line, which can mean nothing else."""
    house, policy, origin = await desk.home.ready(), desk.home.policy, Origin(TERMINAL)
    sentence, index = read_sentence(text[:MAX_CHARS]), Index(house, policy)
    view = View(sentence, index, policy, None, Context(), origin, phrases_for(ENGLISH))
    found = await wanted_in(desk, view) if len(text) <= MAX_CHARS else None
    if isinstance(found, Question):
        raise WakeError(f"{found.text} Write the sentence again with the name in it.")
    if found is None:
        raise WakeError(_NOT_READ)
    return await desk.draft(found.rule, origin, found.basis)


async def wanted_in(desk: WatchDesk, view: View) -> Wanted | Question | None:
    """Return the watch that a sentence asks for. Nothing is stored."""

    def person_named(name: str) -> str | None:
        person = desk.people.named(name)
        return person.person if person else None

    now = datetime.fromtimestamp(desk.watches.queue.clock(), await desk.zone())
    return read_watch(view, now, person_named)


def _says_all(words: Words) -> bool:
    return not table("watches.talk.all").words.isdisjoint(words)


def described(words: Words, watches: Sequence[Watch]) -> list[Watch]:
    """Return the watches that account for every word."""
    idle = table("watches.talk.all").words | table("watches.talk.idle").words
    wanted = set(keys(terms([word for word in words if word not in idle])))
    return [each for each in watches if wanted <= _terms_of(each)]


def _terms_of(watch: Watch) -> set[str]:
    """Return the terms by which a watch may be called."""
    ids = " ".join(watch.rule.entity_ids).replace(".", " ")
    found = set(keys(terms(read_sentence(f"{watch} {ids}").words)))
    return found | ({"done", "finish"} if "finished" in found else set())


def _listing(watches: Sequence[Watch]) -> str:
    if not watches:
        return "I am not watching anything."
    lines = [
        f"Paused: {each}." if each.paused else f"I'll {each}." for each in watches[:MAX_SPOKEN]
    ]
    if len(watches) > MAX_SPOKEN:
        lines.append(str(Advice.SEE_WATCHES))
    return " ".join([f"I have {counted(len(watches))}.", *lines])
