"""Keep what looks like a tool's call or its result out of a reply. Small models echo both."""

import re

_OPENING = re.compile(r"""(```\w*\s*)?(?:\[\s*)?\{\s*["']""")
_MAY_OPEN = re.compile(r"(?:`{1,3}\w{0,12}\s{0,9})?(?:\[\s{0,9})?(?:\{\s{0,20})?\Z")
_PART = re.compile(r""""(?:[^"\\]|\\.)*+"?|[\[\]{}]""", re.DOTALL)
_OF_A_TOOL = re.compile(
    r"""\A[^{]*\{\s*["'](?:result|error|success|untrusted|tool_calls?|function|entity_id)["']"""
    r"""|["'](?:arguments|parameters|args|action_input|service|receipts|entities)["']\s*:"""
)
CALL = re.compile(r"""(?:\A\W*|\bha)[a-z]*_\w+\((?:\w+=|["'{)])""")
"""A call as a program would write it. Inside a sentence, it may be code that was asked for."""
CODE = re.compile(r"""[{}]|\[\s*["'\]]|</?\w+[ =>]|\w\(\w+=|\b[a-z]+_\w+\(|\bha_\w|Action Input:""")
"""What has no place in speech."""


class DataFilter:
    """Holds back each JSON object of a stream until it can be judged as a whole."""

    def __init__(self, *, spoken: bool) -> None:
        """Nobody wants to hear any JSON. In writing, only a tool's is left out."""
        self.dropped = False
        self._spoken = spoken
        self._held = ""
        self._inside = False
        self._fences = 0

    def feed(self, text: str, *, last: bool = False) -> str:
        """Take more text, and return what may be said."""
        self._held += text
        if self._inside and not last and not re.search(r"[\]}`]", text):
            return ""
        said = ""
        while opening := _OPENING.search(self._held):
            said += self._pass(opening.start())
            end = _end(self._held, fenced=bool(opening[1]))
            self._inside = end is None and not last
            if self._inside:
                return said
            block = self._held[:end]
            in_code = self._fences % 2
            if self._spoken or (not in_code and _OF_A_TOOL.search(block)):
                self._held, self.dropped = self._held[len(block) :], True
            else:
                said += self._pass(len(block))
        waiting = None if last else _MAY_OPEN.search(self._held, max(0, len(self._held) - 60))
        return said + self._pass(waiting.start() if waiting else len(self._held))

    def _pass(self, length: int) -> str:
        text, self._held = self._held[:length], self._held[length:]
        self._fences += text.count("```")
        return text


def _end(text: str, *, fenced: bool) -> int | None:
    """Return where the value at the start of a text ends, with its closing fence."""
    depth = 0
    for part in _PART.finditer(text):
        depth += (part[0] in "[{") - (part[0] in "]}")
        if depth == 0:
            fence = text.find("```", part.end())
            return part.end() if not fenced else fence + 3 if fence >= 0 else None
    return None
