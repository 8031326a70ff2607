"""Find settings that do not do what their author expects. A safety setting is never silently off.

Hermes and its plugins share these files, and every program shares the environment. So a name is
not wrong for being unknown: one that is only like a safety setting gets a warning.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from hestia.config.api import API_EXTRA
from hestia.config.settings import declared, declared_variables
from hestia.config.sources import Found, Sources
from hestia.errors import ConfigError
from hestia.logs import one_line

_LOGGER = logging.getLogger(__name__)

_OWN_SECTIONS = ("home", "reflex", "sandbox", "wake")
"""Hermes has no such sections, so an unknown key in one is a mistake."""
_SAFETY_KEYS = {
    key.rpartition(".")[2]: key
    for key in (
        *("home", "sandbox", "people", "platform_toolsets", "agent.disabled_toolsets"),
        *("home.denylist", "home.allowlist", "home.exposed_only", "home.sensitive"),
        *("home.confirm", "home.pin", "memory.write_approval", f"{API_EXTRA}.tls_cert"),
    )
}
_SAFETY_KEYS |= dict.fromkeys(("blacklist", "blocklist"), "home.denylist")
_SAFETY_KEYS |= {"whitelist": "home.allowlist", "confirmation": "home.confirm"}
# No other program would take such a value, or have a key in such a place.
_OUR_VALUE = re.compile(
    r"\b(alarm_control_panel|camera|climate|cover|light|lock|script|switch|valve)\.[\w*]"
    r"|^(always|\d{4,12})$|'(sensitive|cli|api_server|telegram)':"
)
_OUR_PLACE = re.compile(r"(home_?assistant|hass|hestia|api_server)\.(\w+\.)?$", re.IGNORECASE)
# Within these, the names are the owner's or another program's.
_NOT_OURS = re.compile(
    r"(people|mcp_servers|quick_commands|personalities|providers|model\.endpoints)\."
    r"|(plugins\.entries|(gateway\.)?platforms)\.(?!(homeassistant|api_server)\b)"
    r"|skills\.(write_approval|config)|security\.website_blocklist|command_allowlist"
)
_CHANNELS = ("api_server", "cli", "cron", "discord", "homeassistant", "python", "slack", "telegram")
_RISKY_TOOLSETS = ("file", "homeassistant", "terminal", "web")
_OTHER_NAMES = {"terminal": "cli", "ha": "homeassistant", "hass": "homeassistant"}
_OTHER_NAMES |= dict.fromkeys(("api", "http", "assist", "voice"), "api_server")

_PREFIX = r"(?:(?P<ours>HE?A?S+(?:TI?A)?)_|HA_|HOME_?ASSISTANT_)?(HOME_)?(ENTIT(Y|IES)_)?"
_SAFETY_VARIABLES = {
    "HASS_ENTITY_DENYLIST": r"(DENY|DENIED|BLOCK|BLACK|EXCLUDE)(ED|D)?_?(L[IST]+|ENTITIES)?",
    "HASS_ENTITY_ALLOWLIST": r"(ALL?OW|WHITE)(ED)?_?(L[IST]+|ENTITIES)",
    "HESTIA_PIN": r"PIN(_?CODE)?",
    "API_SERVER_TLS_CERT": r"API_SERVER_(TLS|SSL)_C[ERT]{2}\w*",
    "home.confirm in config.yaml": "CONFIRM(ATION)?",
    "home.sensitive in config.yaml": "SENSITIVE(_ENTITIES)?",
    "home.exposed_only in config.yaml": "EXPOSED_ONLY",
    "the section sandbox in config.yaml": "SANDBOX_(ALLOW|BLOCK|NETWORK)",
}


class _Mistake(NamedTuple):
    where: str
    meant: str
    certain: bool = True
    """False if it may as well be another program's."""


def check_safety(sources: Sources) -> None:
    """Raise for a safety setting that is surely a mistake, and warn of one that may be."""
    for section in _OWN_SECTIONS:
        if not isinstance(sources.tree.get(section) or {}, dict):
            raise ConfigError(
                f"{sources.locate(section)}: it should hold indented settings, "
                "each written as `name: value` with a plain space after the colon."
            )
    names = {*sources.dotenv, *sources.environ} - sources.referenced
    given = {name: found[0] for name in names if (found := sources.variable(name))}
    in_keys = _in_keys(sources, sources.tree, "", _known_keys())
    _report([*in_keys, *_in_toolsets(sources), *_in_variables(given, sources.dotenv)])
    for name in sources.overwritten.keys() & _SAFETY_VARIABLES:
        raise ConfigError(
            f"{sources.overwritten[name].where} has no effect: {sources.dotenv[name].where} "
            "sets it again. Keep one line, with commas between the items of a list."
        )
    for warning in shadowed(sources, ("home.denylist", "home.pin")):
        warn_once(warning)


def check_environment(environ: Mapping[str, str]) -> None:
    """Do the same for the variables of a process whose files are not Hestia's."""
    _report(_in_variables({n: Found(value, n) for n, value in environ.items() if value}, {}))


def ignored_keys(sources: Sources) -> list[str]:
    """Return the keys of `config.yaml` that Hestia has no use for."""
    return list(_unused(sources.tree, "", _known_keys()))


def shadowed(sources: Sources, only: tuple[str, ...] = ()) -> list[str]:
    """Return a warning for each value that another overrides, of all keys or `only` some."""
    chosen = (each for each in declared() if not only or each.source.key in only)
    return [
        f"{loser.where} has no effect: {found[0].where} beats it. Remove one of them."
        for found in (setting.find(sources) for setting in chosen)
        for loser in found[1:]
        if loser.value != found[0].value
    ]


@cache  # Settings are read again while the link is down, and for each tool call inside Hermes.
def warn_once(text: str) -> None:
    """Log a warning about the home directory."""
    _LOGGER.warning("%s", one_line(text))


def _report(mistakes: Iterable[_Mistake]) -> None:
    for where, meant, certain in sorted(mistakes, key=lambda each: not each.certain):
        if certain:
            dotted = re.match(r"\w+\.", meant)
            advice = " Nest the parts of a dotted name, one to a line." if dotted else ""
            raise ConfigError(f"{where}: there is no such setting. Did you mean {meant}?{advice}")
        warn_once(f"{where}: Hestia ignores it. Did you mean {meant}?")


def _known_keys() -> set[str]:
    return {key for setting in declared() for key in setting.source.keys}


def _unused(tree: Mapping[str, Any], prefix: str, known: set[str]) -> Iterator[str]:
    for name, value in tree.items():
        key = prefix + name
        is_section = any(other.startswith(f"{key}.") for other in known)
        if is_section and isinstance(value, dict) and "." not in name:
            yield from _unused(value, f"{key}.", known)
        elif "." in name or not (key in known or (is_section and value is None)):
            yield key


def _in_keys(
    sources: Sources, tree: Mapping[str, Any], prefix: str, known: set[str]
) -> Iterator[_Mistake]:
    for name, value in tree.items():
        key, inner = prefix + name, value if isinstance(value, dict) else {}
        plain = re.sub("^(hass_|hestia_)?(entity_)?", "", name.lower().replace("-", "_"))
        like = _nearest(plain.removesuffix("_code"), _SAFETY_KEYS, 0.85 if prefix else 0.8)
        # Too many words are one letter away from `pin`.
        meant = _SAFETY_KEYS[like] if like and (like != "pin" or like in plain.split("_")) else None
        where = sources.locate(key) if key in sources.lines else key
        if "." in name and key.split(".")[0] in (*_OWN_SECTIONS, "people", "platform_toolsets"):
            yield _Mistake(where, key)
        elif prefix[:-1] in _OWN_SECTIONS and key not in known:
            siblings = sorted(each for each in known if each.startswith(prefix))
            yield _Mistake(where, meant or _nearest(key, siblings, 0.75) or " or ".join(siblings))
        elif meant in ("home", "sandbox") and key != meant:
            # `chrome` is as near to `home` as `hme` is. What it holds tells them apart.
            held = [f"{meant}.{each}" in known for each in inner]
            certain = any(held) and (not prefix or (all(held) and prefix.count(".") == 1))
            if certain or not (_NOT_OURS.match(key) or abs(len(name) - len(meant)) > 1):
                yield _Mistake(where, f"{meant}, with no indentation" if prefix else meant, certain)
        elif meant and key != meant and not _NOT_OURS.match(key):
            ours = prefix in ("", f"{meant.rpartition('.')[0]}.") or _OUR_PLACE.search(prefix)
            yield _Mistake(where, meant, bool(ours or _OUR_VALUE.search(str(value))))
        elif not (prefix or isinstance(value, dict | None)):
            # It has lost its indentation. Hermes's keys of these names hold further keys.
            homes = {f"{each}.{key}" for each in ("home", "sandbox", "web")} & known
            homes |= {f"platform_toolsets.{key}"} if key in _CHANNELS else set()
            yield from (_Mistake(where, each) for each in sorted(homes))
        yield from _in_keys(sources, inner, f"{key}.", known)


def _in_toolsets(sources: Sources) -> Iterator[_Mistake]:
    """Yield misspelt channels, which keep every toolset, and misspelt toolsets, which stay on."""
    channels = sources.tree.get("platform_toolsets")
    for name in channels if isinstance(channels, dict) else ():
        meant = _nearest(_OTHER_NAMES.get(name.lower(), name.lower()), _CHANNELS, 0.75)
        if meant and name != meant:
            # A plugin's platform may be named as `whatsapp_cloud` is, after the one it resembles.
            certain = not re.match(f"{meant}[_-].", name) and meant not in (channels or ())
            yield _Mistake(sources.locate(f"platform_toolsets.{name}"), meant, certain)
    for found in sources.key("agent.disabled_toolsets"):
        for name in re.findall(r"[\w-]+", str(found.value)):
            meant = _nearest(name.lower(), _RISKY_TOOLSETS, 0.8)
            if meant and name != meant and name not in (sources.tree.get("mcp_servers") or ()):
                yield _Mistake(f"{name} in {found.where}", meant, certain=False)


def _in_variables(given: Mapping[str, Found], dotenv: Mapping[str, Found]) -> Iterator[_Mistake]:
    known = declared_variables()
    for written in sorted(given.keys() - known):
        name, where = written.upper(), given[written].where
        near = _nearest(name, ("HASS_ENTITY_DENYLIST", "HASS_ENTITY_ALLOWLIST"), 0.85)
        if name in known and written in dotenv:
            yield _Mistake(where, name)
        elif near and name != "HASS_ENTITY_LIST":
            yield _Mistake(where, near)
        for meant, pattern in _SAFETY_VARIABLES.items():
            match = re.fullmatch(_PREFIX + pattern, name)
            # The environment is full of other programs' variables.
            if match and (written in dotenv or name.startswith(("H", "API"))):
                yield _Mistake(where, meant, bool(match["ours"]) or name.startswith("API"))


def _nearest(name: str, choices: Iterable[str], likeness: float) -> str | None:
    return next(iter(get_close_matches(name, choices, 1, likeness)), None)
