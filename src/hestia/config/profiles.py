"""Where a profile keeps its files."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from hestia.errors import ConfigError

ROOT_PROFILE = "default"
SOUL_FILE = "SOUL.md"
PHRASES_FILE = "phrases.txt"
BRAIN_FOLDER = ".brain"
"""Holds the signing key, and the backups of installs."""

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_RESERVED = frozenset({ROOT_PROFILE, "hermes", "test", "tmp", "root", "sudo"})


def root_directory(environ: Mapping[str, str] = os.environ) -> Path:
    """Return the home directory of the root profile."""
    return Path(environ.get("HESTIA_HOME") or "~/.hestia").expanduser().absolute()


def list_profiles(root: Path) -> list[str]:
    """Return every profile's id, the root's first."""
    folders = (path for path in root.glob("profiles/*") if path.is_dir())
    return [ROOT_PROFILE, *sorted(path.name for path in folders if _is_id(path.name))]


def profile_directory(root: Path, profile: str) -> Path:
    """Return the home directory of a profile that exists."""
    if profile == ROOT_PROFILE:
        return root
    directory = root / "profiles" / profile
    if not _is_id(profile) or not directory.is_dir():
        raise ConfigError(f"There is no profile {profile!r}. See `hestia profile list`.")
    return directory


def create_profile(root: Path, profile: str) -> Path:
    """Make a new profile's home directory."""
    if not _is_id(profile):
        raise ConfigError(
            f"{profile!r} cannot name a profile. Use up to 64 lower-case letters, digits, - and _, "
            f"and none of {', '.join(sorted(_RESERVED))}."
        )
    directory = root / "profiles" / profile
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        directory.mkdir(mode=0o700, parents=True)
    except FileExistsError as err:
        raise ConfigError(f"{err.filename} already exists. Choose another name.") from err
    except OSError as err:
        raise ConfigError(f"Cannot make {directory}: {err.strerror}. Check HESTIA_HOME.") from err
    return directory


def _is_id(name: str) -> bool:
    return _ID.fullmatch(name) is not None and name not in _RESERVED
