"""Edit `config.yaml`, and keep its comments, quotes and indentation."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.util import load_yaml_guess_indent

from hestia.config.sources import parse_config
from hestia.errors import ConfigError
from hestia.files import locked, read_text, write_private

# Quoted text comes first, so that a # within it is not taken for a comment.
_QUOTED_OR_COMMENT = re.compile(r"""(?<!\w)(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*')|(?<!\S)(#.*)""")


class ConfigFile:
    """One reading of the file, or of the `text` that it holds. Its `tree` may be changed."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        self._path = path
        self.original = read_text(path) if text is None else text
        # This reader says what is wrong with a broken file, which must not be overwritten.
        parse_config(self.original, path)
        self._yaml = YAML()
        self._yaml.preserve_quotes, self._yaml.width = True, 4096
        try:
            with warnings.catch_warnings(action="ignore"):
                tree, indent, offset = load_yaml_guess_indent(self.original, yaml=self._yaml)
        except (YAMLError, ValueError, RecursionError):
            raise self._uneditable() from None
        if tree is not None:
            nested = re.search(r"(?m)^[^\s#-].*\n(?:\s*#.*\n)*( +)[^\s#-]", self.original)
            self._yaml.indent(
                mapping=len(nested[1]) if nested else 2, sequence=indent, offset=offset
            )
        self._yaml.explicit_start = self.original.startswith("---")
        self._yaml.explicit_end = self.original.endswith("\n...\n")
        self.tree: Any = {} if tree is None else tree
        self._before = self._dumped()

    def text(self) -> str:
        """Return the file's text, with the changes to the tree."""
        if (after := self._dumped()) == self._before:
            return self.original
        if self._same(self.original, self._before):
            for text in (_as_written(self.original, self._before, after), after):
                if self._same(text := _with_lost_comments(self.original, text), after):
                    return text
        raise self._uneditable()

    def _dumped(self) -> str:
        output = io.StringIO()
        if self.tree:
            self._yaml.dump(self.tree, output)
        return output.getvalue()

    def _same(self, *texts: str) -> bool:
        """Return whether texts hold the same settings, but for the case of true and false."""
        try:
            return len({repr(parse_config(each, self._path)).lower() for each in texts}) == 1
        except ConfigError:
            return False

    def _uneditable(self) -> ConfigError:
        return ConfigError(
            f"Cannot edit {self._path} without changing other settings. Use an editor."
        )


@contextmanager
def editing(path: Path) -> Iterator[Any]:
    """Lock the file and yield its tree. If that is changed, it is written back."""
    with locked(path):
        config = ConfigFile(path)
        yield config.tree
        if (text := config.text()) != config.original:
            write_private(path, text)


def put(tree: Any, key: str, value: Any) -> None:
    """Set a dotted key. None removes it, and any section that this leaves empty."""
    name, _, rest = key.partition(".")
    if rest:
        section = tree.get(name)
        if value is None and not (isinstance(section, dict) and section):
            return
        section = section if isinstance(section, dict) else {}
        put(section, rest, value)
        value = section or None
    if value is None:
        tree.pop(name, None)
    else:
        tree[name] = value


def unshare(tree: Any, key: str) -> None:
    """Copy what an alias shares along a dotted key, so that an edit there changes nothing else."""
    parent = tree
    for name in key.split("."):
        node = parent.get(name) if isinstance(parent, dict) else None
        named = getattr(getattr(node, "anchor", None), "value", None)
        if isinstance(node, dict | list) and (named or _uses(tree, node, set()) > 1):
            node = parent[name] = dict(node) if isinstance(node, dict) else list(node)
        parent = node


def _uses(tree: Any, node: Any, seen: set[int]) -> int:
    """Return in how many places a tree holds a node."""
    if tree is node:
        return 1
    if id(tree) in seen or not isinstance(tree, dict | list):
        return 0
    seen.add(id(tree))
    children = tree.values() if isinstance(tree, dict) else tree
    return sum(_uses(child, node, seen) for child in children)


def _as_written(original: str, before: str, after: str) -> str:
    """Give back their own spelling to the lines that ruamel has only tidied."""
    old, tidy = original.splitlines(), before.splitlines()
    written = dict(zip(tidy, old, strict=True)) if len(old) == len(tidy) else {}
    return "".join(f"{written.get(line, line)}\n" for line in after.splitlines())


def _with_lost_comments(before: str, after: str) -> str:
    """Put back the comments that went with a removed key: ruamel ties each to the key above it."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    kept = set(_comments(after))
    lines: list[str] = []
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        lost = [f"{each}\n" for each in _comments("".join(old[start:end])) if each not in kept]
        lines += (*lost, *new[new_start:new_end])
    return "".join(lines)


def _comments(text: str) -> list[str]:
    return [each.rstrip() for each in _QUOTED_OR_COMMENT.findall(text) if each]
