"""Answer "what did you do today?" from the journal."""

from collections.abc import Sequence
from itertools import groupby

from hestia.features.base import Result, Situation
from hestia.features.history.scope import period_for
from hestia.home.actions import Action
from hestia.home.journal import JournalEntry
from hestia.home.receipts import Receipt, Report, Status
from hestia.reflex.meaning.history import Deeds
from hestia.replies import wording

MAX_TOLD = 5

_MESSAGES = ("notify", "assist_satellite", "tts", "persistent_notification")
_UNSENT = (Status.ALREADY, Status.REFUSED, Status.UNAVAILABLE)


async def plan_deeds(asked: Deeds, view: Situation) -> Result:
    """Tell the latest things that Hestia changed, and how many came before."""
    say = view.phrases.say
    start, end, period = 0.0, view.now.timestamp(), view.phrases.part("past.lately")
    if asked.period:
        span, period = period_for(asked.period, view)
        start, end = span.start.timestamp(), span.end.timestamp()
    entries = [e for e in await view.home.journal.between(start, end) if e.status not in _UNSENT]
    turns = [list(each) for _, each in groupby(entries, lambda e: (e.at, e.service))]
    if not turns:
        return Result(say("past.did_nothing", period=period))
    shown = turns[-MAX_TOLD if asked.period else -1 :]
    told = [
        say("past.deed", what=_described(each, view), **view.times.slots(each[0].at))
        for each in shown
    ]
    if asked.period and len(shown) < len(turns):
        told.insert(0, say("past.did_many", count=len(turns), period=period))
    if not asked.period and (who := shown[0][0].who):
        told.append(say("past.asked_by", who=who))
    # An item of a list may be a stranger's words.
    return Result(" ".join(told), outside=any("item" in e.data for each in shown for e in each))


def _described(entries: Sequence[JournalEntry], view: Situation) -> str:
    """Word some receipts again. What was said in a message stays private."""
    phrases = view.phrases
    domain, _, service = entries[0].service.partition(".")
    if domain in _MESSAGES:
        return phrases.say("past.passed_on")
    seen = [e for e in entries if e.entity_id and view.policy.sees(view.house, e.entity_id)]
    if not seen:
        return phrases.say("past.did_hidden")
    ids = tuple(dict.fromkeys(str(each.entity_id) for each in seen))
    if domain == "calendar" or (domain == "todo" and service != "add_item"):
        return phrases.say("past.edited", **view.subject(ids))
    if any(each.status in (Status.UNDER_WAY, Status.NOT_CONFIRMED) for each in seen):
        what = wording.in_words([Action(domain, service, ids, seen[0].data)], view.house, phrases)
        failed = any(each.status is Status.NOT_CONFIRMED for each in seen)
        return phrases.say("past.tried" if failed else "past.began", what=what)
    receipts = (
        Receipt(
            Action(domain, service, ids, e.data),
            e.entity_id,
            e.status,
            view.state(str(e.entity_id)),
        )
        for e in seen
    )
    return wording.describe([Report(tuple(receipts))], phrases)
