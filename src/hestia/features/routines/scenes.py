"""Save a room's state as a scene in Home Assistant."""

from typing import Any

from hestia.features.base import Planned, Result, Situation, UnfitError, confirm
from hestia.features.config_steps import config_step, config_undo, reachable
from hestia.features.routines.file import MAX_NAME_CHARS
from hestia.home.config_files import is_own, mirrored, own_id
from hestia.home.house import NO_READING, Area, State
from hestia.reflex.meaning import Intent
from hestia.reflex.questions import Option, Wants
from hestia.reflex.words import capitalised, keys, name_terms

_KEPT = {
    "light": ("brightness", "color_mode"),
    "cover": ("current_position", "current_tilt_position"),
    "fan": ("percentage", "preset_mode", "oscillating"),
    "switch": (),
}


async def describe_scene(intent: Intent, view: Situation) -> Result:
    """Name what a scene sets. Home Assistant does not tell how."""
    named = view.index.by_name.get(keys(name_terms(dict(intent.slots)["name"])), ())
    for scene in (view.state(key) for key in named if key.startswith("scene.")):
        if ids := [key for key in scene.members if key in view.index.names]:
            names = view.phrases.join(view.named(ids))
            text = view.phrases.say("scenes.sets", name=scene.name, names=names)
            return Result(text, (scene.entity_id,))
    raise UnfitError


async def plan_scene(intent: Intent, view: Situation) -> Planned:
    """Plan a scene of a room's lights, blinds and fans. It replaces only one of Hestia's own."""
    slots, say = dict(intent.slots), view.phrases.say
    require_person(view)
    file, room = await reachable("scene", view), _room(slots.get("room"), view)
    name = capitalised(checked(slots.get("name") or view.ask(Wants.WORDS, say("scenes.ask")), view))
    house = await view.home.current()
    if not (entities := {each.entity_id: _setting(each) for each in _devices(room, view)}):
        raise UnfitError("the room is empty", say("scenes.empty", room=room.name), sure=True)
    scenes = (each for each in house.states.values() if each.domain == "scene" and each.available)
    rival = next((s for s in scenes if keys(name_terms(s.name)) == keys(name_terms(name))), None)
    rival_id = rival and str(rival.attributes.get("id"))
    if rival_id and not is_own(rival_id):
        raise UnfitError("the name is taken", say("scenes.taken", name=name), sure=True)
    body = {"name": name, "entities": entities}

    async def add(item: Any) -> str:
        entity_id = await file.add(item)
        exposure = {"assistants": ["conversation"], "should_expose": True}
        await view.home.query("homeassistant/expose_entity", entity_ids=[entity_id], **exposure)
        await mirrored(view.home, lambda house: house.entries[entity_id].exposed)
        return entity_id

    async def save() -> Result:
        old = await file.remove(rival_id) if rival_id else None

        async def take_back() -> Result:
            await file.remove(own_id(body))
            if old:
                await add(old)
            return Result(say("scenes.restored" if old else "scenes.removed", name=name))

        text = say("scenes.saved", name=name, **view.subject(list(entities), 4))
        return Result(text, (await add(body),), undo=config_undo(take_back))

    step = config_step(save, view, {"reading": f"a scene {name!r}", "holds": list(entities)})
    return confirm(say("scenes.ask_replace", name=name), step) if rival else step


def require_person(view: Situation) -> None:
    """Decline for a job, and for a person who may do nothing sensitive."""
    if not view.origin.present or view.deferred or view.policy.barred(view.origin):
        raise UnfitError("not allowed", view.phrases.say("config_files.not_allowed"), sure=True)


def checked(said: str, view: Situation) -> str:
    """Return a name without its quotation marks, or decline it."""
    name = " ".join(said.split()).strip("\"“”'‘’,.! ")
    if not (name_terms(name) and len(name) <= MAX_NAME_CHARS and name.isprintable()):
        raise UnfitError("it is no name", view.phrases.say("config_files.bad_name"), sure=True)
    return name


def _room(named: str | None, view: Situation) -> Area:
    index, areas = view.index, view.house.areas
    if named is not None:
        ids = sorted(index.places.get(keys(name_terms(named)), ()))
    elif view.room:
        return view.room
    else:
        ids = sorted({index.area[key] for key in view.subjects if key in index.area} or areas)
    if not ids:
        raise UnfitError
    options = [Option(key, areas[key].name, areas[key].aliases) for key in ids]
    return areas[view.pick(options)]


def _devices(room: Area, view: Situation) -> list[State]:
    """Return what sets a room's mood. Of its switches, that is only those of lamps."""
    index = view.index
    fitting = index.selected("light", "cover", "fan") | index.of_kind("light", 0)
    ids = view.without_doors(sorted(fitting & index.inside({room.id})))
    return [
        state
        for state in map(view.state, filter(view.stands_for_itself, ids))
        if state.domain in _KEPT and state.state not in NO_READING
        if not view.house.entries[state.entity_id].secondary
        if view.policy.can_reach(view.house, state.entity_id)
    ]


def _setting(state: State) -> dict[str, Any]:
    mode = state.attributes.get("color_mode")
    colour = "color_temp_kelvin" if mode == "color_temp" else f"{mode}_color"
    names = (*_KEPT[state.domain], colour) if state.state != "off" else ()
    values = {name: state.attributes.get(name) for name in names}
    settled = {"opening": "open", "closing": "closed"}.get(state.state, state.state)
    return {"state": settled, **{name: v for name, v in values.items() if v is not None}}
