"""Settings for the HTTP API."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from hestia.config.fields import From, Key, Section, Words

KEY_VARIABLE = "API_SERVER_KEY"
MIN_KEY_LENGTH = 16
API_EXTRA = "platforms.api_server.extra"


class ApiSettings(Section):
    """The HTTP API."""

    host: Annotated[str, From(f"{API_EXTRA}.host", ("API_SERVER_HOST",))] = "127.0.0.1"
    """The address to listen on."""
    port: Annotated[int, From(f"{API_EXTRA}.port", ("API_SERVER_PORT",))] = Field(
        8642, ge=0, le=65535
    )
    """The port to listen on. 0 picks a free one."""
    key: Annotated[Key | None, From(f"{API_EXTRA}.key", (KEY_VARIABLE,))] = Field(None, repr=False)
    """The key that clients send, of 16 characters or more. If unset, one is made in `.env`."""
    mcp_key: Annotated[Key | None, From(f"{API_EXTRA}.mcp_key", ("API_SERVER_MCP_KEY",))] = Field(
        None, repr=False
    )
    """A key for another agent, which opens only `/mcp`."""
    read_key: Annotated[Key | None, From(f"{API_EXTRA}.read_key", ("API_SERVER_READ_KEY",))] = (
        Field(None, repr=False)
    )
    """A key that opens only `/mcp`, and can change nothing."""
    listed_as: Annotated[
        str | None, From(f"{API_EXTRA}.model_name", ("API_SERVER_MODEL_NAME",))
    ] = None
    """The id that `/v1/models` lists. By default `hermes-agent`, or the profile's name."""
    cors_origins: Annotated[
        Words, From(f"{API_EXTRA}.cors_origins", ("API_SERVER_CORS_ORIGINS",))
    ] = ()
    """The web origins that may call the API from a browser."""
    max_turns: Annotated[int, From("gateway.api_server.max_concurrent_runs")] = Field(256, ge=0)
    """How many turns may run at once. 0 lifts the limit."""
    tls_cert: Annotated[Path | None, From(f"{API_EXTRA}.tls_cert", ("API_SERVER_TLS_CERT",))] = None
    """A PEM certificate chain. With one, the API speaks HTTPS only."""
    tls_key: Annotated[Path | None, From(f"{API_EXTRA}.tls_key", ("API_SERVER_TLS_KEY",))] = None
    """The certificate's private key, if it is in a file of its own."""

    @field_validator("mcp_key", "read_key")
    @classmethod
    def _long_and_unlike_the_others(cls, key: str | None, info: ValidationInfo) -> str | None:
        if key and len(key) < MIN_KEY_LENGTH:
            raise ValueError(f"it is too short. Use {MIN_KEY_LENGTH} characters or more")
        if key and key in (info.data.get("key"), info.data.get("mcp_key")):
            raise ValueError("it is the same as a key that may do more. Choose another")
        return key
