"""The plugins as folders in a Hermes home, each with a copy of Hestia.

After 0.19.0, Hermes rebuilds its environment from what such folders declare, and puts its own
plugin into `plugins/homeassistant` if nothing is there.
"""

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import requires
from pathlib import Path

from hestia import __version__
from hestia.errors import ConfigError
from hestia.wake.legacy import OWN_DATA

PLUGINS = {
    "homeassistant": "Home Assistant, under Hestia's safety rules",
    "wake": "Let the agent speak first, with Hestia's scheduler",
}
SET_ASIDE = f"{OWN_DATA}/replaced"
UNUSED = ("ddgs", "huggingface-hub", "mcp", "trafilatura")
"""Large dependencies that no plugin imports."""

_PACKAGE = Path(__file__).parents[1]
_COPY = "lib/hestia"
_LOADER = '''\
"""Written by `hestia hermes install`, which replaces this folder."""

import sys
from importlib.metadata import distribution
from pathlib import Path

# Most are imported only when they are used, so a missing one would fail in the middle of a turn.
for package in {packages}:
    distribution(package)

sys.path.insert(0, str(Path(__file__).with_name("lib")))

from hestia.hermes.{name} import register

__all__ = ["register"]
'''


def in_the_way(root: Path) -> list[str]:
    """Return the names that other plugins hold."""
    folders = (root / "plugins" / name for name in PLUGINS)
    return [each.name for each in folders if os.path.lexists(each) and not _is_ours(each)]


def write(root: Path) -> None:
    """Write both folders afresh, and set aside any other plugin that is in their place."""
    with _told(root):
        for folder in (root / SET_ASIDE, root / "plugins"):
            folder.mkdir(parents=True, exist_ok=True)
        # Not under plugins, where Hermes would load half a folder.
        with tempfile.TemporaryDirectory(dir=root / OWN_DATA) as staging:
            for name in PLUGINS:
                _build(Path(staging, name))
            for name in in_the_way(root):
                shutil.move(root / "plugins" / name, root / SET_ASIDE / f"{name}-{time.time_ns()}")
            for name in PLUGINS:
                _remove(root / "plugins" / name)
                shutil.move(Path(staging, name), root / "plugins" / name)


def remove(root: Path) -> list[str]:
    """Remove both folders. Returns the plugins that were set aside, and are now back."""
    back = []
    with _told(root):
        for name in PLUGINS:
            _remove(target := root / "plugins" / name)
            aside = sorted(root.glob(f"{SET_ASIDE}/{name}-*"))
            if aside and not os.path.lexists(target):
                shutil.move(aside[-1], target)
                back.append(name)
    return back


def _build(folder: Path) -> None:
    shutil.copytree(_PACKAGE, folder / _COPY, ignore=shutil.ignore_patterns("__pycache__", "demo"))
    needed = {
        package: each
        for each in requires("hestia-agent") or ()
        if "extra ==" not in each and (package := re.split(r"[^\w.-]", each)[0]) not in UNUSED
    }
    loader = _LOADER.format(name=folder.name, packages=list(needed))
    (folder / "__init__.py").write_text(loader, encoding="utf-8")
    manifest = {
        "name": folder.name,
        "version": __version__,
        "description": PLUGINS[folder.name],
        "python_dependencies": list(needed.values()),
    }
    (folder / "plugin.yaml").write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def _is_ours(folder: Path) -> bool:
    return not folder.is_symlink() and (folder / _COPY).is_dir()


def _remove(folder: Path) -> None:
    if _is_ours(folder):
        shutil.rmtree(folder)


@contextmanager
def _told(root: Path) -> Iterator[None]:
    try:
        yield
    except OSError as err:
        raise ConfigError(
            f"Cannot change the plugins in {root}: {err.strerror or 'a copy failed'}. "
            "Check the free space, and run this as the user who runs Hermes."
        ) from err
