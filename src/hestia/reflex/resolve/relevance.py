"""Guess which entities a sentence is about, for a model's prompt. A wrong guess costs nothing."""

import heapq
from collections.abc import Sequence, Set
from itertools import islice

from hestia.home.house import Area
from hestia.reflex.index import NOBODY, Index, kinds
from hestia.reflex.words import keys, read_sentence, terms

MAX_SCORED = 100
"""How many entities one word may put forward. A commoner word mostly ranks those of others."""

_NOISE = frozenset({"on", "in", "to", "of", "is", "it", "and", "at", "for", "a"})


def rank(
    text: str, index: Index, room: Area | None, recent: Sequence[str], limit: int
) -> list[str]:
    """Return the likeliest entities, the best first."""
    words = keys(terms(read_sentence(text).words))
    places = (index.places[words[start:end]] for start, end in index.find_places(words))
    placed = index.inside(NOBODY.union(*places))
    nearby = index.inside([room.id]) if room and not placed else NOBODY
    lately = {key for key in recent if key in index.names}
    # A word that few entities have says more than one that many have.
    signs: list[tuple[Set[str], float]] = [
        (ids, 1 + 1 / len(ids))
        for word in set(words) - _NOISE
        if (ids := index.of_kind(word, 1) if word in kinds() else index.with_word(word))
    ]
    signs += [(placed, 1.5), (lately, 1.5)]
    candidates = {key for ids, _ in signs for key in (*islice(ids, MAX_SCORED), *(ids & nearby))}
    signs.append((nearby, 0.5))
    return heapq.nsmallest(
        limit, candidates, key=lambda key: (-sum(w for ids, w in signs if key in ids), key)
    )


def alike(name: str, index: Index, room: Area | None) -> list[str]:
    """Return what there is of the kind and in the place of something that the house lacks."""
    words = keys(terms(read_sentence(name).words))
    places = (index.places[words[start:end]] for start, end in index.find_places(words))
    placed = index.inside(NOBODY.union(*places))
    kind = next((word for word in reversed(words) if word in kinds()), None)
    pool = index.of_kind(kind, 2) if kind else placed
    pool = pool & placed or pool
    ranked = (*rank(name, index, room, (), MAX_SCORED), *sorted(pool))
    return [key for key in dict.fromkeys(ranked) if key in pool]
