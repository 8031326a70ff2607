"""What the plans of this feature share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from hestia.features.acting import taking_back
from hestia.features.base import Result, Shown, Situation, Step, confirm
from hestia.features.reminders.service import Change, Reminders
from hestia.features.routes import Routes
from hestia.reflex.view import Thing
from hestia.wake.asker import Asker
from hestia.wake.errors import WakeError

WAKE = "wake"
"""The kind of `Thing` that a wake is."""
SERIES = "series"
"""That of one with a day just skipped. It is no "it": "cancel it" would take all its days."""


@dataclass(frozen=True, slots=True)
class Plans:
    """The service, as one speaker has it for one sentence."""

    reminders: Reminders
    routes: Routes
    asker: Asker
    view: Situation

    def say(self, key: str, **values: object) -> str:
        """Return a sentence in the speaker's language."""
        return self.view.phrases.say(key, **values)

    def result(self, change: Change, *, outside: bool = False) -> Result:
        """Return the result of a change, or its question."""
        if change.proceed:
            question = confirm(change.text, self.step(change.proceed, {}, outside=outside))
            return Result(asks=question.asks, outside=outside)
        undo = taking_back([partial(self.reminders.revert, change, self.asker)])
        had = {wake.id: wake.skipped for wake in change.before if wake.repeat}
        things = tuple(
            Thing(SERIES if len(w.skipped) > len(had.get(w.id, w.skipped)) else WAKE, w.id)
            for w in change.after
        )
        changed = change.before or change.after
        return Result(change.text, things=things, undo=undo if changed else None, outside=outside)

    def step(
        self, work: Callable[[], Awaitable[Change]], shows: Shown, *, outside: bool = False
    ) -> Step:
        """Return the step that makes a change."""

        async def run() -> Result:
            try:
                return self.result(await work(), outside=outside)
            except WakeError as err:
                return Result(str(err))

        return Step(run, shows)
