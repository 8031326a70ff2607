"""Discord, through its gateway."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO

import aiohttp
import discord
from discord import app_commands

from hestia.channels.chats.service import Account, ChatError, Ears, Incoming
from hestia.channels.chats.text import units
from hestia.home.home import Picture

_LOGGER = logging.getLogger(__name__)

MAX_UNITS = 2000
MAX_HELP_CHARS = 100

_BAD_TOKEN = "Discord refuses DISCORD_BOT_TOKEN. Reset it on the Bot page of the developer portal."
_AUTHENTICATION_FAILED = 4004
_UNKNOWN_CHANNEL = 10003
# A web address stays whole, so that it can still be opened.
_MARKUP = re.compile(r"(https?://[^\s<>*|`\[\]]+)|[\\*_~|`<\[]|^[ \t]*(?:[>#]|-#)", re.MULTILINE)


class Adapter:
    """A Discord bot. A chat is a channel's id, or for direct messages a user's."""

    def __init__(self, account: Account, _session: aiohttp.ClientSession) -> None:
        self._account = account
        # It warns of each missing voice library, and Hestia joins no calls.
        for flag in ("warn_nacl", "warn_dave"):
            setattr(discord.VoiceClient, flag, False)
        # No privileged intent: direct messages and mentions come with their text anyway.
        self._client = discord.Client(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )

    def fits(self, text: str) -> bool:
        """Return whether a text goes into one message."""
        return units(_literal(text)) <= MAX_UNITS

    async def log_in(self) -> None:
        """Check the token."""
        with _translated():
            await self._client.login(self._account.token)

    async def listen(self, ears: Ears) -> None:
        """Stay on the gateway. The library resumes a broken session, and waits out rate limits."""
        tree = app_commands.CommandTree(self._client)
        for name, help_ in ears.commands.items():
            self._add_command(tree, name, help_, ears)

        @self._client.event
        async def on_connect() -> None:
            ears.connected()
            try:
                with _translated():
                    await tree.sync()
            except ChatError as err:
                _LOGGER.warning("Discord has no menu of Hestia's commands. %s", err)

        @self._client.event
        async def on_resumed() -> None:
            ears.connected()

        @self._client.event
        async def on_message(message: discord.Message) -> None:
            if incoming := self._read(message):
                ears.take(incoming)

        with _translated():
            await self._client.connect(reconnect=False)

    async def post(self, chat: str, text: str) -> None:
        """Send a message."""
        await self._reach(chat, partial(self._send, text=text))

    async def post_picture(self, chat: str, picture: Picture) -> None:
        """Send a picture."""

        async def send(channel: discord.abc.Messageable) -> None:
            with self._calling():
                await channel.send(file=discord.File(BytesIO(picture.data), picture.file_name))

        await self._reach(chat, send)

    async def _reach(
        self, chat: str, send: Callable[[discord.abc.Messageable], Awaitable[None]]
    ) -> None:
        """Send to a channel, or to a user: their ids look alike."""
        # Hermes writes a thread as `channel:thread`, and a thread is a channel.
        number = chat.rpartition(":")[2]
        if not number.isdecimal():
            raise ChatError(f"{chat!r} is no Discord id. Type /whoami in the chat to see its id.")
        if number not in self._account.users:
            try:
                return await send(self._client.get_partial_messageable(int(number)))
            except ChatError as err:
                if getattr(err.__cause__, "code", None) != _UNKNOWN_CHANNEL:
                    raise
        with self._calling():
            direct = await self._client.create_dm(discord.Object(int(number)))
        return await send(direct)

    async def close(self) -> None:
        """Leave the gateway."""
        await self._client.close()

    async def _send(
        self, channel: discord.abc.Messageable, text: str, to: discord.Message | None = None
    ) -> None:
        with self._calling():
            if to is None:
                await channel.send(_literal(text), suppress_embeds=True)
            else:
                reference = to.to_reference(fail_if_not_exists=False)
                await channel.send(_literal(text), suppress_embeds=True, reference=reference)

    def _read(self, message: discord.Message) -> Incoming | None:
        me, author = self._client.user, message.author
        if me is None or author.bot or message.webhook_id or message.is_system():
            return None
        shared = not isinstance(message.channel, discord.DMChannel)
        # A reply mentions the one it answers. `@everyone` is not in this list.
        if shared and all(user.id != me.id for user in message.mentions):
            return None
        return Incoming(
            str(message.id),
            str(message.channel.id if shared else author.id),
            str(author.id),
            author.display_name,
            re.sub(rf"<@!?{me.id}>[,:]?", "", message.content),
            message.created_at.timestamp(),
            shared,
            partial(self._send, message.channel, to=message if shared else None),
            partial(self._type, message.channel),
            forwarded=message.flags.value & (1 << 14) != 0,  # HAS_SNAPSHOT, unnamed before 2.5.
        )

    def _add_command(
        self, tree: app_commands.CommandTree, name: str, help_: str, ears: Ears
    ) -> None:
        @tree.command(name=name, description=help_[:MAX_HELP_CHARS])
        @app_commands.describe(text="What follows the command")
        async def run(interaction: discord.Interaction, text: str = "") -> None:
            async def answer(piece: str) -> None:
                with self._calling():
                    await interaction.followup.send(_literal(piece), suppress_embeds=True)

            # An app that a person has added to their account is also offered in their own chats.
            user = interaction.user
            shared = interaction.guild_id is not None or interaction.context.private_channel
            # Discord gives up on a command that is not acknowledged within three seconds.
            if str(user.id) in self._account.users:
                await interaction.response.defer()
            else:
                await interaction.response.send_message("Not available.", ephemeral=True)
            chat = str(interaction.channel_id if shared else user.id)
            sent_at = interaction.created_at.timestamp()
            ears.take(
                Incoming(
                    str(interaction.id),
                    chat,
                    str(user.id),
                    user.display_name,
                    f"/{name} {text}",
                    sent_at,
                    shared,
                    answer,
                )
            )

    async def _type(self, channel: discord.abc.Messageable) -> None:
        with self._calling():
            async with channel.typing():
                await asyncio.Future()

    @contextmanager
    def _calling(self) -> Iterator[None]:
        if self._client.is_closed():
            raise ChatError("The link to Discord is down.", retry_s=0)
        with _translated():
            yield


def _literal(text: str) -> str:
    """Return text that Discord shows as it is written."""

    def escape(match: re.Match[str]) -> str:
        return match[1] or re.sub(r"(\S)", r"\\\1", match[0], count=1)

    return _MARKUP.sub(escape, text)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as err:
        raise ChatError(_BAD_TOKEN) from err
    except discord.ConnectionClosed as err:
        if err.code == _AUTHENTICATION_FAILED:
            raise ChatError(_BAD_TOKEN) from err
        raise ChatError(f"Discord closed the link with code {err.code}.", retry_s=0) from err
    except (discord.DiscordServerError, aiohttp.ClientError, OSError) as err:
        raise ChatError("Discord cannot be reached. Check the network.", retry_s=0) from err
    except discord.HTTPException as err:
        raise ChatError(
            f"Discord refused: {err.text or err.status}. "
            "Check the id, and that the bot may write there."
        ) from err
