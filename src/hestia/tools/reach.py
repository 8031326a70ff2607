"""Which files the tools may read, and where commands may write. These calls block."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hestia.config import Settings
from hestia.config.profiles import BRAIN_FOLDER, ROOT_PROFILE, SOUL_FILE
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.errors import ToolError
from hestia.memory.files import PATHS
from hestia.store import DATABASE_FILE

_KERNEL = ("/proc", "/sys", "/dev")
_KEYRINGS = ("~/.hermes", "~/.hermes_lite", "~/.ssh", "~/.gnupg", "~/.aws")
_PRIVATE = (ENV_FILE, CONFIG_FILE, DATABASE_FILE, BRAIN_FOLDER, SOUL_FILE, *PATHS.values())
_JOURNALS = ("-wal", "-shm", "-journal", ".damaged", ".local", ".new", ".backup", ".seal")
"""These lie beside the real database, and not beside a link to it."""


def real_path(path: str | Path, base: Path) -> Path:
    """Return a path with `~` and every link resolved. A relative one starts at `base`."""
    # Unlike their pathlib twins, these two never raise for a loop of links or an unknown user.
    return Path(os.path.realpath(base / os.path.expanduser(path)))  # noqa: PTH111


def leads_through(path: Path, folder: Path) -> bool:
    """Return whether an absolute path, or any link on its way, enters a real folder."""
    waiting, seen = [path], set()
    while waiting:
        here = Path("/")
        for part in waiting.pop().parts:
            step = here / part
            if step not in seen and os.path.islink(step):  # noqa: PTH114
                seen.add(step)
                waiting.append(here / step.readlink())
            here = Path(os.path.realpath(step))
            if here.is_relative_to(folder):
                return True
    return False


@dataclass(frozen=True, slots=True)
class Reach:
    """Real paths. Of those that hold a file, the deepest decides, and in a tie it is hidden."""

    workspace: Path
    roots: Sequence[Path]
    """What may be read, besides the workspace."""
    hidden: Sequence[Path]

    @classmethod
    def of(cls, settings: Settings) -> "Reach":
        """Look at the disk as it is now, and make the workspace if it is missing."""
        own = settings.directory
        root = own if settings.profile == ROOT_PROFILE else own.parents[1]
        homes = [root, *root.glob("profiles/*")]
        # People link these files into a dotfiles repository.
        private = (home / name for home in homes for name in _PRIVATE)
        guarded = (*homes, *private, *map(Path, _KEYRINGS + _KERNEL))
        hidden = [real_path(path, own) for path in guarded]
        databases = [real_path(DATABASE_FILE, home) for home in homes]
        hidden += (Path(f"{path}{ending}") for path in databases for ending in _JOURNALS)
        workspace = real_path(settings.tools.workspace, own)
        if held := [path for path in hidden if path.is_relative_to(workspace)]:
            # A command could move the folder round it, and so bring it out of hiding.
            raise ToolError(
                f"The workspace holds {held[0]}, which must stay out of reach. "
                "Set sandbox.workspace in config.yaml to a folder of its own."
            )
        try:
            workspace.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as err:
            raise ToolError(
                f"Cannot make {workspace}: {err.strerror}. Check sandbox.workspace in config.yaml."
            ) from err
        readable = (*settings.tools.roots, "skills", *settings.memory.skill_folders)
        # A command could swap a folder in the workspace for a link to anywhere.
        roots = [
            real_path(path, own)
            for path in readable
            if not leads_through(own / os.path.expanduser(path), workspace)  # noqa: PTH111
        ]
        return cls(workspace, roots, list(dict.fromkeys(hidden)))

    def allows(self, path: Path) -> bool:
        """Return whether a real path may be read."""
        return _depth(path, (self.workspace, *self.roots)) > _depth(path, self.hidden)

    def locate(self, given: str) -> Path:
        """Return the real path for one that a model gave, or raise `ToolError`."""
        try:
            path = real_path(given, self.workspace)
        except ValueError as err:
            raise ToolError("That is not a path.") from err
        if self.allows(path):
            return path
        if _depth(path, self.hidden):
            raise ToolError(f"{given} is private, and cannot be read.")
        folders = ", ".join(str(each) for each in (self.workspace, *self.roots) if each.exists())
        raise ToolError(
            f"{given} is outside the folders that may be read: {folders}. "
            "The operator can add one to sandbox.roots in config.yaml."
        )

    def hides(self, found: os.stat_result) -> bool:
        """Return whether an open file is a hidden one under another name."""
        return found.st_nlink > 1 and any(
            path.is_file() and os.path.samestat(found, path.stat()) for path in self.hidden
        )


def _depth(path: Path, folders: Sequence[Path]) -> int:
    return max((len(each.parts) for each in folders if path.is_relative_to(each)), default=0)
