"""Load a profile's settings, and explain what is wrong with them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hestia.advice import ADDON_VARIABLE
from hestia.config.lint import check_safety, warn_once
from hestia.config.misnamed import check_names, misnamed_texts
from hestia.config.profiles import ROOT_PROFILE, profile_directory, root_directory
from hestia.config.settings import SECTIONS, Settings, declared
from hestia.config.sources import Found, Sources, unset_reference
from hestia.errors import ConfigError, reworded


def load_settings(
    root: Path | None = None,
    profile: str = ROOT_PROFILE,
    environ: Mapping[str, str] | None = None,
) -> Settings:
    """Return a profile's settings. The environment applies to the root profile only."""
    environ = os.environ if environ is None else environ
    directory = profile_directory(root or root_directory(environ), profile)
    check_names(directory)
    sources = Sources.read(directory, environ if profile == ROOT_PROFILE else {})
    check_safety(sources)
    for warning in misnamed_texts(directory):
        warn_once(warning)
    chosen: dict[str, dict[str, Found]] = {section: {} for section in SECTIONS}
    for setting in declared():
        if found := setting.find(sources):
            chosen[setting.section][setting.name] = found[0]
    sections = {name: _validate(name, values, sources) for name, values in chosen.items()}
    if ADDON_VARIABLE in sources.environ and sections["home"].url != sources.environ["HASS_URL"]:
        # That key beats the environment, and would send the Supervisor's token elsewhere.
        raise ConfigError(
            f"{chosen['home']['url'].where}: "
            "the add-on reaches Home Assistant through the Supervisor. Remove this line."
        )
    return Settings(profile, directory, sources, **sections)


def _validate(section: str, chosen: Mapping[str, Found], sources: Sources) -> Any:
    for found in chosen.values():
        items = found.value if isinstance(found.value, list) else [found.value]
        # A section checks its own named entries, so that it can say which one is at fault.
        if missing := unset_reference(str([each for each in items if not isinstance(each, dict)])):
            raise ConfigError(
                f"{found.where}: it uses {missing}, which is not set. Set it in .env."
            )
    try:
        values = {name: found.value for name, found in chosen.items()}
        return SECTIONS[section].model_validate(values, context=sources)
    except ValidationError as err:
        error = err.errors()[0]
        problem = reworded(error["msg"])
        if error["type"] == "tuple_type":
            name = error["loc"][1] if len(error["loc"]) > 1 else "it"
            problem = f"{name} should be a list, such as [a, b] or []"
        if error["loc"] and error["loc"][0] in chosen:
            problem = f"{chosen[str(error['loc'][0])].where}: {problem}"
        # Pydantic's own error quotes the value, which may be a secret.
        raise ConfigError(f"{problem}.") from None
