"""English sentences about reminders, timers and alarms. Each must match from end to end."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from hestia.reflex.english.courtesy import plain
from hestia.reflex.meaning import (
    Candidate,
    Description,
    Manage,
    Remind,
    Respond,
    SetAlarm,
    SetTimer,
)
from hestia.reflex.view import Hearing
from hestia.reflex.words import ARTICLES, guards_in, keys, name_terms, read_sentence
from hestia.wake.wakes import Kind
from hestia.wake.when import When
from hestia.wake.when.durations import duration_at, read_duration
from hestia.wake.when.english import read_when, when_at, whens_in

MAX_CHARS = 500
SNOOZE_S = 600

_ON_TOPIC = re.compile(
    r"remind|timer|alarm|wake|snooze|schedul|forget|how (long|much)|time left|done|stop|dismiss"
    r"|ok|got it|thank|did it|will do|enough|quiet|countdown|more min",
    re.IGNORECASE,
)
_TIMER_JOINT = r"(?i)(?<!couple)(?:^|,? )(?:for|of(?! an hour)|called|named|and call it) |^of "
_DANGLING = r"\b(and|or|for|about|of|by|from|to|than|not|except|but|last|next|every)$"

_HEARD = r"(?:i'm |it's |that's |all )?done|(?:i )?did it|ok(?:ay)?|got it|will do|thanks|thank you"
_MAKE = r"(?:(?:set|start|create|make|add|put on|give me|i need|i want)(?: me| up)? )?"
_A = r"(?:an?|the|my|another|a new) "
_WHOSE = r"(?P<all>all |both |every )?(?:of )?(?:(?P<my>my|our) |the |that |this )?"
# In Unicode, a dotless i matches "i" too. That word would have no kind, and so mean every kind.
_THING = r"(?P<thing>(?a:timer|countdown|alarm|reminder|scheduled action|wake))(?P<plural>s)?"
_WHICH = (
    rf"{_WHOSE}(?:(?P<before>.+?) )??{_THING}"
    r"(?: (?:about |to |for |on |called |named |(?=at |to(?:day|night|morrow)|this |next ))"
    r"(?P<after>.+))?"
)
_SET = (
    r"(?: (?:do|have) (?:i|we) (?:have|got)| are there| is there| are| is| have i| did i)?"
    r"(?: (?:set|running|left|scheduled|coming up))?"
)
_BARE = rf"(?P<all>)(?P<my>)(?P<before>){_THING}"
_DAY = r"(?:this |next )?\w*(?:day|night|morrow|week|weekend|morning|afternoon|evening)"
_NO_MEANING = {*ARTICLES, "next", "running", "active", "current", "1", "about", "for", "to"}
_NO_MEANING |= {"wake", "up", "wakeup", "and", "only"}
_KINDS = {
    "timer": Kind.TIMER,
    "countdown": Kind.TIMER,
    "alarm": Kind.ALARM,
    "reminder": Kind.REMINDER,
    "scheduled action": Kind.ACTION,
}


Wish = Remind | SetTimer | SetAlarm | Manage | Respond


def read_reminders(view: Hearing) -> Iterator[Candidate]:
    """Yield what a sentence may ask of reminders, timers and alarms."""
    match wish := read_wish(view.sentence.text):
        case Manage(sure=False, kind=Kind.ALARM):
            yield Candidate(wish)
            yield Candidate(replace(wish, sure=True), guessed=True)
        case Manage(sure=False, about=Description()) | SetTimer(length_s=None):
            # "How long is left on the washer?" and "start the laundry timer" may be about devices.
            yield Candidate(wish, guessed=True)
        case None:
            yield from _about_it(view)
        case _:
            yield Candidate(wish)
    if isinstance(wish, Respond):
        yield from _about_it(view)


def _about_it(view: Hearing) -> Iterator[Candidate]:
    """Read "cancel it" and "pause it", after a turn about something that waits."""
    if not any(thing.kind == "wake" for thing in view.context.things):
        return
    text = re.sub(r"(?i)^no[, ]+(?=\w)", "", view.sentence.text)
    text = re.sub(r"(?i)\b(it|(?:that|this) one)\b", "the wake", text)
    text = re.sub(r"(?i)\b(them|those)\b", "the wakes", text)
    # Straight after a change, "cancel that" is an undo.
    text = text if view.context.made else re.sub(r"(?i)\bthat\b", "the wake", text)
    wish = read_wish(text)
    if isinstance(wish, Manage) and wish.kind is None and text != view.sentence.text:
        # After "fan off in an hour", "stop it" is rather for the fan.
        guessed = bool(view.subjects) and wish.verb != "cancel"
        yield Candidate(replace(wish, it=True), guessed)


def read_wish(sentence: str) -> Wish | None:
    """Return what a sentence asks for, if it is about reminders, timers or alarms."""
    if len(sentence) > MAX_CHARS or not _ON_TOPIC.search(sentence):
        return None
    sentence = re.sub(r"(?i)\balarm clock", "wake-up alarm", sentence)
    if text := plain(sentence):
        for read in (_response, _reminder, _timer, _alarm, _change):
            if wish := read(text):
                return wish
    return _question(text) if (text := plain(sentence, questions=True)) else None


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _response(text: str) -> Respond | None:
    if _match(_HEARD, text):
        return Respond()
    if _match(r"stop(?: it| ringing)?|dismiss(?: it)?|(?:that's )?enough|(?:be )?quiet", text):
        return Respond(stops=True)
    snooze = r"snooze(?: it| that| this| (?:the|my) \w+)?|remind me (?:again|later)"
    if match := _match(rf"(?:{snooze})(?: (?:for |until |till )?(?:another )?(.+))?", text):
        when = read_when(match[1]) if match[1] else When(delay_s=SNOOZE_S)
        return Respond(when) if when and when.every is None else None
    match = _match(r"(\w+) more minutes", text)
    return Respond(when) if match and (when := read_when(f"{match[1]} minutes")) else None


def _reminder(text: str) -> Remind | None:
    when: When | None = None
    if found := when_at(text):
        text, when = plain(text[found[0] :].lstrip(", ")) or "", found[1]
    head = re.match(
        r"(?:remind (?P<whom>[\w'-]+)|(?:(?:set|create|add|make)(?: me)? a |new )?reminder"
        r"|(?:do not|don't) let me forget)(?P<phone> on (?:my|his|her|their) phone)?[,:]? ",
        text,
        re.IGNORECASE,
    )
    if head is None:
        return None
    rest, whom = text[head.end() :], head["whom"] or "me"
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
    if when and not rest:
        return Remind("", when, *whose)
    body = _match(r"(?:(?P<link>to|that|about|of) |(?=not to ))(?P<note>.+)", rest)
    if body is None or (cut := _note(body["note"], when, body["link"] or "to")) is None:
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
        rf"(?P<make>{_MAKE})(?:{_A})?(?:(?P<before>.+) )?(?:timer|countdown)(?: (?P<after>.+))?",
        text,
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


def _alarm(text: str) -> SetAlarm | None:
    if _match(r"set (?:me )?(?:an|my|a wake.?up|another) alarm", text):
        return SetAlarm(None, waking=True)
    # "Set the alarm at ten" is as likely to be about burglars.
    match = _match(
        r"(?:(?P<wake>wake (?:me|us)(?: up)?)|(?:set (?:the )?|an )?alarm(?= for | to )"
        r"|(?:set|create|add|i need) (?:me )?(?:an|my|a wake.?up|another) alarm)"
        r"(?: for| to)? (?P<when>.+)",
        text,
    )
    if match is None or (when := read_when(match["when"])) is None or when.vague:
        return None
    return SetAlarm(when, bool(match["wake"]) or not when.only_clock)


def _manage(verb: str, match: re.Match[str], seconds: float = 0.0) -> Manage | None:
    kind = _KINDS.get(match["thing"].lower())
    about = " ".join(filter(None, (match["before"], match["after"])))
    if _hedged(about, ("negation", "doubt", "condition")):
        return None
    described = bool(match["my"] or about or match["plural"])
    sure = kind is not Kind.ALARM or verb in ("cancel", "skip") or described
    mine = bool(re.search(r"(?i)\b(my|(do|have|did) i)\b", match[0].replace(about, "")))
    every = bool(match["all"] or match["plural"])
    return Manage(verb, kind, describe(about), every, seconds, sure, mine)


def describe(about: str) -> Description | None:
    """Read the words that say which one, such as "pasta" or "Friday's pills"."""
    if not about:
        return None
    said = re.sub(r"^the |'s\b| one$", "", about.lower())
    said = re.sub(r"^(this |the )?weekend$", "saturday and sunday", said)
    if when := read_when(said):
        return Description(about, None, (when,))
    whens: list[When] = []
    for start, end, when in reversed(list(whens_in(said))):
        said, whens = f"{said[:start]} {said[end:]}", [when, *whens]
    words, rest = (frozenset(keys(name_terms(each))) - _NO_MEANING for each in (about, said))
    return Description(about, words, tuple(whens), rest, about.lower().split()[0] == "next")


_VERBS = {
    "cancel": r"cancel|delete|remove|clear|forget|get rid of",
    "skip": r"skip",
    "stop": r"stop|(?:turn|switch|shut) off|end|kill|disable",
    "dismiss": r"dismiss|silence|mute|hush|quiet|shut up",
    "pause": r"pause|hold",
    "resume": r"resume|unpause|continue",
}


def _change(text: str) -> Manage | None:
    lengths: tuple[tuple[str, Callable[[float], float]], ...] = (
        (rf"add (?:another )?(?P<length>.+?) to {_WHICH}", abs),
        (rf"(?:extend|increase) {_WHICH} by (?P<length>.+)", abs),
        (rf"(?:take|remove|subtract) (?P<length>.+?) (?:off|from) {_WHICH}", lambda s: -s),
    )
    for pattern, sign in lengths:
        match = _match(pattern, text)
        if match and (seconds := read_duration(match["length"].replace(" more ", " "))):
            return _manage("extend", match, sign(seconds))
    for verb, pattern in _VERBS.items():
        if match := _match(rf"(?:{pattern}) {_WHICH}", text):
            return _manage(verb, match)
    if match := _match(
        r"(?:(?:turn|switch|shut) (.+ )|(?=alarm))(alarms?|reminders?) off( .+)?", text
    ):
        return _change(f"stop {match[1] or ''}{match[2]}{match[3] or ''}")
    return _day_off(text)


def _day_off(text: str) -> Manage | None:
    """Read "no alarm on Friday" and "don't wake me tomorrow", which need their day."""
    match = _match(
        r"(?:no|(?:i|we) (?:don't|do not|won't) (?:need|want) (?:an?|the|my))"
        r" (alarm|reminder)s? (.+)|(?:don't|do not|no need to) wake (?:me|us)(?: up)? (.+)",
        text,
    )
    day = (match[2] or match[3]).removeprefix("for ") if match else ""
    if match and (when := read_when(day)) and when.names_a_day:
        return Manage("skip", _KINDS[(match[1] or "alarm").lower()], describe(day), mine=True)
    return None


def _question(text: str) -> Manage | None:
    left = r"(?:how (?:long|much time|much longer)(?: is| is there| do i have|'s)?|time)"
    for pattern in (
        rf"{left}(?: left| remaining| to go)? (?:on|for|until|till) {_WHICH}",
        rf"(?:list|show|read|tell|check)(?: me)? {_WHICH}",
        rf"(?:what are|what's|what is|when is|when's|what time is) {_WHICH}",
        rf"(?:what|which|how many) {_WHICH}{_SET}",
        rf"(?:do (?:i|we) have|have i got|(?:are|is) there|did i set) (?:any|an?) {_WHICH}{_SET}",
        rf"any {_WHICH}{_SET}",
        rf"(?:what|which|any|(?:are|is) there any) {_BARE}{_SET} (?:for |on )?(?P<after>{_DAY})",
        rf"{_WHICH} status",
        rf"(?:is|are) (?=my ){_WHICH} (?:still )?(?:set|on)",
        rf"(?:is|are) {_WHICH} (?:still )?(?:running|going|done|up)(?: yet)?",
    ):
        if match := _match(pattern, text):
            return _manage("list", match)
    if _match(r"what(?:'s| is| have (?:i|you|we)(?: got)?) scheduled", text):
        return Manage("list")
    match = _match(rf"{left}(?: left| remaining| to go)?(?: (?:on|for) (?:the|my) (.+))?", text)
    return Manage("list", Kind.TIMER, describe(match[1] or ""), sure=False) if match else None
