"""A real Hermes with both plugins, a chat to talk in, and a model that does as it is told."""

import json
import re
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from hestia.demo.house import merge_config
from tests.support.hermes import Hermes
from tests.support.model import DONE, Pause, ScriptedModel, event
from tests.support.processes import wait_until


class Parrot(ScriptedModel):
    """Hermes calls a model from several threads, so this one answers by rule and not in order.

    `CALL tool {json}` makes that call and then says its result. `HOLD` waits for `pause`. A message
    with `hush` in it gets `[SILENT]`, and any other is said back.
    """

    def __init__(self):
        super().__init__()
        self.pause = Pause()

    def turns_about(self, words):
        return [
            each
            for each in self.requests
            if each.get("tools") and words in str(each["messages"][-1]["content"])
        ]

    async def _chat(self, request):
        body = await request.json()
        last = body["messages"][-1]
        text = last["content"] if isinstance(last["content"], str) else json.dumps(last["content"])
        call = last["role"] != "tool" and re.search(r"CALL (\w+) (\{.*})", text)
        # Hermes drops a call whose id the conversation has seen before.
        function = call and {"name": call[1], "arguments": call[2]}
        made = {"index": 0, "id": f"call_{len(self.requests)}", "function": function}
        if call and body.get("tools") and not body.get("stream"):  # A cron job does not stream.
            message = {"role": "assistant", "tool_calls": [made | {"type": "function"}]}
            self.respond({"choices": [{"finish_reason": "tool_calls", "message": message}]})
        elif not body.get("stream"):
            answer = json.dumps({"answer": "NO" if "trifle" in text else "YES"})
            said = answer if "response_format" in body else f"Heard: {text[-300:]}"
            choice = {"index": 0, "finish_reason": "stop"}
            self.respond(
                {"choices": [choice | {"message": {"role": "assistant", "content": said}}]}
            )
        elif last["role"] == "tool":
            self.say(f"Result: {text}")
        elif call:
            self.raw(event({"tool_calls": [made]}), event(finish_reason="tool_calls"), DONE)
        elif "HOLD" in text:
            self.say("Held", self.pause, " and done.")
        else:
            self.say("[SILENT]" if "hush" in text else f"Heard: {text.replace('[SILENT]', '')}")
        return await super()._chat(request)


class Stage(Hermes):
    def __init__(self, folder, model, *, config=None, env=None):
        base = {
            "plugins": {"enabled": ["filechat"]},
            "platforms": {"filechat": {"enabled": True}},
            # Hermes's other tools only slow each turn down.
            "platform_toolsets": {
                name: ["homeassistant", "wake", "skills"]
                for name in ("filechat", "homeassistant", "api_server", "cron")
            },
        }
        variables = {"FILECHAT_ALLOW_ALL_USERS": "true", "FILECHAT_HOME_CHANNEL": "home"}
        config = merge_config(base, config or {})
        super().__init__(
            folder, model, config=config, env=variables | (env or {}), with_hestia=True
        )
        self.model = model
        shutil.copytree(Path(__file__).parent / "chat_plugin", self.home / "plugins/filechat")
        (self.home / "inbox").mkdir()

    def ok(self, *arguments, **how):
        done = self.run(*arguments, **how)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def install(self, *flags):
        self.ok("hermes", "install", "--yes", *flags, program="hestia")
        return self

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.home.glob("logs/*.log"))

    def posts(self, chat):
        outbox = self.home / "outbox.jsonl"
        lines = outbox.read_text().splitlines() if outbox.exists() else []
        return [post["text"] for post in map(json.loads, lines) if post["chat"] == chat]

    def heard(self, chat, words, after=0):
        return wait_until(
            lambda: next((text for text in self.posts(chat)[after:] if words in text), None)
        )

    def write(self, chat, text):
        draft = self.home / "inbox/draft"
        draft.write_text(json.dumps({"chat": chat, "text": text}))
        draft.rename(self.home / f"inbox/{time.time_ns()}.json")

    def ask(self, chat, text, expecting=""):
        before = len(self.posts(chat))
        self.write(chat, text)
        return self.heard(chat, expecting, before)

    def tool(self, name, /, chat=None, **arguments):
        """Have the model call a tool, in a chat or else through the API, and return the result."""
        text = f"CALL {name} {json.dumps(arguments)}"
        reply = self.ask(chat, text, "Result: ") if chat else self.chat(text)
        return json.JSONDecoder().raw_decode(reply[reply.index("{") :])[0]

    def job(self, name, prompt, deliver, *, due=False):
        """Make a cron job. One that is due runs as soon as the gateway starts."""
        self.ok("cron", "create", "--name", name, "--deliver", deliver, "every 2h", prompt)
        path = self.home / "cron/jobs.json"
        document = json.loads(path.read_text())
        job = document["jobs"][-1]
        if due:
            job["next_run_at"] = datetime.now(UTC).isoformat()
            path.write_text(json.dumps(document))
        return job["id"]
