"""Settings for the link to Home Assistant and for the policy."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hestia.config.fields import From, Key, Patterns, Section, Url, lower

DEFAULT_URL = "http://homeassistant.local:8123"
PLATFORM = "platforms.homeassistant"
CLOUD_CAMERAS = "home.cloud_cameras"


def _digits(pin: str) -> str:
    if not (pin.isascii() and pin.isdigit() and 4 <= len(pin) <= 12):
        raise ValueError("a PIN is 4 to 12 digits")
    return pin


class HomeSettings(Section):
    """Home Assistant, and what Hestia may do in it."""

    url: Annotated[Url, From(f"{PLATFORM}.extra.url", ("HASS_URL",), key_wins=True)] = DEFAULT_URL
    """Home Assistant's address."""
    token: Annotated[Key | None, From(f"{PLATFORM}.token", ("HASS_TOKEN",))] = Field(
        None, repr=False
    )
    """A long-lived access token. Without one, Hestia has no home."""
    verify_ssl: Annotated[bool, From("home.verify_ssl", ("HASS_VERIFY_SSL",))] = True
    """Check Home Assistant's certificate."""
    denylist: Annotated[Patterns, From("home.denylist", ("HASS_ENTITY_DENYLIST",))] = ()
    """Entities that are never listed, read or controlled."""
    allowlist: Annotated[Patterns, From("home.allowlist", ("HASS_ENTITY_ALLOWLIST",))] = ()
    """If set, the only entities that are listed, read or controlled."""
    max_entities: Annotated[int | None, From("home.max_entities", ("HASS_MAX_ENTITIES",))] = Field(
        None, ge=0
    )
    """How many entities `ha_list_entities` returns when the call names no `max`."""
    exposed_only: Annotated[bool, From("home.exposed_only")] = True
    """Use only the entities that Home Assistant exposes to Assist."""
    allow_services: Annotated[Patterns, From("home.allow_services")] = ()
    """Dangerous services, and command-line entities, to allow all the same."""
    sensitive: Annotated[Patterns, From("home.sensitive")] = ()
    """Entities and services to guard as unlocking is guarded."""
    cloud_cameras: Annotated[Patterns, From(CLOUD_CAMERAS)] = ()
    """The cameras whose pictures a cloud model may see."""
    confirm: Annotated[Literal["auto", "always"], BeforeValidator(lower), From("home.confirm")] = (
        "auto"
    )
    """`always` asks before every sensitive action."""
    pin: Annotated[
        Annotated[str, AfterValidator(_digits)] | None, From("home.pin", ("HESTIA_PIN",))
    ] = Field(None, repr=False)
    """Digits that a voice device must give for a sensitive action."""
    wait_s: Annotated[float, From("home.wait_seconds")] = Field(2.0, gt=0, le=60)
    """How long a device gets to report a change. Locks and alarms get at least 10 s."""
