"""Commands that depend on a present state: "if the window is open, turn off the heating"."""

from collections.abc import Iterator
from functools import cache, partial

from hestia.reflex.english.commands import Clause, Commands
from hestia.reflex.english.courtesy import without_edges
from hestia.reflex.english.questions import read_queries
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import If, Meaning
from hestia.reflex.resolve.subjects import find_subjects
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words

MAX_CUTS = 12


def read_conditionals(words: Words, view: Hearing) -> Iterator[Meaning]:
    """Yield each way to read a condition about the present. "If it opens" is none."""
    read = cache(partial(_command, view))
    for command, condition, wanted in _cuts(words):
        if not {"is", "are"} & set(condition) or _is_an_alarm(condition):
            continue
        of_those = wanted and condition[:2] == ("they", "are") and len(condition) <= 4
        if of_those and (those := read((*command, "that", *condition[1:]), view.subjects)):
            yield those.meaning
        for query in read_queries(condition, view.index, form="whether"):
            # "It" may point either way: "close it if the gate is open", "…the gate if it is open".
            found = None if query.is_about_it else find_subjects(query, view)
            if clause := read(command, found.ids if found else view.subjects):
                yield If(query, clause.meaning, wanted)


def _command(view: Hearing, words: Words, subjects: tuple[str, ...]) -> Clause | None:
    return Commands(view.about(subjects)).read(words)


def _is_an_alarm(condition: Words) -> bool:
    """Return whether a condition is a moment to watch for, as "the sensor is triggered" is."""
    events = table("watches.events")
    return events.whole(condition[events.ending(condition) :]) in ("triggered", "gone off")


def _cuts(words: Words) -> Iterator[tuple[Words, Words, bool]]:
    """Yield each possible command and condition, and the truth that lets the command run."""
    found = [n for n, word in enumerate(words) if word in ("if", "unless")]
    if len(found) != 1:
        return
    at = found[0]
    wanted = words[at] == "if"
    if at > 0 and words[:at] != ("only",):
        command = words[:at]
        while command and command[-1] in ("only", "but", COMMA):
            command = command[:-1]
        if command:
            yield command, without_edges(words[at + 1 :]), wanted
        return
    ends = range(at + 3, min(len(words) - 1, at + 3 + MAX_CUTS))
    for end in sorted(ends, key=lambda n: words[n] not in (COMMA, "then")):
        yield words[end:], words[at + 1 : end], wanted
