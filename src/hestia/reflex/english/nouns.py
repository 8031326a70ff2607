"""Take a noun phrase apart: "all the lights upstairs except the night light"."""

from collections.abc import Iterator
from dataclasses import replace

from hestia.reflex.index import Index, kinds
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Target, Targets
from hestia.reflex.resolve.spelling import respell
from hestia.reflex.words import ARTICLES, COMMA, Term, Words, guards_in, keys, terms

_STATE_FILTERS = ("on", "off", "open", "closed", "locked", "unlocked", "playing")


def read_nouns(words: Words, index: Index) -> Iterator[Targets]:
    """Yield the readings of a phrase, the likeliest first. A name may itself hold an "and"."""
    exceptions = table("words.exceptions")
    cut = next((n for n in range(1, len(words)) if exceptions.skip(words, n) > n), len(words))
    rest = words[exceptions.skip(words, cut) :]
    if cut < len(words) and not rest:
        return
    if words[cut : cut + 2] in (("but", "leave"), ("but", "keep")) and rest[-1] in (
        *_STATE_FILTERS,
        "alone",
    ):
        rest = rest[:-1]
    rest = rest[2:] if rest[:2] in (("the", "one"), ("the", "ones")) and rest[2:] else rest
    excluded = _read_list(rest, index) if rest else ()
    whole = read_noun(words[:cut], index)
    if "and" not in words[:cut] or keys(whole.whole) in index.by_name or _in_place(whole, index):
        yield Targets((whole,), excluded)
    if "and" in words[:cut] and (included := _read_list(words[:cut], index)):
        yield Targets(included, excluded)


def _in_place(noun: Target, index: Index) -> bool:
    found = keys(noun.terms)
    return any("and" in found[start:end] for start, end in index.find_places(found))


def _read_list(words: Words, index: Index) -> tuple[Target, ...]:
    # Without an "and", a comma is more likely a correction: "the hall, the kitchen light".
    separators = ("and", COMMA) if "and" in words else ()
    parts: list[list[str]] = [[]]
    for word in words:
        if word in separators:
            parts.append([])
        else:
            parts[-1].append(word)
    if not parts[0] or not parts[-1]:
        return (Target(words, grammatical=False),)
    nouns = [read_noun(tuple(part), index) for part in parts if part]
    return tuple(_complete(noun, nouns[0], nouns[-1], index) for noun in nouns)


def _complete(noun: Target, first: Target, last: Target, index: Index) -> Target:
    """Share a head or a place: "hall and porch lights", "the lamp and fan in the den"."""
    own = keys(noun.terms)
    if not own:
        return noun
    if own in index.places and first.tails and noun is not first:
        return replace(first, words=noun.words, whole=(), tails=(noun.terms,), guessed=noun.guessed)
    headless = own[-1] not in kinds() or own in index.places
    shared = _last_kind(last)
    if (
        headless
        and shared
        and noun is not last
        and (own in index.places or own not in index.by_name)
    ):
        extended = (*noun.head, shared)
        if own in index.places or set.intersection(*(_covered(t.key, index) for t in extended)):
            noun = replace(noun, whole=extended, head=extended, every=noun.every or first.every)
    if not noun.tails and last.tails and own[-1] in kinds() and len(own) == 1:
        return replace(noun, whole=(), tails=last.tails)
    if len(own) == 1 and own[0] in kinds() and noun is not first:
        # "The kitchen lights and fan"
        for start, end in index.find_places(keys(first.head)):
            if noun.words[0] not in ARTICLES and not noun.every:
                return replace(
                    noun, whole=(*first.head[start:end], *noun.head), tails=(first.head[start:end],)
                )
    return noun


def _last_kind(noun: Target) -> Term | None:
    return noun.head[-1] if len(noun.head) > 1 and noun.head[-1].key in kinds() else None


def _covered(word: str, index: Index) -> set[str]:
    if word in kinds():
        return set(index.of_kind(word, 2))
    return {*index.with_word(word), *index.inside(index.areas_with_word(word))}


def read_noun(words: Words, index: Index) -> Target:
    """Read a phrase that names one thing or one set."""
    said = words = tuple(word for word in words if word != COMMA)
    whole, guessed = respell(terms([word for word in words if word not in ARTICLES]), index)
    if table("words.pronouns").whole(words) or table("words.plural_pronouns").whole(words):
        return Target(said, pronoun=True)
    words, state = _take_state(words)
    words, everywhere = _take(words, "words.everywhere")
    words, here = _take(words, "words.here")
    words, there = _take(words, "words.there")
    start = table("words.everything").skip(words)
    everything = start > 0 and _at_boundary(words, start, index)
    if not everything:
        start = table("words.every").skip(words)
    if words[:1] == ("it",) and (len(words) == 1 or _at_boundary(words, 1, index)):
        start = 1  # "Make it warmer in the study"
    one_of = words[:1] == ("either",) or (words[:1] == ("any",) and not terms(words)[-1].plural)
    every = everywhere or (start > 0 and words[0] != "it" and not one_of)
    parts = _segments(words[start:])
    noun = Target(said, whole, (), (), every, everything, False, here, there, state, guessed)
    noun = replace(noun, mine=said[:1] == ("my",))
    if parts is None:
        return replace(noun, grammatical=False)
    head, *tails = (respell(terms(part), index)[0] for part in parts)
    if any(map(_may_be_a_time, tails)) and not all(keys(tail) in index.places for tail in tails):
        return replace(noun, grammatical=False)
    if everywhere and not head:
        noun = replace(noun, everything=True)
    return replace(noun, head=head, tails=tuple(tails), every=every or everything)


def _at_boundary(words: Words, position: int, index: Index) -> bool:
    rest = words[position:]
    after_all = words[:position] == ("all",)
    if not rest or (table("words.prepositions").skip(rest) and rest[0] != "of"):
        return True
    return not after_all and keys(terms(rest)) in index.places


def _take(words: Words, path: str) -> tuple[Words, bool]:
    """Remove a phrase that may stand anywhere."""
    phrases = table(path)
    for start in range(len(words)):
        if (end := phrases.skip(words, start)) > start:
            if words[start] == "the" and start > 0 and words[start - 1] in ("of", "for"):
                start -= 1
            return words[:start] + words[end:], True
    return words, False


def _take_state(words: Words) -> tuple[Words, str | None]:
    for start in range(1, len(words) - 2):
        if words[start] in ("that", "which") and words[start + 1] in ("is", "are"):
            end = start + 2 + (words[start + 2] in ("still", "currently"))
            if end < len(words) and words[end] in _STATE_FILTERS:
                return words[:start] + words[end + 1 :], words[end]
    return words, None


def _segments(words: Words) -> list[Words] | None:
    """Split at prepositions and drop each part's determiner. None if a word is out of place."""
    prepositions, determiners = table("words.prepositions"), table("words.determiners")
    parts: list[list[str]] = [[]]
    position = determiners.skip(words)
    if position == len(words) > 0:
        return None
    while position < len(words):
        if (end := prepositions.skip(words, position)) > position:
            parts.append([])
            position = determiners.skip(words, table("words.every").skip(words, end))
        elif words[position] in determiners.words and len(words[position]) > 1:
            return None
        else:
            parts[-1].append(words[position])
            position += 1
    return None if not all(parts[1:]) else [tuple(part) for part in parts]


def _may_be_a_time(tail: tuple[Term, ...]) -> bool:
    """Tell "at 7" and "in the morning" from a place, though a lamp may be called either."""
    words = keys(tail)
    return words[0][0].isdigit() or bool(guards_in(words))
