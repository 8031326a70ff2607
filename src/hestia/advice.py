"""What to tell someone to do next. The owner of the add-on has a form, and no shell."""

import os
from enum import Enum

ADDON_VARIABLE = "HESTIA_ADDON"
"""Set by the add-on's entry point."""

FORM = {
    "HESTIA_MODEL_URL": ("model_url", "Model address"),
    "HESTIA_MODEL": ("model", "Model name"),
    "HESTIA_MODEL_KEY": ("model_key", "Model key"),
    "NVIDIA_API_KEY": ("nvidia_key", "NVIDIA key"),
    "HESTIA_PIN": ("pin", "PIN"),
    "HASS_ENTITY_DENYLIST": ("denylist", "Forbidden entities"),
    "HASS_HOME_CHANNEL": ("notify", "Notification target"),
    "TELEGRAM_BOT_TOKEN": ("telegram_token", "Telegram bot token"),
    "TELEGRAM_ALLOWED_USERS": ("telegram_users", "Allowed Telegram users"),
    "DISCORD_BOT_TOKEN": ("discord_token", "Discord bot token"),
    "DISCORD_ALLOWED_USERS": ("discord_users", "Allowed Discord users"),
    "SLACK_BOT_TOKEN": ("slack_token", "Slack bot token"),
    "SLACK_APP_TOKEN": ("slack_app_token", "Slack app token"),
    "SLACK_ALLOWED_USERS": ("slack_users", "Allowed Slack users"),
    "API_SERVER_KEY": ("api_key", "API key"),
    "API_SERVER_MCP_KEY": ("mcp_key", "MCP key"),
    "API_SERVER_READ_KEY": ("read_key", "Read-only MCP key"),
}
"""The field of the add-on's form that stands for each variable, and its label."""


def in_addon() -> bool:
    """Return whether this process is the add-on."""
    return ADDON_VARIABLE in os.environ


def named(variable: str) -> str:
    """Return a variable's name as its owner knows it."""
    if in_addon() and variable in FORM:
        return f'the add-on\'s option "{FORM[variable][1]}"'
    return variable


class Advice(Enum):
    """A sentence for those with a shell, and one for the add-on. `str` picks."""

    ADD_MODEL = ("`hestia setup` adds one.", "Add one in the add-on's options.")
    SEE_MODELS = ("See `hestia model list`.", "See the add-on's log.")
    SEE_WATCHES = ("`hestia watch list` shows them all.", "The others are too many to say.")
    BIND_CHAT = (
        "Type /wakes here in one, or run `hestia setup`.",
        "Type /wakes here in one, or set a notification target in the add-on's options.",
    )
    CHECK_HOME = ("Check HASS_URL, and that it is running.", "It may be restarting.")
    CHECK_PROXY = (
        "Check HASS_URL, and that any proxy passes WebSockets.",
        "The Supervisor may be restarting.",
    )
    RENEW_TOKEN = (
        "Create a long-lived access token in your profile there, and give it to `hestia setup`.",
        "Restart the add-on.",
    )

    def __str__(self) -> str:
        return self.value[in_addon()]
