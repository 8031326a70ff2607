"""Read a clause as a condition to watch for: "the garage stays open", "I get home"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.questions import read_queries
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Condition, Query, Target, Targets, Value
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.conditions import Found, UnseenError, find_checks
from hestia.reflex.resolve.detectors import danger_of
from hestia.reflex.view import View
from hestia.reflex.words import ARTICLES, Words, keys, name_keys, read_quantity, terms

_SIDES = {"above": 1, "up": 1, "at": 0, "down": -1, "below": -1}
_CARBON_MONOXIDE = Targets((Target(kinds=("binary_sensor.carbon_monoxide",)),))


@dataclass(frozen=True, slots=True)
class Reading:
    """A condition that fits the house, though the plan may have to ask which thing is meant."""

    condition: Condition
    found: Found
    lasts: bool = False
    """Whether it was put as a state, and not as a moment."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """Reads clauses. Where a noun ends depends on the house, so it asks the resolver."""

    view: View

    def read(self, words: Words) -> Reading | None:
        """Return the condition, if every word is accounted for."""
        if not words or any(map(self._is_past, words)):
            return None
        if sun := table("watches.sun.events").whole(words):
            return Reading(sun_is(sun), Found(), "is" in words)
        clauses = (
            self._joint(each[:n], each[n:])
            for each in _plain_orders(words, named=self._names_one(words))
            for n in range(1, len(each))
            if each[n - 1] not in ARTICLES  # In "the sink sensor", "sink" is no verb.
        )
        return self._people(words) or next(filter(None, clauses), None)

    def opposite(self, reading: Reading) -> Reading | None:
        """Return the condition that holds "unless" another does."""
        condition, query = reading.condition, reading.condition.query
        if condition.kind not in ("state", "presence"):
            return None
        people = {"anyone": "everyone", "everyone": "anyone"}.get(query.people or "", query.people)
        query = replace(query, reverse=not query.reverse, people=people, any_of=False)
        return self._fit(replace(condition, query=query), lasts=reading.lasts)

    def _names_one(self, words: Words) -> bool:
        """Return whether "the leak sensor" is one thing's very name, and so not just any leak."""
        noun, index = words[: table("watches.events").ending(words)], self.view.index
        named = index.by_name.get(name_keys(noun), ()) if words[0] == "the" else ()
        return any(danger_of(key, self.view.state(key)) == "moisture" for key in named)

    def _is_past(self, word: str) -> bool:
        return word in table("watches.past").words and word not in self.view.index.vocabulary

    def _fit(self, condition: Condition, *, lasts: bool = False) -> Reading | None:
        try:
            found = find_checks(condition, self.view)
        except (UnclearError, UnseenError):
            return Reading(condition, Found(), lasts)
        return Reading(condition, found, lasts and not found.least_s) if found.checks else None

    def _about(self, noun: Words, at: Words = ()) -> Query:
        return Query("whether", Targets((read_noun(noun, self.view.index),)), at=at)

    def _joint(self, noun: Words, rest: Words) -> Reading | None:
        """Read "the washer and the dryer are done", which takes both."""
        whole = self._cut(noun, rest)
        if whole is None or "and" not in noun or len(whole.found.checks) <= 1:
            return whole
        nouns = noun[: noun.index("and")], noun[noun.index("and") + 1 :]
        parts = tuple(one.condition for each in nouns if each and (one := self._joint(each, rest)))
        both = self._fit(Condition("all", parts=parts)) if len(parts) == 2 else None
        return replace(both, lasts=whole.lasts) if both else whole if whole.found.every else None

    def _cut(self, noun: Words, rest: Words) -> Reading | None:
        fits = (self._fit(each, lasts=lasts) for each, lasts in self._candidates(noun, rest))
        return next(filter(None, fits), None)

    def _candidates(self, noun: Words, rest: Words) -> Iterator[tuple[Condition, bool]]:
        if noun[0] in ("a", "an"):
            noun = ("any", *noun[1:])
        if table("watches.changes.words").whole(rest):
            yield Condition("change", self._about(noun)), False
            return
        if table("watches.full.words").whole(rest):
            noun, rest = (*noun, *("battery",) * ("battery" not in noun)), ("reaches", "100")
        if state := table("watches.events").whole(rest):
            yield from ((each, False) for each in self._states(noun, tuple(state.split())))
            # A doorbell has no state to be in. It goes off by ringing.
            if state in ("gone off", "triggered"):
                yield Condition("ring", self._about(noun)), False
            return
        for end, kind in (*table("watches.verbs").at(rest), (0, "begins")):
            said = tuple("not" if word == "no" else word for word in rest[end:])
            way = table("watches.directions").whole(rest[end - 1 : end]) if end else None
            if way and said[:1] == ("to",):
                said = (way, *said)
            if said and (end or rest[0] in ("reaches", "hits", "exceeds")):
                yield from ((each, kind == "lasts") for each in self._states(noun, said))
                # In "the house mode is night", the entity lists its own states.
                said = said[said[:2] == ("set", "to") :]
                option = keys(terms(said[said[0] in ("to", "on", "in") :]))
                yield Condition("option", self._about(noun, option)), kind == "lasts"

    def _states(self, noun: Words, said: Words) -> Iterator[Condition]:
        start = int(said[0] == "set")
        for end, side in table("watches.comparisons").at(said, start):
            if quantity := read_quantity(said, end):
                rest = (*noun, *said[:start], *said[quantity[0] :])
                yield from self._thresholds(rest, side, Value(*quantity[1:]))
                return
        if (*noun, *said) == ("there", "carbon", "monoxide"):
            yield Condition("state", Query("whether", _CARBON_MONOXIDE, "on", any_of=True))
        for query in read_queries((*noun, "is", *said), self.view.index, form="whether"):
            plain = query.form == "whether" and not (query.either or query.bound or query.people)
            if plain and query.state and (not query.aspect or query.state == "low"):
                yield Condition("state", query)

    def _thresholds(self, noun: Words, side: str, value: Value) -> Iterator[Condition]:
        subjects = self.view.subjects
        sensed = subjects and all(key.startswith("sensor.") for key in subjects)
        for query in read_queries((*noun, "above", "0"), self.view.index, form="whether"):
            if query.form != "whether" or not query.bound or query.state or query.people:
                continue
            if not query.aspect and noun[0] == "it" and (query.target.words or not sensed):
                # In "turn on the fan when it gets above 25", "it" is not the fan.
                query = replace(query, aspect="temperature")
            kind = "passes" if side in ("above", "below") else "reaches"
            yield Condition(kind, replace(query, bound=(_SIDES[side], value)))

    def _people(self, words: Words) -> Reading | None:
        for cut in range(1, min(4, len(words))):
            for end, kind in table("watches.whereabouts").at(words, cut):
                zone = keys(terms(words[end:]))
                if not zone if kind in ("arrives_at", "at", "leaves_from") else words[end:]:
                    continue
                lasts = kind in ("home", "away", "at")
                if table("watches.people").whole(words[:cut]) == "nobody" and not lasts:
                    return None  # "Nobody gets home" is no moment, and not "everybody is away".
                away = kind in ("leaves", "away", "leaves_from")
                if found := self._fit(self._presence(words[:cut], zone, away=away), lasts=lasts):
                    return found
        return None

    def _presence(self, who: Words, zone: Words, *, away: bool) -> Condition:
        if who[1:2] == ("and",) and who[2:]:
            parts = (self._presence(each, zone, away=away) for each in (who[:1], who[2:]))
            return Condition("all", parts=tuple(parts))
        kind = table("watches.people").whole(who)
        people = "everyone" if kind == "nobody" or (away and who == ("we",)) else kind
        query = Query("whether", at=zone, people=people) if kind else self._about(who, zone)
        return Condition("presence", replace(query, reverse=away != (kind == "nobody")))


def sun_is(state: str) -> Condition:
    """Return the condition that the sun is up, or down."""
    return Condition("sun", Query("whether", at=(state,)))


def _plain_orders(words: Words, *, named: bool) -> Iterator[Words]:
    """Yield a clause with its subject first: "someone opens the gate" is "the gate opens"."""
    for end, plain in () if named else table("watches.idioms").at(words):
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
