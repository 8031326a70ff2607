"""Inside Home Assistant: an agent that posts each sentence to a URL, and does nothing else."""

from homeassistant.components import conversation
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.typing import ConfigType


class FloorAgent(conversation.ConversationEntity):
    """Speaks whatever comes back."""

    entity_id = "conversation.floor"
    supported_languages = MATCH_ALL

    def __init__(self, url: str) -> None:
        self._url = url

    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        response = intent.IntentResponse(user_input.language)
        async with async_get_clientsession(self.hass).post(self._url, data=user_input.text) as said:
            response.async_set_speech(await said.text())
        return conversation.ConversationResult(response, chat_log.conversation_id)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Add the agent."""
    agent = FloorAgent(config["floor_agent"]["url"])
    await hass.data[conversation.DATA_COMPONENT].async_add_entities([agent])
    return True
