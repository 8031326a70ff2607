"""Run Home Assistant cut off from the network, for as long as standard input stays open."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from typing import Any

GRACE_S = 20
LOCAL_HOSTS = (None, "localhost", "127.0.0.1", "::1", b"localhost", b"127.0.0.1", b"::1")
PHONING_HOME = {"analytics", "marketplace"}

_LOGGER = logging.getLogger("hestia.demo")


def end_group() -> None:
    """End this process and whatever it started. The parent gave it a process group of its own."""
    os.killpg(os.getpid(), signal.SIGKILL)


def follow_parent() -> None:
    """Stop when the parent's end of the pipe closes, which happens however the parent dies."""
    while os.read(0, 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_S)
    end_group()


def stay_local() -> None:
    """Switch off what Home Assistant has no setting for: mDNS, route probes and look-ups."""
    import aiohttp
    from homeassistant import bootstrap
    from homeassistant.components.network import util
    from homeassistant.helpers import aiohttp_client

    look_up = socket.getaddrinfo

    def look_up_locally(host: bytes | str | None, *args: Any, **kwargs: Any) -> Any:
        if host not in LOCAL_HOSTS:
            _LOGGER.warning("Refused to look up %r: this Home Assistant is offline", host)
            raise socket.gaierror(socket.EAI_NONAME, "This Home Assistant is offline")
        return look_up(host, *args, **kwargs)

    class Resolver(aiohttp.ThreadedResolver):
        async def real_close(self) -> None:
            await self.close()

    socket.getaddrinfo = look_up_locally
    util.async_get_source_ip = lambda target_ip: "127.0.0.1"
    # Newer releases build their resolver in the first of these, older ones call the second.
    vars(aiohttp_client).update(
        _async_make_resolver=lambda hass: Resolver(), AsyncResolver=Resolver
    )
    bootstrap.DEFAULT_INTEGRATIONS.difference_update(PHONING_HOME)


def refuse_recovery_mode() -> None:
    """Exit rather than recover: recovery mode loads the cloud and may listen on all interfaces."""
    from homeassistant import bootstrap
    from homeassistant.core import HomeAssistant

    set_up = bootstrap.async_from_config_dict

    async def set_up_or_exit(config: dict[str, Any], hass: HomeAssistant) -> HomeAssistant | None:
        if hass.config.recovery_mode:
            end_group()
        return await set_up(config, hass)

    bootstrap.async_from_config_dict = set_up_or_exit


def main() -> None:
    """Run Home Assistant with this process's arguments, again whenever it asks for a restart."""
    threading.Thread(target=follow_parent, daemon=True).start()
    gc.set_threshold(100_000)  # A start imports much, and leaves little garbage.

    from homeassistant.__main__ import main as run
    from homeassistant.const import RESTART_EXIT_CODE

    stay_local()
    refuse_recovery_mode()
    if run() == RESTART_EXIT_CODE:
        os.execv(sys.executable, sys.orig_argv)
    end_group()


if __name__ == "__main__":
    main()
