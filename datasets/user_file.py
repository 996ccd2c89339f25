"""A user's own file, by its suffix or the `format` that they name."""

from pathlib import Path
from typing import Any

from wsdbench.declaration import training_of
from wsdbench.errors import HeadlessTableError, PlainTextError, require, unknown
from wsdbench.inventory import Inventory
from wsdbench.language import Language, lexicon_of
from wsdbench.plumbing.files import XML, uncompressed
from wsdbench.plumbing.spreadsheet import is_in_columns
from wsdbench.plumbing.tables import JSON_LINES
from wsdbench.plumbing.workbook import WORKBOOKS
from wsdbench.resources.senseval import is_senseval
from wsdbench.task import Dataset
from wsdbench.text.formats.reading import OF_PROSE, format_of

from . import raganato, senseval, table, ufsac

FORMATS = (
    dict.fromkeys(OF_PROSE, "text")
    | dict.fromkeys(["table", "csv", "tsv", "xlsx", "jsonl"], "table")
    | {"xml": "xml", "senseval": "senseval", "ufsac": "ufsac"}
)


def read(
    path: str,
    gold: str | None,
    format: str | None,
    numbering: str | None,
    inventory: Inventory,
    language: Language,
    train: Any = None,
    own_labels: bool = True,
) -> Dataset:
    """With `own_labels`, a Senseval file may bring its own inventory, which `train` shares."""
    data, lexicon = Path(path), lexicon_of(inventory, language)
    if format is not None and format not in FORMATS:
        raise unknown("format", str(format), FORMATS)
    kind = FORMATS[format] if format else _kind_of(data)
    kind = _kind_of_xml(data) if kind == "xml" else kind
    require(
        not numbering or kind == "table",
        f"numbering= is for a table's synset names, and {data} is no table. Remove it.",
    )
    if kind == "text":
        require(not gold, "Plain text has no ids for gold= to name. Use XML or a table.")
        raise PlainTextError(
            f"{data} is plain text, not a dataset. Use `wsdbench tag` or `disambiguate` on it."
        )
    if kind == "table":
        require(not gold, f"A table holds its own gold. Put it in a sense column of {data}.")
        return table.read(data, lexicon, numbering, format)
    if kind == "ufsac":
        require(not gold, f"UFSAC's XML holds its own gold, as {ufsac.KEYS}. Leave out gold=.")
        return ufsac.read(data, lexicon)
    if kind == "senseval":
        training = list(map(str, training_of({"train": train}))) if own_labels else None
        return senseval.read(data, Path(gold) if gold else None, lexicon, training)
    return raganato.read(data, Path(gold) if gold else None, lexicon)


def _kind_of_xml(data: Path) -> str:
    return "senseval" if is_senseval(data) else "ufsac" if ufsac.is_ufsac(data) else "xml"


def _kind_of(data: Path) -> str:
    suffix = uncompressed(data).suffix.lower()
    if format_of(data) in OF_PROSE:
        return "text"
    if suffix in (".csv", ".tsv", *WORKBOOKS, *JSON_LINES):
        return "table"
    if suffix != ".txt":
        require(
            suffix in XML,
            f"{data} is not a kind of file that wsdbench reads. Save it as .csv, .tsv, .xlsx, "
            ".jsonl or .xml, or as .txt, .html, .md or .conllu to tag it; or say which it "
            "is, with format=table, format=xml or format=text.",
        )
        return "xml"
    # A spreadsheet names its tab-separated tables .txt.
    if not (missing := table.LAYOUT.missing_columns(data)):
        return "table"
    if is_in_columns(data):
        raise HeadlessTableError(
            f"{data} has the same number of tabs on every line, as a table does, but no column "
            f"named {' or '.join(missing)}. Give it a header row with "
            f"{' and '.join(table.LAYOUT.needed)}; or, if it is prose, add format=text."
        )
    return "text"
