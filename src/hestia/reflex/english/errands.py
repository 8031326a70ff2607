"""Sentences that hold free text: an item for a list, a message or a title."""

from collections.abc import Iterator
from dataclasses import replace

from hestia.reflex.english.frames import frames, verbatim
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Announce, ChangeList, Play, ReadList
from hestia.reflex.resolve.errands import find_lists, find_players, find_satellites
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, guards_in, name_keys

_CONDITION_WORDS = frozenset({"if", "unless", "when", "tonight"})


def read_errand(words: Words, view: Hearing) -> ChangeList | Announce | Play | None:
    """Return the errand in a clause, if the house has a list, a satellite or a player for it."""
    return _list_change(words, view) or _announcement(words, view) or _play(words, view)


def read_list_questions(words: Words, view: Hearing) -> Iterator[ReadList]:
    """Yield each way to read a question about a list."""
    if not view.index.selected("todo"):
        return
    for name, kind in (("shopping", "shopping"), ("chores", "todo")):
        if table(f"errands.lists.{name}").whole(words):
            yield ReadList(read_noun((kind,), view.index))
    for slots in frames("errands.lists.read", words):
        if slots["list"][0] not in ("a", "an"):
            yield ReadList(read_noun(slots["list"], view.index))
    for slots in frames("errands.lists.has", words):
        item = (
            "" if slots["item"] in (("anything",), ("something",)) else _text(slots["item"], view)
        )
        yield ReadList(read_noun(slots["list"], view.index), item)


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


def _text(words: Words, view: Hearing) -> str:
    return verbatim(_bare(words), view.sentence).strip("\"'")


def _list_change(words: Words, view: Hearing) -> ChangeList | None:
    for op in ("add", "remove", "complete") if view.index.selected("todo") else ():
        for slots in frames(f"errands.lists.{op}", words):
            named, item = slots.get("list", ("todo" if op == "add" else "list",)), slots["item"]
            if op == "add" and words[0] != "add" and not _is_surely_a_list(named, view):
                continue
            if _is_an_item(item, view) and find_lists(target := read_noun(named, view.index), view):
                parts = tuple(_text(part, view) for part in _split(item))
                return ChangeList(op, _text(item, view), target, parts)
    return None


def _is_surely_a_list(words: Words, view: Hearing) -> bool:
    """Return False for the farm in "put the sheep on the farm", though a list is "Farm Jobs"."""
    said = name_keys(words)
    return said in view.index.by_name or not {"list", "todo", "item", "shopping"}.isdisjoint(said)


def _is_an_item(words: Words, view: Hearing) -> bool:
    """Tell an item from a slip of the tongue, and from an "it" that only a model could resolve."""
    doubtful = set(words) & table("errands.lists.corrections").words
    if table("errands.lists.no_items").whole(words):
        return False
    return bool(_bare(words)) and (not doubtful or doubtful <= view.sentence.quoted)


def _bare(words: Words) -> Words:
    start = 1 if len(words) > 1 and words[0] in ("some", "more", COMMA) else 0
    return words[start : len(words) - (words[-1:] == (COMMA,))]


def _split(words: Words) -> list[Words]:
    pairs = table("errands.lists.pairs")
    parts: list[Words] = [()]
    position = 0
    while position < len(words):
        end = max(pairs.skip(words, position), position + 1)
        if words[position] in ("and", COMMA):
            parts.append(())
        else:
            parts[-1] += words[position:end]
        position = end
    return [part for part in parts if part] or [words]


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
