"""The services that are blocked."""

from fnmatch import fnmatchcase
from functools import lru_cache

BLOCKED_DOMAINS = frozenset(
    {"command_line", "hassio", "pyscript", "python_script", "rest_command", "shell_command"}
)
"""These run code on the host or send it anywhere on the network. No setting lifts them."""

DANGEROUS_SERVICES = {
    "goes round the policy": (
        "conversation.process",
        "hermes_conversation.ask",
        "ai_task.*",
    ),
    "writes straight to a device or a bus": (
        "androidtv.adb_command",
        "deconz.configure",
        "homematic.put_paramset",
        "homematic.set_device_value",
        "homematic.virtualkey",
        "insteon.*",
        "isy994.send_*",
        "knx.send",
        "kodi.call_method",
        "lcn.pck",
        "modbus.write_*",
        "mqtt.*",
        "rflink.send_command",
        "rfxtrx.send",
        "shelly.command",
        "squeezebox.call_*",
        "webostv.command",
        "zha.issue_zigbee_*",
        "zha.set_zigbee_*",
        "zwave_js.*set_*",
        "zwave_js.invoke_cc_api",
    ),
    "reads, writes or sends files or private data": (
        "*.download*",
        "*.upload*",
        "*.save_*",
        "camera.record",
        "camera.snapshot",
        "file.read_file",
        "image.snapshot",
        "imap.*",
        "sql.query",
        "telegram_bot.send_document",
    ),
    "grants access to the house or to Home Assistant": (
        "*.*lock_credential*",
        "*.*lock_user*",
        "*.*user_code*",
        "cloud.remote_*",
        "matter.open_commissioning_window",
        "schlage.*_code*",
        "zha.permit",
        "zha.remove",
    ),
    "administers a system": (
        "backup.*",
        "homeassistant.restart",
        "homeassistant.set_location",
        "homeassistant.stop",
        "logger.*",
        "recorder.disable",
        "recorder.purge*",
        "synology_dsm.*",
        "update.install",
    ),
    "switches off what may guard the house": ("automation.toggle", "automation.turn_off"),
    "moves money": ("monzo.*",),
}
"""Blocked unless `home.allow_services` lists them."""


@lru_cache(maxsize=64)
def danger_of(service: str) -> str | None:
    """Return why `domain.service` is dangerous, if it is."""
    for reason, patterns in DANGEROUS_SERVICES.items():
        if any(fnmatchcase(service, pattern) for pattern in patterns):
            return reason
    return None
