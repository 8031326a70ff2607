"""Find the list, the player or the satellites that an errand is for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hestia.reflex.devices import pick_option
from hestia.reflex.devices.features import Satellite
from hestia.reflex.meaning import Play, Target
from hestia.reflex.resolve.matching import By, Match, match, place_of
from hestia.reflex.view import View
from hestia.reflex.words import ARTICLES, bare_words, keys, read_sentence, stem

_GENERIC = frozenset({"list", "todo", "item"})
_SHOPPING = re.compile(r"shopping|grocer|einkauf|courses|compra|boodschap|spesa")


def is_for_shopping(entity_id: str, view: View) -> bool:
    """Return whether a list is a shopping list."""
    called = f"{entity_id} {view.state(entity_id).name}".lower()
    return entity_id in view.index.with_word("shopping") or bool(_SHOPPING.search(called))


def find_lists(target: Target, view: View) -> tuple[str, ...]:
    """Return the lists that a target can mean."""
    index, said = view.index, set(keys(target.whole))
    ids = sorted(index.selected("todo"))
    if said - {"this", "that", "a"} == {"list"}:
        return tuple([key for key in ids if key in view.subjects] or ids)
    if said and said <= _GENERIC:
        named = [key for key in ids if key in index.with_word("todo")]
        return _literally(target, named or [k for k in ids if not is_for_shopping(k, view)], view)
    own = tuple(term for term in target.whole if term.key not in (*_GENERIC, "a", "new"))
    for each in (target, replace(target, whole=own, head=own, tails=(), grammatical=True)):
        found = match(each, index, ids.__contains__, aspect=True)
        if isinstance(found, Match) and (found.by is By.NAME or each is not target):
            return _literally(target, found.ids, view)
    return tuple(key for key in ids if keys(own) == ("shopping",) and is_for_shopping(key, view))


def _literally(target: Target, ids: Sequence[str], view: View) -> tuple[str, ...]:
    """Prefer the very words. "Grocery" finds a Shopping List only where no list is called that."""
    said = {stem(word) for word in target.words} - {"list", *ARTICLES}
    names = {key: (view.state(key).name, *view.house.entries[key].aliases) for key in ids}
    same = [key for key in ids if said & set(map(stem, bare_words(" ".join(names[key]))))]
    return tuple(same or ids)


def source_for(play: Play, entity_id: str, view: View) -> str | None:
    """Return the player's own source that has the name of what is to be played."""
    sources = view.state(entity_id).attributes.get("source_list") or ()
    return pick_option(read_sentence(play.media).words, sources)


def find_players(target: Target, view: View) -> tuple[str, ...]:
    """Return the players that a target can mean. With no words, or "everywhere", that is all."""
    index = view.index
    players = tuple(sorted(index.selected("media_player")))
    if target.everything:
        return players
    found = match(target, index, players.__contains__) if target.terms or target.exact else None
    areas = {view.room.id} if target.here and view.room else place_of(target, index)
    if areas and not (isinstance(found, Match) and found.by is By.NAME):
        return tuple(key for key in players if index.area.get(key) in areas)
    return found.ids if isinstance(found, Match) else () if target.words or found else players


def find_satellites(place: Target | None, view: View) -> tuple[str, ...]:
    """Return the satellites that can announce there. As in Assist, they need not be exposed."""
    areas = place_of(place, view.index) if place else None
    named = view.index.by_name.get(keys(place.whole), ()) if place else ()
    return tuple(
        key
        for key in sorted(view.house.entries)
        if key.startswith("assist_satellite.")
        and view.state(key).supports(Satellite.ANNOUNCE)
        and not view.policy.excludes(key)
        and (
            not place
            or key in named
            or ((area := view.house.area_of(key)) and area.id in (areas or ()))
        )
    )
