"""What a person's words give a model ground to change. Anything else needs their yes."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from hestia.agent.model.vocabulary import (
    SENTENCE_END,
    Vocabulary,
    devices_in,
    placed,
    plain,
    vocabulary_of,
)
from hestia.agent.turn import Turn
from hestia.home.house import domain_of
from hestia.models.types import Message
from hestia.reflex.index import Index
from hestia.reflex.language import yes_or_no

MAX_CHARS = 1000
MAX_UNNAMED = 3
"""How many devices a request may move that its words do not point to."""
MAX_ANSWER_WORDS = 4
BURGLAR_ALARMS = ("alarm_control_panel", "siren")

_NEEDS = {
    "light": ("light", "cover", "scene"),
    "air": ("climate", "fan", "cover", "humidifier", "water_heater"),
    "sound": ("media_player", "vacuum"),
}


class Grounds:
    """Thanks, a remark or a request for words give none. A loose request gives some."""

    def __init__(self, turn: Turn, history: Sequence[Message], index: Index | None) -> None:
        self.about_home = False
        """Whether the words point to a device, a need or an occasion."""
        self.ordered = False
        """Whether they hold a verb that works a device."""
        self.requested = False
        """Whether they ask for something to be done, though perhaps in words that are not known."""
        self._language = turn.request.origin.language or turn.language
        self._index = index
        self._entities: set[str] = set()
        self._domains: set[str] = set()
        self._unnamed: set[str] = set()
        self._anything = False
        self._about_a_clock = means_an_alarm_clock(turn.heard, self._language)
        text = turn.heard
        agreed = yes_or_no(text, turn.phrases.language)
        if agreed or (agreed is None and self._read(text)):
            self._read_answered(turn, history, agreed or len(text.split()) <= MAX_ANSWER_WORDS)

    def cover(self, entity_ids: Collection[str]) -> bool:
        """Return whether the words give ground to change these too, beside the earlier ones."""
        if self._about_a_clock and any(domain_of(key) in BURGLAR_ALARMS for key in entity_ids):
            return False
        self._unnamed.update(
            key
            for key in entity_ids
            if key not in self._entities and domain_of(key) not in self._domains
        )
        return self._anything or len(self._unnamed) <= (MAX_UNNAMED if self.requested else 0)

    def _read_answered(self, turn: Turn, history: Sequence[Message], is_answer: bool) -> None:
        """Take in what Hestia has just asked or offered, and the request that led to it."""
        last = {each["role"]: each["content"] for each in history}
        opening = turn.conversation.opening
        said = opening.text if opening else last.get("assistant") or turn.conversation.last_reply
        said = str(said)[-MAX_CHARS:]
        hedges = vocabulary_of(said, self._language)["hedges"]
        ends = [0, *(end.end() for end in SENTENCE_END.finditer(said)), len(said)]
        sentences = (said[start:end] for start, end in pairwise(ends))
        offers = [each for each in sentences if "?" in each or hedges.search(plain(each))]
        if offers and is_answer:
            ordered = self.ordered
            for text in (*offers, str(last.get("user", ""))):
                self._read(text)
            self._about_a_clock |= means_an_alarm_clock(str(last.get("user", "")), self._language)
            self.requested, self.ordered = True, ordered

    def _read(self, text: str) -> bool:
        """Take in some words. Returns False if they are only pleasantries, or ask for words."""
        vocabulary = vocabulary_of(text[:MAX_CHARS], self._language, request=True)
        clauses = [self._heart(each, vocabulary) for each in vocabulary.clauses(text[:MAX_CHARS])]
        clauses = [each for each in clauses if each and not _is_talk(each, vocabulary)]
        for clause in clauses:
            devices = devices_in(clause, vocabulary, self._index)
            rooms = placed(clause, self._index) if self._index else set()
            needs = vocabulary.found("needs", clause)
            self._entities.update(*devices or [rooms])
            self._domains.update(*(_NEEDS[need] for need in needs))
            self._anything |= bool(vocabulary["occasions"].search(clause))
            self.ordered |= bool(
                vocabulary["orders"].search(clause) if "orders" in vocabulary else devices
            )
            self.about_home |= bool(devices or rooms or needs or self._anything or self.ordered)
            remark = vocabulary["subjects"].match(clause) and not vocabulary["wishes"].search(
                clause
            )
            self.requested |= self.about_home or not remark or self._names_something(clause)
        return bool(clauses)

    def _heart(self, clause: str, vocabulary: Vocabulary) -> str:
        """Return a clause from its first telling word, or nothing for "the lamp looks lovely"."""
        rest, count = vocabulary["pleasantries"].subn("", clause)
        words = vocabulary["fillers"].sub("", rest).split()
        # "Cool the kitchen" and "better lighting" are requests.
        praises = (
            not words or vocabulary["subjects"].match(clause) or count > 1 or "thank" in clause
        )
        if count and praises and all(devices_in(word, vocabulary, self._index) for word in words):
            return ""
        opener = vocabulary["pleasantries"].match(clause)
        return clause[opener.end() :].strip() if opener else clause

    def _names_something(self, clause: str) -> bool:
        """Return whether a clause has a part of a name, as "it's coffee time" has."""
        words = (word for word in clause.split() if len(word) > 3)
        return self._index is not None and any(map(self._index.with_word, words))


def means_an_alarm_clock(text: str, language: str | None) -> bool:
    """Return whether "the alarm" in a text is the one that wakes somebody, and guards nothing."""
    words = plain(text[:MAX_CHARS])
    vocabulary = vocabulary_of(words, language, request=True)
    return bool(vocabulary["clocks"].search(words)) and not vocabulary["arming"].search(words)


def _is_talk(clause: str, vocabulary: Vocabulary) -> bool:
    bare = vocabulary["courtesies"].sub("", clause).strip()
    topic = vocabulary["topics"].search(clause) and not devices_in(clause, vocabulary, None)
    return bool(topic or vocabulary["talk"].match(bare)) and not vocabulary["outlets"].search(
        clause
    )
