"""Read a clause as a question about devices: its form, what it asks, and its noun."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from typing import Any

from hestia.reflex.english.courtesy import without_edges
from hestia.reflex.english.frames import frames
from hestia.reflex.english.nouns import read_noun, read_nouns
from hestia.reflex.index import Index, kinds
from hestia.reflex.lexicon import Table, data, table
from hestia.reflex.meaning import DEGREES, Compare, Query, Target, Targets, Value
from hestia.reflex.words import COMMA, Words, keys, read_quantity, stem, terms

MAX_READINGS = 40
_DANGLING = (("the",), ("a",), ("any",), ("my",), ("our",))
_WEAK = ("on", "off", "up", "down", "back", "here", "out", "going")
_INDOORS = ((), ("house",))
_ANY = frozenset({"any", "anything", "anywhere", "somewhere", "either"})
_PLAINER: dict[Words, Words] = {
    ("inside",): ("house",),
    ("indoors",): ("house",),
    ("out",): ("outside",),
}
_PLACE_OPENERS = ("in", "upstairs", "downstairs", "here", "outside")

Slots = Mapping[str, Any]


def read_queries(words: Words, index: Index, *, form: str | None = None) -> Iterator[Query]:
    """Yield each way to read a question. `form` is for one with no opening word of its own."""
    if table("questions.others").skip(words) or ("on", "full") in pairwise(words):
        return
    words = ("what", "is", *words[2:]) if words[:3] == ("what", "was", "playing") else words
    for name, rest, slots in _forms(words, form):
        scan = _Scan(rest, index).readings(0, slots, ())
        for found, noun in islice(scan, MAX_READINGS):
            while noun and noun[-1] in ("at", "to", "in", "on", "for", "of", "the"):
                noun = noun[:-1]
            noun = _PLAINER.get(noun, noun)
            any_of = name == "whether" and (noun[:1] == ("a",) or not _ANY.isdisjoint(words))
            fields = {key: value for key, value in found.items() if key != "verb"}
            if "verb" in found and found.get("aspect") in (None, "power", "energy"):
                fields["aspect"] = (
                    found.get("aspect") if found.get("aspect") == "energy" else found["verb"]
                )
            elif "verb" in found:
                continue
            query = Query(name, any_of=any_of, **fields)
            if _wants_details(words, query, noun):
                query = replace(query, state=None)
            elif query.state and words[:2] == ("what", "are") and "that" in words:
                query = replace(query, form="which")
            if not noun and query.form == "whether" and query.aspect == "playing":
                noun = ("music",)
            query = _normalised(query, noun)
            if query.form == "whether" and name != "whether":
                if words[0] == "how" and query.setting:
                    continue  # "How far off its target is it?"
                query = replace(query, form="which") if "everything" in noun else query
            # A yes to "it isn't on, is it?" would be unclear.
            tagged = words[-2:] in (("is", "it"), ("are", "they")) and "not" in words
            yield from _with_noun(replace(query, either=query.either or tagged), noun, index)


def slots_in(words: Words, index: Index, *, whole: bool = False) -> dict[str, Any]:
    """Return the state, the reading and so on that some words name, with those as `words`."""
    found: dict[str, Any] = {}
    used: set[str] = set()
    for start, options in enumerate(_Scan(words, index).slots_at):
        for end, slots in options:
            if slots and (not whole or (start, end) == (0, len(words))):
                # "On" and "back" are mostly no states, so any other comes first.
                weak = found.get("state") in ("on", "up", "home") and "state" in slots
                found = (
                    {**found, **slots} if weak and words[start] not in _WEAK else {**slots, **found}
                )
                used.update(words[start:end])
    return found if whole else {**found, "words": used}


def read_comparisons(words: Words, index: Index) -> Iterator[Compare]:
    """Yield the readings of "which room is the coldest?" and "is A warmer than B?"."""
    for start in range(len(words)):
        for end, meaning in table("questions.comparing.words").at(words, start):
            aspect, sign = meaning.split()
            shape = (*words[:start], "*", *words[end:])
            for form in ("whether", "which"):
                for slots in frames(f"questions.comparing.{form}", shape):
                    nouns = tuple(_compared(slots[name], index) for name in sorted(slots))
                    yield Compare(aspect, int(sign), Targets(nouns), form == "whether")


def _compared(noun: Words, index: Index) -> Target:
    indoors = noun in (("inside",), ("indoors",), ("in",))
    return read_noun(
        ("house",) if indoors else noun[noun[0] == "in" and "here" not in noun :], index
    )


def read_pairs(words: Words) -> Iterator[tuple[Words, Words]]:
    """Yield the two questions in "is A on and is B off?" and "the heat and humidity in A"."""
    for cut in (n for n in range(2, len(words) - 1) if words[n] in ("and", "or", COMMA)):
        first, second = without_edges(words[:cut]), without_edges(words[cut + 1 :])
        if table("commands.question_words").skip(second):
            neither = ("or", "not") if words[cut] == "or" else ()  # "A or B?" has no yes.
            yield (*first, *neither), (*second, *neither)
        elif words[cut] != "or" and _aspects().whole(first[-1:]):
            second = second[second[0] == "the" :]
            if end := _aspects().skip(second):
                yield (*first, *second[end:]), (*first[:-1], *second)


def read_causes(words: Words, index: Index) -> Iterator[Query]:
    """Yield what "why is the hall light on?" and "who opened the garage?" take to be so."""
    for slots in frames("errands.causes.why", words):
        verbs = table("errands.causes.verbs").words
        rest = tuple(word for word in slots["what"] if word not in verbs)
        yield from read_queries(rest, index, form="whether")


def _with_noun(query: Query, noun: Words, index: Index) -> Iterator[Query]:
    if query.aspect and query.state not in (None, "low", "playing"):
        return
    if query.bound and query.state == "home":
        return  # "Is it above ten degrees out?"
    if query.form == "who" and noun and not query.state:
        yield replace(query, at=_state_keys(noun))
    elif query.form == "whether" and not (query.state or query.bound or query.people):
        # "Is Sam at work?" and "is the thermostat on heat?" name their own state.
        for cut in (n for n in range(1, len(noun) - 1) if noun[n] in ("at", "in", "on")):
            if at := _state_keys(noun[cut : len(noun) - (noun[-1] == "mode")]):
                yield from (replace(query, targets=t, at=at) for t in read_nouns(noun[:cut], index))
    else:
        yield from (replace(query, targets=targets) for targets in read_nouns(noun, index))


def _wants_details(words: Words, query: Query, noun: Words) -> bool:
    """Return whether "on" or "open" asks for no yes or no, as in "what is on the TV?"."""
    named = bool(noun) and noun[0] not in _PLACE_OPENERS and "that" not in words
    plain = query.state in ("on", "open") and not (query.reverse or query.aspect)
    return query.form == "value" and words[0] in ("what", "how") and named and plain


def _state_keys(words: Words) -> Words:
    return keys(terms([word for word in words if word not in ("at", "in", "the", "on")]))


def _normalised(query: Query, noun: Words) -> Query:
    """Settle the forms that share an opening word: "what is on" and "what is the volume"."""
    if query.state == "on" and not {"music", "radio"}.isdisjoint(noun[-1:] + noun[:2]):
        query = replace(query, state="playing")  # Music that is paused is not on.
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
        named = noun and noun[0] not in _PLACE_OPENERS
        return replace(query, form="whether" if named else "which")
    if query.form == "whether" and query.aspect == "playing":
        return replace(query, state="playing", aspect=None)
    if query.form == "whether" and query.aspect and not (query.state or query.bound):
        return replace(query, form="value")
    if (
        query.bound
        and query.bound[1].unit in DEGREES
        and not query.aspect
        and noun[-1:] in _INDOORS
    ):
        return replace(query, aspect="temperature")
    return query


def _forms(words: Words, form: str | None) -> Iterator[tuple[str, Words, Slots]]:
    for end, _ in table("questions.preambles").at(words):
        yield from _forms(
            words[end:], "whether" if words[end - 1] in ("if", "whether", "that") else "value"
        )
    if words[:3] == ("what", "is", "the") and words[-1] == "on":
        yield "value", words[2:-1], {}  # "What is the heating on?" wants no yes or no.
    for end, name in table("questions.forms").at(words):
        yield name, words[end:], {}
    if words[:2] == ("have", "all"):
        yield "whether", words[1:], {}
    if words[:3] == ("how", "many", "degrees") or words[:3] == ("how", "many", "watts"):
        yield "value", words[2:], {}
    for start, _ in table("questions.deeds.openers").at(words):
        for end, state in table("questions.deeds.states").at(words, start):
            found = _states().whole((state,))
            yield "whether", words[end:], {"state": found[0], "reverse": found[1]} if found else {}
    if table("questions.anyone").skip(words) or words[:1] == ("anything",):
        yield "whether", words, {}
    if form:
        yield form, words, {}


class _Scan:
    """Assigns each word to a slot or to the noun, in every way that fits."""

    def __init__(self, words: Words, index: Index) -> None:
        self._words = words
        self._index = index
        self._steps = 0
        self.slots_at = [list(self._slots(n)) for n in range(len(words))]

    def readings(self, position: int, slots: Slots, noun: Words) -> Iterator[tuple[Slots, Words]]:
        words = self._words
        self._steps += 1
        if self._steps > 50 * MAX_READINGS:
            return
        if position == len(words):
            yield slots, noun
            return
        word, options = words[position], self.slots_at[position]
        named = stem(word) in self._index.vocabulary
        as_noun = self.readings(position + 1, slots, (*noun, word))
        if named and not any(found for _, found in options):
            yield from as_noun  # "The left blind" is not "the blind".
        for end, found in options:
            if not found.keys() & slots.keys():
                # "The temperature of the hall" leaves no "the" behind.
                bare = noun[:-1] if found and noun[-1:] in _DANGLING else noun
                yield from self.readings(end, {**slots, **found}, bare)
        if named or not options or word in ("on", "it", "here", "at", "out"):
            yield from as_noun

    def _slots(self, position: int) -> Iterator[tuple[int, Slots]]:
        words = self._words
        negated = words[position] == "not"
        for end, (state, reverse) in _states().at(words, position + negated):
            if words[position] in ("heating", "cooling") and (
                not position or words[position - 1] == "the"
            ):
                break  # "The heating" is a thing.
            if words[position - 1 :] == ("the", words[position]):
                break  # So is "the low".
            if words[end : end + 1] == ("or",):
                start = table("questions.alternatives").skip(words, end)
                negative = words[start : start + 1] in (("not",), ("no",), ("what",))
                other = start + 1 if negative else _states().skip(words, start)
                if other > start:
                    yield other, {"state": state, "either": True}
            yield end, {"state": state, "reverse": reverse != negated}
        for end, (field, aspect) in _aspects().at(words, position):
            yield end, {field: aspect}
        for name in ("anyone", "everyone"):
            if table(f"questions.{name}").skip(words, position) > position:
                yield position + 1, {"people": name}
        for end, _ in table("questions.setting").at(words, position):
            yield end, {"setting": True}
        yield from self._manner(position)
        yield from self._bounds(position)
        for end, _ in table("questions.fillers").at(words, position):
            yield end, {}

    def _manner(self, position: int) -> Iterator[tuple[int, Slots]]:
        """Yield how it is to be answered: "or not", "in Fahrenheit"."""
        words = self._words
        if words[position:] == ("or", "not"):
            yield len(words), {"either": True}
        if words[position] == "in":
            for end, unit in table("words.units").at(words, position + 1):
                yield end, {"unit": unit}

    def _bounds(self, position: int) -> Iterator[tuple[int, Slots]]:
        words = self._words
        starts = [
            (end, sign)
            for name, sign in (("above", 1), ("below", -1))
            for end, _ in table(f"questions.{name}").at(words, position)
        ]
        if words[position] in ("at", "to"):
            starts.append((position + 1, 0))
        elif position and words[position - 1] in ("at", "to"):
            starts.append((position, 0))
        for start, sign in starts:
            found = read_quantity(words, start)
            # "More than two lights" is a count.
            if found and (
                found[2] or kinds().keys().isdisjoint(keys(terms(words[found[0] :][:1])))
            ):
                yield found[0], {"bound": (sign, Value(*found[1:]))}


@cache
def _states() -> Table[tuple[str, bool]]:
    return Table(
        (pattern, (name, reverse))
        for name, raw in data("questions.states").items()
        for reverse, side in ((False, raw), (True, raw.get("opposite", {})))
        for pattern in side.get("words", ())
    )


@cache
def _aspects() -> Table[tuple[str, str]]:
    return Table(
        (pattern, ("aspect" if field == "words" else "verb", name))
        for name, raw in data("questions.aspects").items()
        for field in ("words", "verbs")
        for pattern in raw.get(field, ())
    )
