"""Where the server is, and which addresses and profile names are valid."""

import ipaddress
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Self

from homeassistant.const import CONF_API_KEY, CONF_HOST, CONF_PORT
from yarl import URL

from .const import CONF_FINGERPRINT, CONF_PROFILE, CONF_PROFILE_ROUTE
from .errors import InvalidSettingError

_LABEL = re.compile(r"(?!-)[a-z0-9_-]{1,63}(?<!-)")
_ADDON_PROFILE = re.compile(r"_?[A-Za-z0-9]+(_[A-Za-z0-9]+)*")
_NATIVE_PROFILE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_RESERVED_PROFILES = frozenset({"hermes", "test", "tmp", "root", "sudo"})
_MAX_HOST_CHARS = 253
_MAX_PORT = 65535


class Route(StrEnum):
    """How a server tells its profiles apart."""

    ADDON = "addon"
    NATIVE = "native"


@dataclass(frozen=True, slots=True)
class Connection:
    """The data of a config entry. The names of the fields are its keys."""

    host: str = "homeassistant.local"
    port: int = 8443
    profile: str = ""
    profile_route: str = Route.ADDON.value
    api_key: str = field(default="", repr=False)
    use_ssl: bool = True
    verify_ssl: bool = True
    fingerprint: str = ""
    """The SHA-256 of the one certificate to trust, in place of any authority."""

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> Self:
        """Return a form's or an entry's values in their one spelling, or raise for a wrong one."""
        raw = cls(**{key: data[key] for key in CONNECTION_KEYS if data.get(key) is not None})
        if raw.profile_route not in tuple(Route):
            raise InvalidSettingError(CONF_PROFILE_ROUTE, "invalid_route")
        return replace(
            raw,
            host=_host(str(raw.host).strip()),
            port=_port(raw.port),
            profile=_profile(str(raw.profile).strip(), raw.profile_route),
            api_key=_api_key(str(raw.api_key).strip()),
            fingerprint=_fingerprint(raw.fingerprint) if raw.use_ssl and raw.verify_ssl else "",
        )

    def as_data(self) -> dict[str, Any]:
        """Return what a config entry stores."""
        return {
            key: value for key, value in asdict(self).items() if value or key != CONF_FINGERPRINT
        }

    @property
    def root_url(self) -> URL:
        """Return the address of the server."""
        return URL.build(scheme="https" if self.use_ssl else "http", host=self.host, port=self.port)

    @property
    def url(self) -> URL:
        """Return the address of the profile. Two entries with the same one are duplicates."""
        if not self.profile:
            return self.root_url
        return self.root_url / ("p" if self.is_native_profile else "profile") / self.profile

    @property
    def is_native_profile(self) -> bool:
        """Return whether the route is one that a server might silently ignore."""
        return bool(self.profile) and self.profile_route == Route.NATIVE

    @property
    def key_holder(self) -> URL:
        """Return whom the key is meant for. A native profile has its own, but for the default."""
        return self.url if self.is_native_profile and self.profile != "default" else self.root_url


CONNECTION_KEYS = tuple(each.name for each in fields(Connection))


def _host(host: str) -> str:
    with suppress(ValueError):
        bare = host[1:-1] if host.startswith("[") and host.endswith("]") else host
        if "%" not in bare:
            return str(ipaddress.ip_address(bare))
    with suppress(ValueError):
        # yarl refuses a scheme, a port or a path here, and spells out international names.
        name = (URL.build(scheme="http", host=host).raw_host or "").lower().removesuffix(".")
        labels = name.split(".")
        # A name that ends in a number is a mistyped IP address.
        is_name = all(map(_LABEL.fullmatch, labels)) and not labels[-1].isdigit()
        if is_name and len(name) <= _MAX_HOST_CHARS:
            return name
    raise InvalidSettingError(CONF_HOST, "invalid_host")


def _port(port: Any) -> int:
    with suppress(TypeError, ValueError, OverflowError):
        if 1 <= (number := int(float(port))) <= _MAX_PORT and number == float(port):
            return number
    raise InvalidSettingError(CONF_PORT, "invalid_port")


def _profile(name: str, route: str) -> str:
    if not name:
        return name
    if route == Route.ADDON:
        if not _ADDON_PROFILE.fullmatch(name):
            raise InvalidSettingError(CONF_PROFILE, "invalid_addon_profile")
        return name
    if not _NATIVE_PROFILE.fullmatch(name) or name.lower() in _RESERVED_PROFILES:
        raise InvalidSettingError(CONF_PROFILE, "invalid_native_profile")
    return name.lower()


def _api_key(key: str) -> str:
    if not key.isprintable():
        raise InvalidSettingError(CONF_API_KEY, "invalid_api_key")
    return key


def _fingerprint(text: str) -> str:
    """Return it as OpenSSL and browsers show it."""
    digits = re.sub(r"[\s:]", "", text).upper()
    if not re.fullmatch(r"([0-9A-F]{64})?", digits):
        raise InvalidSettingError(CONF_FINGERPRINT, "invalid_fingerprint")
    return bytes.fromhex(digits).hex(":").upper()


def default_title(profile: str, name: str = "Hermes Agent") -> str:
    """Return the title of an entry that nobody has renamed."""
    return f"{name} ({profile})" if profile else name


def is_default_title(title: str, profile: str) -> bool:
    """Return whether nobody has renamed an entry."""
    return title in (default_title(profile), default_title(profile, "Hestia"))
