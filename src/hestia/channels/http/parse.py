"""Turn the body and headers of a chat request into a request to the agent."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hestia.agent.events import MAX_TEXT_CHARS, Request
from hestia.channels.http.errors import ApiError
from hestia.logs import encodable
from hestia.origin import HTTP, Origin

SESSION_ID_HEADER = "X-Hermes-Session-Id"
SESSION_KEY_HEADER = "X-Hermes-Session-Key"
MAX_BODY_BYTES = 10_000_000
MAX_DEPTH = 64
MAX_ID_CHARS = 256

_ORIGIN_FIELDS = ("user_id", "user_name", "device_id", "satellite_id", "area_id", "language")
_TEXT_PARTS = ("text", "input_text", "output_text")
_IMAGE_PARTS = ("image_url", "input_image")
_IMAGE_URL = re.compile(r"https?://|data:image/", re.IGNORECASE)
_PATH_LIKE = re.compile(r"[/\\]|\.\.|^[A-Za-z]:")
_FLAGS = {"true": True, "false": False}


@dataclass(frozen=True, slots=True)
class ChatRequest:
    """A checked call of `/v1/chat/completions`."""

    request: Request
    stream: bool
    model: str | None
    """Echoed, and otherwise unused."""
    headers: dict[str, str]
    """The session headers of the reply."""


def parse_chat(raw: bytes, headers: Mapping[str, str]) -> ChatRequest:
    """Return the request, or raise the `ApiError` that says what is wrong with it."""
    body = _json(raw)
    if not isinstance(body, dict):
        raise ApiError(400, "The request body must be a JSON object")
    sent_id = _header(headers, SESSION_ID_HEADER)
    if sent_id and _PATH_LIKE.search(sent_id):
        raise ApiError(400, f"{SESSION_ID_HEADER} must not look like a path", "invalid_session_id")
    session = sent_id or f"api-{secrets.token_hex(8)}"
    echoed = {SESSION_ID_HEADER: session}
    if session_key := _header(headers, SESSION_KEY_HEADER):
        echoed[SESSION_KEY_HEADER] = session_key
    metadata = body.get("metadata") or {}
    if not isinstance(metadata, dict):
        raise _invalid("metadata", "must be an object of strings")
    instructions, history, text, images = _conversation(body.get("messages"))
    origin = Origin(
        HTTP,
        chat=sent_id or _label(metadata, "conversation_id") or session,
        present=not _flag(metadata.get("unattended"), "metadata.unattended"),
        shared=False,
        memory_key=session_key,
        admin=_flag(metadata.get("admin"), "metadata.admin"),
        **{name: _label(metadata, name) for name in _ORIGIN_FIELDS},
    )
    request = Request(text, origin, session, None if sent_id else history, instructions, images)
    model = body.get("model")
    if model is not None and not (isinstance(model, str) and len(model) <= MAX_ID_CHARS):
        raise _invalid("model", f"must be a string of at most {MAX_ID_CHARS} characters")
    return ChatRequest(request, _flag(body.get("stream"), "stream"), model, echoed)


def _json(raw: bytes) -> object:
    try:
        body = json.loads(raw)
        if raw.count(b"[") + raw.count(b"{") <= MAX_DEPTH or not _too_deep(body):
            return body
    except RecursionError:
        pass
    except ValueError as err:
        raise ApiError(400, "Invalid JSON in request body") from err
    raise ApiError(400, f"The request body is nested more than {MAX_DEPTH} deep", "body_too_deep")


def _too_deep(body: object) -> bool:
    level: list[Any] = [[body]]
    for _ in range(MAX_DEPTH + 1):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
        if not level:
            return False
    return True


def _conversation(
    messages: object,
) -> tuple[str, tuple[dict[str, str], ...], str, tuple[str, ...]]:
    """Return the system text, the earlier messages, and the text and images of the last."""
    if not isinstance(messages, list) or not messages:
        raise ApiError(400, "Missing or invalid 'messages' field", param="messages")
    system: list[str] = []
    spoken: list[tuple[str, str, tuple[str, ...]]] = []
    for index, message in enumerate(messages):
        if not isinstance(message, dict) or not isinstance(role := message.get("role"), str):
            raise _invalid(f"messages[{index}]", "must be an object with a role")
        if role not in ("system", "developer", "user", "assistant"):
            continue
        text, images = _content(message.get("content"), f"messages[{index}].content")
        if role in ("user", "assistant"):
            spoken.append((role, text, images))
        else:
            system.append(text)
    # An assistant's words are not a person's: they must not pass for a command or a yes.
    if not spoken or spoken[-1][0] != "user":
        raise _invalid("messages", "must end with a user message")
    _, text, images = spoken.pop()
    if not (text.strip() or images):
        raise ApiError(400, "No user message found in messages", param="messages")
    if len(text) > MAX_TEXT_CHARS:
        rule = f"must end with at most {MAX_TEXT_CHARS} characters of text"
        raise _invalid("messages", rule, "message_too_long")
    history = tuple(
        {"role": who, "content": said[:MAX_TEXT_CHARS]} for who, said, _ in spoken if said
    )
    return "\n".join(system), history, text, images


def _content(content: object, param: str) -> tuple[str, tuple[str, ...]]:
    if content is None or isinstance(content, str):
        return encodable(content or ""), ()
    if not isinstance(content, list):
        raise _invalid(param, "must be a string or a list of parts")
    texts: list[str] = []
    images: list[str] = []
    for each in content:
        part = each if isinstance(each, dict) else {"type": "text", "text": each}
        if part.get("type") in _TEXT_PARTS and isinstance(part.get("text"), str):
            texts.append(part["text"])
        elif part.get("type") in _IMAGE_PARTS:
            images.append(_image(part.get("image_url"), param))
        else:
            raise _invalid(param, "may hold text and image parts only", "unsupported_content_type")
    return encodable("\n".join(texts)), tuple(images)


def _image(image: object, param: str) -> str:
    url = image.get("url") if isinstance(image, dict) else image
    if not isinstance(url, str) or not _IMAGE_URL.match(url):
        raise _invalid(param, "needs an http, https or data:image URL", "invalid_image_url")
    return encodable(url)


def _header(headers: Mapping[str, str], name: str) -> str | None:
    value = headers.get(name, "").strip()
    if len(value) > MAX_ID_CHARS or not value.isprintable():
        raise ApiError(400, f"{name} must be at most {MAX_ID_CHARS} printable characters")
    return value or None


def _label(metadata: Mapping[str, Any], name: str) -> str | None:
    value = metadata.get(name)
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > MAX_ID_CHARS:
        raise _invalid(f"metadata.{name}", f"must be a string of at most {MAX_ID_CHARS} characters")
    return " ".join(encodable(value).split()) or None


def _flag(value: object, param: str) -> bool:
    flag = False if value is None else _FLAGS.get(str(value).lower())
    if flag is None:
        raise _invalid(param, "must be true or false")
    return flag


def _invalid(param: str, rule: str, code: str | None = None) -> ApiError:
    return ApiError(400, f"'{param}' {rule}", code, param=param)
