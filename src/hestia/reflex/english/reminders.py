"""English sentences about reminders, timers and alarms. Each must match from end to end."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hestia.number_words import SPELT
from hestia.reflex.english.alarms import MAX_WORDS, read_alarm
from hestia.reflex.english.courtesy import plain
from hestia.reflex.english.frames import frames, verbatim
from hestia.reflex.english.nouns import read_noun
from hestia.reflex.english.reminder_changes import read_change, read_question
from hestia.reflex.index import Index
from hestia.reflex.lexicon import table
from hestia.reflex.meaning import (
    Candidate,
    Condition,
    Control,
    Description,
    Later,
    Manage,
    Meaning,
    Query,
    Remind,
    Respond,
    SetAlarm,
    SetTimer,
    Target,
    Unread,
)
from hestia.reflex.view import Hearing
from hestia.reflex.words import guards_in, read_sentence
from hestia.wake.wakes import Kind
from hestia.wake.when import When
from hestia.wake.when.durations import duration_at, read_duration
from hestia.wake.when.english import read_when, when_at, whens_in

MAX_CHARS = 500
SNOOZE_S = 600

_RESPONSES = {
    "done": Respond(),
    "stop": Respond(stops=True),
    "snooze": Respond(When(delay_s=SNOOZE_S)),
}
_ON_TOPIC = re.compile(
    r"remind|time|alarm|wak|woke|rouse|schedul|forget|how (long|much)|count|notif|sleep|lie in|know"
    r"|(get|be|am|are|'m|'re|ting) (me |us )?(up|out)|alert|buzz|beep|ping|minutes|hours?",
    re.IGNORECASE,
)
_TIMER_JOINT = r"(?i)(?<!couple)(?:^|,? )(?:for|of(?! an hour)|called|named|and call it) |^of "
_DANGLING = r"\b(and|or|for|about|of|by|from|to|than|not|except|but|last|next|every)$"

_MAKE = (
    r"(?:(?:set|start|create|make|add|put|begin|run|give me|i need|i want|i'd like"
    r"|can i (?:have|get))(?: me| up| on)? )?"
)
_A = r"(?:an?|the|my|another|a new) "

Wish = Remind | SetTimer | SetAlarm | Manage | Respond


def read_reminders(view: Hearing) -> Iterator[Candidate]:
    """Yield what a sentence may ask of reminders, timers and alarms."""
    match wish := read_wish(view.sentence.text, view.index):
        case Manage(sure=False, kind=Kind.ALARM):
            yield Candidate(wish)
            yield Candidate(replace(wish, sure=True), guessed=True)
        case Manage(sure=False, about=Description()) | SetTimer(length_s=None, stops=None):
            # "How long is left on the washer?" and "start the laundry timer" may be about devices.
            yield Candidate(wish, guessed=True)
        case SetAlarm(sure=False):
            if not view.index.selected("alarm_control_panel"):
                yield Candidate(wish, guessed=True)
            elif wish.when:
                yield Candidate(Unread("it may be either alarm", "alarms.either", sure=True))
        case Manage(verb="cancel" | "list", kind=Kind.ALARM, about=Description(rest=name)) if name:
            yield Candidate(wish)
            if name.isdisjoint(view.index.vocabulary):
                yield Candidate(replace(wish, about=None, unnamed=True), guessed=True)
        case None:
            yield from _about_it(view)
        case _:
            yield Candidate(wish)
    if isinstance(wish, Respond):
        yield from _about_it(view)
        # With nothing to snooze, "five more minutes" is for the timer.
        more = not {"add", "more", "another"}.isdisjoint(view.sentence.words)
        if more and wish.snooze and wish.snooze.delay_s and "snooze" not in view.sentence.words:
            yield Candidate(Manage("extend", Kind.TIMER, seconds=wish.snooze.delay_s), guessed=True)
            if "give" in view.sentence.words:
                yield Candidate(SetTimer("", wish.snooze.delay_s), guessed=True)


def _about_it(view: Hearing) -> Iterator[Candidate]:
    """Read "cancel it", "make it 7:15" and "not tomorrow", after a turn about what waits."""
    if not any(thing.kind in ("wake", "series") for thing in view.context.things):
        return
    sentence, start = view.sentence, 0
    while (
        start
        < (end := table("reminders.rules.rethink").skip(sentence.words, start))
        < len(sentence.words)
    ):
        start = end
    text = sentence.text[sentence.spans[start][0] :] if start else sentence.text
    # Or `plain` would take these for a retraction.
    text = re.sub(r"(?i)\bthat\b(?! one)", "it", re.sub(r"(?i)^i mean\b", "i meant", text))
    gist = view.context.gist
    whole = _whole_time(said := plain(text) or "", gist)
    wish, when = read_change(whole, view.index, follows=True), read_when(said)
    asked = re.sub(r"(?i)\b(it|that one)\b", "the reminder", plain(text, questions=True) or "")
    if wish is None and "the reminder" in asked and (wish := read_question(asked)):
        wish = replace(wish, kind=None, it=True)
    # Straight after a change, "cancel that" is an undo, and "no, eight" a correction.
    undoes = view.context.made and wish and wish.verb == "cancel" and sentence.words[-1] == "that"
    # A time of day that Hestia had to guess may be put right with no "no".
    guess = bool(isinstance(gist, Remind) and gist.when and gist.when.vague)
    guess |= bool(wish and wish.verb == "extend")
    if wish and not undoes and (when is None or ((start or guess) and view.context.made)):
        # After "fan off in an hour", "stop it" is rather for the fan.
        guessed = bool(view.subjects) and wish.verb != "cancel" and whole == said
        yield Candidate(replace(wish, kind=wish.kind or _kind_of(gist)), guessed=guessed)


def _kind_of(gist: Meaning | None) -> Kind | None:
    kinds: dict[type, Kind] = {SetTimer: Kind.TIMER, SetAlarm: Kind.ALARM}
    return gist.kind if isinstance(gist, Manage) else kinds.get(type(gist))


def _whole_time(said: str, gist: Meaning | None) -> str:
    """Put back what "make it twelve" and "no, quarter past" leave out."""
    when = gist.start if isinstance(gist, Later) else getattr(gist, "when", None)
    deed = gist.meaning if isinstance(gist, Later) else None
    if isinstance(deed, Control) and deed.order.has_value:
        return said
    if _kind_of(gist) is Kind.TIMER or (when and when.delay_s):
        return re.sub(rf"(?i)^(?:make it |i meant )?([0-9]+|{SPELT})$", r"make it \1 minutes", said)
    if not (clock := when and when.clock):
        return said
    hour = clock.hour + (said.lower().endswith(" to") and clock.minute >= 30)
    return re.sub(r"(?i)( past|(?:five|ten|quarter|twenty|[05]) to)$", rf"\1 {hour}", said)


def read_wish(sentence: str, index: Index | None = None) -> Wish | None:
    """Return what a sentence asks for, if it is about reminders, timers or alarms."""
    if len(sentence) > MAX_CHARS:
        return None
    sentence = re.sub(r"(?i)\balarm clock", "wake-up alarm", sentence)
    brief = len(sentence.split()) <= MAX_WORDS // 2
    on_topic = _ON_TOPIC.search(sentence)
    text = plain(sentence) if brief or on_topic else None
    if text and (wish := _response(text) if brief else None):
        return wish
    if not on_topic:
        return None
    if text and (
        found := _timer_by_frame(text, index)
        or (re.search(r"(?i)\b(instead|later|earlier)\b", text) and read_change(text, index))
        or read_alarm(text, index)
        or _reminder(text)
        or _timer(text)
        or read_change(text, index)
    ):
        return found
    return read_question(text) if (text := plain(sentence, questions=True)) else None


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _response(text: str) -> Respond | None:
    sentence = read_sentence(text)
    for name, response in _RESPONSES.items():
        if table(f"reminders.responses.{name}").whole(sentence.words):
            return response
    for slots in frames("reminders.responses.snooze_for", sentence.words):
        ((name, words),) = slots.items()
        when = read_when(verbatim(words, sentence) + " minutes" * (name == "count"))
        if when and when.every is None and (name == "when" or when.only_delay):
            return Respond(when)
    return None


def _timer_by_frame(text: str, index: Index | None) -> SetTimer | None:
    sentence = read_sentence(text)
    for name in ("sleep", "start") if len(sentence.words) <= MAX_WORDS else ():
        for slots in frames(f"reminders.timer.{name}", sentence.words):
            length_s = read_duration(verbatim(slots["length"], sentence)) if slots else None
            player = read_noun(slots["player"], index) if index and "player" in slots else Target()
            if length_s or not slots:
                return SetTimer("", length_s, player if name == "sleep" else None)
    return None


def _reminder(text: str) -> Remind | None:
    when: When | None = None
    if found := when_at(text):
        text, when = plain(text[found[0] :].lstrip(", ")) or "", found[1]
    sentence = read_sentence(text)
    if table("reminders.reminder.arrival").whole(sentence.words):
        return Remind("", None, on=Condition("presence", Query("whether", people="me")))
    end = table("reminders.reminder.heads").skip(sentence.words)
    lead = re.escape(text[: sentence.spans[end - 1][1]]) if end else "(?!)"
    head = re.match(
        rf"(?:{lead}|remind(?: (?P<whom>(?!(?:to|at|about|that|on|in|of)\b)[\w'-]+))?)"
        r"(?P<phone> on (?:my|his|her|their) phone)?(?:[,:]? |$)",
        text,
        re.IGNORECASE,
    )
    if head is None:
        return None
    rest, whom = text[head.end() :], head["whom"] or "me"
    rest = re.sub(r"(?i)^to (?=at \w)", "", rest)
    for_all = whom.lower() in ("us", "everyone", "everybody")
    whose = (
        "" if for_all or whom.lower() in ("me", "myself") else whom,
        for_all,
        bool(head["phone"]),
    )
    said = re.sub(r"(?i)^for (?=\S)", "", rest)
    for candidate in (said, f"at {said}", f"in {said}") if said != rest else (rest,):
        if (found := when_at(candidate)) and (whole := when + found[1] if when else found[1]):
            rest, when = candidate[found[0] :].lstrip(",: "), whole
            break
    if not rest:
        return Remind("", when, *whose) if when or end or whom == "me" else None
    # "Remind me at six I have a call" needs no link, and nor does a note after a colon.
    clause = r"|(?=(?:i|we|there|it|the|my|\w+'s)\b)" * bool(when or end) + "|" * (": " in text)
    body = _match(rf"(?:(?P<link>to|that|about|of|for) |(?=not to ){clause})(?P<note>.+)", rest)
    # "Remind me about the party" may ask what is known of it. "Set a reminder about…" does not.
    link = "to" if body is None or (end and when is None) else body["link"] or "to"
    if body is None or (cut := _note(body["note"], when, link)) is None:
        return None
    if cut[1] and cut[1].every and re.search(r"(?i)\b(except|but not|apart from)\b", cut[0]):
        return None
    return Remind(cut[0], cut[1], *whose)


def _note(text: str, when: When | None, link: str) -> tuple[str, When | None] | None:
    """Part a note from the time at its end. Returns None if it is unclear which time is meant."""
    phrases = list(whens_in(text))
    if phrases and phrases[-1][1] == len(text) and (when is None or link.lower() == "to"):
        start, _, phrase = phrases[-1]
        note, whole = text[:start].rstrip(", "), when + phrase if when else phrase
        clear = not (when and when.delay_s is not None) and not re.search(_DANGLING, note, re.I)
        if whole and note and clear:
            unsure = when is None and (len(phrases) > 1 or _hedged(note, ("condition",)))
            return None if unsure else (note, whole)
    if when is None and (phrases or link.lower() != "to" or _hedged(text, ("condition", "time"))):
        return None
    return text, when


def _hedged(text: str, kinds: tuple[str, ...]) -> bool:
    return not guards_in(read_sentence(text).words).isdisjoint(kinds)


def _timer(text: str) -> SetTimer | None:
    match = _match(
        rf"(?P<make>{_MAKE})(?:{_A})?(?:(?P<before>.+) )?(?:timer|countdown)(?: on)?"
        r"(?: (?P<after>.+))?",
        re.sub(r"(?i)(?<=timer) (?:to (?:go off|ring) )?(?:in|to|at) ", " for ", text),
    )
    if match is None:
        return None
    name, after, length_s = match["before"] or "", match["after"] or "", None
    if found := duration_at(name) or (duration_at(f"1 {name}") if name.lower() == "hour" else None):
        name, length_s = name[found[0] :].strip(), found[1]
    for part in filter(None, re.split(_TIMER_JOINT, after)):
        seconds = read_duration(part)
        if seconds is not None and length_s is None:
            length_s = seconds
        elif name or seconds is not None or after.lower().startswith(part.lower()):
            return None
        else:
            name = re.sub(r"(?i)^(the|my) ", "", part)
    if not _is_name(name) or (not match["make"] and (length_s is None or " " in name)):
        return None
    return SetTimer(name, length_s)


def _is_name(name: str) -> bool:
    """Return whether some words can be what a timer is called, and hold no other request."""
    words = read_sentence(name).words
    verbs = "cancel stop pause delete remove extend set start is do and or the a my for in at to i"
    clean = all(word.replace("'", "").isalpha() and word not in verbs.split() for word in words)
    return len(words) <= 3 and clean and not guards_in(words)
