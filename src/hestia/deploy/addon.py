"""Start the Home Assistant add-on: install the integration, serve, and offer to pair."""

import logging
import os
import pwd
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import click

from hestia.advice import ADDON_VARIABLE, named
from hestia.cli import main
from hestia.config import Settings, load_settings
from hestia.config.edit import with_api_key
from hestia.config.profiles import root_directory
from hestia.config.sources import CONFIG_FILE
from hestia.demo.assist import integration
from hestia.deploy.health import is_healthy
from hestia.deploy.integration import install
from hestia.deploy.options import Options, in_words_of_the_form
from hestia.deploy.supervisor import Supervisor
from hestia.errors import ConfigError, HestiaError, HomeUnreachableError
from hestia.files import write_private
from hestia.models.catalog import Catalog

POLL_S = 0.2
MAX_RETRY_S = 30

# An owner with no shell finds these in an editor. An empty SOUL.md is the built-in persona.
_FIRST_FILES = {
    CONFIG_FILE: """\
# Hestia's settings. A filled field of the add-on's form beats this file.
# Restart the add-on after a change. For example:
#
# home:
#   confirm: always
# wake:
#   quiet_hours: 22:00-07:00
""",
    "SOUL.md": "",
}
_LOGGER = logging.getLogger("hestia.addon")
_PATH = click.Path(path_type=Path)


@click.command()
@click.option("--options", "form", type=_PATH, default="/data/options.json")
@click.option("--homeassistant", "config", type=_PATH, default="/private/homeassistant")
@click.option("--supervisor", "url", default="http://supervisor")
@click.option("--user", help="Become this user once the integration is installed.")
def addon(form: Path, config: Path, url: str, user: str | None) -> None:
    """Run Hestia under Home Assistant's Supervisor."""
    if not (token := os.environ.get("SUPERVISOR_TOKEN")):
        raise click.ClickException("There is no SUPERVISOR_TOKEN. Elsewhere, run `hestia serve`.")
    supervisor = Supervisor(url, token)
    os.environ[ADDON_VARIABLE] = "1"
    notice = None
    try:
        options = Options.read(form)
        os.environ.update(options.variables, HASS_URL=supervisor.core_url, HASS_TOKEN=token)
        if notice := install(integration(), config, options.integration):
            click.echo(notice)
        if user:
            become(user, root_directory())
        arguments = (supervisor, _prepare(), notice)
        threading.Thread(target=_pair, args=arguments, daemon=True).start()
        main(["serve", *["--verbose"] * options.verbose], standalone_mode=False)
    except (HestiaError, click.ClickException) as err:
        problem = in_words_of_the_form(str(err))
        with suppress(HomeUnreachableError):
            supervisor.notify("failure", f"The add-on has stopped.\n\n    {problem}")
            if notice:  # The next start will find the integration in place, and say nothing.
                supervisor.notify("integration", notice)
        raise click.ClickException(problem) from err


def become(user: str, home: Path) -> None:
    """Give up root, and with it the way to Home Assistant's configuration."""
    account = pwd.getpwnam(user)
    if os.getuid() == account.pw_uid:
        return
    # Other add-ons' editors, and a restored backup, leave files that belong to root.
    try:
        os.chown(home, account.pw_uid, account.pw_gid)
        for _, folders, files, parent in os.fwalk(home):
            for name in (*folders, *files):
                # Even a change to the same owner would break the database's seal.
                if os.lstat(name, dir_fd=parent).st_uid != account.pw_uid:
                    os.chown(
                        name, account.pw_uid, account.pw_gid, dir_fd=parent, follow_symlinks=False
                    )
    except OSError as err:
        raise ConfigError(f"Cannot take over {home}: {err.strerror}. Check the disk.") from err
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)
    os.environ["HOME"] = account.pw_dir


def _prepare() -> Settings:
    """Return the settings, once the home directory has its files and the API its key."""
    for name, text in _FIRST_FILES.items():
        if not os.path.lexists(path := root_directory() / name):
            write_private(path, text)
    settings = load_settings()
    wants_model = "HESTIA_MODEL" in os.environ or "HESTIA_MODEL_KEY" in os.environ
    if wants_model and not Catalog(settings.model).chain:
        click.echo(f"There is no model until you fill in {named('HESTIA_MODEL_URL')}.")
    return with_api_key(settings)


def _pair(supervisor: Supervisor, settings: Settings, notice: str | None) -> None:
    api = settings.api
    while not is_healthy(api.port):
        time.sleep(POLL_S)
    # This waits for Home Assistant. The Supervisor takes an offer sooner, but does not pass it on.
    _persist(partial(supervisor.notify, "failure", None))
    _persist(partial(supervisor.announce, api.port, api.key or "", tls=bool(api.tls_cert)))
    if notice:
        _persist(partial(supervisor.notify, "integration", notice))


def _persist(call: Callable[[], None]) -> None:
    """Repeat a call until it is taken. Home Assistant may take minutes to start."""
    for attempt in count(1):
        try:
            call()
        except HomeUnreachableError as err:
            _LOGGER.log(logging.WARNING if attempt == 1 else logging.DEBUG, "%s Retrying", err)
            time.sleep(min(attempt, MAX_RETRY_S))
        else:
            return


if __name__ == "__main__":
    addon()
