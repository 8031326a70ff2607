"""Sentences that lean on the last turn: "the left one", "undo", "again", "and the hall"."""

from dataclasses import replace

from hestia.home.actions import Basis
from hestia.reflex.answers import answer_query
from hestia.reflex.choosing import MAX_CHOICES
from hestia.reflex.commands import Commands
from hestia.reflex.courtesy import cores, without_edges
from hestia.reflex.frames import verbatim
from hestia.reflex.lexicon import known_words, table
from hestia.reflex.matching import Match, match, place_of
from hestia.reflex.meaning import Order
from hestia.reflex.nouns import read_nouns
from hestia.reflex.orders import starts_a_command
from hestia.reflex.queries import Query
from hestia.reflex.reading import Answer, Choice, Declined, Plan, Reading
from hestia.reflex.syntax import read_orders
from hestia.reflex.undo import plan_undo
from hestia.reflex.view import View
from hestia.reflex.words import COMMA, Words, guards_in, keys, terms

_ORDINALS = {
    "first": 0,
    "former": 0,
    "second": 1,
    "third": 2,
    "fourth": 3,
    "last": -1,
    "latter": -1,
}


def pick(words: Words, choice: Choice, view: View) -> tuple[str, ...] | None:
    """Return the candidates that an answer to "Which one?" means."""
    words = without_edges(words)
    if words[:2] in (("i", "mean"), ("i", "meant")):
        words = words[2:]
    candidates = tuple(key for key in choice.candidates if key in view.index.names)
    if table("commands.talk.pick_all").whole(words):
        return candidates
    if len(candidates) == 1 and view.phrases.yes_or_no(view.sentence.text):
        return candidates
    words = _without_one(words)
    if picked := _described(words, candidates, view):
        return picked
    position = _ORDINALS.get(" ".join(word for word in words if word != "the"))
    if position is not None and position < len(candidates) <= MAX_CHOICES:
        return (candidates[position],)
    return None


def _without_one(words: Words) -> Words:
    """Drop the "one" of "the left one" and "the one in the hall", but not of "bedroom one"."""
    if words[:1] != ("the",):
        return words
    return tuple(word for word in words if word not in ("one", "ones"))


def _described(words: Words, candidates: tuple[str, ...], view: View) -> tuple[str, ...] | None:
    index = view.index
    for nouns in read_nouns(words[words[:2] == ("the", "in") :], index):
        picked: list[str] = []
        for noun in nouns.included:
            areas = {view.room.id} if noun.here and view.room else place_of(noun, index)
            found = match(noun, index, candidates.__contains__, aspect=True)
            ids = tuple(key for key in candidates if areas and index.area.get(key) in areas)
            ids = ids or (found.ids if isinstance(found, Match) else ())
            if not ids or (len(ids) > 1 and not areas and not noun.terms[-1].plural):
                break
            picked += ids
        else:
            return None if nouns.excluded else tuple(picked)
    return None


def give_value(words: Words, order: Order, view: View) -> Reading | None:
    """Complete an order with the value that was asked for."""
    for given in read_orders(without_edges(words), view.index):
        if given.amount and given.op == "set" and given.noun in ((), ("it",)):
            amount = replace(given.amount, lead="to")
            return Commands(view).carry_over(replace(order, op="set", amount=amount), view.subjects)
    return None


def small_talk(words: Words, view: View) -> Reading | None:
    """Handle "undo", "again", "never mind" and "thanks"."""
    start = table("commands.talk.undo_openers").skip(words)
    for core in cores(words[start + (words[start : start + 1] == (COMMA,)) :] or words):
        if table("commands.talk.undo").whole(core.words) and (
            core.requested or not view.sentence.asks
        ):
            return plan_undo(view)
        if table("commands.talk.again").whole(core.words) and not start:
            return _again(core.words, view)
    if table("commands.talk.never_mind").whole(without_edges(words)) and _is_ours(words, view):
        return Answer(view.phrases.say("never_mind"), view.subjects)
    if table("commands.talk.thanks").whole(words) and view.context.gist:
        return Answer(view.phrases.say("welcome"), view.subjects, view.context.gist)
    return None


def _is_ours(words: Words, view: View) -> bool:
    """Return False for a bare "no" that may be the answer to something that a model asked."""
    return view.context.question is not None or not {"never", "nevermind"}.isdisjoint(words)


def _again(words: Words, view: View) -> Reading | None:
    gist = view.context.gist
    if isinstance(gist, Query):
        finding = None if "more" in words[-1:] else answer_query(gist, view)
        return finding.reading if finding else None
    if gist is None or (
        words[-1] in ("more", "going")
        and words[0] != "once"
        and gist.op not in ("up", "down", "open", "close")
    ):
        return None
    size = "small" if words[0] == "a" else gist.size
    return Commands(view).carry_over(
        replace(gist, noun=("them",), size=size, kind=None), view.subjects
    )


def likewise(words: Words, view: View) -> Reading | None:
    """Apply the last order or question to another noun: "and the hall", "the fan too"."""
    gist = view.context.gist
    start = table("commands.talk.likewise").skip(words)
    if gist is None or not (start or words[-1] == "too" or words[-2:] == ("as", "well")):
        return None
    noun = _without_one(without_edges(words[start:]))
    if not noun or guards_in(noun):
        return None
    if isinstance(gist, Order) and gist.op == "errand":
        return _another_item(noun, view) if words[0] in ("and", "also") else None
    for words in _nouns_like(noun, gist, view):
        if isinstance(gist, Query):
            if finding := answer_query(replace(gist, noun=words), view):
                return finding.reading
            continue
        reading = Commands(view).carry_over(replace(gist, noun=words), view.subjects)
        if isinstance(reading, Plan) and (view.sentence.asks or view.sentence.words[0] == "what"):
            return replace(reading, basis=Basis.DOUBTED)  # "What about the fridge?"
        if reading and not isinstance(reading, Declined):
            return reading
    return None


def _another_item(noun: Words, view: View) -> Reading | None:
    """After "add eggs to the list", read "and butter". What the house has a name for is no item."""
    added = [each.action for each in view.context.receipts if each.action.service == "add_item"]
    known = known_words() | view.index.vocabulary
    noun = noun[1:] if len(noun) > 1 and noun[0] in ("add", "some") else noun
    if starts_a_command(noun):
        return None
    if (
        not added
        or len(noun) > 3
        or COMMA in noun
        or noun[0] in known
        or keys(terms(noun))[-1] in view.index.vocabulary
    ):
        return None
    item = {"item": verbatim(noun, view.sentence)}
    return Plan((replace(added[-1], data=item),), Basis.INFERRED, gist=view.context.gist)


def _nouns_like(noun: Words, gist: Order | Query, view: View) -> list[Words]:
    """After "close the study blinds", "and the hall" means its blinds."""
    nouns = next(read_nouns(noun, view.index), None)
    earlier = next(read_nouns(gist.noun, view.index), None)
    if not nouns or not earlier or place_of(nouns.included[0], view.index) is None:
        return [noun]
    described = keys(earlier.included[0].head)
    spans = list(view.index.find_places(described))
    kind = described[spans[-1][1] :] if spans else described[-1:]
    if not kind or keys(terms(kind)) != kind:
        return [noun]
    place = noun[1:] if noun[0] in ("in", "on") else noun
    return [(*kind, "in", *place), *([noun] if isinstance(gist, Query) else [])]


def correction(words: Words, view: View) -> Reading | None:
    """Read "no, green" after "make it blue": another value for the same thing."""
    gist = view.context.gist
    if not isinstance(gist, Order) or words[:2] != ("no", COMMA) or not gist.has_value:
        return None
    for order in read_orders(without_edges(words[2:]), view.index):
        if order.has_value and not order.option and order.noun in ((), ("it",), ("them",)):
            attribute = order.attribute or (gist.attribute if order.amount else None)
            return Commands(view).carry_over(
                replace(order, noun=("it",), attribute=attribute), view.subjects
            )
    return None
