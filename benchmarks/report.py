"""Results as a Markdown table, and as a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

_WIDTH, _LABEL_WIDTH, _BAR_WIDTH, _ROW_HEIGHT = 820, 300, 400, 46
_COLOURS = ("#d9480f", "#868e96")


@dataclass(frozen=True, slots=True)
class Row:
    """One measure of Hestia and of another system."""

    measure: str
    hestia: float
    other: float
    other_name: str = "Hermes"
    goal: str = ""
    met: bool = True
    floor: float | None = None
    """The least that any agent outside Home Assistant could take."""

    @property
    def ratio(self) -> str:
        """Hestia's figure as a multiple of the other's."""
        ratio = self.hestia / self.other
        if ratio < 0.2:
            return f"1/{_figure(1 / ratio)}"
        return f"{ratio:.2f}" if ratio < 10 else _figure(ratio)


def table(rows: Sequence[Row]) -> str:
    """Return the rows in Markdown."""
    lines = ["| Measure | Hestia | Beside it | Ratio | Goal |", "|---|---|---|---|---|"]
    for row in rows:
        goal = row.goal and f"{row.goal}: {'met' if row.met else '**missed**'}"
        other = f"{row.other_name} {_figure(row.other)}"
        other += f", floor {_figure(row.floor)}" if row.floor else ""
        lines.append(f"| {row.measure} | {_figure(row.hestia)} | {other} | {row.ratio} | {goal} |")
    return "\n".join(lines)


def chart(rows: Sequence[Row]) -> str:
    """Return an SVG with a pair of bars for each row. Each pair has its own linear scale."""
    parts = []
    for number, row in enumerate(rows):
        top = 14 + number * _ROW_HEIGHT
        label = escape(row.measure.replace("`", ""))
        parts.append(
            f'<text x="{_LABEL_WIDTH - 10}" y="{top + 20}" text-anchor="end">{label}</text>'
        )
        for place, (name, value) in enumerate(
            (("Hestia", row.hestia), (row.other_name, row.other))
        ):
            y, width = top + 17 * place, _BAR_WIDTH * value / max(row.hestia, row.other)
            parts += [
                f'<rect x="{_LABEL_WIDTH}" y="{y}" width="{width:.1f}" height="15"'
                f' fill="{_COLOURS[place]}"/>',
                f'<text x="{_LABEL_WIDTH + width + 6:.1f}" y="{y + 12}">'
                f"{name} {_figure(value)}</text>",
            ]
    height = 16 + len(rows) * _ROW_HEIGHT
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}"'
        ' font-family="sans-serif" font-size="12">'
    )
    backdrop = f'<rect width="{_WIDTH}" height="{height}" fill="white"/>'
    return "\n".join([head, backdrop, *parts, "</svg>\n"])


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"
