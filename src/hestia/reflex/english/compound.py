"""Two requests in one sentence, whichever features they are for."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product

from hestia.reflex.english.commands import Commands
from hestia.reflex.english.complaints import read_complaint
from hestia.reflex.english.courtesy import cores, without_edges, without_fillers
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import (
    Announce,
    Candidate,
    If,
    Intent,
    Later,
    Manage,
    Meaning,
    Recall,
    Remind,
    Respond,
    SetAlarm,
    SetTimer,
    Several,
    Tell,
    Undo,
    Unread,
    Watch,
)
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words, guards_in
from hestia.wake.when import When

MAX_CUTS = 4
MAX_READINGS = 3
_ASIDES = ("never_mind", "hush", "agreement")

Reader = Callable[[Hearing], Iterator[Candidate]]


def read_compound(view: Hearing, read: Reader, *, plainly: bool = False) -> Iterator[Candidate]:
    """Yield both parts together. With `plainly`, only if the second cannot be part of a note."""
    sentence, words = view.sentence, view.sentence.words
    if sentence.quoted or guards_in(words) & {"quotation", "doubt", "negation"}:
        return
    for end, start in islice(_cuts(words, plainly), MAX_CUTS):
        left, right = words[:end], words[start:]
        requested, asked = cores(left)[0].requested, _asks(left)
        # "Did you lock up and turn the lights off" is one question.
        if (asked and not (_asks(right) or cores(right)[0].requested)) or (
            sentence.asks and not (requested or _asks(right) or cores(right)[0].requested)
        ):
            continue
        if read_complaint(without_edges(left)) or read_complaint(without_edges(right)):
            continue  # That is the reason for the other part.
        first = Hearing.of(sentence.verbatim(0, end) + "?" * asked, view)
        if not (firsts := _meanings(read(first))):
            continue
        clause = Commands(first).read(without_fillers(left, view.index.vocabulary) or left)
        after = view.about(clause.entity_ids if clause else ())
        second = Hearing.of(sentence.verbatim(start, len(words)) + "?" * _asks(right), after)
        seconds = _meanings(read(second)) or _meanings(read_compound(second, read))
        for one, other in product(firsts, seconds):
            if _are_apart(one, other, right):
                rest = other.parts if isinstance(other, Several) and not other.room else (other,)
                own = one.parts if isinstance(one, Several) and not one.room else (one,)
                yield Candidate(Several(_in_series((*own, *rest))))


def _in_series(parts: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
    """In "on at six every day and off at eight", both are for every day."""
    starts = (each.start for each in parts if isinstance(each, Later) and each.start)
    if (series := next((when for when in starts if when.every == "day"), None)) is None:
        return parts
    days = When(every="day", weekdays=series.weekdays)
    return tuple(
        replace(each, start=each.start + days)
        if isinstance(each, Later) and each.start and each.start.only_clock
        else each
        for each in parts
    )


def _cuts(words: Words, plainly: bool) -> Iterator[tuple[int, int]]:
    """Yield where a first request may end and a second begin. Speech may have nothing between."""
    joiners, fresh = table("commands.joiners"), table("asides.second_requests")
    for end in range(1, len(words) - 1) if not plainly or "and" in words else ():
        start = end
        while (further := joiners.skip(words, start)) > start:
            start = further
        if start >= len(words) - 1 or joiners.whole(words[end - 1 : end]):
            continue
        new = fresh.skip(words, start) > start
        ended = words[end - 1] in ("on", "off") and words[-1] in ("on", "off") and end > 1
        ordered = starts_a_command(words[start:]) and "the" in words[start + 1 : start + 3]
        if (new and start > end) if plainly else (start > end or new or ended or ordered):
            yield end, start


def _asks(words: Words) -> bool:
    bare = without_edges(words)
    return table("commands.question_words").skip(bare) > 0 and not cores(words)[0].requested


def _meanings(candidates: Iterator[Candidate]) -> list[Meaning]:
    stated = (each.meaning for each in candidates if not each.guessed)
    whole = (each for each in stated if not isinstance(each, Unread | Respond | Undo | Recall))
    whole = (each for each in whole if not (isinstance(each, Intent) and each.name in _ASIDES))
    return list(islice(whole, MAX_READINGS))


def _are_apart(one: Meaning, other: Meaning, second: Words) -> bool:
    """Return False if the time, the condition or the note of one may take in the other."""
    parts = other.parts if isinstance(other, Several) else (other,)
    own = Remind | SetTimer | SetAlarm | Manage
    waits = [isinstance(each, Later | Watch | If) for each in (one, *parts)]
    fresh = isinstance(parts[0], own) or _asks(second)
    fresh |= table("asides.second_requests").skip(second) > 0
    if isinstance(one, Watch | If):
        return waits[1] and isinstance(one, Watch)
    if isinstance(one, Remind | Tell | Announce):
        return fresh and not _asks(second)
    if isinstance(one, Later):
        return fresh or waits[1] or not one.start
    lasts = isinstance(parts[0], Later) and not parts[0].start
    again = bool({"it", "them"} & {*second})
    return not any(waits[1:]) or fresh or lasts or again or isinstance(one, own)
