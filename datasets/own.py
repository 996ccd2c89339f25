"""A user's own file, by its suffix."""

from pathlib import Path

from wsdbench.errors import PlainTextError, require
from wsdbench.files import TABLES, uncompressed
from wsdbench.task import Dataset

from . import raganato, table


def read(path: str, gold: str | None) -> Dataset:
    suffix = uncompressed(data := Path(path)).suffix.lower()
    if suffix == ".txt" and not table.LAYOUT.fits(data):
        require(not gold, "Plain text has no ids for gold= to name. Use XML or a table.")
        raise PlainTextError(
            f"{data} is plain text, not a dataset. Use `wsdbench tag` or `disambiguate` on it."
        )
    if suffix in TABLES:
        require(not gold, f"A table holds its own gold. Put it in a sense column of {data}.")
        return table.read(data)
    require(
        data.suffix.lower() == ".xml",
        f"{data} is not a kind of file that wsdbench reads. Save it as .csv, .tsv or uncompressed "
        ".xml; or as .txt if it is plain text to tag.",
    )
    return raganato.read(data, Path(gold) if gold else None)
