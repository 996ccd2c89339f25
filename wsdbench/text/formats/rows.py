"""Files of records, one of whose fields is text: JSONL, CSV, TSV and XLSX."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wsdbench.errors import require
from wsdbench.plumbing.spreadsheet import HEADER_WITHIN, Layout, bare_heading
from wsdbench.plumbing.tables import json_row
from wsdbench.plumbing.workbook import sheets_with
from wsdbench.text.formats.lines import lines_of
from wsdbench.text.formats.record import Record
from wsdbench.text.sources import STANDARD_INPUT, chunks_of_string, title_of, whole_file

SENSES = "senses"
NAME_IT = "Name the one that has the text with --field"


def jsonl_records(path: Path, field: str) -> Iterator[Record | None]:
    for line in lines_of(path):
        if line is None:
            yield None
        elif written := line.text.strip():
            where = f"{title_of(path)}, line {line.number}"
            fields = json_row(written, where)
            text = fields[_column(field, list(fields), where)]
            require(isinstance(text, str | None), f"{where}: {field} is not text. {NAME_IT}.")
            yield _record(where, path, line.number, text or "", list(fields), written)


def table_records(path: Path, field: str) -> Iterator[Record]:
    layout, title = Layout({field: (field,)}, (field,)), title_of(path)
    headings, rows = layout.rows(
        title, whole_file(path), _looks_like_a_row, f", or {NAME_IT.lower()}"
    )
    for number, cells in rows:
        yield _row(f"{title}, line {number}", path, number, headings, cells, field)


def workbook_records(path: Path, field: str) -> Iterator[Record]:
    """Of every sheet that has the column."""
    require(path != STANDARD_INPUT, "A workbook cannot come through a pipe. Name its file.")
    found = False
    for sheet in sheets_with(path, lambda cells: bare_heading(field) in map(bare_heading, cells)):
        found = True
        for number, row in sheet.rows:
            where = f"{path}, sheet {sheet.title}, row {number}"
            record = _row(where, path, number, sheet.headings, row, field)
            record.sheet = None if sheet.is_alone else sheet.title
            yield record
    require(
        found,
        f"{path} has no column {field} in the first {HEADER_WITHIN} rows of a sheet. {NAME_IT}.",
    )


def _row(
    where: str, path: Path, number: int, headings: Sequence[str], cells: Sequence[Any], field: str
) -> Record:
    """A column with no heading, or with another's, is named by its number."""
    width = max(len(headings), len(cells))
    headings, cells = [*map(str.strip, headings), *[""] * width], [*cells, *[None] * width]
    fields = dict[str, Any]()
    for at, (heading, cell) in enumerate(zip(headings[:width], cells, strict=False), 1):
        name = heading
        while not name or name in fields:
            name = f"{name} ({at})".strip()
        if heading or cell not in (None, ""):
            fields[name] = cell
    text = fields[_column(field, headings[:width], where)]
    return _record(
        where,
        path,
        number,
        "" if text is None else str(text),
        list(fields),
        json.dumps(fields, default=str),
    )


def _column(field: str, names: Sequence[str], where: str) -> str:
    """The name that is the field's, exactly, or else but for its case and its spaces."""
    alike = [name for name in names if name == field] or [
        name for name in names if bare_heading(name) == bare_heading(field)
    ]
    listed = ", ".join(filter(None, names))[:200]
    require(alike, f"{where}: there is no field {field}. {NAME_IT}: {listed}.")
    require(len(alike) == 1, f"{where}: two fields could be {field}. Rename one.")
    return alike[0]


def _record(
    where: str, path: Path, number: int, text: str, names: list[str], fields: str
) -> Record:
    require(SENSES not in names, f"{where}: we would overwrite its field {SENSES}. Rename that.")
    return Record(where, chunks_of_string(text), file=str(path), number=number, fields=fields)


def _looks_like_a_row(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Text may hold commas and line ends, so only a number in another column is a sign. That of
    "1,200 dollars" is none."""
    pairs = zip(cells, header, [*cells[1:], ""], strict=False)
    numbers = (cell for cell, name, after in pairs if not name and not re.match(r"\d{3}\b", after))
    return len(cells) == len(header) and any(map(str.isdecimal, numbers))
