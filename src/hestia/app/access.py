"""Notice a new address or token for Home Assistant, without a restart."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from hestia.config import Settings
from hestia.config.changes import reread
from hestia.config.home import HomeSettings
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.errors import ConfigError
from hestia.home.link import ACCESS
from hestia.logs import RedactingFormatter

_LOGGER = logging.getLogger(__name__)


class Access:
    """Call it for the home's settings as they are saved now, or None if there is no news."""

    def __init__(self, settings: Settings) -> None:
        self.hiders: list[Callable[[Iterable[str]], None]] = [_hide_in_log]
        """Each is told of a new token before it is used."""
        self._settings = settings
        self._home = settings.home
        self._seen: object = None

    async def __call__(self) -> HomeSettings | None:
        """Read the files again if they have been written."""
        home = await asyncio.to_thread(self._read)
        if home is None or home.token is None:
            return None
        if obstacle := self._obstacle(home):
            _LOGGER.warning("The settings in use stay as they are. %s", obstacle)
            return None
        self._home = home
        for hide in self.hiders:
            hide([home.token])
        return home

    def _obstacle(self, saved: HomeSettings) -> str | None:
        """Return why it would not be safe to take the address and the token, and nothing else."""
        running = self._home
        if saved.model_dump(exclude=set(ACCESS)) != running.model_dump(exclude=set(ACCESS)):
            return "The rules for the home have changed too. Restart Hestia."
        if "url" in running.model_fields_set - saved.model_fields_set:
            return "Home Assistant's address is no longer set."
        given = saved.token in self._settings.sources.environ.values()
        if given and (saved.url, saved.verify_ssl) != (running.url, running.verify_ssl):
            return "A token from the environment goes to no new address. Restart Hestia."
        return None

    def _read(self) -> HomeSettings | None:
        settings, directory = self._settings, self._settings.directory
        paths = (directory / name for name in (ENV_FILE, CONFIG_FILE))
        try:
            stats = [path.stat() for path in paths if path.exists()]
            seen, self._seen = self._seen, [(s.st_ino, s.st_size, s.st_mtime_ns) for s in stats]
            if seen == self._seen:
                return None
            return reread(settings).home
        except (ConfigError, OSError) as err:
            _LOGGER.warning("The settings in use stay as they are. %s", err)
            return None


def _hide_in_log(secrets: Iterable[str]) -> None:
    for handler in logging.getLogger().handlers:
        if isinstance(handler.formatter, RedactingFormatter):
            handler.formatter.hide(secrets)
