"""What the `hestia brain` commands print. Most of it comes from a bundle, and is not trusted."""

import json
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from hestia import brain
from hestia.brain.report import count
from hestia.cli.shared.running import show

MAX_COLUMN_CHARS = 40

_CHANGES = {
    "create": "new",
    "replace": "replaced, with a backup",
    "merge": "merged, with a backup",
    "none": "unchanged",
}


def spelt_out(text: str) -> str:
    """Return text with each hidden character spelt out, so that nothing passes for another row."""
    return re.sub(r"[^ -~]", lambda m: m[0] if m[0].isprintable() else ascii(m[0])[1:-1], text)


def print_json(value: Any) -> None:
    """Print JSON."""
    click.echo(json.dumps(value, indent=2))


def show_plan(plan: brain.Plan, *, err: bool = False) -> None:
    """Print a plan as tables."""
    signer = "It is not signed, so anyone could have made or changed it."
    if plan.signature.valid:
        seen = "has installed from before" if plan.known_publisher else "has not seen before"
        signer = f"It is signed by {plan.signature.fingerprint}, a key that this home {seen}."
    lines = [
        spelt_out(f"{plan.name} {plan.version}, by {plan.author}"),
        signer,
        f"Into the {plan.target.capitalize()} home at {plan.root}",
        *_table("Files", ((w.path, _CHANGES[w.change], w.summary) for w in plan.writes)),
    ]
    if any(write.change in ("replace", "merge") for write in plan.writes):
        lines.append(f"  The backup goes to {plan.backup}")
    lines += _table("MCP servers, and what they run or reach", plan.mcp_servers.items())
    lines += _table("Channels", ((each,) for each in plan.channels))
    lines += _table("Jobs, paused", ((each,) for each in plan.jobs))
    lines += _table("Watches, paused", ((each,) for each in plan.watches))
    lines += _table("Routines", ((each,) for each in plan.routines))
    lines += _table("Credentials", map(_credential, plan.credentials))
    lines += _losses("Losses", plan.lossiness) or ["", "Nothing is lost."]
    lines += _table("Warnings", ((each,) for each in plan.warnings))
    show("\n".join(lines), err=err)


def show_installation(
    plan: brain.Plan,
    result: brain.Installation,
    missing: Sequence[brain.MissingEntity],
    problem: str | None,
) -> None:
    """Print what an install did, and what is left to do."""
    lines = _losses("Further losses", [x for x in result.lossiness if x not in plan.lossiness])
    if not result.changed:
        show("\n".join([*lines, "", "It is installed already. Nothing was changed."]))
        return
    lines += [
        "",
        f"Installed: {count(len(result.changed), 'file')} changed. "
        f"Restart {plan.target.capitalize()} if it is running.",
        "To undo it, run `hestia brain rollback` with the same --target and --root.",
    ]
    if plan.channels:
        lines.append("A chat app answers only the users in its ALLOWED_USERS variable.")
    if plan.jobs:
        lines.append("Start each job with `hestia cron resume NAME`.")
    if plan.watches:
        lines.append("Start each watch with `hestia watch resume ID`.")
    if problem:
        lines.append(f"Their entities were not checked. {problem} Then run `hestia brain check`.")
    show("\n".join(lines))
    if missing:
        show("")
        show_missing(missing)


def show_missing(missing: Sequence[brain.MissingEntity]) -> None:
    """Print the entities that routines cannot find."""
    rows = ((each.entity_id, each.problem, each.used_by) for each in missing)
    show("\n".join(_table("Entities that are not found", rows)[1:]))


def missing_json(missing: Sequence[brain.MissingEntity]) -> list[dict[str, str]]:
    """Return the same as plain data."""
    return [{"entityId": m.entity_id, "usedBy": m.used_by, "problem": m.problem} for m in missing]


def show_restoration(restoration: brain.Restoration, verb: str, *, err: bool = False) -> None:
    """Print what undoing an install did."""
    show(
        f"{verb} {restoration.bundle}: {count(len(restoration.restored), 'file')} restored.",
        err=err,
    )
    for path in restoration.set_aside:
        show(f"Your later version is kept as {path}", err=err)


def show_written(path: Path, bundle: brain.Bundle) -> None:
    """Print the name, the signer and the digest of a bundle that was written."""
    signer = brain.verify(bundle).fingerprint
    state = f"signed by {signer}" if signer else "unsigned"
    show(f"Wrote {path}: {count(len(bundle.files), 'file')}, {state}.\nDigest: {bundle.digest}")


def show_export(
    path: Path, bundle: brain.Bundle, left_out: Sequence[brain.Loss], *, as_json: bool
) -> None:
    """Print what an export holds, and what it does not."""
    if as_json:
        lists = {"files": list(bundle.files), "lossiness": [asdict(each) for each in left_out]}
        print_json({"file": str(path), **lists, "signature": brain.verify(bundle).to_json()})
        return
    show_written(path, bundle)
    if any(name.startswith("memory/") for name in bundle.files):
        show("It holds memory, unencrypted. To share it, pass --without memory --without profile.")
    show("\n".join(_losses("Left out", left_out) or ["", "Nothing was left out."]))


def _credential(need: brain.Need) -> tuple[str, ...]:
    state = "already set" if need.stored else "required" if need.required else "optional"
    about = f"{need.label}, for {', '.join(need.used_by)}."
    if not (need.required or need.stored):
        about += " Without it, what uses it is left out."
    return need.ref, state, f"{about} {need.help or ''}"


def _losses(title: str, losses: Sequence[brain.Loss]) -> list[str]:
    return _table(title, ((each.action, each.component, each.issue) for each in losses))


def _table(title: str, cells: Iterable[Sequence[str]]) -> list[str]:
    """Return the lines of a table, whose last column wraps. Nothing is cut off."""
    rows = [[spelt_out(cell) for cell in row] for row in cells]
    if not rows:
        return []
    widths = [min(max(map(len, column)), MAX_COLUMN_CHARS) for column in zip(*rows, strict=True)]
    lines = ["", title]
    for *heads, last in rows:
        start = "  " + "".join(f"{head:{n}}  " for head, n in zip(heads, widths, strict=False))
        room = max(shutil.get_terminal_size((100, 0)).columns - len(start), MAX_COLUMN_CHARS)
        parts = textwrap.wrap(last, room, break_long_words=False, break_on_hyphens=False)
        lines.append(start + f"\n{' ' * max(len(start), 4)}".join(parts))
    return lines
