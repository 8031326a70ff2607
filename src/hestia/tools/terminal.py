"""Run a command: in the sandbox, or else with a person's yes."""

import asyncio
import json
import re
import shlex
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, Field

from hestia.config.tools import ToolSettings
from hestia.errors import ConfigError, ToolError
from hestia.files import append_line
from hestia.origin import Origin
from hestia.tools import process
from hestia.tools.base import ApprovalNeededError, Arguments, Tool, ToolContext
from hestia.tools.outside import Secrets, clean
from hestia.tools.reach import Reach
from hestia.tools.sandbox import Sandbox, environment

TOOLSET = "terminal"
AUDIT_FILE = "logs/terminal.jsonl"
MAX_AUDIT_BYTES = 10_000_000
MAX_COMMAND_CHARS = 20_000

_OPERATORS = ";&|<>()"


class Command(Arguments):
    """The arguments of `terminal`."""

    cmd: str = Field(validation_alias=AliasChoices("cmd", "command"))
    timeout: float = Field(60, description="Seconds", allow_inf_nan=False)


class Terminal:
    """Checks a command against the lists, runs it, and keeps a record."""

    def __init__(
        self, settings: ToolSettings, reach: Callable[[], Reach], audit: Path, secrets: Secrets
    ) -> None:
        self._settings = settings
        self._reach = reach
        self._audit = audit
        self._secrets = secrets
        self._sandbox = Sandbox(network=settings.network)

    def tool(self) -> Tool[Command]:
        """Return the tool."""
        what = "Run a shell command in the workspace."
        if allowed := self._settings.allow:
            what = f"Run one of these in the workspace, with no shell: {', '.join(allowed)}."
        what += "" if self._settings.network else " No network."
        return Tool(
            "terminal",
            TOOLSET,
            what,
            Command,
            self._run,
            "💻",
            lambda a: a.cmd,
            outside=True,
            sends_out=lambda *_: self._settings.network,
        )

    async def _run(self, args: Command, context: ToolContext) -> dict[str, Any]:
        origin = context.origin
        try:
            arguments = self._checked(args.cmd)
        except ToolError:
            await self._record(args, origin, "refused")
            raise
        reach = await asyncio.to_thread(self._reach)
        prefix = await asyncio.to_thread(self._sandbox.prefix, reach)
        if prefix is not None:
            return await self._execute(args, origin, [*prefix, *arguments], reach, "sandboxed")

        async def proceed() -> str:
            return _told(await self._execute(args, origin, arguments, reach, "confirmed"))

        await self._record(args, origin, "asked" if origin.present else "refused")
        # Escaped, so that nothing in the command can hide the rest of it from the person.
        shown = json.dumps(args.cmd) if not args.cmd.isprintable() else args.cmd
        raise ApprovalNeededError(
            f"There is no sandbox here, so this would run with my full rights:\n\n    {shown}\n\n"
            "Should I run it?",
            proceed,
        )

    def _checked(self, command: str) -> list[str]:
        """Return the program and its arguments, or raise `ToolError`."""
        if not command.strip() or len(command) > MAX_COMMAND_CHARS or "\0" in command:
            raise ToolError(f"Give a command, as text of at most {MAX_COMMAND_CHARS} characters.")
        words = re.findall(rf"[^\s`{_OPERATORS}]+", re.sub(r"""["'\\]""", "", command))
        for entry in self._settings.block:
            if any(_begins(words, start, entry) for start in range(len(words))):
                raise ToolError(f"{entry!r} is blocked by sandbox.block.")
        if not self._settings.allow:
            return ["/bin/sh", "-c", command]
        try:
            arguments = shlex.split(command)
        except ValueError as err:
            raise ToolError(f"The command cannot be read: {err}.") from err
        if re.search(rf"[\n`{_OPERATORS}]", re.sub(r"""\\.|'[^']*'|"[^"]*\"""", "", command)):
            raise ToolError("sandbox.allow is set, so there is no shell. Run one plain command.")
        if not any(_begins(arguments, 0, entry, exact=True) for entry in self._settings.allow):
            raise ToolError(f"sandbox.allow permits only: {', '.join(self._settings.allow)}.")
        return arguments

    async def _execute(
        self, args: Command, origin: Origin, arguments: list[str], reach: Reach, event: str
    ) -> dict[str, Any]:
        timeout_s = min(args.timeout if args.timeout > 0 else 60, self._settings.timeout_s)
        await self._record(args, origin, event)
        began = time.monotonic()
        folder = reach.workspace
        try:
            ended = await process.run(arguments, folder, environment(folder), timeout_s)
        except OSError as err:
            raise ToolError(f"Cannot run {arguments[0]}: {err.strerror}.") from err
        summary = {
            "exit_code": ended.exit_code,
            "elapsed_ms": round((time.monotonic() - began) * 1000),
            **({"stopped": ended.stopped} if ended.stopped else {}),
        }
        try:
            await self._record(args, origin, "ended", **summary)
        except ToolError as err:
            summary["note"] = f"It ran, but its end is not on record. {err}"
        return {**summary, "stdout": ended.stdout, "stderr": ended.stderr}

    async def _record(self, args: Command, origin: Origin, event: str, **more: object) -> None:
        line = {
            "ts": datetime.now(UTC).isoformat(timespec="seconds"),
            "event": event,
            "channel": origin.channel,
            "who": origin.user_name or origin.user_id,
            "cmd": self._secrets.hide_likely(args.cmd[:MAX_COMMAND_CHARS]),
            **more,
        }
        try:
            await asyncio.to_thread(append_line, self._audit, json.dumps(line), MAX_AUDIT_BYTES)
        except ConfigError as err:
            raise ToolError(str(err)) from err


def _begins(words: Sequence[str], start: int, entry: str, *, exact: bool = False) -> bool:
    """Return whether the words from `start` on are those of a list's entry."""
    wanted = entry.split()
    given = list(words[start : start + len(wanted)])
    if given and not exact and "/" not in wanted[0]:
        given[0] = given[0].rpartition("/")[2]
    return len(given) == len(wanted) and all(map(fnmatchcase, given, wanted))


def _told(result: dict[str, Any]) -> str:
    output = clean(f"{result['stdout']}{result['stderr']}").strip()
    ending = result.get("stopped") or f"It ended with code {result['exit_code']}."
    block = "\n".join(f"    {line}" for line in output.splitlines())
    return f"{ending}\n\n{block}" if output else ending
