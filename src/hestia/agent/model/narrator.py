"""Keep what a model says about the home in line with the receipts."""

from collections.abc import Sequence

from hestia.agent.model.claims import ClaimFilter, mentions_the_home
from hestia.agent.turn import Turn
from hestia.home.policy import MISTAKES
from hestia.home.receipts import Report, Status
from hestia.reflex import wording
from hestia.reflex.courtesy import cores
from hestia.reflex.orders import starts_a_command
from hestia.reflex.restraint import restraint_in
from hestia.reflex.words import read_sentence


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


class Narrator:
    """Passes a model's words to the user, as far as the receipts bear them out."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        text = turn.heard[:1000]
        holding_back = restraint_in(text, turn.request.origin.language)
        earlier = turn.conversation.context
        words = read_sentence(text).words
        orders = bool(words) and any(starts_a_command(core.words) for core in cores(words))
        about_home = mentions_the_home(text) or bool(turn.declined and turn.declined.reply)
        pronoun = bool(earlier.subjects) and not {"it", "them", "that"}.isdisjoint(words)
        terse = words[-1:] in (("on",), ("off",))
        self._claims = ClaimFilter(
            text,
            commanded=not holding_back and (terse or (orders and (about_home or pronoun))),
            asked=holding_back == "a question",
            recalling=holding_back == "a question" and any(r.status.ok for r in earlier.receipts),
        )

    async def hear(self, text: str) -> None:
        """Take the next piece of the model's text."""
        statuses = self._statuses()
        if statuses and all(status.done for status in statuses):
            await self._turn.say(text)
        elif all(status.ok for status in statuses):
            await self._turn.say(self._claims.feed(text))

    async def end_step(self) -> None:
        """Say what is left of the text that came with tool calls. A claim in it is too early."""
        await self._turn.say(self._claims.flush())
        self._claims.dropped = False
        self._turn.end_paragraph()

    async def finish(self, *, cut_short: bool = False) -> None:
        """End the turn. The receipts speak if one is bad, or if the model could not or may not."""
        turn, claims = self._turn, self._claims
        await turn.say(claims.flush())
        writes = standing(turn.tools.reports)
        if writes and (cut_short or claims.dropped or not all(report.ok for report in writes)):
            turn.end_paragraph()
            await turn.say(wording.describe(writes, turn.phrases))
        elif claims.dropped:
            turn.end_paragraph()
            await turn.say(turn.phrases.say("unchanged"))
        claims.dropped = False

    def _statuses(self) -> list[Status]:
        writes = standing(self._turn.tools.reports)
        return [receipt.status for report in writes for receipt in report.receipts]
