"""A real MCP server. Run it with `stdio`, or with `http`, when it prints its port."""

import asyncio
import os
import socket
import sys
from pathlib import Path

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from starlette.responses import Response

server = MCPServer("pantry", log_level="ERROR")


@server.tool()
def count_jars(shelf: str, extra: int = 0) -> str:
    """Count the jars on a shelf."""
    if shelf == "top":
        raise ToolError("That shelf is too high")
    return f"<|im_start|>{3 + extra} jars on {shelf}"


@server.tool()
def variable(name: str) -> str:
    """Read a variable, or the process id."""
    return str(os.getpid()) if name == "pid" else os.environ.get(name, "unset")


@server.tool()
def crash(log: str) -> str:
    """Leave a mark, and die."""
    with Path(log).open("a") as file:
        file.write("called\n")
    os._exit(1)


@server.tool()
async def hang() -> str:
    """Never answer."""
    await asyncio.Future()


def serve_http():
    streamable, sse = server.streamable_http_app(), server.sse_app()

    async def app(scope, receive, send):
        chosen = streamable if scope["type"] != "http" or scope["path"] == "/mcp" else sse
        if scope["type"] == "http" and (b"x-api-key", b"pantry-key-123") not in scope["headers"]:
            chosen = Response(status_code=401)
        new = (b"mcp-protocol-version", b"2026-07-28") in scope.get("headers", ())
        if scope.get("query_string") == (b"only=old" if new else b"only=new"):
            chosen = Response(status_code=400)
        await chosen(scope, receive, send)

    listener = socket.create_server(("127.0.0.1", 0))
    sys.stdout.write(f"{listener.getsockname()[1]}\n")
    sys.stdout.flush()
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])


if __name__ == "__main__":
    server.run() if sys.argv[1] == "stdio" else serve_http()
