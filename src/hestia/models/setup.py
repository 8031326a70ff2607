"""Try a model, add it to the chain, and order the chain, for somebody who has no editor."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import aiohttp

from hestia.config import Settings
from hestia.config.changes import change_settings
from hestia.config.fallbacks import NVIDIA, PROVIDERS
from hestia.config.model import LOCAL, MAIN, NIM, NIM_PREFERRED, ModelSettings
from hestia.errors import ConfigError, ModelError
from hestia.models import probe
from hestia.models.catalog import Catalog
from hestia.models.chain import Chain
from hestia.models.clock import Clock
from hestia.models.faults import CallError
from hestia.models.types import Route

OWN = "own"
"""The provider that stands for a server at an address of the owner's."""
LIST_S = 10
NAMES = {
    NVIDIA: "NVIDIA",
    "openai": "OpenAI",
    "anthropic": "Anthropic",
    "gemini": "Google Gemini",
    "openrouter": "OpenRouter",
    "deepseek": "DeepSeek",
    "xai": "xAI",
}

_NIM_KEY = "HERMES_LITE_NVIDIA_API_KEY"
_KEY_PREFIX = "HESTIA_KEY_"
_BUILT_IN = {
    MAIN: ("model.base_url", "model.default", "model.api_key"),
    LOCAL: ("model.local.base_url", "model.local.default"),
    NIM: ("model.nim.api_key", "model.nim.api_keys", "model.nim.default"),
}
"""The keys that put each built-in endpoint into a chain that does not list it."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A model that is not in the settings yet. With no key, a stored one for its address serves."""

    provider: str
    url: str | None = None
    model: str | None = None
    key: str | None = field(default=None, repr=False)

    def address(self, settings: ModelSettings) -> str:
        """Return where it is. A provider's own address cannot be replaced."""
        if self.provider == NVIDIA:
            return settings.nim_url
        if self.provider in NAMES:
            return PROVIDERS[self.provider][0]
        if self.provider != OWN or not self.url:
            raise ConfigError("Choose a provider, or give the address of a server.")
        return self.url if urlsplit(self.url).path else f"{self.url}/v1"

    def alone(self, settings: ModelSettings) -> ModelSettings:
        """Return settings with nothing but this model."""
        url = self.address(settings)
        endpoints = (link.endpoint for link in Catalog(settings).chain)
        key = self.key or next((e.keys[0] for e in endpoints if e.url == url and e.keys), None)
        if not key and self.provider != OWN:
            raise ConfigError(f"{NAMES[self.provider]} needs a key.")
        if self.provider == NVIDIA and not self.model:
            return ModelSettings(nim_url=url, nim_key=key)
        return ModelSettings(url=url, name=self.model, key=key, nim_url=settings.nim_url)


async def served(offer: Offer, settings: ModelSettings) -> list[str]:
    """Return the names of the models at an offer's address."""
    endpoint = Catalog(offer.alone(settings)).chain[0].endpoint
    headers = {"Authorization": f"Bearer {endpoint.keys[0]}"} if endpoint.keys else {}
    if offer.provider == "anthropic":
        headers = {"x-api-key": endpoint.keys[0], "anthropic-version": "2023-06-01"}
    limit, url = aiohttp.ClientTimeout(total=LIST_S), f"{endpoint.url}/models"
    try:
        async with aiohttp.request(
            "GET", url, headers=headers, timeout=limit, allow_redirects=False
        ) as response:
            if response.status in (401, 403):
                raise ModelError(f"{endpoint.url} does not accept the key.")
            return sorted(str(each["id"]) for each in (await response.json())["data"])
    except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError) as err:
        raise ModelError(f"{endpoint.url} gave no list of models. Is the address right?") from err


async def try_out(settings: ModelSettings, entry: str | None = None) -> list[probe.Verdict]:
    """Return whether one entry of the chain, or else the first, streams and calls tools."""
    async with (
        aiohttp.ClientSession() as session,
        Chain(session, Catalog(settings), None, Clock()) as chain,
    ):
        entry = entry or next(iter(chain.catalog.orderable))
        if chain.catalog.place(entry):
            await chain.roster.renew(Route(), whole=True)
        link = chain.catalog.find(entry)
        assert link is not None
        try:
            verdicts = [await probe.streams(chain.ask_one, link)]
        except CallError as err:
            return [probe.Verdict(False, f"{link.model or link.endpoint.url} {err.explained}.")]
        verdicts.append(await probe.calls_tools(chain.ask_one, link))
    return [probe.Verdict(v.ok, f"{link.model or link.endpoint.url} {v.text}.") for v in verdicts]


def add_model(settings: Settings, offer: Offer) -> Settings:
    """Put a model at the end of the chain, or give one that is there a new key."""
    models, keys, secrets = settings.model, dict[str, object](), dict[str, str]()
    url, alone = offer.address(models), offer.alone(models)
    if offer.provider == NVIDIA:
        new = [f"{NIM}:{offer.model}"] if offer.model else _nim_places()
        if offer.key:
            keys["model.nim.api_key"], secrets[_NIM_KEY] = None, offer.key
    else:
        if not (offer.model or offer.provider == OWN):
            raise ConfigError("Choose a model.")
        name = _endpoint_name(offer, url, models)
        new = [f"{name}:{offer.model}" if offer.model else name]
        keys[f"model.endpoints.{name}.base_url"] = url
        if alone.key:
            secrets[_variable(name)] = alone.key
            keys[f"model.endpoints.{name}.api_key"] = f"${{{_variable(name)}}}"
    keys["model.chain"] = list(dict.fromkeys([*Catalog(models).orderable, *new]))
    return change_settings(settings, keys, secrets)


def order_chain(settings: Settings, entries: Sequence[str]) -> Settings:
    """Keep some entries of the chain, in this order. A server that none uses loses its key."""
    known, entries = Catalog(settings.model).orderable, list(dict.fromkeys(entries))
    if unknown := set(entries) - known.keys():
        raise ConfigError(f"{min(unknown)} is not in the chain.")
    keys: dict[str, object] = {"model.chain": entries or None}
    secrets: dict[str, str] = {}
    kept = {known[entry].endpoint.name for entry in entries}
    for name in {link.endpoint.name for link in known.values()} - kept:
        keys |= dict.fromkeys(_BUILT_IN.get(name, [f"model.endpoints.{name}"]))
        secrets |= {_variable(name): ""} if _variable(name) in settings.sources.dotenv else {}

    def check(changed: Settings) -> None:
        if set(Catalog(changed.model).orderable) - {*entries, NIM}:
            raise ConfigError("Another setting keeps that model in the chain. See config.yaml.")

    return change_settings(settings, keys, secrets, check)


def _nim_places() -> list[str]:
    return [f"{NIM}:{n + 1}" for n in range(len(NIM_PREFERRED))]


def _endpoint_name(offer: Offer, url: str, settings: ModelSettings) -> str:
    """Return the endpoint at an address, or a free name, so that no key goes to a new place."""
    for name, endpoint in settings.endpoints.items():
        if endpoint.base_url == url:
            return name
    stem = "server" if offer.provider == OWN else offer.provider
    names = (f"{stem}{n + 1 if n else ''}" for n in range(len(settings.endpoints) + 1))
    return next(name for name in names if name not in settings.endpoints)


def _variable(endpoint: str) -> str:
    return _KEY_PREFIX + re.sub(r"\W", "_", endpoint).upper()
