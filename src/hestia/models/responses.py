"""OpenAI's `/responses`, translated from and to chat completions."""

from collections.abc import Iterator, Mapping
from typing import Any

from hestia.models.types import Message


def request(chat: Mapping[str, Any]) -> dict[str, Any]:
    """Return a chat request as `/responses` takes it. OpenAI is asked to keep nothing."""
    body = {"store": False, **chat}
    body.pop("stream_options", None)
    body["input"] = [item for message in body.pop("messages") for item in _items(message)]
    if "tools" in body:
        # Left out, `strict` makes every optional argument a required one.
        body["tools"] = [
            {"type": "function", "strict": False, **t["function"]} for t in chat["tools"]
        ]
    if effort := body.pop("reasoning_effort", None):
        body["reasoning"] = {"effort": effort}
    if wanted := body.pop("response_format", None):
        body["text"] = {"format": {"type": wanted["type"], **wanted.get("json_schema", {})}}
    return body


def chunk(event: dict[str, Any]) -> dict[str, Any]:
    """Return an event of the stream as a chunk of a chat completion."""
    match event:
        case {"type": "response.output_text.delta" | "response.refusal.delta", "delta": text}:
            return {"choices": [{"delta": {"content": text}}]}
        case {"type": "response.output_item.done", "item": {"type": "function_call"} as call}:
            return {"choices": [{"message": {"tool_calls": [{"function": call}]}}]}
        case {"type": "response.completed" | "response.incomplete" as end, "response": dict(whole)}:
            usage = whole.get("usage") or {}
            return {
                "choices": [{"finish_reason": "stop" if end == "response.completed" else "length"}],
                "usage": {
                    "prompt_tokens": usage.get("input_tokens"),
                    "completion_tokens": usage.get("output_tokens"),
                },
            }
        case {"type": "response.failed", "response": {"error": error}}:
            return {"error": error}
        case {"type": "error"}:
            return {"error": event}
    return {}


def _items(message: Message) -> Iterator[dict[str, Any]]:
    content = message.get("content")
    if message["role"] == "tool":
        yield {
            "type": "function_call_output",
            "call_id": message["tool_call_id"],
            "output": content,
        }
    elif content:
        parts = content if isinstance(content, str) else list(map(_part, content))
        yield {"role": message["role"], "content": parts}
    for call in message.get("tool_calls", ()):
        yield {"type": "function_call", "call_id": call["id"], **call["function"]}


def _part(part: Mapping[str, Any]) -> dict[str, Any]:
    if part["type"] == "image_url":
        return {"type": "input_image", "image_url": part["image_url"]["url"], "detail": "auto"}
    return {"type": "input_text", "text": part["text"]}
