"""Read a sentence as a watch. If any word is left over, no watch is made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from itertools import islice

from hestia.reflex.english.commands import Clause, Commands
from hestia.reflex.english.complaints import read_complaint
from hestia.reflex.english.courtesy import Core, cores, without_edges, without_fillers
from hestia.reflex.english.frames import verbatim
from hestia.reflex.english.watch_conditions import Condition, Conditions
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Watch
from hestia.reflex.resolve.checks import SUN
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, as_text
from hestia.wake.rules import Check, Hours, Rule
from hestia.wake.when.durations import read_duration
from hestia.wake.when.hours import read_hours

MAX_CLAUSES = 3
MAX_CUTS = 40
"""How many ways to divide one sentence are tried, which bounds the time taken."""


@dataclass(frozen=True, slots=True)
class _Limits:
    """What narrows a condition. Each may be said once."""

    for_s: float | None = None
    hours: Hours | None = None
    ends: time | None = None
    given: tuple[Check, ...] | None = None
    always: bool = False
    daily: str | None = None
    """The part of the day in "every night", or `any`."""


@dataclass(frozen=True, slots=True)
class _Cut:
    deed: Words
    link: str
    condition: Words
    delay_s: float = 0.0
    """As in "five minutes after"."""
    deed_first: bool = False


_EACH_DAY = _Limits(always=True, daily="any")


def may_be_a_watch(words: Words) -> bool:
    """Return whether the words are worth a closer look. This is cheap."""
    links = table("watches.links")
    timed = {"after", "sunset", "sundown", "dusk", "sunrise", "dawn"}
    return any(word in timed or links.skip(words, n) > n for n, word in enumerate(words))


def asks_to_be_told(words: Words) -> bool:
    """Return whether a sentence opens as an alert does: "let me know when…"."""
    core = _heart(words)
    start = table("watches.tell").skip(core.words) if core else 0
    return bool(core and start and table("watches.links").skip(core.words, start) > start)


def read_watch(view: Hearing) -> Watch | None:
    """Return the watch in a sentence. Raises `UnclearError` or `CannotWatchError`."""
    words = without_fillers(view.sentence.words, view.index.vocabulary)
    if not words or view.sentence.quoted:
        return None
    reader = _Reader(view)
    if (core := _heart(words)) is None:
        return None
    words, limits = reader.opening(core.words)
    if sum(word in ("when", "if", "while") for word in words) > MAX_CLAUSES:
        return None
    for cut in islice(_cuts(words), MAX_CUTS):
        polite = core.requested or any(each.requested for each in cores(cut.deed)[:1])
        if view.sentence.asks and not (polite and _is_a_request(view.sentence.words)):
            continue
        if found := reader.read(cut, limits):
            return found
    return None


def _heart(words: Words) -> Core | None:
    """Return a request without its courtesies. "I need to lock up when I leave" is none."""
    bare = without_edges(words)
    if table("watches.tell").skip(bare):
        return Core(bare)
    core = next(iter(cores(words)), None) if words else None
    return None if core is None or core.inflected or core.intention == "duty" else core


def _is_a_request(words: Words) -> bool:
    """Return False for "will you tell me when…?", which may ask whether a watch is set."""
    return "you" in words and "will" not in words and "why" not in words


def _cuts(words: Words) -> Iterator[_Cut]:
    """Yield each way to divide the words into a deed and its condition."""
    for start in range(len(words)):
        if sun := table("watches.sun.times").skip(words, start) - start:
            time_words, rest = words[start : start + sun], (*words[:start], *words[start + sun :])
            if rest and (start == 0 or start + sun == len(words)):
                yield _Cut(rest, "once", time_words)
        for end, link in table("watches.links").at(words, start):
            yield from _around(words[:start], link, words[end:])
        for lead in range(max(0, start - 6), start) if words[start] == "after" else ():
            if delay_s := read_duration(" ".join(words[lead:start])):
                cuts = _around(words[:lead], "once", words[start + 1 :])
                yield from (replace(cut, delay_s=delay_s) for cut in cuts)


def _around(before: Words, link: str, after: Words) -> Iterator[_Cut]:
    if before:
        if before[-1] == "even":
            return
        yield _Cut(before, link, after, deed_first=True)
        # "Remind me when I get home to call the bank"
        for cut in range(2, len(after) - 1) if table("watches.tell").whole(before) else ():
            if table("watches.note_leads").skip(after, cut) > cut:
                yield _Cut((*before, *after[cut:]), link, after[:cut])
        return
    ends = range(2, len(after) - 1)
    for end in sorted(ends, key=lambda n: after[n] not in (COMMA, "then")):
        yield _Cut(after[end:], link, after[:end])


def _may_time_the_deed(cut: _Cut, condition: Condition, deed: Clause) -> bool:
    """Return whether a closing "for ten minutes" may say how long a thing is to stay on."""
    starts = any(each.service.startswith(("turn_on", "open", "unlock")) for each in deed.actions)
    plain = condition.checks[0].bounded or table("watches.endures").words & set(cut.condition)
    return cut.deed_first and starts and not plain


class _Reader:
    def __init__(self, view: Hearing) -> None:
        self._view = view
        self._now = view.now
        self._conditions = Conditions(view)

    def opening(self, words: Words) -> tuple[Words, _Limits]:
        """Take "always", "every night" or "after 10 pm," from the edges of a sentence."""
        limits = _Limits()
        if start := table("watches.always").skip(words):
            words, limits = words[start:], _Limits(always=True)
        if (end := table("watches.daily").ending(words)) < len(words):
            daily = table("watches.daily").whole(words[end:])
            words, limits = words[:end], _Limits(always=True, daily=daily)
        for end in range(min(len(words) - 1, 9), 0, -1):
            if found := self._time_limit(words[:end], limits):
                return without_edges(words[end:]), found
        return words, limits

    def read(self, cut: _Cut, limits: _Limits) -> Watch | None:
        """Return the watch that one division of the sentence gives."""
        if not cut.deed or not cut.condition or (core := _heart(cut.deed)) is None:
            return None
        deed = core.words
        if start := table("watches.always").skip(deed):
            deed, limits = deed[start:], replace(limits, always=True)
        if table("watches.tell").skip(deed):
            return self._alert(deed, cut, limits)
        # "It is cold when the window is open" is a remark, though "it is cold" may be a request.
        return self._action(deed, cut, limits) if deed and not read_complaint(deed) else None

    def _alert(self, deed: Words, cut: _Cut, limits: _Limits) -> Watch | None:
        rest = deed[table("watches.tell").skip(deed) :]
        note = ""
        if start := table("watches.note_leads").skip(rest):
            if start == len(rest):
                return None
            note = verbatim(rest[rest[0] == "to" :], self._view.sentence)
        elif rest and (found := self._time_limit(rest, limits)):
            limits = found
        elif rest:
            return None
        # "Tell me when the sun sets" wants to hear a time.
        if deed[0] != "remind" and not note and "sun" in cut.condition:
            return None
        found_condition = self._condition(cut.condition, limits, self._conditions)
        if found_condition is None or (cut.delay_s and found_condition[1].for_s):
            return None
        standing = cut.link == "standing" or (cut.link == "if" and not note)
        return Watch(self._rule(*found_condition, cut, standing, note=note))

    def _action(self, deed: Words, cut: _Cut, limits: _Limits) -> Watch | None:
        # "It" may point either way: "close the gate if it stays open", "if the gate…, close it".
        clause = Commands(self._view).read(deed)
        about, of_deed = self._conditions, cut.condition[0] in ("it", "they")
        if clause and of_deed:
            about = replace(about, view=self._view.about(clause.entity_ids))
        pronoun = not {"it", "them"}.isdisjoint(deed) and not of_deed
        if not (pronoun or clause):
            return None
        if (found := self._condition(cut.condition, limits, about)) is None:
            return None
        if cut.link == "if" and found[0].lasts and found[1] in (_Limits(), _EACH_DAY):
            return None  # "Close the gate if it is open" is about the present, or names no time.
        if cut.delay_s and found[1].for_s:
            return None
        if pronoun:
            subjects = tuple(check.entity_id for check in found[0].checks)
            clause = Commands(self._view.about(subjects)).read(deed)
        if clause is None or (found[1].for_s and _may_time_the_deed(cut, found[0], clause)):
            return None
        return Watch(self._rule(*found, cut, cut.link == "standing"), clause.meaning, pronoun)

    def _condition(
        self, words: Words, limits: _Limits, conditions: Conditions
    ) -> tuple[Condition, _Limits] | None:
        """Read a condition, and the limits that follow it."""
        words = without_edges(words)
        times = table("watches.sun.times")
        if sun := times.whole(words) or times.whole(("at", *words)):
            return conditions.sun(sun, lasts=False), limits
        for start in range(2, len(words)):
            if (more := self._limit(words[start:], limits)) and (
                found := self._condition(words[:start], more, conditions)
            ):
                return found
        condition = conditions.read(words)
        return (condition, limits) if condition else None

    def _limit(self, words: Words, limits: _Limits) -> _Limits | None:
        for start, _ in table("watches.durations").at(words) if limits.for_s is None else ():
            if for_s := read_duration(" ".join(words[start:])):
                return replace(limits, for_s=for_s)
        for start, _ in table("watches.givens").at(words) if limits.given is None else ():
            given = self._conditions.read(words[start:])
            if given and given.lasts and (given.every or len(given.checks) == 1):
                return replace(limits, given=given.checks)
        return self._time_limit(words, limits)

    def _time_limit(self, words: Words, limits: _Limits) -> _Limits | None:
        if not limits.daily and (daily := table("watches.daily").whole(words)):
            return replace(limits, always=True, daily=daily)
        if limits.given is None and (sun := table("watches.sun.spans").whole(words)):
            return replace(limits, given=self._conditions.sun(sun, lasts=True).checks)
        if limits.ends is None and (ends := table("watches.ends").whole(words)):
            return replace(limits, ends=time.fromisoformat(ends))
        hours = read_hours(as_text(words)) if limits.hours is None else None
        return replace(limits, hours=hours) if hours else None

    def _rule(
        self, condition: Condition, limits: _Limits, cut: _Cut, standing: bool, **deed: object
    ) -> Rule:
        ends_at = None
        if limits.ends is not None:
            end = datetime.combine(self._now.date(), limits.ends, self._now.tzinfo)
            ends_at = (end if end > self._now else end + timedelta(days=1)).timestamp()
        hours = limits.hours
        if hours is None and limits.ends not in (None, time(0)):
            hours = Hours(start=time(18), end=limits.ends or time(0))
        by_sun = any(c.entity_id == SUN for c in (*condition.checks, *(limits.given or ())))
        if hours is None and limits.daily and not by_sun:
            hours = read_hours(limits.daily)
        # "When I am home" is "when I get home". "If it is open after ten" is not "if it opens".
        gated = bool(hours or limits.given) and condition.lasts and cut.link != "once"
        return Rule.from_data(
            {
                "checks": condition.checks,
                "every": condition.every,
                "for_s": limits.for_s or cut.delay_s or condition.least_s,
                "hours": hours,
                "given": limits.given or (),
                "lasting": bool(limits.for_s) or gated,
                "standing": standing or limits.always,
                "ends_at": ends_at,
                **deed,
            }
        )
