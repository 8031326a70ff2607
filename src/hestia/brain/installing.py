"""Plan an install, carry it out, and take it back."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from hestia.brain import journal
from hestia.brain.bundle import Bundle
from hestia.brain.configuration import parse_variables
from hestia.brain.connections import CHANNEL_VARIABLES, describe, variable_name
from hestia.brain.contents import open_contents
from hestia.brain.draft import Draft
from hestia.brain.errors import BrainError, CredentialError
from hestia.brain.homes import Folder, StrPath, Target, checksum, detect
from hestia.brain.journal import PRIVATE, Change, Restoration
from hestia.brain.memories import HOUSEHOLD
from hestia.brain.publishers import PUBLISHERS_FILE, Publishers, undeclared
from hestia.brain.records import read_records
from hestia.brain.report import Loss, Need, Write
from hestia.brain.routines import describe_job
from hestia.brain.signing import Verification, require_trust
from hestia.config.edit import with_variables
from hestia.config.profiles import BRAIN_FOLDER
from hestia.config.sources import ENV_FILE
from hestia.errors import ConfigError
from hestia.store import DATABASE_FILE

CREDENTIAL_PREFIX = "UNIQENT_CRED_"


@dataclass(frozen=True, slots=True)
class Plan:
    """What installing a bundle in one home would do."""

    name: str
    version: str
    author: str
    target: Target
    root: Path
    signature: Verification
    known_publisher: bool
    """Whether this home has installed a bundle with the same key before."""
    writes: tuple[Write, ...]
    backup: Path
    """Where the files that are replaced or merged will be kept as they were."""
    mcp_servers: Mapping[str, str]
    """The command that each would run, or its address."""
    channels: tuple[str, ...]
    jobs: tuple[str, ...]
    watches: tuple[str, ...]
    routines: tuple[str, ...]
    credentials: tuple[Need, ...]
    lossiness: tuple[Loss, ...]
    warnings: tuple[str, ...]
    _draft: Draft = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """Return the plan with Uniqent's field names, and Hestia's additions after them."""
        return {
            "writes": [asdict(each) for each in self.writes],
            "mcpRegistrations": list(self.mcp_servers),
            "channelRegistrations": list(self.channels),
            "lossiness": [asdict(each) for each in self.lossiness],
            "requiresCredentials": [each.ref for each in self.credentials],
            "optionalCredentials": [each.ref for each in self.credentials if not each.required],
            "mcpCommands": dict(self.mcp_servers),
            "jobs": list(self.jobs),
            "watches": list(self.watches),
            "routines": list(self.routines),
            "warnings": list(self.warnings),
            "signature": self.signature.to_json(),
            "knownPublisher": self.known_publisher,
            "target": self.target,
            "root": str(self.root),
            "backup": str(self.backup),
        }


@dataclass(frozen=True, slots=True)
class Installation:
    """What an install did."""

    written: tuple[str, ...]
    """The files that now hold the bundle."""
    changed: tuple[str, ...]
    """Those of them that did not before."""
    lossiness: tuple[Loss, ...]
    backup: Path | None

    def to_json(self) -> dict[str, Any]:
        """Return it with Uniqent's field names, and Hestia's additions after them."""
        return {
            "written": list(self.written),
            "notes": [str(each) for each in self.lossiness],
            "changed": list(self.changed),
            "backup": self.backup and str(self.backup),
        }


def plan(
    bundle: Bundle,
    target: Target = "hestia",
    root: StrPath | None = None,
    *,
    allow_unsigned: bool = False,
    owner: str | None = None,
) -> Plan:
    """Check a bundle and return what installing it would do. This writes nothing.

    `owner` is `household`, or the `channel:id` of the person whose personal facts these are.
    """
    signature = require_trust(bundle, allow_unsigned=allow_unsigned)
    contents = open_contents(bundle)
    if owner not in (None, HOUSEHOLD) and not re.fullmatch(r"[a-z_]+:.+", owner or ""):
        raise BrainError(f"{owner!r} names no owner. Write household, or like telegram:12345.")
    folder = settled_folder(target, root)
    draft = Draft(contents, folder, target, owner)
    for name in draft.locks:
        folder.locate(f"{name}.lock")
    publishers, manifest = Publishers(folder), contents.manifest
    return Plan(
        name=manifest.name,
        version=manifest.version,
        author=manifest.author.name,
        target=target,
        root=folder.root,
        signature=signature,
        known_publisher=publishers.knows(signature.public_key),
        writes=tuple(draft.writes),
        backup=journal.next_backup(folder),
        mcp_servers={name: describe(entry) for name, entry in draft.connections.servers.items()},
        channels=tuple(draft.connections.channels),
        jobs=tuple(map(describe_job, draft.records.jobs)),
        watches=tuple(f"{watch.id}: {watch.rule}" for watch in draft.records.watches),
        routines=(
            *(f"{each.name}: {'; '.join(each.steps)}" for each in draft.routines),
            *map(str, draft.phrases),
        ),
        credentials=tuple(draft.needs),
        lossiness=tuple(draft.remarks.losses),
        warnings=(
            *publishers.warnings(manifest, signature),
            *undeclared(contents),
            *draft.remarks.warnings,
        ),
        _draft=draft,
    )


def install(plan: Plan, credentials: Mapping[str, str] | None = None) -> Installation:
    """Carry out a plan, all or nothing. It is refused if the home has changed since."""
    values = {ref: value for ref, value in (credentials or {}).items() if value.strip()}
    absent = [need for need in plan.credentials if need.ref not in values and not need.stored]
    if missing := [need.ref for need in absent if need.required]:
        raise CredentialError(
            f"{plan._draft.contents.bundle.source}: a required credential is missing: "
            f"{', '.join(missing)}. Pass --cred {missing[0]}=VALUE, "
            f"or set {CREDENTIAL_PREFIX}{variable_name(missing[0])}."
        )
    folder, draft = Folder(plan.root), plan._draft
    if absent:
        draft = Draft(draft.contents, folder, plan.target, draft.owner, {n.ref for n in absent})
        draft.records = plan._draft.records  # With the ids that the plan showed.
    secrets, replaced = _variables(draft, folder, values)
    changes = [*draft.changes, *secrets]
    changed = [change.path for change in changes] + [DATABASE_FILE] * bool(draft.records)
    if key := plan.signature.public_key:
        content = Publishers(folder).remembering(draft.contents.manifest, key)
        if content != folder.read(PUBLISHERS_FILE):
            changes.append(Change(PUBLISHERS_FILE, content, PRIVATE))
    _require_unchanged(plan)
    backup = None
    if changes or draft.records:
        with journal.exclusive(folder), journal.holding(folder, draft.locks):
            _require_unchanged(plan)
            name = f"{plan.name} {plan.version}"
            backup = journal.commit(folder, name, changes, draft.records, draft.locks)
    written = tuple(each.path for each in draft.writes)
    return Installation(written, tuple(changed), (*draft.remarks.losses, *replaced), backup)


def rollback(
    target: Target = "hestia", root: StrPath | None = None, *, force: bool = False
) -> Restoration:
    """Undo the last install. Memories that were added since then stay.

    It is refused if another of the install's files was edited, unless `force` sets that aside.
    """
    folder = Folder(detect(target, root).root)
    restoration = None
    if (folder.root / BRAIN_FOLDER).exists():
        with journal.exclusive(folder):
            if not journal.is_pending(folder):
                journal.reopen_last(folder, force=force)
            # An install that was killed before its journal is still the last one.
            untouched = Restoration("an unfinished install", (), ())
            restoration = journal.restore_pending(folder) or untouched
    if restoration is None:
        raise BrainError(f"{folder.root} has no install to roll back. Check --target and --root.")
    return restoration


def recover(target: Target = "hestia", root: StrPath | None = None) -> Restoration | None:
    """Undo an install that was cut short, if there was one."""
    folder = Folder(detect(target, root).root)
    if not journal.is_pending(folder):
        return None
    with journal.exclusive(folder):
        return journal.restore_pending(folder)


def settled_folder(target: Target, root: StrPath | None) -> Folder:
    """Return a home that no install is halfway through."""
    folder = Folder(detect(target, root).root)
    if journal.is_pending(folder):
        raise BrainError(
            f"An install in {folder.root} has not finished. "
            "Call `hestia.brain.recover`, or run this `hestia brain` command again."
        )
    return folder


def _require_unchanged(plan: Plan) -> None:
    folder, draft = settled_folder(plan.target, plan.root), plan._draft
    changed = [
        name for name, was in draft.folder.seen.items() if checksum(folder.read(name)) != was
    ]
    if draft.records:
        now, new = read_records(folder), draft.records.marks
        same_rows = set(new.facts).intersection(now.marks.facts)
        if same_rows or (now.marks.jobs, now.marks.watches) != draft.routines_before:
            changed.append(DATABASE_FILE)
    if changed:
        raise BrainError(
            f"{plan.root / changed[0]} changed after the plan was made, so nothing was installed. "
            "Try again."
        )


def _variables(
    draft: Draft, folder: Folder, values: Mapping[str, str]
) -> tuple[list[Change], list[Loss]]:
    """Return the change to `.env`, if it needs one, and the values that it replaces."""
    if not draft.connections.variables:
        return [], []
    given = {
        name: values[ref] for name, ref in draft.connections.variables.items() if ref in values
    }
    text = folder.text(ENV_FILE)
    old = parse_variables(text)
    for name, value in given.items():
        try:
            if re.search("[\0\ud800-\udfff]", value):
                raise ConfigError("It holds bytes that are not text. Paste it again.")
            is_token = draft.target == "hestia" and name in CHANNEL_VARIABLES.values()
            if is_token and not re.fullmatch(r"\s*[!-~]+\s*", value):
                # Hestia would refuse to start with it.
                raise ConfigError("It holds a space or an unusual character. Paste it again.")
            text = with_variables(text, {name: value})
        except ConfigError as err:
            raise CredentialError(f"Cannot store {name}: {err}") from err
    expected, new = parse_variables(with_variables("", given)), parse_variables(text)
    if new != old | expected:
        raise BrainError(f"{folder.root / ENV_FILE} has a quote that is never closed. Close it.")
    losses = [
        Loss(ENV_FILE, f"the value of {name} was replaced", "transformed")
        for name in given
        if old.get(name, new[name]) != new[name]
    ]
    content = folder.encode(ENV_FILE, text)
    if content == folder.read(ENV_FILE) and folder.mode(ENV_FILE) == PRIVATE:
        return [], []
    return [Change(ENV_FILE, content, PRIVATE)], losses
