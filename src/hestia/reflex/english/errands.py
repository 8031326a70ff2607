"""Sentences that hold free text: an item for a list, a message or a title."""

from dataclasses import replace

from hestia.reflex.english.fades import read_fade
from hestia.reflex.english.frames import frames, verbatim
from hestia.reflex.english.lists import read_list_change
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.meaning import Announce, ChangeList, Control, Play
from hestia.reflex.resolve.errands import find_players, find_satellites
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, guards_in

_CONDITION_WORDS = frozenset({"if", "unless", "when", "tonight"})


def read_errand(words: Words, view: Hearing) -> ChangeList | Control | Announce | Play | None:
    """Return the errand in a clause, if the house has a list, a satellite or a player for it."""
    return (
        read_list_change(words, view)
        or read_fade(words, view)
        or _announcement(words, view)
        or _play(words, view)
    )


def read_sharing(words: Words, view: Hearing) -> Play | None:
    """Read "play this in the lounge too", unless it is that player's own music that is meant."""
    for slots in frames("errands.speakers.share", words):
        play = Play("", read_noun(slots["player"], view.index))
        players = {*find_players(play, view)}
        others = view.index.selected("media_player") - players
        playing = any(view.state(key).state == "playing" for key in others)
        if players and playing and players.isdisjoint(view.subjects):
            return play
    return None


def _announcement(words: Words, view: Hearing) -> Announce | None:
    for slots in frames("errands.speakers.announce", words):
        said = slots["message"]
        place = read_noun(slots["place"], view.index) if "place" in slots else None
        message = verbatim(said, view.sentence).strip("\"'")
        if said[0] in ("in", "at", "on", "when", "if") or _is_for_later(said, message, view):
            return None
        return Announce(message, place) if find_satellites(place, view) else None
    return None


def _is_for_later(words: Words, text: str, view: Hearing) -> bool:
    if view.sentence.quoted >= set(words):
        return False
    return restraint_in(text, None) == "another time" or not _CONDITION_WORDS.isdisjoint(words)


def _play(words: Words, view: Hearing) -> Play | None:
    for name in ("source", "play") if view.index.selected("media_player") else ():
        for slots in frames(f"errands.speakers.{name}", words):
            media, player = slots["media"], read_noun(slots.get("player", ()), view.index)
            play = Play(verbatim(media, view.sentence).strip("\"'"), player)
            if find_players(source := replace(play, source=True), view):
                return source
            titled = _is_a_title(media, view, placed="player" in slots)
            if words[0] in ("play", "stream") and titled and find_players(play, view):
                return play
    return None


def _is_a_title(words: Words, view: Hearing, *, placed: bool) -> bool:
    """Return False for what may hold a time, a condition, or a room that the house lacks."""
    if view.sentence.quoted >= set(words):
        return True
    stray = {COMMA, "at", "game", "along", "with"} | (set() if placed else {"in", "on", "through"})
    return not guards_in(words) and stray.isdisjoint(words)
