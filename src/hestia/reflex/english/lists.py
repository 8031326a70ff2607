"""Sentences about lists. An item is kept as it was said."""

from collections.abc import Iterator
from dataclasses import replace

from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.outlook import read_weather, take_when
from hestia.reflex.lexicon import data, known_words, table
from hestia.reflex.meaning import ChangeList, ReadList
from hestia.reflex.meaning.lists import ITEM
from hestia.reflex.resolve.errands import find_lists
from hestia.reflex.view import Hearing
from hestia.reflex.words import COMMA, Words, guards_in, keys, name_keys, read_sentence, terms
from hestia.wake.when import When
from hestia.wake.when.english import read_when

_ANY, _CHORES, _GOODS = ("list",), ("todo",), ("shopping",)
_MAX_GOODS_WORDS = 4


def read_list_change(words: Words, view: Hearing) -> ChangeList | None:
    """Return the change to one of the house's lists that a clause plainly asks for."""
    changes = _changes("changes", words, view) if view.index.selected("todo") else ()
    return next((e for e in changes if e.op != "create" and find_lists(e.list, view)), None)


def read_list_hints(words: Words, view: Hearing) -> Iterator[ChangeList]:
    """Yield what may be a change to a list, if the words mean nothing else."""
    if view.sentence.asks and words[0] == view.sentence.words[0]:
        return
    # "We have enough, so take rice off the list"
    if words[0] in ("i", "we") and "so" in words and "condition" not in guards_in(words):
        yield from _changes("changes", words[words.index("so") + 1 :], view)
    words = words[table("lists.reminders").skip(words) :] or words
    plain = [each for each in _changes("changes", words, view) if "list" in words]
    yield from plain
    if not view.index.selected("todo") or any(each.op != "add" and each.item for each in plain):
        return
    yield from (replace(each, loose=True) for each in _changes("loose", words, view))
    for group in ("goods", "news"):
        for change in _changes(group, words, view):
            if change.op != "add":
                yield replace(change, loose=True, offer=True)
            elif change.parts and all(_may_be_bought(part, view) for part in change.parts):
                last = group == "goods" and any(k.startswith("todo.") for k in view.subjects)
                target = read_noun(_ANY if last else _GOODS, view.index)
                target = target if change.list.words == _CHORES else change.list
                yield replace(change, list=target, offer=group == "news", loose=True)


def read_list_questions(words: Words, view: Hearing) -> Iterator[ReadList]:
    """Yield each way to read a question about a list."""
    yield from _about_an_item(words, view)
    rest, when = take_when(words)
    when = When(days=-1) if "overdue" in rest else when
    match table("lists.unnamed").whole(rest):
        case "shopping":
            yield ReadList(read_noun(_GOODS, view.index))
        case "chores":
            yield ReadList(read_noun(_CHORES, view.index), due=when)
        case "due":
            yield ReadList(read_noun(_ANY, view.index), form="due", due=when or When(stretch=7))
        case "done":
            yield ReadList(read_noun(_ANY, view.index), form="done")
        case "again" if any(key.startswith("todo.") for key in view.subjects):
            yield ReadList(read_noun(_ANY, view.index))
    if question := _about_a_list(rest, view):
        yield replace(question, due=when)


def _about_an_item(words: Words, view: Hearing) -> Iterator[ReadList]:
    for slots in frames("lists.questions.has", words):
        if _is_surely_a_list(slots["list"], view) and slots["item"][-1] not in _asking_words():
            yield ReadList(read_noun(slots["list"], view.index), _text(slots["item"], view))
    for name in ("needs", "anywhere", "due") if view.index.selected("todo") else ():
        for slots in frames(f"lists.questions.{name}", words):
            item = _text(slots["item"], view)
            if table("lists.no_items").whole(slots["item"]):
                item = next((each.id for each in view.context.things if each.kind == ITEM), "")
            if not item or slots["item"][0] == "there":
                continue
            if name != "needs" or (_may_be_bought(item, view) and not read_weather(words, view)):
                target = read_noun(_GOODS if name == "needs" else _ANY, view.index)
                yield ReadList(target, item, "due" if name == "due" else "items")


def items_in(text: str) -> tuple[str, ...]:
    """Return the items in the response to "What should I add?"."""
    sentence = read_sentence(text)
    return tuple(verbatim(_bare(part), sentence) for part in _split(sentence.words) if part)


def _asking_words() -> frozenset[str]:
    return table("lists.asking").words | table("errands.plain.words").words


def _about_a_list(words: Words, view: Hearing) -> ReadList | None:
    """Take any order of asking words around a list's name. To read a list out harms nothing."""
    nouns, asking = table("lists.nouns"), _asking_words()
    body = words[1:] if words[:1] == ("list",) and len(words) > 1 else words
    # "To do" names a list only where no other is named: "what is there to do on the work list".
    kinds = {body[n - 1] for n in range(1, len(body) - 1) if body[n] in ("items", "things")}
    name = tuple(word for word in body if word not in asking and word != "lists")
    name = name if "list" not in body else tuple(word for word in name if word not in kinds)
    chores = "todo" in keys(terms(body)) and not {"list", "lists", "my", "our"}.isdisjoint(body)
    name = name or (_CHORES if chores else ())
    own = _own_name(body, view)
    listed = any(nouns.skip(body, n) > n for n in range(len(body)) if body[n] != "to")
    order = next((n for n, word in enumerate(words) if word in table("lists.orders").words), None)
    if order is not None and table("lists.openers").words.isdisjoint(words[:order]):
        return None
    if not (listed or own or chores) or (words[:3] == ("what", "is", "a")):
        return None
    if "lists" in body and not name:
        return ReadList(read_noun(_ANY, view.index), form="names")
    target = read_noun(own if own and set(name) <= set(own) else (*name, *_ANY), view.index)
    mine = any(
        body[n] in ("my", "our", "the") and "list" in body[n + 1 : n + 4] for n in range(len(body))
    )
    mine = mine and table("lists.openers").skip(words) > 0
    if not (find_lists(target, view) or (mine and body[-1] == "list" and len(name) < 3)):
        return None
    done = table("lists.done").occurs_in(words)
    whether = table("lists.whether").skip(words) > 0
    return ReadList(target, form="done" if done else "whether" if whether else "items")


def _own_name(words: Words, view: Hearing) -> Words:
    """Return the longest stretch of words that is the whole name of a list."""
    ids, names = view.index.selected("todo"), view.index.by_name
    if not any(not ids.isdisjoint(view.index.with_word(key)) for key in keys(terms(words))):
        return ()
    spans = (words[n : n + size] for size in (4, 3, 2, 1) for n in range(len(words) - size + 1))
    return next((s for s in spans if not ids.isdisjoint(names.get(name_keys(s), ()))), ())


def _changes(group: str, words: Words, view: Hearing) -> Iterator[ChangeList]:
    for op in data(f"lists.{group}"):
        for slots in frames(f"lists.{group}.{op}", words):
            # "Add {item} to {list}" is plain even if the list is called "Costco".
            plain = words[0] in ("add", "remove", "delete", "take", "cross", "tick", "check")
            if "list" in slots and not (plain and "item" in slots):
                whole = op in ("delete", "tidy", "empty") and words[0] not in ("clear", "empty")
                if not _is_surely_a_list(slots["list"], view) or (whole and "list" not in words):
                    continue
            if change := _change(op, slots, view):
                yield change


def _change(op: str, slots: Slots, view: Hearing) -> ChangeList | None:
    target = read_noun(slots.get("list", _CHORES if op == "add" else _ANY), view.index)
    due = read_when(_text(slots["when"], view)) if "when" in slots else None
    if ("when" in slots and (not due or due.every)) or guards_in(slots.get("list", ())[-1:]):
        return None
    change = ChangeList(op, "", target, due=due)
    change = replace(change, new=_text(slots["new"], view)) if "new" in slots else change
    item = slots.get("item", ())
    if not item or table("lists.no_items").whole(item):
        return change
    if op != "add" and (position := table("lists.positions").whole(item)):
        # "Get rid of the second one" is for a list only after a turn about one.
        listed = "list" in slots or any(key.startswith("todo.") for key in view.subjects)
        return replace(change, position=int(position)) if listed else None
    if op in ("complete", "reopen") and table("lists.everything").whole(item):
        return replace(change, every=True)
    # A slip of the tongue is no item.
    doubtful = set(item) & table("lists.corrections").words - view.sentence.quoted
    doubtful |= set(item) & table("lists.unlisted").words - view.sentence.quoted
    doubtful |= {*item[-2:-1]} & {"put", "add", "stick", "pop"}  # "…a card, put that on the list"
    if table("lists.nobodies").whole(item):
        return None
    if doubtful or "due" in item[1:] or table("lists.everything").whole(item) or not _bare(item):
        return None
    return replace(
        change, item=_text(item, view), parts=tuple(_text(p, view) for p in _split(item))
    )


def _is_surely_a_list(words: Words, view: Hearing) -> bool:
    """Return False for the farm in "put the sheep on the farm", though a list is "Farm Jobs"."""
    said = name_keys(words)
    own = not view.index.selected("todo").isdisjoint(view.index.by_name.get(said, ()))
    return own or not {"list", "todo", "shopping"}.isdisjoint(said)


def _may_be_bought(text: str, view: Hearing) -> bool:
    words = read_sentence(text).words
    if not 0 < len(words) <= _MAX_GOODS_WORDS or guards_in(words) or take_when(words)[1]:
        return False
    others = table("lists.no_goods").words | {"to", "for", "with", "on", "in", "at", "my", "you"}
    others |= {name.casefold() for name in view.people}
    last = keys(terms(words))[-1]
    # "Coffee" and "water" are in the names of devices, and "light" and "heat" are what they give.
    known = last in known_words() and last not in data("lists.goods_too")
    return others.isdisjoint(words) and last.isalpha() and not known


def _text(words: Words, view: Hearing) -> str:
    return verbatim(_bare(words) or words, view.sentence).strip("\"'")


def _bare(words: Words) -> Words:
    start = 1 if len(words) > 1 and words[0] in ("some", "more", "any", COMMA) else 0
    return words[start : len(words) - (words[-1:] == (COMMA,))]


def _split(words: Words) -> list[Words]:
    pairs = table("lists.pairs")
    parts: list[Words] = [()]
    position = 0
    while position < len(words):
        end = max(pairs.skip(words, position), position + 1)
        if words[position] in ("and", COMMA):
            parts.append(())
        else:
            parts += [()] * _begins_another(parts[-1], words[position:])
            parts[-1] += words[position:end]
        position = end
    return [part for part in parts if part] or [words]


def _begins_another(item: Words, rest: Words) -> bool:
    """Speech has no commas. "Eggs flour" is two things, and "egg noodles" is one."""
    goods, ends = table("lists.groceries.whole"), table("lists.groceries.endings")
    last = item[-1] if item else ""
    whole = goods.ending(item) < len(item) or (last in ends.words and len(item) > 1)
    more = goods.skip(rest) or table("lists.groceries.starts").skip(rest)
    return bool(whole and more) and not table("lists.groceries.compounds").skip((last, *rest))
