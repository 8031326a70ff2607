"""Notice that a watch has gone deaf, and say so once."""

from collections.abc import Mapping
from dataclasses import replace

from hestia.features.watches.tracking import Look
from hestia.features.watches.wording import phrases_of
from hestia.wake.queue import Queue
from hestia.wake.rules import NO_READING, Rule
from hestia.wake.wakes import Destination, Kind, Wake
from hestia.wake.watches import Lost

LOST_S = 600
"""Longer than a restart of Home Assistant, after which entities come back one by one."""
FORGET_S = 86_400
"""How long an entity must be back for its next loss to be news. Some drop out every night."""

_AWAY = "watches_away"


def take_stock(
    rule: Rule, earlier: Mapping[str, Lost], look: Look
) -> tuple[dict[str, Lost], list[str]]:
    """Return a rule's lost entities, and those among them that should be reported now."""
    lost: dict[str, Lost] = {}
    news = []
    for check in (*rule.checks, *rule.given):
        key, seen = check.entity_id, look.state(check.entity_id)
        entry = lost.get(key) or earlier.get(key)
        if seen is None or (seen.state in NO_READING and check.value(seen) is None):
            if entry is None or entry.back:
                entry = Lost(look.now, told=entry is not None)
            elif not entry.told and look.now >= entry.since + LOST_S:
                entry = replace(entry, told=True)
                news.append(key)
            lost[key] = entry
        elif entry and entry.told and not entry.back:
            lost[key] = Lost(look.now, told=True, back=True)
        elif entry and entry.told and look.now < entry.since + FORGET_S:
            lost[key] = entry
    return lost, news


class Outage:
    """Tells those who rely on a watch that the whole home is out of reach."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._since: float | None = None
        self._told: bool | None = None

    def shift(self, jump_s: float) -> None:
        """Allow for a jump of the clock."""
        self._since = self._since and self._since + jump_s

    async def goes_on(self, places: set[Destination | None]) -> None:
        """Note that there is no link. The notice is on record, so a restart does not repeat it."""
        now = self._queue.clock()
        self._since = self._since or now
        if self._told or not places or now < self._since + LOST_S:
            return
        wakes = []
        for place in places:
            say = phrases_of(place.origin if place else None).say
            text, title = say("watches.link_lost"), say("watches.title")
            wakes.append(Wake(Kind.MESSAGE, now, text, place, title, follows=_AWAY))
        sql = "INSERT OR IGNORE INTO wake_state VALUES (?, '')"
        await self._queue.change(
            lambda db: (
                db.execute(sql, (_AWAY,)).rowcount
                and [self._queue.insert(db, wake) for wake in wakes]
            )
        )
        self._told = True

    async def is_over(self) -> None:
        """Note that there is a link, and withdraw any notice that had no way out."""
        self._since = None
        if self._told is not False:
            sql = "DELETE FROM wake_state WHERE name = ?"
            if await self._queue.store.write(lambda db: db.execute(sql, (_AWAY,)).rowcount):
                await self._queue.acknowledge(_AWAY)
            self._told = False
