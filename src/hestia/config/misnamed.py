"""Find a file that was saved under nearly the right name, and so would never be read."""

import re
from collections.abc import Iterator
from pathlib import Path

from hestia.config.profiles import SOUL_FILE
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.errors import ConfigError

# An editor adds .txt or .rtf, and a browser (1). A name that ends in .bak or .example is meant.
_COPY = r"( ?\(\d\))?"
_ADDED = rf"{_COPY}(\.(txt|text|rtf))?\s*"
_SETTINGS = {
    CONFIG_FILE: rf"\.?config(uration|s)?{_COPY}(\.(ya?ml|yalm|txt))+",
    ENV_FILE: r"[._]?env|\.env\.env|dotenv",
}
_TEXTS = {
    SOUL_FILE: r"soul(\.md|\.markdown)*",
    "memories/MEMORY.md": r"memory(\.md|\.markdown)*",
    "memories/USER.md": r"user(\.md|\.markdown)*",
}


def check_names(directory: Path) -> None:
    """Raise if a file that may hold a deny list or a PIN would be passed over."""
    for name in _SETTINGS:
        if (path := directory / name).is_symlink() and not path.exists():
            raise ConfigError(f"{path} is a link to nothing. Mend it or remove it.")
    for problem in _misnamed(directory, _SETTINGS):
        raise ConfigError(problem)


def misnamed_texts(directory: Path) -> Iterator[str]:
    """Yield a warning for each persona or memory file that is passed over."""
    return _misnamed(directory, _TEXTS)


def _misnamed(directory: Path, patterns: dict[str, str]) -> Iterator[str]:
    for name, pattern in patterns.items():
        right = directory / name
        for path in sorted({*directory.glob("*"), *right.parent.glob("*")}):
            if not (re.fullmatch(f"({pattern}){_ADDED}", path.name.lower()) and path.is_file()):
                continue
            if not right.exists():
                yield f"{path} is not read, because of its name. Rename it to {name}."
            elif not path.samefile(right):
                yield f"{path} is not read. Move what it holds into {name}, and delete it."
