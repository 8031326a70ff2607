"""What the add-on asks of Home Assistant's Supervisor. These calls block."""

import hashlib
import json
import secrets
import ssl
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from hestia.demo.assist import DOMAIN
from hestia.errors import HomeUnreachableError

TIMEOUT_S = 10


@dataclass(frozen=True, slots=True)
class Supervisor:
    """The Supervisor's API, with the token that it gave this start of the add-on."""

    url: str
    token: str = field(repr=False)

    @property
    def core_url(self) -> str:
        """Return the proxy to Home Assistant, which passes `/api/...` and `/api/websocket`."""
        return f"{self.url}/core"

    def announce(self, port: int, key: str, *, tls: bool) -> None:
        """Offer the API to the integration. Home Assistant also finds the offer when it starts."""
        config = {
            "host": self._call("/addons/self/info")["data"]["hostname"],
            "port": port,
            "api_key": key,
            "use_ssl": tls,
            **({"fingerprint": _fingerprint(port)} if tls else {}),
            # The Supervisor passes on no message that it already has. But after a reboot, Home
            # Assistant starts first, and is not shown those of add-ons that are not yet running.
            "start": secrets.token_hex(4),
        }
        self._call("/discovery", {"service": DOMAIN, "config": config})

    def notify(self, topic: str, message: str | None) -> None:
        """Show a notification until Home Assistant restarts. None withdraws it."""
        service = "/core/api/services/persistent_notification"
        which = {"notification_id": f"hestia_{topic}"}
        if message is None:
            self._call(f"{service}/dismiss", which)
        else:
            self._call(f"{service}/create", {**which, "title": "Hestia", "message": message})

    def _call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        request = Request(
            self.url + path,
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"},
        )
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT_S) as response:
                return json.load(response)
        except (OSError, HTTPException, ValueError) as err:
            raise HomeUnreachableError(f"The Supervisor did not take {path}: {err}.") from err


def _fingerprint(port: int) -> str:
    """Return that of the API's certificate, which is not made out to the add-on's host name."""
    pem = ssl.get_server_certificate(("127.0.0.1", port))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest()
