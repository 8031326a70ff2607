"""Commands with a time in them: "heater off in an hour", "fan on for 20 minutes"."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hestia.reflex.english.commands import Commands
from hestia.reflex.english.complaints import read_complaint
from hestia.reflex.english.courtesy import plain, without_edges, without_fillers
from hestia.reflex.english.events import read_events
from hestia.reflex.meaning import Control, Intent, Later, Meaning, Several
from hestia.reflex.meaning.outlook import AddEvent
from hestia.reflex.view import Hearing
from hestia.reflex.words import Words, guards_in, read_sentence
from hestia.wake.when import When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import when_at, whens_in

_MAY_HOLD_A_TIME = re.compile(
    r"\d|sec|min|hour|day|week|month|noon|night|morning|evening|tomorrow|clock|\bat\b|til|until",
    re.IGNORECASE,
)
_TELL = re.compile(r"(?:tell|give|show|let) (?:me|us) |(?:read|list|check) ", re.IGNORECASE)
_ANNOUNCE = re.compile(
    r"(?:announce|broadcast|make an announcement|tell|let|text|message|ask|send) ", re.IGNORECASE
)

Reader = Callable[[Words, Hearing], Iterable[Meaning | None]]


class Cut(NamedTuple):
    """A sentence with its times cut out."""

    command: str
    start: When | None
    length_s: float | None
    until: When | None
    leading: bool
    """Whether the time came first, and so is meant for every clause."""


def read_later(view: Hearing, read_questions: Reader, read_intents: Reader) -> Iterator[Later]:
    """Yield the ways to read a request with a time in it."""
    if (cut := cut_times(_time_first(view.sentence.text))) is None:
        return
    rest = Hearing.of(cut.command, view)
    if not (words := without_fillers(rest.sentence.words, view.index.vocabulary)):
        return
    meaning = _command(words, rest, leading=cut.leading)
    # In "announce that dinner is at eight", the time is part of the message.
    if meaning and (cut.leading or not _ANNOUNCE.match(cut.command)):
        later = Later(meaning, cut.start, cut.length_s, cut.until)
        parts = meaning.parts if isinstance(meaning, Several) else (meaning,)
        more_than_calls = any(isinstance(part, Intent) for part in parts)
        yield replace(later, words=cut.command, obeys=True) if more_than_calls else later
    if cut.start and not (meaning or cut.length_s or cut.until):
        for intent in filter(None, read_intents(without_edges(words), rest)):
            yield Later(intent, cut.start, words=cut.command, obeys=True)
    # "Is it warm at seven?" asks now about then, and so does "tell me the weather tomorrow".
    asks = cut.start and (cut.start.every or not cut.start.vague) and _TELL.match(cut.command)
    if asks and not (cut.length_s or cut.until):
        for question in filter(None, read_questions(without_edges(words), rest)):
            yield Later(question, cut.start, words=cut.command)


def read_later_events(view: Hearing) -> Iterator[Later]:
    """Read "in an hour, move the dentist to Friday". Only the time that leads puts it off."""
    text = plain(view.sentence.text) or ""
    if not (found := when_at(text)) or not (words := plain(text[found[0] :].lstrip(", "))):
        return
    start = found[1]
    for change in read_events(Hearing.of(words, view)):
        own = change.when if isinstance(change, AddEvent) else change.which.when
        # In "at three, cancel the meeting", the time is the event's own.
        delay = start.only_delay and (own or not isinstance(change, AddEvent))
        if not change.offer and (delay or (start.clock and own and own.clock)):
            yield Later(change, start, words=words, obeys=True)


def _time_first(sentence: str) -> str:
    """Return "at eight, announce that dinner is ready" for "announce at eight that..."."""
    if match := re.fullmatch(r"(.+?) that (.+)", plain(sentence) or "", re.IGNORECASE):
        head, message = match.groups()
        if _ANNOUNCE.match(head) and (cut := _trailing(head)):
            return f"{head[len(cut[0]) :].strip(', ')}, {cut[0]} that {message}"
    return sentence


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


def _command(words: Words, rest: Hearing, *, leading: bool) -> Meaning | None:
    """Return the command in what is left, if the time is plainly meant for all of it."""
    if (clause := Commands(rest).read(words)) is None:
        return None
    parts = clause.meaning.parts if isinstance(clause.meaning, Several) else ()
    if leading or len(parts) < 2:
        return clause.meaning
    # "Turn on the fan and turn off the lamp in an hour" may put off only its second half.
    ops = {part.order.op if isinstance(part, Control) else part for part in parts}
    in_turn = re.search(r"(?i)\bthen\b|[.;!] ", rest.sentence.text)
    return clause.meaning if len(ops) == 1 and not in_turn else None


def _trailing(text: str) -> tuple[str, When] | None:
    for start, end, phrase in whens_in(text):
        if end != len(text):
            continue
        # In "lamp on Friday" and "lamp on tomorrow", "on" is the command.
        keeps_on = text[start:].lower().startswith("on ") and not re.search(
            r"\b(on|off|open|close|shut|(un)?lock|set|start|stop|run|arm|disarm|activate|dim)\b"
            r"|^(add|remove|cross|tick|play|tell|read|announce)\b",
            text[:start],
            re.IGNORECASE,
        )
        return text[: start + 3 * keeps_on].rstrip(", "), phrase
    return None


def _length(text: str) -> tuple[str, float | None, When | None] | None:
    match = re.fullmatch(r"(.+) for (?:about |another |the next )?(.+)", text, re.IGNORECASE)
    if match and (seconds := read_duration(match[2]) or read_duration(f"1 {match[2]}")):
        return match[1].rstrip(","), seconds, None
    if match := re.fullmatch(r"(.+) (?:until|till?) (.+)", text, re.IGNORECASE):
        for said in (f"at {match[2]}", match[2]):
            found = when_at(said)
            if found and found[0] == len(said) and found[1].clock and not found[1].every:
                return match[1].rstrip(","), None, found[1]
    return None
