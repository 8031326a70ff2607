"""Set, list and cancel watches, whoever compiled them: a sentence, a model or a bundle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hestia.errors import HomeUnreachableError, RefusedError
from hestia.features.base import Revert, Shown
from hestia.features.proposals import Proposal
from hestia.features.routes import Routes, must_ask, to_actions, to_calls
from hestia.features.watches.tracking import Look, first_marks
from hestia.features.watches.watched_home import seen
from hestia.features.watches.wording import Wording, phrases_of
from hestia.home.actions import Basis
from hestia.home.home import Home
from hestia.home.house import House
from hestia.home.policy import ConfirmationNeededError
from hestia.home.scrub import scrub
from hestia.origin import MCP, TERMINAL, Origin
from hestia.reflex.resolve.detectors import is_life_safety
from hestia.replies.phrases import Phrases
from hestia.wake.asker import MAX_NAMED
from hestia.wake.errors import WakeError
from hestia.wake.rules import NO_READING, Rule
from hestia.wake.wakes import SATELLITE
from hestia.wake.watches import Marks, Watch, Watches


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
        question = phrases_of(self.watch.origin).say("watches.ask_set", summary=self.watch)
        return f"{self.warning} {question}".lstrip()


@dataclass(frozen=True, slots=True)
class WatchService:
    """The way into the stored watches. It decides who may see and cancel which."""

    store: Watches
    routes: Routes
    with_obstacle: Callable[[str], str]
    """Adds a warning to a reply if no process runs the watches."""

    @property
    def home(self) -> Home:
        """Return the home. Listing, pausing and cancelling need none."""
        if self.routes.home is None:
            raise HomeUnreachableError("A watch needs Home Assistant. Run `hestia setup`.")
        return self.routes.home

    async def draft(
        self,
        rule: Rule,
        caller: Origin,
        basis: Basis,
        *,
        answers: bool = False,
        obeys: bool = False,
    ) -> Draft:
        """Put a new watch to the policy. Raises a `HestiaError` that says what is in the way."""
        if not caller.present and caller.channel != MCP:
            raise RefusedError("unattended", phrases_of(caller).say("watches.only_a_person"))
        if is_life_safety(rule, (await self.home.ready()).states.get):
            rule = rule.model_copy(update={"standing": True})  # Burnt toast must not use it up.
        place = self.routes.back_to(caller)
        if rule.camera and place and place.channel == SATELLITE:
            place = None  # A speaker shows no picture.
        watch = Watch(rule, destination=place, origin=caller, answers=answers, obeys=obeys)
        return await self._review(watch, caller, basis)

    async def resume(self, watch: Watch, caller: Origin) -> Draft:
        """Put a paused watch to the policy. One from a bundle has no origin, and no trust."""
        calls = {(call.domain, call.service) for call in watch.rule.calls}
        announces = watch.origin and calls == {("assist_satellite", "announce")}
        return await self._review(watch, caller, Basis.DELIVERY if announces else Basis.STATED)

    async def find(self, key: str, caller: Origin) -> Watch:
        """Return the watch whose id begins so, if the caller may change it."""
        watch = await self.store.find(key)
        must_ask(self.routes.asker(caller), [watch], False)
        return watch

    async def pause(self, watch: Watch, caller: Origin) -> str:
        """Keep a watch, but stop it."""
        stored = await self.find(watch.id, caller)
        await self.store.save(replace(stored, paused=True, held=False))
        return phrases_of(caller).say("watches.paused", summary=watch)

    async def keep(self, draft: Draft) -> tuple[Watch, str, bool]:
        """Store or resume a watch. Return it, its read-back, and whether that changed anything."""
        phrases = phrases_of(draft.watch.origin)
        watch, house, rule = draft.watch, await self.home.ready(), draft.watch.rule
        stored, zone = await self.store.all(), await self.routes.zone()
        twins = [each for each in stored if _identity(each) == _identity(watch)]
        if active := next((each for each in twins if not (each.paused or each.held)), None):
            return active, phrases.say("watches.already", summary=watch), False
        if twins and all(each.id != watch.id for each in stored):
            watch = replace(watch, id=twins[0].id)
        state = partial(seen, self.home.policy, house)
        marks = first_marks(rule, Look(self.store.queue.clock(), zone, state))
        watch = await self.store.save(watch, marks)
        once = (rule.calls or watch.obeys) and not rule.standing
        key = "watches.will_once" if once else "watches.will"
        remarks = [
            phrases.say(key, summary=watch),
            *_as_it_stands(rule, marks, Wording(house, zone, phrases)),
        ]
        if watch.destination is None and (rule.note or not rule.calls):
            place = await self.store.queue.bound(watch.origin) or self.routes.last_resort(phrases)
            remarks.append(phrases.say("watches.goes_to", place=place))
            remarks += [phrases.say("cameras.where")] * bool(rule.camera)
        return watch, self.with_obstacle(" ".join(remarks)), True

    async def all(self, caller: Origin, *, mine: bool = False) -> list[Watch]:
        """Return the watches that a caller may know of, without the text that they may not read."""
        asker = self.routes.asker(caller)

        def shown(watch: Watch) -> Watch:
            key = "watches.private" if (owner := asker.whose(watch)) else "watches.private_own"
            return (
                watch
                if asker.may_read(watch)
                else replace(watch, summary=phrases_of(caller).part(key, name=owner))
            )

        known = filter(asker.may_remove, await self.store.all())
        return [shown(each) for each in known if not (mine and asker.whose(each))]

    async def cancel(
        self, watches: Sequence[Watch], caller: Origin, *, bulk: bool, ask: bool | None = False
    ) -> Proposal:
        """Return how to cancel watches, but in `bulk` none that guards lives."""
        phrases = phrases_of(caller)
        # Whoever has the terminal names one by its id, and may do so with the home away.
        by_id = caller.channel == TERMINAL and ask is None
        house = House() if by_id else self.home.last_house or await self.home.ready()
        vital = [each for each in watches if is_life_safety(each.rule, house.states.get)]
        stays = ""
        if vital and (bulk or len(watches) > 1):
            watches = [each for each in watches if each not in vital]
            stays, vital = (
                phrases.say("watches.stays", summary=phrases.join([*map(str, vital)])),
                [],
            )

        async def run() -> tuple[str, Revert | None]:
            ids = [each.id for each in watches]
            removed = [each for each in await self.store.all() if each.id in ids]
            if count := await self.store.remove(ids):
                said = phrases.say("watches.cancelled", count=count, summary=watches[0])
                if count == 1 and (len(watches) > 1 or not watches[0].summary):
                    said = phrases.say("watches.cancelled_one")
                # A sensitive one would need its yes again.
                final = any(each.confirmed for each in removed)
                return f"{said} {stays}".strip(), None if final else partial(self.restore, removed)
            return stays or phrases.say("watches.over"), None

        names = phrases.some(
            [self.name(each, caller) for each in watches], MAX_NAMED, "watches.more"
        )
        asks = watches and must_ask(self.routes.asker(caller), watches, ask or bool(vital) or None)
        question = phrases.say("watches.ask_cancel", names=names) if asks else ""
        shows: Shown = {"reading": "a request to cancel a watch", "fits": [*map(str, watches)]}
        return Proposal(run, question, shows=shows)

    async def take_back(self, watch: Watch, caller: Origin | None = None) -> str:
        """Remove a watch that has just been set. Its maker may be in a group or a room by now."""
        await self.store.remove([watch.id])
        readable = caller and self.routes.asker(caller).may_read(watch)
        key = "watches.cancelled" if readable else "watches.cancelled_one"
        return phrases_of(caller or watch.origin).say(key, count=1, summary=watch)

    def guards_lives(self, watch: Watch) -> bool:
        """Return whether a watch is for smoke, gas or the like, and so may not be muted."""
        house = self.home.last_house
        return house is None or is_life_safety(watch.rule, house.states.get)

    def name(self, watch: Watch, caller: Origin) -> str:
        """Return what to call a watch in a question."""
        asker = self.routes.asker(caller)
        kind = "open" if asker.may_read(watch) else "private"
        whose = "theirs" if (owner := asker.whose(watch)) else "ours"
        return phrases_of(caller).part(f"watches.names.{kind}_{whose}", name=owner, summary=watch)

    async def restore(self, watches: Sequence[Watch]) -> str:
        """Store watches as they were, for an undo."""
        for each in watches:
            await self.store.save(each)
        return phrases_of(watches[0].origin if watches else None).say(
            "watches.restored", count=len(watches)
        )

    async def _review(self, watch: Watch, caller: Origin, basis: Basis) -> Draft:
        phrases = phrases_of(caller)
        house, rule, policy = await self.home.ready(), watch.rule, self.home.policy
        for entity_id in rule.watched:
            if seen(policy, house, entity_id) is None:
                policy.read(house, entity_id)
        if any(scrub(call.data) != call.data for call in rule.calls):
            raise WakeError(phrases.say("watches.holds_code"))
        # As confirmed, which only spells out the targets: an area may gain a lock later.
        spelling = basis if basis is Basis.DELIVERY else Basis.CONFIRMED
        reviews = await self.home.review(to_actions(rule.calls), caller, spelling)
        if any(review.reads_only for review in reviews):
            raise WakeError(phrases.say("watches.only_fetches"))
        rule = Rule.from_data({**dict(rule), "calls": to_calls(each.action for each in reviews)})
        summary = Wording(house, await self.routes.zone(), phrases).summary(
            rule, answers=watch.answers, obeys=watch.obeys
        )
        watch = replace(
            watch, rule=rule, summary=summary, paused=False, confirmed=False, held=False
        )
        try:
            # Never as stated: nobody will be there when it runs.
            policy.authorise(reviews, caller, Basis.PROPOSED)
        except ConfirmationNeededError as needed:
            return Draft(
                replace(watch, confirmed=True), True, needed.needs_pin, warning_for(needed, phrases)
            )
        return Draft(watch, asks=basis is Basis.DOUBTED)


def _identity(watch: Watch) -> object:
    return watch.rule, watch.answers, watch.destination, watch.origin and watch.origin.owner


def warning_for(needed: ConfirmationNeededError, phrases: Phrases) -> str:
    """Return what a person should know before agreeing to calls that nobody will see made."""
    hidden = [phrases.say("exposes_hidden")] if needed.hides_more else []
    return " ".join([*hidden, phrases.say("watches.unasked")])


def _as_it_stands(rule: Rule, marks: Marks, wording: Wording) -> list[str]:
    """Return what the person would otherwise find out by waiting in vain."""
    phrases = wording.phrases
    remarks = []
    tracks = zip(rule.tracks, marks.checks, strict=True)
    holding = [(c, mark) for (half, c), mark in tracks if half is rule and mark.since is not None]
    if holding and not rule.early_s:
        now = rule.model_copy(update={"for_s": 0})
        remarks += [wording.fact(now, checks) for checks, _ in holding[:3]]
        remarks.append(
            phrases.say("watches.next_time" if holding[0][1].spent else "watches.counting")
        )
    for check in (*rule.checks, *rule.given):
        state = wording.house.states.get(check.entity_id)
        if state and state.state in NO_READING and check.value(state) is None:
            return [*remarks, phrases.say("watches.no_reading", name=wording.name(check.entity_id))]
    return remarks
