"""What needs somebody's attention."""

from hestia.channels.http.household.operation import Json, Operation, Visit
from hestia.features.reminders.wording import title_of
from hestia.wake.queue import Logged
from hestia.wake.schedules import DAY_S
from hestia.wake.wakes import NOTIFICATION, Destination, Kind

LATE_S = 600
PRIVATE_S = 7 * DAY_S
MAX_LOGGED = 200
_SET_BY_PEOPLE = (Kind.REMINDER, Kind.ALARM, Kind.TIMER, Kind.ACTION)


class Attention(Operation):
    """What is out of order, and what was missed in the last day."""

    async def run(self, visit: Visit) -> Json:
        """Return the `problems`, with details for an administrator, and what was `missed`."""
        host, asker, routes = visit.host, visit.asker, visit.host.scheduler.routes
        checks = {name: check() for name, check in host.checks.items()}
        problems = {n: c.get("detail") for n, c in checks.items() if c["status"] != "ok"}
        if "model" in problems:
            problems["model"] = None  # Each model's own trouble is in the settings.
        if host.home is None or host.home.problem:
            problems["home"] = host.home and str(host.home.problem)
        times = await host.scheduler.reminders.times(visit.origin.language)
        now = times.now.timestamp()

        def is_unread(logged: Logged) -> bool:
            if logged.place == Destination(NOTIFICATION).key and routes.is_private(logged.wake):
                return now - logged.at < PRIVATE_S  # The notification left out its words.
            return now - logged.at < DAY_S and _was_missed(logged)

        return {
            "problems": [
                {"kind": kind, "detail": detail if visit.origin.manages_all else None}
                for kind, detail in problems.items()
            ],
            "missed": [
                {"title": title_of(each.wake, times), "at": each.wake.at}
                for each in await host.scheduler.queue.log(MAX_LOGGED)
                if is_unread(each) and asker.may_read(each.wake)
            ],
        }


def _was_missed(logged: Logged) -> bool:
    wake, outcome = logged.wake, logged.outcome
    late = outcome == "delivered" and logged.at - wake.at > LATE_S
    undone = outcome in ("missed", "failed", "interrupted")
    return wake.kind in _SET_BY_PEOPLE and not wake.follows and (late or undone)


OPERATIONS: dict[str, type[Operation]] = {"attention": Attention}
