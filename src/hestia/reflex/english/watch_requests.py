"""Read a request to list or cancel watches."""

from hestia.reflex.english.courtesy import cores
from hestia.reflex.english.frames import frames
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import CancelWatches, Intent, ListWatches
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words, keys, terms


def read_watch_request(words: Words, view: Hearing) -> ListWatches | CancelWatches | Intent | None:
    """Return what a person asks about the watches that are set."""
    core = next(iter(cores(words)), None)
    if core is None or view.sentence.quoted or not view.origin.present:
        return None
    said = core.words
    if any(map(table("watches.talk.list").whole, (said, words))):
        return ListWatches(mine=not {"my", "i"}.isdisjoint(words), rules="rules" in words)
    if view.sentence.asks and not core.requested:
        return None
    if any(map(table("watches.talk.make_standing").whole, (said, words))):
        return Intent("make_standing")
    if table("watches.talk.cancel_it").whole(said):
        return CancelWatches(pronoun=True, every=said[-1] not in ("it", "that", "one"))
    plain = next(frames("watches.talk.cancel", said), None)
    if (slots := plain or next(frames("watches.talk.maybe_cancel", said), None)) is None:
        return None
    what, every = slots["what"], table("watches.talk.all").words
    idle = every | table("watches.talk.idle").words
    named = bool(plain) and not table("watches.talk.names").words.isdisjoint(said)
    return CancelWatches(
        keys(terms([word for word in what if word not in idle])),
        every=not every.isdisjoint(what) or said[-1] in ("watches", "alerts", "rules"),
        mine=not {"my", "me"}.isdisjoint(said),
        pronoun=what in (("that",), ("this",)),
        sure=named and {"reminder", "alarm", "timer"}.isdisjoint(what),
        hushes=said[0] in ("stop", "clear") and not {"alert", "alerts"}.isdisjoint(said),
    )
