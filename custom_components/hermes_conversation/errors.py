"""What can go wrong. Only a refusal carries text from the server."""

from enum import StrEnum

from homeassistant.exceptions import HomeAssistantError


class Category(StrEnum):
    """The causes that events, states and logs may name."""

    AUTH = "auth"
    MALFORMED = "malformed"
    REDIRECT = "redirect"
    SERVER = "server"
    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"
    UNSUPPORTED = "unsupported"


class ApiError(HomeAssistantError):
    """A request did not succeed."""

    def __init__(self, category: Category, reason: str | None = None) -> None:
        """Take a category, and the key of a form error if one can say more than the category."""
        super().__init__(reason or category.value)
        self.category = category
        self.reason = reason or category.value


class NotSentError(ApiError):
    """A request failed before the server could have received it."""


class UntrustedError(NotSentError):
    """The server's certificate is not the pinned one, or no authority vouches for it."""

    def __init__(self) -> None:
        """Count as an unreachable server."""
        super().__init__(Category.UNREACHABLE, "untrusted_certificate")


class NothingDoneError(ApiError):
    """A turn failed, and Hestia vouches that it changed nothing."""


class RefusedError(HomeAssistantError):
    """Hestia has declined a household operation, in words for the person who asked."""

    def __init__(self, code: str, message: str) -> None:
        """Take Hestia's code, such as `conflict`, and its sentence."""
        super().__init__(message)
        self.code = code


class InvalidSettingError(HomeAssistantError):
    """A connection setting cannot be used."""

    def __init__(self, field: str, reason: str) -> None:
        """Take the name of the setting and the key of the form error."""
        super().__init__(reason)
        self.field = field
        self.reason = reason
