"""Answer a question about devices from the mirror."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hestia.home.house import House, State
from hestia.reflex import facts, wording
from hestia.reflex.choosing import UnclearError, ask_which
from hestia.reflex.frames import frames
from hestia.reflex.lexicon import data, table
from hestia.reflex.matching import Match, match
from hestia.reflex.nouns import read_noun
from hestia.reflex.phrases import capitalised
from hestia.reflex.queries import Query, read_queries
from hestia.reflex.reading import Answer, Question, Since, Why
from hestia.reflex.subjects import Subjects, find_subjects
from hestia.reflex.view import View
from hestia.reflex.words import Words, keys, name_terms, terms

MAX_RIVALS = 4
"""When a noun fits this many things or fewer, all are reported. With more, Hestia asks."""
MAX_LISTED = 12

_PEOPLE = ("person", "device_tracker")
_NAMED_STATES = ("person.", "climate.", "select.", "input_select.")
_PLACE_OPENERS = ("in", "upstairs", "downstairs", "here", "outside")


@dataclass(frozen=True, slots=True)
class Finding:
    """An answer, and for a yes-or-no question its truth. That is None if it cannot be told."""

    reading: Answer | Question | Since
    truth: bool | None = None
    fact: str = ""
    """The answer without its yes or no."""


def answer(words: Words, view: View, *, form: str | None = None) -> Finding | None:
    """Return the answer to a question, or None if it is not one about this house."""
    findings = (answer_query(query, view) for query in read_queries(words, view.index, form=form))
    return next(filter(None, findings), None)


def ask_why(words: Words, view: View) -> Why | Answer | Question | Since | None:
    """Read "why is the hall light on?" and "who opened the garage?"."""
    for slots in frames("errands.causes.why", words):
        rest = tuple(
            word for word in slots["what"] if word not in table("errands.causes.verbs").words
        )
        implied = (words[1],) if words[1] in ("opened", "closed", "locked", "unlocked") else ()
        finding = answer((*rest, *implied), view, form="whether")
        if finding is None or not isinstance(finding.reading, Answer):
            return finding.reading if finding else None
        if finding.truth and len(finding.reading.subjects) == 1:
            return Why(finding.reading.subjects[0], finding.fact)
        if finding.truth is False:
            return Answer(finding.fact, finding.reading.subjects)
    return None


def answer_query(query: Query, view: View) -> Finding | None:
    """Return the answer to one reading of a question."""
    query = _normalised(query)
    if query.aspect and query.state not in (None, "low", "playing"):
        return None
    if query.people or query.form == "who":
        return _about_people(query, view)
    if query.form == "whether" and not (query.state or query.bound):
        return _whereabouts(query, view)
    subjects = find_subjects(query, view)
    if subjects is None:
        return None
    if not subjects.several and len(subjects.ids) > MAX_RIVALS:
        return Finding(ask_which(UnclearError(subjects.ids), view))
    finding = _FORMS[query.form](query, subjects, view)
    if finding and isinstance(finding.reading, Answer):
        about = finding.reading.subjects or subjects.ids
        return replace(finding, reading=replace(finding.reading, subjects=about, gist=query))
    return finding


def _normalised(query: Query) -> Query:
    """Settle the forms that share an opening word: "what is on" and "what is the volume"."""
    if (
        query.form == "which"
        and not query.state
        and not query.bound
        and (query.aspect or query.setting)
    ):
        return replace(query, form="value")
    if (query.form == "who" and query.aspect == "playing") or (
        query.form == "where" and query.setting
    ):
        return replace(query, form="value")
    if query.form == "value" and query.state == "playing" and not query.aspect:
        return replace(query, state=None, aspect="playing")
    if query.form == "value" and query.state:
        named = query.noun and query.noun[0] not in _PLACE_OPENERS
        return replace(query, form="whether" if named else "which")
    if query.form == "whether" and query.aspect == "playing":
        return replace(query, state="playing", aspect=None, noun=query.noun or ("music",))
    if query.form == "whether" and query.aspect and not (query.state or query.bound):
        return replace(query, form="value")
    return query


def _truth(query: Query, house: House, state: State) -> bool | None:
    if not facts.is_known(state) and query.state != "unavailable":
        return None
    if query.bound:
        attribute = facts.attribute_for(state, query.aspect, setting=query.setting)
        value, sign = facts.measure(state, attribute), query.bound[0]
        bound = query.bound[1].in_unit(facts.unit_of(state, attribute, house))
        if value is None or bound is None:
            return None
        return (value > bound) - (value < bound) == sign
    return facts.holds(state, query.state or "") != query.reverse


def _statements(ids: Sequence[str], view: View, words: Callable[[State], str]) -> str:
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


def _evidence(query: Query, view: View) -> Callable[[State], str]:
    def words(state: State) -> str:
        if query.bound or query.state == "low":
            return _value_of(query, state, view)
        if query.state in ("heating", "cooling") and (doing := state.attributes.get("hvac_action")):
            return str(doing)
        if query.state == "muted" and facts.is_known(state):
            return "muted" if facts.holds(state, "muted") else "not muted"
        return facts.spoken(state, view.house)

    return words


def _lead(word: str, text: str) -> str:
    return f"{word}, {text[0].lower() + text[1:] if text.startswith('The ') else text}"


def _whether(query: Query, subjects: Subjects, view: View) -> Finding:
    truths = {key: _truth(query, view.house, view.state(key)) for key in subjects.ids}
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
            f"All {len(shown)} are {_name(query)}."
            if truth
            else f"None of the {len(shown)} is {_name(query)}."
        )
        return Finding(Answer(f"{'Yes' if truth else 'No'}. {fact}"), truth, fact)
    text = fact if truth is None else _lead("Yes" if truth else "No", fact)
    return Finding(Answer(text, tuple(shown)), truth, fact)


def _name(query: Query) -> str:
    if query.bound:
        sign, value = query.bound
        return f"{('at', 'above', 'below')[sign]} {facts.quantity(value.number, value.unit)}"
    raw = data("questions.states")[query.state]
    return (
        raw.get("opposite", {}).get("name", f"not {query.state}")
        if query.reverse
        else str(query.state)
    )


def _which(query: Query, subjects: Subjects, view: View) -> Finding | None:
    ids = subjects.ids
    if not (query.state or query.bound):
        if len(ids) == 1 and ids[0].startswith(("sensor.", "counter.", "input_number.")):
            return _value(query, subjects, view)  # "How many steps?", "Which bin is next?"
        if not subjects.several or (query.form == "which" and not _is_plural(query.noun)):
            return None
        listed = view.phrases.join(view.named(ids[:MAX_LISTED]))
        opening = "There is one" if len(ids) == 1 else f"There are {len(ids)}"
        return Finding(
            Answer(f"{opening}{', such as' if len(ids) > MAX_LISTED else ':'} {listed}.")
        )
    truths = {key: _truth(query, view.house, view.state(key)) for key in ids}
    yes = [key for key, truth in truths.items() if truth]
    unknown = [key for key, truth in truths.items() if truth is None]
    text = _statements(yes, view, _evidence(query, view)) if yes else f"None is {_name(query)}."
    if query.form == "count":
        text = f"{len(yes)}. {text}"
    if unknown:
        text += " I can't tell for {names}.".format(
            **wording.subject(view.labels(unknown), view.phrases, 2)
        )
    return Finding(Answer(text, tuple(yes)))


def _is_plural(noun: Words) -> bool:
    return any(term.plural for term in terms(noun[:3]))


def _value_of(query: Query, state: State, view: View) -> str:
    house = view.house
    if not facts.is_known(state) or not (query.aspect or query.setting or query.bound):
        return facts.detailed(state, house)
    if query.aspect == "playing":
        return facts.playing(state)
    attribute = facts.attribute_for(state, query.aspect, setting=query.setting)
    value = facts.reading(state, attribute, house) if attribute else None
    if value is None:
        return facts.spoken(state, house)
    if (
        attribute == "current_temperature"
        and not query.bound
        and (target := facts.reading(state, "temperature", house))
    ):
        return (
            f"reading {value}, and set to {target}" if state.state != "off" else f"reading {value}"
        )
    return f"set to {value}" if query.setting else f"at {value}" if value[-1:] in "%CF" else value


def _value(query: Query, subjects: Subjects, view: View) -> Finding | None:
    ids = subjects.ids
    if query.bound:
        return None
    if query.aspect == "playing" and len(ids) > 1:
        ids = tuple(key for key in ids if view.state(key).state == "playing")
        if not ids:
            return Finding(Answer("Nothing is playing."))
    if not query.aspect and not query.setting and query.noun[:1] in (("a",), ("an",), ()):
        return None  # "What is a thermostat?"
    return Finding(Answer(_statements(ids, view, lambda state: _value_of(query, state, view))))


def _where(query: Query, subjects: Subjects, view: View) -> Finding | None:
    people = [key for key in subjects.ids if view.state(key).domain == "person"]
    trackers = [key for key in subjects.ids if view.state(key).domain in _PEOPLE]

    def place(state: State) -> str:
        area = view.house.area_of(state.entity_id)
        if state.domain in (*_PEOPLE, "vacuum", "lawn_mower"):
            return facts.spoken(state, view.house)
        return f"in the {area.name}" if area else "in no room that I know of"

    if query.state or query.aspect:
        return None
    return Finding(Answer(_statements(people or trackers or subjects.ids, view, place)))


def _since(query: Query, subjects: Subjects, view: View) -> Finding | None:
    if not query.state:
        return None
    ids = subjects.ids[:MAX_LISTED]
    return Finding(
        Since(ids, tuple(view.named(ids)), partial(_truth, query, view.house), _name(query))
    )


def _about_people(query: Query, view: View) -> Finding | None:
    """Answer "who is home?", "is anyone in the kitchen?" and "where is everyone?"."""
    people = tuple(sorted(view.index.selected("person")))
    any_of = query.people != "everyone"
    if query.form == "whether" and query.noun and query.state is None and any_of:
        return answer_query(replace(query, people=None, state="occupied", any_of=True), view)
    if not people or query.aspect:
        return None
    if query.form == "who" and query.noun and not query.state:
        there = [key for key in people if _is_at(view.state(key), query.noun)]
        return Finding(Answer(_statements(there, view, _evidence(query, view)))) if there else None
    if query.noun or (query.state != "home" and query.form != "where"):
        return None
    form = "which" if query.form == "who" else query.form
    if form == "which" and not any(_truth(query, view.house, view.state(key)) for key in people):
        return Finding(Answer(f"Nobody is {_name(query)}."))
    return _FORMS[form](
        replace(query, form=form, any_of=any_of), Subjects(people, True, not any_of), view
    )


def _is_at(state: State, place: Words) -> bool:
    said = keys(terms([word for word in place if word not in ("at", "in", "the", "on")]))
    return keys(name_terms(state.state)) == said


def _whereabouts(query: Query, view: View) -> Finding | None:
    """Answer "is Sam at work?" and "is the thermostat on heat?", which name their own state."""
    for cut in range(1, len(query.noun) - 1):
        if query.noun[cut] not in ("at", "in", "on"):
            continue
        found = match(
            read_noun(query.noun[:cut], view.index),
            view.index,
            lambda k: k.startswith(_NAMED_STATES),
        )
        if isinstance(found, Match) and len(found.ids) == 1:
            state = view.state(found.ids[0])
            place = query.noun[cut : len(query.noun) - (query.noun[-1] == "mode")]
            fact = _statements(found.ids, view, lambda each: facts.spoken(each, view.house))
            truth = _is_at(state, place) if facts.is_known(state) else None
            # The place may be one that Home Assistant has no zone for, so a "no" would overreach.
            unsure = truth is None or (not truth and state.state == "not_home")
            text = fact if unsure else _lead("Yes" if truth else "No", fact)
            return Finding(Answer(text, found.ids), truth or None, fact)
    return None


_FORMS: dict[str, Callable[[Query, Subjects, View], Finding | None]] = {
    "whether": _whether,
    "which": _which,
    "count": _which,
    "value": _value,
    "where": _where,
    "since": _since,
}
