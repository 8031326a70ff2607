"""A bundle: named files and their digest."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from hestia.brain import javascript
from hestia.brain.errors import BundleError

MANIFEST = "uniqent.json"
SIGNATURE = "signature.json"
PERSONA = "identity/persona.md"
POLICIES = "identity/policies.md"
PROFILE = "memory/profile.json"
FACTS = "memory/facts.jsonl"
EPISODES = "memory/episodic.jsonl"
SERVERS = "mcp/servers.json"
CHANNELS = "channels/channels.json"
TOOLS = "tools/tools.json"
RUNTIME = "setup/runtime.json"
# The format allows further files. Other tools hash these and pass over them.
WATCHES = "hestia/watches.json"
PHRASES = "hestia/phrases.txt"
ROUTINES = "hestia/routines.md"
LAYOUT = "hestia/skills.json"


@dataclass(frozen=True, slots=True)
class Bundle:
    """The files of a brain, by their paths within it."""

    files: Mapping[str, bytes] = field(repr=False)
    source: str = field(default="the bundle", compare=False)
    """What messages call it."""

    def __post_init__(self) -> None:
        for path in self.files:
            if problem := path_problem(path):
                raise refusal(self, problem)
        if MANIFEST not in self.files:
            raise refusal(self, f"it has no {MANIFEST} at its top. Pack the folder that holds one")
        ordered = {path: self.files[path] for path in sorted(self.files, key=javascript.units)}
        object.__setattr__(self, "files", MappingProxyType(ordered))

    @property
    def digest(self) -> str:
        """Return the SHA-256 that a signature covers, in hex."""
        lines = (
            f"{path}\n{hashlib.sha256(content).hexdigest()}\n"
            for path, content in self.files.items()
            if path != SIGNATURE
        )
        return hashlib.sha256("".join(lines).encode()).hexdigest()


def refusal(bundle: Bundle, problem: str) -> BundleError:
    """Return the error for a problem with a bundle."""
    return BundleError(f"{bundle.source}: {problem}.")


def path_problem(path: str) -> str | None:
    """Return why a bundle may not hold this path, if it may not."""
    parts = path.split("/")
    if path.startswith("/") or ".." in parts:
        cause = "leads out of the bundle"
    elif re.search("[\\\\\x00-\x1f\x7f\ud800-\udfff]", path):
        cause = "holds a backslash, a control character or bytes that are not UTF-8"
    elif "" in parts or "." in parts:
        cause = "has an empty or `.` part"
    else:
        return None
    return f"the path {path[:200]!r} {cause}. Rename it, and use `hestia brain pack`"
