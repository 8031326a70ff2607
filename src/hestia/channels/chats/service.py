"""What the core and an adapter know of each other."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Protocol

from hestia.advice import named
from hestia.config.chats import ChatSettings
from hestia.home.home import Picture
from hestia.wake.errors import DeliveryError

_LIBRARIES = {
    "telegram": ("python-telegram-bot", "telegram"),
    "discord": ("discord.py", "discord"),
    "slack": ("slack-sdk", "slack_sdk"),
}
"""Each app's package, and the module that it installs."""


class ChatError(DeliveryError):
    """A chat service refused something, or cannot be reached."""

    def __init__(self, message: str, *, retry_s: float | None = None) -> None:
        super().__init__(message)
        self.retry_s = retry_s
        """How long to wait before another try. None if that would fail in the same way."""


@dataclass(frozen=True, slots=True)
class Account:
    """One bot on one service."""

    channel: str
    token: str = field(repr=False)
    users: tuple[str, ...]
    home: str | None
    url: str = ""
    app_token: str | None = field(default=None, repr=False)

    @property
    def title(self) -> str:
        """Return the service's name."""
        return self.channel.title()

    def variable(self, name: str) -> str:
        """Return the full name of one of its variables."""
        return f"{self.channel.upper()}_{name}"

    @property
    def installed(self) -> bool:
        """Return whether its library is there, without importing it."""
        return find_spec(_LIBRARIES[self.channel][1]) is not None

    def how_to_install(self) -> str:
        """Return what to say if its library is missing."""
        return (
            f"{self.title} needs {_LIBRARIES[self.channel][0]}. "
            f"In Hestia's checkout, run: pip install '.[{self.channel}]'"
        )

    def nobody_listed(self) -> str | None:
        """Return what to say if it would answer nobody."""
        if set(self.users) - {"*"}:
            return None
        return (
            f"Hestia answers nobody on {self.title}. Write to the bot to learn your id, "
            f"and put it in {named(self.variable('ALLOWED_USERS'))}."
        )


def accounts(chats: ChatSettings) -> list[Account]:
    """Return the bots that are set up."""
    found = []
    if chats.telegram_token and chats.telegram_enabled:
        found.append(
            Account(
                "telegram",
                chats.telegram_token,
                chats.telegram_users,
                chats.telegram_home,
                chats.telegram_url,
            )
        )
    if chats.discord_token and chats.discord_enabled:
        found.append(
            Account("discord", chats.discord_token, chats.discord_users, chats.discord_home)
        )
    if chats.slack_token and chats.slack_enabled:
        found.append(
            Account(
                "slack",
                chats.slack_token,
                chats.slack_users,
                chats.slack_home,
                chats.slack_url,
                chats.slack_app_token,
            )
        )
    return found


Post = Callable[[str], Awaitable[None]]
"""Sends one piece of plain text. Raises `ChatError`."""


@dataclass(frozen=True, slots=True)
class Incoming:
    """A person's message that is meant for the bot, with the mention taken out."""

    id: str
    """Unique within the service, and the same if it is delivered again."""
    chat: str
    """Where `Service.post` reaches it. That of a direct message is the user's id."""
    user_id: str
    user_name: str | None
    text: str
    sent_at: float
    shared: bool
    answer: Post
    show_work: Callable[[], Awaitable[None]] | None = None
    """Shows that an answer is coming, until it is cancelled."""
    forwarded: bool = False


@dataclass(frozen=True, slots=True)
class Ears:
    """Where an adapter reports."""

    take: Callable[[Incoming], None]
    connected: Callable[[], None]
    commands: Mapping[str, str]
    """The name and help of each slash command, for the service's menu."""


class Service(Protocol):
    """One login, made from an `Account` and an HTTP session. Each method raises `ChatError`."""

    def fits(self, text: str) -> bool:
        """Return whether a text goes into one message, as it will be written there."""

    async def log_in(self) -> None:
        """Get ready to post."""

    async def listen(self, ears: Ears) -> None:
        """Pass on messages until the connection is lost."""

    async def post(self, chat: str, text: str) -> None:
        """Send one piece of plain text, which notifies nobody by mention."""

    async def post_picture(self, chat: str, picture: Picture) -> None:
        """Send a picture."""

    async def close(self) -> None:
        """Let go of everything, however far the login came."""
