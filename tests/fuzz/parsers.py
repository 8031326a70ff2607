"""The stream parsers as plain functions. The integration's are loaded without Home Assistant."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace

from hestia.models.answer import Answer
from hestia.models.reasoning_filter import ReasoningFilter
from hestia.models.sse import EventParser

OFFERED = {"read": {"properties": {"path": {"type": "string"}, "limit": {"type": "integer"}}}}


def _integration(name):
    """Import a module that needs nothing of Home Assistant but the base of its errors."""
    package = sys.modules.setdefault("bare_integration", ModuleType("bare_integration"))
    package.__path__ = [str(Path(__file__).parents[2] / "custom_components/hermes_conversation")]
    sys.modules["homeassistant.exceptions"] = SimpleNamespace(HomeAssistantError=Exception)
    try:
        return import_module(f"bare_integration.{name}")
    finally:
        del sys.modules["homeassistant.exceptions"]


speech, wire = _integration("speech"), _integration("wire")


def at_once(coroutine):
    """Return the result of a coroutine that never waits, without the cost of an event loop."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("It waited.")


def events(chunks):
    parser = EventParser()
    return [data for chunk in chunks for data in parser.feed(chunk)] + parser.close()


def streamed(chunks):
    """Return the text that the integration reads from a stream, and its error if any."""
    said = []

    async def arrive():
        for chunk in chunks:
            yield chunk

    async def read():
        async for text in wire.streamed_text(arrive(), wire.Receipt()):
            said.append(text)

    try:
        at_once(read())
    except wire.ApiError as err:
        return "".join(said), err.category
    return "".join(said), None


def assembled(deltas):
    answer = Answer()
    shown = "".join(answer.add({"choices": [{"delta": delta}]}) for delta in deltas)
    return shown, answer.completion()


def sifted(pieces, offered=OFFERED, **options):
    """Return what is shown, the calls and the reasoning."""
    text_filter = ReasoningFilter(offered, **options)
    shown = "".join(map(text_filter.feed, pieces)) + text_filter.close()
    return shown, [(call.name, call.arguments) for call in text_filter.calls], text_filter.reasoning


def spoken(pieces):
    cleaner = speech.SpeechCleaner()
    return "".join(map(cleaner.feed, pieces)) + cleaner.finish()
