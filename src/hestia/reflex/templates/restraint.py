"""Find what keeps a sentence from acting now, though a template matches it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hestia.reflex.language import base_language, has_listed, listed
from hestia.reflex.templates.grammar import variants
from hestia.reflex.templates.hearing import Heard
from hestia.reflex.templates.times import names_a_time
from hestia.reflex.view import Hearing
from hestia.reflex.words import bare_words

# Greek asks with a semicolon, and Armenian with a mark on the word in question.
_QUESTION_MARK = re.compile("[?¿？؟՞\u037e]|;\\s*$")
_QUOTATION = re.compile(r"[\"„“”«»「」‘‚‹`>]|['’](?![stn]\b)")
_OPPOSITES = (
    {"HassTurnOn", "HassTurnOff"},
    {"HassMediaPause", "HassMediaUnpause"},
    {"HassMediaNext", "HassMediaPrevious"},
    {"HassMediaPlayerMute", "HassMediaPlayerUnmute"},
    {"HassVacuumStart", "HassVacuumReturnToBase"},
    {"HassLawnMowerStartMowing", "HassLawnMowerDock"},
    {"HassListAddItem", "HassListRemoveItem"},
    {"HassIncreaseTimer", "HassDecreaseTimer"},
    {"HassPauseTimer", "HassUnpauseTimer"},
)
# Templates in these languages need no verb: the words for a state, and how the verbs begin.
_VERBLESS = {
    "de": (
        {"auf", "offen", "hoch", "rauf", "oben", "an", "ein", "aus"},
        "mach|schlie|sperr|fahr|offne|dreh|zieh|schalt|stell|lass"
        "|schreib|setz|pack|trag|sag|erinner|merk|weck|spiel",
    ),
    "nl": (
        {"open", "omhoog", "boven", "slot", "aan", "uit"},
        "doe|laat|zet|maak|maken|haal|halen|draai|schakel|schuif|ontgrendel"
        "|voeg|stuur|zeg|herinner|onthou",
    ),
}


def may_be_news(view: Hearing) -> bool:
    """Return whether a sentence has a state and no verb, as "garagedeur open" has."""
    states, verbs = _VERBLESS.get(base_language(view.origin.language), ((), ""))
    words = view.sentence.words
    # "Open de garagedeur" has its verb, and so has "wil je de garagedeur open doen".
    # Before another word, "ein" is an article.
    told = any(
        word in states and following not in ("de", "het") and not (word == "ein" and following)
        for word, following in pairwise((*words[1:], ""))
    )
    named = view.index.vocabulary
    return told and not any(re.match(verbs, word) and word not in named for word in words)


def asks(text: str) -> bool:
    """Return whether a sentence has a question mark, in any script."""
    return _QUESTION_MARK.search(text) is not None


def is_request(view: Hearing) -> bool:
    """Return whether a sentence opens as "could you" does."""
    opening = " ".join(bare_words(view.sentence.text)[:3])
    return has_listed(opening, view.origin.language, "requests")


def is_quotation(text: str) -> bool:
    """Return whether a sentence opens with a quotation mark, and not as "'s avonds" does."""
    return _QUOTATION.match(text.strip()) is not None


def held_back(heard: Heard, others: Sequence[Heard], view: Hearing) -> str | None:
    """Return why a command may not run, if it may not."""
    text, language = view.sentence.text, view.origin.language
    if asks(text) and not is_request(view):
        return "it is a question"
    if is_quotation(text) and not heard.texts.get("name", "").startswith(text[0]):
        return "it is a quotation"
    if any(_opposes(heard, other) for other in others):
        return "it can be read as two opposite commands"
    if heard.intent == "HassClimateSetTemperature" and re.fullmatch(r"\w+\.?", text.strip()):
        return "it is only a number"
    if "Timer" in heard.intent:
        # Its template accounts for the time. A command inside it is read, and judged, by itself.
        name = " ".join(bare_words(heard.texts.get("name", "")))
        return "its name holds more" if has_listed(name, language, "negations", "later") else None
    for slot in ("name", "area", "floor"):
        text = text.replace(heard.texts.get(slot) or " ", " ")
    if has_listed(" ".join(bare_words(text)), language, "later"):
        return "it holds another time or a condition"
    message = heard.intent == "HassBroadcast"
    # Only free text can swallow a time. Any other template would not have matched.
    languages = variants(language) if heard.free_text else ()
    if any(names_a_time(text, each, message=message) for each in languages):
        return "it holds another time"
    if message and (asks(text) or re.search(r"\d", text)):
        return "it may be a question, or hold the time at which to announce it"
    free = [word for each in heard.free_text for word in bare_words(each)]
    if message:
        # "Tell everyone that dinner is not ready" is not "tell everyone nothing".
        free = free[:1]
    return "it holds a negation" if set(free) & set(listed(language, "negations")) else None


def _opposes(heard: Heard, other: Heard) -> bool:
    if heard.texts.get("name") != other.texts.get("name") or heard.free_text != other.free_text:
        return False
    if heard.intent == other.intent == "HassSetVolumeRelative":
        return _is_louder(heard) != _is_louder(other)
    return {heard.intent, other.intent} in _OPPOSITES


def _is_louder(heard: Heard) -> bool:
    step = heard.values["volume_step"]
    return bool(step == "up" if isinstance(step, str) else step > 0)
