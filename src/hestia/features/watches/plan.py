"""Set, list and cancel watches, with no model."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from hestia.advice import Advice
from hestia.errors import HestiaError, HomeUnreachableError, StoreError
from hestia.features.acting import show_calls, taking_back
from hestia.features.base import (
    Feature,
    Planned,
    Result,
    Shown,
    Situation,
    Step,
    UnfitError,
    confirm,
)
from hestia.features.rehearsal import rehearse_order, rehearse_question
from hestia.features.routes import to_actions, to_calls
from hestia.features.watches.service import Draft, WatchService
from hestia.home.actions import Basis, targets_of
from hestia.reflex import meaning
from hestia.reflex.questions import Option
from hestia.reflex.resolve.cameras import cameras_near, find_cameras
from hestia.reflex.resolve.checks import SUN
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.resolve.conditions import Found, UnseenError, find_checks
from hestia.reflex.view import Thing
from hestia.reflex.words import keys, name_terms
from hestia.wake.asker import MAX_NAMED
from hestia.wake.errors import WakeError
from hestia.wake.rules import Rule
from hestia.wake.wakes import Kind
from hestia.wake.watches import Watch

WATCH = "watch"


class WatchPlans:
    """The plans for a person's own sentences."""

    def __init__(self, service: WatchService) -> None:
        self._service = service
        self.feature = Feature(
            {
                meaning.Watch: self.set,
                meaning.ListWatches: self.listing,
                meaning.CancelWatches: self.cancel,
                "make_standing": self.make_standing,
            }
        )

    async def set(self, wanted: meaning.Watch, view: Situation) -> Planned:
        """Plan to set a watch."""
        try:
            draft = await draft_of(wanted, view, self._service)
        except (HomeUnreachableError, StoreError):
            raise
        except HestiaError as err:
            reply = view.phrases.say("watches.cannot", reason=str(err))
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
        asks = draft.asks or _is_intricate(rule)
        return confirm(draft.question, step, needs_pin=draft.needs_pin) if asks else step

    async def make_standing(self, _: meaning.Intent, view: Situation) -> Planned:
        """Plan to have the watch that was just set fire every time."""
        service, origin = self._service, view.origin
        told = [w for w in await service.all(origin) if Thing(WATCH, w.id) in view.context.things]
        if len(told) != 1:
            raise UnfitError
        old = await service.find(told[0].id, origin)
        rule = old.rule.model_copy(update={"standing": True, "ends_at": None})
        draft = await service.resume(replace(old, rule=rule), origin)

        async def run() -> Result:
            return replace(
                await self._keep(draft), undo=taking_back([partial(service.restore, [old])])
            )

        step = Step(run, {"reading": "a watch that is to stand", "rule": draft.watch.summary})
        return confirm(draft.question, step, needs_pin=draft.needs_pin) if draft.asks else step

    async def listing(self, asked: meaning.ListWatches, view: Situation) -> Planned:
        """Read the watches out. A rule may also be something that is done by the clock."""
        watches, say = await self._service.all(view.origin, mine=asked.mine), view.phrases.say
        if not watches and asked.rules:
            with suppress(UnfitError):
                timed = await view.plan(meaning.Manage("list", Kind.ACTION, every=True))
                if isinstance(timed, Result) and timed.things:
                    return timed
        if not watches:
            return Result(say("watches.none"))
        told = watches[:MAX_NAMED]
        lines = [say("watches.paused" if w.paused else "watches.will", summary=w) for w in told]
        lines += [str(Advice.SEE_WATCHES)] * (len(watches) > MAX_NAMED)
        text = " ".join([say("watches.count", count=len(watches)), *lines])
        return Result(text, things=tuple(Thing(WATCH, each.id) for each in told))

    async def cancel(self, asked: meaning.CancelWatches, view: Situation) -> Planned:
        """Plan to cancel the watches that some words, or "it", stand for."""
        service, origin = self._service, view.origin
        asker, watches = service.routes.asker(origin), await service.all(origin)
        just_told = [each for each in watches if Thing(WATCH, each.id) in view.context.things]
        if asked.pronoun and (just_told or not asked.sure):
            found = just_told
        else:
            found = [each for each in watches if {*asked.about} <= {*terms_of(each)}]
            found = asker.meant(found, mine=asked.mine, every=asked.every)
        if not found:
            reply = view.phrases.say("watches.no_such") if asked.sure else None
            raise UnfitError("no watch fits" * asked.sure, reply, sure=asked.sure)
        unsure = asked.hushes or (asked.mine and not asker.owns(found[0]))
        if len(found) > 1 and not asked.every:
            options = [Option(w.id, service.name(w, origin), _names_of(w)) for w in found]
            picked = view.choose(options)
            unsure = not view.answers[tuple(each.id for each in found)].plain
            found = [each for each in found if each.id in picked]
        return await (await service.cancel(found, origin, bulk=asked.every, ask=unsure)).plan()

    async def _keep(self, draft: Draft) -> Result:
        watch, said, changed = await self._service.keep(draft)

        async def undo(view: Situation) -> Planned:
            return await taking_back([partial(self._service.take_back, watch, view.origin)])(view)

        watched = (check.entity_id for check in watch.rule.checks)
        subjects = tuple(key for key in watched if not key.startswith("sun.")) or tuple(
            key for action in to_actions(watch.rule.calls) for key in action.entity_ids
        )
        if not changed:  # It was set already, so there is nothing to take back.
            return Result(said, subjects)
        return Result(said, subjects, (Thing(WATCH, watch.id),), undo=undo)


async def draft_of(wanted: meaning.Watch, view: Situation, service: WatchService) -> Draft:
    """Return a watch that the policy allows. Nothing is stored."""
    rule, basis = await rule_of(wanted, view)
    obeys = bool(wanted.deed and not wanted.note and not rule.calls)
    answers = obeys or bool(wanted.deed and wanted.note)
    return await service.draft(rule, view.origin, basis, answers=answers, obeys=obeys)


async def rule_of(wanted: meaning.Watch, view: Situation) -> tuple[Rule, Basis]:
    """Return a watch's rule with the calls of its deed, and how plainly those were asked for."""
    step = await _deed(wanted, view) if wanted.it == "deed" else None
    about = view.about(targets_of(step.actions)) if step else view
    query = wanted.condition.query
    moves = query.state in ("detecting motion", "occupied") and wanted.deed is not None
    found = _found(wanted.condition, view.about(()) if moves and not query.target.words else about)
    given = _found(wanted.given, view).checks if wanted.given else ()
    if moves and query.target.words and len(rooms := {*map(view.house.area_of, found.ids)}) == 1:
        view = replace(view, room=rooms.pop() or view.room)  # "Motion in the hall, the light on"
    step = step or await _deed(wanted, view.about(found.ids) if wanted.it else view)
    if moves and step and not query.target.words and not found.every:
        # In "the hall light on when there is motion", that is motion in the hall.
        lit = {view.house.area_of(key) for key in targets_of(step.actions)} - {None}
        near = tuple(c for c in found.checks if view.house.area_of(c.entity_id) in lit)
        lights = {each.domain for each in step.actions} <= {"light", "fan", "switch"}
        found = replace(found, checks=near) if near and lights else found
    end = None
    if wanted.ends is not None:
        end = datetime.combine(view.now.date(), wanted.ends, view.now.tzinfo)
        end += timedelta(days=end <= view.now)
    rule = {
        "checks": found.checks,
        "every": found.every,
        "for_s": wanted.for_s or found.least_s,
        "early_s": wanted.early_s,
        "hours": wanted.hours,
        "days": wanted.days,
        "given": given,
        "lasting": wanted.lasting,
        "standing": wanted.standing,
        "ends_at": end and end.timestamp(),
        "note": wanted.words if step and not step.actions else wanted.note,
        "camera": "" if wanted.picture is None else _camera(wanted.picture, found, view),
        "calls": to_calls(step.actions) if step else (),
        "length_s": wanted.length_s,
        "release_s": wanted.release_s,
    }
    return Rule.from_data(rule), step.basis if step else Basis.STATED


def _camera(place: str, found: Found, view: Situation) -> str:
    if ids := find_cameras(place, view) if place else cameras_near(found.ids, view):
        return one_of(ids, replace(view, room=None))
    raise WakeError(view.phrases.say("cameras.hidden"))


def _found(condition: meaning.Condition, view: Situation) -> Found:
    try:
        found = find_checks(condition, view)
    except UnseenError as err:
        raise WakeError(view.phrases.say(err.phrase, name=err.name)) from err
    if not found.checks:
        raise UnfitError
    return found


async def _deed(wanted: meaning.Watch, view: Situation) -> Step | None:
    """Return the calls to store. A question has none, but must be one that can be answered."""
    if wanted.deed is None:
        return None
    if wanted.note:
        await rehearse_question(wanted.deed, view)
        return None
    step = await replace(view, deferred=True).plan(wanted.deed)
    if wanted.words and not (isinstance(step, Step) and step.actions):
        await rehearse_order(wanted.deed, wanted.words, view)
    if not isinstance(step, Step) or not (step.actions or wanted.words):
        raise UnfitError
    if wanted.length_s:  # This raises if nothing can end it.
        await view.plan(meaning.Later(wanted.deed, length_s=wanted.length_s))
    return step


def _is_intricate(rule: Rule) -> bool:
    """Return whether a rule will act for good on terms that are easily misheard."""
    timed = rule.early_s or rule.length_s or (rule.hours and rule.hours.is_moment)
    after_sun = rule.for_s and rule.checks[0].entity_id == SUN
    terms = timed or after_sun or rule.given or rule.days or rule.release
    return bool(rule.standing and rule.calls and terms)


def _names_of(watch: Watch) -> tuple[str, ...]:
    ids = " ".join(watch.rule.entity_ids).replace(".", " ")
    return (ids, "done finish") if "finished" in str(watch) else (ids,)


def terms_of(watch: Watch) -> tuple[str, ...]:
    """Return the words by which a watch may be described."""
    return keys(name_terms(" ".join((str(watch), *_names_of(watch)))))
