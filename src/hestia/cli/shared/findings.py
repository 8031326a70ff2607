"""The lines that `doctor`, `setup` and `model test` print."""

from collections.abc import AsyncIterable
from dataclasses import dataclass
from enum import StrEnum

import click

from hestia.logs import one_line


class Level(StrEnum):
    """How much a finding matters."""

    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


_COLOURS = {Level.OK: "green", Level.WARN: "yellow", Level.FAIL: "red"}


@dataclass(frozen=True, slots=True)
class Finding:
    """One fact. Unless all is well, its text ends with the fix."""

    level: Level
    text: str

    def show(self) -> None:
        """Print it on one line."""
        mark = click.style(f"{self.level:4}", fg=_COLOURS[self.level])
        click.echo(f"{mark}  {one_line(self.text)}")


async def show_all(findings: AsyncIterable[Finding]) -> bool:
    """Print each as it comes, and return whether none was a failure."""
    healthy = True
    async for finding in findings:
        finding.show()
        healthy &= finding.level is not Level.FAIL
    return healthy
