"""Find the camera that looks at a place."""

from collections.abc import Set

from hestia.reflex.lexicon import data
from hestia.reflex.view import View
from hestia.reflex.words import keys, name_terms


def find_cameras(place: str, view: View) -> tuple[str, ...]:
    """Return the cameras that have each word in their name or their room's. With no words, all."""
    index = view.index

    def called(word: str) -> Set[str]:
        return {*index.with_word(word), *index.inside(index.areas_with_word(word))}

    found = {*index.selected("camera")}
    for word in keys(name_terms(place)):
        if word not in data("cameras.generic"):
            alike = map(called, data("cameras.alike").get(word, ()))
            found = found & called(word) or found & set().union(*alike)
    return tuple(sorted(found))


def cameras_near(entity_ids: tuple[str, ...], view: View) -> tuple[str, ...]:
    """Return the cameras on the same device as some entities, or else in their room, or all."""
    ids = find_cameras("", view)
    for place_of in (view.house.device_of, view.house.area_of):
        places = [place for key in entity_ids if (place := place_of(key))]
        if near := tuple(key for key in ids if place_of(key) in places):
            return near
    return ids


def names_a_door(place: str) -> bool:
    """Return whether a place is one at which a visitor would stand."""
    return any(word in data("cameras.doors") for word in keys(name_terms(place)))


def has_hidden_camera(view: View) -> bool:
    """Return whether there are cameras and none is exposed, which is how Home Assistant starts."""
    cameras = (key for key in view.house.states if key.startswith("camera."))
    return not view.index.selected("camera") and not all(map(view.policy.excludes, cameras))
