"""Answer a question about devices from the mirror."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hestia.features.base import Situation, UnfitError
from hestia.home.house import House, State
from hestia.reflex import readings
from hestia.reflex.lexicon import data
from hestia.reflex.meaning import Query
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.subjects import Subjects, find_subjects
from hestia.reflex.words import Words, capitalised, keys, name_terms, terms
from hestia.replies import state_words, wording
from hestia.replies.view import WordedView

MAX_RIVALS = 4
"""When a noun fits this many things or fewer, all are reported. With more, Hestia asks."""
MAX_LISTED = 12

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
    if subjects and not subjects.several and len(subjects.ids) > MAX_RIVALS:
        raise UnclearError(subjects.ids)
    return subjects


def _answer(query: Query, view: Situation) -> Finding | None:
    if query.people or query.form == "who":
        return _about_people(query, view)
    if (subjects := subjects_of(query, view)) is None:
        return None
    if view.native:
        from hestia.replies.native import native_answer

        truths = {key: truth_of(query, view.house, view.state(key)) for key in subjects.ids}
        text = native_answer(view.native, query, truths, view)
        return Finding(text, subjects.ids) if text else None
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


def _statements(ids: Sequence[str], view: WordedView, words: Callable[[State], str]) -> str:
    """Return "The A and the B are on. The C is off."."""
    groups: dict[str, list[tuple[State, str]]] = {}
    for entity_id, label in zip(ids[:MAX_LISTED], view.named(ids[:MAX_LISTED]), strict=True):
        state = view.state(entity_id)
        groups.setdefault(words(state), []).append((state, label))
    sentences = []
    for text, group in groups.items():
        first = group[0][0]
        plural = len(group) > 1 or (first.domain != "person" and wording.is_plural(first.name))
        names = view.phrases.join([label for _, label in group])
        sentences.append(f"{names} {'are' if plural else 'is'} {text}.")
    more = f" There are {len(ids) - MAX_LISTED} more." if len(ids) > MAX_LISTED else ""
    return " ".join(capitalised(each) for each in sentences) + more


def _evidence(query: Query, view: WordedView) -> Callable[[State], str]:
    def words(state: State) -> str:
        if query.bound or query.state == "low":
            return _value_of(query, state, view)
        if query.state in ("heating", "cooling") and (doing := state.attributes.get("hvac_action")):
            return str(doing)
        if query.state == "muted" and readings.is_known(state):
            return "muted" if readings.holds(state, "muted") else "not muted"
        return state_words.spoken(state, view.house)

    return words


def _lead(word: str, text: str) -> str:
    return f"{word}, {text[0].lower() + text[1:] if text.startswith('The ') else text}"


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
    fact = _statements(shown, view, _evidence(query, view))
    if (
        len(shown) > MAX_RIVALS
        and query.state
        and not query.either
        and (yes if truth else no) == shown
        and len(shown) == len(truths)
    ):
        fact = (
            f"All {len(shown)} are {state_name(query)}."
            if truth
            else f"None of the {len(shown)} is {state_name(query)}."
        )
        return Finding(f"{'Yes' if truth else 'No'}. {fact}", (), truth, fact)
    text = fact if truth is None else _lead("Yes" if truth else "No", fact)
    return Finding(text, tuple(shown), truth, fact)


def state_name(query: Query) -> str:
    """Return what a question asks for, as it completes "It is …"."""
    if query.bound:
        sign, value = query.bound
        return f"{('at', 'above', 'below')[sign]} {state_words.quantity(value.number, value.unit)}"
    raw = data("questions.states")[query.state]
    return (
        raw.get("opposite", {}).get("name", f"not {query.state}")
        if query.reverse
        else str(query.state)
    )


def _which(query: Query, subjects: Subjects, view: WordedView) -> Finding | None:
    ids = subjects.ids
    if not (query.state or query.bound):
        if len(ids) == 1 and ids[0].startswith(("sensor.", "counter.", "input_number.")):
            return _value(query, subjects, view)  # "How many steps?", "Which bin is next?"
        if not subjects.several or (query.form == "which" and not _is_plural(query.target.words)):
            return None
        listed = view.phrases.join(view.named(ids[:MAX_LISTED]))
        opening = "There is one" if len(ids) == 1 else f"There are {len(ids)}"
        return Finding(f"{opening}{', such as' if len(ids) > MAX_LISTED else ':'} {listed}.")
    truths = {key: truth_of(query, view.house, view.state(key)) for key in ids}
    yes = [key for key, truth in truths.items() if truth]
    unknown = [key for key, truth in truths.items() if truth is None]
    text = (
        _statements(yes, view, _evidence(query, view)) if yes else f"None is {state_name(query)}."
    )
    if query.form == "count":
        text = f"{len(yes)}. {text}"
    if unknown:
        text += " I can't tell for {names}.".format(
            **wording.subject(view.labels(unknown), view.phrases, 2)
        )
    return Finding(text, tuple(yes))


def _is_plural(noun: Words) -> bool:
    return any(term.plural for term in terms(noun[:3]))


def _value_of(query: Query, state: State, view: WordedView) -> str:
    house = view.house
    if not readings.is_known(state) or not (query.aspect or query.setting or query.bound):
        return state_words.detailed(state, house)
    if query.aspect == "playing":
        return state_words.playing(state)
    attribute = readings.attribute_for(state, query.aspect, setting=query.setting)
    value = state_words.reading(state, attribute, house) if attribute else None
    if value is None:
        return state_words.spoken(state, house)
    if (
        attribute == "current_temperature"
        and not query.bound
        and (target := state_words.reading(state, "temperature", house))
    ):
        return (
            f"reading {value}, and set to {target}" if state.state != "off" else f"reading {value}"
        )
    return f"set to {value}" if query.setting else f"at {value}" if value[-1:] in "%CF" else value


def _value(query: Query, subjects: Subjects, view: WordedView) -> Finding | None:
    ids = subjects.ids
    if query.bound:
        return None
    if query.aspect == "playing" and len(ids) > 1:
        ids = tuple(key for key in ids if view.state(key).state == "playing")
        if not ids:
            return Finding("Nothing is playing.")
    if not query.aspect and not query.setting and query.target.words[:1] in (("a",), ("an",), ()):
        return None  # "What is a thermostat?"
    return Finding(_statements(ids, view, lambda state: _value_of(query, state, view)))


def _where(query: Query, subjects: Subjects, view: WordedView) -> Finding | None:
    people = [key for key in subjects.ids if view.state(key).domain == "person"]
    trackers = [key for key in subjects.ids if view.state(key).domain in _PEOPLE]

    def place(state: State) -> str:
        area = view.house.area_of(state.entity_id)
        if state.domain in (*_PEOPLE, "vacuum", "lawn_mower"):
            return state_words.spoken(state, view.house)
        return f"in the {area.name}" if area else "in no room that I know of"

    if query.state or query.aspect:
        return None
    return Finding(_statements(people or trackers or subjects.ids, view, place))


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
        return Finding(_statements(there, view, _evidence(query, view))) if there else None
    if query.target.words or (query.state != "home" and query.form != "where"):
        return None
    form = "which" if query.form == "who" else query.form
    if form == "which" and not any(truth_of(query, view.house, view.state(key)) for key in people):
        return Finding(f"Nobody is {state_name(query)}.")
    return _FORMS[form](
        replace(query, form=form, any_of=any_of), Subjects(people, True, not any_of), view
    )


_FORMS: dict[str, Callable[[Query, Subjects, WordedView], Finding | None]] = {
    "whether": _whether,
    "which": _which,
    "count": _which,
    "value": _value,
    "where": _where,
}
