"""`hestia serve`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import load, profile_option

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from hestia.app import App
    from hestia.config import Settings


@click.command()
@click.option("-v", "--verbose", is_flag=True, help="Log in detail.")
@profile_option
def serve(verbose: bool) -> None:
    """Serve the HTTP API until stopped.

    Hosts every profile, or with --profile that one alone.
    """
    import asyncio
    import logging
    import signal

    from hestia.app import Role, open_app
    from hestia.channels.http.server import serving
    from hestia.logs import start_logging

    settings = load()
    log = start_logging(logging.DEBUG if verbose else logging.INFO, settings.secrets())

    def open_profile(profile: "Settings") -> "AbstractAsyncContextManager[App]":
        log.hide(profile.secrets())
        return open_app(profile, Role.SERVE)

    async def run() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with serving(settings, open_profile) as url:
            click.echo(f"Listening on {url}")
            await stop.wait()

    asyncio.run(run())
