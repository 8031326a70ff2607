"""Read "it's too dark in here" as the order that would put it right."""

from hestia.reflex.lexicon import table
from hestia.reflex.meaning import Order
from hestia.reflex.words import Words

_REMEDIES = {
    "light": Order("on", kind="light"),
    "dim": Order("down", attribute="brightness"),
    "quieten": Order("down", attribute="volume"),
    "amplify": Order("up", attribute="volume"),
    "warm": Order("up", attribute="temperature"),
    "cool": Order("down", attribute="temperature"),
}


def read_complaint(words: Words) -> tuple[Order, Words, bool] | None:
    """Return the remedy, its noun, and whether the complaint plainly asks for it."""
    start = table("commands.complaints.subjects").skip(words)
    noun: Words = ()
    if not start and (link := next((n for n, w in enumerate(words) if w in ("is", "are")), 0)):
        noun, start = words[:link], link + 1
    elif not start and (link := next((n for n, w in enumerate(words, 1) if w.endswith("'s")), 0)):
        noun, start = words[:link], link
    position = table("commands.complaints.strong").skip(words, start)
    strong = position > start
    if not strong:
        position = table("commands.complaints.mild").skip(words, start)
    found = next(table("commands.complaints.remedies").at(words, position), None)
    if found is None or not (strong or (start and not noun)):
        return None
    end, remedy = found
    if words[end:] and (noun or words[end] not in ("in", "here", "upstairs", "downstairs")):
        return None
    order = _REMEDIES[remedy]
    if remedy == "light" and noun[-1:] in (("light",), ("lights",), ("lamp",), ("that",)):
        order = Order("up", "brightness")
    return order, noun or words[end:], strong and remedy not in ("warm", "cool")
