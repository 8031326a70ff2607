"""Set aside what surrounds a request without changing it: greetings and politeness."""

import re
from dataclasses import dataclass

from hestia.number_words import SPELT
from hestia.reflex.lexicon import table
from hestia.reflex.words import COMMA, Words, read_sentence

_TAIL = r"(?:[ ,]+(?:please|thanks|thank you|for me|(?:will|would|could|can) you|hestia))*[ .!?,]*$"
_RETRACTED = (
    r"\b(never ?mind|no,? wait|wait,? no|actually,? (no|don.?t)|(scratch|cancel|forget) that)\b"
    r"|\b(actually,? make (it|that)|i mean)\b|, (no|sorry|actually),? (at|in|on|make|tomorrow)\b"
    rf"|\w (kidding|joking)\W*$|\w \w+ \w+,? no,? (at )?({SPELT}|\d+:\d\d)\W*$"
)


@dataclass(frozen=True, slots=True)
class Core:
    """A clause without its courtesies."""

    words: Words
    requested: bool = False
    """Whether it was put as a request, so that a question mark after it is no doubt."""
    inflected: bool = False
    """Whether its verb ends in -ing or -ed, as after "would you mind"."""
    intention: str | None = None
    """`wish`, `duty` or `query` after "I want to" or the like, which may not be a request."""
    hedged: bool = False
    """Whether the request may be a suggestion, or be meant for a person: "can someone"."""


def without_fillers(words: Words, names: frozenset[str]) -> Words:
    """Drop "please" and "um". The pauses around a hesitation do not end a clause."""
    hesitations, fillers = table("words.hesitations").words, table("words.fillers").words
    kept: list[str] = []
    hesitating = False
    for word in words:
        if word in hesitations and word not in names:
            hesitating = True
            if kept[-1:] == [COMMA]:
                kept.pop()
        elif word == COMMA and (hesitating or kept[-1:] in ([], [COMMA])):
            continue
        elif word == "please" and kept[-1:] == ["pretty"] and "pretty" not in names:
            kept.pop()
        elif kept[-1:] == [word] and word in table("words.stutters").words:
            hesitating = False
        elif word not in fillers or word in names:
            hesitating = False
            kept.append(word)
    return tuple(kept[: len(kept) - (kept[-1:] == [COMMA])])


def without_edges(words: Words) -> Words:
    """Drop greetings from the front, and thanks from the back."""
    openers, closers = table("commands.openers"), table("commands.closers")
    while len(words) > 1:
        start = 1 if words[0] == COMMA else openers.skip(words)
        end = len(words) - 1 if words[-1] == COMMA else closers.ending(words)
        if 0 < start < len(words):
            words = words[start:]
        elif 0 < end < len(words):
            words = words[:end]
        else:
            break
    return words


def cores(words: Words) -> list[Core]:
    """Return what may be the heart of a clause, the barest first. "Right" may begin a name."""
    bare = without_edges(words)
    found = [Core(bare, requested=words[-2:] in (("for", "me"), ("for", "us")))]
    hedged = False
    while (end := table("commands.requests").skip(found[0].words)) > 0:
        hedged = hedged or table("commands.hedges").skip(found[0].words) > 0
        found.insert(0, Core(without_edges(found[0].words[end:]), requested=True, hedged=hedged))
    for end, kind in table("commands.intentions").at(found[0].words):
        hedged = hedged or table("commands.hedges").skip(found[0].words) > 0
        rest = without_edges(found[0].words[end:])
        found.insert(0, Core(rest, requested=True, intention=kind, hedged=hedged))
    if (end := table("commands.requests_inflected").skip(bare)) > 0:
        hedged = table("commands.hedges").skip(bare) > 0
        inflected = Core(bare[end:], requested=True, inflected=True, hedged=hedged)
        found.insert(len(found) - 1, inflected)
    if words and words[0] in ("right", "first", "great", "quick", "well") and bare[0] != words[0]:
        found.insert(0, Core(words))
    return [core for core in found if core.words]


def plain(text: str, *, questions: bool = False) -> str | None:
    """Return a request without its courtesies, or None for a quotation or a question."""
    text = " ".join(text.replace("’", "'").split())
    sentence = read_sentence(text)
    words, at, requested = sentence.words, 0, False
    skipped = [table(f"words.{name}") for name in ("fillers", "hesitations")]
    while at < len(words):
        if (end := table("commands.requests").skip(words, at)) > at:
            requested = True
        elif words[at] == COMMA:
            end = at + 1
        else:
            end = max(each.skip(words, at) for each in (*skipped, table("commands.openers")))
        if end in (at, len(words)):
            break
        at = end
    if not words or re.search("[\"“”„«»]|(?<!\\w)['‘]", sentence.text[: sentence.spans[at][0]]):
        return None
    rest = sentence.text[sentence.spans[at][0] :]
    tail = re.search(_TAIL, rest, re.IGNORECASE)
    assert tail is not None
    asked = "?" in tail[0] and not requested and not re.search(r"please|you", tail[0], re.I)
    if (asked and not questions) or re.search(_RETRACTED, rest, re.IGNORECASE):
        return None
    return rest[: tail.start()]
