"""The SDK's own client, on Hestia's `/mcp`."""

from contextlib import asynccontextmanager

from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared._httpx_utils import create_mcp_http_client

API_KEY, MCP_KEY, READ_KEY = (f"{name}-key-0123456789abcdef" for name in ("api", "mcp", "read"))
KEYS = {
    "API_SERVER_PORT": "0",
    "API_SERVER_KEY": API_KEY,
    "API_SERVER_MCP_KEY": MCP_KEY,
    "API_SERVER_READ_KEY": READ_KEY,
}


@asynccontextmanager
async def connected(url, key=MCP_KEY, **options):
    async with (
        create_mcp_http_client({"Authorization": f"Bearer {key}"}) as http,
        Client(streamable_http_client(f"{url}/mcp", http_client=http), **options) as client,
    ):
        yield client


async def done(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.content[0].text


async def refused(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.content
    return result.content[0].text
