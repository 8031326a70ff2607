import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.forked import run_hestia

HESTIA = (sys.executable, "-m", "hestia")


@pytest.fixture
def closed_url():
    """An address on loopback at which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed.getsockname()[1]}"


@pytest.fixture
def hestia():
    """Run the command to its end. Whatever happens, it must print no traceback."""

    def run(*arguments, stdin="", **environ):
        result = run_hestia(arguments, stdin, os.environ | {"API_SERVER_PORT": "0"} | environ)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture
def serve():
    """Start `hestia serve` on a free port. The process gains a `url`."""

    def start(*arguments, **environ):
        process = stack.enter_context(
            subprocess.Popen(
                [*HESTIA, "serve", *arguments],
                env=os.environ | {"API_SERVER_PORT": "0"} | environ,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        stack.callback(process.send_signal, signal.SIGKILL)
        listening = re.search(r"http\S+", process.stdout.readline())
        assert listening, process.stderr.read()
        process.url = listening[0]
        return process

    with ExitStack() as stack:
        yield start
