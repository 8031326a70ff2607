"""Say who is at the door or what a camera shows, and keep a camera private."""

from dataclasses import replace
from functools import partial

from hestia.features.base import Feature, Result, Situation, Step, UnfitError, confirm
from hestia.features.cameras.service import CameraError, Cameras, NotAllowedError
from hestia.reflex.meaning import Intent
from hestia.reflex.resolve.cameras import find_cameras, has_hidden_camera, names_a_door
from hestia.reflex.resolve.choosing import one_of

_QUESTION = "Describe what is in the picture, and first any people."


def feature(cameras: Cameras) -> Feature:
    """Return the plans."""
    look = partial(_plan_look, cameras)
    private = partial(_plan_private, cameras)
    return Feature({"visitor": look, "look": look, "private_camera": private})


async def _plan_look(cameras: Cameras, intent: Intent, view: Situation) -> Step:
    place = dict(intent.slots).get("place", "")
    if intent.name == "visitor" and not names_a_door(place):
        raise UnfitError  # "Who is at the office?" is about people.
    camera = one_of(_found(place, view), view)

    async def look() -> Result:
        try:
            text = await cameras.look(view.origin, camera, _QUESTION)
        except NotAllowedError as err:
            return confirm(str(err), Step(allow_and_look))
        except CameraError as err:
            return Result(str(err), (camera,))
        return Result(text, (camera,), outside=True)

    async def allow_and_look() -> Result:
        await cameras.allow(view.origin, camera)
        result = await look()
        return replace(result, undo=partial(_private, cameras, (camera,)))

    return Step(look, {"reading": "a look through a camera", "reads": [camera]}, reads=True)


async def _plan_private(cameras: Cameras, intent: Intent, view: Situation) -> Step:
    return await _private(cameras, _found(dict(intent.slots).get("place", ""), view), view)


async def _private(cameras: Cameras, ids: tuple[str, ...], view: Situation) -> Step:
    async def run() -> Result:
        await cameras.keep_private(ids)
        return Result(view.phrases.say("cameras.kept", names=view.phrases.join(view.named(ids))))

    return Step(run, {"reading": "a request to keep pictures at home", "cameras": [*ids]})


def _found(place: str, view: Situation) -> tuple[str, ...]:
    if ids := find_cameras(place, view):
        return ids
    if has_hidden_camera(view):
        raise UnfitError("no camera is exposed", view.phrases.say("cameras.hidden"), sure=True)
    raise UnfitError
