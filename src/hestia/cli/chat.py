"""`hestia chat`, which is also what `hestia` alone does."""

import click

from hestia.cli.shared.options import load, profile_option


@click.command()
@profile_option
def chat() -> None:
    """Chat in the terminal.

    Piped input is read one turn to a line.
    """
    import asyncio

    from hestia.app import Role, open_app
    from hestia.channels import terminal

    settings = load()

    async def run() -> bool:
        async with open_app(settings, Role.CHAT) as app:
            return await terminal.chat(app)

    if not asyncio.run(run()):
        raise SystemExit(1)
