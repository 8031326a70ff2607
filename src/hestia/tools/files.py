"""Read and search the files that are within reach."""

import asyncio
import io
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from hestia.errors import ToolError
from hestia.files import decode
from hestia.tools.base import Arguments, Tool, ToolContext
from hestia.tools.reach import Reach

TOOLSET = "file"
MAX_LINES = 2000
MAX_CHARS = 16_000
MAX_LINE_CHARS = 2000
MAX_SHOWN_CHARS = 200
"""How much of a line a search shows."""
MAX_MATCHES = {"content": 100, "files": 200}
MAX_SECONDS = 10.0
SAMPLE_BYTES = 65_536

_SKIPPED_FOLDERS = frozenset({".git", "node_modules", "__pycache__", ".venv"})
_Test = Callable[[str], int | None]
"""Returns where in a text the pattern is, if anywhere."""


class ReadFile(Arguments):
    """The arguments of `read_file`."""

    path: str
    offset: int = Field(1, description="First line")
    limit: int = 500


class SearchFiles(Arguments):
    """The arguments of `search_files`."""

    pattern: str = Field(description="Regex; for files, also a glob")
    target: Literal["content", "files"] = "content"
    path: str = "."
    file_glob: str = ""


def file_tools(reach: Callable[[], Reach]) -> list[Tool[Any]]:
    """Return `read_file` and `search_files`."""

    async def read(args: ReadFile, _: ToolContext) -> dict[str, Any]:
        return await asyncio.to_thread(lambda: _read(reach(), args))

    async def search(args: SearchFiles, _: ToolContext) -> dict[str, Any]:
        return await asyncio.to_thread(lambda: _search(reach(), args))

    return [
        Tool(
            "read_file",
            TOOLSET,
            "Read lines of a text file. Relative paths start at the workspace.",
            ReadFile,
            read,
            "📖",
            lambda args: args.path,
            outside=True,
            read_only=True,
        ),
        Tool(
            "search_files",
            TOOLSET,
            "Search the content or the names of files.",
            SearchFiles,
            search,
            "🔎",
            lambda args: args.pattern,
            outside=True,
            read_only=True,
        ),
    ]


def _read(reach: Reach, args: ReadFile) -> dict[str, Any]:
    first = max(args.offset, 1)
    count = min(max(args.limit, 1), MAX_LINES)
    shown: list[str] = []
    used = number = 0
    more: dict[str, Any] = {}
    try:
        with _opened(reach, reach.locate(args.path)) as file:
            for number, line in enumerate(_lines(file, time.monotonic() + MAX_SECONDS), 1):
                if number < first:
                    continue
                used += len(line) + 1
                if len(shown) == count or used > MAX_CHARS:
                    more = {"next_offset": number}
                    break
                shown.append(line)
    except TimeoutError as err:
        raise ToolError(f"{args.path} is too large to read that far. Search it instead.") from err
    except OSError as err:
        raise ToolError(f"Cannot read {args.path}: {err.strerror}.") from err
    if number and not shown:
        raise ToolError(f"{args.path} ends at line {number}.")
    return {"content": "\n".join(shown), **more}


def _search(reach: Reach, args: SearchFiles) -> dict[str, Any]:
    deadline = time.monotonic() + MAX_SECONDS
    test = _test(args, deadline)
    start = reach.locate(args.path)
    if not os.path.lexists(start):
        raise ToolError(f"There is no file or folder {args.path}.")
    matches: list[Any] = []
    used, note = 0, ""
    try:
        for match in _matches(reach, args, start, test, deadline):
            used += len(str(match))
            if len(matches) == MAX_MATCHES[args.target] or used > MAX_CHARS:
                note = "There are more. Narrow the search."
                break
            matches.append(match)
    except TimeoutError:
        note = "The search ran out of time. Use a simpler pattern or a smaller folder."
    cut = {"truncated": True, "note": note} if note else {}
    return {"matches": matches, "count": len(matches), **cut}


def _test(args: SearchFiles, deadline: float) -> _Test:
    # Unlike `re`, this lets other threads run, and gives up on a pattern that never ends.
    import regex

    by_name = args.target == "files"
    compiled = None
    try:
        # A repeat is compiled by copying it out, so that counts multiply in memory.
        if not regex.search(r"\{\d{4}|\{\d{2}.*\).?\{\d{2}|(\)\{\d.*){3}", args.pattern):
            compiled = regex.compile(args.pattern)
    except (regex.error, RecursionError) as err:
        if not by_name:
            raise ToolError(f"The pattern is not a valid regex: {err}.") from err
    if compiled is None and not by_name:
        raise ToolError("The pattern repeats too much. Use + or * in place of large counts.")

    def test(text: str) -> int | None:
        if by_name and _globbed(text, args.pattern):
            return 0
        left_s = max(deadline - time.monotonic(), 0.001)
        found = compiled and compiled.search(text, concurrent=True, timeout=left_s)
        return found.start() if found else None

    return test


def _globbed(path: str, pattern: str) -> bool:
    name = path.rpartition("/")[2]
    return fnmatch(path, pattern) or fnmatch(name, pattern.removeprefix("**/"))


def _matches(
    reach: Reach, args: SearchFiles, start: Path, test: _Test, deadline: float
) -> Iterator[Any]:
    for path in _walk(reach, start, deadline):
        inner = path.name if path == start else str(path.relative_to(start))
        if args.file_glob and not _globbed(inner, args.file_glob):
            continue
        name = str(path).removeprefix(f"{reach.workspace}/")
        if args.target == "files":
            if test(inner) is not None or test(path.name) is not None:
                yield name
            continue
        try:
            with _opened(reach, reach.locate(str(path))) as file:
                for number, line in enumerate(_lines(file, deadline), 1):
                    if (at := test(line)) is not None:
                        left = max(at - MAX_SHOWN_CHARS // 2, 0)
                        text = line[left : left + MAX_SHOWN_CHARS]
                        yield {"path": name, "line": number, "text": text}
        except TimeoutError:
            raise
        except (ToolError, OSError):
            continue  # It is binary, or unreadable.


def _walk(reach: Reach, start: Path, deadline: float) -> Iterator[Path]:
    if not start.is_dir():
        yield start
    for folder, folders, names in os.walk(start):
        folders[:] = sorted(
            name
            for name in folders
            if name not in _SKIPPED_FOLDERS and reach.allows(Path(folder, name))
        )
        for name in sorted(names):
            if time.monotonic() > deadline:
                raise TimeoutError
            with suppress(ToolError):
                reach.locate(str(Path(folder, name)))
                yield Path(folder, name)


@contextmanager
def _opened(reach: Reach, path: Path) -> Iterator[io.TextIOWrapper]:
    """Open a text file. The file that was opened is checked, because a link can be swapped."""
    if path.is_dir():
        raise ToolError(f"{path} is a folder. List it with search_files, target=files.")
    if not stat.S_ISREG(path.stat().st_mode):
        raise ToolError(f"{path} is not an ordinary file.")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as raw:
        found = os.fstat(raw.fileno())
        if reach.hides(found) or not os.path.samestat(found, reach.locate(str(path)).lstat()):
            raise ToolError(f"{path} is private, and cannot be read.")
        head = raw.read(SAMPLE_BYTES + 1)
        # The sample has to end between two characters.
        ends = (n for n in range(SAMPLE_BYTES, 0, -2) if not b"\x80" <= head[n : n + 1] < b"\xc0")
        sample = decode(head[: next(ends, 0)])
        if "\0" in sample.text:
            raise ToolError(f"{path} is not a text file.")
        raw.seek(len(sample.mark))
        with io.TextIOWrapper(raw, sample.encoding, errors="replace") as file:
            yield file


def _lines(file: io.TextIOWrapper, deadline: float) -> Iterator[str]:
    """Yield each line without its end. A very long one comes in pieces, which count as lines."""
    whole = True
    while line := file.readline(MAX_LINE_CHARS):
        if time.monotonic() > deadline:
            raise TimeoutError
        if whole or line != "\n":
            yield line.removesuffix("\n")
        whole = line.endswith("\n")
