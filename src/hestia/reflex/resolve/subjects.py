"""Find the entities that a question is about."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

from hestia.reflex import readings
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Query, Target
from hestia.reflex.resolve.matching import By, Match, match, place_of
from hestia.reflex.view import View
from hestia.reflex.words import keys

# What "anything" covers when a question asks whether it is on.
_APPLIANCES = ("light", "switch", "fan", "media_player", "climate", "humidifier")
_NO_READING = ("scene", "button", "todo", "calendar", "notify", "assist_satellite")
_NAME_THEIR_STATES = ("person", "climate", "select", "input_select", "cover", "valve")
_NOT_THE_ROOM = ("cpu", "processor", "device", "battery", "water", "soil", "pool", "tub", "flow")


@dataclass(frozen=True, slots=True)
class Subjects:
    """What a question is about."""

    ids: tuple[str, ...]
    several: bool
    """Whether the words ask about all of them. If not, they are rivals for one noun."""
    every: bool = False


def find_subjects(query: Query, view: View) -> Subjects | None:
    """Return the entities that can answer a question, or None if its noun names none."""
    nouns = query.targets
    # In "all the doors and windows", the "all" is for both.
    every = nouns.included[0].every
    named = [replace(n, every=True) if every and _is_plural(n) else n for n in nouns.included]
    found = [_Finder(query, view, noun).find() for noun in named]
    spared = [_Finder(query, view, replace(noun, every=True)).find() for noun in nouns.excluded]
    if not all(found) or not all(spared):
        return None
    left_out = {key for each in spared if each for key in each.ids}
    ids = dict.fromkeys(key for each in found if each for key in each.ids if key not in left_out)
    several = len(found) > 1 or any(each and each.several for each in found)
    return Subjects(tuple(ids), several, any(n.every for n in nouns.included)) if ids else None


def _is_plural(noun: Target) -> bool:
    return bool(noun.head) and noun.head[-1].plural


def _sources(aspect: str) -> list[str]:
    """Return the selectors of all that might give a reading."""
    raw = data("questions.aspects")[aspect]
    classes = [f"sensor.{name}" for name in (*raw.get("classes", ()), "none")]
    return [*classes, f"binary_sensor.{aspect}", *raw.get("attributes", ())]


class _Finder:
    def __init__(self, query: Query, view: View, noun: Target) -> None:
        self._query = query
        self._view = view
        self._noun = noun
        self._index = view.index

    def find(self) -> Subjects | None:
        query, noun, view = self._query, self._noun, self._view
        if noun.exact:
            exact = match(noun, self._index, self._able)
            return self._among(exact, None) if isinstance(exact, Match) else None
        if noun.pronoun or (not noun.words and noun.rooms is None and self._is_about_it()):
            ids = self._fitting(view.subjects) or self._siblings(view.subjects)
            if ids or noun.pronoun:
                return Subjects(ids, several=True) if ids else None
        areas = self._areas()
        if noun.grammatical and not noun.terms:
            return self._unnamed(areas)
        found = match(noun, self._index, self._able, aspect=bool(query.aspect or query.bound))
        place = place_of(noun, self._index)
        if place is not None and not (isinstance(found, Match) and found.by is By.NAME):
            inside = (
                self._in_place(place) if self._ranges_over_places() or noun.everything else None
            )
            if (
                inside
                or not isinstance(found, Match)
                or (query.form == "value" and not query.aspect)
            ):
                return inside or self._outdoors()
        if isinstance(found, Match):
            return self._among(found, areas)
        ids = self._siblings(found.unable) or self._outdoors_ids()
        return Subjects(ids, several=False) if ids else None

    def _is_about_it(self) -> bool:
        query = self._query
        return query.form in ("whether", "since", "value") and not query.people and not query.any_of

    def _areas(self) -> Set[str] | None:
        view = self._view
        if self._noun.here:
            return {view.room.id} if view.room else None
        if self._noun.rooms is not None:
            return place_of(self._noun, self._index)
        if self._noun.there:
            return {view.index.area.get(key, "") for key in view.subjects}
        return None

    def _able(self, entity_id: str) -> bool:
        query, state = self._query, self._view.state(entity_id)
        if query.at:
            return state.domain in _NAME_THEIR_STATES
        if query.aspect and not readings.gives(state, query.aspect):
            return False
        if query.setting and state.domain in ("sensor", "binary_sensor", "weather"):
            return False
        if query.bound:
            attribute = readings.attribute_for(state, query.aspect, setting=query.setting)
            return readings.measure(state, attribute) is not None or not state.available
        if query.state:
            return readings.holds(state, query.state) is not None
        return state.domain not in _NO_READING

    def _fitting(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(filter(self._able, ids)))

    def _ranges_over_places(self) -> bool:
        query = self._query
        detects = query.state and data("questions.states")[query.state].get("detects")
        return bool(
            query.aspect
            or query.bound
            or detects
            or query.form in ("which", "count")
            or query.state == "locked"
        )

    def _unnamed(self, areas: Set[str] | None) -> Subjects | None:
        """Resolve a question with no noun: "how warm is it?", "is anything open?"."""
        query, view = self._query, self._view
        if areas is not None:
            return self._in_place(areas)
        if not (self._ranges_over_places() or self._noun.everything):
            return None
        ids = self._pool(
            self._index.selected(*_sources(query.aspect)) if query.aspect else self._index.names
        )
        if not query.aspect or query.form in ("which", "count") or query.state or query.any_of:
            return Subjects(ids, several=True) if ids and query.state else None
        if query.aspect in ("playing", "volume"):
            ids = tuple(key for key in ids if view.state(key).state == "playing") or ids
        if not {"all", "every", "each"}.isdisjoint(self._noun.words):
            ids = self._of_the_room(ids)
            return Subjects(ids, several=True) if ids else None
        near = () if self._noun.everything else view.in_room(ids)
        thermostats = tuple(key for key in ids if key.startswith("climate."))
        ids = self._of_the_room(near) or thermostats or self._of_the_room(ids)
        return Subjects(ids, several=query.aspect == "playing") if ids else None

    def _pool(self, ids: Iterable[str]) -> tuple[str, ...]:
        """Return what a question with no kind ranges over."""
        query = self._query
        if query.state == "on":
            ids = self._index.selected(*_APPLIANCES) & set(ids)
        elif query.state in ("open", "running"):
            ids = set(ids) - self._index.selected("binary_sensor.none", "sensor", "valve")
        elif query.bound and not query.aspect:
            ids = [key for key in ids if readings.gives(self._view.state(key), "temperature")]
        return self._fitting(ids)

    def _in_place(self, areas: Set[str]) -> Subjects | None:
        ids = self._pool(self._index.inside(areas))
        if self._query.aspect in ("temperature", "humidity") or self._query.bound:
            ids = self._of_the_room(ids)
        listing = self._noun.everything and self._query.form in ("count", "all")
        if not (self._query.state or self._query.aspect or self._query.bound or listing):
            return None
        return Subjects(ids, several=True) if ids else None

    def _of_the_room(self, ids: tuple[str, ...]) -> tuple[str, ...]:
        """Prefer a room's own sensor, and leave out its freezer's."""
        if self._query.aspect not in ("temperature", "humidity", None):
            return ids
        areas = self._view.house.areas.values()
        chosen = {
            key for area in areas for key in (area.temperature_entity_id, area.humidity_entity_id)
        }
        others = {*table("words.appliances").words, *_NOT_THE_ROOM}
        if self._index.areas_with_word("camera"):
            others.discard("camera")  # It is Italian for a bedroom.
        things = set().union(
            *map(self._index.with_word, others), self._index.selected("water_heater")
        )
        ids = tuple(key for key in ids if key in chosen) or tuple(
            key for key in ids if key not in things
        )
        return tuple(key for key in ids if readings.is_known(self._view.state(key))) or ids

    def _outdoors(self) -> Subjects | None:
        ids = self._outdoors_ids()
        return Subjects(ids, several=False) if ids else None

    def _outdoors_ids(self) -> tuple[str, ...]:
        words = keys(self._noun.terms)
        if self._query.aspect and words == ("outside",):
            return self._fitting(self._index.selected("weather"))[:1]
        if self._query.aspect and words == ("water",):
            return self._fitting(self._index.selected("water_heater"))
        if self._query.aspect and words in (("inside",), ("indoor",), ("house",), ("home",)):
            return self._fitting(self._index.selected("climate"))
        return ()

    def _siblings(self, ids: Iterable[str]) -> tuple[str, ...]:
        """Return what else a thing's device has: the lock's battery, the door's contact."""
        house = self._view.house
        devices = {device.id for key in ids if (device := house.device_of(key))}
        if not devices or len(devices) > 3:
            return ()
        return self._fitting(
            key for key in self._index.names if house.entries[key].device_id in devices
        )

    def _among(self, found: Match, areas: Set[str] | None) -> Subjects | None:
        query, view, ids = self._query, self._view, found.ids
        if areas is not None:
            ids = tuple(key for key in ids if view.index.area.get(key) in areas)
        described = [
            word for word in keys(self._noun.terms) if not view.index.areas_with_word(word)
        ]
        if found.by is not By.NAME and described == ["temperature"]:
            ids = self._of_the_room(ids)
        ranging = query.form in ("which", "count") or query.any_of or self._noun.every
        if picked := view.picked(ids):
            return Subjects(picked, several=True)
        # "Are the windows shut?" must not pass over one in another room.
        wide = found.kind and (not found.kind.local or "cover.window" in found.kind.selectors)
        local = found.by is not By.PLACE and not (found.plural and wide)
        if not ranging and local:
            ids = view.in_room(ids) or ids
        if len(ids) > 1 and (ranging or found.by is By.PLACE):
            ids = tuple(key for key in ids if not view.state(key).members) or ids
        several = ranging or found.plural or found.by is By.PLACE or areas is not None
        return Subjects(ids, several or bool(found.kind and found.kind.in_use)) if ids else None
