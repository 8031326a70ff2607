"""Read another language than English, by its glossary and Home Assistant's templates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from hestia.home.actions import Basis
from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.language import yes_or_no
from hestia.reflex.meaning import (
    Announce,
    Candidate,
    ChangeList,
    Control,
    Later,
    Manage,
    Meaning,
    Native,
    Play,
    Query,
    SetTimer,
    Target,
    Tell,
    Unread,
    Weather,
)
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.matching import place_of
from hestia.reflex.resolve.targeting import UnmatchedError, resolve
from hestia.reflex.templates import grammar
from hestia.reflex.templates.hearing import Heard, hear
from hestia.reflex.templates.intents import meaning_of
from hestia.reflex.templates.restraint import asks, held_back, may_be_news
from hestia.reflex.templates.timers import length_of
from hestia.reflex.templates.translated import English, read_translated
from hestia.reflex.view import Hearing
from hestia.reflex.words import bare_words
from hestia.wake.wakes import Kind
from hestia.wake.when import When

__all__ = ["read"]


def read(view: Hearing, english: English) -> Iterator[Candidate]:
    """Yield what a sentence may mean. A template or a translation has to match all of it."""
    languages = grammar.variants(view.origin.language)
    if not languages:
        yield Candidate(Unread("home-assistant-intents has no sentences in that language"))
        return
    translated, waiting = read_translated(view, english), []
    for candidate in translated:
        if _yields_to_templates(candidate.meaning, view):
            waiting.append(candidate)
            break
        yield candidate
    first, text = waiting[0].meaning if waiting else None, view.sentence.text
    heard = ((each, hear(text, grammar.load(each), view)) for each in languages)
    language, matches = next((each for each in heard if each[1]), (languages[0], []))
    assists = _candidates(matches, language, view, english) if matches else iter(())
    if matches and _is_closer(matches[0], first, language):
        yield from assists
    for candidate in chain(waiting, translated, assists):
        yield candidate
        if isinstance(candidate.meaning, Unread) and candidate.meaning.reply == "unable_by_room":
            return  # Another reading would clean the whole house.
    yield Candidate(Unread(f"it matches no whole sentence in {language} that fits the house"))


def _yields_to_templates(meaning: Meaning, view: Hearing) -> bool:
    """Return whether Assist may know the sentence too, in which case its reading goes first."""
    if isinstance(meaning, Query) and meaning.aspect == "temperature" and view.subjects:
        return False  # It drops "here", which would leave what was last spoken of.
    if isinstance(meaning, Control) and _is_house_wide(meaning.targets.included[0]):
        return False  # It takes "toutes les lumières" and "alle gordijnen" for those of this room.
    if isinstance(meaning, Control) and meaning.order.op in ("open", "close"):
        # It takes "ouvre le garage" for the light in there, and "half open" has no direction.
        target = meaning.targets.included[0]
        if meaning.order.amount or (target.words and place_of(target, view.index)):
            return False
    if isinstance(meaning, Control) and view.subjects:
        # Assist has no "it", so its "plus fort" is the volume even after a word about a lamp.
        target = meaning.targets.included[0]
        return not (target.pronoun or not target.words)
    if isinstance(meaning, Manage) and (meaning.verb, meaning.kind) == ("stop", Kind.TIMER):
        return True  # In some languages, Assist's word for that is only a pause.
    return bool(_free_text(meaning)) or isinstance(meaning, Control | Query | Weather | Unread)


def _is_house_wide(target: Target) -> bool:
    return target.every and not (target.tails or target.here)


def _is_closer(heard: Heard, translated: Meaning | None, language: str) -> bool:
    """Return whether a template leaves less of a sentence as free text than a translation does."""
    if isinstance(translated, Control):
        # Assist's Italian takes "spegni la TV" for muting, and "la porta" for the garage's.
        door = translated.order.op in ("lock", "unlock") and "device_class" in heard.values
        if door or heard.intent == "HassMediaPlayerMute":
            return False
        if heard.values.get("domain") == "fan" and heard.areas is None and not heard.named:
            return False  # Its "the fan" has to be in this room, though the house has only one.
        if language == "it" and not heard.named:
            return False  # It takes a chandelier for all of a room's lights, too.
    elif isinstance(translated, Query) and translated.state == "locked" and not heard.named:
        return False
    if isinstance(translated, Play) and "".join(heard.free_text).isdigit():
        return False  # It would look for "4", and not for "Radio 4".
    left, rival = sum(map(len, heard.free_text)), len(_free_text(translated))
    # A template also knows what kind of thing is to be played, and where a timer was set.
    knows = isinstance(translated, Play | Manage) and not heard.may_be_a_device
    return not left or left < rival + knows


def _free_text(meaning: Meaning | None) -> str:
    match meaning:
        case Play(media=text) | ChangeList(item=text) | SetTimer(name=text):
            return text.replace(",", "").replace(" and ", " ")
        case Manage(about=about) if about:
            return about.said
    return ""


def _delayed(heard: Heard, view: Hearing, english: English) -> Iterator[Candidate]:
    """Read the command in a timer, as in "turn off the fan in ten minutes"."""
    when = When(delay_s=length_of(heard))
    command = heard.values["conversation_command"]
    # The time after a message may be a part of it: "we leave in ten minutes".
    last = bare_words(command)[-1:] == bare_words(view.sentence.text)[-1:]
    for each in read(Hearing.of(command, view), english):
        if not isinstance(each.meaning, Unread if last else Unread | Announce | Tell):
            yield Candidate(Later(each.meaning, when), each.guessed)


def _candidates(
    matches: Sequence[Heard], language: str, view: Hearing, english: English
) -> Iterator[Candidate]:
    asked = asks(view.sentence.text)
    if asked:
        matches = [heard for heard in matches if heard.intent in grammar.QUESTIONS] or matches
    misses: list[tuple[Heard, UnmatchedError]] = []
    for heard in _nearest_first(matches, view):
        if any(_widens(heard, *miss) for miss in misses):
            continue
        # Only a polite request gets this far with a question mark. It is not enough for a lock.
        unsure = asked or may_be_news(view) or _is_any_door(heard, matches)
        meaning = meaning_of(heard, view, Basis.INFERRED if unsure else Basis.STATED)
        if refusal := _refusal(heard, meaning, matches, view):
            yield Candidate(refusal)
            return
        assert meaning is not None
        if "conversation_command" in heard.values:
            yield from _delayed(heard, view, english)
            continue
        try:
            if _has_rival(heard, meaning, matches, view):
                yield Candidate(Unread("it can be read as commands for different devices"))
                return
        except UnmatchedError as miss:
            misses.append((heard, miss))
        slots = tuple(heard.texts.items())
        native = Native(language, heard.intent, heard.response, slots, heard.areas is not None)
        yield Candidate(meaning, native=native)


def _refusal(
    heard: Heard, meaning: Meaning | None, matches: Sequence[Heard], view: Hearing
) -> Unread | None:
    if meaning is None:
        return Unread(f"the reflex does not handle {heard.intent}")
    if heard.intent == "HassNevermind":
        # A bare "no" may be the answer to something that a model asked.
        bare = yes_or_no(view.sentence.text, view.origin.language) is False
        return Unread("it answers no question of the reflex's", "cancelled") if bare else None
    reason = None if heard.intent in grammar.QUESTIONS else held_back(heard, matches, view)
    return Unread(reason) if reason else None


def _widens(heard: Heard, failed: Heard, error: UnmatchedError) -> bool:
    """Return whether a match drops the name or the place of a better one that came to nothing."""
    # "La porte du garage" is a door in a room, or else a kind of its own.
    same_kind = heard.values.get("device_class") == failed.values.get("device_class")
    unplaced = heard.areas is None and heard.named is None
    if heard.everywhere or (same_kind and unplaced and failed.areas is not None):
        return True
    exists = failed.named is not None and (error.miss.hidden or bool(error.miss.unable))
    return exists and heard.texts.get("name") != failed.texts["name"]


def _nearest_first(matches: Sequence[Heard], view: Hearing) -> Sequence[Heard]:
    """Prefer this room's lights to the whole house's, and to a lamp elsewhere named "Licht"."""
    best = matches[0]
    if best.named is None and best.areas is None and not best.free_text:
        # "La habitación" is the room that one is in, unless the house has a room so called.
        placed = [
            h
            for h in matches
            if h.areas and not h.named and (h.intent, h.values) == (best.intent, best.values)
        ]
        return placed or sorted(
            matches, key=lambda heard: heard.everywhere == (view.room is not None)
        )
    if not best.named or best.areas is not None or not view.room or view.in_room(best.named):
        return matches
    if best.free_text or " " in best.texts["name"] or set(best.named) - view.index.names.keys():
        return matches
    classes = [h.values.get("device_class") for h in matches if h.named is None]
    covers = [f"cover.{each}" for each in classes if isinstance(each, str)]
    if covers and not view.in_room(tuple(view.index.selected(*covers))):
        return matches  # The room's blind does not stand in for a cover that is named "Curtain".
    return sorted(matches, key=lambda h: h.everywhere or (h.named, h.areas) != (None, None))


def _is_any_door(heard: Heard, matches: Sequence[Heard]) -> bool:
    """Return whether the word for a garage door is just "door", as Italian "porta" is."""
    word = heard.texts.get("device_class")
    return heard.values.get("device_class") == "garage" and any(
        other.values.get("device_class") == "door" and other.texts["device_class"] == word
        for other in matches
        if heard.areas is None
    )


def _has_rival(heard: Heard, meaning: Meaning, matches: Sequence[Heard], view: Hearing) -> bool:
    """Return whether a match that is as good means other devices, as a bare "stop" may."""
    own = _touched(meaning, view)
    for other in matches if own else ():
        tied = other.literal == heard.literal and other.texts.get("name") == heard.texts.get("name")
        if tied and other.intent != heard.intent:
            with suppress(UnmatchedError):
                rival = _touched(meaning_of(other, view, Basis.STATED), view)
                if rival and rival.isdisjoint(own):
                    return True
    return False


def _touched(meaning: Meaning | None, view: Hearing) -> set[str]:
    """Return what a command acts on, if that is settled. Raises `UnmatchedError`."""
    with suppress(UnclearError, OutOfRangeError):
        return set(resolve(meaning, view).entity_ids if isinstance(meaning, Control) else ())
    return set()
