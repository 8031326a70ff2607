"""The ways in which one request to one model fails."""

from enum import StrEnum

from hestia.errors import ModelError


class Fault(StrEnum):
    """What went wrong, as far as it decides what to do next."""

    UNREACHABLE = "unreachable"
    KEY = "key"
    FORBIDDEN = "forbidden"
    THROTTLED = "throttled"
    RETIRED = "retired"
    SERVER = "server"
    BROKEN = "broken"
    TIMEOUT = "timeout"
    REJECTED = "rejected"
    TOO_LONG = "too_long"
    BLIND = "blind"
    """It takes no picture."""
    USELESS = "useless"
    """It answered, with nothing or with the same mistakes."""


class CallError(ModelError):
    """A request failed. `problem` completes "The model ...", and `advice` is a sentence."""

    def __init__(
        self,
        url: str,
        fault: Fault,
        problem: str,
        advice: str,
        *,
        status: int | None = None,
        detail: str = "",
        retry_after_s: float | None = None,
    ) -> None:
        self.fault = fault
        self.problem = problem
        self.advice = advice
        self.status = status
        self.detail = detail
        """The server's own words."""
        self.retry_after_s = retry_after_s
        super().__init__(f"The model at {url} {self.explained}. {advice}")

    @property
    def explained(self) -> str:
        """Return the problem, with the server's words for it."""
        return f"{self.problem} ({self.detail})" if self.detail else self.problem
