"""Describe a home's MCP servers and channels, with credentials as requirements only."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from hestia.brain.connections import CHANNEL_VARIABLES, variable_name
from hestia.brain.contents import first_problem
from hestia.brain.homes import Target
from hestia.brain.javascript import compact
from hestia.brain.report import Remarks
from hestia.brain.schema import Server
from hestia.brain.screen import Screen, names_a_secret
from hestia.tools.mcp.entry import is_enabled

_REFERENCE = re.compile(r"\$\{(?:env:)?([A-Za-z_]\w*)(?::-[^}]*)?\}", re.ASCII)
_HARMLESS = re.compile(
    r"|\d{1,5}|[a-z_-]{1,20}|[A-Z_]{1,20}|True|False|[A-Z][a-z]+/[A-Za-z_/]+|[a-z]{2}[_-][A-Z]{2}"
    r"|(~|\.{0,2})/[\w./ -]*|https?://[\w.:-]+(/[a-z/._-]{0,30}\d?)?",
    re.ASCII,
)
# A name and its value inside a shell line, JSON or a connection string.
_NAME = re.compile(
    r"""(?<![\w.{/@-])(?:(--?[\w-]++)\s++(?!-)|([\w.-]++)(?:["']?\s*=|["']\s*:|:(?=\s))\s*+)"""
    r"""(["']?)(?:Bearer |Basic )?"""
)
_VALUES = {
    '"': re.compile(r'(?:\\.|[^"])+'),
    "'": re.compile(r"[^']+"),
    "": re.compile(r"""(?:(?![;&][\w ]+=|,\s*"|["'}]+(?:\s|$))\S)+"""),
}
_KEPT = {"command": {"command", "args", "env"}, "url": {"url", "headers", "transport", "auth"}}


class Capture:
    """The servers, channels and credential requirements for a bundle."""

    def __init__(self, target: Target, screen: Screen, remarks: Remarks) -> None:
        self._agent = target.capitalize()
        self._screen = screen
        self._remarks = remarks
        self._wanted: dict[str, tuple[str, str]] = {}
        self.servers: list[dict[str, Any]] = []
        self.channels: list[dict[str, Any]] = []
        self.credentials: dict[str, dict[str, Any]] = {}

    def add_channels(self, variables: Mapping[str, str], platforms: Any) -> None:
        """Add each chat app that has a token, in `.env` or under `platforms`."""
        for kind, name in CHANNEL_VARIABLES.items():
            settings = _mapping(_mapping(platforms).get(kind))
            if name not in variables and not settings.get("token"):
                continue
            if not is_enabled(settings):
                self._remarks.drop(f"channel:{kind}", "it is switched off")
            else:
                self._wanted = {}
                ref = self._want(name, f"{kind.capitalize()} bot token", "bearer")
                self.channels.append({"id": kind, "kind": kind, "credentialRef": ref})
                self._require(f"channel:{kind}", ".env")

    def add_server(self, name: str, entry: Any) -> None:
        """Add an entry of `mcp_servers`, or note why it cannot be."""
        component, self._wanted = f"mcp:{name}", {}
        if not isinstance(entry, dict) or not (entry.get("command") or entry.get("url")):
            self._remarks.drop(component, "it has neither a command nor a url")
            return
        if not is_enabled(entry):
            self._remarks.drop(component, "it is switched off")
            return
        kind = "command" if entry.get("command") else "url"
        unused = [key for key in entry if key not in {"tools", "enabled", *_KEPT[kind]}]
        fields = (
            self._local(name, entry) if kind == "command" else self._remote(name, entry, unused)
        )
        tools = _mapping(entry.get("tools"))
        unused += [f"tools.{key}" for key in tools if key != "include"]
        include = "all" if tools.get("include") is None else _words(tools["include"])
        server = {"id": name, **fields, "tools": {"include": include}}
        if problem := self._problem(server):
            self._remarks.drop(component, problem)
            return
        if unused:
            self._remarks.transform(component, f"the format has no place for {', '.join(unused)}")
        self.servers.append(server)
        self._require(component, "config.yaml")

    def _problem(self, server: dict[str, Any]) -> str | None:
        try:
            Server.model_validate(server)
        except ValidationError as err:
            return first_problem(err)
        if re.search(r"\$\{(?!credentialRef:|HOME\})", compact(server)):
            return "it uses ${...} in a way that the format cannot hold"
        return self._screen.objection_to_data(server)

    def _local(self, name: str, entry: Mapping[str, Any]) -> dict[str, Any]:
        args = _words(entry.get("args"))
        fields = {
            "transport": "stdio",
            "command": self._inside(name, self._placeholders(name, _text(entry["command"]))),
            "args": [
                self._inside(name, self._argument(name, *pair))
                for pair in zip(["", *args], args, strict=False)
            ],
            "env": {
                key: self._variable(name, key, _text(value))
                for key, value in _mapping(entry.get("env")).items()
            },
            "auth": {"type": "none"},
        }
        return {key: value for key, value in fields.items() if value}

    def _variable(self, server: str, key: str, value: str) -> str:
        label = f"{key} for MCP server {server}"
        if (match := _REFERENCE.fullmatch(value)) and match[1] != "HOME":
            return _placeholder(self._want(match[1], label))
        plain = _HARMLESS.fullmatch(value.removeprefix("${HOME}"))
        if plain and not names_a_secret(key) and not self._screen.objection(value):
            return value
        return _placeholder(self._want(key, label))

    def _argument(self, server: str, before: str, text: str) -> str:
        named = re.fullmatch(r"([\w.-]+)(=|: *(?:Bearer |Basic )?)(.+)", text, re.DOTALL)
        option = before if re.fullmatch(r"--?[\w-]+", before) and text[:1] != "-" else ""
        if "://" in text and not _takes_a_secret(option):
            return self._address(server, text)
        key, head, value = (
            (named[1], named[1] + named[2], named[3]) if named else (option, "", text)
        )
        if named and _takes_a_secret(option):
            key, head, value = option, "", text
        secret = _takes_a_secret(key)
        if not _REFERENCE.search(value) and (secret or self._screen.objection(value)):
            return head + self._secret(server, key or "argument")
        return self._placeholders(server, text)

    def _inside(self, server: str, text: str) -> str:
        """Return text with a placeholder for each named secret within it."""
        parts, done = [], 0
        for match in _NAME.finditer(text):
            key, value = match[1] or match[2], _VALUES[match[3]].match(text, match.end())
            if match.start() >= done and value and _takes_a_secret(key) and "${" not in value[0]:
                parts += [text[done : value.start()], self._secret(server, key)]
                done = value.end()
        return "".join([*parts, text[done:]])

    def _address(self, server: str, url: str) -> str:
        def password(match: re.Match[str]) -> str:
            return match[0] if "${" in match[2] else match[1] + self._secret(server, "password")

        def parameter(match: re.Match[str]) -> str:
            secret = names_a_secret(match[1]) or self._screen.objection(match[2])
            hidden = secret and "${" not in match[2]
            return f"{match[1]}={self._secret(server, match[1])}" if hidden else match[0]

        def segment(match: re.Match[str]) -> str:
            opaque = re.search(r"\d", match[0]) and re.search("[A-Za-z]", match[0])
            secret = opaque or self._screen.objection(match[0])
            return self._secret(server, "path") if secret else match[0]

        url = re.sub(r"(://[^\s/:@]*:|://(?=[^\s/:@]+@))([^\s/]+)(?=@)", password, url)
        url = re.sub(r"(?<=[?&])([\w.-]+)=([^&#\s]+)", parameter, url)
        url = re.sub(r"(?<=[^/]/)[\w=-]{20,}(?=[/?#]|$)", segment, url)
        return self._placeholders(server, url)

    def _remote(self, name: str, entry: Mapping[str, Any], unused: list[str]) -> dict[str, Any]:
        headers = {key: _text(value) for key, value in _mapping(entry.get("headers")).items()}
        bearers = (
            key
            for key, value in headers.items()
            if key.lower() == "authorization" and value.lower().startswith("bearer ")
        )
        chosen = next(bearers, None)
        auth = {"type": "none"}
        if entry.get("auth") == "oauth":
            auth, chosen = {"type": "oauth2"}, None
        elif chosen:
            ref = self._header(name, headers[chosen][7:].strip(), "bearer token", "bearer")
            auth = {"type": "bearer", "credentialRef": ref}
        elif headers:
            chosen = next(iter(headers))
            ref = self._header(name, headers[chosen], f"{chosen} header", "header")
            auth = {"type": "header", "credentialRef": ref, "headerName": chosen}
        unused += [f"the header {key}" for key in headers if key != chosen]
        return {
            "transport": "sse" if entry.get("transport") == "sse" else "streamable-http",
            "url": self._address(name, _text(entry["url"])),
            "auth": auth,
        }

    def _header(self, server: str, value: str, label: str, kind: str) -> str:
        match = _REFERENCE.fullmatch(value)
        return self._want(match[1] if match else f"{server}_token", f"{server} {label}", kind)

    def _placeholders(self, server: str, text: str) -> str:
        def replace(match: re.Match[str]) -> str:
            if match[1] == "HOME":
                return "${HOME}"
            return _placeholder(self._want(match[1], f"{match[1]} for MCP server {server}"))

        return _REFERENCE.sub(replace, text)

    def _secret(self, server: str, part: str) -> str:
        """Return a placeholder of its own for a secret that was written out."""
        part = part.lstrip("-")
        names = (f"{server}_{part}{f'_{n}' if n > 1 else ''}" for n in range(1, 1000))
        name = next(each for each in names if _ref(each) not in self._wanted)
        return _placeholder(self._want(name, f"{part} for MCP server {server}"))

    def _want(self, name: str, label: str, kind: str = "envVar") -> str:
        self._wanted.setdefault(_ref(name), (label, kind))
        return _ref(name)

    def _require(self, user: str, file: str) -> None:
        for ref, (label, kind) in self._wanted.items():
            about = (
                f"Re-supplied locally at install; captured from {self._agent} {file} "
                "without its value."
            )
            credential = self.credentials.setdefault(
                ref,
                {
                    "ref": ref,
                    "label": label,
                    "type": kind,
                    "consumedBy": [],
                    "required": True,
                    "help": about,
                },
            )
            credential["consumedBy"] = sorted({*credential["consumedBy"], user})


def secret_variables(servers: Mapping[str, Any]) -> Iterator[str]:
    """Yield the variables that servers use as secrets, whatever they are called."""
    for entry in map(_mapping, servers.values()):
        env = _mapping(entry.get("env"))
        values = [value for key, value in env.items() if names_a_secret(key)]
        for value in (*values, *_mapping(entry.get("headers")).values()):
            yield from _REFERENCE.findall(_text(value))


def _takes_a_secret(name: str) -> bool:
    # What follows an option such as `--no-auth` is not its value.
    return names_a_secret(name) and not name.startswith("--no-")


def _ref(name: str) -> str:
    return re.sub("_+", "_", variable_name(name).lower()).lstrip("_") or "value"


def _placeholder(ref: str) -> str:
    return f"${{credentialRef:{ref}}}"


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def _words(value: Any) -> list[str]:
    return [_text(each) for each in (value if isinstance(value, list) else filter(None, [value]))]


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
