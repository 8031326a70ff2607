"""What the plugins read from Hermes. Its modules exist only inside it, and have no types."""

import os
import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from hestia.config.events import EventSettings
from hestia.config.fields import From, Section
from hestia.config.home import HomeSettings
from hestia.config.lint import check_environment
from hestia.config.sources import look_up
from hestia.config.wake import WakeSettings
from hestia.errors import ConfigError, reworded

WAKE_SETTINGS = "plugins.entries.wake.settings"
INJECTION = "plugins.entries.wake.allow_gateway_injection"
OVERRIDE = "plugins.entries.homeassistant.allow_tool_override"

S = TypeVar("S", bound=Section)


def hermes(module: str) -> Any:
    """Return one of Hermes's modules."""
    return import_module(module)


def home_directory() -> Path:
    """Return the home of the profile that is being served."""
    return Path(hermes("hermes_constants").get_hermes_home())


def variable(name: str) -> str:
    """Return a variable as Hermes sees it: from the profile's `.env`, else the environment."""
    scopes = hermes("agent.secret_scope")
    try:
        value = scopes.get_secret(name)
    except scopes.UnscopedSecretError:
        # A gateway with several profiles, between turns. Its environment may be another's.
        value = scopes.build_profile_secret_scope(home_directory()).get(name)
    return (value or "").strip()


def session_value(name: str) -> str:
    """Return a fact about the running turn, such as its `KEY`. Other threads do not know it."""
    return str(hermes("gateway.session_context").get_session_env(f"HERMES_SESSION_{name}") or "")


def config() -> Mapping[str, Any]:
    """Return `config.yaml` as it is now."""
    tree: Mapping[str, Any] = hermes("hermes_cli.config").load_config()
    return tree


def setting(dotted: str) -> Any:
    """Return the value of one of its keys, or None."""
    return look_up(config(), dotted)


def home_settings() -> HomeSettings:
    """Return the link and the rules. As in Hermes's own tools, exposure is off by default."""
    check_environment(os.environ)
    return _read(HomeSettings, config(), ("platforms.", "home."), exposed_only=False)


def as_written(text: str) -> str:
    """Return a message that Hermes passes on unchanged. It would expand `@file:` or `@url:`."""
    return re.sub(r"(?<![\w/])@(?=\w)", "\N{FULLWIDTH COMMERCIAL AT}", text).strip()


def event_settings(extra: Mapping[str, Any]) -> EventSettings:
    """Return the filters, from the platform's `extra`."""
    return _read(EventSettings, {"platforms": {"homeassistant": {"extra": extra}}}, "platforms.")


def wake_settings() -> WakeSettings:
    """Return the five settings. Hermes's own `timezone` stands in for the plugin's."""
    return _read(WakeSettings, config(), (WAKE_SETTINGS, "timezone"))


def _read(
    section: type[S], tree: Mapping[str, Any], keys: str | tuple[str, ...], **fixed: Any
) -> S:
    """Fill a section from its variables, and then from those of its keys that Hermes has."""
    values, places = dict(fixed), {}
    for name, info in section.model_fields.items():
        source = next(note for note in info.metadata if isinstance(note, From))
        found = [(each, variable(each)) for each in source.env if each.startswith("HASS_")]
        names = [key for key in source.keys if key.startswith(keys)]
        names += [f"gateway.{key}" for key in names if key.startswith("platforms.")]
        found += [(key, look_up(tree, key)) for key in names]
        if given := [(place, value) for place, value in found if value not in (None, "")]:
            places[name], values[name] = given[0]
    try:
        return section.model_validate(values)
    except ValidationError as err:
        error = err.errors()[0]
        problem = reworded(error["msg"])
        # Pydantic's own error quotes the value, which may be the token.
        raise ConfigError(f"{places[str(error['loc'][0])]}: {problem}.") from None
