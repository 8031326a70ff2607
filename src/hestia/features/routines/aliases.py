"""Give a device another name, as an alias in Home Assistant."""

from hestia.features.base import Planned, Result, Situation, UnfitError, confirm
from hestia.features.config_steps import config_step, config_undo
from hestia.features.routines.scenes import checked, require_person
from hestia.home.config_files import mirrored
from hestia.home.sensitivity import guards_the_house
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.index import kinds
from hestia.reflex.meaning import Intent
from hestia.reflex.questions import Option
from hestia.reflex.resolve.matching import Match, match
from hestia.reflex.words import keys, name_terms, read_sentence


async def plan_alias(intent: Intent, view: Situation) -> Planned:
    """Plan one more name for the device that was named, or last spoken of."""
    slots, say, house = dict(intent.slots), view.phrases.say, view.house
    name = checked(slots["name"], view)
    wanted = keys(name_terms(name))
    key = _meant(slots.get("thing"), wanted[-1], view)
    require_person(view)
    words = {"name": name, "device": view.named([key])[0]}
    if key in (namesakes := view.index.by_name.get(wanted, [])):
        return Result(say("aliases.already", **words), (key,))
    if not house.info.admin:
        raise UnfitError("no rights", say("config_files.no_rights"), sure=True)
    if not house.entries[key].registered:
        raise UnfitError("it has no unique id", say("aliases.unregistered", **words), sure=True)
    # A name decides what a sentence unlocks.
    if guards_the_house(house, key) and not view.origin.manages_all:
        raise UnfitError("it guards the house", say("config_files.needs_admin"), sure=True)

    async def change(*, add: bool) -> None:
        # As it is now, with the null that stands for the entity's own name.
        old = (await view.home.query("config/entity_registry/get", entity_id=key))["aliases"]
        aliases = [each for each in old if each != name] + [name] * add
        await view.home.query("config/entity_registry/update", entity_id=key, aliases=aliases)
        await mirrored(view.home, lambda house: (name in house.entries[key].aliases) == add)

    async def take_back() -> Result:
        await change(add=False)
        return Result(say("aliases.removed", **words), (key,))

    async def run() -> Result:
        await change(add=True)
        return Result(say("aliases.added", **words), (key,), undo=config_undo(take_back))

    step = config_step(run, view, {"reading": f"an alias {name!r}", "for": key})
    if namesakes:
        return confirm(say("aliases.ask_shared", other=view.named(namesakes)[0], **words), step)
    # "Call this number" is no name for a lamp.
    return (
        step if wanted[-1] in view.index.vocabulary else confirm(say("aliases.ask", **words), step)
    )


def _meant(thing: str | None, kind: str, view: Situation) -> str:
    index = view.index
    if thing is None:
        alike = sorted(index.of_kind(kind, 1)) if kind in kinds() else []
        ids = view.subjects or view.in_room(alike)
    else:
        found = match(read_noun(read_sentence(thing).words, index), index, lambda _: True)
        ids = (view.in_room(found.ids) or found.ids) if isinstance(found, Match) else ()
    if not (ids := tuple(key for key in ids if not key.startswith("person."))):
        raise UnfitError("no device is meant", None if thing else view.phrases.say("aliases.which"))
    return view.pick([*map(Option, ids)])
