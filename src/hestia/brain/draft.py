"""Work out everything that a bundle would change in a home. This only reads."""

from collections.abc import Collection, Mapping
from typing import Literal

from hestia.brain import javascript, memories
from hestia.brain.bundle import LAYOUT, RUNTIME, refusal
from hestia.brain.configuration import SERVERS_KEY, Configuration, parse_variables
from hestia.brain.connections import Connections
from hestia.brain.contents import Contents, collisions
from hestia.brain.homes import Folder, Target
from hestia.brain.journal import PARTIAL, PRIVATE, Change
from hestia.brain.records import Records, read_records
from hestia.brain.report import Remarks, Write, count
from hestia.brain.routines import new_jobs, new_routines, new_watches
from hestia.brain.skills import namesakes, unusable
from hestia.config.profiles import PHRASES_FILE, SOUL_FILE
from hestia.config.sources import CONFIG_FILE, ENV_FILE
from hestia.features.phrases.service import Phrase, read_phrases
from hestia.features.routines.file import ROUTINES_FILE, Routine, appended
from hestia.files import unix_lines
from hestia.logs import harmless
from hestia.memory import facts
from hestia.memory.files import DELIMITER, PATHS, join, split
from hestia.store import DATABASE_FILE

PUBLIC = 0o644
MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 512


class Draft:
    """The changes, in the order of Uniqent's adapter. `.env` waits for its values."""

    def __init__(
        self,
        contents: Contents,
        folder: Folder,
        target: Target,
        owner: str | None,
        absent: Collection[str] = (),
    ) -> None:
        self.contents = contents
        self.folder = folder
        self.target: Target = target
        self.owner = owner
        self.remarks = Remarks()
        self.writes: list[Write] = []
        self.changes: list[Change] = []
        self.locks: list[str] = []
        self.records = Records()
        """The rows to add."""
        self.routines: list[Routine] = []
        self._stored = read_records(folder) if target == "hestia" else Records()
        self.routines_before = (self._stored.marks.jobs, self._stored.marks.watches)
        config = Configuration(folder)
        self._persona()
        self._memory(config)
        self._skills()
        self.connections = Connections(
            contents, target, self.remarks, current=config.section(SERVERS_KEY), absent=absent
        )
        assigned = parse_variables(folder.text(ENV_FILE)) if self.connections.variables else {}
        self.needs = self.connections.needs(assigned)
        self._settings(config, assigned)
        self._taught()
        self.phrases = self._phrases()
        self._routines()

    def _put(
        self,
        change: Change,
        summary: str,
        otherwise: Literal["replace", "merge"],
    ) -> Write:
        old = self.folder.read(change.path)
        kind = "create" if old is None else "none" if old == change.content else otherwise
        self.writes.append(Write(change.path, summary, kind))
        if old != change.content:
            self.changes.append(change)
        return self.writes[-1]

    def _persona(self) -> None:
        text = self.contents.persona
        persona, policies = javascript.trim(text), javascript.trim(self.contents.policies)
        if policies:
            text = "\n\n".join(filter(None, (persona, "## Policies", policies))) + "\n"
        parts = [name for name, part in (("persona", persona), ("policies", policies)) if part]
        if parts:
            change = Change(SOUL_FILE, text.encode(), self.folder.mode(SOUL_FILE, PUBLIC))
            self._put(change, " and ".join(parts), "replace")

    def _memory(self, config: Configuration) -> None:
        contents, archives = self.contents, self.target == "hestia"
        if archives:
            candidates = memories.for_hestia(contents, self.remarks, self.owner)
        else:
            candidates = memories.for_hermes(contents, self.remarks)
        known = {fact.identity for fact in self._stored.facts}
        for target, name in PATHS.items():
            own = [
                c for c in candidates if c.fact.target is target and c.fact.identity not in known
            ]
            filed = [each for each in own if each.filed]
            skipped = [(each, "") for each in own if not each.filed]
            where = name
            if filed or (target is facts.Target.USER and contents.profile is not None):
                limit = config.budget(target)
                skipped = self._memory_file(name, filed, limit) + skipped
                where = f"{name} ({limit}-character budget)"
            if archives:
                for each, _ in skipped:
                    if each.fact.text and each.fact.identity not in known:
                        known.add(each.fact.identity)
                        self.records.facts.append(each.fact)
                skipped = [(each, "empty") for each, _ in skipped if not each.fact.text]
            if skipped:
                self.remarks.losses.append(memories.truncation(target, where, skipped))
        if contents.episodes and not archives:
            names = ", ".join(each.id for each in contents.episodes)
            self.remarks.drop("episodic memory", f"Hermes has no place for episodes: {names}")

    def _memory_file(
        self, name: str, candidates: list[memories.Candidate], limit: int
    ) -> list[tuple[memories.Candidate, str]]:
        # Uniqent's adapter keeps a repeated entry, and counts it. Hestia reads it once.
        old = self.folder.text(name)
        parts = old.split(DELIMITER) if self.target == "hermes" else [old]
        existing = [entry for part in parts for entry in split(part)]
        entries, skipped = memories.merge(existing, candidates, limit)
        added, text = tuple(entries[len(existing) :]), join(entries)
        summary = (
            f"{count(len(added), 'new entry', 'new entries')}, {len(existing)} kept, "
            f"{javascript.length(text)} of {limit} characters"
        )
        # With nothing to add, a file keeps its owner's layout.
        kept = self.folder.read(name) if self.target == "hestia" and not added else None
        self._put(Change(name, kept or text.encode(), PRIVATE, added), summary, "merge")
        self.locks.append(name)
        return skipped

    def _skills(self) -> None:
        layout, bundle = self.contents.layout, self.contents.bundle
        places = {}
        for path in self.contents.skills:
            rest = path.removeprefix("skills/")
            category = layout.categories.get(rest.split("/")[0])
            places[path] = f"skills/{category}/{rest}" if category else path
        if len(set(places.values())) < len(places) or any(collisions(list(places.values()))):
            raise refusal(bundle, f"{LAYOUT} puts two files in one place. Remove it")
        executable = set(layout.executable)
        for path, name in places.items():
            longest = max(len(part.encode()) for part in name.split("/"))
            if longest > MAX_NAME_BYTES or len(name.encode()) > MAX_PATH_BYTES:
                raise refusal(bundle, f"the path {name[:80]!r} is too long for a disk. Shorten it")
            if PARTIAL in name.casefold():
                raise refusal(bundle, f"the path {name!r} has a name that installs use. Rename it")
            content = self.contents.skills[path]
            runs = path in executable or content.startswith(b"#!/")
            change = Change(name, content, self.folder.mode(name, PUBLIC) | (0o111 if runs else 0))
            summary = (
                "skill" if name.endswith("/SKILL.md") else "script" if runs else "support file"
            )
            if self._put(change, summary, "replace").change == "replace":
                self.remarks.transform(f"skill {name}", "replaces a different file")
        for old, new in namesakes(self.folder, places.values()):
            self.remarks.warnings.append(
                f"{old} has the same name as {new}, so only one of them can be used. Delete one."
            )
        if self.target == "hestia":
            for problem in unusable(self.contents.skills):
                self.remarks.transform("skills", f"copied, but not offered to the model: {problem}")

    def _settings(self, config: Configuration, assigned: Mapping[str, str]) -> None:
        servers, variables = self.connections.servers, self.connections.variables
        if servers:
            content = self.folder.encode(CONFIG_FILE, config.with_servers(servers))
            change = Change(CONFIG_FILE, content, self.folder.mode(CONFIG_FILE, PRIVATE))
            self._put(change, f"{SERVERS_KEY}: {', '.join(servers)}", "merge")
        if variables:
            exists = self.folder.read(ENV_FILE) is not None
            self.writes.append(
                Write(ENV_FILE, ", ".join(variables), "merge" if exists else "create")
            )
        for need in self.needs:
            if taken := [name for name in need.variables if name in assigned]:
                self.remarks.warnings.append(
                    f"{ENV_FILE} already sets {', '.join(taken)}. "
                    f"A value that you give for {need.ref} replaces that."
                )
        if self.target == "hestia":
            self.locks += [w.path for w in self.writes if w.path in (CONFIG_FILE, ENV_FILE)]

    def _taught(self) -> None:
        if not self.contents.routines.strip():
            return
        if self.target != "hestia":
            self.remarks.drop("routines", "Hermes cannot run them")
            return
        old = self.folder.text(ROUTINES_FILE)
        self.routines = new_routines(self.contents.routines, old, self.remarks)
        if self.routines:
            change = Change(ROUTINES_FILE, appended(old, self.routines).encode(), PRIVATE)
            self._put(change, count(len(self.routines), "new routine"), "merge")
            self.locks.append(ROUTINES_FILE)

    def _phrases(self) -> list[Phrase]:
        offered = read_phrases(harmless(unix_lines(self.contents.phrases)))
        if offered and self.target != "hestia":
            self.remarks.drop("phrases", "Hermes cannot use them")
        if not offered or self.target != "hestia":
            return []
        old = self.folder.text(PHRASES_FILE)
        known = read_phrases(old)
        for key in offered.keys() & known.keys():
            if known[key].meant != offered[key].meant:
                self.remarks.drop(f"phrase:{known[key].said}", "it means something else here")
        if added := [phrase for key, phrase in offered.items() if key not in known]:
            text = "".join(f"{line}\n" for line in (*old.splitlines(), *added))
            change = Change(PHRASES_FILE, text.encode(), PRIVATE)
            self._put(change, count(len(added), "new phrase"), "merge")
            self.locks.append(PHRASES_FILE)
        return added

    def _routines(self) -> None:
        contents, remarks = self.contents, self.remarks
        if self.target == "hestia":
            self.records.jobs.extend(new_jobs(contents.tasks, self._stored.jobs, remarks))
            watches = new_watches(contents.watches, self._stored.watches, remarks)
            self.records.watches.extend(watches)
        else:
            for task in contents.tasks:
                remarks.drop(f"task:{task.id}", f"make {task.name!r} with `hermes cron create`")
            if contents.watches:
                remarks.drop(
                    "watches",
                    f"Hermes cannot run the {count(len(contents.watches), 'watch', 'watches')}",
                )
        if contents.tools:
            names = ", ".join(tool.id for tool in contents.tools)
            remarks.drop("tools", f"a bundle cannot switch built-in tools on or off: {names}")
        if RUNTIME in contents.bundle.files:
            remarks.drop("runtime config", "the home's own model and settings stay as they are")
        if rows := self.records:
            summary = (
                f"{count(len(rows.facts), 'memory', 'memories')} to the archive, "
                f"{count(len(rows.jobs), 'job')} and "
                f"{count(len(rows.watches), 'watch', 'watches')}, paused"
            )
            exists = self.folder.locate(DATABASE_FILE).exists()
            self.writes.append(Write(DATABASE_FILE, summary, "merge" if exists else "create"))
