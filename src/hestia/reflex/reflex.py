"""The way from a sentence to its candidate meanings, in whichever language."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from hestia.home.actions import Basis
from hestia.home.house import Area, House, State
from hestia.home.policy import Policy
from hestia.reflex.english import grammar, reminders, routines
from hestia.reflex.english.compound import read_compound
from hestia.reflex.english.inquiries import questions_in
from hestia.reflex.english.memory import read_memory
from hestia.reflex.english.outlook import read_weather, take_whens
from hestia.reflex.english.rewording import rewordings
from hestia.reflex.english.watches import asks_to_be_told
from hestia.reflex.index import Index
from hestia.reflex.language import ENGLISH, base_language
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import (
    Agenda,
    Candidate,
    Compare,
    Forget,
    Inquiry,
    Intent,
    Manage,
    Meaning,
    Overview,
    Query,
    ReadList,
    Since,
    Unread,
    Weather,
    Why,
)
from hestia.reflex.meaning.everyday import DateOf, Sun, TimeIn
from hestia.reflex.meaning.history import History
from hestia.reflex.resolve.relevance import rank
from hestia.reflex.taught import at_most
from hestia.reflex.view import Context, Hearing, View

MAX_CHARS = 300
"""No everyday command is longer. The limit keeps the time for any text small."""
_ANY_ORDER = Weather | Agenda | Overview | ReadList
_QUESTIONS = _ANY_ORDER | Query | Compare | Since | Why | DateOf | Sun | TimeIn | History | Intent


def parse(text: str, view: View) -> Iterator[Candidate]:
    """Yield what a text may mean in the speaker's language, the likeliest first."""
    if len(text) <= routines.MAX_CHARS:
        yield from routines.read_routines(Hearing.of(text, view))
    yield from read_memory(text)
    english = base_language(view.origin.language) == ENGLISH
    if english and len(text) <= MAX_CHARS and view.origin.present:
        yield from _inferred(read_compound(Hearing.of(text, view), _plainly, plainly=True))
    if english and len(text) <= reminders.MAX_CHARS:
        yield from reminders.read_reminders(Hearing.of(text, view))
    if len(text) > MAX_CHARS:
        yield Candidate(Unread("it is too long to be an everyday command"))
    elif english:
        yield from _in_english(Hearing.of(text, view))
    else:
        from hestia.reflex import templates  # An English house never loads hassil.

        yield from templates.read(Hearing.of(text, view), parse)


def _in_english(view: Hearing) -> Iterator[Candidate]:
    if both := _with_weather_then(view):
        yield Candidate(both)
        return
    reworded = _inferred(_reworded(view)) if view.origin.present else ()
    for each in chain(grammar.read(view), reworded):
        if isinstance(each.meaning, Weather) and _awaits(each.meaning, view):
            continue
        # These take their words in any order, so they would answer half of a double question.
        if not (isinstance(each.meaning, _ANY_ORDER) and _plain_questions(view)):
            yield each
    if asked := _plain_questions(view):
        yield Candidate(Inquiry(tuple(tuple(_answerable(each, view)) for each in asked)))


def _awaits(weather: Weather, view: Hearing) -> bool:
    """Return True for "tell me when it is windy", which asks for a watch and for no report."""
    words = view.sentence.words
    if not asks_to_be_told(words) or ("if" in words and not weather.bound):
        return False
    return not (take_whens(words)[1] or table("errands.weather.ahead").occurs_in(words))


def _with_weather_then(view: Hearing) -> Inquiry | None:
    """Read "when is the match, and what is the weather then?"."""
    found = questions_in(view) if view.sentence.words[-1:] == ("then",) else []
    if len(found) != 2 or not (weather := read_weather(found[1].words, view)):
        return None
    if take_whens(found[1].words)[1]:
        return None
    day = next(iter(take_whens(found[0].words)[1]), None)
    first = tuple(_answerable(" ".join(found[0].words), view))
    return Inquiry((first, (replace(weather, when=day, with_now=False, that_day=not day),)))


def _plain_questions(view: Hearing) -> list[str]:
    """Return each question of a sentence that has several, or one with an aside."""
    found = questions_in(view)
    if any(each.more or each.remarks for each in found):
        return []
    plain = [" ".join(each.words) for each in found]
    if plain[1:] and take_whens(found[0].words)[1] and not take_whens(found[1].words)[1]:
        return [""]  # The second may be about the first one's day.
    return plain if plain[1:] or (plain and found[0].aside) else []


def _answerable(question: str, view: View) -> Iterator[Meaning]:
    """Yield the readings of one question that change nothing."""
    heard = Hearing.of(f"{question}?", view)
    for each in chain(_plainly(heard), _reworded(heard)) if question else ():
        lists = isinstance(each.meaning, Manage) and each.meaning.verb == "list"
        if lists or isinstance(each.meaning, _QUESTIONS):
            yield each.meaning


def parse_loosely(text: str, view: View) -> Inquiry:
    """Return what the questions in an English text are about, for when there is no model."""
    from hestia.reflex.english.loose import read_loosely

    heard = Hearing.of(text, view)
    found = questions_in(heard) if len(text) <= MAX_CHARS else []
    return read_loosely(found, view, partial(_answerable, view=view))


def _plainly(heard: Hearing) -> Iterator[Candidate]:
    yield from routines.read_routines(heard)
    yield from (e for e in read_memory(heard.sentence.text) if not isinstance(e.meaning, Forget))
    yield from reminders.read_reminders(heard)
    yield from grammar.read(heard)


def _reworded(heard: Hearing) -> Iterator[Candidate]:
    """Yield what a sentence means as two requests, or in plainer words."""
    yield from read_compound(heard, _plainly)
    for plainer in rewordings(heard):
        again = Hearing.of(plainer, heard)
        yield from chain(_plainly(again), read_compound(again, _plainly))


def _inferred(candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    """Yield readings that are not the speaker's own words, so that a door needs a yes."""
    for each in candidates:
        if not isinstance(each.meaning, Unread):
            yield replace(each, meaning=at_most(Basis.INFERRED, each.meaning))
        elif each.meaning.reply and not each.meaning.sure:
            yield each


class Reflex:
    """Keeps the index of a house's names."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self._index: Index | None = None

    def index(self, house: House) -> Index:
        """Return the names of a house, which are gathered again only if its layout has changed."""
        index = self._index
        if index is None or index.house is not house or index.layout != house.layout:
            index = self._index = Index(house, self.policy, index)
        return index

    def relevant(
        self, text: str, house: House, room: Area | None, context: Context, limit: int
    ) -> list[State]:
        """Return the few entities that a sentence seems to be about, the likeliest first."""
        ids = rank(text[: 4 * MAX_CHARS], self.index(house), room, context.subjects, limit)
        return [house.states[key] for key in ids]
