"""The rows of a CSV or TSV file, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.files import NOT_TEXT, numbered_lines, open_text, reading

HEADER_WITHIN = 50  # rows

Columns: TypeAlias = Mapping[str, Sequence[str]]
"""Each column's name, and the headings that it may have."""


def has_header(path: Path, columns: Columns, needed: Sequence[str]) -> bool:
    with closing(numbered_lines(path)) as lines:
        head = "\n".join(line for _, line in islice(lines, HEADER_WITHIN))
    found = _after_header(head, _namer(columns), needed)
    # Prose too can have "a letter, word, sentence, or page".
    return found is not None and (found[0].dialect.delimiter == "\t" or all(found[1]))


def records(
    path: Path, columns: Columns, needed: Sequence[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the header: where it is, and its cells by column."""
    with reading(path), open_text(path) as stream:
        text = unicodedata.normalize("NFC", stream.read())
    require("\0" not in text, f"{path}: {NOT_TEXT}")
    if (found := _after_header(text, named := _namer(columns), needed)) is None:
        raise WsdError(
            f"{path} has no header row with the columns {' and '.join(needed)} in its first "
            f"{HEADER_WITHIN} rows. Add one."
        )
    reader, header = found
    for name, headings in columns.items():
        require(
            header.count(name) < 2,
            f"{path}: two columns could be the {name}. "
            f"Keep only one of those named {', '.join(headings)}.",
        )
    line = 1
    try:
        for cells in reader:
            where, line = f"{path}, line {line}", reader.line_num + 1
            require(
                not any(map(str.strip, cells[len(header) :])),
                f"{where}: the row has more cells than the header. "
                f"Quote the cells that hold {reader.dialect.delimiter!r}.",
            )
            require(
                not any(_joins_rows(cell, reader.dialect.delimiter, len(header)) for cell in cells),
                f"{where}: a quotation mark that opens here joins this row to the next. Quote the "
                "whole cell and double the marks inside it, or take its line break out.",
            )
            texts = [" ".join(cell.split()) for cell in cells]
            if any(texts) and named(cells) != header:
                yield where, dict(zip(header, texts, strict=False))
    except csv.Error as error:
        message = f"{path}, line {line}: malformed row ({error}). Check its quotes."
        raise WsdError(message) from error


def _joins_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell has a line break and a row's worth of separators, set as prose sets none."""
    if "\n" not in cell and "\r" not in cell:
        return False
    tight = re.findall(rf"{re.escape(separator)}(?!\s|\d{{3}})", cell)
    return "\t" in cell or len(tight) >= width - 1


def _after_header(
    text: str, named: Callable[[list[str]], list[str]], needed: Sequence[str]
) -> tuple[Any, list[str]] | None:
    """The separator is the one under which some early row has the needed columns."""
    for separator in ",;\t|":
        lines = io.StringIO(text, newline="")
        read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
        reader = read(lines)
        with suppress(csv.Error):
            for header in map(named, islice(reader, HEADER_WITHIN)):
                if set(needed) <= set(header):
                    # Plain TSV has no quoting, so a sentence there may open with a quotation mark.
                    rest = chain(["\n"] * reader.line_num, lines)
                    return read(rest, strict=separator != "\t"), header
    return None


def _namer(columns: Columns) -> Callable[[list[str]], list[str]]:
    """From a row's cells to the columns of which they are headings."""
    column_of = {_bare(heading): name for name, own in columns.items() for heading in own}
    return lambda cells: [column_of.get(_bare(cell), "") for cell in cells]


def _bare(heading: str) -> str:
    return re.sub(r"[\s_-]+", "", heading.lower())
