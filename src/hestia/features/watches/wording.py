"""Put a watch into words. Every word comes from its rule, and none from what was said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo

from hestia.features.routes import to_actions
from hestia.home.house import House, State
from hestia.logs import one_line
from hestia.origin import Origin
from hestia.reflex import readings
from hestia.reflex.language import ENGLISH
from hestia.reflex.lexicon import data
from hestia.reflex.resolve.checks import IDLE_S, SUN
from hestia.reflex.words import capitalised
from hestia.replies import state_words, wording
from hestia.replies.phrases import Phrases, phrases_for
from hestia.replies.times import Times
from hestia.wake.rules import Check, Rule
from hestia.wake.wakes import Call

MAX_NAMED = 4
MAX_NAME_CHARS = 80


def phrases_of(origin: Origin | None) -> Phrases:
    """Return the sentences of whoever made a watch, or asks about one."""
    return phrases_for(origin.language if origin else None)


@dataclass(frozen=True, slots=True)
class Wording:
    """The words for watches in one house."""

    house: House
    zone: tzinfo = UTC
    phrases: Phrases = field(default_factory=lambda: phrases_for(ENGLISH))

    @property
    def times(self) -> Times:
        """Return how the house's times are said."""
        return Times.of(self.phrases, datetime.now(self.zone), self.house)

    def name(self, entity_id: str) -> str:
        """Return what to call an entity within a sentence."""
        if entity_id == SUN:
            return self.phrases.part("watches.sun")
        if (state := self.house.states.get(entity_id)) is None:
            return entity_id
        text = one_line(state.name)[:MAX_NAME_CHARS]
        return text if state.domain == "person" else wording.name_of(text, self.phrases)

    def summary(self, rule: Rule, *, answers: bool = False, obeys: bool = False) -> str:
        """Return "tell you whenever the Garage Door has been open for 10 minutes"."""
        times, part = self.times, self.phrases.part
        when = self._clause(rule.checks, rule.every, for_s=rule.for_s, moment=not rule.lasting)
        offset = rule.early_s or (rule.for_s if rule.checks[0].entity_id == SUN else 0)
        if offset and not rule.lasting:
            key = f"watches.{'before' if rule.early_s else 'after'}_sun"
            clause = self._clause(rule.checks, rule.every, moment=True)
            when = part(key, duration=times.duration(offset), clause=clause)
            when = part("watches.each_day", when=when) if rule.standing and not rule.days else when
        elif rule.hours and rule.hours.is_moment:
            when = part("watches.at_if", time=times.clock(rule.hours.start), clause=when)
            when = when if rule.days else part("watches.each_day", when=when)
        else:
            when = part("watches.whenever" if rule.standing else "watches.when", clause=when)
        if rule.days:
            when = part("watches.on_days", when=when, days=self._days(rule.days))
        if rule.hours and not rule.hours.is_moment:
            start, end = times.clock(rule.hours.start), times.clock(rule.hours.end)
            when = self.phrases.part("watches.between", when=when, start=start, end=end)
        if rule.given:
            when = self.phrases.part(
                "watches.while", when=when, clause=self._clause(rule.given, every=True)
            )
        if rule.ends_at:
            day = times.date_slots(datetime.fromtimestamp(rule.ends_at, self.zone))["weekday"]
            when = self.phrases.part(
                "watches.until", when=when, weekday=day, time=times.clock(rule.ends_at)
            )
        if rule.camera:
            when = self.phrases.part("cameras.with_picture", when=when, name=self.name(rule.camera))
        kind = ("answer" if answers else "remind") if rule.note else "tell"
        kind = ("act_and_remind" if rule.note else "act") if rule.calls else kind
        deed = self.deed(rule.calls)
        if rule.length_s:
            deed = part("watches.deed_for", deed=deed, duration=times.duration(rule.length_s))
        kind = "obey" if obeys else kind
        text = part(f"watches.summaries.{kind}", when=when, deed=deed, note=rule.note)
        if (release := rule.release) is None:
            return text
        clause = self._clause(release.checks, release.every, for_s=release.for_s, moment=True)
        return part("watches.released", summary=text, deed=self.deed(release.calls), clause=clause)

    def _days(self, days: Sequence[int]) -> str:
        if key := {(0, 1, 2, 3, 4): "watches.weekdays", (5, 6): "watches.weekends"}.get((*days,)):
            return self.phrases.part(key)
        monday = datetime(2024, 1, 1, tzinfo=self.zone)
        names = (self.times.date_slots(monday + timedelta(day))["weekday"] for day in days)
        return self.phrases.join([self.phrases.part("watches.day", weekday=name) for name in names])

    def deed(self, calls: Sequence[Call]) -> str:
        """Return "turn on the Porch Light"."""
        return wording.in_words(to_actions(calls), self.house, self.phrases, in_full=True)

    def fact(self, rule: Rule, checks: Sequence[Check], then: str | None = None) -> str:
        """Return what has come about, as a sentence. `then` is a state that is over by now."""
        check, state = checks[0], self.house.states.get(checks[0].entity_id)
        clause = self._clause(checks, True, for_s=rule.for_s, table="statements")
        whole = self.phrases.say("watches.facts.clause", clause=clause)
        if len(checks) > 1 or state is None:
            return whole
        who, passing = self._subject(check), self._state(check)
        if check.on_change:
            pressed = state.domain in ("event", "button", "input_button")
            kind = "rang" if _rings(check) else "triggered" if pressed else "changed"
        elif then is not None:
            kind = "over"
        elif self._key(check) == "finished":
            kind = "finished"
        elif check.bounded:
            idle = readings.gives(state, "power") and check.below and rule.for_s == IDLE_S
            kind = "idle" if idle and not rule.lasting else "at_for" if rule.for_s else "at"
        else:
            return whole  # A door that is "opening" will be open by the time this is heard.
        reading = check.attribute and state_words.reading(
            state, check.attribute, self.house, self.phrases
        )
        return self.phrases.say(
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
        self,
        checks: Sequence[Check],
        every: bool,
        *,
        for_s: float = 0,
        moment: bool = False,
        table: str = "clauses",
    ) -> str:
        groups: dict[str, list[Check]] = {}
        for check in checks:
            groups.setdefault(self._state(check), []).append(check)
        turns = self.phrases.table["watches"]["clauses"]["turns"]
        joiner, clauses = "and" if every else "or", []
        for state, group in groups.items():
            first, names = group[0], [self._subject(check) for check in group]
            if len(names) > MAX_NAMED:
                more = "watches.more" if every else "watches.any_more"
                names[MAX_NAMED - 1 :] = [self.phrases.part(more, count=len(names) - MAX_NAMED + 1)]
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
            elif moment and not together and self._key(first) in turns:
                kind = f"turns.{self._key(first)}"
            slots = {"state": state, "duration": self.times.duration(for_s)}
            slots["names"] = self.phrases.join(names, joiner)
            plural = together or self._is_plural(group[-1])
            clauses.append(self.phrases.part(f"watches.{table}.{kind}", **slots, plural=plural))
        return self.phrases.join(clauses, joiner)

    def _is_plural(self, check: Check) -> bool:
        state = None if check.attribute else self.house.states.get(check.entity_id)
        english = self.phrases.language == ENGLISH
        return (
            state is not None
            and english
            and state.domain != "person"
            and wording.is_plural(state.name)
        )

    def _subject(self, check: Check) -> str:
        who, attribute = self.name(check.entity_id), check.attribute
        if attribute is None or attribute == "is_volume_muted":
            return _thing(who) if self._key(check) in ("running", "finished") else who
        setting = check.entity_id.startswith("climate.") and attribute == "temperature"
        aspect = attribute.removeprefix("current_").replace("_", " ")
        return self.phrases.part(
            "watches.target" if setting else "watches.aspect", aspect=aspect, name=who
        )

    def _key(self, check: Check) -> str:
        """Return a check's state in English, by which the phrase files know it."""
        return Wording(self.house)._state(check)

    def _state(self, check: Check) -> str:
        """Return what passes a check, as it completes "The X is …"."""
        state = self.house.states.get(check.entity_id) or State(check.entity_id, "")
        if not check.states:
            bounds = {"above": check.above, "below": check.below}
            key = "watches.inclusive" if check.inclusive else "watches.exclusive"
            amounts = {side: self._amount(check, n) for side, n in bounds.items() if n is not None}
            return self.phrases.join(
                [self.phrases.part(f"{key}.{side}", amount=n) for side, n in amounts.items()]
            )
        first, opposites = check.states[0], self.phrases.table["watches"]["opposites"]
        running, finished = self.phrases.table["state_words"]["asked"]["running"]
        if len(check.states) > 2 and first in data("watches.appliances.finished"):
            return str(running if check.negated else finished)
        if check.negated and check.states[-2:] == ("paused", "error"):
            return str(finished)
        if state.domain == "binary_sensor" and first in ("on", "off"):
            on = (first == "on") != check.negated
            over = state.device_class == "running" and not on
            return str(finished) if over else self._spoken(state, "on" if on else "off")
        if check.negated and first in opposites:
            return str(opposites[first])
        said = self.phrases.join([self._spoken(state, each) for each in check.states], "or")
        said = self.phrases.part("watches.muted") if check.attribute == "is_volume_muted" else said
        return self.phrases.part("watches.not", state=said) if check.negated else said

    def _amount(self, check: Check, number: float | None) -> str:
        state = self.house.states.get(check.entity_id) or State(check.entity_id, "")
        unit = readings.unit_of(state, check.attribute, self.house)
        return f"{number:.12g}{unit if unit in ('', '%') else f' {unit}'}"

    def _spoken(self, state: State, value: str) -> str:
        if value in ("above_horizon", "below_horizon"):
            return self.phrases.part(f"watches.{value}")
        return state_words.spoken(replace(state, state=value), self.house, self.phrases)


def _thing(sensor: str) -> str:
    """Return "the Washer" for "the Washer Status"."""
    return re.sub(r"(?i)(?<!^the)( job| operation)? (status|state|running|power)$", "", sensor)


def _rings(check: Check) -> bool:
    return check.entity_id.startswith("event.") and "bell" in check.entity_id
