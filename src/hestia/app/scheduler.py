"""Wire wakes, jobs and their delivery."""

import asyncio
from collections.abc import Collection
from datetime import tzinfo
from functools import partial

from hestia.agent.agent import Agent
from hestia.agent.delivery import Delivery
from hestia.agent.scheduler import Scheduler
from hestia.agent.slash import SlashCommand
from hestia.agent.turn import Turn
from hestia.agent.understanding import take
from hestia.agent.unprompted import Unprompted
from hestia.agent.wake_handler import WakeHandler
from hestia.app.wiring import Role, Wiring
from hestia.channels.speakers import Bells, Speakers
from hestia.errors import HomeUnreachableError
from hestia.features.messages import plan as messages
from hestia.features.messages.service import Messages
from hestia.features.reminders.command import USAGE, run_command
from hestia.features.reminders.plan import features
from hestia.features.reminders.service import TOOLSET, Reminders
from hestia.features.reminders.steps import Plans
from hestia.features.reminders.tool import wake_tool
from hestia.features.routes import Routes
from hestia.home.home import Home
from hestia.home.persons import Persons
from hestia.origin import TERMINAL
from hestia.tools.notify import Notifications, Notifier
from hestia.wake.budget import Budget
from hestia.wake.jobs import Jobs
from hestia.wake.lease import LEASE_FILE, Lease, nobody_runs
from hestia.wake.people import People
from hestia.wake.queue import Queue
from hestia.wake.runner import Runner
from hestia.wake.wakes import BELL, NOTIFICATION, NOTIFY, SATELLITE
from hestia.wake.zones import Zones

TERMINAL_LEASE_FILE = "wakes-terminal.lock"
MAX_QUOTED_CHARS = 600


async def add(wiring: Wiring) -> None:
    """Add the queue and all that fills it. It runs unless the process is a one-off."""
    scheduler = wiring.scheduler = _scheduler(wiring)
    wiring.planner.add(*features(scheduler.reminders, scheduler.routes))
    wiring.planner.add(messages.feature(Messages(scheduler.routes)))
    wiring.last.insert(0, scheduler.think)
    wiring.observers.append(scheduler.think.observe)
    wiring.changing.append(_just_said)
    wiring.toolbox.add(
        wake_tool(scheduler.reminders, scheduler.routes.asker, partial(_configure, wiring))
    )
    wiring.commands.append(SlashCommand("wakes", f"Speak first: {USAGE}", partial(_wakes, wiring)))
    wiring.starters.append(partial(_start, wiring))
    wiring.understanding.unprompted = scheduler.think.worded
    if home := wiring.home:
        home.policy.barred = scheduler.routes.people.barred
        scheduler.routes.couriers |= {
            SATELLITE: Speakers(home),
            BELL: Bells(home, wiring.session),
            NOTIFY: Notifier(home, scheduler.routes.settings.home_channel),
            NOTIFICATION: Notifications(home),
        }
    if wiring.role is Role.CHAT:
        from hestia.channels.terminal.courier import TerminalCourier

        scheduler.routes.couriers[TERMINAL] = TerminalCourier()


def _scheduler(wiring: Wiring) -> Scheduler:
    settings, queue = wiring.settings.wake, Queue(wiring.store, has_home=wiring.home is not None)
    zone = Zones(wiring.store, settings.timezone, partial(_zone_of, wiring.home))
    budget = Budget(queue, zone, settings.daily_budget)
    reminders = Reminders(
        queue, zone, house=lambda: wiring.home.last_house if wiring.home else None
    )
    if wiring.role is Role.ONE_OFF:
        reminders.obstacle = partial(nobody_runs, wiring.settings.directory)
    think = Unprompted(budget, has_model=wiring.model is not None)
    routes = Routes(settings, wiring.home, zone, People(settings.people, Persons(wiring.home)))
    return Scheduler(queue, zone, routes, reminders, Jobs(queue, zone), budget, think)


async def _start(wiring: Wiring, agent: Agent) -> None:
    scheduler, directory = wiring.scheduler, wiring.settings.directory
    scheduler.think.run_turn = agent.run
    delivery = Delivery(scheduler, wiring.conversations, wiring.sessions)
    handler = WakeHandler(scheduler, delivery, wiring.sessions, wiring.model)
    scheduler.send_now = handler.unqueued
    scheduler.run_job = partial(handler.run_job, counts=False)
    if wiring.role is Role.ONE_OFF:
        return
    # `serve` runs everything but the terminal's wakes, which only an open chat can show.
    serving = wiring.role is Role.SERVE
    runner = partial(Runner, scheduler.queue, handle=handler, zone=scheduler.zone)
    main = runner(Lease(directory / LEASE_FILE, preferred=serving), serves=lambda x: not _typed(x))
    main.duties = scheduler.duties
    if wiring.home:
        wiring.home.on_link(main.hurry)
    terminal = runner(Lease(directory / TERMINAL_LEASE_FILE, preferred=not serving), serves=_typed)
    await wiring.stack.enter_async_context(main)
    await wiring.stack.enter_async_context(terminal)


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


async def _wakes(wiring: Wiring, turn: Turn, arguments: str) -> None:
    scheduler, origin = wiring.scheduler, turn.request.origin
    if not wiring.settings.agent.offers(origin.channel, TOOLSET):
        await turn.say(turn.phrases.say("wakes.off", channel=origin.channel))
        return
    reminders, asker = scheduler.reminders, scheduler.routes.asker(origin)
    plans = Plans(reminders, scheduler.routes, asker, wiring.understanding.situation(origin))
    result = await plans.step(partial(run_command, reminders, arguments, asker), {}).run()
    await take(result, None, turn)


async def _configure(wiring: Wiring, values: dict[str, str]) -> None:
    from hestia.config.edit import set_keys

    keys = {f"wake.{name}": value for name, value in values.items()}
    await asyncio.to_thread(set_keys, wiring.settings.directory, keys)
    scheduler = wiring.scheduler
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
