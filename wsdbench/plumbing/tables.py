"""The records of a table, whether it is saved as CSV, TSV, XLSX or JSONL."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, cast

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.files import TABLES, numbered_lines, require_modest_size, uncompressed
from wsdbench.plumbing.spreadsheet import HEADER_WITHIN, Layout
from wsdbench.plumbing.workbook import WORKBOOKS, as_texts, sheets_with

JSON_LINES = (".jsonl", ".ndjson")
ANY_TABLE = (*TABLES, *WORKBOOKS, *JSON_LINES)
BETWEEN_ITEMS = "|"  # of a cell that holds several
MOST_BAD_ROWS = 200  # that are named; a table with more is wrong as a whole

Records: TypeAlias = Iterator[tuple[str, dict[str, str]]]
"""For each row: where it is, and its tidied cells by column."""


def records_of(
    path: Path,
    layout: Layout,
    is_row: Callable[[Mapping[str, str]], bool],
    format: str | None = None,
) -> Records:
    """`is_row` tells whether some cells make sense as a row, to find a stray quotation mark."""
    suffix = uncompressed(path).suffix.lower() if format in (None, "table") else f".{format}"
    if suffix in WORKBOOKS:
        return _of_workbook(path, layout)
    return _of_json_lines(path, layout) if suffix in JSON_LINES else layout.records(path, is_row)


def json_row(written: str, where: str) -> dict[str, Any]:
    try:
        fields = json.loads(written)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply, or a number is too long")
        raise WsdError(
            f"{where}: malformed JSON ({cause}). Put each record on one line."
        ) from error
    require(isinstance(fields, dict), f"{where}: this is no JSON object. Put one on each line.")
    return cast(dict[str, Any], fields)


def record_of_fields(fields: Mapping[str, Any], layout: Layout, where: str) -> dict[str, str]:
    """Of a JSON object. A list is a cell that holds several items."""
    header, cells = layout.header(where, list(fields)), []
    for column, (name, value) in zip(header, fields.items(), strict=True):
        items = value if isinstance(value, list) else [value]
        require(
            not column or not any(isinstance(item, list | dict) for item in items),
            f"{where}: {name[:60]} is not text. Give a string, or a list of strings.",
        )
        cells.append(f" {BETWEEN_ITEMS} ".join(as_texts(items)) if column else "")
    return layout.record(header, cells)


class BadRows:
    """So that one message names them all."""

    def __init__(self) -> None:
        self._problems: dict[int, str] = {}

    @contextmanager
    def noting(self, number: int, where: str) -> Iterator[None]:
        try:
            yield
        except WsdError as error:
            self._problems[number] = f"{where}: {error}"
            if len(self._problems) == MOST_BAD_ROWS:
                self.refuse(f"The first {MOST_BAD_ROWS} rows that cannot be used:")

    def refuse(self, heading: str = "") -> None:
        lines = [problem for _, problem in sorted(self._problems.items())]
        heading = heading or f"{len(lines)} rows cannot be used:"
        require(not lines, "\n".join(lines if len(lines) == 1 else [heading, *lines]))


def _of_json_lines(path: Path, layout: Layout) -> Records:
    require_modest_size(path)
    for number, line in numbered_lines(path):
        where = f"{path}, line {number}"
        yield where, record_of_fields(json_row(line, where), layout, where)


def _of_workbook(path: Path, layout: Layout) -> Records:
    found = False
    for sheet in sheets_with(path, layout.is_header):
        found, header = True, layout.header(f"{path}, sheet {sheet.title}", sheet.headings)
        for number, cells in sheet.rows:
            if (texts := as_texts(cells)) != sheet.headings:
                yield f"{path}, sheet {sheet.title}, row {number}", layout.record(header, texts)
    require(
        found,
        f"{path} has no sheet with the columns {' and '.join(layout.needed)} in its first "
        f"{HEADER_WITHIN} rows. Add a header row.",
    )
