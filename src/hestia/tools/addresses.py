"""Which addresses `web_fetch` may connect to."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from hestia.errors import ToolError

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_HOME_PREFIX = 56
"""How many bits a home's IPv6 addresses share, as most providers hand them out."""


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Return the IPv4 address that an IPv6 one leads to, if it is only a wrapper."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def is_public(text: str) -> bool:
    """Return whether an IP address is one of the open internet."""
    address = _unwrapped(ip_address(text))
    unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return unicast and address.is_global


def _source_for(address: str) -> str | None:
    """Return the IPv6 address that this machine would send from. No packet is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
        probe.connect((address, 9))
        return str(probe.getsockname()[0])
    return None


def _is_at_home(address: str) -> bool:
    """Return whether it is on this machine's network. With IPv6, those look public."""
    source = _source_for(address) if ":" in address else None
    if source is None:
        return False
    return ip_address(address) in ip_network((source, _HOME_PREFIX), strict=False)


class Guard(AbstractResolver):
    """Resolves names for the connection itself, so that a name cannot change after its check."""

    def __init__(self, resolver: AbstractResolver, listed: Sequence[str]) -> None:
        self._resolver = resolver
        self._ranges = [ip_network(entry) for entry in listed if "/" in entry]
        self._hosts = {entry for entry in listed if "/" not in entry}

    def check_url(self, url: URL) -> None:
        """Refuse what is not a web address, and a numeric host, which no resolver would see."""
        host = url.raw_host or ""
        if url.scheme not in ("http", "https") or not host:
            raise ToolError("Only http and https addresses can be fetched.")
        if ":" in host or re.fullmatch(r"[\d.]+", host):
            try:
                self._check(host, url.port or 0, host)
            except ValueError as err:
                raise ToolError(f"{host} is not an address in its usual form.") from err

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        """Return a name's addresses, or raise `ToolError` if any of them is out of bounds."""
        found = await self._resolver.resolve(host, port, family)
        for each in found:
            self._check(host, port, each["host"])
        return found

    async def close(self) -> None:
        """Release the resolver."""
        await self._resolver.close()

    def _check(self, host: str, port: int, address: str) -> None:
        name = f"[{host}]" if ":" in host else host.rstrip(".")
        listed = self._hosts & {name, f"{name}:{port}"}
        if listed or (is_public(address) and not _is_at_home(address)):
            return
        if not any(_unwrapped(ip_address(address)) in each for each in self._ranges):
            raise ToolError(
                f"{host} is on this machine or a private network, so it was not fetched. "
                "The operator can list it under web.allow_private in config.yaml."
            )
