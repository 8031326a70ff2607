"""The gateway platform `wake_agent`: it takes cron's reports, and runs the queue."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from hestia.errors import ConfigError
from hestia.features.reminders.prompts import is_silent
from hestia.files import read_text
from hestia.hermes import engine
from hestia.hermes.engine import Profile
from hestia.hermes.injection import injector
from hestia.hermes.turns import Turns
from hestia.hermes.wake_service import open_reminders
from hestia.hermes.waker import Waker
from hestia.tools.outside import clean
from hestia.wake.jobs import MAX_REPORT_CHARS
from hestia.wake.lease import LEASE_FILE, Lease
from hestia.wake.runner import Runner
from hestia.wake.wakes import MAX_TITLE_CHARS, Kind, Wake

PLATFORM = "wake_agent"
MAX_OUTPUT_CHARS = 4000

_HEADER = re.compile(r"Cronjob Response: (?P<name>.*)\n\(job_id: (?P<id>\w*)\)\n-+\n")
_FOOTER = re.compile(r"\n+To stop or manage this job.*\s*\Z")
_FAILURE = re.compile(r"\W*Cron '(?P<name>.*?)' failed")
_INTERRUPTED = "Interrupted by gateway shutdown"


class WakePlatform:
    """Has no chat of its own."""

    def __init__(self, ctx: Any, adapter: Any) -> None:
        self._ctx = ctx
        self._adapter = adapter
        self._profile = engine.profile()

    async def run(self) -> None:
        """Deliver wakes."""
        await engine.run(self._deliver(asyncio.get_running_loop()))

    async def send(self, chat_id: str, text: str, job_id: str | None) -> None:
        """Queue a job's report. The gateway also sends its own notices here, which are dropped."""
        if job_id:
            await engine.run(queue_report(self._profile, text, job_id))

    async def _deliver(self, gateway_loop: asyncio.AbstractEventLoop) -> None:
        reminders = await open_reminders(self._profile)
        turns = Turns(reminders.queue.store)
        waker = Waker(
            self._ctx, reminders, turns, injector(self._ctx, self._adapter, turns, gateway_loop)
        )
        lease = Lease(self._profile.data / LEASE_FILE)
        async with Runner(reminders.queue, lease, waker, reminders.zone, in_turn=True):
            await asyncio.Future()


async def queue_report(profile: Profile, text: str, job_id: str = "") -> None:
    """Make a wake of what cron delivered, unless the run was silent or cut short."""
    name = ""
    if header := _HEADER.match(text):
        name, job_id, text = header["name"], header["id"], _FOOTER.sub("", text[header.end() :])
    body = text.strip()
    failure = _FAILURE.match(body)
    if not body or is_silent(body) or (failure and _INTERRUPTED in body):
        return
    if failure:
        # Hermes sends one line about a failure, and saves the rest.
        output = await asyncio.to_thread(_last_output, profile.directory, job_id)
        name, body = name or failure["name"], f"{body}\n\n{output}".strip()
    queue = (await open_reminders(profile)).queue
    kind, title = Kind.FAILURE if failure else Kind.REPORT, clean(name or "Scheduled job")
    await queue.add(
        Wake(kind, queue.clock(), clean(body)[:MAX_REPORT_CHARS], title=title[:MAX_TITLE_CHARS])
    )


def _last_output(directory: Path, job_id: str) -> str:
    with suppress(ValueError, ConfigError):
        if job_id.isalnum():
            newest = max((directory / "cron/output" / job_id).glob("*.md"))
            return read_text(newest)[-MAX_OUTPUT_CHARS:]
    return ""
