"""Commands with a time in them: "heater off in an hour", "fan on for 20 minutes"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hestia.home.actions import Action
from hestia.home.house import House
from hestia.home.receipts import Receipt, Status
from hestia.reflex import wording
from hestia.reflex.complaints import read_complaint
from hestia.reflex.devices import undo
from hestia.reflex.phrases import ENGLISH, phrases_for
from hestia.reflex.reminders import MAX_CHARS, plain
from hestia.reflex.words import guards_in, read_sentence
from hestia.wake.durations import read_duration
from hestia.wake.phrases import Phrase, phrase_at, phrases_in
from hestia.wake.wording import listed

_MAY_HOLD_A_TIME = re.compile(
    r"\d|sec|min|hour|day|week|month|noon|night|morning|evening|tomorrow|clock|\bat\b|till|until",
    re.IGNORECASE,
)
_OPPOSITES = {
    "turn_on": "turn_off",
    "open_cover": "close_cover",
    "open_valve": "close_valve",
    "unlock": "lock",
    "media_play": "media_pause",
}


@dataclass(frozen=True, slots=True)
class Later:
    """A sentence with its times cut out. Whether the rest is a command is for the reflex to say."""

    command: str
    start: Phrase | None = None
    length_s: float | None = None
    until: Phrase | None = None
    leading: bool = False
    """Whether the time came first, and so is meant for every clause."""


def read_later(sentence: str) -> Later | None:
    """Cut the times from the ends of a sentence. One in its middle stays, and spoils the rest."""
    if len(sentence) > MAX_CHARS or not _MAY_HOLD_A_TIME.search(sentence):
        return None
    if (text := plain(sentence)) is None:
        return None
    start = length_s = until = None
    if found := phrase_at(text):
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
    return Later(text, start, length_s, until, leading)


def _trailing(text: str) -> tuple[str, Phrase] | None:
    for start, end, phrase in phrases_in(text):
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


def _length(text: str) -> tuple[str, float | None, Phrase | None] | None:
    match = re.fullmatch(r"(.+) for (?:about |another |the next )?(.+)", text, re.IGNORECASE)
    if match and (seconds := read_duration(match[2]) or read_duration(f"1 {match[2]}")):
        return match[1].rstrip(","), seconds, None
    if match := re.fullmatch(r"(.+) (?:until|till) (.+)", text, re.IGNORECASE):
        for said in (f"at {match[2]}", match[2]):
            found = phrase_at(said)
            if found and found[0] == len(said) and found[1].clock and not found[1].every:
                return match[1].rstrip(","), None, found[1]
    return None


def ending(actions: Sequence[Action], house: House) -> tuple[Action, ...] | None:
    """Return the calls that will end some actions, or None if nothing can.

    What was off already gets none: it may have been turned on by then, and is to stay on.
    """
    back: list[Action] = []
    for action in actions:
        states = [house.states[key] for key in action.entity_ids if key in house.states]
        # What is on already is still to go off: "leave the fan on for 20 minutes".
        if (
            action.service in _OPPOSITES
            and not action.data
            and action.domain not in ("scene", "script")
        ):
            back.append(Action(action.domain, _OPPOSITES[action.service], action.entity_ids))
            continue
        restored = undo([Receipt(action, s.entity_id, Status.CHANGED, s) for s in states])
        if not restored:
            return None
        back += (each for each in restored if each.data or each.service != action.service)
    return tuple(back)


def shuts(action: Action) -> bool:
    """Return whether an action turns off, closes or locks."""
    return action.service in _OPPOSITES.values()


def in_words(actions: Sequence[Action], house: House, *, in_full: bool = False) -> str:
    """Return "turn off the Fan", to follow "I'll". Many devices are counted, unless `in_full`."""
    phrases, asked = phrases_for(ENGLISH), []
    for action in actions:
        if len(action.entity_ids) > wording.MAX_NAMED and not in_full:
            kind = phrases.table["kinds"].get(action.domain, "devices")
            action = replace(action, entity_ids=(f"{len(action.entity_ids)} {kind}",))
        asked.append(wording.confirm([action], house, phrases))
    return listed([each[0].lower() + each[1:-1] for each in dict.fromkeys(asked)])
