"""The repairs that can be made with a button."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from homeassistant.components.repairs import RepairsFlow
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant

from .api import Client
from .compat import vol
from .connection import Connection
from .errors import ApiError, Category, UntrustedError
from .issues import CERTIFICATE, NOT_AN_ASSISTANT, async_agent_id, async_pipelines_of

if TYPE_CHECKING:
    from homeassistant.components.repairs import RepairsFlowResult


class BecomeAssistantFlow(RepairsFlow):
    """Makes Hestia the agent of an assistant that the owner chooses."""

    def __init__(self, entry_id: str) -> None:
        """Take the entry."""
        self._entry_id = entry_id

    async def async_step_init(self, user_input: Any = None) -> "RepairsFlowResult":
        """Offer the assistants, with the preferred one chosen."""
        from homeassistant.components.assist_pipeline import async_get_pipeline, async_get_pipelines

        names = {pipeline.id: pipeline.name for pipeline in async_get_pipelines(self.hass)}
        field = vol.Required("assistant", default=async_get_pipeline(self.hass).id)
        return self.async_show_form(
            step_id="choose", data_schema=vol.Schema({field: vol.In(names)})
        )

    async def async_step_choose(self, user_input: Any = None) -> "RepairsFlowResult":
        """Change its agent. Its language, voice and speech recognition stay."""
        if user_input is None:
            return await self.async_step_init()
        from homeassistant.components.assist_pipeline import (
            async_get_pipeline,
            async_update_pipeline,
        )

        await async_update_pipeline(
            self.hass,
            async_get_pipeline(self.hass, user_input["assistant"]),
            conversation_engine=async_agent_id(self.hass, self._entry_id),
            conversation_language=MATCH_ALL,
            prefer_local_intents=False,
        )
        return self.async_create_entry(data={})


class PreferHestiaFlow(RepairsFlow):
    """Turns "Prefer handling commands locally" off."""

    def __init__(self, entry_id: str, assistants: str) -> None:
        """Take the entry, and the names of its assistants that have it on."""
        self._entry_id = entry_id
        self._assistants = assistants

    async def async_step_init(self, user_input: Any = None) -> "RepairsFlowResult":
        """Explain the issue."""
        return self.async_show_form(
            step_id="confirm",
            data_schema=vol.Schema({}),
            description_placeholders={"assistants": self._assistants},
        )

    async def async_step_confirm(self, user_input: Any = None) -> "RepairsFlowResult":
        """Change the assistants."""
        if user_input is None:
            return await self.async_step_init()
        from homeassistant.components.assist_pipeline import async_update_pipeline

        for pipeline in async_pipelines_of(self.hass, self._entry_id):
            await async_update_pipeline(self.hass, pipeline, prefer_local_intents=False)
        return self.async_create_entry(data={})


class TrustCertificateFlow(RepairsFlow):
    """Turns verification on, and pins the certificate if no authority vouches for it."""

    _stored: Connection
    _verified: Connection

    def __init__(self, entry_id: str) -> None:
        """Take the entry."""
        self._entry_id = entry_id

    async def async_step_init(self, user_input: Any = None) -> "RepairsFlowResult":
        """Look at the certificate. The key is not sent before a person has trusted it."""
        if (entry := self.hass.config_entries.async_get_entry(self._entry_id)) is None:
            return self.async_create_entry(data={})
        self._stored = Connection.parse(entry.data)
        self._verified = replace(self._stored, verify_ssl=True, fingerprint="")
        client = Client(self.hass, replace(self._verified, api_key=""))
        if not (fingerprint := await client.fingerprint()):
            return self.async_abort(reason="cannot_connect")
        step = "confirm"
        try:
            await client.probe()
        except ApiError as err:
            if isinstance(err, UntrustedError):
                step, self._verified = "pin", replace(self._verified, fingerprint=fingerprint)
            elif err.category in (Category.UNREACHABLE, Category.TIMEOUT):
                return self.async_abort(reason="cannot_connect")
        return self.async_show_form(
            step_id=step,
            data_schema=vol.Schema({}),
            description_placeholders={"fingerprint": fingerprint},
        )

    async def async_step_confirm(self, user_input: Any = None) -> "RepairsFlowResult":
        """Save what the form showed."""
        entries = self.hass.config_entries
        entry = entries.async_get_entry(self._entry_id)
        if user_input is None or entry is None or Connection.parse(entry.data) != self._stored:
            return await self.async_step_init()
        entries.async_update_entry(entry, data=self._verified.as_data())
        entries.async_schedule_reload(entry.entry_id)
        return self.async_create_entry(data={})

    async_step_pin = async_step_confirm


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any]
) -> RepairsFlow:
    """Return the flow for an issue that has a fix."""
    if issue_id.startswith(CERTIFICATE):
        return TrustCertificateFlow(data["entry_id"])
    if issue_id.startswith(NOT_AN_ASSISTANT):
        return BecomeAssistantFlow(data["entry_id"])
    return PreferHestiaFlow(data["entry_id"], data["assistants"])
