"""Settle which of a noun's candidates are meant, or find that only the speaker can say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hestia.reflex.meaning import Target
from hestia.reflex.questions import MAX_CHOICES
from hestia.reflex.resolve.matching import By, Match
from hestia.reflex.view import View


class UnclearError(Exception):
    """A noun fits several entities, and nothing favours one."""

    phrase: str | None = None
    """The key of the question, if it is not "Which one?"."""

    def __init__(self, candidates: Sequence[str], *, several: bool = False) -> None:
        super().__init__(", ".join(candidates[:MAX_CHOICES]))
        self.candidates = tuple(candidates)
        self.several = several


@dataclass(frozen=True, slots=True)
class Pick:
    """The entities that a noun means."""

    ids: tuple[str, ...]
    guessed: bool = False
    """Whether more than the words went into it."""


def choose(
    found: Match, noun: Target, view: View, likely: Callable[[str], bool], *, sensitive: bool
) -> Pick:
    """Return what is meant, or raise `UnclearError`.

    `likely` says whether an entity's state makes it the one: a lamp that is off, to be turned on.
    """
    ids = found.ids
    guessed = noun.guessed or found.stretched
    if len(ids) == 1 and not _is_elsewhere(found, noun, view):
        return Pick(ids, guessed)
    # The question may have been about only those that are in the speaker's room.
    if picked := view.answers.get(ids) or view.answers.get(view.in_room(ids)):
        return Pick(picked.ids, guessed=len(picked.ids) > 1 or not picked.plain)
    if noun.every or (noun.state and found.plural):
        return Pick(_both(ids, view) if "both" in noun.words else ids, guessed)
    if found.kind and found.kind.in_use and (busy := tuple(filter(likely, ids))):
        # "The music" is what is playing here, or else all that is playing in the named place.
        near = view.in_room(busy) if found.by is By.KIND else ()
        if len(near or busy) == 1 or (found.by is By.PLACE and _playing(busy, view)):
            return Pick(near or busy, guessed=True)
    one_only = (sensitive and not found.plural) or (found.kind is not None and found.kind.singular)
    several = not one_only and (found.plural or not found.stretched)
    if found.by is By.PLACE and several and not (found.kind and found.kind.in_use):
        return Pick(ids, guessed)
    if near := view.in_room(ids) if found.by is not By.PLACE else ():
        whole_house = found.plural and len(near) == 1 and _is_house_wide(found)
        if not whole_house and (len(near) == 1 or (several and _is_collective(found))):
            return Pick(_called_so(near, noun, view), guessed=True)
        ids = ids if whole_house else near
    elif _is_elsewhere(found, noun, view):
        raise UnclearError(ids, several=not one_only and _is_collective(found))
    if found.plural and not one_only and _means_all(found, ids, view):
        return Pick(ids, guessed)
    remaining = tuple(filter(likely, ids))
    if len(remaining) == 1:
        return Pick(remaining, guessed=True)
    asked = found.ids if len(found.ids) <= MAX_CHOICES else ids
    raise UnclearError(asked, several=not one_only and _is_collective(found))


def one_of(
    ids: tuple[str, ...], view: View, likely: Callable[[str], bool] = lambda _: False
) -> str:
    """Return the one entity that a singular noun means, or raise `UnclearError`."""
    return choose(Match(ids, By.PART), Target(), view, likely, sensitive=False).ids[0]


def _both(ids: tuple[str, ...], view: View) -> tuple[str, ...]:
    pair = ids if len(ids) == 2 else view.in_room(ids)
    if len(pair) != 2:
        raise UnclearError(ids)
    return pair


def _playing(ids: Sequence[str], view: View) -> bool:
    return all(view.state(key).state == "playing" for key in ids)


def _is_elsewhere(found: Match, noun: Target, view: View) -> bool:
    """Return whether "the lights" was said in a room that has none."""
    bare = found.by is By.KIND and found.kind is not None and found.kind.local and not noun.every
    placed = any(key in view.index.area for key in found.ids)
    return bare and placed and view.room is not None and not view.in_room(found.ids)


def _is_house_wide(found: Match) -> bool:
    return found.by is By.KIND and found.kind is not None and not found.kind.local


def _is_collective(found: Match) -> bool:
    # "The light" is all of a room's lights. "The lamp" is one of them.
    kind = found.kind if found.by is By.KIND else None
    return found.plural or (kind is not None and bool(kind.selectors) and not kind.in_use)


def _called_so(ids: tuple[str, ...], noun: Target, view: View) -> tuple[str, ...]:
    """Prefer an entity that is named just "Lights" to the room's other lights."""
    return tuple(key for key in ids if noun.whole in view.index.names[key]) or ids


def _means_all(found: Match, ids: Sequence[str], view: View) -> bool:
    """Return whether a plural covers its candidates. "The lights" is not the whole house."""
    if len({view.index.area.get(key) for key in ids}) == 1 and (
        ids[0] in view.index.area or len(ids) < 3
    ):
        return True
    if (
        found.spread
        or found.stretched
        or len({view.state(key).domain for key in ids} - {"switch"}) > 1
    ):
        return False
    return found.by is not By.KIND or _is_house_wide(found)
