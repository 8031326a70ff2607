"""`hestia demo`."""

import click


@click.command()
@click.argument("text", nargs=-1)
@click.option("--open", "page", is_flag=True, help="Open Hestia's page in a browser, and stay.")
def demo(text: tuple[str, ...], page: bool) -> None:
    """Try Hestia on a real Home Assistant with a simulated house.

    Says TEXT and exits, or else opens the chat. With no terminal it plays a tour. The first run
    installs Home Assistant. Your own home and settings are not touched.
    """
    from hestia.demo.session import run

    sentence = " ".join(text).strip()
    if text and not sentence:
        raise click.ClickException('There is nothing to say. Try: hestia demo "open the blinds"')
    if sentence and page:
        raise click.UsageError("Give a sentence or --open, not both.")
    if not run(sentence, page=page):
        raise SystemExit(1)
