"""Imitations of providers. Each refuses what the real one is documented or reported to refuse."""

import json

from aiohttp import web

from tests.support.model import DONE, ScriptedModel, event

ANSWER = "It is 17."


def stream(*pieces):
    return web.Response(body=b"".join(pieces), content_type="text/event-stream")


def words(text=ANSWER):
    return stream(event({"content": text}), event(finish_reason="stop"), DONE)


def refusal(message, status=400):
    error = {"message": message, "type": "invalid_request_error"}
    return web.json_response({"error": error}, status=status)


def this_turn(body):
    """Return the messages since the last one from the user."""
    messages = body["messages"]
    return messages[max(n for n, each in enumerate(messages) if each["role"] == "user") + 1 :]


class Provider(ScriptedModel):
    """Given tools, it calls one in each of `steps` steps, and then answers."""

    steps = 2
    message_fields = frozenset({"role", "content", "tool_calls", "tool_call_id"})
    call_fields = frozenset({"id", "type", "function"})

    def __init__(self):
        super().__init__()
        self.refused = []

    async def _chat(self, request):
        self.requests.append(body := await request.json())
        self.headers.append(request.headers)
        if queued := self.of(body["model"]).next_answer():
            return await queued(request)
        if (refused := self.refuse(body)) is not None:
            self.refused.append(refused.text)
            return refused
        step = sum(each["role"] == "tool" for each in this_turn(body))
        tools = [each["function"]["name"] for each in body.get("tools", ())]
        if "get_temperature" in tools and not step:
            return self.ask({"name": "get_temperature", "arguments": '{"room": "attic"}'}, step)
        return (
            self.ask(read(step), step) if "ha_get_state" in tools and step < self.steps else words()
        )

    def refuse(self, body):
        for message in body["messages"]:
            calls = message.get("tool_calls", ())
            odd = {*message} - self.message_fields | {
                f for c in calls for f in c
            } - self.call_fields
            if odd:
                return refusal(f"Unknown parameter: {min(odd)}")
        return None

    def ask(self, function, step, **more):
        call = {"index": 0, "id": f"call_{step}", "type": "function", "function": function}
        return stream(
            event({"tool_calls": [call], **more}), event(finish_reason="tool_calls"), DONE
        )


def read(step):
    entity_id = ("light.porch", "light.hall")[step]
    return {"name": "ha_get_state", "arguments": json.dumps({"entity_id": entity_id})}


class Nvidia(Provider):
    """Lists far more than it serves, and says nothing of tools."""

    def __init__(self):
        super().__init__()
        self.listed, self.served, self.retired = [], set(), set()

    @property
    def probed(self):
        first = (each for each in self.requests if len(each["messages"]) == 1)
        return [each["model"] for each in first if "tools" in each]

    def routes(self):
        return [web.get("/v1/models", self._models)]

    async def _models(self, _):
        data = [{"id": name, "object": "model", "created": 735790403} for name in self.listed]
        return web.json_response({"object": "list", "data": data})

    def refuse(self, body):
        if (name := body["model"]) in self.retired:
            detail = f"The model '{name}' has reached its end of life on 2026-08-21T00:00:00Z"
            return web.json_response({"title": "Gone", "detail": detail}, status=410)
        if name not in self.served:
            detail = "Function '23bd454d': Not found for account 'x'"
            return web.json_response({"title": "Not Found", "detail": detail}, status=404)
        return super().refuse(body)


class Gemini(Provider):
    """Signs the first call of each step, and wants each signature of the turn back."""

    call_fields = Provider.call_fields | {"extra_content"}
    apart = False
    """Whether the signature comes in a delta of its own."""

    def refuse(self, body):
        steps = [each["tool_calls"] for each in this_turn(body) if each.get("tool_calls")]
        for step, calls in enumerate(steps):
            sent = calls[0].get("extra_content", {}).get("google", {}).get("thought_signature")
            if sent not in (f"signed-{step}", "skip_thought_signature_validator"):
                message = "Function call is missing a thought_signature in functionCall parts."
                error = {"code": 400, "status": "INVALID_ARGUMENT", "message": message}
                return web.json_response([{"error": error}], status=400)
        return super().refuse(body)

    def ask(self, function, step):
        call = {"id": f"function-call-{step}", "type": "function", "function": function}
        signature = {"extra_content": {"google": {"thought_signature": f"signed-{step}"}}}
        pieces = [call, signature] if self.apart else [call | signature]
        events = (event({"tool_calls": [piece]}) for piece in pieces)
        return stream(*events, event(finish_reason="stop"), DONE)


class DeepSeek(Provider):
    """With tools, wants the reasoning of every earlier answer."""

    message_fields = Provider.message_fields | {"reasoning_content"}

    def refuse(self, body):
        answers = [each for each in body["messages"] if each["role"] == "assistant"]
        if "tools" in body and not all("reasoning_content" in each for each in answers):
            return refusal("The `reasoning_content` in the thinking mode must be passed back.")
        return super().refuse(body)

    def ask(self, function, step):
        return super().ask(function, step, reasoning_content="Let me see.")


class Ollama(Provider):
    """Thinks unless it is told not to, and reads thoughts back from `reasoning` alone."""

    old = False

    def refuse(self, body):
        if self.old and body.get("reasoning_effort") == "none":
            return refusal('invalid think value: "none" (must be "high", "medium", "low", true)')
        return None

    def ask(self, function, step):
        thinks = self.requests[-1].get("reasoning_effort") != "none"
        return super().ask(function, step, **({"reasoning": "Let me see."} if thinks else {}))


class OpenAI(Provider):
    """gpt-5.6 takes tools only with no reasoning. gpt-6 cannot do without, so needs /responses."""

    def routes(self):
        return [web.post("/v1/responses", self._responses)]

    def refuse(self, body):
        name, effort = body["model"], body.get("reasoning_effort")
        if name.startswith("gpt-4") and effort:
            return refusal("Unrecognized request argument supplied: reasoning_effort")
        if name.startswith("gpt-6") and effort == "none":
            return refusal("Unsupported value: 'reasoning_effort' does not support 'none'.")
        if "tools" in body and effort != "none" and not name.startswith("gpt-4"):
            return refusal(
                f"Function tools with reasoning_effort are not supported for {name} in "
                "/v1/chat/completions. To use function tools, use /v1/responses or set "
                "reasoning_effort to 'none'."
            )
        return super().refuse(body)

    async def _responses(self, request):
        self.requests.append(body := await request.json())
        if queued := self.of(body["model"]).next_answer():
            return await queued(request)
        if odd := {*body} - {"model", "input", "tools", "stream", "store", "reasoning", "text"}:
            return refusal(f"Unknown parameter: '{min(odd)}'.")
        if not all("name" in tool for tool in body.get("tools", ())):
            return refusal("Missing required parameter: 'tools[0].name'.")
        items = body["input"]
        if any(each.get("role") == "tool" or "tool_calls" in each for each in items):
            return refusal("Invalid value: 'tool'.")
        calls, outputs = (
            [each["call_id"] for each in items if each.get("type") == kind]
            for kind in ("function_call", "function_call_output")
        )
        if calls != outputs:
            return refusal("No tool output found for function call.")
        asked = max(n for n, each in enumerate(items) if each.get("role") == "user")
        step = sum("output" in each for each in items[asked:])
        said = {"type": "response.output_text.delta", "delta": ANSWER}
        if step < self.steps:
            item = {"type": "function_call", "id": "fc_1", "call_id": "call_1", **read(step)}
            said = {"type": "response.output_item.done", "item": item}
        usage = {"input_tokens": 7, "output_tokens": 3}
        return stream(
            *typed(
                {"type": "response.created", "response": {"error": None}},
                {"type": "response.output_item.done", "item": {"type": "reasoning"}},
                said,
                {"type": "response.completed", "response": {"error": None, "usage": usage}},
            )
        )


def typed(*events):
    return [f"event: {each['type']}\ndata: {json.dumps(each)}\n\n".encode() for each in events]
