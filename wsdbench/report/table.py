"""A table of plain text. Here it is written for the terminal and as CSV; templates do the rest."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tabulate import tabulate

from wsdbench.plumbing.redaction import printable

_NUMBER = re.compile(r"[<+-]?[\d.,]+(–[\d.]+)?\*?|")


@dataclass(frozen=True)
class Table:
    """`bold` holds the (row, column) of each cell to stress."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bold: frozenset[tuple[int, int]] = field(default_factory=frozenset)

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds only numbers."""
        columns = range(len(self.header))
        return [all(_NUMBER.fullmatch(row[at]) for row in self.rows) for at in columns]

    def text(self) -> str:
        header, *rows = ([printable(cell) for cell in row] for row in (self.header, *self.rows))
        alignment = ["right" if numeric else "left" for numeric in self.numeric] if rows else None
        return tabulate(rows, header, colalign=alignment, disable_numparse=True)

    def csv(self) -> str:
        def inert(cell: str) -> str:  # a spreadsheet would run these as formulas
            is_formula = cell.lstrip().startswith(tuple("=+-@")) and not _NUMBER.fullmatch(cell)
            return f"'{cell}" if is_formula else cell

        stream = io.StringIO()
        rows = ([inert(printable(cell)) for cell in row] for row in (self.header, *self.rows))
        csv.writer(stream, lineterminator="\n").writerows(rows)
        return stream.getvalue()


def percent(value: float | None) -> str:
    return "" if value is None else f"{value:.1f}"
