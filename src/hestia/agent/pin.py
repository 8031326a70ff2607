"""The PIN that a voice device must give for a sensitive action."""

import hmac
import re
import sqlite3
import time
from collections.abc import Callable
from enum import Enum, auto

from hestia.agent.spoken_digits import Run, runs
from hestia.logs import REDACTED
from hestia.store import Store

MAX_WRONG_GUESSES = 3
LOCKOUT_S = 900
MIN_DIGITS = 4
HIDDEN = "[PIN]"

_SECRET = re.compile(
    r"\b(pin\w{0,7}|\w*code|pass(wor[dt]|phrase)|combination|secret\w?|geheim\w*|kennwort"
    r"|c[oó]digo|clave|contraseña|codice|mot de passe|wachtwoord|\w*kod(en?|u)?|hasło|senha"
    r"|keypad|lösenord\w*|passord\w*|koodi\w*|heslo|kód\w*|jelszó\w*|şifre\w*"
    r"|пароль|код|пин)\b|密[码碼]|暗証|비밀번호",
    re.IGNORECASE,
)
_SECURITY = re.compile(
    r"\b((un)?lock|open|(al|dis)?arm\w{0,2}|door|gate|garage\w*|(let (me|us|him|her|them)|get) in"
    r"|\w*(t[uü]r|tor|schloss|sperre?|schlie(ß|ss)e?n?)|öffne|(un)?scharf|porte|portail|ouvre"
    r"|(dé)?verrouille|désarme|puerta|abre|cerradura|desarma|porta|apri|cancello|sblocca|allarme"
    r"|\w*deur|slot|ontgrendel|poort|drzwi|otwórz)\b",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(1\d|2[0-3]) ([0-5]\d|0 \d)")
_OF_TIME = re.compile(
    r"\b(wake|remind|set|[ap]\.?m|uhr|uur|heures?|to(day|night|morrow))\b"
    r"|\b(at|for|to|by|from|until|after|before|um|bis|à|las|alle|om) \0",
    re.IGNORECASE,
)
_WHEN = re.compile(
    r"\b(when|time|wann|uhr|quand|heure|cuándo|hora|quando|ora|wanneer|laat)\b", re.I
)
_MAX_OTHER_WORDS = 2
_LONG_WORD = re.compile(r"[\w.-]{20,}", re.ASCII)
_NO_KEY = re.compile(r"\D+|[^A-Za-z]+|[a-z_]+\.[a-z\d_]+\.?")


class Guess(Enum):
    """What came of a guess."""

    RIGHT = auto()
    WRONG = auto()
    LOCKED_OUT = auto()


def digits_in(text: str, language: str | None) -> str:
    """Return the digits of a reply to "What is the PIN?"."""
    found = [run.digits for run in runs(text, language)]
    # A word by itself, such as "oh" or "un", is no part of a whole PIN beside it.
    whole = [each for each in found if len(each) >= MIN_DIGITS]
    return "".join(whole or found)


def hide_codes(text: str, digits: int, language: str | None, last_reply: str = "") -> str:
    """Blank whatever looks like a code of at least so many digits."""
    found = [run for run in runs(text, language) if len(run.digits) >= digits]
    question = last_reply if last_reply.rstrip().endswith("?") else ""
    if found and not _SECRET.search(f"{question} {text}"):
        rest = _without(text, found, "\0")
        # A longer sentence about something else keeps its numbers, which a model may need.
        if not _SECURITY.search(text) and len(rest.split()) > _MAX_OTHER_WORDS + len(found):
            return text
        if _OF_TIME.search(rest) or _WHEN.search(question):
            found = [run for run in found if not _CLOCK.fullmatch(" ".join(run.numbers))]
    return _without(text, found, HIDDEN)


def hide_keys(text: str) -> str:
    """Blank whatever looks like a pasted key: long, of letters and digits, and no entity's id."""
    return _LONG_WORD.sub(lambda word: word[0] if _NO_KEY.fullmatch(word[0]) else REDACTED, text)


class Pin:
    """Checks guesses. The count of wrong ones is stored, so a restart does not reset it."""

    def __init__(
        self, pin: str | None, store: Store, clock: Callable[[], float] = time.time
    ) -> None:
        self._pin = pin
        self._store = store
        self._clock = clock

    def hide(self, text: str, language: str | None = None, last_reply: str = "") -> str:
        """Blank whatever looks like a PIN. Blanking only the right one would reveal it."""
        return hide_codes(text, len(self._pin), language, last_reply) if self._pin else text

    async def check(self, digits: str) -> Guess:
        """Judge and count a guess in one transaction, so that parallel guesses gain nothing."""
        now = self._clock()

        def check(db: sqlite3.Connection) -> Guess:
            db.execute("DELETE FROM wrong_pins WHERE at < ?", (now - LOCKOUT_S,))
            # A clock that is set back must not make the lock-out last for years.
            db.execute("UPDATE wrong_pins SET at = ?1 WHERE at > ?1", (now,))
            if db.execute("SELECT count(*) FROM wrong_pins").fetchone()[0] >= MAX_WRONG_GUESSES:
                return Guess.LOCKED_OUT
            # A right guess writes too: on a full disk, both kinds must fail alike.
            db.execute("INSERT INTO wrong_pins VALUES (?)", (now,))
            if self._pin is None or not hmac.compare_digest(digits, self._pin):
                return Guess.WRONG
            db.execute("DELETE FROM wrong_pins")
            return Guess.RIGHT

        return await self._store.write(check, durable=True)


def _without(text: str, found: list[Run], mark: str) -> str:
    starts, ends = [0, *(run.end for run in found)], [*(run.start for run in found), len(text)]
    return mark.join(text[start:end] for start, end in zip(starts, ends, strict=True))
