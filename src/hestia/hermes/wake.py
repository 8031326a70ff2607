"""The plugin `wake`: a tool, `/wakes`, `hermes wake`, a target for cron, a skill and hooks."""

import asyncio
import os
from collections.abc import Mapping
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, cast

from hestia.config.edit import set_keys
from hestia.errors import HestiaError
from hestia.features.reminders.command import USAGE, run_command
from hestia.features.reminders.service import TOOLSET, Reminders
from hestia.features.reminders.tool import wake_tool
from hestia.hermes import approval, engine, host, status, wake_command
from hestia.hermes.engine import Profile
from hestia.hermes.injection import can_reach
from hestia.hermes.platforms import adapter_factory
from hestia.hermes.turns import Turns
from hestia.hermes.wake_platform import PLATFORM, WakePlatform, queue_report
from hestia.hermes.wake_service import open_reminders
from hestia.origin import Origin
from hestia.store import DATABASE_FILE
from hestia.tools.base import ToolContext
from hestia.wake.asker import Asker
from hestia.wake.wakes import Destination

HOME_VARIABLE = "WAKE_AGENT_HOME_CHANNEL"
HOOK_S = 15

_DESCRIPTION = (
    "Speak first, later: at `when`, the note comes back to you as a turn in the bound chat. "
    "remind: you must pass it on. schedule: you act or check, and may stay silent. "
    "bind_here makes this chat the bound one. configure sets user_name or timezone."
)

_dispatch: ContextVar[tuple[Any, Any] | None] = ContextVar("dispatch", default=None)
"""The source and the session store of the message that the gateway is handling."""


def register(ctx: Any) -> None:
    """Add the plugin to Hermes. Nothing is opened until it is used."""
    # A bare `--deliver wake_agent` resolves only through this variable.
    os.environ[HOME_VARIABLE] = os.environ.get(HOME_VARIABLE) or "wake"
    # Describing the tool takes no service.
    tool = wake_tool(cast(Reminders, None), lambda _: Asker(), partial(_configure, Path()))
    ctx.register_tool(
        name=tool.name,
        toolset=TOOLSET,
        schema={**tool.schema, "description": _DESCRIPTION},
        handler=engine.as_handler(partial(_call, ctx)),
        emoji=tool.emoji,
    )
    status.descriptions[tool.name] = _DESCRIPTION
    ctx.register_command(
        "wakes",
        partial(_slash, ctx),
        description="Let the agent speak first",
        args_hint=f"[{USAGE.removeprefix('/wakes ')}]",
    )
    ctx.register_cli_command(
        "wake", "Schedule notes for the agent", wake_command.set_up, wake_command.run
    )
    ctx.register_platform(
        name=PLATFORM,
        label="Wake Agent",
        adapter_factory=adapter_factory(PLATFORM, partial(WakePlatform, ctx)),
        check_fn=lambda: True,
        is_connected=lambda _: True,
        cron_deliver_env_var=HOME_VARIABLE,
        standalone_sender_fn=_send,
        emoji="⏰",
    )
    skill = Path(__file__).parent / "skills/setup/SKILL.md"
    ctx.register_skill("setup", skill, "Set up wakes, so that the agent can speak first")
    ctx.register_hook("pre_llm_call", _turn_begins)
    ctx.register_hook("on_session_end", _turn_ends)
    ctx.register_hook("pre_gateway_dispatch", _message_arrives)


def _asker(ctx: Any, platform: str, session_key: str, name: str | None) -> Asker:
    """Return an asker who sees the whole queue, with their chat if it can be bound."""
    if not can_reach(ctx, platform, session_key):
        return Asker()
    label = f"{name} on {platform}" if name and platform else session_key
    return Asker(here=Destination(platform, session_key, label))


def _call(ctx: Any, arguments: Mapping[str, Any]) -> Any:
    profile, platform = engine.profile(), host.session_value("PLATFORM")
    name = host.session_value("CHAT_NAME") or host.session_value("USER_NAME")
    asker = _asker(ctx, platform, host.session_value("KEY"), name)

    async def call() -> Any:
        configure = partial(_configure, profile.directory)
        tool = wake_tool(await open_reminders(profile), lambda _: asker, configure)
        return await tool.run(tool.parse(arguments), ToolContext(Origin(platform)))

    return engine.submit(call()).result()


async def _configure(directory: Path, values: dict[str, str]) -> None:
    keys = {f"{host.WAKE_SETTINGS}.{name}": value for name, value in values.items()}
    await asyncio.to_thread(set_keys, directory, keys)


async def _slash(ctx: Any, arguments: str = "", **given: Any) -> str:
    profile = engine.profile()
    platform = given.get("platform") or host.session_value("PLATFORM")
    key, name = given.get("session_key") or "", None
    if not key and (dispatch := _dispatch.get()):
        # Hermes 0.19.0 tells a command nothing, and has no session yet in a chat that is new.
        source, sessions = dispatch
        key = (await asyncio.to_thread(sessions.get_or_create_session, source)).session_key
        platform, name = source.platform, source.chat_name or source.user_name
    platform = str(getattr(platform, "value", platform))
    asker = _asker(ctx, platform, key or host.session_value("KEY"), name)

    async def command() -> str:
        return (await run_command(await open_reminders(profile), arguments, asker)).text

    try:
        return await engine.run(command())
    except HestiaError as err:
        return str(err)


async def _send(_config: Any, _chat_id: str, message: str, **_: Any) -> dict[str, Any]:
    return await engine.delivery(engine.run(queue_report(engine.profile(), message)))


def _message_arrives(event: Any = None, session_store: Any = None, **_: Any) -> None:
    """Note where a message is from. Hermes has not checked its sender yet, so store nothing."""
    _dispatch.set((event.source, session_store) if event and session_store else None)


def _turn_begins(turn_id: str = "", user_message: Any = "", **_: Any) -> dict[str, str] | None:
    profile, key = engine.profile(), host.session_value("KEY")

    async def begin() -> str | None:
        text = user_message if isinstance(user_message, str) else ""
        return await Turns(await profile.store()).begin(turn_id, key, text)

    instructions = engine.submit(begin()).result(HOOK_S) if _in_use(profile) else None
    (approval.woken.add if instructions else approval.woken.discard)(key)
    return {"context": instructions} if instructions else None


def _turn_ends(turn_id: str = "", **_: Any) -> None:
    profile = engine.profile()

    async def end() -> None:
        await Turns(await profile.store()).end(turn_id)

    if _in_use(profile):
        engine.submit(end()).result(HOOK_S)


def _in_use(profile: Profile) -> bool:
    """Return whether a turn could matter to a wake. If not, it opens no database."""
    return bool(host.session_value("KEY")) or (profile.data / DATABASE_FILE).exists()
