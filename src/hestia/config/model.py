"""Settings for language models."""

import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from hestia.config.fallbacks import Fallback, read_fallbacks
from hestia.config.fields import From, Key, Section, Url, Words, listed, lower, normalise_url
from hestia.config.sources import unset_reference
from hestia.errors import reworded

NIM, LOCAL, MAIN = "nim", "local", "main"
"""The endpoints that have a name without being listed."""
NIM_URL = "https://integrate.api.nvidia.com/v1"
LOCAL_URL = "http://127.0.0.1:8080/v1"

Seconds = Annotated[float, Field(gt=0, le=3600)]
Tokens = Annotated[int, Field(ge=256)]
PerMinute = Annotated[float, Field(ge=0, le=1_000_000)]


def _typed(value: Any) -> Any:
    """Give back their types to the numbers and flags that `config.yaml` is read without."""
    if isinstance(value, dict):
        return {name: _typed(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_typed(inner) for inner in value]
    if isinstance(value, str) and re.fullmatch(r"(?i)true|false|-?(0|[1-9]\d*)(\.\d+)?", value):
        return json.loads(value.lower())
    return value


Keys = Annotated[tuple[Key, ...], BeforeValidator(listed)]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")


class EndpointSettings(_Entry):
    """One entry of `model.endpoints`. What is left out takes the default for its kind of server."""

    base_url: Url | None = None
    api_key: Keys = Field((), repr=False)
    rpm: PerMinute | None = None
    connect_timeout: Seconds | None = None
    first_token_timeout: Seconds | None = None
    idle_timeout: Seconds | None = None
    context_length: Tokens | None = None
    tools: bool | None = None
    local: bool | None = None
    small: bool | None = None
    extra_body: Annotated[dict[str, Any], BeforeValidator(_typed)] = Field(default_factory=dict)


class Preset(_Entry):
    """The models of a mixture of agents."""

    references: Words = Field(min_length=1, max_length=8)
    aggregator: str | None = None
    mode: Annotated[Literal["parallel", "sequential"], BeforeValidator(lower)] = "parallel"


NIM_HEAVY = "nvidia/nemotron-3-ultra-550b-a55b"
NIM_QUICK = "nvidia/nemotron-3.5-lightning-30b-a3b"
NIM_PREFERRED = (
    "nvidia/nemotron-3.5-super-vl-120b-a12b",
    NIM_HEAVY,
    "moonshotai/kimi-k3.1-pro",
    "minimaxai/minimax-m3.1-flash",
    NIM_QUICK,
)
"""An order of preference. NVIDIA retires models monthly, so what it lists has the last word."""
_PRESETS = {
    "council": ((1, 3, 4), 2),
    "speed": ((1, 5), 5),
    "verification": ((2, 3, 4), 1),
    "coding": ((2, 3), 2),
    "creative": ((1, 3, 5), 1),
}
"""The references and the aggregator, by their places among the default NVIDIA models."""

E = TypeVar("E", bound=_Entry)


def _table(kind: type[E], given: Any) -> dict[str, E]:
    """Check named entries. An error says which entry, and quotes no value."""
    if not isinstance(given, dict):
        raise ValueError("it should hold names, each with indented settings")
    table = {}
    for name, entry in given.items():
        if not re.fullmatch(r"[\w.-]+", name) or not isinstance(entry, dict | kind):
            raise ValueError(f"{name} should be one word, with indented settings")
        if missing := unset_reference(str(entry)):
            raise ValueError(f"{name} uses {missing}, which is not set. Set it in .env")
        try:
            table[name.lower()] = kind.model_validate(
                {k: v for k, v in dict(entry).items() if v not in (None, "")}
            )
        except ValidationError as err:
            error = min(err.errors(), key=lambda each: each["type"] != "extra_forbidden")
            problem = reworded(error["msg"])
            if error["type"] == "extra_forbidden":
                problem = f"there is no such setting. Choose from {', '.join(kind.model_fields)}"
            raise ValueError(f"{name}.{error['loc'][0]}: {problem}") from None
    return table


class ModelSettings(Section):
    """The language models. With none, Hestia takes only everyday sentences."""

    url: Annotated[Url | None, From("model.base_url", ("HESTIA_MODEL_URL",))] = None
    """An OpenAI-compatible endpoint, up to and including `/v1`. It heads the chain."""
    name: Annotated[str | None, From("model.default", ("HESTIA_MODEL",))] = None
    """The model's name at that endpoint."""
    short_name: Annotated[str | None, From("model")] = None
    """Hermes's short form: `model: NAME` stands for `model.default`."""
    key: Annotated[Key | None, From("model.api_key", ("HESTIA_MODEL_KEY",))] = Field(
        None, repr=False
    )
    """That endpoint's API key."""
    first_token_timeout_s: Annotated[Seconds | None, From("model.first_token_timeout")] = None
    """Seconds that it gets to begin an answer: 120, as it may have to load, but 30 at NIM."""
    idle_timeout_s: Annotated[Seconds | None, From("model.idle_timeout")] = None
    """Seconds of silence after which its answer counts as broken off: 60, but 30 at NIM."""
    context_tokens: Annotated[Tokens | None, From("model.context_length")] = None
    """The tokens that it can take. A longer conversation is trimmed."""
    chain: Annotated[Words, From("model.chain", ("LITE_FALLBACK_CHAIN",))] = ()
    """The models to try, in order. See [models](models.md#the-chain)."""
    endpoints: Annotated[dict[str, EndpointSettings], From("model.endpoints")] = Field(
        default_factory=dict
    )
    """More servers, and each one's limits. See [models](models.md#endpoints)."""
    fallbacks: Annotated[tuple[Fallback, ...], From("fallback_providers")] = ()
    """Hermes's [spare models](models.md#hermess-fallbacks)."""
    last_fallbacks: Annotated[tuple[Fallback, ...], From("fallback_model")] = ()
    """Its older form, which comes after those."""
    max_retries: Annotated[int, From("model.max_retries", ("HERMES_LITE_MAX_RETRIES",))] = Field(
        4, ge=0, le=20
    )
    """How often to back off and try again once no healthy model is left."""
    nim_key: Annotated[
        Key | None, From("model.nim.api_key", ("HERMES_LITE_NVIDIA_API_KEY", "NVIDIA_API_KEY"))
    ] = Field(None, repr=False)
    """A key for NVIDIA's NIM. It alone gives a chain of up to five free models."""
    nim_keys: Annotated[Keys, From("model.nim.api_keys", ("HERMES_LITE_NVIDIA_API_KEYS",))] = Field(
        (), repr=False
    )
    """More keys, to rotate through."""
    nim_url: Annotated[Url, From("model.nim.base_url", ("HERMES_LITE_CLOUD_URL",))] = NIM_URL
    """Where those keys are sent."""
    nim_model: Annotated[str | None, From("model.nim.default", ("HERMES_LITE_CLOUD_MODEL",))] = None
    """The NIM model to try before the others."""
    nim_rpm: Annotated[PerMinute, From("model.nim.rpm", ("HERMES_LITE_RPM",))] = 40
    """Requests a minute for each NIM key. 0 is no limit."""
    local_url: Annotated[Url, From("model.local.base_url", ("HERMES_LITE_LOCAL_URL",))] = LOCAL_URL
    """The local server. Setting this or the next adds it to the end of the default chain."""
    local_model: Annotated[
        str | None, From("model.local.default", ("HERMES_LITE_LOCAL_MODEL",))
    ] = None
    """Its model, which is also the file that `hestia model serve` runs."""
    local_tools: Annotated[bool, From("model.local.tools", ("HERMES_LITE_LOCAL_TOOLS",))] = False
    """Send it `tools`. Otherwise they are described in the prompt."""
    max_light_complexity: Annotated[
        float, From("model.max_light_complexity", ("LITE_LOCAL_MAX_COMPLEXITY",))
    ] = Field(0.3, ge=0, le=1)
    """A request that scores higher starts at the heavy model."""
    heavy: Annotated[str | None, From("model.heavy")] = None
    """That model. See [routing](models.md#routing) for the default."""
    subagent: Annotated[str | None, From("model.subagent", ("HERMES_LITE_SUBAGENT_MODEL",))] = None
    """The model of sub-agents: a quick one of the default NIM models, or else the chain."""
    moa_presets: Annotated[dict[str, Preset], From("model.moa.presets")] = Field(
        default_factory=dict
    )
    """Your own [mixtures of agents](models.md#mixture-of-agents)."""
    moa_preset: Annotated[str | None, From("model.moa.preset", ("HERMES_LITE_MOA_PRESET",))] = None
    """The mixture that conversations begin with."""
    moa_timeout_s: Annotated[
        Seconds, From("model.moa.timeout", ("HERMES_LITE_MOA_TIMEOUT", "HERMES_LITE_MOA_TIMEOUT_S"))
    ] = 30
    """Seconds after which a reference model is skipped."""

    def secrets(self) -> Iterable[str]:
        """Return every key, those inside `endpoints` too."""
        yield from super().secrets()
        for endpoint in self.endpoints.values():
            yield from endpoint.api_key
        yield from (each.key for each in (*self.fallbacks, *self.last_fallbacks) if each.key)

    @property
    def presets(self) -> dict[str, Preset]:
        """Return every mixture, by name."""
        built_in = {
            name: Preset(
                references=tuple(f"{NIM}:{n}" for n in references), aggregator=f"{NIM}:{aggregator}"
            )
            for name, (references, aggregator) in _PRESETS.items()
        }
        return built_in | self.moa_presets

    def split(self, entry: str) -> tuple[str, str | None]:
        """Return the endpoint, by name or address, and the model that an entry stands for."""
        if re.match(r"(?i)https?://", entry):
            url, _, model = entry.partition("#")
            return normalise_url(url), model.strip() or None
        prefix, colon, model = entry.partition(":")
        if prefix.lower() in (NIM, LOCAL, *self.endpoints) or (prefix == MAIN and self.url):
            return prefix.lower(), model.strip() or None
        if colon and "/" in model and "/" not in prefix:
            raise ValueError(f"there is no endpoint {prefix}. Add it under model.endpoints")
        return (NIM if "/" in entry else LOCAL), entry

    @model_validator(mode="before")
    @classmethod
    def _take_short_name(cls, values: dict[str, Any]) -> dict[str, Any]:
        short = values.get("short_name")
        if isinstance(short, dict):
            return values | {"short_name": None}
        return {"name": short} | values if isinstance(short, str) else values

    @field_validator("endpoints", mode="before")
    @classmethod
    def _check_endpoints(cls, given: Any) -> dict[str, EndpointSettings]:
        table = _table(EndpointSettings, given)
        for name, endpoint in table.items():
            if name not in (NIM, LOCAL, MAIN) and endpoint.base_url is None:
                raise ValueError(f"{name} needs a base_url")
            if name in (NIM, LOCAL, MAIN) and endpoint.base_url:
                key = "model.base_url" if name == MAIN else f"model.{name}.base_url"
                raise ValueError(f"{name} is built in. Give its address as {key}")
        return table

    @field_validator("fallbacks", "last_fallbacks", mode="before")
    @classmethod
    def _read_fallbacks(cls, given: Any, info: ValidationInfo) -> tuple[Fallback, ...]:
        return tuple(read_fallbacks(given, info.context)) if given and info.context else ()

    @field_validator("moa_presets", mode="before")
    @classmethod
    def _check_presets(cls, given: Any) -> dict[str, Preset]:
        table = _table(Preset, given)
        if "off" in table:
            raise ValueError("off is how a mixture is turned off. Choose another name")
        return table

    @field_validator("moa_preset")
    @classmethod
    def _check_preset(cls, name: str | None, info: ValidationInfo) -> str | None:
        known = [*_PRESETS, *info.data.get("moa_presets", ())]
        if name is None or name.lower() == "off":
            return None
        if name.lower() not in known:
            raise ValueError(f"there is no such preset. Choose from {', '.join(known)}")
        return name.lower()

    @model_validator(mode="after")
    def _check_entries(self) -> Self:
        places = {
            "model.chain (LITE_FALLBACK_CHAIN)": self.chain,
            "model.heavy": (self.heavy,),
            "model.subagent (HERMES_LITE_SUBAGENT_MODEL)": (self.subagent,),
            **{
                f"model.moa.presets.{name}": (*preset.references, preset.aggregator)
                for name, preset in self.moa_presets.items()
            },
        }
        for place, entries in places.items():
            for entry in filter(None, entries):
                try:
                    if re.search(r"\s\S+/", entry.partition(": ")[0]):
                        raise ValueError("put commas between the models")
                    self.split(entry)
                except ValueError as err:
                    raise ValueError(f"{place}: {err}") from None
        return self
