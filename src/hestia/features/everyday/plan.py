"""The time, the date, small talk and undo."""

from hestia.features.acting import NO_REPLY
from hestia.features.base import Feature, Planned, Result, Situation, UnfitError
from hestia.features.everyday.weather import plan_weather
from hestia.reflex.meaning import Intent, Undo, Weather
from hestia.replies.native import native_reply


async def plan_undo(undo: Undo, view: Situation) -> Planned:
    """Take back the speaker's last change, whichever feature made it."""
    if undo.only_new and not view.context.made:
        raise UnfitError
    if view.undo is None:
        raise UnfitError("there is nothing that can be undone", view.phrases.say("nothing_to_undo"))
    return await view.undo(view)


async def plan_clock(intent: Intent, view: Situation) -> Result:
    """Tell the time or the date, in the house's time zone."""
    now = view.now
    if view.link is None or view.link.last_house is None:
        raise UnfitError  # The house has not said which time zone that is.
    slots = {"time": view.times.clock(now), **view.times.date_slots(now)}
    own = view.phrases.say(f"everyday.{intent.name}", **slots)
    if text := native_reply(view, time=now.time(), date=now.date()) if view.native else own:
        return Result(text)
    raise UnfitError("the language has no reply for it")


async def plan_courtesy(intent: Intent, view: Situation) -> Result:
    """Answer "thanks" and "never mind". "It" keeps its meaning."""
    text = view.phrases.say("welcome" if intent.name == "thanks" else "never_mind")
    return Result(native_reply(view) or text, view.subjects, view.context.things)


async def plan_hush(_: Intent, view: Situation) -> Result:
    """Take "stop" in silence, if it has cut Hestia's own answer short."""
    if not view.speaking:
        raise UnfitError
    return Result(NO_REPLY, view.subjects, view.context.things)


FEATURE = Feature(
    {
        Undo: plan_undo,
        Weather: plan_weather,
        "time": plan_clock,
        "date": plan_clock,
        "thanks": plan_courtesy,
        "never_mind": plan_courtesy,
        "hush": plan_hush,
    }
)
