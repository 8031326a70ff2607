"""Hermes's `fallback_providers`."""

import pytest

from hestia.cli.shared.models import check_models
from hestia.config import load_settings
from hestia.config.lint import ignored_keys
from hestia.models.catalog import Catalog
from tests.support.hestia import running

URL, OTHER = "http://127.0.0.1:9/v1", "http://127.0.0.1:10/v1"
ENV = {"OPENROUTER_API_KEY": "router-key", "GEMINI_API_KEY": "gemini-key", "MINE": "my-own-key"}
GEMINI = "https://generativelanguage.googleapis.com/v1beta"


@pytest.fixture
def load(tmp_path):
    def load(config, **environ):
        (tmp_path / "config.yaml").write_text(config)
        return load_settings(tmp_path, environ=ENV | environ)

    return load


async def test_a_fallback_answers_with_its_own_key(model, local, tmp_path):
    model.always_fail(503)
    local.always("From the spare.")
    spare = {"provider": "custom", "model": "a/b", "base_url": local.url, "key_env": "MINE"}
    async with running(tmp_path, model.environ | ENV, {"fallback_providers": [spare]}) as talk:
        assert (await talk("hi")).text == "From the spare."
        assert (await talk("/model a/b")).text.startswith("1. custom:a/b")

    assert (local.asked, local.headers[0]["Authorization"]) == (["a/b"], "Bearer my-own-key")


@pytest.mark.parametrize(
    ("entry", "url", "keys"),
    [
        ("provider: OpenRouter", "https://openrouter.ai/api/v1", ("router-key",)),
        (f"provider: gemini, base_url: '{GEMINI}/'", f"{GEMINI}/openai", ("gemini-key",)),
        (f"provider: openrouter, base_url: '{URL}'", URL, ()),
        ("provider: xai, api_key_env: MINE", "https://api.x.ai/v1", ("my-own-key",)),
        ("provider: xai, api_key: its-key-1, key_env: MINE", "https://api.x.ai/v1", ("its-key-1",)),
        ("provider: 'custom:big-box'", OTHER, ("my-own-key",)),
        ("provider: shed", OTHER, ()),
        ("provider: attic", URL, ()),
    ],
)
def test_the_address_and_the_key(load, entry, url, keys):
    settings = load(
        f"fallback_providers: {{model: m, {entry}}}\n"
        f"custom_providers: [{{name: Big Box, base_url: '{OTHER}', key_env: MINE}}]\n"
        f"providers: {{shed: {{api: '{OTHER}'}}}}\n"
        f"model: {{endpoints: {{attic: {{base_url: '{URL}'}}}}}}"
    )

    [link] = Catalog(settings.model).chain
    assert (link.endpoint.url, link.endpoint.keys, link.model) == (url, keys, "m")
    assert settings.secrets() >= {*keys}
    assert "fallback_providers" not in ignored_keys(settings.sources)


@pytest.mark.parametrize(
    ("first", "order"),
    [
        ({"HESTIA_MODEL_URL": URL}, ["main", "openrouter:a/b", "gemini:c", "local:q"]),
        ({}, ["local:q", "openrouter:a/b", "gemini:c"]),
    ],
)
def test_they_follow_the_first_model_and_get_no_request_that_it_can_answer(load, first, order):
    config = (
        "fallback_providers: [{provider: openrouter, model: a/b}]\n"
        "fallback_model: [{provider: gemini, model: c}, {provider: openrouter, model: a/b}]"
    )
    catalog = Catalog(load(config, HERMES_LITE_LOCAL_MODEL="q", **first).model)

    assert ([link.label for link in catalog.chain], catalog.heavy) == (order, None)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{provider: nous, model: m}", "Give it a base_url"),
        ("{provider: deepseek, model: m}", "DEEPSEEK_API_KEY is not set"),
        ("{provider: nvidia, model: a/b}", "NVIDIA_API_KEY is not set"),
        ("{provider: xai, model: m, api_key: '${GONE}'}", "GONE, which is not set"),
        ("{provider: custom, model: m, base_url: 'a b'}", "not a web address"),
        ("{provider: xai}", "needs a provider and a model"),
        ("openrouter", "needs a provider and a model"),
    ],
)
async def test_one_that_cannot_be_used_is_left_out_and_named(load, entry, cause):
    models = load(f"fallback_providers: [{entry}]").model

    assert Catalog(models).chain == []
    assert cause in (await check_models(models))[0].text
