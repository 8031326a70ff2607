"""Cut a sentence into the questions that it holds, apart from asides and remarks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hestia.reflex.english.courtesy import cores, without_edges, without_fillers
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.lexicon import table
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, as_text

MAX_QUESTIONS = 3
_OWN = frozenset({"time", "day", "anything", "something", "who"})
"""With one of these, a question has a subject of its own."""


@dataclass(frozen=True, slots=True)
class Asked:
    """One question of a sentence."""

    words: Words
    more: Words = ()
    """What goes on to ask about the same thing: "and how long is it?"."""
    remarks: Words = ()
    """What the speaker said beside it: "the study feels cold"."""
    aside: bool = False
    """Whether words on how to answer followed it."""


def phrases_in(path: str, words: Words) -> list[str]:
    """Return the meaning of each phrase of a table in some words. ^ and $ are their ends."""
    marked, phrases = ("^", *words, "$"), table(path)
    return [meaning for n in range(len(marked)) for _, meaning in phrases.at(marked, n)]


def words_of(*paths: str) -> frozenset[str]:
    """Return the words that name no subject, and those of some tables."""
    names = ("errands.plain.words", "topics.hollow", *paths)
    return frozenset().union(*(table(name).words for name in names))


def questions_in(view: Hearing) -> list[Asked]:
    """Return a sentence's questions. One that also gives an order has none."""
    found: list[Asked] = []
    remarks: Words = ()
    clauses = list(_clauses(without_fillers(view.sentence.words, view.index.vocabulary)))
    for clause in clauses:
        present = not {"is", "are", "have", "has", "will", "was", "need"}.isdisjoint(clause)
        if phrases_in("topics.errands", clause) or ("if" in clause[2:4] and not present):
            return []
        opens, named = _opens(clause), not view.index.vocabulary.isdisjoint(clause)
        manner = not (opens or named or table("topics.manner").words.isdisjoint(clause))
        if manner or table("topics.asides").skip((*clause, "$")) or _is_a_tag(clause):
            found[-1:] = [replace(each, aside=True) for each in found[-1:]]
            continue
        checks = clause[0] in ("i", "we") and table("topics.tags").ending(clause) < len(clause)
        if not (opens or checks) and any(map(_orders, (clause, clause[2:] * (clause[0] == "if")))):
            return []
        if found and table("topics.joints").skip(clause):
            found[-1] = replace(found[-1], words=found[-1].words + clause)
        elif opens and found and set(clause) <= words_of() and _OWN.isdisjoint(clause):
            found[-1] = replace(found[-1], more=found[-1].more + clause)
        elif opens:
            spares = table("words.exceptions").skip(remarks) > 0
            found.append(Asked(clause + remarks * spares))
            remarks *= not spares
        else:
            remarks += clause
    tagged = any(table("topics.tags").ending(each) < len(each) for each in clauses)
    if remarks and not found and (view.sentence.asks or tagged or _is_a_choice(remarks)):
        # "The porch light is off, is it?" has no opening word, and gets no yes or no.
        return [Asked((), remarks[: table("topics.tags").ending(remarks)])]
    return [replace(each, remarks=remarks) for each in found] * (len(found) <= MAX_QUESTIONS)


def _clauses(words: Words) -> Iterator[Words]:
    for text in as_text(words).split(f" {COMMA} "):
        part, start = tuple(text.split()), 0
        cuts = [n for n, word in enumerate(part) if word in ("and", "but", "so", "then")]
        cuts = [n for n in cuts if n and (_opens(part[n + 1 :]) or _orders(part[n:]))]
        if not (cuts or _opens(part)):  # Speech has no comma in "I am off is the door locked".
            cuts = [n for n in range(2, len(part)) if table("topics.inverted").skip(part, n) > n][
                :1
            ]
        if max(cuts, default=1) < (how := table("topics.how").ending(part)) < len(part):
            cuts.append(how)
        for end in (*cuts, len(part)):
            clause, start = without_edges(part[start:end]), end + (part[end : end + 1] == ("but",))
            if clause and not table("commands.closers").whole(clause):
                yield clause


def _opens(words: Words) -> bool:
    if not words or table("questions.preambles").skip(words):
        return bool(words)
    tables = ("commands.question_words", "topics.openers")
    return any(table(name).skip(core.words) for core in cores(words)[:1] for name in tables)


def _orders(words: Words) -> bool:
    found = cores(words)[:1] if words else ()
    return any(
        starts_a_command(core.words) or core.words[0] in ("add", "remind", "cancel", "wake")
        for core in found
        if core.words[1:] and core.words[1] not in ("is", "are", "or", "still")
    )


def _is_a_tag(words: Words) -> bool:
    return table("topics.tags").whole(words) is not None


def _is_a_choice(words: Words) -> bool:
    return "or" in words[1:-1] and words[0] not in ("i", "we", "you")
