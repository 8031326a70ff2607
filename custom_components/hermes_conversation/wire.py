"""Read a chat completion, streamed or whole."""

import json
import re
from collections.abc import AsyncIterable, AsyncIterator
from dataclasses import dataclass
from typing import Any

from .errors import ApiError, Category, NothingDoneError

MAX_BODY_BYTES = 1_000_000
MAX_REPLY_CHARS = 100_000

_LINE_END = re.compile(rb"\r\n|\n|\r")
_UNFINISHED = ("error", "length", "content_filter")


@dataclass(slots=True)
class Receipt:
    """What a server says about one reply, besides its text."""

    session_id: str | None = None
    needs_answer: bool = False
    needs_secret: bool = False


def parse_object(raw: bytes | str) -> dict[str, Any]:
    """Return a JSON object."""
    try:
        body = json.loads(raw)
    except (ValueError, RecursionError):
        body = None  # The error quotes the server, so it is not kept as the cause.
    if not isinstance(body, dict):
        raise ApiError(Category.MALFORMED)
    return body


def whole_text(body: dict[str, Any], receipt: Receipt) -> str:
    """Return the text of a reply that was not streamed."""
    choice = _choice(body)
    if _is_unfinished(body, choice):
        raise ApiError(Category.SERVER)
    text = _content(choice.get("message"))
    if "message" not in choice or len(text) > MAX_REPLY_CHARS:
        raise ApiError(Category.MALFORMED)
    _note(body, receipt)
    return text


async def streamed_text(chunks: AsyncIterable[bytes], receipt: Receipt) -> AsyncIterator[str]:
    """Yield the text of a stream. It only ends without an error if the server said it is done."""
    length = 0
    async for name, data in events(chunks):
        if name == "error":
            raise ApiError(Category.SERVER)
        if name not in ("", "message"):
            continue
        if data == "[DONE]":
            return
        body = parse_object(data)
        choice = _choice(body)
        text = _content(choice.get("delta"))
        if _is_unfinished(body, choice):
            # Text that was merely cut off is part of the reply. Any other may be an error's.
            if text and choice.get("finish_reason") == "length":
                yield text
            raise _failure(body)
        if (length := length + len(text)) > MAX_REPLY_CHARS:
            break
        _note(body, receipt)
        if text:
            yield text
    raise ApiError(Category.MALFORMED)


async def events(chunks: AsyncIterable[bytes]) -> AsyncIterator[tuple[str, str]]:
    """Yield the name and the data of each server-sent event."""
    name, data = "", ""
    async for line in _lines(chunks):
        field, _, value = line.partition(":")
        if field == "event":
            name = value.strip()
        elif field == "data":
            data += f"{value}\n"
            if len(data) > MAX_BODY_BYTES:
                raise ApiError(Category.MALFORMED)
        elif not line:
            if data.strip():
                yield name, data.strip()
            name, data = "", ""
    if data.strip():
        yield name, data.strip()


async def _lines(chunks: AsyncIterable[bytes]) -> AsyncIterator[str]:
    """Yield whole lines. Decoding waits for them, because a chunk may end inside a character."""
    line, ended_in_return = bytearray(), False
    async for chunk in chunks:
        if not chunk:
            continue
        fresh = chunk.removeprefix(b"\n") if ended_in_return else chunk
        ended_in_return = chunk.endswith(b"\r")
        # Only what is new is searched, or a long line would take quadratic time.
        for follows_an_end, part in enumerate(_LINE_END.split(fresh)):
            if follows_an_end:
                yield _decode(line)
                line.clear()
            line += part
            if len(line) > MAX_BODY_BYTES:
                raise ApiError(Category.MALFORMED)
    if line:
        yield _decode(line)


def _decode(line: bytearray) -> str:
    try:
        return line.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise ApiError(Category.MALFORMED) from None


def _choice(body: dict[str, Any]) -> dict[str, Any]:
    match body.get("choices"):
        case None | []:
            return {}
        case [dict() as choice, *_]:
            return choice
    raise ApiError(Category.MALFORMED)


def _content(message: object) -> str:
    match message:
        case {"content": str() as text}:
            return text
        case None:
            return ""
        case dict() if message.get("content") is None:
            return ""
    raise ApiError(Category.MALFORMED)


def _is_unfinished(body: dict[str, Any], choice: dict[str, Any]) -> bool:
    match body.get("hermes"):
        case {"completed": False} | {"failed": True} | {"partial": True}:
            return True
    return bool(body.get("error")) or choice.get("finish_reason") in _UNFINISHED


def _failure(body: dict[str, Any]) -> ApiError:
    match body:
        # Hermes means less by it: its tools may have run all the same.
        case {"hestia": dict(), "hermes": {"partial": False}}:
            return NothingDoneError(Category.SERVER)
    return ApiError(Category.SERVER)


def _note(body: dict[str, Any], receipt: Receipt) -> None:
    if isinstance(flags := body.get("hestia"), dict):
        receipt.needs_answer = flags.get("needs_answer") is True
        receipt.needs_secret = flags.get("needs_secret") is True
