"""Announcements, and playing something by name."""

from collections.abc import Sequence
from functools import partial

from hestia.home.actions import Action, Basis
from hestia.home.literal import literal
from hestia.home.receipts import Report
from hestia.reflex.choosing import choose
from hestia.reflex.devices import pick_option
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import (
    Player,
    Satellite,
)
from hestia.reflex.frames import frames, verbatim
from hestia.reflex.matching import Able, By, Match, match, place_of
from hestia.reflex.nouns import Noun, read_noun
from hestia.reflex.reading import Declined, Plan
from hestia.reflex.restraint import restraint_in
from hestia.reflex.view import View
from hestia.reflex.words import COMMA, Words, guards_in

SEARCH_AND_PLAY = Player.SEARCH_MEDIA | Player.PLAY_MEDIA

_CONDITION_WORDS = frozenset({"if", "unless", "when", "tonight"})


def satellites(view: View) -> list[str]:
    """Return the satellites that can announce. As in Assist, they need not be exposed."""
    return sorted(
        key
        for key in view.house.entries
        if key.startswith("assist_satellite.")
        and view.state(key).supports(Satellite.ANNOUNCE)
        and not view.policy.excludes(key)
    )


def is_listening(satellite: str, view: View) -> bool:
    """Return whether a satellite is the one that was spoken to."""
    origin, device_id = view.origin, view.house.entries[satellite].device_id
    return satellite == origin.satellite_id or bool(device_id and device_id == origin.device_id)


def announce(words: Words, view: View) -> Plan | None:
    """Return the plan for speaking a message on the other satellites."""
    for slots in frames("errands.speakers.announce", words):
        areas = (
            place_of(read_noun(slots["place"], view.index), view.index)
            if "place" in slots
            else None
        )
        message = verbatim(slots["message"], view.sentence).strip("\"'")
        if "place" in slots and areas is None:
            return None
        if slots["message"][0] in ("in", "at", "on", "when", "if") or _is_for_later(
            slots["message"], message, view
        ):
            return None
        ids = [
            key
            for key in satellites(view)
            if areas is None or ((area := view.house.area_of(key)) and area.id in areas)
        ]
        others = [key for key in ids if not is_listening(key, view)]
        action = Action("assist_satellite", "announce", tuple(others or ids), {"message": message})
        return Plan((literal(action),), Basis.DELIVERY) if ids else None
    return None


def _is_for_later(words: Words, text: str, view: View) -> bool:
    if view.sentence.quoted >= set(words):
        return False
    return restraint_in(text, None) == "another time" or not _CONDITION_WORDS.isdisjoint(words)


def play(words: Words, view: View) -> Plan | None:
    """Return the plan for choosing a source, or searching for media. Raises `UnclearError`."""
    if not view.index.selected("media_player"):
        return None
    for name in ("source", "play"):
        for slots in frames(f"errands.speakers.{name}", words):
            media = slots["media"]
            noun = read_noun(slots.get("player", ()), view.index)

            def has_source(key: str, media: Words = media) -> bool:
                return (
                    pick_option(media, view.state(key).attributes.get("source_list") or ())
                    is not None
                )

            if player := _player(noun, view, has_source):
                source = pick_option(media, view.state(player).attributes["source_list"])
                return Plan((call(view.state(player), "select_source", source=source),))
            if words[0] not in ("play", "stream") or not _is_a_title(
                media, view, placed="player" in slots
            ):
                continue
            if player := _player(noun, view, lambda key: view.state(key).supports(SEARCH_AND_PLAY)):
                query = verbatim(media, view.sentence).strip("\"'")
                search = call(view.state(player), "search_media", search_query=query)
                return Plan((search,), tell=partial(_play_first, player, query, view))
    return None


def share(words: Words, view: View) -> Plan | Declined | None:
    """Return the plan for "play this in the lounge too". Raises `UnclearError`."""
    players = sorted(view.index.selected("media_player"))
    for slots in frames("errands.speakers.share", words):
        noun = read_noun(slots["player"], view.index)
        if (target := _player(noun, view, lambda _: True)) is None:
            continue
        playing = [key for key in players if key != target and view.state(key).state == "playing"]
        meant = [key for key in playing if key in view.subjects] or view.in_room(playing) or playing
        if not meant or target in view.subjects:
            return None  # It is that player's own music which is to go on.
        leader = view.state(_one(meant, view))
        pair = leader.entity_id, target
        platforms = {view.house.entries[key].platform for key in pair}
        if len(platforms) > 1 or not all(view.state(k).supports(Player.GROUPING) for k in pair):
            names = view.phrases.join(view.named(pair))
            reply = view.phrases.say("cannot_join", names=names)
            return Declined("the players cannot be grouped", reply)
        return Plan(
            (call(leader, "join", group_members=[target]),), tell=partial(_joined, pair, view)
        )
    return None


def _one(ids: Sequence[str], view: View) -> str:
    """Return the player that leads the others, or else the one that the speaker picks."""
    leaders = {(view.state(key).attributes.get("group_members") or [key])[0] for key in ids}
    found = Match(tuple(sorted(leaders & set(ids)) or ids), By.PART)
    return choose(found, Noun(), view, lambda _: True, sensitive=False).ids[0]


def _joined(pair: tuple[str, str], view: View, reports: Sequence[Report]) -> str | None:
    joined = reports[0].receipts[0].status.done
    return view.phrases.say("joined", names=view.phrases.join(view.named(pair))) if joined else None


def _is_a_title(words: Words, view: View, *, placed: bool) -> bool:
    """Return False for what may hold a time, a condition, or a room that the house lacks."""
    if view.sentence.quoted >= set(words):
        return True
    stray = {COMMA, "at", "game", "along", "with"} | (set() if placed else {"in", "on", "through"})
    return not guards_in(words) and stray.isdisjoint(words)


def _player(noun: Noun, view: View, able: Able) -> str | None:
    index = view.index
    players = tuple(sorted(filter(able, index.selected("media_player"))))
    if not players:
        return None
    areas = {view.room.id} if noun.here and view.room else place_of(noun, index)
    found = match(noun, index, players.__contains__) if noun.terms else None
    if areas and not (isinstance(found, Match) and found.by is By.NAME):
        found = Match(tuple(key for key in players if index.area.get(key) in areas), By.PART)
    elif not noun.words:
        found = Match(players, By.PART)
    if not isinstance(found, Match) or not found.ids:
        return None
    single = Match(found.ids, By.PART)
    return choose(
        single, Noun(), view, lambda key: view.state(key).state == "playing", sensitive=False
    ).ids[0]


def _play_first(player: str, query: str, view: View, reports: Sequence[Report]) -> Plan | Declined:
    results = (reports[0].response or {}).get(player, {}).get("result") or ()
    found = next((each for each in results if each.get("can_play", True)), None)
    if found is None:
        return Declined(
            f"the player has nothing called {query!r}", view.phrases.say("unknown", name=query)
        )
    content = {key: found[key] for key in ("media_content_id", "media_content_type")}
    return Plan((call(view.state(player), "play_media", **content),))
