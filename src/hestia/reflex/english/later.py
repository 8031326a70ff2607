"""Commands with a time in them: "heater off in an hour", "fan on for 20 minutes"."""

import re
from typing import NamedTuple

from hestia.reflex.english.commands import Commands
from hestia.reflex.english.complaints import read_complaint
from hestia.reflex.english.courtesy import without_fillers
from hestia.reflex.meaning import Control, Later, Meaning, Several
from hestia.reflex.reminders import plain
from hestia.reflex.view import Hearing
from hestia.reflex.words import guards_in, read_sentence
from hestia.wake.when import When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import when_at, whens_in

_MAY_HOLD_A_TIME = re.compile(
    r"\d|sec|min|hour|day|week|month|noon|night|morning|evening|tomorrow|clock|\bat\b|till|until",
    re.IGNORECASE,
)


class Cut(NamedTuple):
    """A sentence with its times cut out."""

    command: str
    start: When | None
    length_s: float | None
    until: When | None
    leading: bool
    """Whether the time came first, and so is meant for every clause."""


def read_later(view: Hearing) -> Later | None:
    """Read a command with a time in it."""
    if (cut := cut_times(view.sentence.text)) is None:
        return None
    meaning = _command(cut.command, view, leading=cut.leading)
    return Later(meaning, cut.start, cut.length_s, cut.until) if meaning else None


def cut_times(sentence: str) -> Cut | None:
    """Cut the times from the ends of a sentence. One in its middle stays, and spoils the rest."""
    if not _MAY_HOLD_A_TIME.search(sentence) or (text := plain(sentence)) is None:
        return None
    start = length_s = until = None
    if found := when_at(text):
        text, start = plain(text[found[0] :].lstrip(", ")) or "", found[1]
    leading = start is not None
    if (match := re.fullmatch(r"for (.+?), (.+)", text, re.IGNORECASE)) and (
        length_s := read_duration(match[1])
    ):
        text, leading = match[2], True
    for _ in range(3):
        if not (length_s or until) and (lasting := _length(text)):
            text, length_s, until = lasting
        elif (cut := _trailing(text)) and (whole := start + cut[1] if start else cut[1]):
            text, start = cut[0], whole
    if length_s or until:
        text = re.sub(r"(?i)^(?:leave|keep)(?= .+ (?:on|off)$)", "turn", text)
    words = read_sentence(text).words
    # A condition would be judged now, and "now" contradicts the time.
    if not (start or length_s or until) or "now" in words or "condition" in guards_in(words):
        return None
    # "It's too dark at six" is a remark.
    if read_complaint(words):
        return None
    # "Turn the heating on at 20" is more likely a temperature.
    if start and start.clock and start.clock.bare:
        return None
    return Cut(text, start, length_s, until, leading)


def _command(text: str, view: Hearing, *, leading: bool) -> Meaning | None:
    """Return the command in what is left, if the time is plainly meant for all of it."""
    rest = Hearing.of(text, view)
    words = without_fillers(rest.sentence.words, view.index.vocabulary)
    if not words or (clause := Commands(rest).read(words)) is None:
        return None
    parts = clause.meaning.parts if isinstance(clause.meaning, Several) else ()
    if leading or len(parts) < 2:
        return clause.meaning
    # "Turn on the fan and turn off the lamp in an hour" may put off only its second half.
    ops = {part.order.op if isinstance(part, Control) else part for part in parts}
    in_turn = re.search(r"(?i)\bthen\b|[.;!] ", text)
    return clause.meaning if len(ops) == 1 and not in_turn else None


def _trailing(text: str) -> tuple[str, When] | None:
    for start, end, phrase in whens_in(text):
        if end != len(text):
            continue
        # In "lamp on Friday" and "lamp on tomorrow", "on" is the command.
        keeps_on = text[start:].lower().startswith("on ") and not re.search(
            r"\b(on|off|open|close|shut|(un)?lock|set|start|stop|run|arm|disarm|activate|dim)\b",
            text[:start],
            re.IGNORECASE,
        )
        return text[: start + 3 * keeps_on].rstrip(", "), phrase
    return None


def _length(text: str) -> tuple[str, float | None, When | None] | None:
    match = re.fullmatch(r"(.+) for (?:about |another |the next )?(.+)", text, re.IGNORECASE)
    if match and (seconds := read_duration(match[2]) or read_duration(f"1 {match[2]}")):
        return match[1].rstrip(","), seconds, None
    if match := re.fullmatch(r"(.+) (?:until|till) (.+)", text, re.IGNORECASE):
        for said in (f"at {match[2]}", match[2]):
            found = when_at(said)
            if found and found[0] == len(said) and found[1].clock and not found[1].every:
                return match[1].rstrip(","), None, found[1]
    return None
