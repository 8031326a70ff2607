"""Answer questions about lists."""

from collections.abc import Sequence

from hestia.features.base import Result, Situation, UnfitError
from hestia.features.lists.items import (
    Item,
    due_in_words,
    holding,
    lists_for,
    matching,
    read_items,
    spoken,
    words_of,
)
from hestia.features.timing import span_for
from hestia.reflex.meaning import ReadList
from hestia.reflex.meaning.lists import ITEM
from hestia.reflex.questions import Option
from hestia.reflex.view import Thing
from hestia.replies import wording

MAX_READ_UNASKED = 20
"""Several lists with more items than this between them get "Which one?"."""


async def plan_read(question: ReadList, view: Situation) -> Result:
    """Read a list out, say whether an item is on it, or name the lists."""
    ids, say = lists_for(question.list, view), view.phrases.say
    if question.form == "names":
        ids = tuple(sorted(view.index.selected("todo")))
        return Result(
            say("list_answers.names", count=len(ids), lists=view.phrases.join(view.named(ids)))
        )
    ids = await holding(question.item, question.list, view) if question.item else ids
    items = [each for each in await read_items(ids, view) if each.done == (question.form == "done")]
    several = not {"and", "or", "anything", "something"}.isdisjoint(words_of(question.item))
    if question.item and (not several or matching(question.item, items)):
        return _about_one(question, matching(question.item, items), ids, view)
    lead = ""
    if question.due and (question.form == "due" or any(each.due for each in items)):
        end = span_for(question.due, view).end
        due = [each for each in items if each.due and view.moment(each.due) < end]
        if due:
            return Result(say("list_answers.due", count=len(due), items=spoken(due, view)), ids)
        if question.form == "due":
            return Result(say("list_answers.none_due"), ids)
        lead = say("list_answers.none_due")
    if question.form == "done":
        return Result(
            say(
                "list_answers.done" if items else "list_answers.none_done",
                items=spoken(items, view),
            )
        )
    filled = tuple(key for key in ids if any(each.list_id == key for each in items))
    if len(filled) > 1 and len(items) > MAX_READ_UNASKED and view.origin.present:
        filled = view.choose([Option(key) for key in filled])
    if question.form == "whether" and items and not lead:
        lead = say("answers.bare_yes")
    told = (_read_out(key, items, view) for key in filled or ids)
    return Result(" ".join((lead, *told)).strip(), filled or ids)


def about(key: str, item: Item, view: Situation) -> str:
    """Return a sentence about an item and its list."""
    name = view.named([item.list_id])[0]
    return view.phrases.say(key, item=item.text, list=name, plural=wording.is_plural(item.text))


def _about_one(
    question: ReadList, found: Sequence[Item], ids: tuple[str, ...], view: Situation
) -> Result:
    if question.form == "due" and not any(each.due for each in found):
        reply = about("list_answers.undated", found[0], view) if found else None
        raise UnfitError("no such item has a date", reply)
    if not found:
        lists = view.phrases.join(view.named(ids), "or")
        text = view.phrases.say("list_answers.lacks", list=lists)
        return Result(text, ids, (Thing(ITEM, question.item),))
    item = max(found, key=lambda each: bool(each.due))
    text = about("list_answers.has", item, view)
    if question.form == "due":
        text = view.phrases.say("list_answers.due_on", item=item.text, due=due_in_words(item, view))
    return Result(text, (item.list_id,), (Thing(ITEM, item.text),))


def _read_out(list_id: str, items: Sequence[Item], view: Situation) -> str:
    name, own = view.named([list_id])[0], [each for each in items if each.list_id == list_id]
    key = "list_answers.items" if own else "list_answers.empty"
    return view.phrases.say(key, list=name, count=len(own), items=spoken(own, view))
