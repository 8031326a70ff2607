"""Change lists. A list is looked at first, so that the right item is meant."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from hestia.features.acting import act, in_turn
from hestia.features.base import Feature, Planned, Result, Situation, UnfitError, confirm
from hestia.features.lists.answers import about, plan_read
from hestia.features.lists.items import (
    Edit,
    Item,
    edit,
    holding,
    lists_for,
    matching,
    read_items,
    spoken,
    words_of,
)
from hestia.features.timing import moment_for, span_for
from hestia.home.actions import Action, Basis
from hestia.reflex.devices.features import Todo
from hestia.reflex.english.lists import items_in
from hestia.reflex.meaning import ChangeList, ReadList
from hestia.reflex.meaning.lists import ITEM
from hestia.reflex.questions import Option, Wants
from hestia.reflex.resolve.choosing import one_of
from hestia.reflex.resolve.errands import is_for_shopping


async def plan_change(change: ChangeList, view: Situation) -> Planned:
    """Plan a change to some items, or to a whole list."""
    if change.op == "create":
        raise UnfitError(
            "only Home Assistant makes lists", view.phrases.say("list_answers.cannot_create")
        )
    try:
        ids = lists_for(change.list, view)
    except UnfitError as err:
        raise UnfitError(err.reason, None if change.loose else err.reply) from err
    if change.op in ("tidy", "empty", "delete"):
        return await _clear(change.op, ids, view)
    if not (change.item or change.every) and change.position is None:
        change = _completed(change, view)
    basis = Basis.DOUBTED if change.offer else Basis.STATED
    if change.op == "add":
        return await _add(change, ids, view, basis)
    ids = await holding(change.item, change.list, view) if change.item else ids
    items = [each for each in await read_items(ids, view) if each.done == (change.op == "reopen")]
    edits = [Edit(item, _changed(item, change, view)) for item in _meant(change, items, view)]
    return edit(edits, view, basis)


def _completed(change: ChangeList, view: Situation) -> ChangeList:
    """Take the item last spoken of, or else ask for one."""
    parts = tuple(each.id for each in view.context.things if each.kind == ITEM)
    if not parts and change.loose:
        raise UnfitError
    if not parts and view.said and not view.context.gist and change.op == "add":
        # After a model's recipe, only that model knows what "those" are.
        raise UnfitError("it does not name the item", view.phrases.say("list_answers.name_it"))
    question = view.phrases.say(
        "list_answers.ask_new" if change.op == "add" else "list_answers.ask_item"
    )
    text = view.phrases.join(parts) or view.ask(Wants.NOTE, question)
    return replace(change, item=text, parts=parts or items_in(text))


async def _add(change: ChangeList, ids: tuple[str, ...], view: Situation, basis: Basis) -> Planned:
    items = [] if view.deferred else await read_items(ids, view)
    # What has been on one of the lists before goes there again.
    said = set(map(words_of, change.parts or (change.item,)))
    usual = {each.list_id for each in items if words_of(each.text) in said}
    list_id = one_of(tuple(usual) if len(usual) == 1 else ids, view)
    texts = (is_for_shopping(list_id, view) and change.parts) or (change.item,)
    listed = {words_of(e.text): e for e in items if e.list_id == list_id and not e.done}
    notes = [about("lists.already", listed[w], view) for w in map(words_of, texts) if w in listed]
    due = _due(change, list_id, view)
    new = {words_of(text): text for text in texts if words_of(text) not in listed}
    if new and change.due and not due:
        notes.append(view.phrases.say("list_answers.no_dates", **view.subject([list_id])))
    edits = [Edit(None, Item(list_id, text, due=due)) for text in new.values()]
    adding = [edit(edits, replace(view, partial=view.partial or bool(notes)), basis)]
    return in_turn(*adding * bool(new), *[Result(" ".join(notes), (list_id,))] * bool(notes))


def _due(change: ChangeList, list_id: str, view: Situation) -> str:
    """Return the due date as exactly as a list can keep it. "This week" is its last day."""
    when, supports = change.due, view.state(list_id).supports
    if when and not when.vague and supports(Todo.SET_DUE_DATETIME_ON_ITEM):
        return moment_for(when, view).isoformat()
    if not when or not supports(Todo.SET_DUE_DATE_ON_ITEM):
        return ""
    span = span_for(when, view)
    last = datetime.fromtimestamp(span.end.timestamp() - 1, span.end.tzinfo)
    return (span.start if when.part or when.clock else last).date().isoformat()


def _changed(item: Item, change: ChangeList, view: Situation) -> Item | None:
    if change.op == "due":
        if due := _due(change, item.list_id, view):
            return replace(item, due=due)
        reply = view.phrases.say("list_answers.no_dates", **view.subject([item.list_id]))
        raise UnfitError("the list keeps no dates", reply, sure=True)
    new = replace(item, text=change.new or item.text, done=change.op == "complete")
    return None if change.op == "remove" else new


def _meant(change: ChangeList, items: Sequence[Item], view: Situation) -> list[Item]:
    if change.item:
        whole = len(change.parts) < 2 or change.op == "rename" or matching(change.item, items)
        texts = (change.item,) if whole else change.parts
        return list(dict.fromkeys(_one(text, items, view, loose=change.loose) for text in texts))
    ids = tuple(dict.fromkeys(each.list_id for each in items))
    list_id = one_of(ids, view) if ids else None
    found = [each for each in items if each.list_id == list_id]
    if found := found if change.every else found[change.position :][:1]:
        return found
    raise UnfitError("the list is shorter", view.phrases.say("list_answers.too_short"))


def _one(text: str, items: Sequence[Item], view: Situation, *, loose: bool) -> Item:
    """Return the item that some words mean. "Butter" is "Peanut butter" only if they say so."""
    found = {(item.list_id, item.text): item for item in matching(text, items)}
    if not found:
        reply = None if loose else view.phrases.say("lists.missing", item=text)
        raise UnfitError(f"{text!r} is on no list", reply)
    rivals = list(found.values())
    if len(rivals) == 1 and words_of(rivals[0].text) == words_of(text):
        return rivals[0]
    lists = len({item.list_id for item in rivals}) > 1
    placed = partial(view.phrases.part, "words.placed")
    labels = (
        placed(name=item.text, area=view.state(item.list_id).name) if lists else item.text
        for item in rivals
    )
    options = dict(zip(labels, rivals, strict=True))
    return options[view.choose([Option(label, label) for label in options])[0]]


async def _clear(op: str, ids: tuple[str, ...], view: Situation) -> Planned:
    say = view.phrases.say
    if op == "tidy" and view.deferred:
        return act(view, [Action("todo", "remove_completed_items", ids)], Basis.STATED)
    ids = ids if op == "tidy" else (one_of(ids, view),)
    items = [each for each in await read_items(ids, view) if each.done or op != "tidy"]
    lead = say("list_answers.cannot_delete") if op == "delete" else ""
    if not items:
        text = say("list_answers.empty", list=view.named(ids)[0])
        return Result(
            say("list_answers.none_done") if op == "tidy" else f"{lead} {text}".strip(), ids
        )
    step = edit([Edit(each, None) for each in items], view)
    if op == "tidy":
        return step
    question = say("list_answers.ask_empty", items=spoken(items, view), **view.subject(ids))
    return confirm(f"{lead} {question}".strip(), step)


FEATURE = Feature({ChangeList: plan_change, ReadList: plan_read})
