"""Run the properties of one module under libFuzzer: `guided.py MODULE SECONDS`."""

# ruff: noqa: T201

import os
import random
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

INPUT_BYTES = 2048
SEEDS = 40


def main(name, seconds):
    # Hypothesis's own branches would drown those of the parsers.
    with atheris.instrument_imports(include=["hestia", "bare_integration"]):
        import_module("tests.fuzz.conftest")
        module = import_module(f"tests.fuzz.test_{name}")
        import_module("hestia.reflex.templates")
    tests = [each for each in vars(module).values() if hasattr(each, "hypothesis")]
    runs, deadline = 0, time.monotonic() + seconds

    def end(status, report):
        print(f"{name}: {report}", flush=True)
        corpus.cleanup()
        os._exit(status)  # libFuzzer never returns.

    def run(data):
        nonlocal runs
        try:
            if data and tests[data[0] % len(tests)].hypothesis.fuzz_one_input(data[1:]) is not None:
                runs += 1
        except Exception:  # noqa: BLE001 (its notes hold the example)
            end(1, f"a property failed after {runs:,} executions\n{traceback.format_exc(-3)}")
        if time.monotonic() > deadline:
            end(0, f"{len(tests)} properties held in {runs:,} executions")

    # Hypothesis discards an input that runs out of bytes, so the first ones are long.
    corpus = TemporaryDirectory()
    for n in range(len(tests) * SEEDS):
        seed = bytes([n % len(tests)]) + random.randbytes(INPUT_BYTES - 1)
        Path(corpus.name, str(n)).write_bytes(seed)
    options = ["-len_control=0", "-reduce_inputs=0", "-timeout=30", "-artifact_prefix=build/fuzz/"]
    atheris.Setup([sys.argv[0], f"-max_len={INPUT_BYTES}", *options, corpus.name], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
