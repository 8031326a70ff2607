"""Turn the plugins on in a Hermes home, and off again."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hestia.config.roundtrip import ConfigFile, editing, put, unshare
from hestia.config.sources import CONFIG_FILE, look_up
from hestia.errors import ConfigError
from hestia.files import locked, read_text, write_private
from hestia.hermes.folders import PLUGINS
from hestia.hermes.host import INJECTION, OVERRIDE
from hestia.wake.legacy import OWN_DATA

RECORD_FILE = f"{OWN_DATA}/installed.json"
ORIGINAL_FILE = f"{OWN_DATA}/config-before.json"

_ENABLED, _DISABLED = "plugins.enabled", "plugins.disabled"
_SECTIONS = ("plugins", "plugins.entries", *(f"plugins.entries.{name}" for name in PLUGINS))


@dataclass(frozen=True, slots=True)
class Change:
    """One edit to `config.yaml`: a name in one of the two lists, or else a permission."""

    key: str
    name: str | None = None
    was: Any = None
    """What the permission's key held."""

    def __str__(self) -> str:
        if self.name is None:
            return f"set {self.key} to true"
        if self.key == _ENABLED:
            return f"add {self.name} to {self.key}"
        return f"take {self.name} out of {self.key}"


def plan(root: Path, *, allow_wakes: bool) -> list[Change]:
    """Return the edits that a home needs."""
    return _needed(_read(root), allow_wakes)


def install(root: Path, *, allow_wakes: bool) -> None:
    """Make those edits, and keep a record by which to undo them."""
    with _editing(root) as tree:
        changes = _needed(tree, allow_wakes)
        earlier = _record(root) or []
        # A copy from after an earlier install would bring that install back.
        original = _original(root) if earlier else _saved(root).decode(errors="surrogateescape")
        if changes:
            _unshare(tree)
        known = {(each.key, each.name) for each in earlier}
        record = [*earlier, *(each for each in changes if (each.key, each.name) not in known)]
        write_private(root / RECORD_FILE, json.dumps([asdict(each) for each in record], indent=1))
        for change in changes:
            if change.name is None:
                put(tree, change.key, True)
            else:
                _list(tree, change.key, change.name, listed=change.key == _ENABLED)
    if original is not None:
        write_private(root / ORIGINAL_FILE, json.dumps({_digest(root): original}))


def uninstall(root: Path) -> list[str]:
    """Undo the recorded edits, or with no record disable both. Returns those still enabled."""
    if not _restore(root):
        record = _record(root)
        changes = [Change(_ENABLED, name) for name in PLUGINS] if record is None else record
        with _editing(root) as tree:
            if changes:
                _unshare(tree)
            for change in changes:
                if change.name is None:
                    put(tree, change.key, change.was)
                else:
                    _list(tree, change.key, change.name, listed=change.key != _ENABLED)
    # An empty record keeps a second uninstall from disabling what was enabled before.
    write_private(root / RECORD_FILE, "[]")
    (root / ORIGINAL_FILE).unlink(missing_ok=True)
    return [name for name in PLUGINS if name in (look_up(_read(root), _ENABLED) or ())]


def _saved(root: Path) -> bytes:
    path = root / CONFIG_FILE
    return path.read_bytes() if read_text(path) else b""


def _digest(root: Path) -> str:
    return hashlib.sha256(_saved(root)).hexdigest()


def _original(root: Path) -> str | None:
    """Return `config.yaml` as it was before the install, if nobody has changed it since."""
    with suppress(ValueError, TypeError, KeyError):
        return str(json.loads(read_text(root / ORIGINAL_FILE))[_digest(root)])
    return None


def _restore(root: Path) -> bool:
    """Put the original back byte for byte, if that loses nothing and it was UTF-8."""
    with locked(root / CONFIG_FILE), suppress(UnicodeEncodeError):
        if (original := _original(root)) is not None:
            write_private(root / CONFIG_FILE, original)
            return True
    return False


def _unshare(tree: Any) -> None:
    """Copy what a YAML alias shares, so that no other plugin gets a permission along with ours."""
    for key in (*_SECTIONS, _ENABLED, _DISABLED):
        unshare(tree, key)


def _read(root: Path) -> Any:
    tree = ConfigFile(root / CONFIG_FILE).tree
    _check_shape(root, tree)
    return tree


@contextmanager
def _editing(root: Path) -> Iterator[Any]:
    with editing(root / CONFIG_FILE) as tree:
        _check_shape(root, tree)
        yield tree


def _needed(tree: Any, allow_wakes: bool) -> list[Change]:
    enabled, disabled = (look_up(tree, key) or () for key in (_ENABLED, _DISABLED))
    permissions = (OVERRIDE, INJECTION) if allow_wakes else (OVERRIDE,)
    return [
        *(Change(_ENABLED, name) for name in PLUGINS if name not in enabled),
        *(Change(_DISABLED, name) for name in PLUGINS if name in disabled),
        *(Change(key, was=was) for key in permissions if (was := look_up(tree, key)) is not True),
    ]


def _check_shape(root: Path, tree: Any) -> None:
    for keys, kind, shape in (
        (_SECTIONS, dict, "hold indented settings"),
        ((_ENABLED, _DISABLED), list, "be a list, like [wake]"),
    ):
        for key in keys:
            if not isinstance(look_up(tree, key), kind | None):
                raise ConfigError(f"{key} in {root / CONFIG_FILE} should {shape}. Mend it first.")


def _record(root: Path) -> list[Change] | None:
    try:
        return [Change(**each) for each in json.loads(read_text(root / RECORD_FILE))]
    except (ValueError, TypeError):
        return None


def _list(tree: Any, key: str, name: str, *, listed: bool) -> None:
    """Edit a list in place, which keeps the comments in it."""
    names = look_up(tree, key)
    if listed and names is None:
        put(tree, key, [name])
    elif listed and name not in names:
        names.append(name)
    elif not listed and names and name in names:
        while name in names:
            names.remove(name)
        if not names:
            put(tree, key, None)
