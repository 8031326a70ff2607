"""English sentences that pass on a message, to a person or to the speakers."""

from collections.abc import Iterator

from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Announce, Condition, Query, Target, Targets, Tell, Unread, Watch
from hestia.reflex.resolve.matching import place_of
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, bare_words, guards_in

MAX_NAMES_WORDS = 6
_NOBODY = frozenset(
    {"me", "us", "you", "it", "him", "her", "them", "the", "a", "my", "this", "time"}
)
_TO_HESTIA = (
    "thanks",
    "thank",
    "cheers",
    "ta",
    "will",
    "would",
    "could",
    "can",
    "hestia",
    "jarvis",
)
_UNSURE = ("in", "at", "on", "when", "if", "once", "whether", "about", "after", "before", "later")
"""A message does not begin so. It is a time, a condition, a room that is unknown, or a topic."""


def read_message(words: Words, view: Hearing) -> Announce | Tell | None:
    """Return the message in a clause, unless part of it may say when it is to be sent."""
    posted = not table("messages.people.elsewhere").words.isdisjoint(words)
    for name in ("tell",) if posted else ("announce", "everyone", "tell"):
        for slots in frames(f"messages.now.{name}", words):
            said = slots.get("message", ())
            head = words[: len(words) - len(said)]
            linked = head[-1] in ("that", "saying", COMMA)
            place = read_noun(slots["place"], view.index) if "place" in slots else None
            whom = _names(slots["whom"], words, view) if "whom" in slots else ()
            if whom is None or (place and not _is_a_place(place, head, said, view)):
                continue
            # "Tell Sam happy birthday tomorrow" is for tomorrow. "…we leave tomorrow" is for now.
            clause = head[-1] == "to" or not table("messages.later.clauses").words.isdisjoint(said)
            ours = not {"i", "we"}.isdisjoint(said)
            whole = linked or (clause and (ours or words[0] not in ("announce", "broadcast")))
            if said and not view.sentence.quoted and is_no_message(said, linked=linked):
                return None
            if said and _is_for_later(said, view, whole=whole, linked=linked):
                return None
            aloud = name == "announce" or (name == "everyone" and not view.people)
            return Announce(_text(slots, view), place) if aloud else Tell(whom, _text(slots, view))
    return None


def is_no_message(said: Words, *, linked: bool = False) -> bool:
    """Return whether the words only speak of a message, or take it back."""
    marked = ("^", *said, "$")
    hollow = not linked and table("messages.hollow.always").skip(marked) > 0
    return hollow or table("messages.hollow.retractions").occurs_in(marked[2:])


def _is_a_place(place: Target, head: Words, message: Words, view: Hearing) -> bool:
    """Return False for the room in "announce the kitchen is closed"."""
    if place.words[:1] == ("that",) or message[:1] in (("is",), ("are",)) or not place.words:
        return False
    if "that" in message and view.index.areas_with_word(message[0]) and "that" not in head:
        return False  # The room's name goes on, as "Camera da letto" does.
    marked = not {"in", "to", "on", "that", COMMA}.isdisjoint(head) or head[-1].endswith("stairs")
    return marked and place_of(place, view.index) is not None


def read_arrival(words: Words, view: Hearing) -> Iterator[Watch]:
    """Read "tell Sam when she gets home that dinner is in the oven"."""
    for slots in frames("messages.later.arrival", words):
        whom = _names(slots["whom"], words, view)
        if whom and len(whom) == 1 and "condition" not in guards_in(slots.get("message", ())):
            who = Query("whether", Targets((read_noun(slots["whom"], view.index),)))
            yield Watch(Condition("presence", who), Tell(whom, _text(slots, view)))
            return


def read_whereabouts(words: Words, view: Hearing) -> Iterator[Query | Unread]:
    """Read "where is Mum?" by any name of a person, and say so if they are hidden."""
    for slots in frames("messages.people.where", words):
        entity_id = view.people.get(verbatim(slots["whom"], view.sentence).casefold())
        if entity_id and entity_id not in view.index.names:
            yield Unread("that person is hidden", "watches.person_hidden", (entity_id,), sure=True)
        elif entity_id and words[0] != "is":
            person = Target(slots["whom"], names=(view.state(entity_id).name,), kinds=("person",))
            yield Query("where", Targets((person,)))


def _text(slots: Slots, view: Hearing) -> str:
    """Return a message as it was written. At a sentence's end, its "thanks" is part of it."""
    if not (words := slots.get("message")):
        return ""
    text, whole = verbatim(words, view.sentence), view.sentence.text
    rest = whole[whole.rfind(text) + len(text) :]
    closing = tuple(bare_words(rest))
    kept = table("commands.closers").whole(closing) and closing[0] not in _TO_HESTIA
    return f"{text}{rest.rstrip('.?! ') * bool(kept)}".strip("\"'“”")


def _names(said: Words, clause: Words, view: Hearing) -> tuple[str, ...] | None:
    """Return the people in "Sam and Ada". One unknown name counts if "that" or "to" follows it."""
    if len(said) > MAX_NAMES_WORDS:
        return None
    known = {" ".join(bare_words(name)): name for name in view.people}
    parts = [
        " ".join(bare_words(part)) for part in " ".join(said).replace(",", "and").split(" and ")
    ]
    if all(part in known for part in parts):
        first, second, *_ = (*clause[clause.index(said[-1]) + 1 :], "", "")
        longer = f"{parts[-1]} {first}" in known or (first in ("and", COMMA) and second in known)
        return None if longer else tuple(known[part] for part in parts)
    linked = clause[clause.index(said[0]) + 1 :][:1] in (("that",), ("to",))
    linked |= table("messages.people.kin").whole(said) is not None
    stranger = len(said) == 1 and said[0] not in _NOBODY | view.index.vocabulary
    return (verbatim(said, view.sentence),) if linked and stranger else None


def _is_for_later(said: Words, view: Hearing, *, whole: bool, linked: bool) -> bool:
    """In a `whole` sentence, such as "that we leave at six", the time is part of the message."""
    if view.sentence.quoted >= set(said):
        return False
    theirs, signs = table("messages.later.theirs"), ("if", "unless", "when", "whenever", "once")
    starts = [n for n, word in enumerate(said) if word in signs]
    conditional = any(theirs.skip(said, n) == n or "home" in said[n:] for n in starts)
    if conditional or (said[0] in _UNSURE and not linked):
        return True
    timed = restraint_in(verbatim(said, view.sentence), None) == "another time" or "tonight" in said
    return timed and (not whole or (said[0] in ("tomorrow", "tonight") and not linked))
