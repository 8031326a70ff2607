"""Load the MCP SDK on first use."""

import asyncio
from functools import cache
from importlib import import_module
from importlib.metadata import version
from typing import Any

from hestia.errors import ConfigError


async def load_with_sdk(module: str) -> Any:
    """Return a module that imports the SDK, or raise `ConfigError`."""
    return await asyncio.to_thread(_load, module)


@cache
def _load(module: str) -> Any:
    if (installed := version("mcp")).startswith("1."):
        raise ConfigError(
            f"MCP needs version 2 of the package mcp, and this is {installed}. "
            "Install Hestia in an environment of its own, with its constraints.txt."
        )
    return import_module(module)
