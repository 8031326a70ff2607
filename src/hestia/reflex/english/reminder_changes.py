"""English sentences that ask about, change or cancel the timers, alarms and reminders that wait."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hestia.reflex.english.alarms import MAX_WORDS, read_waking
from hestia.reflex.english.frames import Slots, frames, verbatim
from hestia.reflex.index import Index
from hestia.reflex.lexicon import data, table
from hestia.reflex.meaning import Description, Manage
from hestia.reflex.words import ARTICLES, Sentence, guards_in, keys, name_terms, read_sentence
from hestia.wake.schedules import DAY_S
from hestia.wake.wakes import Kind
from hestia.wake.when import When
from hestia.wake.when.durations import read_duration
from hestia.wake.when.english import read_loosely, stretch_in, whens_in

_WHOSE = r"(?P<all>all |both |every |any )?(?:of )?(?:(?P<my>my|our) |the |that |this |an? )?"
# In Unicode, a dotless i matches "i" too. That word would have no kind, and so mean every kind.
_THING = r"(?P<thing>(?a:timer|countdown|alarm|reminder|scheduled action))(?P<plural>s)?"
_MADE = (
    r"(?: (?:that |which )?(?:is |are |(?:i|we|you)(?:'ve| have| had| just)? )?"
    r"(?:set|made|have|scheduled)(?: up)?| time)?"
)
_WHICH = (
    rf"{_WHOSE}(?:(?P<before>.+?) )??{_THING}{_MADE}"
    r"(?: (?:(?:about|to|for|on|of|called|named) "
    r"|(?=at |in the |to(?:day|night|morrow)|this |next ))"
    r"(?P<after>.+))?"
)
_IT = r"it|that|this|(?:that|this) one|(?P<all>them|those)"
_NO_MEANING = {*ARTICLES, "next", "running", "active", "current", "1", "about", "for", "to"}
_NO_MEANING |= {"wake", "up", "wakeup", "and", "only", "upcoming", "existing", "first", "earliest"}
_NO_MEANING |= {"set", "scheduled", "pending", "usual", "regular", "on", "at"}
_KINDS = {
    "timer": Kind.TIMER,
    "countdown": Kind.TIMER,
    "alarm": Kind.ALARM,
    "reminder": Kind.REMINDER,
    "scheduled action": Kind.ACTION,
}
_LINKS = ("for", "about", "to", "called", "named")
_NO_NAME = {"and", "or", "then", "cancel", "delete", "remove", "stop", "turn", "make", "change"}
_NO_NAME |= {"seconds", "minutes", "hours"}
_IMPLIED = {"wake": Kind.ALARM, "remind": Kind.REMINDER}
"""A slot such as `wake_days` says which kind its sentence is about."""


def read_change(text: str, index: Index | None, *, follows: bool = False) -> Manage | None:
    """Return the change that a request asks for. If it `follows` a wake, that may be "it"."""
    sentence = read_sentence(text)
    for section in ("changes", "follow_ups")[: 1 + follows] * (len(sentence.words) <= MAX_WORDS):
        for verb in data(f"reminders.{section}"):
            for slots in frames(f"reminders.{section}.{verb}", sentence.words):
                wish = _filled(verb, slots, sentence, index)
                if wish and wish.it == follows:
                    return wish
    return None


def _filled(verb: str, slots: Slots, sentence: Sentence, index: Index | None) -> Manage | None:
    said = {name: verbatim(words, sentence) for name, words in slots.items()}
    wish, how = _subject(verb, said), read_waking(slots, sentence, index)
    if wish is None or how is None or (verb == "restart" and wish.kind not in (Kind.TIMER, None)):
        return None
    wish = replace(wish, how=how, note=said.get("note"))
    for slot, text in said.items():
        name = slot.rpartition("_")[2]
        if name in ("later", "earlier"):
            if not (seconds := read_duration(re.sub(r"(?i) (more|extra)\b", "", text))):
                return None
            wish = replace(wish, seconds=seconds if name == "later" else -seconds, sure=True)
        elif name in ("when", "series", "again", "until"):
            when = read_loosely(re.sub(r"(?i) (instead|only)$|^just ", "", text)) or _stretch(text)
            if when is None or (name == "series" and not when.every):
                return None
            wish = replace(wish, when=when, sure=wish.sure or verb == "change")
    # "Turn off the alarm for ten minutes" is for the burglar alarm, and "the timer for…" a name.
    if (
        verb == "pause"
        and wish.seconds
        and wish.seconds < DAY_S
        and ("things" in said or not wish.mine)
    ):
        return None
    return wish


def _subject(verb: str, said: dict[str, str]) -> Manage | None:
    """Return a request about the wakes that some slots describe."""
    days = next((text for name, text in said.items() if name.endswith("days")), "")
    about = describe(re.sub(r"(?i)^for ", "", days))
    if about and (about.words is not None or not _are_days(about.whens[0], verb)):
        return None
    if kind := next(filter(None, (_IMPLIED.get(name.split("_")[0]) for name in said)), None):
        return Manage(verb, kind, about, every=verb == "pause", mine=True)
    named = next((said[name] for name in ("which", "own", "things", "it") if name in said), "it")
    if pronoun := _match(_IT, named):
        meant = said.keys().isdisjoint({"own", "things"})
        return Manage(verb, about=about, every=bool(pronoun["all"]), it=True) if meant else None
    bare = "things" in said
    match = _match(rf"(?P<all>)(?P<my>)(?P<before>)(?P<after>){_THING}" if bare else _WHICH, named)
    if match is None or "it" in said or ("own" in said and not (match["my"] or match["plural"])):
        return None
    wish = _manage(verb, match, f"{days} {said.get('old', '')}".strip())
    return replace(wish, mine=True, sure=True) if wish and bare and verb != "stop" else wish


def _are_days(when: When, verb: str) -> bool:
    return when.names_a_day or when.stretch is not None or (verb == "stop" and not when.only_delay)


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _manage(verb: str, match: re.Match[str], more: str = "") -> Manage | None:
    kind = _KINDS[match["thing"].lower()]
    about = " ".join(filter(None, (match["before"], match["after"], more)))
    words = read_sentence(about).words
    if not guards_in(words).isdisjoint(("negation", "doubt", "condition")):
        return None
    if kind is Kind.ALARM and not table("reminders.alarm.others").words.isdisjoint(words[:1]):
        return None
    described = bool(match["my"] or about or match["plural"])
    sure = kind is not Kind.ALARM or verb in ("cancel", "skip", "change", "pause") or described
    mine = re.search(r"(?i)\b(my|(do|have|did) i)\b", match.string.replace(about, ""))
    every = bool(match["all"] or match["plural"])
    return Manage(verb, kind, describe(about), every, sure=sure, mine=bool(mine))


def _stretch(text: str) -> When | None:
    found = stretch_in(text)
    return found[2] if found and found[:2] == (0, len(text)) and found[2].stretch else None


def describe(about: str) -> Description | None:
    """Read the words that say which one, such as "pasta" or "Friday's pills"."""
    if not about:
        return None
    said = re.sub(r"^the |'s\b| one$", "", about.lower())
    if when := _stretch(re.sub("^weekend$", "this weekend", said)) or read_loosely(said):
        return Description(about, None, (when,))
    whens: list[When] = []
    for start, end, when in reversed(list(whens_in(said))):
        said, whens = f"{said[:start]} {said[end:]}", [when, *whens]
    words, rest = (frozenset(keys(name_terms(each))) - _NO_MEANING for each in (about, said))
    soonest = about.lower().split()[0] in ("next", "first", "earliest")
    return Description(about, words, tuple(whens), rest, soonest)


def read_question(text: str) -> Manage | None:
    """Return the question in a text, if it is about what is set."""
    if _match(r"what(?:'?s| is| have (?:i|you|we)(?: got)?) scheduled", text):
        return Manage("list")
    left = (
        r"(?:how (?:long|much time|much longer)(?: is| is there| do i have| have i got|'s)?|time)"
    )
    left += r"(?: left| remaining| to go)?"
    for pattern in (
        rf"(?=(?:my )?\w+s$){_WHICH}",
        rf"{left} (?:on|for|until|till|before) {_WHICH}(?<! off)",
        rf"(?:is|are) {_WHICH} (?:still )?(?:running|going|done|up|finished)(?: yet)?",
        rf"(?=(?:my |the )?(?:\w+ )?\w+ \w+$){_WHICH} (?:status|times)",
    ):
        if match := _match(pattern, text):
            return next(_by_its_words(text), None) or _manage("list", match)
    if match := _match(rf"{left}(?: (?:on|for) (?:the|my) (.+))?", text):
        return Manage("list", Kind.TIMER, describe(match[1] or ""), sure=False)
    return next(_by_its_words(text), None)


def _by_its_words(text: str) -> Iterator[Manage]:
    """Read any question that holds nothing but a kind, a name, a time and empty words."""
    whens = [*whens_in(text)] or [*filter(None, [stretch_in(text)])]
    timed = " ".join(re.sub("(?i)^on ", "", text[start:end]) for start, end, _ in whens)
    bare = text
    for start, end, _ in reversed(whens):
        bare = f"{bare[:start]}{bare[end:]}"
    words = read_sentence(re.sub(r"(?i)\b(to(day|night|morrow)|\w+day)'s\b", r"\1", bare)).words
    if table("reminders.questions.waking").whole(words):
        yield Manage("list", Kind.ALARM, describe(timed), mine=True)
    if table("reminders.questions.reminding").whole(words):
        yield Manage("list", Kind.REMINDER, describe(timed), every=True, mine=True)
    start = table("reminders.questions.openers").skip(words)
    place = next((n for n, word in enumerate(words) if _match(_THING, word)), None)
    if "scheduled action" in text.lower():
        place = next((n for n, word in enumerate(words) if word.startswith("action")), None)
    advice = words[:2] in (("how", "do"), ("how", "to"))
    if not start or advice or place is None or place < start or len(words) > MAX_WORDS:
        return
    empty = table("reminders.questions.words").words
    odd = [n for n in range(start, len(words)) if n != place and words[n] not in empty]
    # A name stands just before the noun, or after "for", "about" or the like.
    linked = next((n for n in range(place, len(words)) if words[n] in _LINKS), len(words))
    if any(n < place - 2 or place < n < linked or words[n] in _NO_NAME for n in odd):
        return
    name = " ".join(words[n] for n in odd if words[n] not in _LINKS)
    thing = "scheduled " * words[place].startswith("action") + words[place]
    # "Is the alarm set?" may be about burglars. "What time is it set for?" is not.
    clock = not {"my", "an", "any", "time", "times", "timings", "when", "wake"}.isdisjoint(words)
    past = not {"did", "was", "last"}.isdisjoint(words) and not {"i", "we", "you"} & {*words}
    match = None if past else _match(_WHICH, f"{'my ' * clock}{thing}")
    soonest = "next " * ("next" in words[: place + 1] and not (name or timed))
    if match and (wish := _manage("list", match, f"{soonest}{name} {timed}".strip())):
        mine = re.search(r"(?i)\b(my|(do|have|did) i)\b", text)
        yield replace(wish, mine=bool(mine))
