"""Time a spoken command through Home Assistant, with Hestia, Assist and the floor as its agent.

They share one real Home Assistant and take turns, so a busy machine slows all alike. Every timed
command changes a light, and that is checked outside the timing.
"""

import asyncio
import socket
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from statistics import median

import aiohttp

from benchmarks import floor
from benchmarks.model import LIGHT
from benchmarks.stage import KEY, SATELLITE, Socket, house_of, serve, socket_to
from hestia.demo import assist
from tests.support.hass import Hass, boot

ASSIST = "conversation.home_assistant"
WARM_UP = 10
PAUSE_S = 2.0
"""From a start or a change to the first command: about as long as it takes to say one."""
BREATH_S = 0.01
"""Between commands, so that none is timed behind what the last one left to do."""

_STATES = ("on", "off")
_NAMES = ("Skylight", "Big Lantern", "Kitchen Ceiling")
_TURN_ON = {
    "de": "schalte Kitchen Ceiling ein",
    "fr": "allume Kitchen Ceiling",
    "nl": "zet Kitchen Ceiling aan",
}

Ask = Callable[[str], Awaitable[object]]
Samples = Mapping[str, list[float]]
"""Milliseconds, for each agent."""


@dataclass(slots=True)
class Timings:
    """What was measured in one house."""

    firsts: dict[str, Mapping[str, float]] = field(default_factory=dict)
    """For each agent, the first command's milliseconds after each kind of change."""
    everyday: Samples = field(default_factory=dict)
    exposed: Samples = field(default_factory=dict)


@contextmanager
def house(entities: int, *, recorder: bool) -> Iterator[Hass]:
    """Run a Home Assistant that has the integration's files, and the floor as an agent."""
    components = [assist.integration(), floor.COMPONENT]
    described = house_of(entities, recorder=recorder)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        boot(described, config=floor.config_for(listener), components=components) as hass,
        floor.running(listener, hass.env),
    ):
        yield hass


async def measure(hass: Hass, rounds: int, *, firsts: bool, exposed: bool) -> Timings:
    """Time an everyday command, and if asked the first ones and those with everything exposed."""
    timings = Timings()
    async with (
        aiohttp.ClientSession(raise_for_status=True) as session,
        socket_to(session, hass.url, hass.token) as link,
    ):
        voice = _Voice(hass, session, link)
        if firsts:
            # Alone, because the integration has Assist load what both of them need.
            timings.firsts["Assist"] = await voice.firsts(ASSIST)
            await link.send("call_service", domain="conversation", service="reload")
        with serve(hass.env) as hestia:
            while (await voice.api(hestia.url, "health/detailed"))["status"] != "ok":  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            agent, *_ = await assist.add_agent(hass.admin, hestia.url, KEY)
            if firsts:
                timings.firsts["Hestia"] = await voice.firsts(agent)
            agents = {"Hestia": agent, "Assist": ASSIST, "Floor": floor.AGENT}
            timings.everyday = await voice.everyday(agents, rounds)
            if exposed:
                timings.exposed = await voice.all_exposed(hestia.url, rounds // 20)
    return timings


@dataclass(frozen=True, slots=True)
class _Voice:
    """Speaks at the kitchen's satellite, and looks at what happened."""

    hass: Hass
    session: aiohttp.ClientSession
    link: Socket

    async def firsts(self, agent: str) -> dict[str, float]:
        say, renamed, translated = partial(self._say, agent), [], []
        started = await self._after_a_pause(say, "turn on the kitchen lights")
        for name in _NAMES:
            await self.link.send("config/entity_registry/update", entity_id=LIGHT, name=name)
            renamed.append(await self._after_a_pause(say, f"turn on the {name}"))
        for language, text in _TURN_ON.items():
            await self.link.send("config/core/update", language=language)
            translated.append(await self._after_a_pause(partial(say, language=language), text))
        await self.link.send("config/core/update", language="en")
        return {
            "a start": started,
            "a rename": median(renamed),
            "a change of language": median(translated),
        }

    async def everyday(self, agents: Mapping[str, str], rounds: int) -> Samples:
        samples = defaultdict(list)
        await self._switch_off()
        for _ in range(WARM_UP + rounds // 2):
            for name, agent in agents.items():
                for state in _STATES:
                    text = f"turn {state} the kitchen lights"
                    samples[name].append(await self._timed(partial(self._say, agent), text, state))
        return {name: each[2 * WARM_UP :] for name, each in samples.items()}

    async def all_exposed(self, hestia_url: str, rounds: int) -> Samples:
        """Expose everything, and name another light each time, so that no cache helps."""
        states = await self.link.send("get_states")
        ids = [each["entity_id"] for each in states]
        fields = {"assistants": ["conversation"], "entity_ids": ids, "should_expose": True}
        await self.link.send("homeassistant/expose_entity", **fields)
        await asyncio.sleep(5 * PAUSE_S)

        def hestia(text: str) -> Awaitable[dict]:
            body = {"messages": [{"role": "user", "content": text}]}
            return self.api(hestia_url, "v1/chat/completions", body)

        samples = defaultdict(list)
        for unit in range(1, rounds + 2):
            for name, ask in (("Hestia", hestia), ("Assist", partial(self._say, ASSIST))):
                for state in _STATES:
                    text = f"turn {state} unit {unit} ceiling"
                    light = f"light.unit_{unit}_ceiling"
                    samples[name].append(await self._timed(ask, text, state, light))
        return {name: each[2:] for name, each in samples.items()}

    async def api(self, url: str, path: str, body: object = None, key: str = KEY) -> dict:
        method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {key}"}
        async with self.session.request(method, f"{url}/{path}", json=body, headers=headers) as got:
            return await got.json()

    def _say(self, agent: str, text: str, language: str = "en") -> Awaitable[object]:
        fields = {"agent_id": agent, "language": language, "satellite_id": SATELLITE}
        return self.link.send("conversation/process", text=text, **fields)

    async def _switch_off(self) -> None:
        target = {"area_id": "kitchen"}
        await self.link.send("call_service", domain="light", service="turn_off", target=target)

    async def _after_a_pause(self, ask: Ask, text: str) -> float:
        await self._switch_off()
        await asyncio.sleep(PAUSE_S)
        return await self._timed(ask, text, "on")

    async def _timed(self, ask: Ask, text: str, state: str, light: str = LIGHT) -> float:
        await asyncio.sleep(BREATH_S)
        started = time.perf_counter()
        reply = await ask(text)
        elapsed_ms = (time.perf_counter() - started) * 1000
        found = await self.api(self.hass.url, f"api/states/{light}", key=self.hass.token)
        if found["state"] != state:
            raise SystemExit(f"After {text!r} the light is {found['state']}: {reply}")
        return elapsed_ms
