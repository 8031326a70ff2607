"""`python -m evaluation.memory` takes `services.json` afresh from a real Home Assistant."""

import asyncio
import json
from typing import Any

from evaluation.cases import Suite
from evaluation.memory.devices import HELPERS
from evaluation.memory.home import SERVICES_FILE
from evaluation.memory.kinds import KINDS
from evaluation.stage import open_stage
from hestia.demo.house import load_house

_MORE = ("automation", "button", "homeassistant", "persistent_notification", "scene", "script")


def _brief(field: dict[str, Any]) -> dict[str, Any]:
    """Keep what Hestia reads of a field."""
    if "fields" in field:
        return {"fields": {name: _brief(each) for name, each in field["fields"].items()}}
    selector = {
        kind: {k: v for k, v in options.items() if k in ("min", "max")}
        for kind, options in (field.get("selector") or {}).items()
    }
    return {"selector": selector} | ({"required": True} if field.get("required") else {})


async def _described() -> Any:
    async with open_stage(Suite("demo", load_house(), {}, {})) as stage:
        return await stage.send("get_services")


if __name__ == "__main__":
    lines = [
        f' "{domain}.{name}": {json.dumps(raw | _brief(raw), sort_keys=True)}'
        for domain, services in sorted(asyncio.run(_described()).items())
        for name, raw in sorted(services.items())
        if domain in (*KINDS, *HELPERS, *_MORE)
    ]
    SERVICES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
