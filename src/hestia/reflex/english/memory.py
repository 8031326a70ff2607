"""Read "remember that", "forget" and "what do you remember". A fact is kept as it was said."""

import re
from collections.abc import Iterator

from hestia.memory.terms import is_first_person, terms
from hestia.reflex.meaning import Candidate, Forget, Recall, Remember

MAX_CHARS = 10_000
"""A fact may be far longer than a command."""


def _sentence(pattern: str) -> re.Pattern[str]:
    polite = r"(?:(?:hey|ok|okay|hestia|please|also|and|(?:can|could|will|would) you)[, ]+){0,4}"
    return re.compile(polite + pattern, re.IGNORECASE | re.DOTALL)


# "Remember to" is a reminder, and "remember when" is a question.
_REMEMBER = _sentence(
    r"(?:remember|(?:don['’]?t|do not|never) forget|keep in mind|bear in mind|fyi"
    r"|(?:make a )?note(?: down)?|for future reference|just so you know)"
    r"(?P<all>,? for (?:everyone|everybody|the (?:household|family|house)))?"
    r"(?:,? that[,:]? |(?: this)?: ?|,? (?=(?:i|we)\b)"
    r"|,? (?!(?:to|when|how|what|where|who|why|if|this|that|it|you|on|down)\b)"
    r"(?=.*(?:\w['’]s| is| are| has| likes| hates| takes| lives| goes| go| needs) \w))"
    r"(?P<rest>.+)"
)
_FORGET = _sentence(
    r"forget (?:(?P<all>everything|all)(?: you (?:know|remember))?(?: about |$)"
    r"|(?:what i (?:said|told you) )?about |that )?(?P<rest>.*)"
)
_PRIVATE = _sentence(r"(?:forget|delete) (?:all (?:of )?)?(?P<name>.{1,60}?)['’]s? private facts")
_RECALL = _sentence(
    r"(?:what (?:do|can) you (?:remember|recall)|tell me what you remember"
    r"|(?P<loose>what do you know(?= about )|do you remember(?= \w)))"
    r"(?: (?:anything )?about| (?=$))?(?P<rest>\b.*)"
)
_ASKS = _sentence(r"(?<=you )(?:please )?(?:remember|forget)")
_RECOLLECTION = re.compile(r"(?:time|day|night) (?:we|i|you|when) .*|guy|one|place", re.IGNORECASE)
"""After "remember that", these are no facts: "time we got lost", "guy"."""
_NO_FACT = re.compile(r"[,;.] |\b(and|then|but|just)\b", re.IGNORECASE)
_STORED = re.compile(r"\b(timer|alarm|reminder|watch|alert)(e?s)?$", re.IGNORECASE)
_CODE = re.compile(r"\b(pass(word|phrase|code)|code|wi-?fi)", re.IGNORECASE)


def read_memory(sentence: str) -> Iterator[Candidate]:
    """Yield what a sentence asks of memory, if anything."""
    text = " ".join(sentence.split()) if len(sentence) <= MAX_CHARS else ""
    bare = re.sub(r"(?:, ?(?:thanks|thank you)|,? please)$", "", text.rstrip(" .!?"), flags=re.I)
    # "Remember that we went to Rome?" asks for nothing, but "could you remember" does.
    meant = not text.endswith("?") or _ASKS.match(text)
    if match := _REMEMBER.fullmatch(text):
        fact = _stated(match["rest"])
        recalls = text.endswith(f"that {match['rest']}") and _RECOLLECTION.fullmatch(fact)
        if meant and terms(fact) and not recalls:
            yield Candidate(Remember(fact, bool(match["all"]), is_first_person(fact)))
    elif meant and (match := _PRIVATE.fullmatch(bare)):
        yield Candidate(Forget(every=True, whose=match["name"]))
    elif meant and (match := _FORGET.fullmatch(bare)):
        about = match["rest"]
        if terms(about):
            # "Forget the pasta timer" cancels it.
            other = bool(_STORED.search(about))
            sure = not (other or _NO_FACT.search(about))
            yield Candidate(Forget(about, bool(match["all"]), is_first_person(about), sure), other)
        elif match["all"] or about.lower() == "that":  # "Forget it" takes back a request.
            yield Candidate(Forget(every=bool(match["all"])))
    elif match := _RECALL.fullmatch(bare):
        about, loose = match["rest"].strip(), bool(match["loose"])
        if terms(about):
            yield Candidate(Recall(about, loose=loose))
        elif not loose or about.lower() == "me":
            yield Candidate(Recall(mine=bool(about), loose=loose))


def _stated(text: str) -> str:
    """Return a fact without the sentence's ending, unless that may be a part of it."""
    *_, last = text.split() or [""]
    ordinary = re.fullmatch(r"[^\W\d_]*[.!?]*", last) and not _CODE.search(text)
    text = text.rstrip(" .!?" if ordinary else " .?")
    return re.sub(r", ?(?:thanks|thank you|please)!?$", "", text, flags=re.IGNORECASE)
