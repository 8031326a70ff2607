"""Hermes's `fallback_providers`, as models at OpenAI-compatible addresses."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hestia.config.fields import normalise_url
from hestia.config.sources import Sources, unset_reference

NVIDIA = "nvidia"
_GOOGLE = "https://generativelanguage.googleapis.com/v1beta"
PROVIDERS = {
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "deepseek": ("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    "gemini": (f"{_GOOGLE}/openai", "GOOGLE_API_KEY GEMINI_API_KEY"),
    "huggingface": ("https://router.huggingface.co/v1", "HF_TOKEN"),
    "kimi-coding": ("https://api.moonshot.ai/v1", "KIMI_API_KEY"),
    "lmstudio": ("http://127.0.0.1:1234/v1", ""),
    "ollama-cloud": ("https://ollama.com/v1", "OLLAMA_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "openai-api": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "xai": ("https://api.x.ai/v1", "XAI_API_KEY"),
    "zai": ("https://api.z.ai/api/paas/v4", "GLM_API_KEY ZAI_API_KEY"),
}
"""Each of Hermes's names with its address, and the variables that may hold its key."""


@dataclass(frozen=True, slots=True)
class Fallback:
    """One model to try when the first has failed."""

    provider: str
    model: str
    url: str | None = None
    """None for an endpoint that Hestia's own settings describe."""
    key: str | None = field(default=None, repr=False)
    problem: str | None = None
    """Why it cannot be used. The file is Hermes's too, so that is no reason not to start."""


def read_fallbacks(given: Any, sources: Sources) -> Iterator[Fallback]:
    """Yield the entries of a list, or the one of a mapping."""
    for entry in given if isinstance(given, list) else [given]:
        fields = _texts(entry)
        provider = fields.get("provider", "").lower().removeprefix("custom:")
        model = fields.get("model", "")
        try:
            if not (provider and model):
                raise ValueError("each entry needs a provider and a model")
            own = _owners_provider(provider, sources.tree)
            # A provider's key is for its own address alone.
            yield _resolved(
                provider, model, fields if "base_url" in fields else own | fields, sources
            )
        except ValueError as err:
            yield Fallback(provider, model, problem=str(err))


def _resolved(provider: str, model: str, fields: Mapping[str, str], sources: Sources) -> Fallback:
    if missing := unset_reference(str(fields)):
        raise ValueError(f"it uses {missing}, which is not set")
    url = fields.get("base_url") or fields.get("url") or fields.get("api")
    url = url and normalise_url(url)
    usual_url, usual_names = PROVIDERS.get(provider, (None, ""))
    if url and usual_url and f"{usual_url}/".startswith(f"{url}/"):
        url = None  # Hermes writes the address of Gemini's and Anthropic's own protocol.
    names = fields.get("key_env") or fields.get("api_key_env") or ("" if url else usual_names)
    keys = (found.value for name in names.split() for found in sources.variable(name))
    key = fields.get("api_key") or next(keys, None)
    if names and not key:
        raise ValueError(f"{names.split()[0]} is not set")
    if key and not re.fullmatch("[!-~]+", key):
        raise ValueError("its key holds a space or an unusual character")
    return Fallback(provider, model, url or usual_url, key)


def _owners_provider(name: str, tree: Mapping[str, Any]) -> dict[str, str]:
    """Return the entry of that name under Hermes's `providers` or `custom_providers`."""
    keyed, listed = tree.get("providers"), tree.get("custom_providers")
    entries = [*map(_texts, listed)] if isinstance(listed, list) else []
    if isinstance(keyed, dict):
        entries += (_texts(entry) | {"name": key} for key, entry in keyed.items())
    return next((e for e in entries if e.get("name", "").lower().replace(" ", "-") == name), {})


def _texts(entry: object) -> dict[str, str]:
    fields = entry if isinstance(entry, dict) else {}
    return {name: value for name, value in fields.items() if value and isinstance(value, str)}
