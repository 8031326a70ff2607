"""Say a language's sentences, and their English, to two copies of the demo house."""

import json
import tomllib
from operator import methodcaller
from pathlib import Path

import yaml

from hestia.demo.house import DEMO_HOUSE
from hestia.origin import HTTP, Origin

FOLDER = Path(__file__).parent
LANGUAGES = sorted(file.stem for file in FOLDER.glob("*.toml"))
_WORDING = ("id", "origin", "created", "destination", "title", "text", "said", "follows", "summary")


def load(language):
    """Return the house's names in a language, and each conversation beside its English."""
    file = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
    lines = [line.split(" = ") for line in file["sentences"].splitlines() if line]
    return file["names"], lines


def house(names):
    """Return the demo house, with a washer and a person, and with things called by `names`."""
    text = Path(DEMO_HOUSE).read_text("utf-8")
    raw = yaml.safe_load(text.replace(", travel: 6", ""))
    raw["entities"].append({"id": "binary_sensor.washer", "device_class": "running", "state": "on"})
    raw["config"]["person"] = [{"id": "sam", "name": "Sam"}]
    raw["expose"] |= {"person.sam": True}
    for each in (*raw["floors"], *raw["areas"], *raw["devices"], *raw["entities"]):
        name = each.get("name") or each["id"].partition(".")[2].replace("_", " ").title()
        if name in names and "device" not in each:
            each["name"] = names[name]
            each.pop("aliases", None)
    for each in (*raw["areas"], *raw["devices"], *raw["entities"]):
        each |= {
            key: names.get(each[key], each[key])
            for key in ("area", "floor", "device")
            if key in each
        }
    return raw


async def outcome(talk, conversation, language, chat):
    """Return what a conversation did, in no language, and what was said last."""
    room = next(
        key for key, area in talk.app.home.last_house.areas.items() if area.name == talk.room
    )
    origin = Origin(HTTP, chat=chat, language=language, area_id=room)
    talk.home.calls.clear()
    for table in ("wakes", "watches", "declined"):
        await talk.app.store.write(methodcaller("execute", f"DELETE FROM {table}"))
    for text in conversation.split(" / "):
        reply = await talk(text, origin)
    stored = [
        {key: value for key, value in row.items() if key not in _WORDING}
        | ({"note": ""} if row.get("calls") else {})
        for table in ("wakes", "watches")
        for row in await talk.stored(table)
    ]
    did = json.dumps([talk.home.calls, stored], ensure_ascii=False, default=str).lower()
    declined = await talk.app.store.read("SELECT 1 FROM declined")
    return {"did": did, "asks": reply.needs_answer, "declined": len(declined), "reply": reply}
