"""A connection to one MCP server. It uses the SDK, which is slow to import."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TextIO

from mcp import Client, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared._httpx_utils import create_mcp_http_client

from hestia import __version__
from hestia.tools.mcp.entry import Entry

MAX_PAGES = 20
KEPT_STDERR_BYTES = 2000
SSE_SILENCE_S = 3600


class Link:
    """Speaks in the protocol's own JSON."""

    def __init__(self, client: Client) -> None:
        self._client = client

    async def list_tools(self) -> list[dict[str, Any]]:
        """Return each tool's name, description and schema."""
        tools: list[dict[str, Any]] = []
        cursor = None
        for _ in range(MAX_PAGES):
            page = (await self._client.list_tools(cursor=cursor)).model_dump(by_alias=True)
            tools += page["tools"]
            if not (cursor := page.get("nextCursor")):
                break
        return tools

    async def call(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Call a tool, once."""
        result = await self._client.call_tool(name, arguments)
        return result.model_dump(mode="json", by_alias=True)


@asynccontextmanager
async def connect(
    entry: Entry, said: bytearray, started: Callable[[], None]
) -> AsyncIterator[Link]:
    """Start or reach a server, call `started`, and agree on a revision of the protocol.

    `said` keeps its last error output, or the status with which it refused the last request.
    """

    async def note_refusal(response: Any) -> None:
        if response.request.method == "POST":
            status = f"HTTP {response.status_code} {response.reason_phrase}"
            said[:] = status.encode() if response.is_error else b""

    async with AsyncExitStack() as stack:
        if not entry.url:
            # To `env`, the SDK adds only PATH, HOME and the like.
            program = StdioServerParameters(
                command=os.path.expanduser(entry.command),  # noqa: ASYNC240, PTH111
                args=list(entry.args),
                env=entry.env,
                cwd=entry.cwd and Path(entry.cwd).expanduser(),  # noqa: ASYNC240
            )
            transport = stdio_client(program, stack.enter_context(_tail(said)))
        elif entry.transport == "sse":
            transport = sse_client(entry.url, entry.headers, sse_read_timeout=SSE_SILENCE_S)
        else:
            client = await stack.enter_async_context(create_mcp_http_client(entry.headers))
            client.timeout = max(entry.timeout, entry.connect_timeout)
            client.event_hooks["response"].append(note_refusal)
            transport = streamable_http_client(entry.url, http_client=client)
        streams = nullcontext(await stack.enter_async_context(transport))
        started()
        hestia = types.Implementation(name="hestia", version=__version__)
        # No cache, because a listing is how Hestia learns that the server is still there.
        yield Link(await stack.enter_async_context(Client(streams, client_info=hestia, cache=None)))


@contextmanager
def _tail(kept: bytearray) -> Iterator[TextIO]:
    """Yield a pipe, of whose content only the end is kept."""
    loop = asyncio.get_running_loop()
    reader, writer = os.pipe()
    os.set_blocking(reader, False)

    def read() -> None:
        with suppress(BlockingIOError):
            kept.extend(os.read(reader, 65_536))
            del kept[:-KEPT_STDERR_BYTES]

    loop.add_reader(reader, read)
    try:
        with os.fdopen(writer, "w") as pipe:
            yield pipe
    finally:
        loop.remove_reader(reader)
        read()
        os.close(reader)
