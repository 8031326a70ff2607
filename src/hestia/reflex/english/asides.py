"""Take a request out of the talk around it: "god, it's freezing, whack the heating up"."""

from collections.abc import Iterator

from hestia.reflex.english.courtesy import cores, without_edges
from hestia.reflex.english.frames import frames
from hestia.reflex.english.repairs import names_a_time
from hestia.reflex.english.talk import is_about_a_pan
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import Index, kinds
from hestia.reflex.lexicon import data, table
from hestia.reflex.words import ARTICLES, COMMA, Words, guards_in, keys, read_sentence, terms


def without_chatter(words: Words) -> Words:
    """Drop "hang on" and "blimey" from the front, and "love" and "for a sec" from the back."""
    leads, tails = table("asides.leads"), table("asides.tails")
    bare = without_edges(words)
    start, end = leads.skip(bare), tails.ending(bare)
    if 0 < start < len(bare):
        return without_chatter(bare[start:])
    return without_chatter(bare[:end]) if 0 < end < len(bare) else words


def names_nothing(text: str) -> bool:
    """Return whether a sentence brings in nothing new that a later "it" could stand for."""
    words = read_sentence(text).words
    things = {*ARTICLES, "a", "an", "on", "off", *kinds(), *data("words.appliances")}
    return things.isdisjoint(keys(terms(words))) and not starts_a_command(without_edges(words))


def without_aside(words: Words, index: Index) -> Iterator[Words]:
    """Yield what is left without a remark before or after it, if that changes nothing in it."""
    if not table("asides.never").words.isdisjoint(words) or is_about_a_pan(words):
        return
    for cut in range(1, len(words)):
        paused = words[cut - 1] == COMMA
        left, right = without_edges(words[: cut - paused] or words), words[cut:]
        if right[0] == COMMA:
            continue
        if _leads_up_to(left, without_edges(right), index, paused=paused):
            yield right
        opens = table("asides.sequels").skip(right) > 0 or (paused and is_a_statement(right))
        if opens and len(right) > 1 and _may_end(left) and _is_idle(right, index):
            yield left


def _leads_up_to(remark: Words, request: Words, index: Index, *, paused: bool) -> bool:
    asks = remark[0] in ("what", "when", "where", "who", "how") and remark[1:2] == ("is",)
    if asks or not is_a_statement(remark) or not _may_end(remark):
        return False
    # "The iron is on, turn it off" is about no device that was spoken of before.
    if {"it", "them"} & {*request} and {*ARTICLES} & {*remark} and "time" not in request:
        return False
    if table("asides.harmless").skip(request):
        return not guards_in(remark) & {"condition", "quotation", "doubt"}
    ended = paused or remark[-1] in table("asides.endings").words
    ordered = paused or any(
        each.requested or starts_a_command(each.words) for each in cores(request)
    )
    ended |= request[0] in ("can", "could") and request[1:2] in (("you",), ("i",), ("we",))
    return ended and (ordered or len(request) > 1) and _is_idle(remark, index)


def is_a_statement(words: Words) -> bool:
    """Return whether some words look like a remark."""
    owned = any(word.endswith("'s") for word in words[:2])
    return owned or next(frames("asides.statements", words), None) is not None


def _may_end(words: Words) -> bool:
    return words[-1] not in table("asides.unfinished").words


def _is_idle(words: Words, index: Index) -> bool:
    """Return whether a remark holds no time, condition, device, place or second request."""
    words = words[: table("asides.timeless").ending(words)]
    denies = table("asides.denials").skip(words) > 0
    said = keys(terms([word for word in words if word != "outside"]))
    things = {*kinds(), *data("words.appliances")} - table("asides.no_things").words
    return not (
        guards_in(words) - {"past", *["negation"] * denies}
        or names_a_time(words)
        or not {COMMA, "no", "never"}.isdisjoint(words)
        or any(table("asides.later").skip(words, n) > n for n in range(len(words)))
        or not things.isdisjoint(said)
        or any(index.find_places(said))
        or not table("asides.requests").words.isdisjoint(words)
        or words[-1:] in (("it",), ("that",), ("them",), ("using",), ("need",), ("want",))
    )
