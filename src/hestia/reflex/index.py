"""The names in a house, arranged for look-up. It is built when the layout changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cache

from hestia.home.house import House, State
from hestia.home.policy import Policy
from hestia.home.sensitivity import guards_the_house
from hestia.reflex.lexicon import data
from hestia.reflex.words import Term, Words, keys, name_terms, stem

NOBODY: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Kind:
    """A word for a kind of device. `words.toml` explains the fields."""

    selectors: tuple[str, ...]
    named: frozenset[str]
    also: tuple[str, ...]
    otherwise: tuple[str, ...]
    stands_in: bool = False
    local: bool = False
    in_use: bool = False
    roams: bool = False
    singular: bool = False
    needs_name: bool = False


@cache
def kinds() -> Mapping[str, Kind]:
    """Return every kind by its word."""
    found = {}
    for word, raw in data("words.kinds").items():
        lists = {key: tuple(raw.get(key, ())) for key in ("is", "named", "also", "else")}
        flags = {key: value for key, value in raw.items() if key not in lists}
        named = frozenset(lists["named"])
        found[word] = Kind(lists["is"], named, lists["also"], lists["else"], **flags)
    return found


@cache
def everyday_words() -> frozenset[str]:
    """Return the words that are too common to stand for a device that has one in its name."""
    said = [*data("commands.reasons.words"), *data("commands.stray_words")]
    lists = ("words.same", "words.appliances", "commands.never_stray")
    return frozenset(map(stem, said)).difference(kinds(), *map(data, lists))


class Index:
    """Finds entities by name, word, place and kind. It holds only what people may see."""

    def __init__(self, house: House, policy: Policy, earlier: "Index | None" = None) -> None:
        self._parsed: dict[str, tuple[Term, ...]] = {}
        self._parsed_earlier = earlier._parsed if earlier else {}
        self.house = house
        self.layout = house.layout
        self.places: dict[Words, frozenset[str]] = {}
        """The areas that each name of an area or a floor stands for."""
        self.names: dict[str, tuple[tuple[Term, ...], ...]] = {}
        """Each entity's name and aliases."""
        self.area: dict[str, str] = {}
        """Each entity's area, or else the one that its name mentions."""
        self.by_name: dict[Words, list[str]] = {}
        self.by_device: dict[Words, list[str]] = {}
        self.hidden: dict[Words, list[str]] = {}
        """The names of what may not be used, which must not be taken for something else."""
        self._fittings: set[str] = set()
        """A device's status light or setting, which only its name can stand for."""
        self._by_word: dict[str, set[str]] = defaultdict(set)
        self._by_area: dict[str, set[str]] = defaultdict(set)
        self._by_selector: dict[str, set[str]] = defaultdict(set)
        self._areas_by_word: dict[str, set[str]] = defaultdict(set)
        self._kind_cache: dict[tuple[str, int], Set[str]] = {}
        self._add_places()
        self._longest_place = max(map(len, self.places), default=0)
        self._place_starts = {name[0] for name in self.places}
        for entity_id, entry in house.entries.items():
            state = house.states[entity_id]
            if policy.sees(house, entity_id):
                self._add(state, entry.aliases)
                if entry.secondary and state.domain in ("light", "switch", "fan", "lock"):
                    self._fittings.add(entity_id)
            elif not entry.secondary:
                for name in (state.name, *entry.aliases):
                    self.hidden.setdefault(keys(self._terms(name)), []).append(entity_id)
        self._parsed_earlier = {}
        self.maybe_front = self._find_front_door()
        """The only lock of a house in which nothing is called the front door."""
        self.settings = self.selected("switch") & set().union(
            *map(self.with_word, data("words.settings"))
        )
        """The switches that change how a device behaves."""
        self.vocabulary = frozenset(
            {
                *self._by_word,
                *self._areas_by_word,
                *(word for name in self.places for word in name),
                *kinds(),
            }
        )
        self.spellable = [word for word in self.vocabulary if len(word) > 3 and word.isalpha()]

    def mains(self) -> Set[str]:
        """Return what, if it is a valve, may let water or gas into the whole house."""
        words = ("main", "mains", "gas", "shutoff", "shut", "supply", "stopcock")
        return set(self.selected("valve.gas")).union(*map(self.with_word, words))

    def with_word(self, word: str) -> Set[str]:
        """Return the entities that have a word in a name, an alias or their device's name."""
        return self._by_word.get(word, NOBODY)

    def areas_with_word(self, word: str) -> Set[str]:
        """Return the areas that have a word in a name."""
        return self._areas_by_word.get(word, NOBODY)

    def inside(self, area_ids: Iterable[str]) -> Set[str]:
        """Return the entities in some areas."""
        return set().union(*(self._by_area.get(area_id, NOBODY) for area_id in area_ids))

    def selected(self, *selectors: str) -> Set[str]:
        """Return the entities of some domains, or of `domain.device_class`."""
        if len(selectors) == 1:
            return self._by_selector.get(selectors[0], NOBODY)
        return set().union(*(self._by_selector.get(each, NOBODY) for each in selectors))

    def of_kind(self, word: str, looseness: int) -> Set[str]:
        """Return what a kind's word covers: 0 strictly, 1 by name too, 2 at a stretch."""
        if (word, looseness) not in self._kind_cache:
            kind, states = kinds()[word], self.house.states
            named = self.with_word(word)
            found = {*self.selected(*kind.selectors)} - self._fittings
            found.update(key for key in named if looseness or states[key].domain in kind.named)
            if word == "light":
                found.update(filter(self._is_a_lamp, self.selected("switch") - self._fittings))
            if word == "door":
                found.difference_update(*map(self.with_word, data("words.other_locks")))
            if looseness:
                found.update(*map(self.with_word, kind.also))
            if looseness > 1 or kind.in_use:
                found.update(self.selected(*kind.otherwise) - self._fittings)
            self._kind_cache[word, looseness] = found
        return self._kind_cache[word, looseness]

    def is_plain(self, entity_id: str) -> bool:
        """Return whether an entity's name gives no more than its room and its kind."""
        name = keys(self.names[entity_id][0]) if self.names[entity_id] else ()
        rooms = {n for start, end in self.find_places(name) for n in range(start, end)}
        rest = [word for n, word in enumerate(name) if n not in rooms]
        return rest in (["light"], ["fan"], ["lock"])

    def find_places(self, words: Words) -> Iterator[tuple[int, int]]:
        """Yield the start and end of each place's name in some terms, preferring long names."""
        start = 0
        while start < len(words):
            end = start
            if words[start] in self._place_starts:
                ends = range(min(start + self._longest_place, len(words)), start, -1)
                end = next((n for n in ends if words[start:n] in self.places), start)
            if end > start:
                yield start, end
            start = max(end, start + 1)

    def _is_a_lamp(self, switch: str) -> bool:
        """Return whether a switch is a lamp on a plug. A "Grow Light" or "Light Sensor" is not."""
        lamps = {"light", *kinds()["light"].also}
        ends = (keys(name)[-2:] for name in self.names[switch])
        return any(end[-1] in lamps and end[0] not in data("words.other_lamps") for end in ends)

    def _terms(self, name: str) -> tuple[Term, ...]:
        """Return a name's terms. Reading names is most of the work, so each is read once."""
        if name not in self._parsed:
            self._parsed[name] = self._parsed_earlier.get(name) or name_terms(name)
        return self._parsed[name]

    def _find_front_door(self) -> Set[str]:
        """Let the lock in the entrance be "the front door", unless a lock has that name."""
        locks = self.selected("lock")
        if locks & self.with_word("front") or any(
            "front" in name and "door" in name for name in self.hidden
        ):
            return NOBODY
        others = data("words.other_doors")
        elsewhere = self.inside(set().union(*map(self.areas_with_word, others)))
        plain = set(locks).difference(elsewhere, *map(self.with_word, others))
        entrance = plain & self.inside(self.areas_with_word("entrance"))
        if len(entrance) == 1:
            self._by_word["front"] |= entrance
        return plain if len(plain) == 1 else NOBODY

    def _add_places(self) -> None:
        house = self.house
        vague = set(data("words.place_nouns"))
        for area in house.areas.values():
            for name in (keys(self._terms(text)) for text in (area.name, *area.aliases)):
                self._add_place(name, {area.id})
                others = (each for word in name for each in data("words.area_words").get(word, ()))
                for word in {*name, *others} - vague:
                    self._areas_by_word[word].add(area.id)
        on_floor = {
            floor.id: {area.id for area in house.areas.values() if area.floor_id == floor.id}
            for floor in house.floors.values()
        }
        for floor in house.floors.values():
            for text in (floor.name, *floor.aliases):
                self._add_place(keys(self._terms(text)), on_floor[floor.id])
        storeys = sorted(
            (floor.level, floor.id)
            for floor in house.floors.values()
            if floor.level is not None and floor.level >= 0
        )
        implied = {"outside": set().union(*map(self.areas_with_word, data("words.outdoors")))}
        if len(storeys) == 2 and storeys[0][0] != storeys[1][0]:
            implied |= {"downstair": on_floor[storeys[0][1]], "upstair": on_floor[storeys[1][1]]}
        for word, area_ids in implied.items():
            if area_ids:
                self.places.setdefault((word,), frozenset(area_ids))

    def _add_place(self, name: Words, area_ids: Set[str]) -> None:
        if name:
            self.places[name] = self.places.get(name, NOBODY) | area_ids

    def _add(self, state: State, aliases: tuple[str, ...]) -> None:
        entity_id = state.entity_id
        names = tuple(filter(None, map(self._terms, dict.fromkeys((state.name, *aliases)))))
        self.names[entity_id] = names
        for name in dict.fromkeys(map(keys, names)):
            self.by_name.setdefault(name, []).append(entity_id)
            for word in name:
                self._by_word[word].add(entity_id)
        if device := self.house.device_of(entity_id):
            name = keys(self._terms(device.name))
            self.by_device.setdefault(name, []).append(entity_id)
            for word in name:
                self._by_word[word].add(entity_id)
        if area_id := self._area_for(entity_id, names):
            self.area[entity_id] = area_id
            self._by_area[area_id].add(entity_id)
        if state.domain == "sensor" and state.device_class not in (None, "enum", "timestamp"):
            for term in self._terms(state.device_class or ""):
                self._by_word[term.key].add(entity_id)
        self._by_selector[state.domain].add(entity_id)
        if state.device_class or state.domain != "cover" or self._may_be_a_blind(state):
            self._by_selector[f"{state.domain}.{state.device_class or 'none'}"].add(entity_id)

    def _may_be_a_blind(self, state: State) -> bool:
        others = map(self.with_word, data("words.other_covers"))
        key = state.entity_id
        return not guards_the_house(self.house, key) and not any(key in each for each in others)

    def _area_for(self, entity_id: str, names: tuple[tuple[Term, ...], ...]) -> str | None:
        if area := self.house.area_of(entity_id):
            return area.id
        name = keys(names[0]) if names else ()
        mentioned = [self.places[name[start:end]] for start, end in self.find_places(name)]
        areas = frozenset.intersection(*mentioned) if mentioned else NOBODY
        return next(iter(areas)) if len(areas) == 1 else None
