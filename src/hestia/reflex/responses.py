"""Read a sentence as the response to the open question, in any language."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hestia.reflex.english.courtesy import plain, without_edges, without_fillers
from hestia.reflex.english.followups import hushes
from hestia.reflex.english.nouns import read_nouns
from hestia.reflex.english.reminders import read_wish
from hestia.reflex.english.syntax import read_orders
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import NOBODY
from hestia.reflex.language import ENGLISH, base_language, listed, yes_or_no
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Target, Targets, Value
from hestia.reflex.questions import MAX_CHOICES, Narrowed, Option, Picked, Question, Response, Wants
from hestia.reflex.resolve.matching import Match, match, place_of
from hestia.reflex.view import Hearing
from hestia.reflex.words import (
    Words,
    bare_words,
    guards_in,
    keys,
    name_terms,
    read_quantity,
    read_sentence,
    terms,
)
from hestia.wake.when.english import read_when

_MAX_NEAR_WORDS = 5


def read_response(question: Question, heard: Hearing) -> Response | None:
    """Return the response, or None if the sentence is something new."""
    text = heard.sentence.text
    agreed = yes_or_no(text, heard.origin.language)
    if question.wants is not Wants.EITHER and hushes(without_fillers(heard.sentence.words, NOBODY)):
        return False
    if agreed is False or question.wants in (Wants.YES, Wants.EITHER):
        return agreed
    english = base_language(heard.origin.language) == ENGLISH
    words = without_fillers(heard.sentence.words, heard.index.vocabulary)
    if not words or (english and table("commands.talk.stalling").whole(without_edges(words))):
        return None
    if english and table("commands.talk.never_mind").whole(without_edges(words)):
        return False
    match question.wants:
        case Wants.CHOICE if agreed and len(question.options) == 1:
            return Picked((question.options[0].id,))
        case Wants.CHOICE:
            return _choice(question, words, heard) if english else _foreign_choice(question, heard)
        case Wants.VALUE:
            return _value(words, heard) if english else _foreign_value(heard)
        case Wants.NOTE:
            note = plain(text)
            return re.sub(r"(?i)^(to|about) ", "", note) if note and not read_wish(note) else None
        case Wants.WHEN | Wants.LENGTH if not english:
            tables = ("moment", "duration")[question.wants is Wants.LENGTH :]
            said = [each for name in tables for each in _translated(heard, name)]
            return next(filter(None, map(read_when, (*said, text))), None)
        case Wants.WHEN | Wants.LENGTH:
            return read_when((plain(text) or "").removeprefix("for "))
    return (plain(text, questions=True) if english else text.strip()) or None


def _value(words: Words, heard: Hearing) -> Value | None:
    bare = without_edges(words)
    if (found := read_quantity(bare, 0)) and len(bare) <= found[0] + (found[2] is None):
        return Value(*found[1:])  # One more word is a unit that only the device knows.
    for order, noun, _ in read_orders(bare, heard.index):
        if order.amount and order.op == "set" and noun in ((), ("it",)):
            return order.amount
    return None


def _foreign_value(heard: Hearing) -> Value | None:
    said = [*_translated(heard, "setting"), heard.sentence.text.replace(",", ".")]
    return next(filter(None, (_value(read_sentence(each).words, heard) for each in said)), None)


def _translated(heard: Hearing, table: str) -> list[str]:
    from hestia.reflex.templates.translated import translate  # An English house needs no hassil.

    return translate(heard, table)


def _choice(question: Question, said: Words, heard: Hearing) -> Picked | Narrowed | None:
    words = without_edges(said)
    words = words[table("commands.talk.pick_leads").skip(words) :] or words
    if table("commands.talk.pick_all").whole(words):
        return Picked(tuple(each.id for each in question.options))
    # "The left one" and "the one in the hall", but not "bedroom one".
    question = replace(question, several=True) if "ones" in words else question
    if words[0] == "the" and len(words) > 2:
        words = tuple(word for word in words if word not in ("one", "ones"))
    readings = list(read_nouns(words[words[:2] == ("the", "in") :], heard.index))
    # "All right" and "lock front" may answer nothing.
    chatty = table("commands.openers").skip(said) > 0 and "the" not in said
    sure = not (chatty or heard.sentence.asks or starts_a_command(said))
    position = table("commands.talk.positions").whole([word for word in words if word != "the"])
    found = next(filter(None, (_described(question, each, heard, sure) for each in readings)), None)
    if found or position or "negation" in guards_in(words) or starts_a_command(words):
        return found or (_at(question, int(position)) if position else None)
    return Narrowed() if "one" in said or _is_near(question, keys(terms(words)), heard) else None


def _foreign_choice(question: Question, heard: Hearing) -> Picked | Narrowed | None:
    said = " ".join(_meaningful(heard.sentence.text, heard))
    if not said or heard.sentence.asks:
        return None
    if said in listed(heard.origin.language, "all"):
        return Picked(tuple(each.id for each in question.options))
    named = name_terms(said)
    found = _described(question, Targets((Target(keys(named), named, named),)), heard, sure=True)
    patterns = enumerate(listed(heard.origin.language, "ordinals"))
    places = (_at(question, n) for n, pattern in patterns if re.fullmatch(pattern, said))
    return found or next(places, None)


def _meaningful(text: str, heard: Hearing) -> list[str]:
    skipped = listed(heard.origin.language, "fillers")
    return [word for word in bare_words(text) if word not in skipped]


def _at(question: Question, position: int) -> Picked | None:
    """Return the option in a place, if the question has named them all."""
    options = question.options
    named = len(options) <= MAX_CHOICES or all(each.label for each in options)
    return Picked((options[position].id,)) if named and position < len(options) else None


def _described(
    question: Question, targets: Targets, heard: Hearing, sure: bool
) -> Picked | Narrowed | None:
    picked: list[str] = []
    for target in targets.included:
        ids = _meant(question.options, target, heard)
        if not ids or targets.excluded:
            return None
        plural = target.terms[-1:] and target.terms[-1].plural and not place_of(target, heard.index)
        if len(ids) > 1 and not (question.several or target.every or plural):
            return Narrowed(ids)
        picked += ids
    return Picked(tuple(picked), sure and not any(each.guessed for each in targets.included))


def _meant(options: Sequence[Option], target: Target, heard: Hearing) -> tuple[str, ...]:
    if any(each.label for each in options):
        said = set(keys(target.whole))
        fits = [each for each in options if said and said <= _words_for(each, heard)]
        exact = [each for each in fits if said == set(keys(name_terms(each.label)))]
        return tuple(each.id for each in exact or fits)
    index = heard.index
    ids = {each.id for each in options if each.id in index.names}
    areas = {heard.room.id} if target.here and heard.room else place_of(target, index)
    if placed := tuple(sorted(key for key in ids if areas and index.area.get(key) in areas)):
        return placed
    found = match(target, index, ids.__contains__, aspect=True)
    return found.ids if isinstance(found, Match) else ()


def _words_for(option: Option, heard: Hearing) -> set[str]:
    if option.label:
        return {term.key for name in (option.label, *option.names) for term in name_terms(name)}
    area = heard.house.area_of(option.id)
    names = (*heard.index.names.get(option.id, ()), name_terms(area.name if area else ""))
    return {term.key for name in names for term in name}


def _is_near(question: Question, said: Words, heard: Hearing) -> bool:
    """Return whether a few words share one with an option, as "the big lamp" does."""
    words = (_words_for(each, heard) for each in question.options[: 4 * MAX_CHOICES])
    return len(said) <= _MAX_NEAR_WORDS and any(not each.isdisjoint(said) for each in words)
