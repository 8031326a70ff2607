"""Wire memory, skills, and the tools that are not about the home."""

import os
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from hestia.agent.model.sentences import sentence_tool
from hestia.agent.pin import HIDDEN
from hestia.agent.slash import SlashCommand
from hestia.agent.turn import Turn
from hestia.app.wiring import Wiring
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


async def add(wiring: Wiring) -> None:
    """Add them. Nothing is read, imported or started until a turn needs it."""
    settings = wiring.settings
    secrets = _secrets(settings)
    reach = partial(Reach.of, settings)
    terminal = Terminal(settings.tools, reach, settings.directory / AUDIT_FILE, secrets)
    wiring.toolbox.hide(secrets)
    wiring.hiders.append(secrets.add)
    if wiring.home:
        wiring.toolbox.add(sentence_tool(wiring.understanding))
    _add_memory(wiring)
    wiring.toolbox.add(*Web(settings.tools).tools(), *file_tools(reach), terminal.tool())
    _add_skills(wiring, secrets)
    wiring.toolbox.add_sources(InstalledTools())
    _add_mcp(wiring, secrets)


def _secrets(settings: Settings) -> Secrets:
    dotenv = settings.sources.dotenv
    others = (found.value for name, found in dotenv.items() if SECRET_NAME.search(name))
    return Secrets((*settings.secrets(), *others))


def _add_memory(wiring: Wiring) -> None:
    settings = wiring.settings
    memory = wiring.memory = Memory(settings.directory, settings.memory, wiring.store)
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

    wiring.planner.add(MemoryPlans(memory, HIDDEN).feature)
    wiring.toolbox.add(MemoryTool(memory, always_ask=settings.memory.write_approval).tool())
    wiring.commands.append(SlashCommand("memory", "Show what I remember, or search it.", command))
    wiring.stable.append(at_hand)
    wiring.changing.append(recalled)


def _add_skills(wiring: Wiring, secrets: Secrets) -> None:
    settings = wiring.settings
    folders = ("skills", *settings.memory.skill_folders)
    paths = [settings.directory / os.path.expanduser(each) for each in folders]  # noqa: PTH111
    workspace = real_path(settings.tools.workspace, settings.directory)
    writable = partial(leads_through, folder=workspace)
    skills = Skills(Shelf(paths, settings.memory.disabled_skills, writable), secrets)

    async def index(turn: Turn, toolsets: Collection[str]) -> str:
        if skills.toolset not in toolsets:
            return ""
        tools = wiring.toolbox.offered(turn.request.origin)
        return skills.index({*toolsets, *(tool.name for tool in tools)})

    async def command(turn: Turn, _: str) -> None:
        if not settings.agent.offers(turn.request.origin.channel, skills.toolset):
            await turn.say("Skills are not switched on here.")
            return
        await skills.scan()
        lines = [f"- {skill.name}: {skill.description[:200]}" for skill in skills.found]
        lines += (f"- Left out: {problem}" for problem in skills.problems)
        await turn.say(clean("\n".join(lines)) or "There are no skills yet.")

    wiring.toolbox.add_sources(skills)
    # Before memory, which changes more often, so that a model server's cache lasts longer.
    wiring.stable.insert(0, index)
    wiring.commands.append(SlashCommand("skills", "List the skills.", command))


def _add_mcp(wiring: Wiring, secrets: Secrets) -> None:
    servers = [
        McpServer(name, partial(read_entry, name, given, wiring.settings.sources), secrets)
        for name, given in wiring.settings.tools.mcp_servers.items()
        if is_enabled(given)
    ]

    def check() -> Mapping[str, Any]:
        down = {server.name: server.problem for server in servers if server.problem}
        return {"status": "degraded" if down else "ok", "down": down}

    for server in servers:
        wiring.stack.push_async_callback(server.close)
    if servers:
        wiring.toolbox.add_sources(*servers)
        wiring.checks["mcp"] = check
