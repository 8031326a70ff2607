"""What can go wrong with a wake."""

from hestia.errors import HestiaError


class WakeError(HestiaError):
    """A wake or a job cannot be made, found or changed."""


class TimeError(WakeError):
    """A time or a schedule is past, impossible or unreadable."""

    def __init__(self, message: str, kind: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        """Its key under `time.errors` in the phrase files, if the message is in English."""


class DeliveryError(HestiaError):
    """A message did not arrive. The reason is shown beside the wake that waits."""
