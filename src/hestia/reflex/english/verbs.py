"""What a command asks for, and the verbs that can open one."""

import re
from dataclasses import dataclass
from functools import cache

from hestia.reflex.lexicon import Table, data
from hestia.reflex.words import Words


@dataclass(frozen=True, slots=True)
class Verb:
    """An entry of `verbs` in `commands.toml`, which explains the fields."""

    op: str | None = None
    attribute: str | None = None
    kind: str | None = None
    only: str | None = None
    wish: bool = False
    word: str = ""
    beside: tuple[tuple[str, str], ...] = ()


def starts_a_command(words: Words) -> bool:
    """Return whether words open with a verb that may ask for a change."""
    telling = words[:2] in (("tell", "me"), ("tell", "us")) or words[:1] == ("have",)
    return verbs().skip(words) > 0 and not telling


def bare_verbs(words: Words) -> list[Words]:
    """Return the words with each verb that their first word may come from."""
    root = re.sub(r"(ing|ed)$", "", words[0]) if words and words[0].endswith(("ing", "ed")) else ""
    return [(base, *words[1:]) for base in (root, f"{root}e", root[:-1]) if root]


@cache
def verbs() -> Table[Verb]:
    """Return every verb by its words."""
    return Table(
        (
            pattern,
            Verb(
                **{key: raw.get(key) for key in ("op", "attribute", "kind", "only")},
                wish=raw.get("wish", False),
                word=pattern,
                beside=tuple(raw.get("with", {}).items()),
            ),
        )
        for raw in data("commands.verbs")
        for pattern in raw["words"]
    )
