"""List, teach, change and forget routines."""

from hestia.channels.http.errors import ApiError
from hestia.channels.http.household.operation import (
    Edit,
    Json,
    Label,
    Operation,
    Visit,
    gone,
    version_of,
)


class ListRoutines(Operation):
    """Every routine. The whole household may read and run them."""

    async def run(self, visit: Visit) -> Json:
        """Return the `routines`."""
        mine = (None, visit.origin.owner)
        shown = [
            {
                "name": each.name,
                "version": version_of(each),
                "steps": each.steps,
                "owner": None if each.owner in mine else each.owner_name,
                "shared": each.owner is None,
            }
            for each in visit.host.routines.all()
        ]
        return {"routines": shown}


class SaveRoutine(Edit):
    """Store a routine, in place of the one named `id`. Its steps are read back first."""

    id: Label | None = None
    name: Label
    steps: list[str]

    async def run(self, visit: Visit) -> Json:
        """Return the question that comes first."""
        service, say = visit.host.routines, visit.view.phrases.say
        if self.id:
            self.check(version_of(service.find(self.id) or gone()))
        elif service.find(self.name):
            raise ApiError(422, say("routines.taken", name=self.name), "refused")
        change = await service.draft(visit.origin, self.name, self.steps, replaces=self.id)
        return await visit.take(change.plan)


class ForgetRoutine(Edit):
    """Remove the routine named `id`."""

    id: Label

    async def run(self, visit: Visit) -> Json:
        """Return what happened, or the question that comes first."""
        self.check(version_of(visit.host.routines.find(self.id) or gone()))
        return await visit.take(visit.host.routines.forget(visit.origin, self.id).plan)


OPERATIONS: dict[str, type[Operation]] = {
    "routines": ListRoutines,
    "routines/save": SaveRoutine,
    "routines/forget": ForgetRoutine,
}
