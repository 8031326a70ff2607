"""A wake, and the place where it is to arrive."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import tzinfo
from enum import StrEnum
from typing import Any

from hestia.origin import Origin
from hestia.wake.schedules import Schedule

SATELLITE = "satellite"
"""The channel of voice satellites. A chat there is an `assist_satellite` entity."""
BELL = "bell"
"""The same satellites, ringing as they do for their own timers."""
NOTIFY = "homeassistant"
"""The channel of notify targets. With no chat, it means `HASS_HOME_CHANNEL`."""
NOTIFICATION = "notification"
"""The channel of Home Assistant's persistent notifications."""
CHAT_APPS = ("telegram", "discord", "slack")

MAX_TITLE_CHARS = 120
NEVER = 1e11
STALE_S = 300
"""How late an action may be and still run."""
DAWN_S = 900
DAWN_STEPS = 10


class Kind(StrEnum):
    """What happens when a wake is due."""

    NOTE = "note"
    """The agent reads it, and may stay silent."""
    TEST = "test"
    REPORT = "cron"
    """The agent reads a job's report."""
    FAILURE = "cron_failed"
    PROMPT = "legacy"
    """The agent reads a text that is a whole prompt already."""
    REQUEST = "request"
    """Its note is a question, which is asked again for its maker."""
    REMINDER = "reminder"
    """It is delivered as written, as are the three kinds below."""
    TIMER = "timer"
    ALARM = "alarm"
    """Its calls start the music or the light with which it wakes."""
    MESSAGE = "message"
    """With calls, it is a question, and a yes makes them."""
    ACTION = "action"
    """Its calls are made."""
    JOB = "job"
    """The job with the same id runs."""

    @property
    def for_agent(self) -> bool:
        """Return whether it takes a turn of the agent."""
        return self in (Kind.NOTE, Kind.TEST, Kind.REPORT, Kind.FAILURE, Kind.PROMPT, Kind.REQUEST)

    @property
    def rings(self) -> bool:
        """Return whether it sounds until it is stopped."""
        return self in (Kind.TIMER, Kind.ALARM)


@dataclass(frozen=True, slots=True)
class Destination:
    """A chat, a speaker or a phone. Two are equal if they are the same place."""

    channel: str
    chat: str = ""
    label: str = field(default="", compare=False)
    origin: Origin | None = field(default=None, compare=False)
    """Who spoke there. A turn that Hestia starts continues their conversation."""

    @property
    def key(self) -> str:
        """Return `channel:chat`."""
        return f"{self.channel}:{self.chat}"

    def __str__(self) -> str:
        return self.label or self.key.removesuffix(":")

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Destination":
        """Undo `dataclasses.asdict`."""
        return cls(**{**data, "origin": _origin(data.get("origin"))})


@dataclass(frozen=True, slots=True)
class Call:
    """A service call, as it is stored."""

    domain: str
    service: str
    entity_ids: tuple[str, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)


def new_id() -> str:
    """Return an id in Hermes's form."""
    return secrets.token_hex(6)


@dataclass(frozen=True, slots=True)
class Wake:
    """One thing that is due at one time. Times are seconds since the epoch."""

    kind: Kind
    at: float
    note: str = ""
    destination: Destination | None = None
    """Leave it out for the bound chat. The queue fills that in, and follows it when it moves."""
    title: str = ""
    origin: Origin | None = None
    """Who asked for it."""
    repeat: Schedule | None = None
    skipped: tuple[float, ...] = ()
    """The times of its series that are left out. With no series, the time of a paused wake."""
    paused_until: float = 0.0
    """The moment before which its series is silent. With `NEVER`, it is also due at that."""
    calls: tuple[Call, ...] = ()
    confirmed: bool = False
    """Whether a person agreed to its calls, which may then be sensitive."""
    ends: bool = False
    """Whether its calls end something that Hestia started, and so run however late."""
    obeys: bool = False
    """Whether its words are an order, which is not carried out once it is stale."""
    urgent: bool = False
    """Whether it passes quiet hours, and whatever else waits for the same place."""
    doubted: bool = False
    """Whether its note was written with outside text in view, and so may move no device.

    For an action: whether its yes may be out of date, and so counts only for shutting things.
    """
    person: str | None = None
    """The member of the household whom it is for."""
    camera: str = ""
    """The camera whose picture goes with it."""
    length_s: float = 0.0
    """How long a timer was set for, or how long an action is to last."""
    relative: bool = False
    """Whether it was asked for as a length of time, as in "in ten minutes"."""
    paused_s: float | None = None
    """What is left of a paused timer, which is due at `NEVER`."""
    follows: str | None = None
    """The wake that this one says again, unless somebody acknowledges it first."""
    rung: int = 0
    id: str = field(default_factory=new_id)
    created: float = 0.0
    started: bool = False
    """Whether work began that must not be done twice."""
    reply: str | None = None
    """What the agent made of it, kept so that another try at delivery needs no other turn."""
    sent_for: float | None = None
    """Its time, from just before it is sent. If it is still queued then, it may have arrived."""
    attempts: int = 0
    retry_at: float = 0.0
    error: str | None = None

    @property
    def heading(self) -> str:
        """Return its title, or else the start of its note, on one line."""
        return " ".join((self.title or self.note).split())[:MAX_TITLE_CHARS]

    @property
    def language(self) -> str | None:
        """Return the language in which it was asked for."""
        return self.origin.language if self.origin else None

    @property
    def outside(self) -> bool:
        """Return whether its text may be anybody's, and so must be read as data."""
        return self.doubted or self.kind in (Kind.REPORT, Kind.FAILURE)

    @property
    def personal(self) -> bool:
        """Return whether it holds a known person's own words."""
        known = self.origin is not None and bool(self.origin.user_id or self.origin.user_name)
        return known and self.kind in (Kind.REMINDER, Kind.NOTE, Kind.REQUEST)

    @property
    def paused(self) -> bool:
        """Return whether it waits to be resumed. Its `at` then means nothing."""
        return self.at >= NEVER

    @property
    def meant_for(self) -> float:
        """Return when it is due, or was until it was paused."""
        return self.skipped[0] if self.paused and self.skipped and not self.repeat else self.at

    def leaves_out(self, at: float) -> bool:
        """Return whether one of its times is skipped, or falls in a pause."""
        return at in self.skipped or at < self.paused_until

    @property
    def is_dawn(self) -> bool:
        """Return whether it is a step of the light that rises before an alarm."""
        return self.kind is Kind.ACTION and self.follows is not None

    def dawn(self) -> list["Wake"]:
        """Return the steps by which an alarm's light rises, to be full when it is due."""
        lit = [call for call in self.calls if call.domain == "light"] * (not self.paused)
        steps = []
        for n in range(DAWN_STEPS if lit else 0):
            data = {"brightness_pct": max(1, round(100 * (n / DAWN_STEPS) ** 2))}
            at = self.at - DAWN_S * (1 - n / DAWN_STEPS)
            calls = tuple(replace(call, data=data) for call in lit)
            steps.append(Wake(Kind.ACTION, at, calls=calls, origin=self.origin, follows=self.id))
        return steps

    @property
    def counts_down(self) -> bool:
        """Return whether it is due after a length of time, whatever the clock then says."""
        waits = self.relative or self.ends or (self.follows is not None and not self.is_dawn)
        return waits and not self.paused and not (self.repeat and self.repeat.repeats)

    def after(self, moment: float, zone: tzinfo) -> float | None:
        """Return the next time of its series, if it has one."""
        moment = max(moment, self.paused_until - 1)
        at = self.repeat.after(moment, zone) if self.repeat and self.paused_until < NEVER else None
        while self.repeat and at in self.skipped:
            at = self.repeat.after(at, zone)
        return at

    def afresh(self) -> "Wake":
        """Return it without the traces of any try at it."""
        return replace(
            self, attempts=0, retry_at=0.0, error=None, started=False, reply=None, sent_for=None
        )

    def without_question(self) -> "Wake":
        """Return an alert as it should read in a place that takes no answer."""
        if self.kind is not Kind.MESSAGE or not self.calls:
            return self
        fact, stop, _ = self.note.rpartition(". ")
        return replace(self, note=f"{fact}." if stop else self.note, calls=())

    def to_json(self) -> str:
        """Return the form in which it is stored."""
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Wake":
        """Undo `to_json`."""
        data = json.loads(text)
        parts = {
            "kind": Kind(data["kind"]),
            "destination": data["destination"] and Destination.from_data(data["destination"]),
            "origin": _origin(data["origin"]),
            "repeat": data["repeat"] and Schedule(**data["repeat"]),
            "skipped": tuple(data.get("skipped", ())),
            "calls": tuple(
                Call(**{**call, "entity_ids": tuple(call["entity_ids"])}) for call in data["calls"]
            ),
        }
        return cls(**{**data, **parts})


def _origin(data: Mapping[str, Any] | None) -> Origin | None:
    if data is None:
        return None
    return Origin(**{each.name: data[each.name] for each in fields(Origin) if each.name in data})
