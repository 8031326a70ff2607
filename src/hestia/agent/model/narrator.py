"""Pass on what a model says, as far as the receipts bear it out."""

import re
import time
from collections.abc import Sequence

from hestia.agent.model.claims import (
    Evidence,
    is_borne_out,
    may_become_a_claim,
    misreported_locks,
    promises_a_reminder,
)
from hestia.agent.model.data_filter import CALL, CODE, DataFilter
from hestia.agent.model.grounds import MAX_CHARS, Grounds
from hestia.agent.model.vocabulary import SENTENCE_END, plain, vocabulary_of
from hestia.agent.turn import Turn
from hestia.home.house import State
from hestia.home.policy import MISTAKES
from hestia.home.receipts import Report, Status
from hestia.models.types import Message
from hestia.reflex.english.restraint import restraint_in
from hestia.reflex.index import Index
from hestia.replies import wording
from hestia.replies.phrases import Phrases

MAX_HELD_CHARS = 400
GAP_S = 0.02
"""Words that come sooner after those that went out wait for the next, and are checked with them."""

_JSON = re.compile(r"\bjson\b", re.IGNORECASE)


def standing(reports: Sequence[Report]) -> list[Report]:
    """Return the writes of a turn, without the refusals that a later call made good."""
    return [
        report
        for index, report in enumerate(reports)
        if report.wrote and not any(_mends(later, report) for later in reports[index + 1 :])
    ]


def _mends(later: Report, earlier: Report) -> bool:
    """Return whether a call is another try at one that never reached a device."""
    if any(receipt.status is not Status.REFUSED for receipt in earlier.receipts):
        return False
    tried, retried = earlier.receipts[0], later.receipts[0]
    if set(tried.action.entity_ids or [None]) <= {receipt.entity_id for receipt in later.receipts}:
        return True
    same_call = tried.action.name == retried.action.name or not tried.action.domain
    return same_call and (tried.rule in MISTAKES or tried.rule in ("names", "targets"))


def _state_of(state: State, phrases: Phrases) -> str:
    word = phrases.table["states"].get(state.state, state.state)
    return phrases.say(
        "state", **wording.subject([state.name], phrases, ids=[state.entity_id]), state=word
    )


class Narrator:
    """Checks a sentence at a time. Talk that is not about the home streams as it comes."""

    def __init__(
        self, turn: Turn, history: Sequence[Message], grounds: Grounds, index: Index | None
    ) -> None:
        self._turn = turn
        self._index = index
        request, text = turn.request, turn.heard[:MAX_CHARS]
        self._language = request.origin.language or turn.language
        held_back = restraint_in(text, self._language)
        vocabulary = vocabulary_of(text, self._language)
        self._ordered = grounds.ordered and not held_back
        self._general = bool(vocabulary["general"].search(plain(text))) and not self._ordered
        self._wanted = grounds.about_home and not held_back and not self._general
        self._requested = grounds.requested and not held_back and not self._general
        self._fiction = bool(vocabulary["fiction"].search(plain(text))) and not self._wanted
        self._for_later = bool(vocabulary["errands"].search(plain(text)))
        asked = [each["content"] for each in history if each["role"] == "user"][-2:]
        spoken = request.origin.spoken
        self._wants_json = not spoken and _JSON.search(
            f"{asked} {request.instructions} {turn.heard}"
        )
        self._data = DataFilter(spoken=spoken)
        self._sentence = ""
        self._said_chars = 0
        """How much of the sentence has gone out."""
        self._due = 0.0
        """When more of an unfinished sentence may follow."""
        self._dropped = False
        self._corrections: list[str] = []

    async def hear(self, text: str) -> None:
        """Take the next piece of the model's text."""
        await self._take(text if self._wants_json else self._data.feed(text))

    async def end_step(self) -> None:
        """Say what is left of the text that came with tool calls. A claim in it is too early."""
        await self._take(self._data.feed("", last=True), last=True)
        self._dropped = self._data.dropped = False
        self._turn.end_paragraph()

    async def finish(self, *, cut_short: bool = False) -> None:
        """End the turn. The receipts speak if one is bad, or if the model could not or may not."""
        turn = self._turn
        await self._take(self._data.feed("", last=True), last=True)
        writes = standing(turn.tools.reports)
        cut_short = cut_short or self._dropped or self._data.dropped
        if writes and (cut_short or not all(report.ok for report in writes)):
            told = wording.describe(writes, turn.phrases)
        elif not writes and (self._dropped or self._passes_over_an_order()):
            told = turn.phrases.say("unchanged")
        else:
            told = turn.phrases.say("no_answer") if self._data.dropped and not turn.text else ""
        turn.end_paragraph()
        await turn.say(" ".join(dict.fromkeys(filter(None, (*self._corrections, told)))))
        self._dropped = self._data.dropped = self._ordered = False

    def _passes_over_an_order(self) -> bool:
        """Return whether nothing came of an order, and the reply, in whatever words, hides that."""
        turn, text = self._turn, self._turn.text[-MAX_CHARS:]
        if (
            not (self._ordered and text)
            or turn.team.waiting
            or turn.team.changed_elsewhere
            or "?" in text
        ):
            return False
        vocabulary, words = vocabulary_of(text, self._language), plain(text)
        return not (vocabulary["hedges"].search(words) or vocabulary.found("states", words))

    async def _take(self, text: str, *, last: bool = False) -> None:
        writes = standing(self._turn.tools.reports)
        if not all(report.ok for report in writes):
            return
        evidence = self._evidence(writes)
        self._sentence += text
        said = ""
        while self._sentence:
            end = SENTENCE_END.search(self._sentence, 0, MAX_HELD_CHARS)
            if not (end or last or len(self._sentence) > MAX_HELD_CHARS):
                break
            length = end.end() if end else MAX_HELD_CHARS
            sentence, self._sentence = self._sentence[:length], self._sentence[length:]
            if self._may_say(sentence, evidence):
                said += sentence[self._said_chars :]
            self._said_chars = 0
        unsaid = self._sentence[self._said_chars :]
        if unsaid and time.monotonic() >= self._due and not self._must_wait(evidence):
            said += unsaid
            self._said_chars, self._due = len(self._sentence), time.monotonic() + GAP_S
        await self._turn.say(said)

    def _must_wait(self, evidence: Evidence) -> bool:
        code = self._turn.request.origin.spoken and re.search(r"[_({<\[]", self._sentence)
        if evidence.wanted or self._for_later or code:
            return True
        return not self._fiction and may_become_a_claim(self._sentence, self._language)

    def _may_say(self, sentence: str, evidence: Evidence) -> bool:
        spoken = self._turn.request.origin.spoken
        if CODE.search(sentence) if spoken else evidence.wanted and CALL.search(sentence):
            self._data.dropped |= not self._wants_json
            return bool(self._wants_json)
        if (self._fiction and not evidence.wanted) or (self._wants_json and '":' in sentence):
            return True
        true = is_borne_out(sentence, evidence)
        if self._for_later and not evidence.elsewhere:
            true = true and not promises_a_reminder(sentence, self._language)
        self._dropped |= not true
        if not true or evidence.wanted or self._general:
            return true
        if locks := misreported_locks(sentence, evidence):
            self._corrections += (_state_of(lock, self._turn.phrases) for lock in locks)
        return not locks

    def _evidence(self, writes: Sequence[Report]) -> Evidence:
        turn, index = self._turn, self._index
        receipts = [receipt for report in writes for receipt in report.receipts]
        wanted = self._wanted or bool(writes)
        # Asked about it afterwards, a model may say what the last turn did.
        last = turn.conversation.change
        known = receipts if wanted or last is None else last.receipts
        touched = [each.entity_id for each in known if each.entity_id and each.status.ok]
        return Evidence(
            index,
            self._language,
            wanted,
            self._requested,
            set(index.house.reach(touched) if index else touched),
            done=bool(receipts) and all(each.status.done for each in receipts),
            elsewhere=turn.team.changed_elsewhere,
        )
