"""The `.uniqent` file: a gzipped tar, read within limits and written reproducibly."""

import gzip
import io
import stat
import tarfile
import zlib
from pathlib import Path

from hestia.brain.bundle import Bundle, path_problem, refusal
from hestia.brain.contents import refuse_secrets
from hestia.brain.errors import BrainError, BundleError
from hestia.brain.homes import StrPath
from hestia.files import replace_file

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 10_000

_BLOCK = tarfile.BLOCKSIZE
_TOO_LARGE = (
    f"it unpacks to more than {MAX_BYTES // 2**20} MiB, the size limit. Leave large files out"
)
_TOO_MANY = f"it has more than {MAX_ENTRIES:,} entries, the limit. Leave some files out"
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, tarfile.TarError, ValueError, RecursionError)


class _RefusedError(Exception):
    """A reason that still lacks the name of the bundle."""


def read_bundle(path: StrPath) -> Bundle:
    """Read a `.uniqent` file, or a folder in the layout of one."""
    path = Path(path)
    try:
        return Bundle(_read_folder(path) if path.is_dir() else _read_archive(path), str(path))
    except _RefusedError as err:
        raise BundleError(f"{path}: {err}.") from None
    except _DAMAGE as err:
        raise BundleError(
            f"{path} is damaged or is not a .uniqent bundle (a gzipped tar). Get a fresh copy."
        ) from err
    except OSError as err:
        raise BundleError(
            f"Cannot read {err.filename or path}: {err.strerror}. Check the path."
        ) from err


def write_bundle(bundle: Bundle, path: StrPath) -> None:
    """Write a `.uniqent` file in one step, for its owner alone to read. A secret is refused."""
    refuse_secrets(bundle)
    content, target = archive(bundle), Path(path)
    try:
        if target.exists() and not target.is_file():
            raise BrainError(f"{path} is not a plain file. Choose another name.")
        replace_file(target, content)
    except OSError as err:
        raise BrainError(
            f"Cannot write {path}: {err.strerror}. Check the folder and its free space."
        ) from err


def archive(bundle: Bundle) -> bytes:
    """Return a bundle's file. The same files always give the same bytes."""
    if len(bundle.files) > MAX_ENTRIES:
        raise refusal(bundle, _TOO_MANY)
    tar = io.BytesIO()
    for path, content in bundle.files.items():
        info = tarfile.TarInfo(path)
        info.size = len(content)
        tar.writelines((info.tobuf(tarfile.PAX_FORMAT), content, bytes(-info.size % _BLOCK)))
    tar.write(bytes(2 * _BLOCK))
    if tar.tell() > MAX_BYTES:
        raise refusal(bundle, _TOO_LARGE)
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write(tar.getbuffer())
    return packed.getvalue()


def _read_archive(path: Path) -> dict[str, bytes]:
    with gzip.open(path) as stream:
        unpacked = stream.read(MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise _RefusedError(_TOO_LARGE)
    files: dict[str, bytes] = {}
    with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:", encoding="utf-8") as tar:
        for count, info in enumerate(tar, 1):
            if count > MAX_ENTRIES:
                raise _RefusedError(_TOO_MANY)
            if problem := path_problem(info.name):
                raise _RefusedError(problem)
            if info.isdir():
                continue
            if not info.isfile() or info.issparse():
                raise _not_a_file(info.name, link=info.issym() or info.islnk())
            if info.name in files:
                raise _RefusedError(f"{info.name!r} is a duplicate entry. Pack the bundle again")
            files[info.name] = unpacked[info.offset_data : info.offset_data + info.size]
        # `tarfile` stops quietly at a damaged entry.
        if unpacked[tar.offset :].strip(b"\0"):
            raise tarfile.ReadError
    return files


def _read_folder(root: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    total = 0
    folders = [root]
    while folders:
        for path in folders.pop().iterdir():
            name, status = path.relative_to(root).as_posix(), path.lstat()
            if stat.S_ISDIR(status.st_mode):
                folders.append(path)
                continue
            if not stat.S_ISREG(status.st_mode):
                raise _not_a_file(name, link=stat.S_ISLNK(status.st_mode))
            total += status.st_size
            if total > MAX_BYTES or len(files) == MAX_ENTRIES:
                raise _RefusedError(_TOO_LARGE if total > MAX_BYTES else _TOO_MANY)
            files[name] = path.read_bytes()
    return files


def _not_a_file(name: str, *, link: bool) -> _RefusedError:
    kind = "a link" if link else "a special file"
    return _RefusedError(f"{name!r} is {kind}, and a bundle holds only plain files. Replace it")
