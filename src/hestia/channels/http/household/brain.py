"""For an administrator: the persona, and the brain as one bundle."""

import asyncio
import base64
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Base64Bytes, StringConstraints

from hestia.agent.model.prompt import DEFAULT_SOUL
from hestia.channels.http.household.operation import Edit, Json, Operation, Visit, version_of
from hestia.config.changes import reread
from hestia.config.profiles import BRAIN_FOLDER, SOUL_FILE
from hestia.errors import HestiaError
from hestia.files import read_text, write_private

if TYPE_CHECKING:
    from hestia.brain import Plan


class Persona(Operation):
    """The text with which every prompt begins."""

    for_admin = True

    async def run(self, visit: Visit) -> Json:
        """Return its `text`, and the `default` that stands in for none."""
        text = read_text(visit.host.settings.directory / SOUL_FILE)
        return {"text": text, "default": DEFAULT_SOUL, "version": version_of(text)}


class SavePersona(Edit):
    """Replace the persona."""

    for_admin = True

    text: Annotated[str, StringConstraints(max_length=100_000)]

    async def run(self, visit: Visit) -> Json:
        """Return nothing."""
        path = visit.host.settings.directory / SOUL_FILE
        self.check(version_of(read_text(path)))
        await asyncio.to_thread(write_private, path, self.text)
        return {}


class Export(Operation):
    """The brain, signed, without anybody's private things."""

    for_admin = True

    async def run(self, visit: Visit) -> Json:
        """Return the `bundle` in base64, its `files`, and what is `left_out`."""
        return await asyncio.to_thread(_export, visit.host.settings.directory)


class PlanImport(Edit):
    """What installing a bundle would do. One that is not signed is planned, and says so."""

    for_admin = True
    edits = False

    bundle: Base64Bytes

    async def run(self, visit: Visit) -> Json:
        """Return the plan, with the `version` that an import must name."""
        return _shown(await asyncio.to_thread(_plan, self.bundle, visit.host.settings.directory))


class Import(PlanImport):
    """Install a bundle, if its plan is still the one that was shown."""

    edits = True

    version: str
    credentials: dict[str, str] | None = None

    async def run(self, visit: Visit) -> Json:
        """Return the files that have `changed`."""
        from hestia import brain

        settings = visit.host.settings
        plan = await asyncio.to_thread(_plan, self.bundle, settings.directory)
        self.check(_shown(plan)["version"])
        installed = await asyncio.to_thread(brain.install, plan, self.credentials)
        await visit.restart(await asyncio.to_thread(reread, settings))
        return {"changed": installed.changed}


class Rollback(Operation):
    """Undo the last import."""

    for_admin = True
    edits = True

    async def run(self, visit: Visit) -> Json:
        """Return the files that were `restored`."""
        from hestia import brain

        settings = visit.host.settings
        restoration = await asyncio.to_thread(brain.rollback, "hestia", settings.directory)
        await visit.restart(await asyncio.to_thread(reread, settings))
        return {"restored": restoration.restored}


def _export(home: Path) -> Json:
    from hestia import brain

    if not (key := home / BRAIN_FOLDER / "key.json").exists():
        brain.Key.generate().save(key)
    export = brain.export("hestia", home)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "brain.uniqent")
        brain.write_bundle(brain.sign(export.bundle, brain.Key.load(key)), path)
        content = base64.b64encode(path.read_bytes()).decode()
    losses = [f"{x.component}: {x.issue.partition('. Pass --')[0]}" for x in export.left_out]
    return {"bundle": content, "files": list(export.bundle.files), "left_out": losses}


def _plan(content: bytes, home: Path) -> "Plan":
    from hestia import brain

    brain.recover("hestia", home)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "The file")).write_bytes(content)
        try:
            return brain.plan(brain.read_bundle(path), "hestia", home, allow_unsigned=True)
        except brain.BrainError as err:
            raise HestiaError(str(err).replace(f"{folder}/", "")) from err


def _shown(plan: "Plan") -> Json:
    effects = {
        "writes": [asdict(each) for each in plan.writes],
        "servers": [
            *(f"{k}: {command}" for k, command in plan.mcp_servers.items()),
            *plan.channels,
        ],
        "routines": plan.routines,
        "credentials": [asdict(each) for each in plan.credentials],
    }
    return effects | {
        "version": version_of(effects, plan.signature.digest),
        "name": f"{plan.name} {plan.version}",
        "author": plan.author,
        "signer": plan.signature.fingerprint if plan.signature.valid else None,
        "known": plan.known_publisher,
        "paused": [*plan.jobs, *plan.watches],
        "warnings": [*plan.warnings, *(f"{x.component}: {x.issue}" for x in plan.lossiness)],
    }


OPERATIONS: dict[str, type[Operation]] = {
    "persona": Persona,
    "persona/save": SavePersona,
    "brain/export": Export,
    "brain/plan": PlanImport,
    "brain/import": Import,
    "brain/rollback": Rollback,
}
