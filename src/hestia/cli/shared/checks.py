"""What `doctor` looks at, and what `setup` tests."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

import aiohttp
from yarl import URL

from hestia.channels.http.server import tls_context
from hestia.cli.shared.extras import check_extras
from hestia.cli.shared.findings import Finding, Level
from hestia.cli.shared.models import check_models
from hestia.config import Settings
from hestia.config.edit import check_api_key
from hestia.config.home import HomeSettings
from hestia.config.lint import ignored_keys, shadowed
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.errors import ConfigError, HestiaError, HomeUnreachableError
from hestia.home.house import House, domain_of
from hestia.home.link import Timing, fetch_house
from hestia.home.patterns import idle_patterns
from hestia.home.policy import Policy
from hestia.store import DATABASE_FILE, Store, damage

HOME_TIMEOUT_S = 30
PROBE_TIMEOUT_S = 2
MAX_EXAMPLES = 3

_EXPOSE = "in Home Assistant, under Settings > Voice assistants > Expose"
# Home Assistant exposes none of these by default, and people expect to ask about each.
_OFTEN_HIDDEN = {
    "person": "who is at home",
    "lock": "the locks",
    "weather": "the weather",
    "calendar": "the calendars",
}
_ROOM_DOMAINS = ("light", "switch", "cover", "fan", "climate", "media_player")


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    """Yield each finding as soon as it is known."""
    for finding in _check_files(settings):
        yield finding
    yield await _check_store(settings)
    for finding in await check_home(settings.home):
        yield finding
    for finding in await check_models(settings.model, settings):
        yield finding
    yield await _check_api(settings)
    for finding in await asyncio.to_thread(check_extras, settings):
        yield finding


async def check_home(settings: HomeSettings) -> list[Finding]:
    """Connect to Home Assistant. The first finding says whether that worked."""
    if settings.token is None:
        return [Finding(Level.FAIL, "There is no token for Home Assistant. Run `hestia setup`.")]
    timing = Timing(retry_s=(HOME_TIMEOUT_S,), first_sync_s=HOME_TIMEOUT_S)
    try:
        return list(_check_house(await fetch_house(settings, timing), settings))
    except HomeUnreachableError as err:
        return [Finding(Level.FAIL, str(err))]


def check_shadows(settings: Settings) -> Iterator[Finding]:
    """Return a finding for each value that another one overrides."""
    return (Finding(Level.WARN, warning) for warning in shadowed(settings.sources))


def _check_files(settings: Settings) -> Iterator[Finding]:
    yield Finding(Level.OK, f"The settings in {settings.directory} are valid.")
    yield from check_shadows(settings)
    for name, earlier in settings.sources.overwritten.items():
        later = settings.sources.dotenv[name].where
        yield Finding(Level.WARN, f"{earlier.where} has no effect: {later} sets it again.")
    if ignored := ignored_keys(settings.sources):
        yield Finding(
            Level.WARN,
            f"Hestia ignores these keys of {CONFIG_FILE}: {', '.join(ignored)}. "
            "Check their spelling, or leave them for Hermes.",
        )
    for path in (settings.directory / ENV_FILE, settings.directory / CONFIG_FILE):
        if path.is_file() and path.stat().st_mode & 0o077:
            yield Finding(Level.WARN, f"Other users can open {path}. Run: chmod 600 {path}")


async def _check_store(settings: Settings) -> Finding:
    try:
        async with Store(settings.directory / DATABASE_FILE) as store:
            await store.examine()
    except HestiaError as err:
        return Finding(Level.FAIL, str(err))
    if store.full:
        return Finding(Level.FAIL, store.full)
    if found := damage.reports(store.path):
        report, folder = found[-1].read_text("utf-8").strip(), found[-1].parents[1]
        return Finding(Level.FAIL, f"{report} Delete {folder} when you no longer need it.")
    return Finding(Level.OK, "The database is sound.")


def _check_house(house: House, settings: HomeSettings) -> Iterator[Finding]:
    policy = Policy(settings)
    seen = [state.entity_id for state in policy.visible(house)]
    yield Finding(
        Level.OK,
        f"Home Assistant {house.info.version} answers at {settings.url}. "
        f"Hestia sees {len(seen)} of its {len(house.states)} entities.",
    )
    hidden = [key for key in house.states if not (policy.sees(house, key) or policy.excludes(key))]
    if hidden and not seen:
        yield Finding(Level.WARN, f"Nothing is exposed to Assist. Expose your devices {_EXPOSE}.")
    for domain, subject in _OFTEN_HIDDEN.items():
        if missing := [key for key in hidden if domain_of(key) == domain]:
            text = f"Hestia cannot tell you about {subject}. Expose {_some(missing)} {_EXPOSE}."
            yield Finding(Level.WARN, text)
    unknown = [key for key in hidden if key in house.entries and not house.entries[key].registered]
    if unknown and not house.info.admin:
        yield Finding(
            Level.WARN,
            f"This token cannot tell whether entities with no unique id are exposed, so Hestia "
            f"leaves out {_some(unknown)}. Use an administrator's token if you need them.",
        )
    if roomless := [k for k in seen if domain_of(k) in _ROOM_DOMAINS and not house.area_of(k)]:
        yield Finding(
            Level.WARN,
            f"Commands for a room miss {_some(roomless)}. Give each an area in Home Assistant.",
        )
    yield from (Finding(Level.WARN, text) for text in idle_patterns(settings, house))


async def _check_api(settings: Settings) -> Finding:
    api = settings.api
    try:
        if api.key:
            check_api_key(api.key)
        scheme = "https" if tls_context(settings) else "http"
        with socket.create_server(
            (api.host, api.port), family=socket.AF_INET6 if ":" in api.host else socket.AF_INET
        ):
            return Finding(Level.OK, f"`hestia serve` can listen on {api.host}:{api.port}.")
    except ConfigError as err:
        return Finding(Level.FAIL, str(err))
    except (OSError, TypeError, ValueError) as err:
        if not isinstance(err, OSError) or err.errno != errno.EADDRINUSE:
            text = f"Cannot listen on {api.host}:{api.port}. Check API_SERVER_HOST and _PORT."
            return Finding(Level.FAIL, text)
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(api.host, api.host)
    url = URL.build(scheme=scheme, host=host, port=api.port)
    if await _is_hestia(url):
        return Finding(Level.OK, f"`hestia serve` is running at {url}.")
    return Finding(
        Level.FAIL,
        f"Another program holds port {api.port}. Stop it, or set another API_SERVER_PORT.",
    )


async def _is_hestia(url: URL) -> bool:
    with suppress(aiohttp.ClientError, TimeoutError, ValueError):
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PROBE_TIMEOUT_S)) as session,
            # No key is sent, and the certificate is made out to another name than this one.
            session.get(url / "health", ssl=False, allow_redirects=False) as response,
        ):
            health = await response.json()
            return isinstance(health, dict) and health.get("server") == "hestia"
    return False


def _some(entity_ids: list[str]) -> str:
    more = len(entity_ids) - MAX_EXAMPLES
    return ", ".join(sorted(entity_ids)[:MAX_EXAMPLES]) + (f" and {more} more" if more > 0 else "")
