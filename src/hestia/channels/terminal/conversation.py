"""The chat: sentences, slash commands, and tools run by hand."""

import asyncio
import os
import signal
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from hestia import __version__
from hestia.agent.events import Reply
from hestia.channels.host import Host
from hestia.channels.terminal.pipe import Pipe
from hestia.channels.terminal.screen import TurnView, note, table
from hestia.channels.terminal.turn import failed, origin, say, session
from hestia.errors import HestiaError
from hestia.logs import encodable

if TYPE_CHECKING:
    from hestia.channels.terminal.keyboard import Keyboard

COMMANDS = {
    "/help": "Show this list.",
    "/tools": "List the tools.",
    "/history": "Show this conversation.",
    "/clear": "Forget this conversation.",
    "/exit": "Leave.",
}
SHORTCUTS = {
    "!tool {json}": 'Run a tool yourself, as in !ha_list_entities {"domain": "light"}',
    "local: TEXT": "Keep one message on this machine.",
    "Ctrl+C": "Cancel the turn.",
    "Ctrl+D": "Leave.",
}
_SPEAKERS = {"user": "You", "assistant": "Hestia"}


async def chat(host: Host) -> bool:
    """Chat until the input ends. Returns False if the input was piped and a turn failed."""
    return await _Chat(host).run()


class _Chat:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._interactive = os.isatty(0)
        self._secret_next = False
        chain = host.model.catalog.chain if host.model else []
        self._first_model = (chain[0].model or chain[0].endpoint.url) if chain else "no model"
        self._all_well = True
        self._agents_commands = {f"/{each.name}": each.help for each in host.commands}

    async def run(self) -> bool:
        lines = self._greet() if self._interactive else Pipe()
        while (line := await lines.read(secret=self._secret_next)) is not None:
            line = line.strip()
            if self._interactive and line.lower() in ("help", "exit", "quit"):
                line = f"/{line}"
            if line.lower() in ("/exit", "/quit", "/q"):
                break
            try:
                await self._handle(line)
            except HestiaError as err:
                self._all_well = False
                note(str(err), "red")
        return self._interactive or self._all_well

    def _greet(self) -> "Keyboard":
        # prompt_toolkit is slow to import, and only a person needs it.
        from hestia.channels.terminal.keyboard import Keyboard

        note(f"Hestia {__version__}. Say what you want, or type /help. Ctrl+D leaves.")
        tools = (f"!{tool.name}" for tool in self._host.agent.tools_for(origin()))
        return Keyboard(
            self._host.settings, (*COMMANDS, *self._agents_commands, *tools), self._status
        )

    def _status(self) -> str:
        home, settings = self._host.home, self._host.settings
        if home is None:
            return "No Home Assistant yet. Run `hestia setup`."
        if home.problem:
            return str(home.problem)
        return f"{settings.home.url} · {self._first_model}"

    async def _handle(self, line: str) -> None:
        self._secret_next = False
        if line.startswith("/") and line.lower().split()[0] not in self._agents_commands:
            await self._command(line.lower())
        elif line:
            turn = self._run_tool(line[1:]) if line.startswith("!") else say(self._host, line)
            reply = await (_until_interrupted(turn) if self._interactive else turn)
            if reply is not None:
                self._secret_next = reply.needs_secret
                self._all_well &= not failed(reply)

    async def _command(self, command: str) -> None:
        agent = self._host.agent
        match command:
            case "/help":
                table((COMMANDS | self._agents_commands | SHORTCUTS).items())
            case "/tools":
                rows = [(tool.name, tool.description) for tool in agent.tools_for(origin())]
                _table_or(rows, "There are no tools. Run `hestia doctor` to see why.")
            case "/history":
                rows = [
                    (_SPEAKERS[message["role"]], message["content"].strip())
                    for message in await agent.history(session())
                    if message["role"] in _SPEAKERS and message.get("content")
                ]
                _table_or(rows, "Nothing has been said yet.")
            case "/clear":
                await agent.clear(session(), origin())
                note("This conversation is forgotten.")
            case _:
                raise HestiaError(f"There is no command {command.split()[0]}. Type /help.")

    async def _run_tool(self, text: str) -> Reply:
        name, brace, rest = text.partition("{")
        if len(name.split()) != 1:
            raise HestiaError('Write a tool\'s name, then its arguments: !tool {"name": "value"}')
        arguments = encodable(brace + rest) or "{}"
        with TurnView() as view:
            reply = await self._host.agent.run_tool(name.strip(), arguments, origin())
            view.finish(reply)
        return reply


def _table_or(rows: list[tuple[str, str]], otherwise: str) -> None:
    if rows:
        table(rows)
    else:
        note(otherwise)


async def _until_interrupted(work: Coroutine[Any, Any, Reply]) -> Reply | None:
    """Run a turn. Ctrl+C cancels it, and not the program."""
    loop = asyncio.get_running_loop()
    turn = loop.create_task(work)
    previous = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(turn.cancel))
    try:
        await asyncio.wait([turn])
    finally:
        signal.signal(signal.SIGINT, previous)
        turn.cancel()
    if not turn.cancelled():
        return turn.result()
    note("Cancelled. Anything already sent to the home stands: see `hestia log`.")
    return None
