"""Parse server-sent events from bytes that may be cut anywhere."""

_BOM = b"\xef\xbb\xbf"


class EventParser:
    """Turns the chunks of a stream into the data of its unnamed events, errors and responses."""

    def __init__(self) -> None:
        self._partial = bytearray()
        self._after_cr = False
        self._name = b""
        self._data: list[bytes] = []

    def feed(self, chunk: bytes) -> list[str]:
        """Return the data of each event that this chunk completes."""
        if not chunk:
            return []
        if self._after_cr:
            chunk = chunk.removeprefix(b"\n")
        self._after_cr = chunk.endswith(b"\r")
        # Lines are split as bytes: `str.splitlines` would also cut at U+2028 inside a JSON string.
        *lines, rest = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
        if lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += rest
        return [data for line in lines if (data := self._line(line))]

    def close(self) -> list[str]:
        """Return the last event of a stream that ended without a blank line."""
        self._after_cr = False
        return self.feed(b"\n\n")

    def _line(self, line: bytes) -> str | None:
        if not line:
            return self._dispatch()
        field, _, value = line.removeprefix(_BOM).partition(b":")
        if field == b"data":
            self._data.append(value.removeprefix(b" "))
        elif field == b"event":
            self._name = value.strip()
        return None

    def _dispatch(self) -> str | None:
        name, data = self._name, self._data
        self._name, self._data = b"", []
        if name not in (b"", b"message", b"error") and not name.startswith(b"response."):
            return None
        return b"\n".join(data).decode(errors="replace").strip()
