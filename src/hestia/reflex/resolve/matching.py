"""Find the entities that a noun can mean. An unknown word matches nothing, and never everything."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from hestia.home.house import domain_of
from hestia.reflex.index import NOBODY, Index, Kind, kinds
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Target
from hestia.reflex.words import Term, Words, guards_in, keys, name_terms

Able = Callable[[str], bool]
"""Says whether an entity can do, or tell, what the sentence asks."""

# Kinds of which a house's only one is meant from any room.
_HOUSE_WIDE = frozenset(
    {"climate", "cover.awning", "cover.garage", "cover.gate", "lawn_mower", "vacuum", "weather"}
)
# Kinds of which a place stands for one, and not for all.
_SINGULAR = frozenset({"lawn_mower", "vacuum", "weather"})


class By(Enum):
    """What picked the entities out."""

    NAME = auto()
    PLACE = auto()
    """A place and a kind, which means all of that kind there."""
    PART = auto()
    KIND = auto()
    """A kind and nothing else."""


@dataclass(frozen=True, slots=True)
class Match:
    """The candidates for a noun."""

    ids: tuple[str, ...]
    by: By
    plural: bool = False
    kind: Kind | None = None
    stretched: bool = False
    """Whether a word was taken in a wider sense, as "lamp" for any light."""
    spread: bool = False
    """Whether part of a room's name matched several rooms."""


@dataclass(frozen=True, slots=True)
class Miss:
    """Why a noun matched nothing."""

    unable: tuple[str, ...] = ()
    """Entities that it names, but that cannot do what was asked."""
    hidden: bool = False
    """Whether it names an entity that may not be used."""
    phrase: str = "unable"
    """The key of the sentence about those that are unable."""


def match(noun: Target, index: Index, able: Able, *, aspect: bool = False) -> Match | Miss:
    """Return the closest set of able entities.

    With `aspect`, the sentence asks for a reading of the thing, so "the freezer" may be the
    sensor "Freezer temperature".
    """
    if noun.exact:
        return _exactly(noun, index, able)
    unable: tuple[str, ...] = ()
    by_name = False
    hidden = any(map(able, index.hidden.get(keys(noun.whole), ())))
    for found in _candidates(noun, index, aspect):
        if hidden and found.by is By.PART:
            break
        if ids := tuple(sorted(filter(able, found.ids))):
            # If the "Hall Light" cannot dim, its neighbours are not dimmed in its place.
            if (
                by_name
                and found.by is By.PLACE
                and {*map(domain_of, unable)} & {*map(domain_of, ids)}
            ):
                break
            return _narrowed(replace(found, ids=ids), noun, index)
        if found.ids and not unable:
            unable, by_name = tuple(sorted(found.ids)), found.by is By.NAME
    return Miss(unable, hidden)


def place_of(noun: Target, index: Index) -> Set[str] | None:
    """Return the areas, if a noun is nothing but a place."""
    if noun.rooms is not None and not noun.exact:
        return _rooms(noun, index)
    words = keys(noun.terms)
    spans = list(index.find_places(words))
    if not words or not noun.grammatical:
        return None
    if sum(end - start for start, end in spans) == len(words):
        return frozenset.intersection(*(index.places[words[start:end]] for start, end in spans))
    vague = table("words.place_nouns").words
    if words[-1].isdigit() and words[0] in vague and words[0] != "room":
        return None  # "Zone 2" is not Bedroom 2.
    named = [index.areas_with_word(word) for word in words if word not in vague]
    areas = set(named[0]).intersection(*named) if named and not guards_in(words) else set()
    return areas if len(areas) == 1 else None


def _rooms(noun: Target, index: Index) -> Set[str]:
    return {area.id for area in index.house.areas.values() if area.name in (noun.rooms or ())}


def _exactly(noun: Target, index: Index, able: Able) -> Match | Miss:
    """Match a template's names or kinds. A name or a place that has none never widens."""
    house, kind = index.house, None
    inside = None if noun.rooms is None else index.inside(_rooms(noun, index))
    if noun.names:
        spelt = (keys(name_terms(name)) for name in noun.names)
        found = [
            key
            for key in {key for name in spelt for key in index.by_name.get(name, ())}
            if domain_of(key) in noun.kinds
            and not {house.states[key].name, *house.entries[key].aliases}.isdisjoint(noun.names)
        ]
        if not found:
            return Miss(hidden=True)
        found, by = [key for key in found if inside is None or key in inside], By.NAME
    else:
        found, by = [], By.KIND if inside is None else By.PLACE
        kind = _kind_of(noun.kinds, placed=inside is not None)
        for ids in (index.selected(*kind.selectors), index.selected(*kind.otherwise)):
            there = ids if inside is None else ids & inside
            found = found or [key for key in there if not house.entries[key].secondary]
    # "The door" may as well be one that has only a lock.
    vague = "cover.door" in noun.kinds
    capable = tuple(sorted(filter(able, found)))
    return Match(capable, by, kind=kind, stretched=vague) if capable else Miss(tuple(sorted(found)))


def _kind_of(selectors: tuple[str, ...], *, placed: bool) -> Kind:
    dressings = kinds()["covering"].selectors
    otherwise = dressings if set(selectors) & set(dressings) else ()
    if placed and "cover.door" in selectors:
        otherwise = ("cover.garage",)  # "The door of the garage"
    return Kind(
        selectors,
        NOBODY,
        (),
        otherwise,
        local=not _HOUSE_WIDE.issuperset(selectors),
        in_use="media_player" in selectors,
        singular=not _SINGULAR.isdisjoint(selectors),
    )


def _candidates(noun: Target, index: Index, aspect: bool) -> Iterator[Match]:
    """Yield sets of entities, from the closest reading of the words to the loosest."""
    named = index.by_name.get(keys(noun.whole), ())
    alike = tuple(key for key in named if _same_number(noun.whole, index.names[key]))
    words = keys(noun.terms)
    bare_kind = len(words) == 1 and words[0] in kinds()
    if not noun.every and not bare_kind:
        yield Match(alike, By.NAME)
    elif not noun.every and not kinds()[words[0]].local:
        # Whoever gave one thermostat the alias "heating" has said what that word means.
        aliased = (key for key in alike if _same_number(noun.whole, index.names[key][1:]))
        yield Match(tuple(aliased), By.NAME)
    if not noun.grammatical or not words:
        yield Match(tuple(named), By.NAME)
        return
    place, rest = _take_places(noun.terms, index)
    plural = bool(rest) and rest[-1].plural
    if len(rest) == 1 and (kind := kinds().get(rest[0].key)):
        yield from _of_kind(rest[0], kind, place, named, index, aspect)
    yield Match(tuple(named), By.NAME, plural or (noun.whole[-1:] != () and noun.whole[-1].plural))
    if place is not None:
        yield Match(
            tuple(index.inside(place) & set(index.by_name.get(keys(rest), ()))), By.NAME, plural
        )
    yield Match(tuple(index.by_name.get(words, ())), By.NAME, plural)
    yield Match(tuple(index.by_device.get(words, ())), By.NAME, plural)
    if _guarded(noun, index) or (not aspect and table("words.vague").words.issuperset(words)):
        return
    if not all(_may_describe(term.key, index) for term in rest):
        return  # Most sentences for the model end here, and are spared the search below.
    names_a_setting = aspect or not table("words.settings").words.isdisjoint(words)
    settings = NOBODY if names_a_setting else index.settings
    head = kinds().get(rest[-1].key) if rest else None
    for looseness in range(1 if bare_kind else 3):
        for ids in _parts(noun, place, rest, index, looseness):
            kept = (
                key
                for key in ids - settings
                if aspect or not _is_accessory(key, rest or noun.terms, index)
            )
            yield Match(tuple(kept), By.PART, plural, head, looseness > 1)


def _may_describe(word: str, index: Index) -> bool:
    """Return whether `_parts` could find an entity for a word."""
    typical = table("words.typical").words
    return word in index.vocabulary or word in typical or word in ("front", "room")


def _of_kind(
    term: Term, kind: Kind, place: Set[str] | None, named: Iterable[str], index: Index, aspect: bool
) -> Iterator[Match]:
    if place is None and kind.needs_name:
        return
    within = None if place is None else index.inside(place)
    for looseness in range(3):
        ids = index.of_kind(term.key, looseness)
        if looseness and not aspect:
            ids = {key for key in ids if not _is_accessory(key, (term,), index)}
        if looseness == 1:
            yield Match(tuple(named) if place is not None else (), By.NAME, term.plural)
        stretched = looseness > 1 and not kind.stands_in
        if within is None:
            yield Match(tuple(ids), By.KIND, term.plural, kind, stretched)
        else:
            yield Match(tuple(within & ids), By.PLACE, term.plural, kind, stretched)


def _take_places(found: tuple[Term, ...], index: Index) -> tuple[Set[str] | None, tuple[Term, ...]]:
    """Return the areas that the terms name, and the other terms."""
    words = keys(found)
    spans = list(index.find_places(words))
    if not spans:
        return None, found
    taken = {position for start, end in spans for position in range(start, end)}
    areas = frozenset.intersection(*(index.places[words[start:end]] for start, end in spans))
    return areas, tuple(term for position, term in enumerate(found) if position not in taken)


def _parts(
    noun: Target, place: Set[str] | None, rest: tuple[Term, ...], index: Index, looseness: int
) -> Iterator[Set[str]]:
    """Yield the entities that account for every word, by name, kind or room."""

    def covered(word: str) -> Set[str]:
        found = index.of_kind(word, looseness) if word in kinds() else index.with_word(word)
        if word == "front" and looseness > 1:
            found = found | index.maybe_front
        if word in table("words.typical").words and looseness > 1 and rest[-1].key in kinds():
            found = found | _typical(
                word, rest[-1].key, index, placed=place is not None or in_a_room
            )
        areas = index.areas_with_word(word)
        return found | index.inside(areas) if areas else found

    if all(term.key[0].isdigit() for term in rest) and rest and place is None:
        return
    # In "the guest room", "room" may stand for the "bedroom" of the area's name.
    in_a_room = any(index.areas_with_word(term.key) for term in rest)
    if place is None and not in_a_room and {*keys(rest)} - kinds().keys() == {"room"}:
        return  # "My room" is not the Family Room.
    described = [covered(term.key) for term in rest if not (term.key == "room" and in_a_room)]
    if place is None:
        yield _common(described)
        return
    if rest:
        yield _common([*described, index.inside(place)])
    # A "Garage door" may be filed under Driveway. But the guest bedroom is not "the bedroom".
    place_words = set(keys(noun.terms)) - set(keys(rest))
    lookalikes = index.inside(_common(list(map(index.areas_with_word, place_words))) - place)
    by_name = [
        index.of_kind(word, looseness) | index.with_word(word)
        if word in kinds()
        else index.with_word(word)
        for word in place_words
    ]
    yield _common([*described, *by_name]) - lookalikes


def _typical(word: str, kind: str, index: Index, *, placed: bool) -> Set[str]:
    """Return what "the big light" may mean in a room. With no room, it must be the only light."""
    ids = index.of_kind(kind, 0)
    if not placed and len(ids) > 1:
        return set()
    overhead = table("words.overhead").words
    alike = set().union(*map(index.with_word, overhead if word in overhead else ()))
    return {key for key in ids if key in alike or index.is_plain(key)}


def _common(sets: list[Set[str]]) -> set[str]:
    sets = sorted(sets, key=len)
    return set(sets[0]).intersection(*sets[1:]) if sets else set()


def _same_number(said: tuple[Term, ...], names: tuple[tuple[Term, ...], ...]) -> bool:
    """Return whether a name is the words, down to the plural: "hall lights" is not "Hall light"."""
    return any(keys(name) == keys(said) and name[-1].plural == said[-1].plural for name in names)


def _guarded(noun: Target, index: Index) -> bool:
    """Return whether a word such as "not" or "tonight" stands outside any name."""
    words = keys(noun.head)
    if not guards_in(words):
        return False
    names = [
        keys(name)
        for word in words
        if guards_in((word,))
        for key in index.with_word(word)
        for name in index.names[key]
    ]
    pairs = {pair for name in (*names, *index.places) for pair in pairwise(name)}
    for position, word in enumerate(words):
        following = words[position + 1 : position + 2]
        found = guards_in((word,))
        if found and not (following and "time" in found) and (word, *following) not in pairs:
            return True
    return False


def _is_accessory(entity_id: str, said: tuple[Term, ...], index: Index) -> bool:
    """Return whether an entity is only named after the thing: "TV backlight" is not the TV."""
    thing = said[-1].key
    if thing not in kinds() and thing not in table("words.appliances").words:
        return False
    if thing in kinds() and entity_id in index.of_kind(thing, 0):
        return False
    names = [keys(name) for name in index.names[entity_id] if thing in keys(name)]
    return bool(names) and not any(_ends_in(name, thing, keys(said), index) for name in names)


def _ends_in(name: Words, thing: str, said: Words, index: Index) -> bool:
    neutral = table("words.neutral_endings").words
    return all(
        word in neutral
        or word in said
        or word[0].isdigit()
        or index.areas_with_word(word)
        or (thing == "light" and word in ("strip", "string", "bar"))
        for word in name[name.index(thing) + 1 :]
    )


def _narrowed(found: Match, noun: Target, index: Index) -> Match:
    """See whether a partial match was really a room by half of its name: "the guest lights"."""
    described = [term.key for term in noun.terms if term.key not in kinds()]
    if found.by is not By.PART or not described or len(found.ids) == 1:
        return found
    areas = _common([index.areas_with_word(word) for word in described])
    if found.kind is None or not areas:
        return found
    inside = {index.area.get(key) for key in found.ids}
    if len(inside) == 1 and inside <= areas:
        return replace(found, by=By.PLACE)
    return replace(found, spread=True)
