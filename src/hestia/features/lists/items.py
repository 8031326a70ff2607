"""A list's items, and the step that edits them, looks again, and can put them back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from hestia.features.acting import act, look_up
from hestia.features.base import Result, Situation, Step, UnfitError
from hestia.home.actions import Action, Basis
from hestia.reflex.meaning import Target
from hestia.reflex.meaning.lists import ITEM
from hestia.reflex.resolve.errands import find_lists
from hestia.reflex.view import Thing
from hestia.reflex.words import keys, name_terms

MAX_ITEMS_READ = 25


@dataclass(frozen=True, slots=True)
class Item:
    """One entry of a list."""

    list_id: str
    text: str
    done: bool = False
    due: str = ""
    description: str = ""
    key: str = field(default="", compare=False)
    """How Home Assistant is to find it. By its text, it might find a namesake."""


@dataclass(frozen=True, slots=True)
class Edit:
    """An item as it is, and as it is to be. None stands for not being on the list."""

    old: Item | None
    new: Item | None

    @property
    def item(self) -> Item:
        """Return the item that it is about."""
        item = self.old or self.new
        assert item is not None
        return item


def lists_for(target: Target, view: Situation) -> tuple[str, ...]:
    """Return the lists that a target can mean, or say which there are."""
    if ids := find_lists(target, view):
        return ids
    names = view.phrases.join(view.named(sorted(view.index.selected("todo"))))
    reply = view.phrases.say("list_answers.unknown" if names else "list_answers.none", lists=names)
    raise UnfitError("there is no such list", reply)


async def holding(text: str, target: Target, view: Situation) -> tuple[str, ...]:
    """Return the lists to look in for an item: after the one last spoken of, any "list" at all."""
    ids, every = lists_for(target, view), lists_for(target, view.about(()))
    return ids if ids == every or matching(text, await read_items(ids, view)) else every


async def read_items(ids: Sequence[str], view: Situation) -> list[Item]:
    """Return all that is on some lists, done or not."""
    response = await look_up(view, Action("todo", "get_items", tuple(ids)))
    found = []
    for key in ids:
        raw = response.get(key, {}).get("items", ())
        texts = [item["summary"] for item in raw]
        for item, text in zip(raw, texts, strict=True):
            due, about = (item.get(name) or "" for name in ("due", "description"))
            name = (texts.count(text) > 1 and item.get("uid")) or text
            found.append(Item(key, text, item.get("status") == "completed", due, about, name))
    return found


def words_of(text: str) -> tuple[str, ...]:
    """Return the words by which an item is compared."""
    return tuple(word for word in keys(name_terms(text)) if word not in ("a", "an", "any", "some"))


def matching(text: str, items: Sequence[Item]) -> list[Item]:
    """Return the items that have just these words, or else all of them and more."""
    said = words_of(text)
    exact = [item for item in items if words_of(item.text) == said]
    return exact or [item for item in items if said and set(said) <= set(words_of(item.text))]


def spoken(items: Sequence[Item], view: Situation) -> str:
    """Return items in a row, with their dates."""
    part = view.phrases.part
    texts = [
        part("list_answers.dated", item=each.text, due=due_in_words(each, view))
        if each.due
        else each.text
        for each in items
    ]
    return view.phrases.some(texts, MAX_ITEMS_READ, "words.others")


def due_in_words(item: Item, view: Situation) -> str:
    """Return "tomorrow" or "on Friday 8 March at 15:00"."""
    at = view.moment(item.due)
    return view.times.moment(at) if "T" in item.due else view.times.day(at)


def edit(edits: Sequence[Edit], view: Situation, basis: Basis = Basis.STATED) -> Step:
    """Return the step that makes some edits."""
    ids = tuple(dict.fromkeys(each.item.list_id for each in edits))

    async def finish(result: Result) -> Result:
        try:
            now = await read_items(ids, view)
        except UnfitError:
            now = None
        if now is None or not all(_shows(each, now) for each in edits):
            return replace(result, text=view.phrases.say("not_confirmed", **view.subject(ids)))
        things = tuple(Thing(ITEM, each.new.text) for each in edits if each.new)
        # An item that was picked by its place may be a stranger's words.
        outside, undo = any(each.old for each in edits), partial(_undo, edits, ids)
        return replace(result, subjects=ids, things=things, undo=undo, outside=outside)

    actions = [action for each in edits for action in _calls(each)]
    return act(view, actions, basis, tell=lambda _: _told(edits, view), finish=finish)


def _find(item: Item, items: Sequence[Item]) -> Item | None:
    same = (item.list_id, item.text.casefold(), item.done)
    return next(
        (e for e in reversed(items) if (e.list_id, e.text.casefold(), e.done) == same), None
    )


def _shows(change: Edit, items: Sequence[Item]) -> bool:
    """Return whether a list shows an edit. Its state is only the count of its open items."""
    if change.new is None:
        return all((each, each.key) != (change.item, change.item.key) for each in items)
    found = _find(change.new, items)
    return found is not None and bool(found.due) >= bool(change.new.due)


async def _undo(edits: Sequence[Edit], ids: Sequence[str], view: Situation) -> Step:
    items = await read_items(ids, view)
    back = []
    for each in edits:
        now = each.new and _find(each.new, items)
        # What is done comes back by its text, which must not tick off an open namesake.
        twin = (
            not each.new and any(item.text == each.item.text for item in items) and each.item.done
        )
        if (now or not each.new) and not twin:
            back.append(Edit(now, each.old))
    if not back:
        raise UnfitError("the list has changed since", view.phrases.say("nothing_to_undo"))
    return edit(back, view, Basis.INFERRED)


def _calls(change: Edit) -> list[Action]:
    old, new = change.old, change.new

    def call(service: str, **data: Any) -> Action:
        return Action("todo", service, (change.item.list_id,), data)

    if new is None:
        return [call("remove_item", item=change.item.key)]
    status = {"status": "completed" if new.done else "needs_action"}
    if old is None:
        details = {**(_due(new.due) if new.due else {}), "description": new.description}
        added = call("add_item", item=new.text, **{k: v for k, v in details.items() if v})
        return [added, *[call("update_item", item=new.text, **status)] * new.done]
    data = {
        **(status if new.done != old.done else {}),
        **({"rename": new.text} if new.text != old.text else {}),
        **(_due(new.due) if new.due != old.due else {}),
    }
    return [call("update_item", item=old.key, **(data or status))]


def _due(due: str) -> Mapping[str, str | None]:
    return {"due_datetime" if "T" in due else "due_date": due or None}


def _told(edits: Sequence[Edit], view: Situation) -> str:
    groups: dict[tuple[str, str, str], list[Item]] = {}
    for each in edits:
        old, new, item, was = each.old, each.new, each.item, ""
        if old is None or new is None:
            key = "deeds.add.done" if new else "deeds.remove.sent"
        elif old.done != new.done:
            key = "deeds.complete.done" if new.done else "list_answers.reopened"
        else:
            key, item, was = (
                "list_answers.renamed" if old.text != new.text else "list_answers.now",
                new,
                old.text,
            )
        dated = key in ("deeds.add.done", "list_answers.now")
        groups.setdefault((key, item.list_id, was), []).append(replace(item, due=item.due * dated))
    return " ".join(
        view.phrases.say(key, value=spoken(items, view), old=was, **view.subject([list_id]))
        for (key, list_id, was), items in groups.items()
    )
