"""Keep a Python process on loopback. It runs at start when this folder is on PYTHONPATH."""

import gc
import os
import sys

_LOCAL = (None, "", "localhost", "127.0.0.1", "::1")


def _refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if (host.decode() if isinstance(host, bytes) else host) not in _LOCAL:
        with open(os.environ["REFUSED_HOSTS_FILE"], "a") as file:  # noqa: PTH123
            file.write(f"{host}\n")
        raise OSError(f"Tests stay on loopback, so {host} is out of reach")


gc.set_threshold(50_000)  # Hermes imports thousands of modules, which leave little garbage.
sys.addaudithook(_refuse_other_hosts)
