"""Find the facts in a memory file, however it is laid out, and change one and no other byte."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

MAX_PARAGRAPH_CHARS = 1000
"""A longer one is read as its sentences, so that each can be recalled."""

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_BULLET = re.compile(r"\s*(?:[-*+•–>]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_HEADING = re.compile(r"(#{1,6})\s+(.*)|\*\*([^*]+)\*\*:?|(.{1,80}):")
_UNFINISHED = re.compile(r"(,|\b(a|an|and|at|by|for|from|is|of|or|the|to|with))$")
_RULER = re.compile(r"[\s:-]*\|[\s|:-]*-[\s|:-]*")
"""What stands between a table's header and its rows."""
# An abbreviation ends no sentence, and one that opens with "it" belongs to the one before.
_SENTENCE_END = re.compile(
    r"""(
    (?: (?<=[.!?]) (?<!\b\w\.) (?<!\b[A-Z][a-z]\.) (?<!\b(?:ca|no|vs)\.)
        (?<!\b(?:Mrs|etc|min|max|tel|bzw|usw)\.) (?<!\bincl\.) (?<!\bapprox\.) \s+
      | ;\s+ | <br\s?/?> | [\u2028\u2029\f] | (?<=[。！？]) (?=\w)
      | ,\s+ (?:and\s+)? (?=(?:the|my|our)(?:\s\w+){1,2}\s(?:is|are|go|goes|has|have)\b)
    ) (?![\s\d]|(?i:it|its|he|his|she|her|they|their|this|that|and|but|or|so)\b)
    )""",
    re.VERBOSE,
)
_WRAPPED_CHARS = 50
_TITLE, _BOLD, _LABEL, _COLUMNS, _ITEM = 1, 7, 8, 9, 10
"""How deep a line lies: Markdown's headings take 1 to 6, and each indent of an item adds one."""


@dataclass(slots=True)
class _Note:
    """A line, a list item, a table's row or a paragraph."""

    lines: range
    bullet: str
    body: str
    heading: str = ""
    row: bool = False
    """Whether it is a row of a table, which stands or goes whole."""

    def fact(self, words: str) -> str:
        """Return some of its words on one line, after its headings."""
        return self.heading + re.sub(r"\s*[\r\n]\s*", " ", words)

    @property
    def parts(self) -> list[str]:
        """Return its sentences, and between them what parts them."""
        return [self.body] if self.row else _SENTENCE_END.split(self.body)

    @property
    def sentences(self) -> list[str]:
        return [self.fact(each) for each in self.parts[::2] if each]

    def runs_on(self, line: str) -> bool:
        """Return whether a line is the rest of this note, which an editor has wrapped."""
        last = self.body.splitlines()[-1]
        if self.row or _BULLET.match(line):
            return False
        if any(map(_HEADING.fullmatch, (line.strip(), self.body))):
            return False
        if self.bullet.strip() and line[0] in " \t":
            return True
        mid_sentence = line[0].islower() and not self.body[0].islower() and last[-1] not in ".!?"
        return len(last) >= _WRAPPED_CHARS and bool(mid_sentence or _UNFINISHED.search(last))


def sentences(text: str) -> list[str]:
    """Return the parts of a text that can be forgotten one at a time."""
    return _SENTENCE_END.split(text)[::2]


def read_facts(text: str) -> dict[str, list[str]]:
    """Return each fact of a file, with its sentences."""
    facts: dict[str, list[str]] = {}
    for note in _notes(_LINE.findall(text)):
        if len(note.body) > MAX_PARAGRAPH_CHARS:
            facts |= {each: [each] for each in note.sentences}
        else:
            facts[note.fact(note.body)] = note.sentences
    return facts


def appended(text: str, fact: str) -> str:
    """Return a file's text with one more entry."""
    end = "\r\n" if "\r\n" in text else "\n"
    fact = fact.replace("\n", end)
    if not text.strip():
        return text + fact
    return f"{text}§{end}{fact}{end}" if text[-1] in "\r\n" else f"{text}{end}§{end}{fact}"


def edited(text: str, changes: Mapping[str, str]) -> str:
    """Return a file's text with facts or sentences reworded. An empty wording removes one."""
    lines: list[str] = _LINE.findall(text)
    result = list(lines)
    for note in _notes(lines):
        whole = note.fact(note.body) in changes
        parts = [note.body] if whole else note.parts
        body = ""
        for gap, old in zip(["", *parts[1::2]], parts[::2], strict=True):
            if new := changes.get(note.fact(old), old).removeprefix(note.heading):
                body += gap + new if body else new
        if any(note.fact(old) in changes for old in parts[::2]):
            last = lines[note.lines[-1]]
            result[note.lines.start : note.lines.stop] = [""] * len(note.lines)
            result[note.lines.start] = body and note.bullet + body + last[len(last.rstrip()) :]
    for entry in _entries(lines):
        if (
            "".join(lines[n] for n in entry).strip()
            and not "".join(result[n] for n in entry).strip()
        ):
            # The sign goes with its entry: the one before it, unless no entry is left there.
            first = not "".join(result[: entry.start]).strip()
            sign = entry.stop if first else entry.start - 1
            result[sign : sign + 1] = [""]
    after = "".join(result)
    return after if text.endswith(("\r", "\n")) else re.sub(r"(\r\n?|\n)\Z", "", after)


def _entries(lines: list[str]) -> Iterator[range]:
    """Yield the lines between Hermes's signs."""
    for is_sign, group in groupby(range(len(lines)), lambda n: lines[n].strip() == "§"):
        if not is_sign:
            numbers = list(group)
            yield range(numbers[0], numbers[-1] + 1)


def _notes(lines: list[str]) -> Iterator[_Note]:
    for entry in _entries(lines):
        written = [n for n in entry if lines[n].strip()]
        if len(written) == 1:  # As Hermes writes it: a fact, whatever it looks like.
            line = lines[number := written[0]]
            yield _Note(range(number, number + 1), line[: -len(line.lstrip())], line.strip())
        else:
            yield from _outline(lines, entry)


def _outline(lines: list[str], entry: range) -> Iterator[_Note]:
    """Yield the notes of Markdown or plain text, each with the headings that it stands under."""
    above: dict[int, str] = {}
    titled = sum(lines[number].startswith(("# ", "===")) for number in entry) == 1
    for note in _paragraphs(lines, entry):
        if not (note.bullet or lines[note.lines.start - 1].strip()):
            above.pop(_LABEL, None)  # A new paragraph ends the list that "Anna:" began.
        if not note.row:
            above.pop(_COLUMNS, None)
        depth, words = _depth(note, lines[note.lines.stop] if note.lines.stop in entry else "")
        above = {level: each for level, each in above.items() if level < depth}
        if depth >= _ITEM:
            # The file's title says nothing that a heading below it does not.
            names = list(above.values())[titled and _TITLE in above and len(above) > 1 :]
            note.heading = "".join(f"{name}: " for name in names)
            yield note
        if depth < _ITEM or (len(words) < _WRAPPED_CHARS and not note.row):
            above[depth] = words.strip(" #:.")


def _depth(note: _Note, below: str) -> tuple[int, str]:
    """Return how deep a heading or a note lies, and its words. `below` is the line after it."""
    if note.row and _RULER.fullmatch(below):
        return _COLUMNS, ", ".join(filter(None, map(str.strip, note.body.split("|"))))
    match = None if note.bullet.strip() or note.row else _HEADING.fullmatch(note.body)
    if match:
        depth = len(match[1]) if match[1] else _BOLD if match[3] else _LABEL
        return depth, match[2] or match[3] or match[4]
    indent = len(note.bullet) - len(note.bullet.lstrip())
    # Dashes of another length only part one note from the next.
    section = not note.bullet and below.strip() == "-" * len(note.body)
    depth = _TITLE if below.startswith("===") else _TITLE + 1 if section else _ITEM + indent
    return depth, " ".join(note.body.split())


def _paragraphs(lines: list[str], entry: range) -> list[_Note]:
    notes: list[_Note] = []
    row = False
    for number in entry:
        line = lines[number]
        header = number + 1 in entry and _RULER.fullmatch(lines[number + 1]) is not None
        row = "|" in line and (row or header or line.lstrip().startswith("|"))
        if not re.search(r"[^\s|:=*_`-]", line):  # It is blank, or a rule.
            continue
        if notes and not row and (last := notes[-1]).lines.stop == number and last.runs_on(line):
            last.lines = range(last.lines.start, number + 1)
            last.body = "".join(lines[last.lines.start : number + 1])[len(last.bullet) :].rstrip()
        else:
            body = line[bullet.end() if (bullet := _BULLET.match(line.rstrip())) else 0 :].strip()
            notes.append(
                _Note(range(number, number + 1), line.rstrip()[: -len(body)], body, row=row)
            )
    return notes
