"""`hestia stats`."""

import click

from hestia.cli.shared.options import json_option, load, profile_option
from hestia.cli.shared.running import show


@click.command()
@click.option(
    "--days", type=click.IntRange(1, 36500), metavar="COUNT", help="Count only the last days."
)
@json_option
@profile_option
def stats(days: int | None, as_json: bool) -> None:
    """Show turns, speed, tokens and each model's errors."""
    import json
    from datetime import UTC, datetime, timedelta

    from hestia.agent.stats import summarise
    from hestia.agent.turnlog import read_log

    after = datetime.now(UTC) - timedelta(days) if days else None
    summary = summarise(read_log(load().directory, after))
    show(json.dumps(summary.data()) if as_json else summary.text())
