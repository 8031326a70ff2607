"""Have what is playing reach more rooms, leave one, or move to another."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hestia.features.acting import act
from hestia.features.base import Planned, Result, Situation, Step, UnfitError
from hestia.features.media.players import (
    MUSIC_ASSISTANT,
    is_for_music,
    is_music_assistant,
    is_wide,
    members_of,
    players_for,
)
from hestia.home.actions import Action, Basis
from hestia.home.receipts import Report
from hestia.reflex.devices.calls import call, merged
from hestia.reflex.devices.features import Player
from hestia.reflex.devices.player import silencing
from hestia.reflex.meaning import Target
from hestia.reflex.resolve.choosing import one_of


def spread(target: Target, view: Situation) -> tuple[str, ...]:
    """Return the speakers of "everywhere" or of a floor. A room or a name has none to add."""
    ids = players_for(target, view) if is_wide(target, view) else ()
    return tuple(key for key in ids if is_for_music(key, view))


def joinable(leader: str, ids: Sequence[str], view: Situation) -> tuple[tuple[str, ...], list[str]]:
    """Return the players that can join another, and a sentence on any room that is left out."""
    area = view.index.area.get
    others = tuple(key for key in ids if key != leader and _can_group(leader, key, view))
    reached = {area(key, key) for key in (leader, *others)}
    left = [key for key in ids if area(key, key) not in reached]
    return others, [view.phrases.say("media.left_out", **view.subject(left))] if left else []


def _can_group(first: str, second: str, view: Situation) -> bool:
    alike = view.house.entries[first].platform == view.house.entries[second].platform
    return alike and all(view.state(key).supports(Player.GROUPING) for key in (first, second))


def _leader(view: Situation, besides: Sequence[str]) -> str:
    """Return the player whose music "this" is."""
    ids = sorted(view.index.selected("media_player"))
    playing = [key for key in ids if view.state(key).state == "playing"]
    playing = [key for key in playing if key not in besides] or playing
    if not playing:
        raise UnfitError(
            "nothing is playing", view.phrases.say("answers.nothing_playing"), sure=True
        )
    meant = [key for key in playing if key in view.subjects] or view.in_room(playing) or playing
    meant = [key for key in meant if is_music_assistant(key, view)] or meant
    leaders = {members_of(key, view)[0] for key in meant} & set(playing)
    return one_of(tuple(sorted(leaders or meant)), view)


def _receiver(leader: str, target: Target, view: Situation) -> str:
    """Return the one player in a place that suits a leader best."""
    ids = players_for(target, view)
    platform = view.house.entries[leader].platform
    ids = tuple(key for key in ids if view.house.entries[key].platform == platform) or ids
    return one_of(tuple(key for key in ids if is_for_music(key, view)) or ids, view)


def _join(target: Target, view: Situation) -> Planned:
    wide = spread(target, view)
    leader = _leader(view, () if wide else players_for(target, view))
    ids = wide or (_receiver(leader, target, view),)
    others, left_out = joinable(leader, ids, view)
    if ids == (leader,):
        return Result(view.phrases.say("deeds.play.already", **view.subject(ids)), ids)
    if not others:
        names = view.phrases.join(view.named([*dict.fromkeys((leader, *ids))]))
        raise UnfitError(
            "they cannot be grouped", view.phrases.say("cannot_join", names=names), sure=True
        )
    # Some players take the list for the whole group, and would drop whoever is not in it.
    members = [key for key in dict.fromkeys((*members_of(leader, view), *others)) if key != leader]

    def tell(reports: Sequence[Report]) -> str | None:
        text = view.phrases.say("joined", names=view.subject((leader, *members), 4)["names"])
        return " ".join((text, *left_out)) if reports[0].receipts[0].status.done else None

    return act(
        view, [call(view.state(leader), "join", group_members=members)], Basis.STATED, tell=tell
    )


def _leave(target: Target, view: Situation) -> Planned:
    """Take some players out of their group. If that is all of it, its leader plays on."""
    ids = [key for key in players_for(target, view) if len(members_of(key, view)) > 1]
    leaders = {members_of(key, view)[0] for key in ids if {*members_of(key, view)} <= {*ids}}
    if not (leaving := [call(view.state(key), "unjoin") for key in ids if key not in leaders]):
        return Result(view.phrases.say("media.not_grouped"))
    return act(view, merged(leaving), Basis.STATED)


def _move(target: Target, view: Situation) -> Planned:
    if target.everything:
        return _join(target, view)
    source = _leader(view, players_for(target, view))
    return _moving(source, _receiver(source, target, view), view)


def _moving(source: str, goal: str, view: Situation) -> Planned:
    """Start the music in its new place, and only if that has worked end it in the old."""
    old, new, say = view.state(source), view.state(goal), view.phrases.say
    content = {
        name: old.attributes.get(name) for name in ("media_content_id", "media_content_type")
    }
    alike = view.house.entries[source].platform == view.house.entries[goal].platform
    end: Action | None = None
    if source == goal:
        return Result(say("deeds.play.already", **view.subject([goal])), (goal,))
    if alike and is_music_assistant(source, view):
        start = Action(
            MUSIC_ASSISTANT, "transfer_queue", (goal,), {"source_player": source, "auto_play": True}
        )
    elif _can_group(source, goal, view):
        start, end = call(old, "join", group_members=[goal]), call(old, "unjoin")
    elif alike and all(content.values()) and new.supports(Player.PLAY_MEDIA):
        start, end = call(new, "play_media", **content), silencing(old)
    else:
        reply = say("media.cannot_move", source=view.named([source])[0], goal=view.named([goal])[0])
        raise UnfitError("the music cannot be moved", reply, sure=True)

    async def back(later: Situation) -> Planned:
        return _moving(goal, source, later)

    async def finish(started: Result) -> Result:
        ended = await act(view, [end], Basis.STATED).run() if end else Result()
        reports = (*started.reports, *ended.reports)
        if not all(report.ok for report in ended.reports):
            return replace(ended, reports=reports)
        plays = (await view.home.current()).states[goal].state in ("playing", "buffering")
        text = say("media.moved" if plays else "not_confirmed", **view.subject([goal]))
        return Result(text, (goal,), reports=reports, undo=back)

    step: Step = act(view, [start], Basis.STATED, finish=finish)
    return replace(step, actions=(start, end) if end else (start,))


PLANS: dict[str, Callable[[Target, Situation], Planned]] = {
    "join": _join,
    "leave": _leave,
    "move": _move,
}
