"""Memory in a turn: the sentences that need no model, `/memory`, and what a prompt recalls."""

import logging
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hestia.agent.pin import HIDDEN
from hestia.agent.turn import Pending, Turn
from hestia.config.agent import AgentSettings
from hestia.errors import HestiaError
from hestia.memory.facts import Fact, Target, owner_of, reader_of
from hestia.memory.files import within
from hestia.memory.memory import MAX_CANDIDATES, Memory, matches
from hestia.memory.terms import names, terms
from hestia.reflex.reminders import read_wish
from hestia.tools.memory import MAX_LISTED_CHARS, TOOLSET, admit, quoted
from hestia.tools.outside import clean
from hestia.wake.wording import listed

_LOGGER = logging.getLogger(__name__)

MAX_RECALLED = 5
MAX_RECALLED_CHARS = 4000
MAX_TOLD = 5
MAX_LISTED = 50
MAX_SENTENCE_CHARS = 10_000


def _sentence(pattern: str) -> re.Pattern[str]:
    polite = r"(?:(?:hey|ok|okay|hestia|please|also|and|(?:can|could|will|would) you)[, ]+){0,4}"
    return re.compile(polite + pattern, re.IGNORECASE | re.DOTALL)


# "Remember to" is a reminder, and "remember when" is a question.
_REMEMBER = _sentence(
    r"(?:remember|(?:don['’]?t|do not|never) forget|keep in mind)"
    r"(?P<all>,? for (?:everyone|everybody|the (?:household|family|house)))?"
    r"(?:,? that[,:]? |(?: this)?: ?|,? (?=(?:i|we|my|our|the)\b.* (?:is|are)\b|(?:i|we)\b))"
    r"(?P<rest>.+)"
)
_FORGET = _sentence(
    r"forget (?:(?P<all>everything|all)(?: you (?:know|remember))?(?: about |$)"
    r"|(?:what i (?:said|told you) )?about |that )?(?P<rest>.*)"
)
_RECALL = _sentence(
    r"(?:what (?:do|can) you (?:remember|recall)|tell me what you remember"
    r"|(?P<loose>what do you know(?= about )|do you remember(?= \w)))"
    r"(?: (?:anything )?about| (?=$))?(?P<rest>\b.*)"
)
_ASKS = _sentence(r"(?<=you )(?:please )?(?:remember|forget)")
_FIRST_PERSON = re.compile(r"\b(i|my|me|mine)\b", re.IGNORECASE)
_ANOTHER_CLAUSE = re.compile(r"[,;.] |\b(and|then|but|just)\b", re.IGNORECASE)
_CODE = re.compile(r"\b(pass(word|phrase|code)|code|wi-?fi)", re.IGNORECASE)
_HEADINGS = {Target.MEMORY: "Your notes:", Target.USER: "About the user:"}


class Remember(NamedTuple):
    """A fact to keep."""

    text: str
    for_all: bool


class Forget(NamedTuple):
    """The words of one fact, or of `every` fact, to remove."""

    text: str
    every: bool


class Recall(NamedTuple):
    """A question for memory. A loose one may be about the world, or the conversation."""

    subject: str
    loose: bool


def read_memory(sentence: str) -> Remember | Forget | Recall | None:
    """Return what a sentence asks of memory."""
    if len(sentence) > MAX_SENTENCE_CHARS:
        return None
    text = " ".join(sentence.split())
    # "Remember that we went to Rome?" asks for nothing, but "could you remember" does.
    wonders = text.endswith("?") and not _ASKS.match(text)
    if match := _REMEMBER.fullmatch(text):
        fact = _stated(match["rest"])
        return Remember(fact, bool(match["all"])) if terms(fact) and not wonders else None
    if match := _FORGET.fullmatch(_trimmed(text)):
        # "Forget it" takes back a request.
        meant = (match["all"] or terms(match["rest"])) and not wonders
        return Forget(match["rest"], bool(match["all"])) if meant else None
    if match := _RECALL.fullmatch(_trimmed(text)):
        return Recall(match["rest"].strip(), bool(match["loose"]))
    return None


class Remembering:
    """Answers "remember that", "forget" and "what do you remember about"."""

    def __init__(self, memory: Memory, settings: AgentSettings) -> None:
        self._memory = memory
        self._settings = settings

    async def respond(self, turn: Turn) -> bool:
        """Take a sentence about memory."""
        if not self._offered(turn) or turn.tools.tainted:
            return False
        match read_memory(turn.heard):
            case Remember(text, for_all):
                return await self._remember(turn, text, for_all=for_all)
            case Forget(text, every):
                return await self._forget(turn, text, every=every)
            case Recall(subject, loose):
                return await self._recall(turn, subject, loose=loose)
        return False

    async def command(self, turn: Turn, query: str) -> None:
        """Show what this conversation may see of memory, or search it."""
        if not self._offered(turn):
            await turn.say("Memory is not switched on here.")
            return
        reader = reader_of(turn.request.origin)
        if query and query != "list":
            facts = await self._memory.search(query, reader)
        else:
            facts = await self._memory.listing(reader, MAX_LISTED + 1)
        admit(facts, turn.tools)
        lines = [f"{_line(fact)}{' (private)' if fact.owner else ''}" for fact in facts]
        lines = within(lines[:MAX_LISTED], MAX_LISTED_CHARS)
        if len(lines) < len(facts):
            lines += ["", "There is more. Search it with /memory WORDS."]
        await turn.say(
            "\n".join(lines) or f"I remember nothing {'about that' if query else 'yet'}."
        )

    async def at_hand(self, turn: Turn, toolsets: Collection[str]) -> str:
        """Return the part of the prompt that holds the files, and the person's own facts."""
        if not self._offered(turn):
            return ""
        try:
            facts = await self._memory.at_hand(reader_of(turn.request.origin))
        except HestiaError as err:
            _LOGGER.error("Memory is left out of the prompt. %s", err)
            return "Your memory cannot be read just now."
        groups: dict[str, list[str]] = {}
        for fact in facts:
            heading = "Private to this person:" if fact.owner else _HEADINGS[fact.target]
            groups.setdefault(heading, []).append(_line(fact))
        return "\n".join(line for heading, lines in groups.items() for line in (heading, *lines))

    async def recalled(self, turn: Turn, toolsets: Collection[str]) -> str:
        """Return the archived facts that share words with the request."""
        if not self._offered(turn):
            return ""
        reader = reader_of(turn.request.origin)
        try:
            facts = await self._memory.search(turn.heard[:MAX_SENTENCE_CHARS], reader)
            shown = set(await self._memory.at_hand(reader)) if facts else set()
        except HestiaError:
            return ""  # `at_hand` has logged why.
        # Outside text would leave an unattended turn unable to act, so it goes without.
        present = turn.request.origin.present
        facts = [fact for fact in facts if fact not in shown and (present or not fact.outside)]
        admit(facts[:MAX_RECALLED], turn.tools)
        lines = [_line(fact) for fact in facts[:MAX_RECALLED]]
        return "\n".join(("Recalled:", *within(lines, MAX_RECALLED_CHARS))) if lines else ""

    def _offered(self, turn: Turn) -> bool:
        return self._settings.offers(turn.request.origin.channel, TOOLSET)

    async def _remember(self, turn: Turn, text: str, *, for_all: bool) -> bool:
        origin = turn.request.origin
        if HIDDEN in text:
            await turn.say("That holds the PIN, which I never keep, so I remembered nothing.")
            return True
        owner = None if for_all else owner_of(origin)
        if owner is None and origin.user_name and _FIRST_PERSON.search(text):
            text = f"{text} (said by {origin.user_name})"
        fact = Fact(clean(text), self._memory.targets[0], owner)
        whose = ", just for you" if owner else " for everyone" if for_all else ""

        async def keep(answer: Turn) -> None:
            new = await self._memory.add(fact, origin)
            await answer.say(f"I'll remember that{whose}." if new else "I already know that.")

        if turn.route.local:
            question = "A remote model may later be shown what I remember. Should I keep it anyway?"
            await turn.ask(question, Pending(keep))
        else:
            await keep(turn)
        return True

    async def _forget(self, turn: Turn, text: str, *, every: bool) -> bool:
        if every and not terms(text):
            await turn.say("Tell me what to forget: say “forget everything about” and a subject.")
            return True
        origin = turn.request.origin
        facts = await self._memory.matching(text, reader_of(origin))
        admit(facts, turn.tools)
        if len(facts) > 1 and _FIRST_PERSON.search(text):
            facts = [f for f in facts if await self._memory.caution([f], origin) is None] or facts
        caution = await self._memory.caution(facts, origin)

        async def forget(answer: Turn) -> None:
            await self._memory.remove(facts, origin, confirmed=answer is not turn)
            await answer.say(f"I've forgotten {_told(facts)}.")

        named = len(facts) == 1 and names(text, facts[0].text)
        if named and (caution is None or not origin.present):
            await forget(turn)
        elif len(facts) == 1 and origin.present:
            found = f"{'I remember' if named else 'The nearest is'} {_told(facts)}"
            await turn.ask(f"{found}. {caution or ''}Should I forget that?", Pending(forget))
        elif facts and every and origin.present and len(facts) < MAX_CANDIDATES:
            question = f"I remember {_told(facts)}. {caution}Should I forget all {len(facts)}?"
            await turn.ask(question, Pending(forget))
        elif facts:
            await turn.say(
                f"That could be {_told(facts, 'or')}, so I forgot nothing. "
                "Say “forget” with more of its words."
            )
        elif _ANOTHER_CLAUSE.search(text) or read_wish(turn.heard):
            return False  # "Forget the pasta timer" cancels it.
        else:
            await turn.say("I remember nothing like that, so there was nothing to forget.")
        return True

    async def _recall(self, turn: Turn, subject: str, *, loose: bool) -> bool:
        reader = reader_of(turn.request.origin)
        if terms(subject):
            found = await self._memory.search(subject, reader)
            facts = matches(subject, found) or ([] if loose else found)
        elif loose and subject.lower() != "me":
            return False
        else:
            facts = await self._memory.listing(reader, MAX_CANDIDATES)
            facts = (subject and [fact for fact in facts if _is_personal(fact)]) or facts
        if facts:
            admit(facts[:MAX_TOLD], turn.tools)
            await turn.say(f"I remember {_told(facts)}.")
        elif not loose:
            await turn.say(f"I remember nothing {'about that' if subject else 'yet'}.")
        return bool(facts) or not loose


def _is_personal(fact: Fact) -> bool:
    return bool(fact.owner or fact.target is Target.USER or _FIRST_PERSON.search(fact.text))


def _trimmed(text: str) -> str:
    return re.sub(r"(?:, ?(?:thanks|thank you)|,? please)$", "", text.rstrip(" .!?"), flags=re.I)


def _stated(text: str) -> str:
    """Return a fact without the sentence's ending, unless that may be a part of it."""
    *_, last = text.split() or [""]
    ordinary = re.fullmatch(r"[^\W\d_]*[.!?]*", last) and not _CODE.search(text)
    text = text.rstrip(" .!?" if ordinary else " .?")
    return re.sub(r", ?(?:thanks|thank you|please)!?$", "", text, flags=re.IGNORECASE)


def _line(fact: Fact) -> str:
    return f"- {' '.join(clean(fact.text).split())}"


def _told(facts: Sequence[Fact], word: str = "and") -> str:
    items = [quoted(" ".join(fact.text.split())) for fact in facts[:MAX_TOLD]]
    if len(facts) > MAX_TOLD:
        items.append("more" if len(facts) >= MAX_CANDIDATES else f"{len(facts) - MAX_TOLD} more")
    return listed(items, word)
