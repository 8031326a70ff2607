"""What Hestia would make of a sentence with no model: the plan, without its step."""

from dataclasses import fields, is_dataclass, replace

from hestia.agent.languages import is_held_back
from hestia.agent.understanding import Understanding
from hestia.errors import ConfigError, RefusedError
from hestia.features.base import Result, Shown, Situation, Step
from hestia.home.house import Area, House
from hestia.home.policy import ConfirmationNeededError
from hestia.origin import Origin
from hestia.reflex.meaning import Target
from hestia.reflex.questions import Question


async def explain_sentence(
    text: str, understanding: Understanding, origin: Origin, room: str | None
) -> Shown:
    """Return labelled lines about one sentence. Nothing is changed, and nothing is stored."""
    house = await understanding.situation(origin).home.ready()
    view = understanding.situation(replace(origin, area_id=_area(room, house).id if room else None))
    _, choice = await understanding.choose(text, view)
    parts = {"meaning": _shown(choice.meaning)} if choice.meaning else {}
    match outcome := choice.outcome:
        case Step():
            return {**outcome.shows, **parts, **await _policy(outcome, view)}
        case Result(asks=None):
            return {"reading": "something to answer", **parts, "reply": outcome.text}
        case Result(asks=asks) if asks:
            shows = asks.then(True).shows
            return {**shows, **parts, "asks": asks.question.text, "policy": "would ask first"}
        case Question():
            return {"reading": "unclear", **parts, "asks": outcome.text}
    if getattr(outcome, "sure", False):
        return {"reading": "something that cannot be done", "because": str(outcome)}
    then = "It goes to the model, if there is one."
    if is_held_back(text, understanding.languages(text, view)):
        then += " A change that the model proposes needs a yes."
    return {"reading": "not an everyday command", "because": str(outcome), "then": then}


async def _policy(step: Step, view: Situation) -> Shown:
    if not step.actions:
        return {}
    try:
        await view.home.review(step.actions, view.origin, step.basis)
    except ConfirmationNeededError:
        return {"policy": "would ask first"}
    except RefusedError as err:
        return {"policy": f"would refuse: {err}"}
    return {"policy": "would run at once"}


def _area(name: str, house: House) -> Area:
    for area in house.areas.values():
        if name.lower() in (text.lower() for text in (area.id, area.name, *area.aliases)):
            return area
    names = sorted(area.name for area in house.areas.values())
    raise ConfigError(f"There is no room {name!r}. Choose from: {', '.join(names[:30])}.")


def _shown(value: object) -> str:
    """Return a meaning with only the parts that were said."""
    if isinstance(value, Target):
        return repr(" ".join(value.names or value.words or value.kinds))
    if isinstance(value, tuple | frozenset):
        return " ".join(map(_shown, value))
    if not is_dataclass(value):
        return f"{value:g}" if isinstance(value, float) else str(value)
    given = ((each.name, getattr(value, each.name)) for each in fields(value))
    parts = (f"{name}: {_shown(part)}" for name, part in given if part)
    return f"{type(value).__name__}({', '.join(parts)})"
