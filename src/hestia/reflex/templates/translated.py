"""Read a sentence by its translation into plain English, and give it its own words back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from hestia.home.actions import Basis
from hestia.reflex.language import ENGLISH, base_language, has_listed
from hestia.reflex.meaning import (
    Announce,
    Candidate,
    Description,
    Play,
    Remind,
    SetTimer,
    Target,
    Tell,
    Unread,
)
from hestia.reflex.templates.glossary import glossary_of
from hestia.reflex.templates.restraint import asks, is_quotation, is_request, may_be_news
from hestia.reflex.templates.times import names_a_time, opens_with_a_proviso
from hestia.reflex.templates.translation import MAX_READINGS, PLACEHOLDER, Translation
from hestia.reflex.view import Hearing, View
from hestia.reflex.words import keys, name_terms

English = Callable[[str, View], Iterable[Candidate]]
"""Reads an English sentence."""
_PUT_ON = "put on zq"
"""Free text after a verb that is used for devices too."""
_TIMES = ("when", "moment", "duration")


def translate(view: Hearing, table: str) -> list[str]:
    """Return each way to read a whole sentence as one of a glossary's tables, such as `when`."""
    glossary = glossary_of(base_language(view.origin.language))
    return list(Translation(view.sentence.text, glossary, view).whole(table)) if glossary else []


def read_translated(view: Hearing, english: English) -> Iterator[Candidate]:
    """Yield what the translations of a sentence mean, the likeliest first."""
    text, glossary = view.sentence.text, glossary_of(base_language(view.origin.language))
    if glossary is None or is_quotation(text):
        return
    translation = Translation(text, glossary, view)
    costs = {each + "?" * asks(text): n for each, n in translation.whole("asking").items()}
    news = may_be_news(view) and has_listed(
        " ".join(view.sentence.words), glossary.language, "still"
    )
    if is_request(view) or not (asks(text) or news):
        costs = translation.whole("telling") | costs
    in_english = replace(view, origin=replace(view.origin, language=ENGLISH))
    most = None
    for sentence in sorted(costs, key=costs.__getitem__)[:MAX_READINGS]:
        if most is not None and costs[sentence] > most:
            return
        for candidate in english(sentence.replace(_PUT_ON, "play zq", 1), in_english):
            meaning = candidate.meaning
            if isinstance(meaning, Play) and sentence.startswith(_PUT_ON):
                meaning = _put_on(_restored(meaning, translation))
            if isinstance(meaning, Tell) and " that zq" in meaning.message:
                continue  # Part of the message was taken for the name.
            if isinstance(meaning, Announce | Tell) and _waits(
                _restored(meaning, translation), view
            ):
                yield Candidate(Unread("it holds another time or a condition"))
            elif not isinstance(meaning, Unread):
                # "Lance un minuteur" is no title, though its English may be about a device.
                guessed = candidate.guessed and not isinstance(meaning, SetTimer)
                yield Candidate(_restored(meaning, translation), guessed)
                # A time that cannot be is not read again as a part of the note.
                most = costs[sentence] if isinstance(meaning, Remind) and meaning.when else most
            elif meaning.reply:
                # A name that cannot do it is not read again as a room and a kind.
                named = meaning.reply == "unable" and costs[sentence] < -2
                most = costs[sentence] if named else most
                reply = "no_such_device" if meaning.reply == "unknown" else meaning.reply
                reason = f"read as {sentence!r}, {meaning.reason}"
                yield Candidate(
                    _restored(replace(meaning, reason=reason, reply=reply), translation)
                )


def _put_on(play: Play) -> Play:
    """Hold a title to all its words. A single one may be a device that the house lacks."""
    several = sum(len(word) > 3 for word in play.media.split()) > 1
    return replace(play, by_title=True, basis=play.basis if several else Basis.DOUBTED)


def _waits(sent: Announce | Tell, view: Hearing) -> bool:
    """Return whether a message may hold when it is to be passed on, or that it is not to be."""
    language = base_language(view.origin.language)
    timed = isinstance(sent, Announce) and names_a_time(view.sentence.text, language, message=True)
    return timed or opens_with_a_proviso(sent.message, language)


def _restored(part: Any, translation: Translation) -> Any:
    """Return a part of a meaning with the speaker's own words in it."""
    if isinstance(part, Basis):
        # A pattern may be loose, so what guards the house is asked about first.
        return Basis.INFERRED if part is Basis.STATED else part
    if isinstance(part, Description) and (said := translation.source_of(part.said, _TIMES)):
        return replace(part, said=said)
    if type(part) is str:
        clause = translation.source_of(part) if " " in part else None
        return clause or PLACEHOLDER.sub(translation.free_text, part)
    if type(part) is frozenset:
        words = (_restored(each, translation) for each in part)
        return frozenset(key for each in words for key in keys(name_terms(each)))
    if type(part) is tuple:
        return tuple(_restored(each, translation) for each in part)
    if is_dataclass(part) and not isinstance(part, type | Target):
        parts = {each.name: getattr(part, each.name) for each in fields(part)}
        return replace(part, **{name: _restored(each, translation) for name, each in parts.items()})
    return part
