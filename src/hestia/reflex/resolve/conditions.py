"""Turn the condition of a watch into checks of entities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hestia.reflex import readings
from hestia.reflex.lexicon import data
from hestia.reflex.meaning import Condition, Query, Target, Targets
from hestia.reflex.resolve.checks import IDLE_S, SUN, options_of, state_check
from hestia.reflex.resolve.choosing import UnclearError, choose
from hestia.reflex.resolve.detectors import danger_of
from hestia.reflex.resolve.matching import By, Match, match
from hestia.reflex.resolve.subjects import find_subjects
from hestia.reflex.view import View
from hestia.reflex.words import keys, name_terms
from hestia.wake.rules import Check

OFFLINE_S = 60
"""Any restart makes an entity unavailable for a moment."""


class UnseenError(Exception):
    """A condition is understood, but what it names is out of sight."""

    def __init__(self, phrase: str, name: str = "") -> None:
        super().__init__(name)
        self.phrase = phrase
        self.name = name


class WhoError(UnclearError):
    """A condition says "I", and the speaker is not known."""

    phrase = "watches.who"


@dataclass(frozen=True, slots=True)
class Found:
    """The checks for a condition. There are none if it fits nothing in the house."""

    checks: tuple[Check, ...] = ()
    every: bool = False
    least_s: float = 0.0
    """How long it must hold to be believed."""

    @property
    def ids(self) -> tuple[str, ...]:
        """Return the entities that are checked."""
        return tuple(check.entity_id for check in self.checks)


def find_checks(condition: Condition, view: View) -> Found:
    """Return what shows that a condition has come about. Raises `UnclearError`, `UnseenError`."""
    query = condition.query
    match condition.kind:
        case "all":
            parts = [find_checks(part, view) for part in condition.parts]
            if not all(len(each.checks) == 1 or each.every for each in parts):
                return Found()
            checks = tuple(dict.fromkeys(check for each in parts for check in each.checks))
            return Found(checks, len(checks) > 1, max(each.least_s for each in parts))
        case "sun":
            if SUN not in view.house.states or view.policy.excludes(SUN):
                raise UnseenError("watches.no_sun", SUN)
            return Found((Check(entity_id=SUN, states=query.at),))
        case "change" | "ring":
            start = "event." if condition.kind == "ring" else ""
            ids = _named(query.target, view, lambda key: key.startswith(start))
            return Found(tuple(Check(entity_id=key) for key in _one(ids, view, "event.")))
        case "passes" | "reaches":
            return _threshold(query, view, inclusive=condition.kind == "reaches")
    return {"state": _state, "option": _option, "presence": _presence}[condition.kind](query, view)


def _state(query: Query, view: View) -> Found:
    name = query.state or ""

    def check(key: str) -> Check | None:
        return state_check(view.state(key), name, reverse=query.reverse)

    # "There is a leak" is any leak, whichever sensor was last spoken of.
    anywhere = name in ("wet", "detecting smoke", "detecting gas") and not query.target.words
    subjects = find_subjects(query, view.about(()) if anywhere else view)
    ids, several = (subjects.ids, subjects.several) if subjects else ((), False)
    single = query.target.words and query.targets == Targets((query.target,))
    if name == "running" and single and (len(ids) < 2 or not several):
        ids, several = _appliance(query.target, view, check) or ids, False
    ids = tuple(filter(check, ids))
    if not (several or data("questions.states")[name].get("detects") or query.any_of):
        ids = _one(ids, view)
    checks = (*filter(None, map(check, ids)), *_unclassed(query, view))
    # "The windows are closed" takes them all. For "the windows are open", one is enough.
    says_all = subjects is not None and subjects.every
    every = len(checks) > 1 and not query.any_of and (says_all or query.reverse)
    idle = name == "running" and bool(checks) and checks[0].below is not None
    return Found(checks, every, IDLE_S * idle + OFFLINE_S * (name == "unavailable"))


def _unclassed(query: Query, view: View) -> Iterator[Check]:
    """Yield checks of the detectors that "there is smoke" covers by their names alone."""
    kinds = query.target.kinds or data("questions.states")[query.state].get("yes", ())
    for key in () if query.target.words else sorted(view.index.selected("binary_sensor.none")):
        if f"binary_sensor.{danger_of(key, view.state(key))}" in kinds:
            yield Check(entity_id=key, states=("on",), negated=query.reverse)


def _appliance(noun: Target, view: View, check: Callable[[str], Check | None]) -> tuple[str, ...]:
    """Return what best shows that a thing runs. Its plug stays on when it has finished."""

    def rank(key: str) -> int:
        state = view.state(key)
        if state.domain not in ("sensor", "binary_sensor", "switch"):
            return 0
        if state.domain == "switch" or readings.gives(state, "power"):
            return 4 if state.domain == "switch" else 3
        status = state.device_class in ("running", "enum") or key.endswith(("status", "state"))
        return 1 if status else 2

    def ranked(best: int) -> tuple[str, ...]:
        return _named(noun, view, lambda key: rank(key) == best and check(key) is not None)

    return next(filter(None, map(ranked, range(5))), ())


def _threshold(query: Query, view: View, *, inclusive: bool) -> Found:
    if query.bound is None or (subjects := find_subjects(query, view)) is None:
        return Found()
    side, value = query.bound

    def check(key: str) -> Check | None:
        state = view.state(key)
        attribute = readings.attribute_for(state, query.aspect, setting=query.setting)
        bound = value.in_unit(readings.unit_of(state, attribute, view.house))
        if bound is None or state.domain in ("binary_sensor", "switch"):
            return None
        now = readings.measure(state, attribute)
        rises = side > 0 or (side == 0 and (now is None or now <= bound))
        above, below = (bound, None) if rises else (None, bound)
        return Check(
            entity_id=key, attribute=attribute, above=above, below=below, inclusive=inclusive
        )

    ids = tuple(filter(check, subjects.ids))
    if not (query.aspect or value.unit):
        ids = tuple(key for key in ids if readings.gives(view.state(key), "temperature")) or ids
    ids = ids if subjects.several or query.any_of else _one(ids, view)
    every = subjects.every and not query.any_of and len(ids) > 1
    return Found(tuple(filter(None, map(check, ids))), every)


def _option(query: Query, view: View) -> Found:
    def states(key: str) -> tuple[str, ...]:
        options = options_of(view.state(key))
        return tuple(each for each in options if keys(name_terms(each)) == query.at)[:1]

    ids = _one(_named(query.target, view, lambda key: bool(states(key))), view)
    return Found(tuple(Check(entity_id=key, states=states(key)) for key in ids))


def _presence(query: Query, view: View) -> Found:
    zones = view.house.of_domain("zone")
    named = (zone for zone in zones if keys(name_terms(zone.name)) == query.at)
    places = ["home" if zone.entity_id == "zone.home" else zone.name for zone in named]
    place = tuple(places[:1]) if query.at else ("home",)
    ids = _people(query, view) if place else ()
    checks = tuple(Check(entity_id=key, states=place, negated=query.reverse) for key in ids)
    return Found(checks, query.people == "everyone" and len(ids) > 1)


def _people(query: Query, view: View) -> tuple[str, ...]:
    seen, kind = tuple(sorted(view.index.selected("person"))), query.people
    everybody = view.house.of_domain("person")
    one = None if kind else view.people.get(" ".join(query.target.words))
    if kind == "me":
        user = view.origin.user_id
        own = (p.entity_id for p in everybody if user and p.attributes.get("user_id") == user)
        one = view.me or next(own, None)
    if one and one not in seen:
        raise UnseenError("watches.person_hidden", one)
    if one:
        return (one,)
    if not kind:
        ids = _named(query.target, view, lambda key: key.startswith(("person.", "device_tracker.")))
        return _one(ids, view, "person.")
    # With somebody hidden, "nobody is home" could be true while they are.
    if not seen or (kind == "everyone" and len(seen) < len(everybody)):
        raise UnseenError("watches.people_hidden")
    if kind == "me" and len(everybody) > 1 and not view.picked(seen):
        raise WhoError(seen)
    return (kind == "me" and view.picked(seen)) or seen


def _named(noun: Target, view: View, able: Callable[[str], bool]) -> tuple[str, ...]:
    if noun.pronoun:
        return tuple(filter(able, view.subjects))
    found = match(noun, view.index, able, aspect=True)
    return found.ids if isinstance(found, Match) else ()


def _one(ids: Sequence[str], view: View, preferred: str = ".") -> tuple[str, ...]:
    """Return the one entity that a noun means, or those that the speaker has picked."""
    rivals = tuple(key for key in ids if key.startswith(preferred)) or tuple(ids)
    if len(rivals) < 2:
        return rivals
    return choose(Match(rivals, By.PART), Target(), view, lambda _: False, sensitive=False).ids
