"""English sentences that set an alarm clock: when, where, and with which music or light."""

import re
from dataclasses import replace

from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.english.media import read_title
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.index import Index
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import SetAlarm, Target, Waking
from hestia.reflex.resolve.matching import place_of
from hestia.reflex.words import COMMA, Sentence, Words, guards_in, name_keys, read_sentence
from hestia.wake.when import When
from hestia.wake.when.english import read_loosely, when_at, whens_in

MAX_WORDS = 30
MAX_NAME_WORDS = 6

_DAYS_EVENT = r"(?i)(?<=for )(tomorrow|\w+day)'s ([a-z ]+?)(?= at )"
"""As in "for tomorrow's meeting at ten"."""


def read_alarm(text: str, index: Index | None) -> SetAlarm | None:
    """Return the alarm that a request is for. With no index, no room is known."""
    nap = re.search(r"(?i)\bnap\b", text)
    text, early = _after_reason(re.sub(_DAYS_EVENT, r"\2 \1", text))
    if (
        early == When()
        and (found := when_at(text))
        and not re.match(r"(?i) alarm", text[found[0] :])
    ):
        text, early = re.sub(r"(?i)^[, ]*(please )?", "", text[found[0] :]), found[1]
    sentence = read_sentence(text)
    words = sentence.words
    for slots in frames("reminders.alarm.heads", words) if len(words) <= MAX_WORDS else ():
        rest, first = slots.get("rest", ()), slots.get("first")
        head = words[: len(words) - len(rest)]
        for tail in frames("reminders.alarm.tails", rest) if rest else [{}]:
            alarm = _alarm(tail, sentence, index)
            alarm = _described(alarm, first, head, sentence) if alarm and first else alarm
            if alarm and (when := early + (alarm.when or When())) and _is_meant(head, rest, when):
                waking = "wake" in head or bool(table("reminders.rules.wake").skip(head))
                # "Set the alarm at ten" is as likely to be about burglars.
                sure = waking or first or not {"an", "my", "another", "me"}.isdisjoint(head)
                sure = (
                    sure
                    or rest[:1] in (("for",), ("to",))
                    or (rest and "the" not in head)
                    or head[-1] in ("off", "ring")
                )
                waking = (waking and not nap) or when == When() or not when.only_clock
                when = when if when != When() else None
                return replace(alarm, when=when, waking=waking, sure=bool(sure))
    return None


def _after_reason(text: str) -> tuple[str, When]:
    """Set aside "I have a flight on Friday, so", and keep its day if the rest names none."""
    match = re.fullmatch(r"(?i)((?:i|we)\b[^,]+?)(?:,? so|,) (?:please )?(.+)", text)
    if match is None or not guards_in(read_sentence(match[1]).words) <= {"time"}:
        return text, When()
    days = [replace(w, clock=None, part=None) for *_, w in whens_in(match[1]) if w.names_a_day]
    own = any(w.names_a_day or w.every or w.delay_s for *_, w in whens_in(match[2]))
    return match[2], days[0] if days and not own else When()


def _is_meant(head: Words, rest: Words, when: When) -> bool:
    """Return False for "I need to get up", and for "turn on my alarm", which has a time already."""
    if not when.vague:
        return True
    asks = "wake" in head[:1] or head[0] in ("set", "new") or not {"an", "a"}.isdisjoint(head)
    return asks or (head[0] in ("start", "create", "add", "make") and "my" not in head and not rest)


def _alarm(slots: Slots, sentence: Sentence, index: Index | None) -> SetAlarm | None:
    said = {name: verbatim(words, sentence) for name, words in slots.items()}
    time = said.get("when") or said.get("then") or said.get("dawn")
    # In "with Radio 4 tomorrow", the time begins after the number.
    unmarked = "then" in said and not (when_at(said["then"]) or slots["then"][0] == "for")
    when = read_loosely(time) if time else When()
    how = read_waking(slots, sentence, index)
    if when is None or unmarked or how is None or not is_a_label(slots.get("name", ()), sentence):
        return None
    if "dawn" in slots:
        how = replace(how, light=Target())
    return SetAlarm(when, False, re.sub(r"(?i)^(the|my) ", "", said.get("name", "")), how)


def _described(alarm: SetAlarm, first: Words, head: Words, sentence: Sentence) -> SetAlarm | None:
    """Read what stands before the noun: "a 7 am alarm", "a sunrise alarm", "a school alarm"."""
    said = verbatim(first, sentence)
    if when := read_loosely(said):
        whole = when + (alarm.when or When())
        return replace(alarm, when=whole) if whole else None
    if head[: head.index(first[0])][-1:] not in (("a",), ("an",)) or len(first) > 2:
        return None
    if table("reminders.alarm.light").whole(first):
        return replace(alarm, how=replace(alarm.how, light=Target()))
    clock = table("reminders.alarm.others").words.isdisjoint(first)
    return replace(alarm, name=said) if clock and is_a_label(first, sentence) else None


def is_a_label(words: Words, sentence: Sentence) -> bool:
    """Return whether some words can be a name, and hold no time, condition or second request."""
    if not words:
        return True
    timed = any(whens_in(verbatim(words, sentence))) or any(word[0].isdigit() for word in words)
    joined = not {COMMA, "and", "or", "then", "at", "except", "but"}.isdisjoint(words)
    return len(words) <= MAX_NAME_WORDS and not (timed or joined or guards_in(words))


def read_waking(slots: Slots, sentence: Sentence, index: Index | None) -> Waking | None:
    """Return the `place` and the `medium` among some slots, or None if they are neither."""
    how = Waking()
    if words := slots.get("place"):
        place = read_noun(words, index) if index else Target()
        if name_keys(words) == ("phone",):
            how = Waking(on_phone=True)
        elif index and (place.here or place_of(place, index) or name_keys(words) in index.by_name):
            how = Waking(place)
        else:
            return None
    if not (words := slots.get("medium")):
        return how
    if table("reminders.alarm.light").whole(words):
        return replace(how, light=Target())
    if index and name_keys(words)[-1:] in (("light",), ("lamp",)):
        return replace(how, light=read_noun(words, index))
    title = verbatim(words, sentence)
    before = sentence.text[: sentence.text.rfind(title)].strip().lower()
    purpose = before.endswith(" to") and (any(whens_in(before)) or "wake" not in before)
    if (purpose and table("reminders.alarm.music").words.isdisjoint(words)) or any(whens_in(title)):
        return None
    if not guards_in(words) <= {"time"} or not {COMMA, "then", "except"}.isdisjoint(words):
        return None
    return replace(how, music=read_title(words, sentence))
