"""The plugin `homeassistant`: four tools, a gateway platform, and a target for cron."""

import logging
from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from typing import Any, cast

from hestia.hermes import approval, engine, host, status
from hestia.hermes.home_platform import MAX_MESSAGE_CHARS, PLATFORM, HomePlatform, send_to_target
from hestia.hermes.platforms import adapter_factory
from hestia.home.actions import Basis
from hestia.home.home import Home
from hestia.home.policy import ConfirmationNeededError
from hestia.origin import Origin
from hestia.tools.base import Tool, ToolContext
from hestia.tools.home import TOOLSET, HomeTools

_LOGGER = logging.getLogger(__name__)

# What Hermes 0.19.0 does for this platform by name. Later ones must be told, and it must not be.
_DECLARED = {
    # Events come over Hestia's own link, so no list of allowed users applies to them.
    "trusted_inbound": True,
    "display_tier": "minimal",
    "shared_env_prefixes": ("HASS_",),
    "parse_target_ref_fn": lambda target: (target.strip(), None) if target.strip() else None,
}


def register(ctx: Any) -> None:
    """Add the plugin to Hermes. Nothing connects until it is used."""
    ctx.register_cli_command(
        status.COMMAND, "Show which plugins are Hestia's", lambda _: None, status.show
    )
    known = {each.name for each in fields(host.hermes("gateway.platform_registry").PlatformEntry)}
    ctx.register_platform(
        name=PLATFORM,
        label="Home Assistant",
        adapter_factory=adapter_factory(PLATFORM, HomePlatform),
        check_fn=lambda: True,
        validate_config=_is_configured,
        is_connected=_is_configured,
        required_env=["HASS_TOKEN"],
        env_enablement_fn=_seed,
        cron_deliver_env_var="HASS_HOME_CHANNEL",
        standalone_sender_fn=_send,
        max_message_length=MAX_MESSAGE_CHARS,
        emoji="🏠",
        **{name: value for name, value in _DECLARED.items() if name in known},
    )
    replaces = _load_built_in_tools()
    if replaces and not host.setting(host.OVERRIDE):
        _LOGGER.error(
            "Hermes's own ha_* tools stay in use, and they ignore HASS_ENTITY_DENYLIST and "
            "HASS_ENTITY_ALLOWLIST. Run `hestia hermes install`, or set %s.",
            host.OVERRIDE,
        )
        return
    # Describing the tools takes no home.
    for tool in _tools(cast(Home, None)).values():
        ctx.register_tool(
            name=tool.name,
            toolset=TOOLSET,
            schema=dict(tool.schema),
            handler=engine.as_handler(partial(_call, tool.name)),
            check_fn=_has_token,
            requires_env=["HASS_TOKEN"],
            emoji=tool.emoji,
            override=replaces,
        )
        status.descriptions[tool.name] = tool.description


def _load_built_in_tools() -> bool:
    """Return whether Hermes has tools of these names. Loaded after ours, they would win."""
    try:
        host.hermes("tools.homeassistant_tool")
    except ImportError:
        return False
    return True


def _tools(home: Home) -> dict[str, Tool[Any]]:
    return {tool.name: tool for tool in HomeTools(home, default_max=0).tools()}


def _call(name: str, arguments: Mapping[str, Any]) -> Any:
    profile, settings = engine.profile(), host.home_settings()
    origin = Origin(
        host.session_value("PLATFORM") or "hermes",
        chat=host.session_value("KEY") or None,
        user_id=host.session_value("USER_ID") or None,
        user_name=host.session_value("USER_NAME") or None,
        present=approval.is_attended(),
    )

    async def call(basis: Basis) -> Any:
        tool = _tools(await profile.home(settings))[name]
        return await tool.run(tool.parse(arguments), ToolContext(origin, basis=basis))

    try:
        return engine.submit(call(Basis.PROPOSED)).result()
    except ConfirmationNeededError as needed:
        approval.require(name, needed, engine.submit(profile.home(settings)).result().last_house)
    return engine.submit(call(Basis.CONFIRMED)).result()


def _has_token() -> bool:
    return bool(host.variable("HASS_TOKEN"))


def _is_configured(config: Any) -> bool:
    return bool(getattr(config, "token", None)) or _has_token()


def _seed() -> dict[str, Any] | None:
    """Return what the variables add to the platform's settings."""
    if not _has_token():
        return None
    seed: dict[str, Any] = {"url": url} if (url := host.variable("HASS_URL")) else {}
    if target := host.variable("HASS_HOME_CHANNEL"):
        name = host.variable("HASS_HOME_CHANNEL_NAME") or "Home"
        seed["home_channel"] = {"chat_id": target, "name": name}
    return seed


async def _send(_config: Any, chat_id: str, message: str, **_: Any) -> dict[str, Any]:
    async def send() -> None:
        await send_to_target(engine.profile(), host.home_settings(), chat_id, message)

    return await engine.delivery(send())
