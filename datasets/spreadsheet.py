"""The rows of a CSV or TSV file, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.files import open_text, reading

HEADER_WITHIN = 50  # rows

Columns: TypeAlias = Mapping[str, Sequence[str]]
"""Each column's name, and the headings that it may have."""


def records(
    path: Path, columns: Columns, needed: Sequence[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the header: where it is, and its cells by column."""
    column_of = {_bare(heading): name for name, own in columns.items() for heading in own}

    def named(cells: list[str]) -> list[str]:
        return [column_of.get(_bare(cell), "") for cell in cells]

    reader, header = _after_header(path, named, needed)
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
                not any("\t" in cell and ("\n" in cell or "\r" in cell) for cell in cells),
                f"{where}: a quotation mark is never closed. Close it, or quote the whole cell.",
            )
            texts = [" ".join(cell.split()) for cell in cells]
            if any(texts) and named(cells) != header:
                yield where, dict(zip(header, texts, strict=False))
    except csv.Error as error:
        message = f"{path}, line {line}: malformed row ({error}). Check its quotes."
        raise WsdError(message) from error


def _after_header(
    path: Path, named: Callable[[list[str]], list[str]], needed: Sequence[str]
) -> tuple[Any, list[str]]:
    """The separator is the one under which some early row has the needed columns."""
    with reading(path), open_text(path) as stream:
        text = unicodedata.normalize("NFC", stream.read())
    require("\0" not in text, f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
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
    raise WsdError(
        f"{path} has no header row with the columns {' and '.join(needed)} in its first "
        f"{HEADER_WITHIN} rows. Add one."
    )


def _bare(heading: str) -> str:
    return re.sub(r"[\s_-]+", "", heading.lower())
