"""Text from the web, a file, a command or another program: what is taken out of it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from hestia.config.tools import SHORTEST_SECRET
from hestia.logs import REDACTED, harmless

MAX_DEPTH = 32
MAX_PASSES = 4

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)")
_INVISIBLE = re.compile("[\u200b\u2060-\u2064\ufeff\U000e0000-\U000e007f]")
_TEMPLATE_TOKENS = re.compile(
    r"""<[|｜][^<>\s]{1,60}>|<[^<>\s]{1,60}[|｜]>
    | <</?SYS>> | </?s> | <(?:bos|eos|(?:start|end)_of_(?:turn|image))>
    | \[/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|AVAILABLE_TOOLS|THINK)\] | \[gMASK\]
    | </?(?:think|context|(?:\w{1,20}:)?tool_call|tool_response|arg_key|arg_value)>
    | <function[= ](?:name=)?"?[\w-]{1,64}"?> | </function> | \]~!?b\[ | \]~b\] | \[e~\[""",
    re.VERBOSE,
)
_CREDENTIALS = re.compile(
    r"""(\bbearer\s+ | authorization:\s*(?:basic|token)\s+
    | (?:key|token|secret|passw(?:or)?d)["']?\s?[=:]\s?["']?
    | --[\w-]{0,30}(?:key|token|secret|password)\s+["']?
    | \s(?:-u|--user)\s+["']?[^\s:]{1,100}:
    | ://[^\s/:@]{1,100}:(?=[^\s/@]+@)
    )[^\s"'&@]+""",
    re.VERBOSE | re.IGNORECASE,
)


def clean(text: str) -> str:
    """Return text without control characters, invisible ones, and chat templates' tokens."""
    text = _INVISIBLE.sub("", harmless(_ESCAPES.sub("", text)))
    # Taking one token out may close the gap in another.
    for _ in range(MAX_PASSES):
        text, count = _TEMPLATE_TOKENS.subn("", text)
        if not count:
            return text
    return re.sub(r"[<>\[\]]", " ", text)


def each_text(value: Any, change: Callable[[str], str], depth: int = MAX_DEPTH) -> Any:
    """Return JSON data with every string changed, keys included."""
    if value is None or isinstance(value, bool | int | float):
        return value
    if depth and isinstance(value, Mapping):
        return {change(str(k)): each_text(v, change, depth - 1) for k, v in value.items()}
    if depth and isinstance(value, list | tuple):
        return [each_text(item, change, depth - 1) for item in value]
    return change(str(value))


class Secrets:
    """The values that no result and no log line may hold."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._values: list[str] = []
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        """Take in more."""
        # A PIN would be given away by the gap that it left in a list of numbers.
        kept = {value for value in values if len(value) >= SHORTEST_SECRET and not value.isdigit()}
        self._values = sorted({*kept, *self._values}, key=len, reverse=True)

    def hide(self, text: str) -> str:
        """Return text without them."""
        for value in self._values:
            text = text.replace(value, REDACTED)
        return text

    def hide_likely(self, text: str) -> str:
        """Return text without them, and without anything else that looks like a credential."""
        return _CREDENTIALS.sub(rf"\1{REDACTED}", self.hide(text))
