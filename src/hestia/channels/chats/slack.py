"""Slack, in Socket Mode."""

import asyncio
import html
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from hestia.channels.chats.service import Account, ChatError, Ears, Incoming
from hestia.channels.chats.text import units
from hestia.home.home import Picture

MAX_UNITS = 4000
CONNECT_S = 20
CHECK_S = 1
MAX_MISSED_CHECKS = 3
REACTION_S = 3

_PLAIN: dict[str, Any] = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
_WRITTEN = (None, "file_share", "thread_broadcast")
_TOKEN_ERRORS = ("invalid_auth", "token_revoked", "account_inactive", "not_allowed_token_type")
_LINK = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


class Adapter:
    """A Slack app. A chat is a channel's id, or for direct messages a member's."""

    def __init__(self, account: Account, session: aiohttp.ClientSession) -> None:
        self._account = account
        self._session = session
        self._web = AsyncWebClient(account.token, f"{account.url}/", session=session)
        self._me = ""
        self._directs: dict[str, str] = {}

    def fits(self, text: str) -> bool:
        """Return whether a text goes into one message."""
        return units(_literal(text)) <= MAX_UNITS

    async def log_in(self) -> None:
        """Check the bot's token, and learn its id."""
        with _translated():
            async with asyncio.timeout(CONNECT_S):
                self._me = (await self._web.auth_test())["user_id"]

    async def listen(self, ears: Ears) -> None:
        """Stay on the socket. Left to itself, the library would retry a refused token for ever."""
        if (token := self._account.app_token) is None:
            raise ChatError(
                "Slack also needs SLACK_APP_TOKEN: an app-level token with connections:write."
            )
        socket = SocketModeClient(token, web_client=self._web, auto_reconnect_enabled=False)
        socket.socket_mode_request_listeners.append(partial(self._receive, ears))
        try:
            with _translated("SLACK_APP_TOKEN"):
                async with asyncio.timeout(CONNECT_S):
                    socket.wss_uri = (await self._web.apps_connections_open(app_token=token))["url"]
                    await socket.connect()  # type: ignore[no-untyped-call]
            ears.connected()
            # Every few hours Slack has the library change sockets, which takes a moment.
            missed = 0
            while missed < MAX_MISSED_CHECKS:
                await asyncio.sleep(CHECK_S)
                missed = 0 if await socket.is_connected() else missed + 1
        finally:
            await socket.close()  # type: ignore[no-untyped-call]

    async def post(self, chat: str, text: str, thread: str | None = None) -> None:
        """Send a message. Hermes writes a thread as `channel:thread`."""
        channel, _, named_thread = chat.partition(":")
        with _translated():
            await self._web.chat_postMessage(
                channel=await self._channel(channel),
                text=_literal(text),
                thread_ts=thread or named_thread or None,
                parse="none",
                link_names=False,
                **_PLAIN,
            )

    async def post_picture(self, chat: str, picture: Picture) -> None:
        """Send a picture, which takes the scope `files:write`."""
        channel, _, thread = chat.partition(":")
        with _translated():
            await self._web.files_upload_v2(
                channel=await self._channel(channel),
                thread_ts=thread or None,
                file=picture.data,
                filename=picture.file_name,
            )

    async def _channel(self, chat: str) -> str:
        """Return a channel as it is, and for a user that of their direct messages."""
        if chat.startswith(("U", "W")) and chat not in self._directs:
            opened = await self._web.conversations_open(users=chat)
            self._directs[chat] = opened["channel"]["id"]
        return self._directs.get(chat, chat)

    async def close(self) -> None:
        """Do nothing: the HTTP session is the profile's."""

    async def _receive(
        self, ears: Ears, socket: AsyncBaseSocketModeClient, request: SocketModeRequest
    ) -> None:
        if request.type == "slash_commands":
            ears.take(self._read_command(request.payload, ears))
        elif request.type == "events_api" and (incoming := self._read(request.payload["event"])):
            ears.take(incoming)
        await socket.send_socket_mode_response(SocketModeResponse(request.envelope_id))

    def _read(self, event: Mapping[str, Any]) -> Incoming | None:
        if event["type"] not in ("message", "app_mention") or event.get("subtype") not in _WRITTEN:
            return None
        user, channel = event.get("user"), event["channel"]
        if not user or user == self._me or event.get("bot_id") or event.get("edited"):
            return None
        text, mentions = re.subn(rf"<@{self._me}(\|[^>]*)?>[,:]?", "", event.get("text") or "")
        shared = not channel.startswith("D")
        if shared and not mentions and event.get("parent_user_id") != self._me:
            return None
        return Incoming(
            # A mention arrives both as a message and as an `app_mention`.
            f"{channel}:{event['ts']}",
            channel if shared else user,
            user,
            None,
            _typed(text),
            float(event["ts"]),
            shared,
            partial(self.post, channel, thread=event.get("thread_ts")),
            partial(self._react, channel, event["ts"]),
            forwarded=any(each.get("is_share") for each in event.get("attachments") or ()),
        )

    def _read_command(self, command: Mapping[str, Any], ears: Ears) -> Incoming:
        """Read `/hestia wakes list`, `/hestia lights off`, or a command of its own name."""
        name, text = command["command"].lstrip("/"), _typed(command.get("text") or "").strip()
        if name not in ears.commands:
            text = text or "help"
            text = f"/{text}" if text.split()[0].lower() in ears.commands else text
        else:
            text = f"/{name} {text}"
        user, channel = command["user_id"], command["channel_id"]
        shared = not channel.startswith("D")
        answer = partial(self._respond, command["response_url"])
        chat = channel if shared else user
        return Incoming(command["trigger_id"], chat, user, None, text, time.time(), shared, answer)

    async def _respond(self, url: str, text: str) -> None:
        """Answer a command, to its author alone. That works where the bot is no member, too."""
        with _translated():
            webhook = AsyncWebhookClient(url, session=self._session)
            response = await webhook.send_dict({"text": _literal(text), **_PLAIN})
        if response.status_code != 200:
            raise ChatError(f"Slack refused the answer to a command: {response.status_code}.")

    async def _react(self, channel: str, timestamp: str) -> None:
        """Show a pair of eyes, since an app cannot be seen to type."""
        where: dict[str, Any] = {"channel": channel, "timestamp": timestamp, "name": "eyes"}
        with _translated():
            try:
                await self._web.reactions_add(**where)
                await asyncio.Future()
            except asyncio.CancelledError:
                async with asyncio.timeout(REACTION_S):
                    await self._web.reactions_remove(**where)
                raise


def _literal(text: str) -> str:
    """Return text in which `<!channel>` and the like are only text."""
    return html.escape(text, quote=False)


def _typed(text: str) -> str:
    """Return what a person typed. Slack makes a link even of an entity id."""
    text = _LINK.sub(lambda link: link[2] or link[1], text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


@contextmanager
def _translated(token: str = "SLACK_BOT_TOKEN") -> Iterator[None]:
    try:
        yield
    except SlackApiError as err:
        raise _refusal(err.response, token) from err
    except (aiohttp.ClientError, OSError) as err:
        raise ChatError("Slack cannot be reached. Check the network.", retry_s=0) from err


def _refusal(response: Any, token: str) -> ChatError:
    data = getattr(response, "data", None)
    code = data.get("error") if isinstance(data, dict) else None
    if getattr(response, "status_code", None) == 429:
        wait = response.headers.get("Retry-After", "")
        return ChatError(
            "Slack asks Hestia to slow down.", retry_s=int(wait) if wait.isdecimal() else 0
        )
    if code is None:
        return ChatError("Slack gave no usable answer.", retry_s=0)
    if code in _TOKEN_ERRORS:
        return ChatError(f"Slack refuses {token}. Copy it again from the app's settings.")
    if code == "missing_scope":
        return ChatError(f"The Slack app lacks {response.get('needed')}. Add it, and reinstall.")
    return ChatError(f"Slack refused: {code}. Check the id, and invite the bot to the channel.")
