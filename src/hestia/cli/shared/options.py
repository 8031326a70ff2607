"""The options that commands share, and the profile that they choose."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hestia.config import Settings

_PROFILE = "hestia.profile"


def _remember(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    if name is not None:
        ctx.meta[_PROFILE] = name


def _profiles(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    from hestia.config.profiles import list_profiles, root_directory

    return [name for name in list_profiles(root_directory()) if name.startswith(start)]


profile_option = click.option(
    "-p",
    "--profile",
    metavar="NAME",
    expose_value=False,
    callback=_remember,
    shell_complete=_profiles,
    help="Use this profile.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def chosen_profile() -> str:
    """Return the profile that was named before or after the command, or else the root."""
    from hestia.config.profiles import ROOT_PROFILE

    return str(click.get_current_context().meta.get(_PROFILE, ROOT_PROFILE))


def load() -> "Settings":
    """Return the chosen profile's settings, and log only what no reply will explain."""
    import logging

    from hestia.config import load_settings
    from hestia.logs import start_logging

    settings = load_settings(profile=chosen_profile())
    start_logging(logging.ERROR, settings.secrets())
    return settings
