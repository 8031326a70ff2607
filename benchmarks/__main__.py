"""Run Hestia beside Hermes Agent and Home Assistant's Assist, and print a table in Markdown."""

import argparse
import asyncio
import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import serving, spoken
from benchmarks.agents import HOME_ONLY, Agent, both
from benchmarks.model import Model, scripted_model
from benchmarks.report import Row, chart, table
from benchmarks.stage import percentile
from tests.support.hass import NEWEST, Hass

SMALL, USUAL, HUGE = 20, 2000, 20_000
PARTS = {
    "spoken": (SMALL, USUAL, HUGE),
    "first": (USUAL,),
    "exposed": (HUGE,),
    "load": (USUAL,),
    "start": (USUAL,),
    "prompt": (HUGE,),
}
"""Each part of the table, and the sizes of house in which it is measured."""
NEAR_FLOOR_MS = 2


class Comparison:
    """Each measure, with its goal."""

    def __init__(self, folder: Path, model: Model, options: argparse.Namespace) -> None:
        self._folder = folder
        self._model = model
        self._options = options
        self._small_ms: float | None = None

    def rows(self) -> Iterator[Row]:
        """Measure what was asked for, with one Home Assistant for each size of house."""
        options = self._options
        for size in options.entities:
            if not (parts := {part for part in options.only if size in PARTS[part]}):
                continue
            with spoken.house(size, recorder=options.recorder) as hass:
                yield from self._load(hass) if "load" in parts else ()
                yield from self._start(hass) if "start" in parts else ()
                yield from self._prompts(hass, size) if "prompt" in parts else ()
                if parts & {"spoken", "first", "exposed"}:
                    yield from self._spoken(hass, size, parts)

    def _spoken(self, hass: Hass, size: int, parts: set[str]) -> Iterator[Row]:
        more = {"firsts": "first" in parts, "exposed": "exposed" in parts}
        timings = asyncio.run(spoken.measure(hass, 60 * self._options.rounds, **more))
        for name, share in (("p50", 0.5), ("p95", 0.95)):
            hestia, assist, floor = (percentile(each, share) for each in timings.everyday.values())
            goal, met = "0.3", hestia <= 0.3 * assist
            if size != HUGE:
                goal = f"0.7, or floor + {NEAR_FLOOR_MS}"
                met = hestia <= max(0.7 * assist, floor + NEAR_FLOOR_MS)
            measure = f"Spoken command, {size:,} entities, {name}, ms"
            yield Row(measure, hestia, assist, "Assist", goal, met, floor)
        own = percentile(timings.everyday["Hestia"], 0.5)
        if size == SMALL:
            self._small_ms = own
        elif size == HUGE and self._small_ms:
            measure = f"The same p50, beside its own at {SMALL} entities, ms"
            yield _at_most(measure, [own, self._small_ms], 1.2, "1.2", "Hestia")
        if timings.exposed:
            p95 = [percentile(each, 0.95) for each in timings.exposed.values()]
            measure = f"All {size:,} exposed, to the API, p95, ms"
            yield _at_most(measure, p95, 1 / 100, "1/100", "Assist")
        for change, hestia in timings.firsts.get("Hestia", {}).items():
            figures = [hestia, timings.firsts["Assist"][change]]
            yield _at_most(f"First command after {change}, ms", figures, 1, "1", "Assist")

    def _load(self, hass: Hass) -> Iterator[Row]:
        agents, rounds = self._agents(hass, HOME_ONLY), self._options.rounds
        first, tool, rate, memory = asyncio.run(
            serving.under_load(agents, self._model, hass, rounds, self._options.burst)
        )
        yield _at_most("Added time to the first token, p50, ms", first, 1 / 100, "1/100")
        yield Row("A turn in which the model switches a light, p50, ms", *tool)
        yield Row("Turns a second, 100 streams", *rate, goal="75", met=rate[0] >= 75 * rate[1])
        yield _at_most("Memory after that load, two languages, MiB", memory, 0.32, "0.32")

    def _start(self, hass: Hass) -> Iterator[Row]:
        agents, rounds = self._agents(hass, HOME_ONLY), self._options.rounds
        yield Row("Start to the first answer, s", *asyncio.run(serving.start_s(agents, rounds)))
        yield Row("`--help`, ms", *serving.help_ms(agents, rounds))

    def _prompts(self, hass: Hass, size: int) -> Iterator[Row]:
        for toolsets, config, goal in (("home", HOME_ONLY, 1200), ("default", {}, 2500)):
            tokens = asyncio.run(serving.prompt_tokens(self._agents(hass, config), self._model))
            measure = f"Prompt tokens, {toolsets} tools, {size:,} entities"
            yield Row(measure, *tokens, goal=f"{goal:,} tokens", met=tokens[0] <= goal)

    def _agents(self, hass: Hass, config: dict) -> tuple[Agent, Agent]:
        return both(Path(tempfile.mkdtemp(dir=self._folder)), self._model, hass.env, config)


def _at_most(
    measure: str, figures: serving.Figures, share: float, goal: str, peer: str = "Hermes"
) -> Row:
    hestia, other = figures
    return Row(measure, hestia, other, peer, goal, hestia <= share * other)


def main() -> None:
    """Print the table, and draw the measures that have a goal."""
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add, sizes = parser.add_argument, PARTS["spoken"]
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="measure only these parts")
    add("--entities", nargs="+", type=int, choices=sizes, default=sizes, help="in these houses")
    add("--rounds", type=int, default=3, help="scales the number of samples")
    add("--burst", type=float, default=10, help="seconds of the load")
    add("--recorder", action="store_true", help="let Home Assistant keep history")
    add("--chart", type=Path, help="write an SVG chart to this file")
    options = parser.parse_args()
    rows, load = [], os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="hestia-") as folder, scripted_model() as model:
        for row in Comparison(Path(folder), model, options).rows():
            print(table([row]).splitlines()[-1], file=sys.stderr)
            rows.append(row)
    rows.sort(key=lambda row: (row.other_name == "Hermes", row.measure.startswith("First")))
    print(table(rows), end="\n\n")
    print(
        f"{os.cpu_count()} {platform.machine()} cores, load {load:.1f} at the start and"
        f" {os.getloadavg()[0]:.1f} at the end, Python {platform.python_version()},"
        f" Home Assistant {NEWEST}"
    )
    if options.chart:
        options.chart.write_text(chart([row for row in rows if row.goal]))


if __name__ == "__main__":
    main()
