"""What `doctor` checks of the optional parts. It starts no server and contacts nothing."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from hestia.brain.homes import Folder
from hestia.brain.journal import is_pending
from hestia.channels.chats.service import Account, accounts
from hestia.cli.shared.findings import Finding, Level
from hestia.config import Settings
from hestia.errors import HestiaError
from hestia.origin import TERMINAL
from hestia.tools.mcp.entry import is_enabled, read_entry
from hestia.tools.reach import Reach
from hestia.tools.sandbox import Sandbox
from hestia.tools.terminal import TOOLSET

_USER_IDS = {"telegram": r"\d+", "discord": r"\d+", "slack": r"[UW][A-Z0-9]+"}


def check_extras(settings: Settings) -> list[Finding]:
    """Return the findings about the sandbox, MCP servers, chat apps and the brain. This blocks."""
    return [
        *_check_sandbox(settings),
        *_check_mcp(settings),
        *(finding for each in accounts(settings.chats) for finding in _check_chat(each)),
        *_check_brain(settings),
    ]


def _check_sandbox(settings: Settings) -> Iterator[Finding]:
    agent = settings.agent
    if not any(agent.offers(channel, TOOLSET) for channel in (TERMINAL, *agent.toolsets)):
        return
    try:
        reach = Reach.of(settings)
    except HestiaError as err:
        yield Finding(Level.FAIL, str(err))
        return
    if Sandbox(network=settings.tools.network).prefix(reach):
        yield Finding(Level.OK, f"Commands run in a sandbox, and write only to {reach.workspace}.")
    else:
        yield Finding(
            Level.WARN,
            "No sandbox works here, so each command that a model proposes needs a yes. "
            "Install bubblewrap, and let it make user namespaces.",
        )


def _check_mcp(settings: Settings) -> Iterator[Finding]:
    for name, given in settings.tools.mcp_servers.items():
        if not is_enabled(given):
            continue
        try:
            entry = read_entry(name, given, settings.sources)
        except HestiaError as err:
            yield Finding(Level.FAIL, str(err))
            continue
        where = settings.sources.locate(f"mcp_servers.{name}")
        folder = Path(os.path.expanduser(entry.cwd or "."))  # noqa: PTH111
        command = entry.command
        if "/" in command:
            command = str(folder.absolute() / os.path.expanduser(command))  # noqa: PTH111
        if not entry.url and not folder.is_dir():
            yield Finding(Level.FAIL, f"{where}: its cwd is no folder. Correct it.")
        elif not entry.url and not shutil.which(command, path=entry.env.get("PATH")):
            # The command is not quoted, as a key may have been written into it.
            text = "its command is not found. Install it, and put its arguments under args"
            yield Finding(Level.FAIL, f"{where}: {text}.")
        else:
            yield Finding(Level.OK, f"The settings of the MCP server {name} are valid.")


def _check_chat(account: Account) -> Iterator[Finding]:
    problems = [account.nobody_listed()]
    if not account.installed:
        problems.append(account.how_to_install())
    if account.channel == "slack" and not account.app_token:
        problems.append("Hestia cannot listen on Slack. Set SLACK_APP_TOKEN.")
    yield from (Finding(Level.FAIL, each) for each in problems if each)
    if odd := [
        each for each in account.users if not re.fullmatch(_USER_IDS[account.channel], each)
    ]:
        yield Finding(
            Level.WARN,
            f"{', '.join(odd)} in {account.variable('ALLOWED_USERS')} lets nobody in. "
            "Use ids, with commas between them. The bot tells a stranger theirs.",
        )
    elif not any(problems):
        yield Finding(Level.OK, f"{account.title} is set up. `hestia serve` connects to it.")


def _check_brain(settings: Settings) -> Iterator[Finding]:
    if is_pending(Folder(settings.directory)):
        yield Finding(
            Level.FAIL,
            "An install of a brain was interrupted, and may have left half of its changes. "
            f"Run: hestia brain rollback --root {settings.directory}",
        )
