"""Sentences that lean on the last turn: an answer to Hestia's question, and "undo"."""

import re
from dataclasses import replace

from hestia.home.house import as_number
from hestia.reflex import wording
from hestia.reflex.choosing import MAX_CHOICES
from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.languages.hearing import Heard
from hestia.reflex.languages.names import plain, tidy
from hestia.reflex.reading import Choice, Question, Reading
from hestia.reflex.undo import plan_undo
from hestia.reflex.view import View
from hestia.reflex.words import read_sentence

_BLANK = "\N{OBJECT REPLACEMENT CHARACTER}"
"""Stands in a sentence for the number that has been asked for again."""
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


def words_of(text: str) -> list[str]:
    """Return the words of a text in lower case, without accents."""
    return plain(tidy(text)).replace("ß", "ss").replace("'", " ").split()


def ask_for_value(error: OutOfRangeError, heard: Heard, view: View) -> Question:
    """Question a value. The answer takes its place in the sentence, which is then read again."""
    text = wording.out_of_range(error, view.phrases)
    said = [heard.texts[slot] for slot, each in heard.values.items() if as_number(each) is not None]
    sentence = view.sentence.text
    # A name may hold the same number, and an amount to add is not the value that is asked for.
    if len(said) != 1 or sentence.count(said[0]) != 1 or heard.intent.endswith("Relative"):
        return Question(text)
    return Question(text, Choice(sentence.replace(said[0], _BLANK), (), view.settled))


def resumed(view: View) -> View | None:
    """Return the earlier request with what was unclear settled, if the sentence settles it."""
    choice = view.context.question.choice if view.context.question else None
    if choice is None:
        return None
    text, settled = choice.sentence, choice.settled
    if _BLANK in text and (number := _number_in(view)):
        text = text.replace(_BLANK, number)
    elif picked := _picked(choice, view):
        settled = (*settled, (choice.candidates, picked))
    else:
        return None
    context = view.context.without_question()
    return replace(view, sentence=read_sentence(text), context=context, settled=settled)


def undone(view: View) -> Reading | None:
    """Return the plan that reverses the last change, if that is what the sentence asks for."""
    polite = "|".join(view.phrases.listed("polite"))
    asked = "|".join(view.phrases.listed("undo"))
    said = " ".join(words_of(view.sentence.text))
    if not asked or not re.fullmatch(rf"(({polite}) )*({asked})( ({polite}))*", said):
        return None
    return plan_undo(view)


def _meaningful(text: str, view: View, *more: str) -> list[str]:
    skipped = {word for name in ("fillers", *more) for word in view.phrases.listed(name)}
    return [word for word in words_of(text) if word not in skipped]


def _number_in(view: View) -> str | None:
    text = re.sub("[%°]", " ", view.sentence.text)
    words = _meaningful(_NUMBER.sub(" ", text), view, "units")
    numbers: list[str] = _NUMBER.findall(text)
    return numbers[0] if len(numbers) == 1 and not words else None


def _picked(choice: Choice, view: View) -> tuple[str, ...]:
    ids = tuple(key for key in choice.candidates if key in view.index.names)
    if len(choice.candidates) == 1 and view.phrases.yes_or_no(view.sentence.text):
        return ids
    said = _meaningful(view.sentence.text, view)
    if not said:
        return ()
    if " ".join(said) in view.phrases.listed("all"):
        return ids
    if described := _described(set(said), ids, view):
        return described
    if len(choice.candidates) <= MAX_CHOICES:
        for pattern, key in zip(view.phrases.listed("ordinals"), choice.candidates, strict=False):
            if re.fullmatch(pattern, " ".join(said)) and key in ids:
                return (key,)
    return ()


def _described(said: set[str], ids: tuple[str, ...], view: View) -> tuple[str, ...]:
    """Return the one candidate that has these words, or else all that are in that room."""
    whole, in_room, partly = [], [], []
    rooms = {
        area.id: [set(_meaningful(name, view)) for name in (area.name, *area.aliases)]
        for area in view.house.areas.values()
    }
    for key in ids:
        called = (view.state(key).name, *view.house.entries[key].aliases)
        names = [set(_meaningful(name, view)) for name in called]
        room = rooms.get(view.index.area.get(key, ""), [])
        whole += [key] if said in names else []
        in_room += [key] if said in room else []
        partly += [key] if said <= set().union(*names, *room) else []
    return tuple(whole if len(whole) == 1 else in_room or (partly if len(partly) == 1 else ()))
