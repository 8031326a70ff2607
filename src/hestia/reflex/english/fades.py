"""Lights that fade over a time, or flash."""

from collections.abc import Iterator
from dataclasses import replace

from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.english.frames import frames
from hestia.reflex.english.nouns import read_nouns
from hestia.reflex.english.syntax import read_orders
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Control
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.targeting import UnmatchedError, resolve
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words
from hestia.wake.when.durations import read_duration

USUAL_FADE_S = 10.0
MAX_FADE_S = 6553
"""The longest transition that Home Assistant passes on."""


def read_fade(words: Words, view: Hearing) -> Control | None:
    """Return the command in "fade the lamp out over five minutes" or "flash the porch light"."""
    if table("errands.lights.marks").words.isdisjoint(words):
        return None
    unable = None
    for control in _readings(words, view):
        try:
            resolve(control, view)
        except (UnclearError, OutOfRangeError):
            pass
        except UnmatchedError as unmatched:
            unable = unable or (control if unmatched.miss.unable else None)
            continue
        return control
    return unable


def _readings(words: Words, view: Hearing) -> Iterator[Control]:
    for slots in frames("errands.lights.flash", words):
        yield from (
            replace(c, order=replace(c.order, flash=True))
            for c in _plain(("turn", "on", *slots["what"]), view)
        )
    slowly = table("errands.lights.slowly").words
    rest, seconds = tuple(word for word in words if word not in slowly), None
    for slots in frames("errands.lights.lasting", rest):
        if (length := read_duration(" ".join(slots["length"]))) and length <= MAX_FADE_S:
            rest, seconds = slots["what"], length
    commands = [
        tuple(
            word
            for part in plain.split()
            for word in (slots["what"] if part == "{what}" else (part,))
        )
        for plain in data("errands.lights.fades")
        for slots in frames(f"errands.lights.fades.{plain}", rest)
    ]
    for command in commands or [rest] * (rest != words):
        for control in _plain(command, view):
            yield replace(control, order=replace(control.order, fade_s=seconds or USUAL_FADE_S))


def _plain(words: Words, view: Hearing) -> Iterator[Control]:
    for order, noun, _ in read_orders(words, view.index) if words else ():
        if not order.terse and not order.option:
            yield from (Control(order, targets) for targets in read_nouns(noun, view.index))
