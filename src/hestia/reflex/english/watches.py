"""Read a sentence as a watch. If any word is left over, no watch is made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import time
from itertools import islice

from hestia.reflex.english.commands import Clause, Commands
from hestia.reflex.english.complaints import read_complaint
from hestia.reflex.english.courtesy import Core, cores, without_edges, without_fillers
from hestia.reflex.english.frames import verbatim
from hestia.reflex.english.later import cut_times
from hestia.reflex.english.watch_conditions import Conditions, Reading, sun_is
from hestia.reflex.english.watch_limits import (
    Limits,
    limit,
    time_limit,
    without_release,
    without_series,
)
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Meaning, Watch
from hestia.reflex.resolve.conditions import Found
from hestia.reflex.resolve.detectors import detects_danger
from hestia.reflex.view import Hearing
from hestia.reflex.words import ARTICLES, COMMA, Words, read_sentence
from hestia.wake.rules import Hours
from hestia.wake.when.durations import read_duration
from hestia.wake.when.hours import read_hours

MAX_CLAUSES = 3
MAX_CUTS = 40
"""How many ways to divide one sentence are tried, which bounds the time taken."""

Questions = Callable[[Hearing], Iterator[Meaning]]


@dataclass(frozen=True, slots=True)
class _Cut:
    deed: Words
    link: str
    condition: Words
    delay_s: float = 0.0
    """As in "five minutes after". For "before", it is negative."""
    deed_first: bool = False


_OFFSETS = {"after": 1, "before": -1}
_EACH_DAY = Limits(always=True, daily="any")


def may_be_a_watch(words: Words) -> bool:
    """Return whether the words are worth a closer look. This is cheap."""
    links = table("watches.links")
    timed = {*_OFFSETS, "sunset", "sundown", "dusk", "sunrise", "dawn"}
    return any(word in timed or links.skip(words, n) > n for n, word in enumerate(words))


def asks_to_be_told(words: Words) -> bool:
    """Return whether a sentence opens as an alert does: "let me know when…"."""
    core = _heart(words)
    start = table("watches.tell").skip(core.words) if core else 0
    return bool(core and start and table("watches.links").skip(core.words, start) > start)


def read_watches(view: Hearing, questions: Questions, requests: Questions) -> Iterator[Watch]:
    """Yield the watch in a sentence. For "tell me the weather when…", one for each question."""
    words = without_fillers(view.sentence.words, view.index.vocabulary)
    if view.sentence.quoted or (core := _heart(words) if words else None) is None:
        return
    reader = _Reader(view, questions, requests)
    words, limits = reader.opening(core.words)
    if sum(word in ("when", "if", "while") for word in words) > MAX_CLAUSES:
        return
    for cut in islice(_cuts(words), MAX_CUTS):
        polite = core.requested or any(each.requested for each in cores(cut.deed)[:1])
        if view.sentence.asks and not (polite and _is_a_request(view.sentence.words)):
            continue
        for watch in reader.read(cut, limits):
            yield watch
            if not (watch.deed and watch.note):
                return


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
                for n in range(2, len(rest)) if start == 0 else ():
                    if table("watches.givens").skip(rest, n) > n:
                        yield _Cut(rest[:n], "once", (*time_words, *rest[n:]))
            elif rest:
                yield _Cut(words[:start], "once", words[start:])  # "…at sunset if nobody is home"
        for end, link in table("watches.links").at(words, start):
            yield from _around(words[:start], link, words[end:])
        for lead in range(max(0, start - 6), start) if words[start] in _OFFSETS else ():
            if delay_s := read_duration(" ".join(words[lead:start])):
                cuts = _around(words[:lead], "once", words[start + 1 :])
                yield from (replace(cut, delay_s=delay_s * _OFFSETS[words[start]]) for cut in cuts)


def _around(before: Words, link: str, after: Words) -> Iterator[_Cut]:
    if before:
        if before[-1] == "even":
            return
        yield _Cut(before, link, after, deed_first=True)
        # "Remind me when I get home to call the bank"
        for cut in range(1, len(after) - 1) if table("watches.tell").whole(before) else ():
            if table("watches.note_leads").skip(after, cut) > cut:
                yield _Cut((*before, *after[cut:]), link, after[:cut])
        return
    ends = range(1, len(after) - 1)
    for end in sorted(ends, key=lambda n: (after[n] not in (COMMA, "then"), after[n] == "in")):
        yield _Cut(after[end:], link, after[:end])


def _with_subject_of_message(cut: _Cut) -> _Cut:
    """Read "it" as the door in "announce that the door is open when it opens"."""
    message = cut.deed[cut.deed.index("that") + 1 :] if "that" in cut.deed else ()
    verb = next((n for n in range(len(message)) if table("watches.verbs").skip(message, n) > n), 0)
    named = verb and message[0] in ARTICLES and table("watches.tell").skip(cut.deed)
    of_sun = table("watches.sun.events").skip(cut.condition)
    if not named or of_sun or cut.condition[0] not in ("it", "they"):
        return cut
    return replace(cut, condition=(*message[:verb], *cut.condition[1:]))


def _times_deed(cut: _Cut, reading: Reading, deed: Clause) -> bool:
    """Return whether a closing "for ten minutes" may say how long a thing is to stay on."""
    starts = any(each.service.startswith(("turn_on", "open", "unlock")) for each in deed.actions)
    bounded = any(check.bounded for check in reading.found.checks)
    plain = bounded or table("watches.endures").words & set(cut.condition)
    return cut.deed_first and starts and not plain


class _Reader:
    def __init__(self, view: Hearing, questions: Questions, requests: Questions) -> None:
        self._view = view
        self._questions = questions
        self._requests = requests
        self._conditions = Conditions(view)

    def opening(self, words: Words) -> tuple[Words, Limits]:
        """Take "always", "every night" or "after 10 pm," from the edges of a sentence."""
        words, limits = without_release(words)
        if start := table("watches.always").skip(words):
            words, limits = words[start:], replace(limits, always=True)
        words, limits = without_series(words, limits)
        if (end := table("watches.daily").ending(words)) < len(words):
            daily = table("watches.daily").whole(words[end:])
            words, limits = words[:end], replace(limits, always=True, daily=daily)
        for end in range(min(len(words) - 1, 9), 0, -1):
            if found := time_limit(words[:end], limits):
                return without_edges(words[end:]), found
        return words, limits

    def read(self, cut: _Cut, limits: Limits) -> Iterator[Watch]:
        """Yield the watches that one division of the sentence may give."""
        if not cut.deed or not cut.condition or (core := _heart(cut.deed)) is None:
            return
        deed, cut = core.words, _with_subject_of_message(cut)
        if start := table("watches.always").skip(deed):
            deed, limits = deed[start:], replace(limits, always=True)
        deed, limits = without_series(deed, limits)
        tells = table("watches.tell").skip(deed)
        # "It is cold when the window is open" is a remark, though "it is cold" may be a request.
        acts = deed[0] == "announce" if tells else deed and not read_complaint(deed)
        if found := (acts and self._action(deed, cut, limits)) or self._alert(deed, cut, limits):
            # Only the sun can be foreseen, and only a deed can be taken back.
            foreseen = cut.delay_s >= 0 or found.condition.kind == "sun"
            if foreseen and (found.deed or not (limits.length_s or limits.release_s is not None)):
                yield found
        elif cut.delay_s < 0 or limits.length_s or limits.release_s is not None:
            return
        elif 0 < table("watches.reports").skip(deed) < len(deed) and (
            watch := self._plain(cut, limits, standing=cut.link == "standing")
        ):
            said = verbatim(deed, self._view.sentence)
            questions = self._questions(Hearing.of(said, self._view.about(())))
            yield from (replace(watch, deed=each, note=said) for each in questions)

    def _alert(self, deed: Words, cut: _Cut, limits: Limits) -> Watch | None:
        rest, note = deed[table("watches.tell").skip(deed) :], ""
        if 0 < table("watches.note_leads").skip(rest) < len(rest) < len(deed):
            note = verbatim(rest[rest[0] == "to" :], self._view.sentence)
        elif 0 < len(rest) < len(deed) and (found := time_limit(rest, limits)):
            limits = found
        elif rest or not deed:
            return None
        # "Tell me when the sun sets" wants to hear a time.
        if deed[0] != "remind" and not note and "sun" in cut.condition and not cut.delay_s:
            return None
        standing = cut.link == "standing" or (cut.link == "if" and not note)
        watch = self._plain(cut, limits, standing=standing)
        return watch and replace(watch, note=note)

    def _plain(self, cut: _Cut, limits: Limits, *, standing: bool) -> Watch | None:
        found = self._condition(cut.condition, limits, self._conditions)
        if found is None or (cut.delay_s and found[1].for_s):
            return None
        return self._watch(*found, cut, standing=standing)

    def _action(self, deed: Words, cut: _Cut, limits: Limits) -> Watch | None:
        # "It" may point either way: "close the gate if it stays open", "if the gate…, close it".
        clause, view = Commands(self._view).read(deed), self._view
        said = verbatim(deed, view.sentence)
        if clause is None and (request := next(self._requests(Hearing.of(said, view)), None)):
            clause = Clause(request)
        elif clause is None and (timed := cut_times(said)) and timed.length_s and not timed.start:
            deed, limits = (
                read_sentence(timed.command).words,
                replace(limits, length_s=timed.length_s),
            )
            clause = Commands(view).read(deed)
        of_deed = cut.condition[0] in ("it", "they")
        pronoun = not {"it", "them"}.isdisjoint(deed) and not of_deed and deed[0] != "announce"
        about = view.about(clause.entity_ids) if clause and of_deed else view
        found = (pronoun or clause) and self._condition(cut.condition, limits, Conditions(about))
        if not found:
            return None
        reading, limits = found
        states = view.house.states
        guards = any(detects_danger(check, states.get) for check in reading.found.checks)
        if cut.link == "if" and reading.lasts and limits in (Limits(), _EACH_DAY) and not guards:
            return None  # "Close the gate if it is open" is about the present, or names no time.
        # Nobody wants a light on motion after dark just the once.
        habit = (
            reading.condition.query.state in ("detecting motion", "occupied") and not limits.ends
        )
        habit &= bool(limits.given or limits.hours or limits.length_s) and cut.link != "next"
        watch = self._watch(reading, limits, cut, standing=cut.link == "standing" or habit)
        clear = not any(check.passes(states.get(check.entity_id)) for check in reading.found.checks)
        watch = replace(watch, guards=guards and clear)
        pronoun = pronoun and reading.condition.kind not in ("sun", "presence")
        if pronoun and not reading.found.checks:
            return watch  # Its plan asks what the condition is about, and then "it" can be read.
        if pronoun:
            clause = Commands(view.about(reading.found.ids)).read(deed)
        if clause is None or (limits.for_s and (cut.delay_s or _times_deed(cut, reading, clause))):
            return None
        it = "condition" if pronoun else "deed" if of_deed else None
        return replace(
            watch, deed=clause.meaning, it=it, words="" if it or limits.length_s else said
        )

    def _condition(
        self, words: Words, limits: Limits, conditions: Conditions
    ) -> tuple[Reading, Limits] | None:
        """Read a condition, and the limits that follow it."""
        words = without_edges(words)
        times = table("watches.sun.times")
        if sun := times.whole(words) or times.whole(("at", *words)):
            return Reading(sun_is(sun), Found()), limits
        for start in range(1, len(words)):
            if (more := limit(words[start:], limits, self._conditions)) and (
                found := self._condition(words[:start], more, conditions)
            ):
                return found
        reading = conditions.read(words)
        return (reading, limits) if reading else None

    def _watch(self, reading: Reading, limits: Limits, cut: _Cut, *, standing: bool) -> Watch:
        hours, conditions = limits.hours, (reading.condition, limits.given)
        if hours is None and limits.ends not in (None, time(0)):
            hours = Hours(start=time(18), end=limits.ends or time(0))
        if hours is None and limits.daily and not any(c and c.kind == "sun" for c in conditions):
            hours = read_hours(limits.daily)
        # "When I am home" is "when I get home". "If it is open after ten" is not "if it opens".
        gated = bool(hours or limits.given) and reading.lasts and cut.link not in ("once", "next")
        gated |= bool(hours and hours.is_moment)
        return Watch(
            reading.condition,
            given=limits.given,
            for_s=limits.for_s or max(cut.delay_s, 0),
            early_s=max(-cut.delay_s, 0),
            days=limits.days,
            length_s=limits.length_s,
            release_s=limits.release_s,
            hours=hours,
            ends=limits.ends,
            lasting=bool(limits.for_s) or gated,
            standing=standing or limits.always,
        )
