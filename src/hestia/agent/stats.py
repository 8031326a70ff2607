"""Sum up the log of turns."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from typing import Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError

PERCENTILES = (50, 95, 99)


class _Timed(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    elapsed_ms: float
    prompt_tokens: int
    completion_tokens: int


class _Call(_Timed):
    model: str
    error: str | None


class _Entry(_Timed):
    ts: AwareDatetime
    used_model: bool
    understood: bool = True
    outcome: str
    first_text_ms: float | None
    calls: list[_Call]


@dataclass(slots=True)
class Tally:
    """Some turns, or the calls to one model."""

    count: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    times_ms: list[float] = field(default_factory=list)

    def add(self, timed: _Timed, error: str | None) -> None:
        """Count one more."""
        self.count += 1
        self.prompt_tokens += timed.prompt_tokens
        self.completion_tokens += timed.completion_tokens
        self.times_ms.append(timed.elapsed_ms)
        if error:
            self.errors[error] += 1

    def data(self) -> dict[str, Any]:
        """Return it as JSON."""
        return {
            "count": self.count,
            "latency_ms": _percentiles(self.times_ms),
            "prompt_tokens": self.prompt_tokens,
            "completion_tokens": self.completion_tokens,
            "errors": dict(self.errors),
        }

    def line(self) -> str:
        """Return it in words."""
        parts = [_latency(self.times_ms)]
        if self.prompt_tokens or self.completion_tokens:
            parts.append(f"{self.prompt_tokens:,} tokens in, {self.completion_tokens:,} out")
        if self.errors:
            kinds = ", ".join(f"{count} {kind}" for kind, count in self.errors.most_common())
            parts.append(f"errors: {kinds}")
        return "; ".join(parts)


@dataclass(slots=True)
class Stats:
    """What the log adds up to."""

    since: datetime | None = None
    without_model: Tally = field(default_factory=Tally)
    with_model: Tally = field(default_factory=Tally)
    not_understood: Tally = field(default_factory=Tally)
    """The turns that needed a model, and had none."""
    first_text_ms: list[float] = field(default_factory=list)
    models: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    @property
    def turns(self) -> int:
        """Return how many there were."""
        return self.without_model.count + self.with_model.count + self.not_understood.count

    def add(self, entry: _Entry) -> None:
        """Count one more turn."""
        self.since = self.since or entry.ts
        tally = self.with_model if entry.used_model else self.without_model
        tally = tally if entry.understood else self.not_understood
        tally.add(entry, None if entry.outcome == "completed" else entry.outcome)
        if entry.used_model and entry.first_text_ms is not None:
            self.first_text_ms.append(entry.first_text_ms)
        for call in entry.calls:
            self.models[call.model].add(call, call.error)

    def data(self) -> dict[str, Any]:
        """Return it as JSON."""
        return {
            "since": self.since and self.since.isoformat(),
            "turns": self.turns,
            "share_without_model": self.without_model.count / self.turns if self.turns else None,
            "without_model": self.without_model.data(),
            "with_model": self.with_model.data(),
            "not_understood": self.not_understood.data(),
            "first_text_ms": _percentiles(self.first_text_ms),
            "models": {name: tally.data() for name, tally in self.models.items()},
        }

    def text(self) -> str:
        """Return it in words."""
        if self.since is None:
            return "No turns have been logged yet."
        share = self.without_model.count / self.turns
        lines = [
            f"{_many(self.turns, 'turn')} since {self.since.astimezone():%Y-%m-%d %H:%M}. "
            f"{share:.0%} needed no model."
        ]
        kinds = {"Without a model": self.without_model, "With a model": self.with_model}
        kinds["Not understood"] = self.not_understood
        lines += (f"{k}: {_many(v.count, 'turn')}; {v.line()}" for k, v in kinds.items() if v.count)
        if self.first_text_ms:
            lines.append(f"A model's first words: {_latency(self.first_text_ms)}")
        lines += (f"- {k}: {_many(v.count, 'call')}; {v.line()}" for k, v in self.models.items())
        return "\n".join(lines)


def summarise(lines: Iterable[bytes]) -> Stats:
    """Add up a log's lines."""
    stats = Stats()
    for entry in _entries(lines):
        stats.add(entry)
    return stats


def summarise_days(lines: Iterable[bytes], zone: tzinfo | None) -> defaultdict[date, Stats]:
    """Add up a log's lines for each day."""
    days: defaultdict[date, Stats] = defaultdict(Stats)
    for entry in _entries(lines):
        days[entry.ts.astimezone(zone).date()].add(entry)
    return days


def _entries(lines: Iterable[bytes]) -> Iterator[_Entry]:
    for line in lines:
        with suppress(ValidationError):  # It is damaged.
            yield _Entry.model_validate_json(line)


def _percentiles(values: list[float]) -> dict[str, float]:
    ranked = sorted(values)
    return {f"p{p}": ranked[math.ceil(len(ranked) * p / 100) - 1] for p in PERCENTILES if ranked}


def _latency(values: list[float]) -> str:
    return ", ".join(
        f"{name} {ms:.0f} ms" if ms < 1000 else f"{name} {ms / 1000:.1f} s"
        for name, ms in _percentiles(values).items()
    )


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
