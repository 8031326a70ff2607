"""The diagnostics download, which is fit for a public bug report."""

from dataclasses import asdict
from typing import Any

from homeassistant.components.diagnostics import async_redact_data
from homeassistant.const import CONF_API_KEY, CONF_HOST
from homeassistant.core import HomeAssistant

from . import compat
from .const import (
    CONF_FALLBACK_MEDIA_PLAYER,
    CONF_FALLBACK_TTS_ENGINE,
    CONF_FINGERPRINT,
    CONF_PROFILE,
    CONF_PROMPT,
    DEFAULT_PROMPT,
)
from .coordinator import HermesConfigEntry
from .options import Options

TO_REDACT = {
    CONF_API_KEY,
    CONF_FALLBACK_MEDIA_PLAYER,
    CONF_FALLBACK_TTS_ENGINE,
    CONF_FINGERPRINT,
    CONF_HOST,
    CONF_PROFILE,
    CONF_PROMPT,
}


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: HermesConfigEntry
) -> dict[str, Any]:
    """Return the settings in effect and the latest results."""
    runtime, options = entry.runtime_data, Options.parse(entry.options)
    return {
        "connection": async_redact_data(runtime.connection.as_data(), TO_REDACT),
        "options": async_redact_data(asdict(options), TO_REDACT),
        "has_default_prompt": options.prompt == DEFAULT_PROMPT,
        "has_chat_log": compat.HAS_CHAT_LOG,
        "status": asdict(runtime.coordinator.data),
        "activity": {
            "active": runtime.activity.active,
            "last_duration_s": runtime.activity.last_duration_s,
            "last_outcome": runtime.activity.last_outcome,
        },
    }
