"""Find, in a model's English as it streams, the claim that something in the home has changed."""

import re
from functools import cache

from hestia.reflex.index import kinds
from hestia.reflex.lexicon import data
from hestia.reflex.words import keys, read_sentence, terms

MAX_HELD_CHARS = 400

_DEEDS = """turned switched powered shut opened closed locked unlocked dimmed brightened set put
raised lowered increased decreased reduced adjusted changed started stopped paused resumed muted
unmuted activated deactivated armed disarmed toggled secured added removed sent made enabled
disabled""".split()  # noqa: SIM905
_DOINGS = """turning switching powering shutting opening closing locking unlocking dimming
brightening setting putting raising lowering adjusting starting stopping pausing resuming muting
activating arming disarming adding playing""".split()  # noqa: SIM905
_VERBS = "turn switch shut open close lock unlock dim set put raise lower start stop pause arm"
_STATES = "on|off|open|closed|shut|locked|unlocked|armed|disarmed|dimmed|playing|paused|set|secure"

_ASIDES = ("sure", "ok", "okay", "alright", "certainly", "great", "and", "so", "but", "now", "yes")
_HELPERS = frozenset(
    {"i", "i've", "i'll", "i'm", "have", "will", "am", "just", "now", "also", "successfully", "let",
     "me", "gone", "went", "ahead", "and", "already", "going", "to"}
)  # fmt: skip
_DETERMINERS = ("the", "your", "all", "both", "that", "those")
_SHORT = ("done", "everything", "it's", "it", "they're", "they", "that's", "there", "consider")
# Kinds that ordinary talk is full of, or that other tools deal with.
_NOT_THE_HOME = frozenset(
    {"timer", "mode", "system", "show", "track", "song", "movie", "film", "video", "media", "sound",
     "script", "scene", "button", "cover", "player", "calendar", "security", "routine", "water"}
)  # fmt: skip

_DONE, _DOING = "|".join(_DEEDS), "|".join(_DOINGS)
# "Turning off lights saves money" has a verb of its own, and reports nothing.
_NO_MAIN_VERB = r"(?!.*\b(?:is|are|can|will|would|may|saves|reduces|helps|makes|keeps|uses|lets)\b)"
_ADVERBS = r"(?:(?:just|now|also|all|both|successfully|gone ahead and|went ahead and|already) )*"
_EXPLICIT = re.compile(
    rf"\bi(?:'ve| have) {_ADVERBS}(?:{_DONE})\b"
    rf"|\b(?:has|have|'s|'ve) {_ADVERBS}been {_ADVERBS}(?:{_DONE})\b"
    rf"|(?:\bis|\bare|'s|'re|should) (?:now|being) (?:be )?(?:{_STATES}|{_DONE}|{_DOING})\b"
    rf"|\bi(?:'m| am) {_ADVERBS}(?:{_DOING})\b"
)
_HEADLESS = re.compile(rf"^\W*(?:(?:{'|'.join(_ASIDES)})\W+)*(?:{_DONE}|{_DOING})\b{_NO_MAIN_VERB}")
_CLAUSES = re.compile(r"[,;—]\s|\s(?:but|so|because)\s")
_CONDITIONAL = re.compile(r"\W*(?:if|when|once|after)\b")
_PAST = re.compile(rf"\bi {_ADVERBS}(?:{_DONE})\b")
_PROMISE = re.compile(
    rf"\b(?:i'll|i will|i'm going to|let me) {_ADVERBS}(?:{_VERBS.replace(' ', '|')})\b"
)
_STATE = re.compile(
    rf"(?:\bis|\bare|'s|'re|\bshould be|\bwere|\bwas) {_ADVERBS}(?:{_STATES}|{_DONE})\b"
    rf"|\b(?:{_STATES}|{_DONE})(?: now| up| to [^,]{{1,20}})?\W*$"
)
_BARE = re.compile(
    r"\W*(?:\w+[,!] )?(?:(?:all|that's|it's|consider it) )?(?:done|all set|there you go)\W*"
)
_HEDGES = re.compile(
    r"\b(?:not|cannot|unable|never|if|when|once|would|could|might|already|still|currently)\b"
    r"|n't|\?|put together"
)
_FICTION = re.compile(
    r"\b(?:translate|pretend|(?:tell|write|make up|read)\b.*\b(?:story|poem|joke|haiku|tale))"
)
_SWITCHING = re.compile(
    r"\b(?:turn|switch|put|shut)\w*\b.*\b(?:on|off)\b|\b(?:un)?lock|\bdim|\b(?:dis)?arm(?:ed)?\b"
)
_SENTENCE_END = re.compile(r"[.!?…]+[\"')*]*\s+|\n\s*")
_CLAUSE_END = re.compile(r"[.!?…,;:—–\n]+[\"')*]*\s*|\s(?=(?:and|so|but)\s)")


def mentions_the_home(text: str) -> bool:
    """Return whether a text names a kind of device, or switching one."""
    words = keys(terms(read_sentence(text[:1000]).words))
    return not _home_words().isdisjoint(words) or _SWITCHING.search(text[:1000].lower()) is not None


@cache
def _home_words() -> frozenset[str]:
    return (
        frozenset({*kinds(), *data("words.appliances"), "temperature", "volume", "brightness"})
        - _NOT_THE_HOME
    )


class ClaimFilter:
    """Lets text through at once, but holds a sentence from any word that may begin a claim."""

    def __init__(self, request: str, *, commanded: bool, asked: bool, recalling: bool) -> None:
        """`commanded`: the user wants a change, so "the lamp is on" claims one.

        `asked`: they put a question, so "set the oven to 200" is advice.
        `recalling`: they ask about a change that was really made, so "I turned it on" is true.
        """
        self.dropped = False
        self._off = _FICTION.search(request[:1000].lower()) is not None and not commanded
        self._commanded = commanded
        self._asked = asked
        self._recalling = recalling
        self._held = ""
        self._in_clause = False

    def feed(self, text: str) -> str:
        """Take more text, and return what may be said now."""
        if self._off:
            return text
        self._held += text
        said = []
        while self._held and (piece := self._next_piece()) is not None:
            said.append(piece)
        return "".join(said)

    def flush(self) -> str:
        """Return what may be said of the rest, now that the model has stopped."""
        said = self._judged(len(self._held)) if self._held else ""
        self._in_clause = False
        return said

    def _next_piece(self) -> str | None:
        if not self._in_clause:
            suspect = self._may_begin_a_claim()
            end = _SENTENCE_END.search(self._held)
            if suspect is not False and (end or len(self._held) > MAX_HELD_CHARS):
                return self._judged(end.end() if end else len(self._held))
            if suspect is not False:
                return None
        end = _CLAUSE_END.search(self._held, 0 if self._in_clause else 1)
        self._in_clause = end is None
        return self._take(end.end() if end else len(self._held))

    def _take(self, length: int) -> str:
        piece, self._held = self._held[:length], self._held[length:]
        return piece

    def _judged(self, length: int) -> str:
        sentence = self._take(length)
        claim = self._is_claim(sentence.lower().replace("’", "'").replace("*", "").strip())
        self.dropped |= claim
        return "" if claim else sentence

    def _may_begin_a_claim(self) -> bool | None:
        """Return None while too little has arrived to tell."""
        text = self._held.lower().replace("’", "'")
        words = re.findall(r"[\w']+", text)
        unfinished = words.pop() if words and text.endswith(words[-1]) else ""
        while words and words[0] in _ASIDES:
            del words[0]
        if not words:
            starters = (
                *_ASIDES,
                *_HELPERS,
                *_DEEDS,
                *_DOINGS,
                *_DETERMINERS,
                *_SHORT,
                *_home_words(),
            )
            growing = any(word.startswith(unfinished.removesuffix("s")) for word in starters)
            return None if growing or self._commanded else False
        if words[0] in ("i", "i've", "i'll", "i'm", "let"):
            verb = next((word for word in words if word not in _HELPERS), None)
            return None if verb is None else verb in (*_DEEDS, *_DOINGS, *_VERBS.split())
        if words[0] in _DEEDS or words[0] in _DOINGS or words[0] == "done":
            return True
        if self._commanded:
            return True
        if mentions_the_home(" ".join(words[:4])):
            return words[0] in _DETERMINERS or mentions_the_home(words[0])
        return None if words[0] in _DETERMINERS and len(words) < 4 else False

    def _is_claim(self, sentence: str) -> bool:
        if _BARE.fullmatch(sentence):
            return self._commanded
        about_home = mentions_the_home(sentence)
        # A "not" or a question mark hedges only its own clause. An "if" hedges them all.
        clauses = [] if _CONDITIONAL.match(sentence) else _CLAUSES.split(sentence)
        return any(self._claims(each, about_home) for each in clauses if not _HEDGES.search(each))

    def _claims(self, clause: str, about_home: bool) -> bool:
        relevant = about_home or self._commanded
        if _EXPLICIT.search(clause) or _PROMISE.search(clause):
            return relevant and not self._recalling
        if _PAST.search(clause):
            return not self._recalling and (self._commanded or (about_home and not self._asked))
        if _HEADLESS.search(clause):
            return relevant and not self._asked
        stated = _STATE.search(clause) is not None
        return stated and self._commanded and (about_home or len(clause.split()) <= 6)
