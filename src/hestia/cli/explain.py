"""`hestia explain`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import show, with_app

if TYPE_CHECKING:
    from hestia.app import App
    from hestia.features.base import Shown


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--room", metavar="NAME", help="Read it as if it were said in this room.")
@click.option("--language", metavar="TAG", help="Read it in this language, such as de.")
@json_option
@profile_option
def explain(text: tuple[str, ...], room: str | None, language: str | None, as_json: bool) -> None:
    """Show how a sentence is read, without acting."""
    import json
    from dataclasses import replace

    from hestia.agent.explanation import explain_sentence
    from hestia.channels.terminal.turn import origin
    from hestia.errors import ConfigError

    async def read(app: "App") -> "Shown":
        if app.home is None:
            raise ConfigError("There is no Home Assistant to read it against. Run `hestia setup`.")
        asker = replace(origin(), language=language)
        return await explain_sentence(" ".join(text), app.understanding, asker, room)

    found = with_app(read)
    if as_json:
        click.echo(json.dumps(found))
        return
    for label, value in found.items():
        for number, line in enumerate([value] if isinstance(value, str) else value):
            show(f"{'' if number else label.capitalize():9}{line}")
