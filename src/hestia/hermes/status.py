"""`hermes hestia` says whether Hermes runs Hestia's plugins, and the installer asks it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from hestia import __version__
from hestia.errors import ConfigError
from hestia.hermes import host
from hestia.logs import one_line

COMMAND = "hestia"
WAIT_S = 900
"""Hermes may first rebuild its environment."""

descriptions: dict[str, str] = {}
"""Of each tool that a plugin has registered. Another plugin may have replaced it since."""

_TOOLS = {"homeassistant": "ha_call_service", "wake": "wake"}
_OURS = f"from Hestia {__version__}"


def show(_arguments: object) -> None:
    """Print a line for each plugin, inside Hermes."""
    registry = host.hermes("tools.registry").registry
    for plugin, tool in _TOOLS.items():
        serving = (registry.get_schema(tool) or {}).get("description", "")
        ours = serving == descriptions.get(tool)
        sys.stdout.write(f"{plugin}: {_OURS if ours else 'not from Hestia'}\n")


def find_hermes() -> str:
    """Return the `hermes` program: the one beside Hestia, or else the one on the path."""
    if found := shutil.which("hermes", path=Path(sys.executable).parent) or shutil.which("hermes"):
        return found
    raise ConfigError("There is no `hermes` command here. Put it on PATH, and run this again.")


def verify(program: str, root: Path) -> None:
    """Have Hermes load a home's plugins. Raises `ConfigError` unless they are this Hestia's."""
    # Without it, Hermes would go on from its root to the profile that was chosen last.
    profile = [] if root.parent.name == "profiles" else ["--profile", "default"]
    try:
        done = subprocess.run(
            [program, *profile, COMMAND],
            env=os.environ | {"HERMES_HOME": str(root), "HERMES_PLUGINS_DEBUG": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=WAIT_S,
        )
    except (OSError, subprocess.TimeoutExpired) as err:
        raise ConfigError(f"The plugins are in place, but Hermes did not run: {err}.") from err
    if missing := [name for name in _TOOLS if f"{name}: {_OURS}" not in done.stdout.splitlines()]:
        raise ConfigError(
            f"Hermes does not run Hestia's {' or '.join(missing)}. {_cause(done.stderr, missing)} "
            "Then run this again, or go back with `hestia hermes uninstall`."
        )


def _cause(log: str, plugins: Iterable[str]) -> str:
    failed = re.search(rf"Failed to load plugin '(?:{'|'.join(plugins)})': (.*)", log)
    if failed is None:
        return (
            "Another plugin or an older Hestia may be in its place: see `hermes plugins list`, "
            "and remove or upgrade that one."
        )
    return (
        f"It said: {one_line(failed[1])[:200].rstrip('.')}. If a package is missing, run "
        "`hermes pm install`, or on Hermes 0.19.0 install Hestia with Hermes's own pip."
    )
