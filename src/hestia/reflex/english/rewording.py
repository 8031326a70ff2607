"""Say a sentence in plainer ways, for when no parser has read it as it stands.

This serves every feature: each rewording goes through all the English parsers again.
"""

from collections.abc import Callable, Iterator
from itertools import groupby, islice

from hestia.home.colours import COLOURS
from hestia.number_words import read_number
from hestia.reflex.english.asides import is_a_statement, without_aside, without_chatter
from hestia.reflex.english.courtesy import cores, without_edges, without_fillers
from hestia.reflex.english.frames import Slots, frames
from hestia.reflex.english.messages import is_no_message
from hestia.reflex.english.repairs import fluent, names_a_time, reheard, repaired
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.index import Index, kinds
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Control
from hestia.reflex.view import Hearing
from hestia.reflex.words import (
    COMMA,
    QUERY,
    Sentence,
    Words,
    as_text,
    bare_words,
    guards_in,
    name_keys,
    terms,
)
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import read_loosely

MAX_REWORDINGS = 14
MAX_WORDS = 40
MAX_WORDS_BEFORE_NAME = 6
STEPS = 3
"""How many rules may follow one another."""


class _Said(str):
    """A word that knows its place in the sentence, so that a note keeps its spelling."""

    __slots__ = ("at",)
    at: int


def rewordings(view: Hearing) -> Iterator[str]:
    """Yield other texts that ask for the same, the closest first."""
    sentence, index = view.sentence, view.index
    if len(sentence.words) > MAX_WORDS:
        return
    said = tuple(map(_Said, sentence.words))
    for number, word in enumerate(said):
        word.at = number
    words = without_fillers(said, index.vocabulary)
    for each in islice(_drafts(words, view), MAX_REWORDINGS) if words else ():
        yield _text(each, sentence)


def _drafts(words: Words, view: Hearing) -> Iterator[Words]:
    sentence, index = view.sentence, view.index
    mark = (QUERY,) * sentence.asks
    smooth = fluent(words, index)
    heard = reheard(smooth, index)
    # What is quoted is somebody else's, or an answer that is asked for: only the rules look at it.
    mended = [] if sentence.quoted else [smooth, heard, *repaired(heard, index)]
    mended += [without_chatter(heard)] if mended and heard else []
    seen = {(words if sentence.quoted else sentence.words) + mark}
    drafts = [each + mark for each in dict.fromkeys([words, *mended]) if each]
    for _ in range(STEPS + 1):
        for each in drafts:
            if each not in seen:
                seen.add(each)
                yield each
        drafts = [new for old in drafts[:MAX_REWORDINGS] for new in _plainer(old, view)]
        drafts = [each for each in dict.fromkeys(drafts) if each not in seen]


def _plainer(words: Words, view: Hearing) -> Iterator[Words]:
    sentence, index = view.sentence, view.index
    asks = words[-1] == QUERY
    words = words[: len(words) - asks]
    if not words:
        return
    if (swapped := _swapped(words, index)) != words and not sentence.quoted:
        yield swapped + (QUERY,) * asks
    if (named := _by_name(words, view)) and not sentence.quoted:
        yield named + (QUERY,) * asks
    plain = [core for core in cores(words) if not (core.hedged or core.intention or core.inflected)]
    forms = {without_edges(words): False} | {core.words: core.requested for core in plain[:1]}
    for name, rule in data("rewordings.rules").items():
        for form, requested in forms.items() if rule.get("asks") or not sentence.quoted else ():
            fitting = (
                slots
                for slots in frames(f"rewordings.rules.{name}.says", form)
                if all(_fits(slot, part, index) for slot, part in slots.items())
            )
            mark = (QUERY,) * (rule.get("asks") or (asks and not (requested or rule.get("polite"))))
            for slots in islice(fitting, rule.get("ways", 1)):
                yield from (_filled(template, slots) + mark for template in rule["means"])
    if not sentence.quoted:
        yield from _spelt_out({words: False} | forms, view, asks=sentence.text.endswith(QUERY))
        for rest in without_aside(words, index):
            yield without_chatter(rest) + (QUERY,) * asks


def _spelt_out(forms: dict[Words, bool], view: Hearing, *, asks: bool) -> Iterator[Words]:
    """Yield the whole sentence for a clipped one. What is left out may come from the last turn."""
    topics = _topics(view)
    known = {"subject": tuple(view.state(key).name for key in view.subjects[:1])}
    for section, entries in data("shorthand.after").items():
        for meant in entries if not topics.isdisjoint(section.split()) else ():
            for form, requested in forms.items():
                if asks and not (requested or meant.endswith(QUERY)):
                    continue
                for slots in frames(f"shorthand.after.{section}.{meant}", form):
                    if all(_fits(slot, part, view.index) for slot, part in slots.items()):
                        yield from (
                            _filled(each, {**known, **slots}) for each in meant.split(" | ")
                        )
                        break


def _topics(view: Hearing) -> set[str]:
    """Return what the last turn was about, by the names that `shorthand.toml` has for it."""
    gist = view.context.gist
    kind = gist.order.op if isinstance(gist, Control) else getattr(gist, "kind", "")
    things = (thing.kind for thing in view.context.things)
    domains = (key.partition(".")[0] for key in view.subjects)
    return {"anything", type(gist).__name__, str(kind), *things, *domains}


def _filled(template: str, slots: Slots) -> Words:
    parts = (slots.get(p.strip("{}"), ()) if p[0] == "{" else (p,) for p in template.split())
    return tuple(word for part in parts for word in part)


def _swapped(words: Words, index: Index) -> Words:
    """Return the words with the usual one for each synonym that the house has no use for."""
    found: list[str] = []
    position = 0
    while position < len(words):
        end, usual = next(table("rewordings.synonyms").at(words, position), (position + 1, ""))
        named = all(term.key in index.vocabulary for term in terms(words[position:end]))
        found += usual.split() if usual and not named else words[position:end]
        position = end
    return tuple(found)


def _by_name(words: Words, view: Hearing) -> Words | None:
    """Return "is Ada home" for "is mummy home", if Mum is one of her names."""
    kin = table("messages.people.kin")
    for n, word in enumerate(words[:MAX_WORDS_BEFORE_NAME]):
        names = [word, *data("messages.people.kin").get(kin.whole([word]), ())]
        key = next(filter(None, map(view.people.get, names)), None)
        if key in view.index.names and key and words[n - 1] not in ("my", "your", "his", "her"):
            name = tuple(bare_words(view.state(key).name))
            return None if word in name else (*words[:n], *name, *words[n + 1 :])
    return None


def _is_a_time(words: Words, _: Index) -> bool:
    when = read_loosely(as_text(words))
    return bool(when and (when.delay_s is None or words[0] == "in"))


def _is_a_label(words: Words, _: Index) -> bool:
    plain = table("shorthand.no_labels").words.isdisjoint(words) and not guards_in(words)
    counted = any(read_number(words, n) for n in range(len(words)))
    return plain and len(words) <= 3 and not (counted or starts_a_command(words))


def _is_a_message(words: Words, _: Index) -> bool:
    whom = table("messages.hollow.workers").skip(words)
    return not (whom or is_no_message(words) or words[0] in ("if", "when", "later"))


def _is_a_title(words: Words, index: Index) -> bool:
    things = {*kinds(), *data("words.appliances"), *data("media.titles.no_music")}
    owned = words[0] in table("words.determiners").words
    return len(words) > 1 and not owned and things.isdisjoint(name_keys(words))


_SHAPES: dict[str, Callable[[Words, Index], bool]] = {
    "length": lambda words, _: read_duration(as_text(words)) is not None,
    "number": lambda words, _: (read_number(words, 0) or (0,))[0] == len(words),
    "moment": lambda words, _: table("shorthand.moments").skip(words) > 0,
    "room": lambda words, index: name_keys(words) in index.places,
    "time": _is_a_time,
    "message": _is_a_message,
    "label": _is_a_label,
    "title": _is_a_title,
    "statement": lambda words, _: is_a_statement(words) and not starts_a_command(words),
    "note": lambda words, _: not (names_a_time(words) or table("shorthand.no_notes").skip(words)),
}


def _fits(slot: str, words: Words, index: Index) -> bool:
    """Return whether some words are what a slot's name calls for."""
    if test := _SHAPES.get(slot := slot.rstrip("2")):
        return test(words, index)
    match slot:
        case "question":
            requested = table("commands.requests").skip(words) > 0
            return table("commands.question_words").skip(words) > 0 and not requested
        case "command":
            return any(starts_a_command(core.words) for core in cores(words))
        case "colour":
            return "".join(words) in COLOURS
        case "thing" | "other":
            named = index.vocabulary | table("rewordings.within_names").words
            return words[0] != "not" and named.issuperset(term.key for term in terms(words))
        case "reason":
            return not (guards_in(words) or names_a_time(words) or {"and", COMMA} & set(words))
    if (kind := data("rewordings.slots").get(slot)) is None:
        return COMMA not in (words[0], words[-1])
    has = table(f"rewordings.slots.{slot}.has").words
    others = set(words) - has
    allowed = "may" not in kind or others <= table(f"rewordings.slots.{slot}.may").words
    return allowed and not has.isdisjoint(words)


def _text(words: Words, sentence: Sentence) -> str:
    """Join words. Those that stood together are as they were written, unless that splits "I'd"."""
    pieces: list[str] = []
    spans = [None, *sentence.spans, None]
    runs = groupby(enumerate(words), lambda p: p[1].at - p[0] if isinstance(p[1], _Said) else None)
    for shift, group in runs:
        numbers, run = zip(*group, strict=True)
        if shift is None:
            pieces += run
            continue
        start, end = numbers[0] + shift, numbers[-1] + shift + 1
        head = int(spans[start] == spans[start + 1])
        tail = int(spans[end] == spans[end + 1] and len(run) > head)
        whole = [sentence.verbatim(start + head, end - tail)] if len(run) > head + tail else []
        pieces += [*run[:head], *whole, *run[len(run) - tail :]]
    return " ".join(pieces).replace(" ,", ",").replace(" ?", "?")
