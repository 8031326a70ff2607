"""`hestia wake`."""

from typing import TYPE_CHECKING

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import show, with_queue

if TYPE_CHECKING:
    from hestia.agent.scheduler import Scheduler

_verbatim = click.option(
    "--verbatim", is_flag=True, help="Deliver NOTE as a reminder, which no model reads."
)


@click.group()
@profile_option
def wake() -> None:
    """Have Hestia speak first, in the bound chat."""


@wake.command()
@click.argument("when")
@click.argument("note", nargs=-1, required=True)
@_verbatim
@profile_option
def add(when: str, note: tuple[str, ...], verbatim: bool) -> None:
    """Queue a note for the agent.

    WHEN is such as 18:00, +30m, "2030-12-01 08:15", "tomorrow at 9" or "every day at 7am".
    """
    _add(when, note, verbatim)


@wake.command()
@click.argument("note", nargs=-1, required=True)
@_verbatim
@profile_option
def now(note: tuple[str, ...], verbatim: bool) -> None:
    """Queue a note that is due at once."""
    _add("now", note, verbatim)


@wake.command("list")
@json_option
@profile_option
def list_(as_json: bool) -> None:
    """Show the bound chat and the queue."""
    import json

    from hestia.features.reminders.command import as_data, listing
    from hestia.wake.asker import Asker

    async def work(scheduler: "Scheduler") -> str:
        if as_json:
            return json.dumps([as_data(each) for each in await scheduler.queue.waiting()])
        return await listing(scheduler.reminders, Asker(), None)

    show(with_queue(work))


@wake.command()
@click.argument("wake_id", metavar="ID")
@profile_option
def cancel(wake_id: str) -> None:
    """Take a wake out of the queue."""
    _command(f"cancel {wake_id}")


@wake.command()
@profile_option
def test() -> None:
    """Send a test to the bound chat."""
    _command("test")


@wake.command()
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(1, 1000),
    default=20,
    metavar="COUNT",
    help="Show this many (20).",
)
@profile_option
def log(limit: int) -> None:
    """Show what became of the latest wakes."""
    from hestia.features.reminders.wording import title_of

    async def work(scheduler: "Scheduler") -> str:
        times = await scheduler.reminders.times()
        lines = [
            f"{each.wake.id}  {times.moment(each.at)}  {title_of(each.wake, times)}  "
            f"[{' to '.join(filter(None, (each.outcome, (each.place or '').rstrip(':'))))}]"
            for each in reversed(await scheduler.queue.log(limit))
        ]
        budget = scheduler.budget
        spent = f"Model calls today: {await budget.spent()} of {budget.calls_per_day}."
        return "\n".join((*lines, spent))

    show(with_queue(work))


def _add(when: str, words: tuple[str, ...], verbatim: bool) -> None:
    from hestia.features.reminders.command import receipt
    from hestia.wake.asker import Asker
    from hestia.wake.wakes import Kind, Wake

    async def work(scheduler: "Scheduler") -> str:
        wanted = Wake(Kind.REMINDER if verbatim else Kind.NOTE, 0, " ".join(words))
        return await receipt(
            scheduler.reminders, await scheduler.reminders.schedule(when, wanted, Asker())
        )

    show(with_queue(work))


def _command(arguments: str) -> None:
    from hestia.features.reminders.command import run_command
    from hestia.wake.asker import Asker

    show(with_queue(lambda each: run_command(each.reminders, arguments, Asker())).text)
