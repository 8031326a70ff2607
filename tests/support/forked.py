"""Run `hestia` in a process of its own, without paying a second for its imports each time."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.processes import PATIENCE_S

_STREAMS = ("stdin", "stdout", "stderr")
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "hestia.app", "hestia.cli.ask"])


def run_hestia(arguments, stdin, environ):
    """Return what `subprocess.run` would. A test of what is imported needs a fresh Python."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in _STREAMS]
        for path, text in zip(paths, (stdin, "", ""), strict=True):
            path.write_text(text)
        process = _FORKS.Process(target=_main, args=(arguments, paths, environ))
        process.start()
        process.join(PATIENCE_S)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(arguments, PATIENCE_S)
        output = (path.read_text() for path in paths[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, *output)


def _main(arguments, paths, environ):
    from hestia.cli import main

    os.environ.clear()
    os.environ.update(environ)
    for number, path in enumerate(paths):
        os.dup2(os.open(path, os.O_RDWR), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115 (multiprocessing has closed it)
    main(list(arguments), "hestia")
