"""`hestia log`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import json_option, load, profile_option
from hestia.cli.shared.running import show, with_store

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hestia.agent.declined import DeclinedEntry
    from hestia.home.journal import JournalEntry
    from hestia.store import Store


@click.command()
@click.argument("entity_id", required=False)
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(1, 1_000_000),
    default=20,
    metavar="COUNT",
    help="Show this many of the newest entries (20).",
)
@click.option("--declined", is_flag=True, help="Show what was not understood, and why.")
@json_option
@profile_option
def log(entity_id: str | None, limit: int, declined: bool, as_json: bool) -> None:
    """Show what Hestia did, and who asked."""
    import json
    from dataclasses import asdict

    from hestia.agent.declined import DeclinedLog
    from hestia.home.journal import Journal
    from hestia.logs import encodable
    from hestia.store import DATABASE_FILE

    if declined and entity_id:
        raise click.UsageError("--declined takes no entity.")
    if entity_id and "." not in entity_id:
        raise click.UsageError("Give an entity's id, such as light.kitchen, and not its name.")
    directory = load().directory

    async def read(store: "Store") -> "Sequence[JournalEntry | DeclinedEntry]":
        if declined:
            return await DeclinedLog(store).recent(limit)
        wanted = entity_id and encodable(entity_id).lower()
        return await Journal(store).recent(limit, wanted)

    entries = with_store(directory, read) if (directory / DATABASE_FILE).exists() else []
    if as_json:
        click.echo(json.dumps([asdict(entry) for entry in entries]))
    elif entries:
        show("\n".join(_line(entry).replace("\n", " ") for entry in entries))
    elif declined:
        click.echo("Everything has been understood so far.")
    else:
        click.echo(f"Nothing has been done{' to that entity' if entity_id else ''} yet.")


def _line(entry: "JournalEntry | DeclinedEntry") -> str:
    import json
    import time

    from hestia.agent.declined import DeclinedEntry

    at = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.at))
    if isinstance(entry, DeclinedEntry):
        return f'{at}  "{entry.text}"  {entry.reason}  [{entry.channel}]'
    data = f" {json.dumps(entry.data, ensure_ascii=False)}" if entry.data else ""
    states = " -> ".join(dict.fromkeys(filter(None, (entry.before, entry.after))))
    asker = ", ".join(filter(None, (entry.who, entry.place, entry.channel)))
    columns = (
        at,
        f"{entry.status.replace('_', ' '):13}",
        f"{entry.name} ({entry.entity_id})" if entry.entity_id else None,
        entry.service + data,
        states,
        f"[{asker}]",
        entry.detail,
    )
    return "  ".join(filter(None, columns))
