"""The rows of an XLSX workbook."""

import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from wsdbench.errors import WsdError
from wsdbench.plumbing.files import MAX_BYTES, reading
from wsdbench.plumbing.spreadsheet import HEADER_WITHIN, is_under_a_title

MAX_WORKBOOK_BYTES = 5 * MAX_BYTES  # of its XML, which is mostly tags
WORKBOOKS = (".xlsx", ".xlsm")


class Sheet(NamedTuple):
    """`rows` are those under the headings that are not empty, each with its number."""

    title: str
    is_alone: bool
    headings: list[str]
    rows: Iterator[tuple[int, Sequence[Any]]]


def sheets_with(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[Sheet]:
    """Each sheet that has such a row early on."""
    for title, cells, has_several in _sheets(path):
        rows = enumerate(cells, 1)
        early = list(islice(rows, HEADER_WITHIN))
        named = [(at, texts) for at, row in early if is_header(texts := as_texts(row))]
        if named:
            first, others = named[0], named[1:]
            wider = (row for row in others if is_under_a_title(first[1], row[1], row[0] - first[0]))
            line, headings = next(wider, first)
            filled = (row for row in chain(early[line:], rows) if "".join(as_texts(row[1])).strip())
            yield Sheet(title, not has_several, headings, filled)


def as_texts(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in cells]


def _sheets(path: Path) -> Iterator[tuple[str, Iterator[Sequence[Any]], bool]]:
    """Each one's name and rows, and whether there are others."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def guarded(sheet: Any) -> Iterator[Sequence[Any]]:
        sheet.reset_dimensions()  # some programs record too few rows
        try:
            for row in sheet.iter_rows(values_only=True):  # Excel writes a return as _x000D_
                yield [unescape(cell) if isinstance(cell, str) else cell for cell in row]
        except Exception as error:
            raise damaged from error

    damaged = WsdError(f"{path} is no workbook, or is damaged or locked. Save it again as .xlsx.")
    with reading(path), path.open("rb") as stream:
        try:
            size = sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist())
            book = size <= MAX_WORKBOOK_BYTES and load_workbook(
                stream, read_only=True, data_only=True
            )
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise damaged from error
        if not book:
            raise WsdError(
                f"{path} unpacks to more than {MAX_WORKBOOK_BYTES // 10**6} MB. Split it."
            )
        sheets = book.worksheets
        yield from ((sheet.title, guarded(sheet), len(sheets) > 1) for sheet in sheets)
