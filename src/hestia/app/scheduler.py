"""Wire wakes, jobs and their delivery."""

import asyncio
from collections.abc import Collection
from datetime import tzinfo
from functools import partial

from hestia.agent.agent import Agent
from hestia.agent.delivery import Delivery
from hestia.agent.later import Delaying
from hestia.agent.reminding import Reminding, RemindingAgain
from hestia.agent.scheduler import Scheduler
from hestia.agent.slash import SlashCommand
from hestia.agent.timers import say_or_ask
from hestia.agent.turn import Turn
from hestia.agent.unprompted import Unprompted
from hestia.agent.wake_handler import WakeHandler
from hestia.app.parts import Parts, Role
from hestia.channels.speakers import Bells, Speakers
from hestia.errors import HomeUnreachableError
from hestia.features.reminders.service import USAGE, Reminders
from hestia.features.reminders.tool import TOOLSET, wake_tool
from hestia.features.routes import Routes
from hestia.home.home import Home
from hestia.origin import TERMINAL
from hestia.tools.notify import Notifications, Notifier
from hestia.wake.budget import Budget
from hestia.wake.errors import WakeError
from hestia.wake.jobs import Jobs
from hestia.wake.lease import LEASE_FILE, Lease, nobody_runs
from hestia.wake.people import People
from hestia.wake.queue import Queue
from hestia.wake.runner import Runner
from hestia.wake.wakes import BELL, NOTIFICATION, NOTIFY, SATELLITE
from hestia.wake.zones import Zones

TERMINAL_LEASE_FILE = "wakes-terminal.lock"
MAX_QUOTED_CHARS = 600


async def add(parts: Parts) -> None:
    """Add the queue and all that fills it. It runs unless the process is a one-off."""
    scheduler = parts.scheduler = _scheduler(parts)
    reminding = Reminding(scheduler, parts.settings)
    parts.first.append(reminding)
    parts.second.append(RemindingAgain(reminding))
    parts.last.insert(0, scheduler.think)
    parts.observers.append(scheduler.think.observe)
    parts.changing.append(_just_said)
    parts.toolbox.add(
        wake_tool(scheduler.reminders, scheduler.routes.asker, partial(_configure, parts))
    )
    parts.commands.append(SlashCommand("wakes", f"Speak first: {USAGE}", partial(_wakes, parts)))
    parts.starters.append(partial(_start, parts))
    parts.understanding.unprompted = scheduler.think.started
    if home := parts.home:
        parts.planner.add(Delaying(scheduler).feature)
        home.policy.barred = scheduler.routes.people.barred
        scheduler.routes.couriers |= {
            SATELLITE: Speakers(home),
            BELL: Bells(home, parts.session),
            NOTIFY: Notifier(home, scheduler.routes.settings.home_channel),
            NOTIFICATION: Notifications(home),
        }
    if parts.role is Role.CHAT:
        from hestia.channels.terminal.courier import TerminalCourier

        scheduler.routes.couriers[TERMINAL] = TerminalCourier()


def _scheduler(parts: Parts) -> Scheduler:
    settings, queue = parts.settings.wake, Queue(parts.store, has_home=parts.home is not None)
    zone = Zones(parts.store, settings.timezone, partial(_zone_of, parts.home))
    budget = Budget(queue, zone, settings.daily_budget)
    reminders = Reminders(queue, zone)
    if parts.role is Role.ONE_OFF:
        reminders.obstacle = partial(nobody_runs, parts.settings.directory)
    think = Unprompted(budget, has_model=parts.model is not None)
    routes = Routes(settings, parts.home, zone, People(settings.people))
    return Scheduler(queue, zone, routes, reminders, Jobs(queue, zone), budget, think)


async def _start(parts: Parts, agent: Agent) -> None:
    scheduler, directory = parts.scheduler, parts.settings.directory
    scheduler.think.run_turn = agent.run
    delivery = Delivery(scheduler, parts.conversations, parts.sessions)
    handler = WakeHandler(scheduler, delivery, parts.sessions, parts.model)
    scheduler.send_now = handler.unqueued
    scheduler.run_job = partial(handler.run_job, counts=False)
    if parts.role is Role.ONE_OFF:
        return
    # `serve` runs everything but the terminal's wakes, which only an open chat can show.
    serving = parts.role is Role.SERVE
    runner = partial(Runner, scheduler.queue, handle=handler, zone=scheduler.zone)
    main = runner(Lease(directory / LEASE_FILE, preferred=serving), serves=lambda x: not _typed(x))
    main.duties = scheduler.duties
    if parts.home:
        parts.home.on_link(main.hurry)
    terminal = runner(Lease(directory / TERMINAL_LEASE_FILE, preferred=not serving), serves=_typed)
    await parts.stack.enter_async_context(main)
    await parts.stack.enter_async_context(terminal)


def _typed(lane: str) -> bool:
    return lane.startswith(f"{TERMINAL}:")


async def _zone_of(home: Home | None, wait: bool) -> tzinfo | None:
    if home is None:
        return None
    try:
        house = home.last_house or (await home.ready() if wait else None)
    except HomeUnreachableError:
        return None
    return house.info.time_zone if house else None


async def _wakes(parts: Parts, turn: Turn, arguments: str) -> None:
    scheduler, origin = parts.scheduler, turn.request.origin
    if not parts.settings.agent.offers(origin.channel, TOOLSET):
        await turn.say(f"Wakes are off here. Add `wake` to platform_toolsets.{origin.channel}.")
        return
    try:
        await say_or_ask(
            turn, scheduler.reminders.command(arguments, scheduler.routes.asker(origin))
        )
    except WakeError as err:
        await turn.say(str(err))


async def _configure(parts: Parts, values: dict[str, str]) -> None:
    from hestia.config.edit import set_keys

    keys = {f"wake.{name}": value for name, value in values.items()}
    await asyncio.to_thread(set_keys, parts.settings.directory, keys)
    scheduler = parts.scheduler
    scheduler.routes.settings = scheduler.routes.settings.model_copy(update=values)
    scheduler.zone.configured = scheduler.routes.settings.timezone


async def _just_said(turn: Turn, _: Collection[str]) -> str:
    """Tell the model what a reply at a speaker is a reply to. A chat has that in its history."""
    opening = turn.conversation.opening
    if opening is None or not turn.request.origin.spoken:
        return ""
    if opening.outside:
        turn.tools.admit_outside_text()
    return f"You just said: {' '.join(opening.text.replace('<', ' ').split())[:MAX_QUOTED_CHARS]}"
