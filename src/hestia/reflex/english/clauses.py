"""Where a sentence may be cut into clauses, and which of them only give a reason."""

from collections.abc import Iterator

from hestia.reflex.english.courtesy import without_edges
from hestia.reflex.english.frames import frames
from hestia.reflex.lexicon import table
from hestia.reflex.words import COMMA, Words

REASON_LINKS = ("because", "cause", "since", "so", "as")


def is_reason(words: Words) -> bool:
    """Return whether a clause only says why, in words that can hold no time and no condition."""
    start = table("commands.reasons.starts").skip(words)
    idioms, harmless = table("commands.reasons.idioms"), table("commands.reasons.words").words
    position = start
    while 0 < position < len(words):
        end = idioms.skip(words, position)
        if end == position and words[position] not in harmless:
            return False
        position = max(end, position + 1)
    if words[-1:] == ("to",):
        return False  # "I am going to, um, unlock the door" has only paused.
    # "I am on it" and "I can get it" take the job back.
    takes_over = words[0] in ("i", "we") and words[-1] in ("it", "that", "them")
    later = table("commands.reasons.later").occurs_in(words)
    return (
        start > 0 and not takes_over and not later and (len(words) > 1 or words[0] == "goodnight")
    )


def splits(words: Words) -> Iterator[tuple[Words, Words, Words]]:
    """Yield each way to cut the words in two, with what joins the parts."""
    joiners = table("commands.joiners")
    start = 1
    while start < len(words) - 1:
        end = start + (words[start] == COMMA and words[start + 1] in REASON_LINKS)
        if words[end] in REASON_LINKS and joiners.skip(words, end) == end:
            yield words[:start], words[end : end + 1], words[end + 1 :]
            end += 1
        else:
            while (further := joiners.skip(words, end)) > end:
                end = further
            if start < end < len(words):
                yield words[:start], words[start:end], words[end:]
        start = max(end, start + 1)


def without_reason(words: Words) -> Words | None:
    """Return what comes before a reason that no comma sets off, as in speech-to-text."""
    thanks = table("commands.closers").ending(words)
    if thanks > 1 and words[thanks - 1] == COMMA:
        words = words[: thanks - 1]
    # "The lamp I am using" describes the lamp.
    if words[-1] in ("using", "need", "want", "have", "watching", "reading", "on", "in", "by"):
        return None
    starts = (n for n in range(2, len(words) - 2) if words[n] in ("i", "we", "it", "she", "he"))
    return next((words[:n] for n in starts if is_reason(words[n:])), None)


def without_remark(words: Words) -> Words | None:
    """Return the command in "I am off to bed turn the lights off"."""
    if words[0] == "as":
        return None  # "As I am leaving" may be a time.
    endings = table("commands.reasons.endings").words
    starts = (n for n in range(2, len(words) - 1) if words[n - 1] in endings)
    commands = (n for n in starts if table("commands.reasons.sequels").skip(words, n) > n)
    return next((words[n:] for n in commands if is_reason(without_edges(words[:n]))), None)


def after_remark(remark: Words, command: Words) -> Iterator[Words]:
    """Yield the command after a harmless remark, which may say what its "it" stands for."""
    pronoun = next((n for n, word in enumerate(command) if word in ("it", "them", "that")), None)
    for slots in frames("commands.reasons.mentions", remark) if pronoun is not None else ():
        if pronoun is not None and ("why" not in slots or is_reason(("it", "is", *slots["why"]))):
            yield (*command[:pronoun], *slots["thing"], *command[pronoun + 1 :])
    if is_reason(remark):
        yield command
