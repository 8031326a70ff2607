"""`hestia model`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import json_option, load, profile_option
from hestia.cli.shared.running import show

if TYPE_CHECKING:
    from pathlib import Path


@click.group()
def model() -> None:
    """List, test, download and serve models."""


@model.command("list")
@json_option
@profile_option
def list_models(as_json: bool) -> None:
    """Show the chain, and each model's health.

    It sends nothing: health is what earlier turns and tests have found.
    """
    import asyncio
    import json

    from hestia.cli.shared.models import chain_rows
    from hestia.models.local import downloaded

    rows = asyncio.run(chain_rows(load()))
    if as_json:
        click.echo(json.dumps(rows))
        return
    width = max((len(row["model"]) for row in rows), default=0)
    for number, row in enumerate(rows, 1):
        place, health = "local" if row["local"] else "remote", row["problem"] or "no known problem"
        show(f"{number}. {row['model']:{width}}  {place:6}  {row['url']}  {health}")
    if not rows:
        click.echo("No model is set. `hestia setup` adds one.")
    if files := downloaded(_folder()):
        show(f"Downloaded: {', '.join(path.name for path in files)}")


@model.command()
@click.argument("names", nargs=-1, metavar="[MODEL]...")
@profile_option
def test(names: tuple[str, ...]) -> None:
    """Check that each model streams and calls tools.

    Tests the whole chain, or the models named, with three short requests each. Exits with 1 if
    one fails. A model that answers is no longer skipped.
    """
    import asyncio

    from hestia.cli.shared.findings import show_all
    from hestia.cli.shared.models import try_models

    if not asyncio.run(show_all(try_models(load(), names))):
        raise SystemExit(1)


@model.command()
@click.argument("repo", required=False)
@click.argument("file", required=False)
def pull(repo: str | None, file: str | None) -> None:
    """Download a GGUF from Hugging Face.

    Without REPO, it is the recommended model. FILE is a file's name or a quantisation, by default
    Q4_K_M.
    """
    from hestia.models import local

    path = local.pull(repo, file, _folder())
    click.echo(f"Saved as {path}.")
    click.echo(f"Run `hestia model serve {path.name}`, and then, in another terminal,")
    click.echo(f"`hestia setup --local-model {path.name}`.")


@model.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[FILE] [-- OPTION...]", type=click.UNPROCESSED)
@profile_option
def serve(arguments: tuple[str, ...]) -> None:
    """Run llama-server on a downloaded model.

    It listens at the local endpoint's address until it is stopped. Without FILE, it runs the local
    model of the settings, or the only one downloaded. Each OPTION goes to llama-server.
    """
    import os
    from pathlib import Path

    from hestia.models import local
    from hestia.models.catalog import Catalog

    settings = load()
    link = Catalog(settings.model).local_server
    named = bool(arguments) and not arguments[0].startswith("-")
    folders = (_folder(), Path.home() / ".hermes_lite" / local.FOLDER)
    path = local.find(arguments[0] if named else link.model, folders)
    command = [*local.server_command(path, link.endpoint), *arguments[named:]]
    secrets = settings.secrets()
    environ = local.SERVER_DEFAULTS | {
        name: value
        for name, value in os.environ.items()
        if secrets.isdisjoint(part.strip() for part in value.split(","))
    }
    if link.endpoint.keys:
        environ["LLAMA_API_KEY"] = ",".join(link.endpoint.keys)
    click.echo(f"Serving {path.name} at {link.endpoint.url}. Ctrl+C stops it.")
    try:
        os.execve(command[0], command, environ)  # Signals and the exit code are then its own.
    except OSError as err:
        raise click.ClickException(
            f"Cannot run {command[0]}: {err.strerror}. Reinstall it."
        ) from err


def _folder() -> "Path":
    """Return where downloads go. Every profile shares them."""
    from hestia.config.profiles import root_directory
    from hestia.models.local import FOLDER

    return root_directory() / FOLDER
