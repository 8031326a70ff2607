"""Settings for models, as people write them."""

import pytest

from hestia.config import load_settings
from hestia.config.lint import ignored_keys
from hestia.errors import ConfigError
from hestia.models.catalog import Catalog

URL = "http://127.0.0.1:9/v1"


@pytest.fixture
def load(tmp_path):
    def load(config="", **environ):
        (tmp_path / "config.yaml").write_text(config)
        return load_settings(tmp_path, environ=environ)

    return load


@pytest.mark.parametrize(
    ("config", "environ", "first"),
    [
        ("model: qwen3:4b", {"HESTIA_MODEL_URL": URL}, ["main:qwen3:4b"]),
        ("model: old", {"HESTIA_MODEL_URL": URL, "HESTIA_MODEL": "new"}, ["main:new"]),
        ("model: meta/llama", {"NVIDIA_API_KEY": "k"}, ["meta/llama"]),
        ("model: local:q.gguf", {}, ["local:q.gguf"]),
        ("model: anthropic/claude", {}, []),
        ("model: gpt-4o", {}, []),
        ("model: ''", {}, []),
        ("", {"HERMES_LITE_CLOUD_MODEL": "a/b"}, []),
        ("", {"LITE_FALLBACK_CHAIN": "a/b, LOCAL:q"}, ["local:q"]),
        ("model:\n  chain: |\n    local:a\n    local:b\n", {}, ["local:a"]),
    ],
)
def test_the_first_model(load, config, environ, first):
    settings = load(config, **environ)

    assert [link.label for link in Catalog(settings.model).chain[:1]] == first
    assert ignored_keys(settings.sources) == []


def test_hermess_own_nvidia_settings_use_the_nvidia_key(load):
    config = "model: {default: a/b, base_url: 'https://integrate.api.nvidia.com/v1/'}"

    first = Catalog(load(config, NVIDIA_API_KEY="k").model).chain[0].endpoint

    assert (first.keys, first.rpm, first.nim) == (("k",), 40, True)


@pytest.mark.parametrize(
    ("config", "environ", "words"),
    [
        ("", {"HERMES_LITE_RPM": "fast"}, "HERMES_LITE_RPM in the environment"),
        ("", {"HERMES_LITE_NVIDIA_API_KEYS": "s3cret s3cret"}, "_KEYS in the environment.*space"),
        ("", {"HERMES_LITE_MOA_PRESET": "consul"}, "no such preset. Choose from council"),
        ("", {"LITE_LOCAL_MAX_COMPLEXITY": "30"}, "less than or equal to 1"),
        ("", {"LITE_FALLBACK_CHAIN": "grok:a/b"}, "there is no endpoint grok"),
        ("", {"LITE_FALLBACK_CHAIN": "a/b c/d"}, "put commas between"),
        ("model: [a, b]", {}, "model in config.yaml, line 1"),
        ("model: {endpoints: [a]}", {}, "names, each with indented settings"),
        ("model: {endpoints: {x: {api_key: s3cret}}}", {}, "x needs a base_url"),
        ("model: {endpoints: {x: {url: y}}}", {}, "x.url: there is no such setting"),
        ("model: {endpoints: {x: {base_url: y, api_key: '${K}'}}}", {}, "x uses K, which is not"),
        ("model: {endpoints: {nim: {base_url: y}}}", {}, "as model.nim.base_url"),
        ("model: {moa: {presets: {x: {aggregator: a/b}}}}", {}, "x.references"),
    ],
)
def test_a_wrong_setting_is_one_line_without_its_value(load, config, environ, words):
    with pytest.raises(ConfigError, match=words) as caught:
        load(config, **environ)

    assert str(caught.value).isprintable()
    assert "s3cret" not in str(caught.value)
