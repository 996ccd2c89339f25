"""What a study gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure

from wsdbench.report.table import Table
from wsdbench.task import Dataset

BLUE, ORANGE = "#0072b2", "#d55e00"


@dataclass(frozen=True)
class Findings:
    note: str
    tables: Sequence[tuple[str, Table]]
    figure: Figure


def development_note(dataset: Dataset) -> str:
    is_mixed = dataset.role == "mixed"
    return " Figures for the whole dataset include its development data." if is_mixed else ""


def figure_with(
    rows: int, columns: int, size: tuple[float, float], **options: Any
) -> tuple[Figure, Any]:
    """A figure and its grid of axes. Names from users' data are never read as mathematics."""
    import matplotlib

    matplotlib.rcParams.update({"text.parse_math": False, "font.size": 9})
    figure = Figure(size, layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)
