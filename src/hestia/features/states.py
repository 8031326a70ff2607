"""Answer a question about devices from the mirror."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hestia.features.base import Situation, UnfitError
from hestia.home.house import House, State
from hestia.reflex import readings
from hestia.reflex.language import ENGLISH
from hestia.reflex.lexicon import data
from hestia.reflex.meaning import Query
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.subjects import Subjects, find_subjects
from hestia.reflex.words import Words, keys, name_terms, terms
from hestia.replies import answers
from hestia.replies.answers import MAX_LISTED, asked_state, evidence, statements
from hestia.replies.native import native_answer
from hestia.replies.view import WordedView

MAX_RIVALS = 4
"""When a noun fits this many things or fewer, all are reported. With more, Hestia asks."""

_PEOPLE = ("person", "device_tracker")


@dataclass(frozen=True, slots=True)
class Finding:
    """An answer, and for a yes-or-no question its truth. That is None if it cannot be told."""

    text: str
    subjects: tuple[str, ...] = ()
    truth: bool | None = None
    fact: str = ""
    """The answer without its yes or no."""


async def find_out(query: Query, view: Situation) -> Finding:
    """Return the answer, over a link that is alive. Raises `UnfitError` or `UnclearError`."""
    if _answer(query, view) is not None:
        await view.home.current()
        if finding := _answer(query, view):
            return finding
    raise UnfitError


def subjects_of(query: Query, view: WordedView) -> Subjects | None:
    """Return what a question is about. Raises `UnclearError` if that could be too many things."""
    subjects = find_subjects(query, view)
    if subjects and not subjects.several and query.form != "all" and len(subjects.ids) > MAX_RIVALS:
        raise UnclearError(subjects.ids)
    return subjects


def _answer(query: Query, view: Situation) -> Finding | None:
    if query.state == "occupied" and query.target.everything and view.index.selected("person"):
        # A still hall does not make the house empty.
        query = Query("who", state="home") if not query.target.terms else query
    if query.people or query.form == "who":
        return _about_people(query, view)
    if (subjects := subjects_of(query, view)) is None:
        return None
    if view.native:
        truths = {key: truth_of(query, view.house, view.state(key)) for key in subjects.ids}
        if text := native_answer(query, truths, view):
            return Finding(text, subjects.ids)
        if view.phrases.language == ENGLISH:
            return None  # The language has no phrases of Hestia's own.
    finding = _FORMS[query.form](query, subjects, view)
    return finding and replace(finding, subjects=finding.subjects or subjects.ids)


def truth_of(query: Query, house: House, state: State) -> bool | None:
    """Return whether an entity is as a question says. None if that cannot be told."""
    if not readings.is_known(state) and query.state != "unavailable":
        return None
    if query.at:
        # The place may be one that Home Assistant has no zone for, so a "no" would overreach.
        return None if state.state == "not_home" else keys(name_terms(state.state)) == query.at
    if query.bound:
        attribute = readings.attribute_for(state, query.aspect, setting=query.setting)
        value, sign = readings.measure(state, attribute), query.bound[0]
        bound = query.bound[1].in_unit(readings.unit_of(state, attribute, house))
        if value is None or bound is None:
            return None
        return (value > bound) - (value < bound) == sign
    return readings.holds(state, query.state) != query.reverse if query.state else True


def _whether(query: Query, subjects: Subjects, view: WordedView) -> Finding:
    truths = {key: truth_of(query, view.house, view.state(key)) for key in subjects.ids}
    yes, no, unknown = (
        [key for key, t in truths.items() if t is each] for each in (True, False, None)
    )
    detects = query.state and data("questions.states")[query.state].get("detects")
    any_of = (
        query.any_of
        or (query.state == "playing" and not subjects.every)
        or bool(detects and not query.reverse and not subjects.every)
    )
    truth: bool | None
    if query.either:
        truth, shown = None, [*truths]
    elif any_of:
        truth, shown = (True, yes) if yes else (None if unknown else False, [*no, *unknown])
    elif no and (not yes or subjects.every):
        truth, shown = False, [*no, *unknown]
    else:
        truth, shown = (None if no or unknown else True), [*yes, *no, *unknown]
    phrases = view.phrases
    alike = truth is not None and (yes if truth else no) == shown == [*truths]
    if alike and query.state and len(shown) > MAX_RIVALS:
        key = "answers.all" if truth else "answers.none_of"
        fact = phrases.say(key, count=len(shown), state=asked_state(query, phrases))
        lead = phrases.say("answers.bare_yes" if truth else "answers.bare_no")
        return Finding(f"{lead} {fact}", (), truth, fact)
    fact = statements(shown, query, view, evidence)
    text = fact if truth is None else answers.yes_or_no(truth, fact, phrases)
    return Finding(text, tuple(shown), truth, fact)


def _which(query: Query, subjects: Subjects, view: WordedView) -> Finding | None:
    ids, phrases = subjects.ids, view.phrases
    if not (query.state or query.bound):
        if len(ids) == 1 and ids[0].startswith(("sensor.", "counter.", "input_number.")):
            return _value(query, subjects, view)  # "How many steps?", "Which bin is next?"
        if not subjects.several or (query.form == "which" and not _is_plural(query.target.words)):
            return None
        key = "answers.there_are_many" if len(ids) > MAX_LISTED else "answers.there_are"
        names = phrases.join(view.named(ids[:MAX_LISTED]))
        return Finding(phrases.say(key, count=len(ids), names=names))
    truths = {key: truth_of(query, view.house, view.state(key)) for key in ids}
    yes = [key for key, truth in truths.items() if truth]
    unknown = [key for key, truth in truths.items() if truth is None]
    text = statements(yes, query, view, evidence)
    text = text or phrases.say("answers.none", state=asked_state(query, phrases))
    if query.form == "count":
        text = f"{phrases.say('answers.count', count=len(yes))} {text}"
    if unknown:
        text += f" {phrases.say('answers.cannot_tell', **view.subject(unknown))}"
    return Finding(text, tuple(yes))


def _is_plural(noun: Words) -> bool:
    return any(term.plural for term in terms(noun[:3]))


def _value(query: Query, subjects: Subjects, view: WordedView) -> Finding | None:
    ids = subjects.ids
    if query.bound:
        return None
    if query.aspect == "playing" and len(ids) > 1:
        ids = tuple(key for key in ids if view.state(key).state == "playing")
        if not ids:
            return Finding(view.phrases.say("answers.nothing_playing"))
    if not query.aspect and not query.setting and query.target.words[:1] in (("a",), ("an",), ()):
        return None  # "What is a thermostat?"
    return Finding(statements(ids, query, view, answers.value))


def _where(query: Query, subjects: Subjects, view: WordedView) -> Finding | None:
    people = [key for key in subjects.ids if view.state(key).domain == "person"]
    trackers = [key for key in subjects.ids if view.state(key).domain in _PEOPLE]
    if query.state or query.aspect:
        return None
    return Finding(statements(people or trackers or subjects.ids, query, view, answers.place))


def _about_people(query: Query, view: Situation) -> Finding | None:
    """Answer "who is home?", "is anyone in the kitchen?" and "where is everyone?"."""
    people = tuple(sorted(view.index.selected("person")))
    any_of = query.people != "everyone"
    if query.form == "whether" and query.target.words and query.state is None and any_of:
        return _answer(replace(query, people=None, state="occupied", any_of=True), view)
    if not people or query.aspect or query.form == "since":
        return None
    if query.form == "who" and query.at:
        there = [key for key in people if truth_of(query, view.house, view.state(key))]
        return Finding(statements(there, query, view, evidence)) if there else None
    if query.target.words or (query.state != "home" and query.form != "where"):
        return None
    form = "which" if query.form == "who" else query.form
    if form == "which" and not any(truth_of(query, view.house, view.state(key)) for key in people):
        return Finding(view.phrases.say("answers.nobody", state=asked_state(query, view.phrases)))
    return _FORMS[form](
        replace(query, form=form, any_of=any_of), Subjects(people, True, not any_of), view
    )


_FORMS: dict[str, Callable[[Query, Subjects, WordedView], Finding | None]] = {
    "whether": _whether,
    "which": _which,
    "count": _which,
    "value": _value,
    "all": lambda query, found, view: Finding(statements(found.ids, query, view, answers.value)),
    "where": _where,
}
