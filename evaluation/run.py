"""Play the cases of a part and collect the results."""

import re
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from evaluation import players
from evaluation.cases import Case, Suite, Turn
from evaluation.judge import Verdict, judge
from evaluation.stage import Stage, open_memory_stage, open_stage
from hestia.origin import HTTP, Origin

_PLACEHOLDER = re.compile(r"<(weekday|month|clock)(?:\+(\d))?>")


@dataclass(frozen=True, slots=True)
class Result:
    """How one case went. `said` ends at the first turn that was not right."""

    house: str
    category: str
    verdict: Verdict
    said: tuple[str, ...]
    reply: str
    reasons: tuple[str, ...]


async def evaluate(
    suites: Iterable[Suite],
    category: str | None = None,
    player: players.Player = players.hestia,
    *,
    in_memory: bool = False,
) -> list[Result]:
    """Score a player, with one Home Assistant at a time, or with the houses in memory."""
    results = []
    opened = open_memory_stage if in_memory else open_stage
    for suite in suites:
        async with opened(suite) as stage, player(stage) as answer:
            for name, cases in suite.cases.items():
                if category in (None, name):
                    results += [await play(stage, answer, name, case) for case in cases]
    return results


async def play(stage: Stage, answer: players.Answer, category: str, case: Case) -> Result:
    """Hold one conversation in a house that has just been reset."""
    area_id = stage.area_ids[case.room] if case.room else None
    origin = Origin(HTTP, chat=uuid.uuid4().hex, area_id=area_id, language=case.lang)
    before = await stage.reset(case.given)
    said = []
    for written in case.turns:
        turn = dated(written, stage.now())
        said.append(turn.say)
        reply = await answer(turn, origin)
        after = await stage.snapshot()
        judgement = judge(turn, before, after, reply)
        if judgement.verdict is not Verdict.RIGHT:
            break
        before = after
    return Result(
        stage.suite.name, category, judgement.verdict, tuple(said), reply, judgement.reasons
    )


def clock_forms(at: datetime) -> list[str]:
    """Return the ways to say a time: in digits, and as Spanish does, "8 menos cuarto"."""
    hour, minute = at.hour % 12 or 12, at.minute
    if minute > 30:
        spanish = f"{hour % 12 + 1} menos {'cuarto' if minute == 45 else 60 - minute}"
    else:
        spanish = f"{hour} " + {0: "de", 15: "y cuarto", 30: "y media"}.get(minute, f"y {minute}")
    noon = ["12 del"] if (at.hour, minute) == (12, 0) else []
    return [f"{at:%H:%M}", f"{hour}:{at:%M}", spanish, *noon]


def dated(turn: Turn, now: datetime) -> Turn:
    """Fill in `<weekday>`, `<weekday+2>`, `<month>` and `<clock>`."""

    def fill(match: re.Match[str]) -> str:
        if match[1] != "clock":
            day = now + timedelta(days=int(match[2] or 0))
            return day.strftime("%A" if match[1] == "weekday" else "%B")
        moments = (now, now + timedelta(minutes=1))  # The minute may turn before the reply.
        return "|".join(form for at in moments for form in clock_forms(at))

    reply = [_PLACEHOLDER.sub(fill, group) for group in turn.reply]
    return turn.model_copy(update={"say": _PLACEHOLDER.sub(fill, turn.say), "reply": reply})
