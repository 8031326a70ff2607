"""Hestia: a self-hosted agent for homes that run Home Assistant."""

__version__ = "0.2.0"
__all__ = ["Hestia", "HestiaError", "Reply", "Text", "ToolError", "ToolFinished", "ToolStarted"]

TYPE_CHECKING = False  # Importing typing for this would slow down every command.
if TYPE_CHECKING:
    from hestia.embed import Hestia, HestiaError, Reply, Text, ToolError, ToolFinished, ToolStarted
else:

    def __getattr__(name: str) -> object:
        """Import the public names on first use."""
        if name not in __all__:
            raise AttributeError(f"module 'hestia' has no attribute {name!r}")
        from importlib import import_module

        module = "hestia.errors" if name.endswith("Error") else "hestia.embed"
        return getattr(import_module(module), name)
