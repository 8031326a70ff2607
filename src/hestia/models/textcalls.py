"""Read tool calls that a model wrote into its text: as JSON, or in its family's own markup."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from hestia.logs import encodable
from hestia.models.answer import new_call_id
from hestia.models.types import ToolCall

Offered = Mapping[str, Mapping[str, Any]]
"""The parameters of each tool, by name."""
BROKEN = "{"
"""Stands for arguments that cannot be read, so that the model is told."""

_CALL_KEYS = {"name", "arguments", "parameters", "id", "type"}
_NAME = re.compile(r"""name(?<=["']name)["']\s*:\s*["']([^"']{1,128})["']""")
# Where a call begins, with its name: Qwen and Hermes-Lite; MiniMax and DeepSeek V4; Kimi;
# DeepSeek V3; Mistral; GLM.
_NAMED = re.compile(
    r"""<function(?:\s+name)?\s*=\s*["']?([\w.-]+)["']?"""
    r"""|<(?:｜DSML｜)?invoke\s+name="([\w.-]+)["]"""
    r"|<\|tool_call_begin\|>\s*(?:functions\.)?([\w.-]+)(?::\d+)?"
    r"|<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([\w.-]+)"
    r"|\[TOOL_CALLS\]\s*([\w.-]+)"
    r"|<tool_call>\s*([\w.-]+)"
)
_PARAMETER = re.compile(
    r"""<(?:｜DSML｜)?parameter(?:\s+name)?="?([\w.-]+)"?[^<>]{0,40}>(.*?)(?:</(?:｜DSML｜)?parameter>|(\Z))"""
    r"|<arg_key>([\w.-]+)</arg_key>\s*<arg_value>(.*?)(?:</arg_value>|(\Z))",
    re.DOTALL,
)
_TAG = re.compile(r"(?:</?[^<>]{0,40}>|\[TOOL_CALLS\]|```\w*)\s*")
_OPENING = re.compile(r"[{\[]")
_STRING = r'"(?:[^"\\]++|\\.?)*+(?:"|\Z)'
_BETWEEN_VALUES = re.compile(r"[, \n\t]*")
_DECODER = json.JSONDecoder(strict=False)


def decode(text: str, start: int = 0) -> tuple[Any, int] | None:
    """Return the JSON value that begins at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None


def find_end(closer: str, text: str, start: int, *, final: bool) -> re.Match[str] | None:
    """Find the pattern that ends a call. Inside a string of the call's JSON, it ends nothing."""
    first = re.compile(closer).search(text, start)
    if first is None or (opening := _OPENING.search(text, start, first.start())) is None:
        return first
    marks = re.compile(f"({closer})|{_STRING}", re.DOTALL).finditer(text, opening.start())
    outside = next((mark for mark in marks if mark[1]), None)
    if outside is None:
        return first if final else None
    # In broken JSON, there is no telling where the strings are.
    found = decode(text[opening.start() : outside.start()])
    return outside if found and opening.start() + found[1] > first.start() else first


def from_json(value: Any, offered: Offered | None) -> list[ToolCall]:
    """Return the calls that a value consists of. With `offered`, any other value is just data."""
    if isinstance(value, dict) and isinstance(value.get("tool_calls"), list):
        value = value["tool_calls"]
    calls = []
    for item in value if isinstance(value, list) else [value]:
        call = item.get("function", item) if isinstance(item, dict) else None
        if not isinstance(call, dict) or not isinstance(call.get("name"), str):
            return []
        if offered is not None and (call["name"] not in offered or set(call) - _CALL_KEYS):
            return []
        arguments = call.get("arguments", call.get("parameters"))
        if arguments is None:
            # Arguments beside the name are kept: without them, a call could reach further.
            arguments = {k: v for k, v in call.items() if k not in _CALL_KEYS}
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        calls.append(_call(call["name"], text or "{}"))
    return calls


def broken(text: str, offered: Offered) -> list[ToolCall]:
    """Return a call for JSON that names a tool and does not parse, so that the model is told."""
    name = _NAME.search(text)
    return [_call(name[1], BROKEN)] if name and name[1] in offered else []


def from_markup(text: str, offered: Offered, *, closed: bool) -> list[ToolCall]:
    """Return the calls in text that is marked as calls. One that cannot be read is broken."""
    start = len(text) - len(text.lstrip())
    while tag := _TAG.match(text, start):
        if _NAMED.match(text, start):
            break
        start = tag.end()
    text = text[start:]
    if text.startswith(("{", "[")) and not text.startswith("[TOOL_CALLS]"):
        calls = [call for value in _values(text) for call in from_json(value, None)]
    else:
        marks = list(_NAMED.finditer(text))
        ends = [mark.start() for mark in marks[1:]] + [len(text)] * bool(marks)
        calls = [
            _named(mark[mark.lastindex or 0], text[mark.end() : end], offered, closed)
            for mark, end in zip(marks, ends, strict=True)
        ]
    name = _NAME.search(text)
    return calls or [_call(name[1] if name else "unreadable", BROKEN)]


def _values(text: str) -> Iterator[Any]:
    start = 0
    while (gap := _BETWEEN_VALUES.match(text, start)) and (found := decode(text, gap.end())):
        value, start = found
        yield value


def _named(name: str, body: str, offered: Offered, closed: bool) -> ToolCall:
    properties = offered.get(name, {}).get("properties", {})
    arguments = {}
    for match in _PARAMETER.finditer(body):
        key, value, cut = match.groups()[:3] if match[1] else match.groups()[3:]
        if cut is not None:
            return _call(name, BROKEN)
        value = value.strip("\n")
        parsed = None if properties.get(key, {}).get("type") == "string" else decode(value.strip())
        arguments[key] = parsed[0] if parsed and parsed[1] == len(value.strip()) else value
    if arguments or "{" not in body:
        # Markup that was cut off may lack the very argument that narrows the call.
        return _call(name, json.dumps(arguments) if closed else BROKEN)
    rest = body[body.index("{") :]
    found = decode(rest) or decode(html.unescape(rest))
    return _call(name, json.dumps(found[0]) if found else BROKEN)


def _call(name: str, arguments: str) -> ToolCall:
    return ToolCall(new_call_id(), encodable(name), encodable(arguments))
