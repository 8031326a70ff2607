"""Turn one order into a call for each entity that it means."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace

from hestia.home.actions import Action, targets_of
from hestia.home.house import domain_of
from hestia.home.sensitivity import guards_the_house
from hestia.reflex.devices import OutOfRangeError, action_for
from hestia.reflex.devices.calls import call, is_needed, suits_player
from hestia.reflex.devices.features import Vacuum
from hestia.reflex.index import everyday_words, kinds
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import (
    DEGREES,
    Control,
    Inquiry,
    Order,
    Query,
    Target,
    Targets,
    Unread,
    Value,
)
from hestia.reflex.resolve.choosing import Pick, choose, one_of
from hestia.reflex.resolve.matching import By, Match, Miss, match, place_of
from hestia.reflex.view import View
from hestia.reflex.words import keys, name_terms

_MEDIA_OPS = ("play", "pause", "stop", "next", "previous", "mute", "unmute")
# The kinds that an order is for when it names only a room, or nothing.
_BY_ATTRIBUTE = {
    **dict.fromkeys(("brightness", "colour", "warmth"), ("light",)),
    **dict.fromkeys(("volume", "source"), ("music",)),
    **dict.fromkeys(("position", "tilt"), ("cover",)),
    "temperature": ("thermostat",),
    "heat": ("thermostat",),
    "speed": ("fan",),
    "humidity": ("humidifier", "dehumidifier", "thermostat"),
}
_BY_OP = {
    **dict.fromkeys(_MEDIA_OPS, ("music",)),
    **dict.fromkeys(("arm", "disarm"), ("alarm",)),
    "dock": ("robot",),
    "lock": ("door",),
}
_SOME_VALUE = Value(20, lead="to")
_HOLD_DOORS = frozenset({"button", "cover", "input_boolean", "switch", "switch.outlet", "valve"})
_HANDED_ON = {
    "climate": "thermostat",
    "cover": "cover",
    "fan": "fan",
    "light": "light",
    "media_player": "player",
}


@dataclass(frozen=True, slots=True)
class Steps:
    """The calls for one clause, each on one entity."""

    actions: tuple[Action, ...] = ()
    guessed: bool = False
    offer: tuple[Action, ...] = ()

    @property
    def entity_ids(self) -> tuple[str, ...]:
        """Return what they act on."""
        return targets_of(self.actions)


class UnmatchedError(Exception):
    """A noun names nothing that can do what was asked."""

    def __init__(self, noun: Target, miss: Miss) -> None:
        super().__init__(" ".join(noun.words))
        self.noun = noun
        self.miss = miss

    def unread(self) -> Unread | None:
        """Return the reason, if it is one that the speaker can do something about."""
        noun, said = self.noun, " ".join(self.noun.words)
        if self.miss.hidden:
            return Unread(f"{said!r} is not exposed to Assist, or is ruled out by a list", "hidden")
        if self.miss.unable:
            unable = self.miss.unable[:9]
            return Unread(f"{said!r} cannot do that", self.miss.phrase, entity_ids=unable)
        if noun.exact:
            return Unread("there is no such device in that place", "no_such_device")
        unknown = noun.grammatical and 0 < len(noun.terms) <= 3
        return Unread(f"nothing is called {said!r}", "unknown", (said,)) if unknown else None


def resolve(control: Control, view: View, *, follows: bool = False) -> Steps:
    """Return a command's calls, or raise `UnmatchedError`, `UnclearError` or `OutOfRangeError`.

    With `follows`, "it" stands for the clause before, in the same sentence.
    """
    order, targets = control.order, control.targets
    if order.lacks_value:
        # Any value will show which devices are meant.
        paints = order.attribute == "colour"
        order = replace(order, colour="red") if paints else replace(order, amount=_SOME_VALUE)
    key = order, targets, view.subjects, view.room, follows
    if key not in view.memo:
        try:
            view.memo[key] = _Targeting(order, view, follows).steps(targets)
        except OutOfRangeError as err:
            if (given := view.answers.get(err.state.entity_id)) is None:
                raise
            unit = given.unit or (order.amount and order.amount.unit)
            order = replace(order, op="set", amount=replace(given, unit=unit, lead="to"))
            view.memo[key] = replace(_Targeting(order, view, follows).steps(targets), guessed=True)
    steps: Steps = view.memo[key]
    return steps


class _Targeting:
    """Resolves the nouns of one order."""

    def __init__(self, order: Order, view: View, follows: bool) -> None:
        self._order = order
        self._view = view
        self._subjects = view.subjects
        self._earlier = view.subjects if follows else ()
        self._said: frozenset[str] = frozenset()
        self._calls: dict[str, Action | OutOfRangeError | None] = {}

    def steps(self, nouns: Targets) -> Steps:
        actions: dict[str, Action] = {}
        offer: dict[str, Action] = {}
        guessed = False
        for noun in nouns.included:
            noun = replace(noun, every=True) if nouns.excluded and self._is_a_set(noun) else noun
            self._said, self._calls = frozenset(keys(noun.terms)), {}
            if cleaning := self._clean_area(noun):
                return Steps((cleaning,))
            pick = self._everything(noun, offer) if self._is_everything(noun) else self._pick(noun)
            for key in self._trimmed(pick.ids):
                (offer if noun.pronoun and self._is_swept_up(key) else actions)[key] = self._call(
                    key
                )
            guessed |= pick.guessed
            self._earlier = pick.ids
        for noun in nouns.excluded:
            spared = self._spared(noun, {*actions, *offer})
            for chosen in (actions, offer):
                for key in [
                    key for key in chosen if spared.intersection(self._view.house.reach([key]))
                ]:
                    del chosen[key]
        if not actions and not offer:
            raise UnmatchedError(nouns.included[0], Miss())
        return Steps(tuple(actions.values()), guessed, tuple(offer.values()))

    def _is_swept_up(self, entity_id: str) -> bool:
        """Return whether "turn them off" after "what is on?" would take a freezer along."""
        mixed = len(set(map(domain_of, self._subjects))) > 1
        asked = isinstance(self._view.context.gist, Query | Inquiry)
        harmless = domain_of(entity_id) in ("light", "fan", "media_player")
        return self._order.op == "off" and asked and mixed and not harmless

    def _is_a_set(self, noun: Target) -> bool:
        """Return whether an exception shows that a plural means all of them."""
        local = self._view.room is not None and len(noun.terms) == 1
        return bool(noun.head) and noun.head[-1].plural and not local

    def _able(self, entity_id: str) -> bool:
        if entity_id not in self._calls:
            try:
                state = self._view.state(entity_id)
                self._calls[entity_id] = action_for(
                    self._order, state, self._view.house, self._said
                )
            except OutOfRangeError as err:
                self._calls[entity_id] = err
        return self._calls[entity_id] is not None

    def _call(self, entity_id: str) -> Action:
        self._able(entity_id)
        found = self._calls[entity_id]
        if isinstance(found, OutOfRangeError):
            raise found
        assert found is not None
        return found

    def _likely(self, entity_id: str) -> bool:
        state, action = self._view.state(entity_id), self._calls[entity_id]
        if not isinstance(action, Action):
            return False
        if state.domain == "media_player" and action.service != "turn_on":
            if action.service == "turn_off":
                return state.state in (
                    ("playing",) if self._about_content() else ("playing", "paused", "on", "idle")
                )
            return suits_player(action, state)
        if self._order.op in ("up", "down") and state.domain in ("light", "fan", "climate"):
            return state.state not in ("off", "unavailable")
        return self._order.has_value or is_needed(action, state)

    def _about_content(self) -> bool:
        return any(word in kinds() and kinds()[word].in_use for word in self._said)

    def _pick(self, noun: Target) -> Pick:
        found = self._find(noun)
        if isinstance(found, Pick):
            return found
        if isinstance(found, Match) and (narrowed := self._narrow(found, noun)):
            sensitive = self._order.op != "lock" and any(map(self._is_entrance, narrowed.ids[:20]))
            sensitive |= self._order.op == "lock" and narrowed.by is By.PART
            twins = self._twins(narrowed.ids)
            narrowed = replace(narrowed, ids=tuple(twins))
            pick = choose(narrowed, noun, self._view, self._likely, sensitive=sensitive)
            if self._order.op in ("on", "off", "activate", "deactivate"):
                pick = replace(pick, ids=tuple(k for key in pick.ids for k in twins[key]))
            vague = sensitive and self._is_vague(narrowed)
            return replace(pick, guessed=True) if vague else pick
        raise UnmatchedError(noun, found if isinstance(found, Miss) else Miss())

    def _twins(self, ids: Sequence[str]) -> dict[str, list[str]]:
        """Group players with one name in one room, which are one device, under the likeliest."""
        view = self._view
        groups: dict[object, list[str]] = {}
        for key in ids:
            state = view.state(key)
            twin = (state.name.lower(), view.index.area.get(key))
            groups.setdefault(twin if state.domain == "media_player" else key, []).append(key)
        alive = ([k for k in each if view.state(k).available] or each for each in groups.values())
        return {max(each, key=self._likely) if each[1:] else each[0]: each for each in alive}

    def _is_vague(self, found: Match) -> bool:
        """Return whether the words reach an entrance or an alarm only by elimination."""
        if found.by is By.PART:
            if found.ids[0].startswith("alarm_control_panel.") and self._order.op != "disarm":
                return not self._said & {"alarm", "security"}  # "Turn off the ring"
            if all(map(_names_little, self._said)) and not self._said & {"front", "back", "side"}:
                return True
        if not found.ids[0].startswith("cover.") or not self._said:
            return False
        if self._said == {"door"}:
            return len(self._view.index.of_kind("door", 0)) > 1
        return self._order.op not in ("open", "close") and not self._said & {"door", "gate"}

    def _narrow(self, found: Match, noun: Target) -> Match | None:
        """Apply "in here", "in there" and "that are on"."""
        view, ids = self._view, found.ids
        if noun.here or noun.there:
            areas = self._areas_meant(noun)
            ids = tuple(key for key in ids if view.index.area.get(key) in areas)
            found = replace(found, by=By.PLACE) if found.by is By.KIND else found
        if noun.state:
            ids = tuple(key for key in ids if view.state(key).state == noun.state)
        sweeps = noun.every or found.plural or (found.by is By.PLACE and len(ids) > 1)
        if sweeps and found.by is not By.NAME and not self._names_doors(found):
            ids = view.without_doors(ids)
        return replace(found, ids=ids) if ids else None

    def _names_doors(self, found: Match) -> bool:
        """Return whether the words are for doors, and not for a kind that doors are among."""
        broad = found.kind and not _HOLD_DOORS.isdisjoint(found.kind.selectors)
        said = self._said - ({"garage"} if found.by is By.PLACE else set())
        return not broad or not said.isdisjoint(("door", "garage", "gate"))

    def _areas_meant(self, noun: Target) -> Set[str]:
        if noun.here:
            return {self._view.room.id} if self._view.room else set()
        return {area for key in self._subjects if (area := self._view.index.area.get(key))}

    def _find(self, noun: Target) -> Pick | Match | Miss:
        order, index = self._order, self._view.index
        if noun.exact:
            return self._in_this_room(noun) or match(noun, index, self._able)
        if order.kind and order.kind != "light":
            return self._for_job(noun)
        if noun.pronoun or (not noun.terms and noun.grammatical):
            return self._unnamed(noun)
        if near := self._in_this_room(noun):
            return near
        found = match(noun, index, self._able)
        place = place_of(noun, index)
        if place is None:
            unknown = found == Miss() and noun.grammatical
            return (self._as_typical_here(noun) if unknown else None) or found
        if order.op == "off" and not {"it", "them"}.isdisjoint(noun.words):
            self._earlier = self._subjects  # After music, "turn it off in the kitchen".
        if alike := self._like_earlier(index.inside(place)):
            return alike
        implied = self._implied(placed=True)
        by_name = isinstance(found, Match) and found.by is By.NAME
        if by_name and not (implied == ("light",) and (order.has_value or order.kind)):
            return found
        inside = self._of_kinds(implied, index.inside(place), By.PLACE)
        if self._order.op == "up" and implied == ("thermostat",) and not by_name:
            return inside or Miss()  # "Warm up the garage" does not switch on whatever is there.
        if not implied and not by_name and order.op in ("open", "close", "start"):
            # "Open the garage" means its door. "Open the boot room" does not mean its valve.
            return self._only(noun, self._is_entrance) or Miss()
        if inside or by_name or implied != ("light",):
            return inside or found
        # "Turn on the garage" means its lights or nothing, and never its heater.
        return self._only(noun, lambda key: key.startswith("light.")) or Miss()

    def _like_earlier(self, inside: Set[str]) -> Match | Miss | None:
        """Give a bare room the kind before it: "kitchen lights to 50 and the lounge to 20"."""
        domains = set(map(domain_of, self._earlier))
        if len(domains) != 1 or not all(map(self._able, self._earlier)):
            return None
        domain = domains.pop()
        # A lamp on a plug says nothing of the kind, and "the garage" is also a door.
        if domain not in _HANDED_ON or not self._said.isdisjoint(kinds()):
            return None
        return self._of_kinds((_HANDED_ON[domain],), inside, By.PLACE) or Miss()

    def _only(self, noun: Target, wanted: Callable[[str], bool]) -> Match | None:
        found = match(noun, self._view.index, lambda key: wanted(key) and self._able(key))
        return found if isinstance(found, Match) else None

    def _is_entrance(self, entity_id: str) -> bool:
        return guards_the_house(self._view.house, entity_id)

    def _as_typical_here(self, noun: Target) -> Match | None:
        """Look for "the big light" in the speaker's room, if nothing in the house is called so."""
        room = self._view.room
        if not room or noun.tails or noun.terms[0].key not in table("words.typical").words:
            return None
        return self._only(replace(noun, tails=(name_terms(room.name),)), self._able)

    def _in_this_room(self, noun: Target) -> Match | None:
        """Look for a bare "lights" or "blinds" in the speaker's room, where curtains will do."""
        view, words = self._view, keys(noun.terms)
        kind = kinds().get(words[0]) if len(words) == 1 else None
        if not view.room or noun.every or noun.there or noun.names or noun.rooms is not None:
            return None
        if noun.kinds:
            found = match(replace(noun, rooms=(view.room.name,)), view.index, self._able)
            return replace(found, by=By.KIND) if isinstance(found, Match) else None
        if not kind or not (kind.local or noun.mine):
            return None
        return self._only(noun, view.index.inside([view.room.id]).__contains__)

    def _unnamed(self, noun: Target) -> Pick | Match | Miss:
        """Resolve "it", "in here", or no noun at all."""
        placed = noun.here or noun.there
        recent = () if placed else tuple(filter(self._able, self._subjects))
        if self._order.op == "stop" and not noun.pronoun:
            recent = tuple(
                key for key in recent if not key.startswith(("switch.", "input_boolean."))
            )
        if recent and (noun.pronoun or self._order.op != "lock" or self._order.terse):
            return Pick(recent, guessed=True)
        if noun.pronoun and self._subjects and not self._order.attribute:
            return Miss(unable=self._subjects)
        implied = self._implied(placed=placed)
        if noun.pronoun and self._order.op in ("up", "down") and not implied:
            found = self._of_kinds(("music",), None, By.KIND)
            return found if found and any(map(self._likely, found.ids)) else Miss()
        if noun.pronoun and self._order.op in ("lock", "arm", "disarm"):
            return Miss()
        found = self._of_kinds(implied, None, By.KIND)
        if found and self._order.op == "lock" and not placed:
            return Pick(found.ids)  # "Lock up"
        if found and self._order.op == "stop":
            # A bare "stop" is not for the music in somebody else's room.
            room, area = self._view.room, self._view.index.area
            near = [key for key in found.ids if not room or area.get(key, room.id) == room.id]
            if not any(map(self._likely, found.ids if noun.there else near)):
                return Miss()
        return found or Miss()

    def _implied(self, *, placed: bool) -> tuple[str, ...]:
        order, amount = self._order, self._order.amount
        if order.attribute in _BY_ATTRIBUTE:
            return _BY_ATTRIBUTE[order.attribute]
        if order.colour or order.kelvin or order.kind == "light":
            return ("light",) if placed or not order.terse else ()
        if amount and amount.unit in DEGREES:
            return ("thermostat",) if placed or not order.terse else ()
        if amount:
            return (("light",) if amount.unit else ("thermostat",)) if placed else ()
        if order.op in ("on", "off", "toggle"):
            return ("light",) if placed else ()
        return _BY_OP.get(order.op, ())

    def _of_kinds(self, words: Iterable[str], within: Set[str] | None, by: By) -> Match | None:
        for word in words:
            ids = self._view.index.of_kind(word, 0)
            if able := tuple(sorted(filter(self._able, ids if within is None else within & ids))):
                return Match(able, by, kind=kinds()[word])
        return None

    def _for_job(self, noun: Target) -> Match | Miss:
        """Resolve "water the lawn": the verb gives the kind, and the noun at most a place."""
        index, word = self._view.index, self._order.kind or ""
        pool = {*index.of_kind(word, 0)}
        if word == "sprinkler":
            pool |= index.selected("valve.water", "valve.none") - index.mains()
        grounds = data("commands.grounds").get(word, ())
        found = match(noun, index, lambda key: key in pool and self._able(key), aspect=True)
        cleans = self._order.verb.startswith("clean")
        if isinstance(found, Match) and cleans and found.by in (By.NAME, By.KIND):
            return Miss()  # "Clean the vacuum" is a job for a person.
        if isinstance(found, Match) or kinds()[word].needs_name:
            return found
        rest = replace(noun, head=tuple(t for t in noun.head if t.key not in grounds))
        place = place_of(noun, index) or place_of(rest, index)
        if place is None and (rest.terms or not noun.grammatical or noun.pronoun):
            return found
        ids = tuple(
            sorted(filter(self._able, pool if place is None else pool & index.inside(place)))
        )
        if place is None and word == "sprinkler":
            ids = tuple(key for key in ids if key in index.of_kind(word, 0))
        return (
            Match(ids, By.KIND if place is None else By.PLACE, kind=kinds()[word]) if ids else found
        )

    def _clean_area(self, noun: Target) -> Action | None:
        """Send a vacuum that knows the rooms to the one named."""
        view = self._view
        if (self._order.kind, self._order.op) != ("vacuum", "start"):
            return None
        place = replace(noun, names=(), kinds=())
        areas = self._areas_meant(noun) if noun.here else place_of(place, view.index)
        named = match(replace(noun, rooms=None), view.index, bool) if noun.names else None
        vacuums = named.ids if isinstance(named, Match) else sorted(view.index.selected("vacuum"))
        able = tuple(key for key in vacuums if view.state(key).supports(Vacuum.CLEAN_AREA))
        if areas and able:
            vacuum = view.state(one_of(able, view))
            return call(vacuum, "clean_area", cleaning_area_id=sorted(areas))
        # One that is started in a room does not stay there. It does stay on its floor.
        if noun.here or noun.rooms is not None or len(areas or ()) == 1:
            raise UnmatchedError(noun, Miss(tuple(vacuums), phrase="unable_by_room"))
        return None

    def _is_everything(self, noun: Target) -> bool:
        return noun.everything and not self._order.kind

    def _everything(self, noun: Target, offer: dict[str, Action]) -> Pick:
        """Resolve "everything": lights, fans and players. Switches that are on are only offered."""
        order, index = self._order, self._view.index
        areas = self._areas_meant(noun) if noun.here or noun.there else place_of(noun, index)
        if not noun.grammatical or (areas is None and (noun.terms or noun.here)):
            raise UnmatchedError(noun, Miss())
        sweeping = order.op == "off" or (order.op == "on" and areas is not None)
        words = ("light", "fan", "player") if sweeping else self._implied(placed=order.op != "on")

        def within(*selected: str) -> list[str]:
            ids = set().union(*(index.of_kind(word, 0) for word in selected))
            able = sorted(filter(self._able, ids if areas is None else ids & index.inside(areas)))
            return able if "door" in selected else list(self._view.without_doors(able))

        swept = within(*words)
        if order.op == "off":
            plugs = [key for key in within("switch") if key not in swept]
            on = [key for key in plugs if self._view.state(key).state == "on"]
            offer |= {key: self._call(key) for key in self._permitted(on)}
        return Pick(tuple(swept))

    def _spared(self, noun: Target, chosen: Set[str]) -> set[str]:
        """Return all that an exception could mean. Sparing too much is the safer mistake."""
        index = self._view.index
        if noun.pronoun:
            return set(self._subjects)
        areas = place_of(noun, index) if noun.terms or not noun.here else self._areas_meant(noun)
        if areas:
            return {*index.inside(areas), *index.by_name.get(keys(noun.whole), ())}
        reached = set(self._view.house.reach(chosen))
        for able in (reached.__contains__, lambda _: True):
            if isinstance(found := match(noun, index, able), Match):
                return set(found.ids)
        raise UnmatchedError(noun, Miss())

    def _permitted(self, ids: Sequence[str]) -> list[str]:
        view = self._view
        return [key for key in ids if view.policy.can_reach(view.house, key)]

    def _trimmed(self, ids: tuple[str, ...]) -> Sequence[str]:
        """Leave out of a set what would do more than asked, or get the whole refused."""
        if len(ids) < 2:
            return ids
        view = self._view
        kept = self._permitted(list(filter(view.stands_for_itself, ids))) or ids
        ends = self._order.op in ("off", "stop", "pause") and "music" in self._said
        if ends or (self._order.op in ("on", "play") and self._about_content()):
            return [key for key in kept if view.state(key).device_class != "tv"] or kept
        to_a_level = self._order.amount and self._order.amount.lead == "to"
        if self._order.op == "down" or (self._order.op == "up" and not to_a_level):
            # "Dim the lights" does not light those that are off.
            lit = [
                key for key in kept if not key.startswith("light.") or view.state(key).state == "on"
            ]
            return lit or kept
        return kept


def _names_little(word: str) -> bool:
    """Return whether part of a name is only an everyday word or a letter: "the top", "the a"."""
    return word in everyday_words() or (len(word) == 1 and word.isalpha())
