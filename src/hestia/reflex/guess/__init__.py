"""Guess at an English sentence that no parser has read. A guess is a plainer sentence."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from hestia.reflex.english.courtesy import cores, without_fillers
from hestia.reflex.english.repairs import fluent, reheard
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.english.talk import is_talk
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.guess.classifier import classifier
from hestia.reflex.guess.filling import sentences_for
from hestia.reflex.guess.tokens import NAME, NUMBER, PLACE, WHEN, Token, tokens_of
from hestia.reflex.index import Index
from hestia.reflex.lexicon import known_words, table
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Sentence, Words, guards_in, stem

MAX_WORDS = 25
OFFERED = 0.6
SURE = 0.85
"""How likely a request must be for a question, and for Hestia to go ahead."""
NEAR_NAME = 78
"""How like one of the house's words an unknown one must be, out of 100."""
_SUBJECTS = ("i", "we", "you", "he", "she", "they")
_CALLS = (("go",), ("turn",), ("put",), ("switch",), ("get",))


@dataclass(frozen=True, slots=True)
class Guess:
    """What a sentence may have asked for, in words that the grammar reads."""

    sentence: str
    asks: bool = False
    """Whether it is a question, and changes nothing."""
    sure: bool = False
    """Whether it is harmless, and so likely that there is no need to ask."""
    lasting: bool = True
    """Whether the same words would mean it again. With a time in them, they are not repeated."""


def guesses(view: Hearing) -> Iterator[Guess]:
    """Yield the guesses for a sentence, the likeliest first."""
    sentence, index = view.sentence, view.index
    if sentence.quoted or len(sentence.words) > MAX_WORDS:
        return
    words = reheard(fluent(without_fillers(sentence.words, index.vocabulary), index), index)
    if not (found := cores(words)) or found[0].intention == "duty" or is_talk(found[0]):
        return
    if (named := _with_near_names(found[0].words, index)) != found[0].words:
        yield Guess(" ".join(named), asks=not starts_a_command(named))
    said = next(core for core in found if not core.intention).words
    model = classifier()
    tokens = tokens_of(tuple(word for word in said if word != COMMA), index, model.words)
    name, odds = model.classify([token.key for token in tokens])
    request = requests().get(name)
    if request is None or odds < OFFERED or not _may_mean(request, tokens, sentence):
        return
    noun = _noun(request, tokens, index)
    if not any(each.at for each in noun) and _has_another_object(said, request):
        return
    usual = model.usual[name] - {NAME, PLACE}
    strange = [each for each in tokens if each.key not in usual and each not in noun]
    orders = request.get("asks") or _is_an_order(said, noun)
    if (orders or request.get("remarks")) and _may_pass_over(strange, request, tokens, noun):
        plain = len(strange) <= request.get("allows", 0)
        keys = {token.key for token in tokens}
        # After "porch light on", "make it less dim" is not for this room.
        leans = view.subjects and not noun and not keys.isdisjoint(("it", "that", "them", "this"))
        exact = NUMBER not in keys and not (WHEN in keys and "devices" in request)
        asks = bool(request.get("asks"))
        harmless = asks or (request.get("harmless") and exact and not leans)
        sure = bool(harmless and orders and plain and odds >= SURE)
        for text in sentences_for(request, tokens, noun):
            yield Guess(text, asks, sure, WHEN not in keys)


def _has_another_object(words: Words, request: Mapping[str, Any]) -> bool:
    """Return True for "light the fire", where only the verb speaks of the device."""
    own = (*request.get("needs", "").split(), "room", "house", "place")
    return "devices" in request and words[1:-1] == ("the",) and stem(words[-1]) not in own


def _is_an_order(words: Words, noun: list[Token]) -> bool:
    """Return False for a remark, a report, "stop turning it off" and "Sam, turn it off"."""
    idiom = table("commands.adjacent_idioms").skip(words) > 0
    if idiom or (words[0] == "stop" and any(word.endswith("ing") for word in words[1:2])):
        return False
    called = noun and noun[0].at == 0 and noun[0].key in (NAME, PLACE) and words[1:2] in _CALLS
    if called or (
        not starts_a_command(words)
        and any(word.endswith("ed") for word in words if word not in ("red", "bed"))
    ):
        return False
    if "too" in words[:-1]:
        return True  # "You are too loud"
    link = next((n for n, w in enumerate(words) if w in ("is", "are", "am") or "'" in w), None)
    if link is None or words[link - 1] in ("that", "which") or starts_a_command(words):
        return words[0] not in _SUBJECTS or starts_a_command(words)
    return any(starts_a_command(words[n:]) for n in range(link + 3, len(words) - 1))


def _may_pass_over(
    strange: list[Token], request: Mapping[str, Any], tokens: Sequence[Token], noun: list[Token]
) -> bool:
    """Return whether the words that a request does not explain can be done without."""
    if not strange:
        return True
    word, *others = strange
    # It may be for another request, as "remove" is in a question, or name another thing.
    if others or word.key in classifier().words:
        return False
    if request.get("asks"):
        return bool(request.get("allows")) and not any(each.at == word.at + 1 for each in noun)
    needs = request.get("needs", "").split()
    beside = any(abs(n.at - word.at) == 1 for n in tokens if n in noun or n.key in needs)
    leads = table("words.prepositions").words | table("words.determiners").words
    return word.at > 0 and len(tokens) > 4 and not beside and tokens[word.at - 1].key not in leads


@cache
def requests() -> Mapping[str, Mapping[str, Any]]:
    """Return what can be guessed. The file explains the fields."""
    return tomllib.loads((files(__name__) / "requests.toml").read_text("utf-8"))


def _with_near_names(words: Words, index: Index) -> Words:
    """Return the words with the house's own for each that is nearly one."""
    from rapidfuzz import fuzz, process

    def nearest(word: str) -> str:
        if len(word) < 4 or {word, stem(word)} & (known_words() | index.vocabulary):
            return word
        alike = [each for each in index.spellable if each[0] == word[0] and each not in word]
        found = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=NEAR_NAME)
        return found[0] if found else word

    return tuple(map(nearest, words))


def _may_mean(request: Mapping[str, Any], tokens: Sequence[Token], sentence: Sentence) -> bool:
    """Return False if a guess would drop a negation, a condition, a time or a number."""
    keys = [token.key for token in tokens]
    if "needs" in request and set(request["needs"].split()).isdisjoint(keys):
        return False
    if keys.count(WHEN) > ("when}" in request["says"][0]):
        return False
    amounts = [keys[n - 1] for n, key in enumerate(keys) if key == NUMBER]
    if amounts and not (amounts == ["to"] and "{amount}" in request["says"][0]):
        return False
    if request.get("asks"):
        return not (guards_in(keys) - set(request.get("despite", ())))
    excepts = table("words.exceptions").occurs_in(keys)
    held_back = restraint_in(sentence.text, None) not in (None, "another time")
    return not (held_back or excepts or guards_in(keys) - set(request.get("despite", ())))


def _noun(request: Mapping[str, Any], tokens: Sequence[Token], index: Index) -> list[Token]:
    """Return the words that are places, or in the name of a device that the request may be for."""
    pool = index.selected(*request.get("devices", "").split())
    small = table("words.prepositions").words | table("words.determiners").words
    kinds, never = (request.get(name, "").split() for name in ("kinds", "never"))
    return [
        token
        for token in tokens
        if pool and token.term not in small and token.term not in never and token.key != NUMBER
        if token.key == PLACE or pool & index.with_word(token.term) or token.term in kinds
    ]
