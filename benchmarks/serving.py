"""What each agent adds to a model that takes no time. They take turns at every measure."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import cycle, product
from statistics import median

import aiohttp
import psutil

from benchmarks.agents import Agent, Endpoint, client
from benchmarks.model import BRIGHTEN, CHAT, DARKEN, GERMAN, LIGHT, Model
from tests.support.hass import Hass

STREAMS = 100
WARM_UP = 5

# The same question, spaced in 2,187 ways so that no cache spares a turn its reading.
_CHATS = cycle(
    CHAT.replace(" ", "{}").format(*gaps)
    for gaps in product((" ", "  ", "   "), repeat=CHAT.count(" "))
)

Figures = list[float]
"""One for each agent."""


def help_ms(agents: Sequence[Agent], rounds: int) -> Figures:
    """Return the median time of `--help`."""
    return _medians([[1000 * agent.help_s() for agent in agents] for _ in range(1 + rounds)][1:])


async def start_s(agents: Sequence[Agent], rounds: int) -> Figures:
    """Return the median time from a restart to the end of the first answer from the model."""

    async def once(agent: Agent) -> float:
        async with client() as session:
            started = time.perf_counter()
            with agent.running():
                await agent.api.first_answer(session)
                return time.perf_counter() - started

    return _medians([[await once(agent) for agent in agents] for _ in range(1 + rounds)][1:])


async def under_load(
    agents: Sequence[Agent], model: Model, hass: Hass, rounds: int, burst_s: float
) -> tuple[Figures, Figures, Figures, Figures]:
    """Return the added ms to the first token, the ms of a tool turn, turns a second, and MiB."""
    with ExitStack() as stack:
        processes = [stack.enter_context(agent.running()) for agent in agents]
        apis = [agent.api for agent in agents]
        async with client() as session:
            for api in apis:
                await api.first_answer(session)
                await api.ask(session, GERMAN, language="de")
            direct = Endpoint(model.url, model.key)
            firsts = [
                [1000 * (await api.ask(session, next(_CHATS)))[0] for api in (*apis, direct)]
                for _ in range(WARM_UP + 10 * rounds)
            ]
            *through, alone = _medians(firsts[WARM_UP:])
            tools = [
                [await _tool_ms(api, session, hass) for api in apis] for _ in range(3 * rounds)
            ]
            rates = [await _rate(api, session, burst_s) for api in apis]
        memory = [_resident_mib(process) for process in processes]
    return [each - alone for each in through], _medians(tools), rates, memory


async def prompt_tokens(agents: Sequence[Agent], model: Model) -> Figures:
    """Return bytes ÷ 4 of the whole request to the model. Hestia's prefix must be stable."""
    sizes = []
    for agent in agents:
        with agent.running():
            async with client() as session:
                await agent.api.first_answer(session)
                first = await _request(agent, model, session, CHAT, area_id="kitchen")
                other = await _request(agent, model, session, "Tell a tale.", user_name="Ada")
        if agent.name == "Hestia" and _prefix(first) != _prefix(other):
            raise SystemExit("Hestia's prompt does not open the same way for each request.")
        sizes.append(len(first) / 4)
    return sizes


async def _request(
    agent: Agent, model: Model, session: aiohttp.ClientSession, text: str, **metadata: str
) -> bytes:
    await agent.api.ask(session, text, **metadata)
    async with session.get(f"{model.url}/last") as response:
        body = await response.read()
    if text.encode() not in body or b"ha_call_service" not in body:
        raise SystemExit(f"{agent.name}'s last request to the model was not the turn.")
    return body


def _prefix(body: bytes) -> object:
    request = json.loads(body)
    return request["tools"], request["messages"][:-1]


async def _tool_ms(api: Endpoint, session: aiohttp.ClientSession, hass: Hass) -> float:
    total_s = 0.0
    for text, state in ((BRIGHTEN, "on"), (DARKEN, "off")):
        total_s += (await api.ask(session, text))[1]
        headers = {"Authorization": f"Bearer {hass.token}"}
        async with session.get(f"{hass.url}/api/states/{LIGHT}", headers=headers) as response:
            if (await response.json())["state"] != state:
                raise SystemExit(f"{api.url} did not turn the light {state}.")
    return 1000 * total_s / 2


async def _rate(api: Endpoint, session: aiohttp.ClientSession, burst_s: float) -> float:
    """Keep the streams busy for a while, and let the last turns finish. One error ends the run."""
    started = time.perf_counter()

    async def stream() -> int:
        turns = 0
        while time.perf_counter() - started < burst_s:
            await api.ask(session, next(_CHATS))
            turns += 1
        return turns

    turns = await asyncio.gather(*(stream() for _ in range(STREAMS)))
    return sum(turns) / (time.perf_counter() - started)


def _resident_mib(process: psutil.Process) -> float:
    family = [process, *process.children(recursive=True)]
    return sum(each.memory_info().rss for each in family) / 2**20


def _medians(rounds: Sequence[Sequence[float]]) -> Figures:
    return [median(column) for column in zip(*rounds, strict=True)]
