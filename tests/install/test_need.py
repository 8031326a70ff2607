"""`script/need`, with an `apt-get` that only takes notes."""

import subprocess
from pathlib import Path

import pytest

NEED = Path(__file__).parents[2] / "script/need"


@pytest.mark.parametrize("uid", [0, 1000])
@pytest.mark.parametrize("failing", ["nothing", "update", "install"])
def test_it_installs_without_questions_or_says_that_it_could_not(tmp_path, uid, failing):
    programs = {
        "id": f"echo {uid}",
        "sudo": 'shift; exec env -i PATH="$PATH" "$@"',
        "apt-get": f'echo "$DEBIAN_FRONTEND $*" >>"{tmp_path}/calls"; [ "$1" != {failing} ]',
    }
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    environ = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    done = subprocess.run(
        [NEED, "chromium"], env=environ, capture_output=True, text=True, check=True
    )

    update, install = map(str.split, (tmp_path / "calls").read_text().splitlines())
    assert update[1] == "update"
    assert (*install[:2], install[-1]) == ("noninteractive", "install", "chromium")
    assert ("Could not install chromium" in done.stderr) == (failing == "install")
