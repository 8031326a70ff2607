"""Photograph every screen, empty and full, light and dark, wide and narrow.

.venv/bin/python -m tests.page.screenshots FOLDER
"""

import sys
import tempfile
from pathlib import Path

from hestia.demo import assist
from tests.page.stage import DESKTOP, PHONE, SCREENS, open_stage
from tests.support.hass import boot

SPOKEN = (
    "wake me at 6:45 on weekdays",
    "remind us to put the bins out every Thursday at 7 pm",
    "tell me whenever the garage door is open for 10 minutes",
    "turn off the porch light at 11 pm",
    "remember that the spare key is with the neighbours",
    "make it snug in here",
    "turn on the kitchen lights",
    "turn on the shed light",
    "set a pasta timer for 9 minutes",
)
TYPED = (
    "remind me to call the dentist tomorrow at 9",
    "tell me when the bathroom humidity goes above 80",
    "remember that I take my coffee black",
    "when I say movie time, dim the floor lamp to 20% and close the living room blinds",
    "yes",
    "set the heating to 21",
)


def fill(stage):
    """Give the house a day's worth of things."""
    for sentence in SPOKEN:
        stage.speak(sentence)
    for sentence in ("remind me to buy a present on Saturday at 10", "turn on the desk lamp"):
        stage.sam.call("say", text=sentence)
    for sentence in TYPED:
        stage.ada.call("say", text=sentence)
    stage.ada.call("phrases/change", said="put the kettle on", meant="turn on the coffee machine")


def photograph(stage, folder, name):
    page = stage.ada.page
    for width, viewport in (("wide", DESKTOP), ("narrow", PHONE)):
        page.set_viewport_size(viewport)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            for screen in SCREENS:
                stage.ada.open(screen)
                page.screenshot(path=folder / f"{name}-{width}-{scheme}-{screen}.png")


if __name__ == "__main__":
    with (
        boot(components=[assist.integration()]) as hass,
        tempfile.TemporaryDirectory() as home,
        open_stage(hass, Path(home)) as stage,
    ):
        photograph(stage, Path(sys.argv[1]), "empty")
        fill(stage)
        photograph(stage, Path(sys.argv[1]), "full")
