"""The time, the date, small talk and undo."""

from datetime import datetime

from hestia.features.acting import NO_REPLY
from hestia.features.base import Feature, Planned, Result, Situation, UnfitError
from hestia.features.everyday.almanac import now_at_home, plan_date, plan_sun, plan_time_in
from hestia.features.everyday.sums import plan_sum
from hestia.features.everyday.weather import plan_weather
from hestia.reflex.meaning import Intent, Undo, Weather
from hestia.reflex.meaning.everyday import DateOf, Sum, Sun, TimeIn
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
    now = now_at_home(view)
    if intent.name == "time_then":
        now = datetime.fromtimestamp(now.timestamp() + float(intent.slots[0][1]), now.tzinfo)
    slots = {"time": view.times.clock(now), **view.times.date_slots(now)}
    own = view.phrases.say(f"everyday.{intent.name}", **slots)
    if text := native_reply(view, time=now.time(), date=now.date()) if view.native else own:
        return Result(text)
    raise UnfitError("the language has no reply for it")


async def plan_courtesy(intent: Intent, view: Situation) -> Result:
    """Answer "thanks" and "never mind". "It" keeps its meaning."""
    if intent.name == "agreement" and "?" in view.said:
        raise UnfitError("the question has lapsed")  # "Okay" would sound as if it were done.
    text = view.phrases.say("welcome" if intent.name == "thanks" else "never_mind")
    return Result(native_reply(view) or text, view.subjects, view.context.things)


async def plan_hush(_: Intent, view: Situation) -> Result:
    """Take "stop" in silence, if it has cut Hestia's own answer short."""
    if not view.speaking:
        raise UnfitError
    return Result(NO_REPLY, view.subjects, view.context.things)


async def plan_repeat(_: Intent, view: Situation) -> Result:
    """Say the last reply again. It may have quoted a stranger."""
    text = (
        view.said if view.said not in ("", NO_REPLY) else view.phrases.say("greetings.nothing_said")
    )
    return Result(text, view.subjects, view.context.things, outside=bool(view.said))


FEATURE = Feature(
    {
        Undo: plan_undo,
        Weather: plan_weather,
        "time": plan_clock,
        "time_then": plan_clock,
        "date": plan_clock,
        "date_and_time": plan_clock,
        TimeIn: plan_time_in,
        DateOf: plan_date,
        Sun: plan_sun,
        Sum: plan_sum,
        "repeat": plan_repeat,
        "thanks": plan_courtesy,
        "never_mind": plan_courtesy,
        "small_talk": plan_courtesy,
        "agreement": plan_courtesy,
        "hush": plan_hush,
    }
)
