"""Read lists, and change them. A list is looked at first, so that the right item is meant."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hestia.features.acting import act, in_turn, look_up
from hestia.features.base import Feature, Planned, Result, Situation, UnfitError
from hestia.home.actions import Action, Basis
from hestia.home.receipts import Report
from hestia.reflex.meaning import ChangeList, ReadList, Target
from hestia.reflex.questions import Option
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.resolve.errands import find_lists, is_for_shopping
from hestia.reflex.words import keys, name_terms
from hestia.replies import wording

MAX_ITEMS_READ = 25


class _Item(NamedTuple):
    list_id: str
    text: str
    key: str
    """How Home Assistant is to find it. By its text, it might find one that is ticked off."""


async def plan_change(change: ChangeList, view: Situation) -> Planned:
    """Plan to add, remove or tick off."""
    ids = _lists(change.list, view)
    if change.op == "add":
        return await _add(change, one_of(ids, view), view)
    items = await _open_items(ids, view)
    whole = len(change.parts) < 2 or _matching(change.item, items)
    meant = [_one(text, items, view) for text in ((change.item,) if whole else change.parts)]
    service, more = "remove_item", {}
    if change.op == "complete":
        service, more = "update_item", {"status": "completed"}
    actions = [Action("todo", service, (e.list_id,), {"item": e.key, **more}) for e in meant]

    def tell(reports: Sequence[Report]) -> str:
        text = wording.describe(reports, view.phrases)
        for item in meant:
            text = text.replace(item.key, item.text)
        return text

    return act(view, actions, Basis.STATED, tell=tell)


async def plan_read(question: ReadList, view: Situation) -> Result:
    """Read a list out, or say whether an item is on it."""
    ids = _lists(question.list, view)
    items = await _open_items(ids, view)
    if not question.item:
        return Result(" ".join(_read_out(key, items, view) for key in ids), ids)
    if found := _matching(question.item, items):
        return Result(_about("list_answers.has", found[0], view), ids)
    return Result(
        view.phrases.say("list_answers.lacks", list=view.phrases.join(view.named(ids), "or")), ids
    )


def _about(key: str, item: _Item, view: Situation) -> str:
    name = view.named([item.list_id])[0]
    return view.phrases.say(key, item=item.text, list=name, plural=wording.is_plural(item.text))


def _lists(target: Target, view: Situation) -> tuple[str, ...]:
    if ids := find_lists(target, view):
        return ids
    raise UnfitError


async def _add(change: ChangeList, list_id: str, view: Situation) -> Planned:
    texts = (is_for_shopping(list_id, view) and change.parts) or (change.item,)
    items = [] if view.deferred else await _open_items((list_id,), view)
    listed = {_words(item.text): item for item in items}
    there = [_about("lists.already", listed[_words(t)], view) for t in texts if _words(t) in listed]
    said = Result(" ".join(there), (list_id,))
    new = [text for text in texts if _words(text) not in listed]
    actions = [Action("todo", "add_item", (list_id,), {"item": text}) for text in new]
    adding = [act(replace(view, partial=view.partial or bool(there)), actions, Basis.STATED)]
    return in_turn(*adding * bool(new), *[said] * bool(there))


async def _open_items(ids: tuple[str, ...], view: Situation) -> list[_Item]:
    response = await look_up(view, Action("todo", "get_items", ids))
    found = []
    for key in ids:
        raw = response.get(key, {}).get("items", ())
        texts = [item["summary"] for item in raw]
        for item, text in zip(raw, texts, strict=True):
            if item.get("status") != "completed":
                found.append(_Item(key, text, (texts.count(text) > 1 and item.get("uid")) or text))
    return found


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in keys(name_terms(text)) if word not in ("a", "any", "some"))


def _matching(text: str, items: Sequence[_Item]) -> list[_Item]:
    said = _words(text)
    exact = [item for item in items if _words(item.text) == said]
    return exact or [item for item in items if said and set(said) <= set(_words(item.text))]


def _one(text: str, items: Sequence[_Item], view: Situation) -> _Item:
    """Return the item that some words mean. "Butter" is "Peanut butter" only if they say so."""
    found = {(item.list_id, item.text): item for item in _matching(text, items)}
    if not found:
        raise UnfitError(f"{text!r} is on no list", view.phrases.say("lists.missing", item=text))
    rivals = list(found.values())
    if len(rivals) == 1 and _words(rivals[0].text) == _words(text):
        return rivals[0]
    lists = len({item.list_id for item in rivals}) > 1
    placed = partial(view.phrases.part, "words.placed")
    labels = (
        placed(name=item.text, area=view.state(item.list_id).name) if lists else item.text
        for item in rivals
    )
    options = dict(zip(labels, rivals, strict=True))
    return options[view.choose([Option(label, label) for label in options])[0]]


def _read_out(list_id: str, items: Sequence[_Item], view: Situation) -> str:
    name, texts = view.named([list_id])[0], [e.text for e in items if e.list_id == list_id]
    shown = view.phrases.join(texts[:MAX_ITEMS_READ])
    key = "list_answers.many_items" if len(texts) > MAX_ITEMS_READ else "list_answers.items"
    return view.phrases.say(
        key if texts else "list_answers.empty", list=name, count=len(texts), items=shown
    )


FEATURE = Feature({ChangeList: plan_change, ReadList: plan_read})
