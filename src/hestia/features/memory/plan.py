"""Remember, forget and recall, with no model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from hestia.features.acting import taking_back
from hestia.features.base import Feature, Planned, Result, Situation, Step, UnfitError, confirm
from hestia.features.memory.service import MAX_CANDIDATES, TOOLSET, Memory, matches
from hestia.features.memory.wording import told
from hestia.memory.facts import Fact, Target, owner_of
from hestia.memory.terms import is_first_person, names, terms
from hestia.origin import HTTP
from hestia.reflex.language import listed
from hestia.reflex.meaning import Forget, Recall, Remember
from hestia.reflex.view import Thing
from hestia.tools.outside import clean
from hestia.wake.people import People

FACT = "fact"


class MemoryPlans:
    """Plans for the speaker's own words. Outside text reaches memory only through the tool."""

    def __init__(self, memory: Memory, hidden_pin: str) -> None:
        """`hidden_pin` is what stands in a sentence where the PIN was said."""
        self._memory = memory
        self._hidden_pin = hidden_pin
        self.feature = Feature(
            {Remember: self.remember, Forget: self.forget, Recall: self.recall}, TOOLSET
        )

    async def remember(self, asked: Remember, view: Situation) -> Planned:
        """Plan to keep a fact: for the speaker in a private chat, and else for the household."""
        origin, say, text = view.origin, view.phrases.say, asked.text
        if view.tainted:
            raise UnfitError
        if self._hidden_pin in text:
            return Result(say("memory.holds_pin"))
        owner = None if asked.for_all else owner_of(origin)
        if owner is None and origin.user_name and asked.mine:
            text = view.phrases.part("memory.said_by", fact=text, name=origin.user_name)
        fact = Fact(clean(text), self._memory.targets[0], owner)

        async def keep() -> Result:
            if not await self._memory.add(fact, origin):
                return Result(say("memory.known"))
            key = "kept_private" if owner else "kept_for_all" if asked.for_all else "kept"
            undo = taking_back([partial(self._memory.take_back, fact, origin)])
            return Result(say(f"memory.{key}"), things=(Thing(FACT, fact.text),), undo=undo)

        step = Step(keep, {"reading": "something to remember", "fact": fact.text})
        return confirm(say("memory.ask_remote"), step) if view.local else step

    async def forget(self, asked: Forget, view: Situation) -> Planned:
        """Plan to forget the one fact that some words name. Anything less sure takes a yes."""
        origin, say = view.origin, view.phrases.say
        if view.tainted:
            raise UnfitError
        if asked.whose:
            return await self._forget_private(asked.whose, view)
        if asked.every and not asked.about:
            return Result(say("memory.forget_what"))
        facts = await self._meant(asked, view)
        caution = await self._memory.caution(facts, origin)
        them = told(facts, view.phrases)
        outside = any(fact.outside for fact in facts)
        done = Result(say("memory.forgotten", facts=them), outside=outside)
        step = self._removal(facts, done, view, [fact.text for fact in facts])
        named = len(facts) == 1 and bool(asked.about) and names(asked.about, facts[0].text)
        if named and caution is None:
            return step
        if len(facts) == 1 and origin.present:
            found = say(
                "memory.recalled" if named or not asked.about else "memory.nearest", facts=them
            )
            question = found, caution, say("memory.ask_forget")
        elif asked.every and origin.present and len(facts) < MAX_CANDIDATES:
            found = say("memory.recalled", facts=them)
            question = found, caution, say("memory.ask_forget_all", count=len(facts))
        elif named:
            return Result(f"{caution} {say('memory.needs_yes')}")
        else:
            rivals = told(facts, view.phrases, "or")
            return Result(say("memory.several", facts=rivals), outside=outside)
        text = " ".join(filter(None, question))
        return replace(confirm(text, step), outside=outside)

    async def recall(self, asked: Recall, view: Situation) -> Result:
        """Read back what matches. A loose question that nothing answers is left to a model."""
        if asked.asked:
            found = await self._memory.matching(asked.about, view.origin)
            facts = _answers(asked.about, found, view.origin.language)
        elif asked.about:
            found = await self._memory.search(asked.about, view.origin)
            facts = matches(asked.about, found) or ([] if asked.loose else found)
        else:
            facts = await self._memory.listing(view.origin, MAX_CANDIDATES)
            facts = [fact for fact in facts if asked.mine and _is_personal(fact)] or facts
        if not facts and asked.asked:
            raise UnfitError
        if not facts and asked.loose:
            raise UnfitError("no fact answers it")
        if not facts:
            key = "nothing_about" if asked.about or asked.mine else "nothing"
            return Result(view.phrases.say(f"memory.{key}"))
        return Result(
            view.phrases.say("memory.recalled", facts=told(facts, view.phrases)),
            things=tuple(Thing(FACT, fact.text) for fact in facts),
            outside=any(fact.outside for fact in facts),
        )

    async def _meant(self, asked: Forget, view: Situation) -> list[Fact]:
        origin, it = view.origin, [each.id for each in view.context.things if each.kind == FACT]
        if not asked.about and (view.context.made or len(it) != 1):
            raise UnfitError  # What has just been made is for `Undo` to take back.
        if not (facts := await self._memory.matching(asked.about or it[0], origin)):
            reply = view.phrases.say("memory.nothing_like")
            raise UnfitError("no fact has those words", reply, sure=asked.sure)
        if len(facts) > 1 and asked.mine:
            return [f for f in facts if await self._memory.caution([f], origin) is None] or facts
        return facts

    async def _forget_private(self, name: str, view: Situation) -> Planned:
        """Go by the person alone. To match words would give a fact away to whoever guessed them."""
        say = view.phrases.say
        if not (facts := await self._memory.private_to(_accounts(name, view), view.origin)):
            return Result(say("memory.no_private", name=name))
        step = self._removal(facts, Result(say("memory.forgotten_private", name=name)), view, [])
        question = say("memory.ask_forget_private", name=name, count=len(facts))
        return confirm(question, step)

    def _removal(
        self, facts: Sequence[Fact], done: Result, view: Situation, shown: list[str]
    ) -> Step:
        async def run() -> Result:
            restore = await self._memory.remove(facts, view.origin, confirmed=True)
            return replace(done, undo=taking_back([restore]))

        return Step(run, {"reading": "a request to forget a fact", "fits": shown})


def _answers(question: str, facts: Sequence[Fact], language: str | None) -> list[Fact]:
    """Return the facts that are about what is asked. One that only mentions it is no answer."""
    articles = set(terms(" ".join(listed(language, "fillers"))))
    wanted = set(terms(question)) - articles
    telling = [fact for fact in facts if wanted and wanted < set(terms(fact.text))]
    # "The wifi password" is not "the guest wifi password", if both are known.
    leading = [
        fact
        for fact in telling
        if set([each for each in terms(fact.text) if each not in articles][: len(wanted)]) == wanted
    ]
    return leading or (telling if len(wanted) > 1 else [])


def _is_personal(fact: Fact) -> bool:
    return bool(fact.owner or fact.target is Target.USER or is_first_person(fact.text))


def _accounts(name: str, view: Situation) -> set[str]:
    """Return each form in which a person may own a fact, in lower case."""
    person = People(view.settings.wake.people).named(name)
    users = [
        state.attributes.get("user_id")
        for state in view.house.of_domain("person")
        if state.name.casefold() == name.casefold() or (person and person.person == state.entity_id)
    ]
    users += [name, person and (person.user or person.name)]
    accounts = [f"{HTTP}:{user}" for user in users if user]
    return {each.casefold() for each in (*accounts, *(person.chats if person else ()))}
