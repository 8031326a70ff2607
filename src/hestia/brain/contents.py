"""Parse a bundle's documents, and check that they agree."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError

from hestia.brain import bundle as paths
from hestia.brain import javascript, schema
from hestia.brain.bundle import Bundle, path_problem, refusal
from hestia.brain.scan import scan_files
from hestia.errors import reworded

D = TypeVar("D", bound=schema.Document)

_MAX_NAME_CHARS = 255


@dataclass(frozen=True, slots=True)
class Contents:
    """What a valid bundle holds."""

    bundle: Bundle
    manifest: schema.Manifest
    persona: str
    policies: str
    profile: Mapping[str, Any] | None
    facts: list[schema.MemoryItem]
    episodes: list[schema.MemoryItem]
    skills: Mapping[str, bytes]
    layout: schema.Layout
    servers: list[schema.Server]
    channels: list[schema.Channel]
    tools: list[schema.Tool]
    tasks: list[schema.Task]
    watches: list[dict[str, Any]]
    routines: str
    phrases: str


def validate(bundle: Bundle) -> None:
    """Raise `BundleError` unless the bundle is in the format and free of secrets."""
    open_contents(bundle)


def open_contents(bundle: Bundle) -> Contents:
    """Return what a bundle holds, or raise `BundleError`."""
    refuse_secrets(bundle)
    files = bundle.files

    def text(path: str, default: str = "") -> str:
        return javascript.decode(files[path]) if path in files else default

    def load(model: type[D], path: str, default: str = "{}") -> D:
        return parse_document(bundle, model, text(path, default), path)

    def items(path: str) -> list[schema.MemoryItem]:
        return [
            parse_document(bundle, schema.MemoryItem, line, f"{path}, line {number},")
            for number, line in enumerate(text(path).split("\n"), 1)
            if javascript.trim(line)
        ]

    tasks = (path for path in files if path.startswith("tasks/") and path.endswith(".json"))
    has_profile = paths.PROFILE in files
    contents = Contents(
        bundle=bundle,
        manifest=load(schema.Manifest, paths.MANIFEST),
        persona=text(paths.PERSONA),
        policies=text(paths.POLICIES),
        profile=_object(bundle, text(paths.PROFILE), paths.PROFILE) if has_profile else None,
        facts=items(paths.FACTS),
        episodes=items(paths.EPISODES),
        skills={path: raw for path, raw in files.items() if path.startswith("skills/")},
        layout=load(schema.Layout, paths.LAYOUT),
        servers=load(schema.Servers, paths.SERVERS, '{"servers": []}').servers,
        channels=load(schema.Channels, paths.CHANNELS, '{"channels": []}').channels,
        tools=load(schema.Tools, paths.TOOLS, '{"tools": []}').tools,
        tasks=[load(schema.Task, path) for path in tasks],
        watches=load(schema.Watches, paths.WATCHES, '{"watches": []}').watches,
        routines=text(paths.ROUTINES),
        phrases=text(paths.PHRASES),
    )
    for problem in (*_broken_promises(contents), *_duplicates(contents)):
        raise refusal(bundle, problem)
    return contents


def refuse_secrets(bundle: Bundle) -> None:
    """Raise `BundleError` if anything in a bundle looks like a secret."""
    if findings := scan_files(bundle.files):
        listed = ", ".join(f"{each.path} ({each.kind}, {each.snippet})" for each in findings[:5])
        more = f" and {len(findings) - 5} more" if len(findings) > 5 else ""
        raise refusal(
            bundle,
            f"there is an embedded secret in {listed}{more}. "
            "Remove it, or put ${credentialRef:NAME} in its place",
        )


def parse_document(bundle: Bundle, model: type[D], text: str, where: str) -> D:
    """Return one JSON document of a bundle."""
    try:
        return model.model_validate(_object(bundle, text, where))
    except ValidationError as err:
        raise refusal(bundle, f"{where} is not valid: {first_problem(err)}. Correct it") from None


def first_problem(err: ValidationError) -> str:
    """Return the field that is wrong, and how."""
    error = err.errors()[0]
    problem = reworded(error["msg"])
    problem = "it is missing" if error["type"] == "missing" else problem.split(" or instance of")[0]
    field = ".".join(str(part) for part in error["loc"] if "[" not in str(part))
    return f"{field}: {problem}" if field else problem


def collisions(names: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the pairs of paths that cannot both exist on every disk."""
    seen: dict[tuple[int, str], tuple[int, str, str | None]] = {}
    for name in names:
        parent = 0
        parts = name.split("/")
        for depth, part in enumerate(parts, 1):
            folder = part if depth < len(parts) else None
            # No disk takes a longer name, and ordering a run of accents takes quadratic time.
            plain = unicodedata.normalize("NFD", part) if len(part) <= _MAX_NAME_CHARS else part
            key = (parent, plain.casefold())
            parent, other, other_folder = seen.setdefault(key, (len(seen) + 1, name, folder))
            if other != name and (folder is None or folder != other_folder):
                yield other, name
                break


def _object(bundle: Bundle, text: str, where: str) -> dict[str, Any]:
    try:
        value = javascript.parse(text)
    except ValueError as err:
        raise refusal(bundle, f"{where} is not JSON in UTF-8: {err}. Correct it") from None
    if not isinstance(value, dict):
        raise refusal(bundle, f"{where} is not a JSON object. Put it between braces")
    return value


def _broken_promises(contents: Contents) -> Iterator[str]:
    manifest, files = contents.manifest, contents.bundle.files
    promised = [f"skills/{name}/SKILL.md" for name in manifest.components.skills]
    promised += [paths.PERSONA] if manifest.components.identity else []
    for path in promised:
        if path not in files:
            yield f"{paths.MANIFEST} declares {path}, which is missing. Add it"
    declared = {each.ref for each in manifest.credentials}
    used = [(paths.SERVERS, each.auth.credential_ref) for each in contents.servers]
    used += [(paths.CHANNELS, each.credential_ref) for each in contents.channels]
    for path, ref in used:
        if ref and ref not in declared:
            yield f"{path} uses the credential {ref!r}. Declare it in {paths.MANIFEST}"
    for category in contents.layout.categories.values():
        if problem := path_problem(category):
            yield f"in {paths.LAYOUT}, {problem}"


def _duplicates(contents: Contents) -> Iterator[str]:
    ids = {
        paths.MANIFEST: [each.ref for each in contents.manifest.credentials],
        paths.SERVERS: [each.id for each in contents.servers],
        paths.CHANNELS: [each.id for each in contents.channels],
        "tasks/": [each.id for each in contents.tasks],
    }
    for path, names in ids.items():
        for name, count in Counter(names).items():
            if count > 1:
                yield f"{path} has the duplicate id {name!r}. Rename one"
    for first, second in collisions(list(contents.bundle.files)):
        yield f"{first!r} and {second!r} are duplicates on some disks. Rename one"
