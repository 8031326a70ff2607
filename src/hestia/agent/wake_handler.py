"""What happens in Hestia when a wake is due."""

import logging
from contextlib import suppress
from dataclasses import replace

from hestia.agent.delivery import RING_LATE_S, Delivery
from hestia.agent.events import Event, Outcome, Request, ToolStarted
from hestia.agent.scheduler import Scheduler
from hestia.agent.sessions import Sessions
from hestia.agent.unprompted import OVER_BUDGET
from hestia.errors import HestiaError, StoreError
from hestia.features.reminders import prompts
from hestia.features.reminders.actions import run_action, wake_with
from hestia.features.reminders.wording import as_written, lateness, sentence
from hestia.models.chain import Chain
from hestia.models.types import unheard
from hestia.origin import TERMINAL, Origin
from hestia.tools.outside import clean
from hestia.wake.jobs import Job
from hestia.wake.queue import Done
from hestia.wake.wakes import NOTIFICATION, NOTIFY, SATELLITE, STALE_S, Kind, Wake

_LOGGER = logging.getLogger(__name__)

CRON = "cron"
"""The channel of jobs, and of wakes that have no chat, in `platform_toolsets`."""
TURN_TIMEOUT_S = 600

_IN_THE_HOME = (NOTIFY, NOTIFICATION, SATELLITE)
_JOB_RULES = (
    "This is a scheduled job, and nobody can answer a question. Your reply is its report, which "
    f"is delivered for you. If there is nothing to report, reply with {prompts.SILENT} alone."
)
_SPOKEN = "Your reply is read aloud. Keep it to a sentence or two of plain words."


class WakeHandler:
    """The runner's handler."""

    def __init__(
        self, scheduler: Scheduler, delivery: Delivery, sessions: Sessions, model: Chain | None
    ) -> None:
        self._scheduler = scheduler
        self._delivery = delivery
        self._sessions = sessions
        self._model = model

    async def __call__(self, wake: Wake) -> Done:
        """Do what a wake is for."""
        home, place = self._scheduler.routes.home, wake.destination
        if home and (wake.kind is Kind.ACTION or place is None or place.channel in _IN_THE_HOME):
            await home.started()
        stale = self._scheduler.queue.clock() - wake.at > STALE_S
        if wake.kind is Kind.ACTION or (wake.obeys and stale and not wake.started):
            done = await run_action(self._scheduler.reminders, home, wake)
            return replace(done, then=()) if wake.is_dawn else done  # Its sleeper is not told.
        if wake.kind is Kind.ALARM and wake.calls:
            timely = self._scheduler.queue.clock() - wake.at < RING_LATE_S and not wake.attempts
            if home and timely and await wake_with(home, wake):
                return Done("played", place)
            wake = replace(wake, calls=())
        if wake.kind is Kind.JOB:
            return await self._job(wake)
        if wake.kind.for_agent and wake.reply is None and not wake.started:
            # With no record of it, a turn might run twice. The note goes out as it is.
            with suppress(StoreError):
                return await self._note(wake)
        if wake.rung and self._scheduler.queue.clock() - wake.at > RING_LATE_S:
            return Done("dropped: it had rung already")
        if wake.kind.for_agent and wake.reply:
            wake = replace(wake, doubted=True)  # What its turn had read is not stored.
        # A turn that was cut off may have acted, so it does not get a second go.
        return await self._delivery.post(wake, wake.reply or await self._written(wake))

    async def unqueued(self, wake: Wake) -> Done:
        """Deliver a message or run an action that is not in the queue."""
        if wake.kind is not Kind.ACTION:
            await self._delivery.wait_for(wake)
            return await self._delivery.send(
                wake, await self._written(wake) if wake.urgent else wake.note
            )
        scheduler = self._scheduler
        done = await run_action(scheduler.reminders, scheduler.routes.home, wake, queued=False)
        for report in done.then:
            with suppress(HestiaError):  # To raise would have the action run again.
                await self.unqueued(report)
        return done

    async def run_job(self, job: Job, late: str = "", *, counts: bool = True) -> list[Wake]:
        """Run a job by itself, record how that went, and return the wakes for its report."""
        scheduler = self._scheduler
        text = f"⏰ {job.prompt}\n({late})" if late else job.prompt
        request = Request(text, Origin(CRON), instructions=_JOB_RULES)
        reply = await scheduler.think(request, TURN_TIMEOUT_S, late=bool(late))
        failed = reply.outcome in (Outcome.FAILED, Outcome.PARTIAL)
        report = " ".join(filter(None, (prompts.without_marker(reply.text), reply.error, late)))
        status = "failed" if failed else "silent" if prompts.is_silent(reply.text) else "ok"
        status = "skipped" if reply.error == OVER_BUDGET else status
        await scheduler.jobs.record(job.id, status, report, counts=counts)
        same_failure = counts and failed and (job.last_status, job.last_output) == (status, report)
        if status in ("silent", "skipped") or same_failure:
            return []
        return job.wakes_for(report, scheduler.queue.clock(), failed=failed)

    async def _job(self, wake: Wake) -> Done:
        scheduler = self._scheduler
        if wake.started:
            await scheduler.jobs.record(wake.id, "interrupted", "")
            return Done("dropped: it was interrupted")
        if not await scheduler.queue.mark(wake, started=True):
            return Done("cancelled")
        stale = scheduler.queue.clock() - wake.at > STALE_S
        late = lateness(wake, await scheduler.reminders.times()) if stale else ""
        job = await scheduler.jobs.find(wake.id)
        reports = await self.run_job(job, late)
        # Not as a sequel: a job's last run has left the queue by now.
        await scheduler.queue.change(lambda db: [scheduler.queue.insert(db, w) for w in reports])
        return Done(f"ran: {(await scheduler.jobs.find(job.id)).last_status}")

    async def _note(self, wake: Wake) -> Done:
        scheduler, place = self._scheduler, wake.destination
        await self._delivery.wait_for(wake, TURN_TIMEOUT_S)
        typed = place is not None and place.channel == TERMINAL
        settings, times = scheduler.routes.settings, await scheduler.reminders.times()
        checks = self._model and prompts.wants_precheck(wake, settings, shows_turns=typed)
        if checks and not await prompts.worth_a_turn(wake, settings, self._judge, times):
            return Done("skipped by the precheck")
        if not await scheduler.queue.mark(wake, started=True):
            return Done("cancelled")
        late = scheduler.queue.clock() - wake.at > STALE_S
        tools: list[str] = []

        async def listen(event: Event) -> None:
            if isinstance(event, ToolStarted):
                tools.append(event.tool)

        reply = await scheduler.think(
            await self._request(wake),
            TURN_TIMEOUT_S,
            listen,
            doubted=wake.outside,
            late=late,
            requested=wake.kind is Kind.REQUEST and not late,
        )
        silent = reply.outcome is Outcome.COMPLETED and prompts.is_silent(reply.text)
        if silent and wake.kind not in (Kind.TEST, Kind.FAILURE):
            if tools or wake.kind is not Kind.NOTE:
                return Done("silent")
            _LOGGER.warning("The model let wake %s pass in silence, and checked nothing", wake.id)
            return Done("silent, with nothing checked")
        text = "" if silent else prompts.without_marker(reply.text)
        if not text or reply.outcome is Outcome.PARTIAL:
            text = "\n\n".join(filter(None, (await self._written(wake), text)))
        await scheduler.queue.mark(wake, started=True, reply=text)
        return await self._delivery.post(replace(wake, doubted=wake.doubted or reply.tainted), text)

    async def _request(self, wake: Wake) -> Request:
        scheduler, place = self._scheduler, wake.destination
        if wake.kind is Kind.REQUEST and wake.origin:
            return Request(wake.note, replace(wake.origin, chat=None))
        origin = (place and place.origin) or wake.origin
        if origin is None:
            chat = place and place.channel not in (NOTIFY, NOTIFICATION)
            origin = (
                Origin(place.channel, place.chat, shared=True) if place and chat else Origin(CRON)
            )
        session = self._delivery.session_of(place)
        turns = await self._sessions.turns(session) if session else []
        text = prompts.prompt_for(
            wake, scheduler.routes.settings, await scheduler.reminders.times()
        )
        # The sign is no word of any command, so the reflex never takes outside text for one.
        # With no session, a turn that ends in silence leaves no trace in the chat.
        return Request(
            f"⏰ {clean(text)}",
            origin,
            history=tuple(message for turn in turns for message in turn),
            instructions=_SPOKEN if place and place.channel == SATELLITE else "",
        )

    async def _judge(self, instructions: str, item: str) -> str:
        if self._model is None or not await self._scheduler.budget.spend():
            raise HestiaError(OVER_BUDGET)
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": item}]
        return (await self._model.complete(messages, [], unheard)).text

    async def _written(self, wake: Wake) -> str:
        times = await self._scheduler.reminders.times(wake.language)
        text, late = as_written(wake, times), lateness(wake, times)
        if late and wake.calls:
            return f"{late} {text}"
        return f"{sentence(text)} {late}" if late else text
