"""The endpoints and the chain that the settings describe."""

import ipaddress
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from hestia.config.fallbacks import NVIDIA, Fallback
from hestia.config.model import (
    LOCAL,
    MAIN,
    NIM,
    NIM_HEAVY,
    NIM_PREFERRED,
    NIM_QUICK,
    NIM_URL,
    EndpointSettings,
    ModelSettings,
)

OLLAMA_PORT = 11434
# Ollama's smallest default. It cuts a longer prompt without a word, and `/v1` cannot raise it.
OLLAMA_CONTEXT_TOKENS = 4096
NIM_TIMEOUT_S = 30.0
_SMALL = re.compile(r"(?i)(?<![a-z\d.])([012](\.\d+)?b|\d{2,3}m)(?![a-z\d])")
_HOME_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal")


@dataclass(frozen=True, slots=True)
class Endpoint:
    """An OpenAI-compatible server."""

    name: str
    url: str
    keys: tuple[str, ...] = field(default=(), repr=False)
    rpm: float = 0
    """Requests a minute for each key. 0 is no limit."""
    connect_timeout_s: float = 2.0
    first_token_timeout_s: float = 120.0
    idle_timeout_s: float = 60.0
    context_tokens: int | None = None
    native_tools: bool = True
    local: bool = False
    nim: bool = False
    small: bool | None = None
    extra_body: Mapping[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Link:
    """A model at an endpoint."""

    endpoint: Endpoint
    model: str | None
    """May be left out for a server that holds one model."""

    @property
    def label(self) -> str:
        """Return its name, as it is written in a chain."""
        name = self.endpoint.name
        if not self.model:
            return name
        if name == NIM and "/" in self.model:
            return self.model
        return f"{name}{'#' if '://' in name else ':'}{self.model}"

    @property
    def local(self) -> bool:
        """Return whether it runs at home. Ollama passes its `cloud` models on."""
        return self.endpoint.local and not (self.model or "").endswith((":cloud", "-cloud"))

    @property
    def small(self) -> bool:
        """Return whether it is too small for tools: by its name, under 3 billion parameters."""
        given = self.endpoint.small
        return bool(_SMALL.search(self.model or "")) if given is None else given


class Catalog:
    """Turns the names of models into links. Nothing here sends a request."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self._endpoints = {endpoint.name: endpoint for endpoint in _endpoints(settings)}
        self.nim = self._endpoints[NIM]
        self._has_nim = bool(self.nim.keys) or settings.nim_url != NIM_URL
        self._fallbacks: dict[str, Link] = {}
        self.unusable: list[str] = []
        """Why each of Hermes's fallbacks is left out, if it is."""
        for fallback in (*settings.fallbacks, *settings.last_fallbacks):
            self._add_fallback(fallback)
        self.pick(())
        self.keyless = [entry for entry in self._entries() if self.find(entry) is None]
        """The entries that are left out for want of a NIM key."""

    def pick(self, models: Sequence[str]) -> None:
        """Set the default NIM models. Until some are known to work, ours stand for them."""
        self._picks = models or NIM_PREFERRED
        found = [(entry, link) for entry in self._entries() if (link := self.find(entry))]
        self.chain = list(dict.fromkeys(link for _, link in found))
        self.named = {link for entry, link in found if not self.place(entry)}
        """The models of the chain that the owner chose."""

    def place(self, entry: str) -> int | None:
        """Return the number in an entry such as `nim:2`, which stands for a default NIM model."""
        if entry.lower() == NIM and not self.settings.nim_model:
            return 1
        match = re.fullmatch(rf"(?i){NIM}:([1-9])", entry)
        return int(match[1]) if match else None

    def find(self, entry: str) -> Link | None:
        """Return the link for an entry, or None if that takes a NIM key and there is none."""
        if entry in self._fallbacks:
            return self._fallbacks[entry]
        try:
            name, model = self.settings.split(entry)
        except ValueError:
            return None  # A chat chose it, and its endpoint has since been removed.
        if name == NIM:
            if place := self.place(entry):
                model = self._picks[min(place, len(self._picks)) - 1]
            return Link(self.nim, model or self.settings.nim_model) if self._has_nim else None
        defaults = {LOCAL: self.settings.local_model, MAIN: self.settings.name}
        known = (each for each in self._endpoints.values() if each.url == name)
        endpoint = self._endpoints.get(name) or next(known, None) or _plain(name, name)
        if endpoint.name == NIM and not self._has_nim:
            return None
        return Link(endpoint, model or defaults.get(name))

    @property
    def local_server(self) -> Link:
        """Return the model at the local endpoint, whether or not it is in the chain."""
        return Link(self._endpoints[LOCAL], self.settings.local_model)

    @property
    def at_home(self) -> list[Link]:
        """Return the models for a local turn: those of the chain, or else the local server's."""
        links = sorted(self.chain, key=lambda link: link.endpoint.name != LOCAL)
        spare = self.local_server
        if self._local_is_set and all(link.endpoint.name != LOCAL for link in links):
            links.insert(0, spare)
        return [link for link in links if link.local] or [spare] * spare.local

    @property
    def has_local(self) -> bool:
        """Return whether the owner has set a model that runs at home."""
        spare = self._local_is_set and self.local_server.local
        return spare or any(link.local for link in self.chain)

    @property
    def heavy(self) -> str | None:
        """Return the model that a complex request starts at, if that is not the first."""
        if self.settings.heavy:
            return self.settings.heavy
        first, labels = self.chain[0].endpoint.name, [link.label for link in self.chain]
        if first == LOCAL:
            remote = (link.label for link in self.chain if not link.local)
            return next((label for label in remote if label not in self._fallbacks), None)
        return NIM_HEAVY if self.chain[0] not in self.named and NIM_HEAVY in labels else None

    @property
    def subagent(self) -> str | None:
        """Return the model that sub-agents ask for."""
        has_quick = Link(self.nim, NIM_QUICK) in self.chain
        return self.settings.subagent or (NIM_QUICK if has_quick else None)

    @property
    def _local_is_set(self) -> bool:
        return bool(self.settings.local_model) or "local_url" in self.settings.model_fields_set

    def _entries(self) -> list[str]:
        settings = self.settings
        entries = list(settings.chain)
        if not entries:
            entries += [f"{NIM}:{n + 1}" for n in range(len(NIM_PREFERRED)) if self.nim.keys]
            entries += [LOCAL] if self._local_is_set else []
        if settings.nim_model:
            at_nim = (n for n, entry in enumerate(entries) if settings.split(entry)[0] == NIM)
            # A chain that was written without NIM stays without it.
            if (first := next(at_nim, None)) is not None or not settings.chain:
                entries.insert(first or 0, NIM)
        head = [settings.name] if settings.name and self.name_is_enough else []
        head = [MAIN] if settings.url else head
        if head and not settings.chain:
            return [*head, *self._fallbacks, *entries]
        head = [entry for entry in head if entry not in entries]
        return [*head, *entries, *self._fallbacks]

    @property
    def orderable(self) -> dict[str, Link]:
        """Return the chain by its entries, without Hermes's fallbacks, which keep their place."""
        entries = (entry for entry in self._entries() if entry not in self._fallbacks)
        return {entry: link for entry in entries if (link := self.find(entry))}

    def _add_fallback(self, fallback: Fallback) -> None:
        name, url, problem = fallback.provider, fallback.url, fallback.problem
        endpoint = self._endpoints.get(NIM if name == NVIDIA else name)
        if url:
            known = (each for each in self._endpoints.values() if each.url == url)
            endpoint = next(known, None) or _plain(name, url)
        if endpoint and fallback.key:
            endpoint = _tuned(endpoint, EndpointSettings.model_construct(api_key=(fallback.key,)))
        if endpoint is None:
            problem = problem or "Hestia has no address for that provider. Give it a base_url"
        elif endpoint is self.nim and not self._has_nim:
            problem = problem or "NVIDIA_API_KEY is not set"
        if problem or endpoint is None:
            what = f"{name} {fallback.model}".strip() or "an entry"
            self.unusable.append(f"Of fallback_providers, {what} is left out: {problem}.")
            return
        link = Link(endpoint, fallback.model)
        if self._fallbacks.get(link.label, link).endpoint.url != endpoint.url:
            link = Link(replace(endpoint, name=endpoint.url), fallback.model)
        self._fallbacks.setdefault(link.label, link)

    @property
    def name_is_enough(self) -> bool:
        """Return whether `model.default` needs no address. Hermes may have left any name there."""
        name = self.settings.name or ""
        try:
            endpoint, model = self.settings.split(name)
        except ValueError:
            return False
        return model != name or (endpoint == NIM and bool(self.nim.keys))


def _endpoints(settings: ModelSettings) -> Iterator[Endpoint]:
    def tuned(endpoint: Endpoint) -> Endpoint:
        return _tuned(endpoint, settings.endpoints.get(endpoint.name))

    keys = (*filter(None, [settings.nim_key]), *settings.nim_keys)
    nim = Endpoint(
        NIM,
        settings.nim_url,
        tuple(dict.fromkeys(keys)),
        settings.nim_rpm,
        first_token_timeout_s=NIM_TIMEOUT_S,
        idle_timeout_s=NIM_TIMEOUT_S,
        nim=True,
    )
    yield (nim := tuned(nim))
    local = _plain(LOCAL, settings.local_url)
    yield tuned(replace(local, native_tools=settings.local_tools, local=_is_at_home(local.url)))
    if settings.url:
        main = replace(nim, name=MAIN) if settings.url == nim.url else _plain(MAIN, settings.url)
        given = EndpointSettings.model_construct(
            api_key=(settings.key,) if settings.key else (),
            first_token_timeout=settings.first_token_timeout_s,
            idle_timeout=settings.idle_timeout_s,
            context_length=settings.context_tokens,
        )
        yield tuned(_tuned(main, given))
    for name, each in settings.endpoints.items():
        if each.base_url:
            yield tuned(_plain(name, each.base_url))


def _plain(name: str, url: str) -> Endpoint:
    parts = urlsplit(url)
    return Endpoint(
        name,
        url,
        context_tokens=OLLAMA_CONTEXT_TOKENS if parts.port == OLLAMA_PORT else None,
        local=_is_loopback(parts.hostname or ""),
    )


def _tuned(endpoint: Endpoint, given: EndpointSettings | None) -> Endpoint:
    if given is None:
        return endpoint
    changes: dict[str, Any] = {
        "keys": given.api_key or None,
        "rpm": given.rpm,
        "connect_timeout_s": given.connect_timeout,
        "first_token_timeout_s": given.first_token_timeout,
        "idle_timeout_s": given.idle_timeout,
        "context_tokens": given.context_length,
        "native_tools": given.tools,
        "local": given.local,
        "small": given.small,
        "extra_body": given.extra_body or None,
    }
    if given.local is None and given.api_key and endpoint.name != LOCAL:
        changes["local"] = False  # A server here that wants a key is often a proxy for a cloud.
    return replace(endpoint, **{k: v for k, v in changes.items() if v is not None})


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_at_home(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_HOME_SUFFIXES)
