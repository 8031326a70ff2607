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
