"""Play something by name or by source, shuffle and repeat it, and stop it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from hestia.features.acting import act, look_up
from hestia.features.base import Feature, Planned, Result, Situation, Step, UnfitError
from hestia.features.media import rooms
from hestia.features.media.players import (
    MUSIC_ASSISTANT,
    can_search,
    choose_player,
    is_music_assistant,
    players_for,
    unable,
)
from hestia.home.actions import Action, Basis
from hestia.home.receipts import Report
from hestia.reflex.devices.calls import call, merged
from hestia.reflex.devices.features import Player
from hestia.reflex.devices.player import silencing, with_power
from hestia.reflex.language import listed
from hestia.reflex.meaning import Play, Playback
from hestia.reflex.resolve.errands import source_for
from hestia.reflex.words import bare_words, keys, name_terms

_LEAST_SHARE = 0.3
"""How much of a query a title must have, where the words may hold something else."""
_MAX_WORDS_TRIED = 3
_CONTENT = ("media_content_id", "media_content_type")
_ASSISTANT_TYPES = {"channel": "radio"} | {
    each: each for each in ("artist", "album", "playlist", "podcast", "track")
}
_SETTINGS: dict[str, tuple[int, str, dict[str, Any]]] = {
    "resume": (Player.PLAY, "media_play", {}),
    "shuffle": (Player.SHUFFLE_SET, "shuffle_set", {"shuffle": True}),
    "unshuffle": (Player.SHUFFLE_SET, "shuffle_set", {"shuffle": False}),
    "repeat_one": (Player.REPEAT_SET, "repeat_set", {"repeat": "one"}),
    "repeat_all": (Player.REPEAT_SET, "repeat_set", {"repeat": "all"}),
    "repeat_off": (Player.REPEAT_SET, "repeat_set", {"repeat": "off"}),
}


async def plan_play(play: Play, view: Situation) -> Planned:
    """Plan to play something on one player, which for a floor or the house leads the others."""
    if not play.media:
        return await plan_playback(Playback("resume", play.player), view)

    def able(key: str) -> bool:
        return bool(source_for(play, key, view)) or (not play.source and can_search(key, view))

    key = choose_player(play.player, view, able, "media.cannot_search")
    state, basis, title = view.state(key), play.basis, play.media
    if (source := source_for(play, key, view)) and (play.source or not can_search(key, view)):
        return act(view, with_power(call(state, "select_source", source=source), state), basis)
    if play.enqueue and not (is_music_assistant(key, view) or state.supports(Player.MEDIA_ENQUEUE)):
        raise unable([key], view, "media.cannot_queue")
    queued = {"enqueue": play.enqueue} if play.enqueue else {}
    if is_music_assistant(key, view) and not play.by_title:
        given = {"media_type": _ASSISTANT_TYPES.get(play.media_class or ""), "artist": play.artist}
        data = {"media_id": play.media} | {name: value for name, value in given.items() if value}
        start = Action(MUSIC_ASSISTANT, "play_media", (key,), data | queued)
    else:
        media = await _search(play, key, view)
        start = call(state, "play_media", **{name: media[name] for name in _CONTENT}, **queued)
        title, basis = (
            media.get("title") or title,
            basis if _share(play, media, view) == 1 else Basis.DOUBTED,
        )
        if view.native:
            slots = (*view.native.slots, ("media", media))
            view = replace(view, native=replace(view.native, slots=slots))
    others, left_out = rooms.joinable(key, rooms.spread(play.player, view), view)
    actions = [start, *[call(state, "join", group_members=list(others))] * bool(others)]
    shuffles = play.shuffle and state.supports(Player.SHUFFLE_SET)
    actions += [call(state, "shuffle_set", shuffle=True)] * shuffles

    def tell(reports: Sequence[Report]) -> str | None:
        if not (play.enqueue or reports[0].receipts[0].status.done):
            return None
        said, who = view.phrases.say, view.subject((key, *others), 4)
        form = "queued" if play.enqueue else "shuffling" if shuffles else "playing"
        remarks = [said("media.cannot_shuffle", **view.subject([key]))] * (play.shuffle > shuffles)
        return " ".join((said(f"media.{form}", **who, title=title), *remarks, *left_out))

    return act(view, actions, basis, tell=tell)


def _stems(text: str, view: Situation) -> list[str]:
    """Return words without their case endings, for Polish asks for "Milesa Davisa"."""
    endings = "|".join(listed(view.origin.language, "endings"))
    return [re.sub(rf"(?<=\w{{4}})({endings})$", "", word) for word in bare_words(text)]


def _share(play: Play, media: Mapping[str, Any], view: Situation) -> float:
    words = set(_stems(play.media, view))
    held = words & set(_stems(str(media.get("title")), view))
    return len(held) / max(1, len(words)) if play.by_title else 1


async def _search(play: Play, key: str, view: Situation) -> Mapping[str, Any]:
    """Return the best result. Players differ in what they search by, so it tries a few ways."""
    only = {"media_filter_classes": [play.media_class]} if play.media_class else {}
    tries = [(f"{play.media} {play.artist}", only)] * bool(play.artist) + [(play.media, only)]
    tries += [(play.media, {})] * bool(only and not play.by_title)

    def rank(media: Mapping[str, Any]) -> tuple[float, bool]:
        same = bare_words(str(media.get("title"))) == bare_words(play.media)
        return _share(play, media, view), same

    for query, classes in tries:
        search = call(view.state(key), "search_media", search_query=query, **classes)
        media = max(await _playable(search, view), key=rank, default=None)
        if media and _share(play, media, view) >= _LEAST_SHARE:
            return media
    # A player wants "Radio 4" for "radio four", and knows nothing of "the beatles abbey road".
    said = _stems(play.media, view)
    for word in sorted(said, key=len)[: -_MAX_WORDS_TRIED - 1 : -1] if said[1:] else ():
        search = call(view.state(key), "search_media", search_query=word)
        for media in await _playable(search, view):
            title = str(media.get("title"))
            if _sounds_like(play.media, title) or said == _stems(title, view):
                return media
    reply = view.phrases.say("unknown", name=play.media)
    raise UnfitError(f"the player has nothing called {play.media!r}", reply)


async def _playable(search: Action, view: Situation) -> list[Mapping[str, Any]]:
    results = (await look_up(view, search)).get(search.entity_ids[0], {}).get("result") or ()
    return [e for e in results if e.get("can_play", True) and e.keys() >= set(_CONTENT)]


def _sounds_like(said: str, title: str) -> bool:
    heard, real = (" ".join(keys(name_terms(each))) for each in (said, title))
    close = SequenceMatcher(None, heard, real).ratio() > 0.9
    numbers = [re.findall(r"\d+", each) for each in (heard, real)]
    return numbers[0] == numbers[1] and (close or (" " in real and heard.endswith(f" {real}")))


async def plan_playback(wish: Playback, view: Situation) -> Planned:
    """Plan something for what is playing."""
    if wish.op in rooms.PLANS:
        return rooms.PLANS[wish.op](wish.player, view)
    if wish.op == "stop":
        return _stopping(wish, view)
    feature, service, data = _SETTINGS[wish.op]
    busy = "paused" if wish.op == "resume" else "playing"
    key = choose_player(
        wish.player, view, lambda k: view.state(k).supports(feature), "unable", busy
    )

    def tell(reports: Sequence[Report]) -> str | None:
        done = data and reports[0].receipts[0].status.done
        return view.phrases.say(f"media.{wish.op}", **view.subject([key])) if done else None

    return act(view, [call(view.state(key), service, **data)], Basis.STATED, tell=tell)


def _stopping(wish: Playback, view: Situation) -> Step | Result:
    """Plan to silence what plays in the speaker's room or else anywhere, or may play there."""
    ids = players_for(wish.player, view)
    playing = [key for key in ids if view.state(key).state in ("playing", "buffering", "on")]
    meant = ids if wish.player.words else view.in_room(playing) or playing or view.in_room(ids)
    if not (actions := [stop for key in meant if (stop := silencing(view.state(key)))]):
        return Result(view.phrases.say("answers.nothing_playing"))
    return act(view, merged(actions), Basis.STATED)


FEATURE = Feature({Play: plan_play, Playback: plan_playback})
