"""F1 against time, as SVG."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wsdbench.declaration import CLASSES, SystemClass
from wsdbench.plumbing.redaction import printable
from wsdbench.report.ranking import Ranking

COLOURS = dict(zip(CLASSES, ("#666666", "#0072b2", "#009e73", "#d55e00"), strict=True))
FASTEST = 0.01  # seconds; quicker runs are drawn here
# Text stays text, and the same figures give the same bytes.
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wsdbench",
    "text.parse_math": False,
    "font.size": 9,
}


class Point(NamedTuple):
    name: str
    kind: SystemClass
    seconds: float
    f1: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Plot:
    title: str
    points: Sequence[Point]

    def svg(self) -> str:
        from matplotlib import style
        from matplotlib.figure import Figure

        with style.context(["default", _STYLE]):
            figure = Figure((9, 5.2))
            axes = figure.add_axes((0.06, 0.1, 0.92, 0.82), xscale="log", title=self.title)
            times = [point.seconds for point in self.points]
            axes.set_xlim(min(times) / 1.5, max(times) * 4)  # with room for the labels
            for kind, colour in COLOURS.items():
                if points := [point for point in self.points if point.kind == kind]:
                    _, _, seconds, f1, intervals = zip(*points, strict=True)
                    low, high = np.transpose(intervals)
                    # The page's filter finds a class's marks by these ids.
                    axes.vlines(seconds, low, high, colour, linewidth=1, gid=f"{kind}.bars")
                    axes.scatter(seconds, f1, 16, colour, label=kind, gid=f"{kind}.dots")
            axes.set(xlabel="seconds", ylabel="F1")
            axes.xaxis.set_major_formatter("{x:g}")
            axes.xaxis.set_minor_formatter("")
            axes.grid(axis="y", color="#e6e6e6")
            axes.set_axisbelow(True)
            axes.legend(loc="lower right")
            self._label(axes)
            figure.savefig(
                stream := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None}
            )
        return "<svg" + stream.getvalue().partition("<svg")[2]

    def _label(self, axes: Any) -> None:
        """Each name goes beside its dot, and moves down until it covers nothing."""
        from matplotlib.transforms import Bbox

        axes.get_ylim()  # which settles the limits, and so the dots' places
        dots = axes.transData.transform([(point.seconds, point.f1) for point in self.points])
        taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in dots]
        for number, (point, (x, y)) in enumerate(zip(self.points, dots, strict=True)):
            box, colour = (
                Bbox.from_bounds(x + 8, y - 6, 7.5 * len(point.name), 12),
                COLOURS[point.kind],
            )
            while box.count_overlaps(taken):
                box = box.translated(0, -2)
            taken.append(box)
            place = axes.transData.inverted().transform((box.x0, box.y0 + 6))
            axes.plot(
                [point.seconds, place[0]],
                [point.f1, place[1]],
                color=colour,
                linewidth=0.4,
                scalex=False,
                scaley=False,
                gid=f"{point.kind}.line{number}",
            )
            axes.text(
                *place, point.name, color=colour, va="center", gid=f"{point.kind}.name{number}"
            )


def accuracy_against_time(ranking: Ranking) -> Plot | None:
    """The plot of the systems that were run here, if there are two or more."""
    points = [
        Point(
            printable(system["name"]),
            system["class"],
            max(seconds, FASTEST),
            row.scores["f1"],
            row.interval,
        )
        for row in ranking.rows
        for system, seconds in [(row.result.system, row.result.seconds)]
        if seconds is not None
    ]
    name = printable(ranking.dataset["name"]) + (f", {ranking.part} part" if ranking.part else "")
    return (
        Plot(f"F1 against time on {name}, with 95% intervals", points) if len(points) > 1 else None
    )
