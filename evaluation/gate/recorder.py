"""Play the evaluation's cases and the conversations, and put each turn on one line."""

import hashlib
import json
import re
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from datetime import datetime, time, tzinfo
from pathlib import Path
from typing import Any

from evaluation.cases import Suite
from evaluation.judge import judge
from evaluation.memory.clock import settle
from evaluation.memory.devices import zone_of
from evaluation.memory.household import Household, open_household
from evaluation.run import dated
from evaluation.stage import MemoryStage
from hestia.agent.events import Reply
from hestia.demo.house import House
from hestia.origin import HTTP, Origin

FOLDER = Path(__file__).parent
SEPARATOR = " | "

_BETWEEN_CASES_S = 1800
"""Longer than Hestia keeps any conversation in mind."""
_ID = re.compile(r"(?<![a-z\d])[0-9a-f]{12}(?![a-z\d]|\.0)")
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_TABLES = {"wake": "wakes", "watch": "watches"}
_UNRECORDED = ("id", "created", "label")
_PEOPLE = {
    "Ada": {"person": "person.ada", "phone": "adas_phone", "aliases": ["Mum"]},
    "Sam": {"person": "person.sam", "phone": "sams_phone"},
    "Kid": {"sensitive": False},
}
_OPTIONS = {
    "[confirm]": {"home": {"confirm": "always"}},
    "[pin]": {"home": {"pin": "4711"}},
    "[quiet]": {"wake": {"quiet_hours": "17:00-07:00"}},
}
_SPEAKERS = {
    **{
        room: Origin(HTTP, room, satellite_id=f"assist_satellite.{room}")
        for room in ("kitchen", "bedroom")
    },
    **{name.lower(): Origin(HTTP, name, name.lower(), name) for name in _PEOPLE},
    "guest": Origin(HTTP, "guest"),
}


class _Witness:
    """Tells what has been called and stored since it was last asked."""

    def __init__(self, talk: Household) -> None:
        self._talk = talk
        self._zone = zone_of(talk.home.house)
        self.held: list[str] = []

    async def news(self, reply: Reply | None) -> list[str]:
        """Return the reply, each call, and each wake or watch that came (+) or went (-)."""
        parts = [] if reply is None else [_said(reply)]
        parts += [_call(*each) for each in self._talk.home.calls]
        self._talk.home.calls.clear()
        before = self.held
        self.held = [
            f"{word} {_brief(each, self._zone)}".replace("=assist_satellite.", "=")
            for word, table in _TABLES.items()
            for each in await self._talk.stored(table)
        ]
        gone, came = _without(before, self.held), _without(self.held, before)
        parts += [*(f"-{each}" for each in gone), *(f"+{each}" for each in came)]
        return [_ID.sub("ID", each).replace("\n", r"\n") for each in parts]


async def record_suite(suite: Suite, *, secret: bool) -> AsyncIterator[str]:
    """Yield a line for each turn of a house's cases. If `secret`, its words are hashed."""
    async with open_household(suite.house) as talk:
        stage, witness = MemoryStage(talk.home, suite), _Witness(talk)
        await stage.prepare()
        for category, cases in suite.cases.items():
            for number, case in enumerate(cases, 1):
                area_id = stage.area_ids[case.room] if case.room else None
                origin = Origin(HTTP, f"{category}-{number}", area_id=area_id, language=case.lang)
                before = await stage.reset(case.given)
                for written in case.turns:
                    turn = dated(written, stage.now())
                    reply = await talk(turn.say, origin)
                    after = await stage.snapshot()
                    verdict = judge(turn, before, after, reply.text or reply.error or "").verdict
                    before, news = after, await witness.news(reply)
                    words = [_hash(turn.say), _hash(*news)] if secret else [turn.say, *news]
                    yield SEPARATOR.join((category, words[0], verdict, *words[1:]))
                await _forget(talk, witness)


async def _forget(talk: Household, witness: _Witness) -> None:
    """Leave nothing of one case for the next. A new Hestia for each would take too long."""
    if witness.held:
        await talk.stop()
        for path in talk.folder.glob("hestia.db*"):
            path.unlink()
        await talk.start()
        witness.held = []
    await talk.app.store.write(lambda db: db.execute("DELETE FROM journal").close())
    await talk.clock.expire(_BETWEEN_CASES_S)


def conversations() -> dict[str, list[list[str]]]:
    """Return the steps of each conversation, by the heading above it."""
    found = {}
    for section in (FOLDER / "conversations.txt").read_text("utf-8").split("\n\n")[1:]:
        heading, *lines = section.splitlines()
        name = re.findall(r"\w+", heading.lower())[0]
        found[name] = [line.split(SEPARATOR) for line in lines]
    return found


async def record_conversation(house: House, steps: list[str]) -> AsyncIterator[str]:
    """Yield a line for each step. All but the first are indented."""
    config: dict[str, Any] = {"people": _PEOPLE}
    for step in steps:
        config |= _OPTIONS.get(step, {})
    async with open_household(house, config) as talk:
        talk.home.set("person.ada", "not_home")
        talk.home.set("person.sam", "home")
        origin, witness = _SPEAKERS["kitchen"], _Witness(talk)
        for number, step in enumerate(steps):
            reply = None
            if step.startswith("["):
                origin = await _direct(talk, origin, *step.strip("[]").split())
            else:
                reply = await talk(step, origin)
            await talk.clock.wait(0.001)  # So that what comes next is later.
            yield "  " * bool(number) + SEPARATOR.join((step, *await witness.news(reply)))


async def _direct(talk: Household, origin: Origin, *words: str) -> Origin:
    """Follow a direction in brackets, and return who speaks next."""
    match words:
        case "as", name:
            return _SPEAKERS[name]
        case "in", language:
            return replace(origin, language=language)
        case ["reopen"]:
            return replace(origin, chat=f"{origin.chat}-again")
        case "wait", length:
            await talk.clock.wait(int(length[:-1]) * _SECONDS[length[-1]])
        case "at", hour:
            now = datetime.now(zone_of(talk.home.house))
            talk.clock.set(datetime.combine(now, time.fromisoformat(hour), now.tzinfo))
        case "set", entity_id, "unavailable":
            talk.home.set(entity_id, unavailable=True)
        case "set", entity_id, state:
            talk.home.set(entity_id, state)
        case ["restart"]:
            await talk.start()
        case _ if f"[{words[0]}]" not in _OPTIONS:
            raise ValueError(f"Unknown direction: {' '.join(words)}")
    await settle()
    return origin


def _said(reply: Reply) -> str:
    text = f"> {reply.text}" + (f" [{reply.outcome}: {reply.error}]" if reply.error else "")
    return text + " [asks]" * reply.needs_answer


def _call(name: str, data: dict[str, Any]) -> str:
    targets = data.get("entity_id", [])
    targets = [targets] if isinstance(targets, str) else sorted(targets)
    rest = (f"{k}={_json(v)}" for k, v in sorted(data.items()) if k != "entity_id")
    return " ".join((name, *targets, *rest))


def _brief(value: Any, zone: tzinfo) -> str:
    """Return stored data without what is empty, and with times as the house tells them."""
    if isinstance(value, dict):
        return "{" + " ".join(_fields(value, zone)) + "}"
    if isinstance(value, list):
        return "[" + " ".join(_brief(each, zone) for each in value) + "]"
    if isinstance(value, float | int) and 1e9 < value < 1e10:
        return f"{datetime.fromtimestamp(value, zone):%a/%m-%d/%T}"
    return _json(round(value, 1) if isinstance(value, float) else value)


def _fields(data: dict[str, Any], zone: tzinfo) -> Iterator[str]:
    for key, value in data.items():
        if key == "origin" and value:
            yield f"by={value.get('user_id') or value.get('satellite_id') or 'guest'}"
        elif key == "destination" and value:
            yield f"to={value['channel']}:{value['chat'].removeprefix('assist_satellite.')}"
        elif key == "entity_ids":
            yield ",".join(sorted(value))
        elif value and key not in _UNRECORDED:
            yield f"{key}={_brief(value, zone)}"


def _json(value: Any) -> str:
    plain = isinstance(value, str) and re.fullmatch(r"[\w.:-]+", value)
    return value if plain else json.dumps(value, ensure_ascii=False, sort_keys=True)


def _without(these: list[str], those: list[str]) -> list[str]:
    left = list(these)
    for each in those:
        if each in left:
            left.remove(each)
    return left


def _hash(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:10]
