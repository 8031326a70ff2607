"""Tell whether a sentence shows that nothing should change now, even if it is not understood."""

import re
from functools import lru_cache

from hestia.reflex.english.courtesy import cores
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.language import ENGLISH, base_language, has_listed, listed
from hestia.reflex.lexicon import table
from hestia.reflex.words import COMMA, Words, as_text, fold, read_sentence
from hestia.wake.when.english import whens_in

MAX_CHARS = 1000


@lru_cache(maxsize=128)  # The reflex, the policy and the narrator all ask.
def restraint_in(text: str, language: str | None) -> str | None:
    """Return what holds a sentence back, such as "a negation". A model's write then needs a yes."""
    text = text[:MAX_CHARS]
    if base_language(language) != ENGLISH:
        return _in_another_language(text, language)
    words = read_sentence(text).words
    signs = table("commands.restraint")
    # "Why don't you…" and "if you don't mind" are only polite.
    clauses = [core.words for part in _parts(words, (COMMA,)) for core in cores(part)[:1]]
    clauses = [each for each in clauses if not table("commands.closers").whole(each)]
    if len(clauses) == 1 and clauses[0][0] in ("leave", "keep"):
        return "a wish to leave things as they are"
    for clause in clauses:
        for start in range(len(clause)):
            if found := next(signs.at(clause, start), None):
                return found[1]
    if _names_a_time(as_text(words).removesuffix(" please").removesuffix(" ,")):
        return "another time"
    parts = [core.words for part in _parts(words, (COMMA, "and")) for core in cores(part)[:1]]
    commands = [part for part in parts if starts_a_command(part)]
    asks = any(
        table("commands.question_words").skip(part) for part in parts if part not in commands
    )
    bare_query = text.rstrip().endswith("?") and len(parts) == 1 and not cores(words)[0].requested
    return "a question" if (asks or bare_query) and not commands else None


def _names_a_time(text: str) -> bool:
    """Return whether a sentence says when. "At 5 percent" and "the 7 am alarm" do not."""
    for start, end, when in whens_in(text):
        last, lead = end == len(text), text[:start].rstrip().rpartition(" ")[2]
        if when.clock and (lead == "by" or "at" in text[start:end].split()):
            if last or re.search(r"m\b|clock|:", text[start:end]):
                return True
        elif when.delay_s is not None or (last and when.part and when.days == 0 and lead != "for"):
            return True
    return False


def _parts(words: Words, separators: Words) -> list[Words]:
    cuts = [-1, *(n for n, word in enumerate(words) if word in separators), len(words)]
    return [part for n, cut in enumerate(cuts[1:]) if (part := words[cuts[n] + 1 : cut])]


def _in_another_language(text: str, language: str | None) -> str | None:
    words = re.findall(r"\w+", fold(text))
    if set(words) & set(listed(language, "negations")):
        return "a negation"
    from hestia.reflex.templates.times import is_for_later  # An English house needs no hassil.

    if is_for_later(text, language):
        return "another time"
    polite = has_listed(" ".join(words[:3]), language, "requests")
    return "a question" if text.rstrip().endswith(("?", "？", "؟")) and not polite else None
