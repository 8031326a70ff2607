"""Telegram, by long polling."""

import asyncio
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial

import aiohttp
from telegram import Bot, LinkPreviewOptions, Message, ReplyParameters, error
from telegram.request import HTTPXRequest

from hestia.channels.chats.service import Account, ChatError, Ears, Incoming
from hestia.channels.chats.text import units
from hestia.home.home import Picture

POLL_S = 30
TYPING_S = 4
MAX_UNITS = 4096

_IN_USE = (
    "Another program receives this Telegram bot's messages ({how}), most likely Home Assistant's "
    "Telegram bot integration. Give Hestia a bot of its own, or set that integration to Broadcast."
)


class Adapter:
    """A Telegram bot. A chat is its id, and a topic is `chat:topic`."""

    def __init__(self, account: Account, _session: aiohttp.ClientSession) -> None:
        self._account = account
        self._requests: list[HTTPXRequest] = []
        self._bot: Bot

    def fits(self, text: str) -> bool:
        """Return whether a text goes into one message."""
        return units(text) <= MAX_UNITS

    async def log_in(self) -> None:
        """Check the token, and learn the bot's name."""
        for size in (8, 1):
            # Making one reads the system's certificates.
            self._requests.append(await asyncio.to_thread(HTTPXRequest, size, pool_timeout=10))
        calls, polls = self._requests
        self._bot = Bot(
            self._account.token, self._account.url, request=calls, get_updates_request=polls
        )
        with _translated():
            await self._bot.initialize()

    async def listen(self, ears: Ears) -> None:
        """Poll. The library's own updater would delete a webhook that Home Assistant has set."""
        offset, wait_s = 0, 0
        with _translated():
            while True:
                updates = await self._bot.get_updates(
                    offset, timeout=wait_s, allowed_updates=["message"]
                )
                if not wait_s:
                    ears.connected()
                    with suppress(error.TelegramError):  # The commands work without their menu.
                        await self._bot.set_my_commands(list(ears.commands.items()))
                wait_s = POLL_S
                for update in updates:
                    offset = update.update_id + 1
                    if update.message and (incoming := self._read(update.message)):
                        ears.take(incoming)

    async def post(self, chat: str, text: str, reply_to: int | None = None) -> None:
        """Send a message. With no parse mode, nothing in it is markup."""
        chat_id, topic = _place(chat)
        with _translated():
            await self._bot.send_message(
                chat_id,
                text,
                message_thread_id=topic,
                link_preview_options=LinkPreviewOptions(is_disabled=True),
                reply_parameters=ReplyParameters(reply_to, allow_sending_without_reply=True)
                if reply_to
                else None,
            )

    async def post_picture(self, chat: str, picture: Picture) -> None:
        """Send a picture."""
        chat_id, topic = _place(chat)
        with _translated():
            await self._bot.send_photo(
                chat_id, picture.data, message_thread_id=topic, filename=picture.file_name
            )

    async def close(self) -> None:
        """Close the connections."""
        for request in self._requests:
            await request.shutdown()

    def _read(self, message: Message) -> Incoming | None:
        user = message.from_user
        # A channel's post, or that of a nameless administrator, comes from a stand-in user.
        if user is None or user.is_bot or message.sender_chat:
            return None
        if not (message.text or message.effective_attachment):
            return None
        written = (message.text or message.caption or "").strip()
        name = rf"@{re.escape(self._bot.username)}\b"
        mention = re.compile(rf"(^/\w+){name}|(?<!\w){name}[,:]?", re.IGNORECASE)
        text, mentions = mention.subn(r"\1", written)
        if re.match(r"/\w+@", text):
            return None
        shared = message.chat.type != "private"
        if shared and not (mentions or self._is_for_me(message, text)):
            return None
        chat = str(message.chat_id)
        if shared and message.is_topic_message:
            chat = f"{chat}:{message.message_thread_id}"
        return Incoming(
            f"{self._bot.id}:{message.chat_id}:{message.message_id}",
            chat,
            str(user.id),
            user.first_name,
            text,
            message.date.timestamp(),
            shared,
            partial(self.post, chat, reply_to=message.message_id if shared else None),
            partial(self._type, chat),
            forwarded=message.forward_origin is not None,
        )

    def _is_for_me(self, message: Message, text: str) -> bool:
        earlier = message.reply_to_message
        replied_to = earlier.from_user if earlier else None
        return text.startswith("/") or (replied_to is not None and replied_to.id == self._bot.id)

    async def _type(self, chat: str) -> None:
        chat_id, topic = _place(chat)
        with _translated():
            while True:
                await self._bot.send_chat_action(chat_id, "typing", message_thread_id=topic)
                await asyncio.sleep(TYPING_S)


def _place(chat: str) -> tuple[str, int | None]:
    chat_id, _, topic = chat.partition(":")
    return chat_id, int(topic) if topic.isdecimal() else None


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except error.InvalidToken:
        # The library's message quotes the token.
        raise ChatError(
            "Telegram refuses TELEGRAM_BOT_TOKEN. Copy it again from BotFather."
        ) from None
    except error.Conflict as err:
        how = "through a webhook" if "webhook" in err.message.lower() else "by polling"
        raise ChatError(_IN_USE.format(how=how)) from err
    except error.RetryAfter as err:
        with warnings.catch_warnings(action="ignore"):  # It warns that this type will change.
            wait = err.retry_after
        wait_s = wait.total_seconds() if isinstance(wait, timedelta) else wait
        raise ChatError("Telegram asks Hestia to slow down.", retry_s=wait_s) from err
    except error.ChatMigrated as err:
        raise ChatError(
            f"That Telegram group now has the id {err.new_chat_id}. Use that one."
        ) from err
    except (error.Forbidden, error.BadRequest) as err:
        raise ChatError(
            f"Telegram refused: {err.message}. Check the id, and write to the bot from that chat."
        ) from err
    except error.TelegramError as err:
        raise ChatError("Telegram cannot be reached. Check the network.", retry_s=0) from err
