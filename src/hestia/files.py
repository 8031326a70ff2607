"""Read and write the plain files of a home directory."""

import errno
import fcntl
import json
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from hestia.errors import ConfigError

_LOGGER = logging.getLogger(__name__)
T = TypeVar("T")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of every empty file.


@dataclass(frozen=True, slots=True)
class Decoded:
    """Text, and how it was saved."""

    text: str
    encoding: str
    mark: bytes
    """The byte-order mark, if any."""


def decode(raw: bytes, *, page: bool = False, charset: str | None = None) -> Decoded:
    """Read bytes as Unicode or Windows-1252, or a web `page` in the `charset` that it declares."""
    if not (page or charset) and json.detect_encoding(raw) == "utf-8":
        with suppress(UnicodeDecodeError):
            return Decoded(raw.decode(), "utf-8", b"")
    from bs4 import UnicodeDammit  # It takes a tenth of the start, and nearly every file is UTF-8.

    class Decoder(UnicodeDammit):
        def find_codec(self, charset: str) -> str | None:
            # A page may name one of Python's own codecs, and punycode takes minutes over one page.
            codec = super().find_codec(charset)
            return None if re.search("puny|idna|escape", codec or "") else codec

    likely = ["utf-8"] if page else [json.detect_encoding(raw), "cp1252"]
    found = Decoder(raw, [charset] if charset else [], is_html=page, user_encodings=likely)
    mark = raw[: len(raw) - len(found.markup)]
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8", mark)


def read_saved(path: Path) -> Decoded:
    """Return a file's text however an editor saved it. Missing is empty."""
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        return decode(b"")
    except OSError as err:
        raise ConfigError(f"Cannot read {path}: {err.strerror}. Check its permissions.") from err


def read_text(path: Path) -> str:
    """Return the text of `read_saved`, with Unix line ends."""
    return unix_lines(read_saved(path).text)


class LiveFile(Generic[T]):
    """A file that a person or another process may edit. It is parsed again when it has changed."""

    def __init__(self, path: Path, parse: Callable[[str], T], if_unreadable: str) -> None:
        self._path = path
        self._parse = parse
        self._if_unreadable = if_unreadable
        self._stamp: object = None
        self._content = parse("")

    def read(self) -> T:
        """Return what it holds now. One that is missing or cannot be read is empty."""
        stamp = None
        with suppress(OSError):
            found = self._path.stat()
            stamp = found.st_ino, found.st_mtime_ns, found.st_size
        if stamp != self._stamp:
            self._stamp, text = stamp, ""
            try:
                text = read_text(self._path)
            except ConfigError as err:
                _LOGGER.warning("%s %s", self._if_unreadable, err)
            self._content = self._parse(text)
        return self._content


def unix_lines(text: str) -> str:
    """Return text with Unix line ends."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_private(path: Path, text: str | bytes) -> None:
    """Save text as `replace_file` does, through any link, and make its folder if need be."""
    target = path.resolve()  # People link these files into a dotfiles repository.
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(target, text.encode() if isinstance(text, str) else text)
    except OSError as err:
        raise ConfigError(_unwritable(path, err)) from err


def replace_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, or raise `OSError`. Only its owner can ever read it."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:40]}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(temporary).replace(path)
        sync_folder(path.parent)
    finally:
        Path(temporary).unlink(missing_ok=True)


def append_line(path: Path, text: str, max_bytes: int) -> None:
    """Add a line to a private log. A log that it would make too long first becomes `<path>.1`."""
    line = f"{text}\n".encode()
    try:
        with locked(path):
            if path.exists() and path.stat().st_size + len(line) > max_bytes:
                path.replace(f"{path}.1")
            descriptor = os.open(path, os.O_CREAT | os.O_APPEND | os.O_RDWR, 0o600)
            with os.fdopen(descriptor, "ab") as file:
                # A line that a full disk cut short must not swallow the next.
                end = file.tell()
                whole = not end or os.pread(descriptor, 1, end - 1) == b"\n"
                file.write(line if whole else b"\n" + line)
    except OSError as err:
        raise ConfigError(_unwritable(path, err)) from err


def sync_folder(path: Path) -> None:
    """Flush the names in a folder to the disk, if its file system can do that."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as err:
        if err.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold `<path>.lock` against other processes, as Hermes does."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(f"{path}.lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as err:
        raise ConfigError(_unwritable(path, err)) from err
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _unwritable(path: Path, err: OSError) -> str:
    return f"Cannot write {path}: {err.strerror}. Check the folder's permissions and free space."
