"""Change settings for somebody who has no editor: all of a change holds, or none of it."""

from collections.abc import Callable, Mapping

from hestia.advice import named
from hestia.config.edit import set_variables
from hestia.config.load import load_settings
from hestia.config.profiles import ROOT_PROFILE
from hestia.config.roundtrip import editing, put, unshare
from hestia.config.settings import Settings, declared
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.errors import ConfigError
from hestia.files import read_text, write_private


def reread(settings: Settings) -> Settings:
    """Return a profile's settings as they are saved now."""
    directory = settings.directory
    root = directory if settings.profile == ROOT_PROFILE else directory.parents[1]
    return load_settings(root, settings.profile, settings.sources.environ)


def change_settings(
    settings: Settings,
    keys: Mapping[str, object],
    secrets: Mapping[str, str] | None = None,
    check: Callable[[Settings], None] = lambda _: None,
) -> Settings:
    """Save dotted keys, of which None removes one, and variables. Return the new settings.

    A variable in `.env` that would beat a key is emptied. One in the environment cannot be, so
    the change is refused. So it is if the result does not load, or `check` raises.
    """
    sources, variables = settings.sources, dict(secrets or {})
    rivals = [name for each in declared() if each.source.key in keys for name in each.source.env]
    for name in (*rivals, *variables):
        if sources.environ.get(name):
            raise ConfigError(f"That is set by {named(name)}, outside the files. Change it there.")
    variables = {name: "" for name in rivals if name in sources.dotenv} | variables
    paths = [settings.directory / name for name in (CONFIG_FILE, ENV_FILE)]
    before = {path: read_text(path) for path in paths}
    try:
        if variables:
            set_variables(settings.directory, variables)
        with editing(paths[0]) as tree:
            for key, value in keys.items():
                unshare(tree, key)
                put(tree, key, value)
        check(changed := reread(settings))
    except ConfigError:
        for path, text in before.items():
            if read_text(path) != text:
                write_private(path, text)
        raise
    return changed
