"""Send a call, and watch what its targets do."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from hestia.errors import CommandError
from hestia.home.actions import LIT_ONLY, Action
from hestia.home.entrances import is_entrance
from hestia.home.goals import Goal, goal_for, is_relative, scene_goal
from hestia.home.house import COMMANDS, House, State, as_number, domain_of
from hestia.home.link import Link, Live
from hestia.home.policy import Review
from hestia.home.receipts import Receipt, Report, Status
from hestia.home.scrub import scrub

SLOW_WAIT_S = 10
"""For locks and alarms, and for services that return data."""

_INTEGRATION = "hermes_conversation"
_SLOW_DOMAINS = ("lock", "alarm_control_panel")
_REJECTIONS = ("invalid_format", "not_found", "service_validation_error", "unauthorized")
_RUNNING = (("script", "on"), ("assist_satellite", "responding"))
"""The states of what is still busy with a call that has not returned."""
_RANK = {status: rank for rank, status in enumerate(Status)}


@dataclass(slots=True)
class _Target:
    """One entity under observation."""

    before: State
    goal: Goal | None
    now: State | None
    reached: State | None = None
    """The state in which it first met its goal. A momentary switch does not stay there."""
    members: list["_Target"] = field(default_factory=list)
    partial: bool = False
    """Whether the call is only for `members`, and not for the whole group."""

    def update(self, state: State | None) -> None:
        self.now = state
        if not self.reached and state and self.goal and self.goal.reached(state):
            self.reached = None if self.goal.reached(self.before) else state

    def leaves(self) -> Iterator["_Target"]:
        yield from self.members or (self,)

    def status(self, *, accepted: bool) -> Status:
        """Return the status if observation ended now."""
        if self.reached:
            return Status.CHANGED
        if self.now is None or not self.now.available:
            return Status.UNAVAILABLE
        if self.goal is None:
            running = (self.now.domain, self.now.state) in _RUNNING
            return (
                Status.SENT if accepted else Status.UNDER_WAY if running else Status.NOT_CONFIRMED
            )
        if self.goal.reached(self.now) and accepted:
            return Status.ALREADY if self.goal.complete else Status.SENT
        if self.goal.moving and self.goal.moving(self.now):
            return Status.UNDER_WAY
        return Status.NOT_CONFIRMED

    def settled(self, *, accepted: bool) -> bool:
        """Return whether more waiting is pointless."""
        status = self.status(accepted=accepted)
        state = self.now.state if self.now else ""
        if status is Status.UNDER_WAY:
            return self.goal is not None
        if status is Status.NOT_CONFIRMED:
            return state == "jammed" and self.before.state != "jammed"
        return True


async def perform(
    link: Link, live: Live, review: Review, wait_s: float, asker: Mapping[str, str | None]
) -> Report:
    """Send an allowed action once, and return when every target has settled or time is up."""
    action = review.action
    targets = [_target(live.house, action, entity_id) for entity_id in review.affected]
    watched: dict[str, list[_Target]] = {}
    for target in targets:
        for each in (target, *target.members):
            watched.setdefault(each.before.entity_id, []).append(each)
    leaves = [leaf for target in targets for leaf in target.leaves()]
    if review.responds or any(domain_of(key) in _SLOW_DOMAINS for key in watched):
        wait_s = max(wait_s, SLOW_WAIT_S)
    news = asyncio.Event()

    def on_change(old: State | None, new: State | None) -> None:
        state = new or old
        for target in watched.get(state.entity_id if state else "", ()):
            target.update(new)
            news.set()

    def wake(_: object) -> None:
        news.set()

    stop_listening = link.listen(on_change)
    due = [leaf.before.entity_id for leaf in leaves if not _spared(live.house, action, leaf)]
    partial = len(due) < len(leaves) or any(target.partial for target in targets)
    call = asyncio.create_task(_send(live, review, due if partial else None, asker))
    call.add_done_callback(wake)
    live.connection.reader.add_done_callback(wake)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(wait_s):
                while not live.connection.reader.done() and not _over(call, review, leaves):
                    await news.wait()
                    news.clear()
        return _report(review, targets, call, linked=not live.connection.reader.done())
    finally:
        stop_listening()
        live.connection.reader.remove_done_callback(wake)
        call.cancel()


def _spared(house: House, action: Action, target: _Target) -> bool:
    """Return whether a door needs no call. Many have one button, so a call would reverse them."""
    goal, state = target.goal, target.before
    if not goal or action.domain == "scene" or not is_entrance(house, state.entity_id):
        return False
    if action.service == "stop_cover":
        return False  # Not every door reports that it is moving.
    midway = as_number(action.data.get("position")) not in (None, 0, 100)
    return goal.reached(state) or bool(goal.moving and not midway and goal.moving(state))


async def _send(
    live: Live, review: Review, only: list[str] | None, asker: Mapping[str, str | None]
) -> Mapping[str, Any]:
    if only == []:
        # "Already closed" is true only if the mirror is current.
        await live.connection.request("ping")
        return {}
    action = replace(review.action, entity_ids=tuple(only or review.action.entity_ids))
    data = {key: value for key, value in action.data.items() if key != LIT_ONLY}
    if action.entity_ids:
        # Some services declare `entity_id` as a plain field that takes no list.
        one = len(action.entity_ids) == 1
        data["entity_id"] = action.entity_ids[0] if one else list(action.entity_ids)
    if action.name in COMMANDS:
        return await live.connection.request(COMMANDS[action.name], **data) or {}
    # The integration's own command has the logbook name the asker. It came with this action.
    relayed = not review.reads_only and live.house.service(_INTEGRATION, "ask") is not None
    result: Mapping[str, Any] = await live.connection.request(
        f"{_INTEGRATION}/call_service" if relayed else "call_service",
        **({"asker": asker} if relayed else {}),
        domain=action.domain,
        service=action.service,
        service_data=data,
        return_response=review.responds,
    )
    return result


def _target(house: House, action: Action, entity_id: str) -> _Target:
    before = house.states[entity_id]
    target = _Target(before, goal_for(action.service, action.data, before), before)
    if action.name == "scene.apply":
        return replace(target, goal=scene_goal(action.data.get("entities"), before))
    if before.domain == "scene" or action.domain in ("scene", "script", "group"):
        return replace(target, goal=None)
    if before.domain != "group" and is_relative(action.service, action.data):
        return target
    # A group counts as on when any member is, so only the members can show that all followed.
    for member_id in house.reach(before.members):
        member = house.states.get(member_id)
        if member and not member.members and _takes_part(house, action, before, member):
            goal = goal_for(action.service, _data_for(member, action.data), member)
            target.members.append(_Target(member, goal, member))
    # Home Assistant would turn on every member.
    if LIT_ONLY in action.data and {"on", "off"} <= {each.before.state for each in target.members}:
        lit = [each for each in target.members if each.before.state != "off"]
        return replace(target, members=lit, partial=True)
    return target


def _takes_part(house: House, action: Action, group: State, member: State) -> bool:
    if group.domain != "group":
        return member.domain == group.domain
    if action.domain == "homeassistant":
        return house.service(member.domain, action.service) is not None
    return member.domain == action.domain


def _data_for(member: State, data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Expect no more of a group's light than it can do."""
    modes = set(member.attributes.get("supported_color_modes") or ())
    if member.domain != "light" or modes - {"onoff", "brightness", "color_temp"}:
        return data
    able = ("brightness",) * bool(modes - {"onoff"}) + ("color_temp",) * ("color_temp" in modes)
    return {key: value for key, value in data.items() if key.startswith(able) or value == 0}


def _over(call: asyncio.Task[Any], review: Review, leaves: list[_Target]) -> bool:
    error = call.exception() if call.done() else None
    if error:
        return True
    if not call.done() and (review.responds or not leaves):
        return False
    return all(leaf.settled(accepted=call.done()) for leaf in leaves)


def _report(
    review: Review, targets: list[_Target], call: asyncio.Task[Any], *, linked: bool
) -> Report:
    error = call.exception() if call.done() else None
    accepted = call.done() and error is None
    result = call.result() if accepted else {}
    context_id = result.get("context", {}).get("id")
    rejected = isinstance(error, CommandError) and error.code in _REJECTIONS
    detail = None
    if not linked:
        detail = "The link to Home Assistant dropped."
    elif error:
        detail = f"Home Assistant said: {scrub(str(error))[:300]}"
    elif not accepted:
        detail = "Home Assistant has not answered yet."

    def receipt(target: _Target) -> Receipt:
        members = tuple(map(receipt, target.members))
        statuses = [member.status for member in members] or [target.status(accepted=accepted)]
        status = max(statuses, key=_RANK.__getitem__)
        if rejected and status is Status.NOT_CONFIRMED:
            status = Status.REFUSED
        after = target.reached or target.now
        return Receipt(
            review.action,
            target.before.entity_id,
            status,
            target.before,
            after,
            None if status.ok or (status is Status.UNAVAILABLE and not error) else detail,
            members=members,
            context_id=context_id or (target.reached.context_id if target.reached else None),
        )

    status = Status.SENT if accepted else Status.REFUSED if rejected else Status.NOT_CONFIRMED
    whole = Receipt(review.action, None, status, detail=detail, context_id=context_id)
    return Report(
        tuple(map(receipt, targets)) or (whole,),
        scrub(result.get("response")),
        review.left_out,
        wrote=not review.reads_only,
    )
