"""A linear model over words, pairs of words and stems. `evaluation/guesser` trains it."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

FILE = "weights.json"
SCALE = 20
"""Weights are stored as whole numbers, so many to one."""


def features(keys: Sequence[str]) -> list[str]:
    """Return what the model sees of some tokens. A stem lets "dimming" count as "dimmer" does."""
    pairs = (f"{a} {b}" for a, b in pairwise(("^", *keys, "$")))
    stems = (f"{key[:n]}-" for key in keys for n in (3, 5) if len(key) >= n and key[0] != "@")
    return list(dict.fromkeys(("", *keys, *pairs, *stems)))


def softmax(scores: Sequence[float]) -> list[float]:
    """Return scores as probabilities."""
    top = max(scores)
    powers = [math.exp(score - top) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


@dataclass(frozen=True, slots=True)
class Classifier:
    """Tells which request some tokens are."""

    usual: Mapping[str, frozenset[str]]
    """The words of each request's training sentences."""
    words: frozenset[str]
    weights: Mapping[str, str]
    """For each feature, `position:weight` for the requests that it bears on."""

    def classify(self, keys: Sequence[str]) -> tuple[str, float]:
        """Return the likeliest request, which may be `other`, and its probability."""
        scores = [0.0] * len(self.usual)
        for feature in features(keys):
            for entry in self.weights.get(feature, "").split():
                position, weight = map(int, entry.split(":"))
                scores[position] += weight / SCALE
        return max(zip(self.usual, softmax(scores), strict=True), key=lambda each: each[1])


@cache
def classifier() -> Classifier:
    """Return the model that is shipped."""
    saved = json.loads((files(__package__) / FILE).read_text("utf-8"))
    usual = {name: frozenset(words.split()) for name, words in saved["words"].items()}
    words = frozenset().union(*(each for name, each in usual.items() if name != "other"))
    return Classifier(usual, words, saved["weights"])
