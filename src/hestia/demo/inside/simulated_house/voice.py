"""Phones and satellites, which show what they were last told in a `message` attribute."""

import io
import wave
from typing import Any

from homeassistant.components import assist_pipeline, intent
from homeassistant.components.assist_satellite import (
    AssistSatelliteAnnouncement,
    AssistSatelliteConfiguration,
    AssistSatelliteEntity,
)
from homeassistant.components.assist_satellite import AssistSatelliteEntityFeature as Speaks
from homeassistant.components.notify import NotifyEntity
from homeassistant.components.notify import NotifyEntityFeature as Notifies
from homeassistant.components.tts import TextToSpeechEntity
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from .entity import Simulated, Values


class Notifier(Simulated, NotifyEntity):
    """A phone."""

    FEATURES = Notifies.TITLE

    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.command(message=message, title=title)


class Tracker(Simulated):
    """Where a phone is: `home`, `not_home` or the name of a zone."""

    DEFAULTS = {"state": "home", "source_type": "router"}


class Satellite(Simulated, AssistSatelliteEntity):
    """A voice satellite with no microphone. With the attribute `timers`, it can ring."""

    # Any other format would need ffmpeg.
    _attr_tts_options = {"preferred_format": "wav"}

    FEATURES = Speaks.ANNOUNCE | Speaks.__members__.get("START_CONVERSATION", Speaks.ANNOUNCE)

    _drop_timers: CALLBACK_TYPE | None = None

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._offer_timers()

    def report(self, changes: Values) -> None:
        super().report(changes)
        self._offer_timers()

    def _offer_timers(self) -> None:
        if self._drop_timers:
            self._drop_timers()
            self._drop_timers = None
        if self.device_entry and self.values.get("timers"):
            self._drop_timers = intent.async_register_timer_handler(
                self.hass, self.device_entry.id, self._on_timer
            )

    @callback
    def _on_timer(self, event: intent.TimerEventType, timer: intent.TimerInfo) -> None:
        if event is intent.TimerEventType.FINISHED:
            self.command(ringing=timer.name or "timer")

    async def async_announce(self, announcement: AssistSatelliteAnnouncement) -> None:
        self.command(message=announcement.message, listening=False)

    async def async_start_conversation(
        self, start_announcement: AssistSatelliteAnnouncement
    ) -> None:
        self.command(message=start_announcement.message, listening=True)

    def async_get_configuration(self) -> AssistSatelliteConfiguration:
        return AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config: AssistSatelliteConfiguration) -> None:
        """Accept the configuration. There are no wake words to choose from."""

    def on_pipeline_event(self, event: assist_pipeline.PipelineEvent) -> None:
        """Ignore the event. There is no ring of lights to show it on."""


class SilentVoice(TextToSpeechEntity):
    """Speaks silence. Home Assistant announces nothing without a speech engine."""

    _attr_name = "Silent voice"
    _attr_unique_id = "silent_voice"

    @property
    def default_language(self) -> str:
        return self.hass.config.language

    @property
    def supported_languages(self) -> list[str]:
        return [self.default_language]

    async def async_get_tts_audio(
        self, message: str, language: str, options: dict[str, Any]
    ) -> tuple[str, bytes]:
        audio = io.BytesIO()
        with wave.open(audio, "wb") as file:
            file.setparams((1, 2, 16000, 0, "NONE", ""))
            file.writeframes(bytes(3200))
        return "wav", audio.getvalue()


async def speak_with(hass: HomeAssistant, engine: str) -> None:
    """Give the preferred pipeline a speech engine, unless it has one."""
    pipeline = assist_pipeline.async_get_pipeline(hass)
    if pipeline.tts_engine is None:
        await assist_pipeline.async_update_pipeline(
            hass, pipeline, tts_engine=engine, tts_language=hass.config.language
        )
