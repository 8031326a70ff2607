"""Read the name of a routine, and the sentences that teach, change or ask about one."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise

from hestia.reflex.english.courtesy import cores, without_edges, without_fillers
from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.english.verbs import bare_verbs, starts_a_command
from hestia.reflex.language import ENGLISH, base_language, yes_or_no
from hestia.reflex.lexicon import data, expand, table
from hestia.reflex.meaning import Candidate, Intent
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, bare_words, read_sentence, stem

OCCASIONS = ("good_night", "leaving", "good_morning", "arriving")
MAX_CHARS = 900
MAX_CLAUSES = 12
_MAX_NAME_WORDS = 8


def routine_key(name: str) -> str:
    """Return what "Good night!" and "goodnight" have in common."""
    return "".join(bare_words(" ".join(_bare(name))))


def _bare(name: str) -> Words:
    return without_edges(without_fillers(read_sentence(name[:MAX_CHARS]).words, frozenset()))


def routine_in(text: str, known: Collection[str]) -> str | None:
    """Return the key of the routine that a sentence asks to have run."""
    return routine_named(read_sentence(text[:MAX_CHARS]).words, known)


def routine_named(words: Words, known: Collection[str]) -> str | None:
    """Do the same for some words: a name alone, or "run" and a name."""
    if not known or not words:
        return None
    forms = (words, *(core.words for core in cores(words) if core.intention != "duty"))
    names = (*forms, *(slots["name"] for each in forms for slots in frames("routines.run", each)))
    return next((key for name in names if (key := routine_key(" ".join(name))) in known), None)


def is_reserved(name: str, language: str | None) -> bool:
    """Return whether a phrase is one that must always keep its meaning, such as "undo"."""
    words = _bare(name)
    own = (table(f"commands.talk.{each}") for each in ("undo", "take_back", "never_mind"))
    taken = any(each.whole(words) for each in (*own, table("routines.reserved")))
    return taken or yes_or_no(name, language) is not None


def occasion_of(name: str) -> str | None:
    """Return the occasion that a routine, a scene or a script is named for."""
    return _occasions().get(routine_key(name))


def clauses_of(text: str, conjunction: str) -> list[tuple[int, int]]:
    """Return where each part of a sentence begins and ends, between its joining words."""
    words = "|".join(map(re.escape, (*data("routines.joiners"), conjunction)))
    joints = re.finditer(rf"(?i)(?:\s*[,;.!](?=\s|$)|(?:^|\s+)(?:{words})(?=[\s,]))+\s*", text)
    edges = [0, *(n for joint in joints for n in joint.span()), len(text)]
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]


def before_verbs(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Cut the parts of a sentence again wherever a command seems to begin."""
    heard = read_sentence(text)
    cuts = [heard.spans[n][0] for n in range(len(heard.words)) if _is_command(heard.words[n:])]
    edges = ([start, *(cut for cut in cuts if start < cut < end), end] for start, end in spans)
    return [(a, len(text[:b].rstrip())) for each in edges for a, b in pairwise(each)]


def _is_command(words: Words) -> bool:
    return starts_a_command(words) and not {"the", "all", "my"}.isdisjoint(words[1:3])


def read_routines(view: Hearing) -> Iterator[Candidate]:
    """Yield what is plainly about a routine. It goes before any other reading."""
    sentence = view.sentence
    words = without_fillers(sentence.words, frozenset())
    if not words:
        return
    readings = cores(words)
    wonders = sentence.asks and not any(core.requested for core in readings)
    # "Movie time?" asks, but a routine may be called "what's up".
    means_it = not wonders or table("commands.question_words").skip(words)
    if means_it and not sentence.quoted and (key := routine_named(words, view.routines)):
        yield Candidate(Intent("run_routine", (("name", key),)))
    if base_language(view.origin.language) != ENGLISH or _cues().isdisjoint(words):
        return
    forms = dict.fromkeys((*(core.words for core in readings), without_edges(words), words))
    for name in data("routines.intents"):
        if not wonders or name in ("describe_routine", "list_routines"):
            for form in forms:
                fits = [s for s in frames(f"routines.intents.{name}", form) if _fits(name, s, view)]
                for slots in sorted(fits, key=lambda each: _unlikeliness(each, form, view)):
                    yield from (Candidate(Intent(name, each)) for each in _as_written(slots, view))


def read_occasion(words: Words, view: Hearing) -> Intent | None:
    """Read "good night" and "we're off", also as two sentences: "I'm off to bed, good night"."""
    if view.sentence.asks or view.sentence.quoted:
        return None
    said = " ".join(words).split(COMMA)
    found = {table("routines.occasions").whole(each) for each in (words, without_edges(words))}
    if not any(found) and len(said) > 1:
        parts = (tuple(each.split()) for each in said)
        asides = table("routines.asides")
        found = {table("routines.occasions").whole(p) or "" for p in parts if not asides.whole(p)}
    found.discard(None)
    return Intent(name) if len(found) == 1 and (name := found.pop()) else None


def _fits(intent: str, slots: Slots, view: Hearing) -> bool:
    """Return whether the name is a routine's, or the sentence itself says that it is one."""
    name = slots.get("name", ())
    known, words = routine_key(" ".join(name)) in view.routines, view.sentence.words
    teaches = not {"say", "says", "routine"}.isdisjoint(words)
    if intent == "teach_routine":
        if not (known or teaches) or words[0] in ("what", "why", "how"):
            return False
        runs_on = not view.sentence.quoted and (
            name[-1:] in (("and",), ("then",))
            or ("routine" in words and not {"that", "which"}.isdisjoint(name[1:]))
            or any(
                _is_command(name[n:])
                for n in range(1, len(name))
                if name[n - 1] not in ("to", "us")
            )
        )
        return len(name) <= _MAX_NAME_WORDS and not runs_on and COMMA not in (*name[:1], *name[-1:])
    if not intent.endswith("_routine"):
        return (
            COMMA not in name and "scene" not in name and not table("routines.no_names").skip(name)
        )
    if intent == "describe_routine" and words[-len(name) - 1 :] == ("say", *name):
        return True
    return not name or known or ("routine" in view.sentence.words and "routine" not in name)


def _unlikeliness(slots: Slots, words: Words, view: Hearing) -> tuple[bool, ...]:
    """Rank the places where a name may end. Speech has no comma after it."""
    name, steps = slots.get("name", ()), slots.get("steps", ())
    after = " ".join(words).partition(" ".join(name))[2].split()[:1] if name else []
    key = routine_key(" ".join(name))
    return (
        bool(view.sentence.quoted) and set(name) - {COMMA} != view.sentence.quoted - {COMMA},
        COMMA in name,
        key not in view.routines,
        after != [COMMA],
        key not in _occasions(),
        not starts_a_command(steps),
        name[:1] in (("a",), ("the",), ("my",), ("our",), ("called",), ("named",), ("one",)),
    )


def _as_written(slots: Slots, view: Hearing) -> Iterator[tuple[tuple[str, str], ...]]:
    """Yield the slots, first with the verbs of "that turns on…" or "closing…" made bare."""
    texts = {name: verbatim(words, view.sentence) for name, words in slots.items()}
    slot = "rule" if "rule" in texts else "steps"
    if steps := texts.get(slot):
        bare = steps
        verb_starts = [
            m.start() for m in re.finditer(r"\b\w+s (?:the|all|on|off|up|down)\b", steps)
        ]
        starts = {*verb_starts, *(start for start, _ in clauses_of(steps, "and"))}
        for start in sorted(starts, reverse=True):
            first, *rest = read_sentence(steps[start:]).words or ("",)
            roots = [*bare_verbs((first, *rest)), *((first[:-n], *rest) for n in (1, 2))]
            verbs = (root[0] for root in roots if starts_a_command(root))
            named = start in verb_starts and stem(first) in view.index.vocabulary - {"lock"}
            if first.endswith(("s", "ing")) and rest and not named and (verb := next(verbs, None)):
                bare = f"{bare[:start]}{verb}{bare[start + len(first) :]}"
        if bare != steps:
            yield tuple({**texts, slot: bare}.items())
    yield tuple(texts.items())


@cache
def _occasions() -> dict[str, str]:
    return {
        "".join(words).replace("'", ""): occasion
        for part in ("occasions", "names")
        for occasion, patterns in data(f"routines.{part}").items()
        for pattern in patterns
        for words in expand(pattern)
    }


@cache
def _cues() -> frozenset[str]:
    """Return words of which each sentence about a routine has one. Most commands have none."""
    return frozenset(data("routines.cues"))
