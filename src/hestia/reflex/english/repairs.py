"""Undo what speaking does to a sentence: fillers, false starts, repairs and slips."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from hestia.home.colours import COLOURS
from hestia.number_words import NUMBER_WORDS
from hestia.reflex.english.courtesy import cores
from hestia.reflex.english.syntax import read_orders
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import Index
from hestia.reflex.lexicon import data, known_words, table
from hestia.reflex.resolve.spelling import slip_for
from hestia.reflex.words import COMMA, Words, as_text, guards_in, stem, terms
from hestia.wake.when.english import whens_in

MAX_REPEATED = 4
"""How many words somebody may say twice."""
_PRONOUNS = ("it", "them", "that")


def fluent(words: Words, index: Index) -> Words:
    """Return the words without "like" and "you know", and with each stumble said once."""
    padding, meant = table("rewordings.padding"), table("rewordings.not_padding")
    kept: list[str] = []
    position = 0
    while position < len(words):
        word, end = words[position], padding.skip(words, position)
        means_it = any(meant.skip(words, n) > position for n in (max(position - 1, 0), position))
        if end > position and not means_it and stem(word) not in index.vocabulary:
            kept = kept[: len(kept) - (kept[-1:] == [COMMA])]
            position = end + (words[end : end + 1] == (COMMA,))
            continue
        kept.append(word)
        position += 1
        for size in range(1, MAX_REPEATED + 1):
            for gap in ([], [COMMA]):
                last, start = kept[-size:], len(kept) - 2 * size - len(gap)
                if start >= 0 and kept[start:] == last + gap + last and not _is_number(last[-1]):
                    del kept[start + size :]
    return tuple(kept)


def reheard(words: Words, index: Index) -> Words:
    """Return the words without the slips of a recogniser or a thumb: "lights of", "brigthness"."""
    found = [_respelt(word, index) for word in words]
    shapes = ["^", *("#" if _is_number(word) else word for word in found), "$"]
    for start in range(len(shapes)):
        for end, right in table("rewordings.slips").at(shapes, start):
            for n in range(max(start, 1), min(end, len(found) + 1)):
                if shapes[n] in data("rewordings.sounds_like")[right]:
                    found[n - 1] = right
    return tuple(found)


def _respelt(word: str, index: Index) -> str:
    if word in known_words() or stem(word) in known_words() or stem(word) in index.vocabulary:
        return word
    near = slip_for(word, _keywords())
    # "Opens" and "dimmer" are other words, and no slips.
    return word if near is None or word.removeprefix(near) in ("s", "r", "y", "t") else near


@cache
def _keywords() -> list[str]:
    return sorted(table("rewordings.keywords").words)


def repaired(words: Words, index: Index) -> Iterator[Words]:
    """Yield what is left when the words after "no" or "I mean" replace some before it."""
    marks = table("rewordings.repairs")
    start = next((n for n in range(1, len(words)) if marks.skip(words, n) > n), 0)
    if not (end := start):
        return
    while (further := max(marks.skip(words, end), end + (COMMA in words[end:][:1]))) > end:
        end = further
    first, second = words[: start - (words[start - 1] == COMMA)], words[end:]
    if not (first and second) or "negation" in guards_in(first + second):
        return
    # "The lamp on, no fan" rules the fan out.
    if words[start:end] == ("no",) and _role(second[0], index) in ("thing", "place"):
        return
    if _begins(second):
        if _begins(first) and not names_a_time(first):
            yield from _restarted(first, second, index)
    elif mended := _replaced(first, second, index):
        yield mended


def names_a_time(words: Words) -> bool:
    """Return whether words hold a time or a condition, which must never be dropped."""
    return bool(guards_in(words) & {"time", "condition"}) or any(whens_in(as_text(words)))


def _begins(words: Words) -> bool:
    found = cores(words)
    if found and found[0].words[0] in ("up", "down"):
        return False
    asks = table("commands.question_words").skip(words) > 0
    return asks or any(core.requested or starts_a_command(core.words) for core in found)


def _restarted(first: Words, second: Words, index: Index) -> Iterator[Words]:
    """Yield the second attempt. Its "it" is what the first was about, and nothing earlier."""
    at = next((n for n, word in enumerate(second) if word in _PRONOUNS), None)
    if at is None:
        yield second
        return
    readings = (each for core in cores(first)[:1] for each in read_orders(core.words, index))
    for noun in dict.fromkeys(reading.noun for reading in islice(readings, 2) if reading.noun):
        yield (*second[:at], *noun, *second[at + 1 :])


def _replaced(first: Words, second: Words, index: Index) -> Words | None:
    """Put the second part in place of the last stretch of the first that is shaped like it."""
    old, new = (_roles(part, index) for part in (first, second))
    start = next((n for n in reversed(range(len(old))) if old[n] == new[0]), None)
    if start is None:
        return None
    while start and old[start - 1] == new[0] and new[0] in ("number", "place", "thing"):
        start -= 1
    end = next((n + 1 for n in range(start, len(old)) if old[n] == new[-1]), len(old))
    while end < len(old) and old[end] == new[-1]:
        end += 1
    lost = set(old[start:end]) - set(new) - {"place"}
    return None if lost else (*first[:start], *second, *first[end:])


def _roles(words: Words, index: Index) -> list[str]:
    found = [_role(word, index) for word in words]
    # The colon of "5:30" is read as a pause.
    colon = ["number", COMMA, "number"]
    return ["number" if found[n - 1 : n + 2] == colon else role for n, role in enumerate(found)]


def _role(word: str, index: Index) -> str:
    if _is_number(word):
        return "number"
    if role := table("rewordings.roles").whole((word,)):
        return role
    key = terms((word,))[0].key
    if word in COLOURS and key not in index.vocabulary:
        return "colour"
    if word == "room" or index.areas_with_word(key) or (key,) in index.places:
        return "place"
    return "thing" if key in index.vocabulary else word


def _is_number(word: str) -> bool:
    return word in NUMBER_WORDS or word[0].isdigit()
