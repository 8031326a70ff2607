"""Make a bundle from a home, and list all that stays behind."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, get_args

from hestia.brain import bundle as paths
from hestia.brain import javascript, memories
from hestia.brain.bundle import Bundle
from hestia.brain.capture import Capture, secret_variables
from hestia.brain.configuration import SERVERS_KEY, Configuration, parse_variables
from hestia.brain.contents import validate
from hestia.brain.errors import BrainError
from hestia.brain.homes import StrPath, Target, detect
from hestia.brain.installing import settled_folder
from hestia.brain.publishers import endpoint
from hestia.brain.records import Records, read_records
from hestia.brain.report import Loss, Remarks, count
from hestia.brain.routines import as_task
from hestia.brain.screen import Screen
from hestia.brain.signing import timestamp
from hestia.brain.skills import Skills
from hestia.config.profiles import PHRASES_FILE, SOUL_FILE
from hestia.config.settings import declared_variables
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.features.phrases.service import read_phrases
from hestia.features.routines.file import ROUTINES_FILE, Routine, appended, read_routines
from hestia.memory import facts
from hestia.memory.facts import Fact, owner_of
from hestia.memory.files import PATHS, split
from hestia.store import DATABASE_FILE
from hestia.wake.jobs import BOUND, Job
from hestia.wake.wakes import SATELLITE
from hestia.wake.watches import Watch

Part = Literal[
    "persona", "memory", "profile", "skills", "skill-files", "mcp", "channels", "jobs", "watches",
    "routines",
]  # fmt: skip

NO_LICENSE = "LicenseRef-All-Rights-Reserved"

_LAST_TIME_S = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp()
_KINDS = ("fact", "decision", "preference", "milestone", "episodic")
_READ = {SOUL_FILE, CONFIG_FILE, ENV_FILE, PHRASES_FILE, ROUTINES_FILE, "memories", "skills"}


@dataclass(frozen=True, slots=True)
class Export:
    """An unsigned bundle, and what it lacks."""

    bundle: Bundle
    left_out: tuple[Loss, ...]


def export(
    target: Target = "hestia",
    root: StrPath | None = None,
    *,
    personal: bool = False,
    without: Collection[Part] = (),
    name: str | None = None,
    version: str = "0.1.0",
    author: str = "unknown",
    license: str = NO_LICENSE,  # noqa: A002 (the manifest's word)
) -> Export:
    """Read a home into a bundle. It holds no secret, and nothing personal unless `personal`."""
    if not (home := detect(target, root)).present:
        raise BrainError(
            f"There is no {target.capitalize()} home at {home.root}. Check --target and --root."
        )
    if unknown := set(without) - set(get_args(Part)):
        raise BrainError(f"A brain has no part {min(unknown)!r}. Choose from {get_args(Part)}.")
    exporter = _Exporter(target, home.root, personal, without)
    agent = target.capitalize()
    manifest = {
        "specVersion": "0.1",
        "name": name or f"captured-{target}-agent",
        "displayName": name or f"Captured {agent} Agent",
        "version": version,
        "description": f"Captured from a {agent} setup.",
        "author": {"name": author},
        "license": license,
        "tags": [],
        **exporter.declarations(),
        "compatibility": {"targets": []},
    }
    bundle = Bundle({**exporter.files, paths.MANIFEST: javascript.document(manifest)}, "the export")
    validate(bundle)
    return Export(bundle, tuple(exporter.remarks.losses))


class _Exporter:
    def __init__(
        self, target: Target, root: StrPath, personal: bool, without: Collection[Part]
    ) -> None:
        self._folder = settled_folder(target, root)
        self._target = target
        self._personal = personal
        self._without = without
        self.remarks = Remarks()
        self.files: dict[str, bytes] = {}
        self._tasks: list[str] = []
        self._skills: list[str] = []
        config = Configuration(self._folder)
        variables = parse_variables(self._folder.text(ENV_FILE))
        own = declared_variables()
        inherited = {name: value for name, value in os.environ.items() if name in own}
        used = set(secret_variables(config.section(SERVERS_KEY)))
        credentials = {name: value for name, value in variables.items() if name in used}
        self._screen = Screen(inherited, variables, config.tree, credentials=credentials)
        self._capture = Capture(target, self._screen, self.remarks)
        records = read_records(self._folder) if target == "hestia" else Records()
        self._persona()
        self._memory(records.facts)
        self._profile()
        self._add_skills()
        self._connections(config, variables)
        for job in records.jobs if self._wants("jobs") else ():
            self._job(job)
        if self._wants("watches"):
            self._watches(records.watches)
        self._routines()
        self._list_the_rest(config, variables, records)

    def declarations(self) -> dict[str, Any]:
        """Return the parts of the manifest that describe the files."""
        servers, channels = self._capture.servers, self._capture.channels
        return {
            "components": {
                "identity": paths.PERSONA in self.files,
                "memory": {
                    "facts": self.files.get(paths.FACTS, b"").count(b"\n"),
                    "episodic": self.files.get(paths.EPISODES, b"").count(b"\n"),
                    "hasProfile": paths.PROFILE in self.files,
                },
                "skills": sorted(self._skills),
                "mcp": sorted(each["id"] for each in servers),
                "tools": [],
                "tasks": sorted(self._tasks),
                "channels": sorted(each["id"] for each in channels),
            },
            "credentials": list(self._capture.credentials.values()),
            "permissions": {
                "filesystem": {"read": [], "write": []},
                "network": {
                    "endpoints": sorted({endpoint(s["url"]) for s in servers if "url" in s})
                },
                "autonomy": "suggest",
                "spawnsProcesses": any("command" in each for each in servers),
            },
        }

    def _wants(self, part: Part) -> bool:
        if part in self._without:
            self.remarks.drop(part, "as asked")
        return part not in self._without

    def _passes(self, component: str, document: Any) -> bool:
        if objection := self._screen.objection_to_data(document):
            self.remarks.drop(component, objection)
        return not objection

    def _text(self, name: str, part: Part) -> str:
        try:
            return self._folder.text(name) if self._wants(part) else ""
        except BrainError as err:
            self.remarks.drop(name, str(err).rstrip("."))
            return ""

    def _persona(self) -> None:
        lines = self._text(SOUL_FILE, "persona").splitlines(keepends=True)
        text = "".join(lines)
        if objection := self._screen.objection(text):
            number = next((n for n, each in enumerate(lines, 1) if self._screen.objection(each)), 1)
            raise BrainError(
                f"{self._folder.root / SOUL_FILE}, line {number}: {objection}. "
                "Remove that, or pass --without persona."
            )
        if text.strip():
            self.files[paths.PERSONA] = text.encode()

    def _memory(self, archived: list[Fact]) -> None:
        name = PATHS[facts.Target.MEMORY]
        filed = [Fact(text) for text in split(self._text(name, "memory"))]
        unwanted = {"memory": facts.Target.MEMORY, "profile": facts.Target.USER}
        targets = [target for part, target in unwanted.items() if part not in self._without]
        lines: dict[str, list[str]] = {paths.FACTS: [], paths.EPISODES: []}
        withheld = 0
        for number, fact in enumerate([*filed, *(f for f in archived if f.target in targets)], 1):
            item = _item(fact, f"m{number}")
            where = f"{name}, entry {number}" if fact.id is None else f"archive, row {fact.id}"
            if fact.owner and not self._personal:
                withheld += 1
            elif self._passes(where, item):
                path = paths.EPISODES if fact.kind == "episodic" else paths.FACTS
                lines[path].append(f"{javascript.compact(item)}\n")
        self.files |= {path: "".join(each).encode() for path, each in lines.items() if each}
        if withheld:
            kept = count(withheld, "fact")
            self.remarks.drop("personal memory", f"{kept} from private chats. Pass --personal")

    def _profile(self) -> None:
        name = PATHS[facts.Target.USER]
        profile: dict[str, str] = {}
        for number, entry in enumerate(split(self._text(name, "profile")), 1):
            # Only a split that an install joins to the same entry, in the same place.
            match = re.fullmatch(r"([^:\n]*[^:\s]): (\S.*)", entry, re.DOTALL)
            key, value = f"entry{number}", entry
            if match and match[1] not in profile and not re.fullmatch(r"(entry)?\d+", match[1]):
                key, value = match[1], match[2]
            if self._passes(f"{name}, entry {number}", {key: value}):
                profile[key] = value
        if profile:
            self.files[paths.PROFILE] = javascript.document(profile)

    def _add_skills(self) -> None:
        if not self._wants("skills"):
            return
        support = "skill-files" not in self._without
        skills = Skills(self._folder, self._screen, self.remarks, support=support)
        self.files |= skills.files
        self._skills = skills.names
        if skills.categories or skills.executable:
            layout = {"categories": skills.categories, "executable": skills.executable}
            self.files[paths.LAYOUT] = javascript.document(layout)

    def _connections(self, config: Configuration, variables: dict[str, str]) -> None:
        for name, entry in config.section(SERVERS_KEY).items() if self._wants("mcp") else ():
            self._capture.add_server(name, entry)
        if self._wants("channels"):
            self._capture.add_channels(variables, config.tree.get("platforms"))
        if self._capture.servers:
            self.files[paths.SERVERS] = javascript.document({"servers": self._capture.servers})
        if self._capture.channels:
            self.files[paths.CHANNELS] = javascript.document({"channels": self._capture.channels})

    def _job(self, job: Job) -> None:
        component = f"job {job.id}"
        if job.runs >= (job.times or (float("inf") if job.schedule.repeats else 1)):
            self.remarks.drop(component, "it has had all its runs")
            return
        # A chat id or a phone is somebody's address. A satellite is part of the house.
        private = [t for t in job.targets if ":" in t and not t.startswith(f"{SATELLITE}:")]
        targets = [BOUND if t in private and not self._personal else t for t in job.targets]
        task_id = f"job-{len(self._tasks) + 1:04}"
        task = as_task(job, task_id, ",".join(dict.fromkeys(targets)))
        if not self._passes(component, task):
            return
        self._tasks.append(task_id)
        self.files[f"tasks/{task_id}.json"] = javascript.document(task)
        if targets != job.targets:
            self.remarks.transform(
                component, "it reports to the bound chat. Pass --personal to keep its recipient"
            )

    def _watches(self, watches: list[Watch]) -> None:
        rules = []
        for watch in watches:
            component, rule = f"watch {watch.id}", watch.rule.to_data()
            if watch.origin and owner_of(watch.origin) and not self._personal:
                self.remarks.drop(component, "it was set in a private chat. Pass --personal")
            elif self._passes(component, rule):
                rules.append(rule)
                if watch.destination:
                    self.remarks.transform(component, "it will report to the bound chat")
                if watch.confirmed:
                    self.remarks.transform(component, "its action has to be confirmed again")
        if rules:
            self.files[paths.WATCHES] = javascript.document({"watches": rules})

    def _routines(self) -> None:
        """Add phrases, and routines without owners. The whole household can read them anyway."""
        found = read_routines(self._text(ROUTINES_FILE, "routines")).values()
        passed = [
            Routine(each.name, each.steps)
            for number, each in enumerate(found, 1)
            if self._passes(f"routine {number}", [each.name, *each.steps])
        ]
        if passed:
            self.files[paths.ROUTINES] = appended("", passed).encode()
        taught = "" if "routines" in self._without else self._text(PHRASES_FILE, "routines")
        phrases = enumerate(map(str, read_phrases(taught).values()), 1)
        if lines := [line for number, line in phrases if self._passes(f"phrase {number}", line)]:
            self.files[paths.PHRASES] = "".join(f"{line}\n" for line in lines).encode()

    def _list_the_rest(
        self, config: Configuration, variables: dict[str, str], records: Records
    ) -> None:
        drop = self.remarks.drop
        if variables:
            drop(ENV_FILE, f"the values of {', '.join(variables)}")
        if keys := [key for key in config.tree if key != SERVERS_KEY]:
            drop(CONFIG_FILE, f"the settings under {', '.join(keys)}")
        read = set(_READ)
        if self._target == "hestia" and (self._folder.root / DATABASE_FILE).exists():
            read |= {DATABASE_FILE + end for end in ("", "-wal", "-shm", ".backup", ".seal")}
            waiting = count(records.reminders, "waiting reminder")
            drop(DATABASE_FILE, f"conversations, logs and {waiting}")
        read |= set(PATHS.values())
        root = self._folder.root
        names = [each.name for each in root.iterdir()]
        if not (root / "memories").is_symlink():
            names += [f"memories/{each.name}" for each in root.glob("memories/*")]
        if rest := sorted(n for n in names if n not in read and not n.endswith(".lock")):
            drop("other files", ", ".join(rest))


def _item(fact: Fact, item_id: str) -> dict[str, Any]:
    tags = [
        memories.ARCHIVE_TAG if fact.id is not None else None,
        memories.USER_TAG if fact.target is facts.Target.USER else None,
        f"{memories.OWNER_TAG}{fact.owner}"
        if fact.owner not in (None, memories.UNCLAIMED)
        else None,
        memories.KIND_TAG + fact.kind if fact.kind not in _KINDS else None,
    ]
    return {
        "id": item_id,
        "kind": fact.kind if fact.kind in _KINDS else "fact",
        "text": fact.text,
        "createdAt": timestamp(datetime.fromtimestamp(min(fact.at or 0, _LAST_TIME_S), UTC)),
        "visibility": "personal" if fact.owner else "shareable",
        **({"tags": list(filter(None, tags))} if any(tags) else {}),
    }
