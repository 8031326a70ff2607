"""Put a watch into words. Every word comes from its rule, and none from what was said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo

from hestia.features.routes import to_actions
from hestia.home.house import House, State
from hestia.logs import one_line
from hestia.reflex import readings
from hestia.reflex.language import ENGLISH
from hestia.reflex.lexicon import data
from hestia.reflex.resolve.checks import IDLE_S, SUN
from hestia.reflex.words import capitalised
from hestia.replies import state_words, wording
from hestia.replies.phrases import phrases_for
from hestia.replies.times import Times
from hestia.wake.rules import Check, Rule
from hestia.wake.wakes import Call

MAX_NAMED = 4
MAX_NAME_CHARS = 80

PHRASES = phrases_for(ENGLISH)
"""A read-back is stored with its watch, so all that surrounds it is in one language."""
say, part = PHRASES.say, PHRASES.part


@dataclass(frozen=True, slots=True)
class Wording:
    """The words for watches in one house."""

    house: House
    zone: tzinfo = UTC

    @property
    def times(self) -> Times:
        """Return how the house's times are said."""
        return Times.of(PHRASES, datetime.now(self.zone), self.house)

    def name(self, entity_id: str) -> str:
        """Return what to call an entity within a sentence."""
        if entity_id == SUN:
            return part("watches.sun")
        if (state := self.house.states.get(entity_id)) is None:
            return entity_id
        text = one_line(state.name)[:MAX_NAME_CHARS]
        return text if state.domain == "person" else wording.name_of(text, PHRASES)

    def summary(self, rule: Rule, *, answers: bool = False) -> str:
        """Return "tell you whenever the Garage Door has been open for 10 minutes"."""
        times = self.times
        when = self._clause(rule.checks, rule.every, for_s=rule.for_s, moment=not rule.lasting)
        when = part("watches.whenever" if rule.standing else "watches.when", clause=when)
        if rule.hours:
            start, end = times.clock(rule.hours.start), times.clock(rule.hours.end)
            when = part("watches.between", when=when, start=start, end=end)
        if rule.given:
            when = part("watches.while", when=when, clause=self._clause(rule.given, every=True))
        if rule.ends_at:
            day = times.date_slots(datetime.fromtimestamp(rule.ends_at, self.zone))["weekday"]
            when = part("watches.until", when=when, weekday=day, time=times.clock(rule.ends_at))
        if rule.camera:
            when = part("cameras.with_picture", when=when, name=self.name(rule.camera))
        kind = ("answer" if answers else "remind") if rule.note else "tell"
        kind = ("act_and_remind" if rule.note else "act") if rule.calls else kind
        deed = self.deed(rule.calls)
        return part(f"watches.summaries.{kind}", when=when, deed=deed, note=rule.note)

    def deed(self, calls: Sequence[Call]) -> str:
        """Return "turn on the Porch Light"."""
        return wording.in_words(to_actions(calls), self.house, PHRASES, in_full=True)

    def fact(self, rule: Rule, checks: Sequence[Check], then: str | None = None) -> str:
        """Return what has come about, as a sentence. `then` is a state that is over by now."""
        check, state = checks[0], self.house.states.get(checks[0].entity_id)
        whole = say("watches.facts.clause", clause=self._clause(checks, True, for_s=rule.for_s))
        if len(checks) > 1 or state is None:
            return whole
        who, passing = self._subject(check), self._state(check)
        if check.on_change:
            pressed = state.domain in ("event", "button", "input_button")
            kind = "rang" if _rings(check) else "triggered" if pressed else "changed"
        elif then is not None:
            kind = "over"
        elif passing == "finished":
            kind = "finished"
        elif check.bounded:
            idle = readings.gives(state, "power") and check.below and rule.for_s == IDLE_S
            kind = "idle" if idle and not rule.lasting else "at_for" if rule.for_s else "at"
        else:
            return whole  # A door that is "opening" will be open by the time this is heard.
        reading = check.attribute and state_words.reading(
            state, check.attribute, self.house, PHRASES
        )
        return say(
            f"watches.facts.{kind}",
            name=who,
            thing=_thing(who),
            sensor=capitalised(who),
            state=passing,
            now=one_line(reading or self._spoken(state, state.state)),
            duration=self.times.duration(rule.for_s),
            plural=self._is_plural(check),
        )

    def _clause(
        self, checks: Sequence[Check], every: bool, *, for_s: float = 0, moment: bool = False
    ) -> str:
        groups: dict[str, list[Check]] = {}
        for check in checks:
            groups.setdefault(self._state(check), []).append(check)
        joiner, clauses = "and" if every else "or", []
        for state, group in groups.items():
            first, names = group[0], [self._subject(check) for check in group]
            if len(names) > MAX_NAMED:
                more = "watches.more" if every else "watches.any_more"
                names[MAX_NAMED - 1 :] = [part(more, count=len(names) - MAX_NAMED + 1)]
            together, kind = every and len(names) > 1, "is"
            if first.on_change:
                kind = "rings" if _rings(first) else "changes"
            elif for_s:
                kind = "lasted"
            elif moment and first.inclusive and None in (first.above, first.below):
                kind = "reaches" if first.below is None else "drops"
                state = self._amount(first, first.above if first.below is None else first.below)
            elif moment and first.bounded:
                kind = "goes"
            elif moment and not together and state in PHRASES.table["watches"]["clauses"]["turns"]:
                kind = f"turns.{state}"
            slots = {"state": state, "duration": self.times.duration(for_s)}
            slots["names"] = PHRASES.join(names, joiner)
            plural = together or self._is_plural(group[-1])
            clauses.append(part(f"watches.clauses.{kind}", **slots, plural=plural))
        return PHRASES.join(clauses, joiner)

    def _is_plural(self, check: Check) -> bool:
        state = None if check.attribute else self.house.states.get(check.entity_id)
        return state is not None and state.domain != "person" and wording.is_plural(state.name)

    def _subject(self, check: Check) -> str:
        who, attribute = self.name(check.entity_id), check.attribute
        if attribute is None or attribute == "is_volume_muted":
            return _thing(who) if self._state(check) in ("running", "finished") else who
        setting = check.entity_id.startswith("climate.") and attribute == "temperature"
        aspect = attribute.removeprefix("current_").replace("_", " ")
        return part("watches.target" if setting else "watches.aspect", aspect=aspect, name=who)

    def _state(self, check: Check) -> str:
        """Return what passes a check, as it completes "The X is …"."""
        state = self.house.states.get(check.entity_id) or State(check.entity_id, "")
        if not check.states:
            bounds = {"above": check.above, "below": check.below}
            key = "watches.inclusive" if check.inclusive else "watches.exclusive"
            amounts = {side: self._amount(check, n) for side, n in bounds.items() if n is not None}
            return PHRASES.join([part(f"{key}.{side}", amount=n) for side, n in amounts.items()])
        first, opposites = check.states[0], PHRASES.table["watches"]["opposites"]
        if len(check.states) > 2 and first in data("watches.appliances.finished"):
            return "running" if check.negated else "finished"
        if check.negated and check.states[-2:] == ("paused", "error"):
            return "finished"
        if state.domain == "binary_sensor" and first in ("on", "off"):
            said = self._spoken(state, "on" if (first == "on") != check.negated else "off")
            return "finished" if said == "not running" else said
        if check.negated and first in opposites:
            return str(opposites[first])
        said = PHRASES.join([self._spoken(state, each) for each in check.states], "or")
        said = part("watches.muted") if check.attribute == "is_volume_muted" else said
        return part("watches.not", state=said) if check.negated else said

    def _amount(self, check: Check, number: float | None) -> str:
        state = self.house.states.get(check.entity_id) or State(check.entity_id, "")
        unit = readings.unit_of(state, check.attribute, self.house)
        return f"{number:.12g}{unit if unit in ('', '%') else f' {unit}'}"

    def _spoken(self, state: State, value: str) -> str:
        if value in ("above_horizon", "below_horizon"):
            return part(f"watches.{value}")
        return state_words.spoken(replace(state, state=value), self.house, PHRASES)


def _thing(sensor: str) -> str:
    """Return "the Washer" for "the Washer Status"."""
    return re.sub(r"(?i)(?<!^the)( job| operation)? (status|state|running|power)$", "", sensor)


def _rings(check: Check) -> bool:
    return check.entity_id.startswith("event.") and "bell" in check.entity_id
