"""The rows of a CSV or TSV file, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.files import NOT_TEXT, open_text, reading, require_modest_size

HEADER_WITHIN = 50  # rows
HEAD = 200_000  # characters, which tell a table from prose
_QUOTED = re.compile(r' *"(?:[^"]|"")*+" *')
_reader = partial(csv.reader, skipinitialspace=True)

IsRow: TypeAlias = Callable[[Sequence[str], Sequence[str]], bool]
"""Whether some cells could be a row under a header, so that two rows that a stray quotation mark
joins are noticed."""


@dataclass(frozen=True)
class Layout:
    """A kind of table: each column's name with the headings that it may have; the columns that it
    needs; and the one that holds `prose`, if that is not the first of those."""

    columns: Mapping[str, Sequence[str]]
    needed: Sequence[str]
    prose: str = ""

    def missing_columns(self, path: Path) -> list[str]:
        """The needed columns that the likeliest header lacks. A sentence is no header."""
        lines = ["\n" if _is_sentence(line) else line for line in _lines(path, HEAD)]
        headers = (self._named(cells) for _, cells, _ in self._early_rows(lines))
        lacking = ([name for name in self.needed if name not in header] for header in headers)
        return min(lacking, key=len, default=list(self.needed))

    def records(
        self, path: Path, is_row: Callable[[Mapping[str, str]], bool]
    ) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row under the header: where it is, and its tidied cells by column."""
        require_modest_size(path)
        headings, rows = self.rows(
            str(path),
            "".join(_lines(path)),
            lambda cells, header: is_row(dict(zip(header, cells, strict=False))),
        )
        header = self._named(headings)
        for number, cells in rows:
            yield f"{path}, line {number}", self.record(header, cells)

    def is_header(self, cells: list[str]) -> bool:
        return set(self.needed) <= set(self._named(cells))

    def header(self, title: str, headings: list[str]) -> list[str]:
        """The column that each heading names, or nothing."""
        header = self._named(headings)
        for name, others in self.columns.items():
            require(
                header.count(name) < 2,
                f"{title}: two columns could be the {name}. "
                f"Keep only one of those named {', '.join(others)}.",
            )
        return header

    @staticmethod
    def record(header: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
        texts = (unicodedata.normalize("NFC", " ".join(cell.split())) for cell in cells)
        return dict(zip(header, texts, strict=False))

    def rows(
        self, title: str, text: str, is_row: IsRow, remedy: str = ""
    ) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
        """The headings, and each row under them with its line, as they are written."""
        lines = io.StringIO(text, newline="").readlines()
        if (found := self._after_header(lines)) is None:
            early = {name for _, cells, _ in self._early_rows(lines) for name in self._named(cells)}
            lacking = [name for name in self.needed if name not in early]
            if len(lacking) == 1 < len(self.needed):
                remedy += f"; no column there is named {' or '.join(self.columns[lacking[0]])}"
            raise WsdError(
                f"{title} has no header row with the column{'s' * (len(self.needed) > 1)} "
                f"{' and '.join(self.needed)} in its first {HEADER_WITHIN} rows. Add one{remedy}."
            )
        reader, headings = found
        self.header(title, headings)
        return headings, self._checked(title, lines, reader, headings, is_row)

    def _checked(
        self, title: str, lines: list[str], reader: Any, headings: list[str], is_row: IsRow
    ) -> Iterator[tuple[int, list[str]]]:
        separator, header, done = reader.dialect.delimiter, self._named(headings), 0
        bare = list(map(bare_heading, headings))
        try:
            for cells in reader:
                number, row_lines, done = done + 1, lines[done : reader.line_num], reader.line_num
                where = f"{title}, line {number}"
                require(
                    not any(map(str.strip, cells[len(header) :])),
                    f"{where}: the row has more cells than the header. "
                    f"Quote the cells that hold {separator!r}.",
                )
                alone = (self._unquoted(line, header, separator) for line in row_lines)
                require(
                    len(row_lines) < 2 or sum(is_row(one, header) for one in alone) < 2,
                    f"{where}: a quotation mark that opens here joins this row to the next. "
                    "Quote the whole cell, and double the marks inside it; or, if they are one "
                    "row, take the line break out of the cell.",
                )
                require(
                    not any(_hides_a_row(cell, separator) for cell in cells),
                    f"{where}: a quotation mark is not closed. Close it, or quote the whole cell.",
                )
                # Files are often joined. One word alone may as well be a text.
                is_header = len(cells) > 1 and bare == list(map(bare_heading, cells))
                if any(map(str.strip, cells)) and not is_header:
                    yield number, _as_written(cells, row_lines, separator)
        except csv.Error as error:
            remedy = "Check its quotes"
            if "field limit" in str(error):
                remedy += "; if a cell is really so long, save the table as JSONL, or shorten it"
            raise WsdError(
                f"{title}, line {done + 1}: malformed row ({error}). {remedy}."
            ) from error

    def _after_header(self, lines: list[str]) -> tuple[Any, list[str]] | None:
        """The separator is the one under which some early row has the needed columns."""
        rows = [row for row in self._early_rows(lines) if self.is_header(row[1])]
        if not rows:
            return None
        first = min(rows, key=lambda row: row[2])
        wider = [row for row in rows if is_under_a_title(first[1], row[1], row[2] - first[2])]
        separator, headings, line_count = min(wider, key=lambda row: row[2], default=first)
        if len(headings) == 1:  # then a comma is a part of the text, quoted or not
            separator = "\t"
        blanked = chain(["\n"] * line_count, islice(lines, line_count, None))
        # Plain TSV has no quoting, so a sentence may open with a quotation mark.
        return _reader(blanked, delimiter=separator, strict=separator != "\t"), headings

    def _early_rows(self, lines: list[str]) -> Iterator[tuple[str, list[str], int]]:
        """Under each separator, the cells of each early row, and the lines up to it."""
        for separator in ",;\t|":
            reader = _reader(lines, delimiter=separator)
            with suppress(csv.Error):
                for cells in islice(reader, HEADER_WITHIN):
                    yield separator, cells, reader.line_num

    def _unquoted(self, line: str, header: list[str], separator: str) -> list[str]:
        """A line's cells, with quotation marks ignored; spare separators go to the prose."""
        cells = line.replace('"', "").split(separator)
        prose = header.index(self.prose if self.prose and self.prose in header else self.needed[0])
        span = slice(prose, prose + 1 + max(len(cells) - len(header), 0))
        cells[span] = [" ".join(cells[span])]
        return list(map(str.strip, cells))

    def _named(self, cells: list[str]) -> list[str]:
        return [self._column_of.get(bare_heading(cell), "") for cell in cells]

    @cached_property
    def _column_of(self) -> dict[str, str]:
        return {
            bare_heading(heading): name
            for name, headings in self.columns.items()
            for heading in headings
        }


def is_in_columns(path: Path) -> bool:
    """Whether a file's lines all hold the same number of tabs, one or more."""
    lines = _lines(path, HEAD)
    is_cut = sum(map(len, lines)) == HEAD and len(lines) > 1
    tabs = {line.count("\t") for line in lines[: len(lines) - is_cut] if line.strip()}
    return len(tabs) == 1 and tabs != {0}


def _lines(path: Path, size: int = -1) -> list[str]:
    with reading(path), open_text(path) as stream:
        text = stream.read(size)
    require("\0" not in text, f"{path}: {NOT_TEXT}")
    return io.StringIO(text, newline="").readlines()


def _as_written(cells: list[str], lines: list[str], separator: str) -> list[str]:
    """In plain TSV, the quotation marks of `"Hello," she said.` are a part of the cell."""
    written = lines[0].rstrip("\r\n").split("\t")
    if separator != "\t" or len(lines) > 1 or len(written) != len(cells):
        return cells
    pairs = zip(cells, written, strict=True)
    return [own if '"' in own and not _QUOTED.fullmatch(own) else cell for cell, own in pairs]


def _hides_a_row(cell: str, separator: str) -> bool:
    return separator == "\t" and "\t" in cell and ("\n" in cell or "\r" in cell)


def _is_sentence(line: str) -> bool:
    """Prose may list the columns' names by chance, as in "a letter, word, sentence, or page"."""
    return ", " in line and "\t" not in line and line.rstrip().endswith((".", "!", "?"))


def is_under_a_title(first: Sequence[str], later: Sequence[str], distance: int) -> bool:
    """Of two rows that could be the header, whether the first is only a title."""
    sizes = [sum(bool(cell.strip()) for cell in cells) for cells in (first, later)]
    is_brief = all(len(cell.split()) <= 3 for cell in later)
    return sizes[0] == 1 < sizes[1] and 0 < distance <= 3 and is_brief


def bare_heading(heading: str) -> str:
    return re.sub(r"[\s_-]+", "", heading.lower())
