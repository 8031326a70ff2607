"""Find the devices, rooms and readings that a question mentions, in whatever order."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby, product

from hestia.reflex.english.inquiries import phrases_in, words_of
from hestia.reflex.english.loose.clues import Clues
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.questions import slots_in
from hestia.reflex.index import kinds
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Compare, Meaning, Query, Since, Targets, Unread
from hestia.reflex.meaning.history import Past
from hestia.reflex.resolve.subjects import find_subjects
from hestia.reflex.words import Words, as_text, keys, terms
from hestia.wake.when import When
from hestia.wake.when.past import cut_period

MAX_TOLD = 4
"""Of more things than this, only those in the state that was asked about are named."""


def read_devices(clues: Clues, *, indoors: bool) -> list[tuple[Meaning, ...]]:
    """Return the readings for each thing. With `indoors`, a reading is the weather's to give."""
    view, signs = clues.view, clues.signs
    text, period = cut_period(as_text(clues.words))
    found = _mentions(tuple(text.split()), clues)
    things, rooms, rest = found["thing"], found["room"], sum(found["rest"], ())
    if found["lacking"] or (indoors and not things):
        return []
    if clues.has("only") and clues.has("one", "room"):  # Then the others of its kind matter.
        things = [("all", thing[-1]) for thing in things]
    slots = slots_in(rest, view.index)
    compared = phrases_in("questions.comparing.words", clues.words)
    aspect, sign = compared[0].split() if compared else (slots.get("aspect"), 1)
    aspect = aspect or ("temperature" if signs >= {"gap", "outdoors"} else None)
    query = Query("all", aspect=None if indoors else aspect, unit=slots.get("unit"))
    if not (query.aspect or "going on in" in text):
        reverse = slots.get("reverse", False) and "undone" not in signs
        query = replace(query, state=slots.get("state"), reverse=reverse)
    if query.aspect in ("temperature", "humidity"):
        rooms += [("outside",)] * ("outdoors" in signs and ("outside",) not in rooms)
        inside = ("indoors" in signs or clues.has("than")) and len(rooms + things) < 2
        rooms += [("here",) if view.room and clues.has("here") else ("house",)] * inside
    # "The lights upstairs" is one thing, but "the hall light and the study" are two.
    placed = [(*thing, "in", *room) for thing in things for room in rooms if not clues.has("only")]
    fits = [n for n in placed if find_subjects(Query("value", _targets([n], clues)), view)]
    nouns = fits + [thing for thing in things if all(n[: len(thing)] != thing for n in fits)]
    nouns += rooms * (not fits and bool(query.aspect or not things))
    if query.aspect and (compared or "gap" in signs) and (nouns[1:] or "est" in text):
        both = _targets(nouns, clues)
        ranked = Compare(query.aspect, int(sign), both, gap="gap" in signs)
        return [(ranked, Query("all", both) if things else _lacks(query.aspect))]
    if fits[1:] and clues.has("more", "most", "fewer"):
        return [
            (Compare("", -1 if clues.has("fewer") else 1, _targets(fits, clues), counted=query),)
        ]
    vague = query.aspect or (query.state and clues.has("anything", "everything", "else", "things"))
    others = set(rest) - words_of("topics.usual") - slots["words"]
    if (not nouns and (others or not vague)) or (clues.strange and not (things or query.aspect)):
        return []
    past = period if period != When(days=0) or clues.has("been", "was", "did") else None
    parts = []
    for noun in nouns or [()]:
        bare = noun not in things + fits and not query.aspect
        named = ("everything", *("in",) * bool(noun), *noun) if bare else noun
        about = replace(query, targets=_targets([named], clues, found["spared"]))
        if not bare or query.state or "rundown" in signs:
            parts.append(_ways(about, clues, past, bare=bare, thing=noun in things + fits))
    return parts


def _ways(
    query: Query, clues: Clues, past: When | None, *, bare: bool, thing: bool
) -> tuple[Meaning, ...]:
    """Return the ways to tell of one noun, the most telling first."""
    stated, facts = replace(query, form="whether"), replace(query, state=None)
    able = find_subjects(stated, clues.view) if query.state else None
    if past:
        value = Past(replace(query, form="value"), "range", past)
        return (Past(stated, "when", past),) if able else (value,) * bool(query.aspect)
    if "since" in clues.signs:
        return (Since(replace(query, form="since")),)
    if not query.aspect and (clues.has("many") or ("have" in clues.words[-3:] and not able)):
        return replace(query, form="count"), replace(facts, form="count")
    if able and (bare or len(able.ids) > MAX_TOLD):
        return (replace(query, form="which"),)
    # "Locked" picks a door's lock and "wet" its sensor, where "on" would only hide a level.
    first = [replace(stated, either=True)] * bool(
        able and query.state not in ("on", "open", "running")
    )
    last = replace(facts, aspect=None) if thing or not query.aspect else _lacks(query.aspect)
    return (*first, facts, last)


def _lacks(aspect: str) -> Unread:
    return Unread("nothing there gives that reading", "inquiry.no_reading", (aspect,))


def _targets(nouns: list[Words], clues: Clues, spared: list[Words] | None = None) -> Targets:
    parts = (
        tuple(read_noun(n, clues.view.index) for n in each)
        for each in (nouns or [()], spared or [])
    )
    return Targets(*parts)


def _mentions(words: Words, clues: Clues) -> dict[str, list[Words]]:
    """Return each run of words as a `thing`, a `room`, `spared`, `lacking` here, or the `rest`."""
    index, unnamed = clues.view.index, words_of("topics.no_things")
    marks = [False] * len(words)
    for n, size in product(range(len(words)), (1, 2)):
        key, *others = keys(terms(pair := words[n : n + size]))
        if not others and key in index.vocabulary and words[n] not in unnamed:
            marks[n : n + size] = [True] * len(pair)
    foreign = table("words.rooms").words | table("words.appliances").words
    found: dict[str, list[Words]] = defaultdict(list)
    end = 0
    for named, group in groupby(marks):
        start, end = end, end + len(list(group))
        run, before, after = words[start:end], ("^", *words[:start])[-3:], (*words, "$")[end]
        name, role = terms(run), "rest"
        kind = kinds().get(name[-1].key)
        whole = keys(name) in index.by_name or len(name) > 1 or name[-1].plural
        pointed = table("topics.pointers").ending(before) < len(before)
        if not named or slots_in(run, index, whole=True):
            role = "lacking" if foreign & set(run) - {"back", "left", "right", "front"} else "rest"
        elif before[-1] in clues.strange | foreign - {"left"}:
            role = "lacking"  # "The attic light"
        elif keys(name) in index.places and after == "one" and found["thing"]:
            run, role = (*run, found["thing"][-1][-1]), "thing"  # "The hall lamp or the study one"
        elif keys(name) in index.places:
            role = "room"
        elif after in clues.strange and not after.endswith(("ing", "ed", "ly")):
            role = "lacking"  # "The TV licence"
        elif (whole or pointed) and not (kind and (kind.in_use or kind.needs_name)):
            run, role = (
                ("the", *run),
                "spared" if phrases_in("words.exceptions", before) else "thing",
            )
        found[role].append(run)
    return found
