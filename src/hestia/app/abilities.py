"""Wire memory, skills, and the tools that are not about the home."""

import os
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from hestia.agent.pin import HIDDEN
from hestia.agent.slash import SlashCommand
from hestia.agent.turn import Turn
from hestia.app.parts import Parts
from hestia.config import Settings
from hestia.config.tools import SECRET_NAME
from hestia.features.memory import wording
from hestia.features.memory.plan import MemoryPlans
from hestia.features.memory.service import TOOLSET, Memory
from hestia.features.memory.tool import MemoryTool
from hestia.memory.skills import Shelf
from hestia.tools.files import file_tools
from hestia.tools.functions import InstalledTools
from hestia.tools.mcp.entry import is_enabled, read_entry
from hestia.tools.mcp.server import McpServer
from hestia.tools.outside import Secrets, clean
from hestia.tools.reach import Reach, leads_through, real_path
from hestia.tools.skills import Skills
from hestia.tools.terminal import AUDIT_FILE, Terminal
from hestia.tools.web import Web


async def add(parts: Parts) -> None:
    """Add them. Nothing is read, imported or started until a turn needs it."""
    settings = parts.settings
    secrets = _secrets(settings)
    reach = partial(Reach.of, settings)
    terminal = Terminal(settings.tools, reach, settings.directory / AUDIT_FILE, secrets)
    parts.toolbox.hide(secrets)
    parts.hiders.append(secrets.add)
    _add_memory(parts)
    parts.toolbox.add(*Web(settings.tools).tools(), *file_tools(reach), terminal.tool())
    _add_skills(parts, secrets)
    parts.toolbox.add_sources(InstalledTools())
    _add_mcp(parts, secrets)


def _secrets(settings: Settings) -> Secrets:
    dotenv = settings.sources.dotenv
    others = (found.value for name, found in dotenv.items() if SECRET_NAME.search(name))
    return Secrets((*settings.secrets(), *others))


def _add_memory(parts: Parts) -> None:
    settings = parts.settings
    memory = Memory(settings.directory, settings.memory, parts.store)
    if not memory.targets:
        return

    def offered(turn: Turn) -> bool:
        return settings.agent.offers(turn.request.origin.channel, TOOLSET)

    async def command(turn: Turn, query: str) -> None:
        if offered(turn):
            await turn.say(await wording.listing(memory, query, turn.tools, turn.phrases))
        else:
            await turn.say(turn.phrases.say("memory.off"))

    async def at_hand(turn: Turn, _: Collection[str]) -> str:
        return await wording.at_hand(memory, turn.tools) if offered(turn) else ""

    async def recalled(turn: Turn, _: Collection[str]) -> str:
        return await wording.recalled(memory, turn.heard, turn.tools) if offered(turn) else ""

    parts.planner.add(MemoryPlans(memory, HIDDEN).feature)
    parts.toolbox.add(MemoryTool(memory, always_ask=settings.memory.write_approval).tool())
    parts.commands.append(SlashCommand("memory", "Show what I remember, or search it.", command))
    parts.stable.append(at_hand)
    parts.changing.append(recalled)


def _add_skills(parts: Parts, secrets: Secrets) -> None:
    settings = parts.settings
    folders = ("skills", *settings.memory.skill_folders)
    paths = [settings.directory / os.path.expanduser(each) for each in folders]  # noqa: PTH111
    workspace = real_path(settings.tools.workspace, settings.directory)
    writable = partial(leads_through, folder=workspace)
    skills = Skills(Shelf(paths, settings.memory.disabled_skills, writable), secrets)

    async def index(turn: Turn, toolsets: Collection[str]) -> str:
        if skills.toolset not in toolsets:
            return ""
        tools = parts.toolbox.offered(turn.request.origin)
        return skills.index({*toolsets, *(tool.name for tool in tools)})

    async def command(turn: Turn, _: str) -> None:
        if not settings.agent.offers(turn.request.origin.channel, skills.toolset):
            await turn.say("Skills are not switched on here.")
            return
        await skills.scan()
        lines = [f"- {skill.name}: {skill.description[:200]}" for skill in skills.found]
        lines += (f"- Left out: {problem}" for problem in skills.problems)
        await turn.say(clean("\n".join(lines)) or "There are no skills yet.")

    parts.toolbox.add_sources(skills)
    # Before memory, which changes more often, so that a model server's cache lasts longer.
    parts.stable.insert(0, index)
    parts.commands.append(SlashCommand("skills", "List the skills.", command))


def _add_mcp(parts: Parts, secrets: Secrets) -> None:
    servers = [
        McpServer(name, partial(read_entry, name, given, parts.settings.sources), secrets)
        for name, given in parts.settings.tools.mcp_servers.items()
        if is_enabled(given)
    ]

    def check() -> Mapping[str, Any]:
        down = {server.name: server.problem for server in servers if server.problem}
        return {"status": "degraded" if down else "ok", "down": down}

    for server in servers:
        parts.stack.push_async_callback(server.close)
    if servers:
        parts.toolbox.add_sources(*servers)
        parts.checks["mcp"] = check
