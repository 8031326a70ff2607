"""Sentences that lean on the last turn: "undo", "again", "and the hall"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from hestia.memory.terms import is_first_person
from hestia.reflex.english.commands import Commands
from hestia.reflex.english.courtesy import cores, without_edges
from hestia.reflex.english.frames import frames, verbatim
from hestia.reflex.english.lists import items_in
from hestia.reflex.english.nouns import read_nouns
from hestia.reflex.english.repairs import names_a_time
from hestia.reflex.english.syntax import read_orders
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import kinds
from hestia.reflex.lexicon import known_words, table
from hestia.reflex.meaning import (
    ChangeList,
    Control,
    Forget,
    Intent,
    Later,
    Manage,
    Meaning,
    Order,
    Query,
    Remember,
    Remind,
    Respond,
    Several,
    Undo,
)
from hestia.reflex.resolve.matching import place_of
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, guards_in, keys, terms

_UNDONE = {"pause": "play", "mute": "unmute"}
_PARTICLES = ("up", "down", "on", "off", "out", "away")
_HERE = ("the", "music", "in", "here")


def small_talk(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read "undo", "again", "never mind" and "thanks"."""
    start = table("commands.talk.undo_openers").skip(words)
    for core in cores(words[start + (words[start : start + 1] == (COMMA,)) :] or words):
        meant = core.requested or not view.sentence.asks
        if meant and table("commands.talk.undo").whole(core.words):
            yield Undo()
        if meant and table("commands.talk.take_back").whole(core.words):
            yield Undo(only_new=True)
        if table("commands.talk.again").whole(core.words) and not start:
            yield from _again(core.words, view)
    gist = view.context.gist
    if isinstance(gist, Later) and gist.start and table("asides.now").whole(words):
        yield Several((Manage("cancel", it=True), gist.meaning))
    # After "every night at ten, lock the door", "and close the garage" is not for now.
    if isinstance(gist, Later) and gist.start and gist.start.every and words[0] == "and":
        clause = Commands(view).read(words)
        yield from [replace(gist, meaning=clause.meaning)] if clause else []
    if isinstance(gist, Control):
        yield from _back_on(without_edges(words), gist.order.op, view)
    if hushes(words):
        yield Respond(stops=True)
        yield Intent("hush")
    # A bare "no" may be the answer to something that a model asked.
    plain = not {"never", "nevermind"}.isdisjoint(words)
    if plain and table("commands.talk.never_mind").whole(without_edges(words)):
        yield Intent("never_mind")
    if table("commands.talk.thanks").whole(words) and view.context.gist:
        yield Intent("thanks")
    if view.context.gist and table("asides.agreement").whole([w for w in words if w != COMMA]):
        yield Intent("agreement")


def _back_on(words: Words, op: str, view: Hearing) -> Iterator[Meaning]:
    if op in _UNDONE and table("asides.back_on").whole(words):
        clause = Commands(view).carry_over(Order(_UNDONE[op]), ("it",))
        yield from [clause.meaning] if clause else []
    several = op == "off" and view.subjects[1:] and not view.sentence.asks
    if several and table("asides.all_back").whole(words):
        yield Undo()  # Those that were off before stay off.


def hushes(words: Words) -> str | None:
    """Return `stop`, `quiet` or `enough` for words that end whatever is speaking or asking."""
    return next(filter(None, (table("commands.hush").whole(c.words) for c in cores(words))), None)


def quiet(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read "shut up" when Hestia is neither speaking nor ringing: it is for what plays here."""
    if (kind := hushes(words)) is None:
        return
    players = view.in_room(sorted(view.index.selected("media_player")))
    playing = any(view.state(key).state == "playing" for key in players)
    if playing and kind == "quiet" and (clause := Commands(view).carry_over(Order("pause"), _HERE)):
        yield clause.meaning
    yield Intent("never_mind")


def _again(words: Words, view: Hearing) -> Iterator[Meaning]:
    gist = view.context.gist
    if isinstance(gist, Query) and words[-1] != "more":
        yield gist
    if not isinstance(gist, Control):
        return
    further = words[-1] in ("more", "going") and words[0] != "once"
    if further and gist.order.op not in ("up", "down", "open", "close"):
        return
    order = replace(gist.order, size="small" if words[0] == "a" else gist.order.size, kind=None)
    if further and order.amount and order.amount.level:
        order = replace(order, amount=None, size="small")  # "Up halfway", and then "a bit more".
    if clause := Commands(view).carry_over(order, ("them",)):
        yield clause.meaning


def likewise(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Apply the last order or question to another noun: "and the hall", "the fan too"."""
    gist = view.context.gist
    words = words[words[:2] == ("oh", "and") :]
    start = table("commands.talk.likewise").skip(words)
    if gist is None or not (start or words[-1] == "too" or words[-2:] == ("as", "well")):
        return
    # After "close it in ten minutes", "the porch light too" is not to go off then.
    if (
        isinstance(gist, Later)
        and isinstance(gist.meaning, Control)
        and gist.meaning.order.op in ("on", "off")
    ):
        sooner = replace(view, context=replace(view.context, gist=gist.meaning))
        yield from (replace(gist, meaning=each) for each in likewise(words, sooner))
    if isinstance(gist, Remind) and words[:2] == ("and", "to") and not names_a_time(words):
        yield from [replace(gist, note=verbatim(words[2:], view.sentence))] if words[2:] else []
    noun = without_edges(words[start:])
    noun = tuple(word for word in noun if word not in ("one", "ones") or noun[0] != "the")
    if not noun or guards_in(noun):
        return
    if isinstance(gist, ChangeList) and gist.op == "add" and {"and", "also"} & {*words[:2]}:
        yield from _another_item(noun, gist, view)
    for said in _nouns_like(noun, gist, view) if isinstance(gist, Control | Query) else ():
        if isinstance(gist, Query):
            yield from (replace(gist, targets=each) for each in read_nouns(said, view.index))
        elif isinstance(gist, Control) and (clause := Commands(view).carry_over(gist.order, said)):
            wonders = view.sentence.asks or view.sentence.words[0] == "what"
            yield clause.rated(doubted=wonders).meaning  # "What about the fridge?"


def _another_item(noun: Words, gist: ChangeList, view: Hearing) -> Iterator[Meaning]:
    """After "add eggs to the list", read "and butter". What the house has a name for is no item."""
    named = view.index.vocabulary
    noun = noun[1:] if len(noun) > 1 and noun[0] in ("add", "some") else noun
    known = noun[0] in known_words() | named or keys(terms(noun))[-1] in named
    bought = any(table(f"lists.groceries.{name}").skip(noun) for name in ("whole", "starts"))
    if not table("lists.corrections").words.isdisjoint(noun) or noun[-1] in _PARTICLES:
        return
    if bought or not (known or starts_a_command(noun) or len(noun) > 3 or COMMA in noun):
        # An offer that has had no answer yet is made again, with more in it.
        waiting = gist.parts if gist.offer and not view.context.things else ()
        item = verbatim(noun, view.sentence)
        parts = (*waiting, *items_in(item))
        item = ", ".join((*waiting, item))
        yield replace(gist, item=item, parts=parts, due=None, offer=bool(waiting))


def _nouns_like(noun: Words, gist: Control | Query, view: Hearing) -> list[Words]:
    """After "close the study blinds", "and the hall" means its blinds."""
    nouns = next(read_nouns(noun, view.index), None)
    if not nouns or place_of(nouns.included[0], view.index) is None:
        return [noun]
    described = keys(gist.targets.included[0].head)
    spans = list(view.index.find_places(described))
    kind = described[spans[-1][1] :] if spans else described[-1:]
    selected = gist.targets.included[0].kinds[:1]  # A template gives a kind, and no words.
    words = (word for word, each in kinds().items() if selected and selected == each.selectors[:1])
    kind = kind or tuple(words)[:1]
    if not kind or keys(terms(kind)) != kind:
        return [noun]
    place = noun[1:] if noun[0] in ("in", "on") else noun
    return [(*kind, "in", *place), *([noun] if isinstance(gist, Query) else [])]


def correction(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read "no, green" after "make it blue": another value for the same thing."""
    gist = view.context.gist
    yield from _other_device(words, view)
    yield from _other_fact(words, view)
    if not isinstance(gist, Control) or words[:2] != ("no", COMMA) or not gist.order.has_value:
        return
    for order, noun, _ in read_orders(without_edges(words[2:]), view.index):
        if order.has_value and not order.option and noun in ((), ("it",), ("them",)):
            attribute = order.attribute or (gist.order.attribute if order.amount else None)
            if clause := Commands(view).carry_over(replace(order, attribute=attribute), ("it",)):
                yield clause.meaning
            return


def _other_device(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read "no, I meant the hall one": put the first back, and do the same to the second."""
    gist = view.context.gist
    only = frames("asides.only", view.sentence.words)
    for slots in chain(frames("asides.instead", words), only) if isinstance(gist, Control) else ():
        noun = tuple(word for word in slots["thing"] if word not in ("one", "ones"))
        if not noun or guards_in(noun) or not isinstance(gist, Control):
            continue
        for said in _nouns_like(noun, gist, view):
            clause = Commands(view).carry_over(gist.order, said)
            if clause and clause.actions and {*view.subjects}.isdisjoint(clause.entity_ids):
                yield Several((clause.meaning, Undo()))
                yield clause.meaning  # The first may have changed nothing.
                return
            if clause and gist.order.op == "on" and set() < {*clause.entity_ids} < {*view.subjects}:
                others = Commands(view).carry_over(Order("off"), ("them", "except", *said))
                yield from [others.meaning] if others else []
                return


def _other_fact(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Read "actually, it's in the drawer now" after a fact has been kept or read out."""
    facts = [thing.id for thing in view.context.things if thing.kind == "fact"]
    about = re.match(
        r"(.+?)(?: is| are|['’]s(?= (?:in|on|at|with|under|behind) )) ", "".join(facts)
    )
    if about and len(facts) == 1 and not view.sentence.asks:
        for slots in islice(frames("asides.new_fact", words), 1):
            fact = f"{about[1]} is {verbatim(slots['x'], view.sentence)}"
            yield Several((Forget(facts[0]), Remember(fact, False, is_first_person(fact))))
