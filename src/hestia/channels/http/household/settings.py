"""For an administrator: the chain of models, the rules for devices, and how things have gone."""

import asyncio
from dataclasses import asdict
from typing import Literal

from pydantic import Field

from hestia.channels.http.household.operation import (
    Arguments,
    Edit,
    Json,
    Label,
    Operation,
    Visit,
    gone,
    version_of,
)
from hestia.config import Settings
from hestia.config.changes import change_settings, reread
from hestia.config.fields import Key, Patterns, Url
from hestia.home.sensitivity import guards_the_house
from hestia.models import setup
from hestia.models.catalog import Catalog

DAYS = 30
_RULES = ("denylist", "sensitive", "cloud_cameras", "confirm")


class Show(Operation):
    """The settings as they are saved. No key is among them."""

    for_admin = True

    async def run(self, visit: Visit) -> Json:
        """Return the `models` in order, the `providers`, and the `rules`."""
        saved, running = await _saved(visit), visit.host.model
        same = running and saved.model == visit.host.settings.model
        catalog = running.catalog if running and same else Catalog(saved.model)
        entries = {link: entry for entry, link in reversed(catalog.orderable.items())}
        house, visible = visit.house, visit.view.policy.visible(visit.house)
        return {
            "version": _version(saved),
            "models": [
                {
                    "entry": entries.get(link),
                    "name": link.model or link.endpoint.name,
                    "url": link.endpoint.url,
                    "local": link.local,
                    "has_key": bool(link.endpoint.keys),
                    "problem": running and running.problem(link),
                }
                for link in catalog.chain
            ],
            "providers": setup.NAMES,
            "rules": saved.home.model_dump(include=set(_RULES)),
            "guarded": [s.entity_id for s in visible if guards_the_house(house, s.entity_id)],
        }


class _Change(Edit):
    for_admin = True

    def apply(self, saved: Settings) -> Settings:
        raise NotImplementedError

    async def run(self, visit: Visit) -> Json:
        self.check(_version(saved := await _saved(visit)))
        await visit.restart(await asyncio.to_thread(self.apply, saved))
        return {}


class SetRules(_Change):
    """Say which devices are denied or guarded, and whether a guarded one always asks."""

    denylist: Patterns | None = None
    sensitive: Patterns | None = None
    cloud_cameras: Patterns | None = None
    confirm: Literal["auto", "always"] | None = None

    def apply(self, saved: Settings) -> Settings:
        """Save the rules that were given."""
        given = self.model_dump(mode="json", include=set(_RULES), exclude_none=True)
        return change_settings(saved, {f"home.{k}": v or None for k, v in given.items()})


class Offer(Arguments):
    """A model at one of the `providers`, or with the provider `own` at a `url`."""

    provider: Label
    url: Url | None = None
    model: Label | None = Field(None, pattern=r"^[^\s,${}]+$")
    key: Key | None = Field(None, repr=False)

    def value(self) -> setup.Offer:
        """Return it as the models' own code takes it."""
        return setup.Offer(**self.model_dump())


class AddModel(_Change):
    """Put a model at the end of the chain."""

    offer: Offer

    def apply(self, saved: Settings) -> Settings:
        """Save it, with its key in `.env`."""
        return setup.add_model(saved, self.offer.value())


class OrderModels(_Change):
    """Order the chain. An entry that is left out is removed."""

    entries: list[Label]

    def apply(self, saved: Settings) -> Settings:
        """Save the chain."""
        return setup.order_chain(saved, self.entries)


class ListModels(Operation):
    """The models that a provider serves."""

    for_admin = True

    offer: Offer

    async def run(self, visit: Visit) -> Json:
        """Return their `names`."""
        return {"names": await setup.served(self.offer.value(), (await _saved(visit)).model)}


class TryModel(Operation):
    """Ask a model, which is an `entry` of the chain or an `offer`."""

    for_admin = True

    entry: Label | None = None
    offer: Offer | None = None

    async def run(self, visit: Visit) -> Json:
        """Return the `verdicts`."""
        models = (await _saved(visit)).model
        if self.offer:
            verdicts = await setup.try_out(self.offer.value().alone(models))
        else:
            entry = self.entry if self.entry in Catalog(models).orderable else gone()
            verdicts = await setup.try_out(models, entry)
        return {"verdicts": [*map(asdict, verdicts)]}


class Usage(Operation):
    """Requests, speed and tokens for each of the last days."""

    for_admin = True

    async def run(self, visit: Visit) -> Json:
        """Return the `days`, each as `hestia stats --json` gives it."""
        return {"days": await visit.host.turn_log.days(visit.view.now, DAYS)}


async def _saved(visit: Visit) -> Settings:
    return await asyncio.to_thread(reread, visit.host.settings)


def _version(settings: Settings) -> str:
    rules = settings.home.model_dump(include=set(_RULES))
    return version_of(rules, list(Catalog(settings.model).orderable))


OPERATIONS: dict[str, type[Operation]] = {
    "settings": Show,
    "settings/rules": SetRules,
    "models/add": AddModel,
    "models/order": OrderModels,
    "models/list": ListModels,
    "models/test": TryModel,
    "usage": Usage,
}
