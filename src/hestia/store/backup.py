"""Copy a home directory into one archive, while Hestia may be running in it."""

import os
import shutil
import sqlite3
import stat
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from hestia.errors import StoreError
from hestia.store import DATABASE_FILE, damage, seal
from hestia.store.errors import SUSPECT, DamageError, is_damage
from hestia.store.schema import read_only

PREFIX = "hestia-backup-"

# These patterns are for the top of a profile.
_LEFT_OUT = (
    "models",
    "cache",
    "*_cache",
    "*.lock",
    "*.claim",
    f"{PREFIX}*",
    f"{DATABASE_FILE}{damage.FOLDER_SUFFIX}",
    f"{DATABASE_FILE}{damage.BACKUP_SUFFIX}*",
    f"{DATABASE_FILE}{seal.SUFFIX}",
    f"{DATABASE_FILE}.new",
)
_LINKED_IN = ("memories", "skills", "profiles")
"""People link what is in these, and at the top, to elsewhere. A model may have made other links."""
_JOURNALS = (".db-wal", ".db-shm", ".db-journal")


def back_up(root: Path, target: Path, *, overwrite: bool = False) -> int:
    """Write a `.tar.gz` that only its owner can read, whole or not at all. Returns its files."""
    if not root.is_dir():
        raise StoreError(f"There is nothing to back up in {root}. Check HESTIA_HOME.")
    if not os.path.lexists(target.parent):
        raise StoreError(f"No backup was made. There is no folder {target.parent}: create it.")
    _check_free(target, overwrite)
    try:
        # Beside the target: the system's temporary folder may be in memory.
        with tempfile.TemporaryDirectory(prefix=f".{PREFIX}", dir=target.parent) as scratch:
            packed = Path(scratch, "archive")
            packed.touch(0o600)
            own = {Path(scratch).resolve(), target.resolve()}
            with packed.open("wb") as file:
                with tarfile.open(fileobj=file, mode="w:gz", compresslevel=6) as archive:
                    for path, name in _walk(root.resolve(), PurePosixPath(), own):
                        with suppress(FileNotFoundError):  # It has been removed meanwhile.
                            _add(archive, path, name, Path(scratch, "copy"))
                    files = sum(member.isfile() for member in archive.getmembers())
                file.flush()
                os.fsync(file.fileno())
            _check_free(target, overwrite)
            packed.replace(target)
    except OSError as err:
        raise StoreError(
            f"No backup was made. Cannot use {err.filename or target}: {err.strerror or err}. "
            "Check its permissions and the free space."
        ) from err
    return files


def _check_free(target: Path, overwrite: bool) -> None:
    if os.path.lexists(target) and not overwrite:
        raise StoreError(f"{target} exists already. Choose another name, or add --force.")


def _walk(
    folder: Path, name: PurePosixPath, seen: set[Path]
) -> Iterator[tuple[Path, PurePosixPath]]:
    """Yield what to keep, and its name in the archive. `seen` holds what must not be entered."""
    within = _in_profile(name)
    for entry in sorted(folder.iterdir()):
        if not within and any(fnmatchcase(entry.name, pattern) for pattern in _LEFT_OUT):
            continue
        follows = not within or (len(within) == 1 and within[0] in _LINKED_IN)
        path = entry.resolve() if follows and entry.exists() else entry
        if path in seen or path == folder or entry.name == "__pycache__":
            continue
        if entry.name.endswith(_JOURNALS):
            continue
        yield path, name / entry.name
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, name / entry.name, seen | {folder})


def _in_profile(name: PurePosixPath) -> tuple[str, ...]:
    """Return the parts of a name from the top of its profile."""
    return name.parts[2:] if name.parts[:1] == ("profiles",) and name.parts[1:] else name.parts


def _add(archive: tarfile.TarFile, path: Path, name: PurePosixPath, copy: Path) -> None:
    mode = path.lstat().st_mode
    if stat.S_ISDIR(mode) or stat.S_ISLNK(mode):
        archive.add(path, str(name), recursive=False)
    elif stat.S_ISREG(mode):
        # From a copy, because an archive states a file's size before its bytes.
        copy.unlink(missing_ok=True)
        own = _in_profile(name) == (DATABASE_FILE,)
        if not (name.suffix == ".db" and _snapshot(path, copy, own=own)):
            shutil.copyfile(path, copy)
        archive.inodes.clear()  # type: ignore[attr-defined] # No file is to refer to another.
        member = archive.gettarinfo(path, str(name))
        member.size = copy.stat().st_size
        with copy.open("rb") as file:
            archive.addfile(member, file)


def _snapshot(path: Path, copy: Path, *, own: bool) -> bool:
    """Copy a database as it was at one moment. Returns False if it is some other kind of file."""
    try:
        with read_only(path) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)
            if own:
                if not path.stat().st_size:
                    raise DamageError("it is empty")
                damage.examine(destination)
                seal.mark_as_copy(destination)
    except SUSPECT as err:
        if not own and is_damage(err):
            return False
        fix = "Run `hestia doctor`." if is_damage(err) else "Check the free space."
        raise StoreError(f"No backup was made. Cannot copy {path}: {err}. {fix}") from err
    return True
