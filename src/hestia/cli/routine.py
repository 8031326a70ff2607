"""`hestia routine`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import show, with_app

if TYPE_CHECKING:
    from hestia.app import App
    from hestia.features.routines.file import Routine

_name = click.argument("name")


@click.group()
@profile_option
def routine() -> None:
    """Teach Hestia a phrase that does several things."""


@routine.command()
@_name
@click.argument("steps", nargs=-1, required=True)
@click.option("--replace", is_flag=True, help="Replace the routine that has this name.")
@profile_option
def add(name: str, steps: tuple[str, ...], replace: bool) -> None:
    """Store a routine, such as "movie time" "dim the lounge to 20" "close the blinds"."""
    from hestia.origin import TERMINAL, Origin

    async def work(app: "App") -> str:
        if app.routines.find(name) and not replace:
            raise click.ClickException(f"There is a routine {name!r}. Add --replace to replace it.")
        await (await app.routines.draft(Origin(TERMINAL), name, steps)).run()
        return _lines(_find(app, name))

    show(with_app(work))


@routine.command("list")
@json_option
@profile_option
def list_(as_json: bool) -> None:
    """Show the routines and their steps."""
    import json

    from hestia.cli.shared.options import load
    from hestia.features.routines.file import ROUTINES_FILE, read_routines
    from hestia.files import read_text

    found = read_routines(read_text(load().directory / ROUTINES_FILE)).values()
    if as_json:
        click.echo(
            json.dumps([{"name": r.name, "steps": r.steps, "owner": r.owner} for r in found])
        )
    else:
        show("\n".join(map(_lines, found)) or "There are no routines.")


@routine.command()
@_name
@profile_option
def run(name: str) -> None:
    """Run a routine. A step that needs a yes is left undone."""
    from hestia.agent.events import Request
    from hestia.origin import TERMINAL, Origin

    async def work(app: "App") -> str:
        request = Request(_find(app, name).name, Origin(TERMINAL, present=False))
        return (await app.agent.run(request)).text

    show(with_app(work))


@routine.command()
@_name
@profile_option
def remove(name: str) -> None:
    """Remove a routine."""
    from hestia.origin import TERMINAL, Origin

    async def work(app: "App") -> str:
        return (await app.routines.forget(Origin(TERMINAL), name).run())[0]

    show(with_app(work))


def _find(app: "App", name: str) -> "Routine":
    if found := app.routines.find(name):
        return found
    raise click.ClickException(f"There is no routine {name!r}. See `hestia routine list`.")


def _lines(each: "Routine") -> str:
    return "\n".join([each.name, *(f"  - {step}" for step in each.steps)])
