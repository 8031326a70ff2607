"""Tell whether a sentence shows that nothing should change now, even if it is not understood."""

import re
from functools import lru_cache

from hestia.reflex.english.courtesy import cores
from hestia.reflex.english.verbs import starts_a_command
from hestia.reflex.language import ENGLISH, base_language, listed
from hestia.reflex.lexicon import data, table
from hestia.reflex.words import COMMA, Words, fold, read_sentence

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
    if re.search(data("commands.clock_time"), " ".join(words)):
        return "another time"
    parts = [core.words for part in _parts(words, (COMMA, "and")) for core in cores(part)[:1]]
    commands = [part for part in parts if starts_a_command(part)]
    asks = any(
        table("commands.question_words").skip(part) for part in parts if part not in commands
    )
    bare_query = text.rstrip().endswith("?") and len(parts) == 1 and not cores(words)[0].requested
    return "a question" if (asks or bare_query) and not commands else None


def _parts(words: Words, separators: Words) -> list[Words]:
    cuts = [-1, *(n for n, word in enumerate(words) if word in separators), len(words)]
    return [part for n, cut in enumerate(cuts[1:]) if (part := words[cuts[n] + 1 : cut])]


def _in_another_language(text: str, language: str | None) -> str | None:
    words = re.findall(r"\w+", fold(text))
    if set(words) & set(listed(language, "negations")):
        return "a negation"
    polite = set(words[:2]) & set(listed(language, "requests"))
    return "a question" if text.rstrip().endswith(("?", "？", "؟")) and not polite else None
