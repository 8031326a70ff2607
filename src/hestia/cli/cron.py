"""`hestia cron`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import show, with_queue

if TYPE_CHECKING:
    from hestia.agent.scheduler import Scheduler
    from hestia.wake.jobs import Job

_job = click.argument("key", metavar="JOB")
_name = click.option("--name", help="What to call it.")
_deliver = click.option(
    "--deliver",
    metavar="TARGET",
    help="chat (the bound one), wake_agent, homeassistant[:TARGET], notification, "
    "satellite:ENTITY, telegram, discord or slack[:CHAT], or local.",
)
_repeat = click.option(
    "--repeat", "times", type=click.IntRange(1), metavar="COUNT", help="End after this many runs."
)


@click.group()
@profile_option
def cron() -> None:
    """Run prompts on a schedule. JOB is an id or a name."""


@cron.command()
@click.argument("schedule")
@click.argument("prompt", nargs=-1, required=True)
@_name
@_deliver
@_repeat
@profile_option
def create(schedule: str, prompt: tuple[str, ...], **options: Any) -> None:
    """Make a job.

    SCHEDULE is such as "every 2h", "every weekday at 7:30", "30 7 * * 1-5", or for once +30m.
    """
    from hestia.wake.jobs import Job

    async def work(scheduler: "Scheduler") -> str:
        job = Job(" ".join(prompt), **await _timing(scheduler, schedule), **_given(options))
        return await _save(scheduler, job)

    show(with_queue(work))


@cron.command()
@_job
@click.option("--schedule", help="When it runs.")
@click.option("--prompt", help="What it does.")
@_name
@_deliver
@_repeat
@profile_option
def edit(key: str, schedule: str | None, **options: Any) -> None:
    """Change a job."""
    from dataclasses import replace

    if schedule is None and not _given(options):
        raise click.UsageError("Say what to change, such as --deliver wake_agent.")

    async def work(scheduler: "Scheduler") -> str:
        job = replace(await scheduler.jobs.find(key), **_given(options))
        if schedule is not None:
            job = replace(job, **await _timing(scheduler, schedule))
        return await _save(scheduler, job)

    show(with_queue(work))


@cron.command("list")
@json_option
@profile_option
def list_(as_json: bool) -> None:
    """Show the jobs, and how each last ran."""
    import json
    from dataclasses import asdict

    async def work(scheduler: "Scheduler") -> str:
        jobs = await scheduler.jobs.all()
        if as_json:
            return json.dumps([asdict(job) for job in jobs])
        lines = [await _line(scheduler, job) for job in jobs]
        warning = scheduler.reminders.obstacle()
        return "\n".join(filter(None, (*lines, warning))) if jobs else "There are no jobs."

    show(with_queue(work))


@cron.command()
@_job
@profile_option
def pause(key: str) -> None:
    """Stop a job from running."""
    _set_paused(key, paused=True)


@cron.command()
@_job
@profile_option
def resume(key: str) -> None:
    """Let a paused job run again."""
    _set_paused(key, paused=False)


@cron.command()
@_job
@profile_option
def run(key: str) -> None:
    """Run a job now, and print its report.

    What goes to Home Assistant is sent at once. Exits with 1 if the job failed.
    """
    from hestia.features.reminders.command import receipt
    from hestia.wake.errors import DeliveryError

    async def work(scheduler: "Scheduler") -> "Job":
        job = await scheduler.jobs.find(key)
        for wake in await scheduler.run_job(job):
            if wake.destination and wake.destination.channel in scheduler.routes.couriers:
                try:
                    done = await scheduler.send_now(wake)
                except DeliveryError as err:
                    show(str(err), err=True)
                else:
                    show(f"Sent to {done.place}.", err=True)
                    continue
            show(await receipt(scheduler.reminders, await scheduler.queue.add(wake)), err=True)
        return await scheduler.jobs.find(job.id)

    job = with_queue(work)
    if job.last_status in ("failed", "skipped"):
        raise click.ClickException(" ".join(f"The job failed. {job.last_output}".split()))
    show(job.last_output or "There was nothing to report.")


@cron.command()
@_job
@profile_option
def remove(key: str) -> None:
    """Delete a job."""

    async def work(scheduler: "Scheduler") -> str:
        job = await scheduler.jobs.find(key)
        await scheduler.jobs.remove(job.id)
        return f"Removed {job.name}."

    show(with_queue(work))


@cron.command("import")
@click.argument(
    "root",
    default="~/.hermes",
    envvar="HERMES_HOME",
    metavar="[DIRECTORY]",
    type=click.Path(path_type=Path),
)
@profile_option
def import_(root: Path) -> None:
    """Take over the jobs and pending wakes of a Hermes home.

    DIRECTORY is by default $HERMES_HOME or ~/.hermes, and is only read.
    """
    from hestia.wake.legacy import take_over

    if not (root := root.expanduser()).is_dir():
        raise click.ClickException(f"There is no directory {root}. Name Hermes's home directory.")

    async def work(scheduler: "Scheduler") -> str:
        found = await take_over(root, scheduler.queue, scheduler.jobs, await scheduler.zone())
        lines = [await _line(scheduler, job) for job in found.jobs] + found.losses
        if found.bound:
            lines.append(f"Bound chat: {found.bound}.")
        lines.append(f"Took over {len(found.jobs)} job(s) and {len(found.wakes)} wake(s).")
        if found.jobs or found.wakes:
            lines.append("Stop or pause them in Hermes, or they will run in both.")
        return "\n".join(lines)

    show(with_queue(work))


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _set_paused(key: str, *, paused: bool) -> None:
    from dataclasses import replace

    async def work(scheduler: "Scheduler") -> str:
        return await _save(scheduler, replace(await scheduler.jobs.find(key), paused=paused))

    show(with_queue(work))


async def _timing(scheduler: "Scheduler", text: str) -> dict[str, Any]:
    from hestia.wake.when.moments import read_schedule

    zone = await scheduler.zone()
    schedule = read_schedule(text, scheduler.queue.clock(), zone)
    return {"schedule": schedule, "next_run_at": None if schedule.repeats else schedule.start}


async def _save(scheduler: "Scheduler", job: "Job") -> str:
    [job] = await scheduler.jobs.save(job)
    lines = [await _line(scheduler, job)]
    if "homeassistant" in job.targets and not scheduler.routes.settings.home_channel:
        lines.append("HASS_HOME_CHANNEL is not set, so it will be a persistent notification.")
    if not job.paused and (warning := scheduler.reminders.obstacle()):
        lines.append(warning)
    return "\n".join(lines)


async def _line(scheduler: "Scheduler", job: "Job") -> str:
    times = await scheduler.reminders.times()
    if job.next_run_at is not None:
        when = times.when(job.next_run_at, job.schedule)
    else:
        plan = times.repeat(job.schedule) if job.schedule.repeats else "once"
        when = f"{plan}, {'paused' if job.paused else 'finished'}"
    last = (
        f"  (last: {job.last_status}, {times.moment(job.last_run_at)})" if job.last_run_at else ""
    )
    return f"{job.id}  {job.name}  {when}  → {job.deliver}{last}"
