"""What `model`, `doctor` and `setup` find out about the chain."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import aiohttp

from hestia.cli.shared.findings import Finding, Level
from hestia.config import Settings
from hestia.config.model import NIM, ModelSettings
from hestia.config.sources import CONFIG_FILE
from hestia.errors import HestiaError, ModelError
from hestia.models import probe
from hestia.models.catalog import Catalog, Link
from hestia.models.chain import Chain
from hestia.models.clock import Clock
from hestia.models.faults import CallError, Fault
from hestia.models.types import Route
from hestia.store import DATABASE_FILE, Store

_NO_KEY = "Set HERMES_LITE_NVIDIA_API_KEY, or run `hestia setup --nvidia-key KEY`."


@asynccontextmanager
async def _open_chain(models: ModelSettings, profile: Settings | None) -> AsyncIterator[Chain]:
    """Yield a chain. With a profile, it shares what is known of the models' health."""
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession())
        store = None
        with suppress(HestiaError):  # `doctor` has a finding of its own for the database.
            if profile:
                store = await stack.enter_async_context(Store(profile.directory / DATABASE_FILE))
        yield await stack.enter_async_context(Chain(session, Catalog(models), store, Clock()))


async def chain_rows(settings: Settings) -> list[dict[str, Any]]:
    """Return each model of the chain, as JSON."""
    async with _open_chain(settings.model, settings) as chain:
        return [
            {
                "model": link.label,
                "url": link.endpoint.url,
                "local": link.local,
                "problem": chain.problem(link),
            }
            for link in chain.catalog.chain
        ]


async def try_models(settings: Settings, names: Sequence[str]) -> AsyncIterator[Finding]:
    """Test streaming and tool calls, for the models named or else the chain."""
    async with _open_chain(settings.model, settings) as chain:
        if not names:
            await _choose_defaults(chain)
        links = [_named(chain.catalog, name) for name in names] or chain.catalog.chain
        if not links:
            raise ModelError("No model is set. `hestia setup` adds one.")
        for link in links:
            try:
                verdict = await probe.streams(chain.ask_one, link)
            except CallError as err:
                yield Finding(Level.FAIL, _failure(link, err))
                continue
            yield Finding(Level.OK if verdict.ok else Level.WARN, f"{link.label} {verdict.text}.")
            if link.small:
                yield Finding(Level.OK, f"{link.label} is small, so it is given no tools.")
                continue
            verdict = await probe.calls_tools(chain.ask_one, link)
            yield Finding(Level.OK if verdict.ok else Level.FAIL, f"{link.label} {verdict.text}.")


async def check_models(
    models: ModelSettings, profile: Settings | None = None, only: str | None = None
) -> list[Finding]:
    """Have each model, or each at one endpoint, answer a message. Only all failing is a failure."""
    async with _open_chain(models, profile) as chain:
        if only in (None, NIM):
            await _choose_defaults(chain)
        links = [link for link in chain.catalog.chain if only in (None, link.endpoint.name)]
        errors = await asyncio.gather(*(_error_of(chain, link) for link in links))
    level = Level.FAIL if all(errors) else Level.WARN
    findings = list(_check_settings(chain.catalog)) if only is None else []
    for link, error in zip(links, errors, strict=True):
        if error is None:
            name = link.model or "The model"
            findings.append(Finding(Level.OK, f"{name} answers at {link.endpoint.url}."))
        else:
            findings.append(Finding(level, _failure(link, error)))
    return list(dict.fromkeys(findings))


async def _choose_defaults(chain: Chain) -> None:
    if chain.catalog.named != set(chain.catalog.chain):
        await chain.roster.renew(Route(), whole=True)


def _check_settings(catalog: Catalog) -> Iterator[Finding]:
    name = catalog.settings.name
    yield from (Finding(Level.WARN, text) for text in catalog.unusable)
    if catalog.keyless:
        text = f"The chain leaves out {', '.join(catalog.keyless)}: there is no NVIDIA key."
        yield Finding(Level.WARN, f"{text} {_NO_KEY}")
    if name and not (catalog.settings.url or catalog.name_is_enough):
        text = f"The model {name} has no address. Set model.base_url in {CONFIG_FILE}."
        yield Finding(Level.WARN, text)
    elif not catalog.chain:
        yield Finding(Level.OK, "No model: everyday commands only. `hestia setup` adds one.")


async def _error_of(chain: Chain, link: Link) -> CallError | None:
    try:
        await probe.answers(chain.ask_one, link)
    except CallError as err:
        return err
    return None


def _failure(link: Link, error: CallError) -> str:
    if error.fault in (Fault.UNREACHABLE, Fault.KEY) or not link.model:
        return str(error)
    return f"The model {link.model} at {link.endpoint.url} {error.explained}. {error.advice}"


def _named(catalog: Catalog, name: str) -> Link:
    if known := [link for link in catalog.chain if name in (link.label, link.model)]:
        return known[0]
    try:
        catalog.settings.split(name)
    except ValueError as err:
        raise ModelError(f"{name}: {err}.") from err
    if (link := catalog.find(name)) is None:
        raise ModelError(f"{name} needs an NVIDIA key. {_NO_KEY}")
    return link
