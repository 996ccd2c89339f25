"""A user's own file, by its suffix."""

from pathlib import Path

from wsdbench.errors import require
from wsdbench.task import Dataset

from . import raganato, table


def read(path: str, gold: str | None) -> Dataset:
    data = Path(path)
    if data.suffix.lower() in (".csv", ".tsv"):
        require(not gold, f"A table holds its own gold. Put it in a sense column of {data}.")
        return table.read(data)
    require(
        data.suffix.lower() == ".xml",
        f"{data} is not a kind of file that wsdbench reads. Save it, uncompressed, as .xml, .csv "
        "or .tsv; or as .txt if it is plain text to tag.",
    )
    return raganato.read(data, Path(gold) if gold else None)
