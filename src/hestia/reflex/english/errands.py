"""Sentences that hold free text: an item for a list, a message or a title."""

from hestia.reflex.english.fades import read_fade
from hestia.reflex.english.lists import read_list_change
from hestia.reflex.english.media import read_media
from hestia.reflex.english.messages import read_message
from hestia.reflex.meaning import Meaning
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words


def read_errand(words: Words, view: Hearing) -> Meaning | None:
    """Return the errand in a clause."""
    return (
        read_list_change(words, view)
        or read_fade(words, view)
        or read_message(words, view)
        or read_media(words, view)
    )
