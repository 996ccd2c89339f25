"""F1 against time, as SVG. Matplotlib would take longer to import than the board takes to build."""

import math

from wsdbench.config.names import CLASSES
from wsdbench.report.ranking import Ranking
from wsdbench.report.table import html_text

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 820, 480, 56, 130, 60, 48
COLOURS = dict(zip(CLASSES, ("#666666", "#0072b2", "#009e73", "#d55e00"), strict=True))
FASTEST = 0.01  # seconds; quicker runs are drawn here
LINE = 13


def accuracy_against_time(ranking: Ranking) -> str:
    """The plot of the systems that were run here, or nothing if there are fewer than two."""
    rows = [row for row in ranking.rows if row.result.seconds is not None]
    if len(rows) < 2:
        return ""
    times = [math.log10(max(row.result.seconds or 0, FASTEST)) for row in rows]
    left, right = math.floor(min(times)), math.floor(max(times)) + 1
    low = int(min(row.interval[0] for row in rows) // 5 * 5)
    high = int(max(row.interval[1] for row in rows) // 5 * 5 + 5)

    def x_of(power: float) -> float:
        return round(LEFT + 12 + (power - left) / (right - left) * (WIDTH - LEFT - RIGHT), 1)

    def y_of(f1: float) -> float:
        return round(TOP + (high - f1) / (high - low) * (HEIGHT - TOP - BOTTOM), 1)

    name = ranking.dataset["name"] + (f", {ranking.part} part" if ranking.part else "")
    shapes = [_text(LEFT, 22, f"F1 against time on {name}, with 95% intervals", 'font-size="15"')]
    for at, (kind, colour) in enumerate(COLOURS.items()):
        shapes.append(_text(LEFT + 140 * at, 42, f"● {kind}", f'fill="{colour}"'))
    for f1 in range(low, high + 1, 5):
        shapes.append(f'<path d="M{LEFT} {y_of(f1)}H{WIDTH - 16}" stroke="#e6e6e6"/>')
        shapes.append(_text(LEFT - 8, y_of(f1) + 4, str(f1), 'text-anchor="end"'))
    for power in range(left, right + 1):
        shapes.append(_text(x_of(power), HEIGHT - 28, f"{10**power:g}", 'text-anchor="middle"'))
    shapes.append(_text(WIDTH / 2, HEIGHT - 8, "seconds (logarithmic)", 'text-anchor="middle"'))

    # The left, right and baseline of each dot and label, which later labels move down to avoid.
    dots = [(x_of(time), y_of(row.scores["f1"])) for row, time in zip(rows, times, strict=True)]
    taken = [(x - 4, x + 4, y + 4) for x, y in dots]
    for row, (x, y) in zip(rows, dots, strict=True):
        system = row.result.system
        start, end, baseline = x + 8, x + 12 + 6.6 * len(system["name"]), y + 4
        while any(a < end and start < b and abs(baseline - c) < LINE for a, b, c in taken):
            baseline += 2
        taken.append((start, end, baseline))
        colour, (bottom, top) = COLOURS[system["class"]], map(y_of, row.interval)
        shapes.append(
            f'<g data-class="{system["class"]}" fill="{colour}">'
            f'<path d="M{x} {top}V{bottom}M{x} {y}L{x + 7:.1f} {baseline - 4:.1f}" '
            f'stroke="{colour}"/>'
            f'<circle cx="{x}" cy="{y}" r="3.5"/>{_text(start, baseline, system["name"])}</g>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        'font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{html_text(text)}</text>'
