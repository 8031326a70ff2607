"""Hand a rule over to Home Assistant as an automation, which then runs without Hestia."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from hestia.errors import HestiaError, HomeUnreachableError
from hestia.features.base import (
    Feature,
    Planned,
    Result,
    Revert,
    Situation,
    Step,
    UnfitError,
    confirm,
)
from hestia.features.config_steps import config_step, config_undo, obstacle, reachable
from hestia.features.proposals import Proposal
from hestia.features.routes import must_ask, to_actions, to_calls
from hestia.features.timing import schedule_for
from hestia.features.watches.automation_config import Config, UnwritableError, of_rule, of_schedule
from hestia.features.watches.plan import WATCH, rule_of, terms_of
from hestia.features.watches.service import WatchService, warning_for
from hestia.features.watches.wording import Wording, phrases_of
from hestia.home.actions import Basis
from hestia.home.config_files import ConfigFile, ConfigFileError, is_own, own_id
from hestia.home.policy import ConfirmationNeededError
from hestia.origin import Origin
from hestia.reflex import meaning
from hestia.reflex.questions import Option
from hestia.reflex.reflex import parse
from hestia.reflex.view import Thing
from hestia.reflex.words import capitalised, keys, name_terms
from hestia.wake.errors import WakeError
from hestia.wake.wakes import Call, Kind, Wake
from hestia.wake.watches import Watch

MAX_ALIAS_CHARS = 200


@dataclass(frozen=True, slots=True)
class Automations:
    """Only an administrator may write one. Its read-back and its file come from one value."""

    service: WatchService

    async def draft(self, source: Watch | Wake, caller: Origin) -> Proposal:
        """Return how to write a watch or a repeating action. Raises `HestiaError`."""
        home, say = self.service.home, phrases_of(caller).say
        if not caller.manages_all:
            raise WakeError(say("config_files.needs_admin"))
        must_ask(self.service.routes.asker(caller), [source], False)  # type: ignore[type-var]
        await ConfigFile(home, "automation").check()
        try:
            summary, config, calls = await self._written(source, caller)
        except UnwritableError as err:
            raise WakeError(say("automations.unwritable")) from err
        parts = {key: config[key] for key in ("triggers", "conditions", "actions")}
        for verdict in (await home.query("validate_config", **parts)).values():
            if not verdict["valid"]:
                raise WakeError(say("config_files.refused", detail=verdict["error"]))
        warning, needs_pin = "", False
        try:  # Home Assistant takes any entity and any service. The policy takes only real ones.
            await home.review(to_actions(calls), caller, Basis.PROPOSED)
        except ConfirmationNeededError as needed:
            warning, needs_pin = warning_for(needed, phrases_of(caller)), needed.needs_pin
        alias = capitalised(summary)[:MAX_ALIAS_CHARS]
        body = {"alias": alias, "description": say("automations.description"), **config}
        question = f"{warning} {say('automations.ask', summary=summary)}".lstrip()
        return Proposal(lambda: self._write(body, source, caller), question, needs_pin)

    async def _written(
        self, source: Watch | Wake, caller: Origin
    ) -> tuple[str, Config, Sequence[Call]]:
        house, phrases = await self.service.home.ready(), phrases_of(caller)
        part = phrases.part
        if isinstance(source, Wake):
            config = of_schedule(source.repeat, source.calls, source.length_s)
            wording = Wording(house, await self.service.routes.zone(), phrases)
            deed, times = wording.deed(source.calls), wording.times
            if source.length_s:
                deed = part("watches.deed_for", deed=deed, duration=times.duration(source.length_s))
            when = source.repeat and times.repeat(source.repeat)
            return part("watches.summaries.act", deed=deed, when=when), config, source.calls
        if not source.rule.calls or source.rule.note:
            raise WakeError(phrases.say("automations.only_actions"))
        rule = source.rule.model_copy(update={"standing": True, "ends_at": None})
        watch = (await self.service.resume(replace(source, rule=rule), caller)).watch
        return watch.summary, of_rule(watch.rule, house), watch.rule.calls

    async def _write(
        self, body: Config, source: Watch | Wake, caller: Origin
    ) -> tuple[str, Revert]:
        file, store = ConfigFile(self.service.home, "automation"), self.service.store
        say = phrases_of(caller).say
        await file.add(body)
        # Or both would act.
        watches = [each for each in await store.all() if each.id == source.id]
        wakes = [each for each in await store.queue.waiting(Kind.ACTION) if each.id == source.id]
        await store.remove([each.id for each in watches])
        await store.queue.cancel([each.id for each in wakes])

        async def revert() -> str:
            try:
                await file.remove(own_id(body))
            except ConfigFileError as err:
                return say(err.phrase, **err.slots)
            await self.service.restore(watches)
            for wake in wakes:
                await store.queue.add(wake)
            return say("automations.taken_back" if watches or wakes else "automations.removed")

        return say("automations.written"), revert

    @property
    def feature(self) -> Feature:
        """Return the plans for a person's own sentences."""
        return Feature({"automate": self._plan, "remove_automation": _plan_removal})

    async def _plan(self, intent: meaning.Intent, view: Situation) -> Planned:
        slots = dict(intent.slots)
        try:
            rule = slots.get("rule")
            source = await (_new(rule, view) if rule else self._stored(slots.get("about"), view))
            proposal = await self.draft(source, view.origin)
        except HomeUnreachableError:
            raise
        except HestiaError as err:
            reply = obstacle(err, view) if isinstance(err, ConfigFileError) else str(err)
            raise UnfitError(str(err), reply, sure=True) from err
        step = config_step(proposal.result, view, {"reading": "an automation to write"})
        return confirm(proposal.question, step, needs_pin=proposal.needs_pin)

    async def _stored(self, about: str | None, view: Situation) -> Watch | Wake:
        """Return the rule that some words describe, or the one just spoken of, or the only one."""
        store, asker = self.service.store, self.service.routes.asker(view.origin)
        found: dict[Thing, tuple[Watch | Wake, str, Sequence[str]]] = {}
        for watch in filter(asker.may_read, await store.all()):
            found[Thing(WATCH, watch.id)] = watch, str(watch), terms_of(watch)
        for wake in await store.queue.waiting(Kind.ACTION):
            found[Thing("wake", wake.id)] = wake, wake.heading, keys(name_terms(wake.heading))
        said = set(keys(name_terms(about or "")))
        fitting = [thing for thing, (_, _, terms) in found.items() if said <= set(terms)]
        told = [thing for thing in fitting if thing in view.context.things]
        if not (fitting := told or fitting):
            raise UnfitError("no rule fits", view.phrases.say("automations.no_rule"))
        picked = view.pick([Option(thing.id, found[thing][1]) for thing in fitting])
        return next(found[thing][0] for thing in fitting if thing.id == picked)


async def _new(said: str, view: Situation) -> Watch | Wake:
    """Return what a sentence would store."""
    for wanted in (candidate.meaning for candidate in parse(said, view)):
        with suppress(UnfitError):
            if isinstance(wanted, meaning.Watch):
                return Watch((await rule_of(wanted, view))[0])
            if isinstance(wanted, meaning.Later) and wanted.start and not wanted.until:
                step = await replace(view, deferred=True).plan(wanted.meaning)
                # "At seven" is every day at seven.
                start = (
                    replace(wanted.start, every="day") if wanted.start.only_clock else wanted.start
                )
                if isinstance(step, Step) and step.actions and not start.vague:
                    calls, repeat = to_calls(step.actions), schedule_for(start, view, Kind.ACTION)
                    return Wake(
                        Kind.ACTION, 0, calls=calls, repeat=repeat, length_s=wanted.length_s or 0
                    )
    raise UnfitError("it is no rule", view.phrases.say("automations.unread"))


async def _plan_removal(intent: meaning.Intent, view: Situation) -> Planned:
    """Plan to delete an automation that Hestia wrote, and that nobody has edited since."""
    said = set(keys(name_terms(dict(intent.slots).get("about", ""))))
    states = (each for each in view.house.states.values() if each.domain == "automation")
    fitting = [each for each in states if said <= set(keys(name_terms(each.name)))]
    own = {e.attributes["id"]: e.name for e in fitting if is_own(e.attributes.get("id"))}
    if not view.origin.manages_all or not own:
        key = "automations.not_own" if view.origin.manages_all else "config_files.needs_admin"
        raise UnfitError("it may not be deleted", view.phrases.say(key), sure=True)
    file = await reachable("automation", view)
    item_id = view.pick([Option(*each) for each in own.items()])

    async def run() -> Result:
        item = await file.remove(item_id)

        async def restore() -> Result:
            await file.add(item)
            return Result(view.phrases.say("automations.written"))

        return Result(view.phrases.say("automations.removed"), undo=config_undo(restore))

    step = config_step(run, view, {"reading": "an automation to delete"})
    return confirm(view.phrases.say("automations.ask_remove", name=own[item_id]), step)
