"""Read the activity, undo an entry, and erase its words."""

from dataclasses import fields
from functools import partial

from pydantic import Field

from hestia.agent.activity import Entry, Filter
from hestia.channels.http.household.operation import Json, Label, Operation, Visit, gone

_MAX_ID = 1 << 60


class ListActivity(Operation):
    """One page of entries, the newest first."""

    search: Label = ""
    only: Filter = "all"
    before: int | None = Field(None, ge=1, le=_MAX_ID)
    limit: int = Field(30, ge=1, le=1000)

    async def run(self, visit: Visit) -> Json:
        """Return the `entries`, and whether there are `more`."""
        found = await visit.host.activity.entries(
            visit.origin, self.limit + 1, self.before, self.only, self.search
        )
        return {"entries": [*map(_shown, found[: self.limit])], "more": len(found) > self.limit}


class _OnEntry(Operation):
    edits = True

    entry: int = Field(ge=1, le=_MAX_ID)

    async def find(self, visit: Visit) -> Entry:
        return await visit.host.activity.find(visit.origin, self.entry) or gone()


class Undo(_OnEntry):
    """Take an entry back, under the same policy as any other change."""

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        entry = await self.find(visit)
        result = await visit.take(partial(entry.undo or gone(), visit.view))
        if not result["asks"]:
            await visit.host.activity.undone(entry)
        return result


class Erase(_OnEntry):
    """Forget what was said in an entry."""

    async def run(self, visit: Visit) -> Json:
        """Return nothing."""
        entry = await self.find(visit)
        await visit.host.activity.erase(gone() if entry.private else entry)
        return {}


def _shown(entry: Entry) -> Json:
    shown = {each.name: getattr(entry, each.name) for each in fields(entry)}
    return shown | {"undo": entry.undo is not None}


OPERATIONS: dict[str, type[Operation]] = {
    "activity": ListActivity,
    "activity/undo": Undo,
    "activity/erase": Erase,
}
