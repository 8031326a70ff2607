"""Read `config.yaml` and `.env` as written, and add MCP servers."""

import io
import re
from collections.abc import Mapping
from typing import Any

from dotenv.parser import parse_stream
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from hestia.brain.errors import BrainError
from hestia.brain.homes import Folder
from hestia.config.roundtrip import ConfigFile, unshare
from hestia.config.sources import CONFIG_FILE, dotenv_value, parse_config
from hestia.errors import ConfigError
from hestia.memory.facts import Target

SERVERS_KEY = "mcp_servers"
BUDGETS = {Target.MEMORY: ("memory_char_limit", 2200), Target.USER: ("user_char_limit", 1375)}

_PLAIN = re.compile(r"-{0,2}[A-Za-z$/][ -~]*")
_KEYWORDS = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})


class Configuration:
    """A home's `config.yaml`, with no variable filled in."""

    def __init__(self, folder: Folder) -> None:
        self._path = folder.root / CONFIG_FILE
        self._text = folder.text(CONFIG_FILE)
        try:
            self.tree = parse_config(self._text, self._path)
            """Every scalar is text, so that a PIN keeps its leading zero."""
        except ConfigError as err:
            raise BrainError(str(err)) from err

    def section(self, name: str) -> dict[str, Any]:
        """Return the settings under one top-level key."""
        value = self.tree.get(name) or {}
        if not isinstance(value, dict):
            raise BrainError(f"{self._path}: {name} should hold `name: value` lines. Correct it.")
        return value

    def budget(self, target: Target) -> int:
        """Return how many characters a memory file may hold."""
        key, default = BUDGETS[target]
        limit = str(self.section("memory").get(key) or default)
        if not re.fullmatch("[1-9][0-9]*", limit):
            raise BrainError(f"{self._path}: memory.{key} should be a whole number above 0.")
        return int(limit)

    def with_servers(self, servers: Mapping[str, Mapping[str, Any]]) -> str:
        """Return the file's text with these entries of `mcp_servers` added or replaced."""
        current = self.section(SERVERS_KEY)
        try:
            config = ConfigFile(self._path, self._text)
            unshare(config.tree, SERVERS_KEY)
            section = config.tree[SERVERS_KEY] = config.tree.get(SERVERS_KEY) or {}
            for name, entry in _quoted(servers).items():
                if name not in current and current and isinstance(section, CommentedMap):
                    # At the end, it would come between the next section and its comment.
                    section.insert(0, name, entry)
                elif current.get(name) != entry:
                    section[name] = entry
            return config.text()
        except ConfigError as err:
            raise BrainError(str(err)) from err


def parse_variables(text: str) -> dict[str, str]:
    """Return the variables to which the text of a `.env` gives a value."""
    values = {each.key: dotenv_value(each) for each in parse_stream(io.StringIO(text))}
    return {name: value for name, value in values.items() if name and value}


def _quoted(value: Any) -> Any:
    """Return an entry with quotes round each text that YAML 1.1 or 1.2 might take for no text."""
    if isinstance(value, Mapping):
        return {_quoted(name): _quoted(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_quoted(each) for each in value]
    plain = _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS
    return value if plain else DoubleQuotedScalarString(value)
