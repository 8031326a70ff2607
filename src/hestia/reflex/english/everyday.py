"""Questions about the time, the date and the sun. They change nothing, so word order is free."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hestia.number_words import read_number
from hestia.reflex.english.frames import frames, verbatim
from hestia.reflex.english.outlook import take_when
from hestia.reflex.lexicon import Table, table
from hestia.reflex.meaning import Intent, Meaning, Recall, Unread
from hestia.reflex.meaning.everyday import DateOf, Place, Sun, TimeIn
from hestia.reflex.places import places
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, as_text
from hestia.wake.when import WEEKDAYS, When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import whens_in

_FOLLOWING = ("", "and", "what about", "how about")
_MAX_INITIALS = 3
_NAMES = ("hestia", "jarvis", COMMA)


def read_everyday(words: Words, view: Hearing) -> Iterator[Meaning | None]:
    """Yield each way to read a question about the time, the date or the sun."""
    words = words[table("everyday.leads").skip(words) :]
    if table("everyday.talk.repeat").whole(words):
        yield Intent("repeat")
    yield _sun(words)
    for slots in frames("everyday.clock.later", words):
        if seconds := read_duration(as_text(slots["length"])):
            yield Intent("time_then", (("seconds", str(seconds)),))
    if not _has("clock.others", words) and _only(words, "clock.names", "clock.words", "date.names"):
        dated = not {"date", "month"}.isdisjoint(words) or {"and", "day"} <= set(words)
        yield Intent("date_and_time" if dated else "time") if _has("clock.names", words) else None
    yield _time_elsewhere(words, view)
    yield _date(words, view)


def read_greeting(words: Words) -> Unread | None:
    """Return the reply to a pleasantry, which a model would do better."""
    said = tuple(word for word in words if word not in _NAMES)
    kind = table("everyday.talk.greetings").whole(said)
    return Unread("it is a pleasantry", f"greetings.{kind}") if kind else None


def read_fact_question(words: Words, view: Hearing) -> Recall | None:
    """Read a question that a remembered fact may answer: "what's the wifi password?"."""
    asked = words[table("questions.preambles").skip(words) :]
    start = table("everyday.facts.openers").skip(asked)
    if not asked[start:] or asked[start] in ("a", "an") or not (start or asked != words):
        return None
    about = verbatim(asked[start:], view.sentence).split()
    kept = [word for word in about if word.lower() not in table("everyday.facts.words").words]
    return Recall(" ".join(kept), asked=True) if kept else None


def _has(name: str, words: Words) -> bool:
    return table(f"everyday.{name}").occurs_in(words)


def _only(words: Words, *names: str) -> bool:
    lists = [table(f"everyday.{name}").words for name in ("asking", *names)]
    return all(any(word in each for each in lists) for word in words)


def _take(phrases: Table[str], words: Words) -> tuple[Words, list[str]]:
    """Return the words without some phrases, and what those mean."""
    rest, found, position = [], [], 0
    while position < len(words):
        end, meaning = next(phrases.at(words, position), (position + 1, None))
        found += [meaning] if meaning else []
        rest += [] if meaning else [words[position]]
        position = end
    return tuple(rest), found


def _sun(words: Words) -> Sun | None:
    rest, events = _take(table("everyday.sun.events"), words)
    rest, when = take_when(rest) if events else (rest, None)
    asks = not rest or rest[0] not in ("is", "it", "at", "get", "will")
    fits = events and asks and _only(rest, "sun.words")
    return Sun(tuple(events), when, "long" in rest) if fits else None


def _time_elsewhere(words: Words, view: Hearing) -> TimeIn | None:
    difference = _has("clock.difference", words)
    if not (difference or _has("clock.names", words) or _has("clock.marks", words)):
        return None
    text = as_text(words)
    start, end, at = next((each for each in whens_in(text) if each[2].clock), (0, 0, None))
    before, after = (tuple(part.replace(COMMA, "").split()) for part in (text[:start], text[end:]))
    words, spot = (*before, *after), len(before)
    rest, found = _places_in(words, view)
    lists = ("clock.names", "clock.words", "clock.elsewhere", "clock.difference", "date.names")
    if not 0 < len(found) < 3 or not _only(rest, *lists):
        return None
    first, last = found[0].place, found[-1].place
    if at is None:
        return TimeIn(last, first if found[1:] else None, None, difference or bool(found[1:]))
    # The time belongs to the place that it stands next to: "3 pm in Rome", "in Rome it is 3 pm".
    near = min(found, key=lambda each: min(abs(each.start - spot), abs(each.end - spot) + 1.5))
    if found[1:]:
        return TimeIn(last if near is found[0] else first, near.place, at)
    here = next((n for n, word in enumerate(words) if word in ("here", "my", "our", "local")), None)
    theirs = near.start == spot if here is None else abs(near.start - spot) < abs(here - spot)
    return TimeIn(None, first, at) if theirs else TimeIn(first, None, at)


class _Named(NamedTuple):
    start: int
    end: int
    place: Place


def _places_in(words: Words, view: Hearing) -> tuple[Words, list[_Named]]:
    """Return the words without their places, and those."""
    rest, position = [], 0
    found: list[_Named] = []
    while position < len(words):
        end, zones = next(places().at(words, position), (position + 1, ()))
        if not zones or (words[position] == "us" and words[position - 1] not in ("in", "the")):
            rest.append(words[position])
        elif found and found[-1].end == position:
            # "Orlando, Florida" is one place, and "Paris, Texas" is not Paris.
            start, _, town = found.pop()
            found.append(
                _Named(start, end, town if town.zones[0] in zones else Place(town.name, zones))
            )
        else:
            name = verbatim(words[position:end], view.sentence)
            written = name.upper() if len(name) <= _MAX_INITIALS else name.title()
            name = written.replace("The ", "the ") if name.islower() else name
            found.append(_Named(position, end, Place(name, zones)))
        position = end
    return tuple(rest), found


def _date(words: Words, view: Hearing) -> DateOf | Intent | None:
    rest, holidays = _take(table("everyday.holidays"), words)
    counts, named = _has("date.until", rest), _has("date.names", rest)
    whether = words[:1] in (("is",), ("was",), ("does",))
    if words[:3] in (("what", "have", "we"), ("what", "do", "we")):
        return None  # "What have we got the day after tomorrow?"
    if " ".join(words).removesuffix("the day after tomorrow").strip() in _FOLLOWING:
        return None  # It goes on from the last question, and its "day" asks for no date.
    if not (counts or named or whether or words[:1] == ("when",) or (holidays and "when" in rest)):
        return None
    text, year = _without_year(rest, view.now.year)
    whens = list(whens_in(text))
    for start, end, _ in reversed(whens):
        text = text[:start] + text[end:]
    rest, asked, weekday = tuple(text.split()), When(), None
    for *_, when in whens:
        if (
            whether
            and when.weekdays
            and (len(whens) > 1 or holidays or when.days is not None or when.date or "it" in rest)
        ):
            weekday, when = when.weekdays[0], replace(when, weekdays=None)
        asked = (asked + when) or (when if asked == When(days=0) else asked)
    lists = ("date.names", "date.words", *(("date.until", "date.until_words") * counts))
    if (
        (asked.clock and not counts)
        or asked.every
        or holidays[1:]
        or not _only(tuple(w for w in rest if w != "when"), *lists)
    ):
        return None
    unit = ("weeks" if "weeks" in rest else "days") if counts else None
    if whether and weekday is None and not (named or holidays):
        return None
    if holidays:
        return DateOf(None, holidays[0], year, unit, weekday)
    if asked in (When(), When(days=0)) and weekday is None:
        return (
            Intent("date")
            if named and not (counts or year or "when" in rest) and words[-2:] != ("a", "day")
            else None
        )
    return DateOf(asked if asked != When() else When(days=0), "", year, unit, weekday)


def _without_year(words: Words, this_year: int) -> tuple[str, int | None]:
    """Return a question as the grammar of time takes it, and the year that it names."""
    year = None
    for n in range(len(words) - 1):
        number = read_number(words, n + 1)
        if words[n + 1] == "year" and words[n] in ("this", "next", "last"):
            year, end = this_year + ("last", "this", "next").index(words[n]) - 1, n + 2
        elif number and 1900 < number[1] < 2200:
            year, end, n = int(number[1]), number[0], n + 1
        if year:
            words = (*words[:n], *words[end:])
            break
    text = re.sub(
        rf"\b(tomorrow|yesterday|{'|'.join(WEEKDAYS.split())})'?s\b", r"\1", as_text(words)
    )
    text = re.sub(r"\b(?:the|this) weekend", "saturday", text)
    # "The twelfth" is a date here, though elsewhere it takes an "on".
    return re.sub(
        r"\b(is|until|till|does|will) (?:the )?(?=\w+(?: \w+)?(?:th|st|nd|rd)\b)(?!the)",
        r"\1 on the ",
        text,
    ), year
