"""Wire wakes, jobs and their delivery."""

import asyncio
from collections.abc import Collection
from datetime import tzinfo
from functools import partial

from hestia.agent.agent import Agent
from hestia.agent.later import Delaying
from hestia.agent.postman import Postman
from hestia.agent.reminding import Reminding, RemindingAgain
from hestia.agent.slash import SlashCommand
from hestia.agent.speaking import Speaking
from hestia.agent.timers import say_or_ask
from hestia.agent.turn import Turn
from hestia.agent.unprompted import Unprompted
from hestia.agent.waking import Waker
from hestia.app.parts import Parts, Role
from hestia.channels.speakers import Bells, Speakers
from hestia.errors import HomeUnreachableError
from hestia.home.home import Home
from hestia.origin import TERMINAL
from hestia.tools.notify import Notifications, Notifier
from hestia.tools.wake import TOOLSET, wake_tool
from hestia.wake.budget import Budget
from hestia.wake.desk import USAGE, Desk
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
    speaking = parts.speaking = _speaking(parts)
    reminding = Reminding(speaking, parts.settings)
    parts.first.append(reminding)
    parts.second.append(RemindingAgain(reminding))
    parts.last.insert(0, speaking.think)
    parts.observers.append(speaking.think.observe)
    parts.changing.append(_just_said)
    parts.toolbox.add(wake_tool(speaking.desk, speaking.asker, partial(_configure, parts)))
    parts.commands.append(SlashCommand("wakes", f"Speak first: {USAGE}", partial(_wakes, parts)))
    parts.starters.append(partial(_start, parts))
    parts.understanding.unprompted = speaking.think.started
    if home := parts.home:
        parts.planner.add(Delaying(speaking).feature)
        home.policy.barred = speaking.people.barred
        speaking.couriers |= {
            SATELLITE: Speakers(home),
            BELL: Bells(home, parts.session),
            NOTIFY: Notifier(home, speaking.settings.home_channel),
            NOTIFICATION: Notifications(home),
        }
    if parts.role is Role.CHAT:
        from hestia.channels.terminal.courier import TerminalCourier

        speaking.couriers[TERMINAL] = TerminalCourier()


def _speaking(parts: Parts) -> Speaking:
    settings, queue = parts.settings.wake, Queue(parts.store, has_home=parts.home is not None)
    zone = Zones(parts.store, settings.timezone, partial(_zone_of, parts.home))
    budget = Budget(queue, zone, settings.daily_budget)
    desk = Desk(queue, zone)
    if parts.role is Role.ONE_OFF:
        desk.obstacle = partial(nobody_runs, parts.settings.directory)
    think = Unprompted(budget, has_model=parts.model is not None)
    people = People(settings.people)
    return Speaking(
        settings, parts.home, queue, zone, Jobs(queue, zone), budget, people, think, desk
    )


async def _start(parts: Parts, agent: Agent) -> None:
    speaking, directory = parts.speaking, parts.settings.directory
    speaking.think.run_turn = agent.run
    postman = Postman(speaking, parts.conversations, parts.sessions)
    waker = Waker(speaking, postman, parts.sessions, parts.model)
    speaking.send_now = waker.unqueued
    speaking.run_job = partial(waker.run_job, counts=False)
    if parts.role is Role.ONE_OFF:
        return
    # `serve` runs everything but the terminal's wakes, which only an open chat can show.
    serving = parts.role is Role.SERVE
    runner = partial(Runner, speaking.queue, handle=waker, zone=speaking.zone)
    main = runner(Lease(directory / LEASE_FILE, preferred=serving), serves=lambda x: not _typed(x))
    main.duties = speaking.duties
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
    speaking, origin = parts.speaking, turn.request.origin
    if not parts.settings.agent.offers(origin.channel, TOOLSET):
        await turn.say(f"Wakes are off here. Add `wake` to platform_toolsets.{origin.channel}.")
        return
    try:
        await say_or_ask(turn, speaking.desk.command(arguments, speaking.asker(origin)))
    except WakeError as err:
        await turn.say(str(err))


async def _configure(parts: Parts, values: dict[str, str]) -> None:
    from hestia.config.edit import set_keys

    keys = {f"wake.{name}": value for name, value in values.items()}
    await asyncio.to_thread(set_keys, parts.settings.directory, keys)
    speaking = parts.speaking
    speaking.settings = speaking.settings.model_copy(update=values)
    speaking.zone.configured = speaking.settings.timezone


async def _just_said(turn: Turn, _: Collection[str]) -> str:
    """Tell the model what a reply at a speaker is a reply to. A chat has that in its history."""
    opening = turn.conversation.opening
    if opening is None or not turn.request.origin.spoken:
        return ""
    if opening.outside:
        turn.tools.admit_outside_text()
    return f"You just said: {' '.join(opening.text.replace('<', ' ').split())[:MAX_QUOTED_CHARS]}"
