"""Put a model's answer together from its chunks, however its server cuts them."""

import codecs
import json
import secrets
import string
from dataclasses import dataclass
from typing import Any

from hestia.models.types import Completion, ToolCall, Usage

# The strictest servers accept nothing but nine letters and digits as the id of a call.
_ID_LENGTH = 9
_ID_ALPHABET = string.ascii_letters + string.digits
_MAX_TOKENS = 2**31


@dataclass(slots=True)
class _Call:
    index: object
    id: object
    name: str = ""
    arguments: str = ""


class Answer:
    """One answer in the making. Takes streamed chunks, or one whole completion."""

    def __init__(self) -> None:
        self.finish_reason: str | None = None
        self.pieces = 0
        """How many pieces of text, reasoning or tool calls have arrived."""
        self.chars = 0
        """Their size."""
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._calls: list[_Call] = []
        self._signature: dict[str, Any] | None = None
        self._usage = Usage()
        # JSON writes an emoji as two escapes, and a server may send them in separate chunks.
        self._surrogates = codecs.getincrementaldecoder("utf-16-le")("replace")

    @property
    def has_reasoning(self) -> bool:
        """Return whether the server has sent reasoning apart from the text."""
        return bool(self._reasoning)

    def add(self, chunk: dict[str, Any]) -> str:
        """Take in a chunk, and return its text."""
        if usage := _object(chunk.get("usage")):
            self._usage = Usage(
                _count(usage.get("prompt_tokens")), _count(usage.get("completion_tokens"))
            )
        choice = _object(next(iter(_list(chunk.get("choices"))), None))
        self.finish_reason = _string(choice.get("finish_reason")) or self.finish_reason
        whole = "delta" not in choice
        delta = _object(choice.get("message" if whole else "delta"))
        if reasoning := _string(delta.get("reasoning_content") or delta.get("reasoning")):
            self._reasoning.append(reasoning)
            self.chars += len(reasoning)
            self.pieces += 1
        for fragment in _list(delta.get("tool_calls")):
            self._add_call(_object(fragment), whole)
            self._signature = self._signature or _object(_object(fragment).get("extra_content"))
            self.pieces += 1
        text = _content(delta.get("content")) or _string(delta.get("refusal"))
        if text := self._surrogates.decode(text.encode("utf-16-le", "surrogatepass")):
            self._text.append(text)
            self.chars += len(text)
            self.pieces += 1
        return text

    def completion(self) -> Completion:
        """Return all that has arrived. Calls get new ids, as a server's may be absent or repeat."""
        calls = tuple(
            ToolCall(
                new_call_id(), _encodable(call.name), _encodable(call.arguments.strip()) or "{}"
            )
            for call in self._calls
            if call.name
        )
        return Completion(
            "".join(self._text),
            calls,
            self._usage,
            truncated=self.finish_reason == "length",
            reasoning=_encodable("".join(self._reasoning)),
            signature=self._signature,
        )

    def _add_call(self, fragment: dict[str, Any], whole: bool) -> None:
        function = _object(fragment.get("function"))
        arguments = function.get("arguments")
        if not isinstance(arguments, str):
            arguments = "" if arguments is None else json.dumps(arguments, ensure_ascii=False)
        given_id = None if fragment.get("id") == "" else fragment.get("id")
        piece = _Call(fragment.get("index"), given_id, _string(function.get("name")), arguments)
        self.chars += len(piece.name) + len(arguments)
        call = None if whole else self._continued_by(piece)
        if call is None:
            self._calls.append(piece)
            return
        if piece.name != call.name:
            call.name += piece.name
        call.arguments += piece.arguments

    def _continued_by(self, piece: _Call) -> _Call | None:
        """Return the call that a fragment belongs to. Ollama gives every call the index 0."""
        peers = [call for call in self._calls if piece.index in (None, call.index)]
        if not peers:
            return None
        same_id = [call for call in peers if piece.id is not None and call.id == piece.id]
        call = (same_id or peers)[-1]
        if not (piece.name and call.name):
            return call
        if piece.id is not None and not same_id:
            return None
        another = piece.arguments.strip() or piece.name != call.name
        return None if another and _is_json(call.arguments) else call


def new_call_id() -> str:
    """Return an id that every server accepts."""
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(_ID_LENGTH))


def _is_json(text: str) -> bool:
    # Some servers repeat the name in each fragment, and parsing each time would be quadratic.
    if text.startswith("{") and not text.rstrip().endswith("}"):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _encodable(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _content(content: object) -> str:
    """Return the text of a message, which some servers send as a list of parts."""
    if isinstance(content, str):
        return content
    parts = map(_object, _list(content))
    return "".join(_string(part.get("text")) for part in parts if part.get("type") == "text")


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < _MAX_TOKENS else 0
