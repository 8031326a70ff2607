"""What can go wrong with a wake."""

from hestia.errors import HestiaError


class WakeError(HestiaError):
    """A wake or a job cannot be made, found or changed."""


class TimeError(WakeError):
    """A time or a schedule is past, impossible or unreadable."""


class DeliveryError(HestiaError):
    """A message did not arrive. The reason is shown beside the wake that waits."""
