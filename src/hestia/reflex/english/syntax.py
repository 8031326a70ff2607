"""Read a clause as a command: a verb, what modifies it, and the words left for its noun."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from hestia.home.colours import COLOURS
from hestia.number_words import NUMBER_WORDS, read_number
from hestia.reflex.english.verbs import Verb, bare_verbs, verbs
from hestia.reflex.index import Index, kinds
from hestia.reflex.lexicon import Table, data, table
from hestia.reflex.meaning import DEGREES, Order, Value
from hestia.reflex.words import COMMA, Words, stem, terms

MAX_READINGS = 40

Slots = Mapping[str, Any]


_NO_VERB = Verb()
_MAX_NUMBER_IN_A_NAME = 12
_AFTER_ADVERB = (("on",), ("off",), ("up",), ("down",), ("to",))
_SETTABLE = frozenset({"set", "on", "up", "down", "open", "close", "start", "recall"})


class Parse(NamedTuple):
    """One way to read a clause."""

    order: Order
    noun: Words = ()
    straddles: bool = False
    """Whether modifiers stand on both sides of an "and", which makes it two commands."""


def read_orders(words: Words, index: Index, *, inflected: bool = False) -> Iterator[Parse]:
    """Yield each way to read a clause, the likeliest first."""
    for verb, rest in _verbs_of(words, inflected):
        for slots, noun in islice(_Scan(rest, verb, index).readings(0, {}, (), -1), MAX_READINGS):
            if order := _order(verb, slots, noun):
                noun = noun[: len(noun) - (noun[-1:] == (COMMA,))]
                yield Parse(order, noun, bool(slots.get("early") and slots.get("late")))


def _verbs_of(words: Words, inflected: bool) -> Iterator[tuple[Verb, Words]]:
    if inflected:
        yield from (
            (verb, words[end:]) for each in bare_verbs(words) for end, verb in verbs().at(each)
        )
        return
    if words[1:2] == ("of",) and words[0] in ("turn", "switch", "shut"):
        words = (words[0], "off", *words[2:])
    for end, verb in verbs().at(words):
        yield verb, words[end:]
    if table("words.prepositions").skip(words):
        # "In the study, turn on the lamp"
        for start in range(2, len(words) - 1):
            for end, verb in verbs().at(words, start):
                yield verb, (*words[end:], *words[:start])
    for start in range(1, len(words) - 2):
        if (end := table("commands.wishes.needs").skip(words, start)) > start:
            yield Verb(wish=True), (*words[:start], *words[end:])
    yield _NO_VERB, words


class _Scan:
    """Assigns each word after the verb to a modifier or to the noun, in every way that fits."""

    def __init__(self, words: Words, verb: Verb, index: Index) -> None:
        self._words = words
        self._verb = verb
        self._index = index
        self._steps = 0
        self._modifiers_at = [list(self._modifiers(n)) for n in range(len(words))]

    def readings(
        self, position: int, slots: Slots, noun: Words, noun_end: int
    ) -> Iterator[tuple[Slots, Words]]:
        """Yield the slots and the noun of each reading of the words from `position` on."""
        words = self._words
        self._steps += 1
        if self._steps > 50 * MAX_READINGS:
            return
        if position == len(words):
            yield slots, noun
            return
        word = words[position]
        if word == COMMA and noun_end != position:
            yield from self.readings(position + 1, slots, noun, noun_end)
            return
        modifiers = self._modifiers_at[position]
        may_join = not noun or noun_end == position or self._resumes_noun(position, noun)
        # A word that the house uses in a name is tried as a name first: "the blue room".
        in_a_name = terms((word,))[0].key in self._index.vocabulary
        name_first = in_a_name and word not in ("on", "off", "to")
        joined = "".join(words[position : position + 2])
        name_first |= joined != word and joined in self._index.vocabulary  # "The stop cock"
        if word in ("back", "right") and words[position + 1 : position + 2] in _AFTER_ADVERB:
            name_first = may_join = False  # "Turn the light back on" is not about the back porch.
        after = self._after_conjunct(slots, word)
        as_noun = self.readings(position + 1, after, (*noun, word), position + 1)
        if may_join and name_first:
            yield from as_noun
        for end, found in modifiers:
            if not (found.keys() & slots.keys()) and self._may_interrupt(
                position, end, found, noun
            ):
                late = {"late": True} if noun and found and not slots.get("late") else {}
                # "The fan" may have been taken for the speed of whatever is meant.
                named = noun_end == position or words[position - 1 : position] == ("fan",)
                follows = {"follows": words[position - 1]} if named and "amount" in found else {}
                yield from self.readings(end, {**slots, **found, **late, **follows}, noun, noun_end)
        if may_join and not name_first and (not modifiers or word in _noun_glue()):
            yield from as_noun

    @staticmethod
    def _after_conjunct(slots: Slots, word: str) -> Slots:
        if word == "and" and slots.get("late"):
            return {**slots, "late": False, "early": True}
        return slots

    def _resumes_noun(self, position: int, noun: Words) -> bool:
        """Return whether the noun may go on after a modifier: "the lights off in the hall"."""
        words = self._words
        resuming = ("prepositions", "exceptions", "here", "there", "everywhere")
        if words[position] == "and" or any(
            table(f"words.{name}").skip(words, position) > position for name in resuming
        ):
            return True
        rest = tuple(term.key for term in terms(words[position:]))
        return next(self._index.find_places(rest), (1, 1))[0] == 0

    def _may_interrupt(self, position: int, end: int, found: Slots, noun: Words) -> bool:
        words, determiners = self._words, table("words.determiners").words
        following = words[end] if end < len(words) else COMMA
        if noun and noun[-1] in ("the", "a", "my", "our") and words[position - 1] == noun[-1]:
            return False
        if noun[-1:] in (("in",), ("at",)) and (
            len(noun) == 1 or noun[-1] not in self._index.vocabulary
        ):
            return False  # "In a bit, kitchen blinds down" is not "in kitchen", and "a bit down".
        if words[position:end] == ("on",) and noun and following in determiners - {"a"}:
            return False  # "The lights on the porch"
        adjective = "colour" in found or "kelvin" in found
        adjective |= "amount" in found and found["amount"].level is not None
        # "Turn on red lamp" describes a lamp. It does not ask for red.
        described = stem(following) in self._index.vocabulary and not table(
            "words.prepositions"
        ).skip((following,))
        return not (adjective and not noun and described)

    def _modifiers(self, position: int) -> Iterator[tuple[int, Slots]]:
        words, verb = self._words, self._verb
        for end, (op, attribute, terse) in _particles().at(words, position):
            phrase = (verb.word, *words[position:end])
            idiom = table("commands.idioms").whole(phrase) or (
                position == 0 and table("commands.adjacent_idioms").whole(phrase)
            )
            if (terse or verb is not _NO_VERB) and not idiom:
                both = {"particle_attribute": attribute} if attribute else {}
                yield end, {"also_set": True} if op == "set" else {"particle": op, **both}
        if words[position:] == ("of",) and verb is not _NO_VERB:
            yield position + 1, {"particle": "off"}
        start = table("words.determiners").skip(words, position)
        start += 2 * (words[start : start + 2] == ("it", "is"))  # "Its"
        for end, attribute in table("commands.attributes").at(words, start):
            yield end, {"attribute": attribute}
        for end, size in table("commands.sizes").at(words, position + (words[position] == "by")):
            yield end, {"size": size}
        yield from self._values(position)
        yield from self._fillers(position)
        yield from self._options(position)

    def _fillers(self, position: int) -> Iterator[tuple[int, Slots]]:
        words = self._words
        if words[position] == "back":
            yield position + 1, {"back": True}
        elif (end := table("commands.step_fillers").skip(words, position)) > position:
            yield end, {}
        for name in ("more", "less", "some"):
            for end, _ in table(f"commands.wishes.{name}").at(words, position):
                yield end, {"quantity": name}
        if self._verb.wish:
            for end, _ in table("commands.wishes.links").at(words, position):
                yield end, {}

    def _values(self, position: int) -> Iterator[tuple[int, Slots]]:
        words = self._words
        starts: list[tuple[int, str | None]] = [
            *(
                (end, "at" if words[position] == "at" else "to")
                for end, _ in table("commands.leads").at(words, position)
            ),
            *((end, "by") for end, _ in table("commands.relative_leads").at(words, position)),
            (position, None),
        ]
        if words[position] in ("in", "for"):
            yield from self._loosely_led(position + 1)
        for start, lead in starts:
            number = read_number(words, start)
            for end, count in table("commands.counts").at(words, start):
                if number is None and table("words.units").skip(words, end) > end:
                    number = end, float(count)
            if number:
                end, unit = next(table("words.units").at(words, number[0]), (number[0], None))
                yield end, {"amount": Value(number[1], unit, lead)}
            for end, (name, percent) in _levels().at(words, start):
                yield end, {"amount": Value(percent, "%", lead, name)}
            for end, kelvin in table("commands.whites").at(words, start):
                yield end, {"kelvin": int(kelvin)}
            for end in (start + 2, start + 1):
                if end <= len(words) and (name := "".join(words[start:end])) in COLOURS:
                    yield end, {"colour": name}

    def _loosely_led(self, start: int) -> Iterator[tuple[int, Slots]]:
        """Yield "in purple" and "for 20 degrees". A bare number there would be a time."""
        for end, found in self._values(start) if start < len(self._words) else ():
            amount = found.get("amount")
            if amount is None:
                yield end, found
            elif amount.unit in DEGREES and amount.lead is None:
                yield end, {"amount": replace(amount, lead="to")}

    def _options(self, position: int) -> Iterator[tuple[int, Slots]]:
        """Yield what may be the name of a mode or a source. Only the device can say if it is."""
        words = self._words
        starts = [end for end, _ in table("commands.option_leads").at(words, position)]
        if self._verb.op == "arm":
            starts += [position, position + (words[position] == "for")]
            starts += [position + 2] * (words[position : position + 2] == ("for", "the"))
        for start in starts:
            for end in range(min(len(words), start + 5), start, -1):
                if end == len(words) or table("words.prepositions").skip(words, end) > end:
                    yield end, {"option": words[start:end]}


def _order(verb: Verb, slots: Slots, noun: Words) -> Order | None:
    """Combine a verb and its modifiers, unless they contradict each other."""
    attributes = {verb.attribute, slots.get("attribute"), slots.get("particle_attribute")} - {None}
    if attributes in ({"heat", "temperature"}, {"heat", "warmth"}):
        attributes.remove("heat")
    op = _op(verb, slots, noun)
    if op is None or len(attributes) > 1 or _numbers_a_name(op, slots, noun):
        return None
    if _lacks_an_object(verb, slots, noun):
        return None
    if verb.only and verb.only not in (term.key for term in terms(noun)):
        return None
    order = Order(
        op,
        next(iter(attributes), None),
        amount=slots.get("amount"),
        size=slots.get("size"),
        colour=slots.get("colour"),
        kelvin=slots.get("kelvin"),
        option=slots.get("option", ()),
        kind=verb.kind,
        verb=verb.word,
        terse=verb is _NO_VERB,
    )
    if order.has_value and op not in _SETTABLE and not (op == "arm" and order.option):
        return None
    if order.option and (order.amount or order.colour or order.kelvin or order.size):
        return None
    if order.terse and noun and "'" in noun[-1]:
        return None  # "The light's on" is news.
    return replace(order, op="set") if op == "recall" and order.has_value else order


def _lacks_an_object(verb: Verb, slots: Slots, noun: Words) -> bool:
    """Return whether the noun only says where: "stop by the office", "warm in here"."""
    # "Start off" does not start the "Water shut-off".
    if noun == ("off",) or table("commands.destinations").skip(noun):
        return True
    if noun[:1] == ("on",) and verb.word in ("turn", "switch"):
        return "particle" not in slots
    if verb.word == "water":  # "Water everywhere" and "water in the garden" tell of a leak.
        places = ("prepositions", "everywhere", "here")
        return noun in ((), ("outside",)) or any(table(f"words.{n}").skip(noun) for n in places)
    describes = bool(table("commands.adjectives").whole((verb.word,))) and not slots
    placed = table("words.prepositions").skip(noun) > 0 or noun[:1] in (("here",), ("outside",))
    return describes and placed


def _numbers_a_name(op: str, slots: Slots, noun: Words) -> bool:
    """Return whether a bare number is rather part of a name: "turn on lamp 10", "in room 12"."""
    amount = slots.get("amount")
    if amount is None or "follows" not in slots or amount.unit or amount.lead:
        return False
    room = slots["follows"].endswith("room")
    likely = room or op in ("on", "open", "close") or noun[:1] == ("on",)
    return (room and "in" in noun) or (likely and amount.number <= _MAX_NUMBER_IN_A_NAME)


def _is_a_step(amount: Value) -> bool:
    return amount.lead == "by" or (not amount.lead and amount.unit in DEGREES and amount.number < 6)


def _op(verb: Verb, slots: Slots, noun: Words) -> str | None:
    particle: str | None = slots.get("particle")
    quantity = slots.get("quantity")
    if verb.word in ("draw", "pull") and slots.get("back") and particle is None:
        return "open"
    if verb.op:
        if quantity in ("more", "less") and verb.op not in ("up", "down", "open", "close"):
            return None
        return verb.op if particle in (None, verb.op) else dict(verb.beside).get(particle or "")
    if particle:
        return None if quantity == "less" else dict(verb.beside).get(particle, particle)
    if verb.word in ("bump", "crank") and (by := slots.get("amount")) and _is_a_step(by):
        return "up"
    if any(key in slots for key in ("amount", "colour", "kelvin", "option")):
        return None if quantity else "set"
    if "attribute" in slots and verb.word in ("set", "change", "adjust"):
        return None if quantity or "size" in slots else "set"  # Hestia will ask to what.
    supply = {term.key for term in terms(noun)} & {"light", "music", "heat"}
    wanted = verb.wish or (verb is _NO_VERB and quantity != "some")
    if verb.wish and noun[:1] in (("light",), ("music",)) and not quantity:
        return "on"
    if quantity and wanted and (supply or "attribute" in slots):
        return {"more": "up", "less": "down", "some": "on"}[quantity]
    robots = {term.key for term in terms(noun)} & {w for w, kind in kinds().items() if kind.roams}
    return "dock" if slots.get("back") and robots and verb is not _NO_VERB else None


@cache
def _noun_glue() -> frozenset[str]:
    """Return the words that may belong to a noun, though they can be modifiers as well."""
    lists = "determiners prepositions every everything here everywhere exceptions within_nouns"
    listed = {word for name in lists.split() for word in table(f"words.{name}").words}
    synonyms = (form for forms in data("words.same").values() for form in forms)
    return frozenset({*listed, *NUMBER_WORDS, *" ".join(synonyms).split()})


@cache
def _particles() -> Table[tuple[str, str | None, bool]]:
    return Table(
        (pattern, (raw["op"], raw.get("attribute"), form == "terse"))
        for raw in data("commands.particles")
        for form in ("terse", "done")
        for pattern in raw.get(form, ())
    )


@cache
def _levels() -> Table[tuple[str, int]]:
    return Table(
        (pattern, (name, raw["percent"]))
        for name, raw in data("commands.levels").items()
        for pattern in raw["words"]
    )
