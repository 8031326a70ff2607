"""Settings for chat apps."""

from typing import Annotated

from pydantic import Field

from hestia.config.fields import From, Key, Section, Url, Words


def _from(app: str, key: str, variable: str) -> From:
    return From(f"platforms.{app}.{key}", (f"{app.upper()}_{variable}",))


def _token(app: str) -> From:
    return _from(app, "token", "BOT_TOKEN")


def _users(app: str) -> From:
    return _from(app, "extra.allow_from", "ALLOWED_USERS")


def _home(app: str) -> From:
    return _from(app, "home_channel.chat_id", "HOME_CHANNEL")


class ChatSettings(Section):
    """Chat apps."""

    telegram_token: Annotated[Key | None, _token("telegram")] = Field(None, repr=False)
    """The token from BotFather. It turns [Telegram](../guide/chat-apps.md#telegram) on."""
    telegram_users: Annotated[Words, _users("telegram")] = ()
    """The ids of the people whom Hestia answers there."""
    telegram_home: Annotated[str | None, _home("telegram")] = None
    """The chat for jobs that deliver to `telegram`."""
    telegram_url: Annotated[Url, From("platforms.telegram.extra.base_url")] = (
        "https://api.telegram.org/bot"
    )
    """For a Bot API server of your own. The token is added to its end."""
    telegram_enabled: Annotated[bool, From("platforms.telegram.enabled")] = True
    """False leaves Telegram alone although its token is set."""

    discord_token: Annotated[Key | None, _token("discord")] = Field(None, repr=False)
    """The bot's token. It turns [Discord](../guide/chat-apps.md#discord) on."""
    discord_users: Annotated[Words, _users("discord")] = ()
    """The ids of the people whom Hestia answers there."""
    discord_home: Annotated[str | None, _home("discord")] = None
    """The channel or user for jobs that deliver to `discord`."""
    discord_enabled: Annotated[bool, From("platforms.discord.enabled")] = True
    """False leaves Discord alone although its token is set."""

    slack_token: Annotated[Key | None, _token("slack")] = Field(None, repr=False)
    """The bot token, `xoxb-…`. It turns [Slack](../guide/chat-apps.md#slack) on."""
    slack_app_token: Annotated[Key | None, From(env=("SLACK_APP_TOKEN",))] = Field(None, repr=False)
    """The app-level token for Socket Mode, `xapp-…`."""
    slack_users: Annotated[Words, _users("slack")] = ()
    """The member ids of the people whom Hestia answers there."""
    slack_home: Annotated[str | None, _home("slack")] = None
    """The channel or member for jobs that deliver to `slack`."""
    slack_url: Annotated[Url, From("platforms.slack.extra.base_url")] = "https://slack.com/api"
    """Where Slack's Web API is."""
    slack_enabled: Annotated[bool, From("platforms.slack.enabled")] = True
    """False leaves Slack alone although its token is set."""
