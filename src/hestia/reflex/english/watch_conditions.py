"""Read a clause as a condition to watch for: "the garage stays open", "I get home"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from hestia.errors import HestiaError
from hestia.reflex import readings
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.questions import read_queries
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Query, Targets, Value
from hestia.reflex.resolve.checks import IDLE_S, SUN, options_of, state_check
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.matching import Match, match
from hestia.reflex.resolve.subjects import find_subjects
from hestia.reflex.view import View
from hestia.reflex.words import ARTICLES, Words, keys, name_terms, read_quantity, terms
from hestia.wake.rules import Check

OFFLINE_S = 60
"""Any restart makes an entity unavailable for a moment."""

_NOT_EXPOSED = "Expose it to Assist in Home Assistant, under Settings > Voice assistants."


class CannotWatchError(HestiaError):
    """The sentence is understood, but what it names is out of sight."""


class WhoError(UnclearError):
    """The sentence says "I", and the speaker is not known."""

    phrase = "watches.who"


@dataclass(frozen=True, slots=True)
class Condition:
    """Checks, and what the words say about them."""

    checks: tuple[Check, ...]
    every: bool = False
    lasts: bool = False
    """Whether it was put as a state, and not as a moment."""
    least_s: float = 0.0
    """How long it must hold to be believed."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """Reads clauses against one house. Raises `UnclearError` where only the speaker can say."""

    view: View

    def read(self, words: Words) -> Condition | None:
        """Return the condition, if every word is accounted for."""
        if not words or any(map(self._is_past, words)):
            return None
        if sun := table("watches.sun.events").whole(words):
            return self.sun(sun, lasts="is" in words)
        if found := self._people(words):
            return found
        readings = (self._clause(each) for each in _plain_orders(words))
        return next(filter(None, readings), None)

    def sun(self, state: str, *, lasts: bool) -> Condition:
        """Return the condition that the sun is up, or down."""
        if SUN not in self.view.house.states or self.view.policy.excludes(SUN):
            raise CannotWatchError(f"I can't tell day from night without the entity {SUN}.")
        return Condition((Check(entity_id=SUN, states=(state,)),), lasts=lasts)

    def _is_past(self, word: str) -> bool:
        return word in table("watches.past").words and word not in self.view.index.vocabulary

    def _clause(self, words: Words) -> Condition | None:
        # In "the sink sensor", "sink" is no verb.
        cuts = (n for n in range(1, len(words)) if words[n - 1] not in ARTICLES)
        readings = (self._joint(words[:n], words[n:]) for n in cuts)
        return next(filter(None, readings), None)

    def _joint(self, noun: Words, rest: Words) -> Condition | None:
        """Read "the washer and the dryer are done", which takes both."""
        whole = self._cut(noun, rest)
        if whole is None or "and" not in noun or len(whole.checks) == 1:
            return whole
        cut = noun.index("and")
        nouns = noun[:cut], noun[cut + 1 :]
        parts = [found for each in nouns if each and (found := self._joint(each, rest))]
        if len(parts) < 2 or any(len(each.checks) > 1 and not each.every for each in parts):
            return whole if whole.every else None
        checks = tuple(check for each in parts for check in each.checks)
        return Condition(checks, True, whole.lasts, max(each.least_s for each in parts))

    def _cut(self, noun: Words, rest: Words) -> Condition | None:
        if noun[0] in ("a", "an"):
            noun = ("any", *noun[1:])
        if table("watches.changes.words").whole(rest):
            ids = self._one(self._matching(noun, lambda _: True), "event.")
            return Condition((Check(entity_id=ids[0]),)) if ids else None
        if table("watches.full.words").whole(rest):
            noun, rest = (*noun, *("battery",) * ("battery" not in noun)), ("reaches", "100")
        if state := table("watches.events").whole(rest):
            # A doorbell has no state to be in. It goes off by ringing.
            rings = state in ("gone off", "triggered")
            ids = self._one(self._matching(noun, lambda k: k.startswith("event."))) if rings else ()
            found = self._state(noun, tuple(state.split()))
            return found or (Condition((Check(entity_id=ids[0]),)) if ids else None)
        for end, kind in (*table("watches.verbs").at(rest), (0, "begins")):
            state_words = tuple("not" if word == "no" else word for word in rest[end:])
            way = table("watches.directions").whole(rest[end - 1 : end]) if end else None
            if way and state_words[:1] == ("to",):
                state_words = (way, *state_words)
            if state_words and (end or rest[0] in ("reaches", "hits", "exceeds")):
                found = self._state(noun, state_words) or self._option(noun, state_words)
                if found:
                    return replace(found, lasts=kind == "lasts" and not found.least_s)
        return None

    def _state(self, noun: Words, said: Words) -> Condition | None:
        start = int(said[0] == "set")
        for end, side in table("watches.comparisons").at(said, start):
            if quantity := read_quantity(said, end):
                rest = (*noun, *said[:start], *said[quantity[0] :])
                return self._threshold(rest, side, Value(*quantity[1:]))
        if said[-2:] == ("carbon", "monoxide") and noun == ("there",) and len(said) == 2:
            ids = sorted(self.view.index.selected("binary_sensor.carbon_monoxide"))
            return (
                Condition(tuple(Check(entity_id=k, states=("on",)) for k in ids)) if ids else None
            )
        for query in read_queries((*noun, "is", *said), self.view.index, form="whether"):
            plain = query.form == "whether" and not (query.either or query.bound or query.people)
            fits = query.state and (not query.aspect or query.state == "low")
            if plain and fits and (found := self._in_state(query)):
                return found
        return None

    def _in_state(self, query: Query) -> Condition | None:
        view, name = self.view, query.state or ""

        def check(key: str) -> Check | None:
            return state_check(view.state(key), name, reverse=query.reverse)

        subjects = find_subjects(query, view)
        ids, several = (subjects.ids, subjects.several) if subjects else ((), False)
        single = query.target.words and query.targets == Targets((query.target,))
        if name == "running" and single and (len(ids) < 2 or not several):
            ids, several = self._appliance(query.target.words, check) or ids, False
        ids = tuple(filter(check, ids))
        detects = data("questions.states")[name].get("detects")
        if not (several or detects or query.any_of):
            ids = self._one(ids)
        if not (checks := tuple(filter(None, map(check, ids)))):
            return None
        # "The windows are closed" takes them all. For "the windows are open", one is enough.
        says_all = subjects is not None and subjects.every
        every = len(checks) > 1 and not query.any_of and (says_all or query.reverse)
        idle = name == "running" and checks[0].below is not None
        return Condition(checks, every, least_s=IDLE_S * idle + OFFLINE_S * (name == "unavailable"))

    def _appliance(self, noun: Words, check: Callable[[str], Check | None]) -> tuple[str, ...]:
        """Return what best shows that a thing runs. Its plug stays on when it has finished."""

        def rank(key: str) -> int:
            state = self.view.state(key)
            if state.domain not in ("sensor", "binary_sensor", "switch"):
                return 0
            if state.domain == "switch" or readings.gives(state, "power"):
                return 4 if state.domain == "switch" else 3
            status = state.device_class in ("running", "enum") or key.endswith(("status", "state"))
            return 1 if status else 2

        def ranked(best: int) -> tuple[str, ...]:
            return self._matching(noun, lambda key: rank(key) == best and check(key) is not None)

        return next(filter(None, map(ranked, range(5))), ())

    def _threshold(self, noun: Words, side: str, value: Value) -> Condition | None:
        view = self.view
        for query in read_queries((*noun, "above", "0"), view.index, form="whether"):
            if query.form != "whether" or not query.bound or query.state or query.people:
                continue
            sensed = view.subjects and all(k.startswith("sensor.") for k in view.subjects)
            if not query.aspect and noun[0] == "it" and (query.target.words or not sensed):
                # In "turn on the fan when it gets above 25", "it" is not the fan.
                query = replace(query, aspect="temperature")
            if (subjects := find_subjects(query, view)) is None:
                continue
            found = {key: self._bound(key, query, side, value) for key in subjects.ids}
            ids = tuple(key for key, check in found.items() if check)
            if not (query.aspect or value.unit):
                ids = tuple(k for k in ids if readings.gives(view.state(k), "temperature")) or ids
            ids = ids if subjects.several or query.any_of else self._one(ids)
            if ids:
                every = subjects.every and not query.any_of and len(ids) > 1
                return Condition(tuple(filter(None, map(found.get, ids))), every)
        return None

    def _bound(self, key: str, query: Query, side: str, value: Value) -> Check | None:
        state = self.view.state(key)
        attribute = readings.attribute_for(state, query.aspect, setting=query.setting)
        bound = value.in_unit(readings.unit_of(state, attribute, self.view.house))
        if bound is None or state.domain in ("binary_sensor", "switch"):
            return None
        now = readings.measure(state, attribute)
        rises = side in ("above", "up") or (side == "at" and (now is None or now <= bound))
        above, below = (bound, None) if rises else (None, bound)
        reached = side not in ("above", "below")
        return Check(
            entity_id=key, attribute=attribute, above=above, below=below, inclusive=reached
        )

    def _option(self, noun: Words, said: Words) -> Condition | None:
        """Read "the house mode is night", where the entity lists its own states."""
        said = said[said[:2] == ("set", "to") :]
        wanted = keys(terms(said[said[0] in ("to", "on", "in") :]))

        def option(key: str) -> str | None:
            options = options_of(self.view.state(key))
            return next((each for each in options if keys(name_terms(each)) == wanted), None)

        ids = self._one(self._matching(noun, lambda key: option(key) is not None))
        return (
            Condition((Check(entity_id=ids[0], states=(option(ids[0]) or "",)),)) if ids else None
        )

    def _people(self, words: Words) -> Condition | None:
        for cut in range(1, min(4, len(words))):
            for end, kind in table("watches.whereabouts").at(words, cut):
                elsewhere = kind in ("arrives_at", "at", "leaves_from")
                place = self._zone(words[end:]) if elsewhere else None if words[end:] else "home"
                if place is None or not (ids := self._who(words[:cut])):
                    continue
                who = table("watches.people").whole(words[:cut])
                away = kind in ("leaves", "away", "leaves_from")
                lasts = kind in ("home", "away", "at")
                if who == "nobody" and not lasts:
                    return None  # "Nobody gets home" is no moment, and not "everybody is away".
                every = who in ("everyone", "nobody") or (away and words[0] == "we")
                every = every or "and" in words[:cut]
                negated = away != (who == "nobody")
                checks = tuple(Check(entity_id=k, states=(place,), negated=negated) for k in ids)
                return Condition(checks, every and len(ids) > 1, lasts)
        return None

    def _zone(self, words: Words) -> str | None:
        zones = (each for each in self.view.house.states.values() if each.domain == "zone")
        named = (z for z in zones if words and keys(name_terms(z.name)) == keys(terms(words)))
        return next(("home" if z.entity_id == "zone.home" else z.name for z in named), None)

    def _who(self, words: Words) -> tuple[str, ...]:
        view = self.view
        if "and" in words[1:-1]:
            cut = words.index("and", 1)
            first, second = self._who(words[:cut]), self._who(words[cut + 1 :])
            return tuple(dict.fromkeys(first + second)) if first and second else ()
        seen = tuple(sorted(view.index.selected("person")))
        kind = table("watches.people").whole(words)
        one = self._me() if kind == "me" else None if kind else view.people.get(" ".join(words))
        if one and one not in seen:
            raise CannotWatchError(f"I can't see {one}. {_NOT_EXPOSED}")
        if one or not kind:
            trackers = ("person.", "device_tracker.")
            found = (one,) if one else self._matching(words, lambda key: key.startswith(trackers))
            return self._one(found, "person.")
        everybody = [key for key in view.house.states if key.startswith("person.")]
        # With somebody hidden, "nobody is home" could be true while they are.
        if not seen or (kind in ("everyone", "nobody") and len(seen) < len(everybody)):
            raise CannotWatchError(f"I can't see where each person is. {_NOT_EXPOSED}")
        if kind != "me" or len(everybody) == 1:
            return seen
        if picked := view.picked(seen):
            return picked
        raise WhoError(seen)

    def _me(self) -> str | None:
        user_id = self.view.origin.user_id
        people = (each for each in self.view.house.states.values() if each.domain == "person")
        own = (p.entity_id for p in people if user_id and p.attributes.get("user_id") == user_id)
        return self.view.me or next(own, None)

    def _matching(self, words: Words, able: Callable[[str], bool]) -> tuple[str, ...]:
        noun = read_noun(words, self.view.index)
        if noun.pronoun:
            return tuple(filter(able, self.view.subjects))
        found = match(noun, self.view.index, able, aspect=True)
        return found.ids if isinstance(found, Match) else ()

    def _one(self, ids: Sequence[str], preferred: str = ".") -> tuple[str, ...]:
        """Return the one entity that a noun means, or those that the speaker has picked."""
        rivals = tuple(key for key in ids if key.startswith(preferred)) or tuple(ids)
        if len(rivals) < 2:
            return rivals
        if picked := self.view.picked(rivals):
            return picked
        raise UnclearError(rivals)


def _plain_orders(words: Words) -> Iterator[Words]:
    """Yield a clause with its subject first: "someone opens the gate" is "the gate opens"."""
    for end, plain in table("watches.idioms").at(words):
        yield (*plain.split(), *words[end:])
    for start, _ in table("watches.deeds.doers").at(words):
        for end, state in table("watches.deeds.states").at(words, start):
            yield (*words[end:], "gets", state)
    for start, _ in table("watches.deeds.leavers").at(words):
        yield (*words[start:-1], "stays", words[-1])
    if words[-2:] == ("is", "detected"):
        yield ("there", "is", *words[:-2])
    yield words
    for n, word in enumerate(words):
        if word.endswith("'s"):
            yield (*words[:n], word.removesuffix("'s"), "is", *words[n + 1 :])
