"""A user's own file, by its suffix."""

from pathlib import Path

from wsdbench.errors import PlainTextError, require
from wsdbench.files import inner_suffix
from wsdbench.task import Dataset

from . import raganato, spreadsheet, table


def read(path: str, gold: str | None) -> Dataset:
    suffix = inner_suffix(data := Path(path))
    # A spreadsheet names its tab-separated tables .txt too.
    if suffix == ".txt" and not spreadsheet.has_header(data, table.COLUMNS, table.NEEDED):
        require(not gold, "Plain text has no ids for gold= to name. Use XML or a table.")
        raise PlainTextError(f"{data} is plain text, not a dataset. Tag it with `disambiguate`.")
    if suffix in (".csv", ".tsv", ".txt"):
        require(not gold, f"A table holds its own gold. Put it in a sense column of {data}.")
        return table.read(data)
    require(
        data.suffix.lower() == ".xml",
        f"{data} is not a kind of file that wsdbench reads. Save it, uncompressed, as .xml, .csv "
        "or .tsv; or as .txt if it is plain text to tag.",
    )
    return raganato.read(data, Path(gold) if gold else None)
