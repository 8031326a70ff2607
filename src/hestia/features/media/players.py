"""Settle which player a request about music is for."""

from collections.abc import Callable, Sequence

from hestia.features.base import Situation, UnfitError
from hestia.reflex.devices.features import Player
from hestia.reflex.meaning import Target
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.resolve.errands import find_players
from hestia.reflex.resolve.matching import place_of

MUSIC_ASSISTANT = "music_assistant"


def is_music_assistant(key: str, view: Situation) -> bool:
    """Return whether a player is Music Assistant's, whose services work on no other."""
    own = view.house.entries[key].platform == MUSIC_ASSISTANT
    return own and view.house.service(MUSIC_ASSISTANT, "play_media") is not None


def can_search(key: str, view: Situation) -> bool:
    """Return whether a player can be given a name."""
    searches = view.state(key).supports(Player.SEARCH_MEDIA | Player.PLAY_MEDIA)
    return searches or is_music_assistant(key, view)


def is_for_music(key: str, view: Situation) -> bool:
    """Return False for a television, and for a player that cannot be reached."""
    return view.state(key).device_class != "tv" and view.state(key).available


def players_for(target: Target, view: Situation) -> tuple[str, ...]:
    """Return the players that a target can mean, or say that there is none."""
    if not (ids := find_players(target, view)):
        raise UnfitError("there is no player there", view.phrases.say("media.no_player"))
    return ids


def unable(ids: Sequence[str], view: Situation, phrase: str) -> UnfitError:
    """Return the refusal that names some players."""
    return UnfitError("no player there can do that", view.phrases.say(phrase, **view.subject(ids)))


def members_of(key: str, view: Situation) -> list[str]:
    """Return the group that a player is in, with its leader first."""
    return list(view.state(key).attributes.get("group_members") or [key])


def is_wide(target: Target, view: Situation) -> bool:
    """Return whether a target is the whole house or a floor."""
    return target.everything or len(place_of(target, view.index) or ()) > 1


def choose_player(
    target: Target,
    view: Situation,
    able: Callable[[str], bool],
    phrase: str,
    busy: str | None = None,
) -> str:
    """Return the likeliest player. If it is not `able`, say `phrase`, and try no other room.

    With `busy`, a player in that state is meant wherever it is. Otherwise this room's is.
    """
    ids = players_for(target, view)
    speakers = tuple(key for key in ids if is_for_music(key, view))
    active = tuple(key for key in ids if view.state(key).state == (busy or "playing"))
    if not (target.words or target.rooms or target.exact):
        here = view.in_room(ids) if view.in_room(speakers) else ()
        ids = (view.in_room(active) or active if busy else ()) or here or ids
    if not (fit := tuple(filter(able, ids))):
        raise unable([key for key in speakers if key in ids] or ids, view, phrase)
    assisted = [key for key in fit if is_music_assistant(key, view)]
    for likelier in (speakers, assisted, view.subjects, active):
        fit = tuple(key for key in fit if key in likelier) or fit
    leaders = {members_of(key, view)[0] for key in fit}
    if len(leaders) == 1 and leaders <= set(fit):
        return leaders.pop()
    return (view.in_room(fit) or fit)[0] if is_wide(target, view) else one_of(fit, view)
