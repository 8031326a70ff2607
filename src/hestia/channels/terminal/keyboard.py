"""Read lines from a person, with editing and history."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import DummyHistory, FileHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import Style

from hestia.config import Settings
from hestia.errors import ConfigError
from hestia.files import write_private

HISTORY_FILE = "chat_history"
MAX_HISTORY = 1000

_STYLE = Style.from_dict(
    {"prompt": "bold ansiyellow", "bottom-toolbar": "noreverse ansibrightblack"}
)


class Keyboard:
    """A prompt at which Ctrl+C drops the line, and Ctrl+D ends the input."""

    def __init__(self, settings: Settings, words: Iterable[str], status: Callable[[], str]) -> None:
        output = create_output(always_prefer_tty=True)
        self._plain: PromptSession[str] = PromptSession(
            "> ",
            history=_History(settings),
            completer=WordCompleter(list(words), sentence=True),
            reserve_space_for_menu=4,
            bottom_toolbar=status,
            refresh_interval=1,
            style=_STYLE,
            output=output,
        )
        self._secret: PromptSession[str] = PromptSession(
            "PIN: ", is_password=True, history=DummyHistory(), style=_STYLE, output=output
        )

    async def read(self, *, secret: bool) -> str | None:
        """Return the next line, or None at the end."""
        try:
            return await (self._secret if secret else self._plain).prompt_async(handle_sigint=False)
        except KeyboardInterrupt:
            return ""
        except EOFError:
            return None


class _History(FileHistory):
    """Private to its owner, and free of secrets, even one typed when nobody asked for it."""

    def __init__(self, settings: Settings) -> None:
        self._path = settings.directory / HISTORY_FILE
        self._secrets = settings.secrets()
        super().__init__(self._path)

    def append_string(self, string: str) -> None:
        joined = re.sub(r"(?<=\d)[\s,.-]+(?=\d)", "", string)
        if not any(secret in string or secret in joined for secret in self._secrets):
            super().append_string(string)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError, ConfigError):
            # Each entry begins with a blank line and a comment that gives its time.
            entries = re.split(r"(?=\n# )", self._path.read_bytes().decode(errors="replace"))
            if len(entries) > MAX_HISTORY + 1:
                write_private(self._path, "".join(entries[-MAX_HISTORY:]))
        with suppress(OSError):
            return super().load_history_strings()
        return ()

    def store_string(self, string: str) -> None:
        # A full disk, or a byte that is not text, is no reason to lose the command itself.
        with suppress(OSError, UnicodeError):
            self._path.touch(mode=0o600)
            super().store_string(string)
