"""Find an agent's home directory, and read it without being led outside."""

import hashlib
import os
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hestia.brain.errors import BrainError
from hestia.config.profiles import SOUL_FILE, root_directory
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.files import decode, unix_lines
from hestia.store import DATABASE_FILE

Target = Literal["hestia", "hermes"]
StrPath = str | os.PathLike[str]

_SIGNS = {
    "hermes": (CONFIG_FILE, SOUL_FILE),
    "hestia": (CONFIG_FILE, SOUL_FILE, ENV_FILE, DATABASE_FILE, "memories", "skills"),
}


@dataclass(frozen=True, slots=True)
class Detection:
    """Where an agent's home is, and whether it has been set up."""

    target: Target
    root: Path
    present: bool


def detect(target: Target = "hestia", root: StrPath | None = None) -> Detection:
    """Look for a home, by default in `$HESTIA_HOME` or `$HERMES_HOME`, or their usual places."""
    if target not in _SIGNS:
        raise BrainError(f"There is no target {target!r}. Choose hestia or hermes.")
    if root is None:
        hermes = os.environ.get("HERMES_HOME", "").strip() or "~/.hermes"
        root = hermes if target == "hermes" else root_directory()
    try:
        path = Path(root).expanduser().absolute()
    except RuntimeError as err:
        raise BrainError(f"{root} names an unknown user. Write the path out in full.") from err
    return Detection(target, path, any(os.path.lexists(path / name) for name in _SIGNS[target]))


def checksum(content: bytes | None) -> str | None:
    """Return what identifies a file's content. None stands for no file."""
    return None if content is None else hashlib.sha256(content).hexdigest()


class Folder:
    """A home directory, which need not exist. It notes what was read from it."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self.seen: dict[str, str | None] = {}

    def locate(self, name: str) -> Path:
        """Return where a file really is. A link may not leave the home, nor a skill `skills/`."""
        path = Path(os.path.realpath(self.root / name))
        fence = self.locate("skills") if name.startswith("skills/") else self.root
        if path == fence or not path.is_relative_to(fence):
            raise BrainError(
                f"{self.root / name} leads through a symlink to {path}, outside {fence}. "
                "Replace the link with a copy."
            )
        return path

    def read(self, name: str) -> bytes | None:
        """Return a file's content, or None if there is no such file."""
        path = self.locate(name)
        try:
            if path.exists() and not path.is_file():
                raise BrainError(f"{path} should be a plain file. Move it away.")
            content = path.read_bytes()
        except FileNotFoundError:
            content = None
        except OSError as err:
            raise BrainError(f"Cannot use {path}: {err.strerror}. Check that path.") from err
        self.seen[name] = checksum(content)
        return content

    def text(self, name: str) -> str:
        """Return a file's text however an editor saved it, with Unix line ends."""
        return unix_lines(decode(self.read(name) or b"").text)

    def mode(self, name: str, default: int = 0) -> int:
        """Return a file's permissions, or the default if there is no such file."""
        try:
            return stat.S_IMODE(self.locate(name).stat().st_mode)
        except OSError:
            return default

    def encode(self, name: str, text: str) -> bytes:
        """Return new content for a file, with the line ends that it has now."""
        if text and text == self.text(name):
            return self.read(name) or b""
        windows = b"\r\n" in (self.read(name) or b"").replace(b"\0", b"")
        return (text.replace("\n", "\r\n") if windows else text).encode()
