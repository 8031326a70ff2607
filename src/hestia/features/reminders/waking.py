"""Find where a wake is to be heard, and the music and light with which an alarm wakes."""

from dataclasses import replace

from hestia.features.base import Situation, Step, UnfitError
from hestia.features.reminders.steps import Plans
from hestia.features.routes import to_calls
from hestia.home.actions import Action, Basis, targets_of
from hestia.reflex.meaning import Control, Meaning, Order, Target, Targets, Value, Waking
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.resolve.errands import find_satellites
from hestia.wake.errors import WakeError
from hestia.wake.people import reach
from hestia.wake.wakes import DAWN_S, SATELLITE, Call, Destination

_FULL = Order("set", "brightness", Value(100, "%"), kind="light")


def destination_for(how: Waking, plans: Plans) -> Destination | None:
    """Return the satellite or the phone that was named, if one was."""
    view = plans.view
    if how.on_phone:
        if not (ways := reach(plans.routes.people.who(view.origin))):
            raise WakeError(plans.say("alarms.no_phone"))
        return ways[0]
    if how.place is None or how.place.here:
        return plans.asker.here if how.place else None
    if not (ids := find_satellites(how.place, view)):
        raise WakeError(plans.say("alarms.no_satellite"))
    key = ids[0] if len({view.house.area_of(each) for each in ids}) == 1 else one_of(ids, view)
    return Destination(SATELLITE, key, view.state(key).name)


async def calls_for(
    how: Waking, place: Destination | None, plans: Plans
) -> tuple[tuple[Call, ...], list[str]]:
    """Return an alarm's calls in the room where it rings, and a sentence on each."""
    room = (place and plans.view.house.area_of(place.chat)) or plans.view.room
    view = replace(plans.view, room=room, deferred=True)
    actions: list[Action] = []
    remarks = []
    if how.light is not None:
        own = Target(kinds=("light",), rooms=(room.name,) if room else ())
        found = await _actions(
            Control(_FULL, Targets((how.light if how.light.words else own,))), view
        )
        found = [each for each in found if each.domain == "light"]
        who = view.subject(targets_of(found)) if found else {}
        key = "alarms.with_light" if found else "alarms.no_light"
        remarks.append(plans.say(key, **who, length=view.times.duration(DAWN_S)))
        actions += found
    if how.music:
        player = Target(rooms=(room.name,)) if room else Target()
        found = await _actions(replace(how.music, player=player), view)
        who = view.subject(found[0].entity_ids) if found else {}
        key = "alarms.with_music" if found else "alarms.no_music"
        remarks.append(
            plans.say(key, **who, music=how.music.media or view.phrases.part("alarms.music"))
        )
        actions += found
    return to_calls(actions), remarks


async def _actions(meaning: Meaning, view: Situation) -> list[Action]:
    try:
        step = await view.plan(meaning)
    except UnfitError:
        return []
    return list(step.actions) if isinstance(step, Step) and step.basis is not Basis.DOUBTED else []
