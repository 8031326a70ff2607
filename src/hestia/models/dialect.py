"""Put a request the way one model needs it, and learn from its refusals what that is."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import urlsplit

from hestia.models import responses, trim
from hestia.models.catalog import Link
from hestia.models.faults import CallError, Fault
from hestia.models.types import Message

Tools = Sequence[Mapping[str, Any]]

MAX_NAME_CHARS = 64
_TOOLS_IN_TEXT = (
    "To use a tool, write exactly this and stop:\n"
    '<tool_call>{"name": "...", "arguments": {...}}</tool_call>\n'
    "Otherwise, answer in plain words. The tools:"
)
_NO_TOOLS = re.compile(
    r"(?i)not support (tool|function)|tools?\b.{0,40}(not supported|unsupported|requires --)"
    r"|no endpoints .*support tool"
)
_UNWANTED = re.compile(r"(?i)unsupported|not (permitted|allowed|supported)|extra|unknown|unrecog")
_NO_PICTURES = re.compile(r"(?i)image|vision|multi-?modal|mmproj")
_LIMIT = re.compile(r"(?i)(?:context (?:size|length|window)|maximum)\D{0,20}(\d{3,})")

_THINKING = {"chat_template_kwargs": {"thinking": True, "enable_thinking": True}}
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""What Google says to send with a call that Gemini did not make."""

_QUIRKS: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("", "deepseek-r1|qwq|thinking", {"opens_thinking": True}),
    ("^nim ", "", {"counts_tokens": False}),  # NIM is reported to hang on it.
    ("^nim ", "deepseek|kimi", {"reasoning": "always"}),
    ("^nim ", "deepseek-v4", {"fields": _THINKING}),
    ("deepseek", "", {"reasoning": "always"}),
    (r"gemini|googleapis\.com", "gemini", {"signs_calls": True}),
    ("ollama|:11434$", "", {"no_effort": True, "reasoning_field": "reasoning"}),
    ("openai", r"^gpt-5\.[6-9]", {"no_effort": True}),
    ("openai", "^gpt-[6-9]", {"responses": True}),
)
"""Patterns for an endpoint's name and host, and for a model, and what is special about them.

Behind a proxy, or for a newer model, `Dialect.learn` finds the same from a refusal.
"""


@dataclass(slots=True)
class Dialect:
    """What is known about one model."""

    link: Link
    native_tools: bool
    budget: int | None
    """The bytes of prompt that it takes."""
    counts_tokens: bool = True
    """Whether it can be sent `stream_options`."""
    reasoning: Literal["as_given", "always", "never"] = "as_given"
    """Whether its messages in the history carry their reasoning."""
    reasoning_field: str = "reasoning_content"
    no_effort: bool | None = None
    """Whether it is sent `reasoning_effort: none`. False once it has refused that."""
    signs_calls: bool = False
    responses: bool = False
    """Whether it is asked at `/responses`."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    opens_thinking: bool = False
    """Whether its template writes the `<think>`, so that only the closing tag shows."""

    @classmethod
    def of(cls, link: Link) -> "Dialect":
        """Return what can be told from the settings."""
        endpoint = link.endpoint
        server = f"{'nim' if endpoint.nim else endpoint.name} {urlsplit(endpoint.url).netloc}"
        quirks: dict[str, Any] = {}
        for servers, models, special in _QUIRKS:
            if re.search(servers, server) and re.search(models, (link.model or "").lower()):
                quirks |= special
        budget = trim.room(endpoint.context_tokens) if endpoint.context_tokens else None
        return cls(link, endpoint.native_tools, budget, **quirks)

    def body(
        self, messages: Sequence[Message], tools: Tools, schema: Mapping[str, Any] | None
    ) -> tuple[dict[str, Any], int]:
        """Return the request, and the bytes of prompt in it. Raises `CallError` if none fits."""
        endpoint, model = self.link.endpoint, self.link.model
        described = "\n".join(json.dumps(t["function"], separators=(",", ":")) for t in tools)
        if self.budget:
            messages = trim.trim(messages, self.budget - len(described))
        size = trim.size(messages) + len(described)
        if endpoint.context_tokens and size > endpoint.context_tokens * trim.BYTES_PER_TOKEN:
            raise too_long(endpoint.url)
        body = dict(self.fields)
        if self.no_effort:
            body["reasoning_effort"] = "none"
        if self.counts_tokens:
            body["stream_options"] = {"include_usage": True}
        body |= {**endpoint.extra_body, "stream": True}
        if model:
            body["model"] = model
        if schema is not None:
            wanted = {"name": "answer", "schema": dict(schema)}
            body["response_format"] = {"type": "json_schema", "json_schema": wanted}
        native = self.native_tools
        body["messages"] = (
            [*map(self._native, messages)] if native else _in_text(messages, described)
        )
        if tools and native:
            body["tools"] = list(tools)
        return responses.request(body) if self.responses else body, size

    def learn(self, error: CallError, body: Mapping[str, Any], size: int) -> bool:
        """Return whether a refusal has shown how to put the request better."""
        if error.fault is Fault.TOO_LONG:
            limit = _LIMIT.search(error.detail)
            fits = trim.room(int(limit[1])) if limit else size
            self.budget = fits if 0 < fits < size else size * 2 // 3
        elif error.status not in (400, 404, 422, 500):
            return False
        elif "v1/responses" in error.detail and not self.responses:
            untried = self.no_effort is None and "reasoning_effort" not in body
            self.no_effort = untried and "reasoning_effort" in error.detail
            self.responses = not self.no_effort
        elif self.no_effort and re.search(r"(?i)reasoning.effort|think|'none'", error.detail):
            self.no_effort = False
        elif "thought_signature" in error.detail:
            self.signs_calls = True
        elif "tools" in body and _NO_TOOLS.search(error.detail):
            self.native_tools = False
        elif "stream_options" in body and "stream_options" in error.detail:
            self.counts_tokens = False
        elif "reasoning_content" in error.detail:
            self.reasoning = "never" if _UNWANTED.search(error.detail) else "always"
        else:
            return False
        return True

    def _native(self, message: Message) -> dict[str, Any]:
        sent = dict(message)
        reasoning, signature = sent.pop("reasoning_content", None), sent.pop("signature", None)
        if sent.pop("model", None) != self.link.label:
            reasoning = signature = None
        if self.reasoning == "always" and sent["role"] == "assistant":
            reasoning = reasoning or " "
        if reasoning and self.reasoning != "never":
            sent[self.reasoning_field] = reasoning
        if sent.get("tool_calls"):
            sent["tool_calls"] = [
                {**c, "function": {**c["function"], "name": _safe_name(c["function"]["name"])}}
                for c in sent["tool_calls"]
            ]
            if signature or self.signs_calls:
                sent["tool_calls"][0]["extra_content"] = signature or _UNSIGNED
        return sent


def _safe_name(name: str) -> str:
    """Return a name that a model may have made up, as the strictest server takes it."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:MAX_NAME_CHARS] or "_"


def refuses_picture(error: CallError, messages: Sequence[Message]) -> bool:
    """Return whether a refusal is, as far as can be told, of a picture in the request."""
    pictured = any(isinstance(message.get("content"), list) for message in messages)
    named = error.status in (404, 500) and _NO_PICTURES.search(error.detail)
    return pictured and bool(named or error.status in (400, 415, 422))


def too_long(url: str) -> CallError:
    """Return the error for a request that no trimming makes fit."""
    advice = "Shorten it or SOUL.md, or give the model a longer context and set context_length."
    return CallError(url, Fault.TOO_LONG, "has too small a context for this request", advice)


def _in_text(messages: Sequence[Message], described: str) -> list[dict[str, Any]]:
    """Return messages for a chat template that knows nothing of tools."""
    plain: list[dict[str, Any]] = []
    for message in messages:
        role, content = message["role"], message.get("content") or ""
        for call in message.get("tool_calls", ()):
            name, arguments = _safe_name(call["function"]["name"]), call["function"]["arguments"]
            content += f'\n<tool_call>{{"name": "{name}", "arguments": {arguments}}}</tool_call>'
            content = content.lstrip()
        if role == "tool":
            # A result must not be able to close its tag, and go on as the user.
            inert = content.replace("<", "\\u003c")
            role, content = "user", f"<tool_response>{inert}</tool_response>"
            if plain and plain[-1]["role"] == "user":
                content = f"{plain.pop()['content']}\n{content}"
        plain.append({"role": role, "content": content})
    if described:
        system = plain.pop(0)["content"] if plain[0]["role"] == "system" else ""
        content = f"{system}\n\n{_TOOLS_IN_TEXT}\n{described}".lstrip()
        plain.insert(0, {"role": "system", "content": content})
    return plain
