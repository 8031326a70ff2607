"""One MCP server as a source of tools: started on first use, and again after it dies."""

import asyncio
import hashlib
import logging
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import ConfigDict

from hestia.errors import ConfigError, ToolError
from hestia.tools.base import Arguments, Tool, ToolContext
from hestia.tools.mcp.entry import Entry
from hestia.tools.mcp.sdk import load_with_sdk
from hestia.tools.outside import Secrets, clean, each_text

if TYPE_CHECKING:
    from hestia.tools.mcp.link import Link

_LOGGER = logging.getLogger(__name__)

FIRST_WAIT_S = 10.0
"""How long a turn waits for a server to start. A slower one joins a later turn."""
RETRY_S = 60.0
PROBE_S = 10.0
MAX_NAME_CHARS = 64
MAX_DESCRIPTION_CHARS = 1024
MAX_TOOLS = 128


class _Given(Arguments):
    """Any arguments. The server checks them against its own schema."""

    model_config = ConfigDict(extra="allow")


class McpServer:
    """Holds the connection in a task of its own, as the SDK requires."""

    def __init__(
        self,
        name: str,
        entry: Callable[[], Entry],
        secrets: Secrets,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.name = name
        self.toolset = f"mcp-{name}"
        self.problem: str | None = None
        """Why it has no tools just now."""
        self._entry = entry
        self._secrets = secrets
        self._clock = clock
        self._tools: list[Tool[Any]] = []
        self._link: Link | None = None
        self._task: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        """Set once the latest attempt to connect has worked or failed."""
        self._mending = asyncio.Lock()
        self._wait_until: float | None = None
        self._retry_at = 0.0

    def tools(self) -> Sequence[Tool[Any]]:
        """Return its tools, or none while it is down."""
        return self._tools

    @property
    def due(self) -> bool:
        """Return whether it is not connected."""
        return self._link is None

    async def prepare(self) -> None:
        """Start it if it is due. Only the first start is waited for."""
        now = self._clock()
        if self._wait_until is None:
            self._wait_until = now + FIRST_WAIT_S
        if (self._task is None or self._task.done()) and now >= self._retry_at:
            self._start()
        if now < self._wait_until and not self._settled.is_set():
            try:
                await asyncio.wait_for(self._settled.wait(), self._wait_until - now)
            except TimeoutError:
                _LOGGER.warning("The MCP server %s is slow to start", self.name)

    async def close(self) -> None:
        """End the connection, and the program behind it."""
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _start(self) -> None:
        self._settled.clear()
        self._task = asyncio.create_task(self._hold())

    async def _hold(self) -> None:
        said = bytearray()
        try:
            entry = self._entry()
            sdk = await load_with_sdk("hestia.tools.mcp.link")
            deadline = asyncio.get_running_loop().time() + entry.connect_timeout
            async with (
                # If asyncio is interrupted while it starts a program, it may wait for ever.
                asyncio.timeout_at(deadline if entry.url else None) as starting,
                sdk.connect(entry, said, partial(starting.reschedule, deadline)) as link,
            ):
                self._offer(await link.list_tools(), entry)
                starting.reschedule(None)
                self._link, self.problem = link, None
                self._settled.set()
                await asyncio.Future()
        except Exception as err:  # noqa: BLE001
            last_words = said.decode(errors="replace").strip().rpartition("\n")[2]
            cause = _cause(err) + (f" It said: {last_words}" if last_words else "")
            self.problem = self._secrets.hide_likely(clean(cause))[:500]
            _LOGGER.error("The MCP server %s is left out. %s", self.name, self.problem)
            self._tools = []
            # One that had been working is tried again by the next turn.
            self._retry_at = self._clock() + (0 if self._link else RETRY_S)
        finally:
            self._link = None
            self._settled.set()

    def _offer(self, listed: Sequence[dict[str, Any]], entry: Entry) -> None:
        tools: dict[str, Tool[Any]] = {}
        for each in [each for each in listed if entry.tools.passes(each["name"])][:MAX_TOOLS]:
            name = re.sub(r"\W", "_", f"mcp__{self.name}__{each['name']}", flags=re.ASCII)
            if len(name) > MAX_NAME_CHARS or name in tools:
                digest = hashlib.sha256(f"{self.name}/{each['name']}".encode()).hexdigest()[:8]
                name = f"{name[: MAX_NAME_CHARS - 9]}_{digest}"
            schema = each_text(each.get("inputSchema") or {}, clean)
            tools[name] = Tool(
                name,
                self.toolset,
                clean(each.get("description") or each["name"])[:MAX_DESCRIPTION_CHARS],
                _Given,
                partial(self._call, each["name"], entry),
                "🔌",
                outside=True,
                sends_out=lambda *_: not entry.trusted,
                read_only=bool((each.get("annotations") or {}).get("readOnlyHint")),
                parameters={"type": "object", "properties": {}} | schema,
            )
        self._tools = list(tools.values())

    async def _call(self, name: str, entry: Entry, args: _Given, _: ToolContext) -> Any:
        link = await self._live(entry)
        try:
            async with asyncio.timeout(entry.timeout):
                result = await link.call(name, args.model_extra or {})
        except Exception as err:
            cause = self._secrets.hide_likely(_cause(err))
            raise ToolError(f"{self.name}: {cause} The call may have taken effect.") from err
        text = "\n".join(map(_shown, result["content"]))
        if result.get("isError"):
            raise ToolError(text or f"{self.name} reported an error.")
        return text or result.get("structuredContent")

    async def _live(self, entry: Entry) -> "Link":
        """Return a link that has just answered. A call cannot be the test: it is never repeated."""
        async with self._mending:
            if link := self._link:
                try:
                    self._offer(await asyncio.wait_for(link.list_tools(), PROBE_S), entry)
                except Exception as err:  # noqa: BLE001
                    _LOGGER.info("Restarting the MCP server %s (%s)", self.name, type(err).__name__)
                    await self.close()
                else:
                    return link
            if self._task is None or self._task.done():
                self._start()
            await self._settled.wait()
            if self._link is None:
                raise ToolError(f"The MCP server {self.name} is down. {self.problem}")
            return self._link


def _shown(block: dict[str, Any]) -> str:
    text = block.get("text", (block.get("resource") or {}).get("text", block.get("uri")))
    return f"[{block['type']} left out]" if text is None else str(text)


def _cause(err: BaseException) -> str:
    while isinstance(err, BaseExceptionGroup):
        err = err.exceptions[0]
    if isinstance(err, ConfigError):
        return str(err)
    if isinstance(err, TimeoutError):
        return "It did not answer in time."
    if isinstance(err, OSError) and err.filename:
        return f"Cannot run {err.filename}: {err.strerror}. Check its command."
    # An address may hold a key in its path.
    words = re.sub(r"(https?://[^/\s]+)/[^\s']*", r"\1", str(err).partition("\n")[0])
    return f"{words.rstrip('.') or 'The connection closed'}."
