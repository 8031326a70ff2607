"""The `hestia` command. A subcommand is imported only when it runs, so `--help` is quick."""

import gc
import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from hestia import __version__
from hestia.cli.shared.options import profile_option
from hestia.errors import HestiaError

# Each is the attribute of that name in `hestia.cli.<name>`.
COMMANDS = tuple(sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py")))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"hestia.cli.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            args = [*args[1:], "--help"]
            if len(args) == 1 and not ctx.resilient_parsing:
                click.echo(ctx.get_help())
                ctx.exit()
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            near = get_close_matches(args[0], COMMANDS, 1, 0.75)
            hint = f"Did you mean {near[0]}?" if near else "To say a sentence, use `hestia ask`."
            ctx.fail(f"No such command {args[0]!r}. {hint}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HestiaError as err:
            from hestia.logs import harmless

            raise click.ClickException(harmless(str(err)).replace("\n", " ")) from err


@click.group(
    "hestia",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@profile_option
@click.version_option(__version__, prog_name="hestia")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Talk to your home. With no command, chat in the terminal."""
    gc.set_threshold(10_000)  # At the default, a start or one turn sets off several collections.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has a degree sign.
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module("hestia.cli.chat").chat)
