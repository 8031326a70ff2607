"""Find what a question is about, where no grammar reads it. The answer is then the facts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from hestia.reflex.english.inquiries import Asked, phrases_in, words_of
from hestia.reflex.english.loose import subjects
from hestia.reflex.english.loose.clues import Clues
from hestia.reflex.english.loose.devices import read_devices
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Agenda, Inquiry, Meaning, Weather
from hestia.reflex.places import places
from hestia.reflex.view import View
from hestia.reflex.words import stem
from hestia.wake.when import When

MAX_STRANGE = 2
"""How many unknown words a question about the house may have."""

Reader = Callable[[str], Iterable[Meaning]]
"""Gives the grammar's readings of a plain question."""


def read_loosely(questions: list[Asked], view: View, strictly: Reader) -> Inquiry:
    """Return each question's readings: the grammar's if it has any, and then those by subject."""
    parts = []
    earlier: list[When] = []
    named = (view.index.vocabulary - words_of()).intersection
    for asked in questions:
        clues = Clues(asked.words + asked.more, view, earlier)
        ways = [] if asked.more else [*strictly(" ".join(asked.words))]
        if clues.whens != clues.own_whens:  # "What is on tomorrow, and will it rain?"
            ways = [each for each in ways if not isinstance(each, Weather | Agenda)]
        ways += _readings(clues, strictly)
        if asked.remarks:
            wider = [*_readings(Clues(asked.remarks + clues.words, view, earlier), strictly)]
            leans = named(map(stem, asked.remarks)) and not named(map(stem, clues.words))
            ways = wider + ways if leans and clues.has("it", "there", "they") else ways + wider
        parts.append(tuple(ways))
        earlier = clues.own_whens
    return Inquiry(tuple(parts), loose=True)


def _readings(clues: Clues, strictly: Reader) -> Iterator[Meaning]:
    if not clues.words or phrases_in("topics.general", clues.words) or _is_abroad(clues):
        return
    event, weather = subjects.event(clues), subjects.weather(clues)
    if weather and clues.content and not clues.whens:
        yield Inquiry(((event,), (replace(weather, that_day=True),)))
    # "On Mars", "in the Alps"
    pairs = pairwise(word for word in clues.rest if word != "the")
    far = any(a in ("in", "on", "at", "of") and b in clues.strange for a, b in pairs)
    if (
        len(clues.strange) <= MAX_STRANGE
        and not far
        and (facts := _facts(clues, weather, strictly))
    ):
        yield Inquiry(tuple(facts))
    if "beside" in clues.signs:
        yield Agenda(next(iter(clues.whens), None), certain=True)
    if clues.content and ("event" in clues.signs or clues.whens):
        yield event
    listed = "list" in clues.signs and "duty" not in clues.signs
    if listed and not (clues.whens or weather) and len(clues.strange) <= MAX_STRANGE:
        yield subjects.todo_list(clues)
    if not clues.content - words_of("topics.signs", "topics.usual", "topics.timely"):
        yield from filter(None, [subjects.agenda(clues) or subjects.clock(clues)])


def _is_abroad(clues: Clues) -> bool:
    own = clues.view.index.vocabulary | table("topics.usual").words
    return any(
        lead in ("in", "at", "for", "of")
        and places().skip(clues.rest, n) > n
        and stem(word) not in own
        for n, (lead, word) in enumerate(pairwise(clues.rest), 1)
    )


def _facts(clues: Clues, weather: Weather | None, strictly: Reader) -> list[tuple[Meaning, ...]]:
    """Return the readings for each subject, of which all must be told."""
    words = clues.words
    outdoors: list[tuple[Meaning, ...]] = [(weather,)] if weather else []
    if {"list", "lists", "shopping"} & set(words[1:]) and not weather:
        return [(subjects.todo_list(clues),)]
    if not clues.strange and (found := subjects.sun(clues) or subjects.energy(clues)):
        return [(each,) for each in found]
    if phrases_in("topics.wishes", words[:4]) and not table("questions.preambles").skip(words):
        return outdoors
    future = any(each != When(days=0) for each in clues.own_whens) or clues.has("will")
    devices = [] if future else read_devices(clues, indoors=bool(weather))
    plain = [] if clues.strange else phrases_in("topics.plain", words)
    plain = [each for each in dict.fromkeys(plain) if not (devices and "playing" in each)]
    return ([tuple(strictly(each)) for each in plain] or devices) + outdoors
