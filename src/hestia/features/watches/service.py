"""Set, list and cancel watches, whoever compiled them: the reflex, a model or a bundle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hestia.errors import RefusedError
from hestia.features.watches import wording as watch_wording
from hestia.features.watches.life_safety import is_life_safety
from hestia.features.watches.tracking import Look, first_marks
from hestia.home.actions import Action, Basis
from hestia.home.home import Home
from hestia.home.house import House, State
from hestia.home.policy import ConfirmationNeededError, Policy
from hestia.home.scrub import scrub
from hestia.origin import Origin
from hestia.reflex.language import ENGLISH
from hestia.reflex.resolve.checks import SUN
from hestia.replies.phrases import phrases_for
from hestia.wake.asker import MAX_NAMED, Asker
from hestia.wake.errors import WakeError
from hestia.wake.people import People
from hestia.wake.rules import NO_READING, Rule
from hestia.wake.wakes import Call
from hestia.wake.watches import Marks, Watch, Watches
from hestia.wake.wording import listed
from hestia.wake.zones import Zone


@dataclass(frozen=True, slots=True)
class Draft:
    """A watch that the policy allows, and that is not stored yet."""

    watch: Watch
    asks: bool = False
    """Whether it needs a person's yes."""
    needs_pin: bool = False
    warning: str = ""

    @property
    def question(self) -> str:
        """Return the question to which a yes means this watch."""
        return f"{self.warning} Shall I {self.watch.summary}?".lstrip()


def seen(policy: Policy, house: House, entity_id: str) -> State | None:
    """Return an entity's state, if a watch may read it."""
    allowed = policy.sees(house, entity_id) or (entity_id == SUN and not policy.excludes(SUN))
    return house.states.get(entity_id) if allowed else None


@dataclass(frozen=True, slots=True)
class WatchDesk:
    """The way into the stored watches."""

    watches: Watches
    home: Home
    zone: Zone
    people: People
    asker: Callable[[Origin], Asker]
    last_resort: str
    """Where an alert goes if it has no chat, and none is bound."""
    with_obstacle: Callable[[str], str]
    """Adds a warning to a reply if no process runs the watches."""

    async def draft(self, rule: Rule, origin: Origin, basis: Basis) -> Draft:
        """Put a new watch to the policy. Raises a `HestiaError` that says what is in the way."""
        if not origin.present:
            raise RefusedError("unattended", "Only a person can set a watch.")
        watch = Watch(rule, destination=self.asker(origin).elsewhere, origin=origin)
        return await self.review(watch, origin, basis)

    async def review(self, watch: Watch, origin: Origin, basis: Basis) -> Draft:
        """Do as `draft` does for a watch that exists already, and is to run again."""
        house, rule = await self.home.ready(), watch.rule
        for entity_id in rule.watched:
            if seen(self.home.policy, house, entity_id) is None:
                self.home.policy.read(house, entity_id)
        if any(scrub(call.data) != call.data for call in rule.calls):
            raise WakeError("A watch cannot keep a code or a token. Use a script that holds it.")
        actions = [Action(c.domain, c.service, c.entity_ids, c.data) for c in rule.calls]
        # As confirmed, which only spells out the targets: an area may gain a lock later.
        reviews = await self.home.review(actions, origin, Basis.CONFIRMED)
        if any(review.reads_only for review in reviews):
            raise WakeError("That service only fetches data, so a watch has no use for it.")
        spelt_out = (review.action for review in reviews)
        calls = [Call(a.domain, a.service, a.entity_ids, dict(a.data)) for a in spelt_out]
        rule = Rule.from_data({**dict(rule), "calls": calls})
        summary = watch_wording.summary(rule, house, await self.zone())
        watch = replace(watch, rule=rule, summary=summary, paused=False, confirmed=False)
        try:
            # Never as stated: nobody will be there when it runs.
            self.home.policy.authorise(reviews, origin, Basis.PROPOSED)
        except ConfirmationNeededError as needed:
            return Draft(replace(watch, confirmed=True), True, needed.needs_pin, _warning(needed))
        return Draft(watch, asks=basis is Basis.DOUBTED)

    async def keep(self, draft: Draft) -> tuple[Watch, str]:
        """Store a watch, and return it with its read-back. Asking again only resumes it."""
        watch, house = draft.watch, await self.home.ready()
        stored = await self.watches.all()
        twins = [each for each in stored if _identity(each) == _identity(watch)]
        if active := next((each for each in twins if not each.paused), None):
            return active, f"That is set already. I'll {watch.summary}."
        if twins and all(each.id != watch.id for each in stored):
            watch = replace(watch, id=twins[0].id)
        state = partial(seen, self.home.policy, house)
        marks = first_marks(watch.rule, Look(self.watches.queue.clock(), await self.zone(), state))
        watch = await self.watches.save(watch, marks)
        once = ", just the once" if watch.rule.calls and not watch.rule.standing else ""
        remarks = [f"I'll {watch.summary}{once}.", *_as_it_stands(watch.rule, marks, house)]
        if watch.destination is None and (watch.rule.note or not watch.rule.calls):
            bound = await self.watches.queue.bound(watch.origin)
            remarks.append(f"It will go to {bound or self.last_resort}.")
        return watch, self.with_obstacle(" ".join(remarks))

    async def shown_to(self, origin: Origin) -> list[Watch]:
        """Return the watches that an origin may know of, without the text that it may not read."""
        asker = self.asker(origin)
        return [
            each
            if asker.may_read(each)
            else replace(each, summary=f"keep a private watch for {asker.whose(each) or 'you'}")
            for each in await self.watches.all()
            if asker.may_remove(each)
        ]

    async def cancel(
        self, watches: Sequence[Watch], origin: Origin, *, bulk: bool, ask: bool | None = None
    ) -> str:
        """Cancel watches, but in `bulk` none that guards lives. Raises `AskFirstError`."""
        house = self.home.last_house or await self.home.ready()
        vital = [each for each in watches if is_life_safety(each.rule, house.states.get)]
        stays = ""
        if vital and (bulk or len(watches) > 1):
            watches = [each for each in watches if each not in vital]
            stays = f"I'll still {listed([*map(str, vital)])}. To end that, cancel it by name."
            if not watches:
                return stays
        elif vital and ask is None:
            ask = True

        async def proceed() -> str:
            count = await self.watches.remove([each.id for each in watches])
            if count == 1 and len(watches) == 1 and watches[0].summary:
                return f"I will no longer {watches[0]}. {stays}".strip()
            done = f"Cancelled {counted(count)}." if count else "That watch is over."
            return f"{done} {stays}".strip()

        asker = self.asker(origin)
        names = [self.name(each, origin) for each in watches[:MAX_NAMED]]
        names += [f"{len(watches) - MAX_NAMED} more"] * (len(watches) > MAX_NAMED)
        question = f"Shall I cancel {listed(names)} for good?"
        return await asker.remove(watches, question, proceed, ask=ask)

    def name(self, watch: Watch, origin: Origin) -> str:
        """Return what to call a watch in a question."""
        asker = self.asker(origin)
        whose = f"{owner}'s" if (owner := asker.whose(watch)) else "the"
        return f"{whose} watch to {watch}" if asker.may_read(watch) else f"{whose} private watch"


def counted(count: int) -> str:
    """Return "1 watch" or "2 watches"."""
    return f"{count} watch{'es' * (count != 1)}"


def _identity(watch: Watch) -> object:
    return watch.rule, watch.destination, watch.origin and watch.origin.owner


def _warning(needed: ConfirmationNeededError) -> str:
    named = {key for action in needed.actions for key in action.entity_ids}
    inside = any(k not in named or k.startswith(("scene.", "script.")) for k in needed.sensitive)
    hidden = f"{phrases_for(ENGLISH).say('exposes_hidden')} " if inside else ""
    return f"{hidden}I would not ask again at the time."


def _as_it_stands(rule: Rule, marks: Marks, house: House) -> list[str]:
    """Return what the person would otherwise find out by waiting in vain."""
    remarks = []
    tracks = zip(rule.tracks, marks.checks, strict=True)
    if holding := [(checks, mark) for checks, mark in tracks if mark.since is not None]:
        now = rule.model_copy(update={"for_s": 0})
        remarks += [watch_wording.fact(now, checks, house) for checks, _ in holding[:3]]
        spent = holding[0][1].spent
        remarks.append("I'll wait for the next time." if spent else "I'm counting from now.")
    for check in (*rule.checks, *rule.given):
        state = house.states.get(check.entity_id)
        if state and state.state in NO_READING and check.value(state) is None:
            name = watch_wording.name(check.entity_id, house)
            return [*remarks, f"I have no reading from {name} just now."]
    return remarks
