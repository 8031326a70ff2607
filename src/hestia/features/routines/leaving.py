"""Answer "good night" and "I'm leaving" in a house that has taught no routine for them."""

from dataclasses import replace

from hestia.features.acting import act, in_turn
from hestia.features.base import Planned, Result, Situation, Step, UnfitError
from hestia.home.actions import Action, Basis
from hestia.home.entrances import is_entrance
from hestia.home.house import NO_READING, OPENINGS, State
from hestia.reflex.devices.features import Cover, Player
from hestia.reflex.english.routines import occasion_of
from hestia.reflex.lexicon import data

_MAX_NAMED = 4
# For each domain: the states in which it is left, what that is called, and what puts it right.
_LEFT = {
    "lock": (("unlocked", "open", "jammed"), "unlocked", "lock"),
    "cover": (("open", "opening"), "open", "close_cover"),
    "binary_sensor": (("on",), "open", None),
    "light": (("on",), "on", "turn_off"),
    "media_player": (("on", "playing"), "on", "turn_off"),
    "fan": (("on",), "on", "turn_off"),
    "switch": (("on",), "on", None),  # One may be the freezer.
}


async def plan_leaving(occasion: str, view: Situation) -> Planned:
    """Run the house's own script or scene, or else say what is left, and offer to see to it."""
    for key in sorted(view.index.selected("script", "scene"), reverse=True):
        names = (view.state(key).name, *view.house.entries[key].aliases)
        if any(occasion_of(name) == occasion for name in names):
            return act(view, [Action(view.state(key).domain, "turn_on", (key,))], Basis.INFERRED)
    if occasion not in ("good_night", "leaving") or view.deferred or view.link is None:
        raise UnfitError
    await view.home.current()
    say, things = view.phrases.say, _things(occasion, view)
    left = [each for each in things if each.state in _LEFT[each.domain][0]]
    lines = [say(f"routines.farewell.{occasion}")]
    for kind in ("unlocked", "open", "on"):
        if ids := [each.entity_id for each in left if _LEFT[each.domain][1] == kind]:
            lines.append(say(f"routines.still.{kind}", **view.subject(ids, _MAX_NAMED)))
    guards = (each for each in things if _LEFT[each.domain][1] != "on")
    if silent := [each.entity_id for each in guards if each.state in NO_READING]:
        lines.append(say("answers.cannot_tell", **view.subject(silent, _MAX_NAMED)))
    elif not left:
        lines.append(say("routines.all_well"))
    remedies: dict[tuple[str, str], list[str]] = {}
    for each in left:
        if (service := _remedy(each)) and view.policy.can_reach(view.house, each.entity_id):
            remedies.setdefault((each.domain, service), []).append(each.entity_id)
    told = Result(" ".join(lines), tuple(key for ids in remedies.values() for key in ids))
    if not remedies or not view.origin.present:
        return told
    actions = [Action(*call, tuple(ids)) for call, ids in remedies.items()]
    offer = in_turn(told, act(view, actions, Basis.DOUBTED))
    assert isinstance(offer, Step)
    return replace(offer, shows={**offer.shows, "reply": told.text}, actions=())


def _things(occasion: str, view: Situation) -> list[State]:
    """Return what should not be left. Blinds may stay open, and at night a fan may run."""
    meant_on = set(view.index.settings).union(
        *map(view.index.with_word, data("routines.always_on"))
    )

    def counts(state: State) -> bool:
        key = state.entity_id
        if view.house.entries[key].secondary or not view.stands_for_itself(key):
            return False
        if state.domain == "cover":
            return is_entrance(view.house, key) or state.device_class == "window"
        if state.domain == "switch":
            return key not in meant_on and not is_entrance(view.house, key)
        if state.domain == "binary_sensor":
            return state.device_class in OPENINGS
        return state.domain != "fan" or occasion == "leaving"

    return list(filter(counts, map(view.state, sorted(view.index.selected(*_LEFT)))))


def _remedy(state: State) -> str | None:
    if state.domain == "media_player" and not state.supports(Player.TURN_OFF):
        return "media_pause" if state.supports(Player.PAUSE) and state.state == "playing" else None
    return (
        None
        if state.domain == "cover" and not state.supports(Cover.CLOSE)
        else _LEFT[state.domain][2]
    )
