"""Fit a reply into messages."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable

from hestia.logs import harmless
from hestia.replies.phrases import phrases_for

MAX_PIECES = 10

_BREAKS = ("\n\n", "\n", ". ", " ")
_LONGEST_MESSAGE = 4096
_JOINER = "\u200d"


def units(text: str) -> int:
    """Return a text's length in UTF-16, in which most emoji count twice."""
    return len(text.encode("utf-16-le")) // 2


def split(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Return pieces that each fit, parted at a paragraph, line, sentence or word if possible."""
    rest = harmless(text).strip()
    pieces: list[str] = []
    while rest:
        if len(pieces) == MAX_PIECES:
            return [*pieces, phrases_for(None).say("chat.cut_short")]
        end = _end(rest, fits)
        pieces.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return pieces


def _end(text: str, fits: Callable[[str], bool]) -> int:
    if len(text) <= _LONGEST_MESSAGE and fits(text):
        return len(text)
    lengths = range(1, min(len(text), _LONGEST_MESSAGE) + 1)
    most = max(1, bisect_left(lengths, True, key=lambda length: not fits(text[:length])))
    for mark in _BREAKS:
        if (found := text.rfind(mark, most // 2, most)) > 0:
            return found + len(mark)
    return next((at for at in range(most, most // 2, -1) if not _joined(text, at)), most)


def _joined(text: str, at: int) -> bool:
    """Return whether a cut would part a letter from its accent, or an emoji from its other half."""
    return _JOINER in text[at - 1 : at + 1] or unicodedata.category(text[at]) in ("Mn", "Mc", "Sk")
