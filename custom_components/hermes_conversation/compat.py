"""Everything that differs between Home Assistant 2024.12 and the newest release."""

from __future__ import annotations

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

from homeassistant.components import conversation
from homeassistant.config_entries import SOURCE_REAUTH, ConfigEntry
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import intent
from homeassistant.helpers import issue_registry as ir
from homeassistant.util.ulid import ulid_now

if TYPE_CHECKING:
    import probatio as vol
    from hassil.recognize import RecognizeResult
    from homeassistant.components.conversation.default_agent import DefaultAgent
else:
    import voluptuous as vol  # Since 2026.10, another name for probatio.

__all__ = ["vol"]

_RELEASE = (MAJOR_VERSION, MINOR_VERSION)
HAS_EXTRA_PROMPT = _RELEASE >= (2025, 2)
HAS_CHAT_LOG = _RELEASE >= (2025, 4)
HAS_SATELLITE_ID = _RELEASE >= (2025, 10)
HAS_TIMER_LIST = _RELEASE >= (2026, 12)
# Child devices came with this function.
_EFFECTIVE_AREA = vars(dr).get("async_get_effective_area_id")


class Agent(conversation.ConversationEntity):
    """A conversation entity with one entry point in every release."""

    _attr_supports_streaming = True

    async def async_respond(self, turn: Turn) -> conversation.ConversationResult:
        """Answer a sentence."""
        raise NotImplementedError

    async def async_process(
        self, user_input: conversation.ConversationInput
    ) -> conversation.ConversationResult:
        """Process a sentence."""
        if HAS_CHAT_LOG:
            return await super().async_process(user_input)
        return await self.async_respond(Turn(user_input, self.entity_id, None))

    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        return await self.async_respond(Turn(user_input, self.entity_id, chat_log))


class Turn:
    """One sentence, and the chat log that takes its reply if this release has one."""

    def __init__(
        self,
        user_input: conversation.ConversationInput,
        agent_id: str,
        chat_log: conversation.ChatLog | None,
    ) -> None:
        """Read what this release tells about a sentence."""
        self.input = user_input
        self.satellite_id = user_input.satellite_id if HAS_SATELLITE_ID else None
        self.extra_prompt = user_input.extra_system_prompt if HAS_EXTRA_PROMPT else None
        self.conversation_id = user_input.conversation_id or ulid_now()
        self._agent_id = agent_id
        self._log = chat_log
        if chat_log:
            self.conversation_id = chat_log.conversation_id
            # It comes with the first sentence, and holds for the whole conversation.
            self.extra_prompt = self.extra_prompt or chat_log.extra_system_prompt
            chat_log.extra_system_prompt = self.extra_prompt

    @property
    def streams(self) -> bool:
        """Return whether the start of a reply is heard before its end has arrived."""
        return self._log is not None

    async def stream(self, speech: AsyncIterator[str]) -> None:
        """Pass speech on as it arrives."""
        if self._log is None:
            async for _ in speech:
                pass
            return
        async for _ in self._log.async_add_delta_content_stream(self._agent_id, _deltas(speech)):
            pass

    def record(self, text: str) -> None:
        """Add a reply that was not streamed to the chat log."""
        if self._log:
            reply = conversation.AssistantContent(agent_id=self._agent_id, content=text)
            self._log.async_add_assistant_content_without_tools(reply)

    def conceal(self, stand_in: str) -> None:
        """Take the sentence out of the chat log, which other agents and administrators read."""
        if self._log and self._log.content[-1].role == "user":
            self._log.content[-1] = conversation.UserContent(content=stand_in)

    def result(
        self, response: intent.IntentResponse, *, listen: bool = False
    ) -> conversation.ConversationResult:
        """Return the result. The microphone can be reopened since the chat log exists."""
        if self._log is None:
            return conversation.ConversationResult(response, self.conversation_id)
        return conversation.ConversationResult(response, self.conversation_id, listen)

    async def ask_built_in_agent(self, hass: HomeAssistant) -> conversation.ConversationResult:
        """Hand the sentence to Home Assistant's own agent."""
        satellite = {"satellite_id": self.satellite_id} if HAS_SATELLITE_ID else {}
        result = await conversation.async_converse(
            hass,
            self.input.text,
            self.conversation_id,
            self.input.context,
            language=self.input.language,
            agent_id=conversation.HOME_ASSISTANT_AGENT,
            device_id=self.input.device_id,
            **satellite,
        )
        return self.result(result.response)


async def _deltas(
    speech: AsyncIterator[str],
) -> AsyncIterator[conversation.AssistantContentDeltaDict]:
    opened = False
    async for text in speech:
        if not opened:
            opened = True
            yield {"role": "assistant"}
        yield {"content": text}


async def async_match_strictly(
    agent: DefaultAgent, said: conversation.ConversationInput
) -> RecognizeResult | None:
    """Return the best of the built-in agent's exact matches. Older releases give only that one."""
    if older := getattr(agent, "async_recognize_intent", None):
        best: RecognizeResult | None = await older(said, strict_intents_only=True)
        return best
    return next(iter(await agent.async_recognize_intents(said, strict_intents_only=True)), None)


def device_area_id(hass: HomeAssistant, device: Any) -> str | None:
    """Return the area of a device, which a child device may take from its parent."""
    area_id: str | None = _EFFECTIVE_AREA(hass, device) if _EFFECTIVE_AREA else device.area_id
    return area_id


def withdraw_reauth(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Stop asking for a new key. Older releases would leave their repair issue behind."""
    for flow in list(entry.async_get_active_flows(hass, {SOURCE_REAUTH})):
        hass.config_entries.flow.async_abort(flow["flow_id"])
    issue_id = f"config_entry_reauth_{entry.domain}_{entry.entry_id}"
    ir.async_delete_issue(hass, "homeassistant", issue_id)
