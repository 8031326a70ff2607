"""What was asked, what came of it, and how to take it back.

What happened to the home is everybody's business. The words are the speaker's own.
"""

import json
import logging
import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, Literal

from hestia.agent.pin import MIN_DIGITS, hide_codes, hide_keys
from hestia.agent.turn import CURRENT, Turn
from hestia.errors import StoreError
from hestia.features.acting import act
from hestia.features.base import Situation, Step, Undoing
from hestia.home.actions import Action, Basis
from hestia.home.home import Home, room_of
from hestia.home.house import House, State
from hestia.home.receipts import Receipt, Status
from hestia.home.scrub import scrub
from hestia.logs import REDACTED, encodable
from hestia.origin import MCP, Origin
from hestia.reflex.devices import undo
from hestia.reflex.readings import SETTINGS
from hestia.replies.phrases import phrases_for
from hestia.replies.state_words import reading, spoken
from hestia.store import Store
from hestia.wake.people import People

_LOGGER = logging.getLogger(__name__)

MAX_CHARS = 2000
MAX_UNDOS = 200
UNDO_S = 3600
"""For how long a change to what Hestia stores can be taken back."""
EVERYBODY, ADMINISTRATORS = "all", "admin"

Filter = Literal["all", "mine", "changes", "problems", "model"]
_FILTERS: Mapping[Filter, str] = {
    "all": "true",
    "mine": "reader IN (SELECT value FROM json_each(?4))",
    "changes": "receipts IS NOT NULL",
    "problems": "failed",
    "model": "model IS NOT NULL",
}
_SELECT = """
SELECT * FROM (SELECT *, reader IN (SELECT value FROM json_each(?1)) AS readable FROM activity)
WHERE id < ?2 AND (readable OR receipts IS NOT NULL) AND {} ORDER BY id DESC LIMIT ?3
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A turn, or a change that nobody was there for, as one caller may see it."""

    id: int
    at: float
    channel: str
    who: str | None
    place: str | None
    private: bool
    """Whether the words are somebody else's, and so left out."""
    asked: str
    reply: str
    receipts: list[dict[str, Any]]
    model: str | None
    elapsed_ms: float | None
    failed: bool
    undo: Undoing | None


class Activity:
    """Keeps the record, and decides who may read and undo which part of it."""

    def __init__(self, store: Store, home: Home | None, people: People) -> None:
        self._store = store
        self._home = home
        self._people = people
        self._undos: OrderedDict[int, tuple[float, Undoing]] = OrderedDict()

    async def observe(self, turn: Turn) -> None:
        """Record a turn that has ended."""
        origin, reply = turn.request.origin, turn.reply()
        if not (turn.kept and (origin.present or origin.channel == MCP or reply.receipts)):
            return
        asked, said = turn.heard, " ".join(filter(None, (reply.text, reply.error)))
        # Others may read what was said in a room, so a code is kept out even with no PIN set.
        asked, said = (
            hide_codes(hide_keys(each)[:MAX_CHARS], MIN_DIGITS, turn.language)
            for each in (asked, said)
        )
        row: dict[str, Any] = self._row(origin, reply.receipts) | {
            "asked": asked,
            "reply": said,
            "words": f"{asked}\n{said}".casefold(),
            "model": (turn.route.answered_by or "") if turn.used_model else None,
            "elapsed_ms": round((time.monotonic() - turn.started) * 1000, 1),
        }
        row["failed"] |= bool(reply.error or reply.missed_home or not turn.understood)
        turn.entry = await self._add(row)
        if turn.entry and turn.undo and reply.undoable:
            self._undos[turn.entry] = time.time() + UNDO_S, turn.undo
            if len(self._undos) > MAX_UNDOS:
                self._undos.popitem(last=False)

    async def observe_change(self, receipts: Sequence[Receipt], origin: Origin) -> None:
        """Record what a watch or a delayed action did. A turn records its own changes."""
        if CURRENT.get(None) is None:
            await self._add(self._row(origin, receipts))

    async def entries(
        self, caller: Origin, limit: int, before: int | None, only: Filter = "all", search: str = ""
    ) -> list[Entry]:
        """Return the newest entries before an id, that hold every word of `search`."""
        own = self._accounts(caller)
        readers = [EVERYBODY, *own, *[ADMINISTRATORS] * caller.manages_all]
        words = encodable(search).casefold().split()
        tests = [_FILTERS[only], "?4 IS NOT NULL"] + [
            f"(instr(names, ?{n}) OR readable AND instr(words, ?{n}))"
            for n in range(5, 5 + len(words))
        ]
        values = (json.dumps(readers), before or 1 << 62, limit, json.dumps(own), *words)
        rows = await self._store.read(_SELECT.format(" AND ".join(tests)), values)
        return [self._entry(dict(row)) for row in rows]

    async def find(self, caller: Origin, entry_id: int) -> Entry | None:
        """Return one entry, if the caller may see it."""
        found = await self.entries(caller, 1, entry_id + 1)
        return next((each for each in found if each.id == entry_id), None)

    async def undone(self, entry: Entry) -> None:
        """Note that an entry has been taken back, which can be done once."""
        self._undos.pop(entry.id, None)
        sql = "UPDATE activity SET undo = NULL WHERE id = ?"
        await self._store.write(lambda db: db.execute(sql, (entry.id,)).close())

    async def erase(self, entry: Entry) -> None:
        """Forget the words of an entry that `find` has shown. What it did stays on record."""
        sql = "UPDATE activity SET asked = '', reply = '', words = '' WHERE id = ?"
        if not entry.receipts:
            sql = "DELETE FROM activity WHERE id = ?"
        if not entry.private:
            await self._store.write(lambda db: db.execute(sql, (entry.id,)).close(), durable=True)

    @property
    def _house(self) -> House | None:
        return self._home.last_house if self._home else None

    def _accounts(self, caller: Origin) -> list[str]:
        person = self._people.who(caller)
        return [caller.owner, *(person.chats if person else ())] if caller.owner else []

    def _entry(self, row: dict[str, Any]) -> Entry:
        receipts, private = json.loads(row["receipts"] or "[]"), not row["readable"]
        until, undoing = self._undos.get(row["id"], (0, None))
        if private or until < time.time():
            undoing = partial(_reverse, row["undo"]) if row["undo"] else None
        house = self._house
        # An undo must not overrule whoever has used the device since.
        for receipt in receipts:
            state = house.states.get(receipt["entity_id"]) if house else None
            left, status = receipt.pop("left", None), receipt["status"]
            if status == Status.CHANGED and left != _brief(state, house, None):
                undoing = None
            elif status in (Status.UNDER_WAY, Status.SENT) and row["at"] + UNDO_S < time.time():
                undoing = None  # How it was left is not known.
        shown = {name: row[name] for name in ("id", "at", "channel", "who", "place", "model")}
        return Entry(
            **shown,
            private=private,
            asked="" if private else row["asked"],
            reply="" if private else row["reply"],
            receipts=receipts,
            elapsed_ms=row["elapsed_ms"],
            failed=bool(row["failed"]),
            undo=undoing,
        )

    def _row(self, origin: Origin, receipts: Sequence[Receipt]) -> dict[str, Any]:
        house = self._house
        room, person = house and room_of(origin, house), self._people.who(origin)
        who, place = person.name if person else origin.user_name, room.name if room else None
        calls = [asdict(each) for each in undo(receipts) or ()]
        has_code = REDACTED in str(scrub(calls))
        told = [self._receipt(each) for each in receipts]
        return {
            "at": time.time(),
            "reader": origin.owner or (EVERYBODY if origin.spoken else ADMINISTRATORS),
            "channel": origin.channel if origin.present or origin.channel == MCP else "unattended",
            "who": who,
            "place": place,
            "receipts": json.dumps(told) if told else None,
            "names": " ".join([who or "", place or "", *(r.name for r in receipts)]).casefold(),
            "undo": json.dumps(calls, default=str) if calls and not has_code else None,
            "failed": not all(each.status.ok for each in receipts),
        }

    def _receipt(self, receipt: Receipt) -> dict[str, Any]:
        house = self._house
        language = house.info.language if house else None
        before, after = (_brief(each, house, language) for each in (receipt.before, receipt.after))
        if (
            before
            and after
            and before != after
            and before.rpartition(", ")[0] == after.rpartition(", ")[0]
        ):
            # Of "on, 30%" and "on, 50%", only the levels are news.
            before, after = before.rpartition(", ")[2], after.rpartition(", ")[2]
        return {
            "entity_id": receipt.entity_id,
            "name": receipt.name,
            "status": receipt.status,
            "detail": receipt.detail,
            "before": before,
            "after": after,
            "left": _brief(receipt.after, house, None),
        }

    async def _add(self, row: Mapping[str, Any]) -> int | None:
        sql = f"INSERT INTO activity ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        values = [encodable(each) if isinstance(each, str) else each for each in row.values()]
        try:
            return await self._store.write(lambda db: db.execute(sql, values).lastrowid)
        except StoreError as err:
            _LOGGER.debug("An entry is missing from the activity. %s", err)
            return None


def _brief(state: State | None, house: House | None, language: str | None) -> str | None:
    """Return a state and the level that it is set to, without what changes by itself."""
    if state is None or house is None:
        return None
    phrases, setting = phrases_for(language), SETTINGS.get(state.domain)
    level = setting and state.state != "closed" and reading(state, setting, house, phrases)
    return ", ".join(filter(None, (spoken(state, house, phrases), level or None)))


async def _reverse(stored: str, view: Situation) -> Step:
    calls = ({**each, "entity_ids": tuple(each["entity_ids"])} for each in json.loads(stored))
    return act(view, [Action(**each) for each in calls], Basis.INFERRED)
