"""Hold each sentence of a model to the receipts and the mirror."""

import re
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, replace

from hestia.agent.model.vocabulary import Vocabulary, devices_in, plain, vocabulary_of
from hestia.home.house import State, domain_of
from hestia.reflex.index import Index

MAX_SHORT_WORDS = 4
MIN_OPENING_WORDS = 4

_CHANGED = "changed"
_SET_TO = re.compile(r"\b(?:to|auf|sur|a|op|(?:is|now|ist|jetzt) (at|bei)) (\d{2})\b")
_GUARDS = ("locked", "unlocked", "armed", "disarmed")
_SWITCHED = ("light", "switch", "fan", "input_boolean", "climate", "media_player", "humidifier")
# For each thing that can be said, the states that bear it out, by domain.
_MEANS = {
    "on": dict.fromkeys(_SWITCHED, "(?!off|standby|un).*") | {"valve": "open"},
    "off": dict.fromkeys(_SWITCHED, "off|standby") | {"valve": "closed"},
    "open": {"cover": "open", "valve": "open", "binary_sensor": "on", "lock": "open|unlocked"},
    "closed": {"cover": "closed", "valve": "closed", "binary_sensor": "off", "lock": "locked"},
    "locked": {"lock": "locked"},
    "unlocked": {"lock": "unlocked|open"},
    "armed": {"alarm_control_panel": "armed.*"},
    "disarmed": {"alarm_control_panel": "disarmed"},
    "paused": {"media_player": "paused|idle", "vacuum": "paused|idle"},
    "playing": {"media_player": "playing|buffering"},
}


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a turn knows to be so."""

    index: Index | None
    language: str | None
    wanted: bool
    """Whether a change was asked for or made, so that "the lamp is on" reports on it."""
    requested: bool
    """Whether anything was asked to be done, so that "the lamp is now on" reports on it."""
    touched: Set[str]
    """The entities that have a good receipt."""
    done: bool
    """Whether something was done, and nothing is still open."""
    elsewhere: bool
    """Whether a tool changed something that gives no receipt, such as a reminder."""


@dataclass(frozen=True, slots=True)
class _Claim:
    devices: list[Set[str]]
    states: Collection[str]
    deed: bool
    """Whether it says that something was changed, and not only how it is."""
    clause: str


def may_become_a_claim(start: str, language: str | None) -> bool:
    """Return whether the start of a sentence has to wait for its end."""
    vocabulary = vocabulary_of(start, language)
    clauses = vocabulary.clauses(start) or [""]
    opens = vocabulary["subjects"].match(clauses[-1])
    return bool(opens and len(clauses[-1].split()) < MIN_OPENING_WORDS) or any(
        vocabulary["doers"].search(each)
        or vocabulary.found("states", each)
        or devices_in(each, vocabulary, None)
        for each in clauses
    )


def is_borne_out(sentence: str, evidence: Evidence) -> bool:
    """Return whether all that a sentence says of the home is so. In doubt, it is not."""
    vocabulary = vocabulary_of(sentence, evidence.language)
    says_done = any(map(vocabulary["done"].fullmatch, vocabulary.clauses(sentence)))
    if says_done and evidence.wanted and not (evidence.done or evidence.elsewhere):
        return False
    return all(_holds(claim, evidence) for claim in _claims(sentence, vocabulary, evidence))


def promises_a_reminder(sentence: str, language: str | None) -> bool:
    """Return whether a sentence says, with no condition, that a reminder or the like is set."""
    vocabulary = vocabulary_of(sentence, language)
    offer = "?" in sentence or vocabulary["offers"].search(plain(sentence))
    return not offer and any(map(vocabulary["promises"].match, vocabulary.clauses(sentence)))


def misreported_locks(sentence: str, evidence: Evidence) -> list[State]:
    """Return the locks that a sentence is wrong about. That matters whatever was asked."""
    vocabulary = vocabulary_of(sentence, evidence.language)
    states = evidence.index.house.states if evidence.index else {}
    return [
        states[key]
        for claim in _claims(sentence, vocabulary, replace(evidence, wanted=True))
        for said in {"locked", "unlocked"}.intersection(claim.states)
        for key in sorted(set().union(*claim.devices))
        if domain_of(key) == "lock" and key in states and not _shows(states[key], said)
    ]


def _claims(sentence: str, vocabulary: Vocabulary, evidence: Evidence) -> Iterator[_Claim]:
    if sentence.rstrip().endswith(("?", "？")):
        sentence = re.sub(r"[^,;—]*$", "", sentence)
    conditional = re.match(r"(if|when|once|after(?! \w+ing\b))\b", plain(sentence))
    clauses = [] if conditional else vocabulary.clauses(sentence)
    read = [_read(clause, vocabulary, evidence) for clause in clauses]
    asked = evidence.wanted or evidence.requested
    for number, (clause, claim) in enumerate(zip(clauses, read, strict=True)):
        hedged = vocabulary["hedges"].search(clause) or vocabulary["advice"].match(clause)
        if hedged or not (evidence.wanted or claim.deed):
            continue
        others = [*reversed(read[:number]), *read[number + 1 :]]
        short = len(clause.split()) <= MAX_SHORT_WORDS
        if claim.devices and claim.states:
            yield claim
        elif claim.devices:
            # "The lamp and the door are locked", or else a wording that is not known.
            shared = next((each for each in others if each.states), None) if short else None
            if shared and not vocabulary["hedges"].search(plain(sentence)):
                yield replace(shared, devices=claim.devices)
            elif asked and (claim.deed or (evidence.done and _has_lock(claim))):
                yield replace(claim, states=[_CHANGED])
        elif claim.states and (short or claim.deed):
            it = next((each.devices for each in reversed(read[:number]) if each.devices), None)
            switches = not {"on", "off", *_GUARDS}.isdisjoint(claim.states)
            if evidence.wanted or (switches and vocabulary["doers"].search(clause)):
                yield replace(claim, devices=it or [evidence.touched])


def _read(clause: str, vocabulary: Vocabulary, evidence: Evidence) -> _Claim:
    found = vocabulary.found("states", clause)
    devices = devices_in(clause, vocabulary, evidence.index)
    whole_house = not devices and "locked" in found and vocabulary["occasions"].search(clause)
    if whole_house and evidence.index:
        devices = [evidence.index.of_kind("lock", 0)]
    headless = any(each.start() == 0 for each in found.values()) and (
        evidence.wanted or re.match(r"\w+(ed|ing)\b", clause)
    )
    fresh = (evidence.wanted or evidence.requested) and vocabulary["fresh"].search(clause)
    unknown = evidence.wanted and vocabulary.thin and not found
    deed = headless or vocabulary["doers"].search(clause) or fresh or unknown
    states = [each for each in found if each in _MEANS] or [_CHANGED] * bool(found)
    return _Claim(devices, states, bool(deed), clause)


def _has_lock(claim: _Claim) -> bool:
    return any(domain_of(key) == "lock" for ids in claim.devices for key in ids)


def _holds(claim: _Claim, evidence: Evidence) -> bool:
    return all(
        any(_is_so(ids, said, claim, evidence) for said in claim.states) for ids in claim.devices
    )


def _is_so(ids: Set[str], said: str, claim: _Claim, evidence: Evidence) -> bool:
    touched, deed = ids & evidence.touched, claim.deed
    if not touched and evidence.elsewhere and (deed or not ids) and said not in _GUARDS:
        return True
    states = evidence.index.house.states if evidence.index else {}
    heaters = [states[k] for k in touched or ids if k in states and domain_of(k) == "climate"]
    set_points = {int(point) for each in heaters if (point := each.number("temperature"))}
    if set_points and (touched or not deed) and (value := _SET_TO.search(claim.clause)):
        if value[1]:  # "At" may be the room's temperature too.
            readings = filter(None, (each.number("current_temperature") for each in heaters))
            set_points |= {whole(each) for each in readings for whole in (int, round)}
        return int(value[2]) in set_points
    fitting = [
        states[key] for key in ids if key in states and domain_of(key) in _MEANS.get(said, ())
    ]
    if not fitting or (deed and not touched):
        return bool(touched) and said not in _GUARDS
    # "The lights are off" may be about one room. "The doors are locked" is about every lock.
    meant = [each for each in fitting if each.entity_id in touched]
    meant = meant if meant and said not in _GUARDS else fitting
    every = touched or any(each.domain in ("lock", "alarm_control_panel") for each in meant)
    return (all if every else any)(_shows(each, said) for each in meant)


def _shows(state: State, said: str) -> bool:
    return re.fullmatch(_MEANS[said][state.domain], state.state) is not None
