"""`routines.md`: a heading names a routine, and the list under it holds its steps."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hestia.reflex.english.routines import routine_key

ROUTINES_FILE = "routines.md"
MAX_NAME_CHARS = 60
MAX_STEPS = 30

_HEADING = re.compile(r"\s*#+\s*([^#\s].*)")
_STEP = re.compile(r"\s*(?:[-*+•–]|\d+[.)])\s*([^-\s].*)")
_OWNER = re.compile(r"\s*<!-- owner: (.+?) \| (.*) -->\s*")


@dataclass(frozen=True, slots=True)
class Routine:
    """A phrase, and the sentences that it stands for."""

    name: str
    steps: tuple[str, ...]
    """One may end in `@ Room`, and is then taken as if it were said there."""
    owner: str | None = None
    owner_name: str = ""


def read_routines(text: str) -> dict[str, Routine]:
    """Return the routines by their keys. Two headings with one name are one routine."""
    found: dict[str, Routine] = {}
    for name, lines in _sections(text):
        key = routine_key(name)
        steps = [" ".join(match[1].split()) for match in map(_STEP.fullmatch, lines) if match]
        owner = next(filter(None, map(_OWNER.fullmatch, lines)), None)
        if key and steps:
            earlier = found[key].steps if key in found else ()
            found[key] = Routine(name, (*earlier, *steps), *(owner.groups() if owner else ()))
    return found


def rewritten(text: str, name: str, routine: Routine | None) -> str:
    """Return the text with a routine in place of the one with a name. Notes under it stay."""
    new, kept = _lines(routine) if routine else [], []
    for heading, lines in _sections(text):
        if routine_key(heading) == routine_key(name) and any(map(_STEP.fullmatch, lines)):
            notes = [n for n in lines[1:] if not (_STEP.fullmatch(n) or _OWNER.fullmatch(n))]
            kept += [*new, *notes] if new or any(notes) else []
            new = []
        else:
            kept += lines
    return appended("\n".join(kept), [routine] if routine and new else [])


def appended(text: str, routines: Iterable[Routine]) -> str:
    """Return the text with more routines at its end."""
    parts = (text.strip("\n"), *("\n".join(_lines(each)) for each in routines))
    whole = "\n\n".join(filter(None, parts))
    return whole and f"{whole}\n"


def _lines(routine: Routine) -> list[str]:
    whose = " ".join(f"{routine.owner} | {routine.owner_name or '?'}".split())
    owner = [f"<!-- owner: {whose} -->"] if routine.owner else []
    return [f"## {routine.name}", *owner, *(f"- {step}" for step in routine.steps)]


def _sections(text: str) -> Iterator[tuple[str, list[str]]]:
    name, lines = "", list[str]()
    for line in text.split("\n"):
        if heading := _HEADING.fullmatch(line):
            yield name, lines
            name, lines = " ".join(heading[1].rstrip("# \t").split()), []
        lines.append(line)
    yield name, lines
