"""A table of plain text, and the formats that it is written in. Every cell stays text."""

import csv
import html
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_NUMBER = re.compile(r"[<+-]?[\d.,]+(–[\d.]+)?\*?|")
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--"}
_LATEX |= {"†": r"\dag{}", "[": "{[}", "]": "{]}", "*": "{*}", "`": r"\textasciigrave{}"}
_LATEX |= {mark: f"\\{mark}" for mark in "&%$#_{}"}


@dataclass(frozen=True)
class Table:
    """`bold` holds the (row, column) of each cell to stress."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bold: frozenset[tuple[int, int]] = field(default_factory=frozenset)

    def numeric(self) -> list[bool]:
        columns = range(len(self.header))
        return [all(_NUMBER.fullmatch(row[at]) for row in self.rows) for at in columns]

    def text(self) -> str:
        lines = [[printable(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        pads = [str.rjust if numeric else str.ljust for numeric in self.numeric()]
        return "\n".join(
            "  ".join(pad(c, w) for pad, c, w in zip(pads, line, widths, strict=True)).rstrip()
            for line in lines
        )

    def markdown(self) -> str:
        rule = ["--:" if numeric else "---" for numeric in self.numeric()]
        body = self._marked([list(map(markdown_text, row)) for row in self.rows], "**{}**")
        lines = [list(map(markdown_text, self.header)), rule, *body]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def latex(self) -> str:
        """A `tabular`, with the rules of the booktabs package."""
        body = self._marked([list(map(latex_text, row)) for row in self.rows], r"\textbf{{{}}}")
        head, *lines = (" & ".join(row) + r" \\" for row in [map(latex_text, self.header), *body])
        alignment = "".join("r" if numeric else "l" for numeric in self.numeric())
        opening = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", head, r"\midrule"]
        return "\n".join([*opening, *lines, r"\bottomrule", r"\end{tabular}"])

    def html(self) -> str:
        kinds = [' class="number"' if numeric else "" for numeric in self.numeric()]
        head = "".join(
            f"<th{kind}><button>{html_text(name)}</button></th>"
            for kind, name in zip(kinds, self.header, strict=True)
        )
        body = "\n".join(
            "<tr>" + "".join(f"<td{k}>{c}</td>" for k, c in zip(kinds, row, strict=True)) + "</tr>"
            for row in self._marked([list(map(html_text, row)) for row in self.rows], "<b>{}</b>")
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>"

    def csv(self) -> str:
        def inert(cell: str) -> str:  # a spreadsheet would run these as formulas
            is_formula = cell.lstrip().startswith(tuple("=+-@")) and not _NUMBER.fullmatch(cell)
            return f"'{cell}" if is_formula else cell

        stream = io.StringIO()
        rows = ([inert(printable(cell)) for cell in row] for row in (self.header, *self.rows))
        csv.writer(stream, lineterminator="\n").writerows(rows)
        return stream.getvalue()

    def _marked(self, cells: list[list[str]], template: str) -> list[list[str]]:
        for row, column in self.bold:
            cells[row][column] = template.format(cells[row][column])
        return cells


def percent(value: float | None) -> str:
    return "" if value is None else f"{value:.1f}"


def markdown_text(text: str) -> str:
    # An underscore inside a word means nothing to Markdown, and names are full of them.
    special = r"[\\`*\[\]|#~$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@"
    return html.escape(re.sub(special, r"\\\g<0>", printable(text)), quote=False)


def html_text(text: str) -> str:
    return html.escape(printable(text))


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in printable(text))


def printable(text: str) -> str:
    """With a space for each control character, which a terminal or a page would act on."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
