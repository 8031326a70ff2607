"""Routines, jobs and watches, from and to a bundle. What would run by itself arrives paused."""

import time
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, ValidationError

from hestia.brain.contents import first_problem
from hestia.brain.report import Remarks, excerpt
from hestia.brain.schema import Document, Task
from hestia.features.routines.file import MAX_NAME_CHARS, MAX_STEPS, Routine, read_routines
from hestia.files import unix_lines
from hestia.logs import harmless, one_line
from hestia.reflex.english.routines import is_reserved
from hestia.wake import jobs
from hestia.wake.errors import WakeError
from hestia.wake.jobs import Job
from hestia.wake.rules import Rule
from hestia.wake.schedules import DAY_S, MIN_INTERVAL_S, Schedule, from_cron
from hestia.wake.watches import MAX_WATCHES, Watch

_LAST_TIME_S = 2**35


class _Details(Document):
    """`action.params.hestia`: what the format cannot say about a job."""

    start: Annotated[float, Field(ge=0, le=_LAST_TIME_S)] = 0.0
    every_seconds: Annotated[float, Field(ge=MIN_INTERVAL_S, le=3660 * DAY_S)] = 0.0
    times: Annotated[int, Field(ge=1)] | None = None
    deliver: str = jobs.BOUND


def new_jobs(tasks: list[Task], existing: list[Job], remarks: Remarks) -> list[Job]:
    """Return the jobs that a home lacks."""
    known = {_identity(job) for job in existing}
    added = []
    for task in tasks:
        component = f"task:{task.id}"
        try:
            job = _job(task)
        except WakeError as err:
            remarks.drop(component, str(err).rstrip("."))
            continue
        except ValidationError as err:
            remarks.drop(component, f"its params are not valid: {first_problem(err)}")
            continue
        if _identity(job) in known:
            continue
        added.append(job)
        if unused := [name for name in task.action.params if name != "hestia"]:
            remarks.transform(component, f"its params ({', '.join(unused)}) are not used")
        if any(each.name == job.name for each in existing):
            remarks.warnings.append(f"Another job is called {job.name!r} too. It is kept.")
    return added


def new_watches(
    rules: list[dict[str, Any]], existing: list[Watch], remarks: Remarks
) -> list[Watch]:
    """Return the watches that a home lacks. Only the rule is taken from the bundle."""
    known = [watch.rule for watch in existing]
    added: list[Watch] = []
    for number, data in enumerate(rules, 1):
        try:
            rule = Rule.from_data(data)
        except WakeError as err:
            remarks.drop(f"watch:{number}", str(err).rstrip("."))
            continue
        if rule in known:
            continue
        if len(existing) + len(added) < MAX_WATCHES:
            added.append(Watch(rule, paused=True))
        else:
            remarks.drop(f"watch:{number}", f"a home holds at most {MAX_WATCHES} watches")
    return added


def new_routines(text: str, existing: str, remarks: Remarks) -> list[Routine]:
    """Return the routines that a home lacks, as the household's. None of its own is replaced."""
    known, added = read_routines(existing), []
    for key, routine in read_routines(harmless(unix_lines(text))).items():
        component = f"routine:{routine.name[:MAX_NAME_CHARS]}"
        if key in known:
            if known[key].steps != routine.steps:
                remarks.drop(component, "the home has another of that name")
        elif is_reserved(routine.name, None) or len(routine.name) > MAX_NAME_CHARS:
            remarks.drop(component, "a routine cannot have that name")
        elif len(routine.steps) > MAX_STEPS:
            remarks.drop(component, f"a routine takes at most {MAX_STEPS} steps")
        else:
            added.append(Routine(routine.name, routine.steps))
    return added


def as_task(job: Job, task_id: str, deliver: str) -> dict[str, Any]:
    """Return a job as a task. Other tools see one without a cron expression as manual."""
    schedule = job.schedule
    details = {
        "start": schedule.start,
        "everySeconds": schedule.every_s,
        "times": job.times and job.times - job.runs,
        "deliver": deliver if deliver != jobs.BOUND else None,
    }
    details = {name: value for name, value in details.items() if value}
    params = {"params": {"hestia": details}} if details else {}
    return {
        "id": task_id,
        "name": job.name,
        "trigger": {"type": "schedule", "cron": schedule.cron}
        if schedule.cron
        else {"type": "manual"},
        "action": {"kind": "prompt", "prompt": job.prompt, **params},
        "enabled": not job.paused,
    }


def describe_job(job: Job) -> str:
    """Return when a job runs, where it reports and what it asks."""
    schedule = job.schedule
    if schedule.repeats:
        when = schedule.cron or f"every {schedule.every_s / 60:.12g} minutes"
    else:
        when = f"once, at {datetime.fromtimestamp(schedule.start, UTC):%Y-%m-%d %H:%M} UTC"
    return f"{job.name} ({when}, to {job.deliver}): {excerpt(job.prompt, jobs.MAX_PROMPT_CHARS)}"


def _job(task: Task) -> Job:
    details = _Details.model_validate(task.action.params.get("hestia", {}))
    if task.trigger.type == "schedule":
        schedule = Schedule(details.start, cron=from_cron(task.trigger.cron, time.time(), UTC).cron)
    elif task.trigger.type == "manual" and (details.start or details.every_seconds):
        schedule = Schedule(details.start, details.every_seconds)
    else:
        raise WakeError(f"it has no schedule (its trigger is {task.trigger.type})")
    prompt = harmless(task.action.prompt)
    if not prompt.strip() or len(prompt) > jobs.MAX_PROMPT_CHARS:
        raise WakeError(f"it needs a prompt, of at most {jobs.MAX_PROMPT_CHARS:,} characters")
    name = one_line(task.name)[: jobs.MAX_NAME_CHARS].strip()
    job = Job(prompt, schedule, name or "Job", details.deliver, paused=True, times=details.times)
    for target in job.targets:
        jobs.check_target(target)
    return job


def _identity(job: Job) -> tuple[str, str, Schedule]:
    return job.name, harmless(job.prompt), job.schedule
