"""English sentences about music: what to play, how, in which rooms and how loud."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from hestia.home.actions import Basis
from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.english.nouns import read_noun, read_nouns
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import kinds
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Control, Order, Play, Playback, Query, Several, Target, Targets
from hestia.reflex.resolve.errands import find_players, source_for
from hestia.reflex.resolve.matching import place_of
from hestia.reflex.view import Hearing
from hestia.reflex.words import Sentence, Words, guards_in, name_keys
from hestia.wake.when.english import whens_in

MAX_WORDS = 25

_PUTS = ("put", "stick", "pop", "throw", "switch", "change")


def read_media(words: Words, view: Hearing) -> Play | Playback | Control | None:
    """Return what a clause asks of a player, if the house has one."""
    if len(words) > MAX_WORDS or not view.index.selected("media_player"):
        return None
    return _playback(words, view) or _volume(words) or _play(words, view)


def read_what_plays(words: Words) -> Iterator[Query]:
    """Read "who sings this?" and "what album is this from?"."""
    if table("media.questions.playing").whole(words[: table("commands.closers").ending(words)]):
        yield Query("value", aspect="playing")


def read_rooms(words: Words, view: Hearing) -> Playback | None:
    """Read "play this in the lounge too", unless it is that player's own music that is meant."""
    players = view.index.selected("media_player")
    playing = {key for key in players if view.state(key).state == "playing"}
    about_music = players >= {*view.subjects} and "wake" not in dict(view.context.things)
    if len(words) > MAX_WORDS or not players or not (about_music or {"music", "play"} & {*words}):
        return None
    gist, heard = view.context.gist, view.sentence.words
    gist = gist.parts[-1] if isinstance(gist, Several) else gist
    started = isinstance(gist, Play | Playback) or (
        isinstance(gist, Control) and gist.order.op == "play"
    )
    too = not {"too", "also"}.isdisjoint(heard) or heard[-2:] == ("as", "well")
    too |= started and heard[:2] == ("and", "in")
    follows = playing and (started or (gist is None and too and words[0] == "in"))
    for section in ("rooms", "follow_ups")[: 1 + bool(follows)]:
        for op in data(f"media.{section}"):
            for slots in frames(f"media.{section}.{op}", words):
                if (player := _player(slots, view)) is None:
                    continue
                own = set(find_players(player, view)) if not player.everything else set()
                resumes = op == "join" and not (playing - own and own.isdisjoint(view.subjects))
                bare = (section, op) == ("follow_ups", "join") and not (too or player.everything)
                if not (bare or (resumes and not (too and playing))):
                    return Playback(op, player)
    return None


def _player(slots: Slots, view: Hearing) -> Target | None:
    """Return the player or the place among some slots, or None if they name neither."""
    words = next((slots[name] for name in ("player", "place", "group") if name in slots), ())
    if several := next(_rooms(words, view), None):
        return several
    target = read_noun(words, view.index)
    if target.every and set(words) & {"speakers", "speaker", "rooms"} and not target.tails:
        target = replace(target, everything=True)
    if not words or target.everything or target.here:
        return target
    placed = place_of(target, view.index) is not None
    # With no "in" before it, a room is part of a title. "Upstairs" is not.
    if "place" in slots:
        return target if placed and words[0].endswith(("stairs", "side")) else None
    return target if placed or find_players(target, view) else None


def _rooms(words: Words, view: Hearing) -> Iterator[Target]:
    """Read "the kitchen and the bedroom" as one place."""
    for targets in read_nouns(words, view.index) if "and" in words else ():
        places = [place_of(each, view.index) for each in targets.included]
        if all(places) and not targets.excluded:
            ids = sorted(key for place in places for key in place or ())
            yield Target(words, rooms=tuple(view.house.areas[key].name for key in ids))


def _playback(words: Words, view: Hearing) -> Playback | None:
    cuts = (n for n in range(len(words) - 1, 0, -1) if words[n] in ("in", "on", "for"))
    for end in (len(words), *cuts):
        for op in data("media.playback"):
            fits = next(frames(f"media.playback.{op}", words[:end]), None) is not None
            if fits and (player := _player({"player": words[end + 1 :]}, view)):
                return Playback(op, player)
    return None


def _volume(words: Words) -> Control | None:
    """Read "talk a bit louder" and the like, which name no device."""
    words = words[: table("media.volume.open_ended").ending(words)]
    topics, position = table("media.volume.topics").words, 0
    ops: set[str | None] = set()
    while position < len(words):
        end, op = next(table("media.volume.directions").at(words, position), (position + 1, None))
        if op is None and words[position] not in topics | table("media.volume.words").words:
            return None
        ops, position = ops | {op} - {None}, end
    if len(ops) != 1 or topics.isdisjoint(words) or words[0] in ("the", "my", "your", "you", "it"):
        return None
    op, small = str(ops.pop()), not {"bit", "little", "slightly", "tad"}.isdisjoint(words)
    order = (
        Order(op, "volume", size="small" if small else None) if op in ("up", "down") else Order(op)
    )
    return Control(order, Targets(), Basis.INFERRED)


def _play(words: Words, view: Hearing) -> Play | None:
    # "I want to" has been set aside, and left a verb that is no order by itself.
    words = ("play", *words[1:]) if words[0] == "hear" != view.sentence.words[0] else words
    for name in ("source", "play"):
        for slots in frames(f"media.titles.{name}", words):
            enqueue = next((each for each in ("next", "add") if each in slots), None)
            media, player = slots[enqueue or "media"], _player(slots, view)
            if player is None:
                continue
            shuffle = {"shuffle", "shuffled", "random"} & {*words} - {*media}
            play = replace(read_title(media, view.sentence), player=player)
            if any(source_for(play, key, view) for key in find_players(player, view)):
                return replace(play, source=True)
            titled = _is_a_title(media, view, placed=bool(player.words))
            if name == "play" and titled and (words[0] not in _PUTS or _may_be_put(words)):
                return replace(play, shuffle=bool(shuffle), enqueue=enqueue)
    return None


def _may_be_put(words: Words) -> bool:
    """Tell "put on some jazz" from "put on the kettle" and "put some heating on"."""
    marks = table("media.titles.marks").words
    things = {*kinds(), *data("words.appliances"), *data("media.titles.no_music")}
    return not marks.isdisjoint(words) and things.isdisjoint(
        name_keys([w for w in words if w not in marks])
    )


def read_title(words: Words, sentence: Sentence) -> Play:
    """Return what "the album Blue by Joni Mitchell" asks for, on no player in particular."""

    def text(part: Words) -> str:
        return verbatim(part, sentence).strip("\"'") if part else ""

    whole = words[1:] if words[0] == "some" and words[1:] else words
    if table("media.rules.this").whole(whole) and whole[-1] != "radio":
        return Play("", Target())
    for kind in data("media.titles.classes") if not sentence.quoted >= set(words) else ():
        for slots in frames(f"media.titles.classes.{kind}", whole):
            if slots.get("artist") not in (("me",), ("you",)):
                title, artist = text(slots["title"]), text(slots.get("artist", ()))
                return Play(title, Target(), media_class=kind, artist=artist)
    if whole in (("radio",), ("the", "radio")):
        return Play(text(whole[-1:]), Target(), media_class="channel")
    whole = whole[:-1] if whole[-1] == "music" and whole[1:] else whole
    return Play(text(whole), Target())


def _is_a_title(words: Words, view: Hearing, *, placed: bool) -> bool:
    """Return False for what may hold a time, a condition, a second request or an unknown room."""
    if view.sentence.quoted >= set(words):
        return True
    inside = ("in", "the") in pairwise(words) or not {"on", "through"}.isdisjoint(words)
    rest = (words[n + 1 :] for n, word in enumerate(words[:-1]) if word == "and")
    if (inside and not placed) or any(map(starts_a_command, rest)):
        return False
    if words[0] in ("it", "this", "that") or not table("media.titles.strays").words.isdisjoint(
        words
    ):
        return False
    # "Yesterday" and "A Hard Day's Night" are songs. "Jazz tomorrow" is not one.
    whens = whens_in(verbatim(words, view.sentence))
    timed = any(start > 0 or when.days != -1 for start, _, when in whens)
    return not timed and guards_in(words) <= {"time", "past"}
