"""`python -m evaluation PART`."""

import asyncio
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TextIO

import click

from evaluation import players
from evaluation.cases import CATEGORIES, load_part
from evaluation.check import check
from evaluation.compare import compare
from evaluation.judge import Verdict
from evaluation.report import describe, table, tally
from evaluation.run import evaluate

PLAYERS = {"hestia": players.hestia, "idle": players.idle, "oracle": players.oracle}


@click.command()
@click.argument("part")
@click.option("--house", help="Only this house.")
@click.option("--category", type=click.Choice(CATEGORIES), help="Only this category.")
@click.option("--show-failures", is_flag=True, help="Show sentences. This uses up an unseen part.")
@click.option("--json", "json_file", type=click.Path(path_type=Path), help="Also write it here.")
@click.option("--player", type=click.Choice(list(PLAYERS)), default="hestia", help="Who answers.")
@click.option("--config", type=click.File(), help="A config.yaml for Hestia, to try a model.")
@click.option("--check", "only_check", is_flag=True, help="Check the labels, without Hestia.")
@click.option("--in-memory", is_flag=True, help="Use a home in memory, not Home Assistant.")
@click.option("--compare", "only_compare", is_flag=True, help="Find where the two homes differ.")
def main(
    part: str,
    house: str | None,
    category: str | None,
    show_failures: bool,
    json_file: Path | None,
    player: str,
    config: TextIO | None,
    only_check: bool,
    in_memory: bool,
    only_compare: bool,
) -> None:
    """Score Hestia, with no model, on PART: tuning, unseen, or a folder like them."""
    try:
        suites = load_part(part, house)
    except ValueError as err:
        raise click.ClickException(str(err)) from err
    if only_check:
        if problems := asyncio.run(check(suites)):
            raise click.ClickException("\n".join(("Some labels are mistaken.", *problems)))
        count = sum(len(cases) for suite in suites for cases in suite.cases.values())
        click.echo(f"The labels of {count} cases are consistent with their houses.")
        return
    if only_compare:
        results, differences = asyncio.run(compare(suites))
        for difference in differences if show_failures else ():
            click.echo(difference)
        click.echo(f"{table(results)}\n{len(differences)} cases go otherwise in memory.")
        raise SystemExit(bool(differences))
    chosen = partial(players.hestia, config=config.read()) if config else PLAYERS[player]
    results = asyncio.run(evaluate(suites, category, chosen, in_memory=in_memory))
    failures = [each for each in results if show_failures and each.verdict is not Verdict.RIGHT]
    for failure in failures:
        click.echo(describe(failure))
    click.echo(table(results))
    if json_file:
        data = {"part": part, "player": player, "counts": tally(results)}
        data |= {"failures": list(map(asdict, failures))} if show_failures else {}
        json_file.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
