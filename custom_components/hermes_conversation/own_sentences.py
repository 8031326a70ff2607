"""Recognise the sentences that the household wrote for Home Assistant's own agent."""

from hassil.recognize import RecognizeResult
from homeassistant.components import conversation
from homeassistant.components.conversation.default_agent import DefaultAgent, LanguageIntents
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent

from .compat import async_match_strictly

_CUSTOM = "hass_custom_sentence"
_OWN_HANDLERS = ("custom_components.", "homeassistant.components.intent_script")
_DOORS = ("door", "garage", "gate")


class OwnSentences:
    """Sentence triggers, custom sentences, and intents that a script or an add-on handles."""

    def __init__(self) -> None:
        """Start with no language looked at."""
        self._seen: dict[str, tuple[LanguageIntents, bool]] = {}

    async def async_has(
        self, hass: HomeAssistant, said: conversation.ConversationInput, *, triggers: bool
    ) -> bool:
        """Return whether a sentence is one, word for word. Nothing is carried out."""
        agent = conversation.async_get_agent(hass)
        if not isinstance(agent, DefaultAgent):
            return False
        if triggers and await agent.async_recognize_sentence_trigger(said):
            return True
        handlers = {each.intent_type: type(each).__module__ for each in intent.async_get(hass)}
        own = {name for name, module in handlers.items() if module.startswith(_OWN_HANDLERS)}
        # Matching takes longer than all the rest of a command, so it is spared where it can be.
        if not own and not await self._async_any_custom(agent, said.language):
            return False
        match = await async_match_strictly(agent, said)
        if match is None or match.intent.name not in handlers:
            return False
        is_custom = _CUSTOM in (match.intent_metadata or ())
        return match.intent.name in own or (is_custom and not _finds_a_door(match))

    async def async_prepare(self, hass: HomeAssistant, language: str) -> None:
        """Load a language's sentences, so that the first to be spoken need not wait for that."""
        if isinstance(agent := conversation.async_get_agent(hass), DefaultAgent):
            await self._async_any_custom(agent, language)

    async def _async_any_custom(self, agent: DefaultAgent, language: str) -> bool:
        loaded = await agent.async_get_or_load_intents(language)
        if loaded is None:
            return False
        if language not in self._seen or self._seen[language][0] is not loaded:
            groups = (data for each in loaded.intents.intents.values() for data in each.data)
            self._seen[language] = loaded, any(_CUSTOM in (data.metadata or ()) for data in groups)
        return self._seen[language][1]


def _finds_a_door(match: RecognizeResult) -> bool:
    """Return whether a sentence for any device would work a lock or a door without the PIN."""
    return match.context.get("domain") == "lock" or match.context.get("device_class") in _DOORS
