"""`hestia hermes`."""

from pathlib import Path

import click

_root_option = click.option(
    "--root",
    type=click.Path(path_type=Path),
    metavar="DIR",
    envvar="HERMES_HOME",
    default="~/.hermes",
    help="Hermes's home, or a profile's. By default $HERMES_HOME, or ~/.hermes.",
)
_WAKES = "May wakes start turns of the agent? Each is billed like a message, and can use its tools."


@click.group()
def hermes() -> None:
    """Use Hestia's home tools and wakes inside Hermes Agent."""


@hermes.command()
@_root_option
@click.option("--allow-wakes", is_flag=True, help="Let wakes start turns, without asking.")
@click.option("-y", "--yes", is_flag=True, help="Ask nothing. This does not allow wakes.")
def install(root: Path, allow_wakes: bool, yes: bool) -> None:
    """Install or update the plugins homeassistant and wake."""
    from hestia.hermes import folders, installing, status
    from hestia.hermes.host import INJECTION

    root, program = _checked(root), status.find_hermes()
    needed = installing.plan(root, allow_wakes=True)
    barred = not allow_wakes and any(change.key == INJECTION for change in needed)
    if barred and not yes:
        barred = not click.confirm(_WAKES, default=False)
    edits = installing.plan(root, allow_wakes=not barred)
    changes = [
        *(f"move plugins/{name} to {folders.SET_ASIDE}" for name in folders.in_the_way(root)),
        *(f"write plugins/{name}" for name in folders.PLUGINS),
        *(f"{each} in config.yaml" for each in edits),
    ]
    click.echo("\n  ".join([f"In {root}:", *changes]))
    if not yes and (edits or folders.in_the_way(root)):
        click.confirm("Go ahead?", default=True, abort=True)
    folders.write(root)
    installing.install(root, allow_wakes=not barred)
    click.echo("Asking Hermes to load them…")
    status.verify(program, root)
    click.echo("Hermes runs both plugins. Restart the gateway, and type /wakes here in a chat.")
    if barred:
        click.echo("Wakes will wait until you run this again with --allow-wakes.")


@hermes.command()
@_root_option
def uninstall(root: Path) -> None:
    """Undo what install changed. Queued wakes are kept."""
    from hestia.hermes import folders, installing

    root = _checked(root)
    left, back = installing.uninstall(root), folders.remove(root)
    click.echo("The folders are gone, and the changes to config.yaml undone. Restart the gateway.")
    if back:
        click.echo(f"Back in plugins: the earlier {' and '.join(back)}.")
    if left:
        click.echo(
            f"Enabled before, and so still: {', '.join(left)}. "
            "If Hestia is in Hermes's environment, also run `pip uninstall hestia-agent` there."
        )


def _checked(root: Path) -> Path:
    from hestia.errors import ConfigError

    root = root.expanduser().absolute()
    if not root.is_dir():
        raise ConfigError(f"There is no Hermes home at {root}. Run Hermes once, or give --root.")
    return root
