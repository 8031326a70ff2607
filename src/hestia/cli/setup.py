"""`hestia setup`."""

import click

from hestia.cli.shared.options import chosen_profile, profile_option


@click.command()
@click.option("--url", "--hass-url", metavar="URL", help="Home Assistant's address.")
@click.option("--token", "--hass-token", metavar="TOKEN", help="A long-lived access token.")
@click.option("--model-url", metavar="URL", help="An OpenAI-compatible endpoint, with its /v1.")
@click.option("--model", metavar="NAME", help="The model's name at that endpoint.")
@click.option("--model-key", metavar="KEY", help="That endpoint's API key.")
@click.option("--nvidia-key", metavar="KEY", help="A key for NVIDIA's free models, or none.")
@click.option("--local-model", metavar="FILE", help="The model of the local server, or none.")
@click.option("--no-check", is_flag=True, help="Save without testing.")
@profile_option
def setup(no_check: bool, **given: str | None) -> None:
    """Connect Home Assistant and optional models.

    Asks for each, tests it, and saves it in files that only you can read. Given any value as an
    option, it asks nothing and keeps the other settings. A token or key of - is read from
    standard input.
    """
    from hestia.cli.shared.wizard import Answers, Wizard

    wizard = Wizard(chosen_profile(), check=not no_check)
    if any(value is not None for value in given.values()):
        wizard.take(Answers(**given))
    else:
        wizard.interview()
    wizard.finish()
