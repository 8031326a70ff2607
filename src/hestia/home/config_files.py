"""Add to and remove from automations.yaml and scenes.yaml, and touch nothing else in them.

Home Assistant's own route writes the whole file anew and drops its comments, so it is not used.
"""

import asyncio
import hashlib
import json
import os
import re
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from hestia.errors import CommandError, HestiaError
from hestia.home.home import Home
from hestia.home.house import House

LABEL = "Hestia"
APPEARS_S = 10
_POLL_S = 0.05
_COMMAND = "hermes_conversation/config_file"
_OWN = "hestia_"
_LINE = re.compile(r"[^\n]*\n|[^\n]+")

Item = Mapping[str, Any]


class ConfigFileError(HestiaError):
    """A file was left as it was. `phrase` is the key of the sentence that says why."""

    def __init__(self, phrase: str, file: str = "", detail: str = "") -> None:
        super().__init__(
            f"Nothing was written: {phrase.partition('.')[2].replace('_', ' ')}. {detail}"
        )
        self.phrase = phrase
        self.slots = {"file": file, "detail": detail}


async def mirrored(home: Home, shows: Callable[[House], object]) -> bool:
    """Return whether the mirror comes to show a change. It fetches a registry after its event."""
    with suppress(TimeoutError):
        async with asyncio.timeout(APPEARS_S):
            while not shows(await home.ready()):  # noqa: ASYNC110 (the mirror has no event for it)
                await asyncio.sleep(_POLL_S)
            return True
    return False


def own_id(item: Item) -> str:
    """Return the id of what Hestia writes. It is a digest of the rest, so any edit shows."""
    body = json.dumps({k: v for k, v in item.items() if k != "id"}, sort_keys=True, default=str)
    return _OWN + hashlib.sha256(body.encode()).hexdigest()[:20]


def is_own(item_id: object) -> bool:
    """Return whether Hestia once wrote the item with an id."""
    return str(item_id).startswith(_OWN)


def with_item(text: str, item: Item) -> str | None:
    """Return a file's text with one more item, or None if its layout takes none."""
    before = _items(text)
    if before is None:
        return None
    indent = re.search(r"(?m)^\ufeff?( *)-\s", text) if before else None
    # As JSON, a value reads the same in every version of YAML.
    pairs = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in item.items())
    lead, end = indent[1] if indent else "", "\r\n" if "\r\n" in text else "\n"
    block = f"{lead}- " + f"{end}{lead}  ".join(pairs) + end
    head = text if before else re.sub(r"(?m)^(\ufeff?)\[ *\] *(\r?\n)?", r"\1", text)
    new = head + end * (head.lstrip("\ufeff")[-1:] not in ("", "\n")) + block
    return new if _items(new) == [*before, item] else None


def without_item(text: str, item_id: str) -> tuple[str, Item] | None:
    """Return the text without one of Hestia's items, and that item. None if it was edited."""
    items, lines = _items(text) or [], _LINE.findall(text)
    item = next((e for e in items if isinstance(e, dict) and e.get("id") == item_id), None)
    start = next(
        (n for n, line in enumerate(lines) if re.match(rf"\W*- id: \W?{item_id}", line)), -1
    )
    if item is None or start < 0 or own_id(item) != item_id:
        return None
    # Home Assistant's editor may have laid it out anew, along with the rest of the file.
    depth, end = lines[start].lstrip("\ufeff").index("-"), start + 1
    while end < len(lines) and re.match(rf" {{{depth + 1},}}[^\s#]", lines[end]):
        end += 1
    commented = "".join(lines[start:end]).count("#") > json.dumps(item).count("#")
    rest = [each for each in items if each is not item]
    new = "".join((*lines[:start], *lines[end:]))
    new += ("[]\r\n" if "\r\n" in text else "[]\n") * (not rest)
    return (new, item) if _items(new) == rest and not commented else None


def _items(text: str) -> list[Any] | None:
    """Return the list that a text holds. A tag such as `!secret` stands as its own text."""
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor
    from ruamel.yaml.error import YAMLError

    class Constructor(SafeConstructor):
        pass

    Constructor.add_multi_constructor("!", lambda _, tag, node: f"!{tag} {node.value}")
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor, yaml.allow_duplicate_keys = Constructor, True
    try:
        found = yaml.load(text)
    except (YAMLError, ValueError):
        return None
    return found if isinstance(found, list) else [] if found is None else None


@dataclass(frozen=True, slots=True)
class ConfigFile:
    """The file of a `domain`, which is `automation` or `scene`. Its methods raise `HestiaError`."""

    home: Home
    domain: str

    @property
    def name(self) -> str:
        """Return the file's name."""
        return f"{self.domain}s.yaml"

    async def check(self) -> None:
        """Return if the file can be reached."""
        await self._swap()

    async def add(self, body: Item) -> str:
        """Write an item, label it as Hestia's, and return its entity once that is there."""
        item = {"id": own_id(body), **{k: v for k, v in body.items() if k != "id"}}
        if self._entity(item["id"], await self.home.current()):
            raise ConfigFileError("config_files.there_already")
        old = await self._swap()
        if (new := await asyncio.to_thread(with_item, old, item)) is None:
            raise ConfigFileError("config_files.layout", self.name)
        await self._replace(old, new)
        with suppress(CommandError):
            await self._reload(item["id"])
            await mirrored(self.home, partial(self._entity, item["id"]))
        if (entity_id := self._entity(item["id"], await self.home.ready())) is None:
            await self._replace(new, old)
            raise ConfigFileError("config_files.not_loaded", self.name)
        labels = await self.home.query("config/label_registry/list")
        label = next((each for each in labels if each["name"].casefold() == LABEL.casefold()), None)
        label = label or await self.home.query("config/label_registry/create", name=LABEL)
        await self.home.query(
            "config/entity_registry/update", entity_id=entity_id, labels=[label["label_id"]]
        )
        return entity_id

    async def remove(self, item_id: str) -> Item:
        """Take out an item that is still as Hestia wrote it, and return it."""
        old, entity_id = await self._swap(), self._entity(item_id, await self.home.current())
        if (found := await asyncio.to_thread(without_item, old, item_id)) is None:
            raise ConfigFileError("config_files.edited")
        await self._replace(old, found[0])
        await self._reload(item_id)
        with suppress(CommandError):  # Or it would linger as unavailable, and keep its entity id.
            await self.home.query("config/entity_registry/remove", entity_id=entity_id)
        return found[1]

    def _entity(self, item_id: str, house: House) -> str | None:
        """Return the entity of an item that Home Assistant has loaded."""
        own = (s for s in house.states.values() if s.domain == self.domain and s.available)
        ids = (each.entity_id for each in own if each.attributes.get("id") == item_id)
        return next((key for key in ids if key in house.entries), None)

    async def _reload(self, item_id: str) -> None:
        # Only this one, so that no other automation is cut short.
        only = {"id": item_id} if self.domain == "automation" else {}
        await self.home.query(
            "call_service", domain=self.domain, service="reload", service_data=only
        )

    async def _replace(self, old: str, new: str) -> None:
        if await self._swap(old=old, new=new) != new:
            raise ConfigFileError("config_files.changed_meanwhile", self.name)

    async def _swap(self, **change: str) -> str:
        """Return the text, after making it `new` if it is still `old`."""
        house = await self.home.ready()
        if not house.info.admin:
            raise ConfigFileError("config_files.no_rights")
        try:
            return str(await self.home.query(_COMMAND, name=self.name, **change))
        except CommandError as err:
            if err.code != "unknown_command":
                raise ConfigFileError("config_files.unwritable", self.name, str(err)) from err
        folder = (await self.home.query("get_config")).get("config_dir")
        return await asyncio.to_thread(self._swap_here, folder, house.info.version, **change)

    def _swap_here(self, folder: str | None, version: str, old: str = "", new: str = "") -> str:
        """Do as the integration would, for a Home Assistant that runs on this machine."""
        mark, path = Path(folder or "", ".HA_VERSION"), Path(folder or "", self.name)
        try:
            if not (folder and mark.is_file() and mark.read_text("utf-8").strip() == version):
                raise ConfigFileError("config_files.out_of_reach", self.name)
            path = path.resolve()
            if (text := path.read_bytes().decode()) != old or not new:
                return text
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                found, draft = path.stat(), Path(scratch, self.name)
                with draft.open("wb") as file:
                    file.write(new.encode())
                    file.flush()
                    os.fsync(file.fileno())
                draft.chmod(found.st_mode)
                os.chown(draft, found.st_uid, found.st_gid)
                draft.replace(path)
        except (OSError, UnicodeError) as err:
            raise ConfigFileError("config_files.unwritable", self.name, str(err)) from err
        return new
