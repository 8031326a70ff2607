"""What becomes of a message, whichever chat app it came from."""

import asyncio
import logging
import re
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from hestia.advice import named
from hestia.agent.agent import Agent
from hestia.agent.conversation import Conversations
from hestia.agent.events import Request
from hestia.agent.pin import HIDDEN, Pin
from hestia.agent.slash import SlashCommand
from hestia.channels.chats.link import Link
from hestia.channels.chats.service import Account, ChatError, Incoming
from hestia.errors import HestiaError, StoreError
from hestia.features.acting import NO_REPLY
from hestia.origin import Origin
from hestia.replies.phrases import phrases_for
from hestia.store import Store

_LOGGER = logging.getLogger(__name__)

STALE_S = 120
"""How old a message from before the connection may be, and still be acted on."""
REMEMBERED_S = 30 * 24 * 3600
SHOW_WORK_AFTER_S = 0.5
GRACE_S = 3
MAX_UNDER_WAY = 32
RECENT_MESSAGES = 1000

_OWN_COMMANDS = {
    "help": "Show this list",
    "new": "Forget this conversation",
    "stop": "Stop working on my message",
    "whoami": "Show my id and this chat's",
}
_ALIASES = {"start": "help", "clear": "new", "reset": "new"}
_COMMAND = re.compile(r"[/!]([a-z][\w-]*)(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"\d(?:[\s,.-]{0,3}\d){3,}")
_PLAIN = "This chat shows plain text, so use no Markdown."
_GROUP = "It is a group, and several people write in it."


class Inbox:
    """Answers listed people, and acts on each message at most once."""

    def __init__(
        self,
        account: Account,
        link: Link,
        agent: Agent,
        conversations: Conversations,
        commands: Sequence[SlashCommand],
        store: Store,
        pin: Pin,
    ) -> None:
        self.commands = {each.name: each.help.rstrip(".") for each in commands} | _OWN_COMMANDS
        self._account = account
        self._link = link
        self._agent = agent
        self._conversations = conversations
        self._store = store
        self._pin = pin
        self._say = phrases_for(None).say  # A chat message states no language.
        self._recent: deque[str] = deque(maxlen=RECENT_MESSAGES)
        self._tasks: set[asyncio.Task[None]] = set()
        self._turns: dict[asyncio.Task[str], Origin] = {}

    def take(self, message: Incoming) -> None:
        """Start on a message. Turns of one conversation keep the order in which they came."""
        task = asyncio.create_task(self._handle(message))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Let the answers that are nearly done go out, and drop the others."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=GRACE_S)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _handle(self, message: Incoming) -> None:
        origin = Origin(
            self._account.channel,
            chat=message.chat,
            user_id=message.user_id,
            user_name=message.user_name,
            shared=message.shared,
        )
        listed = message.user_id in self._account.users
        try:
            text = await (self._answer(message, origin) if listed else self._turn_away(message))
        except HestiaError as err:
            _LOGGER.error("A message on %s was not acted on. %s", self._account.title, err)
            text = str(err) if listed else ""
        except Exception:
            _LOGGER.exception("A message on %s failed", self._account.title)
            text = self._say("chat.crashed") if listed else ""
        try:
            if text:
                await self._link.say(message.chat, text, message.answer)
        except ChatError as err:
            # A question that never went out must not be open to a yes.
            self._conversations.forget(origin)
            _LOGGER.warning("An answer was lost. %s", err)

    async def _turn_away(self, message: Incoming) -> str:
        if not await self._is_new(f"user:{message.user_id}"):
            return ""
        variable = named(self._account.variable("ALLOWED_USERS"))
        _LOGGER.info("Turned away %s, who is not in %s.", message.user_id, variable)
        return self._say("chat.stranger", user=message.user_id, variable=variable)

    async def _answer(self, message: Incoming, origin: Origin) -> str:
        if not await self._is_first_delivery(message):
            return ""
        text = message.text.strip()
        if message.sent_at < self._link.connected_at - STALE_S:
            if not await self._is_new(f"away:{message.chat}:{self._link.connected_at}"):
                return ""
            return self._say("chat.was_away")
        if message.forwarded:
            return self._say("chat.forwarded")
        if not text:
            return self._say("chat.not_text")
        if command := _COMMAND.fullmatch(text):
            name = _ALIASES.get(command[1].lower(), command[1].lower())
            if name in _OWN_COMMANDS:
                return await self._command(name, message, origin)
            if name in self.commands:
                text = f"/{name} {command[2] or ''}".strip()
            elif text.startswith("/"):
                return self._say("chat.no_command", name=name)
        if len(self._turns) >= MAX_UNDER_WAY:
            return self._say("chat.busy")
        return await self._work(text, message, origin)

    async def _command(self, name: str, message: Incoming, origin: Origin) -> str:
        if name == "whoami":
            ids = {"user": message.user_id, "chat": message.chat}
            return self._say("chat.whoami", channel=self._account.channel, **ids)
        if name == "help":
            lines = [f"/{each}: {help_}" for each, help_ in sorted(self.commands.items())]
            return "\n".join([self._say("chat.help"), *lines])
        running = [task for task, asker in self._turns.items() if asker == origin]
        for task in running:
            task.cancel()
        if running:
            await asyncio.wait(running)
        if name == "new":
            await self._agent.clear(self._link.session(message.chat), origin)
            return self._say("chat.forgotten")
        self._conversations.forget(origin)
        return self._say("chat.stopped" if running else "chat.idle")

    async def _work(self, text: str, message: Incoming, origin: Origin) -> str:
        turn = asyncio.create_task(self._turn(text, message, origin))
        showing = asyncio.create_task(_show_work(message))
        self._turns[turn] = origin
        try:
            await asyncio.wait([turn])
        finally:
            del self._turns[turn]
            turn.cancel()
            showing.cancel()
            await asyncio.gather(turn, showing, return_exceptions=True)
        return "" if turn.cancelled() else turn.result()

    async def _turn(self, text: str, message: Incoming, origin: Origin) -> str:
        instructions = f"{_PLAIN} {_GROUP}" if message.shared else _PLAIN
        session = self._link.session(message.chat)
        reply = await self._agent.run(Request(text, origin, session, instructions=instructions))
        said = "" if reply.text.strip() == NO_REPLY else reply.text
        answer = "\n\n".join(filter(None, (said, reply.error, *reply.notes)))
        # Only what the asker typed is blanked, right or wrong, so that the answer reveals nothing.
        kept = self._pin.hide(text)
        for number in _NUMBER.findall(text):
            if number not in kept:
                answer = answer.replace(number, HIDDEN)
        return answer

    async def _is_first_delivery(self, message: Incoming) -> bool:
        """On a full disk, memory must do. It knows nothing of the time before this connection."""
        if message.id in self._recent:
            return False
        self._recent.append(message.id)
        try:
            return await self._is_new(f"message:{message.id}")
        except StoreError:
            if message.sent_at < int(self._link.connected_at):  # Some services count whole seconds.
                raise
            return True

    async def _is_new(self, what: str) -> bool:
        """Record something, durably: after a crash, a service delivers its last messages again."""
        row = (f"{self._account.channel}:{what}", time.time())

        def record(db: sqlite3.Connection) -> bool:
            db.execute("DELETE FROM chat_seen WHERE at < ?", (row[1] - REMEMBERED_S,))
            return db.execute("INSERT OR IGNORE INTO chat_seen VALUES (?, ?)", row).rowcount == 1

        return await self._store.write(record, durable=True)


async def _show_work(message: Incoming) -> None:
    await asyncio.sleep(SHOW_WORK_AFTER_S)
    if message.show_work:
        with suppress(ChatError):
            await message.show_work()
