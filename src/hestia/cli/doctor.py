"""`hestia doctor`."""

import click

from hestia.cli.shared.options import load, profile_option


@click.command()
@profile_option
def doctor() -> None:
    """Find what is wrong, and say how to fix it.

    Checks the settings, Home Assistant, each model, the API, the sandbox, MCP servers, chat apps
    and the brain. Exits with 1 if one cannot work.
    """
    import asyncio

    from hestia.cli.shared.checks import examine
    from hestia.cli.shared.findings import show_all

    if not asyncio.run(show_all(examine(load()))):
        raise SystemExit(1)
