"""When to listen again, and what to make of the next thing heard."""

import math
import re
from dataclasses import dataclass
from time import monotonic

from .options import FollowUp
from .origin import Origin
from .wire import Receipt

MAX_FOLLOW_UPS = 20
FOLLOW_UP_S = 60
ANSWER_S = 120
SECRET_S = 300

_MIN_ECHO_WORDS = 3
_QUESTION_MARKS = ("?", "？", "؟", "\u037e", "?!", "？！")
_DIGITS = re.compile(r"\d(\W{0,3}\d){3}")


@dataclass(slots=True)
class Ear:
    """The state of one place between two turns."""

    reopened_at: float = -math.inf
    reopened_after: tuple[str, ...] = ()
    follow_ups: int = 0
    secret_asked_at: float = -math.inf
    awaits_secret: bool = False
    asked_at: float = -math.inf

    @property
    def awaits_answer(self) -> bool:
        """Return whether the server has a question open, which the next sentence has to close."""
        return monotonic() - self.asked_at < ANSWER_S

    def is_echo(self, origin: Origin, text: str) -> bool:
        """Return whether a microphone has merely picked up the reply that reopened it."""
        words = _words(text)
        is_same = len(words) >= _MIN_ECHO_WORDS and words == self.reopened_after
        return is_same and origin.spoken and self._is_open()

    def is_secret(self, text: str) -> bool:
        """Return whether a sentence is the PIN that was asked for, or another try at it."""
        if monotonic() - self.secret_asked_at > SECRET_S:
            return False
        return self.awaits_secret or bool(_DIGITS.search(text))

    def after_reply(self, origin: Origin, speech: str, receipt: Receipt, mode: FollowUp) -> bool:
        """Take note of a complete reply, and return whether to listen again."""
        self.awaits_secret = receipt.needs_secret
        self.asked_at = monotonic() if receipt.needs_answer else -math.inf
        if receipt.needs_secret:
            self.secret_asked_at = monotonic()
        self.follow_ups = self.follow_ups + 1 if origin.spoken and self._is_open() else 0
        invited = mode is FollowUp.ALWAYS or (
            mode is FollowUp.AUTO and _is_question(speech, origin.language)
        )
        # Without the cap, a television could keep the conversation going all night.
        wanted = receipt.needs_answer or (invited and self.follow_ups < MAX_FOLLOW_UPS)
        if not (speech and wanted):
            self.close()
            return False
        self.reopened_at, self.reopened_after = monotonic(), _words(speech)
        return True

    def close(self) -> None:
        """Take note that the microphone stays shut."""
        self.reopened_at, self.reopened_after = -math.inf, ()

    def _is_open(self) -> bool:
        return monotonic() - self.reopened_at < FOLLOW_UP_S


def _is_question(speech: str, language: str) -> bool:
    is_greek = language.lower().partition("-")[0] == "el"
    return speech.endswith(_QUESTION_MARKS) or (is_greek and speech.endswith(";"))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))
