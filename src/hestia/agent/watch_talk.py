"""Set, list and cancel watches in plain sentences, with no model."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hestia.advice import Advice
from hestia.agent.turn import Pending, Turn
from hestia.config import Settings
from hestia.errors import HestiaError, HomeUnreachableError, StoreError
from hestia.features.acting import show_calls
from hestia.features.base import Planned, Result, Shown, Situation, Step, UnfitError, confirm
from hestia.features.routes import to_actions, to_calls
from hestia.features.watches.service import Draft, WatchDesk, counted
from hestia.home.actions import Basis
from hestia.reflex.english.courtesy import cores, without_fillers
from hestia.reflex.english.frames import frames
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.english.watches import read_watch
from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Watch as Wanted
from hestia.reflex.questions import Option
from hestia.reflex.reflex import MAX_CHARS
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.view import Hearing, Thing
from hestia.reflex.words import Sentence, Words, keys, read_sentence, terms
from hestia.tools.home import TOOLSET
from hestia.wake.errors import AskFirstError, WakeError
from hestia.wake.rules import Rule
from hestia.wake.watches import Watch

MAX_SPOKEN = 8

_MINE = frozenset({"my", "i"})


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

    def __init__(self, desk: WatchDesk, settings: Settings) -> None:
        self._desk = desk
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Handle a sentence that asks for a watch, or about those that are set."""
        sentence = self._sentence(turn)
        return sentence is not None and await self._manage(turn, sentence)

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

    async def plan(self, wanted: Wanted, view: Situation) -> Planned:
        """Plan to set a watch."""
        try:
            draft = await draft_of(self._desk, wanted, view)
        except (HomeUnreachableError, StoreError):
            raise
        except HestiaError as err:
            reply = view.phrases.say("watches.cannot", name=str(err))
            raise UnfitError(str(err), reply, sure=True) from err
        rule = draft.watch.rule
        shows: Shown = {
            "reading": f"a watch that {'stands' if rule.standing else 'fires once'}",
            "rule": draft.watch.summary,
            "reads": sorted(rule.watched),
            **({"calls": show_calls(to_actions(rule.calls))} if rule.calls else {}),
            "policy": "would be set",
        }
        step = Step(partial(self._keep, draft), shows)
        return confirm(draft.question, step, needs_pin=draft.needs_pin) if draft.asks else step

    async def _keep(self, draft: Draft) -> Result:
        watch, said = await self._desk.keep(draft)

        async def undo(view: Situation) -> Step:
            async def run() -> Result:
                return Result(await self._desk.cancel([watch], view.origin, bulk=False, ask=False))

            return Step(run)

        subjects = tuple(check.entity_id for check in watch.rule.checks)
        return Result(said, subjects, (Thing("watch", watch.id),), undo=undo)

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


async def draft_typed(desk: WatchDesk, text: str, view: Situation) -> Draft:
    """Return the watch in a sentence from the command line, which can mean nothing else."""
    try:
        wanted = read_watch(Hearing.of(text, view)) if len(text) <= MAX_CHARS else None
        if wanted is None:
            raise WakeError(view.phrases.say("watches.unread"))
        return await draft_of(desk, wanted, view)
    except UnclearError as unclear:
        question = view.which(list(map(Option, unclear.candidates))).text
        raise WakeError(f"{question} Write the sentence again with the name in it.") from unclear


async def draft_of(desk: WatchDesk, wanted: Wanted, view: Situation) -> Draft:
    """Return a watch that the policy allows. Nothing is stored."""
    rule, basis = await rule_of(wanted, view)
    return await desk.draft(rule, view.origin, basis)


async def rule_of(wanted: Wanted, view: Situation) -> tuple[Rule, Basis]:
    """Return a watch's rule with the calls of its deed, and how plainly those were asked for."""
    rule, basis = wanted.rule, Basis.STATED
    if wanted.deed:
        watched = tuple(check.entity_id for check in rule.checks)
        about = view.about(watched) if wanted.about_condition else view
        step = await replace(about, deferred=True).plan(wanted.deed)
        if not isinstance(step, Step) or not step.actions or step.basis is Basis.DELIVERY:
            raise UnfitError
        rule = Rule.from_data({**dict(rule), "calls": to_calls(step.actions)})
        basis = Basis.DOUBTED if step.basis is Basis.DOUBTED else Basis.INFERRED
    return rule, basis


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


async def say_or_ask(turn: Turn, removal: Awaitable[str]) -> None:
    """Say what was removed, or ask the question that has to come first."""

    async def agreed(proceed: Callable[[], Awaitable[str]], answer: Turn) -> None:
        await answer.say(await proceed())

    try:
        await turn.say(await removal)
    except AskFirstError as needed:
        await turn.ask(str(needed), Pending(partial(agreed, needed.proceed)))
