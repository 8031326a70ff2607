"""The Chromium that is installed, kept on loopback."""

import os
import shutil


def launch_options():
    """Return the arguments of Playwright's `launch`."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    assert chromium, "Install Chromium, or name it in $CHROMIUM."
    # The frontend would fetch brand icons, and the browser its updates.
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    # Nothing here needs a graphics card, or an imitation of one.
    plain = ["--disable-gpu", "--disable-software-rasterizer"]
    return {"executable_path": chromium, "args": [*offline, *plain]}
