"""Keep reasoning and written-out tool calls from the text of a stream, as it arrives.

Text is held back only for as long as it could still turn out to be one of those.
"""

import re

from hestia.models import textcalls
from hestia.models.types import ToolCall

MAX_HELD_CHARS = 100_000

# Each step copies what is held, so long text goes in by slices. While more than a slice is held,
# it is read again only once it has grown by this share. Both keep the work linear.
_SLICE_CHARS = 4096
_GROWTH = 1 / 8

_THOUGHTS = {
    **{
        f"<{tag}>": f"</{tag}>" for tag in ("think", "thinking", "thought", "reasoning", "mm:think")
    },
    "[THINK]": "[/THINK]",
    "<|channel>thought": "<channel|>",
}
_CALLS = {
    "<tool_call>": "</tool_call>",
    "<tool_calls>": "</tool_calls>",
    "<TOOLCALL>": "</TOOLCALL>",
    "<function_calls>": "</function_calls>",
    "<function=": "</function>",
    "<function name=": "</function>|['\"]\\s*/>",
    "<minimax:tool_call>": "</minimax:tool_call>",
    "<|tool_calls_section_begin|>": r"<\|tool_calls_section_end\|>",
    "<|tool_call_begin|>": r"<\|tool_call_end\|>",
    "<｜DSML｜": "</｜DSML｜(?:tool|function)_calls>",
    "<｜tool▁calls▁begin｜>": "<｜tool▁calls▁end｜>",
    "[TOOL_CALLS]": "(?!)",
}
_RESULT = "<tool_response>"
_STRAYS = (*_THOUGHTS.values(), "</tool_call>", _RESULT, "</tool_response>")
_MARKS = (*_THOUGHTS, *_CALLS, *_STRAYS)
_FENCE = "```"
_NOTABLE = re.compile(r"[<\[\n]")
_OPENING_FENCE = re.compile(r"```[ \t]*([\w+-]*)\s*")
_CALL_FENCES = ("", "json", "tool", "tool_call")
_JSON_START = re.compile(
    r"""(?:\[\s*)?\{\s*["'](name|arguments|parameters|type|function|id|tool_calls)["']"""
)
_JSON_UNDECIDED = re.compile(r"""(?:\[\s*)?(?:\{\s*(?:["']\w{0,10})?)?""")


class ReasoningFilter:
    """Splits one answer into what may be shown, its reasoning and its calls."""

    def __init__(self, offered: textcalls.Offered, *, thinking: bool = False) -> None:
        self.calls: list[ToolCall] = []
        self.reasoning = ""
        self.unopened_thought = False
        """Whether a thought was closed that had not been opened."""
        self._offered = offered
        self._held = "\n"  # The start of the answer is the start of a line.
        self._unread = ""
        self._implied = False
        """Whether the line break that is held only stands for the end of a call."""
        self._shown = False
        self._closer: str | None = None
        self._presumed = thinking
        self._in_code = False
        self._ended = False
        self._out: list[str] = []

    def feed(self, text: str) -> str:
        """Take the next piece, and return what is now known to be plain text."""
        for start in range(0, len(text) or 1, _SLICE_CHARS):
            self._unread += text[start : start + _SLICE_CHARS]
            grown = len(self._unread) >= (len(self._held) - _SLICE_CHARS) * _GROWTH
            if grown or self._ended or self._presumed:
                self._held, self._unread = self._held + self._unread, ""
                while self._held and self._step():
                    pass
        out, self._out = "".join(self._out), []
        if not self._shown:
            out = out.lstrip()
            self._shown = bool(out)
        return out

    def expect_no_thought(self) -> None:
        """Stop holding text back for the end of a thought."""
        self._presumed = False

    def close(self, *, cut_off: bool = False) -> str:
        """Return the text that was still held, unless it is a thought that was cut off."""
        self._ended = True
        if cut_off and self._presumed:
            self.reasoning, self._held = self._held, ""
        return self.feed("")

    def _step(self) -> bool:
        """Settle the start of what is held. Returns False if that takes more text."""
        if self._implied and len(self._held) > 1:
            self._implied = False
            self._held = self._held[self._held[1] == "\n" :]
        if self._presumed:
            return self._presumed_thought()
        if self._closer:
            return self._thought(self._closer)
        found = _NOTABLE.search(self._held)
        if found is None or found.start():
            return self._show(found.start() if found else len(self._held))
        return self._line() if self._held[0] == "\n" else self._mark()

    def _show(self, length: int) -> bool:
        self._out.append(self._held[:length])
        self._held = self._held[length:]
        return True

    def _hide(self, length: int, calls: list[ToolCall]) -> bool:
        self.calls += calls
        self._held, self._implied = f"\n{self._held[length:]}", True
        return True

    def _may_wait(self) -> bool:
        return not self._ended and len(self._held) < MAX_HELD_CHARS

    def _presumed_thought(self) -> bool:
        closers = [each for each in _THOUGHTS.values() if each in self._held]
        closer = min(closers, key=self._held.index, default=None)
        if closer is None and self._may_wait():
            return False
        self._presumed, self._closer = False, closer
        self.unopened_thought = closer is not None
        return True

    def _thought(self, closer: str) -> bool:
        thought, closed, rest = self._held.partition(closer)
        if not closed:
            keep = 0 if self._ended else min(len(closer), len(thought))
            thought, rest = thought[: len(thought) - keep], thought[len(thought) - keep :]
        else:
            self._closer = None
            rest = rest if self._shown or "".join(self._out).strip() else f"\n{rest}"
        self.reasoning += thought
        self._held = rest
        return bool(closed)

    def _mark(self, start: int = 0) -> bool:
        text = self._held[start:]
        mark = None if self._in_code else next(filter(text.startswith, _MARKS), None)
        if mark is None:
            begun = not self._in_code and any(each.startswith(text) for each in _MARKS)
            return False if begun and not self._ended else self._show(start or 1)
        if mark in _CALLS:
            end = textcalls.find_end(_CALLS[mark], text, len(mark), final=self._ended)
            if end is None and not self._ended:
                return False
            block = text[: end.end()] if end else text
            calls = textcalls.from_markup(block, self._offered, closed=end is not None)
            return self._hide(start + len(block), calls)
        self._held = text[len(mark) :]
        if mark in _THOUGHTS:
            self._closer = _THOUGHTS[mark]
            self._out.append("\n" * bool(start))
        elif mark == _RESULT and self.calls:
            self._closer = "</tool_response>"  # It is making up the result of its own call.
        elif mark in _THOUGHTS.values():
            self.unopened_thought = True
            self.reasoning += "".join(self._out)
            self._out.clear()
        return True

    def _line(self) -> bool:
        """Settle a line break, and the way the next line begins."""
        text = self._held.lstrip()
        start = len(self._held) - len(text)
        if not text and self._ended:
            return self._hide_all() if self.calls else self._show(start)
        if len(text) < len(_FENCE) and _FENCE.startswith(text) and not self._ended:
            return False
        if text.startswith(_FENCE):
            return self._fence(start, text)
        if self._in_code or not text.startswith(("{", "[", "<")):
            return self._show(start)
        if self._offered and _JSON_START.match(text):
            return self._json(start, text)
        if self._offered and _JSON_UNDECIDED.fullmatch(text) and self._may_wait():
            return False
        return self._mark(start)

    def _hide_all(self) -> bool:
        self._held = ""
        return True

    def _json(self, start: int, text: str) -> bool:
        if found := textcalls.decode(text):
            calls = textcalls.from_json(found[0], self._offered)
            return self._hide(start + found[1], calls) if calls else self._show(start + found[1])
        if self._may_wait():
            return False
        calls = textcalls.broken(text, self._offered)
        return self._hide(len(self._held), calls) if calls else self._show(start + 1)

    def _fence(self, start: int, text: str) -> bool:
        opening = _OPENING_FENCE.match(text)
        if opening and self._offered and not self._in_code:
            label, inside = opening[1].lower(), opening.end()
            if inside == len(text) and self._may_wait():
                return False
            if label in _CALL_FENCES and text.startswith(("{", "[", "<"), inside):
                end = textcalls.find_end(_FENCE, text, inside, final=not self._may_wait())
                if end is None and self._may_wait():
                    return False
                body = text[inside : end.start() if end else None].strip()
                if calls := self._fenced(label, body, end is not None):
                    return self._hide(start + (end.end() if end else len(text)), calls)
        self._in_code = not self._in_code
        return self._show(start + len(_FENCE))

    def _fenced(self, label: str, body: str, closed: bool) -> list[ToolCall]:
        if label == "tool_call" or body.startswith(tuple(_CALLS)):
            return textcalls.from_markup(body, self._offered, closed=closed)
        if found := textcalls.decode(body):
            if not textcalls.from_json(found[0], self._offered):
                return []
            return textcalls.from_markup(body, self._offered, closed=closed)
        return textcalls.broken(body, self._offered) if _JSON_START.match(body) else []
