"""`python -m evaluation.guesser` trains the guesser, and rewrites its weights in the package."""

import json
import random
import re
import tomllib
from collections import defaultdict
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from hestia.reflex.guess.classifier import FILE, SCALE, features, softmax
from hestia.reflex.words import keys, terms

SENTENCES = Path(__file__).parent / "sentences.toml"
PER_PATTERN = 100
PER_OTHER = 400
"""How many sentences are drawn from a request's pattern, and from one for all else."""
PASSES = 8
RATE = 0.6
DROPPED = 0.1
"""The share of features that each step leaves out, so that no one word decides."""
SMALLEST = 3
"""A stored weight below this is left out."""

Example = tuple[str, tuple[str, ...]]
_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def examples(chance: random.Random) -> list[Example]:
    """Return sentences drawn from each pattern, as the name of a request and its tokens."""
    source = tomllib.loads(SENTENCES.read_text("utf-8"))

    def pick(match: re.Match[str]) -> str:
        left_out = match[2] is not None and chance.random() < 0.5
        return "" if left_out else chance.choice((match[1] or match[2]).split("|"))

    found = []
    for name, patterns in source["requests"].items():
        for pattern in patterns * (PER_OTHER if name == "other" else PER_PATTERN):
            text = pattern.format(**source["parts"])
            while _CHOICE.search(text):
                text = _CHOICE.sub(pick, text)
            found.append((name, keys(terms(text.split()))))
    return found


def train() -> dict[str, object]:
    """Return a softmax regression, fitted by gradient descent from a fixed seed."""
    chance = random.Random(1)
    drawn = examples(chance)
    words: dict[str, set[str]] = defaultdict(set)
    for name, said in drawn:
        words[name].update(said)
    names = list(words)
    weights: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(names))
    for number in range(PASSES):
        chance.shuffle(drawn)
        for name, said in drawn:
            rows = [weights[each] for each in features(said) if chance.random() > DROPPED]
            odds = softmax([sum(column) for column in zip([0.0] * len(names), *rows, strict=True)])
            for position, likely in enumerate(odds):
                if abs(error := (names[position] == name) - likely) > 0.002:
                    for row in rows:
                        row[position] += error * RATE / (1 + number)
    whole = {key: [round(each * SCALE) for each in row] for key, row in sorted(weights.items())}
    kept = {
        key: " ".join(f"{n}:{each}" for n, each in enumerate(row) if abs(each) >= SMALLEST)
        for key, row in whole.items()
    }
    return {
        "sentences": sha256(SENTENCES.read_bytes()).hexdigest(),
        "words": {name: " ".join(sorted(each)) for name, each in words.items()},
        "weights": {key: row for key, row in kept.items() if row},
    }


if __name__ == "__main__":
    Path(str(files("hestia.reflex.guess") / FILE)).write_text(json.dumps(train(), indent=0) + "\n")
