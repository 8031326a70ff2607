"""`MEMORY.md` and `USER.md`, in Hermes's format and under its locks. These calls block."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from hestia.files import locked, read_saved, read_text, unix_lines, write_private
from hestia.memory.facts import Target
from hestia.memory.layout import read_facts

DELIMITER = "\n§\n"
PATHS = {Target.MEMORY: "memories/MEMORY.md", Target.USER: "memories/USER.md"}
"""Where each file lies in a home directory."""


def split(text: str) -> list[str]:
    """Return a file's entries, trimmed, without empty ones and repeats."""
    entries: list[list[str]] = [[]]
    for line in text.split("\n"):
        # An editor may leave spaces round the sign, or the sign on the first or last line.
        if line.strip() == "§":
            entries.append([])
        else:
            entries[-1].append(line)
    return list(dict.fromkeys(filter(None, ("\n".join(lines).strip() for lines in entries))))


def join(entries: Iterable[str]) -> str:
    """Return the text of a file."""
    return DELIMITER.join(entries)


def as_entry(text: str) -> str:
    """Return text in a form that reads back from a file as one entry, unchanged."""
    return "\n".join(split(unix_lines(text)))


def within(entries: Iterable[str], limit: int) -> list[str]:
    """Return the entries that fit a budget, in order. One that is too long is passed over."""
    kept = []
    used = -len(DELIMITER)
    for entry in entries:
        if used + len(DELIMITER) + len(entry) <= limit:
            used += len(DELIMITER) + len(entry)
            kept.append(entry)
    return kept


@dataclass(frozen=True, slots=True)
class MemoryFile:
    """One of the two files."""

    path: Path
    limit: int
    """The most characters that the joined entries may have."""

    def read(self) -> dict[str, list[str]]:
        """Return each fact, with its sentences. Writers replace the file, so this needs no lock."""
        return read_facts(read_text(self.path))

    def shown(self) -> list[str]:
        """Return the facts that every prompt holds."""
        text = read_text(self.path)
        facts = list(read_facts(text))
        return facts if self.holds(text) else within(facts, self.limit)

    def holds(self, text: str) -> bool:
        """Return whether a text of the file is within the budget."""
        return len(join(split(unix_lines(text)))) <= self.limit

    def text(self) -> str:
        """Return the text, with its own line ends."""
        return read_saved(self.path).text

    def revert(self, before: str, after: str) -> bool:
        """Take an edit back. Return False if the file has changed again since."""
        with locked(self.path):
            saved = read_saved(self.path)
            if saved.text == after:
                write_private(self.path, saved.mark + before.encode(saved.encoding))
        return saved.text == after

    def edit(self, change: Callable[[str], str]) -> bool:
        """Change the text, and save it as it was saved. Return False if it has no room for that."""
        with locked(self.path):
            saved = read_saved(self.path)
            text = change(saved.text)
            if len(text) > len(saved.text) and not self.holds(text):
                return False
            try:
                content = saved.mark + text.encode(saved.encoding)
            except UnicodeEncodeError:
                return False
            if text != saved.text:
                write_private(self.path, content)
        return True
