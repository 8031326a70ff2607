"""Settle which entities a match means. A name or a place that has none never widens."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass

from hestia.home.sensitivity import guards_the_house
from hestia.reflex.choosing import Pick, UnclearError
from hestia.reflex.languages.hearing import Heard
from hestia.reflex.view import View

_DRESSINGS = ("cover.blind", "cover.curtain", "cover.shade", "cover.shutter")
# Kinds of which a house's only one is meant from any room.
_HOUSE_WIDE = frozenset(
    {"climate", "cover.awning", "cover.garage", "cover.gate", "lawn_mower", "vacuum", "weather"}
)
# Kinds of which a place stands for one, and not for all.
_SINGULAR = frozenset({"lawn_mower", "media_player", "vacuum", "weather"})


class NoTargetError(Exception):
    """A match means nothing that can do what it asks."""

    def __init__(self, unable: Sequence[str] = (), *, hidden: bool = False) -> None:
        super().__init__(", ".join(unable))
        self.unable = tuple(unable)
        self.hidden = hidden


@dataclass(frozen=True, slots=True)
class Need:
    """What an intent asks of its targets."""

    domain: str | None
    """The kind that it is for, when the sentence names neither a device nor a kind."""
    able: Callable[[str], bool] = lambda _: True
    likely: Callable[[str], bool] = lambda _: False
    """Whether an entity's state makes it the one: a lamp that is off, to be turned on."""


def pick(heard: Heard, need: Need, view: View) -> Pick:
    """Return what is meant, or raise `NoTargetError` or `UnclearError`."""
    if heard.named is not None:
        return _one_of(_able(candidates(heard, None, view), need), need, view)
    kinds = selectors(heard, need.domain)
    here = heard.areas is None and not heard.everywhere
    if here and view.room and (near := _sorted(_of_kind(kinds, {view.room.id}, view))):
        chosen = _all_of(_able(near, need), need, view)
        rivals = len(view.index.selected(*kinds)) > 1
        return Pick(chosen.ids, guessed=chosen.guessed or rivals or _is_vague(kinds))
    ids = _able(candidates(heard, need.domain, view), need)
    if not here:
        chosen = _all_of(ids, need, view)
        stood_in = _is_vague(kinds) and view.state(ids[0]).device_class != "door"
        return Pick(chosen.ids, guessed=chosen.guessed or stood_in)
    placed = any(key in view.index.area for key in ids)
    if view.room and placed and not _HOUSE_WIDE.issuperset(kinds):
        # The sentence may have said "in here", and the only such device is somewhere else.
        likely = tuple(filter(need.likely, ids)) if need.domain == "media_player" else ()
        return settled(likely or ids, view)
    chosen = _one_of(ids, need, view)
    return Pick(chosen.ids, guessed=chosen.guessed or _is_vague(kinds))


def candidates(heard: Heard, domain: str | None, view: View) -> tuple[str, ...]:
    """Return all that the name, or else the kind, covers in the place that was said."""
    if heard.named is None:
        return _sorted(_of_kind(selectors(heard, domain), heard.areas, view))
    areas, index = heard.areas, view.index
    seen = [key for key in heard.named if key in index.names]
    if not seen:
        raise NoTargetError(hidden=True)
    return tuple(key for key in seen if areas is None or index.area.get(key) in areas)


def selectors(heard: Heard, domain: str | None) -> tuple[str, ...]:
    """Return the kind of a match, as domains or `domain.device_class`."""
    classes = heard.values.get("device_class")
    domain = heard.values.get("domain", domain)
    if classes is None:
        return (domain,) if domain else ()
    names = [classes] if isinstance(classes, str) else classes
    # One language has "blinds" for the class.
    return tuple(f"{domain or 'cover'}.{name.replace('blinds', 'blind')}" for name in names)


def settled(ids: tuple[str, ...], view: View) -> Pick:
    """Return what the speaker has chosen among some entities, or have them asked."""
    if picked := view.picked(ids):
        return Pick(picked, guessed=len(picked) > 1)
    raise UnclearError(ids)


def _is_vague(kinds: Iterable[str]) -> bool:
    """Return whether the kind is "the door", which may as well be one that has only a lock."""
    return "cover.door" in kinds


def _of_kind(kinds: Sequence[str], areas: Set[str] | None, view: View) -> Set[str]:
    index, entries = view.index, view.house.entries
    inside = None if areas is None else index.inside(areas)
    stand_ins: Sequence[str] = _DRESSINGS if set(kinds) & set(_DRESSINGS) else ()
    if areas is not None and _is_vague(kinds):
        stand_ins = ("cover.garage",)  # "The door of the garage"
    for each in (kinds, stand_ins):
        ids = index.selected(*each) if inside is None else index.selected(*each) & inside
        if found := {key for key in ids if not entries[key].secondary}:
            return found
    return set()


def _sorted(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(ids))


def _able(ids: Sequence[str], need: Need) -> tuple[str, ...]:
    if able := tuple(filter(need.able, ids)):
        return able
    raise NoTargetError(ids)


def _one_of(ids: tuple[str, ...], need: Need, view: View) -> Pick:
    """Break a tie by the speaker's room, and then by state."""
    if len(ids) == 1:
        return Pick(ids)
    if not view.picked(ids):
        near = view.in_room(ids) or ids
        left = near if len(near) == 1 else tuple(filter(need.likely, near))
        if len(left) == 1:
            return Pick(left, guessed=True)
    return settled(ids, view)


def _all_of(ids: tuple[str, ...], need: Need, view: View) -> Pick:
    """Return all of a kind in a place, unless they are entrances or only one can be meant."""
    if len(ids) == 1:
        return Pick(ids)
    if need.domain in _SINGULAR:
        return _one_of(ids, need, view)
    if all(guards_the_house(view.house, key) for key in ids):
        return settled(ids, view)
    ids = view.without_doors(ids) or ids

    # A group may reach beyond the place, and one denied member would get the whole refused.
    singly = filter(view.stands_for_itself, ids)
    return Pick(tuple(key for key in singly if view.policy.can_reach(view.house, key)) or ids)
