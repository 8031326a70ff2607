"""What can go wrong with a wake."""

from collections.abc import Awaitable, Callable

from hestia.errors import HestiaError


class WakeError(HestiaError):
    """A wake or a job cannot be made, found or changed."""


class TimeError(WakeError):
    """A time or a schedule is past, impossible or unreadable."""


class AskFirstError(WakeError):
    """Nothing was removed, because that needs a yes. Its text is the question."""

    def __init__(self, question: str, proceed: Callable[[], Awaitable[str]]) -> None:
        super().__init__(question)
        self.proceed = proceed
        """Does the work, and returns what to tell the person."""


class DeliveryError(HestiaError):
    """A message did not arrive. The reason is shown beside the wake that waits."""
