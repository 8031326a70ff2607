"""Choose a source, search for something to play, or join two players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hestia.features.acting import act, look_up
from hestia.features.base import Feature, Situation, Step, UnfitError
from hestia.home.actions import Basis
from hestia.home.receipts import Report
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import Player
from hestia.reflex.meaning import Play
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.resolve.errands import find_players, source_for
from hestia.reflex.words import bare_words

_LEAST_SHARE = 0.3
"""How much of a query a title must have, where the words may hold something else."""
_CONTENT = ("media_content_id", "media_content_type")


async def plan_play(play: Play, view: Situation) -> Step:
    """Plan to play something on one player."""
    if not (players := find_players(play, view)):
        raise UnfitError("there is no player that can do that")
    key = one_of(players, view, lambda each: view.state(each).state == "playing")
    if play.source:
        source = source_for(play, key, view)
        return act(view, [call(view.state(key), "select_source", source=source)], play.basis)
    return await _search(play, key, view) if play.media else _join(key, view)


async def _search(play: Play, key: str, view: Situation) -> Step:
    def share(media: Mapping[str, Any]) -> float:
        words = set(bare_words(play.media))
        held = words & set(bare_words(str(media.get("title"))))
        return len(held) / max(1, len(words)) if play.by_title else 1

    only = {"media_filter_classes": [play.media_class]} if play.media_class else {}
    search = call(view.state(key), "search_media", search_query=play.media, **only)
    results = (await look_up(view, search)).get(key, {}).get("result") or ()
    playable = (e for e in results if e.get("can_play", True) and e.keys() >= set(_CONTENT))
    media = max(playable, key=share, default=None)
    if media is None or share(media) < _LEAST_SHARE:
        reply = view.phrases.say("unknown", name=play.media)
        raise UnfitError(f"the player has nothing called {play.media!r}", reply)
    action = call(view.state(key), "play_media", **{name: media[name] for name in _CONTENT})
    if view.native:
        slots = (*view.native.slots, ("media", media))
        view = replace(view, native=replace(view.native, slots=slots))
    return act(view, [action], play.basis if share(media) == 1 else Basis.DOUBTED)


def _join(key: str, view: Situation) -> Step:
    others = sorted(view.index.selected("media_player") - {key})
    playing = [each for each in others if view.state(each).state == "playing"]
    meant = [each for each in playing if each in view.subjects] or view.in_room(playing) or playing
    leaders = {(view.state(each).attributes.get("group_members") or [each])[0] for each in meant}
    if not meant:
        raise UnfitError("nothing is playing")
    pair = one_of(tuple(sorted(leaders & set(meant)) or meant), view), key
    names = view.phrases.join(view.named(pair))
    platforms = {view.house.entries[each].platform for each in pair}
    if len(platforms) > 1 or not all(view.state(each).supports(Player.GROUPING) for each in pair):
        raise UnfitError("they cannot be grouped", view.phrases.say("cannot_join", names=names))

    def tell(reports: Sequence[Report]) -> str | None:
        return (
            view.phrases.say("joined", names=names) if reports[0].receipts[0].status.done else None
        )

    join = call(view.state(pair[0]), "join", group_members=[key])
    return act(view, [join], Basis.STATED, tell=tell)


FEATURE = Feature({Play: plan_play})
