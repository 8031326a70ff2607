"""Load the MCP SDK on first use."""

import asyncio
from importlib import import_module
from importlib.metadata import version
from typing import Any

from hestia.errors import ConfigError


async def load_with_sdk(module: str) -> Any:
    """Return a module that imports the SDK, or raise `ConfigError`."""
    try:
        return await asyncio.to_thread(import_module, module)
    except ImportError as err:
        raise ConfigError(
            f"MCP needs version 2 of the package mcp, and cannot use {version('mcp')} ({err}). "
            "Install Hestia in an environment of its own, with its constraints.txt."
        ) from err
