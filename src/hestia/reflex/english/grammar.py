"""Every way to understand an English sentence, the likeliest first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from hestia.home.colours import COLOURS
from hestia.reflex.english import followups
from hestia.reflex.english.commands import Commands
from hestia.reflex.english.conditions import read_conditionals
from hestia.reflex.english.courtesy import cores, without_edges, without_fillers
from hestia.reflex.english.events import read_about_event, read_events
from hestia.reflex.english.everyday import read_everyday, read_fact_question, read_greeting
from hestia.reflex.english.frames import frames, verbatim
from hestia.reflex.english.later import read_later, read_later_events
from hestia.reflex.english.lists import read_list_hints, read_list_questions
from hestia.reflex.english.media import read_what_plays
from hestia.reflex.english.messages import read_arrival, read_whereabouts
from hestia.reflex.english.outlook import (
    read_agenda,
    read_other_day,
    read_weather,
    read_weather_then,
)
from hestia.reflex.english.past import read_energy, read_other_period, read_past
from hestia.reflex.english.pictures import without_picture
from hestia.reflex.english.questions import read_causes, read_comparisons, read_pairs, read_queries
from hestia.reflex.english.reminders import read_reminders, read_wish
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.english.routines import read_occasion
from hestia.reflex.english.sums import read_next_sum, read_sums
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.english.watch_requests import read_watch_request
from hestia.reflex.english.watches import asks_to_be_told, may_be_a_watch, read_watches
from hestia.reflex.index import Index
from hestia.reflex.lexicon import all_words, data, table
from hestia.reflex.meaning import (
    CancelWatches,
    Candidate,
    Intent,
    Manage,
    Meaning,
    Overview,
    Remind,
    Respond,
    Several,
    Since,
    Tell,
    Unread,
    Watch,
    Why,
)
from hestia.reflex.meaning.everyday import Sum
from hestia.reflex.meaning.outlook import EVENT, ChangeEvent
from hestia.reflex.resolve.subjects import find_subjects
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, fold, terms


def read(view: Hearing) -> Iterator[Candidate]:
    """Yield the readings that account for every word. None is worked out before it is wanted."""
    words = without_fillers(view.sentence.words, view.index.vocabulary)
    bare = without_edges(words)
    if words and not view.sentence.quoted >= set(bare):
        yield from map(Candidate, filter(None, _readings(words, bare, view)))
    yield Candidate(_unread(bare, view))


def _readings(words: Words, bare: Words, view: Hearing) -> Iterator[Meaning | None]:
    # After "move the dentist", "cancel it" is about the dentist, and no undo.
    if any(each.kind == EVENT for each in view.context.things):
        yield from (e for e in read_events(view) if isinstance(e, ChangeEvent) and e.which.it)
        yield from (each for core in cores(words) for each in read_about_event(core.words, view))
    yield from followups.small_talk(words, view)
    request = read_watch_request(words, view)
    # "Stop watching the TV" is a command if it can be. "Stop the TV watch" is none.
    named = request.sure if isinstance(request, CancelWatches) else bool(request)
    yield request if named else None
    yield from _messages_for_later(words, view)
    if followups.hushes(words) == "quiet":
        yield from followups.quiet(words, view)
    commands = Commands(view)
    # "Stop talking" mutes no player: it pauses it, further down.
    hushes = len(words) > 1 and followups.hushes(words) == "quiet"
    if clause := None if hushes else commands.read(words):
        yield clause.meaning
    yield read_occasion(words, view)
    if greeting := read_greeting(words):
        yield greeting
        return  # "What's up?" is not about the blinds.
    may_watch = view.origin.present and may_be_a_watch(view.sentence.words)
    watched = list(watches(view)) if may_watch else []
    # "Tell me the weather when I get home" is not about the weather at home now.
    yield from (
        each
        for each in watched
        if isinstance(each, Watch) and each.deed and (each.note or each.guards)
    )
    yield read_weather_then(bare, view)
    # "Is it locked? If not, lock it" does not ask whether it is not.
    yield from _questions(bare, view) if ("if", "not") not in pairwise(bare) else ()
    yield from read_conditionals(bare, view)
    yield from followups.likewise(words, view)
    yield from followups.correction(words, view)
    yield from read_later(view, _questions, _intents)
    yield from watched
    yield None if named else request
    yield read_other_day(bare, view)
    yield read_other_period(bare, view)
    yield from read_later_events(view)
    if isinstance(view.context.gist, Sum):
        yield from read_next_sum(bare, view.context.gist)
    yield from read_events(view)
    for core in cores(words):
        yield from read_list_hints(core.words, view)
    yield from followups.quiet(words, view)
    yield read_fact_question(bare, view)
    yield None if clause else commands.nearest


def _messages_for_later(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read these first: "tell Sam at six that dinner is ready" is no question about dinner."""
    if view.sentence.quoted or all(
        fold(name).partition(" ")[0] not in words for name in view.people
    ):
        return
    for core in cores(words):
        if core.requested or not view.sentence.asks:
            yield from read_arrival(core.words, view)
    yield from (
        each for each in read_later(view, _questions, _intents) if isinstance(each.meaning, Tell)
    )


def watches(view: Hearing) -> Iterator[Meaning]:
    """Yield each way to read a sentence as a watch."""

    def questions(heard: Hearing) -> Iterator[Meaning]:
        words = without_edges(without_fillers(heard.sentence.words, heard.index.vocabulary))
        return filter(None, _questions(words, heard))

    def requests(heard: Hearing) -> Iterator[Meaning]:
        stated = (each.meaning for each in read_reminders(heard) if not each.guessed)
        yield from (each for each in stated if not isinstance(each, Unread | Remind | Respond))
        if not table("watches.reports").skip(words := heard.sentence.words):
            yield from _intents(words, heard)
            yield from (each for each in read_events(heard) if not each.offer)

    if pictured := without_picture(view.sentence.text):
        alerts = read_watches(Hearing.of(pictured[0], view), questions, requests)
        yield from (replace(each, picture=pictured[1]) for each in alerts if not each.deed)
    yield from read_watches(view, questions, requests)
    if asks_to_be_told(view.sentence.words):
        reason = "it does not read as a watch of anything that is exposed to Assist"
        yield Unread(reason, "watches.unread")


def _questions(words: Words, view: Hearing) -> Iterator[Meaning | None]:
    asked = words[table("questions.preambles").skip(words) :] or words
    forms = dict.fromkeys((words, asked, *(core.words for core in cores(words))))
    for each in forms:
        yield from _intents(each, view)
        yield from read_sums(each, view.sentence.text)
        yield from read_everyday(each, view)
        yield from read_what_plays(each)
        yield from read_whereabouts(each, view) if view.people else ()
        yield from read_list_questions(each, view)
        yield from read_past(each, view)
        yield from map(Why, read_causes(each, view.index))
    # "Weather" may be an entity's name, and "how warm is it outside" a question for a sensor.
    if not {"weather", "forecast"}.isdisjoint(words):
        yield read_weather(words, view)
    yield from read_comparisons(words, view.index)
    pairs = list(read_pairs(words))
    for pair in pairs if "weather" not in words else ():
        queries = (read_queries(each, view.index) for each in pair)
        parts = [next((q for q in each if find_subjects(q, view)), None) for each in queries]
        # The "it" of a second question would be read before the first has been.
        if parts[0] and parts[1] and not parts[1].target.pronoun:
            yield Several((parts[0], parts[1]))
    two = "and" in words and pairs
    for slots in frames("questions.sole", view.sentence.words):
        others = ("which", slots["thing"][-1], "is", *slots.get("state", ("on",)))
        yield from read_queries(others, view.index)
    if not two and table("calendar.names").words.isdisjoint(words):
        for query in read_queries(words, view.index, form=_unmarked_form(words, view)):
            # "What's on today?" is not about lamps.
            vague = query.is_about_it or (query.target.everything and not query.target.terms)
            if not (vague and query.state == "on" and "today" in words):
                yield Since(query) if query.form == "since" else query
    yield read_weather(words, view)
    for each in forms:
        yield read_energy(each)
        if (agenda := read_agenda(each, view)) and agenda.when:
            general = agenda.form == "what" and not (agenda.keywords or agenda.named or agenda.pick)
            yield Overview(agenda) if general else None
        yield agenda
    if isinstance(wish := read_wish(view.sentence.text), Manage) and wish.verb == "list":
        yield wish  # For "read me my reminders every morning".


def _intents(words: Words, view: Hearing) -> Iterator[Intent]:
    for name in data("intents"):
        for slots in frames(f"intents.{name}", words):
            yield Intent(name, tuple((k, verbatim(v, view.sentence)) for k, v in slots.items()))


def _unmarked_form(words: Words, view: Hearing) -> str | None:
    """Return the form of "front door locked?" or "hall temperature", which have no opening word."""
    if view.sentence.asks:
        return "value"
    readings = ("temperature", "humidity", "battery", "status", "level")
    return "value" if words[-1] in readings or words[0] in readings else None


def _unread(words: Words, view: Hearing) -> Unread:
    if not words:
        return Unread("it has no words")
    if table("commands.talk.hello").whole(words):
        return Unread("it is a greeting", "everyday.introduction")
    if found := restraint_in(view.sentence.text, None):
        banned = words[:2] == ("do", "not") and starts_a_command(words[2:]) and COMMA not in words
        return Unread(f"it is or holds {found}", "cancelled" if banned else None)
    if strange := unknown_words(words, view.index):
        return Unread(f"it has words that are not known: {', '.join(strange[:5])}")
    return Unread("its words do not add up to a command or a question")


def unknown_words(words: Words, index: Index) -> list[str]:
    """Return the words that neither the lexicon nor the house has."""
    known = all_words() | index.vocabulary | COLOURS.keys()
    found = (term.key for term in terms(words) if term.key not in known and term.key[0].isalpha())
    return list(dict.fromkeys(found))
