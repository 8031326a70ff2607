"""One entry of `mcp_servers`. It is checked apart, so that a bad one costs only its own tools."""

import re
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from hestia.config.fields import Words, lower
from hestia.config.sources import Sources
from hestia.errors import ConfigError, reworded
from hestia.tools.outside import each_text

_REFERENCE = re.compile(r"\$\{(?:env:)?([A-Za-z_]\w*)\}")
_GUARDS = {
    "tools": "tools",
    "include": "tools.include",
    "exclude": "tools.exclude",
    "enabled": "enabled",
    "disabled": "enabled: false",
}


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("it should hold indented settings")
        return {key: value for key, value in given.items() if value is not None}


class Filter(_Part):
    """Which of a server's tools are offered. A misspelt key would offer them all."""

    model_config = ConfigDict(extra="forbid")

    include: Words | None = None
    exclude: Words = ()
    resources: Any = None
    prompts: Any = None

    def passes(self, name: str) -> bool:
        """Return whether a tool is offered."""
        included = self.include is None or any(fnmatchcase(name, each) for each in self.include)
        return included and not any(fnmatchcase(name, each) for each in self.exclude)


class Entry(_Part):
    """How to reach a server."""

    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    cwd: str | None = None
    trusted: bool = False
    url: str = ""
    headers: dict[str, str] = Field(default_factory=dict)
    transport: Annotated[
        Literal["stdio", "sse", "http", "streamable-http", "streamable_http"] | None,
        BeforeValidator(lower),
    ] = None
    auth: Any = None
    timeout: float = Field(300, gt=0)
    connect_timeout: float = Field(60, gt=0)
    tools: Filter = Field(default_factory=Filter)
    enabled: bool = True

    @model_validator(mode="before")
    @classmethod
    def _without_lost_guards(cls, given: Any) -> Any:
        """Hermes's other keys are ignored, but not one that was meant to hold tools back."""
        for key in given.keys() - cls.model_fields.keys() if isinstance(given, dict) else ():
            if near := get_close_matches(key.lower().removesuffix("_tools"), _GUARDS, 1, 0.75):
                raise ValueError(f"there is no setting {key}. Write {_GUARDS[near[0]]}")
        return given

    @model_validator(mode="after")
    def _reachable(self) -> Self:
        if not self.command and not self.url:
            raise ValueError("it needs a command or a url")
        if self.url and not re.match(r"https?://", self.url, re.IGNORECASE):
            raise ValueError("its url should begin with http:// or https://")
        if self.auth == "oauth":
            raise ValueError("OAuth is not supported. Give a token under headers")
        return self


def is_enabled(given: Any) -> bool:
    """Return whether an entry is switched on."""
    enabled = given.get("enabled") if isinstance(given, dict) else None
    return str(enabled).lower() not in ("false", "no", "off", "0")


def read_entry(name: str, given: Any, sources: Sources) -> Entry:
    """Return a checked entry, or raise `ConfigError`."""
    where = sources.locate(f"mcp_servers.{name}")

    def fill(match: re.Match[str]) -> str:
        if found := sources.variable(match[1]):
            return str(found[0].value)
        if match[1] == "HOME":  # A named profile has none of the environment.
            return str(Path.home())
        raise ConfigError(f"{where}: it uses {match[1]}, which is not set. Set it in .env.")

    try:
        return Entry.model_validate(each_text(given, lambda text: _REFERENCE.sub(fill, text)))
    except ValidationError as err:
        error = err.errors()[0]
        problem = reworded(error["msg"])
        if error["type"] == "extra_forbidden":
            problem = "there is no such setting. Use include or exclude"
        key = ".".join(map(str, error["loc"]))
        # Pydantic's own error quotes the value, which may be a secret.
        raise ConfigError(f"{': '.join(filter(None, (where, key, problem)))}.") from None
