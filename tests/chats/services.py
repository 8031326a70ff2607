"""Telegram, Discord and Slack on loopback, as far as their libraries need them.

Each has the same face: `await write(text)` is a person's message, and `await heard()` is the next
thing that the bot posts.
"""

import asyncio
import itertools
import json
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import discord
from aiohttp import web
from yarl import URL


@dataclass
class Posted:
    chat: str
    text: str
    body: dict


class Service:
    def __init__(self):
        self.posts = []
        self.pictures = []
        """The chat and the bytes of each."""
        self.shown_work = []
        self.menu = []
        self.logins = 0
        self.limited = 0
        """How many of the next posts meet a rate limit."""
        self.refusing = False
        self.token_is_good = True
        self._unread = asyncio.Queue()
        self._numbers = itertools.count(1)
        self._socket = None
        self._online = asyncio.Event()

    @asynccontextmanager
    async def serving(self, monkeypatch):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        self.config = self._point_here(monkeypatch)
        try:
            yield self
        finally:
            await runner.cleanup()

    @property
    def environ(self):
        prefix = self.name.upper()
        return {f"{prefix}_BOT_TOKEN": self.token, f"{prefix}_ALLOWED_USERS": self.user}

    async def heard(self):
        return await asyncio.wait_for(self._unread.get(), 30)

    async def ask(self, text, **how):
        await self.write(text, **how)
        return (await self.heard()).text

    async def write(self, text, *, user=None, group=False, to=None, age_s=0, forwarded=False):
        """`to` is how a message in a group is meant for the bot: "mention" or "reply"."""
        self._last = self._message(text, user or self.user, group, to, age_s, forwarded)
        await self.repeat()

    async def repeat(self):
        await self._push(self._last)

    async def drop(self):
        await self._online.wait()
        self._online.clear()
        await self._socket.close(code=4000)

    def _posted(self, chat, text, body):
        self.posts.append(Posted(str(chat), text, body))
        self._unread.put_nowait(self.posts[-1])

    def _is_limited(self):
        self.limited -= 1
        return self.limited >= 0

    async def _send(self, frame):
        await asyncio.wait_for(self._online.wait(), 30)
        await self._socket.send_json(frame)


class Telegram(Service):
    name, token = "telegram", "4242:not-a-real-telegram-token"
    user, stranger, group, direct, limit = "11", "66", "-100", "11", 4096
    me = {"id": 4242, "is_bot": True, "first_name": "Hestia", "username": "hestia_bot"}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.conflict = None
        self.methods = []
        self._updates = []
        self._broken = False

    def _point_here(self, _):
        return {"platforms": {"telegram": {"extra": {"base_url": f"{self.url}/bot"}}}}

    async def drop(self):
        self._broken = True

    async def command(self, name, text=""):
        await self.write(f"/{name}@hestia_bot {text}")

    def _message(self, text, user, group, to, age_s, forwarded):
        chat = {"id": -100, "type": "supergroup"} if group else {"id": int(user), "type": "private"}
        stamp = {"message_id": next(self._numbers), "date": int(time.time() - age_s), "chat": chat}
        message = stamp | {"from": {"id": int(user), "is_bot": False, "first_name": "Ada"}}
        message["text"] = f"@Hestia_Bot {text}" if to == "mention" else text
        if not text:
            del message["text"]
            message["voice"] = {"file_id": "a", "file_unique_id": "a", "duration": 1}
        if to == "reply":
            message["reply_to_message"] = stamp | {"from": self.me, "text": "Earlier."}
        if forwarded:
            message["forward_origin"] = {"type": "hidden_user", "date": 1, "sender_user_name": "X"}
        return message

    async def _push(self, message):
        self._updates.append({"update_id": next(self._numbers), "message": message})

    async def _handle(self, request):
        token, method = request.match_info["path"].removeprefix("bot").split("/")
        body = dict(await request.post())
        self.methods.append(method)
        if token != self.token or not self.token_is_good:
            return self._error(401, "Unauthorized")
        result = True
        if method == "getMe":
            self.logins += 1
            result = self.me
        elif method == "getUpdates":
            return await self._poll(int(body.get("offset", 0)), int(body.get("timeout", 0)))
        elif method == "setMyCommands":
            self.menu = [each["command"] for each in json.loads(body["commands"])]
        elif method == "sendChatAction":
            self.shown_work.append(body["chat_id"])
        elif method == "sendPhoto":
            self.pictures.append((body["chat_id"], body["photo"].file.read()))
            body["photo"].file.close()
            result = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}}
        elif method == "sendMessage":
            if self._is_limited():
                return self._error(429, "Too Many Requests", parameters={"retry_after": 1})
            if self.refusing:
                return self._error(403, "Forbidden: bot was blocked by the user")
            self._posted(body["chat_id"], body["text"], body)
            result = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}}
        return web.json_response({"ok": True, "result": result})

    async def _poll(self, offset, timeout_s):
        self._updates = [each for each in self._updates if each["update_id"] >= offset]
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_s):
                while not (self._updates or self._broken or self.conflict):
                    await asyncio.sleep(0.01)
        if self.conflict:
            return self._error(409, self.conflict)
        if self._broken:
            self._broken = False
            return web.Response(status=502, text="<html>Bad Gateway</html>")
        return web.json_response({"ok": True, "result": self._updates})

    def _error(self, code, description, **more):
        body = {"ok": False, "error_code": code, "description": description, **more}
        return web.json_response(body, status=code)


def _discord_json(data, status=200):
    """discord.py wants this very content type, and takes a 429 with no `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Discord(Service):
    name, token = "discord", "not-a-real-discord-token"
    user, stranger, group, direct, limit = "11", "66", "500", "9011", 2000

    def _point_here(self, monkeypatch):
        monkeypatch.setattr(discord.http.Route, "BASE", f"{self.url}/api")
        self._gateway = f"{self.url.replace('http', 'ws')}/gateway"
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(self._gateway))
        return {}

    async def command(self, name, text="", **more):
        options = [{"name": "text", "type": 3, "value": text}] if text else []
        interaction = {
            "id": self._snowflake(),
            "application_id": "42",
            "type": 2,
            "version": 1,
            "token": "interaction",
            "user": self._user(self.user),
            "attachment_size_limit": 1,
            "channel": {"id": self.direct, "type": 1, "recipients": [self._user(self.user)]},
            "data": {"id": "1", "name": name, "type": 1, "options": options},
        }
        await self._dispatch("INTERACTION_CREATE", interaction | more)

    def _snowflake(self, age_s=0):
        since_2015_ms = int((time.time() - age_s) * 1000) - 1420070400000
        return str((since_2015_ms << 22) + next(self._numbers))

    def _user(self, number):
        return {"id": number, "username": "ada", "discriminator": "0", "avatar": None} | {
            "bot": number == "42"
        }

    def _message(self, text, user, group=False, to=None, age_s=0, forwarded=False):
        return {
            "id": self._snowflake(age_s),
            "author": self._user(user),
            "pinned": False,
            **(
                {"channel_id": self.group, "guild_id": "7"}
                if group
                else {"channel_id": f"90{user}"}
            ),
            "attachments": [],
            "embeds": [],
            "edited_timestamp": None,
            "tts": False,
            "content": f"<@42> {text}" if to == "mention" else text,
            "type": 19 if to == "reply" else 0,
            "mentions": [self._user("42")] if to else [],
            "mention_everyone": "@everyone" in text,
            "mention_roles": [],
            "flags": 1 << 14 if forwarded else 0,
        }

    async def _push(self, message):
        await self._dispatch("MESSAGE_CREATE", message)

    async def _dispatch(self, event, data):
        await self._send({"op": 0, "t": event, "s": next(self._numbers), "d": data})

    async def _handle(self, request):
        if request.path.startswith("/gateway"):
            return await self._talk(request)
        path = request.path.split("/")[2:]
        if request.content_type == "multipart/form-data":
            with (await request.post())["files[0]"].file as file:
                self.pictures.append((path[1], file.read()))
            return _discord_json(self._message("", "42"))
        body = await request.json() if request.can_read_body else {}
        if path[0] not in ("interactions", "webhooks") and not (
            self.token_is_good and request.headers["Authorization"] == f"Bot {self.token}"
        ):
            return _discord_json({"message": "401: Unauthorized", "code": 0}, 401)
        match path:
            case ["users", "@me"]:
                return _discord_json(self._user("42"))
            case ["oauth2", "applications", "@me"]:
                return _discord_json(
                    {"id": "42", "name": "Hestia", "description": "", "icon": None}
                    | {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
                    | {"owner": self._user("11")}
                )
            case ["applications", "42", "commands"]:
                self.menu = [each["name"] for each in body]
                return _discord_json([])
            case ["users", "@me", "channels"]:
                user = self._user(str(body["recipient_id"]))
                return _discord_json({"id": f"90{user['id']}", "type": 1, "recipients": [user]})
            case ["channels", channel, "typing"]:
                self.shown_work.append(channel)
                return web.Response(status=204)
            case ["channels", channel, "messages"]:
                return self._post(channel, body)
            case ["interactions", number, _, "callback"]:
                return _discord_json({"interaction": {"id": number, "type": 2}})
            case ["webhooks", "42", "interaction"]:
                return self._post(self.direct, body)

    def _post(self, channel, body):
        if channel != self.group and not channel.startswith("90"):
            return _discord_json({"message": "Unknown Channel", "code": 10003}, 404)
        if self._is_limited():
            return _discord_json({"message": "Slow down", "retry_after": 1, "global": False}, 429)
        if self.refusing:
            return _discord_json({"message": "Missing Access", "code": 50001}, 403)
        self._posted(channel, body["content"], body)
        return _discord_json(self._message(body["content"], "42"))

    async def _talk(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            said = frame.json()
            if said["op"] == 1:
                await socket.send_json({"op": 11})
            elif said["op"] in (2, 6):
                self.logins += 1
                self._socket = socket
                self._online.set()
                ready = {"user": self._user("42"), "guilds": [], "session_id": "s"}
                ready |= {
                    "resume_gateway_url": self._gateway,
                    "application": {"id": "42", "flags": 0},
                }
                await self._dispatch("READY" if said["op"] == 2 else "RESUMED", ready)
        if self._socket is socket:
            self._online.clear()
        return socket


class Slack(Service):
    name, token, app_token = "slack", "not-a-real-bot-token", "not-a-real-app-token"
    user, stranger, group, direct, limit = "U11", "U66", "C500", "DU11", 4000

    def __init__(self):
        super().__init__()
        self.sent, self.acknowledged, self.reactions_removed = [], [], []

    @property
    def environ(self):
        return super().environ | {"SLACK_APP_TOKEN": self.app_token}

    def _point_here(self, _):
        return {"platforms": {"slack": {"extra": {"base_url": f"{self.url}/api/"}}}}

    async def command(self, name, text=""):
        command = {"command": "/hestia", "text": f"{name} {text}", "user_id": self.user}
        command |= {"channel_id": self.direct, "response_url": f"{self.url}/respond"}
        await self._envelope("slash_commands", command | {"trigger_id": str(next(self._numbers))})

    def _message(self, text, user, group, to, age_s, forwarded):
        event = {"type": "message", "user": user, "channel": self.group if group else f"D{user}"}
        event["ts"] = f"{int(time.time() - age_s)}.{next(self._numbers):06}"
        event["text"] = f"<@UBOT> {text}" if to == "mention" else text
        if to == "reply":
            event |= {"thread_ts": "1.000001", "parent_user_id": "UBOT"}
        if forwarded:
            event["attachments"] = [{"is_share": True}]
        return event

    async def _push(self, event):
        await self._envelope("events_api", {"event": event})
        if "<@UBOT>" in event["text"]:
            await self._envelope("events_api", {"event": event | {"type": "app_mention"}})

    async def _envelope(self, kind, payload):
        self.sent.append(f"envelope-{next(self._numbers)}")
        await self._send({"type": kind, "envelope_id": self.sent[-1], "payload": payload})

    async def _handle(self, request):
        if request.path == "/socket":
            return await self._talk(request)
        if request.path == "/upload":
            self._uploaded = await request.read()
            return web.Response(text="OK")
        is_json = request.content_type == "application/json" and request.can_read_body
        body = dict(request.query) | dict(await (request.json() if is_json else request.post()))
        if request.path == "/respond":
            self._posted(self.direct, body["text"], body)
            return web.Response(text="ok")
        method = request.path.removeprefix("/api/")
        token = self.app_token if method == "apps.connections.open" else self.token
        if not self.token_is_good or request.headers["Authorization"] != f"Bearer {token}":
            return web.json_response({"ok": False, "error": "invalid_auth"})
        if method == "chat.postMessage":
            return self._post(body)
        if method.startswith("reactions."):
            seen = self.shown_work if method.endswith("add") else self.reactions_removed
            seen.append(body["channel"])
        if method == "files.completeUploadExternal":
            self.pictures.append((body["channel_id"], self._uploaded))
        answers = {
            "files.getUploadURLExternal": {"file_id": "F1", "upload_url": f"{self.url}/upload"},
            "files.completeUploadExternal": {"files": [{"id": "F1"}]},
            "auth.test": {"user_id": "UBOT"},
            "apps.connections.open": {"url": f"{self.url.replace('http', 'ws')}/socket"},
            "conversations.open": {"channel": {"id": f"D{body.get('users')}"}},
        }
        return web.json_response({"ok": True, **answers.get(method, {})})

    def _post(self, body):
        if self._is_limited():
            refusal = {"ok": False, "error": "ratelimited"}
            return web.json_response(refusal, status=429, headers={"Retry-After": "1"})
        if self.refusing:
            return web.json_response({"ok": False, "error": "not_in_channel"})
        self._posted(body["channel"], body["text"], body)
        return web.json_response({"ok": True})

    async def _talk(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.logins += 1
        self._socket = socket
        self._online.set()
        async for frame in socket:
            self.acknowledged.append(frame.json()["envelope_id"])
        if self._socket is socket:
            self._online.clear()
        return socket
