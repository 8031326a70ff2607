"""The conversation agent."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Literal

from homeassistant.components import conversation
from homeassistant.const import ATTR_ENTITY_ID, EVENT_CORE_CONFIG_UPDATE, MATCH_ALL
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.generated.languages import LANGUAGES
from homeassistant.helpers import intent, translation
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.helpers.start import async_at_started

from .activity import Outcome
from .api import ChatRequest, is_out_of_reach
from .compat import Agent, Turn, vol
from .const import DOMAIN, LOGGER
from .coordinator import HermesConfigEntry
from .entity import device_info
from .errors import ApiError, Category, NothingDoneError
from .listening import Ear
from .options import Options
from .origin import Origin, async_origin
from .own_sentences import OwnSentences
from .prompt import async_system_prompt
from .sessions import MAX_SESSIONS, Recent, Sessions
from .speech import SILENCE, SpeechCleaner
from .wire import Receipt

PARALLEL_UPDATES = 0
HIDDEN = "[PIN]"
PREPARE_AFTER_S = 1.0


async def async_setup_entry(
    hass: HomeAssistant, entry: HermesConfigEntry, async_add_entities: AddEntitiesCallback
) -> None:
    """Add the agent."""
    async_add_entities([HermesAgent(entry)])


@dataclass(slots=True)
class Reply:
    """What has come back for one sentence."""

    speech: str = ""
    receipt: Receipt = field(default_factory=Receipt)
    error: ApiError | None = None
    outcome: Outcome = Outcome.CANCELLED


class HermesAgent(Agent, conversation.AbstractConversationAgent):
    """Sends each sentence to the server, once, and speaks what comes back."""

    _attr_has_entity_name = True
    _attr_name = None
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL

    def __init__(self, entry: HermesConfigEntry) -> None:
        """Attach to the entry's device."""
        self._attr_unique_id = entry.entry_id
        self._attr_device_info = device_info(entry)
        self._entry = entry
        self._runtime = entry.runtime_data
        self._sessions = Sessions()
        self._ears = Recent(Ear, MAX_SESSIONS)
        self._own = OwnSentences()
        self._last_heard: str | None = None

    @property
    def supported_languages(self) -> Literal["*"]:
        """Leave the choice of language to the server."""
        return MATCH_ALL

    async def async_added_to_hass(self) -> None:
        """Answer to the id of the entry as well, which older pipelines and automations use."""
        await super().async_added_to_hass()
        self._last_heard = self.state
        conversation.async_set_agent(self.hass, self._entry, self)
        self.async_on_remove(lambda: conversation.async_unset_agent(self.hass, self._entry))
        preparing = Debouncer(
            self.hass,
            LOGGER,
            cooldown=PREPARE_AFTER_S,
            immediate=False,
            function=self.async_prepare,
        )

        @callback
        def prepare(_: object) -> None:
            preparing.async_schedule_call()

        self.async_on_remove(async_at_started(self.hass, prepare))
        self.async_on_remove(self.hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, prepare))
        self.async_on_remove(preparing.async_shutdown)

    async def async_prepare(self, language: str | None = None) -> None:
        """Get ready for a language, by default that of the home."""
        if self._runtime.is_hestia:
            await self._own.async_prepare(self.hass, language or self.hass.config.language)

    @callback
    def _async_write_ha_state(self) -> None:
        """Leave out the time of each sentence, which would fill the logbook. Hestia keeps it."""
        earlier, self._last_heard = self._last_heard, self.state
        if earlier == self._last_heard or not self._runtime.is_hestia:
            super()._async_write_ha_state()

    async def async_respond(self, turn: Turn) -> conversation.ConversationResult:
        """Answer a sentence."""
        options = Options.parse(self._entry.options)
        origin = await async_origin(self.hass, turn)
        ear = self._ears[origin.place]
        if ear.is_echo(origin, turn.input.text):
            ear.close()
            turn.record("")
            return turn.result(_response(origin, ""))
        if is_secret := ear.is_secret(turn.input.text):
            turn.conceal(HIDDEN)
        elif not ear.awaits_answer and await self._is_the_households(turn, origin):
            ear.close()
            return await turn.ask_built_in_agent(self.hass)

        reply = await self._ask(turn, origin, options, HIDDEN if is_secret else turn.input.text)

        if reply.outcome is Outcome.COMPLETED:
            mode = options.continued_conversation_mode
            listen = ear.after_reply(origin, reply.speech, reply.receipt, mode)
            result = turn.result(_response(origin, reply.speech), listen=listen)
        else:
            ear.close()
            may_hand_over = options.fallback_to_assist and not is_secret
            result = await self._salvage(turn, origin, reply, may_hand_over=may_hand_over)
        if origin.spoken and options.always_speak_fallback:
            speech = result.response.speech.get("plain", {}).get("speech", "")
            self._entry.async_create_background_task(
                self.hass, self._speak_elsewhere(speech, options, turn.input.context), "speech"
            )
        return result

    async def _is_the_households(self, turn: Turn, origin: Origin) -> bool:
        """Return whether the household wrote the sentence itself, so that it wins over Hestia."""
        server = self._runtime.coordinator.data.server
        if server and not server.is_hestia:
            return False
        # An automation may be passing on the very sentence that triggered it.
        return await self._own.async_has(self.hass, turn.input, triggers=origin.attended)

    async def _ask(self, turn: Turn, origin: Origin, options: Options, kept_as: str) -> Reply:
        """Run the request as a task of the entry, so that unloading the entry ends it."""
        reply = Reply()
        exchange = self._exchange(turn, origin, options, kept_as, reply)
        try:
            await self._entry.async_create_background_task(self.hass, exchange, "conversation")
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
        return reply

    async def _exchange(
        self, turn: Turn, origin: Origin, options: Options, kept_as: str, reply: Reply
    ) -> None:
        session = history = None
        # Hermes only continues the sessions of a client that has a key.
        if options.enable_session_reuse and self._runtime.connection.api_key:
            session = self._sessions.session(origin, options.session_timeout_seconds)
        else:
            history = self._sessions.history(origin)
        system = async_system_prompt(self.hass, self._entry, options, origin, turn.extra_prompt)
        messages = [_message("system", system), *(history or ()), _message("user", turn.input.text)]
        session_id = session.id if session else None
        request = ChatRequest(
            options.model, messages, origin.metadata(), session_id, options.timeout
        )

        with self._runtime.activity.track() as report:
            try:
                await turn.stream(self._speech(request, reply))
            except asyncio.CancelledError:
                report.outcome = Outcome.CANCELLED
                raise
            reply.outcome = report.outcome = _outcome(reply, turn)
            report.category = reply.error.category if reply.error else None

        if session:
            # Hermes moves to a new session when it compresses a long one.
            session.id = reply.receipt.session_id or session.id
            session.touch()
        if history is not None and reply.outcome is not Outcome.FAILED:
            history += _message("user", kept_as), _message("assistant", reply.speech or SILENCE)

    async def _speech(self, request: ChatRequest, reply: Reply) -> AsyncIterator[str]:
        """Yield what can be spoken. An error ends it quietly, so the chat log keeps its start."""
        cleaner = SpeechCleaner()
        try:
            async with aclosing(self._runtime.client.chat(request, reply.receipt)) as pieces:
                async for piece in pieces:
                    if speech := cleaner.feed(piece):
                        reply.speech += speech
                        yield speech
        except ApiError as err:
            LOGGER.warning("A request to %s did not complete: %s", self._entry.title, err.reason)
            reply.error = err
        rest = cleaner.finish(is_complete=reply.error is None)
        reply.speech += rest
        # An empty reply in the chat log is how Home Assistant knows that silence was meant.
        if rest or not (reply.speech or reply.error):
            yield rest

    async def _salvage(
        self, turn: Turn, origin: Origin, reply: Reply, *, may_hand_over: bool
    ) -> conversation.ConversationResult:
        """Make the best of a request that did not complete, without sending it again."""
        error = reply.error
        if reply.outcome is Outcome.PARTIAL:
            return turn.result(_response(origin, reply.speech))
        if error and is_out_of_reach(error) and may_hand_over:
            return await turn.ask_built_in_agent(self.hass)
        if error and error.category is Category.AUTH:
            self._entry.async_start_reauth(self.hass)
        apology = await _translate(self.hass, _apology(error), origin.language)
        turn.record(apology)
        response = intent.IntentResponse(language=origin.language)
        response.async_set_error(intent.IntentResponseErrorCode.UNKNOWN, apology)
        return turn.result(response)

    async def _speak_elsewhere(self, speech: str, options: Options, context: Context) -> None:
        if not (speech and options.fallback_tts_engine and options.fallback_media_player):
            return
        data = {
            ATTR_ENTITY_ID: options.fallback_tts_engine,
            "media_player_entity_id": options.fallback_media_player,
            "message": speech,
            "cache": False,
        }
        try:
            await self.hass.services.async_call("tts", "speak", data, True, context)
        except (HomeAssistantError, vol.Invalid) as err:
            LOGGER.warning(
                "Could not speak through %s (%s). Check the fallback options of %s",
                options.fallback_media_player,
                type(err).__name__,  # Its text may quote the reply.
                self._entry.title,
            )


def _message(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}


def _outcome(reply: Reply, turn: Turn) -> Outcome:
    if reply.error is None:
        return Outcome.COMPLETED
    return Outcome.PARTIAL if reply.speech and turn.streams else Outcome.FAILED


def _response(origin: Origin, speech: str) -> intent.IntentResponse:
    response = intent.IntentResponse(language=origin.language)
    response.async_set_speech(speech)
    return response


def _apology(error: ApiError | None) -> str:
    """Return the key of a spoken error. Only some can promise that nothing was done."""
    if error and is_out_of_reach(error):
        return Category.UNREACHABLE
    if isinstance(error, NothingDoneError):
        return "nothing_done"
    if error is None or error.category is Category.UNREACHABLE:
        return "interrupted"
    return error.category


async def _translate(hass: HomeAssistant, key: str, language: str) -> str:
    """Return a message in the language of the speaker, which need not be that of the home."""
    base = language.replace("_", "-").partition("-")[0].lower()
    messages = await translation.async_get_translations(
        hass, base if base in LANGUAGES else "en", "exceptions", [DOMAIN]
    )
    return messages[f"component.{DOMAIN}.exceptions.{key}.message"]
