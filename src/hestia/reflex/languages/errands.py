"""Intents that carry free text: lists, announcements, and playing something by name."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hestia.home.actions import Basis
from hestia.home.literal import literal
from hestia.home.receipts import Report
from hestia.reflex.choosing import Pick
from hestia.reflex.devices.calls import call
from hestia.reflex.devices.features import (
    Todo,
)
from hestia.reflex.languages.commands import plan
from hestia.reflex.languages.followups import words_of
from hestia.reflex.languages.hearing import Heard
from hestia.reflex.languages.replies import Voice
from hestia.reflex.languages.restraint import asks
from hestia.reflex.languages.targets import Need, NoTargetError, pick, settled
from hestia.reflex.phrases import capitalised
from hestia.reflex.reading import Declined, Plan
from hestia.reflex.speakers import SEARCH_AND_PLAY, is_listening, satellites

_LEAST_SHARE = 0.3
"""How much of a query a title must have."""
_CONTENT = ("media_content_id", "media_content_type")
_SHOPPING = re.compile(r"shopping|grocer|einkauf|courses|compra|boodschap|spesa")


def _add(heard: Heard, voice: Voice) -> Plan:
    chosen, view = _list(heard, Todo.CREATE_TODO_ITEM, voice), voice.view
    item = capitalised(heard.values["item"])
    actions = [call(view.state(key), "add_item", item=item) for key in chosen.ids]
    return plan(heard, actions, voice, guessed=chosen.guessed)


def _cross_off(heard: Heard, voice: Voice) -> Plan:
    """Read the list first: Home Assistant finds an item only by its exact spelling."""
    removes = heard.intent == "HassListRemoveItem"
    chosen, view = (
        _list(heard, Todo.DELETE_TODO_ITEM if removes else Todo.UPDATE_TODO_ITEM, voice),
        voice.view,
    )
    state, said = view.state(chosen.ids[0]), heard.values["item"]

    def change(reports: Sequence[Report]) -> Plan | Declined:
        items = _fetched(reports, state.entity_id, "items")
        same = [item for item in items if words_of(str(item.get("summary"))) == words_of(said)]
        for item in sorted(same, key=lambda each: each.get("status") == "completed"):
            if removes or item.get("status") != "completed":
                # Last week's milk may still be on the list, ticked off.
                key = (len(same) > 1 and item.get("uid")) or item["summary"]
                action = (
                    call(state, "remove_item", item=key)
                    if removes
                    else call(state, "update_item", item=key, status="completed")
                )
                return plan(heard, [action], voice, guessed=chosen.guessed)
        return Declined(f"{said!r} is not on the list", view.phrases.say("unknown", name=said))

    return Plan((call(state, "get_items", status=["needs_action", "completed"]),), tell=change)


def _list(heard: Heard, feature: int, voice: Voice) -> Pick:
    view = voice.view
    need = Need("todo", lambda key: view.state(key).supports(feature))
    if heard.named is not None:
        return pick(heard, need, view)
    lists = tuple(sorted(filter(need.able, view.index.selected("todo"))))
    if not lists:
        raise NoTargetError
    shopping = tuple(k for k in lists if _SHOPPING.search(f"{k} {view.state(k).name.lower()}"))
    return Pick(shopping) if len(shopping) == 1 else settled(shopping or lists, view)


def _announce(heard: Heard, voice: Voice) -> Plan | Declined:
    view, message = voice.view, heard.values["message"]
    if re.search(r"\d", message) or asks(view.sentence.text):
        return voice.decline("it may be a question, or hold the time at which to announce it")
    actions = [
        literal(call(view.state(key), "announce", message=message))
        for key in satellites(view)
        if not is_listening(key, view)
    ]
    if not actions:
        raise NoTargetError
    return replace(plan(heard, actions, voice, guessed=False), basis=Basis.DELIVERY)


def _play(heard: Heard, voice: Voice) -> Plan:
    view, query = voice.view, heard.values["search_query"]
    need = Need("media_player", lambda key: view.state(key).supports(SEARCH_AND_PLAY))
    chosen = pick(heard, need, view)
    state = view.state(chosen.ids[0])

    def start(reports: Sequence[Report]) -> Plan | Declined:
        results = [
            each
            for each in _fetched(reports, state.entity_id, "result")
            if each.get("can_play", True) and each.keys() >= set(_CONTENT)
        ]
        # Words that are in no title may be a time, a negation or a room that the house lacks.
        media = max(results, key=lambda each: _share(query, each), default=None)
        if media is None or _share(query, media) < _LEAST_SHARE:
            return Declined("the player has no such title", view.phrases.say("unknown", name=query))
        content = {key: media[key] for key in _CONTENT}
        actions = [call(view.state(key), "play_media", **content) for key in chosen.ids]
        planned = plan(heard, actions, voice, guessed=chosen.guessed, media=media)
        sure = _share(query, media) == 1 and not heard.may_be_a_device
        return planned if sure else replace(planned, basis=Basis.DOUBTED)

    kind = heard.values.get("media_class")
    only = {"media_filter_classes": [kind]} if kind else {}
    return Plan((call(state, "search_media", search_query=query, **only),), tell=start)


def _share(query: str, media: Mapping[str, Any]) -> float:
    """Return how much of a query's words a title has, from 0 to 1."""
    words = set(words_of(query))
    return len(words & set(words_of(str(media.get("title"))))) / max(1, len(words))


def _fetched(reports: Sequence[Report], entity_id: str, key: str) -> list[Mapping[str, Any]]:
    found = reports[0].response
    for step in (entity_id, key):
        found = found.get(step) if isinstance(found, dict) else None
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


ERRANDS: dict[str, Callable[[Heard, Voice], Plan | Declined]] = {
    "HassBroadcast": _announce,
    "HassListAddItem": _add,
    "HassListCompleteItem": _cross_off,
    "HassListRemoveItem": _cross_off,
    "HassMediaSearchAndPlay": _play,
    "HassShoppingListAddItem": _add,
    "HassShoppingListCompleteItem": _cross_off,
}
