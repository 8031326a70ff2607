"""Read the jobs and the pending wakes that a Hermes home holds. Nothing there is changed."""

import asyncio
import hashlib
import json
import math
import re
import sqlite3
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

from hestia.errors import HestiaError
from hestia.files import read_text
from hestia.store import DATABASE_FILE
from hestia.store.schema import read_only
from hestia.wake.errors import WakeError
from hestia.wake.jobs import BOUND, LOCAL, WAKE_AGENT, Job, Jobs, check_target
from hestia.wake.queue import Queue
from hestia.wake.schedules import MIN_INTERVAL_S, Schedule, from_cron
from hestia.wake.wakes import NEVER, NOTIFICATION, Destination, Kind, Wake

JOBS_FILE = "cron/jobs.json"
PLUGIN_DATA = "plugin-data/agent-plugin-wake-51391bf0"
QUEUE_FILES = (f"{PLUGIN_DATA}/queue.json", "state/wake/queue.json")
"""The queues of the `wake` plugin, versions 1.0 and 0.x."""
OWN_DATA = "plugin-data/hestia"
"""Where Hestia's plugins keep their database."""

_UNUSED = ("model", "provider", "base_url", "context_from", "enabled_toolsets", "workdir")
# The key of a group or a thread holds further ids, and a wrong guess would tell other people.
_DIRECT_CHAT = re.compile(r"agent:[^:]+:(telegram|discord|slack):dm:([^:\s]+)")
_OWN_WAKES = (
    "SELECT data, 'offer ' || id IN (SELECT name FROM wake_state) FROM wakes ORDER BY at, seq"
)


@dataclass(slots=True)
class Found:
    """What can be taken over, and a sentence on each thing that cannot."""

    jobs: list[Job] = field(default_factory=list)
    wakes: list[Wake] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    bound: Destination | None = None


def read_queue(path: Path) -> list[Wake]:
    """Return a queue's wakes in order, all of them or else a `WakeError`. Missing is empty."""
    items = _load(path)
    try:
        wakes = [_wake(item) for item in ([] if items is None else list(items))]
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as err:
        raise WakeError(f"{path} is not a queue of wakes. Mend it, or move it away.") from err
    return _told_apart(sorted(wakes, key=lambda wake: (wake.at, wake.created)))


def _told_apart(wakes: list[Wake]) -> list[Wake]:
    """Give each wake an id of its own, and the same one each time."""
    seen: Counter[str] = Counter()
    apart = []
    for wake in wakes:
        earlier = seen[wake.id]
        apart.append(replace(wake, id=f"{earlier}-{wake.id}") if earlier else wake)
        seen[wake.id] += 1
    return apart


async def take_over(root: Path, queue: Queue, jobs: Jobs, zone: tzinfo) -> Found:
    """Store what a Hermes home has scheduled, in one step. Returns what was not taken before."""
    found = await asyncio.to_thread(_read_home, root, queue.clock(), zone)
    checked = []
    for job in found.jobs:
        try:
            checked.append(await jobs.checked(job))
        except WakeError as err:
            found.losses.append(f"{job.name or job.id}: left out. {err}")

    def store(db: sqlite3.Connection) -> None:
        found.jobs = [job for job in checked if _is_new(db, job.id)]
        jobs.insert(db, found.jobs)
        found.wakes = insert_new(db, queue, found.wakes)

    # First, since a wake that is due goes out at once.
    if found.bound and not await queue.bind(found.bound, only_first=True):
        found.bound = None
    await queue.change(store)
    return found


def read_target(root: Path) -> Destination | None:
    """Return the chat that version 1.0 had bound, under Hermes's session key."""
    with suppress(HestiaError, ValueError, TypeError, KeyError):
        old = json.loads(read_text(root / PLUGIN_DATA / "target.json"))
        if old["session_key"]:
            return Destination(old["platform"] or "", old["session_key"], old.get("label") or "")
    return None


def insert_new(db: sqlite3.Connection, queue: Queue, wakes: list[Wake]) -> list[Wake]:
    """Queue the wakes that were never taken over before, and return them."""
    return [queue.insert(db, wake) for wake in wakes if _is_new(db, wake.id)]


def _is_new(db: sqlite3.Connection, key: str) -> bool:
    sql = "INSERT OR IGNORE INTO wake_state VALUES ('imported ' || ?, '')"
    return db.execute(sql, (key,)).rowcount > 0


def _read_home(root: Path, now: float, zone: tzinfo) -> Found:
    found = Found(wakes=[wake for name in QUEUE_FILES for wake in read_queue(root / name)])
    own, chat = _read_own(root / OWN_DATA / DATABASE_FILE, now, zone)
    found.wakes += own
    if chat := chat or read_target(root):
        direct = _DIRECT_CHAT.fullmatch(str(chat.chat))
        found.bound = direct and Destination(direct[1], direct[2], chat.label)
        if not direct:
            found.losses.append(f"The bound chat, {chat}, is left out. Type /wakes here in one.")
    document = _load(root / JOBS_FILE)
    items = document.get("jobs") if isinstance(document, dict) else document or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise WakeError(f"{root / JOBS_FILE} holds no list of jobs. Mend it, or move it away.")
    for item in items:
        name = str(item.get("name") or item.get("id") or "a job")[:80]
        try:
            job, changes = _job(item, now, zone)
        except WakeError as err:
            found.losses.append(f"{name}: left out. {err}")
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            found.losses.append(f"{name}: left out. Its entry cannot be read.")
        else:
            found.jobs.append(job)
            found.losses += (f"{name}: {change}" for change in changes)
    return found


def _read_own(path: Path, now: float, zone: tzinfo) -> tuple[list[Wake], Destination | None]:
    """Return the queue of Hestia's `wake` plugin, and its bound chat. A gateway may be running."""
    if not path.exists():
        return [], None
    try:
        with read_only(path) as db:
            rows = db.execute(_OWN_WAKES).fetchall()
            bound = db.execute("SELECT value FROM wake_state WHERE name = 'bound'").fetchone()
        queued = [(Wake.from_json(data), offered) for data, offered in rows]
        chat = bound and Destination.from_data(json.loads(bound[0]))
    except (sqlite3.Error, KeyError, TypeError, ValueError) as err:
        raise WakeError(f"Cannot read {path}: {err}. Mend it, or move it away.") from err
    wakes = []
    for wake, offered in queued:
        at: float | None = wake.at
        if wake.started and not offered:
            # Its turn began, though the gateway stopped before it could note that.
            at = wake.repeat.after(now, zone) if wake.repeat else None
        if at is not None:
            wakes.append(replace(wake.afresh(), at=at, destination=None))
    return wakes, chat


def _load(path: Path) -> Any:
    text = read_text(path)
    try:
        return json.loads(text) if text.strip() else None
    except (ValueError, RecursionError) as err:
        raise WakeError(f"{path} is not valid JSON ({err}). Mend it, or move it away.") from err


def _id(item: Mapping[str, Any]) -> str:
    """Return an id that is the same each time, so that nothing is taken over twice."""
    given = str(item.get("id") or hashlib.sha256(json.dumps(item).encode()).hexdigest()[:12])
    return given.encode().decode()  # Half of a surrogate pair raises here, and not in SQLite.


def _wake(item: Mapping[str, Any]) -> Wake:
    at, note = float(item["at"]), item["note"]
    if not isinstance(note, str) or not 0 <= at < NEVER:
        raise ValueError("not a wake")
    # A job's report was stored with its whole prompt around it.
    kind = {"note": Kind.NOTE, "test": Kind.TEST}.get(item.get("kind", ""), Kind.PROMPT)
    return Wake(
        kind,
        at,
        note,
        title=str(item.get("title") or ""),
        doubted=kind is Kind.PROMPT,
        id=_id(item),
        created=float(item.get("created") or 0),
    )


def _job(item: Mapping[str, Any], now: float, zone: tzinfo) -> tuple[Job, list[str]]:
    if item.get("script") or item.get("no_agent"):
        raise WakeError("It runs a script, which Hestia's jobs cannot.")
    if item.get("state") == "completed":
        raise WakeError("It has had all its runs.")
    changes = [f"its {key} setting is not used." for key in _UNUSED if item.get(key)]
    skills = item.get("skills") or filter(None, [item.get("skill")])
    asked = [f"Use the skill {skill}." for skill in skills] + [item.get("prompt") or ""]
    repeat, paused = item.get("repeat") or {}, item.get("state") == "paused"
    schedule = _schedule(item, now, zone)
    job = Job(
        "\n".join(asked).strip(),
        schedule,
        str(item.get("name") or ""),
        ",".join(_target(each, item, changes) for each in _listed(item.get("deliver") or LOCAL)),
        paused=paused or not item.get("enabled", True),
        times=int(repeat["times"]) if repeat.get("times") else None,
        id=_id(item),
        runs=int(repeat.get("completed") or 0),
        # One that was missed still runs, once and marked as late.
        next_run_at=None if schedule.repeats else schedule.start,
    )
    return job, changes


def _schedule(item: Mapping[str, Any], now: float, zone: tzinfo) -> Schedule:
    given = item["schedule"]
    if given["kind"] == "cron":
        return from_cron(given["expr"], now, zone)
    if given["kind"] == "once":
        return Schedule(_moment(given["run_at"], zone))
    every_s = float(given["minutes"]) * 60
    if not math.isfinite(every_s) or not MIN_INTERVAL_S <= every_s < NEVER:
        raise ValueError("not an interval")
    start = _moment(item["next_run_at"], zone) if item.get("next_run_at") else now + every_s
    return Schedule(start, every_s)


def _moment(text: str, zone: tzinfo) -> float:
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or zone).timestamp()


def _listed(deliver: Any) -> list[str]:
    return [part.strip() for part in (deliver.split(",") if isinstance(deliver, str) else deliver)]


def _target(target: str, item: Mapping[str, Any], changes: list[str]) -> str:
    if target == "origin":
        origin = item.get("origin") or {}
        target = f"{origin['platform']}:{origin['chat_id']}" if origin.get("chat_id") else BOUND
    if target.startswith("wake_agent:"):
        return WAKE_AGENT
    if target == "homeassistant:ha_events":
        return NOTIFICATION
    try:
        check_target(target)
    except WakeError:
        changes.append(f"it delivers to the bound chat, since Hestia cannot reach {target[:80]}.")
        return BOUND
    return target
